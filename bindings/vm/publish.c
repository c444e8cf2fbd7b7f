#include "vm/publish.h"

#include "core/embedded.h"
#include "core/nearest.h"
#include "core/text.h"
#include "render/render.h"
#include "vm/remains.h"
#include "vm/vm.h"

#include <stdio.h>

#define SCRIPT_MODULES "scripts/modules/"

// A module is a table whose metatable refuses writes and leads to its members. The members' own
// metatable serves fields and explains misses.
enum { UP_NAME = 1, UP_MEMBERS, UP_FIELDS };

static const char read_only_key, loaded_modules_key;

int vm_call_api(lua_State *L, const ApiFunction *function) {
    Phase phase = vm_of(L)->phase;
    if (function->effect == API_CHANGE && phase == PHASE_DRAW)
        api_fail(L, "draw may not change the simulation; move this call to update");
    if (function->effect >= API_CHANGE && phase == PHASE_ASIDE)
        api_fail(L, "a finalizer or loader may only read; move this call to update");
    if (function->effect == API_DRAW && phase != PHASE_DRAW &&
        !render_on_canvas(api_host(L)->render))
        api_fail(L, "the screen can be drawn to only in draw; move this call there");
    return function->call(L);
}

int api_call_checked(lua_State *L) {
    const ApiFunction *function = stack_upvalues(L)->pointer;
    const Vm *vm = vm_of(L);
    if (UNLIKELY(!(function->effect & vm->context.allowed)))
        return vm->interceptor ? vm->interceptor(L, function) : vm_call_api(L, function);
    if (UNLIKELY(vm->remains.count > 0) && function->effect == API_CHANGE && !function->returns &&
        remains_exist(L, 1))
        return 0;
    return function->call(L);
}

void api_local(lua_State *L, const char *what, const char *advice) {
    if (simulation_is_shared(api_sim(L)) && api_host(L)->inbox->stepping != STEP_NONE)
        api_fail(L, "%s differs between the machines of an online match; %s", what,
                 advice ? advice : "read it in draw");
}

static bool is_entry(lua_CFunction running) {
    if (running == api_call_checked) return true;
    for (const ApiModule *const *part = api_modules; running && *part; part++)
        for (const ApiFunction *function = (*part)->functions; function && function->name;
             function++)
            if (function->shortcut == running) return true;
    return false;
}

const ApiFunction *publish_running(lua_State *L, const char **name) {
    lua_Debug call;
    if (!lua_getstack(L, 0, &call)) return NULL;
    lua_getinfo(L, "f", &call);
    bool ours = is_entry(lua_tocfunction(L, -1));
    lua_pop(L, 1);
    if (!ours) return NULL;
    *name = lua_tostring(L, lua_upvalueindex(2));
    return lua_touserdata(L, lua_upvalueindex(1));
}

static void offer_keys(lua_State *L, int table, Nearest *nearest) {
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING) nearest_offer(nearest, lua_tostring(L, -2));
}

// The name of the module that an embedded file holds, or false.
static bool script_module_name(const EmbeddedFile *file, char name[64]) {
    if (!text_starts_with(file->name, SCRIPT_MODULES)) return false;
    const char *base = file->name + strlen(SCRIPT_MODULES);
    snprintf(name, 64, "%.*s", (int)strcspn(base, "."), base);
    return true;
}

_Noreturn static void refuse_unknown(lua_State *L) {
    const char *owner = lua_tostring(L, lua_upvalueindex(UP_NAME)), *key = view_key_text(L);
    Nearest nearest = nearest_to(key);
    offer_keys(L, lua_upvalueindex(UP_MEMBERS), &nearest);
    offer_keys(L, lua_upvalueindex(UP_FIELDS), &nearest);
    char name[64];
    for (const EmbeddedFile *file = embedded_files; file->name; file++)
        if (strcmp(owner, "ghost") == 0 && script_module_name(file, name))
            nearest_offer(&nearest, name);
    api_fail_nearest(L, &nearest, "%s has no field '%s'", owner, key);
}

