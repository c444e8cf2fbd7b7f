// The decoders behind texture_decode. Each may leave pixels in `out` when it fails.
#pragma once

#include "assets/texture.h"

bool image_decode_png(Bytes file, Texture *out, Error *err);
bool image_decode_jpeg(Bytes file, Texture *out, Error *err);
bool image_decode_bmp(Bytes file, Texture *out, Error *err);
bool image_decode_dds(Bytes file, Texture *out, Error *err);
bool image_decode_aseprite(Bytes file, Texture *out, Error *err); // Its first frame.
bool image_decode_qoi(Bytes file, Texture *out, Error *err);
bool image_decode_tga(Bytes file, Texture *out, Error *err);
bool image_decode_gif_frames(Bytes file, ImageFrames *frames, Error *err);
bool image_decode_webp_frames(Bytes file, ImageFrames *frames, Error *err);

// Sets only the size.
bool image_measure_png(Bytes file, Texture *out, Error *err);
static inline uint32_t image_read_big_endian(Reader *reader) {
    return __builtin_bswap32(reader_u32(reader));
}

void image_decode_bc7_block(const uint8_t *in, uint8_t out[16][4]);

// From 1 to 8, or 0 if the block of Exif data gives none.
int image_exif_orientation(Bytes exif);
bool image_orient(Texture *image, int orientation, Error *err);

// Pixels of 1 to 4 little-endian bytes, whose channels are runs of bits.
typedef struct {
    int bytes;
    uint32_t masks[4]; // Red, green, blue and alpha. An absent colour is 0; absent alpha is opaque.
} PackedFormat;

void image_unpack_row(const PackedFormat *format, const uint8_t *from, uint8_t *to, int width);

// Fails for a size past the limits, before anything is allocated for it.
bool image_check_size(int64_t width, int64_t height, Error *err);
