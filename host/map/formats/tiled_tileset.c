// Tiled's tilesets: one picture cut into a grid, or a picture for each tile.
#include "map/formats/tiled.h"

#include "core/text.h"

TiledImage tiled_image(Node owner) {
    if (owner.xml)
        return (TiledImage){node_child(owner, "image"), "source", "width", "height", "trans"};
    return (TiledImage){owner, "image", "imagewidth", "imageheight", "transparentcolor"};
}

const Handle *tiled_picture(const TiledImage *image) {
    if (xml_child(image->node.xml, "data"))
        node_fail(image->node, NULL, "pictures embedded in a map are not supported");
    const char *path = map_read_path(image->node, image->source);
    if (!path) return NULL;
    Color key = map_read_color(image->node, image->key, (Color){0});
    return map_picture(node_reader(image->node), path, key.a > 0 ? &key : NULL);
}

// The picture may have changed since the tileset was saved, and old files leave its size out.
static void measure(const TiledImage *image, int *width, int *height) {
    *width = node_int(image->node, image->width, 0, TEXTURE_MAX_SIDE, 0);
    *height = node_int(image->node, image->height, 0, TEXTURE_MAX_SIDE, 0);
    const char *path = map_read_path(image->node, image->source);
    if (!path) return;
    Bytes file;
    Error err;
    bool ok = asset_read(node_reader(image->node)->load, NULL, path, &file, &err) &&
              (texture_measure(file, width, height, &err) || error_prefix(&err, "%s", path));
    // With a size to go by, it is left to the loading of the texture to fail.
    if (!ok && !(*width && *height)) node_fail(image->node, image->source, "%s", err.message);
}

// Ids count along the rows, so more columns would change what each saved id means. Tiled offers to
// renumber the maps when it next opens them, and until then the saved columns hold.
static void keep_columns(const TiledImage *image, const Tileset *set, TileSheet *sheet) {
    int saved = node_int(image->node, image->width, 0, TEXTURE_MAX_SIDE, 0);
    int rows = (node_int(image->node, image->height, 0, TEXTURE_MAX_SIDE, 0) - sheet->margin +
                sheet->spacing) /
               (sheet->tile_height + sheet->spacing);
    int step = sheet->tile_width + sheet->spacing, edge = sheet->spacing - sheet->margin;
    if (saved == 0 || (saved + edge) / step == (sheet->texture_width + edge) / step) return;
    if (rows == 1 && saved < sheet->texture_width) return; // A single row keeps its ids.
    asset_warn(node_reader(image->node)->load,
               "%s: the picture of the tileset '%s' has changed its number of columns; open the "
               "map in Tiled, let it adjust the tiles, and save both",
               image->node.path, set->name);
    sheet->texture_width = saved;
}

static void read_sheet(Node node, const Tileset *set) {
    TiledImage image = tiled_image(node);
    TileSheet sheet = {tiled_picture(&image)};
    if (!sheet.texture) return;
    measure(&image, &sheet.texture_width, &sheet.texture_height);
    node_require(node, "tilewidth");
    node_require(node, "tileheight");
    sheet.tile_width = node_int(node, "tilewidth", 1, MAP_MAX_TILE_SIDE, 1);
    sheet.tile_height = node_int(node, "tileheight", 1, MAP_MAX_TILE_SIDE, 1);
    sheet.margin = node_int(node, "margin", 0, MAP_MAX_TILE_SIDE, 0);
    sheet.spacing = node_int(node, "spacing", 0, MAP_MAX_TILE_SIDE, 0);
    keep_columns(&image, set, &sheet);
    map_add_sheet(node_reader(node), set, &sheet);
}

static void read_own_picture(Node node, MapTile *tile) {
    TiledImage image = tiled_image(node);
    const Handle *texture = tiled_picture(&image);
    if (!texture) return;
    int width, height;
    measure(&image, &width, &height);
    tile->texture = texture;
    tile->x = (uint16_t)node_integer(node, "x", 0, TEXTURE_MAX_SIDE, 0);
    tile->y = (uint16_t)node_integer(node, "y", 0, TEXTURE_MAX_SIDE, 0);
    tile->width = (uint16_t)node_integer(node, "width", 0, TEXTURE_MAX_SIDE, width);
    tile->height = (uint16_t)node_integer(node, "height", 0, TEXTURE_MAX_SIDE, height);
}

