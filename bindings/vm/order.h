// Iteration and sorting that give the same order in every run. Lua's own depend on addresses, on
// the clock and on when the collector ran.
#pragma once

#include <lua.h>

int order_next(lua_State *L);
int order_pairs(lua_State *L); // Its upvalue is Lua's own `pairs`.
int order_sort(lua_State *L);
// Forgets the key lists that `next` keeps for its loops.
void order_forget(lua_State *L);
