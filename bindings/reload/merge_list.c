// Three lists meet here: the old source's, the new source's, and the one that the game has made of
// the old. The edit is the difference between the first two.
#include "reload/diff.h"
#include "reload/merge.h"
#include "reload/slot.h"

typedef struct {
    Match *match;
    lua_State *L;
    int live;
    bool is_insertions; // The items are only those that top levels put into another's list.
    const SnapshotEntry *old, *new;
    int old_count, new_count, live_count;
    uint64_t *old_keys, *new_keys, *live_keys;
} Lists;

static bool all_plain(const SnapshotEntry *entries, int count) {
    for (int i = 0; i < count; i++)
        if (entries[i].value.kind == VALUE_OBJECT) return false;
    return true;
}

static bool is_unedited(const Lists *lists) {
    if (lists->old_count != lists->new_count) return false;
    for (int i = 0; i < lists->old_count; i++)
        if (match_old_identity(lists->match, lists->old[i].value) !=
            match_new_identity(lists->match, lists->new[i].value))
            return false;
    return true;
}

static void merge_by_index(const Lists *lists, const NodePair *pair) {
    const Match *m = lists->match;
    lua_State *L = lists->L;
    for (int i = 0; i < lists->old_count; i++) {
        uint64_t before = match_old_identity(m, lists->old[i].value);
        uint64_t after = match_new_identity(m, lists->new[i].value);
        if (before == after) continue;
        lua_pushinteger(L, i + 1);
        lua_rawgeti(L, lists->live, i + 1);
        uint64_t running = match_live_identity(m, -1);
        if (running != before && running != after) report_overwritten(m, pair, lists->new[i].key);
        lua_pop(L, 1);
        snapshot_push(L, m->new, lists->new[i].value);
        journal_set(L, lists->live);
    }
}

// The game may have left holes where the source had items.
static int live_length(const Lists *lists) {
    lua_State *L = lists->L;
    int length = 0;
    for (int i = 1;; i++) {
        bool is_nil = lua_rawgeti(L, lists->live, i) == LUA_TNIL;
        lua_pop(L, 1);
        if (!is_nil)
            length = i;
        else if (i > lists->old_count || lists->is_insertions)
            return length;
    }
}

static void read_keys(Lists *lists) {
    const Match *m = lists->match;
    lists->live_count = live_length(lists);
    lists->old_keys = SCRATCH_NEW(m->scratch, uint64_t, (size_t)lists->old_count);
    lists->new_keys = SCRATCH_NEW(m->scratch, uint64_t, (size_t)lists->new_count);
    lists->live_keys = SCRATCH_NEW(m->scratch, uint64_t, (size_t)lists->live_count);
    for (int i = 0; i < lists->old_count; i++)
        lists->old_keys[i] = match_old_identity(m, lists->old[i].value);
    for (int i = 0; i < lists->new_count; i++)
        lists->new_keys[i] = match_new_identity(m, lists->new[i].value);
    for (int i = 0; i < lists->live_count; i++) {
        lua_rawgeti(lists->L, lists->live, i + 1);
        lists->live_keys[i] = match_live_identity(m, -1);
        lua_pop(lists->L, 1);
    }
}

// A plain item may have become any other plain value. An object is itself or is gone.
static int may_have_changed(void *context, int old_place, int live_place) {
    const Lists *lists = context;
    int type = lua_rawgeti(lists->L, lists->live, live_place + 1);
    lua_pop(lists->L, 1);
    return lists->old[old_place].value.kind != VALUE_OBJECT && type <= LUA_TSTRING;
}

// Where each old item is in the game's list now.
static Diff locate(Lists *lists) {
    Diff diff =
        diff_start(lists->match->scratch, (size_t)lists->old_count, (size_t)lists->live_count);
    bool are_counters = !lists->is_insertions && lists->old_count == lists->live_count;
    for (int i = 0; i < lists->old_count; i++)
        are_counters &= lists->old[i].value.kind < VALUE_STRING;
    if (are_counters) {
        for (int i = 0; i < lists->old_count; i++) diff_pair(&diff, i, i);
        return diff;
    }
    diff_in_order(&diff, lists->old_keys, lists->live_keys);
    diff_moved(&diff, lists->old_keys, lists->live_keys);
    if (!lists->is_insertions) diff_alike(&diff, may_have_changed, lists);
    return diff;
}

