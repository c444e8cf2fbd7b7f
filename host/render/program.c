// Builds GL programs from the engine's GLSL and a game's, and words the driver's complaints.
#include "core/embedded.h"
#include "core/text.h"
#include "render/internal.h"

#include <ctype.h>

#define GAME_MARK "// GAME\n"
#define ENGINE_LINE 2000000 // The engine's own lines are numbered from here, past any file's.

static const Shader plain_shader = {0};

static void write_header(Buffer *out, bool es, const char *stage, const char *extensions) {
    buffer_printf(out, "#version %s\n#line %d\n#define %s\n%s", es ? "300 es" : "330 core",
                  ENGINE_LINE, stage, extensions ? extensions : "");
    if (es)
        buffer_append_text(
            out, "precision highp float; precision highp int; precision highp sampler2D;\n");
}

static void write_stage(Buffer *out, const char *file, const ShaderStage *stage) {
    const char *engine = (const char *)embedded_find(file).data, *mark = strstr(engine, GAME_MARK);
    buffer_append(out, engine, mark - engine);
    if (stage->form == STAGE_HOOK) buffer_append_text(out, "#define GHOST_HOOK\n");
    if (stage->form != STAGE_PLAIN)
        buffer_printf(out, "#define main ghost_main\n#line 1\n%s\n#line %d\n#undef main\n",
                      stage->source, ENGINE_LINE);
    buffer_append_text(out, mark);
}

static void write_vertex(Buffer *out, bool es, const Shader *shader, Layout layout) {
    static const char *const layouts[] = {"QUADS",  "EXTRA_QUADS", "STAMPS",
                                          "SPECKS", "VERTICES",    "MESH"};
    static const char *const inputs[] = {"vec4(ghost_position, 1.0)", "vec4(ghost_uv, 0.0, 1.0)",
                                         "ghost_color", "ghost_extra"};
    write_header(out, es, "VERTEX", shader->vertex.extensions);
    buffer_printf(out, "#define GHOST_%s\n#define varying out\n", layouts[layout]);
    if (shader->vertex.form == STAGE_HOOK) buffer_append_text(out, "uniform vec2 ghost_size;\n");
    if (shader->vertex.form == STAGE_MAIN) {
        buffer_append_text(out, "#define GHOST_MAIN");
        for (int i = 0; i < SHADER_INPUTS; i++) {
            ShaderInput input = shader->inputs[i];
            if (input.name) buffer_printf(out, " %s = %s(%s);", input.name, input.type, inputs[i]);
        }
        buffer_append_text(out, " ghost_main();\n");
    }
    write_stage(out, "assets/shaders/vertex.glsl", &shader->vertex);
}

static void write_fragment(Buffer *out, bool es, const Shader *shader, unsigned variant) {
    static const char *const features[] = {"CLAMP",       "SHARP", "FLAT",    "CUTOUT 0.5",
                                           "CUTOUT 0.02", "DISCS", "NORMALS", "BUMPY"};
    write_header(out, es, "FRAGMENT", shader->fragment.extensions);
    buffer_append_text(out, "#define varying in\n");
    if (shader->fragment.form == STAGE_MAIN) {
        buffer_printf(out, "#line 1\n%s\n", shader->fragment.source);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(features); i++)
        if (variant & 1u << i) buffer_printf(out, "#define GHOST_%s\n", features[i]);
    write_stage(out, "assets/shaders/fragment.glsl", &shader->fragment);
}

// Drivers start a message "0:12(5): ", "0(12) : " or "ERROR: 0:12: ". Returns what follows, or
// NULL.
static const char *after_location(const char *message, long *line) {
    if (text_starts_with(message, "ERROR: ")) message += strlen("ERROR: ");
    if (!isdigit((unsigned char)message[0]) || (message[1] != ':' && message[1] != '('))
        return NULL;
    char *rest;
    *line = strtol(message + 2, &rest, 10);
    return rest + strspn(rest, "0123456789(): ");
}

// By its start alone, as the rest may quote the shader's own names.
static bool is_warning(const char *text) {
    if (text_starts_with(text, "preprocessor ")) text += strlen("preprocessor ");
    return text_starts_with(text, "warning") || text_starts_with(text, "WARNING");
}

static bool explain(char *log, const ShaderStage *stage, bool vertex, Error *err) {
    const char *path = stage->path ? stage->path : "the built-in shader";
    int shown = 0;
    err->message[0] = '\0';
    for (char *message = log, *next; *message && shown < 3; message = next) {
        next = message + strcspn(message, "\n");
        if (*next) *next++ = '\0';
        long line = 0;
        const char *text = after_location(message, &line);
        if (!*message || is_warning(text ? text : message)) continue;
        if (line >= ENGINE_LINE && shown) continue; // A consequence of the first.
        error_append(err, "%s%s", shown++ ? "\n" : "", path);
        if (text && line < ENGINE_LINE) error_append(err, ":%ld", line);
        if (text && text_starts_with(text, "error: ")) text += strlen("error: ");
        error_append(err, ": %s", text ? text : message);
        if (line >= ENGINE_LINE)
            error_append(err, "; check its brackets, and that it defines `%s`",
                         vertex ? "vec3 vertex(vec3 position, vec2 uv)"
                                : "vec4 fragment(vec4 color, vec2 uv)");
    }
    return shown ? false : error_set(err, "%s: the driver refused it, and gave no reason", path);
}

