// The renderer's own types, for the files of this folder alone.
//
// Drawing appends Commands to a Pass, one for each stretch of work on one target. Passes wait in a
// queue until their pixels are needed, and hold a reference to each Resource they use, so that
// nothing changes under them. A pass whose pixels can no longer be seen is dropped without running.
#pragma once

#include "assets/mesh.h"
#include "core/pool.h"
#include "core/segment.h"
#include "core/shared.h"
#include "render/canvas.h"
#include "render/gl.h"
#include "render/lanes.h"
#include "render/mesh.h"
#include "render/shading.h"

typedef enum {
    LAYOUT_QUADS,
    LAYOUT_EXTRA_QUADS,
    LAYOUT_STAMPS,
    LAYOUT_SPECKS,
    LAYOUT_VERTICES,
    LAYOUT_MESH,
    LAYOUT_SHAPES, // Triangles, as indices of the pass's corners.
    LAYOUT_COUNT,
    LAYOUT_CLEAR_MASK, // A command that draws nothing.
} Layout;

#define DISC_CENTER (-256.0F) // As in assets/shaders/fragment.glsl.

// Features of a program's fragment stage, each of which slows a software rasteriser.
enum {
    VARIANT_CLAMP = 1,    // Filtering stays inside each quad's source.
    VARIANT_SHARP = 2,    // Crisp texels at a fractional scale.
    VARIANT_FLAT = 4,     // No texture.
    VARIANT_CUTOUT = 8,   // Discards below half alpha.
    VARIANT_HOLES = 16,   // Discards what is all but transparent.
    VARIANT_DISCS = 32,   // Cuts a smooth disc from triangles whose uv is about DISC_CENTER.
    VARIANT_NORMALS = 64, // Draws the surface's normals in place of its colours.
    VARIANT_BUMPY = 128,  // They come from a normal map.
};

// `ghost_data` of assets/shaders/vertex.glsl.
typedef struct {
    float projection[16];
    Transform transform;
    float depth, snap;
    Color tint;
    Vec2 texel, density;
    Vec2 stamp_corner;
    float inset, unused;
    Vec2 stamp_across, stamp_down; // From here on, only some layouts read them.
    float stamp_source[4];
    float model[16];
    Point3 light_direction;
    float unused_too;
    Color light, ambient;
} Constants;

typedef struct {
    Layout layout;
    unsigned variant;
    GLuint name;
    GLint data, size, normal_map;
    Constants told;   // What `data` holds.
    GLint uniforms[]; // By the shader's own order.
} Program;

typedef ARRAY(Program *) Programs;

typedef enum {
    RESOURCE_TEXTURE,
    RESOURCE_CANVAS,
    RESOURCE_BATCH,
    RESOURCE_MESH,
    RESOURCE_SHADER,
} ResourceKind;

// Something with a copy on the GPU, made when it is first needed and again after a lost device.
typedef struct Resource {
    ResourceKind kind;
    uint32_t references;
    bool retired; // Its owner has let go: only waiting passes use it.
    bool marked;  // Scratch for a walk over the queue.
    uint64_t last_pass;
    struct Resource *previous, *next;

    AssetHold *hold; // An asset's: keeps `asset`.
    const void *asset;
    uint32_t revision;
    void *own;         // Texels, or a batch's items.
    Programs programs; // Of a shader.

    int width, height;
    TexelFormat format;
    int stale_top, stale_bottom; // Rows that the GPU lacks.
    bool mipmapped;
    Layout layout; // Of a batch, as are the next two.
    size_t count;
    bool has_extra;

    GLuint texture, framebuffer, depth, buffers[2];
} Resource;

typedef struct {
    uint8_t filter, wrap;
} Sampling;

typedef struct {
    Resource *resource;
    Sampling sampling;
} ImageBinding;

// The GPU side of one asset, canvas, geometry, or texture or batch of the renderer's own.
typedef struct {
    Resource *resource;
    Resource *spare;     // A canvas's second buffer, for post-processing.
    Resource *normals;   // A canvas's surface normals, for lighting.
    uint32_t generation; // Of an asset.
    Filter filter;       // Of a texture of the renderer's own.
} Slot;

// The GPU side of a canvas or a geometry. The region and its snapshots pin it.
typedef struct {
    Shared shared;
    Render *render;
    Slot slot;
} PinnedSlot;

// The next four types lie in the simulation's region.

