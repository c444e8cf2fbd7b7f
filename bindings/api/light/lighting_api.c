// ghost.lighting.
#include "api/assets/asset_view.h"
#include "api/attempt.h"
#include "api/physics/body_options.h"
#include "api/render/arguments.h"
#include "api/world/entity_view.h"
#include "light/lights.h"
#include "light/sight.h"

static Lights *api_lights(lua_State *L) { return api_sim(L)->lights; }

static bool light_alive(const Simulation *sim, Handle light) {
    return light_find(sim->lights, light);
}

static void get_number(lua_State *L, Handle light, int offset) {
    const char *lamp = (const char *)&light_find(api_lights(L), light)->lamp;
    lua_pushnumber(L, *(const float *)(lamp + offset));
}

static void get_entity(lua_State *L, Handle light, int which) {
    (void)which;
    view_push(L, &entity_type, light_find(api_lights(L), light)->entity);
}

static void get_shadows(lua_State *L, Handle light, int which) {
    (void)which;
    lua_pushboolean(L, light_find(api_lights(L), light)->shadows != 0);
}

#define NUMBER(name, member, summary)                                                              \
    { name, "number", get_number, offsetof(Lamp, member), "ghost.lighting.set", summary }

static const ApiType light_type = {
    .name = "ghost.Light",
    .summary = "A point or spot light.",
    .fields = (const ApiField[]){NUMBER("x", position.x, "Relative to its entity, if it has one."),
                                 NUMBER("y", position.y, "Relative to its entity, if it has one."),
                                 NUMBER("radius", radius, "Where it has faded to nothing."),
                                 NUMBER("r", color.r, "Of its colour."),
                                 NUMBER("g", color.g, "Of its colour."),
                                 NUMBER("b", color.b, "Of its colour."),
                                 NUMBER("intensity", intensity, "Multiplies its colour."),
                                 NUMBER("angle", angle, "Where a spot light points."),
                                 NUMBER("cone", cone, "The width of its beam, in radians."),
                                 NUMBER("softness", softness, "The radius of what shines."),
                                 NUMBER("depth", depth, "How far it reaches into what stops it."),
                                 NUMBER("height", height, "Above the picture, for normal maps."),
                                 {"shadows", "boolean", get_shadows, 0, "ghost.lighting.set",
                                  "Whether anything stops it."},
                                 {"entity", "ghost.Entity?", get_entity, 0, "ghost.lighting.set",
                                  "The one that it goes with."},
                                 {0}},
    .alive = light_alive,
    .destroyer = "ghost.lighting.destroy",
};

static const ApiOption option_list[] = {
    {"x?", "number", "Relative to the entity, if there is one."},
    {"y?", "number", "Relative to the entity, if there is one."},
    {"entity?", "ghost.Entity",
     "It moves, turns and flips with this entity, is hidden with it, and ends with it."},
    {"radius?", "number", "Where it has faded to nothing. 200 by default."},
    {"color?", "number[]", "`{r, g, b}`. White by default."},
    {"intensity?", "number", "Multiplies the colour. Above 1, the default, it brightens."},
    {"cone?", "number", "Makes it a spot light, whose beam is this wide in radians."},
    {"angle?", "number", "Where a spot light points: radians, clockwise from the right."},
    {"shadows?", "boolean|string|string[]",
     "The collision layers whose bodies cast its shadows, or true for all."},
    {"softness?", "number",
     "The radius of what shines, which blurs shadows with distance. 4 by default."},
    {"depth?", "number", "How far it reaches into what stops it. 8 by default."},
    {"height?", "number",
     "Above the picture: the lower, the more normal maps show. 40 by default."},
    {0},
};

static const ApiOptions light_options = {"ghost.LightOptions", "What a light is like.",
                                         option_list};
static const ApiOptions light_style = {"ghost.LightStyle",
                                       "What a light is like, but for its place.", option_list + 3};

