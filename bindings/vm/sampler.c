#include "vm/sampler.h"

#include "vm/naming.h"
#include "vm/vm.h"

#include <stdio.h>

#define SAMPLE_SECONDS 0.001

// A C function's time goes to the Lua function that called it.
static void take_samples(lua_State *L, int count) {
    lua_Debug call;
    int level = 0;
    do {
        if (!lua_getstack(L, level++, &call)) return;
        lua_getinfo(L, "Sn", &call);
    } while (call.linedefined < 0);
    char place[160];
    snprintf(place, sizeof place, "%.140s:%d",
             call.source[0] == '@' ? call.source + 1 : call.short_src, call.linedefined);
    const char *name = naming_call(L, &call);
    while (count-- > 0) profiler_add_sample(api_host(L)->profiler, name, place);
}

void sampler_enter(Vm *vm) {
    vm->monitor->sampler.on =
        !vm->monitor->hook.tracer && profiler_enabled(vm->context.sim->host->profiler);
}

void sampler_poll(Sampler *sampler, lua_State *L, double passed) {
    sampler->owed += passed;
    if (sampler->owed >= SAMPLE_SECONDS) {
        // Time in which the thread did not run does not count.
        double now = os_thread_cpu_seconds();
        double used = MIN(sampler->owed, now - sampler->sampled_at + SAMPLE_SECONDS);
        int count = (int)(used / SAMPLE_SECONDS);
        sampler->owed = used - count * SAMPLE_SECONDS;
        sampler->sampled_at = now;
        take_samples(L, count);
    }
}
