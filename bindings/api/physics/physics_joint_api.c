// ghost.physics: joints.
#include "api/attempt.h"
#include "api/physics/body_options.h"
#include "physics/joint.h"

// clang-format off
#define SETTINGS_OPTIONS \
    {"length?", "number", "Distance: its length at rest. By default, the anchors' distance."}, \
    {"limits?", "number[]|false", "`{lower, upper}`: a hinge's angle, a slider's or a wheel's " \
                                  "travel, or a distance joint's length, which makes it a rope."}, \
    {"motor_speed?", "number|false", "Revolute, prismatic and wheel: runs a motor at this speed."}, \
    {"max_force?", "number", "Prismatic, motor and mouse: its maximum force."}, \
    {"max_torque?", "number", "Revolute, wheel and motor: its maximum torque."}, \
    {"hertz?", "number", "The stiffness of its spring, as a frequency. 0 is no spring."}, \
    {"damping_ratio?", "number", "Of the spring: 0 swings for ever, 1 not at all. 0.7 by default."}, \
    {"target?", "number[]", "Mouse: `{x, y}` in the world. Motor: `{x, y}` in the frame of `to`."}, \
    {"target_angle?", "number", "Motor: the angle to turn to, relative to `to`."}
// clang-format on

static const ApiOptions joint_options = {
    "ghost.JointOptions",
    "A joint. Points and the axis are in world coordinates at the time it is created.",
    (const ApiOption[]){
        {"type", "\"distance\"|\"revolute\"|\"prismatic\"|\"weld\"|\"wheel\"|\"motor\"|\"mouse\"",
         "A rod, spring or rope; a hinge; a slider; glue; a hinge on a sprung slider; a drive "
         "to a place and angle; a drag towards a point."},
        {"body", "ghost.Body", "The body that it holds. Angles, travel and motors are this one's."},
        {"to?", "ghost.Body", "What that is joined to. The world by default."},
        {"anchor?", "number[]", "`{x, y}` at which it holds `body`. Its centre by default."},
        {"to_anchor?", "number[]",
         "`{x, y}` at which it holds `to`. By default `anchor`, or for a distance joint the centre "
         "of `to`."},
        {"axis?", "number[]",
         "`{x, y}` along which it slides: `{1, 0}` by default, or `{0, 1}` for a wheel."},
        {"collide?", "boolean", "The two bodies still collide with each other."},
        SETTINGS_OPTIONS,
        {0},
    },
};

static const ApiOptions joint_settings_options = {
    "ghost.JointSettings",
    "Changes to a joint. `false` turns limits or a motor off.",
    (const ApiOption[]){SETTINGS_OPTIONS, {0}},
};

enum {
    DISTANCE = 1 << JOINT_DISTANCE,
    REVOLUTE = 1 << JOINT_REVOLUTE,
    PRISMATIC = 1 << JOINT_PRISMATIC,
    WHEEL = 1 << JOINT_WHEEL,
    MOTOR = 1 << JOINT_MOTOR,
    MOUSE = 1 << JOINT_MOUSE,
    WITH_MOTOR = REVOLUTE | PRISMATIC | WHEEL,
    WITH_TARGET = MOTOR | MOUSE,
};

static void require_type(lua_State *L, JointType type, int types, const char *feature) {
    if (!(types & 1 << type))
        api_fail(L, "a %s joint has no '%s'", joint_type_names[type], feature);
}

static void refuse_unused_options(Options options, JointType type) {
    static const struct {
        const char *name;
        int types;
    } uses[] = {
        {"anchor", ~MOTOR},
        {"to_anchor", ~WITH_TARGET},
        {"axis", PRISMATIC | WHEEL},
        {"length", DISTANCE},
        {"limits", DISTANCE | WITH_MOTOR},
        {"motor_speed", WITH_MOTOR},
        {"max_force", PRISMATIC | WITH_TARGET},
        {"max_torque", REVOLUTE | WHEEL | MOTOR},
        {"hertz", ~MOTOR},
        {"damping_ratio", ~MOTOR},
        {"target", WITH_TARGET},
        {"target_angle", MOTOR},
    };
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        if (option_given(options, uses[i].name))
            require_type(options.L, type, uses[i].types, uses[i].name);
}

