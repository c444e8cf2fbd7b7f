// The way into the simulation: the record of the running step. A live step writes into it all that
// it takes from outside. A played step is given a record, and takes those values from there.
#pragma once

#include "core/array.h"
#include "core/error.h"
#include "core/name_map.h"
#include "tick/record.h"

typedef enum { STEP_NONE, STEP_LIVE, STEP_PLAYED } Stepping;

// A zeroed one is ready.
typedef struct {
    TickRecord record;  // Of the running step, or the last one.
    TickRecord pending; // Entries that join the next live tick: scripted input, a test's presses.
    Stepping stepping;
    uint64_t steps;  // How many have begun.
    Reader recalled; // How far a played step's reads have got.
    Reader answered; // The same for its answers.
    // The steps are checked against a recording, and the save folder is one to throw away.
    bool is_replay;
    Error difference; // The first way in which a replay has differed since this was cleared, or "".
    Buffer *draw_answers; // If set, gets each question that `draw` asks, and its answer.
    NameMap shown_places; // In a replay, the answers for `draw`, by question.
    ARRAY(Bytes) shown;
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

// For a read that gives the same answer whenever it is asked in one step, such as of a folder's
// names. Records `answer` and returns it, or returns the recorded one, until the next step. Unlike
// the two above, it serves `draw` too, and recordings that lack the answer.
Bytes inbox_exchange(Inbox *inbox, const char *question, Bytes answer);
// Sets what a replay's `draw` is told from now on. It borrows the answer.
void inbox_show(Inbox *inbox, Bytes question, Bytes answer, bool replaces);
// Starts or ends a replay, and forgets what inbox_show set.
void inbox_set_replay(Inbox *inbox, bool is_replay);
