// Tiled's objects, their templates, and the properties that anything may have.
#include "map/formats/tiled.h"

#include "core/text.h"

// Properties

static const MapValue *read_items(Node list_node);

// XML writes a text of several lines as the element's content.
static const char *property_text(Node node) {
    const char *text = map_read_text(node, "value", NULL);
    if (text || !node.xml) return text ? text : "";
    char *copy = map_alloc(node_reader(node), node.xml->text.size + 1, 1);
    return copy ? memcpy(copy, node.xml->text.data, node.xml->text.size) : "";
}

// A path becomes one from the game's root, ready for loading, unless it leaves the game.
static const char *property_path(Node node) {
    const char *name = property_text(node);
    const char *path =
        *name ? asset_path(node_reader(node)->load, node.path, name, &(Error){0}) : NULL;
    return path ? path : name;
}

static void read_value(Node node, MapValue *value) {
    enum { INT, OBJECT, FLOAT, BOOL, COLOR, FILE_NAME, CLASS, LIST };
    static const char *const types[] = {"int",  "object", "float", "bool", "color",
                                        "file", "class",  "list",  NULL};
    const int64_t exact = (int64_t)1 << 53;
    int type = text_index(types, node_text(node, "type", ""));
    if (type == INT || type == OBJECT) {
        *value =
            (MapValue){NULL, MAP_INTEGER, .integer = node_integer(node, "value", -exact, exact, 0)};
    } else if (type == FLOAT) {
        *value =
            (MapValue){NULL, MAP_NUMBER, .number = node_number(node, "value", -1e308, 1e308, 0)};
    } else if (type == BOOL) {
        *value = (MapValue){NULL, MAP_FLAG, .flag = node_flag(node, "value", false)};
    } else if (type == COLOR) {
        if (*node_text(node, "value", ""))
            map_value_of_color(node_reader(node), value, map_read_color(node, "value", (Color){0}));
    } else if (type == FILE_NAME) {
        *value = (MapValue){NULL, MAP_TEXT, .text = property_path(node)};
    } else if (type == LIST) {
        *value = (MapValue){NULL, MAP_LIST, .first = read_items(node)};
    } else if (node.json) {
        map_value_of_json(node_reader(node), value, node_child(node, "value").json);
    } else if (type == CLASS) {
        *value = (MapValue){NULL, MAP_TABLE, .first = tiled_read_properties(node, NULL)};
    } else {
        *value = (MapValue){NULL, MAP_TEXT, .text = property_text(node)};
    }
}

static const MapValue *read_values(NodeList list, bool named, const MapValue *rest) {
    if (list.count == 0) return rest;
    MapValue *values = map_alloc(node_reader(list.item), list.count, sizeof *values);
    while (node_next(&list)) {
        MapValue *value = &values[list.index];
        read_value(list.item, value);
        value->name = named ? map_read_text(list.item, "name", "") : NULL;
        value->next = list.index + 1 < list.count ? value + 1 : rest;
    }
    return values;
}

static const MapValue *read_items(Node list_node) {
    return read_values(node_list(list_node, "item", "value"), false, NULL);
}

const MapValue *tiled_read_properties(Node node, const MapValue *inherited) {
    Node holder = node_child(node, "properties");
    if (!json_is_object(holder.json))
        return read_values(node_list(node.xml ? holder : node, "property", "properties"), true,
                           inherited);
    // Before Tiled 1.2, JSON kept them as a plain object.
    MapValue table = {0};
    map_value_of_json(node_reader(node), &table, holder.json);
    return table.first;
}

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
        object->text = text.xml ? property_text(text) : map_read_text(text, "text", "");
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
    object->tile = tiled_cell(node, node_integer(node, "gid", 0, UINT32_MAX, object->tile));
    object->properties = tiled_read_properties(node, object->properties);
    read_shape(node, object);
}

static MapObject plain_object(void) { return (MapObject){.name = "", .type = "", .visible = true}; }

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
    }
    return objects;
}
