// Tiled's maps, in XML and in JSON: the map and its layers.
#include "map/formats/tiled.h"

#include "core/sort.h"
#include "core/text.h"

enum { TILE_LAYER, OBJECT_LAYER, IMAGE_LAYER, GROUP_LAYER };

// Parallax factors multiply through groups.
#define MAX_PARALLAX 1000.0F

static int compare_depths(const void *a, const void *b) {
    const MapObject *first = *(const MapObject *const *)a, *second = *(const MapObject *const *)b;
    if (first->position.y != second->position.y)
        return first->position.y > second->position.y ? 1 : -1;
    return (first > second) - (first < second);
}

static void read_object_layer(Tiled *tiled, Node node, MapLayer *layer) {
    layer->objects = tiled_read_objects(tiled, node, false, &layer->object_count);
    layer->drawn = map_alloc(tiled->reader, layer->object_count, sizeof *layer->drawn);
    if (!layer->drawn) return;
    for (size_t i = 0; i < layer->object_count; i++)
        if (layer->objects[i].visible && layer->objects[i].shape == MAP_TILE_OBJECT)
            layer->drawn[layer->drawn_count++] = &layer->objects[i];
    if (strcmp(node_text(node, "draworder", ""), "index") != 0)
        sort_stable((void *)layer->drawn, layer->drawn_count, sizeof *layer->drawn, compare_depths);
}

static void read_image_layer(Node node, MapLayer *layer) {
    TiledImage image = tiled_image(node);
    if (map_has_backdrop(image.node, image.source)) layer->image = tiled_picture(&image);
    layer->repeat_x = node_flag(node, "repeatx", false);
    layer->repeat_y = node_flag(node, "repeaty", false);
}

static MapLayer read_common(Tiled *tiled, Node node, const MapLayer *group) {
    MapLayer outer = group ? *group : map_plain_layer(tiled->map, LAYER_TILES, "");
    MapLayer layer = map_plain_layer(tiled->map, LAYER_TILES, map_read_text(node, "name", ""));
    layer.type = map_read_text(node, "class", "");
    layer.group = group;
    const MapValue *defaults = tiled_class_defaults(tiled->reader, layer.type, "layer");
    layer.properties =
        tiled_read_properties(node, tiled_chain(node, defaults, NULL, outer.properties));
    layer.blend = (MapBlend)MAX(text_index(map_blend_names, node_text(node, "mode", "")), 0);
    layer.visible = node_flag(node, "visible", true) && outer.visible;
    // Tiled ignores a tint that lacks its sign.
    bool tinted = *node_text(node, "tintcolor", "") == '#';
    Color tint = tinted ? map_read_color(node, "tintcolor", layer.tint) : layer.tint;
    tint.a *= (float)node_number(node, "opacity", 0, 1, 1);
    layer.tint = (Color){tint.r * outer.tint.r, tint.g * outer.tint.g, tint.b * outer.tint.b,
                         tint.a * outer.tint.a};
    layer.offset =
        vec2_add(map_read_vector(node, "offsetx", "offsety", layer.offset), outer.offset);
    Vec2 parallax = map_read_vector(node, "parallaxx", "parallaxy", layer.parallax);
    layer.parallax = (Vec2){CLAMP(parallax.x * outer.parallax.x, -MAX_PARALLAX, MAX_PARALLAX),
                            CLAMP(parallax.y * outer.parallax.y, -MAX_PARALLAX, MAX_PARALLAX)};
    return layer;
}

// -1 for an element that is no layer.
static int layer_type(Node node) {
    static const char *const elements[] = {"layer", "objectgroup", "imagelayer", "group", NULL};
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    if (node.xml) return text_index(elements, node.xml->name);
    node_require(node, "type");
    return node_choice(node, "type", types, -1);
}

