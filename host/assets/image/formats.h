// The decoders behind texture_decode. Each may leave pixels in `out` when it fails.
#pragma once

#include "assets/texture.h"

bool image_decode_png(Bytes file, Texture *out, Error *err);
bool image_decode_jpeg(Bytes file, Texture *out, Error *err);
bool image_decode_bmp(Bytes file, Texture *out, Error *err);
bool image_decode_dds(Bytes file, Texture *out, Error *err);
bool image_decode_aseprite(Bytes file, Texture *out, Error *err); // Its first frame.

// Pixels of 1 to 4 little-endian bytes, whose channels are runs of bits.
typedef struct {
    int bytes;
    uint32_t masks[4]; // Red, green, blue and alpha. An absent colour is 0; absent alpha is opaque.
} PackedFormat;

void image_unpack_row(const PackedFormat *format, const uint8_t *from, uint8_t *to, int width);

// Fails for a size past the limits, before anything is allocated for it.
bool image_check_size(int64_t width, int64_t height, Error *err);
