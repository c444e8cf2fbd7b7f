// LDtk's projects. Each level becomes a map, and all share one numbering of tiles.
#include "map/formats/reader.h"

#include "core/text.h"

typedef struct {
    int64_t uid;
    uint32_t first_id, count;
} TilesetIds;

typedef struct {
    MapReader *reader;
    Node root, definitions;
    TilesetIds *tilesets;
    size_t tileset_count;
} Ldtk;

// Members of the form [x, y].
static Vec2 read_pair(Node node, const char *key, size_t first) {
    const json_t *list = node_child(node, key).json;
    const json_t *pair[] = {json_array_get(list, first), json_array_get(list, first + 1)};
    if ((pair[0] && !json_is_number(pair[0])) || (pair[1] && !json_is_number(pair[1])))
        node_fail(node, key, "'%s' must be a list of numbers", key);
    double x = json_number_value(pair[0]), y = json_number_value(pair[1]);
    if (MAX(fabs(x), fabs(y)) <= MAP_MAX_COORDINATE) return (Vec2){(float)x, (float)y};
    node_fail(node, key, "'%s' is past the limit of %g", key, MAP_MAX_COORDINATE);
    return (Vec2){0};
}

static int64_t read_uid(Node node, const char *key) {
    return node_integer(node, key, -1, INT32_MAX, -1);
}

// Fields

// Gives colours, paths and floats the form that they have in a Tiled map.
static void convert_field(const Ldtk *ldtk, MapValue *value, const char *type) {
    Color color;
    Error ignored;
    if (value->type == MAP_LIST) {
        for (const MapValue *item = value->first; item; item = item->next)
            convert_field(ldtk, (MapValue *)item, type);
    } else if (value->type == MAP_INTEGER && strcmp(type, "Float") == 0) {
        value->type = MAP_NUMBER;
        value->number = (double)value->integer;
    } else if (value->type != MAP_TEXT) {
        return;
    } else if (strcmp(type, "Color") == 0 && map_parse_color(value->text, &color)) {
        map_value_of_color(ldtk->reader, value, color);
    } else if (strcmp(type, "FilePath") == 0) {
        const char *path = asset_path(ldtk->reader->load, ldtk->root.path, value->text, &ignored);
        if (path) value->text = path;
    }
}

static const MapValue *read_fields(const Ldtk *ldtk, Node node, const MapValue *rest) {
    for (NodeList list = node_list(node, NULL, "fieldInstances"); node_next(&list);) {
        MapValue *value = map_alloc(ldtk->reader, 1, sizeof *value);
        if (!value) break;
        *value = (MapValue){map_read_text(list.item, "__identifier", ""), .next = rest};
        map_value_of_json(ldtk->reader, value, node_child(list.item, "__value").json);
        const char *type = node_text(list.item, "__type", "");
        if (text_starts_with(type, "Array<")) type += strlen("Array<");
        char plain[16] = "";
        memcpy(plain, type, MIN(strcspn(type, ">"), sizeof plain - 1));
        convert_field(ldtk, value, plain);
        rest = value;
    }
    return rest;
}

// Tilesets

static void add_tile_property(Ldtk *ldtk, const TilesetIds *ids, int64_t local_id, MapValue value) {
    if (ldtk->reader->reading.failed || local_id < 0 || local_id >= ids->count) return;
    MapTile *tile = &ldtk->reader->tiles.items[ids->first_id + local_id];
    TileDetails *details = map_alloc(ldtk->reader, 1, sizeof *details);
    MapValue *property = map_alloc(ldtk->reader, 1, sizeof *property);
    if (!details || !property) return;
    *property = value;
    property->next = tile->details ? tile->details->properties : NULL;
    *details = (TileDetails){"", property};
    tile->details = details;
}

