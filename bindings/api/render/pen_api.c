// ghost.render: the pen and the transform.
#include "api/render/arguments.h"
#include "render/camera.h"

static int l_color(lua_State *L) {
    render_set_color(api_render(L), api_color(L, 1));
    return 0;
}

static int l_blend(lua_State *L) {
    render_set_blend(api_render(L),
                     lua_isnoneornil(L, 1) ? BLEND_ALPHA : api_choice(L, 1, render_blend_names));
    return 0;
}

static int l_push(lua_State *L) {
    if (!render_push(api_render(L)))
        api_fail(L, "the limit is %d pushes; is a pop missing?", RENDER_MAX_PUSHES);
    return 0;
}

static int l_pop(lua_State *L) {
    if (!render_pop(api_render(L))) api_fail(L, "there is no push left to undo");
    return 0;
}

static inline int apply(lua_State *L, Transform t) {
    render_add_transform(api_render(L), t.a, t.b, t.c, t.d, t.tx, t.ty);
    return 0;
}

static int l_translate(lua_State *L) {
    Vec2 by = api_vec2(L, 1);
    return apply(L, (Transform){1, 0, 0, 1, by.x, by.y});
}

static int l_rotate(lua_State *L) {
    float c, s;
    sincosf(api_float(L, 1), &s, &c);
    return apply(L, (Transform){c, s, -s, c, 0, 0});
}

static int l_scale(lua_State *L) {
    float x = api_float(L, 1);
    return apply(L, (Transform){x, 0, 0, api_float_or(L, 2, x), 0, 0});
}

static int l_shear(lua_State *L) {
    Vec2 by = api_vec2(L, 1);
    return apply(L, (Transform){1, by.y, by.x, 1, 0, 0});
}

static int l_origin(lua_State *L) {
    render_set_transform(api_render(L), TRANSFORM_IDENTITY);
    return 0;
}

static int l_camera(lua_State *L) {
    const Simulation *sim = api_sim(L);
    float x = api_float_or(L, 1, 1);
    Vec2 parallax = {x, api_float_or(L, 2, x)};
    return apply(L, camera_transform(sim->camera, sim->alpha, parallax,
                                     render_is_coarse(sim->host->render)));
}

static int l_to_target(lua_State *L) {
    return api_return_vec2(L, transform_point(render_transform(api_render(L)), api_vec2(L, 1)));
}

static int l_from_target(lua_State *L) {
    Vec2 point = api_vec2(L, 1);
    Transform inverse;
    if (!transform_invert(render_transform(api_render(L)), &inverse))
        api_fail(L, "the transform has a scale of zero, and cannot be undone");
    return api_return_vec2(L, transform_point(inverse, point));
}

static int l_visible(lua_State *L) {
    Rect seen = render_visible(api_render(L));
    return api_return_vec2(L, (Vec2){seen.x, seen.y}) +
           api_return_vec2(L, (Vec2){seen.width, seen.height});
}

static int l_scissor(lua_State *L) {
    bool off = lua_isnoneornil(L, 1);
    Rect rect = off ? (Rect){0} : api_rect(L, 1);
    rect.width = MAX(rect.width, 0);
    rect.height = MAX(rect.height, 0);
    render_set_scissor(api_render(L), off ? NULL : &rect);
    return 0;
}

static int l_mask(lua_State *L) {
    static const char *const modes[] = {"off", "draw", "inside", "outside", NULL};
    render_set_mask(api_render(L), lua_isnoneornil(L, 1) ? MASK_OFF : api_choice(L, 1, modes));
    return 0;
}

static const ApiFunction functions[] = {
    {"color", l_color, API_PEN, "r: number, g: number, b: number, a?: number", NULL,
     "Sets the colour of shapes, which also tints sprites, text and meshes. Each part is 0 to 1."},
    {"blend", l_blend, API_PEN,
     "mode?: \"alpha\"|\"add\"|\"subtract\"|\"multiply\"|\"screen\"|\"lighten\"|\"darken\"|"
     "\"erase\"|\"replace\"|\"behind\"",
     NULL, "Sets how drawing combines with what is already there. The default is `alpha`."},
    {"push", l_push, API_PEN, "", NULL,
     "Saves the whole pen: transform, colour, blend, shader, scissor, mask mode, depth, "
     "perspective and light."},
    {"pop", l_pop, API_PEN, "", NULL, "Restores the pen that the latest `push` saved."},
    {"translate", l_translate, API_PEN, "x: number, y: number", NULL, "Moves the origin."},
    {"rotate", l_rotate, API_PEN, "angle: number", NULL,
     "Turns what is drawn clockwise about the origin."},
    {"scale", l_scale, API_PEN, "sx: number, sy?: number", NULL,
     "Scales what is drawn about the origin. `sy` defaults to `sx`."},
    {"shear", l_shear, API_PEN, "kx: number, ky: number", NULL,
     "Slants what is drawn: x grows by `kx` times y, and y by `ky` times x."},
    {"origin", l_origin, API_PEN, "", NULL, "Removes every transform, the camera's too."},
    {"camera", l_camera, API_PEN, "parallax_x?: number, parallax_y?: number", NULL,
     "Adds the view of `ghost.camera` to the transform. A parallax below 1 scrolls more slowly, as "
     "a distant layer does; `parallax_y` defaults to `parallax_x`."},
    {"to_target", l_to_target, API_READ, "x: number, y: number", "x: number, y: number",
     "Where a point lands on the screen or canvas under the current transform."},
    {"from_target", l_from_target, API_READ, "x: number, y: number", "x: number, y: number",
     "Converts a point on the screen or canvas to local coordinates."},
    {"visible", l_visible, API_READ, "", "x: number, y: number, width: number, height: number",
     "The bounds of all that can show under the current transform, scissor and depth."},
    {"scissor", l_scissor, API_PEN, "x?: number, y?: number, width?: number, height?: number", NULL,
     "Clips drawing to the axis-aligned bounds of a rectangle under the current transform, within "
     "any earlier scissor. With no arguments, stops clipping."},
    {"mask", l_mask, API_DRAW, "mode?: \"draw\"|\"inside\"|\"outside\"|\"off\"", NULL,
     "`draw` clears the mask (a stencil); drawing then goes only to it, where alpha is over half. "
     "`inside` and `outside` clip drawing by it. With no mode, stops masking."},
    {0},
};

const ApiModule pen_api = {
    .name = "render",
    .summary = "Draws on the screen or a canvas. The pen (the draw state) is reset before and "
               "after each `draw`.",
    .functions = functions,
};
