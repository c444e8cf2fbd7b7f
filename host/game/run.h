// One run of a game from start to end: the frame, its pacing, the recording and changed files.
#pragma once

#include "game/screens.h"
#include "replay/recorder.h"
#include "replay/replayer.h"

struct Run;

// Has a turn before the game starts and once a frame, and may take as long as it likes.
typedef struct {
    void (*attend)(void *context, struct Run *run); // May be NULL.
    void *context;
} RunGuest;

// The texts and the recording must outlast the run.
typedef struct {
    GameDesc game;
    Origin origin;
    bool no_draw;    // But for the last frame.
    bool keep_going; // Headless too, an error waits for a fix.
    int64_t ticks;   // Negative: no limit.
    const char *input_path, *screenshot_path, *record_path, *profile_path;
    const Recording *replay; // Played in place of the outside world.
    RunGuest guest;
} RunDesc;

typedef struct Run {
    RunDesc desc;
    struct Game *game;
    Simulation *sim; // The game's.
    struct InputScript *script;
    struct Changes *changes;
    struct Timeline *timeline;
    struct DevTools *devtools; // NULL in a replay, and in an exported game.
    Ledger *ledger;
    Recorder *recorder; // NULL in a replay.
    Replayer replayer;
    Screens screens;
    int64_t ticks_run;
    int restarts_at_start;      // In a row, asked for by a top level or `init`.
    double frame_started, owed; // Seconds. `owed` is real time that no tick has covered yet.
    double shortest_frame;
    uint64_t presented; // The renderer's count, after the last frame.
    int still_frames;   // In a row, with the same picture and no OS event.
    bool over, failed;
    char kept_path[OS_PATH_MAX]; // Where an error keeps the spooled recording.
} Run;

// Plays until the game quits, and returns its exit status. It reports a game's errors itself; one
// that keeps the run from starting or from writing its files is in `err`, which is otherwise "".
int game_run(const RunDesc *desc, Error *err);

// The steps of a live run. Each records itself, and reports an error.
void run_start(Run *run);
void run_tick(Run *run, const TickRecord *played);
void run_edit(Run *run, const char *const *names, size_t count);
// Ends the recording's block of ticks, so that all so far can be read back.
void run_flush(Run *run);
// The steps of a replay. A tick takes with it the starts and edits that come before it.
bool run_prepare_replay(Run *run, Error *err);
void run_replay_tick(Run *run);
// Call often while holding the run up: the window answers its desktop, and closing it sets `over`.
void run_stand_still(Run *run);
// Each writes to standard error, after all that the game has printed or logged.
void run_print_failure(const Run *run);
void run_print_fault(const Run *run, const Error *err);
// Prints and shows the error that has just halted the game, and keeps the recording.
void run_report_failure(Run *run);
