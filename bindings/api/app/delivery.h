// Hands the queued events to the bindings and to the game's subscribers.
#pragma once

#include <lua.h>

// After an error in a handler, the next call goes on with the next event.
void events_deliver(lua_State *L);
