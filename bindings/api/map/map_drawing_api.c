#include "api/map/map_view.h"

#include "map/draw.h"

#include <string.h>

static bool is_in_group(const MapLayer *layer, const char *name) {
    for (const MapLayer *group = layer->group; group; group = group->group)
        if (strcmp(group->name, name) == 0) return true;
    return false;
}

// The name of the group that an argument names, or NULL. A layer of that name comes first.
static const char *group_argument(lua_State *L, int index, const Map *map) {
    const char *name = api_to_name(L, index);
    if (!name || map_find_layer(map, name) >= 0) return NULL;
    for (size_t i = 0; i < map->layer_count; i++)
        if (is_in_group(&map->layers[i], name)) return name;
    return NULL;
}

static int l_map(lua_State *L) {
    const Simulation *sim = api_sim(L);
    const Map *map = map_check(L, 1);
    Vec2 at = {api_float_or(L, 2, 0), api_float_or(L, 3, 0)};
    const char *group = group_argument(L, 4, map);
    if (!group && !lua_isnoneornil(L, 4)) {
        const MapLayer *layer = &map->layers[map_layer_check(L, 4, map)];
        render_map_layer(sim->host->render, sim->host->map_cache, map, layer, at, sim->time);
        return 0;
    }
    for (const MapLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++)
        if (layer->visible && (!group || is_in_group(layer, group)))
            render_map_layer(sim->host->render, sim->host->map_cache, map, layer, at, sim->time);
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
