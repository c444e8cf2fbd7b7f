// BMP: every header version, palettes, run lengths and bit fields.
#include "assets/image/formats.h"

#include <string.h>

enum { FILE_HEADER = 14, OS2_HEADER = 12, INFO_HEADER = 40, ALPHA_HEADER = 56 };
enum { PLAIN, RUNS_8, RUNS_4, BIT_FIELDS, EMBEDDED_JPEG, EMBEDDED_PNG, ALPHA_BIT_FIELDS };

typedef struct {
    int64_t width, height;
    bool top_first;
    bool guess_alpha; // The fourth byte is alpha only if some pixel uses it.
    uint32_t bits, compression, pixels_at;
    PackedFormat packed;
    uint8_t palette[256][4];
} Bitmap;

static bool cut_short(Error *err) { return error_set(err, "bad BMP: the file is cut short"); }

static void read_masks(Reader *reader, uint32_t header_size, Bitmap *bmp) {
    bmp->packed = bmp->bits == 16 ? (PackedFormat){2, {0x7C00, 0x3E0, 0x1F}}
                                  : (PackedFormat){(int)bmp->bits / 8, {0xFF0000, 0xFF00, 0xFF}};
    if (bmp->compression == PLAIN) {
        bmp->guess_alpha = bmp->bits == 32;
        if (bmp->guess_alpha) bmp->packed.masks[3] = 0xFF000000;
        return;
    }
    reader_seek(reader, FILE_HEADER + INFO_HEADER);
    bool alpha = header_size >= ALPHA_HEADER || bmp->compression == ALPHA_BIT_FIELDS;
    for (int i = 0; i < 3 + alpha; i++) bmp->packed.masks[i] = reader_u32(reader);
}

static void read_palette(Reader *reader, uint32_t header_size, uint32_t colors, Bitmap *bmp) {
    reader_seek(reader, (uint64_t)FILE_HEADER + header_size);
    if (colors == 0 || colors > 1u << bmp->bits) colors = 1u << bmp->bits;
    for (uint32_t i = 0; i < 256; i++) {
        bmp->palette[i][3] = 255;
        if (i >= colors || reader->at >= bmp->pixels_at) continue;
        for (int channel = 2; channel >= 0; channel--) bmp->palette[i][channel] = reader_u8(reader);
        if (header_size != OS2_HEADER) reader_u8(reader);
    }
}

static bool is_supported(uint32_t compression, uint32_t bits) {
    switch (compression) {
    case PLAIN: return bits == 24 || (bits <= 32 && __builtin_popcount(bits) == 1);
    case RUNS_8: return bits == 8;
    case RUNS_4: return bits == 4;
    case BIT_FIELDS:
    case ALPHA_BIT_FIELDS: return bits == 16 || bits == 32;
    default: return false;
    }
}

static bool read_header(Reader *reader, Bitmap *bmp, Error *err) {
    reader_seek(reader, 10);
    bmp->pixels_at = reader_u32(reader);
    uint32_t size = reader_u32(reader), colors = 0;
    bmp->width = size == OS2_HEADER ? reader_u16(reader) : (int32_t)reader_u32(reader);
    bmp->height = size == OS2_HEADER ? reader_u16(reader) : (int32_t)reader_u32(reader);
    reader_u16(reader); // Planes.
    bmp->bits = reader_u16(reader);
    if (size >= INFO_HEADER) {
        bmp->compression = reader_u32(reader);
        reader_take(reader, 12); // The data's size and the resolution.
        colors = reader_u32(reader);
    }
    if (reader->failed) return cut_short(err);
    if (bmp->compression == EMBEDDED_JPEG || bmp->compression == EMBEDDED_PNG)
        return error_set(err, "a BMP that wraps a JPEG or PNG is not supported");
    if (!is_supported(bmp->compression, bmp->bits))
        return error_set(err, "a BMP of %u bits a pixel with compression %u is not supported",
                         bmp->bits, bmp->compression);
    bmp->top_first = bmp->height < 0;
    if (bmp->top_first) bmp->height = -bmp->height;
    if (bmp->bits <= 8)
        read_palette(reader, size, colors, bmp);
    else
        read_masks(reader, size, bmp);
    reader_seek(reader, bmp->pixels_at);
    return !reader->failed || cut_short(err);
}

// `y` counts rows in the file's order.
static uint8_t *pixel_at(const Bitmap *bmp, Texture *out, int64_t x, int64_t y) {
    return out->pixels + ((bmp->top_first ? y : bmp->height - 1 - y) * bmp->width + x) * 4;
}

// The palette entry of pixel `x`, where pixels fill each byte from its highest bits.
static const uint8_t *color_at(const Bitmap *bmp, const uint8_t *row, size_t x) {
    size_t bit = x * bmp->bits;
    return bmp->palette[row[bit / 8] >> (8 - bmp->bits - bit % 8) & ((1u << bmp->bits) - 1)];
}

// Pixels that the runs skip stay transparent.
static bool read_runs(Reader *reader, const Bitmap *bmp, Texture *out, Error *err) {
    enum { END_OF_ROW, END_OF_IMAGE, SKIP };
    for (int64_t x = 0, y = 0; y < bmp->height;) {
        size_t count = reader_u8(reader);
        uint8_t value = reader_u8(reader);
        const uint8_t *literal = NULL;
        if (count == 0 && value > SKIP) {
            count = value;
            literal = reader_take(reader, (count * bmp->bits + 15) / 16 * 2).data;
        }
        if (reader->failed) return cut_short(err);
        if (count == 0 && value == END_OF_IMAGE) break;
        if (count == 0) {
            x = value == SKIP ? x + reader_u8(reader) : 0;
            y += value == SKIP ? reader_u8(reader) : 1;
        }
        for (size_t i = 0; i < count && x < bmp->width; i++, x++) {
            const uint8_t *color =
                literal ? color_at(bmp, literal, i) : color_at(bmp, &value, i % (8 / bmp->bits));
            memcpy(pixel_at(bmp, out, x, y), color, 4);
        }
    }
    return true;
}

static void make_opaque_if_alpha_is_unused(Texture *texture) {
    size_t size = texture_bytes(texture);
    for (size_t i = 3; i < size; i += 4)
        if (texture->pixels[i]) return;
    for (size_t i = 3; i < size; i += 4) texture->pixels[i] = 255;
}

bool image_decode_bmp(Bytes file, Texture *out, Error *err) {
    Reader reader = reader_of(file);
    Bitmap bmp = {0};
    if (!read_header(&reader, &bmp, err) || !texture_allocate(out, bmp.width, bmp.height, err))
        return false;
    if (bmp.compression == RUNS_8 || bmp.compression == RUNS_4)
        return read_runs(&reader, &bmp, out, err);
    size_t stride = ((size_t)bmp.width * bmp.bits + 31) / 32 * 4;
    for (int64_t y = 0; y < bmp.height; y++) {
        const uint8_t *row = reader_take(&reader, stride).data;
        if (reader.failed) return cut_short(err);
        if (bmp.bits > 8)
            image_unpack_row(&bmp.packed, row, pixel_at(&bmp, out, 0, y), out->width);
        else
            for (int x = 0; x < out->width; x++)
                memcpy(pixel_at(&bmp, out, x, y), color_at(&bmp, row, (size_t)x), 4);
    }
    if (bmp.guess_alpha) make_opaque_if_alpha_is_unused(out);
    return true;
}
