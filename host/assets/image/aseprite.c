// Reads the chunks of an Aseprite file. Cels stay packed until a frame is flattened.
#include "assets/image/aseprite.h"
#include "assets/image/formats.h"

#include <libdeflate.h>
#include <string.h>

enum { HEADER_SIZE = 128, FRAME_HEADER_SIZE = 16, CHUNK_HEADER_SIZE = 6, FRAME_MAGIC = 0xF1FA };
enum { HAS_LAYER_OPACITY = 1, GROUPS_BLEND = 2 };

typedef struct {
    Aseprite *sprite;
    Error *err;
    Reader chunk;
    uint32_t flags;
    AseFrame frame;      // The one being read.
    AsePalette *palette; // NULL until this frame changes it.
    bool has_new_palette;
    int64_t tileset_pixels;
} AseParser;

static bool aseprite_is(Bytes file) {
    return file.size >= 6 && memcmp(file.data + 4, "\xE0\xA5", 2) == 0;
}

bool aseprite_spend(Aseprite *sprite, int64_t work, Error *err) {
    sprite->work += work;
    return sprite->work <= ASE_MAX_WORK ||
           error_set(err, "its layers have more pixels in all frames than the limit of %d",
                     (int)ASE_MAX_WORK);
}

bool aseprite_inflate(Bytes data, uint8_t *out, size_t size, Error *err) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater) return error_out_of_memory(err);
    enum libdeflate_result result =
        libdeflate_zlib_decompress(inflater, data.data, data.size, out, size, NULL);
    libdeflate_free_decompressor(inflater);
    return result == LIBDEFLATE_SUCCESS || error_set(err, "its compressed pixels are damaged");
}

static int read_short(Reader *in) { return (int16_t)reader_u16(in); }

static const char *read_name(AseParser *p) {
    Bytes name = reader_take(&p->chunk, reader_u16(&p->chunk));
    return arena_copy(&p->sprite->arena, name.data, name.size);
}

static bool read_layer(AseParser *p) {
    enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64, GROUP = 1, TILEMAP = 2 };
    Aseprite *sprite = p->sprite;
    Reader *in = &p->chunk;
    unsigned flags = reader_u16(in), type = reader_u16(in);
    AseLayer layer = {.depth = reader_u16(in),
                      .visible = flags & VISIBLE,
                      .background = flags & BACKGROUND,
                      .reference = flags & REFERENCE,
                      .group = type == GROUP};
    reader_take(in, 4);
    unsigned mode = reader_u16(in), opacity = reader_u8(in);
    reader_take(in, 3);
    layer.name = read_name(p);
    if (!layer.name) return error_out_of_memory(p->err);
    if (type == TILEMAP) layer.tileset = reader_u32(in);
    if (mode >= ASE_BLEND_MODES)
        return error_set(p->err, "the layer '%s' has the unknown blend mode %u", layer.name, mode);
    layer.blend_mode = layer.background ? 0 : (uint8_t)mode;
    layer.opacity = layer.background || !(p->flags & HAS_LAYER_OPACITY) ? 255 : (uint8_t)opacity;
    if (sprite->layers.count == ASE_MAX_LAYERS || layer.depth > ASE_MAX_DEPTH)
        return error_set(p->err, "it is past the limit of %d layers, in groups %d deep",
                         ASE_MAX_LAYERS, ASE_MAX_DEPTH);

    const AseLayer *layers = sprite->layers.items;
    int parent = (int)sprite->layers.count - 1;
    while (parent != ASE_NONE && layers[parent].depth >= layer.depth)
        parent = layers[parent].parent;
    if (parent == ASE_NONE ? layer.depth > 0 : !layers[parent].group)
        return error_set(p->err, "the group of the layer '%s' is missing", layer.name);
    layer.parent = parent;
    return ARRAY_PUSH(&sprite->layers, layer) || error_out_of_memory(p->err);
}

// A linked cel has its own place, and the picture of the same layer's cel in an earlier frame.
static bool link_cel(AseParser *p, AseCel cel, size_t frame_index) {
    Aseprite *sprite = p->sprite;
    if (frame_index >= sprite->frames.count) return error_set(p->err, "a cel's link is damaged");
    const AseFrame *frame = &sprite->frames.items[frame_index];
    if (!aseprite_spend(sprite, (int64_t)frame->cel_count, p->err)) return false;
    for (size_t i = 0; i < frame->cel_count; i++) {
        AseCel copy = sprite->cels.items[frame->first_cel + i];
        if (copy.layer != cel.layer) continue;
        copy.x = cel.x, copy.y = cel.y, copy.opacity = cel.opacity, copy.z_index = cel.z_index;
        return ARRAY_PUSH(&sprite->cels, copy) || error_out_of_memory(p->err);
    }
    return true;
}

