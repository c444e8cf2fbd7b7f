// ghost.world: changing one entity.
#include "api/assets/asset_view.h"
#include "api/attempt.h"
#include "api/render/shader_view.h"
#include "api/world/entity_view.h"
#include "assets/sheet.h"

static struct Physics *physics_of(lua_State *L) { return api_sim(L)->physics; }

// Motion

static inline int set_number(lua_State *L,
                             bool (*set)(World *, struct Physics *, Handle, float, Error *)) {
    Handle entity = entity_check(L, 1);
    return API_ATTEMPT(L, set, api_world(L), physics_of(L), entity, api_float(L, 2));
}

static int l_set_position(lua_State *L) {
    Handle entity = entity_check(L, 1);
    Vec2 at = api_vec2(L, 2);
    API_ATTEMPT(L, world_set_position, api_world(L), physics_of(L), entity, at);
    if (MAX(fabsf(at.x), fabsf(at.y)) > WORLD_FAR)
        world_refine_position(api_world(L), entity, lua_tonumber(L, 2), lua_tonumber(L, 3));
    return 0;
}

static int l_set_velocity(lua_State *L) {
    Handle entity = entity_check(L, 1);
    return API_ATTEMPT(L, world_set_velocity, api_world(L), physics_of(L), entity, api_vec2(L, 2));
}

static int l_set_angle(lua_State *L) { return set_number(L, world_set_angle); }
static int l_set_spin(lua_State *L) { return set_number(L, world_set_spin); }

static int l_set_scale(lua_State *L) {
    Handle entity = entity_check(L, 1);
    float x = api_float(L, 2), y = api_float_or(L, 3, x);
    return API_ATTEMPT(L, world_set_scale, api_world(L), entity, (Vec2){x, y});
}

static int l_set_parent(lua_State *L) {
    Handle entity = entity_check(L, 1);
    Handle parent = lua_isnoneornil(L, 2) ? (Handle){0} : entity_check(L, 2);
    return API_ATTEMPT(L, world_set_parent, api_world(L), entity, parent);
}

static int l_set_edge(lua_State *L) {
    Handle entity = entity_check(L, 1);
    world_set_edge(api_world(L), entity, (Edge)api_choice(L, 2, world_edge_names));
    return 0;
}

// Life

static int l_set_lifetime(lua_State *L) {
    Handle entity = entity_check(L, 1);
    float seconds = api_float_or(L, 2, INFINITY);
    return API_ATTEMPT(L, world_set_lifetime, api_world(L), entity, seconds);
}

static int l_set_enabled(lua_State *L) {
    Handle entity = entity_check(L, 1);
    world_set_enabled(api_world(L), physics_of(L), entity, api_flag(L, 2));
    return 0;
}

static int l_set_data(lua_State *L) {
    entity_check(L, 1);
    lua_settop(L, 2);
    lua_setiuservalue(L, 1, ENTITY_DATA);
    return 0;
}

// Boxes and walls

static Collider copy_collider(lua_State *L) {
    return world_collider(api_world(L), entity_check(L, 1));
}

static int store_collider(lua_State *L, const Collider *collider) {
    return API_ATTEMPT(L, world_set_collider, api_world(L), entity_check(L, 1), collider);
}

static int l_set_box(lua_State *L) {
    Collider collider = copy_collider(L);
    collider.box = lua_isnoneornil(L, 2) ? (Vec2){0} : api_vec2(L, 2);
    collider.box_offset = lua_isnoneornil(L, 4) ? (Vec2){0} : api_vec2(L, 4);
    return store_collider(L, &collider);
}

static int l_set_hit_box(lua_State *L) {
    Collider collider = copy_collider(L);
    collider.hit_box = lua_isnoneornil(L, 2) ? NULL : api_name(L, 2);
    hit_box_check(L, collider.hit_box, &(Look){0}, entity_check(L, 1));
    return store_collider(L, &collider);
}

static int l_set_walls(lua_State *L) {
    Collider collider = copy_collider(L);
    collider.walls = (Walls)api_choice(L, 2, world_walls_names);
    return store_collider(L, &collider);
}

static int l_extent(lua_State *L) {
    Rect r;
    if (world_hit_bounds(api_world(L), entity_check(L, 1), api_sim(L)->alpha, &r))
        return api_return_vec2(L, (Vec2){r.x, r.y}) + api_return_vec2(L, (Vec2){r.width, r.height});
    lua_pushnil(L);
    return 1;
}

// Crowds

static int l_set_radius(lua_State *L) {
    Handle entity = entity_check(L, 1);
    float radius = api_float(L, 2);
    return API_ATTEMPT(L, world_set_radius, api_world(L), entity, radius);
}

static int l_set_keep_apart(lua_State *L) {
    Handle entity = entity_check(L, 1);
    world_set_keep_apart(api_world(L), entity, api_flag(L, 2));
    return 0;
}

// The speed is argument `index`, and the acceleration the next.
static int start_seeking(lua_State *L, Handle entity, Seek seek, int index) {
    seek.speed = api_float(L, index);
    seek.acceleration = api_float_or(L, index + 1, 0);
    return API_ATTEMPT(L, world_seek, api_world(L), entity, &seek);
}

