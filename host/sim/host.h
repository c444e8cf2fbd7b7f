// The managers that last as long as the process. Game owns them, and lends them to the simulation.
// They hold only what no tick can change, and caches that can be rebuilt from the simulation.
#pragma once

#include "log/log.h"
#include "log/profiler.h"
#include "platform/workers.h"
#include "sim/config.h"
#include "sim/hooks.h"
#include "sim/inbox.h"
#include "sim/outbox.h"
#include "sim/seat.h"

// The texts must outlast the Game.
typedef struct {
    const char *path;    // A folder, an archive or a .lua file.
    MountDesc mount;     // How to mount it.
    const char **mounts; // More archives, over the game.
    size_t mount_count;
    const PakStandIn *stand_ins; // For PaksDesc.
    size_t stand_in_count;
    const char *mods_folder; // NULL: the one beside the game.
    bool no_mods;
    const char *plugin;   // The maker's native plug-in, by its real path. May be NULL.
    const char *save_dir; // NULL: the user's data folder.
    LogLevel log_level;
    const char *log_path; // A file for the log, or NULL.
    bool headless;
    bool fast;             // One tick and one draw a frame, with no waiting.
    const char *audio_out; // A WAV file for the mix, or NULL.
    bool touch; // Shows the on-screen controls at once, and takes the mouse for a finger.
    bool trust;
    bool exported;  // A player runs it: the author's tools are off, and errors are told plainly.
    const char *id; // In place of game.json's. May be NULL.
    const ScriptHooks *hooks;
    const struct ScriptProbe *probe; // For the console and the inspector. NULL in a player.
    struct ReadLog *read_log;        // Told of each file that is read. May be NULL.
} GameDesc;

typedef struct Host {
    GameDesc desc;
    Config config;     // Follows game.json.
    double created_at; // Unix time.
    Log *log;
    Profiler *profiler;
    Workers *workers;
    struct Paks *paks;
    struct Saves *saves;
    struct Mods *mods;
    struct Plugin *plugin; // NULL without one.
    struct Window *window;
    struct Render *render;
    struct Typesetter *typesetter;
    struct MapCache *map_cache;
    struct AudioDevice *audio_device;
    struct InputDevices *input_devices;
    Inbox *inbox;   // The one way into the simulation.
    Outbox *outbox; // The one way out.
    Seat *seat;

    // For the developer's tools. Each may be NULL.
    struct EventHistory *history;                // Gets each event that scripts can hear.
    void (*on_print)(void *context, Bytes text); // Gets what scripts print, before it is written.
    void *print_context;
} Host;

// The real path of what lies beside an exported game or a game's archive, or in a game's folder.
bool host_path_beside(const Host *host, const char *name, char out[OS_PATH_MAX]);
// Unmounts all but the game, then mounts what game.json and the command line name.
bool host_mount_paks(const Host *host, Error *err);
