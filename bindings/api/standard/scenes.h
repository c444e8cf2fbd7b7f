#pragma once

#include <lua.h>

// Pushes the list of the scenes on the stack, bottom first.
void scenes_push_stack(lua_State *L);
// After `draw` and the widgets: paints the transition, if that had to wait for them.
void scenes_finish_frame(lua_State *L);
