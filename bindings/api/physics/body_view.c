// ghost.Body and ghost.Shape: what scripts read of them.
#include "api/physics/body_options.h"

enum { X, Y };

static void push_axis(lua_State *L, Vec2 v, int axis) { lua_pushnumber(L, axis == X ? v.x : v.y); }

static void get_position(lua_State *L, Handle body, int axis) {
    push_axis(L, physics_position(api_physics(L), body, api_sim(L)->alpha), axis);
}

static void get_velocity(lua_State *L, Handle body, int axis) {
    push_axis(L, physics_velocity(api_physics(L), body), axis);
}

static int read_position(lua_State *L, const void *view, const void *self, lua_Number *out) {
    Handle body = ((const View *)view)->handle;
    Vec2 position = physics_position(api_physics(L), body, api_sim(L)->alpha);
    *out = view_reader_field(self)->which == X ? position.x : position.y;
    return physics_body_alive(api_physics(L), body) ? LUA_READNUMBER : 0;
}

static int read_angle(lua_State *L, const void *view, const void *self, lua_Number *out) {
    (void)self;
    Handle body = ((const View *)view)->handle;
    *out = physics_angle(api_physics(L), body, api_sim(L)->alpha);
    return physics_body_alive(api_physics(L), body) ? LUA_READNUMBER : 0;
}

static void get_ground_normal(lua_State *L, Handle body, int axis) {
    push_axis(L, physics_footing(api_physics(L), body).ground_normal, axis);
}

enum { ANGLE, SPIN, MASS, INERTIA, AWAKE, ENTITY };

static void get_state(lua_State *L, Handle body, int which) {
    const Physics *physics = api_physics(L);
    switch (which) {
    case ANGLE: lua_pushnumber(L, physics_angle(physics, body, api_sim(L)->alpha)); break;
    case SPIN: lua_pushnumber(L, physics_spin(physics, body)); break;
    case MASS: lua_pushnumber(L, physics_mass(physics, body)); break;
    case INERTIA: lua_pushnumber(L, physics_inertia(physics, body)); break;
    case AWAKE: lua_pushboolean(L, physics_awake(physics, body)); break;
    default: view_push(L, api_context(L)->body_owner, physics_owner(physics, body));
    }
}

enum { TYPE, ENABLED, GRAVITY_SCALE };

static void get_setting(lua_State *L, Handle body, int which) {
    BodySettings settings = physics_settings(api_physics(L), body);
    if (which == TYPE)
        lua_pushstring(L, body_type_names[settings.type]);
    else if (which == ENABLED)
        lua_pushboolean(L, settings.enabled);
    else
        lua_pushnumber(L, settings.gravity_scale);
}

enum { ON_GROUND, GROUND, WALL, CRUSHED, ON_CEILING };

static void get_footing(lua_State *L, Handle body, int which) {
    Footing footing = physics_footing(api_physics(L), body);
    switch (which) {
    case ON_GROUND: lua_pushboolean(L, !handle_is_none(footing.ground)); break;
    case GROUND: view_push(L, &body_type, footing.ground); break;
    case WALL: lua_pushinteger(L, footing.wall); break;
    case CRUSHED: lua_pushboolean(L, footing.crushed); break;
    default: lua_pushboolean(L, footing.on_ceiling);
    }
}

enum { LAYER, SENSOR, ONE_WAY, DENSITY, FRICTION, BOUNCE };

static void get_material(lua_State *L, Handle shape, int which) {
    Material material = physics_material(api_physics(L), shape);
    switch (which) {
    case LAYER: lua_pushstring(L, physics_layer_name(api_physics(L), material.layer)); break;
    case SENSOR: lua_pushboolean(L, material.sensor); break;
    case ONE_WAY: lua_pushboolean(L, material.one_way); break;
    case DENSITY: lua_pushnumber(L, material.density); break;
    case FRICTION: lua_pushnumber(L, material.friction); break;
    default: lua_pushnumber(L, material.bounce);
    }
}

static void get_first_material(lua_State *L, Handle body, int which) {
    get_material(L, physics_next_shape(api_physics(L), body, (Handle){0}), which);
}

static bool body_alive(const Simulation *sim, Handle body) {
    return physics_body_alive(sim->physics, body);
}

