#include "vm/hook.h"

#include "vm/vm.h"

enum { INSTRUCTIONS_BETWEEN_TRACES = 20000 };

static void dispatch(lua_State *L, lua_Debug *call);

static void set_for(const Hook *hook, lua_State *L, unsigned requests) {
    lua_Hook present = lua_gethook(L);
    bool is_scripts = present && present != dispatch;
    if (is_scripts && !hook->tracer && !(requests & 1u << HOOK_WATCHDOG)) return;
    if (!requests && !hook->tracer) {
        if (present) lua_sethook(L, NULL, 0, 0);
        return;
    }
    int mask = LUA_MASKCOUNT | (hook->traces_lines ? LUA_MASKLINE : 0);
    int count = requests ? 1 : INSTRUCTIONS_BETWEEN_TRACES;
    // Setting it again would restart its count.
    if (present != dispatch || lua_gethookmask(L) != mask || lua_gethookcount(L) != count)
        lua_sethook(L, dispatch, mask, count);
}

// A signal may make a request meanwhile, whose hook must not be undone.
static void update(const Hook *hook, lua_State *L) {
    unsigned requests;
    do {
        requests = hook->requests;
        set_for(hook, L, requests);
    } while (requests != hook->requests);
}

static void dispatch(lua_State *L, lua_Debug *call) {
    Hook *hook = &vm_of(L)->monitor->hook;
    for (HookClient client = 0; client < HOOK_CLIENTS; client++)
        if (hook_cancel(hook, client)) hook->handlers[client](L, call);
    update(hook, L);
    if (hook->tracer) hook->tracer(L, call);
}

void hook_request(Hook *hook, HookClient client) {
    hook->requests |= 1u << client;
    update(hook, hook->running);
}

bool hook_cancel(Hook *hook, HookClient client) {
    if (!(hook->requests & 1u << client)) return false;
    hook->requests &= ~(1u << client);
    return true;
}

void hook_trace(Hook *hook, lua_Hook tracer, bool lines) {
    hook->tracer = tracer;
    hook->traces_lines = tracer && lines;
    update(hook, hook->running);
}

void hook_follow(Hook *hook, lua_State *running) {
    hook->running = running;
    update(hook, running);
}
