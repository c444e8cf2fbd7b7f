// What the files of the check share.
#pragma once

#include "assets/assets.h"
#include "core/name_map.h"
#include "input/input.h"
#include "sim/config.h"
#include "tools/check/check.h"
#include "tools/check/uses.h"

typedef struct {
    CheckReport *report;
    lua_State *L;
    Paks *paks;
    Assets *assets;
    Config config;
    OsListing files;  // All that is mounted, but for dot files.
    NameMap visited;  // Files that have been read as what they are.
    NameMap optional; // Names that the game asks about or writes, and so may do without.
    Mentions found;
    NameMap game_scripts; // The main script, and those that name `ghost`. Others may be libraries.
    Input *input;         // With the actions of game.json.

    // What the game does with names that are not literal, and so cannot be followed.
    bool computes_mounts, computes_manifests, computes_kinds, computes_actions;
    bool has_closed_paks;  // Which could not be opened, and may hold anything.
    bool lacks_bare_names; // A manifest is at fault.
} Checker;

// faults.c

// Reports the error at the file and line that it starts with, or else at these.
void checker_fault(Checker *checker, const char *file, int line, const Error *err);
// Reports what may be a fault, at this place.
void checker_warn(Checker *checker, const char *file, int line, const Error *err);
// Whether the error starts with the name of one of the game's files.
bool checker_error_has_place(const Checker *checker, const Error *err);
void checker_sort_faults(CheckReport *report);
// Adds a name to the set. False if it was there.
bool checker_note(Checker *checker, NameMap *set, const char *name);
bool checker_noted(const NameMap *set, const char *name);
bool use_is(const Use *use, const char *module, const char *member);

// scripts.c

// Compiles the scripts that have not been visited, and adds their uses.
void checker_read_scripts(Checker *checker);
void checker_check_requires(Checker *checker);

// calls.c

// Checks each use against the API's description, and the actions and globals that scripts name.
bool checker_check_api(Checker *checker, Error *err);

// names.c

void checker_bind_actions(Checker *checker); // Those that scripts bind.
void checker_check_action(Checker *checker, const Use *use, const Argument *name);
void checker_check_globals(Checker *checker);     // Lua's own are those of `checker->L`.
void checker_check_sheet_parts(Checker *checker); // Once the named assets are loaded.

// mounts.c

// Mounts what the game does or might, and reads the scripts of each mount.
bool checker_follow_mounts(Checker *checker, Error *err);
// The file or folder that `name` might stand for through a computed mount, in `found`.
bool checker_find_elsewhere(const Checker *checker, const char *name, char found[PAK_PATH_MAX]);
// Reports that a use names nothing, unless it may do so when the game runs.
void checker_report_missing(Checker *checker, const Use *use, const char *name, const Error *why);

// asset_checks.c

void checker_check_named_assets(Checker *checker);
void checker_check_other_assets(Checker *checker);
void checker_check_shaders(Checker *checker, bool portable);

// translations.c

void checker_check_translations(Checker *checker);
