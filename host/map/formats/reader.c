#include "map/formats/reader.h"

#include "core/nearest.h"
#include "core/text.h"

#include <stdio.h>

void *map_alloc(MapReader *reader, size_t count, size_t item_size) {
    if (reader->failed) return NULL;
    void *memory = asset_alloc(reader->load, MAX(count, 1), item_size, reader->err);
    reader_check(reader, memory != NULL);
    return memory;
}

static const char *keep_text(MapReader *reader, const char *text) {
    char *copy = map_alloc(reader, strlen(text) + 1, 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : "";
}

// Files

Node map_file_open(MapFile *file, MapReader *reader, Node from, const char *key) {
    *file = (MapFile){reader, reader->load->path};
    Node root = {file};
    Bytes bytes = reader->load->bytes;
    if (node_exists(from)) {
        Error err;
        node_require(from, key);
        file->path = node_path(from, key);
        if (!file->path ||
            !node_check(from, key, asset_read(reader->load, NULL, file->path, &bytes, &err), &err))
            return root;
    }
    if (reader->failed) return root;
    if (xml_detect(bytes)) {
        if (reader_check(reader, xml_file_parse(&file->xml, file->path, bytes, reader->err)))
            root.xml = file->xml.root;
    } else if (reader_check(reader, json_file_parse(&file->json, file->path, bytes, reader->err))) {
        root.json = file->json.root;
    }
    return root;
}

void map_file_close(MapFile *file) {
    xml_file_free(&file->xml);
    json_file_free(&file->json);
}

void node_fail(Node node, const char *key, const char *format, ...) {
    MapReader *reader = node_reader(node);
    if (reader->failed) return;
    reader->failed = true;
    Error cause;
    va_list args;
    va_start(args, format);
    vsnprintf(cause.message, sizeof cause.message, format, args);
    va_end(args);
    if (node.json)
        json_file_error(&node.file->json, node.json, key, reader->err, "%s", cause.message);
    else
        error_set(reader->err, "%s:%d: %s", node.file->path, node.xml ? node.xml->line : 1,
                  cause.message);
}

bool node_check(Node node, const char *key, bool ok, const Error *err) {
    if (!ok) node_fail(node, key, "%s", err->message);
    return ok;
}

// Attributes and members

static const json_t *member(Node node, const char *key) {
    const json_t *value = json_object_get(node.json, key);
    return json_is_null(value) ? NULL : value;
}

bool node_has(Node node, const char *key) {
    return xml_attribute(node.xml, key) || member(node, key);
}

void node_require(Node node, const char *key) {
    if (!node_has(node, key)) node_fail(node, NULL, "'%s' is missing", key);
}

const char *node_peek(Node node, const char *key, const char *fallback) {
    if (!node_has(node, key)) return fallback;
    const char *text =
        node.xml ? xml_attribute(node.xml, key) : json_string_value(member(node, key));
    if (!text) node_fail(node, key, "'%s' must be a string", key);
    return text ? text : fallback;
}

const char *node_text(Node node, const char *key, const char *fallback) {
    const char *text = node_peek(node, key, NULL);
    return text ? keep_text(node_reader(node), text) : fallback;
}

const char *node_path(Node node, const char *key) {
    const char *name = node_peek(node, key, NULL);
    if (!name) return NULL;
    Error err;
    const char *path = asset_path(node_reader(node)->load, node.file->path, name, &err);
    node_check(node, key, path != NULL, &err);
    return path;
}

static bool parse_number(Node node, const char *key, double *out) {
    *out = json_number_value(member(node, key));
    if (node.json) return json_is_number(member(node, key));
    Bytes rest = text_bytes(xml_attribute(node.xml, key)), word;
    return text_next_word(&rest, &word) && text_to_number(word, out) &&
           !text_next_word(&rest, &word);
}

double node_number(Node node, const char *key, double low, double high, double fallback) {
    double number;
    if (!node_has(node, key)) return fallback;
    if (parse_number(node, key, &number) && number >= low && number <= high) return number;
    node_fail(node, key, "'%s' must be a number from %.10g to %.10g", key, low, high);
    return fallback;
}

int64_t node_integer(Node node, const char *key, int64_t low, int64_t high, int64_t fallback) {
    double number;
    if (!node_has(node, key)) return fallback;
    if (parse_number(node, key, &number) && number >= (double)low && number <= (double)high &&
        number == floor(number))
        return (int64_t)number;
    node_fail(node, key, "'%s' must be a whole number from %lld to the limit of %lld", key,
              (long long)low, (long long)high);
    return fallback;
}

bool node_flag(Node node, const char *key, bool fallback) {
    if (!node_has(node, key)) return fallback;
    if (json_is_boolean(member(node, key))) return json_is_true(member(node, key));
    if (json_is_integer(member(node, key))) return json_integer_value(member(node, key)) != 0;
    static const char *const words[] = {"0", "1", "false", "true", NULL};
    int place = node.xml ? text_index(words, xml_attribute(node.xml, key)) : -1;
    if (place < 0) node_fail(node, key, "'%s' must be true or false", key);
    return place < 0 ? fallback : place % 2;
}

int node_choice(Node node, const char *key, const char *const *names, int fallback) {
    const char *name = node_peek(node, key, "");
    int place = text_index(names, name);
    if (place >= 0 || !*name) return place >= 0 ? place : fallback;
    Error err;
    error_set(&err, "%s '%s' is not supported", key, name);
    node_check(node, key, nearest_suggest_from(names, name, &err), &err);
    return fallback;
}

Color node_color(Node node, const char *key, Color fallback) {
    const char *text = node_peek(node, key, "");
    if (*text && !map_parse_color(text, &fallback))
        node_fail(node, key, "'%s' must be a colour such as #RRGGBB or #AARRGGBB", key);
    return fallback;
}

Vec2 node_vector(Node node, const char *x_key, const char *y_key, Vec2 fallback) {
    float x = (float)node_number(node, x_key, -MAP_MAX_COORDINATE, MAP_MAX_COORDINATE, fallback.x);
    float y = (float)node_number(node, y_key, -MAP_MAX_COORDINATE, MAP_MAX_COORDINATE, fallback.y);
    return (Vec2){x, y};
}

// Children

Node node_child(Node node, const char *key) {
    return (Node){node.file, xml_child(node.xml, key), member(node, key)};
}

static const XmlElement *next_called(const XmlElement *element, const char *name) {
    while (element && name && strcmp(element->name, name) != 0) element = element->next;
    return element;
}

NodeList node_list(Node node, const char *name, const char *key) {
    NodeList list = {{node.file}, name, .list = member(node, key)};
    if (list.list && !json_is_array(list.list)) node_fail(node, key, "'%s' must be a list", key);
    list.count = json_array_size(list.list);
    list.next = next_called(node.xml ? node.xml->first_child : NULL, name);
    for (const XmlElement *at = list.next; at; at = next_called(at->next, name)) list.count++;
    return list;
}

bool node_next(NodeList *list) {
    if (node_reader(list->item)->failed) return false;
    if (node_exists(list->item)) list->index++;
    if (list->index >= list->count) return false;
    list->item.json = json_array_get(list->list, list->index);
    list->item.xml = list->next;
    if (list->next) list->next = next_called(list->next->next, list->name);
    return true;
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
