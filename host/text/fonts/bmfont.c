// AngelCode's BMFont. The text and XML forms hold the same tags, so one reader serves both.
#include "text/fonts/formats.h"

#include "core/array.h"
#include "core/text.h"
#include "parse/node.h"

enum { MAX_TAG_VALUES = 32, BINARY_VERSION = 3, GLYPH_BYTES = 20, KERNING_BYTES = 10 };
enum { CHANNEL_IS_ZERO = 3, ALPHA = 3 };
enum { BLOCK_INFO = 1, BLOCK_COMMON, BLOCK_PAGES, BLOCK_GLYPHS, BLOCK_KERNINGS };

typedef struct {
    AssetLoad *load;
    BitmapFont *font;
    ARRAY(BitmapGlyph) glyphs;
    ARRAY(BitmapKerning) kernings;
    const char *page_names[FONT_MAX_PAGES];
    bool colorless; // The pages' colours are all zero, and only alpha means anything.
    Error *err;
} BmfontParser;

// A packed font keeps a different glyph in each channel. Its mask counts from blue.
static int channel_of(int mask) {
    return mask == 1 ? 2 : mask == 2 ? 1 : mask == 4 ? 0 : mask == 8 ? 3 : -1;
}

static bool name_page(BmfontParser *p, int64_t id, Bytes name) {
    if (id < 0 || id >= FONT_MAX_PAGES)
        return error_set(p->err, "page %lld is past the limit of %d pages", (long long)id,
                         FONT_MAX_PAGES);
    p->page_names[id] = arena_copy(p->load->arena, name.data, name.size);
    return p->page_names[id] || error_out_of_memory(p->err);
}

// Text and XML

static double optional(Node tag, const char *key) {
    return node_number(tag, key, -INT32_MAX, INT32_MAX, 0);
}

static double required(Node tag, const char *key) {
    double number = node_number(tag, key, -INT32_MAX, INT32_MAX, NAN);
    if (isnan(number)) node_require(tag, key);
    return isnan(number) ? 0 : number;
}

static bool read_glyph_tag(BmfontParser *p, Node tag) {
    BitmapGlyph glyph = {.codepoint = (uint32_t)(int)required(tag, "id")};
    glyph.x = (int)required(tag, "x");
    glyph.y = (int)required(tag, "y");
    glyph.width = (int)required(tag, "width");
    glyph.height = (int)required(tag, "height");
    glyph.advance = (float)required(tag, "xadvance");
    glyph.left = (float)optional(tag, "xoffset");
    glyph.top = (float)optional(tag, "yoffset");
    glyph.page = (int)optional(tag, "page");
    glyph.channel = channel_of((int)optional(tag, "chnl"));
    return ARRAY_PUSH(&p->glyphs, glyph) || error_out_of_memory(p->err);
}

static bool read_tag(BmfontParser *p, const XmlElement *element) {
    Node tag = {&(Reading){p->err}, p->load->path, .xml = element};
    if (strcmp(element->name, "char") == 0) return read_glyph_tag(p, tag) && node_ok(tag);
    if (strcmp(element->name, "kerning") == 0) {
        BitmapKerning kerning = {.left = (uint32_t)(int)required(tag, "first")};
        kerning.right = (uint32_t)(int)required(tag, "second");
        kerning.amount = (float)required(tag, "amount");
        if (!ARRAY_PUSH(&p->kernings, kerning)) return error_out_of_memory(p->err);
    } else if (strcmp(element->name, "page") == 0) {
        const char *file = node_text(tag, "file", "");
        if (!*file) return node_fail(tag, NULL, "'file' is missing");
        int64_t id = (int64_t)required(tag, "id");
        NODE_TRY(tag, NULL, name_page(p, id, text_bytes(file)));
    } else if (strcmp(element->name, "info") == 0) {
        p->font->size = (float)fabs(optional(tag, "size"));
    } else if (strcmp(element->name, "common") == 0) {
        p->font->line_height = (float)required(tag, "lineHeight");
        p->font->baseline = (float)optional(tag, "base");
        p->colorless = optional(tag, "redChnl") == CHANNEL_IS_ZERO;
        p->colorless &= optional(tag, "greenChnl") == CHANNEL_IS_ZERO;
        p->colorless &= optional(tag, "blueChnl") == CHANNEL_IS_ZERO;
    }
    return node_ok(tag);
}

