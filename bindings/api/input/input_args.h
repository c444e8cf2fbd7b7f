// Arguments that the input bindings share.
#pragma once

#include "api/attempt.h"
#include "input/input.h"

// An optional player. Left out, it is 0: anyone.
static inline int input_player_arg(lua_State *L, int index) {
    return api_int_or(L, index, 1, INPUT_PLAYERS, 0);
}

// For what only a device knows. In a match, `draw` sees this machine's devices.
static inline const Input *input_of_devices(lua_State *L) {
    const Input *own = api_host(L)->seat->input;
    return own && api_context(L)->drawing ? own : api_sim(L)->input;
}

// The same for the mouse, which the players of a match may share.
static inline const Input *input_of_mouse(lua_State *L) {
    if (!api_host(L)->config.online.mouse)
        api_local(
            L, "the mouse",
            "read it in draw, or share it with \"mouse\": true under \"online\" in game.json");
    return input_of_devices(L);
}

// An action or a source.
static inline InputName input_name_arg(lua_State *L, int index) {
    InputName name;
    API_ATTEMPT(L, input_find, api_sim(L)->input, api_name(L, index), &name);
    return name;
}

// What to call an action or a source, on the device that the player last used.
SourceText input_prompt(lua_State *L, const char *action, int player);
