// Arguments that the input bindings share.
#pragma once

#include "api/attempt.h"
#include "input/input.h"

// An optional player. Left out, it is 0: anyone.
static inline int input_player_arg(lua_State *L, int index) {
    return api_int_or(L, index, 1, INPUT_PLAYERS, 0);
}

// An action or a source.
static inline InputName input_name_arg(lua_State *L, int index) {
    InputName name;
    API_ATTEMPT(L, input_find, api_sim(L)->input, api_name(L, index), &name);
    return name;
}