// Takes one key=value off `rest`. A quoted value ends at a quote that a blank or the line's end
// follows, as some tools write letter=""".
static bool next_pair(Bytes *rest, Bytes *key, Bytes *value) {
    const uint8_t *end = rest->data + rest->size;
    if (!text_next_word(rest, key)) return false;
    const uint8_t *equals = memchr(key->data, '=', key->size);
    const uint8_t *start = equals ? equals + 1 : rest->data;
    *value = (Bytes){start, (size_t)(rest->data - start)};
    if (equals) key->size = (size_t)(equals - key->data);
    if (value->size == 0 || *start != '"') return true;
    const uint8_t *at = ++start;
    while (at < end && !(*at == '"' && (at + 1 == end || at[1] == ' ' || at[1] == '\t'))) at++;
    *value = (Bytes){start, (size_t)(at - start)};
    at += at < end;
    *rest = (Bytes){at, (size_t)(end - at)};
    return true;
}

// Ends a piece of the decoded text with a NUL, in place.
static const char *terminate(Bytes piece) {
    char *text = (char *)piece.data;
    text[piece.size] = 0;
    return text;
}

// Reads each line as an element with attributes.
static bool read_text(BmfontParser *p) {
    Buffer text = {0};
    bool ok = text_decode(p->load->bytes, &text, p->err);
    // A NUL in the file must not cut a number short.
    for (size_t at = 0; (at += strlen(buffer_text(&text) + at)) < text.size;) text.data[at] = '?';
    Bytes rest = buffer_bytes(&text), line, name, pairs[2 * MAX_TAG_VALUES];
    for (int number = 1; ok && text_next_line(&rest, &line); number++) {
        if (!text_next_word(&line, &name)) continue;
        const char *attributes[COUNT_OF(pairs) + 1];
        size_t count = 0;
        while (count < COUNT_OF(pairs) && next_pair(&line, &pairs[count], &pairs[count + 1]))
            count += 2;
        for (size_t i = 0; i < count; i++) attributes[i] = terminate(pairs[i]);
        attributes[count] = NULL;
        ok = read_tag(p, &(XmlElement){terminate(name), attributes, .line = number});
    }
    buffer_free(&text);
    return ok;
}

static bool read_elements(BmfontParser *p, const XmlElement *element) {
    for (; element; element = element->next)
        if (!read_tag(p, element) || !read_elements(p, element->first_child)) return false;
    return true;
}

static bool read_xml(BmfontParser *p) {
    XmlFile file;
    if (!xml_file_parse(&file, p->load->path, p->load->bytes, p->err)) return false;
    bool ok = read_elements(p, file.root);
    xml_file_free(&file);
    return ok;
}

// Binary

static float read_signed(Reader *reader) { return (int16_t)reader_u16(reader); }

static bool read_page_names(BmfontParser *p, Reader *block) {
    for (int id = 0; reader_left(block); id++) {
        const char *name = (const char *)block->bytes.data + block->at;
        if (!name_page(p, id, reader_take(block, strnlen(name, reader_left(block))))) return false;
        if (reader_left(block)) reader_u8(block);
    }
    return true;
}

static bool read_glyphs(BmfontParser *p, Reader *block) {
    while (reader_left(block) >= GLYPH_BYTES) {
        BitmapGlyph glyph = {.codepoint = reader_u32(block)};
        glyph.x = reader_u16(block);
        glyph.y = reader_u16(block);
        glyph.width = reader_u16(block);
        glyph.height = reader_u16(block);
        glyph.left = read_signed(block);
        glyph.top = read_signed(block);
        glyph.advance = read_signed(block);
        glyph.page = reader_u8(block);
        glyph.channel = channel_of(reader_u8(block));
        if (!ARRAY_PUSH(&p->glyphs, glyph)) return error_out_of_memory(p->err);
    }
    return true;
}

static bool read_kernings(BmfontParser *p, Reader *block) {
    while (reader_left(block) >= KERNING_BYTES) {
        BitmapKerning kerning = {.left = reader_u32(block)};
        kerning.right = reader_u32(block);
        kerning.amount = read_signed(block);
        if (!ARRAY_PUSH(&p->kernings, kerning)) return error_out_of_memory(p->err);
    }
    return true;
}

