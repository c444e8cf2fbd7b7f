// Images of every format, all decoded to one layout.
#pragma once

#include "assets/kind.h"

#define TEXTURE_MAX_SIDE 16384
#define TEXTURE_MAX_PIXELS (1 << 26) // 8192 x 8192: 256 MiB.

typedef struct {
    int width, height;
    uint8_t *pixels; // Red, green, blue and alpha bytes, top row first. Alpha is not multiplied in.
} Texture;

extern const AssetKind texture_kind;

// NULL while it is released.
static inline const Texture *assets_texture(const Assets *assets, Handle handle) {
    return assets_data(assets, handle, &texture_kind);
}

static inline size_t texture_bytes(const Texture *texture) {
    return (size_t)texture->width * (size_t)texture->height * 4;
}

// A texture asset that copies `from`; transparent if `from->pixels` is NULL.
bool assets_make_texture(Assets *assets, const Texture *from, Handle *out, Error *err);

// The rest needs no manager and suits any thread. On failure there is nothing to free.

// Transparent pixels. Fails past the limits.
bool texture_allocate(Texture *out, int64_t width, int64_t height, Error *err);
bool texture_copy(const Texture *from, Texture *out, Error *err);
void texture_free(Texture *texture);
// Tells the format by content.
bool texture_decode(Bytes file, Texture *out, Error *err);
// The size that texture_decode would give. For a PNG, that takes only its header.
bool texture_measure(Bytes file, int *width, int *height, Error *err);

// Receives the frames of a GIF or a WebP, each as it shows.
typedef struct ImageFrames {
    void (*take)(struct ImageFrames *frames, Texture picture, int milliseconds); // And keeps it.
    void *context;
    bool enough; // `take` sets this to stop.
    int passes;  // Set by the decoder: how often the frames play, or 0 for ever.
} ImageFrames;

bool texture_may_animate(Bytes file);
// For a file that may.
bool texture_decode_frames(Bytes file, ImageFrames *frames, Error *err);

// Decodes bare pixels or blocks in a DXGI_FORMAT, such as 28 (RGBA), 74 (BC2) or 115 (B4G4R4A4).
bool texture_decode_dxgi(Bytes data, uint32_t format, int64_t width, int64_t height, Texture *out,
                         Error *err);
// Divides the colours by alpha, for pixels that were stored multiplied.
void texture_unmultiply(Texture *texture);
// Appends a PNG file to `out`.
bool texture_encode_png(const Texture *texture, Buffer *out, Error *err);
bool texture_write_png(const Texture *texture, const char *path, Error *err);
