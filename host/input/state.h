// The inside of an Input, shared by the files of input/.
#pragma once

#include "core/array.h"
#include "core/name_map.h"
#include "input/input.h"

enum { INPUT_UI_ACTIONS = 8, INPUT_UI_ACTION_COUNT = 2 }; // Their places among the default actions.

// Ticks are stamped rather than flags cleared, so a tick with no input costs nothing.
typedef struct {
    uint32_t rose_at, fell_at; // Values of Input.now.
    float level;
    float peak;         // The level at the latest press.
    uint16_t down;      // Whole words, as the struct is hashed.
    uint16_t swallowed; // A capture took this press; ignored until it ends.
} Control;

typedef struct {
    Control contact;
    Vec2 point;
} TouchSlot;

typedef struct {
    uint32_t given;
    Binding binding;
} BindingSlot;

typedef struct {
    const char *name;
    bool known; // The game has bound it, whatever the stored rebinding says.
    BindingSlot defaults[INPUT_PLAYERS + 1], chosen[INPUT_PLAYERS + 1]; // By player.
    Control scripted[INPUT_PLAYERS];
} Action;

struct Input {
    uint32_t now;
    uint32_t repeat_delay, repeat_interval; // Ticks.
    Control controls[CONTROL_COUNT];
    float axes[INPUT_PLAYERS][PAD_AXES]; // Before the dead zone.
    float dead_zone;
    InputPad pads[INPUT_PLAYERS];
    bool uses_pad[INPUT_PLAYERS + 1];
    int latest_pad;            // The player whose pad was pressed last.
    InputSource first_pressed; // In this tick; its code is 0 if there is none.
    int32_t device_pointer[2]; // In POINTER_STEPS. Scripts move `pointer` alone.
    Vec2 pointer, wheel;
    TouchSlot touches[INPUT_MAX_TOUCHES];
    int mouse_touch; // The id of the touch that works the mouse, or 0.
    bool has_touched, uses_touch;
    char text[INPUT_MAX_TEXT + 1];
    size_t text_size;
    char composing[INPUT_MAX_COMPOSING + 1];
    size_t composing_caret;
    Rect text_area;
    char key_labels[SOURCE_MOUSE][8]; // Empty: as on a US keyboard.
    bool text_entry;
    bool has_typed;
    Cursor cursor;
    bool is_remote; // See remote.h.
    Vec2 pointers[INPUT_PLAYERS];

    ARRAY(Action) actions;
    NameMap action_places;
    int capture_action, capture_player; // The action is -1 while nothing is being captured.
};

// Finds the action, or adds it as not yet known. NULL on failure.
Action *input_claim_action(Input *input, const char *name, Error *err);
bool input_check_action_name(const char *name, Error *err);
const char *input_default_action(int index); // NULL past the last.
bool input_bind_defaults(Input *input, Error *err);
// Returns whether a capture in progress took the press.
bool input_offer_capture(Input *input, InputSource source, EventQueue *events);
