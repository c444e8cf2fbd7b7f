// Writes a run to a file as it goes, so that a crash loses only the last block of ticks.
#pragma once

#include "replay/read_log.h"
#include "replay/recording.h"
#include "replay/sums.h"

typedef struct Recorder Recorder;

// With no `path` it spools to a temporary file that has no name. It borrows both arguments.
Recorder *recorder_create(const char *path, ReadLog *read_log, const char *solver, Error *err);
void recorder_destroy(Recorder *recorder);

void recorder_start(Recorder *recorder, const Origin *origin, const TickRecord *record);
// `parts` are the checksums after the tick, or NULL to leave it unsummed.
void recorder_tick(Recorder *recorder, const TickRecord *record, const uint64_t *parts);
void recorder_edit(Recorder *recorder, const TickRecord *record);
void recorder_quit(Recorder *recorder, const TickRecord *record);
void recorder_survey(Recorder *recorder, Bytes survey);
// Takes the inbox's `draw_answers`, and keeps those that have changed.
void recorder_draw(Recorder *recorder, Bytes answers);
bool recorder_block_is_full(const Recorder *recorder);
// Ends the block of ticks with the checksums as they are now, and writes it out.
void recorder_end_block(Recorder *recorder, const uint64_t parts[PART_COUNT]);

// Each of these sees the run up to the end of the last block.
bool recorder_read_back(Recorder *recorder, Recording *out, Error *err);
// Writes a finished, packed copy. `path` may be the recorder's own, as its last act.
bool recorder_save(Recorder *recorder, const char *path, Error *err);

RecordingPlace recorder_place(const Recorder *recorder);
// Replaces all that was written with the items up to a place, and goes on from there.
void recorder_cut_back(Recorder *recorder, Bytes items, const RecordingPlace *place);
