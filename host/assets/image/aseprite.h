// Aseprite's own files (.aseprite and .ase), as its docs/ase-file-specs.md describes them.
#pragma once

#include "assets/texture.h"
#include "core/array.h"
#include "core/geometry.h"

enum { ASE_MAX_LAYERS = 4096, ASE_MAX_DEPTH = 32, ASE_BLEND_MODES = 19, ASE_NONE = -1 };
#define ASE_MAX_WORK ((int64_t)1 << 30) // Pixels unpacked or blended, for all frames together.

typedef struct {
    const char *name;
    int parent, depth; // The group's index, or ASE_NONE.
    bool visible, background, reference, group;
    uint8_t blend_mode, opacity;
    uint32_t tileset; // Its ID, for a layer of tiles.
} AseLayer;

// What one layer shows in one frame.
typedef struct {
    int layer, x, y, z_index;
    int width, height; // In pixels, or in tiles.
    uint8_t opacity;
    bool compressed, tiles;
    struct {
        uint32_t id, flip_x, flip_y, flip_diagonal;
    } masks;
    Bytes data;
} AseCel;

typedef struct {
    uint32_t id, count;
    int width, height;
    bool zero_is_empty;
    const uint8_t *pixels; // One tile below another. NULL if they are in another file.
} AseTileset;

typedef struct {
    uint8_t colors[256][4];
} AsePalette;

typedef struct {
    size_t first_cel, cel_count;
    const AsePalette *palette;
    int milliseconds;
} AseFrame;

typedef struct {
    const char *name;
    int from, to, direction, repeat;
} AseTag;

typedef struct {
    const char *name; // Of its slice.
    bool first;       // The other keys of the slice follow it.
    uint32_t frame;
    Rect bounds, center;
    Vec2 pivot;
} AseSliceKey;

typedef struct {
    int width, height, pixel_bytes; // 4: RGBA. 2: grey and alpha. 1: an index.
    uint8_t transparent_index;
    bool groups_blend;      // A group is flattened first, and has its own opacity and blend mode.
    ARRAY(AseLayer) layers; // Bottom first, and a group before its members.
    ARRAY(AseFrame) frames; // At least one.
    ARRAY(AseCel) cels;
    ARRAY(AseTileset) tilesets;
    ARRAY(AseTag) tags;
    ARRAY(AseSliceKey) slice_keys;
    Arena arena;
    int64_t work;
} Aseprite;

// The result points into `file`. Free it whether or not this succeeds.
bool aseprite_parse(Bytes file, Aseprite *out, Error *err);
void aseprite_free(Aseprite *sprite);
// Flattens the visible layers of a frame. Unless `only` is ASE_NONE, it takes just that layer or
// group, even if it is hidden.
bool aseprite_flatten(Aseprite *sprite, size_t frame, int only, Texture *out, Error *err);

// Shared by the aseprite*.c files.
bool aseprite_spend(Aseprite *sprite, int64_t work, Error *err);
bool aseprite_inflate(Bytes data, uint8_t *out, size_t size, Error *err);
// Puts one RGBA pixel over another.
void aseprite_blend(uint8_t *below, const uint8_t *above, int mode, int opacity);
// a * b / 255, rounded as Aseprite does.
static inline int aseprite_times(int a, int b) {
    int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}
