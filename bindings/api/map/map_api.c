// Loading and making maps, and their cells.
#include "api/map/map_view.h"

#include "api/attempt.h"
#include "core/nearest.h"
#include "core/text.h"
#include "map/geometry.h"
#include "map/terrain.h"

static size_t check_level(lua_State *L, int index, const Map *map) {
    if (map->level_count == 0) api_fail(L, "only an LDtk project or a Tiled world has levels");
    if (lua_type(L, index) != LUA_TSTRING)
        return (size_t)api_integer(L, index, 1, (lua_Integer)map->level_count) - 1;
    const char *name = api_name(L, index);
    for (size_t i = 0; i < map->level_count; i++)
        if (strcmp(map->levels[i].name, name) == 0 || strcmp(map->levels[i].uid, name) == 0)
            return i;
    Nearest nearest = nearest_to(name);
    for (size_t i = 0; i < map->level_count; i++) nearest_offer(&nearest, map->levels[i].name);
    api_fail_nearest(L, &nearest, "the project has no level '%s'", name);
}

static int l_map(lua_State *L) {
    lua_settop(L, 2);
    asset_view_load(L, &map_type, &map_kind, 0);
    if (lua_isnil(L, 2)) return 1;
    const Map *map = map_check(L, 3);
    size_t level = check_level(L, 2, map);
    if (level > 0) view_push(L, &map_type, map->levels[level].handle);
    return 1;
}

// Maps made in code

static const ApiOptions layer_options = {
    "ghost.MapLayerOptions",
    "A layer of a map that is made in code.",
    (const ApiOption[]){
        {"name", "string", "What to call it."},
        {"tiles?", "integer[]", "An id for each cell, row after row. 0 is no tile."},
        {0},
    },
};

static const ApiOptions map_options = {
    "ghost.MapOptions",
    "A map that is made in code.",
    (const ApiOption[]){
        {"width", "integer", "In tiles."},
        {"height", "integer", "In tiles."},
        {"tile_width", "integer", "In pixels."},
        {"tile_height?", "integer", "Default: the same as `tile_width`."},
        {"tileset?", "ghost.Texture", "A grid of tiles, whose ids count from 1 along its rows."},
        {"margin?", "integer", "Pixels around the tileset's grid."},
        {"spacing?", "integer", "Pixels between the tileset's tiles."},
        {"layers?", "(string|ghost.MapLayerOptions)[]",
         "From back to front. A name gives an empty layer. Default: one called `\"tiles\"`."},
        {"orientation?", "\"orthogonal\"|\"isometric\"|\"staggered\"|\"hexagonal\"",
         "Default: orthogonal. The last two shift their odd rows."},
        {"hex_side?", "integer", "The length of a hexagon's upright sides. Default: half a tile."},
        {0},
    },
};

// Reads the table on top of the stack, and leaves scratch memory above it.
static MapLayerDesc read_layer(lua_State *L, size_t cell_count) {
    Options options = options_open(L, lua_gettop(L), &layer_options);
    MapLayerDesc layer = {option_name(options, "name", "")};
    if (!option_table(options, "tiles", "a list of tile ids")) return layer;
    if (lua_rawlen(L, -1) != cell_count)
        api_fail(L, "layer '%s' needs %zu tiles, but has %zu", layer.name, cell_count,
                 (size_t)lua_rawlen(L, -1));
    TileCell *cells = api_scratch(L, cell_count, sizeof *cells);
    for (size_t i = 0; i < cell_count; i++) {
        lua_Integer id;
        lua_rawgeti(L, -2, (lua_Integer)i + 1);
        if (!api_to_integer(L, -1, 0, MAP_MAX_TILE_ID, &id))
            api_fail(L, "tile %zu of layer '%s' must be an integer from 0 to %d", i + 1, layer.name,
                     MAP_MAX_TILE_ID);
        cells[i] = (TileCell)id;
        lua_pop(L, 1);
    }
    layer.cells = cells;
    return layer;
}

