// A picture of all that a run of top levels made, as it was when they ended. It keeps each object
// alive and knows which one it is, however the game changes it afterwards.
#pragma once

#include "reload/script.h"

typedef enum {
    VALUE_INTEGER, // First, so that a list's items lead its entries.
    VALUE_NIL,
    VALUE_FLAG,
    VALUE_FLOAT,
    VALUE_INNER, // The key of a table's metatable, and of a variable's value.
    VALUE_STRING,
    VALUE_OBJECT,
} ValueKind;

typedef struct __attribute__((packed, aligned(4))) {
    uint64_t bits; // For a string or an object, its node.
    uint32_t kind;
} Value;

typedef struct {
    Value key, value;
    uint64_t order; // Entries are sorted by their key's kind, then by this.
} SnapshotEntry;

typedef enum {
    NODE_STRING,
    NODE_FOREIGN, // An object that the run did not make, or a handle.
    NODE_WRITES,  // What the run changed in a table or variable that it did not make.
    NODE_TABLE,
    NODE_FUNCTION, // Its entries are its upvalues, by name.
    NODE_VARIABLE, // An upvalue. Its object is a holder: a function that has only that upvalue.
    NODE_OPAQUE,   // A coroutine or a C closure.
} NodeKind;

typedef struct {
    const void *address;
    uint64_t content;      // A string's hash, or a function's fingerprint.
    uint32_t first, count; // Its entries. For writes, `count` more give the former values.
    uint32_t length;       // How many entries are list items. For writes, those were inserted.
    uint32_t references;   // From entries and roots.
    uint32_t twin;         // Its match in the snapshot that it is being compared with, or 0.
    uint32_t lineage;      // Of a function, or of a coroutine's body.
    uint8_t kind;
    bool is_sparse : 1;   // It has positive integer keys that are not 1 to `length`.
    bool is_reached : 1;  // By more than a weak reference.
    bool is_stand_in : 1; // The running game has no object that corresponds to it.
} SnapshotNode;

// Node 0 is an empty one. The objects stand in a Lua table, by node.
typedef struct {
    ARRAY(SnapshotNode) nodes;
    ARRAY(SnapshotEntry) entries;
    ARRAY(uint32_t) writes;
} Snapshot;

void snapshot_free(lua_State *L, Snapshot *snapshot);
void snapshot_push(lua_State *L, const Snapshot *snapshot, Value value);
// Pops the object that the node is to stand for from now on.
void snapshot_rebind(lua_State *L, Snapshot *snapshot, uint32_t node);
// Reads the addresses again, since a reload puts new functions in the place of old ones.
void snapshot_refresh(lua_State *L, Snapshot *snapshot);

static inline Value value_of_node(uint32_t node) { return (Value){node, VALUE_OBJECT}; }
static inline const SnapshotEntry *node_entries(const Snapshot *snapshot,
                                                const SnapshotNode *node) {
    return node->count > 0 ? snapshot->entries.items + node->first : NULL;
}
// The node of an object that the run made, or 0.
static inline uint32_t value_made(const Snapshot *snapshot, Value value) {
    bool made = value.kind == VALUE_OBJECT && snapshot->nodes.items[value.bits].kind >= NODE_TABLE;
    return made ? (uint32_t)value.bits : 0;
}

// Numbers that are equal when two values are the same: 1 is not 1.0, and NaN is NaN.
uint64_t identity_of_value(const Snapshot *snapshot, Value value);
uint64_t identity_on_stack(lua_State *L, int index);
static inline uint64_t identity_of_address(const void *address) {
    return hash_mix(VALUE_OBJECT, key_of(address));
}

// Taking a snapshot.
typedef struct {
    Scratch *scratch;
    Snapshot *snapshot;
    const struct UnitRun *run;
    // Stack indices: the snapshot's table, and for a first run, what has been overwritten since.
    int objects, originals;
    KeyMap nodes_by_address;
    ARRAY(uint32_t) queue;
    ARRAY(struct WeakTable) weak_tables;
} Capture;

// Pushes values, which must stay until capture_finish pops them.
void capture_start(Capture *capture);
Value capture_add(Capture *capture, int index);
// Adds a table of the host's own as if the run had made it.
Value capture_add_list(Capture *capture, int index);
Value capture_add_variable(Capture *capture, int holder);
// Adds the writes to an object. It is followed on the stack by its former values, the list of the
// items that were inserted, and the other values that were written.
enum { WRITES_PARTS = 4 };
void capture_add_writes(Capture *capture, int object);
void capture_finish(Capture *capture);
