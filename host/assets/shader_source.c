// Finds the uniforms, inputs and entry points of GLSL source. Everything else is left to the
// driver's compiler, and conditionals are not evaluated: a declaration in any branch counts.
#include "assets/shader.h"
#include "core/text.h"

#include <ctype.h>

#define MAX_CONSTANTS 128

static const UniformType types[] = {
    {"float", UNIFORM_FLOAT, 1},     {"vec2", UNIFORM_FLOAT, 2},  {"vec3", UNIFORM_FLOAT, 3},
    {"vec4", UNIFORM_FLOAT, 4},      {"int", UNIFORM_INT, 1},     {"ivec2", UNIFORM_INT, 2},
    {"ivec3", UNIFORM_INT, 3},       {"ivec4", UNIFORM_INT, 4},   {"bool", UNIFORM_BOOL, 1},
    {"mat2", UNIFORM_MATRIX, 4},     {"mat3", UNIFORM_MATRIX, 9}, {"mat4", UNIFORM_MATRIX, 16},
    {"sampler2D", UNIFORM_IMAGE, 1},
};

typedef struct {
    Bytes name;
    int64_t value;
} Constant;

typedef struct {
    Shader *shader;
    Arena *arena;
    const char *path;
    char *at;
    int line;
    Bytes token;                       // Empty at the end.
    Constant constants[MAX_CONSTANTS]; // Whole numbers that may size an array.
    int constant_count;
    char extensions[1024];
    bool has_main, has_vertex, has_fragment;
} ShaderScanner;

static bool is_word_letter(char letter) { return isalnum((unsigned char)letter) || letter == '_'; }

static void blank(char *from, const char *to) {
    for (; from < to; from++)
        if (*from != '\n') *from = ' ';
}

// Makes every line end LF, and blanks comments: some drivers refuse letters beyond ASCII in them.
static void simplify(char *text) {
    // No-break spaces come with code that is pasted from a web page.
    for (char *at = text; (at = strstr(at, "\xC2\xA0"));) blank(at, at + 2);
    char *kept = text;
    for (const char *at = text; *at; at++) {
        if (at[0] == '\r' && at[1] == '\n') continue;
        if (*at == '\r' || *at == '\n') {
            // Blanks after a backslash would keep it from joining two lines.
            while (kept > text && (kept[-1] == ' ' || kept[-1] == '\t')) kept--;
            *kept++ = '\n';
        } else {
            *kept++ = *at;
        }
    }
    *kept = 0;
    for (char *at = text; (at = strchr(at, '/')); at++) {
        if (at[1] == '/') blank(at, at + strcspn(at, "\n"));
        char *end = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        if (end)
            blank(at, end + 2);
        else if (at[0] == '/' && at[1] == '*')
            return;
    }
}

static void note_constant(ShaderScanner *s, Bytes name, Bytes number) {
    int64_t value;
    if (s->constant_count < MAX_CONSTANTS && text_to_integer(number, &value))
        s->constants[s->constant_count++] = (Constant){name, value};
}

static void skip_directive(ShaderScanner *s) {
    size_t length = strcspn(s->at, "\n");
    Bytes rest = {(uint8_t *)s->at + 1, length - 1}, word = {0}, name, value;
    text_next_word(&rest, &word);
    size_t used = strlen(s->extensions);
    bool moves = text_equals(word, "extension") && used + length + 1 < sizeof s->extensions;
    if (moves) {
        memcpy(s->extensions + used, s->at, length);
        s->extensions[used + length] = '\n';
    }
    if (moves || text_equals(word, "version")) blank(s->at, s->at + length);
    if (text_equals(word, "define") && text_next_word(&rest, &name) &&
        text_next_word(&rest, &value))
        note_constant(s, name, value);
    s->at += length;
}

// Steps on, and returns the token that it leaves.
static Bytes advance(ShaderScanner *s) {
    Bytes left = s->token;
    while (isspace((unsigned char)*s->at) || *s->at == '#') {
        if (*s->at == '#')
            skip_directive(s);
        else
            s->line += *s->at++ == '\n';
    }
    const char *start = s->at;
    while (is_word_letter(*s->at)) s->at++;
    if (s->at == start && *s->at) s->at++;
    s->token = (Bytes){(const uint8_t *)start, (size_t)(s->at - start)};
    return left;
}

