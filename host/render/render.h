// The renderer. Drawing calls only record batches; OpenGL runs them when a frame is shown or its
// pixels are asked for, so a headless game that asks for none never starts it.
//
// No drawing call fails. One that runs out of memory or passes RENDER_MAX_RECORDED draws nothing,
// and render_end_frame reports it. Drawing with no target, or with a dead image, does nothing.
// Colours are given with straight alpha; textures and targets hold premultiplied alpha.
#pragma once

#include "core/error.h"
#include "log/log.h"
#include "render/transform.h"

#define RENDER_MAX_RECORDED (256u << 20) // Bytes of geometry in one frame.
#define RENDER_MAX_TEXTURE_SIZE 8192     // Of a canvas or another texture of the renderer's.
#define RENDER_MAX_PUSHES 64
#define RENDER_MAX_MADE 65536 // Canvases and geometries together.
#define RENDER_MAX_MADE_BYTES ((size_t)1 << 30)

typedef struct Render Render;
struct Assets;
struct Window;

// The frame

// Starts GL at once, unless the window is headless. The calls that present or may reopen the GL
// context take the window again, as they change it.
//
// What scripts can change (canvases, geometries, filters, wraps and uniforms) goes in a new root of
// the region that holds `assets`, so it is saved, restored and cleared with that region. Destroy
// the region, and free its snapshots, on this thread and before the renderer.
Render *render_create(struct Window *window, const struct Assets *assets, const Log *log,
                      Error *err);
void render_destroy(Render *render);
// Call after the region is cleared or restored. Resets the pen, the target and a pending failure.
void render_resync(Render *render);

// Resets the pen and the target, so that a step finds them the same whether or not `draw` ran.
void render_begin_step(Render *render);
// Clears the screen to black, makes it the target, and resets the pen.
void render_begin_frame(Render *render);
// In a pixel-art game, within a frame: scales the screen up to the window's resolution, at which
// the rest of the frame is drawn. `shift` moves the picture by a fraction of a pixel.
void render_enlarge(Render *render, Vec2 shift);
// Within a frame, for drawing over what a script drew: makes the screen the target, and resets the
// pen.
void render_begin_interface(Render *render);
// Runs the post-processing chain, and resets the pen. Call it even if `draw` failed.
bool render_end_frame(Render *render, Error *err);
// Optional, after render_end_frame: until render_present, drawing goes over the finished frame, in
// the window's own pixels (window_layout), and is no part of render_read_frame.
void render_begin_overlay(Render *render);
// Shows the last frame, which may be shown again and again, and its overlay. It does not, and so
// does not wait for the display, when headless or minimised, or if the window shows just that
// already. It also frees the copies of released assets, so call it once a frame regardless.
bool render_present(Render *render, struct Window *window, Error *err);

typedef struct {
    uint8_t *rgba; // Top row first, straight alpha. The caller frees it.
    int width, height;
} Pixels;

// The last frame at the game's size, opaque; black before the first. Starts GL if need be.
bool render_read_frame(Render *render, struct Window *window, Pixels *out, Error *err);
// Makes that as large as fits this size, and headless has frames drawn so. 0 by 0 undoes it.
void render_set_shot_size(Render *render, int width, int height);

// Drops the GL context and all in it, as a driver's reset does. The next frame refills it,
// but for the pictures on canvases.
bool render_lose_device(Render *render, struct Window *window, Error *err);
// Spends about this much processor time on loaded textures that are not on the GPU yet, so that
// their first use does not stall a frame. True while some remain. Headless, it does nothing.
bool render_upload_some(Render *render, double seconds);
// Whether assets have changed since render_upload_some last finished. False while minimised.
bool render_uploads_pending(const Render *render);

typedef struct {
    uint32_t draw_calls, quads, triangles; // Of the last frame, without its overlay.
    uint32_t textures;                     // On the GPU now.
    size_t texture_bytes;
} RenderStats;

RenderStats render_stats(const Render *render); // It visits every texture; the next two do not.
uint32_t render_draw_calls(const Render *render);
uint64_t render_frames_presented(const Render *render); // Those that have reached the window.
bool render_on_canvas(const Render *render);

// Images

typedef enum {
    IMAGE_NONE,    // Plain white.
    IMAGE_TEXTURE, // A texture asset.
    IMAGE_CANVAS,
    IMAGE_FRAME, // A frame of a sheet asset.
    IMAGE_OWNED, // A texture made by render_texture_create.
} ImageKind;

// Names something to draw. It may be stored: it follows reloads, and outlives the GL context.
typedef struct {
    ImageKind kind;
    _Alignas(8) Handle handle; // So that each member travels in a register of its own.
} Image;

