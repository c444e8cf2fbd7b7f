// The API's description as Lua data, for the tools that are written in Lua.
#pragma once

#include <lua.h>

// Pushes the model that scripts/api/model.lua documents. Any Lua state will do.
void description_push(lua_State *L);