#define SET(name) "ghost.physics." name

const ApiType body_type = {
    .name = PHYSICS_BODY_TYPE,
    .summary = "A rigid body. In `draw`, its position and angle are interpolated.",
    .fields =
        (const ApiField[]){
            {"x", "number", get_position, X, SET("set_position"), "Its centre.", read_position},
            {"y", "number", get_position, Y, SET("set_position"), "Its centre.", read_position},
            {"angle", "number", get_state, ANGLE, SET("set_angle"), "Clockwise, from -pi to pi.",
             read_angle},
            {"vx", "number", get_velocity, X, SET("set_velocity"), "Pixels a second."},
            {"vy", "number", get_velocity, Y, SET("set_velocity"), "Pixels a second."},
            {"spin", "number", get_state, SPIN, SET("set_spin"), "Radians a second."},
            {"entity", "ghost.Entity?", get_state, ENTITY, NULL, "The entity that owns it."},
            {"type", "string", get_setting, TYPE, SET("configure"), "Such as `\"dynamic\"`."},
            {"mass", "number", get_state, MASS, SET("configure"), "0 if static or kinematic."},
            {"inertia", "number", get_state, INERTIA, NULL, "Mass times square pixels."},
            {"gravity_scale", "number", get_setting, GRAVITY_SCALE, SET("configure"),
             "Multiplies gravity."},
            {"enabled", "boolean", get_setting, ENABLED, SET("set_enabled"), "It is simulated."},
            {"awake", "boolean", get_state, AWAKE, SET("wake"), "It has not come to rest."},
            {"layer", "string", get_first_material, LAYER, SET("configure"),
             "The layer of its first shape."},
            {"sensor", "boolean", get_first_material, SENSOR, SET("configure"),
             "Its first shape is a sensor."},
            {"on_ground", "boolean", get_footing, ON_GROUND, NULL, "A character is on the ground."},
            {"ground", "ghost.Body?", get_footing, GROUND, NULL, "What a character stands on."},
            {"ground_nx", "number", get_ground_normal, X, NULL, "The normal of that ground."},
            {"ground_ny", "number", get_ground_normal, Y, NULL, "The normal of that ground."},
            {"wall", "integer", get_footing, WALL, NULL,
             "The side on which a character touches a wall: -1, 0 or 1."},
            {"on_ceiling", "boolean", get_footing, ON_CEILING, NULL,
             "A ceiling stopped a character in the last tick."},
            {"crushed", "boolean", get_footing, CRUSHED, NULL,
             "A character is squeezed between things, and has no room."},
            {0},
        },
    .alive = body_alive,
    .destroyer = SET("destroy"),
    .in_late_events = true,
};

enum { BODY, KIND };

static void get_shape(lua_State *L, Handle shape, int which) {
    if (which == BODY)
        view_push(L, &body_type, physics_shape_body(api_physics(L), shape));
    else
        lua_pushstring(L, shape_kind_names[physics_shape_kind(api_physics(L), shape)]);
}

static bool shape_alive(const Simulation *sim, Handle shape) {
    return physics_shape_alive(sim->physics, shape);
}

const ApiType shape_type = {
    .name = "ghost.Shape",
    .summary = "One shape of a body.",
    .fields =
        (const ApiField[]){
            {"body", "ghost.Body", get_shape, BODY, NULL, "The body that it is part of."},
            {"kind", "string", get_shape, KIND, NULL, "Such as `\"circle\"`."},
            {"layer", "string", get_material, LAYER, SET("configure_shape"), "Its layer."},
            {"sensor", "boolean", get_material, SENSOR, SET("configure_shape"),
             "It blocks nothing."},
            {"one_way", "boolean", get_material, ONE_WAY, SET("configure_shape"),
             "It blocks only from above."},
            {"density", "number", get_material, DENSITY, SET("configure_shape"), "Its density."},
            {"friction", "number", get_material, FRICTION, SET("configure_shape"), "Its friction."},
            {"bounce", "number", get_material, BOUNCE, SET("configure_shape"), "Its bounce."},
            {0},
        },
    .alive = shape_alive,
    .destroyer = SET("destroy"),
};
