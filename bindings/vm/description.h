// The API's description as Lua data, for the tools that are written in Lua.
#pragma once

#include "core/buffer.h"
#include "core/error.h"

#include <lua.h>

// Pushes the model that scripts/api/model.lua documents. Any Lua state will do.
void description_push(lua_State *L);
// Appends what scripts/api/<form>.lua makes of the model: "reference" or "definitions".
bool description_write(const char *form, Buffer *out, Error *err);
