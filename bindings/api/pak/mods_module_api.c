// The host's side of scripts/modules/mods.lua, which is given these functions as its argument.
#include "api/pak/mods_module.h"

#include "core/text.h"
#include "sim/mods.h"
#include "vm/vm.h"

#define HOST_TABLE "ghost.mods" // In the registry, where the module's loader finds it.

// A problem may be found in `draw` or on another thread, so the list is recorded.
static int l_list(lua_State *L) {
    const Host *host = api_host(L);
    Buffer packed = {0};
    ARRAY_EACH (const Mod, mod, &host->mods->list) {
        if (!mod->listed) continue;
        Error problem = mods_problem(host, mod);
        buffer_sized(&packed, text_bytes(mod->name));
        buffer_sized(&packed, text_bytes(problem.message));
        buffer_u8(&packed, mod->enabled);
        buffer_u8(&packed, paks_is_mounted(host->paks, mod->mount));
    }
    api_push_buffer(L, &packed);
    Reader reader = reader_of(inbox_exchange(host->inbox, "mod list", api_bytes(L, lua_gettop(L))));
    lua_newtable(L);
    for (lua_Integer i = 1; reader_left(&reader) > 0 && !reader.failed; i++) {
        lua_createtable(L, 0, 6);
        api_push_bytes(L, reader_sized(&reader));
        lua_setfield(L, -2, "name");
        Bytes problem = reader_sized(&reader);
        problem.size > 0 ? (void)api_push_bytes(L, problem) : lua_pushnil(L);
        lua_setfield(L, -2, "problem");
        lua_pushboolean(L, reader_u8(&reader));
        lua_setfield(L, -2, "enabled");
        lua_pushboolean(L, reader_u8(&reader));
        lua_setfield(L, -2, "active");
        lua_rawseti(L, -2, i);
    }
    return 1;
}

static int l_report(lua_State *L) {
    Mod *mod = mods_find(api_host(L)->mods, luaL_checkstring(L, 1));
    if (mod) mods_report(api_host(L), mod, lua_tostring(L, 2));
    return 0;
}

static int l_drawing(lua_State *L) {
    lua_pushboolean(L, api_context(L)->drawing);
    return 1;
}

static int l_environment(lua_State *L) {
    vm_load_builtin(L, "mod_environment.lua");
    lua_call(L, 0, 1);
    lua_insert(L, 1);
    lua_call(L, 3, 1);
    return 1;
}

static void open_host_table(lua_State *L) {
    static const luaL_Reg functions[] = {{"list", l_list},
                                         {"report", l_report},
                                         {"drawing", l_drawing},
                                         {"environment", l_environment},
                                         {0}};
    luaL_newlib(L, functions);
    api_set_text(L, "choices_file", MODS_CHOICES_FILE);
    lua_setfield(L, LUA_REGISTRYINDEX, HOST_TABLE);
}

// Calls a function that the module has added to the table, if it has loaded, with a mod's name.
static bool tell_of_owner(lua_State *L, const char *function, const char *file, const char *text) {
    const Mod *mod = mods_owner(api_host(L)->mods, file);
    int top = lua_gettop(L);
    lua_getfield(L, LUA_REGISTRYINDEX, HOST_TABLE);
    bool heard = mod && lua_getfield(L, -1, function) == LUA_TFUNCTION;
    if (heard) {
        lua_pushstring(L, mod->name);
        lua_pushstring(L, text);
        lua_call(L, 2, 1);
        heard = lua_toboolean(L, -1);
    }
    lua_settop(L, top);
    return heard;
}

bool mods_module_blame(lua_State *L, const char *file, const char *message) {
    return tell_of_owner(L, "blame", file, message);
}

void mods_module_edited(lua_State *L, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) tell_of_owner(L, "edited", names[i], NULL);
}

const ApiModule mods_module_api = {.name = "pak", .open = open_host_table};
