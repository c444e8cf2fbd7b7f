// Sprite sheets: named frames and animations. Each is a part of its sheet with a handle of its
// own, which keeps its meaning by name when the sheet reloads.
#pragma once

#include "assets/texture.h"
#include "core/geometry.h"

#define SHEET_MAX_FRAMES 65536
#define SHEET_MAX_STEPS (1 << 20) // Of all a sheet's animations together.

// The picture is `size` large. Trimming left only the part `trim` of it, which lies in the texture
// at `region`. All are in pixels.
typedef struct {
    const char *name;
    const struct Sheet *sheet;
    Handle texture;
    Rect region; // As it lies in the texture: when rotated, its width is the picture's height.
    Rect trim;   // Within `size`. The whole of it if the frame is not trimmed.
    Vec2 size;
    Vec2 origin;      // From the top left of `size`.
    bool has_origin;  // The sheet gave one.
    bool rotated;     // Turned a quarter clockwise: the top left lies at the region's top right.
    bool on_own_page; // The sheet made its texture, as it does for an Aseprite file or a GIF.
    float duration;   // Seconds.
    uint32_t number;  // Its place in the sprite, from 0, counting frames that an export left out.
} Frame;

typedef struct {
    Handle frame;
    float duration;    // Seconds, above 0.
    const char *event; // NULL, or a name that the sheet gave to the start of this step.
} AnimationStep;

// Reverse and ping-pong are unrolled, so playing is walking the steps in order.
typedef struct {
    const char *name;
    const AnimationStep *steps;
    uint32_t step_count; // At least 1.
    float duration;      // Of all the steps.
    bool loop;
} Animation;

typedef struct {
    uint32_t from; // It holds from the frame of this `number` until the next key.
    Rect bounds;   // Empty while the slice is hidden.
    Rect center;   // Of a nine-slice, within the bounds; empty if there is none.
    Vec2 pivot;
    bool alone; // It holds in its own frame only.
} SliceKey;

// A named rectangle, which may move from frame to frame.
typedef struct {
    const char *name;
    uint32_t first_key, key_count; // In the sheet's `slice_keys`. There is at least one.
} SheetSlice;

typedef struct Sheet {
    Frame *frames; // In the file's order. There is at least one.
    Animation *animations;
    SheetSlice *slices;
    const SliceKey *slice_keys;
    const char *const *layers; // Of an Aseprite file, as "group/name", ended by NULL. Else NULL.
    Handle *frame_handles, *animation_handles; // By the same index.
    uint32_t frame_count, animation_count, slice_count;
} Sheet;

extern const AssetKind sheet_kind, frame_kind, animation_kind;

// The step that shows `seconds` after the start. One that does not loop stays at its last.
uint32_t animation_step_at(const Animation *animation, double seconds);

const SheetSlice *sheet_find_slice(const Sheet *sheet, const char *name); // NULL if it has none.
// Where a slice is in the frame of that `number`. NULL if the frame does not have it.
const SliceKey *sheet_slice_at(const Sheet *sheet, const SheetSlice *slice, uint32_t number);
// The variant with which an Aseprite file loads as a sheet of just that one of its `layers`.
int sheet_layer_variant(const char *layer);

// Each gives NULL while the sheet is released, or no longer has that name.
static inline const Sheet *assets_sheet(const Assets *assets, Handle handle) {
    return assets_data(assets, handle, &sheet_kind);
}
static inline const Frame *assets_frame(const Assets *assets, Handle handle) {
    return assets_data(assets, handle, &frame_kind);
}
static inline const Animation *assets_animation(const Assets *assets, Handle handle) {
    return assets_data(assets, handle, &animation_kind);
}
