// Visits everything that the VM holds, and puts each object's replacement in its place.
#include "reload/slot.h"
#include "reload/unit.h"
#include "sandbox/sandbox.h"

// Deeper objects wait in a list, so that the C stack stays small.
enum { MAX_DEPTH = 64, STACK_PER_LEVEL = 10 };
// No two objects start within one grain of each other.
enum { GRAIN_BITS = 4, PAGE_BITS = 16, PAGE_WORDS = 1 << (PAGE_BITS - GRAIN_BITS - 6) };

// Two bits for each address, in pages that lie as the heap does, which keeps the walk in cache.
typedef struct {
    uint64_t visited[PAGE_WORDS], swapped[PAGE_WORDS];
} MarkPage;

typedef struct {
    Reload *reload;
    lua_State *L;
    int swaps; // A stack index, as the lists are.
    // Two lists of objects that wait. Those of the second hold nothing that the game can run, and
    // come last, so that no notice tells of what only they lead to.
    int waiting, idle;
    bool is_idle;
    int depth;
    KeyMap pages;
    uint64_t last_page_key;
    MarkPage *last_page;
    const void *globals;
} HeapWalk;

typedef struct {
    uint64_t *visited, *swapped, bit;
} Marks;

static Marks marks_of(HeapWalk *walk, const void *address) {
    uint64_t key = key_of(address) >> PAGE_BITS << PAGE_BITS;
    if (!walk->last_page || key != walk->last_page_key) {
        Scratch *scratch = &walk->reload->scratch;
        MarkPage *page = (MarkPage *)(uintptr_t)key_map_get(&walk->pages, key);
        if (!page)
            key_map_put(scratch, &walk->pages, key,
                        key_of(page = SCRATCH_NEW(scratch, MarkPage, 1)));
        walk->last_page = page;
        walk->last_page_key = key;
    }
    uint64_t grain = key_of(address) >> GRAIN_BITS, word = grain / 64 % PAGE_WORDS;
    MarkPage *page = walk->last_page;
    return (Marks){&page->visited[word], &page->swapped[word], (uint64_t)1 << grain % 64};
}

static void traverse(HeapWalk *walk, int object, int type);

static void put_off(lua_State *L, int list) {
    lua_rawseti(L, list, (lua_Integer)lua_rawlen(L, list) + 1);
}

static bool holds_nothing_to_run(lua_State *L, int object, int type) {
    if (type == LUA_TTHREAD) return lua_status(lua_tothread(L, object)) > LUA_YIELD;
    return type == LUA_TUSERDATA && is_dead_view(L, object);
}

// Replaces the value on top of the stack and returns true if it has a replacement. Either way it
// visits what is then there. The host's own tables say which handle is which, so they keep theirs.
static bool visit(HeapWalk *walk, int type, bool keeps_handles) {
    lua_State *L = walk->L;
    if (type < LUA_TTABLE) return false;
    // A C function without upvalues is no object, and may lie within a grain of another.
    if (type == LUA_TFUNCTION && !lua_upvalueid(L, -1, 1) && lua_iscfunction(L, -1)) return false;
    Marks marks = marks_of(walk, lua_topointer(L, -1));
    bool is_swapped = (*marks.swapped & marks.bit) && !(type == LUA_TUSERDATA && keeps_handles);
    if (is_swapped) {
        lua_rawget(L, walk->swaps);
        marks = marks_of(walk, lua_topointer(L, -1));
    }
    if (*marks.visited & marks.bit) return is_swapped;
    *marks.visited |= marks.bit;
    int object = lua_gettop(L);
    if (!is_swapped && type == LUA_TFUNCTION &&
        closure_renew(walk->reload, object, !walk->is_idle)) {
        *marks.swapped |= marks.bit;
        lua_pushvalue(L, object);
        lua_pushvalue(L, object + 1);
        lua_rawset(L, walk->swaps);
        lua_replace(L, object);
        marks = marks_of(walk, lua_topointer(L, object));
        *marks.visited |= marks.bit;
        is_swapped = true;
    }
    bool is_idle = !walk->is_idle && holds_nothing_to_run(L, object, type);
    if (walk->depth < MAX_DEPTH && !is_idle) {
        walk->depth++;
        traverse(walk, object, type);
        walk->depth--;
    } else {
        lua_pushvalue(L, object);
        put_off(L, is_idle ? walk->idle : walk->waiting);
    }
    return is_swapped;
}

static bool visit_top(HeapWalk *walk) { return visit(walk, lua_type(walk->L, -1), false); }

