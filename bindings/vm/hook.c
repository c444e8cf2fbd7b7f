#include "vm/hook.h"

#include "vm/vm.h"

enum { INSTRUCTIONS_BETWEEN_TRACES = 20000 };

static void dispatch(lua_State *L, lua_Debug *call) {
    const Hook *hook = &vm_of(L)->monitor->hook;
    if (hook->tracer) hook->tracer(L, call);
}

void hook_trace(Hook *hook, lua_Hook tracer, bool lines) {
    hook->tracer = tracer;
    hook->traces_lines = lines;
    hook_follow(hook, hook->running);
}

void hook_follow(Hook *hook, lua_State *running) {
    hook->running = running;
    bool is_set = lua_gethook(running) == dispatch;
    int mask = LUA_MASKCOUNT | (hook->traces_lines ? LUA_MASKLINE : 0);
    if (!hook->tracer) {
        if (is_set) lua_sethook(running, NULL, 0, 0);
    } else if (!is_set || lua_gethookmask(running) != mask) { // Setting it restarts its count.
        lua_sethook(running, dispatch, mask, INSTRUCTIONS_BETWEEN_TRACES);
    }
}

void hook_once(lua_State *L, lua_Hook call) { lua_sethook(L, call, LUA_MASKCOUNT, 1); }
