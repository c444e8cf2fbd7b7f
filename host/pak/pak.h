// The game's files: folders and archives, mounted over one another. The highest mount wins a name:
// they are ordered by tier, then by priority, and then the newest is the highest.
// Every function that takes a name normalises it first (pak/path.h), and case always matters.
//
// Those marked "any thread" may run while the main thread mounts and unmounts; the rest are for the
// main thread. PhysFS belongs to the process, so only one Paks can exist at a time.
#pragma once

#include "core/shared.h"
#include "log/log.h"
#include "pak/path.h"
#include "platform/file.h"

#define PAKS_MAX_MOUNTS 512
#define PAKS_DEFAULT_SCOPE "global"

#define PAKS_MOST_PRIORITY 1000000

typedef struct Paks Paks;

// The sources of one of the game's paks, which are mounted in its place.
typedef struct {
    const char *name; // The pak's, in the game. It need not exist.
    const char *root; // A real folder.
    OsListing files;  // The normal names of the files and folders below it that the pak takes.
} PakStandIn;

typedef struct {
    const Log *log;
    bool trusted;                // Symbolic links may lead out of a mounted folder.
    const PakStandIn *stand_ins; // They must outlast the Paks.
    size_t stand_in_count;
} PaksDesc;

typedef enum {
    TIER_GAME,
    TIER_MOD,       // A file that is damaged gives way to the one below.
    TIER_MOD_FILES, // A mod again, in a folder of its own.
    TIER_COMMAND_LINE,
} MountTier;

typedef struct {
    const char *at;    // The folder that its files appear in. NULL: the root.
    const char *scope; // NULL: PAKS_DEFAULT_SCOPE.
    // A passphrase, or anything that `public_key` takes.
    const char *key;
    // The text of a public key, or the name of its ".pub" file. The pak must be signed with it.
    const char *public_key;
    bool keys_in_game; // A ".pub" file is one of the game's, even for paks_mount.
    bool by_script;    // paks_unmount_scripted removes it.
    MountTier tier;
    int priority;
    bool replaces_main;    // A mod may serve the main script.
    uint64_t offset, size; // The part of a real file that is the archive. Size 0: to its end.
} MountDesc;

// The texts last until the mount goes.
typedef struct {
    const char *path;      // As it was given.
    const char *real_path; // The folder or archive on disk. NULL: it lies inside an archive.
    const char *at;        // "" for the root.
    const char *scope;
    const char *format; // "folder", or an archive's, such as "ghost", "zip" or "wad".
    bool is_folder;     // `real_path` is a folder, whose files are read as they are now.
    bool by_script;
    MountTier tier;
    int priority;
} MountInfo;

Paks *paks_create(const PaksDesc *desc, Error *err); // NULL on failure.
void paks_destroy(Paks *paks);                       // No thread may still be reading.

// Mounting. `desc` and `out` may be NULL.

// Mounts the game from a real path: a folder, an archive, or a .lua file, which stands for its
// folder. An archive that holds just one folder is mounted from inside it.
bool paks_mount_game(Paks *paks, const char *path, const MountDesc *desc, Error *err);
// Mounts a real folder or archive. Never pass it a path that a game chose.
bool paks_mount(Paks *paks, const char *path, const MountDesc *desc, Handle *out, Error *err);
// Mounts a folder or archive that a game names: one among the mounted files, or else in the real
// `save_folder`, which may be NULL.
bool paks_mount_inside(Paks *paks, const char *name, const char *save_folder, const MountDesc *desc,
                       Handle *out, Error *err);
void paks_unmount(Paks *paks, Handle handle); // Does nothing to a dead handle.
// These two skip the game's own mount, and return the number unmounted.
size_t paks_unmount_scope(Paks *paks, const char *scope);
// For a restart. Until the next unmount, mounting an unchanged archive again does not reopen it.
size_t paks_unmount_scripted(Paks *paks);
// Call it when a mount's archive was rebuilt, or its folder gained or lost files. The mount keeps
// its handle and its place. On failure it serves the old archive still.
bool paks_refresh(Paks *paks, Handle handle, Error *err);

