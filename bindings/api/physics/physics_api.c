// ghost.physics: bodies, shapes, forces and contacts.
#include "api/attempt.h"
#include "api/physics/body_options.h"
#include "physics/joint.h"
#include "vm/remains.h"

#include <string.h>

static Handle body_argument(lua_State *L) { return view_check(L, 1, &body_type); }

static int l_body(lua_State *L) {
    api_expect(L, 1, LUA_TTABLE);
    BodyDesc desc = body_options_read(L, 1);
    Handle body;
    API_ATTEMPT(L, physics_add_body, api_physics(L), &desc, &body);
    view_push(L, &body_type, body);
    owner_adopt((Options){L, 1}, &ownable_body, body);
    return 1;
}

static void keep_remains(lua_State *L, Handle body) {
    const Physics *physics = api_physics(L);
    if (!physics_body_alive(physics, body)) return;
    Handle owner = physics_owner(physics, body);
    const ApiType *owner_type = api_context(L)->body_owner;
    if (!remains_expected(L, owner_type, owner) && !remains_expected(L, &body_type, body)) return;
    remains_keep(L, &body_type, body, 0);
    // A later handler may reach the entity through these remains, and destroy it.
    view_push(L, owner_type, owner);
    remains_expect(L, -1);
    lua_pop(L, 1);
}

static void end_body(lua_State *L, Handle body) {
    keep_remains(L, body);
    physics_remove_body(api_physics(L), body);
}

const Ownable ownable_body = {&body_type, end_body};

static int l_destroy(lua_State *L) {
    const View *view;
    if ((view = view_test(L, 1, &body_type))) {
        end_body(L, view->handle);
    } else if ((view = view_test(L, 1, &shape_type))) {
        physics_remove_shape(api_physics(L), view->handle);
    } else if ((view = view_test(L, 1, &joint_type))) {
        physics_remove_joint(api_physics(L), view->handle);
    } else {
        api_bad_argument(L, 1, "a ghost.Body, a ghost.Shape or a ghost.Joint");
    }
    return 0;
}

static void configure_shape(lua_State *L, Handle shape, Options options) {
    Material material = physics_material(api_physics(L), shape);
    body_options_material(options, &material);
    API_ATTEMPT(L, physics_set_material, api_physics(L), shape, &material);
}

static int l_configure(lua_State *L) {
    Physics *physics = api_physics(L);
    Handle body = body_argument(L), shape = {0};
    Options options = options_open(L, 2, &settings_options);
    BodySettings settings = physics_settings(physics, body);
    body_options_settings(options, &settings);
    // A bad material is refused before anything changes.
    Material material = physics_default_material();
    body_options_material(options, &material);
    Error err;
    if (!physics_check_material(&material, &err) ||
        !physics_configure(physics, body, &settings, &err))
        api_raise(L, &err);
    while (shape = physics_next_shape(physics, body, shape), !handle_is_none(shape))
        configure_shape(L, shape, options);
    return 0;
}

static int l_add_shape(lua_State *L) {
    Handle body = body_argument(L), shape;
    api_expect(L, 2, LUA_TTABLE);
    ShapeDesc desc = shape_options_read(L, 2);
    API_ATTEMPT(L, physics_add_shape, api_physics(L), body, &desc, &shape);
    view_push(L, &shape_type, shape);
    return 1;
}

static int l_configure_shape(lua_State *L) {
    Handle shape = view_check(L, 1, &shape_type);
    configure_shape(L, shape, options_open(L, 2, &material_options));
    return 0;
}

static int l_shapes(lua_State *L) {
    Handle body = body_argument(L), shape = {0};
    lua_newtable(L);
    for (lua_Integer i = 1;
         shape = physics_next_shape(api_physics(L), body, shape), !handle_is_none(shape); i++) {
        view_push(L, &shape_type, shape);
        lua_rawseti(L, -2, i);
    }
    return 1;
}

static int set_pair(lua_State *L, bool (*set)(Physics *, Handle, Vec2, Error *)) {
    Handle body = body_argument(L);
    return API_ATTEMPT(L, set, api_physics(L), body, api_vec2(L, 2));
}

static int set_number(lua_State *L, bool (*set)(Physics *, Handle, float, Error *)) {
    Handle body = body_argument(L);
    return API_ATTEMPT(L, set, api_physics(L), body, api_float(L, 2));
}

static int push_at(lua_State *L, bool (*push)(Physics *, Handle, Vec2, const Vec2 *, Error *)) {
    Handle body = body_argument(L);
    Vec2 amount = api_vec2(L, 2);
    bool has_point = !lua_isnoneornil(L, 4) || !lua_isnoneornil(L, 5);
    Vec2 at = has_point ? api_vec2(L, 4) : (Vec2){0};
    return API_ATTEMPT(L, push, api_physics(L), body, amount, has_point ? &at : NULL);
}

