// Velocities, forces and impulses, and the limits that keep them finite.
#include "physics/state.h"

// Radians a second. The solvers turn a body by at most an eighth of a circle a step, or twice
// that if it is round.
#define MAX_SPIN 45.0f
#define MAX_ROUND_SPIN 90.0f
// Enough to reach the greatest speed within one tick.
#define MAX_ACCELERATION 1e6f
#define MAX_ANGULAR_ACCELERATION 1e4f
#define MAX_LEAP 1e4f    // Pixels a step. Only a solver that has diverged leaves the world faster.
#define HUGE_SPEED 1e18f // Its square is a float.
#define DROP_SECONDS 0.5

float body_usual_spin(const Body *body) { return body->round ? MAX_ROUND_SPIN : MAX_SPIN; }

static float max_spin(const Body *body) {
    return MAX(body->id ? body_usual_spin(body) : MAX_ROUND_SPIN, body->top_spin);
}

static float top_speed(const Body *body) { return MAX(PHYSICS_MAX_SPEED, body->top_speed); }

static float max_speed(const Body *body) { return MIN(body->settings.max_speed, top_speed(body)); }

Vec2 body_up(const Physics *physics, const Body *body) {
    Vec2 gravity = vec2_scale(physics->gravity, body->settings.gravity_scale);
    float strength = vec2_length(gravity);
    return strength > 1e-3f ? (Vec2){-gravity.x / strength, -gravity.y / strength} : (Vec2){0};
}

// Doubles hold the square of any float.
static Vec2 cut_to(double x, double y, float limit) {
    double length = sqrt(x * x + y * y), scale = length > limit ? limit / length : 1;
    return isfinite(length) ? (Vec2){(float)(x * scale), (float)(y * scale)} : (Vec2){0};
}

static float cut_number(double value, float limit) {
    return isnan(value) ? 0 : (float)CLAMP(value, -limit, limit);
}

static bool solver_has_motion(const Body *body) {
    return body->id && body->settings.type != BODY_CHARACTER;
}

Motion body_motion(const Body *body) {
    if (!solver_has_motion(body)) return body->motion;
    Motion motion = solver_motion(body->id);
    motion.linear = to_pixels(motion.linear);
    // A collision at the end of a step may leave a motion that the next step would cut.
    if (UNLIKELY(
            !(vec2_dot(motion.linear, motion.linear) <= PHYSICS_MAX_SPEED * PHYSICS_MAX_SPEED)))
        motion.linear = cut_to(motion.linear.x, motion.linear.y, top_speed(body));
    motion.angular = cut_number(motion.angular, MAX(MAX_ROUND_SPIN, body->top_spin));
    return motion;
}

void body_set_motion(Body *body, Motion motion) {
    const BodySettings *settings = &body->settings;
    motion.linear = cut_to(motion.linear.x, motion.linear.y, max_speed(body));
    motion.angular = cut_number(motion.angular, max_spin(body));
    if (settings->fixed_rotation || settings->type == BODY_CHARACTER) motion.angular = 0;
    if (settings->type == BODY_STATIC) motion = (Motion){0};
    if (solver_has_motion(body))
        solver_set_motion(body->id, (Motion){to_metres(motion.linear), motion.angular});
    else
        body->motion = motion;
}

static bool ask(Physics *physics, Body *body, Motion motion, Error *err) {
    if (!check_motion(&body->settings, motion, err)) return false;
    body_ask_motion(physics, body, motion);
    return true;
}

bool physics_set_velocity(Physics *physics, Handle body_id, Vec2 velocity, Error *err) {
    Body *body = check_body(physics, body_id, err);
    if (!body || !ask(physics, body, (Motion){velocity, body_motion(body).angular}, err))
        return false;
    body->errand.pending = body->errand.moved = false;
    return true;
}

