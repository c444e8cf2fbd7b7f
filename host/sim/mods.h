// The mods in the folder beside the game: which are on, in what order, and what is wrong with each.
// The plan for a start passes through its record, so a replay mounts what the run did.
#pragma once

#include "core/failure.h"
#include "pak/pak.h"

#define MODS_FOLDER "mods"                   // Also where a mod's own files appear, by its name.
#define MODS_CHOICES_FILE "mod-choices.json" // In the save folder.

struct Host;

typedef enum {
    MOD_TRUSTED,
    MOD_SUSPECTED, // Left out, to see whether the game starts without it.
    MOD_BLAMED,    // Left out until the next restart.
    MOD_BANNED,    // Left out until the game is closed.
} ModStanding;

typedef struct {
    const char *name, *path;
    bool listed, enabled; // In the latest start.
    Handle mount;         // Over the game. {0} unless it is active.
    Handle own_mount;     // Below MODS_FOLDER, if it has a mod.lua or a mod.json.
    Error problem;        // Or "".
    uint64_t logged;      // The checksum of the latest problem that was logged.
    ModStanding standing;
    bool has_served, was_tried;
} Mod;

// A zeroed one is empty.
typedef struct Mods {
    ARRAY(Mod) list; // Those that are listed come first, the lowest first.
    Arena texts;
    uint64_t failure; // The checksum of the failure whose cause is being looked for.
    bool tried_all, gave_up;
} Mods;

void mods_free(Mods *mods);
// Finds the mods and mounts them, if the game takes any. One that does not mount gets a problem.
// It fails only if memory runs out. An online match is not `allowed` any: machines have different
// ones.
bool mods_mount(const struct Host *host, bool allowed, Error *err);

Mod *mods_find(const Mods *mods, const char *name);        // NULL if there is none.
const Mod *mods_owner(const Mods *mods, const char *file); // Of a file below MODS_FOLDER, or NULL.
// Its problem, which may be a damaged file that the game has done without, or "".
Error mods_problem(const struct Host *host, const Mod *mod);
// Sets and logs its problem. NULL clears it.
void mods_report(const struct Host *host, Mod *mod, const char *problem);

// mods_blame.c. Call mods_begin_trial before a start. While it fails and mods_blame_start returns
// true, start again. Then call mods_end_trial.
void mods_begin_trial(Mods *mods);
bool mods_blame_start(const struct Host *host, const Failure *failure);
void mods_end_trial(const struct Host *host);
// If a mod serves the script that failed, bans it and returns true.
bool mods_ban_for(const struct Host *host, const Failure *failure);
