// The simulation: all that a tick can change, in one region of memory (core/region.h). Its address
// stays the same for the whole process. Anyone may read its fields; only sim/ assigns them.
#pragma once

#include "core/pool.h"
#include "core/region.h"
#include "core/rng.h"
#include "sim/host.h"
#include "sim/origin.h"
#include "sim/probe.h"
#include "tick/events.h"

typedef struct Simulation {
    Host *host;
    Region *region;
    // These two keep their addresses too, so the host's caches can read them.
    struct Assets *assets;
    struct Labels *labels;

    // These are NULL until the first start, and from where a start failed.
    EventQueue *events;
    Pool *subscriptions;
    Rng *random;
    struct Timers *timers;
    struct Input *input;
    struct Audio *audio;
    struct Physics *physics;
    struct World *world;
    struct Particles *particles;
    struct Terrain *terrain;
    struct Lights *lights;
    struct Ui *ui;
    Buffer *field; // The text of a ghost.ui field while it is edited.
    struct Camera *camera;
    struct PlayerCameras *cameras; // NULL until a player is given one: see sim/cameras.h.
    void *script;                  // The Lua VM, behind ScriptHooks.

    Handle mounts; // The pin of the list of mounted paks (paks_save_mounts).
    Origin origin;
    WindowState window;
    int64_t tick; // 0 before the first update.
    double scaled_ticks;
    double time, dt; // Scaled seconds: in all, and in this tick.
    double time_scale;
    double clock_skew; // Seconds by which the time of day is ahead of the ticks.
    float alpha;       // How far `draw` is from the previous tick to the latest; 1 outside `draw`.
    bool paused;
    bool frozen;      // By a scene transition. Time stands still, as in a pause.
    uint64_t watched; // The checksum of the values given to ghost.debug.watch.
    bool was_typing;  // In a ghost.ui field, as this tick began.
    Buffer pasted;

    bool started; // `init` has returned.
    bool quit_requested, restart_requested;
    bool finish_requested; // Of an online match.
    bool finishing;        // `quit` is running.
    int quit_status;
    bool halted; // By `failure`. No tick runs.
    bool halted_in_draw;
    bool halt_skips_quit; // The game has a `quit`, which the halt keeps from running.
    Failure failure;
    ChangeReport changes; // Of the latest step that changed files.
} Simulation;

// The host must have its log, workers, paks and window by now, and the rest before the first start.
Simulation *simulation_create(Host *host, Error *err);
void simulation_destroy(Simulation *sim); // Free its snapshots first.

// A run is a series of steps. Each plays `played`, or with NULL samples the outside world, and
// leaves all that entered the simulation in the inbox's record. One that fails halts the game.

// Erases the simulation, builds it anew from `origin`, and runs the main file and `init`.
bool simulation_start(Simulation *sim, const Origin *origin, const TickRecord *played);
// Halts a game that has just started, as if its start had failed. Returns false.
bool simulation_reject_start(Simulation *sim, const Error *err);
bool simulation_tick(Simulation *sim, const TickRecord *played);
// Applies changed files between two ticks, and fills `changes`. It lifts a halt if it changed
// something. A live step takes its RECORD_RELOAD entries from `edits`. A played one may be a
// console line instead: see sim/console_step.h.
bool simulation_edit(Simulation *sim, const TickRecord *edits, bool played);
// Call before a live edit. False if the driver refuses a shader that the changed file is part of.
// As that depends on the machine, such a file must stay out of the record.
bool simulation_admits_file(Simulation *sim, const char *name, Error *err);
// The last step: calls the game's `quit`, if it has started and is not halted. Logs a warning if
// there is one that does not run, or whose saves are dropped.
bool simulation_finish(Simulation *sim, const TickRecord *played);

// Draws a frame, without presenting it. An error halts the game.
bool simulation_draw(Simulation *sim, float alpha);
// The same, seen through another camera.
bool simulation_draw_from(Simulation *sim, struct Camera *camera, float alpha);
// Does the work that follows a frame, such as a slice of garbage collection.
bool simulation_tidy(Simulation *sim);

// Snapshots. Call these between steps. A zeroed snapshot is empty. One is valid only in this
// process, and until the next start.
typedef RegionCopy SimulationSnapshot;

// Replaces what the snapshot held, and reuses its memory. Free it with region_copy_free.
bool simulation_save(Simulation *sim, SimulationSnapshot *snapshot, Error *err);
// On failure nothing has changed.
bool simulation_restore(Simulation *sim, const SimulationSnapshot *snapshot, Error *err);
// The same, for a caller that returns to the present before the next frame: sound plays on, and
// the input devices keep what they have gathered.
bool simulation_roll_back(Simulation *sim, const SimulationSnapshot *snapshot, Error *err);

// Whether every machine of an online match plays this simulation.
static inline bool simulation_is_shared(const Simulation *sim) {
    return sim->origin.match.size > 0 && !sim->finishing;
}

// Calls `attempt`, and if that fails takes back all that it did, its effects on the outside too. No
// script may be running. Where no snapshot can be saved, only those effects are taken back.
bool simulation_attempt(Simulation *sim, bool (*attempt)(void *context), void *context);

// What scripts and tools may change directly.

void simulation_request_quit(Simulation *sim, int status);
void simulation_request_restart(Simulation *sim);
void simulation_request_finish(Simulation *sim);
void simulation_set_paused(Simulation *sim, bool paused);
void simulation_set_frozen(Simulation *sim, bool frozen);
void simulation_set_time_scale(Simulation *sim, double scale);
void simulation_set_watched(Simulation *sim, uint64_t sum);
void simulation_set_window(Simulation *sim, WindowSettings settings); // Shown when the step ends.
void simulation_halt(Simulation *sim, const Failure *failure);
void simulation_lift_halt(Simulation *sim);
// Call it after mounting or unmounting. Makes the change part of the simulation, and updates the
// assets. On failure the change is undone.
bool simulation_commit_mounts(Simulation *sim, Error *err);

// What scripts can read of the clock.
typedef struct {
    int64_t tick;
    double time;
    bool paused;
} Moment;

static inline Moment simulation_moment(const Simulation *sim) {
    return (Moment){sim->tick, sim->time, sim->paused};
}
// For running code again as of an earlier moment. Set the present back afterwards.
void simulation_set_moment(Simulation *sim, Moment moment);
