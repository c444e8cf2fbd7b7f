#include "sim/timers.h"

#include "core/checksum.h"
#include "core/pool.h"

// Sums of seconds are inexact: without this a one-second timer could miss its sixtieth tick.
#define SLACK 1e-9

typedef struct {
    double due, period;
    uint64_t order;
    uint32_t place; // In its clock's heap.
    bool unscaled;
} Timer;

typedef struct {
    double now;
    ARRAY(uint32_t) heap; // Slots, the soonest first.
} Clock;

struct Timers {
    Pool pool;
    ARRAY(Timer) slots;
    Clock clocks[2]; // By `unscaled`.
    uint64_t set, set_before_ringing;
};

Timers *timers_create(Region *region) { return region_alloc(region, 1, sizeof(Timers)); }

static bool sooner(const Timers *timers, uint32_t first, uint32_t second) {
    const Timer *a = &timers->slots.items[first], *b = &timers->slots.items[second];
    if (a->due < b->due - SLACK || a->due > b->due + SLACK) return a->due < b->due;
    return a->order < b->order;
}

static void put(Timers *timers, Clock *clock, size_t place, uint32_t slot) {
    clock->heap.items[place] = slot;
    timers->slots.items[slot].place = (uint32_t)place;
}

// Puts `slot` into the heap, starting from the gap at `place`.
static void settle(Timers *timers, Clock *clock, size_t place, uint32_t slot) {
    const uint32_t *heap = clock->heap.items;
    for (; place > 0 && sooner(timers, slot, heap[(place - 1) / 2]); place = (place - 1) / 2)
        put(timers, clock, place, heap[(place - 1) / 2]);
    for (size_t child; (child = 2 * place + 1) < clock->heap.count; place = child) {
        if (child + 1 < clock->heap.count && sooner(timers, heap[child + 1], heap[child])) child++;
        if (!sooner(timers, heap[child], slot)) break;
        put(timers, clock, place, heap[child]);
    }
    put(timers, clock, place, slot);
}

bool timers_add(Timers *timers, const TimerDesc *desc, Handle *out, Error *err) {
    if (timers->pool.live >= TIMERS_MAX)
        return error_set(err, "there are already %d timers, which is the limit", TIMERS_MAX);
    Clock *clock = &timers->clocks[desc->unscaled];
    if (!ARRAY_RESERVE(&timers->slots, timers->pool.slots.count + 1) ||
        !ARRAY_RESERVE(&clock->heap, clock->heap.count + 1) || !pool_claim(&timers->pool, out))
        return error_out_of_memory(err);
    timers->slots.items[out->slot] = (Timer){.due = clock->now + desc->delay,
                                             .period = desc->period,
                                             .order = ++timers->set,
                                             .unscaled = desc->unscaled};
    settle(timers, clock, clock->heap.count++, out->slot);
    return true;
}

void timers_cancel(Timers *timers, Handle handle) {
    if (!timers_alive(timers, handle)) return;
    const Timer *timer = &timers->slots.items[handle.slot];
    Clock *clock = &timers->clocks[timer->unscaled];
    uint32_t last = clock->heap.items[--clock->heap.count];
    if (last != handle.slot) settle(timers, clock, timer->place, last);
    pool_release(&timers->pool, handle);
}

void timers_restart(Timers *timers, Handle handle, double delay) {
    Timer *timer = &timers->slots.items[handle.slot];
    Clock *clock = &timers->clocks[timer->unscaled];
    timer->due = clock->now + delay;
    timer->order = ++timers->set;
    settle(timers, clock, timer->place, handle.slot);
}

double timers_now(const Timers *timers, bool unscaled) { return timers->clocks[unscaled].now; }

bool timers_alive(const Timers *timers, Handle timer) { return pool_alive(&timers->pool, timer); }

double timers_remaining(const Timers *timers, Handle handle) {
    const Timer *timer = &timers->slots.items[handle.slot];
    return MAX(timer->due - timers->clocks[timer->unscaled].now, 0);
}

uint64_t timers_checksum(const Timers *timers, uint64_t sum) {
    sum = CHECKSUM_VALUE(sum, timers->set);
    return CHECKSUM_VALUE(sum, timers->pool.live);
}

void timers_set_clocks(Timers *timers, double scaled, double unscaled) {
    timers->clocks[false].now = scaled;
    timers->clocks[true].now = unscaled;
}

void timers_begin_ringing(Timers *timers) { timers->set_before_ringing = timers->set; }

bool timers_take_due(Timers *timers, Handle *out) {
    for (size_t i = 0; i < COUNT_OF(timers->clocks); i++) {
        Clock *clock = &timers->clocks[i];
        if (clock->heap.count == 0) continue;
        uint32_t slot = clock->heap.items[0];
        Timer *timer = &timers->slots.items[slot];
        if (timer->due > clock->now + SLACK || timer->order > timers->set_before_ringing) continue;
        *out = pool_handle(&timers->pool, slot);
        timer->due += timer->period;
        if (timer->period > 0)
            settle(timers, clock, 0, slot);
        else
            timers_cancel(timers, *out);
        return true;
    }
    return false;
}
