#include "physics/outline.h"

#include "physics/state.h"

#define ANCHOR_SIZE 3.0f // Pixels.
enum { HALF_CIRCLE_LINES = 12 };

static Color color_of(const Physics *physics, Handle body, const Material *material) {
    if (material->sensor) return (Color){1, 0.85f, 0.2f, 1};
    if (material->one_way) return (Color){0.3f, 0.9f, 0.9f, 1};
    switch (physics_settings(physics, body).type) {
    case BODY_STATIC: return (Color){0.4f, 0.9f, 0.4f, 1};
    case BODY_KINEMATIC: return (Color){0.4f, 0.6f, 1, 1};
    case BODY_CHARACTER: return (Color){1, 0.6f, 0.2f, 1};
    case BODY_DYNAMIC: break;
    }
    return physics_awake(physics, body) ? (Color){1, 0.5f, 0.6f, 1} : (Color){0.6f, 0.6f, 0.6f, 1};
}

static void half_circle(const OutlinePen *pen, Vec2 center, Vec2 arm, Color color) {
    Pose turn = pose_at((Vec2){0}, PI / HALF_CIRCLE_LINES);
    for (int i = 0; i < HALF_CIRCLE_LINES; i++) {
        Vec2 next = pose_turn(turn, arm);
        pen->line(pen->context, vec2_add(center, arm), vec2_add(center, next), color);
        arm = next;
    }
}

static void outline_part(const OutlinePen *pen, const Part *part, Pose pose, Color color) {
    Convex placed = convex_placed(&part->convex, pose);
    Vec2 first = placed.points[0], last = placed.points[placed.count - 1];
    if (placed.radius == 0) {
        for (int i = 0; i < (placed.count > 2 ? placed.count : 1); i++)
            pen->line(pen->context, placed.points[i], placed.points[(i + 1) % placed.count], color);
        return;
    }
    Vec2 arm =
        vec2_scale(placed.count == 1 ? pose.facing : convex_normal(&placed, 0), placed.radius);
    half_circle(pen, last, arm, color);
    half_circle(pen, first, vec2_scale(arm, -1), color);
    if (placed.count == 1) {
        pen->line(pen->context, first, vec2_add(first, arm), color); // Shows its turn.
        return;
    }
    pen->line(pen->context, vec2_add(first, arm), vec2_add(last, arm), color);
    pen->line(pen->context, vec2_sub(first, arm), vec2_sub(last, arm), color);
}

void physics_outline_body(const Physics *physics, Handle body_id, const OutlinePen *pen) {
    const Body *body = find_body(physics, body_id);
    if (!body) return;
    Pose pose = body_pose(physics, body, pen->alpha);
    EACH_SHAPE (shape, physics, body) {
        Color color = color_of(physics, body_id, &shape->material);
        EACH_PART (part, shape)
            if (!part->back) outline_part(pen, part, pose, color);
    }
}

static void outline_anchor(const Physics *physics, Handle body, Vec2 anchor, const OutlinePen *pen,
                           Color color) {
    half_circle(pen, anchor, (Vec2){ANCHOR_SIZE, 0}, color);
    half_circle(pen, anchor, (Vec2){-ANCHOR_SIZE, 0}, color);
    if (!handle_is_none(body))
        pen->line(pen->context, anchor, physics_position(physics, body, pen->alpha), color);
}

void physics_outline(const Physics *physics, const OutlinePen *pen) {
    for (uint32_t slot = 0; slot < physics->body_pool.slots.count; slot++)
        if (pool_slot_live(&physics->body_pool, slot) && body_at(physics, slot)->id)
            physics_outline_body(physics, body_handle(physics, slot), pen);

    const Color color = {0.8f, 0.7f, 1, 1};
    for (uint32_t slot = 0; slot < physics->joint_pool.slots.count; slot++) {
        if (!pool_slot_live(&physics->joint_pool, slot) || !physics->joints.items[slot].id)
            continue;
        JointState joint =
            physics_joint_state(physics, pool_handle(&physics->joint_pool, slot), pen->alpha);
        pen->line(pen->context, joint.anchor_a, joint.anchor_b, color);
        outline_anchor(physics, joint.a, joint.anchor_a, pen, color);
        outline_anchor(physics, joint.b, joint.anchor_b, pen, color);
    }
}
