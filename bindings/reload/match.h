// Finds which object of one run is which of the run that it repeats: locals by name, fields by key,
// list items by content.
#pragma once

#include "reload/unit.h"

typedef struct {
    uint32_t old, new; // Nodes. For writes, either may be 0.
    // How it was reached, to name it: by `key` from the pair `parent`, or else from `root`.
    int parent;
    Value key;
    const Root *root;
} NodePair;

typedef struct {
    const SnapshotEntry *old, *new; // Either may be NULL.
} EntryPair;

typedef struct {
    Reload *reload;
    Scratch *scratch;
    const UnitRun *old_run, *new_run;
    Snapshot *old, *new;
    ARRAY(NodePair) pairs; // In an order that depends on no address.
    ARRAY(EntryPair) entry_pairs;
} Match;

// Sets the nodes' twins.
Match match_runs(Reload *reload, UnitRun *old, UnitRun *new);

static inline SnapshotNode *old_node(const Match *m, uint32_t node) {
    return &m->old->nodes.items[node];
}
static inline SnapshotNode *new_node(const Match *m, uint32_t node) {
    return &m->new->nodes.items[node];
}

// Whether the pair's items 1, 2, 3 and so on are a list in both runs.
static inline bool match_is_list(const Match *m, const NodePair *pair) {
    return !old_node(m, pair->old)->is_sparse && !new_node(m, pair->new)->is_sparse;
}
// Fills `entry_pairs` with the pair's entries by key, but for the items of a list.
void match_entries(Match *m, const NodePair *pair);

// Identities by which twins are the same, and so are a replaced function and its replacement.
uint64_t match_old_identity(const Match *m, Value value);
uint64_t match_new_identity(const Match *m, Value value);
uint64_t match_live_identity(const Match *m, int index);

// match_content.c. Calls `found` for the objects among the pair's list items and keys that are
// alike, and for the values under keys that are twins.
typedef void (*MatchFound)(void *context, Value old, Value new, Value key);
void match_by_content(Match *m, const NodePair *pair, MatchFound found, void *context);
// Equal for objects that look the same; `is_new` says which snapshot has the value.
uint64_t match_content_hash(const Match *m, bool is_new, Value value);
