// An object that one place holds is matched at once. One that several hold may be claimed by
// several, as when `current = states.idle` becomes `current = states.walk`, so those claims wait
// and are then settled with the best supported first.
#include "reload/match.h"

#include "core/sort.h"

// After this many rounds each one settles every claim, so that long chains stay cheap.
enum { CAREFUL_ROUNDS = 64 };

typedef struct {
    NodePair pair;
    uint32_t order, votes;
    bool is_unanimous; // No place that holds one of the two disagrees.
    bool looks_same;
} Claim;

typedef struct {
    Match match;
    size_t expanded;
    ARRAY(Claim) claims;
    KeyMap claim_places;
    ARRAY(int) by_content; // Pairs whose lists and object keys are yet to be looked at.
    int parent;
} Matcher;

static uint64_t canonical(const Match *m, uint64_t identity) {
    uint64_t replaced = key_map_get(&m->reload->attempt.replaced, identity);
    return replaced ? replaced : identity;
}

uint64_t match_old_identity(const Match *m, Value value) {
    return canonical(m, identity_of_value(m->old, value));
}

uint64_t match_new_identity(const Match *m, Value value) {
    uint32_t twin = value.kind == VALUE_OBJECT ? new_node(m, (uint32_t)value.bits)->twin : 0;
    if (twin) return match_old_identity(m, value_of_node(twin));
    return canonical(m, identity_of_value(m->new, value));
}

uint64_t match_live_identity(const Match *m, int index) {
    return canonical(m, identity_on_stack(m->scratch->L, index));
}

static void add_entry_pair(Match *m, const SnapshotEntry *old, const SnapshotEntry *new) {
    SCRATCH_PUSH(m->scratch, &m->entry_pairs, (EntryPair){old, new});
}

static void pair_object_keys(Match *m, const SnapshotEntry *old, size_t old_count,
                             const SnapshotEntry *new, size_t new_count) {
    KeyMap places = {0};
    bool *taken = SCRATCH_NEW(m->scratch, bool, old_count);
    for (size_t i = 0; i < old_count; i++)
        key_map_put(m->scratch, &places, match_old_identity(m, old[i].key), i + 1);
    for (size_t j = 0; j < new_count; j++) {
        uint64_t place = key_map_get(&places, match_new_identity(m, new[j].key));
        if (place) taken[place - 1] = true;
        add_entry_pair(m, place ? &old[place - 1] : NULL, &new[j]);
    }
    for (size_t i = 0; i < old_count; i++)
        if (!taken[i]) add_entry_pair(m, &old[i], NULL);
}

void match_entries(Match *m, const NodePair *pair) {
    const SnapshotNode *from = old_node(m, pair->old), *to = new_node(m, pair->new);
    const SnapshotEntry *old = node_entries(m->old, from), *new = node_entries(m->new, to);
    bool is_list = match_is_list(m, pair);
    uint32_t i = is_list ? from->length : 0, j = is_list ? to->length : 0;
    m->entry_pairs.count = 0;
    for (;;) {
        uint32_t old_kind = i < from->count ? old[i].key.kind : VALUE_OBJECT;
        uint32_t new_kind = j < to->count ? new[j].key.kind : VALUE_OBJECT;
        if (old_kind == VALUE_OBJECT && new_kind == VALUE_OBJECT) break;
        bool takes_old = old_kind != new_kind ? old_kind < new_kind : old[i].order <= new[j].order;
        bool takes_new = old_kind != new_kind ? new_kind < old_kind : new[j].order <= old[i].order;
        add_entry_pair(m, takes_old ? &old[i++] : NULL, takes_new ? &new[j++] : NULL);
    }
    if (i < from->count || j < to->count)
        pair_object_keys(m, old ? old + i : NULL, from->count - i, new ? new + j : NULL,
                         to->count - j);
}

static bool can_match(const Match *m, const NodePair *pair) {
    const SnapshotNode *old = old_node(m, pair->old), *new = new_node(m, pair->new);
    return pair->old && pair->new && !old->twin && !new->twin && old->kind == new->kind &&
           (old->kind != NODE_OPAQUE || old->lineage == new->lineage || !old->lineage);
}

static void accept(Match *m, NodePair pair) {
    if (!can_match(m, &pair)) return;
    old_node(m, pair.old)->twin = pair.new;
    new_node(m, pair.new)->twin = pair.old;
    SCRATCH_PUSH(m->scratch, &m->pairs, pair);
}

static NodePair pair_of(const Match *m, Value old, Value new) {
    return (NodePair){value_made(m->old, old), value_made(m->new, new), .parent = -1};
}

// Nodes are numbered in no fixed order, so this must not collide: it is one to one.
static uint64_t key_of_pair(const NodePair *pair) {
    return hash_mix(0, (uint64_t)pair->old << 32 | pair->new);
}

