#include "api/physics/body_options.h"
#include "api/attempt.h"

// clang-format off
#define GEOMETRY_OPTIONS \
    {"circle?", "number", "A circle of this radius."}, \
    {"box?", "number[]", "A box: `{width, height}`."}, \
    {"capsule?", "number[]", "`{width, height}`, round at the ends of the longer side."}, \
    {"polygon?", "number[]", "`{x1, y1, x2, y2, ...}`, convex or not, in either winding."}, \
    {"segment?", "number[]", "A line: `{x1, y1, x2, y2}`."}, \
    {"chain?", "number[]", "Joined lines with no seams, for terrain: `{x1, y1, x2, y2, ...}`."}, \
    {"loop?", "boolean", "The chain's last point joins its first."}, \
    {"one_sided?", "boolean", "A chain's edge that runs left to right blocks only from above."}, \
    {"offset?", "number[]", "`{x, y}` of the shape, from the body's own position."}

#define MATERIAL_OPTIONS \
    {"density?", "number", "1 by default, at which a square of 64 pixels has a mass of 1."}, \
    {"friction?", "number", "0.3 by default. 0 is ice."}, \
    {"bounce?", "number", "Restitution: the fraction of speed kept in a bounce. 0 by default."}, \
    {"sensor?", "boolean", "Reports contacts, and blocks nothing."}, \
    {"one_way?", "boolean", "Blocks only what comes from above."}, \
    {"layer?", "string", "Its collision layer: any name. `\"default\"` by default."}, \
    {"collides_with?", "string|string[]", "The layers it collides with. All by default."}, \
    {"ignores?", "string|string[]", "Layers it passes through."}

#define SETTINGS_OPTIONS \
    {"type?", "\"dynamic\"|\"static\"|\"kinematic\"|\"character\"", "Dynamic by default."}, \
    {"mass?", "number", "Its mass, in place of what the densities give. 0 goes back to that."}, \
    {"damping?", "number", "How quickly it loses speed, a second. 0 by default."}, \
    {"angular_damping?", "number", "How quickly it loses spin, a second. 0 by default."}, \
    {"gravity_scale?", "number", "Multiplies gravity. 1 by default."}, \
    {"max_speed?", "number", "Greater speeds are cut to this. None by default."}, \
    {"fixed_rotation?", "boolean", "It never spins."}, \
    {"bullet?", "boolean", "However fast, it never misses a moving body or sensor in its path."}, \
    {"sleep?", "boolean", "It may stop being simulated while at rest. True by default."}, \
    {"enabled?", "boolean", "False keeps it out of the simulation and of queries."}, \
    {"max_slope?", "number", "A character's steepest ground: 0.8 radians by default, 0 top-down."}, \
    {"step_height?", "number", "The highest step that a character walks up. 8 by default."}, \
    {"corner_slip?", "number", "How far a character moves aside to pass a corner. 4 by default."}
// clang-format on

const ApiOptions body_options = {
    "ghost.BodyOptions",
    "A body, with one shape or a list of them.",
    (const ApiOption[]){
        {"x?", "number", "Its centre."},
        {"y?", "number", "Its centre."},
        {"angle?", "number", "Radians, clockwise."},
        {"vx?", "number", "Pixels a second."},
        {"vy?", "number", "Pixels a second."},
        {"spin?", "number", "Radians a second."},
        {"shapes?", "ghost.ShapeOptions[]",
         "More shapes. They take the body's material as their default."},
        OWNER_OPTION,
        SETTINGS_OPTIONS,
        GEOMETRY_OPTIONS,
        MATERIAL_OPTIONS,
        {0},
    },
};

const ApiOptions shape_options = {
    "ghost.ShapeOptions",
    "One shape of a body.",
    (const ApiOption[]){
        GEOMETRY_OPTIONS,
        {"angle?", "number", "Its angle within the body."},
        MATERIAL_OPTIONS,
        {0},
    },
};

const ApiOptions settings_options = {
    "ghost.BodySettings",
    "Changes to a body. A material applies to all of its shapes.",
    (const ApiOption[]){SETTINGS_OPTIONS, MATERIAL_OPTIONS, {0}},
};

const ApiOptions material_options = {
    "ghost.Material",
    "Changes to a shape.",
    (const ApiOption[]){MATERIAL_OPTIONS, {0}},
};

Vec2 option_point(Options options, const char *name, Vec2 fallback) {
    float xy[2];
    return option_floats(options, name, xy, 2, 2) ? (Vec2){xy[0], xy[1]} : fallback;
}

