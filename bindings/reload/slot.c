#include "reload/slot.h"

#include "sandbox/sandbox.h"
#include "vm/api.h"

#include <string.h>

static const char inner_key, holder_factory_key;

void slot_push_inner_key(lua_State *L) { lua_pushlightuserdata(L, (void *)&inner_key); }

bool slot_is_inner_key(lua_State *L, int index) {
    return lua_islightuserdata(L, index) && lua_touserdata(L, index) == &inner_key;
}

int slot_get(lua_State *L, int object) {
    if (!slot_is_inner_key(L, -1)) return lua_rawget(L, object);
    lua_pop(L, 1);
    if (lua_isfunction(L, object))
        lua_getupvalue(L, object, 1);
    else if (!lua_getmetatable(L, object))
        lua_pushnil(L);
    return lua_type(L, -1);
}

void slot_set(lua_State *L, int object) {
    if (!slot_is_inner_key(L, -2)) {
        lua_rawset(L, object);
        return;
    }
    if (lua_isfunction(L, object))
        lua_setupvalue(L, object, 1);
    else
        finalizers_set_metatable(L, lua_absindex(L, object));
    lua_pop(L, 1);
}

const void *slot_address(lua_State *L, int object) {
    return lua_istable(L, object) ? lua_topointer(L, object) : lua_upvalueid(L, object, 1);
}

int slot_read_nil(lua_State *L) {
    if (slot_is_inner_key(L, -1)) lua_pop(L, 1), lua_pushnil(L);
    return lua_type(L, -1);
}

void slot_push_new_holder(lua_State *L) {
    static const char factory[] = "return function() local v return function() return v end end";
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &holder_factory_key) == LUA_TNIL) {
        lua_pop(L, 1);
        if (luaL_loadbufferx(L, factory, sizeof factory - 1, "=reload", "t") != LUA_OK)
            lua_error(L);
        lua_call(L, 0, 1);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &holder_factory_key);
    }
    lua_call(L, 0, 1);
}

void slot_push_holder(lua_State *L, int function, int upvalue) {
    function = lua_absindex(L, function);
    slot_push_new_holder(L);
    lua_upvaluejoin(L, -1, 1, function, upvalue);
}

bool slot_is_lua_function(lua_State *L, int index) {
    return lua_isfunction(L, index) && !lua_iscfunction(L, index);
}

unsigned slot_table_weakness(lua_State *L, int table) {
    int type = luaL_getmetafield(L, table, "__mode");
    const char *mode = type == LUA_TSTRING ? lua_tostring(L, -1) : "";
    unsigned weakness = (strchr(mode, 'k') ? WEAK_KEYS : 0) | (strchr(mode, 'v') ? WEAK_VALUES : 0);
    if (type != LUA_TNIL) lua_pop(L, 1);
    return weakness;
}
