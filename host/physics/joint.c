#include "physics/state.h"

#define MIN_LENGTH 0.5f // Pixels, of a distance joint.
#define MAX_STRENGTH 1e15f
#define MAX_DAMPING_RATIO 100.0f
// What a default motor can do to the bodies that it joins: about fifty times ordinary gravity.
#define DEFAULT_ACCELERATION 5e4f

const char *const joint_type_names[] = {"distance", "revolute", "prismatic", "weld",
                                        "wheel",    "motor",    "mouse",     NULL};

static Joint *joint_at(const Physics *physics, uint32_t slot) {
    return slot == NO_SLOT ? NULL : &physics->joints.items[slot];
}

static Joint *find_joint(const Physics *physics, Handle joint) {
    return pool_alive(&physics->joint_pool, joint) ? joint_at(physics, joint.slot) : NULL;
}

static uint32_t *next_on(Joint *joint, uint32_t body) {
    return &joint->next[joint->bodies[1] == body];
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name.
#define EACH_JOINT(joint, physics, body)                                                           \
    for (Joint *joint = joint_at(physics, (body)->first_joint); joint;                             \
         joint = joint_at(physics, *next_on(joint, body_slot(physics, body))))
// NOLINTEND(bugprone-macro-parentheses)

// NULL for the world.
static Body *joined_body(const Physics *physics, const Joint *joint, int side) {
    return joint->bodies[side] == NO_SLOT ? NULL : body_at(physics, joint->bodies[side]);
}

static Pose pose_of(const Physics *physics, const Body *body, float alpha) {
    return body ? body_pose(physics, body, alpha) : (Pose){.facing = {1, 0}};
}

static float angle_between(Pose a, Pose b) {
    return pose_angle((Pose){.facing = pose_unturn(a, b.facing)});
}

static JointSettings settings_in_metres(JointType type, JointSettings settings) {
    if (type == JOINT_DISTANCE && !settings.limited) {
        settings.lower = settings.hertz > 0 ? MIN_LENGTH : settings.length;
        settings.upper = settings.hertz > 0 ? PHYSICS_MAX_COORDINATE : settings.length;
    } else if (type == JOINT_DISTANCE) {
        settings.lower = MAX(settings.lower, MIN_LENGTH);
        settings.upper = MAX(settings.upper, MIN_LENGTH);
        settings.length = CLAMP(settings.length, settings.lower, settings.upper);
    }
    if (type != JOINT_REVOLUTE) {
        settings.lower /= PHYSICS_METRE;
        settings.upper /= PHYSICS_METRE;
    }
    if (type == JOINT_PRISMATIC) settings.motor_speed /= PHYSICS_METRE;
    settings.length /= PHYSICS_METRE;
    settings.max_force /= PHYSICS_METRE;
    settings.max_torque /= PHYSICS_METRE * PHYSICS_METRE;
    settings.target = to_metres(settings.target);
    settings.target_angle = remainderf(settings.target_angle, 2 * PI);
    return settings;
}

static SolverJoint solver_joint(const Physics *physics, const Joint *joint) {
    const Body *a = joined_body(physics, joint, 0);
    return (SolverJoint){
        .type = joint->type,
        .a = a ? a->id : 0,
        .b = body_at(physics, joint->bodies[1])->id,
        .local_a = to_metres(joint->anchors[0]),
        .local_b = to_metres(joint->anchors[1]),
        .local_axis = joint->axis,
        .reference_angle = joint->reference_angle,
        .collide = joint->collide,
        .settings = settings_in_metres(joint->type, joint->settings),
    };
}

static float motor_spin(const Joint *joint) {
    bool spins =
        joint->settings.motor && (joint->type == JOINT_REVOLUTE || joint->type == JOINT_WHEEL);
    return spins ? fabsf(joint->settings.motor_speed) : 0;
}

float joints_fastest_motor(const Physics *physics, const Body *body) {
    float fastest = 0;
    EACH_JOINT (joint, physics, body) fastest = fmaxf(fastest, motor_spin(joint));
    return fastest;
}

static void wake_ends(Physics *physics, const Joint *joint) {
    for (int side = 0; side < 2; side++) {
        Body *body = joined_body(physics, joint, side);
        if (body && motor_spin(joint) > body_usual_spin(body)) body_attend(physics, body);
        physics_wake(physics, body_handle(physics, joint->bodies[side]));
    }
}

static void attach(Physics *physics, Joint *joint) {
    const Body *a = joined_body(physics, joint, 0), *b = body_at(physics, joint->bodies[1]);
    bool moves = (a && a->settings.type == BODY_DYNAMIC) || b->settings.type == BODY_DYNAMIC;
    if (joint->id || !moves || (a && !a->id) || !b->id) return;
    wake_ends(physics, joint);
    SolverJoint desc = solver_joint(physics, joint);
    joint->id = solver_add_joint(physics->solver, &desc);
}

static void detach(Physics *physics, Joint *joint) {
    if (joint->id) solver_remove_joint(physics->solver, joint->id);
    joint->id = 0;
}

static void tune(Physics *physics, const Joint *joint) {
    if (!joint->id) return;
    SolverJoint desc = solver_joint(physics, joint);
    solver_tune_joint(physics->solver, joint->id, &desc);
}

void joints_attach(Physics *physics, const Body *body) {
    EACH_JOINT (joint, physics, body) attach(physics, joint);
}

void joints_detach(Physics *physics, const Body *body) {
    EACH_JOINT (joint, physics, body) detach(physics, joint);
}

void joints_tune(Physics *physics, const Body *body) {
    EACH_JOINT (joint, physics, body) tune(physics, joint);
}

void joints_wake(Physics *physics, const Body *body) {
    EACH_JOINT (joint, physics, body) wake_ends(physics, joint);
}

static float lever_on(const Physics *physics, const Joint *joint, const Body *body) {
    Vec2 anchor = joint->anchors[joint->bodies[1] == body_slot(physics, body)];
    return vec2_length(vec2_sub(joint->type == JOINT_MOTOR ? (Vec2){0} : anchor, body->center));
}

float joints_longest_lever(const Physics *physics, const Body *body) {
    float longest = 0;
    EACH_JOINT (joint, physics, body) longest = fmaxf(longest, lever_on(physics, joint, body));
    return longest;
}

// A body's inertia depends on its levers, and a joint may end or allow its contacts.
static void refresh(Physics *physics, Body *body) {
    if (body && body->settings.type == BODY_DYNAMIC) body_refresh(physics, body, body_motion(body));
}

void joints_before_step(Physics *physics) {
    if (physics->motor_joint_count == 0) return;
    for (uint32_t slot = 0; slot < physics->joint_pool.slots.count; slot++)
        if (joint_at(physics, slot)->type == JOINT_MOTOR) tune(physics, joint_at(physics, slot));
}

bool joints_keep_apart(const Physics *physics, const Body *a, const Body *b) {
    if (b->first_joint == NO_SLOT) return false;
    uint32_t other = body_slot(physics, b);
    EACH_JOINT (joint, physics, a)
        if (!joint->collide && (joint->bodies[0] == other || joint->bodies[1] == other))
            return true;
    return false;
}

static void remove_joint(Physics *physics, uint32_t slot) {
    Joint *joint = joint_at(physics, slot);
    detach(physics, joint);
    for (int side = 0; side < 2; side++) {
        Body *body = joined_body(physics, joint, side);
        if (!body) continue;
        uint32_t *link = &body->first_joint;
        while (*link != slot) link = next_on(joint_at(physics, *link), joint->bodies[side]);
        *link = joint->next[side];
        body->joint_count--;
    }
    physics->motor_joint_count -= joint->type == JOINT_MOTOR;
    pool_release(&physics->joint_pool, pool_handle(&physics->joint_pool, slot));
}

void joints_remove(Physics *physics, const Body *body) {
    while (body->first_joint != NO_SLOT) {
        const Joint *joint = joint_at(physics, body->first_joint);
        Body *other = joined_body(physics, joint, joint->bodies[0] == body_slot(physics, body));
        remove_joint(physics, body->first_joint);
        refresh(physics, other);
    }
}

void physics_remove_joint(Physics *physics, Handle joint_id) {
    const Joint *joint = find_joint(physics, joint_id);
    if (!joint) return;
    Body *a = joined_body(physics, joint, 0), *b = body_at(physics, joint->bodies[1]);
    bool kept_apart = a && joint->id && !joint->collide;
    remove_joint(physics, joint_id.slot);
    refresh(physics, a);
    refresh(physics, b);
    if (!kept_apart) return;
    // The solvers look for new contacts only around what is new or has moved far.
    Body *renewed = b->settings.type == BODY_DYNAMIC ? b : a;
    body_detach(physics, renewed);
    body_attach(physics, renewed);
}

static bool check_limits(JointType type, const JointSettings *settings, Error *err) {
    float high = type == JOINT_REVOLUTE ? JOINT_MAX_ANGLE : PHYSICS_MAX_SIZE;
    float low = type == JOINT_DISTANCE ? 0 : -high;
    if (!check_range("limits", settings->lower, low, high, err) ||
        !check_range("limits", settings->upper, low, high, err))
        return false;
    return settings->lower <= settings->upper ||
           error_set(err, "'limits' must have the lower first, got %g, %g", settings->lower,
                     settings->upper);
}

static bool check_joint_settings(JointType type, const JointSettings *settings, Error *err) {
    float speed = type == JOINT_PRISMATIC ? PHYSICS_MAX_SPEED : PHYSICS_TOP_SPIN;
    return (type != JOINT_DISTANCE ||
            check_range("length", settings->length, MIN_LENGTH, PHYSICS_MAX_SIZE, err)) &&
           check_limits(type, settings, err) &&
           check_range("motor_speed", settings->motor_speed, -speed, speed, err) &&
           check_range("max_force", settings->max_force, 0, MAX_STRENGTH, err) &&
           check_range("max_torque", settings->max_torque, 0, MAX_STRENGTH, err) &&
           check_range("hertz", settings->hertz, type == JOINT_MOUSE ? 0.01f : 0, JOINT_MAX_HERTZ,
                       err) &&
           check_range("damping_ratio", settings->damping_ratio, 0, MAX_DAMPING_RATIO, err) &&
           check_point("target", settings->target, err) &&
           check_finite("target_angle", (Vec2){settings->target_angle}, err);
}

static bool check_room(const Body *body, Error *err) {
    return body && check_attached(body->settings.type, body->joint_count + 1, "joints", err);
}

static bool check_joint(const Physics *physics, const JointDesc *desc, Error *err) {
    if (physics->joint_pool.live >= PHYSICS_MAX_JOINTS)
        return error_set(err, "too many joints: the limit is %d", PHYSICS_MAX_JOINTS);
    if ((unsigned)desc->type > JOINT_MOUSE) return error_set(err, "unknown joint type");
    bool to_world = handle_is_none(desc->a);
    if (!check_room(check_body(physics, desc->b, err), err) ||
        (!to_world && !check_room(check_body(physics, desc->a, err), err)))
        return false;
    if (handle_equal(desc->a, desc->b)) return error_set(err, "cannot join a body to itself");
    if (desc->type == JOINT_MOUSE && !to_world)
        return error_set(err, "a mouse joint holds only one body");
    if (!check_point("anchor", desc->anchor_a, err) || !check_point("anchor", desc->anchor_b, err))
        return false;
    float axis = hypotf(desc->axis.x, desc->axis.y);
    if ((desc->type == JOINT_PRISMATIC || desc->type == JOINT_WHEEL) &&
        !(axis > 1e-6f && isfinite(axis)))
        return error_set(err, "'axis' must have a direction, got %g, %g", desc->axis.x,
                         desc->axis.y);
    return check_joint_settings(desc->type, &desc->settings, err);
}

JointSettings physics_default_joint_settings(const Physics *physics, const JointDesc *desc) {
    Pose a = pose_of(physics, find_body(physics, desc->a), 1);
    Pose b = pose_of(physics, find_body(physics, desc->b), 1);
    float mass = physics_mass(physics, desc->a) + physics_mass(physics, desc->b);
    float force = DEFAULT_ACCELERATION * (mass > 0 ? mass : 1);
    JointSettings settings = {
        .max_force = force, .max_torque = force * PHYSICS_METRE, .damping_ratio = 0.7f};
    if (desc->type == JOINT_DISTANCE)
        settings.length = fmaxf(vec2_length(vec2_sub(desc->anchor_a, desc->anchor_b)), MIN_LENGTH);
    if (desc->type == JOINT_WHEEL || desc->type == JOINT_MOUSE) settings.hertz = 5;
    if (desc->type == JOINT_MOUSE) settings.target = desc->anchor_b;
    if (desc->type == JOINT_MOTOR) {
        settings.target = pose_to_local(a, b.position);
        settings.target_angle = angle_between(a, b);
    }
    return settings;
}

bool physics_add_joint(Physics *physics, const JointDesc *desc, Handle *out, Error *err) {
    if (!check_joint(physics, desc, err)) return false;
    if (!ARRAY_RESERVE(&physics->joints, physics->joint_pool.slots.count + 1) ||
        !pool_claim(&physics->joint_pool, out))
        return error_out_of_memory(err);
    Body *a = find_body(physics, desc->a), *b = body_at(physics, desc->b.slot);
    Pose pose_a = pose_of(physics, a, 1), pose_b = b->pose;
    bool has_axis = desc->type == JOINT_PRISMATIC || desc->type == JOINT_WHEEL;
    Vec2 axis =
        has_axis ? vec2_scale(desc->axis, 1 / hypotf(desc->axis.x, desc->axis.y)) : (Vec2){0};
    Joint *joint = joint_at(physics, out->slot);
    *joint = (Joint){
        .type = desc->type,
        .bodies = {a ? desc->a.slot : NO_SLOT, desc->b.slot},
        .next = {a ? a->first_joint : NO_SLOT, b->first_joint},
        .anchors = {pose_to_local(pose_a, desc->anchor_a), pose_to_local(pose_b, desc->anchor_b)},
        .axis = pose_unturn(pose_a, axis),
        .reference_angle = angle_between(pose_a, pose_b),
        .collide = desc->collide,
        .settings = desc->settings,
    };
    if (a) {
        a->first_joint = out->slot;
        a->joint_count++;
    }
    b->first_joint = out->slot;
    b->joint_count++;
    physics->motor_joint_count += joint->type == JOINT_MOTOR;
    refresh(physics, a);
    refresh(physics, b);
    attach(physics, joint);
    return true;
}

bool physics_configure_joint(Physics *physics, Handle joint_id, const JointSettings *settings,
                             Error *err) {
    Joint *joint = find_joint(physics, joint_id);
    if (!joint) return error_set(err, "joint %u has been destroyed", joint_id.slot);
    if (!check_joint_settings(joint->type, settings, err)) return false;
    joint->settings = *settings;
    wake_ends(physics, joint);
    tune(physics, joint);
    return true;
}

bool physics_joint_alive(const Physics *physics, Handle joint) {
    return pool_alive(&physics->joint_pool, joint);
}

size_t physics_joint_count(const Physics *physics) { return physics->joint_pool.live; }

JointSettings physics_joint_settings(const Physics *physics, Handle joint_id) {
    const Joint *joint = find_joint(physics, joint_id);
    return joint ? joint->settings : (JointSettings){0};
}

JointState physics_joint_state(const Physics *physics, Handle joint_id, float alpha) {
    const Joint *joint = find_joint(physics, joint_id);
    if (!joint) return (JointState){0};
    Pose a = pose_of(physics, joined_body(physics, joint, 0), alpha);
    Pose b = pose_of(physics, joined_body(physics, joint, 1), alpha);
    bool has_target = joint->type == JOINT_MOUSE || joint->type == JOINT_MOTOR;
    JointState state = {
        .type = joint->type,
        .a = body_handle(physics, joint->bodies[0]),
        .b = body_handle(physics, joint->bodies[1]),
        .anchor_a = pose_to_world(a, has_target ? joint->settings.target : joint->anchors[0]),
        .anchor_b = pose_to_world(b, joint->anchors[1]),
        .angle = remainderf(angle_between(a, b) - joint->reference_angle, 2 * PI),
    };
    Vec2 apart = vec2_sub(state.anchor_b, state.anchor_a);
    bool has_axis = joint->axis.x != 0 || joint->axis.y != 0;
    state.translation = has_axis ? vec2_dot(apart, pose_turn(a, joint->axis)) : vec2_length(apart);
    float force = joint->id ? solver_joint_force(physics->solver, joint->id) * PHYSICS_METRE : 0;
    state.force = isfinite(force) ? force : 0;
    return state;
}