// For an option that `false` turns off. Sets `on` if it is given, and says whether it has a value.
static bool read_switch(Options options, const char *name, bool *on) {
    if (!option_push(options, name)) return false;
    *on = lua_toboolean(options.L, -1);
    lua_pop(options.L, 1);
    return *on;
}

static void read_settings(Options options, JointSettings *settings) {
    if (read_switch(options, "limits", &settings->limited)) {
        Vec2 limits = option_point(options, "limits", (Vec2){0});
        settings->lower = limits.x;
        settings->upper = limits.y;
    }
    if (read_switch(options, "motor_speed", &settings->motor))
        settings->motor_speed = option_float(options, "motor_speed", 0);
    settings->length = option_float(options, "length", settings->length);
    settings->max_force = option_float(options, "max_force", settings->max_force);
    settings->max_torque = option_float(options, "max_torque", settings->max_torque);
    settings->hertz = option_float(options, "hertz", settings->hertz);
    settings->damping_ratio = option_float(options, "damping_ratio", settings->damping_ratio);
    settings->target = option_point(options, "target", settings->target);
    settings->target_angle = option_float(options, "target_angle", settings->target_angle);
}

static void read_anchors(Options options, JointDesc *desc) {
    const Physics *physics = api_physics(options.L);
    desc->anchor_b = option_point(options, "anchor", physics_position(physics, desc->b, 1));
    desc->anchor_a = desc->anchor_b;
    if (desc->type == JOINT_DISTANCE) {
        if (handle_is_none(desc->a) && !option_given(options, "to_anchor"))
            api_fail(options.L, "a distance joint needs the option 'to' or 'to_anchor'");
        desc->anchor_a = physics_position(physics, desc->a, 1);
    }
    desc->anchor_a = option_point(options, "to_anchor", desc->anchor_a);
}

static int l_joint(lua_State *L) {
    Options options = options_open(L, 1, &joint_options);
    JointDesc desc = {.type = (JointType)option_choice(options, "type", joint_type_names, 0)};
    refuse_unused_options(options, desc.type);
    desc.b = option_view(options, "body", &body_type);
    desc.a = option_view(options, "to", &body_type);
    read_anchors(options, &desc);
    desc.axis =
        option_point(options, "axis", desc.type == JOINT_WHEEL ? (Vec2){0, 1} : (Vec2){1, 0});
    desc.collide = option_flag(options, "collide", false);
    desc.settings = physics_default_joint_settings(api_physics(L), &desc);
    read_settings(options, &desc.settings);
    Handle joint;
    API_ATTEMPT(L, physics_add_joint, api_physics(L), &desc, &joint);
    view_push(L, &joint_type, joint);
    return 1;
}

typedef struct {
    Handle handle;
    JointType type;
    JointSettings settings;
} JointChange;

static JointChange begin_change(lua_State *L) {
    Handle joint = view_check(L, 1, &joint_type);
    return (JointChange){joint, physics_joint_state(api_physics(L), joint, 1).type,
                         physics_joint_settings(api_physics(L), joint)};
}

static int commit(lua_State *L, const JointChange *change) {
    return API_ATTEMPT(L, physics_configure_joint, api_physics(L), change->handle,
                       &change->settings);
}

static int l_configure_joint(lua_State *L) {
    JointChange change = begin_change(L);
    Options options = options_open(L, 2, &joint_settings_options);
    refuse_unused_options(options, change.type);
    read_settings(options, &change.settings);
    return commit(L, &change);
}

static int l_set_motor(lua_State *L) {
    JointChange change = begin_change(L);
    require_type(L, change.type, WITH_MOTOR, "motor_speed");
    change.settings.motor = !lua_isnoneornil(L, 2);
    change.settings.motor_speed = api_float_or(L, 2, 0);
    return commit(L, &change);
}