// A canvas or a geometry.
typedef struct {
    PinnedSlot *pinned;
    Handle pin;
    size_t bytes;
    Sampling sampling;
    bool sharp; // A canvas with as many texels as the window has pixels for it.
    Vec2 size;  // Of a sharp one. A side of 0 is the game's.
} Drawable;

// The latest value sent to a uniform. It is kept by name and type, so that it survives reloads.
typedef struct {
    Buffer name;
    const UniformType *type;
    const ShaderUniform *uniform; // Valid at AssetSettings.revision. NULL if the shader lacks it.
    Image image;
    ARRAY(UniformValue) values;
} SentUniform;

// What scripts have set for a texture or shader asset.
typedef struct {
    uint32_t generation, revision; // Of the asset.
    Sampling sampling;
    Handle normal_map;
    ARRAY(SentUniform) sent;
} AssetSettings;

// All that scripts can change in the renderer. A zeroed one is empty.
typedef struct {
    Pool pool;
    ARRAY(Drawable) drawables;
    size_t drawable_bytes;
    ARRAY(AssetSettings) settings; // By the asset's slot.
} RenderState;

typedef struct {
    float field_of_view; // 0: flat.
    bool aimed;
    Point3 eye, target, up;
} Viewpoint;

typedef struct {
    Point3 direction;
    Color color, ambient;
} Light;

enum { STOCK_IMAGES = 4, STOCK_VALUES = 12, STOCK_SHADERS = 80, SCRATCH_CANVASES = 24 };

// One of the renderer's own shaders, with its uniforms: see assets/shaders/stock.glsl.
typedef struct {
    Resource *shader;
    ImageBinding images[STOCK_IMAGES];
    float values[STOCK_VALUES];
} Stock;

// A canvas for the steps of an effect. Its picture lasts only for passes that read it.
typedef struct {
    Resource *canvas;
    uint64_t used_in; // A frame.
    bool taken;
} ScratchCanvas;

typedef struct {
    Color color;
    Rgba rgba;
    Transform transform;
    bool moved; // The transform is not the identity.
    bool sharp; // Pixel art under a fractional zoom.
    Blend blend;
    Handle shader;
    const Stock *stock; // In place of the shader.
    MaskMode mask;
    bool clipped, solid;
    Rect clip; // In the target's units.
    float depth;
    float line_width;
    Viewpoint view;
    Light light;
} Pen;

// The part of a pen that splits draw calls. It has no padding, and is compared as bytes.
typedef struct {
    Resource *shader;
    uint32_t uniforms; // Where in the pass's data the shader's Bindings are, then its values.
    uint8_t blend, mask, solid, sharp;
    int32_t clip[4]; // Left, top, right and bottom, in pixels.
    float projection[16];
    float depth;
    uint32_t perspective;
} DrawState;

typedef struct {
    float model[16];
    Light light;
    uint32_t first_index;
} MeshDraw;

// What the GPU applies to items that are not baked.
typedef struct {
    Transform transform;
    Color tint;
    Quad stamp;
} DrawPlacing;

typedef struct {
    Layout layout;
    uint32_t state;
    bool clamp, discs; // It needs those variants.
    bool baked;       // Its items have the pen's transform and colour in them, so more may join it.
    uint32_t placing; // Unless it is baked.
    ImageBinding image;
    Resource *normal_map; // The image's, or NULL.
    Resource *geometry;   // NULL: the items are in the pass's data. A mesh has a MeshDraw there.
    uint32_t offset, count;
    uint32_t first_corner, corner_count; // Of shapes, until they are regrouped.
} DrawCommand;

enum { RECENT_STATES = 8 };

typedef ARRAY(uint8_t) PassBytes;

typedef struct Pass {
    struct Pass *previous, *next;
    uint64_t serial;
    Resource *target;  // NULL: the window.
    Resource *source;  // If not NULL, the target starts as a copy of this canvas.
    Resource *normals; // If not NULL, it is run again, to draw its normals on this canvas.
    bool clears_normals, has_normal_maps;
    Vec2 size; // In the units of drawing.
    int width, height;
    Vec2 density; // Pixels to a unit, along each axis.
    bool dense;   // Either is not 1.
    float scale;  // What target_density gives.
    bool clears, uses_depth, reads_canvas, regrouped;
    Color clear_color;
    size_t held_bytes; // Of texels that only this pass keeps.
    PassBytes data;
    PassBytes indices; // The items of shapes. WebGL wants them in a buffer of their own.
    ARRAY(Vertex) corners;
    ARRAY(DrawState) states;
    uint32_t recent_states[RECENT_STATES]; // The latest first.
    ARRAY(DrawPlacing) placings;
    ARRAY(DrawCommand) commands;
    ARRAY(Resource *) used;
} Pass;

