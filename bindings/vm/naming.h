// Names for running functions, for tools that list them.
#pragma once

#include <lua.h>

// The name of the function in `call`, which lua_getinfo has filled with "Sn". It allocates nothing,
// and the text lasts until a script next runs.
const char *naming_call(lua_State *thread, lua_Debug *call);
