// The record of one tick: all that enters the simulation from outside, as a list of entries. A
// manager encodes and decodes its own entries, and trusts none: they may come from a file.
#pragma once

#include "core/buffer.h"

// These numbers are stored in recordings.
typedef enum {
    RECORD_INPUT = 1,   // Changes of keys, pads, the mouse, typed text and scripted actions.
    RECORD_WINDOW = 2,  // The game's size and the window's focus, when they change.
    RECORD_LOADING = 3, // The progress and end of background loads.
    RECORD_READ = 4,    // What a script read from outside during the tick: a save, the clipboard.
    RECORD_RELOAD = 5,  // Files that changed.
    RECORD_CONSOLE = 6, // A line typed at the console.
    RECORD_SHARED_READ = 7, // A RECORD_READ whose payload lies in `shared`: u32 offset, u32 size.
    RECORD_CLOCK = 8,       // A correction of the time of day.
    RECORD_ANSWER = 9,      // The u32 hash of a question to the outside world, and its answer.
    RECORD_SHARED_ANSWER = 10, // As RECORD_SHARED_READ, for a RECORD_ANSWER.
    RECORD_STOP = 16,   // The number of a protected call that the clock stopped, and its steps.
    RECORD_JOB = 17,    // How a background job ended.
    RECORD_PLUGIN = 18, // An answer from the plug-in.
} RecordKind;

// A zeroed one is empty. Each entry is a kind byte, a varint size and the payload.
typedef struct {
    Buffer bytes;
    Bytes shared; // Borrowed: the items of the recording that it comes from, if any.
} TickRecord;

void record_add(TickRecord *record, RecordKind kind, Bytes payload);
// Appends the entries of `from`, with each shared read as a plain one.
void record_append(TickRecord *record, const TickRecord *from);

static inline Reader record_reader(const TickRecord *record) {
    return reader_of(buffer_bytes(&record->bytes));
}
// Steps to the next entry of `kind`. False when there is no more.
bool record_next(Reader *reader, RecordKind kind, Bytes *payload);
