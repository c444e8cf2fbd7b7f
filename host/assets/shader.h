// GLSL shaders: their source, and the uniforms that it declares. Reading the declarations here
// lets a headless game check what it sends without OpenGL; the renderer compiles the source.
#pragma once

#include "assets/kind.h"

#define SHADER_MAX_BYTES (1 << 20) // Of one file.
#define SHADER_MAX_UNIFORMS 128
#define SHADER_MAX_VALUES 2048 // Numbers in all the uniforms together.
#define SHADER_MAX_IMAGES 8

typedef enum {
    UNIFORM_FLOAT,
    UNIFORM_INT,
    UNIFORM_BOOL,
    UNIFORM_MATRIX,
    UNIFORM_IMAGE
} UniformBase;

typedef struct {
    const char *name; // "vec2"
    UniformBase base;
    int size; // In numbers.
} UniformType;

typedef struct {
    const char *name;
    const UniformType *type;
    int count;  // Above 1 for an array.
    int offset; // Among the shader's values, or among its images.
} ShaderUniform;

typedef enum {
    STAGE_PLAIN, // The engine's own.
    STAGE_HOOK,  // The source defines `vertex` or `fragment`.
    STAGE_MAIN,  // The source defines `main`.
} StageForm;

typedef struct {
    StageForm form;
    const char *path;
    const char *source;     // Without `#version`, and with the file's line numbers.
    const char *extensions; // Its `#extension` lines, which must come before all else. Or NULL.
} ShaderStage;

// An `in` variable of a vertex stage that has its own `main`. The source declares it as a global.
typedef struct {
    const char *name, *type;
} ShaderInput;

enum { INPUT_POSITION, INPUT_UV, INPUT_COLOR, INPUT_EXTRA, SHADER_INPUTS };

typedef struct {
    ShaderStage vertex, fragment;
    ShaderInput inputs[SHADER_INPUTS];
    ShaderUniform uniforms[SHADER_MAX_UNIFORMS];
    int uniform_count, value_count, image_count;
    bool uses_extra; // It names `ghost_extra`.
} Shader;

extern const AssetKind shader_kind;

// NULL while it is released.
static inline const Shader *assets_shader(const Assets *assets, Handle handle) {
    return assets_data(assets, handle, &shader_kind);
}

// NULL if there is none of that name.
const ShaderUniform *shader_uniform(const Shader *shader, const char *name);

typedef enum { SOURCE_VERTEX = 1, SOURCE_FRAGMENT = 2, SOURCE_EITHER = 3 } SourceRole;

// Adds one file to a shader that starts zeroed. `path` must last as long as the shader.
bool shader_add_source(Shader *shader, SourceRole role, const char *path, Bytes file, Arena *arena,
                       Error *err);