static bool attach(const Gl *gl, GLuint program, GLenum type, const Buffer *source,
                   const ShaderStage *stage, Error *err) {
    if (source->failed) return error_out_of_memory(err);
    GLuint object = gl->CreateShader(type);
    gl->ShaderSource(object, 1, &(const char *){buffer_text(source)}, NULL);
    gl->CompileShader(object);
    GLint compiled = 0;
    gl->GetShaderiv(object, GL_COMPILE_STATUS, &compiled);
    char log[4096] = "";
    if (compiled)
        gl->AttachShader(program, object);
    else
        gl->GetShaderInfoLog(object, sizeof log, NULL, log);
    gl->DeleteShader(object);
    return compiled || explain(log, stage, type == GL_VERTEX_SHADER, err);
}

static bool link_program(const Gl *gl, GLuint program, const Shader *shader, Error *err) {
    gl->LinkProgram(program);
    GLint linked = 0;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return true;
    char log[4096] = "";
    gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    return explain(log, shader->fragment.path ? &shader->fragment : &shader->vertex, false, err);
}

// Returns 0 on failure.
static GLuint build(const Gl *gl, bool es, const Shader *shader, Layout layout, unsigned variant,
                    Error *err) {
    Buffer vertex = {0}, fragment = {0};
    write_vertex(&vertex, es, shader, layout);
    write_fragment(&fragment, es, shader, variant);
    GLuint program = gl->CreateProgram();
    bool ok = attach(gl, program, GL_FRAGMENT_SHADER, &fragment, &shader->fragment, err) &&
              attach(gl, program, GL_VERTEX_SHADER, &vertex, &shader->vertex, err) &&
              link_program(gl, program, shader, err);
    buffer_free(&vertex);
    buffer_free(&fragment);
    if (!ok) gl->DeleteProgram(program);
    return ok ? program : 0;
}

Program *program_get(Render *render, Resource *shader, Layout layout, unsigned variant,
                     Error *err) {
    Programs *programs = shader ? &shader->programs : &render->device.programs;
    ARRAY_EACH (Program *, known, programs)
        if ((*known)->layout == layout && (*known)->variant == variant) return *known;

    const Gl *gl = &render->device.gl;
    const Shader *source = shader ? shader->asset : &plain_shader;
    GLuint name = build(gl, gl->es, source, layout, variant, err);
    if (!name) return NULL;
    Program *program = malloc(sizeof *program + source->uniform_count * sizeof(GLint));
    if (!program || !ARRAY_PUSH(programs, program)) {
        free(program);
        gl->DeleteProgram(name);
        return NULL_OUT_OF_MEMORY(err);
    }
    *program = (Program){layout,
                         variant,
                         name,
                         gl->GetUniformLocation(name, "ghost_data"),
                         gl->GetUniformLocation(name, "ghost_size"),
                         gl->GetUniformLocation(name, "ghost_normal_map")};
    for (int i = 0; i < source->uniform_count; i++)
        program->uniforms[i] = gl->GetUniformLocation(name, source->uniforms[i].name);
    return program;
}

// OpenGL ES 3.0 promises a fragment shader 224 vectors, of which the engine takes a few. Each item
// of an array and each column of a matrix needs one of its own.
static bool check_uniform_room(const Shader *shader, Error *err) {
    enum { PORTABLE_VECTORS = 216 };
    int numbers = 0;
    for (const ShaderUniform *u = shader->uniforms; u < shader->uniforms + shader->uniform_count;
         u++) {
        int size = u->type->size;
        if (u->type->base == UNIFORM_MATRIX)
            numbers += u->count * 4 * (size == 4 ? 2 : size == 9 ? 3 : 4);
        else if (u->type->base != UNIFORM_IMAGE)
            numbers += u->count > 1 ? u->count * 4 : size;
    }
    return numbers <= PORTABLE_VECTORS * 4 ||
           error_set(err, "%s: its uniforms take %d vectors, and a small GPU has room for %d",
                     shader->fragment.path ? shader->fragment.path : shader->vertex.path,
                     (numbers + 3) / 4, PORTABLE_VECTORS);
}

bool program_check_portable(Render *render, const Shader *shader, Error *err) {
    if (!check_uniform_room(shader, err)) return false;
    const Gl *gl = &render->device.gl;
    if (!gl->compiles_es) return true;
    GLuint name = build(gl, true, shader, LAYOUT_QUADS, 0, err);
    gl->DeleteProgram(name);
    return name || error_append(err, " (in OpenGL ES)");
}

void programs_free(Render *render, Programs *programs) {
    ARRAY_EACH (Program *, program, programs) {
        if (render->device.running) render->device.gl.DeleteProgram((*program)->name);
        free(*program);
    }
    ARRAY_FREE(programs);
}
