#include "parse/node.h"

#include "core/nearest.h"
#include "core/text.h"

#include <math.h>

Node node_parse_json(Reading *reading, JsonFile *file, const char *path, Bytes bytes) {
    *file = (JsonFile){.name = path};
    READING_TRY(reading, json_file_parse(file, path, bytes, reading->err));
    return node_of_json(reading, file);
}

// Errors

bool node_fail(Node node, const char *key, const char *format, ...) {
    if (!node_ok(node)) return false;
    node.reading->failed = true;
    Error cause;
    FORMAT_ARGUMENTS(cause.message, format);
    int line = node.json  ? json_file_line(node.file, node.json, key)
               : node.xml ? node.xml->line
                          : 1;
    return error_set(node.reading->err, "%s:%d: %s", node.path, line, cause.message);
}

bool node_check(Node node, const char *key, bool ok, const Error *err) {
    return ok || node_fail(node, key, "%s", err->message);
}

// Fields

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

const char *node_text(Node node, const char *key, const char *fallback) {
    const json_t *value = member(node, key);
    const char *text = value ? json_string_value(value) : xml_attribute(node.xml, key);
    if (!value) return text ? text : fallback;
    if (text && (node.reading->lenient || strlen(text) == json_string_length(value))) return text;
    node_fail(node, key, "'%s' must be a string", key);
    return fallback;
}

// False if the field is absent. One that is not a number gives NaN.
static bool find_number(Node node, const char *key, double *out) {
    const char *text = xml_attribute(node.xml, key);
    if (!text) {
        node.json = member(node, key);
        *out = node_as_number(node);
        return node.json != NULL;
    }
    Bytes rest = text_bytes(text), word = rest, more;
    bool single =
        !node.reading->lenient || (text_next_word(&rest, &word) && !text_next_word(&rest, &more));
    if (!single || !text_to_number(word, out)) *out = NAN;
    return true;
}

double node_number(Node node, const char *key, double low, double high, double fallback) {
    double number;
    if (!find_number(node, key, &number)) return fallback;
    if (number >= low && number <= high) return number;
    node_fail(node, key, "'%s' must be a number from %.10g to %.10g", key, low, high);
    return fallback;
}

float node_float(Node node, const char *key, float low, float high, float fallback) {
    double number;
    if (!find_number(node, key, &number)) return fallback;
    if ((float)number >= low && (float)number <= high) return (float)number;
    node_fail(node, key, "'%s' must be a number from %g to %g", key, low, high);
    return fallback;
}

int64_t node_integer(Node node, const char *key, int64_t low, int64_t high, int64_t fallback) {
    double number;
    if (!find_number(node, key, &number)) return fallback;
    if (number >= (double)low && number <= (double)high && number == floor(number))
        return (int64_t)number;
    node_fail(node, key, "'%s' must be a whole number from %lld to %s%lld", key, (long long)low,
              node.reading->lenient ? "the limit of " : "", (long long)high);
    return fallback;
}

bool node_flag(Node node, const char *key, bool fallback) {
    if (!node_has(node, key)) return fallback;
    const json_t *value = member(node, key);
    if (json_is_boolean(value)) return json_is_true(value);
    if (json_is_integer(value) && node.reading->lenient) return json_integer_value(value) != 0;
    static const char *const words[] = {"0", "1", "false", "true", NULL};
    int place = node.xml ? text_index(words, xml_attribute(node.xml, key)) : -1;
    if (place < 0) node_fail(node, key, "'%s' must be true or false", key);
    return place < 0 ? fallback : place % 2;
}

int node_choice(Node node, const char *key, const char *const *names, int fallback) {
    const char *name = node_text(node, key, NULL);
    int place = name ? text_index(names, name) : fallback;
    if (!name || place >= 0) return place;
    if (!*name && node.reading->lenient) return fallback;
    Error err;
    error_set(&err, "%s '%s' is not supported", key, name);
    node_check(node, key, nearest_suggest_from(names, name, &err), &err);
    return fallback;
}

void node_check_keys(Node node, const char *const *keys) {
    if (!node_is_object(node)) node_fail(node, NULL, "expected an object, written { ... }");
    NODE_EACH (each, node, NODE_OBJECT) {
        if (text_index(keys, each.key) >= 0) continue;
        node_fail(node, each.key, "unknown key '%s'", each.key);
        nearest_suggest_from(keys, each.key, node.reading->err);
    }
    if (node.json == node.file->root)
        READING_TRY(node.reading, json_file_check_unique_keys(node.file, node.reading->err));
}

void node_check_version(Node root, const char *format, int version) {
    double given;
    if (!find_number(root, "version", &given) || given == version) return;
    if (isnan(given)) node_fail(root, "version", "'version' must be the number %d", version);
    node_fail(root, "version", "%s version %g is not supported; Ghost reads version %d", format,
              given, version);
}

// Values

double node_as_number(Node node) {
    return json_is_number(node.json) ? json_number_value(node.json) : NAN;
}

Node node_child(Node node, const char *key) {
    node.json = node.reading->lenient ? member(node, key) : json_object_get(node.json, key);
    node.xml = xml_child(node.xml, key);
    return node;
}

bool node_has_child(Node node, const char *key) { return node_exists(node_child(node, key)); }

Node node_unwrap(Node node, const char *const *keys) {
    while (*keys && !node_has_child(node, *keys)) keys++;
    return *keys ? node_child(node, *keys) : node;
}

Node node_item(Node list, size_t index) {
    return (Node){list.reading, list.path, list.file, .json = json_array_get(list.json, index)};
}

// Loops

static const XmlElement *next_called(const XmlElement *element, const char *name) {
    while (element && name && strcmp(element->name, name) != 0) element = element->next;
    return element;
}

NodeList node_items(Node node, int forms) {
    NodeList list = {{node.reading, node.path, node.file}, .source = node.json};
    if (forms & (node_is_list(node) ? NODE_LIST : node_is_object(node) ? NODE_OBJECT : 0)) {
        list.count = node_count(node);
        list.member = json_object_iter((json_t *)node.json);
    } else {
        list.count = node.json && forms & NODE_SINGLE;
    }
    return list;
}

NodeList node_list(Node node, const char *name, const char *key) {
    Node value = node.xml ? node : node_child(node, key);
    if (value.json && !node_is_list(value)) node_fail(node, key, "'%s' must be a list", key);
    NodeList list = node_items(value, NODE_LIST);
    list.name = name;
    list.next = next_called(node.xml ? node.xml->first_child : NULL, name);
    for (const XmlElement *at = list.next; at; at = next_called(at->next, name)) list.count++;
    return list;
}

bool node_next(NodeList *list) {
    if (!node_ok(list->item)) return false;
    if (node_exists(list->item)) list->index++;
    if (list->index >= list->count) return false;
    if (list->next) {
        list->item.xml = list->next;
        list->next = next_called(list->next->next, list->name);
    } else if (list->member) {
        list->key = json_object_iter_key(list->member);
        list->item.json = json_object_iter_value(list->member);
        list->member = json_object_iter_next((json_t *)list->source, list->member);
    } else {
        list->item.json =
            json_is_array(list->source) ? json_array_get(list->source, list->index) : list->source;
    }
    return true;
}
