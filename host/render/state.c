// The renderer's part of the simulation: the table of canvases and geometries, and assets'
// settings.
#include "render/internal.h"

static void destroy_pinned(Shared *shared) {
    PinnedSlot *pinned = (PinnedSlot *)shared;
    slot_empty(pinned->render, &pinned->slot);
    free(pinned);
}

bool drawable_pin(Render *render, Drawable *drawable, Resource *resource) {
    PinnedSlot *pinned = resource ? malloc(sizeof *pinned) : NULL;
    if (!pinned) {
        resource_retire(render, resource);
        return false;
    }
    *pinned = (PinnedSlot){.render = render, .slot.resource = resource};
    shared_start(&pinned->shared, destroy_pinned);
    pinned->shared.bytes = drawable->bytes;
    Region *region = region_of(render->state);
    Handle pin;
    bool ok = region_pin(region, &pinned->shared, &pin);
    if (ok) {
        region_unpin(region, drawable->pin);
        drawable->pin = pin;
        drawable->pinned = pinned;
    }
    shared_drop(&pinned->shared);
    return ok;
}

bool drawable_check_room(const Render *render, size_t bytes, Error *err) {
    const RenderState *state = render->state;
    if (state->pool.live < RENDER_MAX_MADE &&
        bytes <= RENDER_MAX_MADE_BYTES - state->drawable_bytes)
        return true;
    return error_set(err,
                     "canvases and geometries would pass the limit of %d, or of %zu MiB together; "
                     "destroy those no longer needed",
                     RENDER_MAX_MADE, RENDER_MAX_MADE_BYTES >> 20);
}

bool drawable_add(Render *render, Resource *resource, size_t bytes, Handle *out, Error *err) {
    RenderState *state = render->state;
    Drawable drawable = {.bytes = bytes};
    if (!drawable_pin(render, &drawable, resource) ||
        !ARRAY_RESERVE(&state->drawables, state->pool.slots.count + 1) ||
        !pool_claim(&state->pool, out)) {
        region_unpin(region_of(state), drawable.pin);
        return error_out_of_memory(err);
    }
    state->drawables.items[out->slot] = drawable;
    state->drawable_bytes += bytes;
    return true;
}

void render_drawable_destroy(Render *render, Handle drawable) {
    const Drawable *found = drawable_find(render, drawable);
    if (!found) return;
    if (image_equal((Image){IMAGE_CANVAS, drawable}, render->canvas))
        render_set_canvas(render, (Image){0});
    pen_changed(render); // A snapshot may keep the resource, but it must not be drawn again.
    render->state->drawable_bytes -= found->bytes;
    region_unpin(region_of(render->state), found->pin);
    pool_release(&render->state->pool, drawable);
}

// Settings

AssetSettings *settings_claim(Render *render, Handle asset) {
    RenderState *state = render->state;
    if (!ARRAY_RESERVE(&state->settings, asset.slot + 1)) return NULL;
    state->settings.count = MAX(state->settings.count, asset.slot + 1);
    AssetSettings *settings = &state->settings.items[asset.slot];
    if (settings->generation == asset.generation) return settings;
    ARRAY_EACH (SentUniform, sent, &settings->sent) {
        buffer_free(&sent->name);
        ARRAY_FREE(&sent->values);
    }
    ARRAY_FREE(&settings->sent);
    *settings = (AssetSettings){.generation = asset.generation};
    return settings;
}

static Sampling *change_sampling(Render *render, Image texture, Error *err) {
    pen_changed(render);
    if (texture.kind == IMAGE_OWNED || !image_slot(render, texture))
        return NULL_WITH_ERROR(err, "the image is not a live texture or canvas");
    if (texture.kind == IMAGE_CANVAS) return &drawable_find(render, texture.handle)->sampling;
    AssetSettings *settings = settings_claim(render, texture.handle);
    if (!settings) error_out_of_memory(err);
    return settings ? &settings->sampling : NULL;
}

bool render_set_filter(Render *render, Image texture, Filter filter, Error *err) {
    Sampling *sampling = change_sampling(render, texture, err);
    if (sampling) sampling->filter = filter;
    return sampling;
}

bool render_set_wrap(Render *render, Image texture, Wrap wrap, Error *err) {
    Sampling *sampling = change_sampling(render, texture, err);
    if (sampling) sampling->wrap = wrap;
    return sampling;
}
