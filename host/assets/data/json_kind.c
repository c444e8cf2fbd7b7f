#include "assets/data.h"

#include "parse/json.h"

static void *decode(AssetLoad *load, Error *err) {
    JsonFile file;
    if (!json_file_parse(&file, load->path, load->bytes, err)) return NULL;
    json_t *root = json_incref(file.root);
    json_file_free(&file);
    return root;
}

static void destroy(void *data) { json_decref(data); }

// An estimate, as jansson does not tell.
static size_t size(const void *data) {
    enum { VALUE_BYTES = 40, MEMBER_BYTES = 80 };
    json_t *value = (json_t *)data, *child;
    size_t bytes = VALUE_BYTES + json_string_length(value), index;
    const char *key;
    json_array_foreach (value, index, child) bytes += size(child);
    json_object_foreach (value, key, child) bytes += MEMBER_BYTES + size(child);
    return bytes;
}

static const char *const extensions[] = {".json", NULL};

const AssetKind json_kind = {
    .name = "json",
    .extensions = extensions,
    .claims = extensions,
    .decode = decode,
    .destroy = destroy,
    .size = size,
};
