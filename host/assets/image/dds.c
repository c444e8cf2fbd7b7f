// DDS: packed pixels and the block formats BC1 to BC5 and BC7. Only the first image is read, which
// is the largest mip level of the first face or layer.
#include "assets/image/formats.h"

#include <string.h>

typedef enum { PACKED, BC1, BC2, BC3, BC4, BC5, BC7 } Coding;

typedef struct {
    Coding coding;
    PackedFormat packed;
} DdsLayout;

static const struct {
    uint32_t first, last; // DXGI_FORMAT: the typeless, plain and sRGB forms store the same bytes.
    DdsLayout layout;
} dxgi_formats[] = {
    {23, 24, {PACKED, {4, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}}}},
    {27, 29, {PACKED, {4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}}}},
    {48, 49, {PACKED, {2, {0xFF, 0xFF00}}}},
    {60, 61, {PACKED, {1, {0xFF, 0xFF, 0xFF}}}},
    {65, 65, {PACKED, {1, {0, 0, 0, 0xFF}}}},
    {70, 72, {BC1}},
    {73, 75, {BC2}},
    {76, 78, {BC3}},
    {79, 80, {BC4}},
    {82, 83, {BC5}},
    {85, 85, {PACKED, {2, {0xF800, 0x7E0, 0x1F}}}},
    {86, 86, {PACKED, {2, {0x7C00, 0x3E0, 0x1F, 0x8000}}}},
    {87, 87, {PACKED, {4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}}}},
    {88, 88, {PACKED, {4, {0xFF0000, 0xFF00, 0xFF}}}},
    {90, 91, {PACKED, {4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}}}},
    {92, 93, {PACKED, {4, {0xFF0000, 0xFF00, 0xFF}}}},
    {97, 99, {BC7}},
    {115, 115, {PACKED, {2, {0xF00, 0xF0, 0xF, 0xF000}}}},
};

static const struct {
    char code[5];
    Coding coding;
    bool multiplied;
} four_letter_codes[] = {
    {"DXT1", BC1}, {"DXT2", BC2, true}, {"DXT3", BC2}, {"DXT4", BC3, true}, {"DXT5", BC3},
    {"ATI1", BC4}, {"BC4U", BC4},       {"ATI2", BC5}, {"BC5U", BC5},
};

typedef uint8_t Block[16][4]; // 4 x 4 pixels.

// Two colours of 5, 6 and 5 bits, and two bits a pixel that choose a blend of them. In BC1 alone,
// the order of the two may trade one blend for transparency.
static void decode_colors(const uint8_t *in, bool may_be_clear, Block out) {
    uint8_t colors[4][4] = {{0}};
    unsigned ends[2] = {in[0] | (unsigned)in[1] << 8, in[2] | (unsigned)in[3] << 8};
    for (int i = 0; i < 2; i++) {
        unsigned r = ends[i] >> 11, g = ends[i] >> 5 & 63, b = ends[i] & 31;
        colors[i][0] = (uint8_t)(r << 3 | r >> 2);
        colors[i][1] = (uint8_t)(g << 2 | g >> 4);
        colors[i][2] = (uint8_t)(b << 3 | b >> 2);
        colors[i][3] = 255;
    }
    bool four = !may_be_clear || ends[0] > ends[1];
    for (int c = 0; c < 4; c++) {
        int a = colors[0][c], b = colors[1][c];
        colors[2][c] = (uint8_t)(four ? (2 * a + b) / 3 : (a + b) / 2);
        colors[3][c] = (uint8_t)(four ? (a + 2 * b) / 3 : 0);
    }
    for (int i = 0; i < 16; i++) memcpy(out[i], colors[in[4 + i / 4] >> 2 * (i % 4) & 3], 4);
}

// Two levels, and three bits a pixel that choose a blend of them.
static void decode_channel(const uint8_t *in, int channel, Block out) {
    uint8_t levels[8] = {in[0], in[1], [6] = 0, [7] = 255};
    int steps = in[0] > in[1] ? 7 : 5;
    for (int i = 1; i < steps; i++)
        levels[i + 1] = (uint8_t)(((steps - i) * in[0] + i * in[1]) / steps);
    uint64_t bits = 0;
    for (int i = 0; i < 6; i++) bits |= (uint64_t)in[2 + i] << 8 * i;
    for (int i = 0; i < 16; i++) out[i][channel] = levels[bits >> 3 * i & 7];
}

static void decode_block(Coding coding, const uint8_t *in, Block out) {
    if (coding == BC7) {
        image_decode_bc7_block(in, out);
        return;
    }
    if (coding <= BC3) decode_colors(coding == BC1 ? in : in + 8, coding == BC1, out);
    if (coding == BC2)
        for (int i = 0; i < 16; i++) out[i][3] = (uint8_t)((in[i / 2] >> 4 * (i % 2) & 15) * 17);
    if (coding == BC3) decode_channel(in, 3, out);
    if (coding < BC4) return;
    decode_channel(in, 0, out);
    decode_channel(coding == BC5 ? in + 8 : in, 1, out);
    for (int i = 0; i < 16; i++) {
        out[i][2] = coding == BC4 ? out[i][0] : 0;
        out[i][3] = 255;
    }
}

static size_t block_bytes(Coding coding) { return coding == BC1 || coding == BC4 ? 8 : 16; }