// A lasting light may name a layer before any body has it. Drawing may not.
static Layers read_shadows(Options options, bool lasting, Layers layers) {
    lua_State *L = options.L;
    if (!option_push(options, "shadows")) return layers;
    if (lua_isboolean(L, -1))
        layers = lua_toboolean(L, -1) ? LAYERS_ALL : 0;
    else if (!layers_read(L, lasting, &layers))
        option_bad(options, "shadows", "true, false, a layer's name or a list of names");
    lua_pop(L, 1);
    return layers;
}

static void read_style(Options options, bool lasting, LightDesc *desc) {
    Lamp *lamp = &desc->lamp;
    lamp->radius = option_between(options, "radius", 0, LIGHT_MAX_RADIUS, lamp->radius);
    lamp->color = option_color(options, "color", lamp->color);
    lamp->intensity = option_between(options, "intensity", 0, 1000, lamp->intensity);
    lamp->cone = fminf((float)option_amount(options, "cone", lamp->cone), 2 * PI);
    lamp->angle = option_float(options, "angle", lamp->angle);
    lamp->softness = option_between(options, "softness", 0, LIGHT_MAX_RADIUS, lamp->softness);
    lamp->depth = option_between(options, "depth", 0, LIGHT_MAX_RADIUS, lamp->depth);
    lamp->height = option_between(options, "height", 0, LIGHT_MAX_RADIUS, lamp->height);
    desc->shadows = read_shadows(options, lasting, desc->shadows);
}

static LightDesc read_light(lua_State *L, int index, LightDesc desc) {
    Options options = options_open(L, index, &light_options);
    Vec2 *at = &desc.lamp.position;
    *at = (Vec2){option_float(options, "x", at->x), option_float(options, "y", at->y)};
    if (option_given(options, "entity")) desc.entity = option_view(options, "entity", &entity_type);
    read_style(options, true, &desc);
    return desc;
}

static int l_light(lua_State *L) {
    LightDesc desc = read_light(L, 1, light_desc_default());
    Handle light;
    API_ATTEMPT(L, light_add, api_lights(L), &desc, &light);
    view_push(L, &light_type, light);
    return 1;
}

static int l_destroy(lua_State *L) {
    light_remove(api_lights(L), view_check_any(L, 1, &light_type));
    return 0;
}

static int l_set(lua_State *L) {
    Handle light = view_check(L, 1, &light_type);
    api_expect(L, 2, LUA_TTABLE);
    LightDesc desc = read_light(L, 2, *light_find(api_lights(L), light));
    light_set(api_lights(L), light, &desc);
    return 0;
}

static int l_set_ambient(lua_State *L) {
    Color color = api_color(L, 1);
    const float parts[] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++)
        if (parts[i] < 0 || parts[i] > LAMP_MAX_AMBIENT) api_bad_argument(L, i + 1, "from 0 to 2");
    lights_set_ambient(api_lights(L), color);
    return 0;
}

static int l_ambient(lua_State *L) {
    Color color = lights_ambient(api_lights(L));
    api_return_vec2(L, (Vec2){color.r, color.g});
    lua_pushnumber(L, color.b);
    return 3;
}

static int l_set_normal_map(lua_State *L) {
    Handle texture = view_check(L, 1, &texture_type);
    return API_ATTEMPT(L, render_set_normal_map, api_render(L), texture,
                       view_check_optional(L, 2, &texture_type));
}

static int l_normal_map(lua_State *L) {
    view_push(L, &texture_type, render_normal_map(api_render(L), view_check(L, 1, &texture_type)));
    return 1;
}

static int l_add(lua_State *L) {
    LightDesc desc = light_desc_default();
    desc.lamp.position = api_vec2(L, 1);
    desc.lamp.color = render_color(api_render(L));
    read_style(options_open(L, 3, &light_style), false, &desc);
    return API_ATTEMPT(L, light_draw, api_lights(L), api_render(L), &desc, api_sim(L)->alpha);
}

