// Recording: turns the pen and runs of items into as few commands as it can.
#include "render/internal.h"

#include <string.h>

// A run of up to this many gets the pen's transform and colour here, so that it can merge.
#define SHORT_RUN 256
#define SHORT_RUN_OF_COPIES 32

static void take_room(Render *render, size_t bytes) {
    render->pass->data.count += bytes;
    render->recorded += bytes;
}

// Copies the shader's uniforms into the pass, unless the state before has the same ones.
static bool capture_uniforms(Render *render, Pass *pass, const DrawState *before,
                             DrawState *state) {
    const Shader *shader = state->shader->asset;
    size_t image_bytes = shader->image_count * sizeof(ImageBinding);
    size_t bytes = image_bytes + shader->value_count * sizeof(UniformValue);
    uint8_t *room = pass_room(render, pass, bytes, 1);
    if (!room) return false;
    memset(room, 0, bytes);
    Image sent[SHADER_MAX_IMAGES] = {0};
    const Stock *stock = render->pen.stock;
    if (stock)
        memcpy(room + image_bytes, stock->values, sizeof stock->values);
    else
        uniforms_read(render, render->pen.shader, sent, (void *)(room + image_bytes));
    ImageBinding images[SHADER_MAX_IMAGES];
    memset(images, 0, sizeof images);
    for (int i = 0; i < shader->image_count; i++) {
        if (!stock && sent[i].kind == IMAGE_NONE) continue;
        ImageBinding image = stock ? stock->images[i] : image_binding(render, sent[i]);
        if (!image.resource || image.resource == pass->target) continue;
        if (!pass_use(render, pass, image.resource)) return false;
        images[i].resource = image.resource;
        images[i].sampling = image.sampling;
    }
    memcpy(room, images, image_bytes);
    bool same = before && before->shader == state->shader &&
                memcmp(room, pass->data.items + before->uniforms, bytes) == 0;
    state->uniforms = same ? before->uniforms : (uint32_t)pass->data.count;
    if (!same) take_room(render, bytes);
    return true;
}

static int32_t clip_edge(float units, float size, int pixels) {
    return (int32_t)fminf(fmaxf(roundf(units / size * pixels), 0), pixels);
}

static bool keep_state(Render *render, Pass *pass) {
    const Pen *pen = &render->pen;
    bool perspective = pen->view.field_of_view > 0;
    DrawState state = {
        .blend = pen->blend,
        .mask = pen->mask,
        .solid = pen->solid,
        .sharp = pen->sharp || (render->pixel_art && !is_whole((float)pass->height / pass->size.y)),
        .clip = {0, 0, pass->width, pass->height},
        .depth = perspective || pen->solid ? pen->depth : 0,
        .perspective = perspective};
    if (pen->clipped) {
        state.clip[0] = clip_edge(pen->clip.x, pass->size.x, pass->width);
        state.clip[1] = clip_edge(pen->clip.y, pass->size.y, pass->height);
        state.clip[2] = clip_edge(pen->clip.x + pen->clip.width, pass->size.x, pass->width);
        state.clip[3] = clip_edge(pen->clip.y + pen->clip.height, pass->size.y, pass->height);
    }
    viewpoint_projection(&pen->view, pass->size, state.projection);
    pass->uses_depth |= pen->solid || pen->mask != MASK_OFF;

    const DrawState *before =
        pass->states.count ? &pass->states.items[pass->states.count - 1] : NULL;
    const Slot *shader = asset_slot(render, pen->shader, RESOURCE_SHADER);
    state.shader = pen->stock ? pen->stock->shader : shader ? shader->resource : NULL;
    if (state.shader &&
        !(pass_use(render, pass, state.shader) && capture_uniforms(render, pass, before, &state)))
        return false;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): 0 and -0 only split a batch.
    if (!before || memcmp(before, &state, sizeof state) != 0) {
        if (!ARRAY_PUSH(&pass->states, state)) return render_out_of_memory(render);
        render->recorded += sizeof state;
    }
    return render->state_kept = true;
}