static int l_set_position(lua_State *L) { return set_pair(L, physics_set_position); }
static int l_set_velocity(lua_State *L) { return set_pair(L, physics_set_velocity); }
static int l_set_angle(lua_State *L) { return set_number(L, physics_set_angle); }
static int l_set_spin(lua_State *L) { return set_number(L, physics_set_spin); }
static int l_angular_impulse(lua_State *L) { return set_number(L, physics_angular_impulse); }
static int l_torque(lua_State *L) { return set_number(L, physics_torque); }
static int l_impulse(lua_State *L) { return push_at(L, physics_impulse); }
static int l_force(lua_State *L) { return push_at(L, physics_force); }

static int l_move_to(lua_State *L) {
    Handle body = body_argument(L);
    Vec2 position = api_vec2(L, 2);
    float angle = api_float_or(L, 4, 0);
    return API_ATTEMPT(L, physics_move_to, api_physics(L), body, position,
                       lua_isnoneornil(L, 4) ? NULL : &angle);
}

static int l_set_enabled(lua_State *L) {
    Handle body = body_argument(L);
    physics_set_enabled(api_physics(L), body, api_flag(L, 2));
    return 0;
}

static int l_wake(lua_State *L) {
    physics_wake(api_physics(L), body_argument(L));
    return 0;
}

static int l_drop_through(lua_State *L) {
    physics_drop_through(api_physics(L), body_argument(L));
    return 0;
}

static int l_set_gravity(lua_State *L) {
    return API_ATTEMPT(L, physics_set_gravity, api_physics(L), api_vec2(L, 1));
}

static int l_set_threads(lua_State *L) {
    int count = (int)api_integer(L, 1, 1, PHYSICS_MAX_THREADS);
    return API_ATTEMPT(L, physics_set_threads, api_physics(L), count);
}

static int l_touching(lua_State *L) {
    Handle a = body_argument(L);
    lua_pushboolean(L, physics_touching(api_physics(L), a, view_check(L, 2, &body_type)));
    return 1;
}

static int l_contacts(lua_State *L) {
    Handle body = body_argument(L);
    size_t count = physics_contacts(api_physics(L), body, NULL, 0);
    Handle *others = body_list_room(L, count);
    physics_contacts(api_physics(L), body, others, count);
    body_list_push(L, others, count, 2);
    return 1;
}

enum { BODY_COUNT, JOINT_COUNT, GRAVITY_X, GRAVITY_Y, SOLVER };

static void get_field(lua_State *L, Handle none, int which) {
    (void)none;
    const Physics *physics = api_physics(L);
    switch (which) {
    case BODY_COUNT: lua_pushinteger(L, (lua_Integer)physics_body_count(physics)); break;
    case JOINT_COUNT: lua_pushinteger(L, (lua_Integer)physics_joint_count(physics)); break;
    case GRAVITY_X: lua_pushnumber(L, physics_gravity(physics).x); break;
    case GRAVITY_Y: lua_pushnumber(L, physics_gravity(physics).y); break;
    default: lua_pushstring(L, physics_solver_name());
    }
}

static void on_event(lua_State *L, const Event *event) {
    if (strcmp(event->name, PHYSICS_CONTACT_BEGIN) == 0)
        physics_begin_delivered(api_physics(L), event->values[0].handle, event->values[1].handle);
    else if (strcmp(event->name, PHYSICS_REFUSED) == 0)
        luaL_error(L, "ghost.physics: %s", event->values[0].text);
}

#define BODY "body: ghost.Body"
#define PUSH BODY ", x: number, y: number, at_x?: number, at_y?: number"
#define TOUCH                                                                                      \
    "a: ghost.Body, b: ghost.Body, x: number, y: number, nx: number, ny: number, speed: number"

