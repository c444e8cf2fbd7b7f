// ghost.render: drawing the world.
#include "api/world/entity_view.h"
#include "world/draw.h"

static int l_world(lua_State *L) {
    const Simulation *sim = api_sim(L);
    WorldView view = world_view_all(sim->alpha);
    if (!lua_isnoneornil(L, 1)) {
        view.first_layer = (int)api_integer(L, 1, -WORLD_MAX_LAYER, WORLD_MAX_LAYER);
        view.last_layer = view.first_layer;
    }
    if (!lua_isnoneornil(L, 2)) {
        view.last_layer = (int)api_integer(L, 2, view.first_layer, WORLD_MAX_LAYER);
    }
    world_draw(sim->world, sim->host->render, sim->host->typesetter, view);
    return 0;
}

const ApiModule world_render_api = {
    .name = "render",
    .functions =
        (const ApiFunction[]){
            {"world", l_world, API_DRAW, "layer?: integer, last_layer?: integer", NULL,
             "Draws the entities of one layer, of a range of layers, or of all. The pen's "
             "transform, colour, shader and depth apply."},
            {0},
        },
};
