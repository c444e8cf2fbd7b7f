// Finds a game's faults without running any of its code.
#pragma once

#include "core/arena.h"
#include "core/array.h"
#include "core/error.h"

typedef struct {
    const char *file; // Relative to the game.
    int line;
    const char *message; // One line.
    bool is_warning;     // The check cannot be sure of it. It fails nothing.
} Fault;

// A zeroed one is empty.
typedef struct {
    ARRAY(Fault) faults; // Sorted by file and line, without repeats.
    size_t scripts, assets;
    Fault saves;     // The first place that may write to the save folder. `file` is NULL if none.
    Error unchecked; // What could not be looked at on this machine, or "".
    Arena storage;
    bool failed; // Memory ran out.
} CheckReport;

typedef enum {
    CHECK_NAMED,          // Decodes only the assets that the game names, and compiles no shader.
    CHECK_NAMED_PORTABLE, // The same, but compiles the shaders among them for OpenGL ES too.
    CHECK_ALL,
    CHECK_PORTABLE // Shaders must suit OpenGL ES too.
} CheckDepth;

typedef struct {
    const char *path;
    CheckDepth depth;
    const char *const *mounts; // Laid over the game, as by `ghost run --mount`.
    size_t mount_count;
} CheckDesc;

// Fails only if the check itself cannot be made.
bool check_game(const CheckDesc *desc, CheckReport *report, Error *err);
void check_report_free(CheckReport *report);
