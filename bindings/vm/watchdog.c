#include "vm/watchdog.h"

#include "core/os/memory.h"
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
    Error why;
    if (watchdog->too_large)
        error_set(&why,
                  "not enough memory: the game may use %zu MB in all, and a restart frees it "
                  "(game.json: limits.total_megabytes)",
                  watchdog->bytes >> 20);
    else
        error_set(&why,
                  "stopped after running for %g seconds: is this an endless loop? (game.json: "
                  "limits.tick_seconds)",
                  watchdog->seconds);
    trace_push_position(L, 0);
    lua_pushstring(L, why.message);
    lua_concat(L, 2);
    lua_error(L);
}

static void expire(Watchdog *watchdog) {
    watchdog->expired = true;
    lua_sethook(watchdog->running, stop_script, LUA_MASKCOUNT, 1);
}

static bool is_too_large(const Watchdog *watchdog) {
    return watchdog->bytes > 0 && os_memory_in_use() > watchdog->bytes;
}

static void beat(void *context) {
    Watchdog *watchdog = context;
    if (!watchdog->expired) watchdog->too_large = is_too_large(watchdog);
    if (watchdog->depth == 0) return;
    double elapsed = watchdog->beats++ * BEAT_SECONDS;
    if (elapsed > watchdog->seconds + GRACE_SECONDS)
        os_die("ghost: a script ran past its time limit inside one call that cannot be stopped, "
               "such as a string pattern (game.json: limits.tick_seconds)\n");
    if (elapsed >= watchdog->seconds || watchdog->too_large) expire(watchdog);
}

bool watchdog_start(Watchdog *watchdog, lua_State *L, double seconds, size_t bytes, Error *err) {
    *watchdog = (Watchdog){.seconds = seconds, .bytes = bytes, .running = L};
    if (is_too_large(watchdog)) os_memory_trim(); // What the game freed before its restart.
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
    if (watchdog->too_large) expire(watchdog);
}

void watchdog_leave(Watchdog *watchdog) {
    if (--watchdog->depth == 0) watchdog->expired = false;
}

void watchdog_follow(Watchdog *watchdog, lua_State *running) {
    watchdog->running = running;
    if (watchdog->expired) lua_sethook(running, stop_script, LUA_MASKCOUNT, 1);
}

void watchdog_check(lua_State *L) {
    if (vm_of(L)->watchdog.expired) stop_script(L, NULL);
}
