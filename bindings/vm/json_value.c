#include "vm/json_value.h"

#include "platform/memory_limit.h"
#include "vm/api.h"

static const char objects_key; // Of the weak set of marked tables.

void json_value_open(lua_State *L) {
    api_push_weak_table(L, "k");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &objects_key);
}

void json_mark_object(lua_State *L, int table) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &objects_key) == LUA_TTABLE) {
        lua_pushvalue(L, table);
        lua_pushboolean(L, true);
        lua_rawset(L, -3);
    }
    lua_pop(L, 1);
}

bool json_is_marked_object(lua_State *L, int table) {
    bool any = lua_rawgetp(L, LUA_REGISTRYINDEX, &objects_key) == LUA_TTABLE;
    lua_pushvalue(L, table);
    bool marked = any && lua_rawget(L, -2) != LUA_TNIL;
    lua_pop(L, 2);
    return marked;
}

static void check_memory(lua_State *L) {
    Error err;
    if (!memory_limit_check(&err)) api_raise(L, &err);
}

// The parser has limited the depth. `count` is of the values so far.
static void push_value(lua_State *L, json_t *value, size_t *count) {
    luaL_checkstack(L, 5, "nested JSON");
    if (++*count % MEMORY_CHECK_INTERVAL == 0) check_memory(L);
    const char *key;
    size_t index, key_size;
    json_t *child;
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        lua_createtable(L, 0, (int)MIN(json_object_size(value), INT32_MAX));
        json_mark_object(L, lua_gettop(L));
        json_object_keylen_foreach(value, key, key_size, child) {
            lua_pushlstring(L, key, key_size);
            push_value(L, child, count);
            lua_rawset(L, -3);
        }
        break;
    case JSON_ARRAY:
        lua_createtable(L, (int)MIN(json_array_size(value), INT32_MAX), 0);
        json_array_foreach (value, index, child) {
            push_value(L, child, count);
            lua_rawseti(L, -2, (lua_Integer)index + 1);
        }
        break;
    case JSON_STRING:
        lua_pushlstring(L, json_string_value(value), json_string_length(value));
        break;
    case JSON_INTEGER: lua_pushinteger(L, json_integer_value(value)); break;
    case JSON_REAL: lua_pushnumber(L, json_real_value(value)); break;
    case JSON_NULL: lua_pushnil(L); break;
    default: lua_pushboolean(L, json_is_true(value));
    }
}

void json_push(lua_State *L, json_t *value) { push_value(L, value, &(size_t){0}); }