static Resource *use_normal_map(Render *render, Pass *pass, Image texture) {
    const AssetSettings *settings =
        texture.kind == IMAGE_TEXTURE ? settings_find(render, texture.handle) : NULL;
    const Slot *slot = settings ? asset_slot(render, settings->normal_map, RESOURCE_TEXTURE) : NULL;
    if (!slot || !pass_use(render, pass, slot->resource)) return NULL;
    pass->has_normal_maps = true;
    return slot->resource;
}

bool command_prepare(Render *render, Layout layout, Image texture, DrawCommand *out) {
    Pass *pass = pass_current(render);
    if (!pass) return false;
    uint32_t revision = assets_table(render->assets)->revision;
    if (revision != render->open_revision) pen_changed(render);
    render->open_revision = revision;
    ImageBinding image = image_binding(render, texture);
    if (!image.resource || image.resource == pass->target ||
        !pass_room(render, pass, 1, sizeof *out) || !pass_use(render, pass, image.resource) ||
        !(render->state_kept || keep_state(render, pass)))
        return false;
    *out = (DrawCommand){.layout = layout,
                         .state = (uint32_t)pass->states.count - 1,
                         .image = image,
                         .normal_map = use_normal_map(render, pass, texture),
                         .offset = pass->data.count,
                         .transform = render->pen.transform,
                         .tint = render->pen.color};
    return true;
}

DrawCommand *command_add(Render *render, const DrawCommand *command) {
    Pass *pass = render->pass;
    render->open = NULL;
    if (!ARRAY_PUSH(&pass->commands, *command)) {
        render_out_of_memory(render);
        return NULL;
    }
    render->recorded += sizeof *command;
    render->counting.draw_calls += command->layout < LAYOUT_COUNT;
    count_items(render, command->layout, command->count);
    return &pass->commands.items[pass->commands.count - 1];
}

static bool continues(const DrawCommand *last, const DrawCommand *next) {
    return command_can_join(last, next) &&
           last->offset + last->count * layout_sizes[last->layout] == next->offset;
}

// Makes `open` a baked command like this one, whose items end where the pass's data does.
static bool open_like(Render *render, DrawCommand *command, Image texture) {
    Pass *pass = render->pass;
    DrawCommand *last =
        pass->commands.count ? &pass->commands.items[pass->commands.count - 1] : NULL;
    if (!last || !continues(last, command)) {
        command->baked = true;
        command->transform = TRANSFORM_IDENTITY;
        command->tint = (Color){1, 1, 1, 1};
        last = command_add(render, command);
    }
    render->open_image = texture;
    return (render->open = last);
}

bool command_open(Render *render, Layout layout, Image texture, size_t count) {
    DrawCommand command;
    return command_prepare(render, layout, texture, &command) &&
           open_like(render, &command, texture) &&
           pass_room(render, render->pass, count, layout_sizes[layout]);
}

void command_clear_mask(Render *render) {
    DrawCommand command;
    if (command_prepare(render, LAYOUT_CLEAR_MASK, (Image){0}, &command))
        command_add(render, &command);
}

// Drawing in bulk

static void *reserve(Render *render, Layout layout, Image texture, const Quad *stamp, size_t most) {
    if (most == 0 || !command_prepare(render, layout, texture, &render->reserved)) return NULL;
    render->reserved_image = texture;
    if (stamp) render->reserved.stamp = *stamp;
    return pass_room(render, render->pass, most, layout_sizes[layout]);
}

Quad *render_reserve_quads(Render *render, Image texture, size_t most) {
    return reserve(render, LAYOUT_QUADS, texture, NULL, most);
}

ExtraQuad *render_reserve_extra_quads(Render *render, Image texture, size_t most) {
    return reserve(render, LAYOUT_EXTRA_QUADS, texture, NULL, most);
}

Vec2 *render_reserve_stamps(Render *render, Image texture, const Quad *stamp, size_t most) {
    return reserve(render, LAYOUT_STAMPS, texture, stamp, most);
}

Speck *render_reserve_specks(Render *render, Image texture, const Quad *stamp, size_t most) {
    return reserve(render, LAYOUT_SPECKS, texture, stamp, most);
}

Vertex *render_reserve_vertices(Render *render, Image texture, size_t most) {
    return reserve(render, LAYOUT_VERTICES, texture, NULL, most);
}

