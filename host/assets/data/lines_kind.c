#include "assets/data.h"

#include "core/text.h"

// Counts the lines, and stores them too unless `out` is NULL.
static size_t split(Bytes text, Bytes *out) {
    size_t count = 0;
    for (Bytes line; text_next_line(&text, &line);) {
        while (line.size > 0 &&
               (line.data[line.size - 1] == ' ' || line.data[line.size - 1] == '\t'))
            line.size--;
        if (line.size > 0 && out) out[count] = line;
        count += line.size > 0;
    }
    return count;
}

static void *decode(AssetLoad *load, Error *err) {
    const Bytes *text = text_kind.decode(load, err);
    Lines *lines = text ? asset_alloc(load, 1, sizeof *lines, err) : NULL;
    if (!lines) return NULL;
    lines->items = asset_alloc(load, split(*text, NULL), sizeof *lines->items, err);
    if (!lines->items) return NULL;
    lines->count = split(*text, lines->items);
    return lines;
}

static const char *const extensions[] = {".txt", NULL};

const AssetKind lines_kind = {
    .name = "lines",
    .extensions = extensions,
    .claims = extensions,
    .decode = decode,
};
