#include "render/marks.h"

#include "render/internal.h"

enum { RESOURCE_OVERHEAD = 4096 }; // A guess at what the driver keeps for one.

void image_mark(Image image, MarkSet *marks) {
    if (image.kind != IMAGE_NONE)
        marks_add(marks, image.kind == IMAGE_CANVAS ? MARK_DRAWABLE : MARK_ASSET, image.handle);
}

void render_mark(const Render *render, MarkSet *marks) {
    image_mark(render->canvas, marks);
    marks_add(marks, MARK_ASSET, render->pen.shader);
    for (int i = 0; i < render->push_count; i++)
        marks_add(marks, MARK_ASSET, render->pushed[i].shader);
    for (uint32_t i = 0; i < render->state->settings.count; i++) {
        const AssetSettings *settings = &render->state->settings.items[i];
        if (!assets_entry(render->assets, (Handle){i, settings->generation})) continue;
        marks_add(marks, MARK_ASSET, settings->normal_map);
        ARRAY_EACH (const SentUniform, sent, &settings->sent) image_mark(sent->image, marks);
    }
}

size_t render_made_memory(const Render *render) {
    return render->state->drawable_bytes + (size_t)render->state->pool.live * RESOURCE_OVERHEAD;
}
