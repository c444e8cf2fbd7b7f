// Sorting that gives the same order in every run. The order of a table's keys is Lua's own work:
// see cmake/patches/lua/06-key-order.patch.
#pragma once

#include <lua.h>

int order_sort(lua_State *L); // A stable `table.sort`.