static bool accept(ShaderScanner *s, const char *text) {
    if (!text_equals(s->token, text)) return false;
    advance(s);
    return true;
}

static void skip_precision(ShaderScanner *s) {
    if (!accept(s, "highp") && !accept(s, "mediump")) accept(s, "lowp");
}

// In the arena. NULL on failure.
static const char *take_word(ShaderScanner *s, Error *err) {
    if (!s->token.size || !is_word_letter((char)*s->token.data))
        return NULL_WITH_ERROR(err, "expected a name in this declaration");
    Bytes word = advance(s);
    const char *copy = arena_copy(s->arena, word.data, word.size);
    if (!copy) error_out_of_memory(err);
    return copy;
}

static bool read_array_size(ShaderScanner *s, int *count, Error *err) {
    if (!accept(s, "[")) return true;
    Bytes word = advance(s);
    int64_t size = 0;
    for (const Constant *c = s->constants; c < s->constants + s->constant_count; c++)
        if (bytes_same(c->name, word)) size = c->value;
    if (size == 0) text_to_integer(word, &size);
    if (size < 1 || size > SHADER_MAX_VALUES || !accept(s, "]"))
        return error_set(err, "an array's size must be a number from 1 to %d, or a name for one",
                         SHADER_MAX_VALUES);
    *count = (int)size;
    return true;
}

const ShaderUniform *shader_uniform(const Shader *shader, const char *name) {
    for (int i = 0; i < shader->uniform_count; i++)
        if (strcmp(shader->uniforms[i].name, name) == 0) return &shader->uniforms[i];
    return NULL;
}

static bool add_uniform(Shader *shader, ShaderUniform uniform, Error *err) {
    const char *name = uniform.name;
    bool engine_sets = text_starts_with(name, "ghost_") || strcmp(name, "image") == 0;
    if (engine_sets) return true;
    const ShaderUniform *earlier = shader_uniform(shader, name);
    if (earlier)
        return (earlier->type == uniform.type && earlier->count == uniform.count) ||
               error_set(err, "uniform '%s' is declared twice, with different types", name);
    bool image = uniform.type->base == UNIFORM_IMAGE;
    if (image && uniform.count > 1)
        return error_set(err, "uniform '%s': arrays of sampler2D are not supported", name);
    int *used = image ? &shader->image_count : &shader->value_count;
    uniform.offset = *used;
    *used += uniform.type->size * uniform.count;
    if (shader->uniform_count == SHADER_MAX_UNIFORMS || shader->value_count > SHADER_MAX_VALUES ||
        shader->image_count > SHADER_MAX_IMAGES)
        return error_set(err, "'%s' passes the limit of %d uniforms, with %d numbers and %d images",
                         name, SHADER_MAX_UNIFORMS, SHADER_MAX_VALUES, SHADER_MAX_IMAGES);
    shader->uniforms[shader->uniform_count++] = uniform;
    return true;
}

static bool read_uniforms(ShaderScanner *s, Error *err) {
    skip_precision(s);
    const UniformType *type = NULL;
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (text_equals(s->token, types[i].name)) type = &types[i];
    if (!type) {
        error_set(err, "a uniform cannot be a '%.*s'; the types are", (int)MIN(s->token.size, 64),
                  (const char *)s->token.data);
        for (size_t i = 0; i < COUNT_OF(types); i++) error_append(err, " %s", types[i].name);
        return false;
    }
    advance(s);
    int shared_count = 1;
    if (!read_array_size(s, &shared_count, err)) return false;
    do {
        ShaderUniform uniform = {take_word(s, err), type, shared_count};
        if (!uniform.name || !read_array_size(s, &uniform.count, err) ||
            !add_uniform(s->shader, uniform, err))
            return false;
    } while (accept(s, ","));
    return !text_equals(s->token, "=") ||
           error_set(err, "a uniform cannot have a starting value in OpenGL ES; send it instead");
}

