// The names that a console line sees: top-level locals, globals, and `help`, `locals` and `picked`.
#include "core/text.h"
#include "physics/physics.h"
#include "reload/reload.h"
#include "sandbox/sandbox.h"
#include "tools/console/values.h"
#include "vm/description.h"
#include "vm/publish.h"
#include "world/world.h"

enum { UP_LOCALS = 1, UP_GLOBALS, UP_OWN };

static const char cells_key;

bool scope_push_cells(lua_State *L, int index) {
    if (!lua_istable(L, index) || !lua_getmetatable(L, index)) return false;
    bool found = lua_rawgetp(L, -1, &cells_key) == LUA_TTABLE;
    lua_remove(L, -2);
    if (!found) lua_pop(L, 1);
    return found;
}

// Pushes the cell of the local that argument 2 names, if there is one.
static bool push_cell(lua_State *L, int locals) {
    scope_push_cells(L, locals);
    lua_pushvalue(L, 2);
    return lua_rawget(L, -2) == LUA_TFUNCTION;
}

static int read_local(lua_State *L) {
    value_get_member(L, 1);
    return 1;
}

static bool set_local(lua_State *L, int locals) {
    if (!push_cell(L, locals)) return false;
    reload_refuse_constant(L, lua_tostring(L, 2));
    lua_pushvalue(L, 3);
    return lua_setupvalue(L, -2, 1) != NULL;
}

static int write_local(lua_State *L) {
    if (!set_local(L, 1)) api_fail(L, "the file has no top-level local %s", vm_describe(L, 2));
    return 0;
}

static void seal_metatable(lua_State *L) {
    publish_hide_metatable(L);
    lua_setmetatable(L, -2);
}

void scope_push_locals(lua_State *L, const char *path) {
    static const luaL_Reg methods[] = {{"__index", read_local}, {"__newindex", write_local}, {0}};
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_newtable(L);
    lua_newtable(L);
    luaL_setfuncs(L, methods, 0);
    if (api_sim(L)->origin.reload)
        reload_push_locals(L, path);
    else
        lua_newtable(L);
    lua_pushnil(L);
    lua_setfield(L, -2, "_ENV");
    lua_rawsetp(L, -2, &cells_key);
    seal_metatable(L);
}

static int l_locals(lua_State *L) {
    const Paks *paks = api_host(L)->paks;
    const char *path = luaL_optstring(L, 1, paks_main_script(paks));
    if (!api_sim(L)->origin.reload) api_fail(L, "locals are known only while reloading is on");
    if (!text_has_extension(path, ".lua"))
        path = lua_pushfstring(L, "%s.lua", luaL_gsub(L, path, ".", "/"));
    Error err;
    char name[PAK_PATH_MAX];
    if (!pak_path_normalize(path, name, &err) ||
        (!paks_has_either_case(paks, name) && !paks_explain_missing(paks, name, &err)))
        api_raise(L, &err);
    scope_push_locals(L, name);
    return 1;
}

// Pushes the text of the file in which a game's function is defined, and its first line.
static void push_source(lua_State *L, int function) {
    lua_Debug about = {.source = "", .linedefined = -1};
    if (lua_isfunction(L, function)) {
        lua_pushvalue(L, function);
        lua_getinfo(L, ">S", &about);
    }
    Error err;
    Buffer text = {0};
    if (about.source[0] == '@') paks_read(api_host(L)->paks, about.source + 1, &text, &err);
    api_push_buffer(L, &text);
    lua_pushinteger(L, about.linedefined);
}

static int compose_help(lua_State *L) {
    vm_load_builtin(L, "console_help.lua");
    description_push(L);
    lua_pushvalue(L, 1);
    value_push_summary(L, 1, 40);
    push_source(L, 1);
    lua_call(L, 5, 1);
    return 1;
}

static int l_help(lua_State *L) {
    lua_settop(L, 1);
    lua_pushcfunction(L, compose_help);
    lua_insert(L, 1);
    api_call_aside(L, 1, 1);
    Buffer text = {0};
    buffer_append_text(&text, lua_tostring(L, 1));
    printing_report(L, &text);
    return 0;
}

void scope_push_picked(lua_State *L, Picked picked) {
    const ApiType *type =
        view_type_named(L, picked.kind == PICKED_ENTITY ? WORLD_ENTITY_TYPE : PHYSICS_BODY_TYPE);
    bool alive = picked.kind != PICKED_NOTHING && type->alive(api_sim(L), picked.handle);
    view_push(L, type, alive ? picked.handle : (Handle){0});
}

void scope_push_tables(lua_State *L, Picked picked) {
    static const luaL_Reg functions[] = {{"help", l_help}, {"locals", l_locals}, {0}};
    scope_push_locals(L, paks_main_script(api_host(L)->paks));
    lua_pushglobaltable(L);
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
    scope_push_picked(L, picked);
    lua_setfield(L, -2, "picked");
}

static int read_name(lua_State *L) {
    if (push_cell(L, lua_upvalueindex(UP_LOCALS))) return lua_getupvalue(L, -1, 1) != NULL;
    // The console's own come before a metamethod of the globals, which may refuse unknown names.
    for (int table = UP_GLOBALS; table <= UP_OWN; table++) {
        lua_pushvalue(L, 2);
        if (lua_rawget(L, lua_upvalueindex(table)) != LUA_TNIL) return 1;
    }
    lua_pushvalue(L, 2);
    lua_gettable(L, lua_upvalueindex(UP_GLOBALS));
    return 1;
}

static int write_name(lua_State *L) {
    if (set_local(L, lua_upvalueindex(UP_LOCALS))) return 0;
    lua_settop(L, 3);
    lua_rawset(L, lua_upvalueindex(UP_GLOBALS));
    return 0;
}

void scope_push_environment(lua_State *L, Picked picked) {
    static const luaL_Reg methods[] = {{"__index", read_name}, {"__newindex", write_name}, {0}};
    lua_newtable(L);
    lua_newtable(L);
    scope_push_tables(L, picked);
    luaL_setfuncs(L, methods, UP_OWN);
    seal_metatable(L);
}
