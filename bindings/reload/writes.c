// Lua cannot tell of a write to a field that exists, so the tables and variables that a top level
// might write to are copied before it runs, and compared afterwards. They are found breadth first
// from the globals, up to a budget, which keeps a `require` in a large game cheap.
#include "reload/slot.h"
#include "reload/unit.h"

enum { MAX_WATCHED_FIELDS = 50000, MAX_FIELDS_OF_WATCHED_TABLE = 10000 };

// The run's RUN_WATCHED table holds a list of objects, a copy of each by object, and under this key
// the set of addresses that have been seen.
enum { SEEN = -1 };

typedef struct {
    lua_State *L;
    int watched, seen, queue;
    lua_Integer queued;
    int budget;
} WriteSearch;

static bool is_new(WriteSearch *search, const void *address) {
    lua_State *L = search->L;
    bool known = lua_rawgetp(L, search->seen, address) != LUA_TNIL;
    lua_pop(L, 1);
    if (known) return false;
    lua_pushboolean(L, true);
    lua_rawsetp(L, search->seen, address);
    return true;
}

// Pops a value, and queues it if it is a table, or its variables if it is a function.
static void offer(WriteSearch *search) {
    lua_State *L = search->L;
    int value = lua_gettop(L);
    if (lua_istable(L, value) && is_new(search, lua_topointer(L, value))) {
        lua_rawseti(L, search->queue, ++search->queued);
    } else if (slot_is_lua_function(L, value)) {
        const void *variable;
        for (int i = 1; (variable = lua_upvalueid(L, value, i)); i++) {
            if (!is_new(search, variable)) continue;
            slot_push_holder(L, value, i);
            lua_rawseti(L, search->queue, ++search->queued);
        }
    }
    lua_settop(L, value - 1);
}

static bool is_too_large(lua_State *L, int table) {
    int count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (++count <= MAX_FIELDS_OF_WATCHED_TABLE) continue;
        lua_pop(L, 2);
        return true;
    }
    return false;
}

static void copy_fields(WriteSearch *search, int table, int copy) {
    lua_State *L = search->L;
    bool is_weak = slot_table_weakness(L, table) != 0;
    lua_Integer count = api_sorted_keys(L, table);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, i);
        lua_pushvalue(L, -1);
        lua_rawget(L, table);
        lua_pushvalue(L, -1);
        if (is_weak)
            lua_pop(L, 1); // What it holds depends on the collector.
        else
            offer(search);
        lua_rawset(L, copy);
    }
    if (!is_weak) search->budget -= (int)count;
    lua_pop(L, 1);
}

static void watch_object(WriteSearch *search, int object) {
    lua_State *L = search->L;
    bool is_table = lua_istable(L, object);
    search->budget--;
    if (is_table && is_too_large(L, object)) {
        search->budget -= MAX_FIELDS_OF_WATCHED_TABLE / 10;
        return;
    }
    lua_pushvalue(L, object);
    lua_newtable(L);
    int copy = lua_gettop(L);
    if (is_table) copy_fields(search, object, copy);
    slot_push_inner_key(L);
    slot_push_inner_key(L);
    slot_get(L, object);
    lua_pushvalue(L, -1);
    offer(search);
    lua_rawset(L, copy);
    lua_rawset(L, search->watched);
    lua_pushvalue(L, object);
    lua_rawseti(L, search->watched, (lua_Integer)lua_rawlen(L, search->watched) + 1);
}

static WriteSearch open_search(lua_State *L, const UnitRun *run) {
    luaL_checkstack(L, 30, NULL);
    run_push_part(L, run, RUN_WATCHED);
    int watched = lua_gettop(L);
    if (lua_rawgeti(L, watched, SEEN) == LUA_TNIL) {
        lua_newtable(L);
        lua_copy(L, -1, -2);
        lua_rawseti(L, watched, SEEN);
    }
    lua_newtable(L);
    return (WriteSearch){L, watched, watched + 1, watched + 2, .budget = MAX_WATCHED_FIELDS};
}

static void finish_search(WriteSearch *search) {
    lua_State *L = search->L;
    for (lua_Integer done = 0; done < search->queued && search->budget > 0; lua_pop(L, 1)) {
        lua_rawgeti(L, search->queue, ++done);
        watch_object(search, lua_gettop(L));
    }
    lua_settop(L, search->watched - 1);
}

void writes_watch(Reload *reload, UnitRun *run) {
    lua_State *L = reload->scratch.L;
    // The state of Ghost's own Lua modules has a budget to itself, however large the game is.
    lua_pushglobaltable(L);
    lua_pushliteral(L, "ghost");
    lua_rawget(L, -2);
    writes_watch_value(L, run, -1);
    lua_pop(L, 2);
    WriteSearch search = open_search(L, run);
    lua_pushglobaltable(L);
    offer(&search);
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    offer(&search);
    lua_pushliteral(L, "");
    if (lua_getmetatable(L, -1)) offer(&search);
    lua_pop(L, 1);
    // What main.lua returns is in no table. A unit's own objects are out of its reach.
    const UnitRun *main = reload->units.count > 0 ? reload->units.items[0] : NULL;
    if (main && !(run->earlier && main->files.items->script == run->earlier->files.items->script)) {
        snapshot_push(L, &main->snapshot, main->result);
        offer(&search);
    }
    finish_search(&search);
}

void writes_watch_value(lua_State *L, UnitRun *run, int index) {
    index = lua_absindex(L, index);
    WriteSearch search = open_search(L, run);
    lua_pushvalue(L, index);
    offer(&search);
    finish_search(&search);
}

static bool same_at(lua_State *L, int a, int b) {
    if (lua_type(L, a) != LUA_TNUMBER) return lua_rawequal(L, a, b);
    return identity_on_stack(L, a) == identity_on_stack(L, b);
}