// The layer of the name on top of the stack. False if that is no string.
static bool read_layer(lua_State *L, bool create, Layers *layers) {
    if (lua_type(L, -1) != LUA_TSTRING) return false;
    Layers layer = physics_find_layer(api_physics(L), lua_tostring(L, -1));
    if (create) API_ATTEMPT(L, physics_name_layer, api_physics(L), lua_tostring(L, -1), &layer);
    *layers |= layer;
    return true;
}

bool layers_read(lua_State *L, bool create, Layers *layers) {
    *layers = 0;
    if (!lua_istable(L, -1)) return read_layer(L, create, layers);
    lua_Integer count = (lua_Integer)lua_rawlen(L, -1);
    bool valid = true;
    for (lua_Integer i = 1; valid && i <= count; i++) {
        lua_rawgeti(L, -1, i);
        valid = read_layer(L, create, layers);
        lua_pop(L, 1);
    }
    // A set, such as { wall = true }, would otherwise read as no layers.
    if (count > 0) return valid;
    lua_pushnil(L);
    if (!lua_next(L, -2)) return true;
    lua_pop(L, 2);
    return false;
}

#define LAYERS_EXPECTED "a layer's name or a list of names"

Layers layers_argument(lua_State *L, int index) {
    if (lua_isnoneornil(L, index)) return LAYERS_ALL;
    Layers layers;
    lua_pushvalue(L, index);
    if (!layers_read(L, false, &layers)) api_bad_argument(L, index, LAYERS_EXPECTED);
    lua_pop(L, 1);
    return layers;
}

bool option_layers(Options options, const char *name, Layers *layers) {
    if (!option_push(options, name)) return false;
    if (!layers_read(options.L, true, layers)) option_bad(options, name, LAYERS_EXPECTED);
    lua_pop(options.L, 1);
    return true;
}

void body_options_material(Options options, Material *material) {
    material->density = option_float(options, "density", material->density);
    material->friction = option_float(options, "friction", material->friction);
    material->bounce = option_float(options, "bounce", material->bounce);
    material->sensor = option_flag(options, "sensor", material->sensor);
    material->one_way = option_flag(options, "one_way", material->one_way);
    if (option_name(options, "layer", NULL)) option_layers(options, "layer", &material->layer);
    Layers only = LAYERS_ALL, ignored = 0;
    bool has_only = option_layers(options, "collides_with", &only);
    if (option_layers(options, "ignores", &ignored) || has_only)
        material->collides_with = only & ~ignored;
}

void body_options_settings(Options options, BodySettings *settings) {
    settings->type = (BodyType)option_choice(options, "type", body_type_names, (int)settings->type);
    settings->mass = option_float(options, "mass", settings->mass);
    settings->damping = option_float(options, "damping", settings->damping);
    settings->angular_damping = option_float(options, "angular_damping", settings->angular_damping);
    settings->gravity_scale = option_float(options, "gravity_scale", settings->gravity_scale);
    settings->max_speed = option_float(options, "max_speed", settings->max_speed);
    settings->max_slope = option_float(options, "max_slope", settings->max_slope);
    settings->step_height = option_float(options, "step_height", settings->step_height);
    settings->corner_slip = option_float(options, "corner_slip", settings->corner_slip);
    settings->fixed_rotation = option_flag(options, "fixed_rotation", settings->fixed_rotation);
    settings->bullet = option_flag(options, "bullet", settings->bullet);
    settings->sleep = option_flag(options, "sleep", settings->sleep);
    settings->enabled = option_flag(options, "enabled", settings->enabled);
}

// Leaves the points on the stack.
static void read_points(Options options, const char *name, ShapeDesc *shape) {
    lua_State *L = options.L;
    size_t count;
    int list = option_table(options, name, "a list of numbers");
    shape->points = (const Vec2 *)api_floats(L, list, name, &count);
    lua_remove(L, -2);
    if (count % 2)
        api_fail(L, "option '%s' must hold pairs of x and y, got %zu numbers", name, count);
    shape->point_count = count / 2;
}