// An enum tag becomes a property that is true, and custom data the property `data`.
static void read_tile_properties(Ldtk *ldtk, Node node, const TilesetIds *ids) {
    for (NodeList tags = node_list(node, NULL, "enumTags"); node_next(&tags);) {
        MapValue tag = {map_read_text(tags.item, "enumValueId", ""), MAP_FLAG, .flag = true};
        for (NodeList tiles = node_list(tags.item, NULL, "tileIds"); node_next(&tiles);)
            add_tile_property(ldtk, ids, json_integer_value(tiles.item.json), tag);
    }
    for (NodeList list = node_list(node, NULL, "customData"); node_next(&list);)
        add_tile_property(
            ldtk, ids, read_uid(list.item, "tileId"),
            (MapValue){"data", MAP_TEXT, .text = map_read_text(list.item, "data", "")});
}

static void read_tileset(Ldtk *ldtk, Node node, TilesetIds *ids) {
    Tileset *set = map_alloc(ldtk->reader, 1, sizeof *set);
    if (!set) return;
    *set = (Tileset){map_read_text(node, "identifier", ""),
                     (uint32_t)MAX(ldtk->reader->tiles.count, 1)};
    // LDtk's own icons have no file.
    const char *path = map_read_path(node, "relPath");
    TileSheet sheet = {path ? map_picture(ldtk->reader, path, NULL) : NULL};
    sheet.tile_width = node_int(node, "tileGridSize", 1, MAP_MAX_TILE_SIDE, 16);
    sheet.tile_height = sheet.tile_width;
    sheet.margin = node_int(node, "padding", 0, MAP_MAX_TILE_SIDE, 0);
    sheet.spacing = node_int(node, "spacing", 0, MAP_MAX_TILE_SIDE, 0);
    // A tile that the picture's edge cuts short is counted too.
    int slack = sheet.tile_width - 1 - sheet.margin;
    sheet.texture_width = node_int(node, "pxWid", 0, TEXTURE_MAX_SIDE, 0) + slack;
    sheet.texture_height = node_int(node, "pxHei", 0, TEXTURE_MAX_SIDE, 0) + slack;
    map_add_sheet(ldtk->reader, set, &sheet);
    *ids = (TilesetIds){read_uid(node, "uid"), set->first_id,
                        (uint32_t)MAX(ldtk->reader->tiles.count, 1) - set->first_id};
    read_tile_properties(ldtk, node, ids);
}

// Layers

static void add_piece(Ldtk *ldtk, Node node, const Map *map, const TilesetIds *ids, Vec2 pivot,
                      MapLayer *layer) {
    TilePiece *piece = map_alloc(ldtk->reader, 1, sizeof *piece);
    if (!piece) return;
    Vec2 at = read_pair(node, "px", 0);
    int64_t flips = node_integer(node, "f", 0, 3, 0);
    int64_t local_id = node_integer(node, "t", 0, MAP_MAX_TILE_ID, 0);
    if (local_id >= ids->count) return;
    TileCell tile = (ids->first_id + (TileCell)local_id) | (flips & 1 ? TILE_FLIP_X : 0) |
                    (flips & 2 ? TILE_FLIP_Y : 0);
    // A piece that hangs out of the level belongs to the nearest cell inside.
    float side = (float)layer->cell_width;
    float columns = ceilf((float)(map->width * map->tile_width) / side);
    float rows = ceilf((float)(map->height * map->tile_height) / side);
    int x = (int)CLAMP(roundf(at.x / side), 0, columns - 1);
    int y = (int)CLAMP(roundf(at.y / side), 0, rows - 1);
    Error err;
    TileChunk *chunk = grid_claim(&layer->grid, ldtk->reader->store, x, y, &err);
    if (!node_check(node, NULL, chunk != NULL, &err)) return;
    // The pivot aligns a tile of another size with its cell, and flips with it.
    float spare = side - (float)ldtk->reader->tiles.items[ids->first_id].width;
    at.x += spare * (flips & 1 ? 1 - pivot.x : pivot.x);
    at.y += spare * (flips & 2 ? 1 - pivot.y : pivot.y);
    *piece = (TilePiece){at.x, at.y, tile, (uint16_t)chunk_cell(x, y),
                         (uint8_t)lround(255 * node_number(node, "a", 0, 1, 1))};
    *(chunk->pieces ? &chunk->last_piece->next : &chunk->pieces) = piece;
    chunk->last_piece = piece;
    if (layer->kind == LAYER_TILES) chunk->cells[piece->cell] = tile;
    chunk->cells[piece->cell] |= TILE_PIECED;
}

