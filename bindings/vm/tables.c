#define LUA_CORE
#define STACK_LAYOUT_ONLY
#include "vm/tables.h"

#include <lgc.h>
#include <lstate.h>
#include <lstring.h>
#include <ltable.h>
#include <string.h>

// Lua's own types are read as copies, as the two sets may not alias.
static TValue value_of(const StackSlot *slot) {
    TValue value;
    memcpy(&value.value_, &slot->integer, sizeof value.value_);
    value.tt_ = slot->tag;
    return value;
}

static const TValue *find(const TableHead *table, const StackSlot *key) {
    TValue wanted = value_of(key);
    return ttisshrstring(&wanted) ? luaH_getshortstr((Table *)table, tsvalue(&wanted))
                                  : luaH_get((Table *)table, &wanted);
}

static const StackSlot *unless_nil(const TValue *value) {
    return isempty(value) ? NULL : (const StackSlot *)value;
}

const StackSlot *table_get(const TableHead *table, const StackSlot *key) {
    return unless_nil(find(table, key));
}

const StackSlot *table_get_named(lua_State *L, const TableHead *table, const char *name) {
    const Table *t = (const Table *)table;
    size_t size = strlen(name);
    lua_assert(size <= LUAI_MAXSHORTLEN);
    unsigned hash = luaS_hash(name, size, G(L)->seed);
    for (const Node *node = gnode(t, lmod(hash, sizenode(t)));; node += gnext(node)) {
        const TString *key = keyisshrstr(node) ? keystrval(node) : NULL;
        if (key && key->hash == hash && key->shrlen == size &&
            memcmp(getshrstr(key), name, size) == 0)
            return unless_nil(gval(node));
        if (gnext(node) == 0) return NULL;
    }
}

TableHead *table_in_registry(lua_State *L, const void *key) {
    TValue wanted;
    setpvalue(&wanted, (void *)key);
    const TValue *found = luaH_get(hvalue(&G(L)->l_registry), &wanted);
    return ttistable(found) ? (TableHead *)hvalue(found) : NULL;
}

void table_fetch_ahead(const TableHead *table) {
    const Table *t = (const Table *)table;
    size_t size = t->lsizenode <= 4 ? sizeof(Node) << t->lsizenode : 0;
    for (size_t at = 0; at < size; at += 64) __builtin_prefetch((const char *)t->node + at);
}

bool table_next_key(const TableHead *table, unsigned *cursor, StackSlot *key) {
    const Table *t = (const Table *)table;
    while (*cursor < t->alimit)
        if (!isempty(&t->array[(*cursor)++])) {
            *key = (StackSlot){.integer = *cursor, .tag = SLOT_INTEGER};
            return true;
        }
    while (*cursor - t->alimit < (unsigned)sizenode(t)) {
        const Node *node = gnode(t, (*cursor)++ - t->alimit);
        if (isempty(gval(node))) continue;
        memcpy(&key->integer, &node->u.key_val, sizeof key->integer);
        key->tag = node->u.key_tt;
        return true;
    }
    return false;
}

const char *table_key_text(const StackSlot *key) { return getstr((const TString *)key->pointer); }

bool table_replace(lua_State *L, TableHead *table, const StackSlot *key, StackSlot number) {
    TValue *field = (TValue *)find(table, key), value = value_of(&number);
    if (isempty(field)) return false;
    setobj2t(L, (Table *)table, field, &value);
    return true;
}

void table_pop_item(lua_State *L, int index, lua_Integer key) {
    const TValue *value = s2v(L->top.p - 1);
    if (index > LUA_REGISTRYINDEX && !ttisnil(value)) {
        Table *t = hvalue(s2v(index > 0 ? L->ci->func.p + index : L->top.p + index));
        TValue *item = l_castS2U(key) - 1 < t->alimit ? &t->array[key - 1] : NULL;
        if (item && (!isempty(item) || luaH_appends(t, key, value))) {
            t->border += isempty(item);
            setobj2t(L, t, item, value);
            luaC_barrierback(L, obj2gco(t), value);
            L->top.p--;
            return;
        }
    }
    lua_rawseti(L, index, key);
}

bool table_read_pair(const TableHead *table, const TableHead *model, StackSlot out[2]) {
    const Node *node = ((const Table *)table)->node, *like = ((const Table *)model)->node;
    if (((const Table *)table)->lsizenode != 1) return false;
    for (int i = 0; i < 2; i++, node++, like++) {
        if (keystrval(node) != keystrval(like) || !keyisshrstr(node) || !ttisnumber(gval(node)))
            return false;
        StackSlot *number = &out[ivalue(gval(like))];
        memcpy(&number->integer, &node->u.value_, sizeof number->integer);
        number->tag = node->u.tt_;
    }
    return true;
}

void table_push_pair(lua_State *L, const TableHead *model, const StackSlot numbers[2]) {
    const Table *from = (const Table *)model;
    luaC_checkGC(L);
    Table *pair = luaH_new(L);
    sethvalue2s(L, L->top.p, pair);
    L->top.p++;
    pair->node = memcpy(luaM_newvector(L, 2, Node), from->node, 2 * sizeof(Node));
    for (int i = 0; i < 2; i++) {
        TValue number = value_of(&numbers[ivalue(gval(&from->node[i]))]);
        setobj(L, gval(&pair->node[i]), &number);
        gval(&pair->node[i])->writer = G(L)->writer;
    }
    notetouch(L, pair);
    pair->lsizenode = 1;
    pair->lastfree = from->lastfree;
    pair->metatable = from->metatable;
    luaC_objbarrier(L, pair, pair->metatable);
}
