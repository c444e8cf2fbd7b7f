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

#ifndef STACK_LAYOUT_ONLY

#define STACK_INLINE static inline __attribute__((always_inline))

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
    *out = slot->tag == SLOT_FLOAT ? slot->number : (lua_Number)slot->integer;
    return true;
}

static inline lua_Number stack_tonumber(lua_State *L, int index) {
    lua_Number number;
    return stack_number(L, index, &number) ? number : lua_tonumberx(L, index, NULL);
}

static inline void *stack_touserdata(lua_State *L, int index) {
    const StackSlot *slot = stack_slot(L, index);
    if (!slot || slot->tag != SLOT_USERDATA) return (lua_touserdata)(L, index);
    return (char *)slot->pointer + USERDATA_OFFSET(((UserdataHead *)slot->pointer)->user_values);
}

// Of the running function, which must have a light userdata there.
static inline void *stack_first_upvalue(lua_State *L) {
    return ((ClosureHead *)(*stack_head(L)->call)->pointer)->first_upvalue.pointer;
}

static inline int stack_rawgeti(lua_State *L, int index, lua_Integer key) {
    const StackSlot *slot = stack_slot(L, index);
    const TableHead *table = slot && slot->tag == SLOT_TABLE ? slot->pointer : NULL;
    const StackSlot *item =
        table && (lua_Unsigned)key - 1 < table->array_size ? &table->array[key - 1] : NULL;
    if (!item || (item->tag & 15) == LUA_TNIL) return (lua_rawgeti)(L, index, key);
    StackSlot *top = stack_head(L)->top++;
    top->integer = item->integer;
    top->tag = item->tag;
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
#define lua_pushnumber stack_pushnumber
#define lua_pushinteger stack_pushinteger
#define lua_pushboolean stack_pushboolean
#define lua_pop stack_pop

#endif