// A rectangle of a texture, in texels from its top left. Swap an axis' two values to flip it.
typedef struct {
    uint16_t left, top, right, bottom;
} Texels;

// What an Image is at present. Good until assets next change.
typedef struct {
    Image texture; // Never IMAGE_FRAME.
    Texels source;
    bool rotated; // It lies in the texture turned a quarter clockwise.
    Rect trimmed; // Where `source` goes within `size`.
    Vec2 size;    // Before trimming.
    Vec2 origin;  // In pixels from the top left.
    bool has_origin;
} Sprite;

// False if the image is dead or released. IMAGE_NONE is one white pixel.
bool render_resolve(const Render *render, Image image, Sprite *out);

typedef enum { FILTER_DEFAULT, FILTER_NEAREST, FILTER_LINEAR, FILTER_MIPMAP } Filter;
typedef enum { WRAP_CLAMP, WRAP_REPEAT, WRAP_MIRROR } Wrap;

// How a texture asset or a canvas is sampled. The default filter is nearest in a
// pixel-art game, and otherwise linear.
bool render_set_filter(Render *render, Image texture, Filter filter, Error *err);
bool render_set_wrap(Render *render, Image texture, Wrap wrap, Error *err);

typedef enum {
    TEXELS_RGBA,     // Four bytes, premultiplied.
    TEXELS_COVERAGE, // One byte: white, with that alpha.
    TEXELS_HALVES,   // Of a canvas: four 16-bit floats, or four bytes if the GPU cannot draw on
                     // those.
    TEXELS_FLOAT,    // One float, for texelFetch.
} TexelFormat;

// A texture that starts transparent, of which the renderer keeps a copy for a lost device. It is
// no part of the simulation, and lasts until it is destroyed.
bool render_texture_create(Render *render, int width, int height, TexelFormat format, bool smooth,
                           Image *out, Error *err);
// What has been drawn from the texture stays right when this or the next is called.
void render_texture_destroy(Render *render, Image texture);
// Fills a part that nothing drawn so far has used, such as a new glyph's. `pitch` is in bytes.
void render_texture_add(Render *render, Image texture, Texels part, const uint8_t *texels,
                        size_t pitch);

// The pen: how things are drawn. A change costs nothing until something is drawn with it.

typedef enum {
    BLEND_ALPHA,
    BLEND_ADD,
    BLEND_SUBTRACT,
    BLEND_MULTIPLY,
    BLEND_SCREEN,
    BLEND_LIGHTEN,
    BLEND_DARKEN,
    BLEND_ERASE,
    BLEND_REPLACE,
    BLEND_BEHIND,
} Blend;

extern const char *const render_blend_names[]; // By value, then NULL.

// Saves and restores the whole pen, but not the target. False: too deep, or nothing to pop.
bool render_push(Render *render);
bool render_pop(Render *render);

Color render_color(const Render *render);
void render_set_color_parts(Render *render, float r, float g, float b, float a);
// A whole Color would go through memory, and stall the processor.
static inline void render_set_color(Render *render, Color c) {
    render_set_color_parts(render, c.r, c.g, c.b, c.a);
}
Transform render_transform(const Render *render);
void render_set_transform(Render *render, Transform transform);
// Nests a transform in the present one. Its parts come apart, so that they travel in registers.
void render_add_transform(Render *render, float a, float b, float c, float d, float tx, float ty);
Blend render_blend(const Render *render);
void render_set_blend(Render *render, Blend blend);
// A shader asset. {0}, or a released one, is the plain shader.
Handle render_shader(const Render *render);
void render_set_shader(Render *render, Handle shader);
// How far behind the screen's plane things are drawn, in pixels. It shows only in perspective.
void render_set_depth(Render *render, float depth);
// Clips to the bounds of a rectangle under the present transform, within the present clip. NULL
// clips nothing.
void render_set_scissor(Render *render, const Rect *rect);

typedef enum {
    MASK_OFF,
    MASK_DRAW, // Empties the mask; then drawing adds to it where alpha is over half, unseen.
    MASK_INSIDE,
    MASK_OUTSIDE,
} MaskMode;

void render_set_mask(Render *render, MaskMode mode);

// Bounds, under the present transform, of all that can show on the target: for culling.
Rect render_visible(const Render *render);
// How many of the target's pixels one unit covers under the present transform: for sharp glyphs.
float render_pixel_scale(const Render *render);
bool render_is_pixel_art(const Render *render);
// Whether the target has a pixel-art game's large pixels, as it has but for an enlarged screen.
bool render_is_coarse(const Render *render);

// Drawing. See also shapes.h, mesh.h, canvas.h and shading.h.

