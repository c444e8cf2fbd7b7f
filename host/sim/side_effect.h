// What a game can do to the world outside the simulation, as data. Send one through sim/outbox.h.
#pragma once

#include "core/error.h"

struct Simulation;

// Each comment names the fields of SideEffect that the kind uses.
typedef enum {
    EFFECT_SOUND,        // Plays the simulation's voices as they now are. The outbox sets choice.
    EFFECT_WINDOW,       // Shows the simulation's window settings as they now are.
    EFFECT_WINDOW_SIZE,  // size
    EFFECT_FULLSCREEN,   // on
    EFFECT_WRITE_SLOT,   // name, bytes
    EFFECT_DELETE_SLOT,  // name
    EFFECT_WRITE_FILE,   // name, bytes
    EFFECT_DELETE_FILE,  // name
    EFFECT_RUMBLE,       // rumble
    EFFECT_CLIPBOARD,    // name: the text
    EFFECT_PAD_MAPPINGS, // name, bytes: the file
    EFFECT_PRINT,        // bytes
    EFFECT_LOG_LINE,     // choice: a LogLevel; name: the module; bytes
    EFFECT_LOG_LEVEL,    // choice: a LogLevel
    EFFECT_LOG_SWITCH,   // choice: a LogSwitch; on
    EFFECT_LOG_FILE,     // name, or NULL to close it
    EFFECT_PROFILER,     // on
    EFFECT_ZONE,         // name, or NULL to end the innermost
    EFFECT_LOBBY,        // bytes: a LobbyWish
    EFFECT_LEAVE,        // choice: the player who leaves the match
    EFFECT_OPEN,         // name: a URL, or NULL for the save folder
    EFFECT_PLUGIN,       // name, bytes: the text with its NUL
} SideEffectKind;

typedef enum { SOUND_CERTAIN, SOUND_PREDICTED, SOUND_PREDICTED_AGAIN } SoundChoice;

// It borrows its name and bytes.
typedef struct {
    SideEffectKind kind;
    const char *name;
    Bytes bytes;
    int choice;
    bool on;
    union {
        struct {
            int width, height;
        } size;
        struct {
            int player;
            float low, high, seconds;
        } rumble;
    };
} SideEffect;

// For the outbox alone.
bool side_effect_perform(const struct Simulation *sim, const SideEffect *effect, Error *err);
