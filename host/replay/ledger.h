// The files that a run has read: a hash of each, by which a replay tells that one has changed, and
// the first contents of the small ones, for the recording to keep if they are edited.
#pragma once

#include "core/buffer.h"

#define LEDGER_LARGEST_COPY (1u << 20) // Bytes.
#define LEDGER_MAX_COPIED (32u << 20)

typedef struct Ledger Ledger;

Ledger *ledger_create(bool keeps_copies); // NULL if memory ran out.
void ledger_destroy(Ledger *ledger);
// Any thread. `context` is the ledger. Only the first read of a name counts.
void ledger_note_read(void *context, const char *name, Bytes contents);
bool ledger_has_read(Ledger *ledger, const char *name);
// Call before a changed file is read again.
void ledger_note_edit(Ledger *ledger, const char *name);
// Appends the items for what has been noted since the last call.
void ledger_write_news(Ledger *ledger, Buffer *items);
// Makes everything news again, for a recording that has been cut back.
void ledger_repeat(Ledger *ledger);
