// Feeds a recording to the game, step by step, and compares its checksums on the way.
#pragma once

#include "replay/recording.h"
#include "replay/sums.h"
#include "sim/simulation.h"

typedef struct {
    Bytes items;
    Reader reader;
    uint64_t idle_left, idle_played; // Of the run of empty ticks under way.
    size_t idle_at;                  // Where its item starts.
    Sums sums;
    bool checks; // Compares checksums.
    Divergence divergence;
    Error difference;       // The value that differs, if no checksum does.
    int64_t surveyed;       // The tick of the last survey that matched.
    TickRecord quit_record; // Borrowed from the recording, once that has been played.
} Replayer;

// The recording must outlast the replayer.
Replayer replayer_of(const Recording *recording);
// For a replay that checks everything, with a save folder to throw away. Makes each file that the
// run edited read as it first did. End it with inbox_set_replay before freeing the recording.
bool replayer_begin(const Replayer *replayer, Simulation *sim, Error *err);
// Makes each edited file read as it did at the replayer's place. `originals` are the items that
// hold their first contents. Assets that come from a snapshot need not be told.
bool replayer_rewind_files(const Replayer *replayer, Bytes originals, Simulation *sim,
                           bool tells_assets, Error *err);
// Appends a line for each way in which the files, the solver or Ghost differ from the recorded.
void replayer_list_differences(const Replayer *replayer, const Simulation *sim, Buffer *out);
// Goes to the last restart without playing anything.
void replayer_skip_to_last_start(Replayer *replayer);

typedef enum {
    PLAYED_START,
    PLAYED_TICK,
    PLAYED_EDIT,
    PLAYED_ALL,      // Nothing is left; or the game is halted, and the recorded run was not.
    PLAYED_DIVERGED, // See `divergence`.
} Played;

Played replayer_step(Replayer *replayer, Simulation *sim);
// Whether the last step has differed in what it saved. If so, that becomes the divergence.
bool replayer_take_difference(Replayer *replayer, const Simulation *sim);
// Takes the next tick's record without running it, and skips all else. False at the end.
bool replayer_take_tick(Replayer *replayer, TickRecord *out);
RecordingPlace replayer_place(const Replayer *replayer);
// Goes to a place without playing anything.
void replayer_go_to(Replayer *replayer, const RecordingPlace *place);
// The version of Ghost that made the recording. Empty if that is this one.
Bytes replayer_other_version(const Replayer *replayer);
// "the replay diverged at tick 12: physics differs".
void replayer_describe_divergence(const Replayer *replayer, Error *err);