// Moves the values of the keys in the list `moves`, which holds each old key and then its new one.
static void move_keys(lua_State *L, int table, int moves) {
    for (lua_Integer i = 1; lua_rawgeti(L, moves, i) != LUA_TNIL; i += 2) {
        lua_rawgeti(L, moves, i + 1);
        lua_pushvalue(L, -2);
        lua_rawget(L, table);
        lua_rawset(L, table);
        lua_pushnil(L);
        lua_rawset(L, table);
    }
    lua_pop(L, 1);
}

// Pops the new key. The list is made at `moves` when it is first needed.
static void plan_move(lua_State *L, int moves, int old_key) {
    if (lua_isnil(L, moves)) {
        lua_newtable(L);
        lua_replace(L, moves);
    }
    lua_Integer length = (lua_Integer)lua_rawlen(L, moves);
    lua_pushvalue(L, old_key);
    lua_rawseti(L, moves, length + 1);
    lua_rawseti(L, moves, length + 2);
}

static void traverse_table(HeapWalk *walk, int table) {
    lua_State *L = walk->L;
    const void *address = lua_topointer(L, table);
    uint64_t serial = heap_header(address)->serial;
    bool is_hosts = !serial_is_games(serial) && address != walk->globals;
    int moves = table + 1, key = table + 2;
    bool has_moves = false;
    lua_settop(L, key);
    for (; lua_next(L, table); lua_settop(L, key)) {
        if (visit(walk, lua_type(L, key + 1), is_hosts)) {
            lua_pushvalue(L, key);
            lua_insert(L, key + 1);
            lua_rawset(L, table);
        }
        int key_type = lua_type(L, key);
        if (key_type < LUA_TTABLE) continue;
        lua_pushvalue(L, key);
        if (!visit(walk, key_type, is_hosts)) continue;
        plan_move(L, moves, key);
        has_moves = true;
    }
    if (has_moves) move_keys(L, table, moves);
}

static void traverse_frame(HeapWalk *walk, lua_State *thread, lua_Debug *frame) {
    lua_State *L = walk->L;
    lua_getinfo(thread, "fl", frame);
    lua_xmove(thread, L, 1);
    int function = lua_gettop(L);
    if (lua_status(thread) == LUA_YIELD && !walk->is_idle)
        closure_note_running(walk->reload, function, frame->currentline);
    // The call goes on in this very function, so its variables are visited though it is replaced.
    traverse(walk, function, LUA_TFUNCTION);
    for (int step = -1; step <= 1; step += 2) { // Extra arguments, then locals and temporaries.
        for (int n = step; lua_getlocal(thread, frame, n); n += step, lua_settop(L, function)) {
            lua_xmove(thread, L, 1);
            if (!visit_top(walk)) continue;
            lua_xmove(L, thread, 1);
            lua_setlocal(thread, frame, n);
        }
    }
    lua_pop(L, 1);
}

static void traverse_thread(HeapWalk *walk, lua_State *thread) {
    lua_State *L = walk->L;
    if (thread == L || !lua_checkstack(thread, 2)) return;
    lua_Debug frame;
    int level = 0;
    for (; lua_getstack(thread, level, &frame); level++) traverse_frame(walk, thread, &frame);
    for (int i = 1; level == 0 && i <= lua_gettop(thread); i++) { // It has not started.
        lua_pushvalue(thread, i);
        lua_xmove(thread, L, 1);
        visit_top(walk);
        lua_xmove(L, thread, 1);
        lua_replace(thread, i);
    }
}

// The object is on top of the stack, and stays there.
static void traverse(HeapWalk *walk, int object, int type) {
    lua_State *L = walk->L;
    if (type == LUA_TTABLE) {
        traverse_table(walk, object);
    } else if (type == LUA_TFUNCTION) {
        for (int i = 1; lua_getupvalue(L, object, i); i++, lua_settop(L, object))
            if (visit_top(walk)) lua_setupvalue(L, object, i);
    } else if (type == LUA_TUSERDATA) {
        for (int i = 1; lua_getiuservalue(L, object, i) != LUA_TNONE; i++, lua_settop(L, object))
            if (visit_top(walk)) lua_setiuservalue(L, object, i);
    } else {
        traverse_thread(walk, lua_tothread(L, object));
    }
    if (lua_getmetatable(L, object) && visit(walk, LUA_TTABLE, false))
        finalizers_set_metatable(L, object);
    lua_settop(L, object);
}

static void mark_swaps(HeapWalk *walk) {
    lua_State *L = walk->L;
    for (lua_pushnil(L); lua_next(L, walk->swaps); lua_pop(L, 1)) {
        Marks marks = marks_of(walk, lua_topointer(L, -2));
        *marks.swapped |= marks.bit;
    }
    Marks own = marks_of(walk, lua_topointer(L, walk->swaps));
    *own.visited |= own.bit;
}

