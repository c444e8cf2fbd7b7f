// ghost.timer: calls that happen later, and coroutines that wait.
#include "api/app/timer_calls.h"

#include "api/attempt.h"
#include "sandbox/sandbox.h"
#include "vm/publish.h"
#include "vm/trace.h"

#include <math.h>

// So short a wait ends in the next tick in which time passes.
#define INSTANT 1e-6

// By slot, plus 1: a function, or the coroutine of a task. At 0 is the task that is running.
static const char callbacks_key;

bool timer_alive(const Simulation *sim, Handle timer) { return timers_alive(sim->timers, timer); }

void timer_get_remaining(lua_State *L, Handle timer, int which) {
    (void)which;
    lua_pushnumber(L, timers_remaining(api_sim(L)->timers, timer));
}

static const ApiType timer_type = {
    .name = "ghost.Timer",
    .summary = "A call that is yet to happen, or a task that has yet to return.",
    .fields = (const ApiField[]){{"remaining", "number", timer_get_remaining, 0, NULL,
                                  "Seconds to the next call."},
                                 {0}},
    .alive = timer_alive,
    .destroyer = "ghost.timer.cancel",
};

static const ApiOptions timer_options = {
    "ghost.TimerOptions", "How a timer counts.",
    (const ApiOption[]){
        {"unscaled?", "boolean", "Ignores pause and the time scale."}, OWNER_OPTION, {0}}};

const Ownable ownable_timer = {&timer_type, timer_cancel};

// Pops the value to keep as the timer's callback.
static void set_callback(lua_State *L, Handle timer) {
    api_store(L, &callbacks_key);
    lua_insert(L, -2);
    lua_rawseti(L, -2, (lua_Integer)timer.slot + 1);
    lua_pop(L, 1);
}

Handle timer_start(lua_State *L, const TimerDesc *desc) {
    Handle timer;
    API_ATTEMPT(L, timers_add, api_sim(L)->timers, desc, &timer);
    set_callback(L, timer);
    return timer;
}

// Closes a cancelled task's `<close>` variables. One that is running is closed at its next wait.
static void close_if_waiting(lua_State *L, lua_State *task) {
    if (task && lua_status(task) == LUA_YIELD && !coroutines_close(L, task)) lua_error(L);
}

void timer_cancel(lua_State *L, Handle timer) {
    if (!timer_alive(api_sim(L), timer)) return;
    timers_cancel(api_sim(L)->timers, timer);
    api_store(L, &callbacks_key);
    lua_rawgeti(L, -1, (lua_Integer)timer.slot + 1);
    lua_pushnil(L);
    set_callback(L, timer);
    close_if_waiting(L, lua_tothread(L, -1));
    lua_pop(L, 2);
}

// Pops the callback, and returns the timer to the script.
static int return_timer(Options options, const TimerDesc *desc) {
    owner_check(options);
    Handle timer = timer_start(options.L, desc);
    view_push(options.L, &timer_type, timer);
    owner_adopt(options, &ownable_timer, timer);
    return 1;
}

static int start(lua_State *L, bool repeats) {
    double seconds = api_number(L, 1);
    if (seconds < (repeats ? TIMERS_SHORTEST_PERIOD : 0))
        api_bad_argument(L, 1, repeats ? "0.001 or more" : "0 or more");
    api_expect(L, 2, LUA_TFUNCTION);
    Options options = options_open(L, 3, &timer_options);
    TimerDesc desc = {seconds, repeats ? seconds : 0, option_flag(options, "unscaled", false)};
    lua_pushvalue(L, 2);
    return return_timer(options, &desc);
}

static int l_after(lua_State *L) { return start(L, false); }
static int l_every(lua_State *L) { return start(L, true); }

static int l_cancel(lua_State *L) {
    timer_cancel(L, view_check_any(L, 1, &timer_type));
    return 0;
}

// A task is a timer with an endless period, which each wait restarts.
static int l_run(lua_State *L) {
    api_expect(L, 1, LUA_TFUNCTION);
    Options options = options_open(L, 2, &timer_options);
    TimerDesc desc = {0, INFINITY, option_flag(options, "unscaled", false)};
    lua_State *task = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, task, 1);
    return return_timer(options, &desc);
}

