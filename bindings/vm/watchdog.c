#include "vm/watchdog.h"

#include "platform/memory.h"
#include "platform/memory_limit.h"
#include "vm/trace.h"
#include "vm/vm.h"

#define BEAT_SECONDS 0.1
// No hook runs inside a C function, such as a string pattern that backtracks without end.
#define GRACE_SECONDS 10
// In a player's run such a call may be slow loading, so it has far longer.
#define PLAYER_GRACE_SECONDS 120
enum { POLLING_READS = 10 }; // A call that read the clock this often was likely waiting for it.

static void explain(const Watchdog *watchdog, Error *why) {
    if (watchdog->too_large) {
        memory_limit_explain(why);
        return;
    }
    if (watchdog->is_closing)
        error_set(why, "stopped, as it was still busy %g seconds after the game was closed",
                  watchdog->seconds);
    else
        error_set(why,
                  "stopped after running for %g seconds: is this an endless loop? (game.json: "
                  "limits.tick_seconds)",
                  watchdog->seconds);
    if (watchdog->clock_reads >= POLLING_READS)
        error_append(why, "; os.clock and os.time stand still within a tick, so share work out by "
                          "counting it");
}

static void stop_script(lua_State *L, lua_Debug *where) {
    (void)where;
    Watchdog *watchdog = &vm_of(L)->monitor->watchdog;
    if (!watchdog->expired) {
        if (!watchdog->is_closing || watchdog->closing) return;
        watchdog->beats = 0;
        watchdog->closing = watchdog->is_closing(L);
        return;
    }
    hook_request(watchdog->hook, HOOK_WATCHDOG); // So that a loop around pcall ends as well.
    Error why;
    explain(watchdog, &why);
    trace_push_position(L, 0);
    lua_pushstring(L, why.message);
    lua_concat(L, 2);
    lua_error(L);
}

static void expire(Watchdog *watchdog) {
    watchdog->expired = true;
    hook_request(watchdog->hook, HOOK_WATCHDOG);
}

static void beat(void *context) {
    Watchdog *watchdog = context;
    if (!watchdog->expired) watchdog->too_large = memory_limit_passed();
    if (watchdog->depth == 0) return;
    double elapsed = watchdog->beats++ * BEAT_SECONDS;
    bool timed = !watchdog->is_closing || watchdog->closing;
    double grace = timed || os_interrupted() ? GRACE_SECONDS : PLAYER_GRACE_SECONDS;
    if (elapsed > watchdog->seconds + grace)
        os_die("ghost: a script ran past its time limit inside one call that cannot be stopped, "
               "such as a string pattern (game.json: limits.tick_seconds); quit did not run\n");
    if ((timed && elapsed >= watchdog->seconds) || watchdog->too_large)
        expire(watchdog);
    else if (!timed && elapsed > 0)
        hook_request(watchdog->hook, HOOK_WATCHDOG);
}

bool watchdog_start(Watchdog *watchdog, Hook *hook, double seconds, size_t bytes, Error *err) {
    memory_limit_set(bytes);
    *watchdog = (Watchdog){.hook = hook, .seconds = seconds};
    hook->handlers[HOOK_WATCHDOG] = stop_script;
    if (memory_limit_passed()) os_memory_trim(); // What the game freed before its restart.
    watchdog->alarm = os_alarm_start(BEAT_SECONDS, beat, watchdog);
    return watchdog->alarm || error_set(err, "cannot start the timer that stops endless loops");
}

void watchdog_stop(Watchdog *watchdog) {
    os_alarm_stop(watchdog->alarm);
    watchdog->alarm = NULL;
}

void watchdog_enter(Watchdog *watchdog) {
    if (watchdog->depth == 0) watchdog->beats = watchdog->clock_reads = watchdog->closing = 0;
    watchdog->depth++;
    if (watchdog->too_large) expire(watchdog);
}

void watchdog_leave(Watchdog *watchdog) {
    if (--watchdog->depth == 0) watchdog->expired = false;
}

Watchdog watchdog_pause(Watchdog *watchdog) {
    Watchdog paused = *watchdog;
    watchdog->depth = 0;
    watchdog->expired = false;
    return paused;
}

void watchdog_resume(Watchdog *watchdog, const Watchdog *paused) {
    watchdog->seconds = paused->seconds;
    watchdog->beats = paused->beats;
    watchdog->depth = paused->depth;
    if (paused->expired) expire(watchdog);
}

void watchdog_check(lua_State *L) {
    if (hook_cancel(&vm_of(L)->monitor->hook, HOOK_WATCHDOG)) stop_script(L, NULL);
}

void watchdog_note_clock_read(Watchdog *watchdog) {
    if (watchdog->clock_reads < POLLING_READS) watchdog->clock_reads++;
}
