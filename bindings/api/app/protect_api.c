// ghost.app.protect
#include "vm/protect.h"

static const ApiOptions protect_options = {
    "ghost.ProtectOptions", "When `ghost.app.protect` stops a call.",
    (const ApiOption[]){
        {"steps?", "integer",
         "A turn of a loop, a jump or a call is a step, and a call into C is 64. The default is 20 "
         "million."},
        {"seconds?", "number", "Processor time. The default is half of `limits.tick_seconds`."},
        {0}}};

static int l_protect(lua_State *L) {
    api_expect(L, 1, LUA_TFUNCTION);
    if (lua_gettop(L) < 2) lua_settop(L, 2);
    Options options = options_open(L, 2, &protect_options);
    lua_Integer steps = option_integer(options, "steps", 1, INT64_MAX / 2, PROTECT_STEPS);
    double seconds =
        option_given(options, "seconds") ? option_between(options, "seconds", 0.01f, 600, 1) : 0;
    lua_remove(L, 2);
    bool ok = protect_call(L, lua_gettop(L) - 1, steps, seconds);
    luaL_checkstack(L, 1, NULL);
    lua_pushboolean(L, ok);
    lua_insert(L, 1);
    return lua_gettop(L);
}

const ApiModule protect_api = {
    .name = "app",
    .options = (const ApiOptions *const[]){&protect_options, NULL},
    .functions =
        (const ApiFunction[]){
            {"protect", l_protect, API_READ,
             "f: function, options?: ghost.ProtectOptions, ...: any", "ok: boolean, ...: any",
             "Calls `f(...)`, and returns true and its results. If it raises an error, runs too "
             "long or leaves a `ghost.ui` window open, returns false, the message and a traceback. "
             "Either way the pen and the canvas are as before. `f` cannot yield."},
            {0}},
};