static bool read_cel(AseParser *p) {
    enum { RAW, LINKED, COMPRESSED, TILES };
    Reader *in = &p->chunk;
    AseCel cel = {.layer = reader_u16(in)};
    cel.x = read_short(in);
    cel.y = read_short(in);
    cel.opacity = reader_u8(in);
    unsigned type = reader_u16(in);
    cel.z_index = read_short(in);
    reader_take(in, 5);
    if ((size_t)cel.layer >= p->sprite->layers.count || p->sprite->layers.items[cel.layer].group)
        return error_set(p->err, "a cel belongs to no layer");
    if (type > TILES) return error_set(p->err, "a cel is of the unknown type %u", type);
    if (type == LINKED) return link_cel(p, cel, reader_u16(in));
    cel.width = reader_u16(in);
    cel.height = reader_u16(in);
    cel.compressed = type != RAW;
    cel.tiles = type == TILES;
    if (cel.tiles) {
        if (reader_u16(in) != 32) return error_set(p->err, "its tiles are not of 32 bits");
        cel.masks.id = reader_u32(in);
        cel.masks.flip_x = reader_u32(in);
        cel.masks.flip_y = reader_u32(in);
        cel.masks.flip_diagonal = reader_u32(in);
        reader_take(in, 10);
    }
    uint64_t pixels = (uint64_t)cel.width * (uint64_t)cel.height;
    if (pixels == 0) return true;
    if (pixels > TEXTURE_MAX_PIXELS) return image_check_size(cel.width, cel.height, p->err);
    cel.data = reader_take(in, cel.compressed ? reader_left(in) : pixels * p->sprite->pixel_bytes);
    return ARRAY_PUSH(&p->sprite->cels, cel) || error_out_of_memory(p->err);
}

static bool own_palette(AseParser *p) {
    if (!p->palette)
        p->palette = arena_copy(&p->sprite->arena, p->frame.palette, sizeof *p->palette);
    p->frame.palette = p->palette;
    return p->palette || error_out_of_memory(p->err);
}

static bool read_palette(AseParser *p) {
    enum { HAS_NAME = 1 };
    Reader *in = &p->chunk;
    if (!own_palette(p)) return false;
    p->has_new_palette = true;
    reader_u32(in);
    uint32_t first = reader_u32(in), last = reader_u32(in);
    reader_take(in, 8);
    for (uint32_t index = first; index <= MIN(last, 255); index++) {
        unsigned flags = reader_u16(in);
        for (int i = 0; i < 4; i++) p->palette->colors[index][i] = reader_u8(in);
        if (flags & HAS_NAME) reader_take(in, reader_u16(in));
    }
    return true;
}

static bool read_old_palette(AseParser *p, bool six_bits) {
    Reader *in = &p->chunk;
    if (p->has_new_palette) return true;
    if (!own_palette(p)) return false;
    unsigned index = 0;
    for (unsigned packets = reader_u16(in); packets > 0 && index < 256; packets--) {
        index += reader_u8(in);
        unsigned count = reader_u8(in);
        for (count = count ? count : 256; count > 0 && index < 256; count--, index++) {
            for (int i = 0; i < 3; i++) {
                unsigned value = reader_u8(in);
                p->palette->colors[index][i] =
                    (uint8_t)(six_bits ? value << 2 | value >> 4 : value);
            }
            p->palette->colors[index][3] = 255;
        }
    }
    return true;
}

static bool read_tags(AseParser *p) {
    Reader *in = &p->chunk;
    unsigned count = reader_u16(in);
    reader_take(in, 8);
    for (; count > 0 && !in->failed; count--) {
        AseTag tag = {.from = reader_u16(in)};
        tag.to = reader_u16(in);
        tag.direction = reader_u8(in);
        tag.repeat = reader_u16(in);
        reader_take(in, 10);
        tag.name = read_name(p);
        if (!tag.name || !ARRAY_PUSH(&p->sprite->tags, tag)) return error_out_of_memory(p->err);
    }
    return true;
}

static Vec2 read_pair(Reader *in) {
    float x = (float)(int32_t)reader_u32(in);
    return (Vec2){x, (float)(int32_t)reader_u32(in)};
}

static Rect read_rect(Reader *in) {
    Vec2 place = read_pair(in), size = read_pair(in);
    return (Rect){place.x, place.y, MAX(size.x, 0), MAX(size.y, 0)};
}

static bool read_slice(AseParser *p) {
    enum { NINE_SLICE = 1, HAS_PIVOT = 2 };
    Reader *in = &p->chunk;
    uint32_t count = reader_u32(in), flags = reader_u32(in);
    reader_u32(in);
    const char *name = read_name(p);
    for (uint32_t i = 0; i < count && !in->failed; i++) {
        AseSliceKey key = {name, .first = i == 0, .frame = reader_u32(in)};
        key.bounds = read_rect(in);
        if (flags & NINE_SLICE) key.center = read_rect(in);
        if (flags & HAS_PIVOT) key.pivot = read_pair(in);
        if (!name || !ARRAY_PUSH(&p->sprite->slice_keys, key)) return error_out_of_memory(p->err);
    }
    return true;
}