// A new function takes the old one's serial, so it prints the same and keeps its place among keys.
static void pass_serials(const HeapWalk *walk) {
    lua_State *L = walk->L;
    for (lua_pushnil(L); lua_next(L, walk->swaps); lua_pop(L, 1))
        if (lua_isfunction(L, -2) && slot_is_lua_function(L, -1) &&
            reload_has_made(walk->reload, -1))
            heap_header(lua_topointer(L, -1))->serial = vm_serial(L, -2);
    vm_order_by_serials(L);
}

// Pops one of reload's own tables.
static void put_off_record(HeapWalk *walk) {
    Marks marks = marks_of(walk, lua_topointer(walk->L, -1));
    *marks.visited |= marks.bit;
    lua_istable(walk->L, -1) ? put_off(walk->L, walk->idle) : lua_pop(walk->L, 1);
}

static void put_off_run(HeapWalk *walk, const UnitRun *run) {
    for (int i = 0; run && i < 2; i++) {
        lua_rawgetp(walk->L, LUA_REGISTRYINDEX, i ? (const void *)run : &run->snapshot.entries);
        put_off_record(walk);
    }
}

static void empty_list(HeapWalk *walk, int list) {
    lua_State *L = walk->L;
    for (lua_Integer last; (last = (lua_Integer)lua_rawlen(L, list)) > 0; lua_pop(L, 1)) {
        int type = lua_rawgeti(L, list, last);
        lua_pushnil(L);
        lua_rawseti(L, list, last);
        traverse(walk, lua_gettop(L), type);
    }
}

// Whether any function of the script but its top level has changed.
static bool has_new_functions(Reload *reload, Script *script) {
    lua_State *L = reload->scratch.L;
    const Version *old = script->current;
    bool is_new = !old || old->lineages.count != script->edit->lineages.count;
    if (is_new) return true;
    version_push_chunk(L, &reload->scripts, script, script->current);
    for (int i = 1, top = lua_gettop(L); !is_new && i < (int)old->lineages.count;
         i++, lua_settop(L, top)) {
        lua_pushinner(L, i);
        is_new = !closure_push_successor(reload, script, old->lineages.items[i]) ||
                 lua_tocode(L, -1)->fingerprint != lua_tocode(L, -2)->fingerprint;
    }
    lua_pop(L, 1);
    return is_new;
}

void walk_heap(Reload *reload) {
    lua_State *L = reload->scratch.L;
    ARRAY_EACH (Script *, script, &reload->attempt.edited)
        reload->attempt.needs_walk |= has_new_functions(reload, *script);
    if (!reload->attempt.needs_walk) return;
    luaL_checkstack(L, MAX_DEPTH * STACK_PER_LEVEL + 2 * LUA_MINSTACK, NULL);
    int top = lua_gettop(L);
    HeapWalk walk = {reload, L, top + 1, top + 2, top + 3};
    reload_push_swaps(L);
    lua_newtable(L);
    lua_newtable(L);
    journal_push_originals(L);
    put_off_record(&walk);
    ARRAY_EACH (UnitRun *, run, &reload->units) put_off_run(&walk, *run);
    ARRAY_EACH (Unit, unit, &reload->attempt.units)
        put_off_run(&walk, unit->base), put_off_run(&walk, unit->edit);
    lua_pushglobaltable(L);
    walk.globals = lua_topointer(L, -1);
    mark_swaps(&walk);
    lua_pushliteral(L, "");
    if (lua_getmetatable(L, -1)) visit_top(&walk);
    lua_pushvalue(L, LUA_REGISTRYINDEX);
    visit_top(&walk);
    empty_list(&walk, walk.waiting);
    walk.is_idle = true;
    empty_list(&walk, walk.waiting = walk.idle);
    pass_serials(&walk);
    lua_settop(L, top);
}

// Replaces the value on top of the stack, if it has a replacement.
static bool swap_top(lua_State *L, int swaps) {
    if (lua_type(L, -1) < LUA_TTABLE) return false;
    lua_pushvalue(L, -1);
    bool found = lua_rawget(L, swaps) != LUA_TNIL;
    lua_remove(L, found ? -2 : -1);
    return found;
}

void walk_shallow(lua_State *L, int object, int swaps) {
    int moves = lua_gettop(L) + 1, key = moves + 1;
    lua_settop(L, key);
    for (; lua_istable(L, object) && lua_next(L, object); lua_settop(L, key)) {
        lua_pushvalue(L, key);
        lua_insert(L, -2);
        if (swap_top(L, swaps)) lua_rawset(L, object);
        lua_pushvalue(L, key);
        if (swap_top(L, swaps)) plan_move(L, moves, key);
    }
    if (!lua_isnil(L, moves)) move_keys(L, object, moves);
    slot_push_inner_key(L);
    slot_push_inner_key(L);
    slot_get(L, object);
    if (swap_top(L, swaps)) slot_set(L, object);
    lua_settop(L, moves - 1);
}
