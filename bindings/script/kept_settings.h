// Applies what the player chose in ghost.settings on an earlier run.
#pragma once

#include "vm/api.h"

// If there is nothing to apply, it does not load the module.
void kept_settings_apply(lua_State *L);
