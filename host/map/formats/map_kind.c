// The map kind, and the parts of building one that no file format decides.
#include "map/formats/reader.h"

#include "core/text.h"
#include "pak/path.h"

#include <stdio.h>

const char *const map_orientation_names[] = {"orthogonal", "isometric", "staggered", "hexagonal",
                                             NULL};
const char *const map_layer_kind_names[] = {"tiles", "values", "objects", "image", NULL};
const char *const map_shape_names[] = {"rectangle", "ellipse", "capsule", "point", "polygon",
                                       "polyline",  "tile",    "text",    NULL};

const char *const map_blend_names[] = {
    "normal",      "add",        "multiply",   "screen",     "overlay",    "darken",    "lighten",
    "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion", NULL};

bool map_layer_is_called(const MapLayer *layer, const char *name) {
    return strcmp(layer->name, name) == 0 || strcmp(layer->own_name, name) == 0 ||
           strcmp(layer->path, name) == 0;
}

int map_find_layer(const Map *map, const char *name) {
    for (size_t i = 0; i < map->layer_count; i++)
        if (strcmp(map->layers[i].name, name) == 0) return (int)i;
    return -1;
}

const MapValue *map_property(const MapValue *properties, const char *name) {
    while (properties && strcmp(properties->name, name) != 0) properties = properties->next;
    return properties;
}

MapLayer map_plain_layer(const Map *map, MapLayerKind kind, const char *name) {
    return (MapLayer){.kind = kind,
                      .name = name,
                      .own_name = name,
                      .path = name,
                      .scale = 1,
                      .type = "",
                      .visible = true,
                      .tint = {1, 1, 1, 1},
                      .parallax = {1, 1},
                      .cell_width = map->tile_width,
                      .cell_height = map->tile_height,
                      .image_scale = {1, 1}};
}

// Names

static void append_path(Error *path, const MapLayer *layer) {
    if (layer->group) append_path(path, layer->group);
    error_append(path, layer->group ? "/%s" : "%s", layer->own_name);
}

static const char *keep_name(MapReader *reader, const Error *name) {
    char *copy = map_alloc(reader, strlen(name->message) + 1, 1);
    return copy ? memcpy(copy, name->message, strlen(name->message) + 1) : "";
}

void map_name_layers(MapReader *reader, Map *map) {
    if (reader->reading.failed) return;
    MapLayer *end = map->layers + map->layer_count;
    for (MapLayer *layer = map->layers; layer < end; layer++) {
        Error path = {""};
        append_path(&path, layer);
        if (layer->group) layer->path = keep_name(reader, &path);
    }
    for (MapLayer *layer = map->layers; layer < end; layer++) {
        int namesakes = 0, twins = 0, place = 1;
        for (const MapLayer *other = map->layers; other < end; other++) {
            if (other == layer || strcmp(other->own_name, layer->own_name) != 0) continue;
            bool twin = strcmp(other->path, layer->path) == 0;
            namesakes++, twins += twin, place += twin && other < layer;
        }
        if (namesakes == 0) continue;
        Error name;
        error_set(&name, twins ? "%s#%d" : "%s", layer->path, place);
        layer->name = keep_name(reader, &name);
    }
}

// Pictures

static bool add_keyed_picture(MapReader *reader, const char *path, const char *name,
                              const uint8_t key[3], Handle *out) {
    Bytes file;
    Texture decoded;
    if (!asset_read(reader->load, NULL, path, &file, reader->reading.err)) return false;
    if (!texture_decode(file, &decoded, reader->reading.err))
        return error_prefix(reader->reading.err, "%s", path);
    size_t size = texture_bytes(&decoded);
    Texture *texture = map_alloc(reader, 1, sizeof *texture);
    uint8_t *pixels = map_alloc(reader, size, 1);
    for (size_t at = 0; pixels && at < size; at += 4)
        if (memcmp(decoded.pixels + at, key, 3) != 0) memcpy(pixels + at, decoded.pixels + at, 4);
    if (pixels) *texture = (Texture){decoded.width, decoded.height, pixels};
    texture_free(&decoded);
    return pixels &&
           asset_part(reader->load, &texture_kind, name, texture, out, reader->reading.err);
}

