#include "vm/watchdog.h"

#include "platform/clock.h"
#include "platform/memory_limit.h"
#include "vm/trace.h"
#include "vm/vm.h"

#define BEAT_SECONDS 0.05
// Polls that are further apart show a loop of slow calls, which must be polled at every step.
#define SLOW_SECONDS 0.002
enum { LONGEST_STRIDE = 8192, STRIDE_GROWTH = 8 };
enum { DEEPEST_LOOK = 50 };
enum { POLLING_READS = 10 }; // A call that read the clock this often was likely waiting for it.

static void explain(const Watchdog *watchdog, Error *why) {
    if (watchdog->too_large) {
        memory_limit_explain(why);
        return;
    }
    if (watchdog->budgets.passed)
        error_set(why,
                  "stopped, as it ran too long or took too much memory: is this an endless loop?");
    else if (watchdog->mod_start > 0 && !watchdog->closing)
        error_set(why, "stopped, as a mod's script ran too long: is this an endless loop?");
    else if (watchdog->is_closing)
        error_set(why, "stopped, as it was still busy %g seconds after the game was closed",
                  watchdog->seconds);
    else
        error_set(why,
                  "stopped after running for %g seconds: is this an endless loop? (game.json: "
                  "limits.tick_seconds)",
                  watchdog->seconds);
    if (watchdog->clock_reads >= POLLING_READS && !watchdog->budgets.passed)
        error_append(why, "; os.clock and os.time stand still within a tick, so share work out by "
                          "counting it");
}

_Noreturn static void stop_script(lua_State *L, Watchdog *watchdog) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (watchdog->stopped) {
        lua_pushstring(L, buffer_text(&watchdog->stop.message));
    } else {
        Error why;
        explain(watchdog, &why);
        trace_push_position(L, 0);
        lua_pushstring(L, why.message);
        lua_concat(L, 2);
        trace_capture(L, L, 0, &watchdog->stop);
        watchdog->stopped = L;
    }
    lua_error(L);
    __builtin_unreachable();
}

static bool is_in_mod(lua_State *L) {
    const Paks *paks = api_host(L)->paks;
    lua_Debug call;
    for (int level = 0; level < DEEPEST_LOOK && lua_getstack(L, level, &call); level++) {
        lua_getinfo(L, "S", &call);
        if (call.source[0] != '@') continue;
        MountTier tier = paks_mount_info(paks, paks_source(paks, call.source + 1)).tier;
        if (tier == TIER_MOD || tier == TIER_MOD_FILES) return true;
    }
    return false;
}

// A player waits for the game's own code, but not for a mod's.
static bool has_mod_run_out(lua_State *L, Watchdog *watchdog, double now) {
    if (watchdog->budgets.innermost || !is_in_mod(L))
        watchdog->mod_start = 0;
    else if (watchdog->mod_start == 0)
        watchdog->mod_start = now;
    return watchdog->mod_start > 0 && now - watchdog->mod_start >= api_host(L)->config.tick_seconds;
}

// Reading the processor time and the memory in use takes system calls, so it is done only here.
static void beat(lua_State *L, Watchdog *watchdog) {
    Error unused;
    double now = os_thread_cpu_seconds();
    bool first = watchdog->beats++ == 0;
    bool waiting = watchdog->is_closing && !watchdog->closing;
    if (budget_beat(L, &watchdog->budgets, now) || first || waiting) watchdog->start = now;
    if (!first && waiting) watchdog->closing = watchdog->is_closing(L);
    watchdog->too_large = !memory_limit_check(&unused);
    watchdog->expired = watchdog->too_large || now - watchdog->start >= watchdog->seconds ||
                        (!first && waiting && has_mod_run_out(L, watchdog, now));
}

static __attribute__((noinline)) int poll_fully(lua_State *L, VmMonitor *monitor) {
    Watchdog *watchdog = &monitor->watchdog;
    double now = os_seconds(), passed = watchdog->polled_at > 0 ? now - watchdog->polled_at : 0;
    watchdog->polled_at = now;
    if (!watchdog->expired && now >= watchdog->next_beat) {
        watchdog->next_beat = now + BEAT_SECONDS;
        beat(L, watchdog);
    }
    int64_t left = watchdog->expired ? -1 : budget_poll(L, &watchdog->budgets);
    watchdog->expired = left < 0;
    if (watchdog->expired) stop_script(L, watchdog);
    watchdog->stride =
        passed > SLOW_SECONDS ? 1 : MIN(watchdog->stride * STRIDE_GROWTH, LONGEST_STRIDE);
    int stride = (int)MIN(left, watchdog->stride);
    if (!monitor->sampler.on) return stride;
    sampler_poll(&monitor->sampler, L, passed);
    int steps = sampler_stride(&monitor->sampler);
    return MIN(steps, stride);
}

static int poll_script(lua_State *L) {
    VmMonitor *monitor = vm_of(L)->monitor;
    const Watchdog *watchdog = &monitor->watchdog;
    if (watchdog->depth == 0) return LONGEST_STRIDE;
    bool only_samples = monitor->sampler.on && watchdog->stride == LONGEST_STRIDE &&
                        !watchdog->expired && !watchdog->budgets.innermost;
    if (only_samples && sampler_can_skip(&monitor->sampler))
        return sampler_stride(&monitor->sampler);
    return poll_fully(L, monitor);
}

void watchdog_enter(Watchdog *watchdog, lua_State *L) {
    if (watchdog->depth++ > 0) return;
    watchdog->polled_at = watchdog->beats = watchdog->clock_reads = 0;
    watchdog->closing = watchdog->ended_entry = false;
    watchdog->mod_start = watchdog->budgets.refunds = 0;
    watchdog->stride = 1;
    lua_setpoll(L, poll_script);
}

void watchdog_leave(Watchdog *watchdog) {
    if (--watchdog->depth > 0 || !watchdog->expired) return;
    watchdog->ended_entry = true;
    watchdog_pardon(watchdog, 0);
}

void watchdog_pardon(Watchdog *watchdog, double since) {
    if (since > 0) watchdog->start += os_thread_cpu_seconds() - since;
    watchdog->expired = false;
    watchdog->stopped = NULL;
    failure_free(&watchdog->stop);
}

Watchdog watchdog_pause(Watchdog *watchdog) {
    Watchdog paused = *watchdog;
    paused.start -= os_thread_cpu_seconds();
    *watchdog = (Watchdog){.seconds = paused.seconds, .is_closing = paused.is_closing};
    return paused;
}

void watchdog_resume(Watchdog *watchdog, const Watchdog *paused) {
    *watchdog = *paused;
    watchdog->start += os_thread_cpu_seconds();
    watchdog->polled_at = 0;
}

void watchdog_check(lua_State *L) {
    lua_pollsoon(L);
    lua_poll(L, 0);
}

void watchdog_note_clock_read(Watchdog *watchdog) {
    if (watchdog->clock_reads < POLLING_READS) watchdog->clock_reads++;
}