static int read_field(lua_State *L) {
    const ApiField *field = view_field_named(L, UP_FIELDS);
    if (!field) refuse_unknown(L);
    field->get(L, (Handle){0}, field->which);
    return 1;
}

static int refuse_write(lua_State *L) {
    const ApiField *field = view_field_named(L, UP_FIELDS);
    view_refuse_write(L, lua_tostring(L, lua_upvalueindex(UP_NAME)), view_key_text(L),
                      field ? field->setter : NULL);
}

static int name_module(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(UP_NAME));
    return 1;
}

// `pairs` over a module visits a copy of its members, and the values of its fields.
static int list_module(lua_State *L) {
    lua_getglobal(L, "pairs");
    lua_newtable(L);
    int copy = lua_gettop(L);
    for (int source = UP_MEMBERS; source <= UP_FIELDS; source++) {
        for (lua_pushnil(L); lua_next(L, lua_upvalueindex(source)); lua_settop(L, copy + 1)) {
            lua_pushvalue(L, -2);
            lua_pushvalue(L, -1);
            lua_gettable(L, 1);
            lua_rawset(L, copy);
        }
    }
    lua_call(L, 1, 3);
    return 3;
}

static const char hidden_key;

void publish_hide_metatable(lua_State *L) {
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_pushboolean(L, true);
    lua_rawsetp(L, -2, &hidden_key);
}

bool publish_has_hidden_metatable(lua_State *L, int index) {
    if (!lua_getmetatable(L, index)) return false;
    bool hidden = lua_rawgetp(L, -1, &hidden_key) != LUA_TNIL;
    lua_pop(L, 2);
    return hidden || lua_isuserdata(L, index);
}

static void set_metamethod(lua_State *L, int name_index, const char *event, lua_CFunction method) {
    for (int i = 0; i < UP_FIELDS; i++) lua_pushvalue(L, name_index + i);
    lua_pushcclosure(L, method, UP_FIELDS);
    lua_setfield(L, -2, event);
}

// Replaces a name, a table of members and a table of fields with the module that they make.
static void seal(lua_State *L, lua_CFunction read_missing) {
    int name = lua_gettop(L) - 2, members = name + 1;
    lua_newtable(L);
    lua_createtable(L, 0, 8);
    if (luaL_getmetafield(L, members, "__call") != LUA_TNIL) lua_setfield(L, -2, "__call");
    lua_pushvalue(L, members);
    lua_setfield(L, -2, "__index");
    set_metamethod(L, name, "__newindex", refuse_write);
    set_metamethod(L, name, "__tostring", name_module);
    set_metamethod(L, name, "__pairs", list_module);
    publish_hide_metatable(L);
    lua_pushboolean(L, true);
    lua_rawsetp(L, -2, &read_only_key);
    lua_setmetatable(L, -2);

    if (luaL_getmetafield(L, members, "__index") == LUA_TNIL) {
        lua_createtable(L, 0, 1);
        set_metamethod(L, name, "__index", read_missing);
        lua_setmetatable(L, members);
    }
    lua_settop(L, name + 3);
    lua_replace(L, name);
    lua_settop(L, name);
}

// Gives the module on top of the stack a sealed copy of each member, which saves two look-ups.
static void copy_members_in(lua_State *L) {
    int module = lua_gettop(L), writer = lua_setwriter(L, LUA_WRITER_SEALED);
    luaL_getmetafield(L, module, "__index");
    for (lua_pushnil(L); lua_next(L, module + 1); lua_rawset(L, module)) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
    }
    lua_setwriter(L, writer);
    lua_settop(L, module);
}

bool publish_is_read_only(lua_State *L, int index) {
    if (!lua_getmetatable(L, index)) return false;
    bool marked = lua_rawgetp(L, -1, &read_only_key) != LUA_TNIL;
    lua_pop(L, 2);
    return marked;
}

