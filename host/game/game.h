// The owner: creates the managers, runs the frame, and destroys them in reverse.
#pragma once

#include "core/pool.h"
#include "core/rng.h"
#include "log/log.h"
#include "log/profiler.h"
#include "platform/workers.h"
#include "replay/sums.h"
#include "sim/config.h"
#include "sim/hooks.h"
#include "sim/origin.h"
#include "tick/events.h"
#include "tick/record.h"

// All that a run can change. It is thrown away and rebuilt by a restart, a test or a rewind.
typedef struct Simulation {
    EventQueue *events;
    struct Timers *timers;
    struct Input *input;
    struct Audio *audio;
    struct Physics *physics;
    struct World *world;
    struct Particles *particles;
    struct Terrain *terrain;
    struct Camera *camera;
    struct Ui *ui;
    bool was_typing;      // In one of its fields, as this tick began.
    Buffer field, pasted; // The text of such a field while it is edited, and of the clipboard.
    void *script;         // The Lua VM, behind ScriptHooks.
    Pool subscriptions;
    size_t events_delivered;
    uint64_t seed;
    Rng random;
    uint64_t watched; // The sum of the values that the game has asked to have watched.
    int64_t tick;     // 0 before the first update.
    double scaled_ticks;
    double time, dt; // Scaled seconds: in all, and in this tick.
    double time_scale;
    double clock_skew; // Seconds by which the time of day is ahead of the ticks.
    bool paused;
    bool started; // `init` has returned.
    bool quit_requested, restart_requested;
    int quit_status;
} Simulation;

// The texts must outlast the Game.
typedef struct {
    const char *path;    // A folder, an archive or a .lua file.
    MountDesc mount;     // How to mount it.
    const char **mounts; // More archives, over the game.
    size_t mount_count;
    const char *save_dir; // NULL: the user's data folder.
    LogLevel log_level;
    const char *log_path; // A file for the log, or NULL.
    bool headless;
    bool fast;             // One tick and one draw a frame, with no waiting.
    const char *audio_out; // A WAV file for the mix, or NULL.
    bool trust;
    bool exported;  // A player runs it: the author's tools are off, and errors are told plainly.
    const char *id; // In place of game.json's. May be NULL.
    const ScriptHooks *hooks;
    struct Ledger *ledger; // Told of each file that is read. May be NULL.
} GameDesc;

typedef struct Game {
    GameDesc desc;
    Config config;
    Log *log;
    Profiler *profiler;
    Workers *workers;
    struct Paks *paks;
    struct Saves *saves;
    struct Assets *assets;
    struct Window *window;
    struct Render *render;
    struct Typesetter *typesetter;
    struct MapCache *map_cache;
    struct AudioDevice *audio_device;
    struct InputDevices *input_devices;

    struct Journal *journal; // Is told of each event that scripts can hear. May be NULL.
    void (*on_print)(void *context, Bytes text); // Hears what scripts print, first. May be NULL.
    void *print_context;

    double created_at; // Unix time.
    Origin origin;     // What the present simulation started from.
    Simulation sim;
    float alpha;     // How far `draw` is from the previous tick to the latest; 1 outside `draw`.
    bool withhold;   // Ticks are being run again: no sound, save, rumble or clipboard write leaves.
    bool rehearsing; // Even so, sound and `print` are let through: a loop is being shown.
    bool halted;     // By `failure`. No tick runs.
    bool halted_in_draw;
    bool halt_skips_quit; // The game has a `quit`, which the halt keeps from running.
    // Text that the player typed or pasted may have reached a script since the process began, if
    // only by way of a save.
    bool has_players_text;
    Failure failure;
    ChangeReport changes; // Of the latest step that changed files.

    TickRecord record;  // Of the running step, or the last one.
    TickRecord pending; // Entries that join the next live tick: scripted input, a test's presses.
    enum { STEP_NONE, STEP_LIVE, STEP_PLAYED } stepping;
    Reader recalled; // How far a played step's reads have got.
} Game;

Game *game_create(const GameDesc *desc, Error *err);
void game_destroy(Game *game);

// A run is a series of steps. Each plays `played`, or with NULL samples the outside world, and
// leaves all that entered the simulation in `record`. One that fails halts the game.

// Throws away the simulation, builds one from `origin`, and runs the main file and `init`.
bool game_start(Game *game, const Origin *origin, const TickRecord *played);
bool game_tick(Game *game, const TickRecord *played);
// Applies changed files between two ticks, and fills `changes`. It lifts a halt if it changed
// something. A live step takes its RECORD_RELOAD entries from `edits`. A played one may be a
// console line instead: see game/console_step.h.
bool game_edit(Game *game, const TickRecord *edits, bool played);

// Draws a frame, without presenting it. An error halts the game.
bool game_draw(Game *game, float alpha);
// Does the work that follows a frame, such as a slice of garbage collection.
bool game_tidy(Game *game);
// The last step: calls the game's `quit`, if it has started and is not halted. Logs a warning if
// there is one that does not run, or whose saves are withheld.
bool game_finish(Game *game, const TickRecord *played);

// Writes the last frame as a PNG file, at the game's size.
bool game_screenshot(Game *game, const char *path, Error *err);

uint64_t game_part_checksum(const Game *game, SumPart part);
uint64_t game_checksum(const Game *game);

// A read from outside the simulation, such as of a save, passes through the tick's record.
// While a record is being played, game_recall gives what the read gave then, and returns true.
// Otherwise do the read, and hand its outcome, failure too, to game_remember.
bool game_recall(Game *game, Bytes *out);
void game_remember(Game *game, Bytes outcome);
