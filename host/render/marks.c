#include "render/marks.h"

#include "render/internal.h"

enum { RESOURCE_OVERHEAD = 4096 }; // A guess at what the driver keeps for one.

void image_mark(Image image, MarkSet *marks) {
    if (image.kind != IMAGE_NONE)
        marks_add(marks, image.kind == IMAGE_OWNED ? MARK_DRAWABLE : MARK_ASSET, image.handle);
}

void render_mark(const Render *render, MarkSet *marks) {
    image_mark(render->canvas, marks);
    marks_add(marks, MARK_ASSET, render->pen.shader);
    for (int i = 0; i < render->push_count; i++)
        marks_add(marks, MARK_ASSET, render->pushed[i].shader);
    for (uint32_t i = 0; i < render->asset_slots.count; i++) {
        const Slot *slot = &render->asset_slots.items[i];
        if (!slot->resource || slot->resource->kind != RESOURCE_SHADER ||
            !assets_entry(render->assets, (Handle){i, slot->generation}))
            continue;
        const Shading *shading = slot->resource->own;
        for (int k = 0; k < SHADER_MAX_IMAGES; k++) image_mark(shading->images[k], marks);
    }
}

size_t render_made_memory(const Render *render) {
    return render->made_bytes + render->made_count * RESOURCE_OVERHEAD;
}
