// One run of a game: open, a frame at a time, close. The caller owns the loop and all waiting, so a
// platform that cannot block calls run_frame from its own timer.
#pragma once

#include "game/online.h"
#include "game/screens.h"
#include "platform/event.h"
#include "replay/recorder.h"
#include "replay/replayer.h"
#include "replay/rollback.h"

struct DevTools;
struct Run;

// Debugger callback: runs before the start and in each frame, and may block.
typedef struct {
    void (*attend)(void *context, struct Run *run); // May be NULL.
    void *context;
} RunGuest;

// How the developer's tools attach to a live run. An exported game has none.
typedef struct {
    bool (*attach)(struct Run *run); // Sets `run->devtools`. False if memory ran out.
    void (*detach)(struct DevTools *tools);
    void (*started)(struct DevTools *tools);                // The game has started, or restarted.
    void (*ticked)(struct DevTools *tools, double seconds); // A live tick has run, and is recorded.
    // These three return true if the tools took over: the event is not for the game, the changed
    // files are kept for later, or this frame runs no live ticks.
    bool (*take_event)(struct DevTools *tools, const OsEvent *event);
    bool (*take_edits)(struct DevTools *tools, const char *const *names, size_t count);
    bool (*update)(struct DevTools *tools);
    bool (*draw_game)(struct DevTools *tools, float alpha); // In place of simulation_draw.
    void (*draw_overlay)(struct DevTools *tools, float alpha);
    // Ends a pause or a rewind. Returns whether the game is now at an earlier tick than it reached.
    bool (*resume)(struct DevTools *tools);
} RunTools;

// The texts and the recording must outlast the run.
typedef struct {
    GameDesc game;
    Origin origin;
    bool no_draw;    // But for the last frame.
    bool keep_going; // Headless too, an error waits for a fix.
    int64_t ticks;   // Negative: no limit.
    const char *input_path, *screenshot_path, *record_path, *profile_path;
    int shot_width, shot_height; // Of the screenshot. 0: the game's size.
    const Recording *replay;     // Played in place of the outside world.
    int check_rollback;          // Ticks to go back after each one. 0: none.
    size_t rewind_bytes;         // For keyframes.
    OnlineDesc online;
    RunGuest guest;
    const RunTools *tools; // May be NULL. A replay ignores it.
} RunDesc;

typedef struct Run {
    RunDesc desc;
    struct Game *game;
    Simulation *sim; // The game's.
    struct InputScript *script;
    struct Following *changes;
    struct DevTools *devtools; // NULL without `desc.tools`.
    ReadLog *read_log;
    Recorder *recorder; // NULL in a replay.
    Replayer replayer;
    RollbackCheck *rollback; // May be NULL.
    Online *online;          // NULL until the run first goes online.
    Screens screens;
    int64_t ticks_run;
    int64_t survey_due; // In `ticks_run`.
    Buffer draw_answers;
    int restarts_at_start;      // In a row, asked for by a top level or `init`.
    double frame_started, owed; // Seconds. `owed` is real time that no tick has covered yet.
    double haste;               // The share by which a match runs faster than real time.
    int slowdown;               // Real time is divided by 2 to this power.
    uint64_t presented;         // The renderer's count, after the last frame.
    int64_t paced_tick;         // The simulation's tick, likewise.
    double paced_cpu;           // The thread's processor time, likewise.
    double rests_until;         // With vsync off, no frame comes between ticks before this time.
    int still_frames;           // In a row, with the same picture and no OS event.
    bool began;                 // False if it was closed while it waited for a debugger.
    bool frame_open;            // The profiler's frame, which includes the wait that follows it.
    bool held;                  // The tools ran this frame, in place of live ticks.
    bool over, failed;
    char kept_path[OS_PATH_MAX]; // Where an error keeps the spooled recording.
} Run;

// Creates the game and starts it. A game's own errors are reported and shown, and are no failure.
Run *run_open(const RunDesc *desc, Error *err);
// Handles events and changed files, runs the ticks that are due, and draws. It never sleeps.
// Returns false once the run is over.
bool run_frame(Run *run);
// Calls the game's `quit`, writes the files that were asked for, and frees the run. Returns the
// exit status. `err` is "" unless a file could not be written.
int run_close(Run *run, Error *err);
// Ends a pause or a rewind, and has the game start afresh.
void run_request_restart(Run *run);
// Makes the present frame the last.
void run_end(Run *run);
// The desktop's loop: opens a run, sleeps between its frames, and closes it. Returns as run_close.
int game_run(const RunDesc *desc, Error *err);

// The steps of a live run. Each records itself, and reports an error.
void run_start(Run *run);
void run_start_from(Run *run, const Origin *origin, const TickRecord *played);
void run_tick(Run *run, const TickRecord *played);
void run_edit(Run *run, const char *const *names, size_t count);
// Ends the recording's block of ticks, so that all so far can be read back.
void run_flush(Run *run);
// Records the game's own data. Only the last survey of a recording may take long.
void run_survey(Run *run, bool is_last);
// The steps of a replay. A tick takes with it the starts and edits that come before it.
bool run_prepare_replay(Run *run, Error *err);
void run_replay_tick(Run *run);
// Fails the run, and says how the replay has diverged. True if it is to play on: another version
// of Ghost may have had other results or checksums.
bool run_report_divergence(Run *run);
// Call often while blocking a frame, so that the window stays responsive. If the user closes it,
// this ends the run and returns false.
bool run_stand_still(Run *run);
// Each writes to standard error, after all that the game has printed or logged.
void run_print_failure(const Run *run);
void run_print_fault(const Run *run, const Error *err);
// Keeps the recording so far in a file, and says how to replay it.
void run_keep_recording(Run *run);
// Prints and shows the error that has just halted the game, and keeps the recording.
void run_report_failure(Run *run);
