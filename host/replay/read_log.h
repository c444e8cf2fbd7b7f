// The files that a run has read: a hash of each, by which a replay tells that one has changed, and
// the first contents of each, for the recording to keep if they are edited.
#pragma once

#include "core/buffer.h"

typedef struct ReadLog ReadLog;

ReadLog *read_log_create(bool keeps_copies); // NULL if memory ran out.
void read_log_destroy(ReadLog *read_log);
// Any thread. `context` is the read log. Only the first read of a name counts. NULL `contents.data`
// stands for a file that was missing.
void read_log_note_read(void *context, const char *name, Bytes contents);
bool read_log_has_read(ReadLog *read_log, const char *name);
// The files in the order in which they were first read. NULL past the last.
const char *read_log_name(ReadLog *read_log, size_t place, bool *was_missing);
// Call before a changed file is read again.
void read_log_note_edit(ReadLog *read_log, const char *name);
// Appends the items for what has been noted since the last call.
void read_log_write_news(ReadLog *read_log, Buffer *items);
// Makes everything news again, for a recording that has been cut back.
void read_log_repeat(ReadLog *read_log);
