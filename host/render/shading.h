// Shader assets in use: their uniforms, post-processing, and compiling.
#pragma once

#include "assets/shader.h"
#include "render/render.h"

typedef union {
    float real;
    int32_t whole; // For an int or a bool.
} UniformValue;

// Sets the first `count` numbers of one of a loaded shader's uniforms, for what is drawn from now
// on. Uniforms start at zero, belong to the simulation, and keep their values when the shader
// reloads.
void render_send(Render *render, Handle shader, const ShaderUniform *uniform,
                 const UniformValue *values, size_t count);
// An image that was never sent, or has died, reads as the one being drawn.
void render_send_image(Render *render, Handle shader, const ShaderUniform *uniform, Image texture);

// Replaces all that is on the target with itself drawn through a shader.
void render_post(Render *render, Handle shader);

// Compiles a shader now if GL is running, so that an error comes here and not with the frame.
bool render_prepare_shader(Render *render, Handle shader, Error *err);
// Starts GL if need be, and compiles. With `portable`, the source must also be valid in OpenGL ES.
bool render_check_shader(Render *render, struct Window *window, Handle shader, bool portable,
                         Error *err);
