// The event queue: how a manager tells those above it what happened. Events hold plain values, and
// reach Lua in order at the end of the tick.
//
//     events_push(queue, "contact_begin", EVENT_NEEDS_LIVE, 2,
//                 (EventValue[]){event_handle("ghost.Body", a), event_handle("ghost.Body", b)});
#pragma once

#include "core/base.h"
#include "core/region.h"

typedef enum {
    EVENT_NIL,
    EVENT_FLAG,
    EVENT_INTEGER,
    EVENT_NUMBER,
    EVENT_TEXT,
    EVENT_HANDLE
} EventValueKind;

typedef struct {
    EventValueKind kind;
    const char *text; // The text, which the queue copies, or a handle's type as a literal.
    union {
        bool flag;
        int64_t integer;
        double number;
        Handle handle;
    };
} EventValue;

enum {
    EVENT_MAX_VALUES = 10,
    EVENTS_MAX = 2000000, // In one queue.
    EVENT_NEEDS_LIVE = 1, // Dropped if one of its handles has died before delivery.
    EVENT_INTERNAL = 2,   // For the bindings alone: no subscriber sees it.
    EVENT_MEETING = 4, // Of two bodies. Once one handler has heard it, all do, whatever has died.
};

typedef struct Event {
    const char *name; // A string literal.
    unsigned flags;
    int count;
    EventValue values[EVENT_MAX_VALUES];
} Event;

typedef struct EventQueue EventQueue;

EventQueue *events_create(Region *region); // NULL if memory ran out.
void events_destroy(EventQueue *queue);    // Needed only for one on the C heap.
// Past EVENTS_MAX, or when memory runs out, the event is lost, and events_lost says so.
void events_push(EventQueue *queue, const char *name, unsigned flags, int count,
                 const EventValue *values);
size_t events_count(const EventQueue *queue);
// Copies one out, as delivering it may push more. Its texts last until events_clear.
Event events_get(const EventQueue *queue, size_t index);
// Copies out the first that this has not given since events_clear. False if there is none.
bool events_next(EventQueue *queue, Event *out);
bool events_lost(const EventQueue *queue);
void events_clear(EventQueue *queue);

static inline EventValue event_flag(bool flag) {
    return (EventValue){.kind = EVENT_FLAG, .flag = flag};
}
static inline EventValue event_integer(int64_t integer) {
    return (EventValue){.kind = EVENT_INTEGER, .integer = integer};
}
static inline EventValue event_number(double number) {
    return (EventValue){.kind = EVENT_NUMBER, .number = number};
}
static inline EventValue event_text(const char *text) {
    return (EventValue){.kind = EVENT_TEXT, .text = text};
}
// `type` is the name that scripts know the object's type by. No handle becomes nil.
static inline EventValue event_handle(const char *type, Handle handle) {
    EventValueKind kind = handle_is_none(handle) ? EVENT_NIL : EVENT_HANDLE;
    return (EventValue){.kind = kind, .text = type, .handle = handle};
}
