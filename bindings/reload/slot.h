// Reads and writes the places that hold values: a table's fields and its metatable, and variables.
// A variable is reached through a holder, a Lua function whose first upvalue it is.
#pragma once

#include "core/base.h"

#include <lua.h>

// The key that stands for a table's metatable, and for a variable's value.
void slot_push_inner_key(lua_State *L);
bool slot_is_inner_key(lua_State *L, int index);

// As lua_rawget and lua_rawset, for a table or a holder.
int slot_get(lua_State *L, int object);
void slot_set(lua_State *L, int object);
const void *slot_address(lua_State *L, int object);
// In a table of former or later values the inner key stands for nil. This turns it into that, on
// top of the stack, and returns the type.
int slot_read_nil(lua_State *L);

void slot_push_new_holder(lua_State *L); // Of a new variable, which is nil.
// Pushes a holder of that upvalue of the Lua function.
void slot_push_holder(lua_State *L, int function, int upvalue);
bool slot_is_lua_function(lua_State *L, int index);

typedef enum { WEAK_KEYS = 1, WEAK_VALUES = 2 } Weakness;
unsigned slot_table_weakness(lua_State *L, int table);
