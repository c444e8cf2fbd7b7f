// What top levels do to tables and variables that were there before them, and what the game has
// since done to theirs. Both come from Lua's journal (cmake/patches/lua/97-journal.patch).
//
// Entries are gathered into a table that lists the written objects, and holds under each one's
// address its former values by key. There the inner key stands for nil.
#include "reload/slot.h"
#include "reload/unit.h"

#include <string.h>

static const char originals_key;

// A C function's write counts if it is to an argument, as with `table.insert` and `table.move`.
// Ghost's own tables are the call log's to see to.
int journal_wants(lua_State *L, const void *object, lua_CFunction by) {
    const Reload *reload = reload_of(L);
    uint64_t serial = heap_header(object)->serial;
    if (reload->is_writing) return true;
    if (!reload->running || serial == 0 || run_has_made(reload->running, serial)) return false;
    // That `require` stores a unit's result goes without saying.
    const UnitRun *run = reload->running;
    if (run->is_one_file && !run->earlier && run->files.count > 0 && run->files.items->has_finished)
        return false;
    if (by == api_call_checked) {
        const ApiFunction *function = lua_touserdata(L, lua_upvalueindex(1));
        if (function->effect != API_READ || !serial_is_games(serial)) return false;
    }
    return !by || lua_topointer(L, 1) == object || lua_topointer(L, 2) == object ||
           (lua_gettop(L) > 5 && lua_topointer(L, 5) == object);
}

void journal_set(lua_State *L, int object) {
    reload_of(L)->is_writing = true;
    slot_set(L, object);
    reload_of(L)->is_writing = false;
}

// Pushes the table or a holder, the key and the former value. Returns that value's writer.
static int push_entry(lua_State *L, int place) {
    int writer = lua_getjournal(L, place), object = lua_gettop(L) - 2;
    if (!lua_istable(L, object)) {
        slot_push_new_holder(L);
        lua_joinid(L, lua_touserdata(L, object));
        lua_replace(L, object);
    }
    if (lua_isnil(L, object + 1)) {
        slot_push_inner_key(L);
        lua_replace(L, object + 1);
    }
    return writer;
}

void journal_undo_to(lua_State *L, int mark) {
    for (int place = lua_markjournal(L); place-- > mark; lua_pop(L, 1)) {
        int writer = lua_setwriter(L, push_entry(L, place));
        slot_set(L, lua_gettop(L) - 2);
        lua_setwriter(L, writer);
    }
    lua_cutjournal(L, mark, NULL, NULL);
}

// Returns whether `run`, if there is one, has put something of its own in any of the places: an
// object that it made, or a plain value other than `package.path`.
static bool gather(lua_State *L, int from, int into, const UnitRun *run) {
    int object = lua_gettop(L) + 1, key = object + 1, former = object + 2;
    bool shares = false;
    for (int end = lua_markjournal(L); from < end; from++, lua_settop(L, object - 1)) {
        push_entry(L, from);
        if (lua_isnil(L, former)) lua_settop(L, key), slot_push_inner_key(L);
        if (lua_rawgetp(L, into, slot_address(L, object)) == LUA_TNIL) {
            lua_pushvalue(L, object);
            lua_rawseti(L, into, (lua_Integer)lua_rawlen(L, into) + 1);
            lua_newtable(L);
            lua_copy(L, -1, former + 1);
            lua_rawsetp(L, into, slot_address(L, object));
        }
        lua_pushvalue(L, key);
        if (lua_rawget(L, former + 1) == LUA_TNIL) {
            lua_pushvalue(L, key);
            lua_pushvalue(L, former);
            lua_rawset(L, former + 1);
        }
        lua_pushvalue(L, key);
        slot_get(L, object);
        const char *name = api_to_name(L, key);
        bool is_plain = lua_type(L, -1) < LUA_TTABLE && (!name || strcmp(name, "path") != 0);
        shares |=
            run && (is_plain || run_has_made_value(L, run, -1) || run_has_made_value(L, run, key));
    }
    return shares;
}

void journal_push_originals(lua_State *L) { api_store(L, &originals_key); }

