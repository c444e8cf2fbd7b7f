#include "vm/sampler.h"

#include "vm/naming.h"
#include "vm/vm.h"

#include <stdio.h>

#define SAMPLE_SECONDS 0.001 // The system rounds it up to its own clock tick.

static void take_sample(lua_State *L, lua_Debug *call) {
    if (!lua_getinfo(L, "Sn", call)) return;
    char place[160];
    snprintf(place, sizeof place, "%.140s:%d",
             call->source[0] == '@' ? call->source + 1 : call->short_src, call->linedefined);
    profiler_add_sample(api_host(L)->profiler, naming_call(L, call), place);
}

static void ask_for_sample(void *context) {
    VmMonitor *monitor = context;
    if (monitor->watchdog.depth > 0) hook_request(&monitor->hook, HOOK_SAMPLER);
}

void sampler_enter(Vm *vm) {
    VmMonitor *monitor = vm->monitor;
    hook_cancel(&monitor->hook, HOOK_SAMPLER); // It was meant for an earlier entry.
    if (!profiler_enabled(vm->context.sim->host->profiler)) {
        sampler_stop(&monitor->sampler);
    } else if (!monitor->sampler.alarm) {
        monitor->hook.handlers[HOOK_SAMPLER] = take_sample;
        monitor->sampler.alarm = os_alarm_start_frequent(SAMPLE_SECONDS, ask_for_sample, monitor);
    }
}

void sampler_stop(Sampler *sampler) {
    os_alarm_stop(sampler->alarm);
    sampler->alarm = NULL;
}