bool physics_set_spin(Physics *physics, Handle body_id, float spin, Error *err) {
    Body *body = check_body(physics, body_id, err);
    if (!body || !ask(physics, body, (Motion){body_motion(body).linear, spin}, err)) return false;
    body->errand.turns = body->errand.turned = false;
    return true;
}

// The turning effect of a force or an impulse at a point.
static double moment(const Body *body, Vec2 push, const Vec2 *at) {
    if (!at) return 0;
    Vec2 arm = vec2_sub(*at, pose_to_world(body->pose, body->center));
    return (double)arm.x * push.y - (double)arm.y * push.x;
}

// The spin that comes of it was not asked for, so it is cut to what the body can do.
static Motion after_kick(const Body *body, Vec2 impulse, const Vec2 *at) {
    Motion motion = body_motion(body);
    motion.linear = cut_to(motion.linear.x + (double)impulse.x / body->mass,
                           motion.linear.y + (double)impulse.y / body->mass, HUGE_SPEED);
    if (body->inertia > 0)
        motion.angular =
            cut_number(motion.angular + moment(body, impulse, at) / body->inertia, max_spin(body));
    return motion;
}

void body_kick(Body *body, Vec2 impulse, const Vec2 *at) {
    if (body->mass > 0) body_set_motion(body, after_kick(body, impulse, at));
}

static Body *check_push(const Physics *physics, Handle handle, const char *name, Vec2 push,
                        const Vec2 *at, Error *err) {
    bool valid = check_finite(name, push, err) && (!at || check_point("point", *at, err));
    return valid ? check_body(physics, handle, err) : NULL;
}

bool physics_impulse(Physics *physics, Handle body_id, Vec2 impulse, const Vec2 *at, Error *err) {
    Body *body = check_push(physics, body_id, "impulse", impulse, at, err);
    return body && (body->mass == 0 || ask(physics, body, after_kick(body, impulse, at), err));
}

bool physics_angular_impulse(Physics *physics, Handle body_id, float impulse, Error *err) {
    Body *body = check_push(physics, body_id, "impulse", (Vec2){impulse}, NULL, err);
    if (!body || body->inertia == 0) return body != NULL;
    Motion motion = body_motion(body);
    motion.angular = cut_number(motion.angular + (double)impulse / body->inertia, HUGE_SPEED);
    return ask(physics, body, motion, err);
}

// Forces are kept here, because a long tick is several steps of the solver and a paused one none.
static bool add_force(Physics *physics, Body *body, Vec2 force, double torque, Error *err) {
    if (!body->pushed &&
        !ARRAY_PUSH(&physics->pushed, body_handle(physics, body_slot(physics, body))))
        return error_out_of_memory(err);
    body->pushed = true;
    body->force = cut_to((double)body->force.x + force.x, (double)body->force.y + force.y,
                         MAX_ACCELERATION * body->mass);
    body->torque = cut_number(body->torque + torque, MAX_ANGULAR_ACCELERATION * body->inertia);
    return true;
}

bool physics_force(Physics *physics, Handle body_id, Vec2 force, const Vec2 *at, Error *err) {
    Body *body = check_push(physics, body_id, "force", force, at, err);
    return body && add_force(physics, body, force, moment(body, force, at), err);
}

bool physics_torque(Physics *physics, Handle body_id, float torque, Error *err) {
    Body *body = check_push(physics, body_id, "torque", (Vec2){torque}, NULL, err);
    return body && add_force(physics, body, (Vec2){0}, torque, err);
}

void motion_apply_forces(Physics *physics) {
    ARRAY_EACH (Handle, handle, &physics->pushed) {
        Body *body = find_body(physics, *handle);
        if (!body || !body->id) continue;
        // The mass may have shrunk since the force was given.
        Vec2 force = cut_to(body->force.x, body->force.y, MAX_ACCELERATION * body->mass);
        float torque = cut_number(body->torque, MAX_ANGULAR_ACCELERATION * body->inertia);
        if (force.x == 0 && force.y == 0 && torque == 0) continue;
        if (body->settings.type == BODY_CHARACTER)
            body_kick(body, vec2_scale(force, physics->substep), NULL);
        else
            solver_push(body->id, to_metres(force), torque / (PHYSICS_METRE * PHYSICS_METRE));
    }
}

