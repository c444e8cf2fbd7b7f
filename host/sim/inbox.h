// The way into the simulation: the record of the running step. A live step writes into it all that
// it takes from outside. A played step is given a record, and takes those values from there.
#pragma once

#include "tick/record.h"

typedef enum { STEP_NONE, STEP_LIVE, STEP_PLAYED } Stepping;

// A zeroed one is ready.
typedef struct {
    TickRecord record;  // Of the running step, or the last one.
    TickRecord pending; // Entries that join the next live tick: scripted input, a test's presses.
    Stepping stepping;
    uint64_t steps;  // How many have begun.
    Reader recalled; // How far a played step's reads have got.
    // Text that the player typed or pasted may have reached a script since the process began, if
    // only by way of a save.
    bool has_players_text;
} Inbox;

void inbox_free(Inbox *inbox);
// Fills the record from `played`, or with NULL empties it for a live step.
void inbox_begin(Inbox *inbox, const TickRecord *played);
// Returns what it replaces. STEP_NONE ends a step, or suspends it while a debugger looks around.
Stepping inbox_set_stepping(Inbox *inbox, Stepping stepping);

// For a read from outside the simulation, such as of a save. In a played step, inbox_recall gives
// what the read gave then, and returns true. Otherwise do the read, and hand its outcome, failure
// too, to inbox_remember. A read between steps, as in `draw`, is not recorded.
bool inbox_recall(Inbox *inbox, Bytes *out);
void inbox_remember(Inbox *inbox, Bytes outcome);
