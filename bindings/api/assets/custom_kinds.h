// The Lua side of a game's own kinds of asset.
#pragma once

#include "vm/api.h"

// Runs the loader of each such asset that is new or has changed. Raises if one fails that has no
// earlier value to keep.
void custom_kinds_refresh(lua_State *L);
