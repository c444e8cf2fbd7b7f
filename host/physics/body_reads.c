// What can be asked about a body.
#include "physics/state.h"

// A dead handle reads as this.
static const Body *body_or_zeros(const Physics *physics, Handle handle) {
    static const Body zeros = {.pose.facing.x = 1, .previous.facing.x = 1, .first_shape = NO_SLOT};
    const Body *body = find_body(physics, handle);
    return body ? body : &zeros;
}

static bool is_between_poses(const Physics *physics, const Body *body, float alpha) {
    return alpha < 1 && body->moved_in == physics->step;
}

static Vec2 position_at(const Physics *physics, const Body *body, float alpha) {
    if (!is_between_poses(physics, body, alpha)) return body->pose.position;
    return vec2_lerp(body->previous.position, body->pose.position, alpha);
}

static float angle_at(const Physics *physics, const Body *body, float alpha) {
    if (!is_between_poses(physics, body, alpha)) return pose_angle(body->pose);
    return remainderf(angle_lerp(pose_angle(body->previous), pose_angle(body->pose), alpha),
                      2 * PI);
}

Pose body_pose(const Physics *physics, const Body *body, float alpha) {
    if (!is_between_poses(physics, body, alpha)) return body->pose;
    return pose_at(position_at(physics, body, alpha), angle_at(physics, body, alpha));
}

bool physics_body_alive(const Physics *physics, Handle body) {
    return pool_alive(&physics->body_pool, body);
}

size_t physics_body_count(const Physics *physics) { return physics->body_pool.live; }

Handle physics_next_body(const Physics *physics, Handle body) {
    const Pool *pool = &physics->body_pool;
    for (size_t slot = handle_is_none(body) ? 0 : body.slot + 1; slot < pool->slots.count; slot++)
        if (pool_slot_live(pool, slot)) return pool_handle(pool, slot);
    return (Handle){0};
}

Vec2 physics_position(const Physics *physics, Handle body, float alpha) {
    return position_at(physics, body_or_zeros(physics, body), alpha);
}

float physics_angle(const Physics *physics, Handle body, float alpha) {
    return angle_at(physics, body_or_zeros(physics, body), alpha);
}

Vec2 physics_velocity(const Physics *physics, Handle body) {
    return body_motion(body_or_zeros(physics, body)).linear;
}

float physics_spin(const Physics *physics, Handle body) {
    return body_motion(body_or_zeros(physics, body)).angular;
}

float physics_mass(const Physics *physics, Handle body) {
    return body_or_zeros(physics, body)->mass;
}

float physics_inertia(const Physics *physics, Handle body) {
    return body_or_zeros(physics, body)->inertia;
}

bool physics_awake(const Physics *physics, Handle body_id) {
    const Body *body = body_or_zeros(physics, body_id);
    if (!body->id || body->settings.type == BODY_STATIC) return false;
    return body->settings.type == BODY_CHARACTER || solver_awake(body->id);
}

BodySettings physics_settings(const Physics *physics, Handle body) {
    return body_or_zeros(physics, body)->settings;
}

Footing physics_footing(const Physics *physics, Handle body) {
    Footing footing = body_or_zeros(physics, body)->footing;
    if (!physics_body_alive(physics, footing.ground)) footing.ground = (Handle){0};
    return footing;
}

Handle physics_owner(const Physics *physics, Handle body) {
    return body_or_zeros(physics, body)->owner;
}