// For each new item, how many of the game's items come before it, or -1 if it is not to be put in.
// An item follows the one that it follows in the source.
static int *plan_insertions(const Lists *lists, const Diff *edit, const Diff *places) {
    int *after = SCRATCH_NEW(lists->match->scratch, int, (size_t)lists->new_count);
    int anchor = lists->is_insertions ? lists->live_count : 0;
    for (int i = lists->old_count - 1; lists->is_insertions && i >= 0; i--)
        if (places->new_of[i] >= 0) anchor = places->new_of[i];
    for (int j = 0, old = 0; j < lists->new_count; j++) {
        after[j] = edit->old_of[j] < 0 ? anchor : -1;
        if (edit->old_of[j] < 0) {
            // It takes the place of a removed item, if one stood here.
            if (old == lists->old_count || edit->new_of[old] >= 0) continue;
            if (places->new_of[old] >= 0) after[j] = anchor = places->new_of[old] + 1;
            old++;
            continue;
        }
        old = edit->old_of[j] + 1;
        if (places->new_of[old - 1] >= 0) anchor = places->new_of[old - 1] + 1;
    }
    return after;
}

static void merge_by_content(Lists *lists) {
    lua_State *L = lists->L;
    Scratch *scratch = lists->match->scratch;
    read_keys(lists);
    Diff edit = diff_start(scratch, (size_t)lists->old_count, (size_t)lists->new_count);
    diff_in_order(&edit, lists->old_keys, lists->new_keys);
    Diff places = locate(lists);
    int *after = plan_insertions(lists, &edit, &places);
    bool *removed = SCRATCH_NEW(scratch, bool, (size_t)lists->live_count);
    for (int i = 0; i < lists->old_count; i++)
        if (edit.new_of[i] < 0 && places.new_of[i] >= 0) removed[places.new_of[i]] = true;
    diff_moved(&edit, lists->old_keys, lists->new_keys);

    // Chains of the new items to put in at each place, as numbers from 1.
    int *first = SCRATCH_NEW(scratch, int, (size_t)lists->live_count + 1);
    int *next = SCRATCH_NEW(scratch, int, (size_t)lists->new_count);
    for (int j = lists->new_count - 1; j >= 0; j--) {
        bool is_gone = edit.old_of[j] >= 0 && places.new_of[edit.old_of[j]] < 0;
        if (after[j] < 0 || is_gone) continue;
        next[j] = first[after[j]];
        first[after[j]] = j + 1;
    }
    lua_newtable(L);
    lua_Integer length = 0;
    for (int place = 0; place <= lists->live_count; place++) {
        for (int j = first[place] - 1; j >= 0; j = next[j] - 1) {
            int moved = edit.old_of[j];
            if (moved >= 0)
                lua_rawgeti(L, lists->live, places.new_of[moved] + 1);
            else
                snapshot_push(L, lists->match->new, lists->new[j].value);
            lua_rawseti(L, -2, ++length);
        }
        if (place == lists->live_count || removed[place]) continue;
        lua_rawgeti(L, lists->live, place + 1);
        lua_rawseti(L, -2, ++length);
    }
    for (lua_Integer i = 1; i <= MAX(length, lists->live_count); i++) {
        lua_pushinteger(L, i);
        lua_rawgeti(L, -2, i);
        journal_set(L, lists->live);
    }
    lua_pop(L, 1);
}

void merge_list(Match *m, const NodePair *pair, int live) {
    const SnapshotNode *old = old_node(m, pair->old), *new = new_node(m, pair->new);
    Lists lists = {m, m->scratch->L, live, .is_insertions = old->kind == NODE_WRITES};
    lists.old = node_entries(m->old, old);
    lists.new = node_entries(m->new, new);
    lists.old_count = (int)old->length;
    lists.new_count = (int)new->length;
    if (is_unedited(&lists)) return;
    if (!lists.is_insertions && lists.old_count == lists.new_count &&
        all_plain(lists.old, lists.old_count) && all_plain(lists.new, lists.new_count))
        merge_by_index(&lists, pair);
    else
        merge_by_content(&lists);
}