// If the list has only gained items, appends them to `inserted` and returns its length. Else 0.
static lua_Integer find_insertions(lua_State *L, int table, int copy, int inserted) {
    lua_Integer before = api_list_length(L, copy), now = api_list_length(L, table), kept = 0,
                added = 0;
    if (now <= before) return 0;
    for (lua_Integer i = 1; i <= now; i++) {
        lua_rawgeti(L, table, i);
        lua_rawgeti(L, copy, kept + 1);
        bool is_old = kept < before && same_at(L, -2, -1);
        lua_pop(L, 1 + is_old);
        if (is_old)
            kept++;
        else
            lua_rawseti(L, inserted, ++added);
    }
    if (kept == before) return now;
    for (; added > 0; added--) {
        lua_pushnil(L);
        lua_rawseti(L, inserted, added);
    }
    return 0;
}

// Appends to `changed` each key whose value is not what the copy has, but for 1 to `list_end`.
static void find_changes(lua_State *L, int object, int copy, lua_Integer list_end, int changed) {
    lua_Integer count = 0;
    int key = lua_gettop(L) + 1;
    for (int source = 0; source < 2; source++) {
        if (source == 1 && !lua_istable(L, object)) break;
        for (lua_pushnil(L); lua_next(L, source ? object : copy); lua_settop(L, key)) {
            lua_Integer place = lua_isinteger(L, key) ? lua_tointeger(L, key) : 0;
            if ((place >= 1 && place <= list_end) || slot_is_inner_key(L, key)) continue;
            lua_pushvalue(L, key);
            if (source ? lua_rawget(L, copy) != LUA_TNIL
                       : (lua_rawget(L, object), same_at(L, -1, -2)))
                continue;
            lua_pushvalue(L, key);
            lua_rawseti(L, changed, ++count);
        }
    }
    slot_push_inner_key(L);
    slot_push_inner_key(L);
    slot_get(L, object);
    slot_push_inner_key(L);
    lua_rawget(L, copy);
    bool same = same_at(L, -1, -2);
    lua_pop(L, 2 + same);
    if (!same) lua_rawseti(L, changed, ++count);
}

// Calls `visit` for each watched object that has changed. The stack then ends with the object, its
// copy, and the list of changed keys.
static void each_changed(lua_State *L, const UnitRun *run,
                         void (*visit)(lua_State *L, void *context), void *context) {
    luaL_checkstack(L, 30, NULL);
    run_push_part(L, run, RUN_WATCHED);
    int watched = lua_gettop(L), object = watched + 1, copy = watched + 2, changed = watched + 3;
    lua_settop(L, copy);
    lua_newtable(L);
    for (lua_Integer i = 1; lua_rawgeti(L, watched, i) != LUA_TNIL; i++) {
        lua_copy(L, -1, object);
        lua_rawget(L, watched);
        lua_replace(L, copy);
        find_changes(L, object, copy, 0, changed);
        if (lua_rawlen(L, changed) == 0) continue;
        visit(L, context);
        lua_settop(L, copy);
        lua_newtable(L);
    }
    lua_settop(L, watched - 1);
}

static void capture_changed(lua_State *L, void *capture) {
    int changed = lua_gettop(L), copy = changed - 1, object = changed - 2, inserted = changed + 1;
    lua_newtable(L);
    lua_Integer list_end = lua_istable(L, object) ? find_insertions(L, object, copy, inserted) : 0;
    if (list_end > 0) {
        lua_newtable(L);
        lua_replace(L, changed);
        find_changes(L, object, copy, list_end, changed);
    }
    capture_add_writes(capture, object, inserted, changed, copy);
}

void writes_capture(Capture *capture, const UnitRun *run) {
    each_changed(capture->scratch->L, run, capture_changed, capture);
}

static void restore_changed(lua_State *L, void *unused) {
    (void)unused;
    int changed = lua_gettop(L), copy = changed - 1, object = changed - 2;
    for (lua_Integer i = 1; lua_rawgeti(L, changed, i) != LUA_TNIL; i++) {
        lua_pushvalue(L, -1);
        lua_rawget(L, copy);
        slot_set(L, object);
    }
}

void writes_restore(lua_State *L, const UnitRun *run) {
    each_changed(L, run, restore_changed, NULL);
}

// Removes the last item of the list that is the value on top of the stack, and pops that.
static void remove_item(lua_State *L, int table) {
    lua_Integer length = api_list_length(L, table), place = length;
    for (; place > 0; place--) {
        lua_rawgeti(L, table, place);
        bool found = same_at(L, -1, -2);
        lua_pop(L, 1);
        if (found) break;
    }
    lua_pop(L, 1);
    for (; place > 0 && place <= length; place++) {
        lua_pushinteger(L, place);
        lua_rawgeti(L, table, place + 1);
        slot_set_undoably(L, table);
    }
}

void writes_hide(lua_State *L, const Snapshot *snapshot) {
    ARRAY_EACH (const uint32_t, place, &snapshot->writes) {
        const SnapshotNode *node = &snapshot->nodes.items[*place];
        const SnapshotEntry *entries = node_entries(snapshot, node);
        snapshot_push(L, snapshot, value_of_node(*place));
        int object = lua_gettop(L);
        for (uint32_t i = node->count; i-- > node->length;) {
            snapshot_push(L, snapshot, entries[i].key);
            snapshot_push(L, snapshot, entries[node->count + i].value);
            slot_set_undoably(L, object);
        }
        for (uint32_t i = node->length; i-- > 0;) {
            snapshot_push(L, snapshot, entries[i].value);
            remove_item(L, object);
        }
        lua_pop(L, 1);
    }
}