const Handle *map_picture(MapReader *reader, const char *path, const Color *key) {
    if (reader->reading.failed) return NULL;
    uint8_t rgb[3] = {0};
    char name[PAK_PATH_MAX + 32];
    if (key) {
        const float parts[] = {key->r, key->g, key->b};
        for (int i = 0; i < 3; i++) rgb[i] = (uint8_t)lroundf(parts[i] * 255);
    }
    snprintf(name, sizeof name, key ? "%s without %02x%02x%02x" : "%s", path, rgb[0], rgb[1],
             rgb[2]);
    uint32_t place = (uint32_t)reader->pictures.count;
    if (name_map_get(&reader->picture_places, name, &place)) return reader->pictures.items[place];
    Handle *texture = map_alloc(reader, 1, sizeof *texture);
    if (!texture) return NULL;
    bool ok =
        key ? add_keyed_picture(reader, path, name, rgb, texture)
            : asset_refer(reader->load, &texture_kind, NULL, path, 0, texture, reader->reading.err);
    if (ok && !(ARRAY_PUSH(&reader->pictures, texture) &&
                name_map_put(&reader->picture_places, name, place)))
        ok = error_out_of_memory(reader->reading.err);
    return reading_check(&reader->reading, ok) ? texture : NULL;
}

bool map_has_backdrop(Node node, const char *key) {
    AssetLoad *load = node_reader(node)->load;
    const char *name = node_text(node, key, "");
    if (!*name) return false;
    if (asset_exists(load, node.path, name)) return true;
    asset_warn(load, "%s: the picture '%s' is missing, so its layer stays empty", load->path, name);
    return false;
}

// Tiles

MapTile *map_claim_tile(MapReader *reader, const Tileset *set, int64_t id) {
    if (reader->reading.failed) return NULL;
    if (id > MAP_MAX_TILE_ID)
        reading_check(&reader->reading,
                      error_set(reader->reading.err, "tileset '%s' has ids past the limit of %d",
                                set->name, MAP_MAX_TILE_ID));
    else if (!ARRAY_RESERVE(&reader->tiles, (size_t)id + 1))
        reading_check(&reader->reading, error_out_of_memory(reader->reading.err));
    if (reader->reading.failed) return NULL;
    reader->tiles.count = MAX(reader->tiles.count, (size_t)id + 1);
    MapTile *tile = &reader->tiles.items[id];
    // A tileset whose picture has grown since the map was saved runs into the next one's ids.
    if (tile->set != set) *tile = (MapTile){.set = set};
    return tile;
}

void map_add_sheet(MapReader *reader, const Tileset *set, const TileSheet *sheet) {
    int64_t id = set->first_id;
    for (int y = sheet->margin; y + sheet->tile_height <= sheet->texture_height;
         y += sheet->tile_height + sheet->spacing)
        for (int x = sheet->margin; x + sheet->tile_width <= sheet->texture_width;
             x += sheet->tile_width + sheet->spacing) {
            MapTile *tile = map_claim_tile(reader, set, id++);
            if (!tile) return;
            *tile = (MapTile){sheet->texture, x, y, sheet->tile_width, sheet->tile_height, set};
        }
}

void map_share_tiles(MapReader *reader, Map *maps, size_t count) {
    MapTile *tiles = map_alloc(reader, reader->tiles.count, sizeof *tiles);
    if (!tiles) return;
    float longest = 0, shift = 0;
    for (size_t i = 0; i < reader->tiles.count; i++) {
        tiles[i] = reader->tiles.items[i];
        if (!tiles[i].set) continue;
        const Tileset *set = tiles[i].set;
        tiles[i].plain = !(tiles[i].details && tiles[i].details->frame_count) &&
                         !set->fills_cells && set->offset.x == 0 && set->offset.y == 0;
        longest = MAX(longest, (float)MAX(tiles[i].width, tiles[i].height));
        shift = MAX(shift, MAX(fabsf(set->offset.x), fabsf(set->offset.y)));
    }
    for (Map *map = maps; map < maps + count; map++) {
        map->tiles = tiles;
        map->tile_count = (uint32_t)reader->tiles.count;
        map->store = reader->store;
        // A tile may be turned, so its longer side may lie along the cell's shorter.
        float reach = map->orientation == MAP_HEXAGONAL ? 1.5F * longest : longest;
        map->overhang = MAX(reach - (float)MIN(map->tile_width, map->tile_height), 0) + shift;
    }
}

// Building