static void read_layers(lua_State *L, Options options, MapDesc *desc) {
    static const MapLayerDesc only = {"tiles"};
    desc->layers = &only;
    desc->layer_count = 1;
    if (!option_table(options, "layers", "a list")) return;
    int list = lua_gettop(L);
    desc->layer_count = lua_rawlen(L, list);
    if (desc->layer_count > MAP_MAX_LAYERS)
        api_fail(L, "there are more layers than the limit of %d", MAP_MAX_LAYERS);
    MapLayerDesc *layers = api_scratch(L, desc->layer_count, sizeof *layers);
    for (size_t i = 0; i < desc->layer_count; i++) {
        luaL_checkstack(L, LUA_MINSTACK, NULL);
        if (lua_rawgeti(L, list, (lua_Integer)i + 1) == LUA_TTABLE)
            layers[i] = read_layer(L, (size_t)desc->width * (size_t)desc->height);
        else
            layers[i] = (MapLayerDesc){api_to_name(L, -1)};
        if (!layers[i].name) option_bad(options, "layers", "a list of names or tables");
    }
    desc->layers = layers;
}

static int l_new_map(lua_State *L) {
    Options options = options_open(L, 1, &map_options);
    MapDesc desc = {option_choice(options, "orientation", map_orientation_names, MAP_ORTHOGONAL)};
    desc.width = (int)option_integer(options, "width", 1, MAP_MAX_SIDE, 1);
    desc.height = (int)option_integer(options, "height", 1, MAP_MAX_SIDE, 1);
    desc.tile_width = (int)option_integer(options, "tile_width", 1, MAP_MAX_TILE_SIDE, 1);
    desc.tile_height =
        (int)option_integer(options, "tile_height", 1, MAP_MAX_TILE_SIDE, desc.tile_width);
    desc.hex_side =
        (int)option_integer(options, "hex_side", 0, desc.tile_height, desc.tile_height / 2);
    desc.margin = (int)option_integer(options, "margin", 0, MAP_MAX_TILE_SIDE, 0);
    desc.spacing = (int)option_integer(options, "spacing", 0, MAP_MAX_TILE_SIDE, 0);
    desc.texture = option_view(options, "tileset", &texture_type);
    const Texture *texture = assets_texture(api_sim(L)->assets, desc.texture);
    if (texture) {
        desc.texture_width = texture->width;
        desc.texture_height = texture->height;
    }
    read_layers(L, options, &desc);
    return asset_view_make(L, &map_type, &map_kind, map_build, &desc);
}

// Cells

// Any integer will do: those far outside the map are all alike.
static inline int check_place(lua_State *L, int index) {
    lua_Integer place = api_integer(L, index, LUA_MININTEGER, LUA_MAXINTEGER);
    return (int)CLAMP(place, -INT32_MAX / 2, INT32_MAX / 2);
}

static int l_tiles(lua_State *L) {
    enum { MOST_LISTED = 1 << 24 };
    const Map *map = map_check(L, 1);
    const MapLayer *layer = &map->layers[map_layer_check(L, 2, map)];
    int left = lua_isnoneornil(L, 3) ? 0 : check_place(L, 3);
    int top = lua_isnoneornil(L, 4) ? 0 : check_place(L, 4);
    int width = api_int_or(L, 5, 0, MAP_MAX_SIDE, CLAMP(map->width - left, 0, MAP_MAX_SIDE));
    int height = api_int_or(L, 6, 0, MAP_MAX_SIDE, CLAMP(map->height - top, 0, MAP_MAX_SIDE));
    if (width * height > MOST_LISTED)
        api_fail(L, "%d by %d is over the limit of %d tiles", width, height, MOST_LISTED);
    lua_settop(L, 7);
    api_open_list(L, 7);
    lua_Integer count = 0;
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++) {
            lua_pushinteger(L, grid_cell(&layer->grid, x, y) & TILE_ID_MASK);
            lua_rawseti(L, 7, ++count);
        }
    return api_end_list(L, 7, count);
}

static int l_tile(lua_State *L) {
    const Map *map = map_check(L, 1);
    const MapLayer *layer = &map->layers[map_layer_check(L, 2, map)];
    int x = check_place(L, 3), y = check_place(L, 4);
    TileCell cell = grid_cell(&layer->grid, x, y);
    lua_pushinteger(L, cell & TILE_ID_MASK);
    lua_pushboolean(L, (cell & TILE_FLIP_X) != 0);
    lua_pushboolean(L, (cell & TILE_FLIP_Y) != 0);
    lua_pushboolean(L, (cell & TILE_FLIP_DIAGONAL) != 0);
    lua_pushboolean(L, (cell & TILE_TURN_120) != 0);
    return 5;
}

