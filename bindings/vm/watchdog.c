#include "vm/watchdog.h"

#include "vm/trace.h"
#include "vm/vm.h"

#define BEAT_SECONDS 0.1
// No hook runs inside a C function, such as a string pattern that backtracks without end.
#define GRACE_SECONDS 10

// It stays set, so that a loop around pcall ends as well.
static void stop_script(lua_State *L, lua_Debug *where) {
    (void)where;
    const Watchdog *watchdog = &vm_of(L)->watchdog;
    if (!watchdog->expired) {
        lua_sethook(L, NULL, 0, 0);
        return;
    }
    char seconds[32];
    snprintf(seconds, sizeof seconds, "%g", watchdog->seconds);
    trace_push_position(L, 0);
    lua_pushfstring(L,
                    "stopped after running for %s seconds: is this an endless loop? "
                    "(game.json: limits.tick_seconds)",
                    seconds);
    lua_concat(L, 2);
    lua_error(L);
}

static void beat(void *context) {
    Watchdog *watchdog = context;
    if (watchdog->depth == 0) return;
    double elapsed = watchdog->beats++ * BEAT_SECONDS;
    if (elapsed < watchdog->seconds) return;
    if (elapsed > watchdog->seconds + GRACE_SECONDS)
        os_die("ghost: a script ran past its time limit inside one call that cannot be stopped, "
               "such as a string pattern (game.json: limits.tick_seconds)\n");
    watchdog->expired = true;
    lua_sethook(watchdog->running, stop_script, LUA_MASKCOUNT, 1);
}

bool watchdog_start(Watchdog *watchdog, lua_State *L, double seconds, Error *err) {
    *watchdog = (Watchdog){.seconds = seconds, .running = L};
    watchdog->alarm = os_alarm_start(BEAT_SECONDS, beat, watchdog);
    return watchdog->alarm || error_set(err, "cannot start the timer that stops endless loops");
}

void watchdog_stop(Watchdog *watchdog) {
    os_alarm_stop(watchdog->alarm);
    watchdog->alarm = NULL;
}

void watchdog_enter(Watchdog *watchdog) {
    if (watchdog->depth == 0) watchdog->beats = 0;
    watchdog->depth++;
}

void watchdog_leave(Watchdog *watchdog) {
    if (--watchdog->depth == 0) watchdog->expired = false;
}

void watchdog_follow(Watchdog *watchdog, lua_State *running) {
    watchdog->running = running;
    if (watchdog->expired) lua_sethook(running, stop_script, LUA_MASKCOUNT, 1);
}