static const ApiFunction functions[] = {
    {"body", l_body, API_CHANGE, "options: ghost.BodyOptions", BODY, "Makes a body."},
    {"destroy", l_destroy, API_CHANGE, "object: ghost.Body|ghost.Shape|ghost.Joint", NULL,
     "Destroys a body with its shapes and joints, or one shape, or one joint. Does nothing if it "
     "is already gone."},
    {"configure", l_configure, API_CHANGE, BODY ", settings: ghost.BodySettings", NULL,
     "Changes the given settings of a body, and leaves the rest."},
    {"add_shape", l_add_shape, API_CHANGE, BODY ", options: ghost.ShapeOptions",
     "shape: ghost.Shape", "Adds a shape to a body."},
    {"configure_shape", l_configure_shape, API_CHANGE,
     "shape: ghost.Shape, material: ghost.Material", NULL,
     "Changes the given parts of one shape's material."},
    {"shapes", l_shapes, API_READ, BODY, "shapes: ghost.Shape[]",
     "Lists a body's shapes, oldest first."},
    {"set_position", l_set_position, API_CHANGE, BODY ", x: number, y: number", NULL,
     "Puts a body somewhere at once. It keeps its velocity."},
    {"move_to", l_move_to, API_CHANGE, BODY ", x: number, y: number, angle?: number", NULL,
     "Moves a kinematic body there in the course of this tick. It carries its riders and pushes "
     "what is in its way, and then stands still."},
    {"set_angle", l_set_angle, API_CHANGE, BODY ", angle: number", NULL, "Turns a body at once."},
    {"set_velocity", l_set_velocity, API_CHANGE, BODY ", vx: number, vy: number", NULL,
     "Sets a body's velocity, cut to its `max_speed` if it has one. A static body ignores it."},
    {"set_spin", l_set_spin, API_CHANGE, BODY ", spin: number", NULL,
     "Sets how fast a body turns, in radians a second."},
    {"set_enabled", l_set_enabled, API_CHANGE, BODY ", enabled: boolean", NULL,
     "Takes a body out of the simulation and of queries, or puts it back as it was."},
    {"impulse", l_impulse, API_CHANGE, PUSH, NULL,
     "Changes a body's velocity by the impulse divided by its mass. A point in the world that is "
     "off its centre of mass spins it too."},
    {"angular_impulse", l_angular_impulse, API_CHANGE, BODY ", impulse: number", NULL,
     "Changes a body's spin by the impulse divided by its inertia."},
    {"force", l_force, API_CHANGE, PUSH, NULL,
     "Pushes a body for this tick, at its centre of mass or at a point in the world."},
    {"torque", l_torque, API_CHANGE, BODY ", torque: number", NULL,
     "Applies a torque for this tick."},
    {"wake", l_wake, API_CHANGE, BODY, NULL, "Wakes a body that has come to rest."},
    {"drop_through", l_drop_through, API_CHANGE, BODY, NULL,
     "Lets a body fall through the one-way platform that it stands on."},
    {"set_gravity", l_set_gravity, API_CHANGE, "x: number, y: number", NULL,
     "Sets gravity, in pixels a second each second. It starts at zero."},
    {"set_threads", l_set_threads, API_CHANGE, "count: integer", NULL,
     "Shares each step among threads, which helps with thousands of bodies. Results are the same "
     "for every count. Call it once, in `init`. It uses at most one thread for each processor, and "
     "Box2D 2.4 only one."},
    {"touching", l_touching, API_READ, "a: ghost.Body, b: ghost.Body", "touching: boolean",
     "Whether the contact of two bodies has begun and not ended."},
    {"contacts", l_contacts, API_READ, BODY ", into?: ghost.Body[]", "bodies: ghost.Body[]",
     "Lists the bodies that a body touches. Given `into`, it refills and returns that table."},
    {0},
};

const ApiModule physics_api = {
    .name = "physics",
    .summary = "Rigid bodies, joints, characters and queries, in pixels, seconds and radians.",
    .functions = functions,
    .fields =
        (const ApiField[]){
            {"body_count", "integer", get_field, BODY_COUNT, NULL, "How many bodies there are."},
            {"joint_count", "integer", get_field, JOINT_COUNT, NULL, "How many joints there are."},
            {"gravity_x", "number", get_field, GRAVITY_X, "ghost.physics.set_gravity",
             "Gravity to the right."},
            {"gravity_y", "number", get_field, GRAVITY_Y, "ghost.physics.set_gravity",
             "Gravity downwards."},
            {"solver", "string", get_field, SOLVER, NULL, "Such as `\"Box2D 3.1.1\"`."},
            {0},
        },
    .types = (const ApiType *const[]){&body_type, &shape_type, NULL},
    .options = (const ApiOptions *const[]){&body_options, &shape_options, &settings_options,
                                           &material_options, NULL},
    .events =
        (const ApiEvent[]){
            {PHYSICS_CONTACT_BEGIN, TOUCH,
             "Two bodies began to touch, or one entered a sensor. The normal points from `a` to "
             "`b`, and `speed` is how fast they approached along it."},
            {PHYSICS_CONTACT_END, "a: ghost.Body, b: ghost.Body",
             "Two bodies parted, or one of them was destroyed: check `alive`."},
            {PHYSICS_CONTACT_HIT, TOUCH,
             "Two solid bodies struck each other at more than 64 pixels a second, whether or not "
             "they were already touching elsewhere."},
            {0},
        },
    .on_event = on_event,
};
