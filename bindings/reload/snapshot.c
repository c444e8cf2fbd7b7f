#include "reload/snapshot.h"

#include "core/checksum.h"
#include "core/sort.h"
#include "reload/slot.h"
#include "reload/unit.h"
#include "vm/publish.h"

#include <math.h>
#include <string.h>

typedef struct WeakTable {
    uint32_t node;
    unsigned weakness;
} WeakTable;

void snapshot_free(lua_State *L, Snapshot *snapshot) {
    ARRAY_FREE(&snapshot->nodes);
    ARRAY_FREE(&snapshot->entries);
    ARRAY_FREE(&snapshot->writes);
    lua_pushnil(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &snapshot->entries);
}

static void push_objects(lua_State *L, const Snapshot *snapshot) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &snapshot->entries);
}

void snapshot_push(lua_State *L, const Snapshot *snapshot, Value value) {
    uint64_t bits = value.bits;
    lua_Number number;
    switch ((ValueKind)value.kind) {
    case VALUE_INTEGER: lua_pushinteger(L, (lua_Integer)bits); break;
    case VALUE_NIL: lua_pushnil(L); break;
    case VALUE_FLAG: lua_pushboolean(L, bits != 0); break;
    case VALUE_FLOAT:
        memcpy(&number, &bits, sizeof number);
        lua_pushnumber(L, number);
        break;
    case VALUE_INNER: slot_push_inner_key(L); break;
    case VALUE_STRING:
    case VALUE_OBJECT:
        push_objects(L, snapshot);
        lua_rawgeti(L, -1, (lua_Integer)bits);
        lua_replace(L, -2);
    }
}

void snapshot_rebind(lua_State *L, Snapshot *snapshot, uint32_t node) {
    SnapshotNode *bound = &snapshot->nodes.items[node];
    bound->address = bound->kind == NODE_VARIABLE ? lua_upvalueid(L, -1, 1) : lua_topointer(L, -1);
    push_objects(L, snapshot);
    lua_insert(L, -2);
    lua_rawseti(L, -2, node);
    lua_pop(L, 1);
}