// Commands that become one.
typedef struct {
    uint32_t first;   // Its first command.
    uint32_t earlier; // The group of its kind before it, plus 1.
    uint32_t count;   // Of items.
    uint32_t next;    // Where its next item goes in the pass's data. 0: they stay where they are.
} CommandGroup;

// Scratch for regroup.c.
typedef struct {
    ARRAY(int16_t) grid;
    ARRAY(uint32_t) group_of;
    ARRAY(CommandGroup) groups;
} Regrouping;

// Points along part of a circle of radius 1.
typedef struct {
    float from, sweep;
    ARRAY(Vec2) points;
} UnitCurve;

enum { KEPT_CURVES = 64, KNOWN_ASSETS = 256 };

// What render_asset_at has resolved, drawn at 0, 0.
typedef struct {
    Image image, texture;
    uint32_t revision;
    bool clamp;
    Quad quad;
} KnownAsset;

typedef enum { PHASE_IDLE, PHASE_FRAME, PHASE_OVERLAY } RenderPhase;

enum { FILTER_COUNT = FILTER_MIPMAP + 1, WRAP_COUNT = WRAP_MIRROR + 1 };

// What lasts as long as one GL context.
typedef struct {
    bool running;
    Gl gl;
    GLuint stream, corners, indices; // Buffers, for what a pass holds.
    GLuint arrays[LAYOUT_COUNT], samplers[FILTER_COUNT][WRAP_COUNT];
    Programs programs;
} Device;

struct Render {
    Pen pen;
    Pass *pass;      // Being recorded; NULL until something is drawn on the target.
    bool state_kept; // The pass's latest state is the pen's.
    // The pass's last command, while baked items of `open_image` may simply be appended to it.
    DrawCommand *open;
    Image open_image;
    uint32_t open_revision;
    DrawCommand *reserved; // Between a reserve and its commit, as are the next two.
    Quad reserved_stamp;
    Image reserved_image;

    const Window *window;
    const Assets *assets;
    RenderState *state;
    const Log *log;
    bool pixel_art;
    Vec2 shot_size; // Zero for the game's own.
    RenderPhase phase;
    Image canvas;
    Slot screen;
    Slot other_screen; // The enlarged one, or while that is in use, the one of the game's size.
    bool enlarged;
    Resource *detour; // If not NULL, the target for one step of an effect.
    uint64_t frames;
    Vec2 screen_size; // The game's size in the last frame.

    Pass *oldest, *newest, *unused, *overlay;
    uint64_t pass_serial;
    size_t recorded; // Bytes since the frame began, or since passes last ran.

    Resource *resources, *white;
    ARRAY(Slot) asset_slots;
    uint32_t swept_revision, uploaded_revision;
    Pool pool;
    ARRAY(Slot) own_slots;

    Resource *stock_shaders[STOCK_SHADERS];
    Arena stock_arena;
    Stock mixing; // The pen's, between render_begin_mixing and render_end_mixing.
    ScratchCanvas scratch[SCRATCH_CANVASES];
    struct {
        ARRAY(ExtraQuad)
        quads;               // Of those added since they were last applied, in the target's units.
        ARRAY(float) depths; // Their shadow maps, one after another.
        ARRAY(float) rays;   // Directions, for each size of shadow map.
        LineSegments walls;
        Resource *atlas;
    } lights;

    Pen pushed[RENDER_MAX_PUSHES];
    int push_count;
    ARRAY(Vec2) points; // Scratch for shapes, as are the next two.
    ARRAY(Vec2) outline;
    ARRAY(uint32_t) indices;
    UnitCurve curves[KEPT_CURVES];
    ARRAY(uint8_t) strip; // Scratch for uploads.
    Regrouping regrouping;
    KnownAsset known[KNOWN_ASSETS]; // By the asset's slot.

    uint64_t changes; // Rises when a resource is made, or its picture changes.
    struct {
        uint64_t changes, glimpse, sum;
        uint32_t damage, owed; // Frames that are presented even if they repeat.
    } shown;                   // What the window has.