static void claim(Matcher *matcher, NodePair pair) {
    Match *m = &matcher->match;
    if (!can_match(m, &pair)) return;
    if (old_node(m, pair.old)->references == 1 && new_node(m, pair.new)->references == 1) {
        accept(m, pair);
        return;
    }
    uint64_t key = key_of_pair(&pair);
    uint64_t place = key_map_get(&matcher->claim_places, key);
    if (place == 0) {
        SCRATCH_PUSH(m->scratch, &matcher->claims, (Claim){pair, (uint32_t)matcher->claims.count});
        place = matcher->claims.count;
        key_map_put(m->scratch, &matcher->claim_places, key, place);
    }
    matcher->claims.items[place - 1].votes++;
}

static void claim_child(void *context, Value old, Value new, Value key) {
    Matcher *matcher = context;
    NodePair pair = pair_of(&matcher->match, old, new);
    pair.parent = matcher->parent;
    pair.key = key;
    claim(matcher, pair);
}

static bool needs_content(const Snapshot *snapshot, const SnapshotNode *node) {
    const SnapshotEntry *entries = node_entries(snapshot, node);
    for (uint32_t i = 0; i < node->length; i++)
        if (value_made(snapshot, entries[i].value)) return true;
    return node->count > 0 && entries[node->count - 1].key.kind == VALUE_OBJECT;
}

static void expand_pairs(Matcher *matcher) {
    Match *m = &matcher->match;
    while (matcher->expanded < m->pairs.count) {
        matcher->parent = (int)matcher->expanded++;
        NodePair pair = m->pairs.items[matcher->parent];
        match_entries(m, &pair);
        ARRAY_EACH (EntryPair, both, &m->entry_pairs)
            if (both->old && both->new && both->new->key.kind != VALUE_OBJECT)
                claim_child(matcher, both->old->value, both->new->value, both->new->key);
        if (needs_content(m->old, old_node(m, pair.old)) &&
            needs_content(m->new, new_node(m, pair.new)))
            SCRATCH_PUSH(m->scratch, &matcher->by_content, matcher->parent);
    }
}

static void match_contents(Matcher *matcher) {
    Match *m = &matcher->match;
    ARRAY_EACH (int, place, &matcher->by_content) {
        NodePair pair = m->pairs.items[matcher->parent = *place];
        match_by_content(m, &pair, claim_child, matcher);
    }
    matcher->by_content.count = 0;
}

static int compare_claims(const void *a, const void *b) {
    const Claim *first = a, *second = b;
    if (first->is_unanimous != second->is_unanimous) return first->is_unanimous ? -1 : 1;
    if (first->votes != second->votes) return first->votes > second->votes ? -1 : 1;
    if (first->looks_same != second->looks_same) return first->looks_same ? -1 : 1;
    return first->order < second->order ? -1 : 1;
}

static void weigh(const Match *m, Claim *claim) {
    const SnapshotNode *old = old_node(m, claim->pair.old), *new = new_node(m, claim->pair.new);
    claim->looks_same = match_content_hash(m, false, value_of_node(claim->pair.old)) ==
                        match_content_hash(m, true, value_of_node(claim->pair.new));
    bool same_function = old->kind == NODE_FUNCTION && old->lineage && claim->looks_same;
    claim->is_unanimous = claim->votes >= MIN(old->references, new->references) || same_function;
}

// Accepts the claims of the best rank that there is; with `only_sure`, no others than unanimous
// ones. Returns whether it accepted any.
static bool settle(Matcher *matcher, bool only_sure, bool all_at_once) {
    Match *m = &matcher->match;
    Claim *claims = matcher->claims.items;
    size_t count = 0, accepted = m->pairs.count;
    ARRAY_EACH (Claim, claim, &matcher->claims) {
        if (!can_match(m, &claim->pair)) continue;
        weigh(m, claim);
        claims[count++] = *claim;
    }
    sort_stable(claims, count, sizeof *claims, compare_claims);
    bool wants_sure = count > 0 && (only_sure || claims->is_unanimous);
    bool wants_same = false;
    for (size_t i = 0; i < count; i++) wants_same |= claims[i].looks_same;
    matcher->claims.count = 0;
    matcher->claim_places = (KeyMap){0};
    for (size_t i = 0; i < count; i++) {
        Claim claim = claims[i];
        if (all_at_once || (wants_sure ? claim.is_unanimous : claim.looks_same || !wants_same)) {
            accept(m, claim.pair);
            continue;
        }
        claim.order = (uint32_t)matcher->claims.count;
        claims[matcher->claims.count++] = claim;
        key_map_put(m->scratch, &matcher->claim_places, key_of_pair(&claim.pair),
                    matcher->claims.count);
    }
    return m->pairs.count > accepted;
}

typedef ARRAY(const Root *) Roots;

// The old root of the same name. Of locals that share one, the first is the first, and so on; when
// their number has changed, the functions that use them decide, and `*is_sure` is false.
static const Root *namesake(const Roots *old, const Roots *new, size_t place, bool *is_sure) {
    const Root *root = new->items[place], *found = NULL;
    size_t rank = 0, new_count = 0, old_count = 0;
    for (size_t i = 0; i < new->count; i++) {
        if (root->name != new->items[i]->name) continue;
        rank += i < place;
        new_count++;
    }
    for (size_t i = 0; i < old->count; i++)
        if (root->name == old->items[i]->name && old_count++ == rank) found = old->items[i];
    *is_sure = old_count == new_count;
    return found;
}

