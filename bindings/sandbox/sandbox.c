#include "sandbox/sandbox.h"

#include "vm/order.h"
#include "vm/publish.h"

#include <lualib.h>

void sandbox_replace(lua_State *L, const char *library, const char *name,
                     lua_CFunction replacement) {
    lua_getglobal(L, library ? library : LUA_GNAME);
    lua_getfield(L, -1, name);
    lua_pushcclosure(L, replacement, 1);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

static int guarded_rawset(lua_State *L) {
    if (lua_istable(L, 1) && publish_is_read_only(L, 1))
        api_fail(L, "%s is read-only", vm_tostring(L, 1, NULL));
    return sandbox_original(L);
}

void sandbox_open(lua_State *L) {
    luaL_openlibs(L);
    sandbox_replace(L, "table", "sort", order_sort);
    printing_open(L);
    random_open(L);
    loading_open(L);
    coroutines_open(L);
    finalizers_open(L);
    sandbox_replace(L, NULL, "rawset", guarded_rawset);
    if (!vm_of(L)->desc.trust) system_open(L);
}
