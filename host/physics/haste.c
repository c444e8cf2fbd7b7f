// Motions that the solver's usual step would not keep: very fast ones, very slow ones, and the
// errands of physics_move_to. Bodies that have one are in the `attended` list.
#include "physics/state.h"

#define ROUNDING 1.001f
// Below these the solvers put a body to sleep.
#define CREEPING_SPEED 4.0f
#define CREEPING_SPIN 1.0f

static float speed_of(Motion motion) { return vec2_length(motion.linear); }

bool check_motion(const BodySettings *settings, Motion motion, Error *err) {
    if (!check_finite("vx, vy", motion.linear, err) ||
        !check_finite("spin", (Vec2){motion.angular}, err))
        return false;
    if (settings->max_speed == PHYSICS_TOP_SPEED && speed_of(motion) > PHYSICS_TOP_SPEED * ROUNDING)
        return error_set(
            err, "a speed of %g is past the limit of %g; give the body a 'max_speed' to cut it",
            hypotf(motion.linear.x, motion.linear.y), PHYSICS_TOP_SPEED);
    return check_range("spin", motion.angular, -PHYSICS_TOP_SPIN, PHYSICS_TOP_SPIN, err);
}

bool body_attend(Physics *physics, Body *body) {
    if (!body->attended)
        body->attended =
            ARRAY_PUSH(&physics->attended, body_handle(physics, body_slot(physics, body)));
    return body->attended;
}

// Damping, and friction under gravity, are meant to bring a body to rest.
static bool is_creeping(const Physics *physics, const Body *body, Motion motion) {
    float speed = speed_of(motion), spin = fabsf(motion.angular);
    if (speed >= CREEPING_SPEED || spin >= CREEPING_SPIN || body->settings.type != BODY_DYNAMIC)
        return false;
    bool drifts = speed > 0.01f && body->settings.damping == 0;
    bool turns = spin > 0.001f && body->settings.angular_damping == 0;
    return (drifts || turns) &&
           (body->contact_count == 0 || vec2_length(body_up(physics, body)) == 0);
}

static void set_creeping(Body *body, bool creeping) {
    if (body->creeping == creeping) return;
    body->creeping = creeping;
    body_tune(body);
}

void body_ask_motion(Physics *physics, Body *body, Motion motion) {
    float speed = MIN(speed_of(motion), body->settings.max_speed);
    float spin = MIN(fabsf(motion.angular), PHYSICS_TOP_SPIN);
    bool fast = speed > PHYSICS_MAX_SPEED * ROUNDING,
         whirls = spin > body_usual_spin(body) * ROUNDING;
    bool creeps = is_creeping(physics, body, motion);
    if ((fast || whirls || creeps) && body_attend(physics, body)) {
        body->top_speed = fast ? speed : 0;
        body->top_spin = whirls ? spin : 0;
        set_creeping(body, creeps);
    }
    body_set_motion(body, motion);
}

bool physics_move_to(Physics *physics, Handle body_id, Vec2 position, const float *angle,
                     Error *err) {
    Body *body = check_body(physics, body_id, err);
    if (!body || !check_point("x, y", position, err) ||
        (angle && !check_finite("angle", (Vec2){*angle}, err)))
        return false;
    if (body->settings.type != BODY_KINEMATIC)
        return error_set(err, "it needs a kinematic body, and this one is %s",
                         body_type_names[body->settings.type]);
    if (!body->id)
        return physics_set_position(physics, body_id, position, err) &&
               (!angle || physics_set_angle(physics, body_id, *angle, err));
    if (!body_attend(physics, body)) return error_out_of_memory(err);
    body->errand.goal = pose_at(position, angle ? *angle : 0);
    body->errand.pending = true;
    body->errand.turns = angle != NULL;
    return true;
}

// The velocity lasts until the next step, so that a script can hand it to what jumps off.
static void start_errand(Physics *physics, Body *body, float dt) {
    Errand *errand = &body->errand;
    errand->pending &= body->id && body->settings.type == BODY_KINEMATIC;
    if (!errand->pending && !errand->moved && !errand->turned) return;
    Motion motion = body_motion(body);
    if (errand->moved) motion.linear = (Vec2){0};
    if (errand->turned) motion.angular = 0;
    errand->moved = errand->pending;
    errand->turned = errand->pending && errand->turns;
    errand->pending = false;
    if (errand->moved)
        motion.linear = vec2_scale(vec2_sub(errand->goal.position, body->pose.position), 1 / dt);
    if (errand->turned)
        motion.angular = remainderf(pose_angle(errand->goal) - pose_angle(body->pose), 2 * PI) / dt;
    body_ask_motion(physics, body, motion);
}

// Returns the haste that the body needs.
static float review(const Physics *physics, Body *body) {
    Motion motion = body_motion(body);
    if (speed_of(motion) <= PHYSICS_MAX_SPEED) body->top_speed = 0;
    if (fabsf(motion.angular) <= body_usual_spin(body)) body->top_spin = 0;
    float motor = body->settings.type == BODY_DYNAMIC ? joints_fastest_motor(physics, body) : 0;
    if (motor > body_usual_spin(body)) body->top_spin = MAX(body->top_spin, motor);
    if (body->creeping) set_creeping(body, is_creeping(physics, body, motion));
    if (!body->id || body->settings.type == BODY_CHARACTER) return 1;
    return MAX(body->top_speed / PHYSICS_MAX_SPEED, body->top_spin / body_usual_spin(body));
}

int haste_begin_step(Physics *physics, float dt) {
    float haste = 1;
    size_t kept = 0;
    ARRAY_EACH (Handle, handle, &physics->attended) {
        Body *body = find_body(physics, *handle);
        if (!body) continue;
        start_errand(physics, body, dt);
        haste = fmaxf(haste, review(physics, body));
        body->attended =
            body->top_speed > 0 || body->top_spin > 0 || body->creeping || body->errand.moved;
        if (body->attended) physics->attended.items[kept++] = *handle;
    }
    physics->attended.count = kept;
    return (int)ceilf(haste);
}

// Rounding, or the limit on speed, leaves a body short of its goal.
void haste_end_step(Physics *physics) {
    ARRAY_EACH (Handle, handle, &physics->attended) {
        Body *body = body_at(physics, handle->slot);
        const Errand *errand = &body->errand;
        if (errand->moved)
            body_move(physics, body,
                      (Pose){errand->goal.position,
                             errand->turned ? errand->goal.facing : body->pose.facing});
    }
}