static int l_seek(lua_State *L) {
    Handle entity = entity_check(L, 1);
    return start_seeking(L, entity, (Seek){.target = entity_check(L, 2)}, 3);
}

static int l_seek_point(lua_State *L) {
    Handle entity = entity_check(L, 1);
    return start_seeking(L, entity, (Seek){.point = api_vec2(L, 2)}, 4);
}

static int l_stop_seeking(lua_State *L) {
    world_stop_seeking(api_world(L), entity_check(L, 1));
    return 0;
}

// Looks

static int l_set_visible(lua_State *L) {
    Handle entity = entity_check(L, 1);
    world_set_visible(api_world(L), entity, api_flag(L, 2));
    return 0;
}

// The look of argument 1, to change and hand to store_look.
static Look copy_look(lua_State *L) { return *world_look(api_world(L), entity_check(L, 1)); }

static int store_look(lua_State *L, const Look *look) {
    return API_ATTEMPT(L, world_set_look, api_world(L), entity_check(L, 1), look);
}

static int l_set_image(lua_State *L) {
    Look look = copy_look(L);
    if (lua_isnoneornil(L, 2)) {
        look.kind = LOOK_NONE;
    } else if (!look_read(L, 2, &look)) {
        api_bad_argument(L, 2, "a texture, canvas, frame, animation, mesh or label");
    }
    return store_look(L, &look);
}

static int l_set_origin(lua_State *L) {
    Look look = copy_look(L);
    look.has_origin = !lua_isnoneornil(L, 2);
    look.origin = look.has_origin ? api_vec2(L, 2) : (Vec2){0};
    return store_look(L, &look);
}

static int l_set_color(lua_State *L) {
    Look look = copy_look(L);
    look.color.r = api_float(L, 2);
    look.color.g = api_float(L, 3);
    look.color.b = api_float(L, 4);
    look.color.a = api_float_or(L, 5, 1);
    return store_look(L, &look);
}

static int l_set_shader(lua_State *L) {
    Look look = copy_look(L);
    look.shader = view_check_optional(L, 2, &shader_type);
    return store_look(L, &look);
}

static int l_set_extra(lua_State *L) {
    Look look = copy_look(L);
    look.extra[0] = api_float(L, 2);
    for (int i = 1; i < 4; i++) look.extra[i] = api_float_or(L, 2 + i, 0);
    return store_look(L, &look);
}

static int l_extra(lua_State *L) {
    Look look = copy_look(L);
    for (int i = 0; i < 4; i++) lua_pushnumber(L, look.extra[i]);
    return 4;
}

static int l_set_blend(lua_State *L) {
    Look look = copy_look(L);
    look.blend = (Blend)api_choice(L, 2, render_blend_names);
    return store_look(L, &look);
}

static int l_set_tilt(lua_State *L) {
    Look look = copy_look(L);
    look.yaw = api_float(L, 2);
    look.pitch = api_float_or(L, 3, 0);
    return store_look(L, &look);
}

static int l_set_layer(lua_State *L) {
    Look look = copy_look(L);
    look.layer = (int)api_integer(L, 2, -WORLD_MAX_LAYER, WORLD_MAX_LAYER);
    return store_look(L, &look);
}

static int l_set_depth(lua_State *L) {
    Look look = copy_look(L);
    look.depth = api_float(L, 2);
    return store_look(L, &look);
}

static int l_play(lua_State *L) {
    Handle entity = entity_check(L, 1), handle = view_check(L, 2, &animation_type);
    const Animation *animation = asset_view_data(L, handle);
    float speed = api_float_or(L, 3, 1);
    bool loop = lua_isnoneornil(L, 4) ? animation->loop : api_flag(L, 4);
    return API_ATTEMPT(L, world_play, api_world(L), entity, handle, speed, loop);
}

static int l_set_animation_speed(lua_State *L) {
    Handle entity = entity_check(L, 1);
    float speed = api_float(L, 2);
    return API_ATTEMPT(L, world_set_animation_speed, api_world(L), entity, speed);
}

#define ENTITY "entity: ghost.Entity, "
#define SEEK "speed: number, acceleration?: number"

