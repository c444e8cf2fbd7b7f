// `__gc` for scripts. Lua would call a finalizer inside any allocation, even in the middle of a
// binding. So a script's table is never marked for finalization. A guard that dies with it is, and
// queues the table for the end of the frame.
#include "sandbox/sandbox.h"

#include "core/text.h"
#include "vm/reclaim.h"

static const char guards_key, guard_metatable_key, queue_key;

static int queue_guarded(lua_State *L) {
    api_store(L, &queue_key);
    lua_rawgeti(L, 1, 1);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    vm_of(L)->finalizers_pending = true;
    return 0;
}

static void guard(lua_State *L, int object) {
    api_store(L, &guards_key);
    lua_pushvalue(L, object);
    if (lua_rawget(L, -2) != LUA_TNIL) return;
    lua_pushvalue(L, object);
    lua_createtable(L, 1, 0);
    vm_disown(L);
    lua_pushvalue(L, object);
    lua_rawseti(L, -2, 1);
    api_store(L, &guard_metatable_key);
    lua_setmetatable(L, -2);
    lua_rawset(L, -4);
}

// Pushes "__gc", and the finalizer of the metatable at that positive index.
static bool push_finalizer(lua_State *L, int metatable) {
    lua_pushliteral(L, "__gc");
    lua_pushvalue(L, -1);
    return lua_rawget(L, metatable) != LUA_TNIL;
}

void finalizers_set_metatable(lua_State *L, int object) {
    int metatable = lua_gettop(L), name = metatable + 1;
    luaL_checkstack(L, 4, NULL);
    bool hidden =
        lua_istable(L, object) && lua_istable(L, metatable) && push_finalizer(L, metatable);
    if (hidden) { // Nothing allocates while `__gc` is out of the metatable.
        lua_pushvalue(L, name);
        lua_pushnil(L);
        lua_rawset(L, metatable);
    }
    lua_pushvalue(L, metatable);
    lua_setmetatable(L, object);
    if (hidden) lua_rawset(L, metatable);
    lua_settop(L, metatable - 1);
}

int finalizers_guarded_setmetatable(lua_State *L) {
    if (lua_gettop(L) == 2 && lua_setplainmetatable(L)) return 1;
    if (!lua_istable(L, 1) || !lua_istable(L, 2)) return sandbox_original(L);
    lua_settop(L, 2);
    if (!push_finalizer(L, 2) || luaL_getmetafield(L, 1, "__metatable") != LUA_TNIL)
        return sandbox_original(L);
    guard(L, 1);
    lua_settop(L, 2);
    finalizers_set_metatable(L, 1);
    return 1;
}

// Pops a table and calls its finalizer. As in Lua, an error in one is only a warning.
static void finalize(lua_State *L) {
    int object = lua_gettop(L);
    api_store(L, &guards_key);
    lua_pushvalue(L, object);
    lua_pushnil(L);
    lua_rawset(L, -3);
    if (luaL_getmetafield(L, object, "__gc") != LUA_TNIL) {
        lua_pushvalue(L, object);
        Phase outer = vm_set_phase(vm_of(L), PHASE_ASIDE);
        int status = lua_pcall(L, 1, 0, 0);
        vm_set_phase(vm_of(L), outer);
        if (status != LUA_OK && vm_of(L)->monitor->watchdog.expired) lua_error(L);
        if (status != LUA_OK)
            outbox_log(api_sim(L), LOG_WARN, "lua", "error in __gc: %s",
                       lua_isstring(L, -1) ? lua_tostring(L, -1) : vm_describe(L, -1));
    }
    lua_settop(L, object - 1);
}

void finalizers_run(lua_State *L) {
    if (!vm_of(L)->finalizers_pending) return;
    vm_of(L)->finalizers_pending = false;
    api_store(L, &queue_key);
    lua_pushnil(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &queue_key);
    for (lua_Integer i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++) finalize(L);
    lua_pop(L, 2);
}

// The host paces the collector, so its mode and its parameters stay as they are.
static int paced_collectgarbage(lua_State *L) {
    const char *option = luaL_optstring(L, 1, "collect");
    bool sets_mode = strcmp(option, "generational") == 0 || strcmp(option, "incremental") == 0;
    if (sets_mode) lua_pushliteral(L, "incremental");
    if (text_starts_with(option, "set")) lua_pushinteger(L, 0);
    if (sets_mode || text_starts_with(option, "set")) return 1;
    if (strcmp(option, "count") == 0) api_local(L, "the memory in use", NULL);
    if (strcmp(option, "collect") == 0) reclaim_all(L);
    int results = sandbox_original(L);
    if (vm_of(L)->phase != PHASE_ASIDE) finalizers_run(L);
    watchdog_check(L);
    return results;
}

void finalizers_open(lua_State *L) {
    api_push_weak_table(L, "k");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &guards_key);
    api_store(L, &guard_metatable_key);
    lua_pushcfunction(L, queue_guarded);
    lua_setfield(L, -2, "__gc");
    lua_pop(L, 1);
    sandbox_replace(L, NULL, "setmetatable", finalizers_guarded_setmetatable);
    sandbox_replace(L, NULL, "collectgarbage", paced_collectgarbage);
}
