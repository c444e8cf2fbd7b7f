// ghost.render: drawing particles.
#include "api/particles/particles_view.h"

static int l_particles(lua_State *L) {
    const Simulation *sim = api_sim(L);
    Handle emitter = {0};
    if (!lua_isnoneornil(L, 1)) {
        emitter = view_check_any(L, 1, &emitter_type);
        if (!particles_alive(sim->particles, emitter)) return 0;
    }
    particles_draw(sim->particles, sim->host->render, emitter, sim->alpha);
    return 0;
}

const ApiModule particles_render_api = {
    .name = "render",
    .functions =
        (const ApiFunction[]){
            {"particles", l_particles, API_DRAW, "emitter?: ghost.Emitter", NULL,
             "Draws an emitter's particles, or those of all. One that is gone draws nothing."},
            {0}},
};
