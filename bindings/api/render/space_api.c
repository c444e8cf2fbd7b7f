// ghost.render: meshes, depth and perspective.
#include "api/assets/asset_view.h"
#include "api/render/arguments.h"
#include "render/mesh.h"

static Point3 api_point(lua_State *L, int index) {
    Vec2 flat = api_vec2(L, index);
    return (Point3){flat.x, flat.y, api_float(L, index + 2)};
}

static int l_mesh(lua_State *L) {
    Handle mesh = view_check(L, 1, &mesh_type);
    Vec2 flat = api_vec2(L, 2);
    MeshPlacement at = {.position = {flat.x, flat.y, api_float_or(L, 4, 0)}};
    float scale = api_float_or(L, 5, 1);
    at.scale = (Point3){scale, scale, scale};
    at.yaw = api_float_or(L, 6, 0);
    at.pitch = api_float_or(L, 7, 0);
    at.angle = api_float_or(L, 8, 0);
    render_mesh(api_render(L), mesh, &at);
    return 0;
}

static int l_perspective(lua_State *L) {
    float field_of_view = api_float_or(L, 1, 0);
    if (field_of_view < 0 || field_of_view >= PI)
        api_bad_argument(L, 1, "an angle in radians, from 0 to below pi");
    render_set_perspective(api_render(L), field_of_view);
    return 0;
}

static int l_look_at(lua_State *L) {
    Point3 eye = api_point(L, 1), target = api_point(L, 4);
    Point3 up = lua_isnoneornil(L, 7) ? (Point3){0, -1, 0} : api_point(L, 7);
    render_look_at(api_render(L), eye, target, up);
    return 0;
}

static int l_depth(lua_State *L) {
    float depth = api_float_or(L, 1, 0);
    render_set_solid(api_render(L), api_flag_or(L, 2, false));
    render_set_depth(api_render(L), depth);
    return 0;
}

static int l_light(lua_State *L) {
    Point3 direction = api_point(L, 1);
    Point3 light = lua_isnoneornil(L, 4) ? (Point3){0.7F, 0.7F, 0.7F} : api_point(L, 4);
    Point3 fill = lua_isnoneornil(L, 7) ? (Point3){0.35F, 0.35F, 0.35F} : api_point(L, 7);
    render_set_light(api_render(L), direction, (Color){light.x, light.y, light.z, 1},
                     (Color){fill.x, fill.y, fill.z, 1});
    return 0;
}

static const ApiFunction functions[] = {
    {"mesh", l_mesh, API_DRAW,
     "mesh: ghost.Mesh, x: number, y: number, z?: number, scale?: number, yaw?: number, "
     "pitch?: number, angle?: number",
     NULL,
     "Draws a lit mesh, upright and facing the viewer, at `scale` pixels to its unit. It turns by "
     "`yaw` about its upright axis, tips its top towards the viewer by `pitch`, then turns by "
     "`angle` as a sprite does. `z` points into the screen."},
    {"perspective", l_perspective, API_PEN, "field_of_view?: number", NULL,
     "Draws in perspective, with this vertical field of view: depth 0 is unchanged, and what lies "
     "deeper is smaller and scrolls more slowly. With no argument, draws flat again."},
    {"look_at", l_look_at, API_PEN,
     "x: number, y: number, z: number, to_x: number, to_y: number, to_z: number, up_x?: number, "
     "up_y?: number, up_z?: number",
     NULL,
     "Puts the eye of the perspective at a point, looking at another. Up is 0, -1, 0 by default."},
    {"depth", l_depth, API_PEN, "z?: number, solid?: boolean", NULL,
     "Sets how far behind the screen things are drawn. Solid sprites and shapes are cut out at "
     "half alpha, and hide what is later drawn behind them, as meshes do."},
    {"light", l_light, API_PEN,
     "x: number, y: number, z: number, r?: number, g?: number, b?: number, ambient_r?: number, "
     "ambient_g?: number, ambient_b?: number",
     NULL,
     "Sets the direction in which light travels, its colour (0.7 by default) and that of the "
     "ambient light (0.35). Only meshes are lit."},
    {0},
};

const ApiModule space_api = {.name = "render", .functions = functions};
