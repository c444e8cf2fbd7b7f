// The latest events of the simulation, kept for the inspector. A zeroed Journal is empty.
#pragma once

#include "core/buffer.h"
#include "tick/events.h"

enum { JOURNAL_EVENTS = 256, JOURNAL_VALUES = 4 };

typedef struct {
    int64_t tick;
    char name[40];
    int count;                         // Of all its values, kept or not.
    EventValue values[JOURNAL_VALUES]; // The text of each is in `texts`.
    char texts[JOURNAL_VALUES][28];
} JournalEntry;

typedef struct Journal {
    JournalEntry entries[JOURNAL_EVENTS];
    size_t next, count;
    bool frozen; // It takes nothing new.
} Journal;

// `values` holds the first JOURNAL_VALUES of `count`. A handle that is none stands for the bare
// name of its type.
void journal_add(Journal *journal, int64_t tick, const char *name, int count,
                 const EventValue *values);
const JournalEntry *journal_entry(const Journal *journal, size_t age); // 0 is the latest.
void journal_describe_values(const JournalEntry *entry, Buffer *out);
