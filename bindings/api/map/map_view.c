#include "api/map/map_view.h"

#include "core/nearest.h"
#include "map/geometry.h"

// Arguments

size_t map_layer_check(lua_State *L, int index, const Map *map) {
    if (lua_type(L, index) == LUA_TNUMBER) {
        if (map->layer_count == 0) api_fail(L, "the map has no layers");
        return (size_t)api_integer(L, index, 1, (lua_Integer)map->layer_count) - 1;
    }
    if (lua_type(L, index) != LUA_TSTRING) api_bad_argument(L, index, "a layer's name or place");
    const char *name = api_name(L, index);
    int place = map_find_layer(map, name);
    if (place >= 0) return (size_t)place;
    for (size_t i = 0; i < map->layer_count; i++) {
        if (!map_layer_is_called(&map->layers[i], name)) continue;
        if (place >= 0)
            api_fail(
                L, "the map has several layers called '%s'; name one of them, such as '%s' or '%s'",
                name, map->layers[place].name, map->layers[i].name);
        place = (int)i;
    }
    if (place >= 0) return (size_t)place;
    Nearest nearest = nearest_to(name);
    for (size_t i = 0; i < map->layer_count; i++) nearest_offer(&nearest, map->layers[i].name);
    api_fail_nearest(L, &nearest, "the map has no layer '%s'", name);
}

bool map_layer_is_meant(lua_State *L, int index, const Map *map, const MapLayer *layer) {
    const char *name = lua_type(L, index) == LUA_TSTRING ? api_name(L, index) : NULL;
    return name ? map_layer_is_called(layer, name)
                : layer == &map->layers[map_layer_check(L, index, map)];
}

TileCell map_cell_check(lua_State *L, int index) {
    static const TileCell flips[] = {TILE_FLIP_X, TILE_FLIP_Y, TILE_FLIP_DIAGONAL, TILE_TURN_120};
    TileCell cell = (TileCell)api_integer(L, index, 0, MAP_MAX_TILE_ID);
    for (int i = 0; i < (int)COUNT_OF(flips); i++)
        if (api_flag_or(L, index + 1 + i, false)) cell |= flips[i];
    return cell;
}

// Values

