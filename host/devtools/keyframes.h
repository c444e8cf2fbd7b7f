// Snapshots of a run, from which a rewind plays on. They stay within a memory budget,
// and are thinned with age. Which ticks have one depends on real time, and changes nothing in the
// game.
#pragma once

#include "replay/recording.h"
#include "sim/simulation.h"

typedef struct Keyframes Keyframes;

// `budget` is in bytes. NULL if memory ran out.
Keyframes *keyframes_create(Simulation *sim, size_t budget);
void keyframes_destroy(Keyframes *keyframes); // Before the game.

// About how many seconds of this thread keeping one would take now. Infinite if none can be kept.
double keyframes_cost(const Keyframes *keyframes);
// Keeps the simulation as it is, with its place in the recording. It compresses on another thread,
// and returns false if it is still busy with the last one, or cannot keep this one.
bool keyframes_keep(Keyframes *keyframes, const RecordingPlace *place);
// Likewise, but two in three of these go again once a few newer ones have been kept.
bool keyframes_keep_in_passing(Keyframes *keyframes, const RecordingPlace *place);
// The tick of the latest keyframe that is not after `tick`, or -1.
int64_t keyframes_nearest(Keyframes *keyframes, int64_t tick);
// Restores the simulation from the keyframe whose tick keyframes_nearest has just given.
bool keyframes_restore(Keyframes *keyframes, int64_t tick, RecordingPlace *place, Error *err);
// Drops those that lie later in the recording; with NULL, all.
void keyframes_drop_after(Keyframes *keyframes, const RecordingPlace *place);

typedef struct {
    size_t count, bytes;
    double keeping_seconds, longest_seconds; // Of the calling thread: in all, and for one keyframe.
    double packing_seconds;                  // Of other threads.
} KeyframeFigures;

// Waits for the compression that is under way.
KeyframeFigures keyframes_figures(Keyframes *keyframes);
