// How the inspector and the console reach a game's Lua without knowing Lua. The bindings fill the
// table, and `script` is the VM.
#pragma once

#include "core/buffer.h"

// These numbers are stored in recordings.
typedef enum { PICKED_NOTHING = 0, PICKED_ENTITY = 1, PICKED_BODY = 2 } PickedKind;

typedef struct {
    PickedKind kind;
    Handle handle;
} Picked;

typedef enum {
    PROBED_PLAIN,
    PROBED_NUMBER,
    PROBED_STRING,
    PROBED_FUNCTION,
    PROBED_OBJECT
} ProbedKind;

typedef struct {
    const char *name, *text;
    ProbedKind kind;
    bool has_members, starts_open;
} ProbedValue;

// Is shown each value. Where it returns true for one with members, it is shown those, and then
// left. If Lua's memory runs out, the walk ends with no more calls.
typedef struct {
    bool (*enter)(void *context, const ProbedValue *value);
    void (*leave)(void *context);
    void *context;
} ProbeVisitor;

typedef struct ScriptProbe {
    // These change nothing, and run none of the game's code.

    // The fields of what is picked; with nothing picked, each file's locals and the globals.
    void (*browse)(void *script, Picked picked, const ProbeVisitor *visitor);
    // Appends the names that could end `text`, one a line, sorted. Returns how many bytes of
    // them it has already.
    size_t (*complete)(void *script, Picked picked, Bytes text, Buffer *out);
    // Appends the value of a line such as `player.items[2]`. False for any other line.
    bool (*peek)(void *script, Picked picked, Bytes line, Buffer *out);
    // Whether the line is the start of something that needs more.
    bool (*is_unfinished)(void *script, Bytes line);
    size_t (*memory)(const void *script, size_t *limit); // Bytes.

    // Runs a line as part of the simulation, and appends its results, or its error.
    bool (*evaluate)(void *script, Picked picked, Bytes line, Buffer *out);
} ScriptProbe;
