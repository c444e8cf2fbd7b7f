// Coroutines and xpcall, changed so that the debugger and tracebacks follow a script into them.
#include "sandbox/sandbox.h"

#include "vm/trace.h"

static void follow(Vm *vm, lua_State *running) {
    hook_follow(&vm->monitor->hook, running);
    if (vm->monitor->observer) vm->monitor->observer->on_switch(running);
}

int coroutines_resume(lua_State *L, lua_State *coroutine, int arguments, int *results) {
    Vm *vm = vm_of(L);
    bool was_alive = lua_status(coroutine) <= LUA_YIELD;
    follow(vm, coroutine);
    int status = lua_resume(coroutine, L, arguments, results);
    if (vm->monitor->observer && was_alive && lua_status(coroutine) > LUA_YIELD) {
        const char *message = api_to_name(coroutine, -1);
        vm->monitor->observer->on_error(coroutine, message ? message : "an error that is no string",
                                        true);
    }
    follow(vm, L);
    return status;
}

// Hands `arguments` values to the coroutine. Returns how many came back, or -1 with an error.
static int transfer(lua_State *L, lua_State *coroutine, int arguments) {
    if (!lua_checkstack(coroutine, arguments)) {
        lua_pushliteral(L, "too many arguments to resume");
        return -1;
    }
    lua_xmove(L, coroutine, arguments);
    int results, status = coroutines_resume(L, coroutine, arguments, &results);
    if (status != LUA_OK && status != LUA_YIELD) {
        lua_xmove(coroutine, L, 1);
        return -1;
    }
    if (!lua_checkstack(L, results + 1)) {
        lua_pop(coroutine, results);
        lua_pushliteral(L, "too many results to resume");
        return -1;
    }
    lua_xmove(coroutine, L, results);
    return results;
}

static int watched_resume(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    int results = transfer(L, lua_tothread(L, 1), lua_gettop(L) - 1);
    lua_pushboolean(L, results >= 0);
    if (results < 0) results = 1;
    lua_insert(L, -results - 1);
    return results + 1;
}

bool coroutines_close(lua_State *L, lua_State *coroutine) {
    Vm *vm = vm_of(L);
    follow(vm, coroutine);
    int status = lua_closethread(coroutine, L);
    follow(vm, L);
    if (status != LUA_OK) lua_xmove(coroutine, L, 1);
    return status == LUA_OK;
}

static int call_wrapped(lua_State *L) {
    lua_State *coroutine = lua_tothread(L, lua_upvalueindex(1));
    int results = transfer(L, coroutine, lua_gettop(L));
    if (results >= 0) return results;
    int status = lua_status(coroutine);
    if (status == LUA_OK || status == LUA_YIELD) return luaL_error(L, "%s", lua_tostring(L, -1));
    trace_keep_wrapped(L, coroutine);
    if (!vm_of(L)->monitor->watchdog.expired) coroutines_close(L, coroutine);
    return lua_error(L);
}

static int watched_wrap(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_State *coroutine = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, coroutine, 1);
    lua_pushcclosure(L, call_wrapped, 1);
    return 1;
}

static int watched_close(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    lua_State *coroutine = lua_tothread(L, 1);
    lua_Debug call;
    if (lua_status(coroutine) == LUA_OK && lua_getstack(coroutine, 0, &call))
        return luaL_error(L, "cannot close a %s coroutine", coroutine == L ? "running" : "normal");
    bool closed = coroutines_close(L, coroutine);
    lua_pushboolean(L, closed);
    if (closed) return 1;
    lua_insert(L, -2);
    return 2;
}

// A handler of the watchdog's error would be stopped in its turn, so it is not called.
static int handle_unless_stopped(lua_State *L) {
    lua_settop(L, 1);
    if (vm_of(L)->monitor->watchdog.expired) return 1;
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, 1, 1);
    return 1;
}

static int watched_xpcall(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, handle_unless_stopped, 1);
    lua_replace(L, 2);
    return sandbox_original(L);
}

void coroutines_open(lua_State *L) {
    sandbox_replace(L, "coroutine", "resume", watched_resume);
    sandbox_replace(L, "coroutine", "wrap", watched_wrap);
    sandbox_replace(L, "coroutine", "close", watched_close);
    sandbox_replace(L, NULL, "xpcall", watched_xpcall);
}
