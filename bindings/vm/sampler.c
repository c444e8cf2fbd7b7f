#include "vm/sampler.h"

#include "vm/naming.h"
#include "vm/vm.h"

#include <stdio.h>

#define SAMPLE_SECONDS 0.001 // The system rounds it up to its own clock tick.

static void take_sample(lua_State *L, lua_Debug *call) {
    Vm *vm = vm_of(L);
    lua_sethook(L, NULL, 0, 0);
    watchdog_follow(&vm->watchdog, vm->watchdog.running); // In case that removed its hook.
    if (!vm->sampler.due || !lua_getinfo(L, "Sn", call)) return;
    vm->sampler.due = false;
    char place[160];
    snprintf(place, sizeof place, "%.140s:%d",
             call->source[0] == '@' ? call->source + 1 : call->short_src, call->linedefined);
    profiler_add_sample(vm->context.sim->host->profiler, naming_call(L, call), place);
}

// Any other hook, the watchdog's or a debugger's, matters more.
static void ask_for_sample(void *context) {
    Vm *vm = context;
    lua_State *running = vm->watchdog.running;
    lua_Hook hook = lua_gethook(running);
    if (vm->watchdog.depth == 0 || (hook && hook != take_sample)) return;
    vm->sampler.due = true;
    lua_sethook(running, take_sample, LUA_MASKCOUNT, 1);
}

void sampler_enter(Vm *vm) {
    Sampler *sampler = &vm->sampler;
    sampler->due = false;
    if (!profiler_enabled(vm->context.sim->host->profiler))
        sampler_stop(sampler);
    else if (!sampler->alarm)
        sampler->alarm = os_alarm_start_frequent(SAMPLE_SECONDS, ask_for_sample, vm);
}

void sampler_stop(Sampler *sampler) {
    os_alarm_stop(sampler->alarm);
    sampler->alarm = NULL;
}