    uint64_t presented;
    RenderStats counting, stats;
    bool failed;
    Error failure;
    Device device;
};

// render.c

// Keeps the first failure for the end of the frame. Returns false.
bool render_fail(Render *render, const Error *err);
bool render_out_of_memory(Render *render);
bool render_take_failure(Render *render, Error *err);
bool render_start_gl(Render *render, Window *window, Error *err);

// resource.c

Resource *resource_create(Render *render, ResourceKind kind); // NULL if memory ran out.
Resource *resource_create_image(Render *render, ResourceKind kind, int width, int height,
                                TexelFormat format);
void resource_drop(Render *render, Resource *resource);
void resource_retire(Render *render, Resource *resource); // Takes NULL.
static inline size_t texel_size(TexelFormat format) {
    return format == TEXELS_COVERAGE ? 1 : format == TEXELS_HALVES ? 8 : 4;
}
static inline size_t resource_texel_size(const Resource *image) {
    return texel_size(image->format);
}
void resource_mark_stale(Resource *resource, int top, int bottom);
void slot_empty(Render *render, Slot *slot);
// Up to date with the asset. NULL if that is not loaded, or is of another kind.
Slot *asset_slot(Render *render, Handle asset, ResourceKind kind);
Slot *own_slot(const Render *render, Handle handle); // NULL if it is dead.
// NULL unless it is a live IMAGE_CANVAS or IMAGE_OWNED.
Slot *made_slot(const Render *render, Image image);
Slot *image_slot(Render *render, Image texture);
// The filter is never FILTER_DEFAULT. The resource is NULL if the image is dead.
ImageBinding image_binding(Render *render, Image texture);
void resources_sweep(Render *render);

// state.c

static inline Drawable *drawable_find(const Render *render, Handle handle) {
    const RenderState *state = render->state;
    return pool_alive(&state->pool, handle) ? &state->drawables.items[handle.slot] : NULL;
}
// NULL if nothing has been set for the asset.
static inline AssetSettings *settings_find(const Render *render, Handle asset) {
    const RenderState *state = render->state;
    AssetSettings *found =
        asset.slot < state->settings.count ? &state->settings.items[asset.slot] : NULL;
    return found && found->generation == asset.generation ? found : NULL;
}
AssetSettings *settings_claim(Render *render, Handle asset); // NULL if memory ran out.
// Takes over the resource, which is NULL if memory ran out.
bool drawable_add(Render *render, Resource *resource, size_t bytes, Handle *out, Error *err);
bool drawable_check_room(const Render *render, size_t bytes, Error *err);
// Makes `resource` the drawable's GPU side, and takes it over even on failure. It may be NULL.
bool drawable_pin(Render *render, Drawable *drawable, Resource *resource);

// pen.c

void pen_reset(Render *render);
static inline bool is_whole(float value) { return fabsf(value - roundf(value)) < 0.001F; }
// Call when the pen's DrawState changes, or what an Image stands for.
static inline void pen_changed(Render *render) {
    render->state_kept = false;
    render->open = NULL;
}
float target_measure_density(const Render *render);
// The target's pixels to one of its units.
static inline float target_density(const Render *render) {
    return render->pass ? render->pass->scale : target_measure_density(render);
}

// pass.c

// What is drawn on at present. NULL if that is the window or nothing.
Slot *target_slot(const Render *render);
// In the units of drawing, which are its texels unless it is sharp. `slot` is the image's.
Vec2 made_size(const Render *render, Image image, const Slot *slot);
// Gives a sharp canvas that has just become the target the window's resolution.
void target_follow_window(Render *render);
// Ends the pass being recorded, before the target changes.
void pass_close(Render *render);
// If a snapshot holds the target's picture, gives the target a new one, and starts a pass that
// copies the old. False on failure.
bool target_unshare(Render *render);
// The pass that drawing goes into. NULL if there is no target.
Pass *pass_current(Render *render);
void pass_drop_source(Render *render, Pass *pass);
bool pass_hold(Render *render, Pass *pass, Resource *resource);
static inline bool pass_use(Render *render, Pass *pass, Resource *resource) {
    return resource->last_pass == pass->serial || pass_hold(render, pass, resource);
}
// False, having failed the frame, if recording that much more would pass the limit.
bool pass_may_record(Render *render, size_t count, size_t item_size);
static inline PassBytes *pass_items(Pass *pass, Layout layout) {
    return layout == LAYOUT_SHAPES ? &pass->indices : &pass->data;
}
static inline size_t pass_bytes(const Pass *pass) {
    return pass->data.count + pass->indices.count + pass->corners.count * sizeof(Vertex) +
           pass->commands.count * sizeof(DrawCommand);
}
// Room at the end of the pass's data, not yet counted in it. NULL on failure.
void *pass_room(Render *render, Pass *pass, size_t count, size_t item_size);
void pass_recycle(Render *render, Pass *pass);
bool serves_screen(const Render *render, const Pass *pass); // Its target is one of the screen's.
bool canvas_pass_uses(const Render *render, const Resource *resource); // One that is waiting.
void passes_regroup(Render *render);                                   // At the end of a frame.
void passes_prune(Render *render);
// Whether the queue holds so much that it should run, though nothing needs its pixels yet.
bool passes_overflow(const Render *render);
// Runs the queue if GL is running, and empties it either way.
void passes_flush(Render *render);
void passes_free(Render *render);