// An immutable list of the current mounts, which keeps them open. NULL if memory ran out. Drop it
// on the main thread, before the Paks is destroyed.
Shared *paks_save_mounts(const Paks *paks);
// Makes a saved list current again. Its mounts have the handles they had, since a handle is never
// given to a second mount.
void paks_restore_mounts(Paks *paks, const Shared *saved);

// Makes `name` read as a copy of `bytes`, whatever is mounted. NULL `bytes.data` hides the file.
bool paks_override(Paks *paks, const char *name, Bytes bytes, Error *err);
void paks_clear_overrides(Paks *paks);

// Is told of each file that paks_read gives, by its normal name, on the thread that read it.
// For a file that was looked for in vain, `bytes.data` is NULL, and it must not call the Paks.
typedef void PakObserver(void *context, const char *name, Bytes bytes);
// NULL ends it, but a read already under way may still tell the former observer.
void paks_observe_reads(Paks *paks, PakObserver *seen, void *context);

// Mounts.

// Rises with each mount, unmount, refresh and override. Any thread.
uint64_t paks_revision(const Paks *paks);
size_t paks_mount_count(const Paks *paks);
Handle paks_mount_at(const Paks *paks, size_t index); // The lowest is 0.
bool paks_is_mounted(const Paks *paks, Handle mount);
MountInfo paks_mount_info(const Paks *paks, Handle handle); // Zeroed for a dead handle.
Handle paks_game_mount(const Paks *paks);
const char *paks_main_script(const Paks *paks); // "main.lua", unless the game was a .lua file.

// Whether paks_mount_inside takes sources in place of a pak of this name.
bool paks_has_stand_in(const Paks *paks, const char *name);

// What is known of a mount of a mod.
typedef struct {
    bool has_own_files; // A mod.lua or a mod.json.
    bool has_served;    // A file has been read from it.
    Error problem;      // The first file that the game has done without, or "".
} ModState;

ModState paks_mod_state(const Paks *paks, Handle handle); // Zeroed for a dead handle.

// Files. Any thread.

bool paks_has(const Paks *paks, const char *name); // A file, not a folder.
// For a name whose extension Ghost has supplied. If only its upper-case form exists, as in
// "main.LUA", `name` becomes that.
bool paks_has_either_case(const Paks *paks, char *name);
bool paks_has_folder(const Paks *paks, const char *name);
// The mount that serves the file, or {0}.
Handle paks_source(const Paks *paks, const char *name);
// Appends the whole file to `out`, or nothing. Errors name the file.
bool paks_read(const Paks *paks, const char *name, Buffer *out, Error *err);
// The same, but passes over up to `depth` mods, as long as another mount has the file.
bool paks_read_below(const Paks *paks, const char *name, int depth, Buffer *out, Error *err);
// Whether that gives a mod's file, and would give another at the next depth.
bool paks_can_fall_back(const Paks *paks, const char *name, int depth);
// The same. If so, it makes `why` that mod's problem.
bool paks_fall_back(const Paks *paks, const char *name, int depth, const Error *why);
// Says why paks_has is false, offering the nearest name. Returns false.
bool paks_explain_missing(const Paks *paks, const char *name, Error *err);
// Has a file fetched that a browser downloads late. Returns how much of it has come, from 0 to 1,
// which is 1 for any other file. Main thread.
float paks_preload(const Paks *paks, const char *name);
// Where the file lies on disk. False unless a real folder serves it.
bool paks_real_path(const Paks *paks, const char *name, char out[OS_PATH_MAX]);

// Listings are sorted bytewise, and freed with os_listing_free. A missing folder lists as empty.
// The files and folders directly in `folder`, by their last part alone.
bool paks_list(const Paks *paks, const char *folder, OsListing *out, Error *err);
// Every file at any depth below `folder`, by its whole name.
bool paks_list_files(const Paks *paks, const char *folder, OsListing *out, Error *err);
// Every file of one mount by its whole name, whether or not a higher mount hides it.
bool paks_list_mount(const Paks *paks, Handle handle, OsListing *out, Error *err);
