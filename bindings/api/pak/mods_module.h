// What the host tells scripts/modules/mods.lua.
#pragma once

#include "vm/api.h"

// If `file` is a loaded mod's own, stops that mod and returns true.
bool mods_module_blame(lua_State *L, const char *file, const char *message);
// Lets the mods whose files were edited run again.
void mods_module_edited(lua_State *L, const char *const *names, size_t count);
