// Matches the objects that no name leads to: the items of lists, and keys that are objects.
#include "reload/diff.h"
#include "reload/match.h"

enum { HASH_DEPTH = 4, MAX_HASHED_ENTRIES = 256 };

typedef struct {
    const Match *match;
    const SnapshotEntry *old, *new;
    bool of_keys;
} Sides;

static uint64_t hash_value(const Match *m, bool is_new, Value value, int depth, bool is_top) {
    const Snapshot *snapshot = is_new ? m->new : m->old;
    uint32_t made = value_made(snapshot, value);
    const SnapshotNode *node = &snapshot->nodes.items[made];
    if (!made || node->twin)
        return is_new ? match_new_identity(m, value) : match_old_identity(m, value);
    uint64_t hash = hash_mix(node->kind, node->lineage);
    if (depth == 0) return hash;
    // What others hold too is looked at no deeper than its own fields.
    if (node->references > 1 && !is_top) depth = 1;
    // A function is known by its lineage, and told from others of it by its unmatched variables.
    bool is_function = node->kind == NODE_FUNCTION;
    const SnapshotEntry *entries = node_entries(snapshot, node);
    for (uint32_t i = 0; i < MIN(node->count, MAX_HASHED_ENTRIES); i++) {
        if (is_function && snapshot->nodes.items[entries[i].value.bits].twin) continue;
        hash += hash_mix(hash_value(m, is_new, entries[i].key, 0, false),
                         hash_value(m, is_new, entries[i].value, depth - 1, false));
    }
    return hash;
}

uint64_t match_content_hash(const Match *m, bool is_new, Value value) {
    return hash_value(m, is_new, value, HASH_DEPTH, true);
}

static Value side_value(const Sides *sides, const SnapshotEntry *entry) {
    return sides->of_keys ? entry->key : entry->value;
}

// A shared text, such as a name, says more than a shared number.
static int weight_of(const SnapshotEntry *entry) {
    return entry->value.kind == VALUE_STRING ? 4 : 1;
}

static int table_likeness(const Match *m, const SnapshotNode *from, const SnapshotNode *to) {
    const SnapshotEntry *old = node_entries(m->old, from), *new = node_entries(m->new, to);
    int shared = 0, total = 1;
    uint32_t j = 0, new_count = MIN(to->count, MAX_HASHED_ENTRIES);
    for (uint32_t i = 0; i < MIN(from->count, MAX_HASHED_ENTRIES); i++) {
        total += weight_of(&old[i]);
        while (j < new_count &&
               (new[j].key.kind == old[i].key.kind ? new[j].order < old[i].order
                                                   : new[j].key.kind < old[i].key.kind))
            j++;
        if (j < new_count && new[j].key.kind == old[i].key.kind &&new[j].order == old[i].order &&
            hash_value(m, false, old[i].value, 2, false) ==
                hash_value(m, true, new[j].value, 2, false))
            shared += weight_of(&old[i]);
    }
    return 1 + shared * (DIFF_SAME - 1) / total;
}

static int likeness(void *context, int old_place, int new_place) {
    const Sides *sides = context;
    const Match *m = sides->match;
    const SnapshotNode *old =
        old_node(m, value_made(m->old, side_value(sides, &sides->old[old_place])));
    const SnapshotNode *new =
        new_node(m, value_made(m->new, side_value(sides, &sides->new[new_place])));
    if (old->kind < NODE_TABLE || old->kind != new->kind || old->twin || new->twin) return 0;
    if (old->kind == NODE_TABLE) return table_likeness(m, old, new);
    return old->lineage == new->lineage ? DIFF_SAME : 1;
}

static uint64_t *hashes_of(const Sides *sides, bool is_new, size_t count) {
    uint64_t *hashes = SCRATCH_NEW(sides->match->scratch, uint64_t, count);
    const SnapshotEntry *entries = is_new ? sides->new : sides->old;
    for (size_t i = 0; i < count; i++)
        hashes[i] = match_content_hash(sides->match, is_new, side_value(sides, &entries[i]));
    return hashes;
}

static void align(Sides sides, size_t old_count, size_t new_count, MatchFound found,
                  void *context) {
    if (old_count == 0 || new_count == 0) return;
    Diff diff = diff_start(sides.match->scratch, old_count, new_count);
    const uint64_t *old_hashes = hashes_of(&sides, false, old_count);
    const uint64_t *new_hashes = hashes_of(&sides, true, new_count);
    diff_in_order(&diff, old_hashes, new_hashes);
    diff_moved(&diff, old_hashes, new_hashes);
    diff_alike(&diff, likeness, &sides);
    for (size_t j = 0; j < new_count; j++) {
        if (diff.old_of[j] < 0) continue;
        const SnapshotEntry *old = &sides.old[diff.old_of[j]], *new = &sides.new[j];
        if (sides.of_keys) found(context, old->key, new->key, new->key);
        found(context, old->value, new->value, new->key);
    }
}

static uint32_t first_object_key(const SnapshotEntry *entries, uint32_t count) {
    while (count > 0 && entries[count - 1].key.kind == VALUE_OBJECT) count--;
    return count;
}

void match_by_content(Match *m, const NodePair *pair, MatchFound found, void *context) {
    const SnapshotNode *from = old_node(m, pair->old), *to = new_node(m, pair->new);
    const SnapshotEntry *old = node_entries(m->old, from), *new = node_entries(m->new, to);
    if (match_is_list(m, pair))
        align((Sides){m, old, new, false}, from->length, to->length, found, context);
    uint32_t i = first_object_key(old, from->count), j = first_object_key(new, to->count);
    align((Sides){m, old + i, new + j, true}, from->count - i, to->count - j, found, context);
}
