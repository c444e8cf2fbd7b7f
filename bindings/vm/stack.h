// The commonest operations on Lua's stack, inlined under their usual names. A call to each would
// cost more than most bindings' own work. stack_layout.c checks these structs against Lua's.
#pragma once

#include <lua.h>
#include <stdbool.h>

typedef struct {
    union {
        void *pointer;
        lua_Integer integer;
        lua_Number number;
    };
    unsigned char tag;
} StackSlot;

typedef struct {
    void *next;
    unsigned char small[5];
    unsigned short calls;
    StackSlot *top;
    void *global;
    StackSlot **call; // Its first member is the slot of the running function.
    lua_Integer steps;
    void *others[3];
    StackSlot *to_close;
} StackHead;

typedef struct {
    void *next;
    unsigned char small[2];
    unsigned short user_values;
} UserdataHead;

typedef struct {
    void *next;
    unsigned char small[4];
    unsigned array_size; // Or less.
    StackSlot *array;
} TableHead;

typedef struct {
    void *others[4];
    StackSlot first_upvalue;
} ClosureHead;

enum {
    SLOT_TABLE = LUA_TTABLE | 64,
    SLOT_FALSE = LUA_TBOOLEAN,
    SLOT_TRUE = LUA_TBOOLEAN | 16,
    SLOT_INTEGER = LUA_TNUMBER,
    SLOT_FLOAT = LUA_TNUMBER | 16,
    SLOT_USERDATA = LUA_TUSERDATA | 64,
};

// Where a userdata's block starts.
#define USERDATA_OFFSET(user_values)                                                               \
    ((user_values) ? (sizeof(void *) == 8 ? 40 : 24) + (user_values) * sizeof(StackSlot)           \
                   : 4 * sizeof(void *))

void table_pop_item(lua_State *L, int index, lua_Integer key); // As lua_rawseti. In tables.c.

#ifndef STACK_LAYOUT_ONLY

#define STACK_INLINE static inline __attribute__((always_inline))

// Lua writes a slot's members one by one, and a wider read just after that would stall.
STACK_INLINE StackSlot slot_copy(const StackSlot *slot) {
    return (StackSlot){.integer = slot->integer, .tag = slot->tag};
}

// Of a slot that holds a number.
STACK_INLINE lua_Number slot_number(const StackSlot *slot) {
    return slot->tag == SLOT_FLOAT ? slot->number : (lua_Number)slot->integer;
}

STACK_INLINE StackSlot slot_of_float(lua_Number number) {
    return (StackSlot){.number = number, .tag = SLOT_FLOAT};
}

// Of a slot that holds a userdata. Its user values count from 1.
STACK_INLINE void *slot_block(const StackSlot *slot) {
    return (char *)slot->pointer + USERDATA_OFFSET(((UserdataHead *)slot->pointer)->user_values);
}
STACK_INLINE const StackSlot *slot_user_value(const StackSlot *slot, int which) {
    return (const StackSlot *)(void *)((char *)slot->pointer + USERDATA_OFFSET(1)) + which - 2;
}

// NULL past the table's array, where the item may still be in the hash part.
STACK_INLINE const StackSlot *table_item(const TableHead *table, lua_Integer key) {
    return (lua_Unsigned)key - 1 < table->array_size ? &table->array[key - 1] : NULL;
}

STACK_INLINE StackHead *stack_head(lua_State *L) { return (StackHead *)L; }

// NULL past the top, and for a pseudo-index.
STACK_INLINE StackSlot *stack_slot(lua_State *L, int index) {
    StackHead *head = stack_head(L);
    if (index <= 0) return index > LUA_REGISTRYINDEX ? head->top + index : NULL;
    return *head->call + index < head->top ? *head->call + index : NULL;
}

static inline int stack_gettop(lua_State *L) {
    return (int)(stack_head(L)->top - *stack_head(L)->call) - 1;
}

static inline int stack_type(lua_State *L, int index) {
    const StackSlot *slot = stack_slot(L, index);
    return slot ? slot->tag & 15 : index > 0 ? LUA_TNONE : (lua_type)(L, index);
}

// False unless it is a number. A string is none.
STACK_INLINE bool stack_number(lua_State *L, int index, lua_Number *out) {
    const StackSlot *slot = stack_slot(L, index);
    if (!slot || (slot->tag & 15) != LUA_TNUMBER) return false;
    *out = slot_number(slot);
    return true;
}

static inline lua_Number stack_tonumber(lua_State *L, int index) {
    lua_Number number;
    return stack_number(L, index, &number) ? number : lua_tonumberx(L, index, NULL);
}

static inline void *stack_touserdata(lua_State *L, int index) {
    const StackSlot *slot = stack_slot(L, index);
    if (!slot || slot->tag != SLOT_USERDATA) return (lua_touserdata)(L, index);
    return slot_block(slot);
}

// Of the running C function, from 0.
static inline const StackSlot *stack_upvalues(lua_State *L) {
    return &((ClosureHead *)(*stack_head(L)->call)->pointer)->first_upvalue;
}

STACK_INLINE void stack_push(lua_State *L, const StackSlot *value) {
    StackSlot *top = stack_head(L)->top++;
    top->integer = value->integer;
    top->tag = value->tag;
}

static inline void stack_pushvalue(lua_State *L, int index) {
    const StackSlot *slot = stack_slot(L, index);
    slot ? stack_push(L, slot) : (lua_pushvalue)(L, index);
}

static inline void stack_pushnil(lua_State *L) { stack_head(L)->top++->tag = LUA_TNIL; }

static inline int stack_rawgeti(lua_State *L, int index, lua_Integer key) {
    const StackSlot *slot = stack_slot(L, index);
    const StackSlot *item = slot && slot->tag == SLOT_TABLE ? table_item(slot->pointer, key) : NULL;
    if (!item || (item->tag & 15) == LUA_TNIL) return (lua_rawgeti)(L, index, key);
    stack_push(L, item);
    return item->tag & 15;
}

static inline void stack_pushnumber(lua_State *L, lua_Number number) {
    StackSlot *slot = stack_head(L)->top++;
    slot->number = number;
    slot->tag = SLOT_FLOAT;
}

static inline void stack_pushinteger(lua_State *L, lua_Integer integer) {
    StackSlot *slot = stack_head(L)->top++;
    slot->integer = integer;
    slot->tag = SLOT_INTEGER;
}

static inline void stack_pushboolean(lua_State *L, int flag) {
    stack_head(L)->top++->tag = flag ? SLOT_TRUE : SLOT_FALSE;
}

static inline void stack_pop(lua_State *L, int count) {
    StackHead *head = stack_head(L);
    if (head->to_close >= head->top - count)
        lua_settop(L, -count - 1);
    else
        head->top -= count;
}

#undef lua_tonumber
#undef lua_pop
#define lua_gettop stack_gettop
#define lua_type stack_type
#define lua_tonumber stack_tonumber
#define lua_touserdata stack_touserdata
#define lua_rawgeti stack_rawgeti
#define lua_rawseti table_pop_item
#define lua_pushnumber stack_pushnumber
#define lua_pushinteger stack_pushinteger
#define lua_pushboolean stack_pushboolean
#define lua_pushvalue stack_pushvalue
#define lua_pushnil stack_pushnil
#define lua_pop stack_pop

#endif
