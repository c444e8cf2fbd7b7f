// The targets of `ghost export`, and what they share. A file cli/export/<name>_target.c defines
// `const ExportTarget <name>_target`, and the build finds it.
#pragma once

#include "pak/bundle.h"
#include "pak/writer.h"
#include "sim/config.h"
#include "tools/check/check.h"

// A game that has been gathered and checked.
typedef struct {
    const char *out; // What -o names. Its folder exists.
    Config config;
    ConfigIcon icon;
    PakFiles files;
    PakWriteDesc pak;
    Buffer public_key;
    const char *plugin_name; // What --plugin names, without its folder, or NULL.
    Buffer plugin;
    char player_folder[OS_PATH_MAX];
    uint64_t size; // Of what was written, which a target sets if `out` is a folder.
} Export;

typedef struct ExportTarget {
    const char *name;
    // Where its player lies, below the build folder or the installed players' folder. Beside the
    // player, stamp.txt has two lines: Ghost's version, and the solver's name.
    const char *folder, *player;
    const char *build_command; // Makes the player.
    CheckDepth depth;
    // Fails if the export may not replace what is at this path.
    bool (*check_output)(const char *path, Error *err);
    bool (*write)(Export *export, Error *err);
} ExportTarget;

extern const ExportTarget *const export_targets[]; // Ends with NULL. The build generates it.

// Sets `player_folder`. Fails if the player is missing, or is not of this version and solver.
bool export_find_player(Export *export, const ExportTarget *target, Error *err);
// Appends a file of `player_folder` to `out`.
bool export_read_player_file(const Export *export, const char *name, Buffer *out, Error *err);

// Writes what precedes the game, from the start of the draft, and leaves `*offset` at its end.
typedef bool ExportRuntime(const Export *export, Bundle *bundle, OsDraft *draft, uint64_t *offset,
                           Error *err);
// Writes a program at `path`: the runtime, which may be NULL, then the game and the bundle's table.
// One with a runtime gets the plug-in beside it.
bool export_write_bundle(Export *export, const char *path, ExportRuntime *runtime, Error *err);
// The `check_output` of a target that writes just that.
bool export_check_executable(const char *path, Error *err);
