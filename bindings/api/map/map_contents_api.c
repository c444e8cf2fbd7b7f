// What a map holds beside its cells, as plain tables: objects, layers and tilesets' tiles.
#include "api/map/map_view.h"

#include "map/geometry.h"

// Each sets a field of the table on top of the stack.
static void set_number(lua_State *L, const char *key, double number) {
    api_push_number(L, number);
    lua_setfield(L, -2, key);
}

static void set_flag(lua_State *L, const char *key, bool flag) {
    lua_pushboolean(L, flag);
    lua_setfield(L, -2, key);
}

static void set_pair(lua_State *L, const char *x_key, const char *y_key, Vec2 pair) {
    set_number(L, x_key, pair.x);
    set_number(L, y_key, pair.y);
}

static void set_properties(lua_State *L, const MapValue *own, const MapValue *inherited) {
    map_properties_push(L, own, inherited);
    lua_setfield(L, -2, "properties");
}

static const TileDetails *details_of(const Map *map, uint32_t id) {
    static const TileDetails none = {.type = ""};
    const MapTile *tile = map_tile(map, id);
    return tile && tile->details ? tile->details : &none;
}

// Objects

static const ApiOptions object_result = {
    "ghost.MapObject",
    "An object of a Tiled map, or an entity of an LDtk level. Lengths are in pixels.",
    (const ApiOption[]){
        {"id", "integer", "Unique in the map. Tiled's object properties hold it."},
        {"iid?", "string", "LDtk's id, which its entity references hold."},
        {"name", "string", "It may be empty."},
        {"type", "string", "Tiled's class or type, or the identifier of LDtk's entity."},
        {"layer?", "string", "The name of its layer."},
        {"shape",
         "\"rectangle\"|\"ellipse\"|\"capsule\"|\"point\"|\"polygon\"|\"polyline\"|\"tile\"|"
         "\"text\"",
         "What it is."},
        {"x", "number", "Of its pivot, from the map's top left, with its layer's offset."},
        {"y", "number", "Of its pivot, from the map's top left, with its layer's offset."},
        {"width", "number", "0 for a point, a polygon or a polyline."},
        {"height", "number", "0 for a point, a polygon or a polyline."},
        {"pivot_x", "number", "Where `x` is across it, from 0 at its left to 1 at its right."},
        {"pivot_y", "number", "Where `y` is down it: 1 for most tile objects, 0 for shapes."},
        {"angle", "number", "Radians, about its pivot."},
        {"visible", "boolean", "As in the editor."},
        {"opacity", "number", "From 0 to 1."},
        {"points?", "number[]",
         "`{x1, y1, x2, y2, ...}` from `x`, `y`, before `angle` turns them."},
        {"tile?", "integer", "The id of a tile object's tile."},
        {"flip_x?", "boolean", "Of a tile object."},
        {"flip_y?", "boolean", "Of a tile object."},
        {"text?", "string", "Of a text object."},
        {"properties", "table<string, any>",
         "Its own, then its template's, then its tile's, then its class's."},
        {0},
    },
};

static void set_points(lua_State *L, const Map *map, const MapObject *object) {
    Vec2 origin = map_project(map, (Vec2){0});
    lua_createtable(L, (int)(2 * object->point_count), 0);
    for (size_t i = 0; i < object->point_count; i++) {
        Vec2 point = vec2_sub(map_project(map, object->points[i]), origin);
        api_push_number(L, point.x);
        lua_rawseti(L, -2, 2 * (lua_Integer)i + 1);
        api_push_number(L, point.y);
        lua_rawseti(L, -2, 2 * (lua_Integer)i + 2);
    }
    lua_setfield(L, -2, "points");
}

