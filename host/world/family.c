// Parents and children, and what a child takes from its ancestors.
#include "world/store.h"

// A mirrored parent turns its children the other way.
static float handedness(Vec2 scale) { return (scale.x < 0) != (scale.y < 0) ? -1.0F : 1.0F; }

EntityPose pose_within(EntityPose parent, EntityPose child) {
    Vec2 offset = {child.position.x * parent.scale.x, child.position.y * parent.scale.y};
    if (parent.angle != 0) offset = vec2_rotate(offset, parent.angle);
    return (EntityPose){vec2_add(parent.position, offset),
                        parent.angle + child.angle * handedness(parent.scale),
                        {parent.scale.x * child.scale.x, parent.scale.y * child.scale.y}};
}

static float undo_scale(float value, float scale) { return scale != 0 ? value / scale : value; }

// The inverse of pose_within.
static EntityPose pose_relative(EntityPose parent, EntityPose pose) {
    Vec2 offset = vec2_rotate(vec2_sub(pose.position, parent.position), -parent.angle);
    Vec2 by = parent.scale;
    return (EntityPose){{undo_scale(offset.x, by.x), undo_scale(offset.y, by.y)},
                        (pose.angle - parent.angle) * handedness(by),
                        {undo_scale(pose.scale.x, by.x), undo_scale(pose.scale.y, by.y)}};
}

// NOLINTBEGIN(misc-no-recursion): WORLD_MAX_NESTING bounds these.
EntityPose world_pose(const World *world, Handle entity, float alpha) {
    EntityPose pose = world_local_pose(world, entity, alpha);
    uint32_t parent = world->entities[entity.slot].parent;
    if (parent == NO_SLOT) return pose;
    return pose_within(world_pose(world, entity_at(world, parent), alpha), pose);
}

void family_refresh(World *world, uint32_t slot) {
    const Entity *entity = &world->entities[slot];
    bool root = entity->parent == NO_SLOT;
    bool active =
        is_in(world, SET_ENABLED, slot) && (root || is_in(world, SET_ACTIVE, entity->parent));
    bool shown = active && is_in(world, SET_VISIBLE, slot) &&
                 (root || is_in(world, SET_SHOWN, entity->parent));
    slot_set_put(&world->sets[SET_ACTIVE], slot, active);
    slot_set_put(&world->sets[SET_SHOWN], slot, shown);
    entity_refresh(world, slot);
    for (uint32_t child = entity->first_child; child != NO_SLOT;
         child = world->entities[child].next_sibling) {
        family_refresh(world, child);
    }
}

// 1 for an entity with no children.
static int generations_of(const World *world, uint32_t slot) {
    int below = 0;
    for (uint32_t child = world->entities[slot].first_child; child != NO_SLOT;
         child = world->entities[child].next_sibling) {
        int generations = generations_of(world, child);
        below = MAX(below, generations);
    }
    return below + 1;
}
// NOLINTEND(misc-no-recursion)

bool family_check_room(const World *world, uint32_t parent, int generations, Error *err) {
    int ancestors = generations - 1;
    for (; parent != NO_SLOT; parent = world->entities[parent].parent) ancestors++;
    return ancestors <= WORLD_MAX_NESTING ||
           error_set(err, "an entity may have at most %d ancestors", WORLD_MAX_NESTING);
}

void family_link(World *world, uint32_t slot, uint32_t parent) {
    Entity *entity = &world->entities[slot];
    entity->parent = parent;
    entity->next_sibling = world->entities[parent].first_child;
    if (entity->next_sibling != NO_SLOT) {
        world->entities[entity->next_sibling].previous_sibling = slot;
    }
    world->entities[parent].first_child = slot;
}

void family_unlink(World *world, uint32_t slot) {
    Entity *entity = &world->entities[slot];
    if (entity->parent == NO_SLOT) return;
    if (entity->previous_sibling == NO_SLOT) {
        world->entities[entity->parent].first_child = entity->next_sibling;
    } else {
        world->entities[entity->previous_sibling].next_sibling = entity->next_sibling;
    }
    if (entity->next_sibling != NO_SLOT) {
        world->entities[entity->next_sibling].previous_sibling = entity->previous_sibling;
    }
    entity->parent = entity->next_sibling = entity->previous_sibling = NO_SLOT;
}

static bool check_parent(const World *world, uint32_t slot, uint32_t parent, Error *err) {
    if (!handle_is_none(body_of(world, slot))) {
        return error_set(err, "an entity with a body cannot have a parent; use a joint");
    }
    for (uint32_t above = parent; above != NO_SLOT; above = world->entities[above].parent) {
        if (above == slot) return error_set(err, "an entity cannot be its own ancestor");
    }
    return family_check_room(world, parent, generations_of(world, slot), err);
}

bool world_set_parent(World *world, Handle entity, Handle parent, Error *err) {
    uint32_t slot = entity.slot;
    Entity *state = &world->entities[slot];
    if (handle_equal(entity_at(world, state->parent), parent)) return true;
    EntityPose pose = world_pose(world, entity, 1);
    if (!handle_is_none(parent)) {
        if (!check_parent(world, slot, parent.slot, err)) return false;
        pose = pose_relative(world_pose(world, parent, 1), pose);
    }
    if (!world_check_pair("position", pose.position, err) ||
        !world_check_pair("scale", pose.scale, err)) {
        return false;
    }
    if (is_in(world, SET_BODY, slot)) body_follow(world, slot);
    family_unlink(world, slot);
    if (!handle_is_none(parent)) family_link(world, slot, parent.slot);
    entity_place(world, slot, pose.position);
    state->angle = state->last_angle = pose.angle;
    state->scale = pose.scale;
    family_refresh(world, slot);
    return true;
}

Handle world_first_child(const World *world, Handle entity) {
    return entity_at(world, world->entities[entity.slot].first_child);
}

Handle world_next_sibling(const World *world, Handle entity) {
    return entity_at(world, world->entities[entity.slot].next_sibling);
}
