// Runs recorded passes. A canvas has its top row first, as textures do; only the window is the
// other way up.
#include "render/internal.h"

#include <limits.h>
#include <string.h>

#define ATTRIBUTES 5
#define NORMAL_MAP_UNIT (SHADER_MAX_IMAGES + 1)
#define NEAREST_INSET (1.0F / 64) // Texels. Keeps rounding from reaching a neighbour in a sheet.

// `ghost_data` of assets/shaders/vertex.glsl.
typedef struct {
    float projection[16];
    Transform transform;
    float depth, snap;
    Color tint;
    Vec2 texel, density;
    Vec2 stamp_corner;
    float inset, unused;
    Vec2 stamp_across, stamp_down;
    float stamp_source[4];
    float model[16];
    Point3 light_direction;
    float unused_too;
    Color light, ambient;
} Constants;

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

// One run of one pass.
typedef struct {
    Render *render;
    const Gl *gl;
    const Pass *pass;
    bool on_window, normals;
    int left, bottom; // Of the viewport.
    const DrawState *state;
    const Resource *broken; // A shader that has failed to compile.
    // What GL has been told in this run, as telling it again is slow.
    const Program *program;
    Constants constants;
    int layout, depth_use; // Plus 1.
} Execution;

static void set_enabled(const Gl *gl, GLenum feature, bool enabled) {
    (enabled ? gl->Enable : gl->Disable)(feature);
}

static void apply_state(Execution *run, const DrawState *state) {
    const Gl *gl = run->gl;
    run->state = state;
    const BlendRule *rule = &blend_rules[state->blend];
    set_enabled(gl, GL_BLEND, state->blend != BLEND_REPLACE);
    gl->BlendEquationSeparate(rule->equation, GL_FUNC_ADD);
    gl->BlendFuncSeparate(rule->source, rule->target, rule->source_alpha, rule->target_alpha);

    const int32_t *clip = state->clip;
    int width = MAX(0, clip[2] - clip[0]), height = MAX(0, clip[3] - clip[1]);
    set_enabled(gl, GL_SCISSOR_TEST, width < run->pass->width || height < run->pass->height);
    gl->Scissor(run->left + clip[0],
                run->bottom + (run->on_window ? run->pass->height - clip[3] : clip[1]), width,
                height);

    bool paints = state->mask != MASK_DRAW;
    gl->ColorMask(paints, paints, paints, paints);
    set_enabled(gl, GL_STENCIL_TEST, state->mask != MASK_OFF);
    gl->StencilFunc(!paints                      ? GL_ALWAYS
                    : state->mask == MASK_INSIDE ? GL_EQUAL
                                                 : GL_NOTEQUAL,
                    1, 1);
    gl->StencilOp(GL_KEEP, GL_KEEP, paints ? GL_KEEP : GL_REPLACE);
}

