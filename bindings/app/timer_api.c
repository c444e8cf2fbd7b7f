// ghost.timer: calls that happen later.
#include "core/timers.h"
#include "vm/api.h"

static const char callbacks_key; // By slot, plus 1.

static bool timer_alive(const Game *game, Handle timer) {
    return timers_alive(game->sim.timers, timer);
}

static void get_remaining(lua_State *L, Handle timer, int which) {
    (void)which;
    lua_pushnumber(L, timers_remaining(api_game(L)->sim.timers, timer));
}

static const ApiType timer_type = {
    .name = "ghost.Timer",
    .summary = "A call that is yet to happen.",
    .fields =
        (const ApiField[]){
            {"remaining", "number", get_remaining, 0, NULL, "Seconds to the next call."}, {0}},
    .alive = timer_alive,
    .destroyer = "ghost.timer.cancel",
};

static const ApiOptions timer_options = {
    "ghost.TimerOptions", "How a timer counts.",
    (const ApiOption[]){{"unscaled?", "boolean", "Ignores pause and the time scale."}, {0}}};

// Pops the value to keep as the timer's callback.
static void set_callback(lua_State *L, Handle timer) {
    api_store(L, &callbacks_key);
    lua_insert(L, -2);
    lua_rawseti(L, -2, (lua_Integer)timer.slot + 1);
    lua_pop(L, 1);
}

static int start(lua_State *L, bool repeats) {
    double seconds = api_number(L, 1);
    if (seconds < (repeats ? TIMERS_SHORTEST_PERIOD : 0))
        api_bad_argument(L, 1, repeats ? "0.001 or more" : "0 or more");
    api_expect(L, 2, LUA_TFUNCTION);
    Options options = options_open(L, 3, &timer_options);
    TimerDesc desc = {seconds, repeats ? seconds : 0, option_flag(options, "unscaled", false)};
    Error err;
    Handle timer;
    if (!timers_add(api_game(L)->sim.timers, &desc, &timer, &err)) api_raise(L, &err);
    lua_pushvalue(L, 2);
    set_callback(L, timer);
    view_push(L, &timer_type, timer);
    return 1;
}

static int l_after(lua_State *L) { return start(L, false); }
static int l_every(lua_State *L) { return start(L, true); }

static int l_cancel(lua_State *L) {
    Handle timer = view_check_any(L, 1, &timer_type);
    if (!timer_alive(api_game(L), timer)) return 0;
    timers_cancel(api_game(L)->sim.timers, timer);
    lua_pushnil(L);
    set_callback(L, timer);
    return 0;
}

static void ring_due(lua_State *L) {
    Timers *timers = api_game(L)->sim.timers;
    api_store(L, &callbacks_key);
    timers_begin_ringing(timers);
    for (Handle timer; timers_take_due(timers, &timer);) {
        lua_rawgeti(L, -1, (lua_Integer)timer.slot + 1);
        if (!timers_alive(timers, timer)) {
            lua_pushnil(L);
            set_callback(L, timer);
        }
        lua_call(L, 0, 0);
    }
}

const ApiModule timer_api = {
    .name = "timer",
    .summary = "Calls that happen later. Timers count the simulation's time, and ring after "
               "`update` and before physics.",
    .types = (const ApiType *const[]){&timer_type, NULL},
    .options = (const ApiOptions *const[]){&timer_options, NULL},
    .functions =
        (const ApiFunction[]){
            {"after", l_after, API_CHANGE,
             "seconds: number, callback: function, options?: ghost.TimerOptions",
             "timer: ghost.Timer", "Calls `callback` once, when that time has passed."},
            {"every", l_every, API_CHANGE,
             "seconds: number, callback: function, options?: ghost.TimerOptions",
             "timer: ghost.Timer",
             "Calls `callback` each time that much has passed, until it is cancelled."},
            {"cancel", l_cancel, API_CHANGE, "timer: ghost.Timer", NULL, "Stops a timer."},
            {0}},
    .on_tick = ring_due,
};
