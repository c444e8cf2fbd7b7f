// Lua values as text, for messages, the console and the debugger. None of this runs a script, and
// each function pushes the text that it returns.
#pragma once

#include "vm/api.h"

// One line that says what the value is. A table shows its first fields, and a string is cut to
// about `longest` bytes. vm_describe is shorter.
const char *show_value(lua_State *L, int index, size_t longest);
// A key as in a table constructor: `name` or `[key]`.
const char *show_key(lua_State *L, int index, size_t longest);
// A key as one step of a path such as `party[2].name`. The first step has no dot.
const char *show_step(lua_State *L, int index, bool is_first);
bool show_is_identifier(Bytes text);
