// Parsed JSON as plain Lua values.
#pragma once

#include "parse/json.h"

#include <lua.h>

void json_value_open(lua_State *L);
// Pushes a copy of a value that json_file_parse gave. `null` becomes nil.
void json_push(lua_State *L, json_t *value);
// A table that was read from an object is marked, unseen by scripts, so that it is written as an
// object even when it is empty. `table` is an absolute index.
void json_mark_object(lua_State *L, int table);
bool json_is_marked_object(lua_State *L, int table);
