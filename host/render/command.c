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

static size_t count_recent_states(const Pass *pass) {
    return MIN(pass->states.count, RECENT_STATES);
}

static const DrawState *latest_state_with(const Pass *pass, const Resource *shader) {
    for (size_t i = 0; i < count_recent_states(pass); i++)
        if (pass->states.items[pass->recent_states[i]].shader == shader)
            return &pass->states.items[pass->recent_states[i]];
    return NULL;
}

// Copies the shader's uniforms into the pass, unless it lately had the same ones.
static bool capture_uniforms(Render *render, Pass *pass, DrawState *state) {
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
    const DrawState *before = latest_state_with(pass, state->shader);
    bool same = before && memcmp(room, pass->data.items + before->uniforms, bytes) == 0;
    state->uniforms = same ? before->uniforms : (uint32_t)pass->data.count;
    if (!same) take_room(render, bytes);
    return true;
}

static int32_t clip_edge(float units, float size, int pixels) {
    return (int32_t)fminf(fmaxf(roundf(units / size * pixels), 0), pixels);
}

// Makes a state the pass's latest. One that comes again gets the same number, so that its commands
// can be regrouped.
static bool note_state(Render *render, Pass *pass, const DrawState *state) {
    uint32_t *recent = pass->recent_states;
    size_t at = 0, count = count_recent_states(pass);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): 0 and -0 only split a batch.
    while (at < count && memcmp(&pass->states.items[recent[at]], state, sizeof *state) != 0) at++;
    uint32_t number = at < count ? recent[at] : (uint32_t)pass->states.count;
    if (at == count) {
        if (!ARRAY_PUSH(&pass->states, *state)) return render_out_of_memory(render);
        render->recorded += sizeof *state;
    }
    for (size_t i = 0; i <= at && i < RECENT_STATES; i++) {
        uint32_t displaced = recent[i];
        recent[i] = number;
        number = displaced;
    }
    return true;
}

