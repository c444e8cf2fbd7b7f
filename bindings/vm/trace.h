// Turns a Lua stack into a Failure.
#pragma once

#include "core/failure.h"

#include <lua.h>

// The message handler of every entry into Lua.
int trace_error_handler(lua_State *L);
// Fills `failure` from the error on top of `L` and the stack of `thread`, from `level` outwards.
void trace_capture(lua_State *L, lua_State *thread, int level, Failure *failure);
// Keeps the stack of a wrapped coroutine whose error, on top of `L`, is about to travel on.
void trace_keep_wrapped(lua_State *L, lua_State *coroutine);
// The first level that the stack does not have.
int trace_stack_depth(lua_State *thread);
// Pushes "file:line: " for the innermost of the game's own functions from `level` outwards.
void trace_push_position(lua_State *L, int level);
