// Buses in Lua.
#pragma once

#include "vm/api.h"

void bus_push(lua_State *L, int bus);
// A bus or its name. False if the value is neither a view of a bus nor a string.
bool bus_test(lua_State *L, int index, int *bus);
