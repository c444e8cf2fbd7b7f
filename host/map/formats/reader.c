#include "map/formats/reader.h"

#include "core/text.h"

void *map_alloc(MapReader *reader, size_t count, size_t item_size) {
    if (reader->reading.failed) return NULL;
    void *memory = asset_alloc(reader->load, MAX(count, 1), item_size, reader->reading.err);
    reading_check(&reader->reading, memory != NULL);
    return memory;
}

static const char *keep_text(MapReader *reader, const char *text) {
    char *copy = map_alloc(reader, strlen(text) + 1, 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : "";
}

// Files

static Node parse(MapFile *file, Node root, Bytes bytes) {
    Reading *reading = root.reading;
    if (!xml_detect(bytes)) return node_parse_json(reading, &file->json, root.path, bytes);
    READING_TRY(reading, xml_file_parse(&file->xml, root.path, bytes, reading->err));
    if (node_ok(root)) root.xml = file->xml.root;
    return root;
}

Node map_file_open_path(MapFile *file, Node from, const char *key, const char *path) {
    *file = (MapFile){0};
    Bytes bytes = {0};
    NODE_TRY(from, key, asset_read(node_reader(from)->load, NULL, path, &bytes, from.reading->err));
    Node root = {from.reading, path};
    return node_ok(from) ? parse(file, root, bytes) : root;
}

Node map_file_open(MapFile *file, MapReader *reader, Node from, const char *key) {
    *file = (MapFile){0};
    if (!node_exists(from))
        return parse(file, (Node){&reader->reading, reader->load->path}, reader->load->bytes);
    node_require(from, key);
    return map_file_open_path(file, from, key, map_read_path(from, key));
}

void map_file_close(MapFile *file) {
    xml_file_free(&file->xml);
    json_file_free(&file->json);
}

// Fields

const char *map_read_text(Node node, const char *key, const char *fallback) {
    const char *text = node_text(node, key, NULL);
    return text ? keep_text(node_reader(node), text) : fallback;
}

const char *map_read_path(Node node, const char *key) {
    const char *name = node_text(node, key, NULL);
    if (!name) return NULL;
    Error err;
    const char *path = asset_path(node_reader(node)->load, node.path, name, &err);
    node_check(node, key, path != NULL, &err);
    return path;
}

Color map_read_color(Node node, const char *key, Color fallback) {
    const char *text = node_text(node, key, "");
    if (*text && !map_parse_color(text, &fallback))
        node_fail(node, key, "'%s' must be a colour such as #RRGGBB or #AARRGGBB", key);
    return fallback;
}

Vec2 map_read_vector(Node node, const char *x_key, const char *y_key, Vec2 fallback) {
    float x = (float)node_number(node, x_key, -MAP_MAX_COORDINATE, MAP_MAX_COORDINATE, fallback.x);
    float y = (float)node_number(node, y_key, -MAP_MAX_COORDINATE, MAP_MAX_COORDINATE, fallback.y);
    return (Vec2){x, y};
}

// Properties

bool map_parse_color(const char *text, Color *out) {
    text += *text == '#';
    size_t length = strlen(text);
    if ((length != 6 && length != 8) || strspn(text, "0123456789abcdefABCDEF") != length)
        return false;
    uint32_t bits = (uint32_t)strtoul(text, NULL, 16) | (length == 6 ? 0xFF000000U : 0);
    *out = (Color){(float)(bits >> 16 & 255) / 255, (float)(bits >> 8 & 255) / 255,
                   (float)(bits & 255) / 255, (float)(bits >> 24) / 255};
    return true;
}

void map_value_of_color(MapReader *reader, MapValue *value, Color color) {
    const float parts[] = {color.r, color.g, color.b, color.a};
    MapValue *items = map_alloc(reader, 4, sizeof *items);
    for (int i = 0; items && i < 4; i++)
        items[i] = (MapValue){NULL, MAP_NUMBER, .number = parts[i], i < 3 ? &items[i + 1] : NULL};
    value->type = MAP_LIST;
    value->first = items;
}

static const MapValue *members_of(MapReader *reader, const json_t *json) {
    size_t count = json_array_size(json) + json_object_size(json);
    MapValue *items = count ? map_alloc(reader, count, sizeof *items) : NULL;
    void *at = json_object_iter((json_t *)json);
    for (size_t i = 0; items && i < count; i++) {
        if (at) items[i].name = keep_text(reader, json_object_iter_key(at));
        if (i + 1 < count) items[i].next = &items[i + 1];
        map_value_of_json(reader, &items[i],
                          at ? json_object_iter_value(at) : json_array_get(json, i));
        if (at) at = json_object_iter_next((json_t *)json, at);
    }
    return items;
}

void map_value_of_json(MapReader *reader, MapValue *value, const json_t *json) {
    value->type = MAP_NIL;
    if (json_is_boolean(json)) {
        value->type = MAP_FLAG;
        value->flag = json_is_true(json);
    } else if (json_is_integer(json)) {
        value->type = MAP_INTEGER;
        value->integer = json_integer_value(json);
    } else if (json_is_real(json)) {
        value->type = MAP_NUMBER;
        value->number = json_real_value(json);
    } else if (json_is_string(json)) {
        value->type = MAP_TEXT;
        value->text = keep_text(reader, json_string_value(json));
    } else if (json_is_array(json) || json_is_object(json)) {
        value->type = json_is_array(json) ? MAP_LIST : MAP_TABLE;
        value->first = members_of(reader, json);
    }
}