// `layer` is NULL for a tile's collision shape.
static void push_object(lua_State *L, const Map *map, const MapLayer *layer,
                        const MapObject *object) {
    const Map *projection = layer ? map : NULL;
    Vec2 position = map_project(projection, object->position);
    lua_createtable(L, 0, 16);
    set_number(L, "id", object->id);
    api_set_text(L, "iid", object->uid);
    api_set_text(L, "name", object->name);
    api_set_text(L, "type", object->type);
    api_set_text(L, "layer", layer ? layer->name : NULL);
    api_set_text(L, "shape", map_shape_names[object->shape]);
    set_pair(L, "x", "y", layer ? vec2_add(position, layer->offset) : position);
    set_pair(L, "width", "height", object->size);
    set_pair(L, "pivot_x", "pivot_y", object->pivot);
    set_number(L, "angle", object->angle);
    set_flag(L, "visible", object->visible);
    set_number(L, "opacity", object->opacity);
    api_set_text(L, "text", object->text);
    if (object->points) set_points(L, projection, object);
    if (object->tile) {
        set_number(L, "tile", object->tile & TILE_ID_MASK);
        set_flag(L, "flip_x", object->tile & TILE_FLIP_X);
        set_flag(L, "flip_y", object->tile & TILE_FLIP_Y);
    }
    set_properties(L, object->properties, details_of(map, object->tile & TILE_ID_MASK)->properties);
}

static int l_objects(lua_State *L) {
    const Map *map = map_check(L, 1);
    bool all = lua_isnoneornil(L, 2), found = all;
    lua_newtable(L);
    lua_Integer count = 0;
    for (const MapLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        if (!all && !map_layer_is_meant(L, 2, map, layer)) continue;
        found = true;
        for (size_t i = 0; i < layer->object_count; i++) {
            push_object(L, map, layer, &layer->objects[i]);
            lua_rawseti(L, -2, ++count);
        }
    }
    if (!found) {
        lua_pop(L, 1);
        map_layer_check(L, 2, map);
    }
    return 1;
}

// Layers

static const ApiOptions layer_result = {
    "ghost.MapLayerInfo",
    "A layer of a map, including what it inherits from its groups.",
    (const ApiOption[]){
        {"name", "string", "As in `layers`."},
        {"kind", "\"tiles\"|\"values\"|\"objects\"|\"image\"", "`values` is LDtk's IntGrid."},
        {"type", "string", "Its class in Tiled."},
        {"group?", "string", "The name of the group that it is in."},
        {"visible", "boolean", "Whether drawing the whole map draws it."},
        {"tint", "number[]", "Red, green and blue, then its opacity."},
        {"blend", "string", "Its blend mode in Tiled, such as `\"normal\"` or `\"multiply\"`."},
        {"offset_x", "number", "In pixels."},
        {"offset_y", "number", "In pixels."},
        {"parallax_x", "number", "1 moves with the map, and 0 stays with the view."},
        {"parallax_y", "number", "1 moves with the map, and 0 stays with the view."},
        {"tile_width", "integer", "Of its cells. LDtk's layers may differ from one another."},
        {"tile_height", "integer", "Of its cells."},
        {"x", "integer", "The first column that has a tile."},
        {"y", "integer", "The first row that has a tile."},
        {"width", "integer", "Columns from the first that has a tile to the last."},
        {"height", "integer", "Rows from the first that has a tile to the last."},
        {"image?", "ghost.Texture", "The picture of an image layer."},
        {"properties", "table<string, any>", "Its own, then its class's, then its groups'."},
        {0},
    },
};

static int l_layer_info(lua_State *L) {
    const Map *map = map_check(L, 1);
    const MapLayer *layer = &map->layers[map_layer_check(L, 2, map)];
    CellRange used = grid_bounds(&layer->grid);
    lua_createtable(L, 0, 18);
    api_set_text(L, "name", layer->name);
    api_set_text(L, "kind", map_layer_kind_names[layer->kind]);
    api_set_text(L, "type", layer->type);
    api_set_text(L, "group", layer->group ? layer->group->name : NULL);
    set_flag(L, "visible", layer->visible);
    map_color_push(L, layer->tint);
    lua_setfield(L, -2, "tint");
    api_set_text(L, "blend", map_blend_names[layer->blend]);
    set_pair(L, "offset_x", "offset_y", layer->offset);
    set_pair(L, "parallax_x", "parallax_y", layer->parallax);
    set_number(L, "tile_width", layer->cell_width);
    set_number(L, "tile_height", layer->cell_height);
    set_number(L, "x", used.left);
    set_number(L, "y", used.top);
    set_number(L, "width", used.right - used.left);
    set_number(L, "height", used.bottom - used.top);
    view_push(L, &texture_type, layer->image ? *layer->image : (Handle){0});
    lua_setfield(L, -2, "image");
    set_properties(L, layer->properties, NULL);
    return 1;
}

