// The latest events of the simulation, kept for the inspector. A zeroed EventHistory is empty.
#pragma once

#include "core/buffer.h"
#include "tick/events.h"

enum { EVENT_HISTORY_LENGTH = 256, EVENT_HISTORY_VALUES = 4 };

typedef struct {
    int64_t tick;
    char name[40];
    int count;                               // Of all its values, kept or not.
    EventValue values[EVENT_HISTORY_VALUES]; // The text of each is in `texts`.
    char texts[EVENT_HISTORY_VALUES][28];
} PastEvent;

typedef struct EventHistory {
    PastEvent entries[EVENT_HISTORY_LENGTH];
    size_t next, count;
    bool frozen; // It takes nothing new.
} EventHistory;

// `values` holds the first EVENT_HISTORY_VALUES of `count`. A handle that is none stands for the
// bare name of its type.
void event_history_add(EventHistory *history, int64_t tick, const char *name, int count,
                       const EventValue *values);
const PastEvent *event_history_entry(const EventHistory *history, size_t age); // 0 is the latest.
void event_history_describe_values(const PastEvent *entry, Buffer *out);