void render_clear(Render *render, Color color);

typedef struct {
    float x, y, angle, scale_x, scale_y;
    Vec2 origin; // The point of the sprite that goes at x, y.
} Placement;

void render_sprite(Render *render, const Sprite *sprite, const Placement *placement);
// In pixel art, moves the origin of an unrotated sprite by under a pixel, so that its corner lies
// whole pixels from its position. All that is drawn at one position then snaps together.
Vec2 render_snap_origin(const Render *render, Vec2 origin, Vec2 scale);
// The quickest way to draw a texture or frame at its own size, with its origin at x, y. It is
// false, having drawn nothing, if the image is dead or of another kind.
bool render_asset_at(Render *render, Image image, float x, float y);
// Draws the part `region` of a sprite as if it were the whole. Beyond a whole texture's edges its
// wrap setting applies; a frame is cut off at them.
void render_region(Render *render, const Sprite *sprite, Rect region, const Placement *placement);

typedef struct {
    float left, top, right, bottom;
} Borders;

// Stretches a sprite over `rect`, with its corners at their own size.
void render_nine_slice(Render *render, const Sprite *sprite, Rect rect, Borders borders);

// Drawing in bulk: reserve room, write items straight into it, and commit how many were written,
// with no other call to the renderer between. The pen applies: its colour tints each item's.
// Reserving returns NULL when nothing can be drawn; then do not commit. Short runs merge with
// their neighbours into one draw call when texture, blend, shader and clip are the same.

typedef struct {
    uint8_t r, g, b, a;
} Rgba;

#define RGBA_WHITE ((Rgba){255, 255, 255, 255})

static inline uint8_t rgba_channel(float value) {
    return (uint8_t)((value > 0 ? MIN(value, 1.0F) : 0) * 255 + 0.5F);
}
static inline Rgba rgba_of(Color c) {
    return (Rgba){rgba_channel(c.r), rgba_channel(c.g), rgba_channel(c.b), rgba_channel(c.a)};
}

// Any parallelogram. The source's top left goes at `corner`, and its top edge along `across`.
typedef struct {
    Vec2 corner, across, down;
    Texels source;
    Rgba color;
} Quad;

// With four numbers for a shader's `ghost_extra`.
typedef struct {
    Quad quad;
    float extra[4];
} ExtraQuad;

// The quad of a sprite, trimmed and turned as its sheet says.
Quad sprite_quad(const Sprite *sprite, const Placement *placement, Rgba color);

// A copy of a stamp, turned and scaled about its x, y.
typedef struct {
    float x, y;
    Rgba color;
    uint16_t scale; // 65535 is the stamp's own size, so make the stamp as large as any copy.
    uint16_t angle; // 65536ths of a turn.
} Speck;

// A corner of a triangle.
typedef struct {
    float x, y, u, v; // u and v run 0 to 1 over the texture.
    Rgba color;
} Vertex;

// `texture` is no IMAGE_FRAME. A quad never samples outside its source, so tiles show no seams.
Quad *render_reserve_quads(Render *render, Image texture, size_t most);
ExtraQuad *render_reserve_extra_quads(Render *render, Image texture, size_t most);
// Copies of one quad, whose `corner` is relative to each position. The cheapest: 8 bytes each.
Vec2 *render_reserve_stamps(Render *render, Image texture, const Quad *stamp, size_t most);
Speck *render_reserve_specks(Render *render, Image texture, const Quad *stamp, size_t most);
// Three vertices to a triangle.
Vertex *render_reserve_vertices(Render *render, Image texture, size_t most);
void render_commit(Render *render, size_t count);

// Quads that stay on the GPU, such as a chunk of a map. A batch never changes: destroy it, which
// is safe at any time, and make another. It outlasts a restart and a lost device.
bool render_batch_create(Render *render, const Quad *quads, size_t count, Handle *out, Error *err);
void render_batch_destroy(Render *render, Handle batch);
// Draws `count` quads from `first` on, with the pen, in one draw call.
void render_batch(Render *render, Handle batch, Image texture, size_t first, size_t count);

// A geometry is triangles that stay on the GPU. Like a canvas, it belongs to the simulation.
// `extra` is NULL, or four numbers a vertex for a shader.
bool render_geometry_create(Render *render, const Vertex *vertices, const float *extra,
                            size_t count, Handle *out, Error *err);
void render_geometry(Render *render, Handle geometry, Image texture);
size_t render_geometry_size(const Render *render, Handle geometry); // Vertices; 0 if it is dead.
// Destroys a canvas or a geometry. What was drawn from it stays. A dead handle is ignored.
void render_drawable_destroy(Render *render, Handle drawable);
