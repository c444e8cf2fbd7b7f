// ghost.profiler: zones that scripts mark. It offers no readings, which would differ between runs.
#include "sandbox/sandbox.h"

static int l_set_enabled(lua_State *L) {
    outbox_post(api_sim(L), (SideEffect){EFFECT_PROFILER, .on = api_flag(L, 1)});
    sampler_enter(vm_of(L));
    return 0;
}

static int l_begin_zone(lua_State *L) {
    const char *name = api_name(L, 1);
    if (lua_rawlen(L, 1) > PROFILER_MAX_NAME)
        api_fail(L, "the name is longer than the limit of %d bytes", PROFILER_MAX_NAME);
    if (profiler_enabled(api_host(L)->profiler))
        outbox_post(api_sim(L), (SideEffect){EFFECT_ZONE, name});
    return 0;
}

static int l_end_zone(lua_State *L) {
    if (profiler_enabled(api_host(L)->profiler)) outbox_post(api_sim(L), (SideEffect){EFFECT_ZONE});
    return 0;
}

static int l_report(lua_State *L) {
    Buffer report = {0};
    profiler_report(api_host(L)->profiler, &report);
    printing_report(L, &report);
    return 0;
}

const ApiModule profiler_api = {
    .name = "profiler",
    .summary = "Where a frame's time goes. It is off until `set_enabled`, `--profile` or the "
               "overlay turns it on, and never changes a run.",
    .functions =
        (const ApiFunction[]){
            {"set_enabled", l_set_enabled, API_PREPARE, "enabled: boolean", NULL,
             "Turns the profiler on, with fresh figures, or off."},
            {"begin_zone", l_begin_zone, API_PREPARE, "name: string", NULL,
             "Starts timing a zone. Zones nest, and one left open ends when the game's callback "
             "returns."},
            {"end_zone", l_end_zone, API_PREPARE, "", NULL, "Ends the innermost open zone."},
            {"report", l_report, API_PREPARE, "", NULL,
             "Prints the recent frames' mean times, the longest zones and the hottest functions."},
            {0}},
};