static bool read_block(BmfontParser *p, int type, Reader *block) {
    switch (type) {
    case BLOCK_INFO: p->font->size = fabsf(read_signed(block)); return true;
    case BLOCK_COMMON:
        p->font->line_height = reader_u16(block);
        p->font->baseline = reader_u16(block);
        reader_take(block, 8); // The pages' size and count, a flag, and what alpha holds.
        p->colorless = true;
        for (int i = 0; i < 3; i++) p->colorless &= reader_u8(block) == CHANNEL_IS_ZERO;
        return true;
    case BLOCK_PAGES: return read_page_names(p, block);
    case BLOCK_GLYPHS: return read_glyphs(p, block);
    case BLOCK_KERNINGS: return read_kernings(p, block);
    default: return true;
    }
}

static bool read_binary(BmfontParser *p) {
    Reader reader = reader_of(p->load->bytes);
    reader_take(&reader, 3);
    int version = reader_u8(&reader);
    if (version != BINARY_VERSION)
        return error_set(p->err, "binary BMFont version %d is not supported, only version %d",
                         version, BINARY_VERSION);
    while (reader_left(&reader)) {
        int type = reader_u8(&reader);
        Reader block = reader_of(reader_take(&reader, reader_u32(&reader)));
        if (reader.failed) return error_set(p->err, "the font is cut short");
        if (!read_block(p, type, &block)) return false;
    }
    return true;
}

// Pages

// An 8-bit export is white on black, with no alpha.
static bool is_opaque_grey(const Texture *page) {
    for (const uint8_t *at = page->pixels, *end = at + texture_bytes(page); at < end; at += 4)
        if (at[3] != 255 || at[0] != at[1] || at[0] != at[2]) return false;
    return true;
}

static bool load_pages(BmfontParser *p) {
    BitmapFont *font = p->font;
    size_t count = 0, pixels = 0;
    while (count < FONT_MAX_PAGES && p->page_names[count]) count++;
    font->pages = asset_alloc(p->load, count + 1, sizeof *font->pages, p->err);
    if (!font->pages) return false;
    bool grey[FONT_MAX_PAGES];
    for (size_t i = 0; i < count; i++) {
        Bytes file;
        if (!asset_read(p->load, p->load->path, p->page_names[i], &file, p->err)) return false;
        if (!texture_decode(file, &font->pages[i], p->err))
            return error_prefix(p->err, "page '%s'", p->page_names[i]);
        font->page_count++;
        pixels += texture_bytes(&font->pages[i]) / 4;
        if (pixels > TEXTURE_MAX_PIXELS)
            return error_set(p->err, "the pages pass the limit of %d pixels", TEXTURE_MAX_PIXELS);
        grey[i] = is_opaque_grey(&font->pages[i]);
    }
    // Either way the glyphs are shapes without a colour, which the pen gives them.
    ARRAY_EACH (BitmapGlyph, glyph, &p->glyphs) {
        if (p->colorless && glyph->channel < 0) glyph->channel = ALPHA;
        if ((size_t)glyph->page < count && grey[glyph->page]) glyph->channel = 0;
    }
    return true;
}

static bool finish(BmfontParser *p) {
    BitmapFont *font = p->font;
    if (font->line_height == 0)
        return error_set(p->err, "not a font: expected TrueType, OpenType, a sprite font, or a "
                                 "BMFont with a 'common lineHeight'");
    if (!load_pages(p)) return false;
    font->default_character = FONT_INVALID_CHARACTER;
    font->glyph_count = p->glyphs.count;
    font->kerning_count = p->kernings.count;
    Arena *arena = p->load->arena;
    font->glyphs = arena_copy(arena, p->glyphs.items, p->glyphs.count * sizeof(BitmapGlyph));
    font->kernings =
        arena_copy(arena, p->kernings.items, p->kernings.count * sizeof(BitmapKerning));
    return (font->glyphs && font->kernings) || error_out_of_memory(p->err);
}

bool bmfont_read(AssetLoad *load, BitmapFont *font, Error *err) {
    BmfontParser p = {.load = load, .font = font, .err = err};
    bool binary = load->bytes.size >= 4 && memcmp(load->bytes.data, "BMF", 3) == 0;
    bool ok = binary ? read_binary(&p) : xml_detect(load->bytes) ? read_xml(&p) : read_text(&p);
    ok = ok && finish(&p);
    ARRAY_FREE(&p.glyphs);
    ARRAY_FREE(&p.kernings);
    return ok;
}
