// The lifetimes of resources: copies of assets by slot, and the renderer's own by handle.
#include "assets/sheet.h"
#include "render/internal.h"

#include <string.h>

Resource *resource_create(Render *render, ResourceKind kind) {
    Resource *resource = malloc(sizeof *resource);
    if (!resource) return NULL;
    *resource = (Resource){.kind = kind, .references = 1, .next = render->resources};
    if (resource->next) resource->next->previous = resource;
    render->changes++;
    return render->resources = resource;
}

Resource *resource_create_image(Render *render, ResourceKind kind, int width, int height,
                                TexelFormat format) {
    Resource *image = resource_create(render, kind);
    if (!image) return NULL;
    image->width = width;
    image->height = height;
    image->format = format;
    if (kind == RESOURCE_CANVAS) return image;
    image->own = calloc((size_t)width * height, resource_texel_size(image));
    if (image->own) return image;
    resource_drop(render, image);
    return NULL;
}

void resource_drop(Render *render, Resource *resource) {
    if (--resource->references > 0) return;
    device_release(render, resource);
    *(resource->previous ? &resource->previous->next : &render->resources) = resource->next;
    if (resource->next) resource->next->previous = resource->previous;
    asset_hold_drop(resource->hold);
    free(resource->own);
    free(resource);
}

void resource_retire(Render *render, Resource *resource) {
    if (!resource) return;
    resource->retired = true;
    resource_drop(render, resource);
    pen_changed(render);
}

void resource_mark_stale(Resource *resource, int top, int bottom) {
    bool fresh = resource->stale_top >= resource->stale_bottom;
    resource->stale_top = fresh ? top : MIN(top, resource->stale_top);
    resource->stale_bottom = fresh ? bottom : MAX(bottom, resource->stale_bottom);
}

void slot_empty(Render *render, Slot *slot) {
    resource_retire(render, slot->resource);
    resource_retire(render, slot->spare);
    resource_retire(render, slot->normals);
    *slot = (Slot){0};
}

static const AssetKind *asset_kind_of(ResourceKind kind) {
    return kind == RESOURCE_TEXTURE ? &texture_kind
           : kind == RESOURCE_MESH  ? &mesh_kind
                                    : &shader_kind;
}

// Edited pixels lie in the simulation, and may change or go before a waiting pass has used them.
static bool copy_edited_pixels(Resource *copy, const Texture *edited) {
    if (!copy->own) copy->own = malloc(sizeof *edited + texture_bytes(edited));
    Texture *kept = copy->own;
    if (!kept) return false;
    *kept = (Texture){edited->width, edited->height, (uint8_t *)(kept + 1)};
    memcpy(kept->pixels, edited->pixels, texture_bytes(edited));
    copy->asset = kept;
    return true;
}

static bool can_refill(const Render *render, const Resource *copy, const Texture *edited) {
    return copy && copy->kind == RESOURCE_TEXTURE && copy->own && copy->width == edited->width &&
           copy->height == edited->height && !canvas_pass_uses(render, copy);
}

static Resource *copy_asset(Render *render, Handle asset, ResourceKind kind) {
    Resource *copy = resource_create(render, kind);
    if (!copy) return NULL;
    const AssetEntry *entry = assets_entry(render->assets, asset);
    copy->hold = entry->edited ? NULL : assets_hold(render->assets, asset);
    copy->asset = entry->data;
    if (kind == RESOURCE_TEXTURE) {
        copy->width = ((const Texture *)copy->asset)->width;
        copy->height = ((const Texture *)copy->asset)->height;
    }
    if (!entry->edited || copy_edited_pixels(copy, entry->data)) return copy;
    resource_drop(render, copy);
    return NULL;
}

Slot *asset_slot(Render *render, Handle asset, ResourceKind kind) {
    const AssetEntry *entry = assets_entry(render->assets, asset);
    if (!entry || !entry->data || entry->kind != asset_kind_of(kind)) return NULL;
    if (!ARRAY_RESERVE(&render->asset_slots, asset.slot + 1)) {
        render_out_of_memory(render);
        return NULL;
    }
    render->asset_slots.count = MAX(render->asset_slots.count, asset.slot + 1);
    Slot *slot = &render->asset_slots.items[asset.slot];
    if (slot->generation != asset.generation) slot_empty(render, slot);
    slot->generation = asset.generation;

    Resource *copy = slot->resource;
    if (copy && copy->revision == entry->revision) return slot;
    if (entry->edited && can_refill(render, copy, entry->data)) {
        copy_edited_pixels(copy, entry->data);
        resource_mark_stale(copy, 0, copy->height);
        render->changes++;
    } else {
        copy = copy_asset(render, asset, kind);
        if (!copy) {
            render_out_of_memory(render);
            return NULL;
        }
        resource_retire(render, slot->resource);
        slot->resource = copy;
    }
    copy->revision = entry->revision;
    return slot;
}

