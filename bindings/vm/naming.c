#include "vm/naming.h"

#include "core/text.h"
#include "pak/pak.h"
#include "vm/api.h"

enum { MOST_FIELDS = 200 };

static bool push_main_module(lua_State *L) {
    const char *path = paks_main_script(api_host(L)->paks);
    Bytes module = {(const uint8_t *)path, strlen(path) - strlen(".lua")};
    if (lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE) != LUA_TTABLE) return false;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING && text_equals(module, lua_tostring(L, -2)))
            return lua_istable(L, -1);
    return false;
}

static const char *callback_name(lua_State *L, int function) {
    if (!push_main_module(L)) return NULL;
    lua_pushnil(L);
    for (int i = 0; i < MOST_FIELDS && lua_next(L, -2); i++, lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING && lua_rawequal(L, -1, function))
            return lua_tostring(L, -2);
    return NULL;
}

// Lua names a function after the call to it, which says nothing when the host made that call.
const char *naming_call(lua_State *thread, lua_Debug *call) {
    if (call->name) return call->name;
    if (strcmp(call->what, "main") == 0) return "top level";
    if (!lua_checkstack(thread, 8)) return "function";
    int top = lua_gettop(thread);
    lua_getinfo(thread, "f", call);
    const char *name = callback_name(thread, top + 1);
    lua_settop(thread, top);
    return name ? name : "function";
}