static bool bind_image(const Execution *run, int unit, ImageBinding image) {
    const Gl *gl = run->gl;
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    if (!device_bind_image(run->render, image.resource, INT_MAX)) return false;
    if (image.sampling.filter == FILTER_MIPMAP && !image.resource->mipmapped) {
        gl->GenerateMipmap(GL_TEXTURE_2D);
        image.resource->mipmapped = true;
    }
    gl->BindSampler(unit, run->render->device.samplers[image.sampling.filter][image.sampling.wrap]);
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

static void send_uniforms(const Execution *run, const Program *program,
                          const Constants *constants) {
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
            run->gl->UniformMatrix4fv(program->uniforms[i], 1, GL_FALSE, constants->projection);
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

static Constants constants_of(const Execution *run, const DrawCommand *command, unsigned variant) {
    const Pass *pass = run->pass;
    const Resource *image = command->image.resource;
    bool crisp = command->image.sampling.filter == FILTER_NEAREST && !(variant & VARIANT_SHARP);
    Constants c = {.transform = command->transform,
                   .depth = run->state->depth,
                   .snap = crisp && !run->state->perspective,
                   .tint = command->tint,
                   .texel = {1.0F / image->width, 1.0F / image->height},
                   .density = {pass->width / pass->size.x, pass->height / pass->size.y},
                   .inset = crisp && image != run->render->white ? NEAREST_INSET : 0};
    memcpy(c.projection, run->state->projection, sizeof c.projection);
    if (run->on_window)
        for (int i = 1; i < 16; i += 4) c.projection[i] = -c.projection[i];
    if (command->layout == LAYOUT_STAMPS || command->layout == LAYOUT_SPECKS) {
        Quad q = command->stamp;
        c.stamp_corner = q.corner, c.stamp_across = q.across, c.stamp_down = q.down;
        memcpy(c.stamp_source,
               (float[]){q.source.left, q.source.top, q.source.right, q.source.bottom},
               sizeof c.stamp_source);
        c.tint = (Color){c.tint.r * q.color.r / 255, c.tint.g * q.color.g / 255,
                         c.tint.b * q.color.b / 255, c.tint.a * q.color.a / 255};
    } else if (command->layout == LAYOUT_MESH) {
        const MeshDraw *draw = (const void *)(pass->data.items + command->offset);
        memcpy(c.model, draw->model, sizeof c.model);
        c.light_direction = draw->light.direction;
        c.light = draw->light.color, c.ambient = draw->light.ambient;
    }
    return c;
}

static void point_attribute(const Gl *gl, GLuint index, Attribute attribute, size_t stride) {
    gl->VertexAttribPointer(index, attribute.size, attribute.type,
                            attribute.type == GL_UNSIGNED_BYTE, (GLsizei)stride,
                            (const void *)attribute.offset);
}

static void bind_items(Execution *run, const DrawCommand *command) {
    const Gl *gl = run->gl;
    Layout layout = command->layout;
    Resource *geometry = command->geometry;
    bool is_new = run->layout != (int)layout + 1;
    run->layout = (int)layout + 1;
    if (is_new) gl->BindVertexArray(run->render->device.arrays[layout]);
    if (geometry)
        device_bind_geometry(run->render, geometry);
    else
        gl->BindBuffer(GL_ARRAY_BUFFER, run->render->device.stream);
    for (GLuint i = 0; i < ATTRIBUTES; i++) {
        Attribute attribute = attributes[layout][i];
        if (layout != LAYOUT_MESH) attribute.offset += command->offset;
        if (!attribute.size) continue;
        if (is_new) gl->EnableVertexAttribArray(i);
        if (is_new) gl->VertexAttribDivisor(i, layout <= LAYOUT_SPECKS);
        point_attribute(gl, i, attribute, layout_sizes[layout]);
    }
    if (layout != LAYOUT_VERTICES) return;
    if (geometry && geometry->has_extra) {
        size_t offset =
            geometry->count * sizeof(Vertex) + command->offset / sizeof(Vertex) * sizeof(float[4]);
        gl->EnableVertexAttribArray(3);
        point_attribute(gl, 3, (Attribute){4, GL_FLOAT, offset}, 0);
    } else {
        gl->DisableVertexAttribArray(3);
        gl->VertexAttrib4f(3, 0, 0, 0, 0);
    }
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
    const Program *program =
        program_get(run->render, state->shader, command->layout, variant, &err);
    if (!program) {
        run->broken = state->shader;
        render_fail(run->render, &err);
        return;
    }
    ImageBinding image = command->image;
    if (variant & VARIANT_SHARP) image.sampling.filter = FILTER_LINEAR;
    Constants constants = constants_of(run, command, variant);
    if (program != run->program) gl->UseProgram(program->name);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): 0 and -0 only cost a call.
    if (program != run->program || memcmp(&constants, &run->constants, sizeof constants) != 0)
        gl->Uniform4fv(program->data, sizeof constants / sizeof(float[4]),
                       (const void *)&constants);
    run->program = program;
    run->constants = constants;
    if (state->shader) send_uniforms(run, program, &constants);
    if (variant & VARIANT_BUMPY) {
        if (!bind_image(run, NORMAL_MAP_UNIT, (ImageBinding){command->normal_map, image.sampling}))
            return;
        gl->Uniform1iv(program->normal_map, 1, &(GLint){NORMAL_MAP_UNIT});
    }
    if (!bind_image(run, 0, image)) return;
    bind_items(run, command);

    bool mesh = command->layout == LAYOUT_MESH;
    bool tests = mesh || state->solid || state->perspective;
    bool writes = (mesh || state->solid) && state->mask != MASK_DRAW;
    if (run->depth_use != 1 + tests + writes) {
        run->depth_use = 1 + tests + writes;
        set_enabled(gl, GL_DEPTH_TEST, tests);
        gl->DepthMask(writes);
    }
    if (mesh) {
        const MeshDraw *part = (const void *)(run->pass->data.items + command->offset);
        gl->DrawElements(GL_TRIANGLES, (GLsizei)command->count, GL_UNSIGNED_INT,
                         (const void *)(part->first_index * sizeof(uint32_t)));
    } else if (command->layout == LAYOUT_VERTICES) {
        gl->DrawArrays(GL_TRIANGLES, 0, (GLsizei)command->count);
    } else {
        gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)command->count);
    }
}