static Rgba tinted(Rgba color, Rgba tint) {
    return (Rgba){(color.r * tint.r + 127) / 255, (color.g * tint.g + 127) / 255,
                  (color.b * tint.b + 127) / 255, (color.a * tint.a + 127) / 255};
}

static bool is_tinting(const Pen *pen) {
    return (pen->rgba.r & pen->rgba.g & pen->rgba.b & pen->rgba.a) != 255;
}

static void bake_quads(const Pen *pen, Quad *quads, size_t count) {
    if (pen->moved)
        for (size_t i = 0; i < count; i++) quads[i] = quad_transformed(quads[i], pen->transform);
    if (is_tinting(pen))
        for (size_t i = 0; i < count; i++) quads[i].color = tinted(quads[i].color, pen->rgba);
}

static void bake_vertices(const Pen *pen, Vertex *vertices, size_t count) {
    for (Vertex *v = vertices; v < vertices + count; v++) {
        Vec2 point = transform_point(pen->transform, (Vec2){v->x, v->y});
        *v = (Vertex){point.x, point.y, v->u, v->v, tinted(v->color, pen->rgba)};
    }
}

// Whether filtering could reach texels that belong to another sprite. Glyphs come with a margin.
static bool could_bleed(const Resource *texture, const Quad *quads, size_t count) {
    if (texture->format == TEXELS_COVERAGE) return false;
    for (const Quad *quad = quads; quad < quads + count; quad++)
        if (abs(quad->source.right - quad->source.left) != texture->width ||
            abs(quad->source.bottom - quad->source.top) != texture->height)
            return true;
    return false;
}

static Quad speck_quad(Quad stamp, Speck speck) {
    float angle = speck.angle * (2 * PI / 65536), scale = speck.scale / 65535.0F;
    float c = cosf(angle) * scale, s = sinf(angle) * scale;
    stamp.color = tinted(stamp.color, speck.color);
    return quad_transformed(stamp, (Transform){c, s, -s, c, speck.x, speck.y});
}

// Rewrites a few reserved copies of a stamp as quads. Returns them, or NULL.
static Quad *spell_out(Render *render, DrawCommand *command, const void *items, size_t count) {
    Quad quads[SHORT_RUN_OF_COPIES];
    for (size_t i = 0; i < count; i++) {
        if (command->layout == LAYOUT_SPECKS) {
            quads[i] = speck_quad(command->stamp, ((const Speck *)items)[i]);
        } else {
            quads[i] = command->stamp;
            quads[i].corner = vec2_add(quads[i].corner, ((const Vec2 *)items)[i]);
        }
    }
    command->layout = LAYOUT_QUADS;
    Quad *room = pass_room(render, render->pass, count, sizeof *room);
    return room ? memcpy(room, quads, count * sizeof *room) : NULL;
}

void render_commit(Render *render, size_t count) {
    if (count == 0) return;
    DrawCommand *command = &render->reserved;
    const Pen *pen = &render->pen;
    void *items = render->pass->data.items + command->offset;
    bool copies = command->layout == LAYOUT_STAMPS || command->layout == LAYOUT_SPECKS;
    if (copies && count <= SHORT_RUN_OF_COPIES) {
        if (!(items = spell_out(render, command, items, count))) return;
        copies = false;
    }
    bool quads = command->layout == LAYOUT_QUADS;
    bool extras = command->layout == LAYOUT_EXTRA_QUADS;
    bool clamp = copies ? could_bleed(command->image.resource, &command->stamp, 1)
                        : extras || (quads && could_bleed(command->image.resource, items, count));
    if (copies || (count > SHORT_RUN && (pen->moved || is_tinting(pen)))) {
        command->clamp = clamp;
        command->count = count;
        if (command_add(render, command)) take_room(render, count * layout_sizes[command->layout]);
        return;
    }
    if (quads)
        bake_quads(pen, items, count);
    else if (extras)
        for (size_t i = 0; i < count; i++) bake_quads(pen, &((ExtraQuad *)items)[i].quad, 1);
    else
        bake_vertices(pen, items, count);
    if (!open_like(render, command, render->reserved_image)) return;
    render->open->clamp |= clamp;
    command_extend(render, command->layout, count);
}
