#include "assets/data.h"

#include "core/text.h"

static Bytes *convert(AssetLoad *load, Bytes file, Error *err) {
    Buffer decoded = {0};
    Bytes *text = asset_alloc(load, 1, sizeof *text, err);
    uint8_t *out = text && text_decode(file, &decoded, err)
                       ? asset_alloc(load, decoded.size + 1, 1, err)
                       : NULL;
    for (size_t i = 0; out && i < decoded.size; i++) {
        bool is_return = decoded.data[i] == '\r';
        if (is_return && decoded.data[i + 1] == '\n') continue;
        out[text->size++] = is_return ? '\n' : decoded.data[i];
    }
    buffer_free(&decoded);
    if (!out) return NULL;
    text->data = out;
    return text;
}

const Bytes *asset_strict_text(AssetLoad *load, const char *path, Bytes file, Error *err) {
    Bytes *text = convert(load, file, err);
    int bad_line = text ? utf8_explain_first_bad(*text, err) : 0;
    if (bad_line) error_prefix(err, "%s:%d", path, bad_line);
    return bad_line ? NULL : text;
}

static void *decode(AssetLoad *load, Error *err) {
    Bytes *text = convert(load, load->bytes, err);
    int bad_line = text ? utf8_explain_first_bad(*text, err) : 0;
    if (bad_line) asset_warn(load, "%s:%d: %s", load->path, bad_line, err->message);
    return text;
}

const AssetKind text_kind = {
    .name = "text",
    .extensions = (const char *const[]){".txt", NULL},
    .decode = decode,
};
