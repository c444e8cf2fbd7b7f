// The host's side of scripts/modules/vec2.lua: making a vector, and the operators.
#include "vm/tables.h"
#include "vm/vm.h"

// Each function's one upvalue is the vector that new ones are copies of.
static const TableHead *model_of(lua_State *L) { return stack_upvalues(L)->pointer; }

static const char *const part_names[] = {"x", "y"};

static StackSlot check_part(lua_State *L, int index, int part) {
    if (UNLIKELY(lua_type(L, index) != LUA_TNUMBER))
        api_fail(L, "a vector's %s must be a number, got %s", part_names[part],
                 vm_describe(L, index));
    return slot_copy(stack_slot(L, index));
}

static int l_new(lua_State *L) {
    StackSlot x = check_part(L, 1, 0);
    table_push_pair(L, model_of(L), (StackSlot[]){x, check_part(L, 2, 1)});
    return 1;
}

// For a view, or a table of another shape.
static void look_up_parts(lua_State *L, int operand, StackSlot parts[2]) {
    if (!lua_istable(L, operand) && lua_type(L, operand) != LUA_TUSERDATA)
        api_fail(L, "arithmetic on a vector needs something with x and y, got %s",
                 vm_describe(L, operand));
    for (int part = 0; part < 2; part++, lua_pop(L, 1)) {
        lua_getfield(L, operand, part_names[part]);
        parts[part] = check_part(L, -1, part);
    }
}

STACK_INLINE void read_operand(lua_State *L, int operand, bool scales, StackSlot parts[2]) {
    const StackSlot *value = stack_slot(L, operand);
    if (value && scales && (value->tag & 15) == LUA_TNUMBER)
        parts[0] = parts[1] = slot_copy(value);
    else if (!value || value->tag != SLOT_TABLE ||
             !table_read_pair(value->pointer, model_of(L), parts))
        look_up_parts(L, operand, parts);
}

// As Lua's own operators: two integers give an integer, except in a division.
STACK_INLINE int operate(lua_State *L, int op) {
    bool scales = op == LUA_OPMUL || op == LUA_OPDIV;
    StackSlot a[2], b[2];
    read_operand(L, 1, scales, a);
    read_operand(L, 2, scales, b);
    for (int part = 0; part < 2; part++) {
        if (a[part].tag == SLOT_INTEGER && b[part].tag == SLOT_INTEGER && op != LUA_OPDIV) {
            lua_Unsigned i = (lua_Unsigned)a[part].integer, j = (lua_Unsigned)b[part].integer;
            a[part].integer = (lua_Integer)(op == LUA_OPADD ? i + j : scales ? i * j : i - j);
            continue;
        }
        lua_Number x = slot_number(&a[part]), y = slot_number(&b[part]);
        a[part].number =
            scales ? (op == LUA_OPMUL ? x * y : x / y) : (op == LUA_OPADD ? x + y : x - y);
        a[part].tag = SLOT_FLOAT;
    }
    table_push_pair(L, model_of(L), a);
    return 1;
}

static int l_add(lua_State *L) { return operate(L, LUA_OPADD); }
static int l_subtract(lua_State *L) { return operate(L, LUA_OPSUB); }
static int l_multiply(lua_State *L) { return operate(L, LUA_OPMUL); }
static int l_divide(lua_State *L) { return operate(L, LUA_OPDIV); }

// Gives the vectors' metatable its operators, and returns the function that makes one.
static int equip(lua_State *L) {
    static const luaL_Reg operators[] = {
        {"__add", l_add}, {"__sub", l_subtract}, {"__mul", l_multiply}, {"__div", l_divide}, {0}};
    lua_settop(L, 1);
    lua_createtable(L, 0, 2);
    for (int part = 0; part < 2; part++) {
        lua_pushinteger(L, part);
        lua_setfield(L, 2, part_names[part]);
    }
    lua_pushvalue(L, 1);
    lua_setmetatable(L, 2);
    lua_pushvalue(L, 1);
    lua_pushvalue(L, 2);
    luaL_setfuncs(L, operators, 1);
    lua_pop(L, 1);
    lua_pushcclosure(L, l_new, 1);
    return 1;
}

static void open_host_side(lua_State *L) {
    lua_pushcfunction(L, equip);
    lua_setfield(L, LUA_REGISTRYINDEX, "ghost.vec2");
}

// It lends its name from a module that jobs have too.
const ApiModule vec2_api = {.name = "noise", .open = open_host_side};
