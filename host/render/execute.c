// Runs recorded passes. A canvas has its top row first, as textures do; only the window is the
// other way up.
#include "render/internal.h"

#include <limits.h>
#include <string.h>

#define ATTRIBUTES 5
#define NORMAL_MAP_UNIT (SHADER_MAX_IMAGES + 1)
#define NEAREST_INSET (1.0F / 64) // Texels. Keeps rounding from reaching a neighbour in a sheet.

_Static_assert(sizeof(Constants) == 18 * sizeof(float[4]), "ghost_data has 18 vectors");

typedef struct {
    GLint size; // 0: the layout lacks it.
    GLenum type;
    size_t offset;
} Attribute;

// Position, source, colour, more, and a quad's extra.
static const Attribute attributes[LAYOUT_COUNT][ATTRIBUTES] = {
    [LAYOUT_QUADS] = {{2, GL_FLOAT, offsetof(Quad, corner)},
                      {4, GL_UNSIGNED_SHORT, offsetof(Quad, source)},
                      {4, GL_UNSIGNED_BYTE, offsetof(Quad, color)},
                      {4, GL_FLOAT, offsetof(Quad, across)}},
    [LAYOUT_EXTRA_QUADS] = {{2, GL_FLOAT, offsetof(Quad, corner)},
                            {4, GL_UNSIGNED_SHORT, offsetof(Quad, source)},
                            {4, GL_UNSIGNED_BYTE, offsetof(Quad, color)},
                            {4, GL_FLOAT, offsetof(Quad, across)},
                            {4, GL_FLOAT, offsetof(ExtraQuad, extra)}},
    [LAYOUT_STAMPS] = {{2, GL_FLOAT, 0}},
    [LAYOUT_SPECKS] = {{2, GL_FLOAT, offsetof(Speck, x)},
                       {0},
                       {4, GL_UNSIGNED_BYTE, offsetof(Speck, color)},
                       {2, GL_UNSIGNED_SHORT, offsetof(Speck, scale)}},
    [LAYOUT_VERTICES] = {{2, GL_FLOAT, offsetof(Vertex, x)},
                         {2, GL_FLOAT, offsetof(Vertex, u)},
                         {4, GL_UNSIGNED_BYTE, offsetof(Vertex, color)}},
    [LAYOUT_MESH] = {{3, GL_FLOAT, offsetof(MeshVertex, position)},
                     {2, GL_FLOAT, offsetof(MeshVertex, u)},
                     {4, GL_UNSIGNED_BYTE, offsetof(MeshVertex, color)},
                     {3, GL_FLOAT, offsetof(MeshVertex, normal)}},
};

typedef struct {
    GLenum equation, source, target, source_alpha, target_alpha;
} BlendRule;