static Value value_in(const Snapshot *snapshot, uint32_t variable) {
    const SnapshotEntry *entry = node_entries(snapshot, &snapshot->nodes.items[variable]);
    return entry ? entry->value : (Value){0, VALUE_NIL};
}

static void match_root(Matcher *matcher, const Root *old, const Root *new, bool is_sure) {
    Match *m = &matcher->match;
    NodePair pair = pair_of(m, old->value, new->value);
    pair.root = new;
    if (!is_sure) {
        claim(matcher, pair);
        return;
    }
    size_t place = m->pairs.count;
    accept(m, pair);
    const OutlineLocal *from = root_local(m->old_run, old), *to = root_local(m->new_run, new);
    if (place == m->pairs.count || !from || !to || !from->is_home || !to->is_home) return;
    NodePair held = pair_of(m, value_in(m->old, pair.old), value_in(m->new, pair.new));
    held.root = new;
    accept(m, held);
}

static Roots *roots_by_file(Scratch *scratch, const UnitRun *run) {
    Roots *roots = SCRATCH_NEW(scratch, Roots, run->files.count);
    ARRAY_EACH (const Root, root, &run->roots) SCRATCH_PUSH(scratch, &roots[root->file], root);
    return roots;
}

static void match_roots(Matcher *matcher) {
    Match *m = &matcher->match;
    const Roots *old = roots_by_file(m->scratch, m->old_run);
    const Roots *new = roots_by_file(m->scratch, m->new_run);
    for (int results = 1; results >= 0; results--) {
        for (size_t file = 0; file < m->new_run->files.count; file++) {
            int earlier = m->new_run->files.items[file].earlier;
            for (size_t i = 0; earlier >= 0 && i < new[file].count; i++) {
                if ((new[file].items[i]->name == NULL) != results) continue;
                bool is_sure;
                const Root *root = namesake(&old[earlier], &new[file], i, &is_sure);
                if (root) match_root(matcher, root, new[file].items[i], is_sure);
            }
        }
    }
}

// The node of a table that the old run made and the new one could only write to, as happens to the
// data of an entity, or 0.
static uint32_t made_table_at(const Match *m, KeyMap *tables, const void *address) {
    if (m->new_run->kind != RUN_BASE || m->old_run->calls.count == 0) return 0;
    bool is_listed = tables->count > 0;
    for (uint32_t node = 1; !is_listed && node < m->old->nodes.count; node++)
        if (old_node(m, node)->kind == NODE_TABLE)
            key_map_put(m->scratch, tables, key_of(old_node(m, node)->address), node);
    return (uint32_t)key_map_get(tables, key_of(address));
}

static void match_writes(Match *m) {
    KeyMap written = {0}, tables = {0};
    ARRAY_EACH (uint32_t, node, &m->old->writes)
        key_map_put(m->scratch, &written, key_of(old_node(m, *node)->address), *node);
    ARRAY_EACH (uint32_t, node, &m->new->writes) {
        const void *address = new_node(m, *node)->address;
        uint32_t old = (uint32_t)key_map_get(&written, key_of(address));
        if (old)
            old_node(m, old)->twin = *node;
        else
            old = made_table_at(m, &tables, address);
        SCRATCH_PUSH(m->scratch, &m->pairs, (NodePair){old, *node, .parent = -1});
    }
    ARRAY_EACH (uint32_t, node, &m->old->writes)
        if (!old_node(m, *node)->twin)
            SCRATCH_PUSH(m->scratch, &m->pairs, (NodePair){*node, 0, .parent = -1});
}

// The arguments of a call that was kept are the same by their places.
static void match_arguments(Matcher *matcher) {
    Match *m = &matcher->match;
    ARRAY_EACH (const Call, call, &m->new_run->calls) {
        if (call->earlier < 0) continue;
        NodePair records = pair_of(m, m->old_run->calls.items[call->earlier].record, call->record);
        if (!records.old || !records.new) continue;
        match_entries(m, &records);
        ARRAY_EACH (EntryPair, both, &m->entry_pairs)
            if (both->old && both->new)
                claim(matcher, pair_of(m, both->old->value, both->new->value));
    }
}

static void match_all_reachable(Matcher *matcher) {
    for (int round = 0;; round++) {
        expand_pairs(matcher);
        bool hurry = round >= CAREFUL_ROUNDS;
        if (!hurry && settle(matcher, true, false)) continue;
        if (matcher->by_content.count > 0)
            match_contents(matcher);
        else if (!settle(matcher, false, hurry))
            return;
    }
}

Match match_runs(Reload *reload, UnitRun *old, UnitRun *new) {
    Matcher matcher = {{reload, &reload->scratch, old, new, &old->snapshot, &new->snapshot}};
    ARRAY_EACH (SnapshotNode, node, &old->snapshot.nodes) node->twin = 0;
    match_roots(&matcher);
    match_writes(&matcher.match);
    match_all_reachable(&matcher);
    match_arguments(&matcher);
    match_all_reachable(&matcher);
    return matcher.match;
}
