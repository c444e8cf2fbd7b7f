#include "map/draw.h"

#include "map/paint.h"
#include "render/mixing.h"

enum {
    MAX_PATCHES = 64,
    SETTLING_DRAWS = 4, // A patch becomes a batch once it has served this many draws.
    FEWEST_QUADS = 256, // Fewer are cheaper to draw afresh, as they can share a draw call.
    SMALL_CHUNKS = 6,   // A grid of no more is one patch, so that scrolling never rebuilds it.
};

// How far a patch reaches past the view, as a share of the view's size: on the sides towards which
// the view is moving, and on the others.
#define LEAD 0.25F
#define TRAIL 0.03F
#define EVERYWHERE ((Rect){-0x1p30F, -0x1p30F, 0x1p31F, 0x1p31F})

// An area of a layer around a recent view. Views that change too fast for a batch to pay, or that
// hold animated tiles, are drawn afresh each time.
typedef struct {
    const MapLayer *layer; // NULL: unused.
    uint32_t changes;      // Of the layer.
    Rect area;
    Vec2 first_middle; // Of the view that it was made for.
    uint64_t draws, last_use;
    Handle batch; // May be {0}.
    MapRuns runs;
} Patch;

struct MapCache {
    const Assets *assets;
    uint32_t assets_revision;
    uint64_t uses;
    Patch patches[MAX_PATCHES];
    MapRecording recording;
};

MapCache *map_cache_create(const Assets *assets) {
    MapCache *cache = calloc(1, sizeof *cache);
    if (cache) cache->assets = assets;
    return cache;
}

static void drop_patch(Patch *patch, Render *render) {
    if (!handle_is_none(patch->batch)) render_batch_destroy(render, patch->batch);
    *patch = (Patch){0};
}

void map_cache_destroy(MapCache *cache, Render *render) {
    if (!cache) return;
    for (int i = 0; i < MAX_PATCHES; i++) drop_patch(&cache->patches[i], render);
    ARRAY_FREE(&cache->recording.quads);
    free(cache);
}

// Patches

static bool contains(Rect outer, Rect inner) {
    return inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width &&
           inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
}

