// Lays the cels of one Aseprite frame over each other, in the order that the editor does.
#include "assets/image/aseprite.h"

#include "core/sort.h"

#include <string.h>

typedef struct {
    Aseprite *sprite;
    const AseFrame *frame;
    const AseCel **cels; // By layer.
    int only;
    Error *err;
} Flattening;

typedef struct {
    int layer, order, z_index;
} Stacked;

static int compare_stacked(const void *left, const void *right) {
    const Stacked *a = left, *b = right;
    return a->order != b->order ? a->order - b->order : a->z_index - b->z_index;
}

static bool is_shown(const Flattening *f, int index) {
    const AseLayer *layers = f->sprite->layers.items;
    for (; index != f->only; index = layers[index].parent)
        if (index == ASE_NONE || !layers[index].visible || layers[index].reference) return false;
    return true;
}

// The stored pixel at a place within a cel of tiles, or NULL where there is none.
static const uint8_t *tile_pixel(const Flattening *f, const AseCel *cel, const AseTileset *set,
                                 Bytes tiles, int x, int y) {
    Reader in = reader_of(tiles);
    reader_seek(&in, ((uint64_t)(y / set->height) * cel->width + x / set->width) * 4);
    uint32_t tile = reader_u32(&in), id = tile & cel->masks.id;
    if (id >= set->count || (id == 0 && set->zero_is_empty)) return NULL;
    int u = x % set->width, v = y % set->height;
    if (tile & cel->masks.flip_x) u = set->width - 1 - u;
    if (tile & cel->masks.flip_y) v = set->height - 1 - v;
    bool swapped = tile & cel->masks.flip_diagonal;
    int column = swapped ? v : u, row = swapped ? u : v;
    if (column >= set->width || row >= set->height) return NULL;
    size_t at = ((size_t)id * set->height + row) * set->width + column;
    return set->pixels + at * f->sprite->pixel_bytes;
}

static void paint(const Flattening *f, const AseCel *cel, const AseTileset *set, Bytes data,
                  Texture *canvas) {
    const Aseprite *sprite = f->sprite;
    const AseLayer *layer = &sprite->layers.items[cel->layer];
    int opacity = aseprite_times(cel->opacity, layer->opacity);
    int right = MIN(cel->x + cel->width * (set ? set->width : 1), canvas->width);
    int bottom = MIN(cel->y + cel->height * (set ? set->height : 1), canvas->height);
    for (int y = MAX(cel->y, 0); y < bottom; y++) {
        for (int x = MAX(cel->x, 0); x < right; x++) {
            int u = x - cel->x, v = y - cel->y;
            const uint8_t *pixel =
                set ? tile_pixel(f, cel, set, data, u, v)
                    : data.data + ((size_t)v * cel->width + u) * sprite->pixel_bytes;
            if (!pixel) continue;
            uint8_t grey[4];
            if (sprite->pixel_bytes == 1) {
                if (*pixel == sprite->transparent_index && !layer->background) continue;
                pixel = f->frame->palette->colors[*pixel];
            } else if (sprite->pixel_bytes == 2) {
                grey[0] = grey[1] = grey[2] = pixel[0], grey[3] = pixel[1];
                pixel = grey;
            }
            aseprite_blend(canvas->pixels + ((size_t)y * canvas->width + x) * 4, pixel,
                           layer->blend_mode, opacity);
        }
    }
}

static bool draw_cel(const Flattening *f, const AseCel *cel, Texture *canvas) {
    Aseprite *sprite = f->sprite;
    int64_t count = (int64_t)cel->width * cel->height, work = count;
    const AseTileset *set = NULL;
    if (cel->tiles) {
        ARRAY_EACH (const AseTileset, each, &sprite->tilesets)
            if (each->id == sprite->layers.items[cel->layer].tileset) set = each;
        if (!set || !set->pixels) return error_set(f->err, "its tileset is not in this file");
        work += (int64_t)sprite->tilesets.count +
                MIN(count * set->width * set->height, (int64_t)canvas->width * canvas->height);
    }
    if (!aseprite_spend(sprite, work, f->err)) return false;
    if (!cel->compressed) {
        paint(f, cel, NULL, cel->data, canvas);
        return true;
    }
    size_t size = (size_t)count * (size_t)(set ? 4 : sprite->pixel_bytes);
    uint8_t *unpacked = malloc(size);
    bool ok = unpacked ? aseprite_inflate(cel->data, unpacked, size, f->err)
                       : error_out_of_memory(f->err);
    if (ok) paint(f, cel, set, (Bytes){unpacked, size}, canvas);
    free(unpacked);
    return ok;
}

static bool draw_members(const Flattening *f, int group, Texture *canvas);

static bool draw_group(const Flattening *f, int index, Texture *canvas) {
    const AseLayer *group = &f->sprite->layers.items[index];
    Texture own = {0};
    bool ok = aseprite_spend(f->sprite, (int64_t)canvas->width * canvas->height, f->err) &&
              texture_allocate(&own, canvas->width, canvas->height, f->err) &&
              draw_members(f, index, &own);
    for (size_t at = 0; ok && at < texture_bytes(&own); at += 4)
        aseprite_blend(canvas->pixels + at, own.pixels + at, group->blend_mode, group->opacity);
    texture_free(&own);
    return ok;
}

// Unless groups blend, they only hide their members, and all layers make one stack.
static bool draw_members(const Flattening *f, int group, Texture *canvas) {
    Aseprite *sprite = f->sprite;
    ARRAY(Stacked) stack = {0};
    bool ok = aseprite_spend(sprite, 16 * (int64_t)sprite->layers.count, f->err);
    for (int i = 0; ok && i < (int)sprite->layers.count; i++) {
        const AseLayer *layer = &sprite->layers.items[i];
        if (sprite->groups_blend && layer->parent != group) continue;
        int z_index = f->cels[i] ? f->cels[i]->z_index : 0;
        // The background stays at the bottom, wherever the others move.
        int order = layer->background ? INT16_MIN - 1 : (int)stack.count + z_index;
        ok = ARRAY_PUSH(&stack, (Stacked){i, order, z_index}) || error_out_of_memory(f->err);
    }
    sort_stable(stack.items, stack.count, sizeof *stack.items, compare_stacked);
    ARRAY_EACH (const Stacked, each, &stack) {
        const AseLayer *layer = &sprite->layers.items[each->layer];
        if (!ok || !is_shown(f, each->layer)) continue;
        if (f->cels[each->layer])
            ok = draw_cel(f, f->cels[each->layer], canvas) ||
                 error_prefix(f->err, "the layer '%s'", layer->name);
        else if (layer->group && sprite->groups_blend)
            ok = draw_group(f, each->layer, canvas);
    }
    ARRAY_FREE(&stack);
    return ok;
}

bool aseprite_flatten(Aseprite *sprite, size_t frame, int only, Texture *out, Error *err) {
    if (!texture_allocate(out, sprite->width, sprite->height, err)) return false;
    Flattening f = {sprite, &sprite->frames.items[frame],
                    (const AseCel **)calloc(sprite->layers.count + 1, sizeof *f.cels), only, err};
    for (size_t i = 0; f.cels && i < f.frame->cel_count; i++) {
        const AseCel *cel = &sprite->cels.items[f.frame->first_cel + i];
        f.cels[cel->layer] = cel;
    }
    int top = only == ASE_NONE ? ASE_NONE : sprite->layers.items[only].parent;
    bool ok = f.cels ? draw_members(&f, top, out) : error_out_of_memory(err);
    free((void *)f.cels);
    if (!ok) texture_free(out);
    return ok || error_prefix(err, "frame %zu", frame + 1);
}
