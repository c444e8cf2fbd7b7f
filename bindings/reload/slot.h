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
// The same, noting the former value in the VM's undo log.
void slot_set_undoably(lua_State *L, int object);
// Pops a list and makes it the table's, whose length is `length` now. It can be undone.
void slot_set_list(lua_State *L, int table, lua_Integer length, lua_Integer new_length);

lua_Integer slot_undo_mark(lua_State *L);
void slot_undo_to(lua_State *L, lua_Integer mark);
void slot_forget_undo(lua_State *L);

void slot_push_new_holder(lua_State *L); // Of a new variable, which is nil.
// Pushes a holder of that upvalue of the Lua function.
void slot_push_holder(lua_State *L, int function, int upvalue);
bool slot_is_lua_function(lua_State *L, int index);

typedef enum { WEAK_KEYS = 1, WEAK_VALUES = 2 } Weakness;
unsigned slot_table_weakness(lua_State *L, int table);