void motion_clear_forces(Physics *physics) {
    ARRAY_EACH (Handle, handle, &physics->pushed) {
        Body *body = find_body(physics, *handle);
        if (!body) continue;
        body->force = (Vec2){0};
        body->torque = 0;
        body->pushed = false;
    }
    physics->pushed.count = 0;
}

void physics_drop_through(Physics *physics, Handle body_id) {
    Body *body = find_body(physics, body_id);
    if (!body) return;
    body->drop_until = physics->time + DROP_SECONDS;
    body->drop_from = body->pose.position;
    physics_wake(physics, body_id);
    body_disturb(physics, body);
}

void body_record_move(Physics *physics, Body *body, Pose pose) {
    if (body->moved_in != physics->step) {
        body->previous = body->pose;
        body->moved_in = physics->step;
    }
    body->pose = pose;
    if (body->listed_in != physics->step &&
        ARRAY_PUSH(&physics->moved, body_handle(physics, body_slot(physics, body))))
        body->listed_in = physics->step;
}

void body_move(Physics *physics, Body *body, Pose pose) {
    body_record_move(physics, body, pose);
    solver_set_pose(body->id, pose_in_metres(pose));
}

// Judges by the poses, since asking the solver for every body's motion would cost more.
static bool may_exceed_limits(const Body *body, Pose pose, float dt) {
    if (body->settings.type == BODY_CHARACTER) return false;
    if (body->settings.max_speed < PHYSICS_MAX_SPEED) return true;
    Vec2 travel = vec2_sub(pose.position, body->pose.position);
    Vec2 turn = vec2_sub(pose.facing, body->pose.facing);
    float far = PHYSICS_MAX_SPEED / 2 * dt, round = MAX_SPIN / 2 * dt;
    return vec2_dot(travel, travel) > far * far || vec2_dot(turn, turn) > round * round;
}

static void enforce_limits(Body *body) {
    Motion motion = solver_motion(body->id);
    motion.linear = to_pixels(motion.linear);
    if (!(vec2_length(motion.linear) <= max_speed(body)) ||
        !(fabsf(motion.angular) <= max_spin(body)))
        body_set_motion(body, motion);
}

static void hold_at_edge(Physics *physics, Body *body, Pose pose) {
    float leap = vec2_length(vec2_sub(pose.position, body->pose.position));
    if (!(leap < MAX_LEAP) || !(vec2_dot(pose.facing, pose.facing) > 0.5f)) {
        physics->spoiled = true;
        return;
    }
    pose.position.x = CLAMP(pose.position.x, -PHYSICS_MAX_COORDINATE, PHYSICS_MAX_COORDINATE);
    pose.position.y = CLAMP(pose.position.y, -PHYSICS_MAX_COORDINATE, PHYSICS_MAX_COORDINATE);
    physics->strayed = true;
    body_move(physics, body, pose);
    body_set_motion(body, (Motion){0});
}

void motion_on_moved(void *context, uint32_t slot, Pose pose) {
    Physics *physics = context;
    Body *body = body_at(physics, slot);
    pose.position = to_pixels(pose.position);
    if (UNLIKELY(!(fabsf(pose.position.x) <= PHYSICS_MAX_COORDINATE &&
                   fabsf(pose.position.y) <= PHYSICS_MAX_COORDINATE &&
                   vec2_dot(pose.facing, pose.facing) > 0.5f))) {
        hold_at_edge(physics, body, pose);
        return;
    }
    if (UNLIKELY(may_exceed_limits(body, pose, physics->substep))) enforce_limits(body);
    if (body->static_contacts > 0) ground_hold(physics, body, &pose);
    body_record_move(physics, body, pose);
}