const ApiModule entity_api = {
    .name = "world",
    .functions =
        (const ApiFunction[]){
            {"set_position", l_set_position, API_CHANGE, ENTITY "x: number, y: number", NULL,
             "Moves it at once, without interpolation. A child's is relative to its parent."},
            {"set_velocity", l_set_velocity, API_CHANGE, ENTITY "vx: number, vy: number", NULL,
             "Sets its velocity, or its body's, in pixels a second."},
            {"set_angle", l_set_angle, API_CHANGE, ENTITY "angle: number", NULL,
             "Turns it, or its body, at once."},
            {"set_spin", l_set_spin, API_CHANGE, ENTITY "spin: number", NULL,
             "Sets how fast it turns, in radians a second."},
            {"set_scale", l_set_scale, API_CHANGE, ENTITY "x: number, y?: number", NULL,
             "Scales its image and its children, but not its radius or body. `y` defaults to `x`, "
             "and a negative scale mirrors."},
            {"set_parent", l_set_parent, API_CHANGE, ENTITY "parent?: ghost.Entity", NULL,
             "Gives it another parent, or none. It stays where it is in the world."},
            {"set_edge", l_set_edge, API_CHANGE,
             ENTITY "edge: \"none\"|\"bounce\"|\"wrap\"|\"remove\"", NULL,
             "Sets what it does at the world's bounds."},
            {"set_lifetime", l_set_lifetime, API_CHANGE, ENTITY "seconds?: number", NULL,
             "Removes it after that many seconds; nil means never."},
            {"set_enabled", l_set_enabled, API_CHANGE, ENTITY "enabled: boolean", NULL,
             "A disabled entity, with its body and children, stands still, does not age, is not "
             "drawn and is found by no query."},
            {"set_data", l_set_data, API_CHANGE, ENTITY "data: any", NULL, "Replaces its `data`."},
            {"set_radius", l_set_radius, API_CHANGE, ENTITY "radius: number", NULL,
             "Sets its circle, for edges, crowds, overlaps and queries."},
            {"set_box", l_set_box, API_CHANGE,
             ENTITY "width?: number, height?: number, x?: number, y?: number", NULL,
             "Sets its box, whose centre is `x, y` from its position. With nil it has none."},
            {"set_hit_box", l_set_hit_box, API_CHANGE, ENTITY "slice?: string", NULL,
             "Makes a slice of its sheet its shape for overlaps and queries; with nil, its box or "
             "circle."},
            {"set_walls", l_set_walls, API_CHANGE, ENTITY "walls: " WALLS_TYPE, NULL,
             "Sets what it does at maps and other static or kinematic bodies."},
            {"extent", l_extent, API_READ, "entity: ghost.Entity",
             "x: number?, y: number?, width: number?, height: number?",
             "The rectangle in the world around its hit box, box or circle. Nil if its frame lacks "
             "its hit box."},
            {"set_keep_apart", l_set_keep_apart, API_CHANGE, ENTITY "keep_apart: boolean", NULL,
             "Entities that keep apart push each other until their circles do not overlap."},
            {"seek", l_seek, API_CHANGE, ENTITY "target: ghost.Entity, " SEEK, NULL,
             "Steers it towards another entity each tick. `acceleration` limits how fast its "
             "velocity changes. If the target is destroyed, it carries straight on."},
            {"seek_point", l_seek_point, API_CHANGE, ENTITY "x: number, y: number, " SEEK, NULL,
             "Steers it to a point, and stops it there."},
            {"stop_seeking", l_stop_seeking, API_CHANGE, "entity: ghost.Entity", NULL,
             "Stops steering it. It keeps its velocity."},
            {"set_visible", l_set_visible, API_CHANGE, ENTITY "visible: boolean", NULL,
             "Shows or hides it and its children. A hidden entity still moves and is found."},
            {"set_image", l_set_image, API_CHANGE, ENTITY "image?: " LOOK_TYPES, NULL,
             "Sets what it shows. An animation that it already shows goes on undisturbed, so this "
             "may be called every tick."},
            {"set_origin", l_set_origin, API_CHANGE, ENTITY "x?: number, y?: number", NULL,
             "Sets the pixel of its image that is at its position; with nil, the default."},
            {"set_color", l_set_color, API_CHANGE,
             ENTITY "r: number, g: number, b: number, a?: number", NULL, "Tints its image."},
            {"set_shader", l_set_shader, API_CHANGE, ENTITY "shader?: ghost.Shader", NULL,
             "Sets its shader; with nil it uses the pen's."},
            {"set_extra", l_set_extra, API_CHANGE,
             ENTITY "x: number, y?: number, z?: number, w?: number", NULL,
             "Sets what its shader reads as `ghost_extra`, as for a hit flash. Entities that "
             "differ only in this share a draw call."},
            {"extra", l_extra, API_READ, "entity: ghost.Entity",
             "x: number, y: number, z: number, w: number", "What `set_extra` set; at first all 0."},
            {"set_blend", l_set_blend, API_CHANGE, ENTITY "blend: string", NULL,
             "Sets its blend mode; with `\"alpha\"` it uses the pen's."},
            {"set_tilt", l_set_tilt, API_CHANGE, ENTITY "yaw: number, pitch?: number", NULL,
             "Turns its mesh out of the screen's plane."},
            {"set_layer", l_set_layer, API_CHANGE, ENTITY "layer: integer", NULL,
             "Moves it to a layer from -1000 to 1000. Higher layers are in front."},
            {"set_depth", l_set_depth, API_CHANGE, ENTITY "depth: number", NULL,
             "Sets its place within its layer: deeper is behind."},
            {"play", l_play, API_CHANGE,
             ENTITY "animation: ghost.Animation, speed?: number, loop?: boolean", NULL,
             "Plays an animation from its start. `speed` defaults to 1, and `loop` to the "
             "sheet's."},
            {"set_animation_speed", l_set_animation_speed, API_CHANGE, ENTITY "speed: number", NULL,
             "Sets the speed of its current animation: 1 is normal, and 0 freezes it."},
            {0},
        },
};
