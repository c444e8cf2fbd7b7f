// What top levels read from data files, and the names that `tostring` gave their objects.
//
// A base run gets the data that the run on record got, and an edit run what the file holds now, so
// an edit to a data file applies by the same rule as an edit to a script.
#include "pak/pak.h"
#include "reload/unit.h"
#include "sandbox/sandbox.h"
#include "vm/json_value.h"

enum { MAX_SHOWN = 10000 };

// A run's readings are a list of these lists. Each also stands under its key.
enum { READER = 1, NAME, VALUE };

// The readers make trees of limited depth, with plain keys.
static void push_copy(lua_State *L, int index) {
    luaL_checkstack(L, 5, NULL);
    if (!lua_istable(L, index)) {
        lua_pushvalue(L, index);
        return;
    }
    lua_createtable(L, (int)lua_rawlen(L, index), 0);
    int copy = lua_gettop(L);
    if (lua_getmetatable(L, index)) finalizers_set_metatable(L, copy);
    if (json_is_marked_object(L, index)) json_mark_object(L, copy);
    // Keys go in order, so that the parts get the same serials in every process.
    api_sorted_keys(L, index);
    for (lua_Integer i = 1; lua_rawgeti(L, copy + 1, i) != LUA_TNIL; i++) {
        lua_pushvalue(L, -1);
        lua_rawget(L, index);
        push_copy(L, lua_gettop(L));
        lua_replace(L, -2);
        lua_rawset(L, copy);
    }
    lua_settop(L, copy);
}

static bool is_same(lua_State *L, int a, int b) {
    if (!lua_istable(L, a) || !lua_istable(L, b))
        return lua_rawequal(L, a, b) && lua_isinteger(L, a) == lua_isinteger(L, b);
    luaL_checkstack(L, 4, NULL);
    int top = lua_gettop(L);
    lua_Integer surplus = 0;
    bool same = true;
    for (lua_pushnil(L); same && lua_next(L, a); lua_pop(L, 2), surplus++) {
        lua_pushvalue(L, top + 1);
        lua_rawget(L, b);
        same = is_same(L, top + 2, top + 3);
    }
    for (lua_pushnil(L); same && lua_next(L, b); lua_pop(L, 1)) surplus--;
    lua_settop(L, top);
    return same && surplus == 0;
}

// Pushes the run's reading under the key at `key`, or nil.
static bool push_reading(lua_State *L, const UnitRun *run, int key) {
    run_push_part(L, run, RUN_READINGS);
    lua_pushvalue(L, key);
    lua_rawget(L, -2);
    lua_replace(L, -2);
    return !lua_isnil(L, -1);
}

// Pops the reading.
static void add_reading(lua_State *L, const UnitRun *run, int key) {
    run_push_part(L, run, RUN_READINGS);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    lua_pushvalue(L, key);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 2);
}

// The game may change the value that it was given, so the reading holds a copy.
static void push_new_reading(lua_State *L, int name, int value) {
    uint64_t mark = serials_mark(L);
    lua_createtable(L, VALUE, 0);
    lua_Debug frame;
    if (lua_getstack(L, 0, &frame) && lua_getinfo(L, "f", &frame)) lua_rawseti(L, -2, READER);
    lua_pushvalue(L, name);
    lua_rawseti(L, -2, NAME);
    push_copy(L, value);
    lua_rawseti(L, -2, VALUE);
    serials_rewind(L, mark);
}

int readings_read(lua_State *L, UnitRun *run, const ApiFunction *function) {
    enum { ARGUMENT = 1, KEY, READING };
    lua_settop(L, ARGUMENT);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_pushfstring(L, "%s %s", function->name, lua_tostring(L, ARGUMENT));
    if (run->kind == RUN_BASE && push_reading(L, run->earlier, KEY)) {
        lua_rawgeti(L, READING, VALUE);
        push_copy(L, READING + 1);
        return 1;
    }
    lua_settop(L, KEY);
    int results = vm_call_api(L, function), top = lua_gettop(L);
    if (results == 1 && !push_reading(L, run, KEY)) {
        push_new_reading(L, ARGUMENT, top);
        add_reading(L, run, KEY);
        run->has_readings = true;
    }
    lua_settop(L, top);
    return results;
}

// A file that is gone is no edit, as with a script. A name that is no path may mean any file.
bool readings_changed(Reload *reload, const UnitRun *run, ChangeReport *report) {
    lua_State *L = reload->scratch.L;
    if (!run->has_readings) return false;
    uint64_t mark = serials_mark(L);
    run_push_part(L, run, RUN_READINGS);
    int list = lua_gettop(L);
    bool changed = false;
    for (lua_Integer i = 1; lua_rawgeti(L, list, i) != LUA_TNIL; i++, lua_settop(L, list)) {
        for (int part = VALUE; part >= READER; part--) lua_rawgeti(L, list + 1, part);
        char path[PAK_PATH_MAX];
        bool is_path = pak_path_normalize(lua_tostring(L, -2), path, &(Error){0}) &&
                       paks_has(api_host(L)->paks, path);
        lua_insert(L, -2);
        if ((is_path && !reload_has_changed(reload, path)) || lua_pcall(L, 1, 1, 0) != LUA_OK ||
            lua_isnil(L, -1) || is_same(L, list + 2, list + 3))
            continue;
        changed = true;
        if (is_path) change_report_reloaded(report, path);
    }
    lua_settop(L, list - 1);
    serials_rewind(L, mark);
    return changed;
}

// The part holds the serials in the order in which they were first shown, and each by its object.
uint64_t readings_shown_serial(lua_State *L, int index) {
    const UnitRun *run = reload_of(L)->running;
    uint64_t serial = vm_serial(L, index);
    if (!run || !run_has_made_value(L, run, index)) return serial;
    int top = lua_gettop(L), shown = top + 1;
    luaL_checkstack(L, 6, NULL);
    run_push_part(L, run, RUN_SHOWN);
    lua_Integer place = (lua_Integer)lua_rawlen(L, shown) + 1;
    lua_pushvalue(L, index);
    if (lua_rawget(L, shown) != LUA_TNIL) {
        serial = (uint64_t)lua_tointeger(L, -1);
    } else if (place <= MAX_SHOWN) {
        if (run->earlier) {
            run_push_part(L, run->earlier, RUN_SHOWN);
            if (lua_rawgeti(L, -1, place) != LUA_TNIL) serial = (uint64_t)lua_tointeger(L, -1);
        }
        lua_pushvalue(L, index);
        lua_pushinteger(L, (lua_Integer)serial);
        lua_rawset(L, shown);
        lua_pushinteger(L, (lua_Integer)serial);
        lua_rawseti(L, shown, place);
    }
    lua_settop(L, top);
    return serial;
}
