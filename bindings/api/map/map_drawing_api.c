#include "api/map/map_view.h"

#include "map/draw.h"

#include <string.h>

static bool is_in_group(const MapLayer *layer, const char *name) {
    for (const MapLayer *group = layer->group; group; group = group->group)
        if (strcmp(group->name, name) == 0) return true;
    return false;
}

static int l_map(lua_State *L) {
    const Simulation *sim = api_sim(L);
    const Map *map = map_check(L, 1);
    Vec2 at = {api_float_or(L, 2, 0), api_float_or(L, 3, 0)};
    const MapLayer *end = map->layers + map->layer_count;
    bool all = lua_isnoneornil(L, 4), found = false;
    for (const MapLayer *layer = map->layers; layer < end; layer++) {
        if (all ? !layer->visible : !map_layer_is_meant(L, 4, map, layer)) continue;
        found = true;
        render_map_layer(sim->host->render, sim->host->map_cache, map, layer, at, sim->time);
    }
    // A layer's name comes before a group's.
    const char *group = found || all ? NULL : api_to_name(L, 4);
    for (const MapLayer *layer = map->layers; group && layer < end; layer++) {
        if (!is_in_group(layer, group)) continue;
        found = true;
        if (layer->visible)
            render_map_layer(sim->host->render, sim->host->map_cache, map, layer, at, sim->time);
    }
    if (!found && !all) map_layer_check(L, 4, map);
    return 0;
}

static int l_tile(lua_State *L) {
    const Simulation *sim = api_sim(L);
    const Map *map = map_check(L, 1);
    Vec2 at = {api_float(L, 2), api_float(L, 3)};
    render_map_tile(sim->host->render, map, map_cell_check(L, 4), at, sim->time);
    return 0;
}

const ApiModule map_drawing_api = {
    .name = "render",
    .functions =
        (const ApiFunction[]){
            {"map", l_map, API_DRAW, "map: ghost.Map, x?: number, y?: number, layer?: " LAYER_TYPES,
             NULL,
             "Draws a map's visible layers with its top left at `x`, `y`. Given a group's name it "
             "draws that group's, and given a layer it draws that one even if it is hidden."},
            {"tile", l_tile, API_DRAW,
             "map: ghost.Map, x: number, y: number, id: integer, flip_x?: boolean, "
             "flip_y?: boolean, flip_diagonal?: boolean, turn_120?: boolean",
             NULL, "Draws one of a map's tiles with its top left at `x`, `y`."},
            {0},
        },
};
