#include "reload/slot.h"

#include "sandbox/sandbox.h"
#include "vm/api.h"

#include <string.h>

static const char inner_key, undo_key, holder_factory_key;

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

// The log holds its length at 0, and then an object, a key and a value for each write.
lua_Integer slot_undo_mark(lua_State *L) {
    api_store(L, &undo_key);
    lua_rawgeti(L, -1, 0);
    lua_Integer mark = lua_tointeger(L, -1);
    lua_pop(L, 2);
    return mark;
}

void slot_set_undoably(lua_State *L, int object) {
    int key = lua_gettop(L) - 1, log = key + 2;
    lua_Integer mark = slot_undo_mark(L);
    api_store(L, &undo_key);
    lua_pushvalue(L, object);
    lua_rawseti(L, log, mark + 1);
    lua_pushvalue(L, key);
    lua_rawseti(L, log, mark + 2);
    lua_pushvalue(L, key);
    slot_get(L, object);
    lua_rawseti(L, log, mark + 3);
    lua_pushinteger(L, mark + 3);
    lua_rawseti(L, log, 0);
    lua_pop(L, 1);
    slot_set(L, object);
}

void slot_set_list(lua_State *L, int table, lua_Integer length, lua_Integer new_length) {
    int list = lua_gettop(L);
    for (lua_Integer i = 1; i <= MAX(length, new_length); i++) {
        lua_pushinteger(L, i);
        lua_rawgeti(L, list, i);
        slot_set_undoably(L, table);
    }
    lua_pop(L, 1);
}

void slot_undo_to(lua_State *L, lua_Integer mark) {
    lua_Integer at = slot_undo_mark(L);
    api_store(L, &undo_key);
    int log = lua_gettop(L);
    for (; at > mark; at -= 3) {
        for (int i = 2; i >= 0; i--) lua_rawgeti(L, log, at - i);
        slot_set(L, log + 1);
        lua_pop(L, 1);
    }
    lua_pushinteger(L, at);
    lua_rawseti(L, log, 0);
    lua_pop(L, 1);
}

void slot_forget_undo(lua_State *L) {
    lua_pushnil(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &undo_key);
}

void slot_push_new_holder(lua_State *L) {
    static const char factory[] = "local value return function() return value end";
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &holder_factory_key) == LUA_TNIL) {
        lua_pop(L, 1);
        if (luaL_loadbufferx(L, factory, sizeof factory - 1, "=reload", "t") != LUA_OK)
            lua_error(L);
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
