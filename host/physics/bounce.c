// Slow bounces. The solvers bounce nothing below one fixed speed, so that bodies can rest. Here
// that speed is only as high as resting needs: what presses the two together gives in a few steps.
#include "physics/state.h"

#define RESTING_STEPS 4.0f

void bounce_on_nudged(void *context, const SolverTouch *reported, const Pose *poses) {
    Physics *physics = context;
    Nudge nudge = {touch_in_pixels(reported)};
    for (int i = 0; i < 2; i++) {
        const Body *body = body_at(physics, (i == 0 ? nudge.touch.a : nudge.touch.b)->body);
        Pose pose = poses ? pose_in_pixels(poses[i]) : body->pose;
        nudge.arms[i] = vec2_sub(nudge.touch.point, pose_to_world(pose, body->center));
    }
    (void)ARRAY_PUSH(&physics->nudges, nudge); // Without memory, it stops dead.
}

// One body's part in a bounce, along the normal.
typedef struct {
    Body *body; // NULL unless it is dynamic.
    Vec2 at;    // The point of the touch, now that the body has moved on.
    float speed;
    float yield; // The speed that it gains from a unit impulse.
    float acceleration;
} Side;

static Side side_of(const Physics *physics, const Part *part, const Touch *touch, Vec2 arm) {
    Body *body = body_at(physics, part->body);
    Motion motion = solver_motion(body->id);
    float lever = vec2_cross(arm, touch->normal);
    Side side = {.speed =
                     vec2_dot(to_pixels(motion.linear), touch->normal) + motion.angular * lever};
    if (body->settings.type != BODY_DYNAMIC) return side;
    Vec2 gravity = vec2_scale(physics->gravity, body->settings.gravity_scale);
    side.body = body;
    side.at = vec2_add(pose_to_world(body->pose, body->center), arm);
    side.yield = 1 / body->mass + (body->inertia > 0 ? lever * lever / body->inertia : 0);
    side.acceleration =
        fabsf(vec2_dot(vec2_along(gravity, body->force, 1 / body->mass), touch->normal));
    return side;
}

void bounces_apply(Physics *physics) {
    ARRAY_EACH (const Nudge, nudge, &physics->nudges) {
        const Touch *touch = &nudge->touch;
        Side a = side_of(physics, touch->a, touch, nudge->arms[0]);
        Side b = side_of(physics, touch->b, touch, nudge->arms[1]);
        float resting = RESTING_STEPS * physics->substep * MAX(a.acceleration, b.acceleration);
        float bounce =
            MAX(part_material(physics, touch->a)->bounce, part_material(physics, touch->b)->bounce);
        float lacking = bounce * touch->speed - (b.speed - a.speed);
        if (touch->speed <= resting || !(lacking > 0)) continue;
        Vec2 impulse = vec2_scale(touch->normal, lacking / (a.yield + b.yield));
        if (a.body) body_kick(a.body, vec2_scale(impulse, -1), &a.at);
        if (b.body) body_kick(b.body, impulse, &b.at);
    }
    physics->nudges.count = 0;
}