// command.c

// Of one item.
static const size_t layout_sizes[LAYOUT_COUNT] = {
    sizeof(Quad),   sizeof(ExtraQuad),  sizeof(Vec2),    sizeof(Speck),
    sizeof(Vertex), sizeof(MeshVertex), sizeof(uint32_t)};

// A command with the pen's state, just past the last of the pass. NULL if nothing can be drawn.
DrawCommand *command_prepare(Render *render, Layout layout, Image texture);
// Adds the prepared command, under the pen's transform and with a tint. `stamp` may be NULL.
bool command_add(Render *render, Color tint, const Quad *stamp);
// Makes `open` a command that takes such items, with room for them.
bool command_open(Render *render, Layout layout, Image texture, size_t count);
bool command_open_shapes(Render *render, size_t corners, size_t indices); // Likewise.
void command_clear_mask(Render *render);

// Whether one draw call could serve the items of both.
static inline bool command_can_join(const DrawCommand *a, const DrawCommand *b) {
    return a->baked && a->layout == b->layout && a->state == b->state &&
           a->image.resource == b->image.resource && a->normal_map == b->normal_map &&
           a->image.sampling.filter == b->image.sampling.filter &&
           a->image.sampling.wrap == b->image.sampling.wrap;
}

static inline Quad quad_transformed(Quad quad, Transform transform) {
    quad.corner = transform_point(transform, quad.corner);
    quad.across = transform_vector(transform, quad.across);
    quad.down = transform_vector(transform, quad.down);
    return quad;
}

static inline bool image_equal(Image a, Image b) {
    return a.kind == b.kind && handle_equal(a.handle, b.handle);
}

static inline void count_items(Render *render, Layout layout, size_t count) {
    if (layout <= LAYOUT_SPECKS)
        render->counting.quads += count;
    else
        render->counting.triangles += count / 3;
}

// Counts the items at the end of the pass's into `open`.
static inline void command_extend(Render *render, Layout layout, size_t count) {
    render->open->count += count;
    pass_items(render->pass, layout)->count += count * layout_sizes[layout];
    render->recorded += count * layout_sizes[layout];
    count_items(render, layout, count);
}

static inline bool command_is_open(const Render *render, Layout layout, Image texture) {
    return render->open && render->open->layout == layout &&
           image_equal(texture, render->open_image) &&
           render->open_revision == assets_table(render->assets)->revision;
}

// Room for items that have the pen's transform and colour in them. They count as drawn.
static inline void *command_append(Render *render, Layout layout, Image texture, size_t count) {
    bool ready =
        command_is_open(render, layout, texture) &&
        render->pass->data.count + count * layout_sizes[layout] < render->pass->data.capacity;
    if (UNLIKELY(!ready) && !command_open(render, layout, texture, count)) return NULL;
    void *room = render->pass->data.items + render->pass->data.count;
    command_extend(render, layout, count);
    return room;
}

// Where the next corner and index of a shape go.
typedef struct {
    Vertex *corner;
    uint32_t *index;
    uint32_t first; // The index of the shape's first corner.
} ShapeRoom;

