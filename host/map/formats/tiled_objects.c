// Tiled's objects and their templates.
#include "map/formats/tiled.h"

#include "core/text.h"

const char *tiled_read_type(Node node, const char *fallback) {
    const char *key = *node_text(node, "type", "") ? "type" : "class";
    return *node_text(node, key, "") ? map_read_text(node, key, fallback) : fallback;
}

// Shapes

// Reads "x,y".
static bool parse_point(Bytes word, Vec2 *out) {
    const uint8_t *comma = memchr(word.data, ',', word.size);
    size_t first = comma ? (size_t)(comma - word.data) : 0;
    double x, y;
    if (!comma || !text_to_number((Bytes){word.data, first}, &x) ||
        !text_to_number((Bytes){comma + 1, word.size - first - 1}, &y) ||
        MAX(fabs(x), fabs(y)) > MAP_MAX_COORDINATE)
        return false;
    *out = (Vec2){(float)x, (float)y};
    return true;
}

static void read_points(Node node, const char *key, MapObject *object) {
    Bytes text = text_bytes(node.xml ? node_text(node_child(node, key), "points", "") : ""), word;
    NodeList list = node.xml ? node_items(node, NODE_LIST) : node_list(node, NULL, key);
    size_t count = list.count;
    for (Bytes rest = text; text_next_word(&rest, &word);) count++;
    Vec2 *points = map_alloc(node_reader(node), count, sizeof *points);
    if (!points) return;
    while (node_next(&list)) points[list.index] = map_read_vector(list.item, "x", "y", (Vec2){0});
    for (size_t i = 0; text_next_word(&text, &word); i++)
        if (!parse_point(word, &points[i]))
            node_fail(node_child(node, key), NULL, "points must be written as x,y x,y ...");
    object->points = points;
    object->point_count = count;
}

static bool has_shape(Node node, const char *key) {
    Node shape = node_child(node, key);
    return node_exists(shape) && !json_is_false(shape.json);
}

static void read_shape(Node node, MapObject *object) {
    for (MapShape shape = MAP_ELLIPSE; shape <= MAP_POLYLINE; shape++) {
        if (!has_shape(node, map_shape_names[shape])) continue;
        object->shape = shape;
        if (shape >= MAP_POLYGON) read_points(node, map_shape_names[shape], object);
    }
    if (has_shape(node, "text")) {
        Node text = node_child(node, "text");
        object->shape = MAP_TEXT_OBJECT;
        object->text = text.xml ? tiled_read_text(text, "value") : map_read_text(text, "text", "");
    }
}

// Objects

// Changes what the node gives, and leaves the rest as its template has it.
static void read_fields(Node node, MapObject *object) {
    object->id = node_int(node, "id", 0, INT32_MAX, 0);
    object->name = map_read_text(node, "name", object->name);
    object->type = tiled_read_type(node, object->type);
    object->position = map_read_vector(node, "x", "y", object->position);
    object->size = map_read_vector(node, "width", "height", object->size);
    if (node_has(node, "rotation"))
        object->angle = (float)(node_number(node, "rotation", -1e6, 1e6, 0) / 180 * M_PI);
    object->visible = node_flag(node, "visible", object->visible);
    object->opacity = (float)node_number(node, "opacity", 0, 1, object->opacity);
    object->tile = tiled_cell(node, node_integer(node, "gid", 0, UINT32_MAX, object->tile));
    object->properties = tiled_read_properties(node, object->properties);
    read_shape(node, object);
}

static MapObject plain_object(void) {
    return (MapObject){.name = "", .type = "", .opacity = 1, .visible = true};
}

// A template counts tiles in its own tileset, which the map may hold elsewhere or not at all.
static TileCell adopt_tile(Tiled *tiled, Node entry, TileCell cell) {
    const char *path = map_read_path(entry, "source");
    int64_t local_id = (cell & TILE_ID_MASK) - node_integer(entry, "firstgid", 1, INT32_MAX, 1);
    if (!path || local_id < 0) return cell;
    uint32_t first_id = (uint32_t)MAX(tiled->reader->tiles.count, 1);
    if (!name_map_get(&tiled->first_ids, path, &first_id))
        tiled_read_tileset(tiled, entry, first_id);
    return tiled_cell(entry, (cell & ~TILE_ID_MASK) + first_id + local_id);
}

static MapObject read_template(Tiled *tiled, Node instance) {
    const char *path = map_read_path(instance, "template");
    uint32_t place = (uint32_t)tiled->templates.count;
    MapObject object = plain_object();
    if (!path) return object;
    if (name_map_get(&tiled->template_places, path, &place)) return tiled->templates.items[place];
    MapFile file;
    Node root = map_file_open(&file, tiled->reader, instance, "template");
    if (!node_has_child(root, "object")) node_fail(root, NULL, "not an object template");
    read_fields(node_child(root, "object"), &object);
    if (object.tile) object.tile = adopt_tile(tiled, node_child(root, "tileset"), object.tile);
    object.from_template = true;
    map_file_close(&file);
    if (!ARRAY_PUSH(&tiled->templates, object) ||
        !name_map_put(&tiled->template_places, path, place))
        node_fail(instance, NULL, "out of memory");
    return object;
}

// A tile object takes from its tile what it does not say itself.
static void inherit_from_tile(const MapReader *reader, MapObject *object) {
    object->shape = MAP_TILE_OBJECT;
    uint32_t id = object->tile & TILE_ID_MASK;
    if (id >= reader->tiles.count || !reader->tiles.items[id].set) return;
    const MapTile *tile = &reader->tiles.items[id];
    object->pivot = tile->set->pivot;
    if (object->size.x == 0) object->size.x = tile->width;
    if (object->size.y == 0) object->size.y = tile->height;
    if (!*object->type && tile->details) object->type = tile->details->type;
}

// Its class gives what neither it, its template nor its tile does.
static void inherit_from_class(Node node, MapObject *object) {
    MapReader *reader = node_reader(node);
    const MapValue *rest = tiled_class_defaults(reader, object->type, "object");
    if (!rest) return;
    uint32_t id = object->tile & TILE_ID_MASK;
    const TileDetails *tile = id < reader->tiles.count ? reader->tiles.items[id].details : NULL;
    if (tile) rest = tiled_chain(node, tile->properties, tile->defaults, rest);
    object->properties = tiled_chain(node, object->properties, NULL, rest);
}

const MapObject *tiled_read_objects(Tiled *tiled, Node group, bool in_tileset, size_t *count) {
    NodeList list = node_list(group, "object", "objects");
    *count = list.count;
    tiled->reader->object_count += list.count;
    if (tiled->reader->object_count > MAP_MAX_OBJECTS)
        node_fail(group, NULL, "more objects than the limit of %d", MAP_MAX_OBJECTS);
    MapObject *objects = list.count ? map_alloc(tiled->reader, list.count, sizeof *objects) : NULL;
    while (objects && node_next(&list)) {
        MapObject *object = &objects[list.index];
        *object = in_tileset ? plain_object() : read_template(tiled, list.item);
        read_fields(list.item, object);
        if (object->tile) inherit_from_tile(tiled->reader, object);
        inherit_from_class(list.item, object);
    }
    return objects;
}
