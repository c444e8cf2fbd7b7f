// What the renderer makes on request: textures, canvases and batches.
#include "render/internal.h"

#include <string.h>

// Takes over the resource, which is NULL if memory ran out.
static Slot *adopt(Render *render, Resource *resource, Handle *out, Error *err) {
    if (!resource || !ARRAY_RESERVE(&render->own_slots, render->pool.slots.count + 1) ||
        !pool_claim(&render->pool, out)) {
        resource_retire(render, resource);
        return NULL_OUT_OF_MEMORY(err);
    }
    render->own_slots.count = render->pool.slots.count;
    Slot *slot = &render->own_slots.items[out->slot];
    *slot = (Slot){.resource = resource};
    return slot;
}

static bool check_size(int width, int height, Error *err) {
    return (MIN(width, height) >= 1 && MAX(width, height) <= RENDER_MAX_TEXTURE_SIZE) ||
           error_set(err, "the size %d by %d is outside the limit of 1 to %d", width, height,
                     RENDER_MAX_TEXTURE_SIZE);
}

bool render_texture_create(Render *render, int width, int height, TexelFormat format, bool smooth,
                           Image *out, Error *err) {
    if (!check_size(width, height, err)) return false;
    *out = (Image){.kind = IMAGE_OWNED};
    Resource *texture = resource_create_image(render, RESOURCE_TEXTURE, width, height, format);
    Slot *slot = adopt(render, texture, &out->handle, err);
    if (slot) slot->filter = smooth ? FILTER_LINEAR : FILTER_NEAREST;
    return slot;
}

void render_texture_destroy(Render *render, Image texture) {
    if (texture.kind == IMAGE_OWNED) render_batch_destroy(render, texture.handle);
}

void render_texture_add(Render *render, Image texture, Texels part, const uint8_t *texels,
                        size_t pitch) {
    const Slot *slot = made_slot(render, texture);
    if (!slot || slot->resource->kind != RESOURCE_TEXTURE) return;
    Resource *own = slot->resource;
    if (part.left >= part.right || part.right > own->width || part.bottom > own->height) return;
    size_t size = resource_texel_size(own);
    for (size_t y = part.top; y < part.bottom; y++, texels += pitch)
        memcpy((uint8_t *)own->own + (y * own->width + part.left) * size, texels,
               (part.right - part.left) * size);
    resource_mark_stale(own, part.top, part.bottom);
    render->changes++;
}

// Canvases

static bool create_canvas(Render *render, int width, int height, TexelFormat format, Image *out,
                          Error *err) {
    size_t bytes = (size_t)width * (size_t)height * texel_size(format);
    if (!check_size(width, height, err) || !drawable_check_room(render, bytes, err)) return false;
    *out = (Image){.kind = IMAGE_CANVAS};
    Resource *canvas = resource_create_image(render, RESOURCE_CANVAS, width, height, format);
    return drawable_add(render, canvas, bytes, &out->handle, err);
}

bool render_canvas_create(Render *render, int width, int height, Image *out, Error *err) {
    return create_canvas(render, width, height, TEXELS_RGBA, out, err);
}

bool render_float_canvas_create(Render *render, int width, int height, Image *out, Error *err) {
    return create_canvas(render, width, height, TEXELS_HALVES, out, err);
}

bool render_canvas_is_float(const Render *render, Image canvas) {
    const Slot *slot = made_slot(render, canvas);
    return slot && slot->resource->format == TEXELS_HALVES;
}

void render_set_canvas(Render *render, Image canvas) {
    const Slot *slot = made_slot(render, canvas);
    if (!slot || slot->resource->kind != RESOURCE_CANVAS) canvas = (Image){0};
    if (image_equal(canvas, render->canvas)) return;
    pass_close(render);
    render->canvas = canvas;
    target_follow_window(render);
}

Image render_canvas(const Render *render) { return render->canvas; }
bool render_on_canvas(const Render *render) { return render->canvas.kind != IMAGE_NONE; }

