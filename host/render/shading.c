#include "render/internal.h"

#include <string.h>

Shading *shading_create(const Shader *shader, const Resource *earlier) {
    Shading *shading = calloc(1, sizeof *shading + shader->value_count * sizeof(UniformValue));
    if (!shading || !earlier) return shading;
    const Shading *old = earlier->own;
    for (const ShaderUniform *to = shader->uniforms; to < shader->uniforms + shader->uniform_count;
         to++) {
        const ShaderUniform *from = shader_uniform(earlier->asset, to->name);
        if (!from || from->type != to->type) continue;
        if (to->type->base == UNIFORM_IMAGE)
            shading->images[to->offset] = old->images[from->offset];
        else
            memcpy(shading->values + to->offset, old->values + from->offset,
                   MIN(from->count, to->count) * to->type->size * sizeof(UniformValue));
    }
    return shading;
}

static Shading *change_shading(Render *render, Handle shader) {
    const Slot *slot = asset_slot(render, shader, RESOURCE_SHADER);
    if (handle_equal(shader, render->pen.shader)) pen_changed(render);
    return slot ? slot->resource->own : NULL;
}

void render_send(Render *render, Handle shader, const ShaderUniform *uniform,
                 const UniformValue *values, size_t count) {
    Shading *shading = change_shading(render, shader);
    if (!shading || uniform->type->base == UNIFORM_IMAGE) return;
    count = MIN(count, (size_t)uniform->count * uniform->type->size);
    memcpy(shading->values + uniform->offset, values, count * sizeof *values);
}

void render_send_image(Render *render, Handle shader, const ShaderUniform *uniform, Image texture) {
    Shading *shading = change_shading(render, shader);
    if (shading && uniform->type->base == UNIFORM_IMAGE) shading->images[uniform->offset] = texture;
}

void cover_target(Render *render, Resource *image, Handle shader, Rect rect, Filter filter) {
    Pen pen = render->pen;
    bool whole = fmodf(rect.width, image->width) == 0 && fmodf(rect.height, image->height) == 0;
    render->pen =
        (Pen){.rgba = RGBA_WHITE, .blend = BLEND_REPLACE, .shader = shader, .sharp = !whole};
    pen_changed(render);
    Vec2 size = render_target_size(render);
    if (rect.width == size.x && rect.height == size.y) render_clear(render, (Color){0});
    Quad *quad = render_reserve_quads(render, (Image){0}, 1);
    if (quad && pass_use(render, render->pass, image)) {
        *quad = (Quad){{rect.x, rect.y},
                       {rect.width, 0},
                       {0, rect.height},
                       {0, 0, image->width, image->height},
                       RGBA_WHITE};
        render->reserved.image = (ImageBinding){image, {filter}}; // It may have no handle.
        render_commit(render, 1);
    }
    render->pen = pen;
    pen_changed(render);
}

void render_post(Render *render, Handle shader) {
    Slot *slot = target_slot(render);
    if (!slot) return;
    Resource *picture = slot->resource;
    if (!slot->spare)
        slot->spare = resource_create_image(render, RESOURCE_CANVAS, picture->width,
                                            picture->height, TEXELS_RGBA);
    if (!slot->spare) {
        render_out_of_memory(render);
        return;
    }
    pass_close(render);
    slot->resource = slot->spare;
    slot->spare = picture;
    slot->resource->retired = false;
    picture->retired = true; // Its picture is wanted by the pass below, and no other.
    Vec2 size = render_target_size(render);
    bool crisp = slot->sampling.filter == FILTER_NEAREST ||
                 (slot->sampling.filter == FILTER_DEFAULT && render->pixel_art);
    cover_target(render, picture, shader, (Rect){0, 0, size.x, size.y},
                 crisp ? FILTER_NEAREST : FILTER_LINEAR);
}

bool render_prepare_shader(Render *render, Handle shader, Error *err) {
    if (!render->device.running) return true;
    const Slot *slot = asset_slot(render, shader, RESOURCE_SHADER);
    if (!slot) return true;
    const Shading *shading = slot->resource->own;
    return shading->programs.count || program_get(render, slot->resource, LAYOUT_QUADS, 0, err);
}

bool render_check_shader(Render *render, Window *window, Handle shader, bool portable, Error *err) {
    const Shader *source = assets_shader(render->assets, shader);
    if (!source) return assets_explain(render->assets, shader, err);
    return render_start_gl(render, window, err) && render_prepare_shader(render, shader, err) &&
           (!portable || program_check_portable(render, source, err));
}