static int l_set_target(lua_State *L) {
    JointChange change = begin_change(L);
    require_type(L, change.type, WITH_TARGET, "target");
    change.settings.target = api_vec2(L, 2);
    if (!lua_isnoneornil(L, 4)) require_type(L, change.type, MOTOR, "target_angle");
    change.settings.target_angle = api_float_or(L, 4, change.settings.target_angle);
    return commit(L, &change);
}

enum { TYPE, BODY, TO, X, Y, TO_X, TO_Y, ANGLE, TRANSLATION, FORCE };

static void get_field(lua_State *L, Handle joint, int which) {
    JointState state = physics_joint_state(api_physics(L), joint, api_sim(L)->alpha);
    const float numbers[] = {
        [X] = state.anchor_b.x,    [Y] = state.anchor_b.y, [TO_X] = state.anchor_a.x,
        [TO_Y] = state.anchor_a.y, [ANGLE] = state.angle,  [TRANSLATION] = state.translation,
        [FORCE] = state.force,
    };
    if (which == TYPE)
        lua_pushstring(L, joint_type_names[state.type]);
    else if (which == BODY || which == TO)
        view_push(L, &body_type, which == BODY ? state.b : state.a);
    else
        lua_pushnumber(L, numbers[which]);
}

static bool joint_alive(const Simulation *sim, Handle joint) {
    return physics_joint_alive(sim->physics, joint);
}

const ApiType joint_type = {
    .name = "ghost.Joint",
    .summary = "A joint. It is destroyed with either of its bodies.",
    .fields =
        (const ApiField[]){
            {"type", "string", get_field, TYPE, NULL, "Such as `\"revolute\"`."},
            {"body", "ghost.Body", get_field, BODY, NULL, "The body that it holds."},
            {"to", "ghost.Body?", get_field, TO, NULL, "The other body, or nil for the world."},
            {"x", "number", get_field, X, NULL, "The anchor on `body`, in the world."},
            {"y", "number", get_field, Y, NULL, "The anchor on `body`, in the world."},
            {"to_x", "number", get_field, TO_X, NULL, "The other anchor, or the target."},
            {"to_y", "number", get_field, TO_Y, NULL, "The other anchor, or the target."},
            {"angle", "number", get_field, ANGLE, NULL,
             "How far `body` has turned relative to `to` since the joint was made, from -pi to "
             "pi."},
            {"translation", "number", get_field, TRANSLATION, NULL,
             "The travel along the axis. Without an axis, the distance between the anchors."},
            {"force", "number", get_field, FORCE, NULL,
             "Its reaction force in the last tick. Destroy it above some value to make it "
             "breakable."},
            {0},
        },
    .alive = joint_alive,
    .destroyer = "ghost.physics.destroy",
};

#define JOINT "joint: ghost.Joint"

const ApiModule physics_joint_api = {
    .name = "physics",
    .functions =
        (const ApiFunction[]){
            {"joint", l_joint, API_CHANGE, "options: ghost.JointOptions", JOINT,
             "Joins a body to another, or to the world."},
            {"configure_joint", l_configure_joint, API_CHANGE,
             JOINT ", settings: ghost.JointSettings", NULL,
             "Changes the given settings of a joint, and leaves the rest."},
            {"set_motor", l_set_motor, API_CHANGE, JOINT ", speed?: number", NULL,
             "Runs the motor of a revolute, prismatic or wheel joint. 0 brakes, and nil lets it "
             "run free."},
            {"set_target", l_set_target, API_CHANGE, JOINT ", x: number, y: number, angle?: number",
             NULL, "Moves the target of a mouse or motor joint."},
            {0},
        },
    .types = (const ApiType *const[]){&joint_type, NULL},
    .options = (const ApiOptions *const[]){&joint_options, &joint_settings_options, NULL},
};