// Tiles

static const ApiOptions tile_result = {
    "ghost.TileInfo",
    "What a map's tileset says about one tile.",
    (const ApiOption[]){
        {"tileset", "string", "Its tileset's name."},
        {"local_id", "integer", "Its number in that tileset, from 0, as the editor shows it."},
        {"type", "string", "Its class or type in Tiled."},
        {"texture?", "ghost.Texture", "What its picture is part of."},
        {"x", "integer", "Of its picture in the texture."},
        {"y", "integer", "Of its picture in the texture."},
        {"width", "integer", "In pixels."},
        {"height", "integer", "In pixels."},
        {"animated", "boolean", "Whether it has a tile animation."},
        {"shapes", "ghost.MapObject[]", "Its collision shapes, from its top left."},
        {"properties", "table<string, any>", "Its custom properties."},
        {0},
    },
};

static uint32_t check_id(lua_State *L, int index) {
    return (uint32_t)api_integer(L, index, 0, MAP_MAX_TILE_ID);
}

static int l_tile_info(lua_State *L) {
    const Map *map = map_check(L, 1);
    uint32_t id = check_id(L, 2);
    const MapTile *tile = map_tile(map, id);
    if (!tile) {
        lua_pushnil(L);
        return 1;
    }
    const TileDetails *details = details_of(map, id);
    lua_createtable(L, 0, 11);
    api_set_text(L, "tileset", tile->set->name);
    set_number(L, "local_id", id - tile->set->first_id);
    api_set_text(L, "type", details->type);
    view_push(L, &texture_type, tile->texture ? *tile->texture : (Handle){0});
    lua_setfield(L, -2, "texture");
    set_pair(L, "x", "y", (Vec2){tile->x, tile->y});
    set_pair(L, "width", "height", (Vec2){tile->width, tile->height});
    set_flag(L, "animated", details->frame_count > 0);
    lua_createtable(L, (int)details->shape_count, 0);
    for (size_t i = 0; i < details->shape_count; i++) {
        push_object(L, map, NULL, &details->shapes[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "shapes");
    set_properties(L, details->properties, NULL);
    return 1;
}

static int l_tile_property(lua_State *L) {
    const Map *map = map_check(L, 1);
    const TileDetails *details = details_of(map, check_id(L, 2));
    map_value_push(L, map_property(details->properties, api_name(L, 3)));
    return 1;
}

const ApiModule map_contents_api = {
    .name = "assets",
    .functions =
        (const ApiFunction[]){
            {"objects", l_objects, API_READ, "map: ghost.Map, layer?: " LAYER_TYPES,
             "objects: ghost.MapObject[]",
             "Gives a new list of a layer's objects, or of every layer's, in the file's order."},
            {"layer_info", l_layer_info, API_READ, "map: ghost.Map, layer: " LAYER_TYPES,
             "info: ghost.MapLayerInfo", "Describes a layer in a new table."},
            {"tile_info", l_tile_info, API_READ, "map: ghost.Map, id: integer",
             "info: ghost.TileInfo?",
             "Describes a tile in a new table, or gives nil if no tileset has that id."},
            {"tile_property", l_tile_property, API_READ,
             "map: ghost.Map, id: integer, name: string", "value: any",
             "Gives one custom property of a tile, or nil. A plain value makes no garbage."},
            {0},
        },
    .options = (const ApiOptions *const[]){&object_result, &layer_result, &tile_result, NULL},
};
