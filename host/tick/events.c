#include "tick/events.h"

#include "core/arena.h"
#include "core/array.h"

#include <assert.h>

typedef struct {
    const char *name;
    unsigned flags;
    int count;
    size_t first_value;
} Queued;

struct EventQueue {
    ARRAY(Queued) queued;
    ARRAY(EventValue) values;
    Arena texts;
    size_t delivered;
    bool lost;
};

EventQueue *events_create(Region *region) { return region_alloc(region, 1, sizeof(EventQueue)); }

void events_destroy(EventQueue *queue) {
    if (!queue) return;
    ARRAY_FREE(&queue->queued);
    ARRAY_FREE(&queue->values);
    arena_free(&queue->texts);
    region_free(queue);
}

void events_push(EventQueue *queue, const char *name, unsigned flags, int count,
                 const EventValue *values) {
    assert(count <= EVENT_MAX_VALUES);
    Queued queued = {name, flags, count, queue->values.count};
    bool kept = queue->queued.count < EVENTS_MAX;
    for (int i = 0; kept && i < count; i++) {
        EventValue value = values[i];
        if (value.kind == EVENT_TEXT) {
            value.text = arena_text(&queue->texts, value.text);
            kept = value.text != NULL;
        }
        kept = kept && ARRAY_PUSH(&queue->values, value);
    }
    if (!kept || !ARRAY_PUSH(&queue->queued, queued)) queue->lost = true;
}

size_t events_count(const EventQueue *queue) { return queue->queued.count; }

Event events_get(const EventQueue *queue, size_t index) {
    const Queued *queued = &queue->queued.items[index];
    Event event = {.name = queued->name, .flags = queued->flags, .count = queued->count};
    for (int i = 0; i < event.count; i++)
        event.values[i] = queue->values.items[queued->first_value + (size_t)i];
    return event;
}

bool events_next(EventQueue *queue, Event *out) {
    if (queue->delivered == queue->queued.count) return false;
    *out = events_get(queue, queue->delivered++);
    return true;
}

bool events_lost(const EventQueue *queue) { return queue->lost; }

void events_clear(EventQueue *queue) {
    queue->queued.count = queue->values.count = queue->delivered = 0;
    queue->lost = false;
    arena_free(&queue->texts);
}