// False if the options name no shape. It leaves one value on the stack if the shape has points.
static bool read_geometry(Options options, ShapeDesc *shape) {
    const char *key = NULL;
    for (size_t kind = 0; shape_kind_names[kind]; kind++) {
        if (!option_given(options, shape_kind_names[kind])) continue;
        if (key)
            api_fail(options.L, "options '%s' and '%s' are two shapes; list them under 'shapes'",
                     key, shape_kind_names[kind]);
        key = shape_kind_names[kind];
        shape->kind = (ShapeKind)kind;
    }
    shape->offset = option_point(options, "offset", (Vec2){0});
    shape->loop = option_flag(options, "loop", false);
    shape->one_sided = option_flag(options, "one_sided", false);
    if (!key) return false;
    if (shape->kind == SHAPE_CIRCLE)
        shape->radius = option_float(options, key, 0);
    else if (shape->kind == SHAPE_BOX || shape->kind == SHAPE_CAPSULE)
        shape->size = option_point(options, key, (Vec2){0});
    else
        read_points(options, key, shape);
    return true;
}

static ShapeDesc read_shape(lua_State *L, int index, Material material) {
    Options options = options_open(L, index, &shape_options);
    ShapeDesc shape = {.material = material, .angle = option_float(options, "angle", 0)};
    body_options_material(options, &shape.material);
    if (!read_geometry(options, &shape))
        api_fail(
            L, "a shape needs one of the options circle, box, capsule, polygon, segment and chain");
    return shape;
}

ShapeDesc shape_options_read(lua_State *L, int index) {
    return read_shape(L, index, physics_default_material());
}

// Reads the list at `list`, and leaves a table on the stack that keeps the shapes' points.
static void read_shape_list(lua_State *L, int list, Material material, ShapeDesc *shapes,
                            size_t count) {
    lua_newtable(L);
    int kept = lua_gettop(L);
    for (lua_Integer i = 1; i <= (lua_Integer)count; i++) {
        if (lua_rawgeti(L, list, i) != LUA_TTABLE)
            option_bad((Options){L}, "shapes", "a list of tables");
        shapes[i - 1] = read_shape(L, kept + 1, material);
        if (shapes[i - 1].points) lua_rawseti(L, kept, i);
        lua_settop(L, kept);
    }
}

static void read_shapes(Options options, BodyDesc *desc) {
    lua_State *L = options.L;
    ShapeDesc own = {.material = physics_default_material()};
    body_options_material(options, &own.material);
    size_t own_count = read_geometry(options, &own), listed = 0;
    bool has_list = option_push(options, "shapes");
    int list = lua_gettop(L);
    if (has_list) {
        listed = lua_istable(L, list) ? lua_rawlen(L, list) : 0;
        if (listed == 0 || listed > PHYSICS_MAX_PARTS)
            option_bad(options, "shapes", "a list of tables");
    }
    ShapeDesc *shapes = api_scratch(L, listed + 1, sizeof *shapes);
    shapes[0] = own;
    if (has_list) read_shape_list(L, list, own.material, shapes + own_count, listed);
    desc->shapes = shapes;
    desc->shape_count = own_count + listed;
}

BodyDesc body_options_read(lua_State *L, int index) {
    Options options = options_open(L, index, &body_options);
    owner_check(options);
    BodyDesc desc = physics_default_body();
    desc.position.x = option_float(options, "x", 0);
    desc.position.y = option_float(options, "y", 0);
    desc.velocity.x = option_float(options, "vx", 0);
    desc.velocity.y = option_float(options, "vy", 0);
    desc.angle = option_float(options, "angle", 0);
    desc.spin = option_float(options, "spin", 0);
    body_options_settings(options, &desc.settings);
    read_shapes(options, &desc);
    return desc;
}

Handle *body_list_room(lua_State *L, size_t count) {
    static const char key;
    api_store(L, &key);
    lua_rawgeti(L, -1, 1);
    Handle *room = lua_touserdata(L, -1);
    if (!room || lua_rawlen(L, -1) < count * sizeof *room) {
        room = lua_newuserdatauv(L, (2 * count + 1) * sizeof *room, 0);
        lua_rawseti(L, -3, 1);
    }
    lua_pop(L, 2);
    return room;
}

void body_list_push(lua_State *L, const Handle *bodies, size_t count, int into) {
    if (lua_isnoneornil(L, into)) {
        lua_createtable(L, (int)count, 0);
    } else {
        api_expect(L, into, LUA_TTABLE);
        lua_pushvalue(L, into);
    }
    lua_Integer at = 1;
    for (; at <= (lua_Integer)count; at++) {
        view_push(L, &body_type, bodies[at - 1]);
        lua_rawseti(L, -2, at);
    }
    for (; lua_rawgeti(L, -1, at) != LUA_TNIL; at++) {
        lua_pop(L, 1);
        lua_pushnil(L);
        lua_rawseti(L, -2, at);
    }
    lua_pop(L, 1);
}