static int l_apply(lua_State *L) {
    return API_ATTEMPT(L, lights_draw, api_lights(L), api_render(L), api_sim(L)->alpha);
}

// Writes the Buffer of corners at index 1 into the list at index 2.
static int list_corners(lua_State *L) {
    const Buffer *corners = lua_touserdata(L, 1);
    lua_Integer count = (lua_Integer)(corners->size / sizeof(float));
    for (lua_Integer i = 0; i < count; i++) {
        lua_pushnumber(L, ((const float *)corners->data)[i]);
        lua_rawseti(L, 2, i + 1);
    }
    return 0;
}

static int l_visible_from(lua_State *L) {
    Vec2 point = api_vec2(L, 1);
    float radius = api_float(L, 3);
    if (radius < 1 || radius > LIGHT_MAX_RADIUS) api_bad_argument(L, 3, "from 1 to 1000000");
    QueryFilter filter = {layers_argument(L, 4), view_check_optional(L, 5, &body_type)};
    api_open_list(L, 6);
    Buffer corners = {0};
    sight_polygon(api_physics(L), point, radius, filter, api_sim(L)->alpha, &corners);
    lua_pushcfunction(L, list_corners);
    lua_pushlightuserdata(L, &corners);
    lua_pushvalue(L, 6);
    bool ok = lua_pcall(L, 2, 0, 0) == LUA_OK && !corners.failed;
    lua_Integer count = (lua_Integer)(corners.size / sizeof(float));
    buffer_free(&corners);
    if (!ok) api_fail(L, "out of memory");
    return api_end_list(L, 6, count);
}

static const ApiFunction functions[] = {
    {"light", l_light, API_CHANGE, "options?: ghost.LightOptions", "light: ghost.Light",
     "Makes a light, which shines until it or its entity is destroyed."},
    {"destroy", l_destroy, API_CHANGE, "light: ghost.Light", NULL,
     "Removes a light. Does nothing to a dead one."},
    {"set", l_set, API_CHANGE, "light: ghost.Light, options: ghost.LightOptions", NULL,
     "Changes what the options give, and leaves the rest."},
    {"set_ambient", l_set_ambient, API_CHANGE, "r: number, g: number, b: number", NULL,
     "Sets the light that reaches everywhere: 0, at first, is dark, and 1 leaves the picture as it "
     "is."},
    {"ambient", l_ambient, API_READ, "", "r: number, g: number, b: number", "The ambient light."},
    {"set_normal_map", l_set_normal_map, API_CHANGE,
     "texture: ghost.Texture, normal_map?: ghost.Texture", NULL,
     "Gives a texture a normal map of the same layout, with green pointing up, or with nil none. "
     "It applies to every sprite, frame and tile that is drawn from the texture."},
    {"normal_map", l_normal_map, API_READ, "texture: ghost.Texture", "normal_map: ghost.Texture?",
     "A texture's normal map."},
    {"add", l_add, API_DRAW, "x: number, y: number, style?: ghost.LightStyle", NULL,
     "Adds a light for the next `apply` only, under the current transform. Its colour defaults to "
     "the pen's."},
    {"apply", l_apply, API_DRAW, "", NULL,
     "Multiplies all that is on the target so far by the light that falls on it. Call it under the "
     "transform that the world was drawn with."},
    {"visible_from", l_visible_from, API_READ,
     "x: number, y: number, radius: number, layers?: string|string[], ignore?: ghost.Body, into?: "
     "number[]",
     "points: number[], count: integer",
     "The polygon that can be seen from a point, as `x, y, x, y, …` clockwise, and how many "
     "numbers that is. Bodies on those layers block the view. It refills `into` if that is given."},
    {0},
};

const ApiModule lighting_api = {
    .name = "lighting",
    .summary = "Point, spot and ambient lights, with soft shadows from bodies, and normal maps.",
    .functions = functions,
    .types = (const ApiType *const[]){&light_type, NULL},
    .options = (const ApiOptions *const[]){&light_options, &light_style, NULL},
};
