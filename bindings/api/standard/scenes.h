#pragma once

#include <lua.h>

// Pushes the list of the scenes on the stack, bottom first.
void scenes_push_stack(lua_State *L);