static MapReader start(AssetLoad *load, Error *err) {
    MapReader reader = {{err, .lenient = true}, load};
    reader.store = map_alloc(&reader, 1, sizeof *reader.store);
    return reader;
}

static Map *finish(MapReader *reader, Map *map) {
    ARRAY_FREE(&reader->tiles);
    ARRAY_FREE(&reader->pictures);
    name_map_free(&reader->picture_places);
    name_map_free(&reader->project.places);
    map_file_close(&reader->project.file);
    if (!reader->reading.failed) return map;
    if (reader->store) arena_free(&reader->store->arena);
    return NULL;
}

static void build_layer(MapReader *reader, const Map *map, const MapLayerDesc *desc,
                        MapLayer *layer) {
    char *name = map_alloc(reader, strlen(desc->name) + 1, 1);
    if (!name) return;
    *layer = map_plain_layer(map, LAYER_TILES, memcpy(name, desc->name, strlen(desc->name) + 1));
    for (int i = 0; desc->cells && i < map->width * map->height && !reader->reading.failed; i++)
        reading_check(&reader->reading,
                      grid_set(&layer->grid, reader->store, i % map->width, i / map->width,
                               desc->cells[i], reader->reading.err));
}

void *map_build(AssetLoad *load, Error *err) {
    const MapDesc *desc = load->context;
    MapReader reader = start(load, err);
    Map *map = map_alloc(&reader, 1, sizeof *map);
    Tileset *set = map_alloc(&reader, 1, sizeof *set);
    Handle *texture = map_alloc(&reader, 1, sizeof *texture);
    MapLayer *layers = map_alloc(&reader, desc->layer_count, sizeof *layers);
    if (reader.reading.failed) return finish(&reader, NULL);
    *map = (Map){desc->orientation,          desc->width,       desc->height,
                 desc->tile_width,           desc->tile_height, .made = true,
                 .hex_side = desc->hex_side, .layers = layers,  .layer_count = desc->layer_count};
    *set = (Tileset){.name = "", .first_id = 1};
    *texture = desc->texture;
    map_add_sheet(&reader, set,
                  &(TileSheet){texture, desc->texture_width, desc->texture_height, desc->tile_width,
                               desc->tile_height, desc->margin, desc->spacing});
    for (size_t i = 0; i < desc->layer_count; i++)
        build_layer(&reader, map, &desc->layers[i], &layers[i]);
    map_name_layers(&reader, map);
    map_share_tiles(&reader, map, 1);
    return finish(&reader, map);
}

static void *decode(AssetLoad *load, Error *err) {
    MapReader reader = start(load, err);
    MapFile file;
    Node root = map_file_open(&file, &reader, (Node){0}, NULL);
    Map *map = NULL;
    if (node_has(root, "jsonVersion"))
        map = ldtk_read(root);
    else if (tiled_is_map(root))
        map = tiled_read(root);
    else if (node_has(root, "maps") || node_has(root, "patterns"))
        map = tiled_read_world(root);
    else
        node_fail(root, NULL, "not a map: expected a Tiled map or world, or an LDtk project");
    map_file_close(&file);
    return finish(&reader, map);
}

static void destroy(void *data) { arena_free(&((Map *)data)->store->arena); }
static size_t cell_bytes(const void *data) { return ((const Map *)data)->store->arena.bytes; }

static void *copy(const void *data, Region *region) {
    const Map *from = data;
    struct {
        Map map;
        TileStore store;
    } *own = region_alloc(region, 1, sizeof *own);
    if (!own) return NULL;
    Map *map = &own->map;
    *map = *from;
    map->store = &own->store;
    map->store->borrowed = cell_bytes(from);
    map->layers = arena_copy(&own->store.arena, from->layers, map->layer_count * sizeof(MapLayer));
    bool ok = map->layers != NULL;
    for (size_t i = 0; ok && i < map->layer_count; i++)
        ok = grid_borrow(&map->layers[i].grid, map->store);
    if (ok) return map;
    destroy(map);
    region_free(own);
    return NULL;
}

const AssetKind map_kind = {
    .name = "map",
    .extensions = (const char *const[]){".tmx", ".tmj", ".ldtk", ".json", ".world", NULL},
    .claims = (const char *const[]){".tmx", ".tmj", ".ldtk", NULL},
    .decode = decode,
    .destroy = destroy,
    .copy = copy,
    .size = cell_bytes,
};
