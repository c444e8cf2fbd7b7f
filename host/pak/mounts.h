// The state of the manager. mounts.c and overrides.c change it, and files.c reads through it.
// Private to pak/.
#pragma once

#include "core/name_map.h"
#include "pak/pak.h"
#include "pak/source.h"
#include "platform/thread.h"

// Held by the Paks while it is mounted, and by each saved list that has it.
typedef struct {
    Shared shared;
    Paks *paks;
    Handle handle;
    Source *source;   // Replaced by paks_refresh. Nothing else changes.
    const char *root; // The folder of the source that it shows.
    MountInfo info;
    SourceOrigin origin;
    Arena texts;
    const PakStandIn *stand_in; // May be NULL.
    bool replaces_main;
    ModState mod; // It changes inside the monitor.
} Mount;

typedef struct {
    const char *name;
    Buffer bytes;
    bool hides;
} Override;

// What any thread may change, even through a const Paks.
typedef struct {
    OsMonitor *monitor; // The main thread changes the Paks inside it, and others read inside it.
    Source *sources;    // All that are open.
} PaksShared;

struct Paks {
    PaksDesc desc;
    PaksShared *shared;
    struct {
        Mount *items[PAKS_MAX_MOUNTS]; // The lowest first.
        size_t count;
    } mounts;
    uint32_t mounts_made;
    Shared *retired; // The list from before a restart, which keeps its archives open for reuse.
    ARRAY(Override) overrides;
    NameMap override_places;
    PakObserver *observer;
    void *observer_context;
    Handle game;
    char main_script[PAK_PATH_MAX];
    uint64_t source_serial;
    _Atomic uint64_t revision;
};

// A file or folder in the mount that serves it.
typedef struct {
    Mount *mount; // Valid on the main thread, or inside the monitor.
    size_t place; // Among the mounts.
    SourceFile file;
    char name[PAK_PATH_MAX]; // Within the mount's source.
} Found;

const Mount *paks_find_mount(const Paks *paks, Handle handle); // NULL if it is dead.
// These take a normal name, and leave overrides aside.
bool paks_find_file(const Paks *paks, const char *name, Found *found);
bool paks_find_folder(const Paks *paks, const char *name, Found *found);
void paks_log_problem(const Mount *mount);
// Ends one use of the source. Call it outside the monitor.
void paks_release_source(const Paks *paks, Source *source);