bool render_write_canvas(Render *render, Image canvas, Texels part, Bytes rgba, Error *err) {
    int width = part.right - part.left, height = part.bottom - part.top;
    if (!check_size(width, height, err)) return false;
    if (rgba.size != (size_t)width * height * 4)
        return error_set(err, "%d by %d pixels take %d bytes, got %zu", width, height,
                         width * height * 4, rgba.size);
    Resource *texture = resource_create_image(render, RESOURCE_TEXTURE, width, height, TEXELS_RGBA);
    if (!texture) return error_out_of_memory(err);
    texels_premultiply(texture->own, rgba.data, rgba.size);
    Image before = render->canvas;
    render_set_canvas(render, canvas);
    if (render_on_canvas(render)) {
        cover_target(render, texture, (Handle){0}, NULL, (Rect){part.left, part.top, width, height},
                     FILTER_NEAREST);
        render->recorded += rgba.size;
        if (render->pass) render->pass->held_bytes += rgba.size;
    }
    render_set_canvas(render, before);
    resource_retire(render, texture);
    return true;
}

// Batches

static Resource *create_batch(Render *render, Layout layout, const void *items, size_t count,
                              const float *extra) {
    size_t bytes = count * layout_sizes[layout], extra_bytes = extra ? count * sizeof(float[4]) : 0;
    Resource *batch = resource_create(render, RESOURCE_BATCH);
    if (!batch) return NULL;
    batch->layout = layout;
    batch->count = count;
    batch->has_extra = extra;
    batch->own = malloc(bytes + extra_bytes + 1);
    if (!batch->own) {
        resource_drop(render, batch);
        return NULL;
    }
    if (count) memcpy(batch->own, items, bytes);
    if (extra) memcpy((uint8_t *)batch->own + bytes, extra, extra_bytes);
    return batch;
}

bool render_batch_create(Render *render, const Quad *quads, size_t count, Handle *out, Error *err) {
    if (count > RENDER_MAX_RECORDED / sizeof *quads)
        return error_set(err, "a batch is over the limit of %u MiB", RENDER_MAX_RECORDED >> 20);
    return adopt(render, create_batch(render, LAYOUT_QUADS, quads, count, NULL), out, err);
}

bool render_geometry_create(Render *render, const Vertex *vertices, const float *extra,
                            size_t count, Handle *out, Error *err) {
    if (count == 0 || count % 3)
        return error_set(err, "%zu vertices do not make whole triangles", count);
    size_t bytes = count * (sizeof *vertices + (extra ? sizeof(float[4]) : 0));
    return drawable_check_room(render, bytes, err) &&
           drawable_add(render, create_batch(render, LAYOUT_VERTICES, vertices, count, extra),
                        bytes, out, err);
}

void render_batch_destroy(Render *render, Handle batch) {
    Slot *slot = own_slot(render, batch);
    if (!slot) return;
    if (image_equal((Image){IMAGE_OWNED, batch}, render->canvas))
        render_set_canvas(render, (Image){0});
    slot_empty(render, slot);
    pool_release(&render->pool, batch);
}

static void draw_batch(Render *render, Resource *geometry, Image texture, size_t first,
                       size_t count) {
    if (first >= geometry->count || count == 0) return;
    DrawCommand *command = command_prepare(render, geometry->layout, texture);
    if (!command || !pass_use(render, render->pass, geometry)) return;
    command->geometry = geometry;
    command->offset = first * layout_sizes[geometry->layout];
    command->count = MIN(count, geometry->count - first);
    command->clamp = true;
    command_add(render, render->pen.color, NULL);
}

void render_batch(Render *render, Handle batch, Image texture, size_t first, size_t count) {
    const Slot *slot = own_slot(render, batch);
    if (slot) draw_batch(render, slot->resource, texture, first, count);
}

void render_geometry(Render *render, Handle geometry, Image texture) {
    const Drawable *found = drawable_find(render, geometry);
    if (found) draw_batch(render, found->pinned->slot.resource, texture, 0, SIZE_MAX);
}

size_t render_geometry_size(const Render *render, Handle geometry) {
    const Drawable *found = drawable_find(render, geometry);
    return found ? found->pinned->slot.resource->count : 0;
}