static void read_animation(Node node, const Tileset *set, TileDetails *details) {
    NodeList list =
        node_list(node.xml ? node_child(node, "animation") : node, "frame", "animation");
    TileFrame *frames =
        list.count ? map_alloc(node_reader(node), list.count, sizeof *frames) : NULL;
    int64_t end = 0;
    while (frames && node_next(&list)) {
        end += node_integer(list.item, "duration", 0, INT32_MAX, 0);
        int64_t id = node_integer(list.item, "tileid", 0, MAP_MAX_TILE_ID, 0);
        frames[list.index] = (TileFrame){set->first_id + (uint32_t)id, end};
    }
    details->frames = frames;
    details->frame_count = end > 0 ? list.count : 0;
}

static void read_tile(Tiled *tiled, Node node, const Tileset *set, int64_t local_id) {
    TileDetails *details = map_alloc(tiled->reader, 1, sizeof *details);
    if (!details) return;
    details->type = tiled_read_type(node, "");
    details->defaults = tiled_class_defaults(tiled->reader, details->type, "tile");
    details->properties = tiled_read_properties(node, details->defaults);
    details->shapes =
        tiled_read_objects(tiled, node_child(node, "objectgroup"), true, &details->shape_count);
    read_animation(node, set, details);
    MapTile *tile = map_claim_tile(tiled->reader, set, set->first_id + local_id);
    if (!tile) return;
    tile->details = details;
    read_own_picture(node, tile);
}

static void read_tiles(Tiled *tiled, Node node, const Tileset *set) {
    Node by_id = node_child(node, "tiles");
    if (!node_is_object(by_id)) {
        for (NodeList list = node_list(node, "tile", "tiles"); node_next(&list);)
            read_tile(tiled, list.item, set, node_integer(list.item, "id", 0, MAP_MAX_TILE_ID, 0));
        return;
    }
    // Before Tiled 1.2, JSON keyed its tiles by id.
    NODE_EACH (tile, by_id, NODE_OBJECT) {
        int64_t id;
        if (text_to_integer(text_bytes(tile.key), &id) && id >= 0 && id <= MAP_MAX_TILE_ID)
            read_tile(tiled, tile.item, set, id);
    }
}

static Vec2 read_pivot(const Map *map, Node node) {
    static const char *const names[] = {"topleft",     "top",         "topright",   "left",
                                        "center",      "right",       "bottomleft", "bottom",
                                        "bottomright", "unspecified", NULL};
    enum { BOTTOM_LEFT = 6, BOTTOM = 7, UNSPECIFIED = 9 };
    int place = node_choice(node, "objectalignment", names, UNSPECIFIED);
    if (place == UNSPECIFIED) place = map->orientation == MAP_ISOMETRIC ? BOTTOM : BOTTOM_LEFT;
    int column = place % 3, row = place / 3;
    return (Vec2){(float)column / 2, (float)row / 2};
}

static void read_contents(Tiled *tiled, Node node, uint32_t first_id) {
    Tileset *set = map_alloc(tiled->reader, 1, sizeof *set);
    if (!set) return;
    set->name = map_read_text(node, "name", "");
    set->first_id = first_id;
    set->offset = map_read_vector(node_child(node, "tileoffset"), "x", "y", (Vec2){0});
    set->pivot = read_pivot(tiled->map, node);
    set->fills_cells = strcmp(node_text(node, "tilerendersize", ""), "grid") == 0;
    set->keeps_aspect = strcmp(node_text(node, "fillmode", ""), "preserve-aspect-fit") == 0;
    read_sheet(node, set);
    read_tiles(tiled, node, set);
}

void tiled_read_tileset(Tiled *tiled, Node entry, uint32_t first_id) {
    if (tiled->tileset_count++ == MAP_MAX_TILESETS)
        node_fail(entry, NULL, "more tilesets than the limit of %d", MAP_MAX_TILESETS);
    if (!node_has(entry, "source")) {
        read_contents(tiled, entry, first_id);
        return;
    }
    MapFile file;
    Node root = map_file_open(&file, tiled->reader, entry, "source");
    if (root.xml ? strcmp(root.xml->name, "tileset") != 0 : !node_has(root, "tilewidth"))
        node_fail(root, NULL, "not a tileset");
    read_contents(tiled, root, first_id);
    if (!tiled->reader->reading.failed && !name_map_put(&tiled->first_ids, root.path, first_id))
        node_fail(entry, NULL, "out of memory");
    map_file_close(&file);
}