// Room for at most so many, which have the pen's transform and colour in them.
static inline bool shape_begin(Render *render, size_t corners, size_t indices, ShapeRoom *out) {
    const Pass *pass = render->pass;
    bool ready = command_is_open(render, LAYOUT_SHAPES, (Image){0}) &&
                 pass->corners.count + corners <= pass->corners.capacity &&
                 pass->indices.count + indices * sizeof(uint32_t) <= pass->indices.capacity;
    if (UNLIKELY(!ready) && !command_open_shapes(render, corners, indices)) return false;
    pass = render->pass;
    *out = (ShapeRoom){pass->corners.items + pass->corners.count,
                       (void *)(pass->indices.items + pass->indices.count),
                       (uint32_t)pass->corners.count};
    return true;
}

// Counts what has been written as drawn.
static inline void shape_end(Render *render, ShapeRoom room) {
    Pass *pass = render->pass;
    size_t corners = (size_t)(room.corner - pass->corners.items) - room.first;
    size_t index_bytes =
        (size_t)((uint8_t *)room.index - pass->indices.items) - pass->indices.count;
    pass->corners.count += corners;
    render->open->corner_count += corners;
    render->recorded += corners * sizeof(Vertex);
    command_extend(render, LAYOUT_SHAPES, index_bytes / sizeof(uint32_t));
}

// regroup.c

size_t pass_regroup(Regrouping *memory, Pass *pass); // Returns how many commands it saved.
void regrouping_free(Regrouping *memory);

// mesh.c

void viewpoint_projection(const Viewpoint *view, Vec2 size, float out[16]);
// The part of the plane at `depth` that shows where `seen` does at depth 0.
Rect viewpoint_visible(const Viewpoint *view, Vec2 size, float depth, Rect seen);

// shading.c

// Fills in what has been sent to a loaded shader, and leaves the rest of both arrays as it is.
void uniforms_read(const Render *render, Handle shader, Image *images, UniformValue *values);
// Replaces a rectangle of the target with an image, through a shader or a stock one or neither. It
// ignores the pen.
void cover_target(Render *render, Resource *image, Handle shader, const Stock *stock, Rect rect,
                  Filter filter);
// Replaces all that is on the target with itself, likewise.
void post_through(Render *render, Handle shader, const Stock *stock);

// stock.c

// The parts of assets/shaders/stock.glsl. Those that are bits may be combined.
enum {
    STOCK_BLOOM = 1,
    STOCK_GRADE = 2,
    STOCK_PALETTE = 4,
    STOCK_VIGNETTE = 8,
    STOCK_CRT = 16,
    STOCK_REPLACED = 32, // The picture comes from the last image.
    STOCK_BRIGHT = 64,
    STOCK_BLUR,
    STOCK_SHIFT,
    STOCK_LAMP,
    STOCK_BUMPY_LAMP,
    STOCK_LIT,
    STOCK_MIX,
};

Resource *stock_shader(Render *render, unsigned parts); // NULL on failure.
// A canvas that is the caller's until it is given back. NULL on failure.
Resource *scratch_take(Render *render, int width, int height, TexelFormat format);
void scratch_give_back(Render *render, const Resource *canvas);
// Draws on a scratch canvas from now on, or with NULL on the target again.
void scratch_target(Render *render, Resource *canvas);
void scratch_expire(Render *render); // Once a frame.
void stock_free(Render *render);

// lighting.c

void lighting_free(Render *render);

// repeat.c

// Call once before each presenting. After one that goes ahead, update `shown.changes`.
bool frame_repeats(Render *render);

// device.c

void texels_premultiply(uint8_t *restrict to, const uint8_t *restrict from, size_t bytes);
bool device_start(Render *render, const Window *window, Error *err);
// Forgets all that was in the context, which the caller destroys.
void device_forget(Render *render);
void device_release(Render *render, Resource *resource);
// Binds a texture or canvas to the active unit, and uploads up to `most_rows` of what it lacks.
bool device_bind_image(Render *render, Resource *resource, int most_rows);
bool device_bind_target(Render *render, Resource *canvas, bool with_depth);
void device_bind_geometry(Render *render, Resource *resource);

// program.c

// `shader` may be NULL. Returns NULL if it does not compile.
Program *program_get(Render *render, Resource *shader, Layout layout, unsigned variant, Error *err);
bool program_check_portable(Render *render, const Shader *shader, Error *err);
void programs_free(Render *render, Programs *programs);

// execute.c

// Runs each waiting pass on its own target.
void execute_queue(Render *render);
// Runs a pass on a part of the window instead.
void execute_on_window(Render *render, const Pass *pass, Rect part);
