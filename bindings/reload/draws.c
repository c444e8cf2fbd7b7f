// The random numbers that top levels draw. A base run draws those of the run on record, in order.
// An edit draws what the base drew at the same lines with the same arguments, so a new call shifts
// no other's numbers.
#include "reload/unit.h"

#include <string.h>

enum { DEEPEST_CALL = 8, MOST_ARGUMENTS = 2 };

// The same for a draw of the base and for that draw of the edit.
static uint64_t key_of_draw(lua_State *L, Reload *reload, UnitRun *run) {
    uint64_t key = 0;
    for (int i = 1; i <= MIN(lua_gettop(L), MOST_ARGUMENTS); i++)
        key = hash_mix(key, identity_on_stack(L, i));
    lua_Debug frame = {.what = ""};
    for (int level = 1; level <= DEEPEST_CALL && strcmp(frame.what, "main") != 0 &&
                        lua_getstack(L, level, &frame) && lua_getinfo(L, "Sl", &frame);
         level++) {
        Script *script = scripts_of_chunk(&reload->scripts, frame.source);
        int line = frame.currentline;
        if (script && script->edit && run->kind == RUN_EDIT)
            line = script_old_line(&reload->scratch, script, line);
        key = hash_mix(key, hash_mix(script ? script->place : 0, (uint64_t)line));
    }
    uint64_t count = key_map_get(&run->draws.counts, key) + 1;
    key_map_put(&reload->scratch, &run->draws.counts, key, count);
    return hash_mix(key, count);
}

// The state that the generator is to have for this draw.
static Rng choose_state(lua_State *L, Reload *reload, UnitRun *run, Rng state, bool seeds) {
    Draws *draws = &run->draws;
    const Draws *earlier = &run->earlier->draws;
    if (run->earlier->kind == RUN_BASE) {
        uint64_t key = key_of_draw(L, reload, run), place = key_map_get(&earlier->places, key);
        if (seeds) draws->has_new_seed = place == 0;
        if (draws->has_new_seed) return state;
        return place ? earlier->states.items[place - 1] : rng_seeded(api_sim(L)->origin.seed, key);
    }
    if (draws->next_jump < earlier->jumps.count &&
        earlier->jumps.items[draws->next_jump].draw == draws->count)
        state = earlier->jumps.items[draws->next_jump++].state;
    SCRATCH_PUSH(&reload->scratch, &draws->states, state);
    key_map_put(&reload->scratch, &draws->places, key_of_draw(L, reload, run), draws->states.count);
    return state;
}

void draws_prepare(lua_State *L, Rng *generator, bool seeds) {
    Reload *reload = reload_of(L);
    UnitRun *run = reload->running;
    if (!run) return;
    reload->scratch.L = L;
    Rng state = run->earlier ? choose_state(L, reload, run, *generator, seeds) : *generator;
    if (!run->draws.is_in_step || memcmp(&state, generator, sizeof state) != 0)
        KEEP_PUSH(&reload->scratch, &run->draws.jumps, (Jump){run->draws.count, state});
    run->draws.is_in_step = true;
    run->draws.count++;
    *generator = state;
}
