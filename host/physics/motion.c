// Velocities, forces and impulses, and the limits that keep them finite.
#include "physics/state.h"

// Radians a second. The solvers turn a body by at most an eighth of a circle a step, or twice
// that if it is round.
#define MAX_SPIN 45.0f
#define MAX_ROUND_SPIN 90.0f
// Enough to reach the greatest speed within one tick.
#define MAX_ACCELERATION 1e6f
#define MAX_ANGULAR_ACCELERATION 1e4f
#define MAX_LEAP 1e4f // Pixels a step. Only a solver that has diverged leaves the world faster.
#define DROP_SECONDS 0.5

static float max_spin(const Body *body) { return body->round ? MAX_ROUND_SPIN : MAX_SPIN; }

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
        motion.linear = cut_to(motion.linear.x, motion.linear.y, PHYSICS_MAX_SPEED);
    motion.angular = cut_number(motion.angular, MAX_ROUND_SPIN);
    return motion;
}

void body_set_motion(Body *body, Motion motion) {
    const BodySettings *settings = &body->settings;
    motion.linear = cut_to(motion.linear.x, motion.linear.y, settings->max_speed);
    motion.angular = cut_number(motion.angular, body->id ? max_spin(body) : MAX_ROUND_SPIN);
    if (settings->fixed_rotation || settings->type == BODY_CHARACTER) motion.angular = 0;
    if (settings->type == BODY_STATIC) motion = (Motion){0};
    if (solver_has_motion(body))
        solver_set_motion(body->id, (Motion){to_metres(motion.linear), motion.angular});
    else
        body->motion = motion;
}

bool physics_set_velocity(Physics *physics, Handle body_id, Vec2 velocity, Error *err) {
    Body *body = check_body(physics, body_id, err);
    if (!body || !check_finite("vx, vy", velocity, err)) return false;
    body_set_motion(body, (Motion){velocity, body_motion(body).angular});
    return true;
}

bool physics_set_spin(Physics *physics, Handle body_id, float spin, Error *err) {
    Body *body = check_body(physics, body_id, err);
    if (!body || !check_finite("spin", (Vec2){spin}, err)) return false;
    body_set_motion(body, (Motion){body_motion(body).linear, spin});
    return true;
}

// The turning effect of a force or an impulse at a point.
static double moment(const Body *body, Vec2 push, const Vec2 *at) {
    if (!at) return 0;
    Vec2 arm = vec2_sub(*at, pose_to_world(body->pose, body->center));
    return (double)arm.x * push.y - (double)arm.y * push.x;
}

static void add_momentum(Body *body, Vec2 linear, double angular) {
    if (body->mass == 0) return;
    Motion motion = body_motion(body);
    motion.linear = cut_to(motion.linear.x + (double)linear.x / body->mass,
                           motion.linear.y + (double)linear.y / body->mass, PHYSICS_MAX_SPEED);
    if (body->inertia > 0)
        motion.angular = cut_number(motion.angular + angular / body->inertia, MAX_ROUND_SPIN);
    body_set_motion(body, motion);
}

void body_kick(Body *body, Vec2 impulse, const Vec2 *at) {
    add_momentum(body, impulse, moment(body, impulse, at));
}

static Body *check_push(const Physics *physics, Handle handle, const char *name, Vec2 push,
                        const Vec2 *at, Error *err) {
    bool valid = check_finite(name, push, err) && (!at || check_point("point", *at, err));
    return valid ? check_body(physics, handle, err) : NULL;
}

bool physics_impulse(Physics *physics, Handle body_id, Vec2 impulse, const Vec2 *at, Error *err) {
    Body *body = check_push(physics, body_id, "impulse", impulse, at, err);
    if (body) body_kick(body, impulse, at);
    return body != NULL;
}

bool physics_angular_impulse(Physics *physics, Handle body_id, float impulse, Error *err) {
    Body *body = check_push(physics, body_id, "impulse", (Vec2){impulse}, NULL, err);
    if (body) add_momentum(body, (Vec2){0}, impulse);
    return body != NULL;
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
    if (!(vec2_length(motion.linear) <= body->settings.max_speed) ||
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
    solver_set_pose(body->id, pose_in_metres(pose));
    body_set_motion(body, (Motion){0});
    body_record_move(physics, body, pose);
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
    body_record_move(physics, body, pose);
}