static int l_set_tile(lua_State *L) {
    const Simulation *sim = api_sim(L);
    Handle map = view_check(L, 1, &map_type);
    size_t layer = map_layer_check(L, 2, asset_view_data(L, map));
    int x = check_place(L, 3), y = check_place(L, 4);
    TileCell cell = map_cell_check(L, 5);
    return API_ATTEMPT(L, terrain_set_tile, sim->terrain, sim->assets, map, layer, x, y, cell);
}

static int l_reset_map(lua_State *L) {
    const Simulation *sim = api_sim(L);
    return API_ATTEMPT(L, terrain_reset_map, sim->terrain, sim->assets,
                       view_check(L, 1, &map_type));
}

// Of the optional layer at `index`, or else of the map.
static Lattice check_lattice(lua_State *L, int index) {
    const Map *map = map_check(L, 1);
    if (lua_isnoneornil(L, index)) return map_lattice(map, NULL);
    const MapLayer *layer = &map->layers[map_layer_check(L, index, map)];
    Lattice lattice = map_lattice(map, layer);
    lattice.origin = vec2_add(lattice.origin, layer->offset);
    return lattice;
}

static int l_cell_at(lua_State *L) {
    Lattice lattice = check_lattice(L, 4);
    int x, y;
    lattice_cell_at(&lattice, (Vec2){api_float(L, 2), api_float(L, 3)}, &x, &y);
    lua_pushinteger(L, x);
    lua_pushinteger(L, y);
    return 2;
}

static int l_cell_center(lua_State *L) {
    Lattice lattice = check_lattice(L, 4);
    Vec2 corner = lattice_corner(&lattice, check_place(L, 2), check_place(L, 3));
    lua_pushnumber(L, corner.x + lattice.size.x / 2);
    lua_pushnumber(L, corner.y + lattice.size.y / 2);
    return 2;
}

const ApiModule map_api = {
    .name = "assets",
    .functions =
        (const ApiFunction[]){
            {"map", l_map, API_PREPARE, "name: string, level?: string|integer", "map: ghost.Map",
             "Loads a Tiled map, or a level of an LDtk project or a Tiled world: the first, unless "
             "`level` gives another's name, its `levelIid` or its index from 1."},
            {"new_map", l_new_map, API_CHANGE, "options: ghost.MapOptions", "map: ghost.Map",
             "Makes a map. It is freed when nothing refers to it."},
            {"tiles", l_tiles, API_READ,
             "map: ghost.Map, layer: string|integer, x?: integer, y?: integer, width?: integer, "
             "height?: integer, list?: integer[]",
             "ids: integer[], count: integer",
             "The ids of a rectangle of cells, by default the whole layer, row after row. With "
             "`list`, refills that."},
            {"tile", l_tile, API_READ,
             "map: ghost.Map, layer: " LAYER_TYPES ", x: integer, y: integer",
             "id: integer, flip_x: boolean, flip_y: boolean, flip_diagonal: boolean, "
             "turn_120: boolean",
             "Gives the tile in a column and row, counted from 0, and its flips; on an LDtk "
             "IntGrid layer, the cell's value. The id is 0 for no tile, outside the map, and on a "
             "layer that has no tiles."},
            {"set_tile", l_set_tile, API_CHANGE,
             "map: ghost.Map, layer: " LAYER_TYPES ", x: integer, y: integer, id: integer, "
             "flip_x?: boolean, flip_y?: boolean, flip_diagonal?: boolean, turn_120?: boolean",
             NULL,
             "Changes a cell; 0 empties it. Bodies from `ghost.physics.map_body` follow before the "
             "next physics step. `reset_map` or a restart undoes the change."},
            {"reset_map", l_reset_map, API_CHANGE, "map: ghost.Map", NULL,
             "Undoes every `set_tile` on a map from a file, as for a retry. Its bodies follow."},
            {"cell_at", l_cell_at, API_READ,
             "map: ghost.Map, x: number, y: number, layer?: " LAYER_TYPES,
             "column: integer, row: integer",
             "Gives the cell that holds a point, measured in pixels from the map's top left. With "
             "a layer, uses its offset and cell size."},
            {"cell_center", l_cell_center, API_READ,
             "map: ghost.Map, column: integer, row: integer, layer?: " LAYER_TYPES,
             "x: number, y: number",
             "Gives the middle of a cell, in pixels from the map's top left. With a layer, uses "
             "its offset and cell size."},
            {0},
        },
    .types = (const ApiType *const[]){&map_type, NULL},
    .options = (const ApiOptions *const[]){&map_options, &layer_options, NULL},
};