void journal_keep_originals(lua_State *L) {
    journal_push_originals(L);
    gather(L, 0, lua_gettop(L), NULL);
    lua_pop(L, 1);
    lua_cutjournal(L, 0, NULL, NULL);
}

void writes_collect(lua_State *L, UnitRun *run) {
    if (run->journal_place == lua_markjournal(L)) return;
    run_push_part(L, run, RUN_FORMER);
    run->has_writes = true;
    run->shares |= gather(L, run->journal_place, lua_gettop(L), run);
    run->journal_place = lua_markjournal(L);
    lua_pop(L, 1);
}

static bool same_at(lua_State *L, int a, int b) {
    if (lua_type(L, a) != LUA_TNUMBER) return lua_rawequal(L, a, b);
    return identity_on_stack(L, a) == identity_on_stack(L, b);
}

// Pushes the item that the list had, and returns its type.
static int push_former_item(lua_State *L, int table, int former, lua_Integer place) {
    if (lua_rawgeti(L, former, place) == LUA_TNIL) lua_pop(L, 1), lua_rawgeti(L, table, place);
    return slot_read_nil(L);
}

// If the list has only gained items, pushes those and returns its length. Else pushes no items.
static lua_Integer push_insertions(lua_State *L, int table, int former) {
    lua_Integer length = lua_istable(L, table) ? (lua_Integer)lua_rawlen(L, table) : 0;
    lua_Integer old = length + 1, added = 0;
    for (lua_pushnil(L); lua_next(L, former); lua_pop(L, 1))
        if (lua_isinteger(L, -2) && lua_tointeger(L, -2) > 0) old = MIN(old, lua_tointeger(L, -2));
    lua_newtable(L);
    int inserted = lua_gettop(L);
    for (lua_Integer place = old; length > 0 && place <= length + 1;
         place++, lua_settop(L, inserted)) {
        while (push_former_item(L, table, former, old) == LUA_TNIL && old <= length)
            lua_pop(L, 1), old++;
        lua_rawgeti(L, table, place);
        if (same_at(L, -1, -2))
            old++;
        else if (place <= length)
            lua_rawseti(L, inserted, ++added);
    }
    if (added > 0 && old > length + 1) return length;
    lua_pop(L, 1);
    lua_newtable(L);
    return 0;
}

void writes_settle(lua_State *L, UnitRun *run) {
    writes_collect(L, run);
    if (!run->has_writes) return;
    run_push_part(L, run, RUN_WRITES);
    run_push_part(L, run, RUN_FORMER);
    int list = lua_gettop(L), object = list + 1, former = list + 2, written = list + 4;
    for (lua_Integer i = 1; lua_rawgeti(L, list, i) != LUA_TNIL; i++) {
        lua_rawgetp(L, list, slot_address(L, object));
        lua_Integer list_end = push_insertions(L, object, former);
        lua_newtable(L);
        for (lua_pushnil(L); lua_next(L, former); lua_settop(L, written + 1)) {
            lua_Integer place = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
            slot_read_nil(L);
            lua_pushvalue(L, written + 1);
            lua_pushvalue(L, written + 1);
            slot_get(L, object);
            if ((place >= 1 && place <= list_end) || same_at(L, -1, written + 2)) continue;
            if (lua_isnil(L, -1)) lua_pop(L, 1), slot_push_inner_key(L);
            lua_rawset(L, written);
        }
        for (int part = 0; part < WRITES_PARTS; part++)
            lua_rawseti(L, list - 1, i * WRITES_PARTS - part);
    }
    lua_settop(L, list - 2);
    run_clear_part(L, run, RUN_FORMER);
}

// Removes the last item of the list that is the value on top of the stack, and pops that.
static void remove_item(lua_State *L, int table) {
    lua_Integer length = (lua_Integer)lua_rawlen(L, table), place = length;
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
        journal_set(L, table);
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
            journal_set(L, object);
        }
        for (uint32_t i = node->length; i-- > 0;) {
            snapshot_push(L, snapshot, entries[i].value);
            remove_item(L, object);
        }
        lua_pop(L, 1);
    }
}