static bool keep_state(Render *render, Pass *pass) {
    const Pen *pen = &render->pen;
    bool perspective = pen->view.field_of_view > 0;
    DrawState state = {.blend = pen->blend,
                       .mask = pen->mask,
                       .solid = pen->solid,
                       .sharp = pen->sharp || (render->pixel_art && !is_whole(pass->density.y)),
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

    const Slot *shader =
        handle_is_none(pen->shader) ? NULL : asset_slot(render, pen->shader, RESOURCE_SHADER);
    state.shader = pen->stock ? pen->stock->shader : shader ? shader->resource : NULL;
    if (state.shader &&
        !(pass_use(render, pass, state.shader) && capture_uniforms(render, pass, &state)))
        return false;
    return render->state_kept = note_state(render, pass, &state);
}

static Resource *use_normal_map(Render *render, Pass *pass, Image texture) {
    const AssetSettings *settings =
        texture.kind == IMAGE_TEXTURE ? settings_find(render, texture.handle) : NULL;
    if (!settings || handle_is_none(settings->normal_map)) return NULL;
    const Slot *slot = asset_slot(render, settings->normal_map, RESOURCE_TEXTURE);
    if (!slot || !pass_use(render, pass, slot->resource)) return NULL;
    pass->has_normal_maps = true;
    return slot->resource;
}

DrawCommand *command_prepare(Render *render, Layout layout, Image texture) {
    Pass *pass = render->pass ? render->pass : pass_current(render);
    if (!pass) return NULL;
    uint32_t revision = assets_table(render->assets)->revision;
    if (revision != render->open_revision) pen_changed(render);
    render->open_revision = revision;
    ImageBinding image = image_binding(render, texture);
    if (!image.resource || image.resource == pass->target ||
        !pass_may_record(render, 1, sizeof(DrawCommand)) ||
        !pass_use(render, pass, image.resource) ||
        !(render->state_kept || keep_state(render, pass)))
        return NULL;
    if (UNLIKELY(pass->commands.count == pass->commands.capacity)) {
        render->open = NULL; // It is about to move.
        if (!ARRAY_RESERVE(&pass->commands, pass->commands.count + 1)) {
            render_out_of_memory(render);
            return NULL;
        }
    }
    Resource *normal_map = use_normal_map(render, pass, texture);
    DrawCommand *command = &pass->commands.items[pass->commands.count];
    *command = (DrawCommand){.layout = layout,
                             .state = pass->recent_states[0],
                             .image = image,
                             .normal_map = normal_map,
                             .offset = (uint32_t)pass_items(pass, layout)->count,
                             .first_corner = (uint32_t)pass->corners.count};
    return command;
}

static void count_command(Render *render, const DrawCommand *command) {
    render->pass->commands.count++;
    render->recorded += sizeof *command;
    render->counting.draw_calls += command->layout < LAYOUT_COUNT;
}

bool command_add(Render *render, Color tint, const Quad *stamp) {
    Pass *pass = render->pass;
    DrawCommand *command = &pass->commands.items[pass->commands.count];
    render->open = NULL;
    command->placing = (uint32_t)pass->placings.count;
    DrawPlacing placing = {render->pen.transform, tint};
    if (stamp) placing.stamp = *stamp;
    if (!ARRAY_PUSH(&pass->placings, placing)) return render_out_of_memory(render);
    render->recorded += sizeof placing;
    count_command(render, command);
    count_items(render, command->layout, command->count);
    return true;
}

static bool continues(const DrawCommand *last, const DrawCommand *next) {
    return command_can_join(last, next) &&
           last->offset + last->count * layout_sizes[last->layout] == next->offset;
}

// Makes `open` a baked command like the prepared one, whose items end where the pass's do.
static inline void open_like(Render *render, DrawCommand *command, Image texture) {
    render->open_image = texture;
    if (render->pass->commands.count > 0 && continues(command - 1, command)) {
        render->open = command - 1;
        return;
    }
    command->baked = true;
    count_command(render, command);
    render->open = command;
}

bool command_open(Render *render, Layout layout, Image texture, size_t count) {
    DrawCommand *command = command_prepare(render, layout, texture);
    if (!command) return false;
    open_like(render, command, texture);
    return pass_room(render, render->pass, count, layout_sizes[layout]);
}

bool command_open_shapes(Render *render, size_t corners, size_t indices) {
    DrawCommand *command = command_prepare(render, LAYOUT_SHAPES, (Image){0});
    size_t index_bytes = indices * sizeof(uint32_t);
    if (!command || !pass_may_record(render, corners * sizeof(Vertex) + index_bytes, 1))
        return false;
    open_like(render, command, (Image){0});
    Pass *pass = render->pass;
    return (ARRAY_RESERVE(&pass->corners, pass->corners.count + corners) &&
            ARRAY_RESERVE(&pass->indices, pass->indices.count + index_bytes)) ||
           render_out_of_memory(render);
}

void command_clear_mask(Render *render) {
    if (command_prepare(render, LAYOUT_CLEAR_MASK, (Image){0}))
        command_add(render, (Color){0}, NULL);
}

// Drawing in bulk

static void *reserve(Render *render, Layout layout, Image texture, const Quad *stamp, size_t most) {
    if (most == 0 || !(render->reserved = command_prepare(render, layout, texture))) return NULL;
    render->reserved_image = texture;
    if (stamp) render->reserved_stamp = *stamp;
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

static inline Rgba tinted(Rgba color, Rgba tint) {
    if ((color.r & color.g & color.b & color.a) == 255) return tint;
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
            quads[i] = speck_quad(render->reserved_stamp, ((const Speck *)items)[i]);
        } else {
            quads[i] = render->reserved_stamp;
            quads[i].corner = vec2_add(quads[i].corner, ((const Vec2 *)items)[i]);
        }
    }
    command->layout = LAYOUT_QUADS;
    Quad *room = pass_room(render, render->pass, count, sizeof *room);
    return room ? memcpy(room, quads, count * sizeof *room) : NULL;
}

void render_commit(Render *render, size_t count) {
    if (count == 0) return;
    DrawCommand *command = render->reserved;
    const Pen *pen = &render->pen;
    void *items = render->pass->data.items + command->offset;
    bool copies = command->layout == LAYOUT_STAMPS || command->layout == LAYOUT_SPECKS;
    if (copies && count <= SHORT_RUN_OF_COPIES) {
        if (!(items = spell_out(render, command, items, count))) return;
        copies = false;
    }
    bool quads = command->layout == LAYOUT_QUADS;
    bool extras = command->layout == LAYOUT_EXTRA_QUADS;
    bool clamp = copies ? could_bleed(command->image.resource, &render->reserved_stamp, 1)
                        : extras || (quads && could_bleed(command->image.resource, items, count));
    if (copies || (count > SHORT_RUN && (pen->moved || is_tinting(pen)))) {
        command->clamp = clamp;
        command->count = count;
        if (command_add(render, pen->color, copies ? &render->reserved_stamp : NULL))
            take_room(render, count * layout_sizes[command->layout]);
        return;
    }
    if (quads)
        bake_quads(pen, items, count);
    else if (extras)
        for (size_t i = 0; i < count; i++) bake_quads(pen, &((ExtraQuad *)items)[i].quad, 1);
    else
        bake_vertices(pen, items, count);
    open_like(render, command, render->reserved_image);
    render->open->clamp |= clamp;
    command_extend(render, command->layout, count);
}