static void read_layers(Tiled *tiled, Node parent, const MapLayer *group) {
    for (NodeList list = node_list(parent, NULL, "layers"); node_next(&list);) {
        int type = layer_type(list.item);
        if (type < 0) continue;
        MapLayer layer = read_common(tiled, list.item, group);
        if (type == GROUP_LAYER) {
            MapLayer *inner = map_alloc(tiled->reader, 1, sizeof *inner);
            if (inner) *inner = layer;
            read_layers(tiled, list.item, inner);
            continue;
        }
        layer.kind = (MapLayerKind[]){LAYER_TILES, LAYER_OBJECTS, LAYER_IMAGE}[type];
        if (type == TILE_LAYER) tiled_read_cells(list.item, &layer.grid);
        if (type == OBJECT_LAYER) read_object_layer(tiled, list.item, &layer);
        if (type == IMAGE_LAYER) read_image_layer(list.item, &layer);
        if (tiled->layers.count == MAP_MAX_LAYERS)
            node_fail(list.item, NULL, "more layers than the limit of %d", MAP_MAX_LAYERS);
        else if (!ARRAY_PUSH(&tiled->layers, layer))
            node_fail(list.item, NULL, "out of memory");
    }
}

static void read_header(Node root, Map *map) {
    static const char *const required[] = {"width", "height", "tilewidth", "tileheight"};
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    for (size_t i = 0; i < COUNT_OF(required); i++) node_require(root, required[i]);
    map->orientation = node_choice(root, "orientation", map_orientation_names, MAP_ORTHOGONAL);
    map->width = node_int(root, "width", 0, MAP_MAX_SIDE, 0);
    map->height = node_int(root, "height", 0, MAP_MAX_SIDE, 0);
    map->tile_width = node_int(root, "tilewidth", 1, MAP_MAX_TILE_SIDE, 1);
    map->tile_height = node_int(root, "tileheight", 1, MAP_MAX_TILE_SIDE, 1);
    map->infinite = node_flag(root, "infinite", false);
    map->stagger_x = node_choice(root, "staggeraxis", (const char *[]){"y", "x", NULL}, 0);
    map->stagger_even = node_choice(root, "staggerindex", (const char *[]){"odd", "even", NULL}, 0);
    map->hex_side = node_int(root, "hexsidelength", 0, MAP_MAX_TILE_SIDE, 0);
    int order = node_choice(root, "renderorder", orders, 0);
    map->leftwards = order % 2;
    map->upwards = order / 2;
    map->background = map_read_color(root, "backgroundcolor", (Color){0});
    map->parallax_origin = map_read_vector(root, "parallaxoriginx", "parallaxoriginy", (Vec2){0});
    map->properties = tiled_read_properties(
        root, tiled_class_defaults(node_reader(root), node_text(root, "class", ""), "map"));
}

bool tiled_is_map(Node root) {
    return root.xml ? strcmp(root.xml->name, "map") == 0 : node_has(root, "layers");
}

Map *tiled_read(Node root) {
    Tiled tiled = {node_reader(root), map_alloc(node_reader(root), 1, sizeof(Map))};
    Map *map = tiled.map;
    if (!map) return NULL;
    read_header(root, map);
    for (NodeList list = node_list(root, "tileset", "tilesets"); node_next(&list);)
        tiled_read_tileset(&tiled, list.item,
                           (uint32_t)node_integer(list.item, "firstgid", 1, MAP_MAX_TILE_ID, 1));
    read_layers(&tiled, root, NULL);
    map->layer_count = tiled.layers.count;
    map->layers = map_alloc(tiled.reader, map->layer_count, sizeof *map->layers);
    for (size_t i = 0; map->layers && i < map->layer_count; i++)
        map->layers[i] = tiled.layers.items[i];
    map_name_layers(tiled.reader, map);
    map_share_tiles(tiled.reader, map, 1);
    ARRAY_FREE(&tiled.layers);
    ARRAY_FREE(&tiled.templates);
    name_map_free(&tiled.first_ids);
    name_map_free(&tiled.template_places);
    return map;
}