void snapshot_refresh(lua_State *L, Snapshot *snapshot) {
    push_objects(L, snapshot);
    for (size_t i = 1; i < snapshot->nodes.count; i++) {
        SnapshotNode *node = &snapshot->nodes.items[i];
        if (node->kind != NODE_FOREIGN && node->kind != NODE_FUNCTION) continue;
        lua_rawgeti(L, -1, (lua_Integer)i);
        node->address = lua_topointer(L, -1);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

// Fills `out` and returns true unless the value needs a node.
static bool read_plain(lua_State *L, int index, Value *out) {
    switch (lua_type(L, index)) {
    case LUA_TNIL: *out = (Value){0, VALUE_NIL}; return true;
    case LUA_TBOOLEAN: *out = (Value){(uint64_t)lua_toboolean(L, index), VALUE_FLAG}; return true;
    case LUA_TLIGHTUSERDATA: *out = (Value){0, VALUE_INNER}; return slot_is_inner_key(L, index);
    case LUA_TNUMBER: break;
    default: return false;
    }
    if (lua_isinteger(L, index)) {
        *out = (Value){(uint64_t)lua_tointeger(L, index), VALUE_INTEGER};
        return true;
    }
    lua_Number number = lua_tonumber(L, index);
    if (isnan(number)) number = NAN;
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    *out = (Value){bits, VALUE_FLOAT};
    return true;
}

static uint64_t hash_string(lua_State *L, int index) {
    size_t size;
    const char *text = lua_tolstring(L, index, &size);
    return checksum_add(0, text, size);
}

uint64_t identity_of_value(const Snapshot *snapshot, Value value) {
    if (value.kind < VALUE_STRING) return hash_mix(value.kind, value.bits);
    const SnapshotNode *node = &snapshot->nodes.items[value.bits];
    return value.kind == VALUE_STRING ? node->content : identity_of_address(node->address);
}

uint64_t identity_on_stack(lua_State *L, int index) {
    Value value;
    if (read_plain(L, index, &value)) return hash_mix(value.kind, value.bits);
    if (lua_type(L, index) == LUA_TSTRING) return hash_string(L, index);
    return identity_of_address(lua_topointer(L, index));
}

static SnapshotNode *node_at(const Capture *capture, uint64_t node) {
    return &capture->snapshot->nodes.items[node];
}

// Pops the node's object.
static uint32_t add_node(Capture *capture, NodeKind kind, const void *address) {
    uint32_t node = (uint32_t)capture->snapshot->nodes.count;
    KEEP_PUSH(capture->scratch, &capture->snapshot->nodes, (SnapshotNode){address, .kind = kind});
    lua_rawseti(capture->scratch->L, capture->objects, node);
    if (kind != NODE_WRITES)
        key_map_put(capture->scratch, &capture->nodes_by_address, key_of(address), node);
    return node;
}

static bool was_made(const Capture *capture, int index) {
    return run_has_made(capture->run, vm_serial(capture->scratch->L, index));
}

static NodeKind kind_of(const Capture *capture, int index) {
    lua_State *L = capture->scratch->L;
    int type = lua_type(L, index);
    if (type == LUA_TSTRING) return NODE_STRING;
    if (lua_isuserdata(L, index) || !was_made(capture, index)) return NODE_FOREIGN;
    if (type == LUA_TTABLE) return publish_is_read_only(L, index) ? NODE_FOREIGN : NODE_TABLE;
    return slot_is_lua_function(L, index) ? NODE_FUNCTION : NODE_OPAQUE;
}

static Value value_at(Capture *capture, int index) {
    lua_State *L = capture->scratch->L;
    Value value;
    if (read_plain(L, index, &value)) return value;
    const void *address = lua_topointer(L, index);
    uint32_t node = (uint32_t)key_map_get(&capture->nodes_by_address, key_of(address));
    bool is_string = lua_type(L, index) == LUA_TSTRING;
    if (node == 0) {
        NodeKind kind = kind_of(capture, index);
        lua_pushvalue(L, index);
        node = add_node(capture, kind, address);
        if (is_string) node_at(capture, node)->content = hash_string(L, index);
    }
    return (Value){node, is_string ? VALUE_STRING : VALUE_OBJECT};
}

static Value variable_at(Capture *capture, int function, int upvalue) {
    lua_State *L = capture->scratch->L;
    const void *address = lua_upvalueid(L, function, upvalue);
    uint32_t node = (uint32_t)key_map_get(&capture->nodes_by_address, key_of(address));
    if (node != 0) return value_of_node(node);
    slot_push_holder(L, function, upvalue);
    return value_of_node(add_node(capture, NODE_VARIABLE, address));
}

static Value reach(Capture *capture, Value value) {
    if (value.kind != VALUE_OBJECT) return value;
    SnapshotNode *node = node_at(capture, value.bits);
    node->references++;
    if (node->is_reached) return value;
    node->is_reached = true;
    SCRATCH_PUSH(capture->scratch, &capture->queue, (uint32_t)value.bits);
    return value;
}

// `key_index` is where the key is on the stack.
static void add_entry(Capture *capture, int key_index, Value value) {
    SnapshotEntry entry = {value_at(capture, key_index), value};
    entry.order = entry.key.kind == VALUE_OBJECT   ? vm_serial(capture->scratch->L, key_index)
                  : entry.key.kind == VALUE_STRING ? node_at(capture, entry.key.bits)->content
                                                   : entry.key.bits;
    KEEP_PUSH(capture->scratch, &capture->snapshot->entries, entry);
}

static int compare_entries(const void *a, const void *b) {
    const SnapshotEntry *first = a, *second = b;
    if (first->key.kind != second->key.kind) return first->key.kind < second->key.kind ? -1 : 1;
    return (first->order > second->order) - (first->order < second->order);
}

static void measure_list(const Snapshot *snapshot, SnapshotNode *node) {
    const SnapshotEntry *entries = node_entries(snapshot, node);
    uint32_t length = 0;
    while (length < node->count && entries[length].key.kind == VALUE_INTEGER &&
           (int64_t)entries[length].key.bits > 0)
        length++;
    // A key of 0 sorts first, and makes the table an array and not a list.
    bool from_zero = node->count > 0 && entries->key.kind == VALUE_INTEGER && !entries->key.bits;
    node->is_sparse = from_zero || (length > 0 && entries[length - 1].key.bits != length);
    node->length = node->is_sparse ? 0 : length;
}

// Gives the node the entries from `first` on.
static void close_entries(Capture *capture, uint32_t place, size_t first, unsigned weakness) {
    Snapshot *snapshot = capture->snapshot;
    SnapshotNode *node = node_at(capture, place);
    node->first = (uint32_t)first;
    node->count = (uint32_t)(snapshot->entries.count - first);
    if (node->count == 0) return;
    SnapshotEntry *entries = snapshot->entries.items + first;
    sort_stable(entries, node->count, sizeof(SnapshotEntry), compare_entries);
    measure_list(snapshot, node);
    if (weakness)
        SCRATCH_PUSH(capture->scratch, &capture->weak_tables, (WeakTable){place, weakness});
    for (uint32_t i = 0; i < node->count; i++) {
        if (weakness && entries[i].key.kind != VALUE_INNER) continue;
        reach(capture, entries[i].key);
        reach(capture, entries[i].value);
    }
}

// Adds the table's entries, or a variable's value, as they were when the run ended.
static void add_contents(Capture *capture, int object) {
    lua_State *L = capture->scratch->L;
    int former = lua_gettop(L) + 1, key = former + 1;
    bool has_former = capture->originals &&
                      lua_rawgetp(L, capture->originals, slot_address(L, object)) != LUA_TNIL;
    for (lua_settop(L, key); has_former && lua_next(L, former); lua_settop(L, key))
        if (slot_read_nil(L) != LUA_TNIL) add_entry(capture, key, value_at(capture, -1));
    lua_settop(L, key);
    for (bool more = true; more; lua_settop(L, key)) {
        more = lua_istable(L, object) && lua_next(L, object);
        if (!more)
            lua_settop(L, former), slot_push_inner_key(L), slot_push_inner_key(L),
                slot_get(L, object);
        int writer = more                     ? lua_fieldwriter(L, object, key)
                     : lua_istable(L, object) ? LUA_WRITER_LOAD
                                              : lua_upvaluewriter(L, object, 1);
        lua_pushvalue(L, key);
        bool is_later = capture->originals && (writer != LUA_WRITER_LOAD ||
                                               (has_former && lua_rawget(L, former) != LUA_TNIL));
        if (!is_later && !lua_isnil(L, key + 1))
            add_entry(capture, key, value_at(capture, key + 1));
    }
}

static void add_upvalues(Capture *capture, int function) {
    lua_State *L = capture->scratch->L;
    const char *name;
    for (int i = 1; (name = lua_getupvalue(L, function, i)); i++) {
        lua_pushstring(L, name);
        add_entry(capture, -1, variable_at(capture, function, i));
        lua_pop(L, 2);
    }
}

static void note_code(Capture *capture, uint32_t node, int function) {
    const lua_Code *code = lua_tocode(capture->scratch->L, function);
    node_at(capture, node)->lineage = code->tag;
    node_at(capture, node)->content = code->fingerprint;
}

// Pushes the body of the coroutine that the object is or wraps, if there is one.
static void push_body(lua_State *L, int object) {
    if (lua_isfunction(L, object)) lua_getupvalue(L, object, 1);
    lua_State *thread = lua_tothread(L, -1);
    if (!thread || thread == L || !lua_checkstack(thread, 1)) return;
    lua_Debug frame;
    int levels = 0;
    while (lua_getstack(thread, levels, &frame)) levels++;
    if (levels > 0 && lua_getstack(thread, levels - 1, &frame))
        lua_getinfo(thread, "f", &frame);
    else if (lua_gettop(thread) > 0)
        lua_pushvalue(thread, 1);
    else
        return;
    lua_xmove(thread, L, 1);
}

static void expand(Capture *capture, uint32_t node) {
    lua_State *L = capture->scratch->L;
    int object = lua_gettop(L) + 1;
    size_t first = capture->snapshot->entries.count;
    unsigned weakness = 0;
    lua_rawgeti(L, capture->objects, node);
    switch ((NodeKind)node_at(capture, node)->kind) {
    case NODE_TABLE:
        add_contents(capture, object);
        weakness = slot_table_weakness(L, object);
        break;
    case NODE_VARIABLE: add_contents(capture, object); break;
    case NODE_FUNCTION:
        add_upvalues(capture, object);
        note_code(capture, node, object);
        break;
    case NODE_OPAQUE:
        push_body(L, object);
        if (slot_is_lua_function(L, -1)) note_code(capture, node, -1);
        break;
    default: // What a new handle carries, such as an entity's data, was made by the run too.
        if (view_at(L, object) && was_made(capture, object))
            for (int i = 1; lua_getiuservalue(L, object, i) != LUA_TNONE; i++)
                capture_add(capture, -1);
    }
    close_entries(capture, node, first, weakness);
    lua_settop(L, object - 1);
}

void capture_start(Capture *capture) {
    lua_State *L = capture->scratch->L;
    luaL_checkstack(L, 40, NULL);
    KEEP_PUSH(capture->scratch, &capture->snapshot->nodes, (SnapshotNode){.kind = NODE_WRITES});
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &capture->snapshot->entries);
    capture->objects = lua_gettop(L);
    journal_push_originals(L);
    if (capture->run->kind == RUN_FIRST) capture->originals = lua_gettop(L);
}

Value capture_add(Capture *capture, int index) { return reach(capture, value_at(capture, index)); }

Value capture_add_list(Capture *capture, int index) {
    lua_pushvalue(capture->scratch->L, index);
    const void *address = lua_topointer(capture->scratch->L, -1);
    return reach(capture, value_of_node(add_node(capture, NODE_TABLE, address)));
}

Value capture_add_variable(Capture *capture, int holder) {
    return reach(capture, variable_at(capture, holder, 1));
}

void capture_add_writes(Capture *capture, int object) {
    lua_State *L = capture->scratch->L;
    Snapshot *snapshot = capture->snapshot;
    int before = object + 1, inserted = object + 2, written = object + 3;
    if (lua_rawlen(L, inserted) == 0 && api_count_keys(L, written, 1) == 0) return;
    lua_pushvalue(L, object);
    uint32_t place = add_node(capture, NODE_WRITES, slot_address(L, object));
    KEEP_PUSH(capture->scratch, &snapshot->writes, place);
    size_t first = snapshot->entries.count, length = lua_rawlen(L, inserted);
    for (lua_Integer i = 1; i <= (lua_Integer)length; i++) {
        lua_pushinteger(L, i);
        lua_rawgeti(L, inserted, i);
        add_entry(capture, -2, capture_add(capture, -1));
        lua_pop(L, 2);
    }
    for (lua_pushnil(L); lua_next(L, written); lua_pop(L, 1)) {
        slot_read_nil(L);
        add_entry(capture, -2, value_at(capture, -1));
    }
    close_entries(capture, place, first + length, 0);
    SnapshotNode *node = node_at(capture, place);
    *node = (SnapshotNode){node->address, .first = (uint32_t)first,
                           .count = node->count + (uint32_t)length, .length = (uint32_t)length,
                           .kind = NODE_WRITES};
    for (size_t i = first, end = snapshot->entries.count; i < end; i++) {
        SnapshotEntry former = snapshot->entries.items[i];
        snapshot_push(L, snapshot, former.key);
        lua_rawget(L, before);
        slot_read_nil(L);
        former.value = value_at(capture, -1);
        KEEP_PUSH(capture->scratch, &snapshot->entries, former);
        lua_pop(L, 1);
    }
}

static bool would_survive(const Capture *capture, const SnapshotEntry *entry, unsigned weakness) {
    uint32_t key = weakness & WEAK_KEYS ? value_made(capture->snapshot, entry->key) : 0;
    uint32_t value = weakness & WEAK_VALUES ? value_made(capture->snapshot, entry->value) : 0;
    return (!key || node_at(capture, key)->is_reached) &&
           (!value || node_at(capture, value)->is_reached);
}

// A weak table counts as what a full collection would leave of it, whenever the collector last ran.
static void follow_weak_entries(Capture *capture, WeakTable table, bool drop_the_rest) {
    SnapshotNode *node = node_at(capture, table.node);
    SnapshotEntry *entries = capture->snapshot->entries.items + node->first;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < node->count; i++) {
        if (!would_survive(capture, &entries[i], table.weakness)) continue;
        reach(capture, entries[i].key);
        reach(capture, entries[i].value);
        if (drop_the_rest) entries[kept++] = entries[i];
    }
    if (!drop_the_rest) return;
    node->count = kept;
    measure_list(capture->snapshot, node);
}

void capture_finish(Capture *capture) {
    for (size_t done = 0; done < capture->queue.count;) {
        while (done < capture->queue.count) expand(capture, capture->queue.items[done++]);
        ARRAY_EACH (WeakTable, table, &capture->weak_tables)
            follow_weak_entries(capture, *table, false);
    }
    ARRAY_EACH (WeakTable, table, &capture->weak_tables) follow_weak_entries(capture, *table, true);
    lua_settop(capture->scratch->L, capture->objects - 1);
}
