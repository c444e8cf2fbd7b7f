#include "vm/budget.h"

#include "vm/vm.h"

// The time of a stopped call is not held against the tick, unless the tick keeps making them.
enum { MOST_REFUNDS = 64 };

static int64_t count_steps(lua_State *L, const Budgets *budgets) {
    return (budgets->aside ? budgets->aside_began : lua_stepcount(L)) - budgets->uncounted;
}

static void recall_stop(const TickRecord *record, Budget *budget) {
    Reader entries = record_reader(record);
    for (Bytes entry; record_next(&entries, RECORD_STOP, &entry);) {
        Reader reader = reader_of(entry);
        uint64_t number = reader_varint(&reader), steps = reader_varint(&reader);
        if (number != budget->number || steps > (uint64_t)budget->steps) continue;
        budget->steps = (int64_t)steps;
        budget->recalled = true;
    }
    budget->seconds = INFINITY;
    budget->memory = SIZE_MAX;
}

// Ends the budget at the next step.
static void cut_short(lua_State *L, const Budgets *budgets, Budget *budget) {
    Inbox *inbox = api_host(L)->inbox;
    budget->seconds = INFINITY;
    budget->memory = SIZE_MAX;
    budget->steps = MIN(budget->steps, count_steps(L, budgets) - budget->began);
    if (!budget->number || inbox->stepping != STEP_LIVE) return;
    Buffer entry = {0};
    buffer_varint(&entry, budget->number);
    buffer_varint(&entry, (uint64_t)budget->steps);
    record_add(&inbox->record, RECORD_STOP, buffer_bytes(&entry));
    inbox->record.bytes.failed |= entry.failed;
    buffer_free(&entry);
}

void budget_begin(lua_State *L, Budget *budget) {
    Vm *vm = vm_of(L);
    Budgets *budgets = &vm->monitor->watchdog.budgets;
    const Inbox *inbox = api_host(L)->inbox;
    budget->outer = budgets->innermost;
    budget->began = count_steps(L, budgets);
    budget->memory = vm->heap.used + (vm->heap.limit - vm->heap.used) / 2;
    if (vm->phase == PHASE_SIMULATE) budget->number = ++vm->protected_calls;
    if (budget->number && inbox->stepping == STEP_PLAYED) recall_stop(&inbox->record, budget);
    budgets->innermost = budget;
    lua_pollsoon(L);
}

void budget_end(lua_State *L, const Budget *budget) {
    Watchdog *watchdog = &vm_of(L)->monitor->watchdog;
    Budgets *budgets = &watchdog->budgets;
    budgets->innermost = budget->outer;
    if (budgets->passed != budget) return;
    budgets->passed = NULL;
    bool refunds = !budget->outer && budget->start > 0 && budgets->refunds++ < MOST_REFUNDS;
    watchdog_pardon(watchdog, refunds ? budget->start : 0);
}

// Garbage does not count.
static bool is_greedy(lua_State *L, const Budget *budget) {
    const Heap *heap = &vm_of(L)->heap;
    if (heap->used > budget->memory) lua_gc(L, LUA_GCCOLLECT);
    return heap->used > budget->memory;
}

int64_t budget_poll(lua_State *L, Budgets *budgets) {
    int64_t count = count_steps(L, budgets), least = INT64_MAX;
    for (Budget *budget = budgets->innermost; budget; budget = budget->outer) {
        if (!budgets->aside && is_greedy(L, budget)) cut_short(L, budgets, budget);
        int64_t left = budgets->aside ? budget->steps - (lua_stepcount(L) - budgets->aside_began)
                                      : budget->steps - (count - budget->began);
        if (left < 0) budgets->passed = budget;
        least = MIN(least, left);
        if (budgets->aside) break;
    }
    return least;
}

bool budget_beat(lua_State *L, Budgets *budgets, double now) {
    bool recalled = false;
    for (Budget *budget = budgets->innermost; budget; budget = budget->outer) {
        recalled |= budget->recalled;
        if (budget->start == 0) budget->start = now;
        if (!budgets->aside && now - budget->start >= budget->seconds)
            cut_short(L, budgets, budget);
    }
    return recalled;
}

void budget_step_aside(lua_State *L, Budgets *budgets, bool aside) {
    if (aside == budgets->aside) return;
    if (aside)
        budgets->aside_began = lua_stepcount(L);
    else
        budgets->uncounted += lua_stepcount(L) - budgets->aside_began;
    budgets->aside = aside;
    lua_pollsoon(L);
}