static const BlendRule blend_rules[] = {
    [BLEND_ALPHA] = {GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    [BLEND_ADD] = {GL_FUNC_ADD, GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
    [BLEND_SUBTRACT] = {GL_FUNC_REVERSE_SUBTRACT, GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
    [BLEND_MULTIPLY] = {GL_FUNC_ADD, GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
    [BLEND_SCREEN] = {GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    [BLEND_LIGHTEN] = {GL_MAX, GL_ONE, GL_ONE, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    [BLEND_DARKEN] = {GL_MIN, GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
    [BLEND_ERASE] = {GL_FUNC_ADD, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA},
    [BLEND_REPLACE] = {GL_FUNC_ADD, GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
    [BLEND_BEHIND] = {GL_FUNC_ADD, GL_ONE_MINUS_DST_ALPHA, GL_ONE, GL_ONE_MINUS_DST_ALPHA, GL_ONE},
};

// What GL has been told, as telling it again is slow. Each number is plus 1, so that 0 is unknown.
typedef struct {
    int blend, mask, paints, scissors, tests_depth, writes_depth, unit, layout;
    int32_t viewport[4], scissor[4];
    const Resource *image; // On the first unit, as is the next.
    int sampler;
    const Program *program;
    struct {
        int buffer, offset; // That its attributes point to.
    } arrays[LAYOUT_COUNT];
} GlKnown;

// A run of one pass after another.
typedef struct {
    Render *render;
    const Gl *gl;
    const Pass *pass;
    bool on_window, normals;
    int left, bottom; // Of the viewport.
    const DrawState *state;
    const Resource *broken; // A shader that has failed to compile.
    GlKnown known;
} Execution;

// Notes a number, and says whether GL must be told it.
static inline bool is_news(int *known, int value) {
    bool differs = *known != value + 1;
    *known = value + 1;
    return differs;
}

static void set_enabled(const Execution *run, int *known, GLenum feature, bool enabled) {
    if (is_news(known, enabled)) (enabled ? run->gl->Enable : run->gl->Disable)(feature);
}

// The viewport or the scissor.
static void set_box(PFNGLSCISSORPROC set, int32_t known[4], int x, int y, int width, int height) {
    const int numbers[] = {x, y, width, height};
    bool differs = false;
    for (int i = 0; i < 4; i++) differs |= is_news(&known[i], numbers[i]);
    if (differs) set(x, y, width, height);
}

static void set_scissoring(Execution *run, bool on) {
    set_enabled(run, &run->known.scissors, GL_SCISSOR_TEST, on);
}

static void set_painting(Execution *run, bool on) {
    if (is_news(&run->known.paints, on)) run->gl->ColorMask(on, on, on, on);
}

static void set_depth_writing(Execution *run, bool on) {
    if (is_news(&run->known.writes_depth, on)) run->gl->DepthMask(on);
}

static void apply_state(Execution *run, const DrawState *state) {
    const Gl *gl = run->gl;
    run->state = state;
    if (is_news(&run->known.blend, state->blend)) {
        const BlendRule *rule = &blend_rules[state->blend];
        (state->blend == BLEND_REPLACE ? gl->Disable : gl->Enable)(GL_BLEND);
        gl->BlendEquationSeparate(rule->equation, GL_FUNC_ADD);
        gl->BlendFuncSeparate(rule->source, rule->target, rule->source_alpha, rule->target_alpha);
    }

    const int32_t *clip = state->clip;
    int width = MAX(0, clip[2] - clip[0]), height = MAX(0, clip[3] - clip[1]);
    bool clips = width < run->pass->width || height < run->pass->height;
    set_scissoring(run, clips);
    if (clips)
        set_box(gl->Scissor, run->known.scissor, run->left + clip[0],
                run->bottom + (run->on_window ? run->pass->height - clip[3] : clip[1]), width,
                height);

    bool paints = state->mask != MASK_DRAW;
    set_painting(run, paints);
    if (!is_news(&run->known.mask, state->mask)) return;
    (state->mask == MASK_OFF ? gl->Disable : gl->Enable)(GL_STENCIL_TEST);
    gl->StencilFunc(!paints                      ? GL_ALWAYS
                    : state->mask == MASK_INSIDE ? GL_EQUAL
                                                 : GL_NOTEQUAL,
                    1, 1);
    gl->StencilOp(GL_KEEP, GL_KEEP, paints ? GL_KEEP : GL_REPLACE);
}

static bool bind_image(Execution *run, int unit, ImageBinding image) {
    const Gl *gl = run->gl;
    if (is_news(&run->known.unit, unit)) gl->ActiveTexture(GL_TEXTURE0 + unit);
    if (unit > 0 || image.resource != run->known.image) {
        bool bound = device_bind_image(run->render, image.resource, INT_MAX);
        if (unit == 0) run->known.image = bound ? image.resource : NULL;
        if (!bound) return false;
    }
    if (image.sampling.filter == FILTER_MIPMAP && !image.resource->mipmapped) {
        gl->GenerateMipmap(GL_TEXTURE_2D);
        image.resource->mipmapped = true;
    }
    GLuint sampler = run->render->device.samplers[image.sampling.filter][image.sampling.wrap];
    if (unit > 0 || is_news(&run->known.sampler, (int)sampler)) gl->BindSampler(unit, sampler);
    return true;
}

static void send_numbers(const Gl *gl, GLint location, const ShaderUniform *uniform,
                         const void *values) {
    int size = uniform->type->size, count = uniform->count;
    if (uniform->type->base == UNIFORM_MATRIX) {
        (size == 4   ? gl->UniformMatrix2fv
         : size == 9 ? gl->UniformMatrix3fv
                     : gl->UniformMatrix4fv)(location, count, GL_FALSE, values);
    } else if (uniform->type->base == UNIFORM_FLOAT) {
        const PFNGLUNIFORM1FVPROC send[] = {gl->Uniform1fv, gl->Uniform2fv, gl->Uniform3fv,
                                            gl->Uniform4fv};
        send[size - 1](location, count, values);
    } else {
        const PFNGLUNIFORM1IVPROC send[] = {gl->Uniform1iv, gl->Uniform2iv, gl->Uniform3iv,
                                            gl->Uniform4iv};
        send[size - 1](location, count, values);
    }
}

static void send_uniforms(Execution *run, const Program *program) {
    const Shader *shader = run->state->shader->asset;
    const uint8_t *images = run->pass->data.items + run->state->uniforms;
    const UniformValue *values =
        (const void *)(images + shader->image_count * sizeof(ImageBinding));
    run->gl->Uniform2fv(program->size, 1, (float[]){run->pass->size.x, run->pass->size.y});
    for (int i = 0; i < shader->uniform_count; i++) {
        const ShaderUniform *uniform = &shader->uniforms[i];
        if (uniform->type->base == UNIFORM_IMAGE) {
            ImageBinding image;
            memcpy(&image, images + uniform->offset * sizeof image, sizeof image);
            GLint unit = uniform->offset + 1;
            if (!image.resource || !bind_image(run, unit, image)) unit = 0;
            run->gl->Uniform1iv(program->uniforms[i], 1, &unit);
        } else if (shader->vertex.form == STAGE_MAIN && uniform->type->size == 16 &&
                   strcmp(uniform->name, "projection") == 0) {
            run->gl->UniformMatrix4fv(program->uniforms[i], 1, GL_FALSE, program->told.projection);
        } else {
            send_numbers(run->gl, program->uniforms[i], uniform, values + uniform->offset);
        }
    }
}

static unsigned choose_variant(const Execution *run, const DrawCommand *command) {
    const DrawState *state = run->state;
    Sampling sampling = command->image.sampling;
    bool white = command->image.resource == run->render->white;
    unsigned variant = white && !state->shader ? VARIANT_FLAT : 0;
    if (run->normals) variant |= VARIANT_NORMALS | (command->normal_map ? VARIANT_BUMPY : 0);
    if (command->discs) variant |= VARIANT_DISCS;
    if (!white && command->layout <= LAYOUT_SPECKS) {
        bool nearest = sampling.filter == FILTER_NEAREST;
        if (nearest && state->sharp) variant |= VARIANT_SHARP;
        if (command->clamp && (!nearest || state->sharp)) variant |= VARIANT_CLAMP;
    }
    if (state->solid || state->mask == MASK_DRAW || state->blend == BLEND_DARKEN)
        return variant | VARIANT_CUTOUT;
    return command->layout == LAYOUT_MESH && !white ? variant | VARIANT_HOLES : variant;
}

// Fills in those that the command's layout reads, and returns their size.
static size_t find_constants(const Execution *run, const DrawCommand *command, unsigned variant,
                             Constants *c) {
    static const DrawPlacing baked = {{1, 0, 0, 1, 0, 0}, {1, 1, 1, 1}};
    const Pass *pass = run->pass;
    const DrawPlacing *placing = command->baked ? &baked : &pass->placings.items[command->placing];
    const Resource *image = command->image.resource;
    bool crisp = command->image.sampling.filter == FILTER_NEAREST && !(variant & VARIANT_SHARP);
    Floats flip = {1, run->on_window ? -1 : 1, 1, 1};
    for (int i = 0; i < 16; i += 4)
        floats_store(c->projection + i, floats_load(run->state->projection + i) * flip);
    c->transform = placing->transform;
    c->depth = run->state->depth;
    c->snap = crisp && !run->state->perspective;
    c->tint = placing->tint;
    c->texel = (Vec2){1.0F / image->width, 1.0F / image->height};
    c->density = pass->density;
    c->inset = crisp && image != run->render->white ? NEAREST_INSET : 0;
    c->unused = c->unused_too = 0;
    Quad q = placing->stamp;
    c->stamp_corner = q.corner;
    bool copies = command->layout == LAYOUT_STAMPS || command->layout == LAYOUT_SPECKS;
    if (!copies && command->layout != LAYOUT_MESH) return offsetof(Constants, stamp_across);
    c->stamp_across = q.across, c->stamp_down = q.down;
    floats_store(c->stamp_source,
                 (Floats){q.source.left, q.source.top, q.source.right, q.source.bottom});
    if (copies) {
        c->tint = (Color){c->tint.r * q.color.r / 255, c->tint.g * q.color.g / 255,
                          c->tint.b * q.color.b / 255, c->tint.a * q.color.a / 255};
        return offsetof(Constants, model);
    }
    const MeshDraw *draw = (const void *)(pass->data.items + command->offset);
    memcpy(c->model, draw->model, sizeof c->model);
    c->light_direction = draw->light.direction;
    c->light = draw->light.color, c->ambient = draw->light.ambient;
    return sizeof *c;
}

static void use_program(Execution *run, Program *program, const DrawCommand *command) {
    if (program != run->known.program) run->gl->UseProgram(program->name);
    run->known.program = program;
    Constants constants;
    size_t size = find_constants(run, command, program->variant, &constants);
    if (memcmp(&constants, &program->told, size) == 0) return;
    memcpy(&program->told, &constants, size);
    run->gl->Uniform4fv(program->data, (GLsizei)(size / sizeof(float[4])),
                        (const void *)&constants);
}

static void point_attribute(const Gl *gl, GLuint index, Attribute attribute, size_t stride) {
    gl->VertexAttribPointer(index, attribute.size, attribute.type,
                            attribute.type == GL_UNSIGNED_BYTE, (GLsizei)stride,
                            (const void *)attribute.offset);
}

// Shapes differ from vertices only in how they are drawn.
static Layout form_of(Layout layout) { return layout == LAYOUT_SHAPES ? LAYOUT_VERTICES : layout; }

static void bind_array(Execution *run, Layout layout) {
    if (!is_news(&run->known.layout, (int)layout)) return;
    const Gl *gl = run->gl;
    Device *device = &run->render->device;
    bool fresh = !device->arrays[layout];
    if (fresh) gl->GenVertexArrays(1, &device->arrays[layout]);
    gl->BindVertexArray(device->arrays[layout]);
    for (GLuint i = 0; fresh && i < ATTRIBUTES; i++) {
        if (!attributes[form_of(layout)][i].size) continue;
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribDivisor(i, layout <= LAYOUT_SPECKS);
    }
    if (fresh && layout == LAYOUT_SHAPES) gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, device->indices);
    // A game's shader may read it, as `ghost_extra`.
    if (form_of(layout) == LAYOUT_VERTICES) gl->VertexAttrib4f(3, 0, 0, 0, 0);
}

// Pointing the attributes elsewhere is slow, so where it can the draw call skips items instead.
// Returns how many.
static GLuint bind_items(Execution *run, const DrawCommand *command) {
    const Gl *gl = run->gl;
    const Device *device = &run->render->device;
    Layout layout = command->layout;
    Resource *geometry = command->geometry;
    bind_array(run, layout);
    uint32_t size = (uint32_t)layout_sizes[form_of(layout)];
    uint32_t offset = layout >= LAYOUT_MESH ? 0 : command->offset;
    uint32_t skipped =
        layout == LAYOUT_VERTICES || gl->DrawArraysInstancedBaseInstance ? offset / size : 0;
    offset -= skipped * size;
    if (geometry && !geometry->buffers[0]) device_bind_geometry(run->render, geometry);
    GLuint buffer = geometry                  ? geometry->buffers[0]
                    : layout == LAYOUT_SHAPES ? device->corners
                                              : device->stream;
    bool moves = is_news(&run->known.arrays[layout].buffer, (int)buffer);
    if (!is_news(&run->known.arrays[layout].offset, (int)offset) && !moves) return skipped;

    if (geometry)
        device_bind_geometry(run->render, geometry);
    else
        gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    for (GLuint i = 0; i < ATTRIBUTES; i++) {
        Attribute attribute = attributes[form_of(layout)][i];
        attribute.offset += offset;
        if (attribute.size) point_attribute(gl, i, attribute, size);
    }
    if (layout == LAYOUT_VERTICES && geometry && geometry->has_extra) {
        gl->EnableVertexAttribArray(3);
        point_attribute(gl, 3, (Attribute){4, GL_FLOAT, geometry->count * sizeof(Vertex)}, 0);
    } else if (layout == LAYOUT_VERTICES) {
        gl->DisableVertexAttribArray(3);
        gl->VertexAttrib4f(3, 0, 0, 0, 0);
    }
    return skipped;
}

// What only tints or brightens the picture leaves the surface as it is.
static bool has_surface(const DrawState *state) {
    return (state->blend == BLEND_ALPHA || state->blend >= BLEND_ERASE) &&
           !(state->shader && ((const Shader *)state->shader->asset)->fragment.form == STAGE_MAIN);
}

static void draw(Execution *run, const DrawCommand *command) {
    const Gl *gl = run->gl;
    const DrawState *state = run->state;
    if (command->count == 0 || (state->shader && state->shader == run->broken)) return;
    if (run->normals && !has_surface(state)) return;
    unsigned variant = choose_variant(run, command);
    Error err;
    Program *program =
        program_get(run->render, state->shader, form_of(command->layout), variant, &err);
    if (!program) {
        run->broken = state->shader;
        render_fail(run->render, &err);
        return;
    }
    ImageBinding image = command->image;
    if (variant & VARIANT_SHARP) image.sampling.filter = FILTER_LINEAR;
    use_program(run, program, command);
    if (state->shader) send_uniforms(run, program);
    if (variant & VARIANT_BUMPY) {
        if (!bind_image(run, NORMAL_MAP_UNIT, (ImageBinding){command->normal_map, image.sampling}))
            return;
        gl->Uniform1iv(program->normal_map, 1, &(GLint){NORMAL_MAP_UNIT});
    }
    if (!bind_image(run, 0, image)) return;
    GLuint skipped = bind_items(run, command);

    bool mesh = command->layout == LAYOUT_MESH, tests = mesh || state->solid || state->perspective;
    set_enabled(run, &run->known.tests_depth, GL_DEPTH_TEST, tests);
    if (tests) set_depth_writing(run, (mesh || state->solid) && state->mask != MASK_DRAW);
    GLsizei count = (GLsizei)command->count;
    if (mesh) {
        const MeshDraw *part = (const void *)(run->pass->data.items + command->offset);
        gl->DrawElements(GL_TRIANGLES, count, GL_UNSIGNED_INT,
                         (const void *)(part->first_index * sizeof(uint32_t)));
    } else if (command->layout == LAYOUT_SHAPES) {
        gl->DrawElements(GL_TRIANGLES, count, GL_UNSIGNED_INT,
                         (const void *)(size_t)command->offset);
    } else if (command->layout == LAYOUT_VERTICES) {
        gl->DrawArrays(GL_TRIANGLES, (GLint)skipped, count);
    } else if (skipped) {
        gl->DrawArraysInstancedBaseInstance(GL_TRIANGLE_STRIP, 0, 4, count, skipped);
    } else {
        gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    }
}

static void clear(Execution *run, Color c, bool whole) {
    const Gl *gl = run->gl;
    set_scissoring(run, !whole);
    if (!whole)
        set_box(gl->Scissor, run->known.scissor, run->left, run->bottom, run->pass->width,
                run->pass->height);
    set_painting(run, true);
    set_depth_writing(run, true);
    gl->ClearColor(c.r * c.a, c.g * c.a, c.b * c.a, c.a);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

static bool bind_target(Execution *run, Resource *canvas, bool with_depth) {
    // Making any part of it changes GL's state.
    if (!canvas->texture || (with_depth && !canvas->depth)) run->known = (GlKnown){0};
    return device_bind_target(run->render, canvas, with_depth);
}

static void fill_buffer(const Gl *gl, GLuint buffer, const void *bytes, size_t size) {
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, bytes, GL_STREAM_DRAW);
}

static void start_pass(Execution *run, const Pass *pass) {
    const Device *device = &run->render->device;
    run->pass = pass;
    run->normals = false;
    // A canvas that was never drawn on gets its transparent picture before the target is bound.
    ARRAY_EACH (Resource *, used, &pass->used)
        if ((*used)->kind == RESOURCE_CANVAS && !(*used)->texture) bind_target(run, *used, false);
    if (pass->data.count) fill_buffer(run->gl, device->stream, pass->data.items, pass->data.count);
    if (pass->indices.count == 0) return;
    fill_buffer(run->gl, device->corners, pass->corners.items,
                pass->corners.count * sizeof(Vertex));
    bind_array(run, LAYOUT_SHAPES);
    run->gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)pass->indices.count,
                        pass->indices.items, GL_STREAM_DRAW);
}

static void run_commands(Execution *run) {
    const Pass *pass = run->pass;
    run->state = NULL;
    set_box(run->gl->Viewport, run->known.viewport, run->left, run->bottom, pass->width,
            pass->height);
    ARRAY_EACH (const DrawCommand, command, &pass->commands) {
        const DrawState *state = &pass->states.items[command->state];
        if (command->layout == LAYOUT_CLEAR_MASK) {
            set_scissoring(run, false);
            run->gl->Clear(GL_STENCIL_BUFFER_BIT);
            run->state = NULL;
            continue;
        }
        if (state != run->state) apply_state(run, state);
        draw(run, command);
    }
}

// Copies a canvas to the bound target, with its depths and its mask if it has them.
static void copy_canvas(Execution *run, const Resource *from) {
    GLbitfield depth = from->depth ? GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT : 0;
    set_scissoring(run, false);
    set_painting(run, true);
    run->gl->BindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    run->gl->BlitFramebuffer(0, 0, from->width, from->height, 0, 0, from->width, from->height,
                             GL_COLOR_BUFFER_BIT | depth, GL_NEAREST);
}

static void execute_pass(Execution *run, const Pass *pass) {
    start_pass(run, pass);
    const Resource *source = pass->source;
    bool with_depth = pass->uses_depth || (source && source->depth);
    if (!bind_target(run, pass->target, with_depth)) return;
    if (source && source->texture) copy_canvas(run, source);
    pass->target->mipmapped = false;
    if (pass->clears) clear(run, pass->clear_color, true);
    run_commands(run);
    if (!pass->normals || !bind_target(run, pass->normals, with_depth)) return;
    run->normals = true;
    if (pass->clears_normals) clear(run, (Color){0}, true);
    run_commands(run);
}

void execute_queue(Render *render) {
    Execution run = {.render = render, .gl = &render->device.gl};
    for (const Pass *pass = render->oldest; pass; pass = pass->next) execute_pass(&run, pass);
}

void execute_on_window(Render *render, const Pass *pass, Rect part) {
    WindowLayout layout = window_layout(render->window);
    Execution run = {.render = render,
                     .gl = &render->device.gl,
                     .on_window = true,
                     .left = (int)part.x,
                     .bottom = layout.height - (int)(part.y + part.height)};
    start_pass(&run, pass);
    run.gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    bool whole = part.width == layout.width && part.height == layout.height;
    if (pass->clears && !whole) clear(&run, (Color){0, 0, 0, 1}, true);
    if (pass->clears) clear(&run, pass->clear_color, whole);
    run_commands(&run);
}