static void read_pieces(Ldtk *ldtk, Node node, Node definition, const Map *map, MapLayer *layer) {
    int64_t uid = read_uid(node, "__tilesetDefUid");
    const TilesetIds *ids = ldtk->tilesets, *end = ids + ldtk->tileset_count;
    while (ids < end && ids->uid != uid) ids++;
    if (ids == end) return;
    Vec2 pivot = {(float)node_number(definition, "tilePivotX", 0, 1, 0),
                  (float)node_number(definition, "tilePivotY", 0, 1, 0)};
    for (NodeList list = node_list(node, NULL, "autoLayerTiles"); node_next(&list);)
        add_piece(ldtk, list.item, map, ids, (Vec2){0}, layer);
    for (NodeList list = node_list(node, NULL, "gridTiles"); node_next(&list);)
        add_piece(ldtk, list.item, map, ids, pivot, layer);
}

static void read_values(Ldtk *ldtk, Node node, MapLayer *layer) {
    size_t width = (size_t)node_integer(node, "__cWid", 1, MAP_MAX_SIDE, 1);
    for (NodeList list = node_list(node, NULL, "intGridCsv"); node_next(&list);) {
        json_int_t value = json_integer_value(list.item.json);
        Error err;
        if (!json_is_integer(list.item.json) || value < 0 || value > MAP_MAX_TILE_ID)
            node_fail(list.item, NULL, "values must be whole numbers from 0 to the limit of %d",
                      MAP_MAX_TILE_ID);
        else
            node_check(node, "intGridCsv",
                       grid_set(&layer->grid, ldtk->reader->store, (int)(list.index % width),
                                (int)(list.index / width), (TileCell)value, &err),
                       &err);
    }
}

static void read_value_colors(Ldtk *ldtk, Node definition, MapLayer *layer) {
    NodeList list = node_list(definition, NULL, "intGridValues");
    ValueColor *colors = map_alloc(ldtk->reader, list.count, sizeof *colors);
    while (node_next(&list))
        colors[list.index] = (ValueColor){
            (uint32_t)node_integer(list.item, "value", 1, MAP_MAX_TILE_ID, (int64_t)list.index + 1),
            map_read_color(list.item, "color", (Color){0})};
    layer->colors = colors;
    layer->color_count = list.count;
}

static void read_entities(Ldtk *ldtk, Node node, MapLayer *layer) {
    NodeList list = node_list(node, NULL, "entityInstances");
    if (ldtk->reader->object_count + list.count > MAP_MAX_OBJECTS)
        node_fail(node, NULL, "more entities than the limit of %d", MAP_MAX_OBJECTS);
    MapObject *objects = map_alloc(ldtk->reader, list.count, sizeof *objects);
    while (node_next(&list)) {
        const char *identifier = map_read_text(list.item, "__identifier", "");
        objects[list.index] =
            (MapObject){.id = (int)++ldtk->reader->object_count,
                        .name = identifier,
                        .type = identifier,
                        .uid = map_read_text(list.item, "iid", NULL),
                        .position = read_pair(list.item, "px", 0),
                        .size = map_read_vector(list.item, "width", "height", (Vec2){0}),
                        .pivot = read_pair(list.item, "__pivot", 0),
                        .opacity = 1,
                        .visible = true,
                        .properties = read_fields(ldtk, list.item, NULL)};
    }
    layer->objects = objects;
    layer->object_count = list.count;
}

static Node find_definition(const Ldtk *ldtk, Node node) {
    int64_t uid = read_uid(node, "layerDefUid");
    for (NodeList list = node_list(ldtk->definitions, NULL, "layers"); node_next(&list);)
        if (read_uid(list.item, "uid") == uid) return list.item;
    return (Node){node.reading, node.path};
}

