// What the saves held at earlier ticks, so that a rewound game reads those. It never changes the
// real files. Ticks count from the game's latest start.
#pragma once

#include "save/save.h"

#define SAVES_PRESENT (INT64_MAX - 1)

// From now on, keeps what each change replaces. False if memory ran out.
bool saves_keep_history(Saves *saves);
// The changes since the last call belong to this tick.
void saves_end_tick(Saves *saves, int64_t tick);
// The game has started afresh, so no earlier change can be undone.
void saves_forget_changes(Saves *saves);
// Makes reads see the saves as they were at the end of a tick, or in the SAVES_PRESENT.
void saves_view(Saves *saves, int64_t tick);
// Makes that tick the present. What was changed after it reads as it did then, until the game
// changes it again.
void saves_go_back(Saves *saves, int64_t tick);

// The rest is for save/ itself. Each does nothing unless a history is kept. Names are normal.

typedef enum { SAVED_SLOT, SAVED_FILE } SavedKind;

void save_history_free(Saves *saves);
// Answers a read, if the real file is not what the game should see.
bool save_history_recall(const Saves *saves, SavedKind kind, const char *name, Buffer *out,
                         SaveOutcome *outcome, Error *err);
// Corrects the real listing of a folder, which is "" for slots. Frees it if memory runs out.
bool save_history_list(const Saves *saves, SavedKind kind, const char *folder, OsListing *listing,
                       Error *err);
// Call the first before writing or deleting, and the second once that has succeeded.
void save_history_note(Saves *saves, SavedKind kind, const char *name);
void save_history_settle(Saves *saves, SavedKind kind, const char *name, bool deleted);
