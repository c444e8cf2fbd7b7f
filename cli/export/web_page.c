#include "cli/export/web_page.h"

#include "core/embedded.h"
#include "core/text.h"

#include <sodium.h>

extern const EmbeddedFile export_page_files[]; // From cmake/export.cmake, in this order:
enum { PAGE_HTML, PAGE_SCRIPT };

typedef struct {
    const Site *site;
    const Config *config;
    bool whole;
    Buffer *out;
} WebPage;

static Bytes page_file(int which) {
    const EmbeddedFile *file = &export_page_files[which];
    return (Bytes){file->start, (size_t)(file->end - file->start)};
}

// Fit for an element's content and for a quoted attribute.
static void put_text(Buffer *out, Bytes text) {
    for (size_t i = 0; i < text.size; i++) {
        if (strchr("&<>\"'", text.data[i]))
            buffer_printf(out, "&#%d;", text.data[i]);
        else
            buffer_u8(out, text.data[i]);
    }
}

static void put_url(const WebPage *page, const SiteFile *file) {
    Buffer *out = page->out;
    if (!page->whole) {
        buffer_append_text(out, file->name);
        return;
    }
    buffer_printf(out, "data:%s;base64,", file->type);
    size_t room = sodium_base64_encoded_len(file->bytes.size, sodium_base64_VARIANT_ORIGINAL);
    char *text = (char *)buffer_extend(out, room);
    if (!text) return;
    sodium_bin2base64(text, room, file->bytes.data, file->bytes.size,
                      sodium_base64_VARIANT_ORIGINAL);
    buffer_truncate(out, out->size - 1); // Its NUL.
}

static void put_download(const WebPage *page, const char *before, const SiteFile *file) {
    buffer_printf(page->out, "%s{\"size\": %zu, \"late\": %s, \"url\": \"", before,
                  file->bytes.size, file->late ? "true" : "false");
    put_url(page, file);
    buffer_append_text(page->out, "\"}");
}

// The `Downloads` of web/page.js. It holds nothing that the maker wrote.
static void put_downloads(const WebPage *page) {
    const Site *site = page->site;
    put_download(page, "{\"script\": ", &site->script);
    put_download(page, ",\n\"wasm\": ", &site->wasm);
    put_download(page, ",\n\"decoders\": ", &site->decoders);
    put_download(page, ",\n\"sans\": ", &site->sans);
    put_download(page, ",\n\"mono\": ", &site->mono);
    ARRAY_EACH (const SiteFile, piece, &site->pieces)
        put_download(page, piece == site->pieces.items ? ",\n\"game\": [" : ",\n", piece);
    buffer_append_text(page->out, "]}");
}

static void put_licenses(const WebPage *page) {
    const SiteFile *notices = &page->site->notices;
    if (!page->whole) {
        buffer_printf(page->out, "<a href=\"%s\" target=\"_blank\">Licences</a>", notices->name);
        return;
    }
    buffer_append_text(page->out, "<details><summary>Licences</summary><pre>");
    put_text(page->out, notices->bytes);
    buffer_append_text(page->out, "</pre></details>");
}

static void fill(const WebPage *page, Bytes slot) {
    const Config *config = page->config;
    if (text_equals(slot, "script")) {
        buffer_append(page->out, page_file(PAGE_SCRIPT).data, page_file(PAGE_SCRIPT).size);
    } else if (text_equals(slot, "downloads")) {
        put_downloads(page);
    } else if (text_equals(slot, "licenses")) {
        put_licenses(page);
    } else if (text_equals(slot, "icon")) {
        // With no address at all, a browser would ask the host for /favicon.ico.
        page->site->icon.type ? put_url(page, &page->site->icon)
                              : buffer_append_text(page->out, "data:,");
    } else if (text_equals(slot, "plugin")) {
        if (!page->site->plugin.type) return;
        buffer_append_text(page->out, "<script src=\"");
        put_url(page, &page->site->plugin);
        buffer_append_text(page->out, "\"></script>");
    } else if (text_equals(slot, "id")) {
        put_text(page->out, text_bytes(config->id));
    } else if (text_equals(slot, "title")) {
        put_text(page->out, text_bytes(config_title(config)));
    } else {
        const char *text = json_string_value(
            json_object_getn(config->file.root, (const char *)slot.data, slot.size));
        put_text(page->out, text_bytes(text ? text : ""));
    }
}

void web_page_write(const Site *site, const Config *config, bool whole, Buffer *out) {
    WebPage page = {site, config, whole, out};
    const uint8_t *at = page_file(PAGE_HTML).data, *end = at + page_file(PAGE_HTML).size;
    for (const uint8_t *open; (open = memmem(at, (size_t)(end - at), "{{", 2));) {
        const uint8_t *close = memchr(open, '}', (size_t)(end - open));
        buffer_append(out, at, (size_t)(open - at));
        fill(&page, (Bytes){open + 2, (size_t)(close - open) - 2});
        at = close + 2;
    }
    buffer_append(out, at, (size_t)(end - at));
}