// Runs scripts/modules/<name>.lua.
static int load_script_module(lua_State *L) {
    const char *name = lua_tostring(L, 1);
    vm_load_builtin(L, lua_pushfstring(L, "modules/%s.lua", name));
    lua_getfield(L, LUA_REGISTRYINDEX, lua_pushfstring(L, "ghost.%s", name)); // Its host's side.
    lua_remove(L, -2);
    lua_call(L, 1, 1);
    if (!lua_istable(L, -1)) return 1;
    lua_pushfstring(L, "ghost.%s", name);
    lua_insert(L, -2);
    lua_newtable(L);
    seal(L, read_field);
    return 1;
}

// Modules written in Lua load on first use. They load aside, so it matters not whether that is in
// `draw`. A reload takes back what a top level added to `ghost`, so a store has them too.
void publish_push_script_module(lua_State *L, const char *name) {
    api_store(L, &loaded_modules_key);
    if (lua_getfield(L, -1, name) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_pushcfunction(L, load_script_module);
        lua_pushstring(L, name);
        api_call_aside(L, 1, 1);
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, name);
    }
    lua_remove(L, -2);
}

static int read_missing_module(lua_State *L) {
    lua_settop(L, 2);
    const char *file = lua_pushfstring(L, SCRIPT_MODULES "%s.lua", view_key_text(L));
    if (!embedded_find(file).data || strchr(view_key_text(L), '/')) refuse_unknown(L);
    const char *name = view_key_text(L);
    Budgets *budgets = &vm_of(L)->monitor->watchdog.budgets;
    if (!budgets->aside) budgets->uncounted += LUA_CALLSTEPS; // `draw` might have made this call.
    lua_pushvalue(L, 2);
    publish_push_script_module(L, name);
    lua_copy(L, -1, 1);
    lua_rawset(L, lua_upvalueindex(UP_MEMBERS));
    lua_settop(L, 1);
    return 1;
}

// Adds one file's share to the members and fields on top of the stack.
static void add_part(lua_State *L, const ApiModule *part) {
    int members = lua_gettop(L) - 1, fields = members + 1;
    for (const ApiFunction *function = part->functions; function && function->name; function++) {
        lua_pushlightuserdata(L, (void *)function);
        lua_pushfstring(L, "%s.%s", lua_tostring(L, members - 1), function->name);
        lua_pushcclosure(L, function->shortcut ? function->shortcut : api_call_checked, 2);
        lua_setfield(L, members, function->name);
    }
    for (const ApiField *field = part->fields; field && field->name; field++) {
        lua_pushlightuserdata(L, (void *)field);
        lua_setfield(L, fields, field->name);
    }
    for (const ApiType *const *type = part->types; type && *type; type++) view_register(L, *type);
}

static void push_module(lua_State *L, const char *name) {
    lua_pushfstring(L, "ghost.%s", name);
    lua_newtable(L);
    lua_newtable(L);
    for (const ApiModule *const *part = api_modules; *part; part++)
        if (strcmp((*part)->name, name) == 0) add_part(L, *part);
    seal(L, read_field);
    copy_members_in(L);
}

static bool is_wanted(lua_State *L, const ApiModule *part) {
    const char *const *names = vm_of(L)->desc.modules;
    return !names || text_index(names, part->name) >= 0;
}

void publish_api(lua_State *L) {
    int top = lua_gettop(L), modules = top + 2;
    lua_pushliteral(L, "ghost");
    lua_newtable(L);
    for (const ApiModule *const *part = api_modules; *part; part++, lua_settop(L, modules)) {
        if (!is_wanted(L, *part) || lua_getfield(L, modules, (*part)->name) != LUA_TNIL) continue;
        push_module(L, (*part)->name);
        lua_setfield(L, modules, (*part)->name);
    }
    lua_newtable(L);
    seal(L, read_missing_module);
    copy_members_in(L);
    lua_setglobal(L, "ghost");
    for (const ApiModule *const *part = api_modules; *part; part++) {
        if ((*part)->open && is_wanted(L, *part)) (*part)->open(L);
        lua_settop(L, top);
    }
}