static Vec2 middle_of(Rect rect) {
    return (Vec2){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static bool is_small(const MapLayer *layer) {
    CellRange span = layer->grid.span;
    return layer->kind != LAYER_OBJECTS &&
           (span.right - span.left) * (span.bottom - span.top) <= SMALL_CHUNKS;
}

static bool serves(const Patch *patch, const MapLayer *layer, Rect view) {
    // One that was made for a far wider view would cost more than is visible.
    return patch->changes == layer->changes && contains(patch->area, view) &&
           (is_small(layer) || patch->area.width <= 2 * view.width);
}

// `moved` is how far the view has gone from the patch before.
static Rect area_around(Rect view, Vec2 moved) {
    Vec2 before = {moved.x < 0 ? LEAD : TRAIL, moved.y < 0 ? LEAD : TRAIL};
    Vec2 after = {moved.x > 0 ? LEAD : TRAIL, moved.y > 0 ? LEAD : TRAIL};
    return (Rect){view.x - before.x * view.width, view.y - before.y * view.height,
                  view.width * (1 + before.x + after.x), view.height * (1 + before.y + after.y)};
}

static Patch *find_patch(MapCache *cache, Render *render, const MapLayer *layer, Rect view) {
    Patch *oldest = cache->patches, *outgrown = NULL;
    Vec2 middle = middle_of(view);
    for (Patch *patch = cache->patches; patch < cache->patches + MAX_PATCHES; patch++) {
        if (patch->last_use < oldest->last_use) oldest = patch;
        if (patch->layer != layer) continue;
        if (serves(patch, layer, view)) return patch;
        // A patch elsewhere may belong to another view, such as a second player's.
        if (contains(patch->area, (Rect){middle.x, middle.y})) outgrown = patch;
    }
    Patch *patch = outgrown ? outgrown : oldest, next = {layer, layer->changes, EVERYWHERE, middle};
    Vec2 moved = {0};
    if (outgrown && outgrown->changes == layer->changes) {
        moved = vec2_sub(middle, outgrown->first_middle);
        // Its scrolling has been slow enough so far, so the next patch need not prove itself.
        if (outgrown->draws > 3 * SETTLING_DRAWS) next.draws = SETTLING_DRAWS - 1;
    }
    if (!is_small(layer)) next.area = area_around(view, moved);
    drop_patch(patch, render);
    *patch = next;
    return patch;
}

static void record_patch(MapCache *cache, Render *render, const Map *map, Patch *patch) {
    MapRecording *recording = &cache->recording;
    recording->quads.count = recording->runs.count = 0;
    recording->spoiled = false;
    map_paint_layer(render, map, patch->layer, patch->area, 0, recording);
    Error err;
    Handle batch;
    if (recording->spoiled || recording->quads.count < FEWEST_QUADS ||
        !render_batch_create(render, recording->quads.items, recording->quads.count, &batch, &err))
        return;
    patch->batch = batch;
    patch->runs = recording->runs;
}

// False if the layer is to be drawn afresh.
static bool draw_patch(MapCache *cache, Render *render, const Map *map, const MapLayer *layer,
                       Rect view) {
    // Any change may have freed a layer that a patch points to.
    if (cache->assets_revision != assets_table(cache->assets)->revision) {
        cache->assets_revision = assets_table(cache->assets)->revision;
        for (int i = 0; i < MAX_PATCHES; i++) drop_patch(&cache->patches[i], render);
    }
    Patch *patch = find_patch(cache, render, layer, view);
    patch->last_use = ++cache->uses;
    if (++patch->draws == SETTLING_DRAWS) record_patch(cache, render, map, patch);
    size_t first = 0;
    for (const MapRun *run = patch->runs.items; run < patch->runs.items + patch->runs.count;
         run++) {
        render_batch(render, patch->batch, run->image, first, run->count);
        first += run->count;
    }
    return first > 0;
}

// Layers

// A layer is where its file puts it while the middle of the view is at the map's parallax origin.
static Vec2 layer_position(const Render *render, const Map *map, const MapLayer *layer, Vec2 at) {
    Vec2 position = vec2_add(at, vec2_scale(layer->offset, layer->scale));
    if (layer->parallax.x == 1 && layer->parallax.y == 1) return position;
    Vec2 origin = layer->recedes ? at : vec2_add(at, map->parallax_origin);
    Vec2 moved = vec2_sub(middle_of(render_visible(render)), origin);
    return vec2_add(position,
                    (Vec2){moved.x * (1 - layer->parallax.x), moved.y * (1 - layer->parallax.y)});
}

void render_map_layer(Render *render, MapCache *cache, const Map *map, const MapLayer *layer,
                      Vec2 at, double time) {
    Transform transform = render_transform(render);
    Color color = render_color(render), tint = layer->tint;
    // With the position in the transform, neighbours' corners are the same whole numbers.
    Vec2 position = layer_position(render, map, layer, at);
    Transform placed = transform_translate(transform, position.x, position.y);
    if (layer->scale != 1)
        placed = transform_multiply(placed, (Transform){layer->scale, 0, 0, layer->scale, 0, 0});
    render_set_transform(render, placed);
    Blend blend = render_blend(render);
    bool mixes = layer->blend >= MAP_FIRST_MIXING;
    if (mixes)
        render_begin_mixing(render, (Mixing)(layer->blend - MAP_FIRST_MIXING));
    else if (layer->blend != MAP_NORMAL)
        render_set_blend(
            render, (Blend[]){BLEND_ADD, BLEND_MULTIPLY, BLEND_SCREEN}[layer->blend - MAP_ADD]);
    render_set_color(
        render, (Color){color.r * tint.r, color.g * tint.g, color.b * tint.b, color.a * tint.a});
    Rect view = render_visible(render);
    if (view.width > 0 && view.height > 0 &&
        (layer->kind == LAYER_IMAGE || !draw_patch(cache, render, map, layer, view)))
        map_paint_layer(render, map, layer, view, time, NULL);
    if (mixes) render_end_mixing(render);
    if (layer->blend != MAP_NORMAL) render_set_blend(render, blend);
    render_set_color(render, color);
    render_set_transform(render, transform);
}

void render_map_tile(Render *render, const Map *map, TileCell cell, Vec2 at, double time) {
    map_paint_tile(render, map, cell, at, time);
}
