#include "vm/vm.h"

#include "core/embedded.h"
#include "platform/memory_limit.h"
#include "vm/publish.h"
#include "vm/trace.h"

#include <stdlib.h>

enum { ASIDE_RANDOM_STREAM = 1 };
// Lua's default multiplier does a whole cycle's work within a few frames. The least one spreads it,
// and an earlier start makes up for the memory that is taken meanwhile.
enum { COLLECTOR_PAUSE = 160, COLLECTOR_MULTIPLIER = 1, COLLECTOR_STEP_LOG2 = 13 };

static void refresh_gate(Vm *vm) {
    static const unsigned effects[] = {
        [PHASE_SIMULATE] = API_ANY_TIME | API_CHANGE,
        [PHASE_DRAW] = API_ANY_TIME | API_DRAW,
        [PHASE_ASIDE] = API_ANY_TIME,
    };
    vm->context.allowed = vm->interceptor ? 0 : effects[vm->phase];
}

Phase vm_set_phase(Vm *vm, Phase phase) {
    static const int writers[] = {[PHASE_SIMULATE] = LUA_WRITER_MAIN,
                                  [PHASE_DRAW] = LUA_WRITER_WATCHED,
                                  [PHASE_ASIDE] = LUA_WRITER_ASIDE};
    if (vm->L) lua_setwriter(vm->L, writers[phase]);
    Phase before = vm->phase;
    Budgets *budgets = &vm->monitor->watchdog.budgets;
    if (budgets->innermost && (phase == PHASE_ASIDE) != (before == PHASE_ASIDE))
        budget_step_aside(vm->monitor->hook.running, budgets, phase == PHASE_ASIDE);
    vm->phase = phase;
    vm->context.drawing = phase == PHASE_DRAW;
    vm->heap.stream = phase == PHASE_SIMULATE ? STREAM_SIMULATION : STREAM_ASIDE;
    refresh_gate(vm);
    return before;
}

void vm_intercept(lua_State *L, VmInterceptor interceptor) {
    vm_of(L)->interceptor = interceptor;
    refresh_gate(vm_of(L));
}

typedef struct {
    VmEntry entry;
    void *data;
} PendingEntry;

static int run_entry(lua_State *L) {
    const PendingEntry *entry = lua_touserdata(L, 1);
    lua_settop(L, 0);
    entry->entry(L, entry->data);
    return 0;
}

void vm_explain(const Vm *vm, int status, Failure *failure) {
    if (status == LUA_ERRMEM)
        failure_set(failure,
                    "not enough memory: scripts may use %zu MB (game.json: limits.lua_megabytes)",
                    vm->heap.limit >> 20);
    else if (status == LUA_ERRERR)
        failure_set(failure, "stack overflow while handling an error");
}

bool vm_enter(Vm *vm, Phase phase, VmEntry entry, void *data, Failure *failure) {
    lua_State *L = vm->monitor->hook.running;
    if (!lua_checkstack(L, 3)) return failure_set(failure, "stack overflow");
    int top = lua_gettop(L);
    Failure *outer_failure = vm->failure;
    Phase outer_phase = vm_set_phase(vm, phase);
    vm->failure = failure;
    sampler_enter(vm);
    hook_follow(&vm->monitor->hook, L);
    watchdog_enter(&vm->monitor->watchdog, L);
    lua_pushcfunction(L, trace_error_handler);
    lua_pushcfunction(L, run_entry);
    lua_pushlightuserdata(L, &(PendingEntry){entry, data});
    int status = lua_pcall(L, 1, 0, top + 1);
    watchdog_leave(&vm->monitor->watchdog);
    vm_explain(vm, status, failure);
    lua_settop(L, top);
    vm->failure = outer_failure;
    vm_set_phase(vm, outer_phase);
    return status == LUA_OK;
}