static void decode_blocks(Coding coding, const uint8_t *in, Texture *out) {
    for (int y = 0; y < out->height; y += 4) {
        for (int x = 0; x < out->width; x += 4, in += block_bytes(coding)) {
            Block block;
            decode_block(coding, in, block);
            size_t row_bytes = (size_t)MIN(4, out->width - x) * 4;
            for (int row = 0; row < MIN(4, out->height - y); row++)
                memcpy(out->pixels + ((size_t)(y + row) * (size_t)out->width + (size_t)x) * 4,
                       (const uint8_t *)block + (size_t)row * 16, row_bytes);
        }
    }
}

static bool decode_pixels(Bytes data, const DdsLayout *layout, int64_t width, int64_t height,
                          Texture *out, Error *err) {
    *out = (Texture){0};
    if (!image_check_size(width, height, err)) return false;
    size_t stride = (size_t)width * (size_t)layout->packed.bytes;
    size_t blocks = (size_t)((width + 3) / 4 * ((height + 3) / 4));
    size_t needed =
        layout->coding == PACKED ? stride * (size_t)height : blocks * block_bytes(layout->coding);
    if (data.size < needed)
        return error_set(err, "the pixels are cut short: %zu bytes of %zu", data.size, needed);
    if (!texture_allocate(out, width, height, err)) return false;
    if (layout->coding != PACKED)
        decode_blocks(layout->coding, data.data, out);
    else
        for (size_t y = 0; y < (size_t)height; y++)
            image_unpack_row(&layout->packed, data.data + y * stride,
                             out->pixels + y * (size_t)width * 4, out->width);
    return true;
}

bool texture_decode_dxgi(Bytes data, uint32_t format, int64_t width, int64_t height, Texture *out,
                         Error *err) {
    for (size_t i = 0; i < COUNT_OF(dxgi_formats); i++)
        if (format >= dxgi_formats[i].first && format <= dxgi_formats[i].last)
            return decode_pixels(data, &dxgi_formats[i].layout, width, height, out, err);
    *out = (Texture){0};
    const char *name = format >= 94 && format <= 96 ? " (BC6H)" : "";
    return error_set(err,
                     "DXGI format %u%s is not supported; use BC1 to BC5, BC7 or 8-bit channels",
                     format, name);
}

static Bytes rest_of(Reader *reader) { return reader_take(reader, reader_left(reader)); }

static bool decode_extended(Reader *reader, int64_t width, int64_t height, Texture *out,
                            Error *err) {
    enum { ALPHA_MODE = 7, ALPHA_MULTIPLIED = 2 };
    uint32_t format = reader_u32(reader);
    reader_take(reader, 12); // The dimension, the cube flag and the number of layers.
    bool multiplied = (reader_u32(reader) & ALPHA_MODE) == ALPHA_MULTIPLIED;
    if (reader->failed) return error_set(err, "bad DDS: the header is cut short");
    if (!texture_decode_dxgi(rest_of(reader), format, width, height, out, err)) return false;
    if (multiplied) texture_unmultiply(out);
    return true;
}

static bool decode_coded(Reader *reader, const uint8_t *code, int64_t width, int64_t height,
                         Texture *out, Error *err) {
    if (memcmp(code, "DX10", 4) == 0) return decode_extended(reader, width, height, out, err);
    for (size_t i = 0; i < COUNT_OF(four_letter_codes); i++) {
        if (memcmp(code, four_letter_codes[i].code, 4) != 0) continue;
        DdsLayout layout = {four_letter_codes[i].coding};
        if (!decode_pixels(rest_of(reader), &layout, width, height, out, err)) return false;
        if (four_letter_codes[i].multiplied) texture_unmultiply(out);
        return true;
    }
    char shown[5] = {0};
    for (int i = 0; i < 4; i++) shown[i] = (char)(code[i] >= ' ' && code[i] <= '~' ? code[i] : '?');
    return error_set(err, "the DDS format '%s' is not supported", shown);
}

bool image_decode_dds(Bytes file, Texture *out, Error *err) {
    enum { SIZE_AT = 12, FORMAT_AT = 80, HEADER_SIZE = 128 };
    enum { HAS_ALPHA = 1, ALPHA_ONLY = 2, HAS_CODE = 4, RGB = 0x40, LUMINANCE = 0x20000 };
    Reader reader = reader_of(file);
    reader_seek(&reader, SIZE_AT);
    int64_t height = reader_u32(&reader), width = reader_u32(&reader);
    reader_seek(&reader, FORMAT_AT);
    uint32_t flags = reader_u32(&reader);
    Bytes code = reader_take(&reader, 4);
    uint32_t bits = reader_u32(&reader);
    DdsLayout layout = {PACKED, {(int)(bits / 8)}};
    uint32_t *masks = layout.packed.masks;
    for (int i = 0; i < 4; i++) masks[i] = reader_u32(&reader);
    reader_seek(&reader, HEADER_SIZE);
    if (reader.failed) return error_set(err, "bad DDS: the header is cut short");
    if (flags & HAS_CODE) return decode_coded(&reader, code.data, width, height, out, err);

    if (!(flags & (RGB | LUMINANCE | ALPHA_ONLY)))
        return error_set(err, "DDS files with a palette, YUV or signed pixels are not supported");
    if (bits == 0 || bits % 8 != 0 || bits > 32)
        return error_set(err, "a DDS of %u bits a pixel is not supported", bits);
    if (!(flags & (HAS_ALPHA | ALPHA_ONLY))) masks[3] = 0;
    // Some writers give a grey image of one byte a mask that lies outside that byte.
    if (flags & LUMINANCE && bits == 8 && masks[0] > 0xFF) masks[0] = 0xFF;
    if (flags & LUMINANCE) masks[1] = masks[2] = masks[0];
    return decode_pixels(rest_of(&reader), &layout, width, height, out, err);
}
