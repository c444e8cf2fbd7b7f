// The functions that OpenGL 3.3 core and OpenGL ES 3.0 share, as far as the renderer uses them.
#pragma once

#include "window/window.h"

#define APIENTRY // Else the header includes all of windows.h.
#include <GL/glcorearb.h>

// clang-format off
#define GL_FUNCTIONS(X) \
    X(ActiveTexture, ACTIVETEXTURE) X(AttachShader, ATTACHSHADER) X(BindBuffer, BINDBUFFER) \
    X(BindFramebuffer, BINDFRAMEBUFFER) X(BindRenderbuffer, BINDRENDERBUFFER) \
    X(BindSampler, BINDSAMPLER) X(BindTexture, BINDTEXTURE) X(BindVertexArray, BINDVERTEXARRAY) \
    X(BlendEquationSeparate, BLENDEQUATIONSEPARATE) X(BlendFuncSeparate, BLENDFUNCSEPARATE) \
    X(BlitFramebuffer, BLITFRAMEBUFFER) X(BufferData, BUFFERDATA) X(BufferSubData, BUFFERSUBDATA) \
    X(CheckFramebufferStatus, CHECKFRAMEBUFFERSTATUS) X(Clear, CLEAR) X(ClearColor, CLEARCOLOR) \
    X(ColorMask, COLORMASK) X(CompileShader, COMPILESHADER) X(CreateProgram, CREATEPROGRAM) \
    X(CreateShader, CREATESHADER) X(DeleteBuffers, DELETEBUFFERS) \
    X(DeleteFramebuffers, DELETEFRAMEBUFFERS) X(DeleteProgram, DELETEPROGRAM) \
    X(DeleteRenderbuffers, DELETERENDERBUFFERS) X(DeleteShader, DELETESHADER) \
    X(DeleteTextures, DELETETEXTURES) X(DepthFunc, DEPTHFUNC) X(DepthMask, DEPTHMASK) \
    X(Disable, DISABLE) X(DisableVertexAttribArray, DISABLEVERTEXATTRIBARRAY) \
    X(DrawArrays, DRAWARRAYS) X(DrawArraysInstanced, DRAWARRAYSINSTANCED) \
    X(DrawElements, DRAWELEMENTS) X(Enable, ENABLE) \
    X(EnableVertexAttribArray, ENABLEVERTEXATTRIBARRAY) \
    X(FramebufferRenderbuffer, FRAMEBUFFERRENDERBUFFER) \
    X(FramebufferTexture2D, FRAMEBUFFERTEXTURE2D) X(GenBuffers, GENBUFFERS) \
    X(GenerateMipmap, GENERATEMIPMAP) X(GenFramebuffers, GENFRAMEBUFFERS) \
    X(GenRenderbuffers, GENRENDERBUFFERS) X(GenSamplers, GENSAMPLERS) X(GenTextures, GENTEXTURES) \
    X(GenVertexArrays, GENVERTEXARRAYS) X(GetIntegerv, GETINTEGERV) \
    X(GetProgramInfoLog, GETPROGRAMINFOLOG) X(GetProgramiv, GETPROGRAMIV) \
    X(GetShaderInfoLog, GETSHADERINFOLOG) X(GetShaderiv, GETSHADERIV) X(GetString, GETSTRING) \
    X(GetStringi, GETSTRINGI) X(GetUniformLocation, GETUNIFORMLOCATION) \
    X(LinkProgram, LINKPROGRAM) X(PixelStorei, PIXELSTOREI) X(ReadPixels, READPIXELS) \
    X(RenderbufferStorage, RENDERBUFFERSTORAGE) X(SamplerParameteri, SAMPLERPARAMETERI) \
    X(Scissor, SCISSOR) X(ShaderSource, SHADERSOURCE) X(StencilFunc, STENCILFUNC) \
    X(StencilOp, STENCILOP) X(TexImage2D, TEXIMAGE2D) X(TexParameteri, TEXPARAMETERI) \
    X(TexSubImage2D, TEXSUBIMAGE2D) X(Uniform1fv, UNIFORM1FV) X(Uniform2fv, UNIFORM2FV) \
    X(Uniform3fv, UNIFORM3FV) X(Uniform4fv, UNIFORM4FV) X(Uniform1iv, UNIFORM1IV) \
    X(Uniform2iv, UNIFORM2IV) X(Uniform3iv, UNIFORM3IV) X(Uniform4iv, UNIFORM4IV) \
    X(UniformMatrix2fv, UNIFORMMATRIX2FV) X(UniformMatrix3fv, UNIFORMMATRIX3FV) \
    X(UniformMatrix4fv, UNIFORMMATRIX4FV) X(UseProgram, USEPROGRAM) \
    X(VertexAttrib4f, VERTEXATTRIB4F) X(VertexAttribDivisor, VERTEXATTRIBDIVISOR) \
    X(VertexAttribPointer, VERTEXATTRIBPOINTER) X(Viewport, VIEWPORT)
// clang-format on

typedef struct {
#define DECLARE(name, upper) PFNGL##upper##PROC name;
    GL_FUNCTIONS(DECLARE)
#undef DECLARE
    PFNGLGETGRAPHICSRESETSTATUSPROC GetGraphicsResetStatus; // NULL where the driver lacks it.
    PFNGLDRAWARRAYSINSTANCEDBASEINSTANCEPROC DrawArraysInstancedBaseInstance; // Likewise.
    bool es;
    bool compiles_es; // It takes OpenGL ES's shading language, whichever it is itself.
    bool draws_on_floats;
    GLint max_texture_size;
} Gl;

// Fills the table from the window's open context.
bool gl_load(Gl *gl, const Window *window, Error *err);