static bool read_tileset(AseParser *p) {
    enum { EXTERNAL = 1, HAS_TILES = 2, ZERO_IS_EMPTY = 4 };
    Aseprite *sprite = p->sprite;
    Reader *in = &p->chunk;
    AseTileset set = {.id = reader_u32(in)};
    uint32_t flags = reader_u32(in);
    set.zero_is_empty = flags & ZERO_IS_EMPTY;
    set.count = reader_u32(in);
    set.width = reader_u16(in);
    set.height = reader_u16(in);
    reader_take(in, 16);
    reader_take(in, reader_u16(in));
    if (flags & EXTERNAL) reader_take(in, 8);
    if (!image_check_size(set.width, set.height, p->err)) return error_prefix(p->err, "a tile");
    int64_t pixels = (int64_t)set.width * set.height * set.count;
    p->tileset_pixels += pixels;
    if (p->tileset_pixels > TEXTURE_MAX_PIXELS || sprite->tilesets.count == ASE_MAX_LAYERS)
        return error_set(p->err, "it is past the limit of %d tilesets, with %d pixels in all",
                         ASE_MAX_LAYERS, TEXTURE_MAX_PIXELS);
    if (flags & HAS_TILES) {
        size_t size = (size_t)pixels * (size_t)sprite->pixel_bytes;
        uint8_t *tiles = arena_alloc(&sprite->arena, size + 1, 1);
        if (!tiles) return error_out_of_memory(p->err);
        if (size > 0 && !aseprite_inflate(reader_take(in, reader_u32(in)), tiles, size, p->err))
            return false;
        set.pixels = tiles;
    }
    return ARRAY_PUSH(&sprite->tilesets, set) || error_out_of_memory(p->err);
}

static bool read_chunk(AseParser *p, unsigned type) {
    switch (type) {
    case 0x0004: return read_old_palette(p, false);
    case 0x0011: return read_old_palette(p, true);
    case 0x2004: return read_layer(p);
    case 0x2005: return read_cel(p);
    case 0x2018: return read_tags(p);
    case 0x2019: return read_palette(p);
    case 0x2022: return read_slice(p);
    case 0x2023: return read_tileset(p);
    default: return true;
    }
}

static bool cut_short(Error *err) { return error_set(err, "the file is damaged or cut short"); }

static bool read_frame(AseParser *p, Reader *file, int default_milliseconds) {
    uint32_t size = reader_u32(file);
    Reader in = reader_of(reader_take(file, MAX(size, FRAME_HEADER_SIZE) - 4));
    if (reader_u16(&in) != FRAME_MAGIC) return cut_short(p->err);
    uint32_t old_count = reader_u16(&in);
    int milliseconds = reader_u16(&in);
    reader_u16(&in);
    uint32_t count = reader_u32(&in);
    p->palette = NULL;
    p->frame.first_cel = p->sprite->cels.count;
    p->frame.milliseconds = milliseconds ? milliseconds : default_milliseconds;
    for (count = count ? count : old_count; count > 0; count--) {
        size = reader_u32(&in);
        unsigned type = reader_u16(&in);
        p->chunk = reader_of(reader_take(&in, (uint64_t)size - CHUNK_HEADER_SIZE));
        if (in.failed) return cut_short(p->err);
        bool ok = read_chunk(p, type);
        if (p->chunk.failed) return cut_short(p->err);
        if (!ok) return false;
    }
    p->frame.cel_count = p->sprite->cels.count - p->frame.first_cel;
    return ARRAY_PUSH(&p->sprite->frames, p->frame) || error_out_of_memory(p->err);
}

bool aseprite_parse(Bytes file, Aseprite *out, Error *err) {
    static const AsePalette no_colors;
    *out = (Aseprite){0};
    AseParser p = {out, err, .frame.palette = &no_colors};
    if (!aseprite_is(file))
        return error_set(err, file.size ? "not an Aseprite file" : "the file is empty");
    Reader in = reader_of(file);
    reader_take(&in, 6);
    int frames = reader_u16(&in);
    out->width = reader_u16(&in);
    out->height = reader_u16(&in);
    int bits = reader_u16(&in);
    p.flags = reader_u32(&in);
    int milliseconds = reader_u16(&in);
    reader_take(&in, 8);
    out->transparent_index = reader_u8(&in);
    reader_seek(&in, HEADER_SIZE);
    if (in.failed || frames == 0 || (bits != 8 && bits != 16 && bits != 32)) return cut_short(err);
    out->pixel_bytes = bits / 8;
    out->groups_blend = p.flags & GROUPS_BLEND;
    if (!image_check_size(out->width, out->height, err)) return false;
    for (int i = 1; i <= frames; i++)
        if (!read_frame(&p, &in, milliseconds)) return error_prefix(err, "frame %d", i);
    return true;
}

void aseprite_free(Aseprite *sprite) {
    ARRAY_FREE(&sprite->layers);
    ARRAY_FREE(&sprite->frames);
    ARRAY_FREE(&sprite->cels);
    ARRAY_FREE(&sprite->tilesets);
    ARRAY_FREE(&sprite->tags);
    ARRAY_FREE(&sprite->slice_keys);
    arena_free(&sprite->arena);
}

bool image_decode_aseprite(Bytes file, Texture *out, Error *err) {
    Aseprite sprite;
    bool ok =
        aseprite_parse(file, &sprite, err) && aseprite_flatten(&sprite, 0, ASE_NONE, out, err);
    aseprite_free(&sprite);
    return ok;
}
