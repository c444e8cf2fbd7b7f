#include "reload/merge.h"

#include "reload/slot.h"

static void push_old(const Match *m, Value value) { snapshot_push(m->scratch->L, m->old, value); }
static void push_new(const Match *m, Value value) { snapshot_push(m->scratch->L, m->new, value); }

// Whether the new node has a twin that is one of the game's objects.
static bool has_live_twin(const Match *m, const SnapshotNode *node) {
    return node->twin && !old_node(m, node->twin)->is_stand_in;
}

// A copy that is thrown away must not run a finalizer meant for the object that it copies.
static void disarm(lua_State *L) {
    if (!lua_istable(L, -1) || luaL_getmetafield(L, -1, "__gc") == LUA_TNIL) return;
    lua_pop(L, 1);
    lua_pushnil(L);
    lua_setmetatable(L, -2);
}

static void bind_to_twin(const Match *m, uint32_t node) {
    push_old(m, value_of_node(new_node(m, node)->twin));
    snapshot_rebind(m->scratch->L, m->new, node);
}

void merge_bind_base(Reload *reload, UnitRun *base) {
    lua_State *L = reload->scratch.L;
    Match m = match_runs(reload, base->earlier, base);
    for (uint32_t i = 1; i < base->snapshot.nodes.count; i++) {
        SnapshotNode *node = new_node(&m, i);
        if (node->kind < NODE_TABLE) continue;
        push_new(&m, value_of_node(i));
        disarm(L);
        lua_pop(L, 1);
        node->is_stand_in = !has_live_twin(&m, node);
        if (!node->is_stand_in) bind_to_twin(&m, i);
    }
}

// Makes a new function use the game's variables. Returns whether it then has just those of `old`,
// which is a stack index or 0.
static bool join_variables(const Match *m, uint32_t place, int old) {
    lua_State *L = m->scratch->L;
    const SnapshotNode *node = new_node(m, place);
    const SnapshotEntry *entries = node_entries(m->new, node);
    push_new(m, value_of_node(place));
    int function = lua_gettop(L);
    bool same = old != 0;
    for (int upvalue = 1; upvalue <= (int)node->count; upvalue++) {
        const void *address = lua_upvalueid(L, function, upvalue);
        for (uint32_t i = 0; i < node->count; i++) {
            const SnapshotNode *variable = new_node(m, (uint32_t)entries[i].value.bits);
            if (variable->address != address || !has_live_twin(m, variable)) continue;
            push_old(m, value_of_node(variable->twin));
            lua_upvaluejoin(L, function, upvalue, -1, 1);
            lua_pop(L, 1);
        }
        same = same && lua_upvalueid(L, function, upvalue) == lua_upvalueid(L, old, upvalue);
    }
    lua_pop(L, 1);
    return same;
}

// An old function stays only if nothing about it has changed.
static void settle_function(const Match *m, uint32_t place) {
    lua_State *L = m->scratch->L;
    const SnapshotNode *node = new_node(m, place);
    if (!has_live_twin(m, node)) {
        join_variables(m, place, 0);
        return;
    }
    push_old(m, value_of_node(node->twin));
    int old = lua_gettop(L);
    bool same_variables = join_variables(m, place, old);
    push_new(m, value_of_node(place));
    if (same_variables && node->content && node->content == old_node(m, node->twin)->content) {
        lua_insert(L, old);
        bind_to_twin(m, place);
    } else {
        key_map_put(m->scratch, &m->reload->attempt.replaced, identity_on_stack(L, -1),
                    identity_on_stack(L, old));
        m->reload->attempt.needs_walk = true;
    }
    reload_add_swap(L);
}

