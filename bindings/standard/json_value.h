// Parsed JSON as plain Lua values.
#pragma once

#include "core/json.h"

#include <lua.h>

// Pushes a copy of a value that json_file_parse gave. `null` becomes nil.
void json_push(lua_State *L, json_t *value);
