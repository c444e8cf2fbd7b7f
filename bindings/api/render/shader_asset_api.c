// ghost.assets: shaders.
#include "api/assets/asset_view.h"
#include "api/attempt.h"
#include "api/render/arguments.h"
#include "api/render/shader_view.h"
#include "render/shading.h"

static const ApiField fields[] = {ASSET_FIELDS, {0}};

const ApiType shader_type = ASSET_TYPE("ghost.Shader", "A GLSL shader.", fields, ASSET_RECLAIMED);

// Reports a mistake in the shader on top of the stack here, where that is possible.
static int compile(lua_State *L) {
    API_ATTEMPT(L, render_prepare_shader, api_render(L),
                view_check(L, lua_gettop(L), &shader_type));
    return 1;
}

static int l_shader(lua_State *L) {
    asset_view_load(L, &shader_type, &shader_kind, 0);
    return compile(L);
}

static int l_new_shader(lua_State *L) {
    api_expect(L, 1, LUA_TSTRING);
    Bytes source = api_bytes(L, 1);
    asset_view_make(L, &shader_type, &shader_kind, shader_kind.decode, &source);
    return compile(L);
}

static const ApiFunction functions[] = {
    {"shader", l_shader, API_PREPARE, "name: string", "shader: ghost.Shader",
     "Loads a `.glsl` file, or a `.frag` or `.vert` file and the matching one in its folder, if "
     "any."},
    {"new_shader", l_new_shader, API_CHANGE, "source: string", "shader: ghost.Shader",
     "Makes a shader from what a `.glsl` file would hold."},
    {0},
};

const ApiModule shader_asset_api = {
    .name = "assets",
    .functions = functions,
    .types = (const ApiType *const[]){&shader_type, NULL},
};
