#include "script/drawn_reads.h"

#include <stdio.h>
#include <string.h>

// Telling a new read from a known one is slow, so a game that has been told is left in peace.
enum { MOST_WARNINGS = 10, MOST_READS = 100000 };

static void warn(lua_State *L, const char *variable, const char *field) {
    VmMonitor *monitor = vm_of(L)->monitor;
    lua_Debug call;
    if (vm_of(L)->phase != PHASE_SIMULATE || monitor->drawn_reads >= MOST_READS ||
        monitor->drawn_names.count >= MOST_WARNINGS || outbox_drops(api_sim(L), EFFECT_LOG_LINE))
        return;
    monitor->drawn_reads++;
    // The fields of a table that has been named need no warnings of their own.
    if (name_map_get(&monitor->drawn_names, variable, NULL)) return;
    char name[128];
    if (field && strcmp(variable, "_ENV") == 0)
        snprintf(name, sizeof name, "%s", field);
    else
        snprintf(name, sizeof name, "%s%s%s", variable,
                 !field   ? ""
                 : *field ? "."
                          : "[...]",
                 field ? field : "");
    if (name_map_get(&monitor->drawn_names, name, NULL) || !lua_getstack(L, 0, &call) ||
        !lua_getinfo(L, "Sl", &call) || !name_map_put(&monitor->drawn_names, name, 0))
        return;
    outbox_log(api_sim(L), LOG_WARN, "replay",
               "%s:%d: update reads %s, which draw wrote, so a replay or a rewind may go "
               "differently; set it outside draw",
               call.short_src, call.currentline, name);
}

bool drawn_reads_enter(Vm *vm, VmEntry entry, Failure *failure) {
    if (!vm->context.sim->host->desc.exported) lua_setalarm(vm->L, warn);
    bool ok = vm_enter(vm, PHASE_SIMULATE, entry, NULL, failure);
    lua_setalarm(vm->L, NULL);
    return ok;
}
