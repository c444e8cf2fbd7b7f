#include "render/internal.h"

#include <string.h>

// Finds each sent uniform again if the shader has reloaded. It must be loaded.
static void follow_reload(const Render *render, Handle shader, AssetSettings *settings) {
    const AssetEntry *entry = assets_entry(render->assets, shader);
    if (settings->revision == entry->revision) return;
    settings->revision = entry->revision;
    ARRAY_EACH (SentUniform, sent, &settings->sent) {
        const ShaderUniform *uniform = shader_uniform(entry->data, buffer_text(&sent->name));
        sent->uniform = uniform && uniform->type == sent->type ? uniform : NULL;
    }
}

static size_t numbers_in(const ShaderUniform *uniform) {
    return (size_t)uniform->count * uniform->type->size;
}

void uniforms_read(const Render *render, Handle shader, Image *images, UniformValue *values) {
    AssetSettings *settings = settings_find(render, shader);
    if (!settings) return;
    follow_reload(render, shader, settings);
    ARRAY_EACH (const SentUniform, sent, &settings->sent) {
        if (!sent->uniform) continue;
        if (sent->type->base == UNIFORM_IMAGE)
            images[sent->uniform->offset] = sent->image;
        else if (sent->values.count)
            memcpy(values + sent->uniform->offset, sent->values.items,
                   MIN(sent->values.count, numbers_in(sent->uniform)) * sizeof *values);
    }
}

// The uniform's entry, with room for `count` numbers. NULL if memory ran out.
static SentUniform *change_uniform(Render *render, Handle shader, const ShaderUniform *uniform,
                                   size_t count) {
    if (handle_equal(shader, render->pen.shader)) pen_changed(render);
    AssetSettings *settings = settings_claim(render, shader);
    if (!settings) return NULL;
    follow_reload(render, shader, settings);
    size_t i = 0;
    while (i < settings->sent.count && settings->sent.items[i].uniform != uniform) i++;
    bool is_new = i == settings->sent.count;
    if (is_new &&
        !ARRAY_PUSH(&settings->sent, (SentUniform){.type = uniform->type, .uniform = uniform}))
        return NULL;
    SentUniform *sent = &settings->sent.items[i];
    if (is_new) buffer_append_text(&sent->name, uniform->name);
    if (sent->name.failed || !ARRAY_RESERVE(&sent->values, count)) return NULL;
    sent->values.count = MAX(sent->values.count, count);
    return sent;
}

void render_send(Render *render, Handle shader, const ShaderUniform *uniform,
                 const UniformValue *values, size_t count) {
    count = MIN(count, numbers_in(uniform));
    SentUniform *sent = change_uniform(render, shader, uniform, count);
    if (!sent)
        render_out_of_memory(render);
    else if (count)
        memcpy(sent->values.items, values, count * sizeof *values);
}

void render_send_image(Render *render, Handle shader, const ShaderUniform *uniform, Image texture) {
    SentUniform *sent = change_uniform(render, shader, uniform, 0);
    if (!sent)
        render_out_of_memory(render);
    else
        sent->image = texture;
}

void cover_target(Render *render, Resource *image, Handle shader, const Stock *stock, Rect rect,
                  Filter filter) {
    Pen pen = render->pen;
    bool whole = fmodf(rect.width, image->width) == 0 && fmodf(rect.height, image->height) == 0;
    render->pen = (Pen){.rgba = RGBA_WHITE,
                        .blend = BLEND_REPLACE,
                        .shader = shader,
                        .stock = stock,
                        .sharp = !whole};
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
        render->reserved->image = (ImageBinding){image, {filter}}; // It may have no handle.
        render_commit(render, 1);
    }
    render->pen = pen;
    pen_changed(render);
}

void post_through(Render *render, Handle shader, const Stock *stock) {
    Slot *slot = target_unshare(render) ? target_slot(render) : NULL;
    if (!slot) return;
    Resource *picture = slot->resource;
    if (!slot->spare)
        slot->spare = resource_create_image(render, RESOURCE_CANVAS, picture->width,
                                            picture->height, picture->format);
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
    bool crisp = render_on_canvas(render)
                     ? image_binding(render, render->canvas).sampling.filter == FILTER_NEAREST
                     : render_is_coarse(render);
    cover_target(render, picture, shader, stock, (Rect){0, 0, size.x, size.y},
                 crisp ? FILTER_NEAREST : FILTER_LINEAR);
}

void render_post(Render *render, Handle shader) { post_through(render, shader, NULL); }

bool render_prepare_shader(Render *render, Handle shader, Error *err) {
    if (!render->device.running) return true;
    const Slot *slot = asset_slot(render, shader, RESOURCE_SHADER);
    if (!slot) return true;
    return slot->resource->programs.count ||
           program_get(render, slot->resource, LAYOUT_QUADS, 0, err);
}

bool render_check_shader(Render *render, Window *window, Handle shader, bool portable, Error *err) {
    const Shader *source = assets_shader(render->assets, shader);
    if (!source) return assets_explain(render->assets, shader, err);
    return render_start_gl(render, window, err) && render_prepare_shader(render, shader, err) &&
           (!portable || program_check_portable(render, source, err));
}
