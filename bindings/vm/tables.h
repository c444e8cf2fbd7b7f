// Raw access to tables without Lua's stack, for the hottest bindings. None of it runs a script. A
// slot that it gives is good until Lua next allocates or writes to the table.
#pragma once

#include "vm/stack.h"

// Each gives NULL for nil.
const StackSlot *table_get(const TableHead *table, const StackSlot *key);
const StackSlot *table_get_named(lua_State *L, const TableHead *table, const char *name);
TableHead *table_in_registry(lua_State *L, const void *key);

// Asks the processor for a small table's fields, which will soon be used.
void table_fetch_ahead(const TableHead *table);

// Gives the keys in no useful order. `*cursor` starts at 0.
bool table_next_key(const TableHead *table, unsigned *cursor, StackSlot *key);
const char *table_key_text(const StackSlot *key); // Of a string.

// Overwrites a field with a number. False, with nothing done, if the field is nil.
bool table_replace(lua_State *L, TableHead *table, const StackSlot *key, StackSlot number);

// A pair is a table of two named numbers. Its `model` is one that was made with room for just those
// names, whose numbers are 0 and 1, and whose metatable has no `__gc`.
// Gives the numbers in that order. It may decline a table that is not a copy of the model.
bool table_read_pair(const TableHead *table, const TableHead *model, StackSlot out[2]);
void table_push_pair(lua_State *L, const TableHead *model, const StackSlot numbers[2]);
