// AngelCode's BMFont. The text and XML forms hold the same tags, so one reader serves both.
#include "text/fonts/formats.h"

#include "core/array.h"
#include "core/text.h"
#include "parse/xml.h"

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

typedef struct {
    Bytes name, keys[MAX_TAG_VALUES], values[MAX_TAG_VALUES];
    int count, line;
} BmfontTag;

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

static Bytes tag_value(const BmfontTag *tag, const char *key) {
    for (int i = 0; i < tag->count; i++)
        if (text_equals(tag->keys[i], key)) return tag->values[i];
    return (Bytes){0};
}

// Reads a value for each of the NULL-terminated keys. Those from `required` on may be absent.
static bool tag_numbers(const BmfontTag *tag, const char *const *keys, int required, double *out,
                        Error *err) {
    for (int i = 0; keys[i]; i++) {
        Bytes value = tag_value(tag, keys[i]);
        out[i] = 0;
        if (!value.data && i >= required) continue;
        if (!value.data) return error_set(err, "'%s' is missing", keys[i]);
        if (!text_to_number(value, &out[i]) || fabs(out[i]) > INT32_MAX)
            return error_set(err, "'%s' must be a number, not '%.*s'", keys[i],
                             (int)MIN(value.size, 40), (const char *)value.data);
    }
    return true;
}

static bool read_glyph_tag(BmfontParser *p, const BmfontTag *tag) {
    static const char *const keys[] = {"id",      "x",       "y",    "width", "height", "xadvance",
                                       "xoffset", "yoffset", "page", "chnl",  NULL};
    double v[COUNT_OF(keys)];
    if (!tag_numbers(tag, keys, 6, v, p->err)) return false;
    BitmapGlyph glyph = {.codepoint = (uint32_t)(int)v[0],
                         .x = (int)v[1],
                         .y = (int)v[2],
                         .width = (int)v[3],
                         .height = (int)v[4],
                         .advance = (float)v[5],
                         .left = (float)v[6],
                         .top = (float)v[7],
                         .page = (int)v[8],
                         .channel = channel_of((int)v[9])};
    return ARRAY_PUSH(&p->glyphs, glyph) || error_out_of_memory(p->err);
}

static bool read_values(BmfontParser *p, const BmfontTag *tag) {
    double v[5];
    if (text_equals(tag->name, "char")) return read_glyph_tag(p, tag);
    if (text_equals(tag->name, "kerning")) {
        if (!tag_numbers(tag, (const char *[]){"first", "second", "amount", NULL}, 3, v, p->err))
            return false;
        BitmapKerning kerning = {(uint32_t)(int)v[0], (uint32_t)(int)v[1], (float)v[2]};
        return ARRAY_PUSH(&p->kernings, kerning) || error_out_of_memory(p->err);
    }
    if (text_equals(tag->name, "page")) {
        Bytes file = tag_value(tag, "file");
        if (!file.size) return error_set(p->err, "'file' is missing");
        return tag_numbers(tag, (const char *[]){"id", NULL}, 1, v, p->err) &&
               name_page(p, (int64_t)v[0], file);
    }
    if (text_equals(tag->name, "info")) {
        if (!tag_numbers(tag, (const char *[]){"size", NULL}, 0, v, p->err)) return false;
        p->font->size = (float)fabs(v[0]);
    } else if (text_equals(tag->name, "common")) {
        static const char *const keys[] = {"lineHeight", "base",     "redChnl",
                                           "greenChnl",  "blueChnl", NULL};
        if (!tag_numbers(tag, keys, 1, v, p->err)) return false;
        p->colorless = v[2] == CHANNEL_IS_ZERO && v[3] == v[2] && v[4] == v[2];
        p->font->line_height = (float)v[0];
        p->font->baseline = (float)v[1];
    }
    return true;
}

static bool read_tag(BmfontParser *p, const BmfontTag *tag) {
    return read_values(p, tag) || error_prefix(p->err, "%s:%d", p->load->path, tag->line);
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

static bool read_text(BmfontParser *p) {
    Buffer text = {0};
    bool ok = text_decode(p->load->bytes, &text, p->err);
    Bytes rest = buffer_bytes(&text), line;
    for (int number = 1; ok && text_next_line(&rest, &line); number++) {
        BmfontTag tag = {.line = number};
        if (!text_next_word(&line, &tag.name)) continue;
        while (tag.count < MAX_TAG_VALUES &&
               next_pair(&line, &tag.keys[tag.count], &tag.values[tag.count]))
            tag.count++;
        ok = read_tag(p, &tag);
    }
    buffer_free(&text);
    return ok;
}

static bool read_elements(BmfontParser *p, const XmlElement *element) {
    for (; element; element = element->next) {
        BmfontTag tag = {.name = text_bytes(element->name), .line = element->line};
        for (const char **pair = element->attributes; *pair && tag.count < MAX_TAG_VALUES;
             pair += 2) {
            tag.keys[tag.count] = text_bytes(pair[0]);
            tag.values[tag.count++] = text_bytes(pair[1]);
        }
        if (!read_tag(p, &tag) || !read_elements(p, element->first_child)) return false;
    }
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
