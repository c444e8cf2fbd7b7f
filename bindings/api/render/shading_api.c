// ghost.render: using shaders.
#include "api/assets/asset_view.h"
#include "api/attempt.h"
#include "api/render/arguments.h"
#include "api/render/shader_view.h"
#include "core/nearest.h"
#include "render/shading.h"

// A shader that has been reloaded compiles here, so that its mistakes stop at a script's line.
static Handle ready_shader(lua_State *L) {
    Handle shader = view_check(L, 1, &shader_type);
    API_ATTEMPT(L, render_prepare_shader, api_render(L), shader);
    return shader;
}

static int l_shader(lua_State *L) {
    render_set_shader(api_render(L), lua_isnoneornil(L, 1) ? (Handle){0} : ready_shader(L));
    return 0;
}

static int l_post(lua_State *L) {
    render_post(api_render(L), ready_shader(L));
    return 0;
}

static const ShaderUniform *find_uniform(lua_State *L, Handle handle, const char *name) {
    const Shader *shader = asset_view_data(L, handle);
    const ShaderUniform *uniform = shader_uniform(shader, name);
    if (uniform) return uniform;
    Nearest nearest = nearest_to(name);
    for (int i = 0; i < shader->uniform_count; i++)
        nearest_offer(&nearest, shader->uniforms[i].name);
    api_fail_nearest(L, &nearest, "shader '%s' has no uniform '%s'",
                     assets_name(api_sim(L)->assets, handle), name);
}

// Takes the value on top of the stack.
static UniformValue take_value(lua_State *L, const ShaderUniform *uniform) {
    UniformBase base = uniform->type->base;
    int type = lua_type(L, -1);
    double number = type == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    UniformValue value = {.real = (float)number};
    if (base == UNIFORM_BOOL && type == LUA_TBOOLEAN)
        value.whole = lua_toboolean(L, -1);
    else if (base == UNIFORM_INT && number == floor(number) && fabs(number) <= INT32_MAX)
        value.whole = (int32_t)number;
    else if (base == UNIFORM_BOOL || base == UNIFORM_INT || !isfinite(value.real))
        api_fail(L, "uniform '%s' has the type %s, and takes %s, got %s", uniform->name,
                 uniform->type->name,
                 base == UNIFORM_BOOL  ? "true or false"
                 : base == UNIFORM_INT ? "whole numbers"
                                       : "finite numbers",
                 type == LUA_TNUMBER ? luaL_tolstring(L, -1, NULL) : luaL_typename(L, -1));
    lua_pop(L, 1);
    return value;
}

typedef struct {
    const ShaderUniform *uniform;
    UniformValue values[SHADER_MAX_VALUES];
    size_t count;
} Sending;

// Takes the value on top of the stack, and those in it if it is a list and `levels` allows.
static void gather(lua_State *L, Sending *sending, int levels) {
    const ShaderUniform *uniform = sending->uniform;
    size_t length = lua_istable(L, -1) && levels > 0 ? lua_rawlen(L, -1) : 0;
    if (length == 0) {
        int most = uniform->count * uniform->type->size;
        if (sending->count == (size_t)most)
            api_fail(L, "uniform '%s' has the type %s, and holds %d values; got more",
                     uniform->name, uniform->type->name, most);
        sending->values[sending->count++] = take_value(L, uniform);
        return;
    }
    for (size_t i = 1; i <= length; i++) {
        lua_rawgeti(L, -1, (lua_Integer)i);
        gather(L, sending, levels - 1);
    }
    lua_pop(L, 1);
}

static int l_send(lua_State *L) {
    Handle shader = view_check(L, 1, &shader_type);
    const ShaderUniform *uniform = find_uniform(L, shader, api_name(L, 2));
    if (uniform->type->base == UNIFORM_IMAGE) {
        render_send_image(api_render(L), shader, uniform, whole_image_check(L, 3));
        return 0;
    }
    Sending sending;
    sending.uniform = uniform;
    sending.count = 0;
    for (int i = 3; i <= lua_gettop(L); i++) {
        lua_pushvalue(L, i);
        gather(L, &sending, 2);
    }
    if (sending.count == 0 || sending.count % uniform->type->size)
        api_fail(L, "uniform '%s' has the type %s, which takes %d values; got %zu", uniform->name,
                 uniform->type->name, uniform->type->size, sending.count);
    render_send(api_render(L), shader, uniform, sending.values, sending.count);
    return 0;
}

static const ApiFunction functions[] = {
    {"shader", l_shader, API_PEN, "shader?: ghost.Shader", NULL,
     "Draws with a shader from now on, or with no argument the default one."},
    {"send", l_send, API_PEN, "shader: ghost.Shader, name: string, ...: any", NULL,
     "Sets a uniform for what is drawn from now on. Give numbers or booleans, singly or in lists, "
     "a matrix column after column, or a texture or canvas for a `sampler2D`."},
    {"post", l_post, API_DRAW, "shader: ghost.Shader", NULL,
     "Passes all that is on the target so far through a shader. Call it again to chain effects; "
     "what is drawn afterwards is untouched."},
    {0},
};

const ApiModule shading_api = {.name = "render", .functions = functions};