static void read_layer(Ldtk *ldtk, Node node, const Map *map, MapLayer *layer) {
    static const char *const types[] = {"Tiles", "IntGrid", "Entities", "AutoLayer", NULL};
    static const MapLayerKind kinds[] = {LAYER_TILES, LAYER_VALUES, LAYER_OBJECTS, LAYER_TILES};
    Node definition = find_definition(ldtk, node);
    *layer = map_plain_layer(map, kinds[node_choice(node, "__type", types, 0)],
                             map_read_text(node, "__identifier", ""));
    layer->cell_width = node_int(node, "__gridSize", 1, MAP_MAX_TILE_SIDE, map->tile_width);
    layer->cell_height = layer->cell_width;
    layer->visible = node_flag(node, "visible", true);
    layer->tint.a = (float)node_number(node, "__opacity", 0, 1, 1);
    layer->offset = map_read_vector(node, "__pxTotalOffsetX", "__pxTotalOffsetY", (Vec2){0});
    layer->parallax = vec2_sub(layer->parallax, map_read_vector(definition, "parallaxFactorX",
                                                                "parallaxFactorY", (Vec2){0}));
    layer->recedes = node_flag(definition, "parallaxScaling", true);
    if (layer->recedes) layer->scale = MAX(layer->parallax.x, 0.01F);
    if (layer->kind == LAYER_OBJECTS) read_entities(ldtk, node, layer);
    if (layer->kind == LAYER_VALUES) read_values(ldtk, node, layer);
    if (layer->kind == LAYER_VALUES && !node_has(node, "__tilesetDefUid"))
        read_value_colors(ldtk, definition, layer);
    if (layer->kind != LAYER_OBJECTS) read_pieces(ldtk, node, definition, map, layer);
}

// Levels

static void read_background(Ldtk *ldtk, Node level, const Map *map, MapLayer *layer) {
    *layer = map_plain_layer(map, LAYER_IMAGE, "background");
    if (!map_has_backdrop(level, "bgRelPath")) return;
    const char *path = map_read_path(level, "bgRelPath");
    if (path) layer->image = map_picture(ldtk->reader, path, NULL);
    Node place = node_child(level, "__bgPos");
    if (!node_exists(place)) return;
    Vec2 corner = read_pair(place, "cropRect", 0), size = read_pair(place, "cropRect", 2);
    layer->image_source = (Rect){corner.x, corner.y, size.x, size.y};
    layer->image_scale = read_pair(place, "scale", 0);
    layer->offset = read_pair(place, "topLeftPx", 0);
    if (strcmp(node_text(level, "bgPos", ""), "Repeat") != 0) return;
    layer->repeat_x = layer->repeat_y = true;
    size = map_read_vector(level, "pxWid", "pxHei", (Vec2){0});
    layer->image_bounds = (Rect){-layer->offset.x, -layer->offset.y, size.x, size.y};
}

// The map's own cells are those of its foremost layer that has any.
static void read_size(const Ldtk *ldtk, Node level, NodeList layers, Map *map) {
    int side = node_int(ldtk->root, "defaultGridSize", 1, MAP_MAX_TILE_SIDE, 16);
    while (node_next(&layers)) {
        if (strcmp(node_text(layers.item, "__type", ""), "Entities") == 0) continue;
        side = node_int(layers.item, "__gridSize", 1, MAP_MAX_TILE_SIDE, side);
        break;
    }
    int width = (int)node_integer(level, "pxWid", 1, (int64_t)side * MAP_MAX_SIDE, side);
    int height = (int)node_integer(level, "pxHei", 1, (int64_t)side * MAP_MAX_SIDE, side);
    map->tile_width = map->tile_height = side;
    map->width = (width + side - 1) / side;
    map->height = (height + side - 1) / side;
    map->parallax_origin = (Vec2){(float)width / 2, (float)height / 2};
}

