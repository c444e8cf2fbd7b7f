// What the inspector is shown of Lua: trees of values, and the events that scripts emit.
#include "reload/reload.h"
#include "tools/console/values.h"
#include "vm/publish.h"

#include <string.h>

// A longer table is shown in ranges of this many, and ranges of ranges.
enum { RANGE = 100, MOST_DEPTH = 20, LONGEST_STRING = 120 };

typedef struct {
    Picked picked;
    const ProbeVisitor *visitor;
    int depth;
} BrowseWalk;

static void show_members(lua_State *L, BrowseWalk *walk, int index);

static bool enter(BrowseWalk *walk, ProbedValue value) {
    value.has_members &= walk->depth < MOST_DEPTH;
    bool inside = walk->visitor->enter(walk->visitor->context, &value) && value.has_members;
    walk->depth += inside;
    return inside;
}

static void leave(BrowseWalk *walk) {
    walk->depth--;
    walk->visitor->leave(walk->visitor->context);
}

// Shows the value on top of the stack.
static void show(lua_State *L, BrowseWalk *walk, const char *name, bool starts_open) {
    int index = lua_gettop(L);
    char number[32];
    const char *text = value_push_summary(L, index, LONGEST_STRING);
    if (lua_type(L, index) == LUA_TNUMBER && !lua_isinteger(L, index)) {
        snprintf(number, sizeof number, "%.7g", lua_tonumber(L, index));
        text = number;
    }
    ProbedValue value = {name, text, value_kind(L, index), value_has_members(L, index),
                         starts_open};
    if (!enter(walk, value)) return;
    show_members(L, walk, index);
    leave(walk);
}

static void show_range(lua_State *L, BrowseWalk *walk, int index, int keys, lua_Integer first,
                       lua_Integer last) {
    lua_Integer stride = 1;
    while ((last - first) / stride >= RANGE) stride *= RANGE;
    int top = lua_gettop(L);
    for (lua_Integer i = first; i <= last; i += stride, lua_settop(L, top)) {
        lua_Integer end = MIN(i + stride - 1, last);
        if (stride == 1) {
            lua_rawgeti(L, keys, i);
            const char *name = show_key(L, -1, VALUE_LONGEST_KEY);
            lua_pushvalue(L, top + 1);
            value_get_member(L, index);
            // Most of an entity's fields are unset.
            if (!lua_isnil(L, -1) || !view_at(L, index)) show(L, walk, name, false);
            continue;
        }
        const char *name = lua_pushfstring(L, "%I to %I", i, end);
        if (!enter(walk, (ProbedValue){name, "", PROBED_OBJECT, true})) continue;
        show_range(L, walk, index, keys, i, end);
        leave(walk);
    }
}

static void show_members(lua_State *L, BrowseWalk *walk, int index) {
    lua_Integer count = value_push_keys(L, index);
    show_range(L, walk, index, lua_gettop(L), 1, count);
}

static void show_picked(lua_State *L, BrowseWalk *walk) {
    scope_push_picked(L, walk->picked);
    if (lua_isnil(L, 1)) return;
    lua_pushliteral(L, "data");
    value_get_member(L, 1);
    if (!lua_isnil(L, 2)) show(L, walk, "data", true);
    if (!enter(walk, (ProbedValue){"fields", "", PROBED_OBJECT, true, true})) return;
    show_members(L, walk, 1);
    leave(walk);
}

static void show_scripts(lua_State *L, BrowseWalk *walk) {
    for (size_t i = 0; api_sim(L)->origin.reload; i++, lua_settop(L, 0)) {
        const char *path = reload_script_path(L, i);
        if (!path) break;
        bool is_main = strcmp(path, paks_main_script(api_host(L)->paks)) == 0;
        if (!enter(walk, (ProbedValue){path, "locals", PROBED_OBJECT, true, is_main})) continue;
        scope_push_locals(L, path);
        show_members(L, walk, 1);
        leave(walk);
    }
    lua_pushglobaltable(L);
    show(L, walk, "globals", false);
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    show(L, walk, "modules", false);
}

static void browse(lua_State *L, void *data) {
    BrowseWalk *walk = data;
    if (walk->picked.kind == PICKED_NOTHING)
        show_scripts(L, walk);
    else
        show_picked(L, walk);
}

void probe_browse(void *script, Picked picked, const ProbeVisitor *visitor) {
    probe_enter(script, browse, &(BrowseWalk){picked, visitor});
}