static void clear(const Execution *run, Color c, bool whole) {
    const Gl *gl = run->gl;
    set_enabled(gl, GL_SCISSOR_TEST, !whole);
    gl->Scissor(run->left, run->bottom, run->pass->width, run->pass->height);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->DepthMask(GL_TRUE);
    gl->ClearColor(c.r * c.a, c.g * c.a, c.b * c.a, c.a);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

// A canvas that was never drawn on gets its transparent picture before the target is bound.
static void create_sources(Render *render, const Pass *pass) {
    ARRAY_EACH (Resource *, used, &pass->used)
        if ((*used)->kind == RESOURCE_CANVAS && !(*used)->texture)
            device_bind_target(render, *used, false);
}

static void run_commands(Execution *run) {
    const Gl *gl = run->gl;
    const Pass *pass = run->pass;
    run->depth_use = 0; // Clearing has changed it.
    gl->Viewport(run->left, run->bottom, pass->width, pass->height);
    gl->BindBuffer(GL_ARRAY_BUFFER, run->render->device.stream);
    if (pass->data.count)
        gl->BufferData(GL_ARRAY_BUFFER, pass->data.count, pass->data.items, GL_STREAM_DRAW);
    ARRAY_EACH (const DrawCommand, command, &pass->commands) {
        const DrawState *state = &pass->states.items[command->state];
        if (command->layout == LAYOUT_CLEAR_MASK) {
            gl->Disable(GL_SCISSOR_TEST);
            gl->Clear(GL_STENCIL_BUFFER_BIT);
            run->state = NULL;
            continue;
        }
        if (state != run->state) apply_state(run, state);
        draw(run, command);
    }
}

// Copies a canvas to the bound target, with its depths and its mask if it has them.
static void copy_canvas(const Gl *gl, const Resource *from) {
    GLbitfield depth = from->depth ? GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT : 0;
    gl->Disable(GL_SCISSOR_TEST);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    gl->BlitFramebuffer(0, 0, from->width, from->height, 0, 0, from->width, from->height,
                        GL_COLOR_BUFFER_BIT | depth, GL_NEAREST);
}

void execute_pass(Render *render, const Pass *pass) {
    Execution run = {.render = render, .gl = &render->device.gl, .pass = pass};
    create_sources(render, pass);
    const Resource *source = pass->source;
    bool with_depth = pass->uses_depth || (source && source->depth);
    if (!device_bind_target(render, pass->target, with_depth)) return;
    if (source && source->texture) copy_canvas(run.gl, source);
    pass->target->mipmapped = false;
    if (pass->clears) clear(&run, pass->clear_color, true);
    run_commands(&run);
    if (!pass->normals || !device_bind_target(render, pass->normals, with_depth)) return;
    run.normals = true;
    run.state = NULL;
    if (pass->clears_normals) clear(&run, (Color){0}, true);
    run_commands(&run);
}

void execute_on_window(Render *render, const Pass *pass, Rect part) {
    WindowLayout layout = window_layout(render->window);
    Execution run = {.render = render,
                     .gl = &render->device.gl,
                     .pass = pass,
                     .on_window = true,
                     .left = (int)part.x,
                     .bottom = layout.height - (int)(part.y + part.height)};
    create_sources(render, pass);
    run.gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    bool whole = part.width == layout.width && part.height == layout.height;
    if (pass->clears && !whole) clear(&run, (Color){0, 0, 0, 1}, true);
    if (pass->clears) clear(&run, pass->clear_color, whole);
    run_commands(&run);
}
