#include "assets/image/formats.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool image_check_size(int64_t width, int64_t height, Error *err) {
    if (width < 1 || height < 1)
        return error_set(err, "an image cannot be %" PRId64 " x %" PRId64, width, height);
    if (width > TEXTURE_MAX_SIDE || height > TEXTURE_MAX_SIDE ||
        width * height > TEXTURE_MAX_PIXELS)
        return error_set(err,
                         "an image of %" PRId64 " x %" PRId64
                         " is past the limit of %d pixels a side and %d in all",
                         width, height, TEXTURE_MAX_SIDE, TEXTURE_MAX_PIXELS);
    return true;
}

bool texture_allocate(Texture *out, int64_t width, int64_t height, Error *err) {
    *out = (Texture){0};
    if (!image_check_size(width, height, err)) return false;
    *out = (Texture){(int)width, (int)height, calloc((size_t)(width * height), 4)};
    return out->pixels || error_out_of_memory(err);
}

void texture_free(Texture *texture) {
    region_free(texture->pixels);
    *texture = (Texture){0};
}

void texture_unmultiply(Texture *texture) {
    uint8_t *end = texture->pixels + texture_bytes(texture);
    for (uint8_t *pixel = texture->pixels; pixel < end; pixel += 4) {
        int alpha = pixel[3];
        if (alpha == 0 || alpha == 255) continue;
        for (int i = 0; i < 3; i++)
            pixel[i] = (uint8_t)MIN((pixel[i] * 255 + alpha / 2) / alpha, 255);
    }
}

void image_unpack_row(const PackedFormat *format, const uint8_t *from, uint8_t *to, int width) {
    for (int channel = 0; channel < 4; channel++) {
        uint32_t mask = format->masks[channel];
        int shift = mask ? __builtin_ctz(mask) : 0;
        uint64_t highest = mask >> shift;
        const uint8_t *in = from;
        uint8_t *out = to + channel;
        for (int x = 0; x < width; x++, in += format->bytes, out += 4) {
            if (mask == 0) {
                *out = channel == 3 ? 255 : 0;
            } else if (highest == 255 && shift % 8 == 0 && shift / 8 < format->bytes) {
                *out = in[shift / 8];
            } else {
                uint32_t bits = 0;
                for (int i = 0; i < format->bytes; i++) bits |= (uint32_t)in[i] << 8 * i;
                *out =
                    (uint8_t)(((uint64_t)((bits & mask) >> shift) * 255 + highest / 2) / highest);
            }
        }
    }
}

static const struct {
    const char *magic, *name;
    bool (*decode)(Bytes file, Texture *out, Error *err); // NULL: known only to be refused by name.
    size_t at;                                            // Where the magic lies.
} formats[] = {
    {"\xE0\xA5", "Aseprite", image_decode_aseprite, 4},
    {"\x89PNG", "PNG", image_decode_png},
    {"\xFF\xD8\xFF", "JPEG", image_decode_jpeg},
    {"BM", "BMP", image_decode_bmp},
    {"DDS ", "DDS", image_decode_dds},
    {"GIF8", "GIF", NULL},
    {"8BPS", "Photoshop", NULL},
};

bool texture_decode(Bytes file, Texture *out, Error *err) {
    *out = (Texture){0};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        size_t size = strlen(formats[i].magic), at = formats[i].at;
        if (file.size < at + size || memcmp(file.data + at, formats[i].magic, size) != 0) continue;
        if (!formats[i].decode)
            return error_set(err, "%s images are not supported; save it as PNG", formats[i].name);
        if (formats[i].decode(file, out, err)) return true;
        texture_free(out);
        return false;
    }
    // Its first word is that of a WAV file too.
    if (file.size >= 12 && memcmp(file.data + 8, "WEBP", 4) == 0)
        return error_set(err, "WebP images are not supported; save it as PNG");
    return error_set(err, file.size ? "not a PNG, JPEG, BMP or DDS image" : "the file is empty");
}

static bool has_magic(Bytes file, size_t at, const char *magic) {
    size_t size = strlen(magic);
    return file.size >= at + size && memcmp(file.data + at, magic, size) == 0;
}

bool texture_measure(Bytes file, int *width, int *height, Error *err) {
    Texture texture = {0};
    if (has_magic(file, 0, "\x89PNG") && has_magic(file, 12, "IHDR") &&
        !memmem(file.data, file.size, "eXIf", 4)) {
        Reader header = {file, .at = 16};
        int64_t across = __builtin_bswap32(reader_u32(&header)),
                down = __builtin_bswap32(reader_u32(&header));
        if (!image_check_size(across, down, err)) return false;
        texture = (Texture){(int)across, (int)down};
    } else if (!texture_decode(file, &texture, err)) {
        return false;
    }
    *width = texture.width, *height = texture.height;
    texture_free(&texture);
    return true;
}

static void *decode(AssetLoad *load, Error *err) {
    Texture *texture = asset_alloc(load, 1, sizeof *texture, err);
    return texture && texture_decode(load->bytes, texture, err) ? texture : NULL;
}

static void *build(AssetLoad *load, Error *err) {
    const Texture *from = load->context;
    Texture *texture = asset_alloc(load, 1, sizeof *texture, err);
    if (!texture || !texture_allocate(texture, from->width, from->height, err)) return NULL;
    if (from->pixels) memcpy(texture->pixels, from->pixels, texture_bytes(from));
    return texture;
}

bool assets_make_texture(Assets *assets, const Texture *from, Handle *out, Error *err) {
    return assets_make(assets, &texture_kind, build, from, out, err);
}

static void *copy(const void *data, Region *region) {
    const Texture *from = data;
    Texture *texture = region_alloc(region, 1, sizeof *texture);
    uint8_t *pixels = texture ? region_resize(region, NULL, texture_bytes(from)) : NULL;
    if (!pixels) {
        region_free(texture);
        return NULL;
    }
    *texture = *from;
    texture->pixels = memcpy(pixels, from->pixels, texture_bytes(from));
    return texture;
}

static void destroy(void *data) { texture_free(data); }
static size_t size(const void *data) { return texture_bytes(data); }

#define PLAIN_EXTENSIONS ".dds", ".png", ".jpg", ".jpeg", ".bmp"

const AssetKind texture_kind = {
    .name = "texture",
    .extensions = (const char *const[]){PLAIN_EXTENSIONS, ".aseprite", ".ase", NULL},
    .claims = (const char *const[]){PLAIN_EXTENSIONS, NULL},
    .decode = decode,
    .destroy = destroy,
    .copy = copy,
    .copies_all = true,
    .size = size,
};