void map_color_push(lua_State *L, Color color) {
    const float parts[] = {color.r, color.g, color.b, color.a};
    lua_createtable(L, 4, 0);
    for (int i = 0; i < 4; i++) {
        lua_pushnumber(L, parts[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

static void add_absent(lua_State *L, const MapValue *values) {
    for (; values; values = values->next) {
        if (lua_getfield(L, -1, values->name) == LUA_TNIL) {
            map_value_push(L, values);
            lua_setfield(L, -3, values->name);
        }
        lua_pop(L, 1);
    }
}

void map_properties_push(lua_State *L, const MapValue *properties, const MapValue *inherited) {
    lua_newtable(L);
    add_absent(L, properties);
    add_absent(L, inherited);
}

void map_value_push(lua_State *L, const MapValue *value) {
    luaL_checkstack(L, 4, NULL);
    switch (value ? value->type : MAP_NIL) {
    case MAP_NIL: lua_pushnil(L); break;
    case MAP_FLAG: lua_pushboolean(L, value->flag); break;
    case MAP_INTEGER: lua_pushinteger(L, value->integer); break;
    case MAP_NUMBER: lua_pushnumber(L, value->number); break;
    case MAP_TEXT: lua_pushstring(L, value->text); break;
    case MAP_TABLE: map_properties_push(L, value->first, NULL); break;
    case MAP_LIST:
        lua_newtable(L);
        lua_Integer place = 0;
        for (const MapValue *item = value->first; item; item = item->next) {
            map_value_push(L, item);
            lua_rawseti(L, -2, ++place);
        }
    }
}

// Fields

enum { WIDTH, HEIGHT, TILE_WIDTH, TILE_HEIGHT, PIXEL_WIDTH, PIXEL_HEIGHT, WORLD_X, WORLD_Y };
enum { ORIENTATION, INFINITE, LEVEL };
// Each is a user value of the view.
enum { TABLES_REVISION = 1, LAYERS, LEVELS, PROPERTIES, BACKGROUND };

static void get_number(lua_State *L, Handle handle, int which) {
    const Map *map = asset_view_data(L, handle);
    if (which <= TILE_HEIGHT) {
        lua_pushinteger(L,
                        (int[]){map->width, map->height, map->tile_width, map->tile_height}[which]);
        return;
    }
    Lattice lattice = map_lattice(map, NULL);
    Vec2 pair =
        which >= WORLD_X ? map->world_position : lattice_extent(&lattice, map->width, map->height);
    api_push_number(L, which == PIXEL_WIDTH || which == WORLD_X ? pair.x : pair.y);
}

static void get_trait(lua_State *L, Handle handle, int which) {
    const Map *map = asset_view_data(L, handle);
    if (which == INFINITE)
        lua_pushboolean(L, map->infinite);
    else if (which == ORIENTATION)
        lua_pushstring(L, map_orientation_names[map->orientation]);
    else
        lua_pushstring(L, map->levels ? map->levels[map->level].name : NULL);
}

static void push_table(lua_State *L, const Map *map, int which) {
    if (which == PROPERTIES) {
        map_properties_push(L, map->properties, NULL);
    } else if (which == BACKGROUND) {
        map_color_push(L, map->background);
    } else {
        size_t count = which == LAYERS ? map->layer_count : map->level_count;
        lua_createtable(L, (int)count, 0);
        for (size_t i = 0; i < count; i++) {
            lua_pushstring(L, which == LAYERS ? map->layers[i].name : map->levels[i].name);
            lua_rawseti(L, -2, (lua_Integer)i + 1);
        }
    }
}

// The tables are made once for each revision, so that reading them makes no garbage.
static void get_table(lua_State *L, Handle handle, int which) {
    lua_Integer revision = assets_revision(api_sim(L)->assets, handle);
    lua_getiuservalue(L, 1, TABLES_REVISION);
    if (lua_tointeger(L, -1) != revision) {
        int writer = lua_setwriter(L, LUA_WRITER_LOAD); // Whether or not `draw` asks first.
        for (int table = LAYERS; table <= BACKGROUND; table++) {
            push_table(L, asset_view_data(L, handle), table);
            lua_setiuservalue(L, 1, table);
        }
        lua_setwriter(L, writer);
        lua_pushinteger(L, revision);
        lua_setiuservalue(L, 1, TABLES_REVISION);
    }
    lua_pop(L, 1);
    lua_getiuservalue(L, 1, which);
}

static const ApiField fields[] = {
    ASSET_FIELDS,
    {"width", "integer", get_number, WIDTH, NULL, "In tiles."},
    {"height", "integer", get_number, HEIGHT, NULL, "In tiles."},
    {"tile_width", "integer", get_number, TILE_WIDTH, NULL, "Of a cell, in pixels."},
    {"tile_height", "integer", get_number, TILE_HEIGHT, NULL, "Of a cell, in pixels."},
    {"pixel_width", "number", get_number, PIXEL_WIDTH, NULL, "Of the whole map."},
    {"pixel_height", "number", get_number, PIXEL_HEIGHT, NULL, "Of the whole map."},
    {"orientation", "\"orthogonal\"|\"isometric\"|\"staggered\"|\"hexagonal\"", get_trait,
     ORIENTATION, NULL, "How its cells are arranged."},
    {"infinite", "boolean", get_trait, INFINITE, NULL,
     "Whether tiles may lie outside its width and height."},
    {"layers", "string[]", get_table, LAYERS, NULL,
     "The names of its layers from back to front, with groups flattened. Layers that share a name "
     "are listed as `\"group/name\"`."},
    {"properties", "table<string, any>", get_table, PROPERTIES, NULL,
     "Its custom properties, or an LDtk level's fields."},
    {"background", "number[]", get_table, BACKGROUND, NULL,
     "The editor's background as red, green, blue and alpha. Drawing the map does not paint it."},
    {"level", "string?", get_trait, LEVEL, NULL,
     "Which level of an LDtk project or a Tiled world it is."},
    {"levels", "string[]", get_table, LEVELS, NULL,
     "The names of the levels of its project or world."},
    {"world_x", "number", get_number, WORLD_X, NULL, "Where a level lies in its world."},
    {"world_y", "number", get_number, WORLD_Y, NULL, "Where a level lies in its world."},
    {0},
};

const ApiType map_type = {.name = "ghost.Map",
                          .summary = "A tile map: from Tiled, from LDtk, or made in code.",
                          .fields = fields,
                          .alive = asset_view_alive,
                          .explain_dead = asset_view_explain,
                          .user_values = BACKGROUND,
                          ASSET_RECLAIMED};
