// Timers for other bindings. A tween is one, with a view of another type.
#pragma once

#include "api/owner.h"
#include "sim/timers.h"
#include "vm/api.h"

extern const Ownable ownable_timer;

// Pops the function to call when it rings.
Handle timer_start(lua_State *L, const TimerDesc *desc);
void timer_cancel(lua_State *L, Handle timer);
bool timer_alive(const Simulation *sim, Handle timer);
void timer_get_remaining(lua_State *L, Handle timer, int which);