Slot *own_slot(const Render *render, Handle handle) {
    return pool_alive(&render->pool, handle) ? &render->own_slots.items[handle.slot] : NULL;
}

Slot *made_slot(const Render *render, Image image) {
    if (image.kind == IMAGE_OWNED) return own_slot(render, image.handle);
    Drawable *canvas = image.kind == IMAGE_CANVAS ? drawable_find(render, image.handle) : NULL;
    Slot *slot = canvas ? &canvas->pinned->slot : NULL;
    return slot && slot->resource->kind == RESOURCE_CANVAS ? slot : NULL;
}

Slot *image_slot(Render *render, Image texture) {
    return texture.kind == IMAGE_TEXTURE ? asset_slot(render, texture.handle, RESOURCE_TEXTURE)
                                         : made_slot(render, texture);
}

ImageBinding image_binding(Render *render, Image texture) {
    if (texture.kind == IMAGE_NONE) return (ImageBinding){render->white, {FILTER_NEAREST}};
    const Slot *slot = image_slot(render, texture);
    if (!slot) return (ImageBinding){0};
    ImageBinding binding = {slot->resource, {slot->filter}};
    if (texture.kind == IMAGE_TEXTURE) {
        const AssetSettings *settings = settings_find(render, texture.handle);
        if (settings) binding.sampling = settings->sampling;
    } else if (texture.kind == IMAGE_CANVAS) {
        binding.sampling = drawable_find(render, texture.handle)->sampling;
    }
    if (binding.sampling.filter == FILTER_DEFAULT)
        binding.sampling.filter = render->pixel_art ? FILTER_NEAREST : FILTER_LINEAR;
    return binding;
}

void resources_sweep(Render *render) {
    uint32_t revision = assets_table(render->assets)->revision;
    if (revision == render->swept_revision) return;
    render->swept_revision = revision;
    for (uint32_t i = 0; i < render->asset_slots.count; i++) {
        Slot *slot = &render->asset_slots.items[i];
        Handle asset = {i, slot->generation};
        if (!slot->resource || asset_slot(render, asset, slot->resource->kind)) continue;
        resource_retire(render, slot->resource);
        slot->resource = NULL;
    }
}

// Images

// These run for every sprite. They fill `out` member by member: a whole Sprite built on the stack
// and then copied stalls the processor, which cannot forward small stores to a wide load.

static bool whole_sprite(ImageKind kind, Handle handle, int width, int height, Sprite *out) {
    out->texture.kind = kind;
    out->texture.handle = handle;
    out->source = (Texels){0, 0, width, height};
    out->rotated = out->has_origin = false;
    out->trimmed = (Rect){0, 0, width, height};
    out->size = (Vec2){width, height};
    out->origin = (Vec2){0, 0};
    return true;
}

static bool frame_sprite(const Frame *frame, Sprite *out) {
    Rect r = frame->region;
    out->texture.kind = IMAGE_TEXTURE;
    out->texture.handle = frame->texture;
    out->source = (Texels){r.x, r.y, r.x + r.width, r.y + r.height};
    out->rotated = frame->rotated;
    out->trimmed = frame->trim;
    out->size = frame->size;
    out->origin = frame->origin;
    out->has_origin = frame->has_origin;
    return true;
}

bool render_resolve(const Render *render, Image image, Sprite *out) {
    if (image.kind == IMAGE_TEXTURE) {
        const Texture *texture = assets_texture(render->assets, image.handle);
        return texture &&
               whole_sprite(image.kind, image.handle, texture->width, texture->height, out);
    }
    if (image.kind == IMAGE_FRAME) {
        const Frame *frame = assets_frame(render->assets, image.handle);
        return frame && frame_sprite(frame, out);
    }
    const Slot *slot = made_slot(render, image);
    const Resource *own = image.kind == IMAGE_NONE ? render->white : slot ? slot->resource : NULL;
    if (!own) return false;
    whole_sprite(image.kind, image.handle, own->width, own->height, out);
    if (!slot) return true;
    out->size = made_size(render, image, slot);
    out->trimmed = (Rect){0, 0, out->size.x, out->size.y};
    return true;
}