// Reads "[layout(location = N)] in type name", and leaves "type name" in the source.
static bool read_input(ShaderScanner *s, Error *err) {
    char *start = s->at - s->token.size;
    int64_t location = 0;
    while (location < SHADER_INPUTS && s->shader->inputs[location].name) location++;
    if (accept(s, "layout"))
        while (s->token.size && !accept(s, ")")) text_to_integer(advance(s), &location);
    const char *end = s->at;
    if (!accept(s, "in")) return true;
    if (location < 0 || location >= SHADER_INPUTS)
        return error_set(err, "the inputs are 0 (position), 1 (uv), 2 (colour) and 3 (extra)");
    blank(start, end);
    skip_precision(s);
    ShaderInput *input = &s->shader->inputs[location];
    return (input->type = take_word(s, err)) && (input->name = take_word(s, err));
}

// The engine sets the precision of samplers for OpenGL ES, and GLSL 3.30 forbids the statement.
static void drop_sampler_precision(ShaderScanner *s) {
    Bytes keyword = advance(s);
    skip_precision(s);
    if (accept(s, "sampler2D") && text_equals(s->token, ";")) blank((char *)keyword.data, s->at);
}

static bool scan(ShaderScanner *s, SourceRole role, Error *err) {
    int depth = 0;
    for (advance(s); s->token.size;) {
        bool top = depth == 0;
        if (top && accept(s, "uniform")) {
            if (!read_uniforms(s, err)) return false;
        } else if (top && role == SOURCE_VERTEX &&
                   (text_equals(s->token, "layout") || text_equals(s->token, "in"))) {
            if (!read_input(s, err)) return false;
        } else if (text_equals(s->token, "precision")) {
            drop_sampler_precision(s);
        } else if (top && accept(s, "int")) {
            Bytes name = advance(s);
            depth += text_equals(name, "(");
            if (accept(s, "=")) note_constant(s, name, s->token);
        } else {
            Bytes token = advance(s);
            depth += text_equals(token, "{") || text_equals(token, "(");
            depth -= text_equals(token, "}") || text_equals(token, ")");
            // A name before "(" at any depth: a missing bracket is for the compiler to report.
            if (!text_equals(s->token, "(")) continue;
            s->has_main |= text_equals(token, "main");
            s->has_vertex |= text_equals(token, "vertex");
            s->has_fragment |= text_equals(token, "fragment");
        }
    }
    return true;
}

static char *decode_source(Bytes file, Arena *arena, Error *err) {
    Buffer text = {0};
    char *source = NULL;
    if (file.size > SHADER_MAX_BYTES)
        error_set(err, "it is over the limit of %d bytes for a shader", SHADER_MAX_BYTES);
    else if (text_decode(file, &text, err) && !(source = arena_text(arena, buffer_text(&text))))
        error_out_of_memory(err);
    buffer_free(&text);
    return source;
}

bool shader_add_source(Shader *shader, SourceRole role, const char *path, Bytes file, Arena *arena,
                       Error *err) {
    char *source = decode_source(file, arena, err);
    if (!source) return error_prefix(err, "%s", path);
    simplify(source);
    shader->uses_extra |= strstr(source, "ghost_extra") != NULL;
    ShaderScanner s = {.shader = shader, .arena = arena, .path = path, .at = source, .line = 1};
    if (!scan(&s, role, err)) return error_prefix(err, "%s:%d", path, s.line);

    bool vertex = !s.has_main && s.has_vertex && (role & SOURCE_VERTEX);
    bool fragment = !s.has_main && s.has_fragment && (role & SOURCE_FRAGMENT);
    const char *extensions = arena_text(arena, s.extensions);
    if (!extensions) return error_out_of_memory(err);
    if (vertex) shader->vertex = (ShaderStage){STAGE_HOOK, path, source, extensions};
    if (fragment) shader->fragment = (ShaderStage){STAGE_HOOK, path, source, extensions};
    if (s.has_main)
        *(role == SOURCE_VERTEX ? &shader->vertex : &shader->fragment) =
            (ShaderStage){STAGE_MAIN, path, source, extensions};
    if (vertex || fragment || s.has_main) return true;
    return error_set(err, "%s: it must define `%s` or `void main()`", path,
                     role == SOURCE_VERTEX ? "vec3 vertex(vec3 position, vec2 uv)"
                                           : "vec4 fragment(vec4 color, vec2 uv)");
}