// Yields the seconds after which to look again, until argument 1 has happened.
static int keep_waiting(lua_State *L, int status, lua_KContext context) {
    (void)status;
    const Simulation *sim = api_sim(L);
    const View *view = view_at(L, 1);
    double delay = 0;
    lua_settop(L, 1);
    if (!view) {
        lua_pushvalue(L, 1);
        lua_call(L, 0, 1);
        if (lua_toboolean(L, -1)) return 1;
    } else if (!view->type->alive(sim, view->handle)) {
        return 0;
    } else if (view->type->alive == timer_alive) {
        // Of two that are due together the task was set later, so it goes on in the same tick.
        double left = timers_remaining(sim->timers, view->handle);
        if (left < 1.0 / sim->host->config.tick_rate + INSTANT) delay = left;
    }
    lua_pushnumber(L, delay);
    return lua_yieldk(L, 1, context, keep_waiting);
}

static int l_wait(lua_State *L) {
    lua_settop(L, 1);
    api_store(L, &callbacks_key);
    lua_rawgeti(L, -1, 0);
    if (lua_tothread(L, -1) != L)
        api_fail(L, "only a function that ghost.timer.run started can wait");
    if (lua_isfunction(L, 1) || view_at(L, 1)) return keep_waiting(L, LUA_OK, 0);
    if (!lua_isnil(L, 1) && (lua_type(L, 1) != LUA_TNUMBER || api_number(L, 1) < 0))
        api_bad_argument(L, 1, "seconds, a handle or a function");
    lua_settop(L, 1);
    return lua_yield(L, 1);
}

// Pops the task's coroutine, and runs it up to its next wait.
static void resume_task(lua_State *L, int callbacks, Handle timer) {
    lua_State *task = lua_tothread(L, -1);
    lua_pushvalue(L, -1);
    lua_rawseti(L, callbacks, 0);
    int results = 0, status = coroutines_resume(L, task, 0, &results);
    if (status != LUA_YIELD) timer_cancel(L, timer);
    if (status != LUA_YIELD && status != LUA_OK) {
        lua_xmove(task, L, 1);
        trace_keep_wrapped(L, task);
        lua_error(L);
    }
    double delay = results > 0 ? lua_tonumber(task, -results) : 0;
    lua_pop(task, results);
    lua_pushnil(L);
    lua_rawseti(L, callbacks, 0);
    if (timer_alive(api_sim(L), timer))
        timers_restart(api_sim(L)->timers, timer, fmax(delay, INSTANT));
    else
        close_if_waiting(L, task);
    lua_pop(L, 1);
}

static void ring_due(lua_State *L) {
    Timers *timers = api_sim(L)->timers;
    api_store(L, &callbacks_key);
    timers_begin_ringing(timers);
    for (Handle timer; timers_take_due(timers, &timer);) {
        lua_rawgeti(L, -1, (lua_Integer)timer.slot + 1);
        if (!timers_alive(timers, timer)) {
            lua_pushnil(L);
            set_callback(L, timer);
        }
        if (lua_isthread(L, -1))
            resume_task(L, lua_gettop(L) - 1, timer);
        else
            lua_call(L, 0, 0);
        lua_poll(L, 0); // A callback that is a C function does not poll.
    }
}

const ApiModule timer_api = {
    .name = "timer",
    .summary = "Calls that happen later, and tasks that wait. Timers count the simulation's time, "
               "and fire after `update` and before physics.",
    .types = (const ApiType *const[]){&timer_type, NULL},
    .options = (const ApiOptions *const[]){&timer_options, NULL},
    .functions =
        (const ApiFunction[]){
            {"after", l_after, API_CHANGE,
             "seconds: number, callback: function, options?: ghost.TimerOptions",
             "timer: ghost.Timer", "Calls `callback` once, when that time has passed."},
            {"every", l_every, API_CHANGE,
             "seconds: number, callback: function, options?: ghost.TimerOptions",
             "timer: ghost.Timer", "Calls `callback` at that interval, until it is cancelled."},
            {"cancel", l_cancel, API_CHANGE, "timer: ghost.Timer", NULL,
             "Stops a timer or a task."},
            {"run", l_run, API_CHANGE, "task: function, options?: ghost.TimerOptions",
             "timer: ghost.Timer",
             "Runs `task` as a coroutine that may call `wait`, starting when timers next run. The "
             "timer is alive until it returns."},
            {"wait", l_wait, API_CHANGE, "what?: number|{ alive: boolean }|function", "value: any",
             "In a task, waits for so many seconds; until a handle, such as a tween or a voice, is "
             "no longer alive; or until a function gives a true value, which it returns. With no "
             "argument, waits one tick."},
            {0}},
    .on_tick = ring_due,
};