// Afterwards each new node stands for the object that the game will have.
static void bind_edit(const Match *m) {
    lua_State *L = m->scratch->L;
    uint32_t count = (uint32_t)m->new->nodes.count;
    bool has_new_coroutines = false;
    for (uint32_t i = 1; i < count; i++) {
        const SnapshotNode *node = new_node(m, i);
        if (node->kind == NODE_FUNCTION) settle_function(m, i);
        has_new_coroutines |= node->kind == NODE_OPAQUE && !has_live_twin(m, node);
    }
    m->reload->attempt.needs_walk |= has_new_coroutines;
    ARRAY_EACH (const NodePair, pair, &m->pairs) {
        const SnapshotNode *node = new_node(m, pair->new);
        if (node->kind < NODE_TABLE || node->kind == NODE_FUNCTION || !has_live_twin(m, node))
            continue;
        push_new(m, value_of_node(pair->new));
        disarm(L);
        // A copy that only another copy holds goes with it, and the walk need not look for it.
        bool is_private = node->references == 1 && pair->parent >= 0 && !has_new_coroutines &&
                          !old_node(m, m->pairs.items[pair->parent].old)->is_stand_in;
        if (node->kind == NODE_VARIABLE || is_private) {
            lua_pop(L, 1);
        } else {
            push_old(m, value_of_node(node->twin));
            reload_add_swap(L);
        }
        bind_to_twin(m, pair->new);
    }
    reload_push_swaps(L);
    for (uint32_t i = 1; i < count; i++) {
        const SnapshotNode *node = new_node(m, i);
        if ((node->kind != NODE_TABLE && node->kind != NODE_VARIABLE) || has_live_twin(m, node))
            continue;
        push_new(m, value_of_node(i));
        walk_shallow(L, lua_gettop(L), lua_gettop(L) - 1);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

// What a key held before the run wrote to it.
static Value former_value(const SnapshotNode *node, const SnapshotEntry *entry) {
    return node->kind == NODE_WRITES ? entry[node->count].value : (Value){0, VALUE_NIL};
}

static bool is_replaced_function(const Match *m, Value value) {
    const SnapshotNode *node = new_node(m, value_made(m->new, value));
    return node->kind == NODE_FUNCTION && has_live_twin(m, node) &&
           node->address != old_node(m, node->twin)->address;
}

static void push_live(const Match *m, const Snapshot *keys, Value key, int live) {
    snapshot_push(m->scratch->L, keys, key);
    lua_pushvalue(m->scratch->L, -1);
    slot_get(m->scratch->L, live);
}

static void remove_entry(const Match *m, const NodePair *pair, const SnapshotEntry *old, int live) {
    lua_State *L = m->scratch->L;
    const SnapshotNode *node = old_node(m, pair->old);
    push_live(m, m->old, old->key, live);
    bool is_untouched = match_live_identity(m, -1) == match_old_identity(m, old->value);
    lua_pop(L, 1);
    // The game may have a use of its own for a place that the top level had only written to.
    bool had_value = former_value(node, old).kind != VALUE_NIL;
    if (!is_untouched && had_value) return;
    push_old(m, former_value(node, old));
    journal_set(L, live);
}

static void merge_entry(const Match *m, const NodePair *pair, EntryPair both, int live) {
    lua_State *L = m->scratch->L;
    const SnapshotEntry *old = both.old, *new = both.new;
    if (!new) {
        remove_entry(m, pair, old, live);
        return;
    }
    // Setting a global to nil was no write while it was nil, and is one now that it is not.
    if (!old && new->value.kind == VALUE_NIL && m->old_run->kind != RUN_BASE) return;
    uint64_t after = match_new_identity(m, new->value);
    uint64_t before = old ? match_old_identity(m, old->value)
                          : match_new_identity(m, former_value(new_node(m, pair->new), new));
    if (before == after && !is_replaced_function(m, new->value)) return;
    push_live(m, m->new, new->key, live);
    uint64_t running = match_live_identity(m, -1);
    if (before == after && running != before) return;
    if (running != before && running != after) report_overwritten(m, pair, new->key);
    lua_pop(L, 1);
    if (old && old->value.kind != VALUE_OBJECT && pair->root && new->key.kind == VALUE_INNER &&
        pair->root->name)
        startup_note_change(m->reload, m->new_run->files.items[pair->root->file].script,
                            text_bytes(pair->root->name));
    if (old && old->value.kind != VALUE_OBJECT && new->key.kind == VALUE_STRING)
        startup_note_change(m->reload, NULL, api_bytes(L, -1));
    push_new(m, new->value);
    journal_set(L, live);
}

static void merge_pair(Match *m, const NodePair *pair) {
    lua_State *L = m->scratch->L;
    const SnapshotNode *old = old_node(m, pair->old);
    if (old->is_stand_in || old->kind == NODE_FUNCTION || old->kind == NODE_OPAQUE) return;
    if (pair->old)
        push_old(m, value_of_node(pair->old));
    else
        push_new(m, value_of_node(pair->new));
    int live = lua_gettop(L);
    if (match_is_list(m, pair)) merge_list(m, pair, live);
    match_entries(m, pair);
    ARRAY_EACH (EntryPair, both, &m->entry_pairs) {
        merge_entry(m, pair, *both, live);
        lua_settop(L, live);
    }
    lua_pop(L, 1);
}

// Whether a call's arguments, or at `depth` 1 its options, name another object than before.
static bool names_another_object(Match *m, Value old, Value new, int depth) {
    NodePair pair = {value_made(m->old, old), value_made(m->new, new)};
    if (!pair.old || !pair.new) return false;
    const SnapshotNode *from = old_node(m, pair.old), *to = new_node(m, pair.new);
    if (depth > 0 && from->twin != pair.new) return from->twin && to->twin;
    if (depth == 2 || from->kind != NODE_TABLE) return false;
    const SnapshotEntry *olds = node_entries(m->old, from), *news = node_entries(m->new, to);
    for (uint32_t i = 0; i < MIN(from->count, to->count); i++)
        if (olds[i].order == news[i].order &&
            names_another_object(m, olds[i].value, news[i].value, depth + 1))
            return true;
    return false;
}

// Tables that look alike make a call seem unchanged, and only the match tells that it is not.
static void check_kept_calls(Match *m) {
    ARRAY_EACH (const Call, call, &m->new_run->calls) {
        if (call->earlier < 0 || !call->script) continue;
        if (names_another_object(m, m->old_run->calls.items[call->earlier].record, call->record, 0))
            report_stale(m->reload, call->script->path, call->line,
                         "the call of '%s' keeps the table that it was first given",
                         call->function->name);
    }
}

void merge_edit(Reload *reload, const Unit *unit) {
    Match m = match_runs(reload, unit->edit->earlier, unit->edit);
    check_kept_calls(&m);
    bind_edit(&m);
    ARRAY_EACH (NodePair, pair, &m.pairs) merge_pair(&m, pair);
}
