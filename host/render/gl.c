#include "render/gl.h"

#include <string.h>

static bool has_extension(const Gl *gl, const char *name) {
    GLint count = 0;
    gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++)
        if (strcmp((const char *)gl->GetStringi(GL_EXTENSIONS, i), name) == 0) return true;
    return false;
}

bool gl_load(Gl *gl, const Window *window, Error *err) {
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {
#define LIST(name, upper) {"gl" #name, offsetof(Gl, name)},
        GL_FUNCTIONS(LIST)
#undef LIST
    };
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        void *function = window_gl_function(window, functions[i].name);
        if (!function) return error_set(err, "the OpenGL driver lacks %s", functions[i].name);
        memcpy((char *)gl + functions[i].offset, &function, sizeof function);
    }
    gl->es = window_gl_is_es(window);
    gl->compiles_es = gl->es || has_extension(gl, "GL_ARB_ES3_compatibility");
    gl->draws_on_floats = !gl->es || has_extension(gl, "GL_EXT_color_buffer_float") ||
                          has_extension(gl, "GL_EXT_color_buffer_half_float");
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &gl->max_texture_size);
    gl->DrawArraysInstancedBaseInstance = NULL;
    if (!gl->es && has_extension(gl, "GL_ARB_base_instance"))
        gl->DrawArraysInstancedBaseInstance =
            (PFNGLDRAWARRAYSINSTANCEDBASEINSTANCEPROC)window_gl_function(
                window, "glDrawArraysInstancedBaseInstance");
    gl->GetGraphicsResetStatus = NULL;
    if (has_extension(gl, gl->es ? "GL_EXT_robustness" : "GL_ARB_robustness"))
        gl->GetGraphicsResetStatus = (PFNGLGETGRAPHICSRESETSTATUSPROC)window_gl_function(
            window, gl->es ? "glGetGraphicsResetStatusEXT" : "glGetGraphicsResetStatusARB");
    return true;
}
