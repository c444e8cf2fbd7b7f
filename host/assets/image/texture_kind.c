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

bool texture_copy(const Texture *from, Texture *out, Error *err) {
    if (!texture_allocate(out, from->width, from->height, err)) return false;
    if (from->pixels) memcpy(out->pixels, from->pixels, texture_bytes(from));
    return true;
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

static bool has_magic(Bytes file, size_t at, const char *magic) {
    size_t size = strlen(magic);
    return file.size >= at + size && memcmp(file.data + at, magic, size) == 0;
}

bool texture_may_animate(Bytes file) {
    return has_magic(file, 0, "GIF8") || (has_magic(file, 0, "RIFF") && has_magic(file, 8, "WEBP"));
}

bool texture_decode_frames(Bytes file, ImageFrames *frames, Error *err) {
    return has_magic(file, 0, "GIF8") ? image_decode_gif_frames(file, frames, err)
                                      : image_decode_webp_frames(file, frames, err);
}

static void take_first(ImageFrames *frames, Texture picture, int milliseconds) {
    (void)milliseconds;
    *(Texture *)frames->context = picture;
    frames->enough = true;
}

// A TGA has no magic, but few values are valid for its palette flag, image type and depth.
static bool is_tga(Bytes file) {
    if (file.size < 18) return false;
    int type = file.data[2] & ~8, bits = file.data[16];
    return file.data[1] <= 1 && type >= 1 && type <= 3 &&
           (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

static bool decode_by_content(Bytes file, Texture *out, Error *err) {
    if (has_magic(file, 0, "\x89PNG")) return image_decode_png(file, out, err);
    if (has_magic(file, 0, "\xFF\xD8\xFF")) return image_decode_jpeg(file, out, err);
    if (has_magic(file, 0, "DDS ")) return image_decode_dds(file, out, err);
    if (has_magic(file, 0, "qoif")) return image_decode_qoi(file, out, err);
    if (texture_may_animate(file))
        return texture_decode_frames(file, &(ImageFrames){take_first, out}, err);
    // The weakest marks come last.
    if (has_magic(file, 4, "\xE0\xA5")) return image_decode_aseprite(file, out, err);
    if (has_magic(file, 0, "BM")) return image_decode_bmp(file, out, err);
    if (is_tga(file)) return image_decode_tga(file, out, err);
    if (has_magic(file, 0, "8BPS"))
        return error_set(err, "Photoshop images are not supported; save it as PNG");
    return error_set(err, file.size
                              ? "not a PNG, JPEG, WebP, GIF, BMP, TGA, QOI, DDS or Aseprite image"
                              : "the file is empty");
}

bool texture_decode(Bytes file, Texture *out, Error *err) {
    *out = (Texture){0};
    if (decode_by_content(file, out, err)) return true;
    texture_free(out);
    return false;
}

bool texture_measure(Bytes file, int *width, int *height, Error *err) {
    Texture texture = {0};
    bool is_png = has_magic(file, 0, "\x89PNG") && has_magic(file, 12, "IHDR");
    if (!(is_png ? image_measure_png : texture_decode)(file, &texture, err)) return false;
    *width = texture.width, *height = texture.height;
    texture_free(&texture);
    return true;
}

static void *decode(AssetLoad *load, Error *err) {
    Texture *texture = asset_alloc(load, 1, sizeof *texture, err);
    return texture && texture_decode(load->bytes, texture, err) ? texture : NULL;
}

static void *build(AssetLoad *load, Error *err) {
    Texture *texture = asset_alloc(load, 1, sizeof *texture, err);
    return texture && texture_copy(load->context, texture, err) ? texture : NULL;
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

#define PLAIN_EXTENSIONS ".dds", ".png", ".jpg", ".jpeg", ".bmp", ".webp", ".gif", ".tga", ".qoi"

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