void api_call_aside(lua_State *L, int arguments, int results) {
    int writer = lua_setwriter(L, LUA_WRITER_ASIDE);
    Phase outer = vm_set_phase(vm_of(L), PHASE_ASIDE);
    int status = lua_pcall(L, arguments, results, 0);
    vm_set_phase(vm_of(L), outer);
    lua_setwriter(L, writer);
    if (status != LUA_OK) lua_error(L);
}

static void furnish(lua_State *L, void *data) {
    (void)data;
    vm_order_by_serials(L);
    lua_setwriter(L, LUA_WRITER_LOAD);
    vm_of(L)->desc.open_library(L);
    vm_number_library(L);
    publish_api(L);
    lua_gc(L, LUA_GCINC, COLLECTOR_PAUSE, COLLECTOR_MULTIPLIER, COLLECTOR_STEP_LOG2);
}

Vm *vm_create(Simulation *sim, const VmDesc *desc, Error *err) {
    Vm *vm = region_alloc(sim->region, 1, sizeof *vm);
    if (vm)
        *vm = (Vm){.context.sim = sim, .desc = *desc, .monitor = calloc(1, sizeof *vm->monitor)};
    if (vm && vm->monitor) {
        vm->heap = heap_with_limit(sim->region, desc->memory_limit);
        vm->aside_random = rng_seeded(sim->origin.seed, ASIDE_RANDOM_STREAM);
        vm->L = lua_newstate(heap_allocate, &vm->heap);
    }
    bool ok = (vm && vm->L) || error_out_of_memory(err);
    if (ok) {
        *(Vm **)lua_getextraspace(vm->L) = vm;
        hook_follow(&vm->monitor->hook, vm->L);
        vm->monitor->watchdog.seconds = desc->seconds_limit;
        memory_limit_set(desc->total_limit);
        Failure failure = {0};
        ok = vm_enter(vm, PHASE_SIMULATE, furnish, NULL, &failure) ||
             error_set(err, "%s", buffer_text(&failure.message));
        failure_free(&failure);
    }
    if (ok) {
        // The serials of a game's objects do not depend on how many the host made for itself.
        vm->heap.serials[STREAM_SIMULATION] = SERIAL_FIRST_OF_GAME;
        return vm;
    }
    vm_destroy(vm);
    return NULL;
}

void vm_destroy(Vm *vm) {
    if (!vm) return;
    if (vm->L) {
        vm_set_phase(vm, PHASE_ASIDE);
        lua_close(vm->L);
    }
    if (vm->monitor) name_map_free(&vm->monitor->drawn_names);
    free(vm->monitor);
    if (vm->context.sim->region) return;
    for (size_t i = 0; i < COUNT_OF(vm->heap.slabs); i++) free(vm->heap.slabs[i]); // Each is empty.
    free(vm);
}

void vm_load_builtin(lua_State *L, const char *name) {
    Bytes source = embedded_find(lua_pushfstring(L, "scripts/%s", name));
    const char *chunk = lua_pushfstring(L, "=ghost/%s", name);
    if (!source.data) api_fail(L, "there is no built-in script '%s'", name);
    if (luaL_loadbufferx(L, (const char *)source.data, source.size, chunk, "t") != LUA_OK)
        lua_error(L);
    lua_copy(L, -1, -3);
    lua_pop(L, 2);
}

void vm_collect_slice(lua_State *L) {
    Vm *vm = vm_of(L);
    size_t kilobytes = (vm->heap.taken - vm->taken_at_last_slice) >> 10;
    if (kilobytes > 0 && lua_gc(L, LUA_GCISRUNNING)) {
        vm->taken_at_last_slice = vm->heap.taken;
        lua_gc(L, LUA_GCSTEP, (int)MIN(kilobytes, 1 << 20));
    }
}

Rng *vm_random(lua_State *L, bool seeds) {
    Vm *vm = vm_of(L);
    if (vm->phase != PHASE_SIMULATE) return &vm->aside_random;
    if (vm->interceptor) vm->loader->before_draw(L, vm->context.sim->random, seeds);
    return vm->context.sim->random;
}
