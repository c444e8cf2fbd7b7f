// Reads the fields of JSON and XML files. A Node is a JSON value or an XML element.
//
//     Reading reading = {err};
//     JsonFile file;
//     Node root = node_parse_json(&reading, &file, name, bytes);
//     int width = node_int(root, "width", 1, 4096, 800);
//     json_file_free(&file);
//     return !reading.failed;
//
// Errors are sticky: the first one is kept, a read that fails gives its fallback, and loops stop.
// Only code that uses the values needs to check for failure.
#pragma once

#include "parse/json.h"
#include "parse/xml.h"

// The state of one load, which may span several files.
typedef struct {
    Error *err;
    bool failed;
    // For map editors' files: an integer can be a flag, an empty choice and a null child are
    // absent, a string ends at a NUL, and a number in XML may have blanks around it.
    bool lenient;
} Reading;

// With neither `xml` nor `json` it is absent, and reads as empty.
typedef struct {
    Reading *reading;
    const char *path;
    const JsonFile *file; // NULL for XML.
    const XmlElement *xml;
    const json_t *json;
} Node;

static inline Node node_of_json(Reading *reading, const JsonFile *file) {
    return (Node){reading, file->name, file, .json = file->root};
}
// Returns the root, which is absent after a failure. `file` can be freed either way.
Node node_parse_json(Reading *reading, JsonFile *file, const char *path, Bytes bytes);

// Errors

static inline bool node_ok(Node node) { return !node.reading->failed; }
// Records the result of a call that was given `reading->err`, and returns it.
static inline bool reading_check(Reading *reading, bool ok) {
    reading->failed |= !ok;
    return ok;
}
// Fails with "file:line: message" and returns false. The line is that of `key`, or of the node if
// `key` is NULL or absent.
bool node_fail(Node node, const char *key, const char *format, ...) PRINTF_LIKE(3, 4);
// Fails with the message in `err` unless `ok`. Returns `ok`.
bool node_check(Node node, const char *key, bool ok, const Error *err);

// These make a call that is given the reading's `err`, unless the reading has failed already.
// NODE_TRY puts the file and line before the call's error.
#define READING_TRY(reading, call) (void)(!(reading)->failed && reading_check(reading, call))
#define NODE_TRY(node, key, call)                                                                  \
    (void)(node_ok(node) && node_check(node, key, call, (node).reading->err))

// Fields: a JSON object's members, or an XML element's attributes. A null one is absent.

bool node_has(Node node, const char *key);
void node_require(Node node, const char *key);
// The text lasts as long as the file.
const char *node_text(Node node, const char *key, const char *fallback);
double node_number(Node node, const char *key, double low, double high, double fallback);
// The range applies after rounding to a float.
float node_float(Node node, const char *key, float low, float high, float fallback);
int64_t node_integer(Node node, const char *key, int64_t low, int64_t high, int64_t fallback);
static inline int node_int(Node node, const char *key, int low, int high, int fallback) {
    return (int)node_integer(node, key, low, high, fallback);
}
bool node_flag(Node node, const char *key, bool fallback);
// The field's index in the NULL-terminated `names`.
int node_choice(Node node, const char *key, const char *const *names, int fallback);
// Fails unless the node is a JSON object whose keys are all in the NULL-terminated list. For the
// root, also fails if any object in the file has a key twice.
void node_check_keys(Node node, const char *const *keys);
// Fails if there is a "version" other than this one. `format` is the kind of file: "sheet".
void node_check_version(Node root, const char *format, int version);

// Values. None of these fails.

static inline bool node_exists(Node node) { return node.xml || node.json; }
static inline bool node_is_list(Node node) { return json_is_array(node.json); }
static inline bool node_is_object(Node node) { return json_is_object(node.json); }
// The number of a JSON list's items, or of an object's members.
static inline size_t node_count(Node node) {
    return json_array_size(node.json) + json_object_size(node.json);
}
// NULL unless it is a JSON string.
static inline const char *node_as_text(Node node) { return json_string_value(node.json); }
// NaN unless it is a JSON number.
double node_as_number(Node node);

// A JSON member, or the first child element of that name.
Node node_child(Node node, const char *key);
bool node_has_child(Node node, const char *key);
// The child under the first of the NULL-terminated keys that has one, or else the node itself.
Node node_unwrap(Node node, const char *const *keys);
// An item of a JSON list.
Node node_item(Node list, size_t index);

// Loops

typedef struct {
    Node item;
    const char *key; // The item's key in a JSON object, or NULL.
    size_t index, count;
    // Private.
    const char *name;
    const XmlElement *next;
    const json_t *source;
    void *member;
} NodeList;

// The child elements called `name`, or all if that is NULL; in JSON, the items of the list `key`.
NodeList node_list(Node node, const char *name, const char *key);
// What a JSON value holds, if it has one of these forms. NODE_SINGLE takes a value of any other
// form as a list of itself.
enum { NODE_LIST = 1, NODE_OBJECT = 2, NODE_SINGLE = 4 };
NodeList node_items(Node node, int forms);
// False at the end, and after a failure.
bool node_next(NodeList *list);

// NOLINTBEGIN(bugprone-macro-parentheses): `each` is a name.
#define NODE_EACH(each, node, forms)                                                               \
    for (NodeList each = node_items(node, forms); node_next(&(each));)
// NOLINTEND(bugprone-macro-parentheses)