static void read_level(Ldtk *ldtk, Node level, Map *map) {
    MapFile file = {0};
    Node body = level;
    if (node_has(level, "externalRelPath"))
        body = map_file_open(&file, ldtk->reader, level, "externalRelPath");
    NodeList list = node_list(body, NULL, "layerInstances");
    read_size(ldtk, level, list, map);
    map->background = map_read_color(level, "__bgColor", (Color){0});
    map->world_position = map_read_vector(level, "worldX", "worldY", (Vec2){0});
    map->properties = read_fields(ldtk, body, NULL);
    bool has_background = node_has(level, "bgRelPath");
    map->layer_count = list.count + has_background;
    if (map->layer_count > MAP_MAX_LAYERS)
        node_fail(body, NULL, "more layers than the limit of %d", MAP_MAX_LAYERS);
    map->layers = map_alloc(ldtk->reader, map->layer_count, sizeof *map->layers);
    if (map->layers && has_background) read_background(ldtk, level, map, map->layers);
    // LDtk lists the foremost layer first.
    while (node_next(&list))
        read_layer(ldtk, list.item, map, &map->layers[map->layer_count - 1 - list.index]);
    map_name_layers(ldtk->reader, map);
    map_file_close(&file);
}

// Reads the levels of the project or of one of its worlds into `maps`, from place `*count` on.
static void read_levels(Ldtk *ldtk, Node world, Map *maps, MapLevel *levels, size_t *count) {
    const char *layout = node_text(world, "worldLayout", "");
    bool in_row = strcmp(layout, "LinearHorizontal") == 0;
    bool in_column = strcmp(layout, "LinearVertical") == 0;
    Vec2 next = {0};
    for (NodeList list = node_list(world, NULL, "levels"); node_next(&list); ++*count) {
        Map *map = &maps[*count];
        MapLevel *level = &levels[*count];
        level->name = map_read_text(list.item, "identifier", "");
        level->uid = map_read_text(list.item, "iid", level->name);
        read_level(ldtk, list.item, map);
        if (in_row || in_column) map->world_position = next;
        Vec2 size = map_read_vector(list.item, "pxWid", "pxHei", (Vec2){0});
        next = vec2_add(next, in_row ? (Vec2){size.x, 0} : (Vec2){0, size.y});
        if (*count == 0 || ldtk->reader->reading.failed) continue;
        Error err;
        node_check(list.item, NULL,
                   asset_part(ldtk->reader->load, &map_kind, level->uid, map, &level->handle, &err),
                   &err);
    }
}

Map *ldtk_read(Node root) {
    Ldtk ldtk = {node_reader(root), root, node_child(root, "defs")};
    NodeList tilesets = node_list(ldtk.definitions, NULL, "tilesets");
    ldtk.tileset_count = tilesets.count;
    if (tilesets.count > MAP_MAX_TILESETS)
        node_fail(root, "defs", "more tilesets than the limit of %d", MAP_MAX_TILESETS);
    ldtk.tilesets = map_alloc(ldtk.reader, tilesets.count, sizeof *ldtk.tilesets);
    while (node_next(&tilesets)) read_tileset(&ldtk, tilesets.item, &ldtk.tilesets[tilesets.index]);

    size_t total = node_list(root, NULL, "levels").count, count = 0;
    for (NodeList worlds = node_list(root, NULL, "worlds"); node_next(&worlds);)
        total += node_list(worlds.item, NULL, "levels").count;
    if (total == 0 || total > MAP_MAX_LEVELS)
        node_fail(root, "levels", "a project needs from 1 to the limit of %d levels",
                  MAP_MAX_LEVELS);
    Map *maps = map_alloc(ldtk.reader, total, sizeof *maps);
    MapLevel *levels = map_alloc(ldtk.reader, total, sizeof *levels);
    if (!maps || !levels) return NULL;
    read_levels(&ldtk, root, maps, levels, &count);
    for (NodeList worlds = node_list(root, NULL, "worlds"); node_next(&worlds);)
        read_levels(&ldtk, worlds.item, maps, levels, &count);
    for (size_t i = 0; i < total; i++) {
        maps[i].levels = levels;
        maps[i].level_count = total;
        maps[i].level = i;
    }
    map_share_tiles(ldtk.reader, maps, total);
    return maps;
}
