// Reading and changing one entity.
#include "physics/physics.h"
#include "world/store.h"

bool world_check_value(const char *what, float value, Error *err) {
    return check_range(what, value, -WORLD_MAX_VALUE, WORLD_MAX_VALUE, err);
}

bool world_check_pair(const char *what, Vec2 value, Error *err) {
    return world_check_value(what, value.x, err) && world_check_value(what, value.y, err);
}

bool world_check_size(const char *what, float value, Error *err) {
    return check_range(what, value, 0, WORLD_MAX_VALUE, err);
}

bool check_look(const Look *look, Error *err) {
    return check_range("layer", look->layer, -WORLD_MAX_LAYER, WORLD_MAX_LAYER, err) &&
           world_check_value("depth", look->depth, err) &&
           world_check_pair("origin", look->origin, err);
}

Handle body_of(const World *world, uint32_t slot) {
    if (!is_in(world, SET_BODY, slot)) return (Handle){0};
    Handle body = world->entities[slot].body;
    return physics_body_alive(world->physics, body) ? body : (Handle){0};
}

void body_follow(World *world, uint32_t slot) {
    Entity *entity = &world->entities[slot];
    if (physics_body_alive(world->physics, entity->body)) {
        set_column_pair(world, COLUMN_X, slot, physics_position(world->physics, entity->body, 1));
        entity->angle = entity->last_angle = physics_angle(world->physics, entity->body, 1);
    } else {
        entity->body = (Handle){0};
        slot_set_put(&world->sets[SET_BODY], slot, false);
        entity_refresh(world, slot);
    }
    set_column_pair(world, COLUMN_LAST_X, slot, column_pair(world, COLUMN_X, slot));
}

// Tells the caches that an entity may be somewhere else.
static void note_move(World *world, uint32_t slot) {
    Cache *cache = world->cache;
    slot_set_put(&cache->loose, slot, true);
    cache->moved[cache->moved_count++ % RECENT_MOVES] = slot;
    if (world->sorted_layers) cache->order_stale = true;
}

void entity_refresh(World *world, uint32_t slot) {
    const Entity *entity = &world->entities[slot];
    bool active = is_in(world, SET_ACTIVE, slot), has_body = is_in(world, SET_BODY, slot);
    bool carried = has_body || entity->parent != NO_SLOT;
    slot_set_put(&world->sets[SET_CARRIED], slot, carried);
    world->columns[COLUMN_RATE][slot] = active && !has_body ? 1 : 0;
    bool has_edge = active && !carried && entity->edge != EDGE_NONE &&
                    !is_in(world, SET_BOXED, slot) && !is_in(world, SET_WALLED, slot);
    world->columns[COLUMN_MARGIN][slot] = has_edge ? edge_margin(entity) : -INFINITY;
    rank_refresh(world, slot);
    note_move(world, slot);
}

void entity_place(World *world, uint32_t slot, Vec2 position) {
    set_column_pair(world, COLUMN_X, slot, position);
    set_column_pair(world, COLUMN_LAST_X, slot, position);
    if (slot < world->remainders[1].capacity)
        world->remainders[0].items[slot] = world->remainders[1].items[slot] = 0;
    if (is_in(world, SET_WALLED, slot)) slot_set_put(&world->sets[SET_PLACED], slot, true);
}

// Reading

Vec2 world_remainder(const World *world, Handle entity) {
    uint32_t slot = entity.slot;
    if (slot >= world->remainders[1].capacity || is_in(world, SET_CARRIED, slot)) return (Vec2){0};
    Vec2 at = column_pair(world, COLUMN_X, slot);
    return (Vec2){fabsf(at.x) > WORLD_FAR ? world->remainders[0].items[slot] : 0,
                  fabsf(at.y) > WORLD_FAR ? world->remainders[1].items[slot] : 0};
}

EntityPose world_local_pose(const World *world, Handle entity, float alpha) {
    uint32_t slot = entity.slot;
    const Entity *state = &world->entities[slot];
    Handle body = body_of(world, slot);
    if (!handle_is_none(body)) {
        return (EntityPose){physics_position(world->physics, body, alpha),
                            physics_angle(world->physics, body, alpha), state->scale};
    }
    return pose_between(world, slot, is_in(world, SET_ACTIVE, slot) ? alpha : 1);
}

bool world_read(const World *world, Handle entity, EntityNumber which, float alpha, double *out) {
    uint32_t slot = entity.slot;
    if (!pool_alive(&world->pool, entity) || !handle_is_none(body_of(world, slot))) return false;
    if (alpha < 1 && !is_in(world, SET_ACTIVE, slot)) alpha = 1;
    if (which >= ENTITY_VX)
        *out = world->columns[COLUMN_VX + (which == ENTITY_VY)][slot];
    else if (which == ENTITY_ANGLE)
        *out = lerp(world->entities[slot].last_angle, world->entities[slot].angle, alpha);
    else
        *out = lerp(world->columns[COLUMN_LAST_X + (int)which][slot],
                    world->columns[COLUMN_X + (int)which][slot], alpha);
    if (UNLIKELY(fabs(*out) > WORLD_FAR) && which <= ENTITY_Y) {
        Vec2 remainder = world_remainder(world, entity);
        *out += which == ENTITY_X ? remainder.x : remainder.y;
    }
    return true;
}

Vec2 world_velocity(const World *world, Handle entity) {
    Handle body = body_of(world, entity.slot);
    return handle_is_none(body) ? column_pair(world, COLUMN_VX, entity.slot)
                                : physics_velocity(world->physics, body);
}

const Look *world_look(const World *world, Handle entity) { return &world->looks[entity.slot]; }

EntityInfo world_info(const World *world, Handle entity) {
    uint32_t slot = entity.slot;
    const Entity *state = &world->entities[slot];
    Handle body = body_of(world, slot), target = state->seek.target;
    return (EntityInfo){
        .parent = entity_at(world, state->parent),
        .body = body,
        .target = world_alive(world, target) ? target : (Handle){0},
        .edge = (Edge)state->edge,
        .spin = handle_is_none(body) ? state->spin : physics_spin(world->physics, body),
        .radius = state->radius,
        .lifetime = (float)MAX(state->lifetime, 0),
        .keep_apart = is_in(world, SET_APART, slot),
        .enabled = is_in(world, SET_ENABLED, slot),
        .visible = is_in(world, SET_VISIBLE, slot),
    };
}

// Changing

bool world_set_position(World *world, Physics *physics, Handle entity, Vec2 position, Error *err) {
    if (!world_check_pair("position", position, err)) return false;
    Handle body = body_of(world, entity.slot);
    if (!handle_is_none(body) && !physics_set_position(physics, body, position, err)) return false;
    entity_place(world, entity.slot, position);
    note_move(world, entity.slot);
    return true;
}

void world_refine_position(World *world, Handle entity, double x, double y) {
    if (!reserve_remainders(world)) return;
    world->remainders[0].items[entity.slot] = (float)(x - world->columns[COLUMN_X][entity.slot]);
    world->remainders[1].items[entity.slot] = (float)(y - world->columns[COLUMN_Y][entity.slot]);
}

bool world_set_angle(World *world, Physics *physics, Handle entity, float angle, Error *err) {
    if (!world_check_value("angle", angle, err)) return false;
    Handle body = body_of(world, entity.slot);
    if (!handle_is_none(body) && !physics_set_angle(physics, body, angle, err)) return false;
    Entity *state = &world->entities[entity.slot];
    state->angle = state->last_angle = angle;
    rank_refresh(world, entity.slot);
    return true;
}

bool world_set_velocity(World *world, Physics *physics, Handle entity, Vec2 velocity, Error *err) {
    if (!world_check_pair("velocity", velocity, err)) return false;
    Handle body = body_of(world, entity.slot);
    if (!handle_is_none(body)) return physics_set_velocity(physics, body, velocity, err);
    set_column_pair(world, COLUMN_VX, entity.slot, velocity);
    return true;
}

bool world_set_spin(World *world, Physics *physics, Handle entity, float spin, Error *err) {
    if (!world_check_value("spin", spin, err)) return false;
    Handle body = body_of(world, entity.slot);
    if (!handle_is_none(body)) return physics_set_spin(physics, body, spin, err);
    world->entities[entity.slot].spin = spin;
    if (spin != 0) slot_set_put(&world->sets[SET_TURNING], entity.slot, true);
    rank_refresh(world, entity.slot);
    return true;
}

bool world_set_scale(World *world, Handle entity, Vec2 scale, Error *err) {
    if (!world_check_pair("scale", scale, err)) return false;
    world->entities[entity.slot].scale = scale;
    rank_refresh(world, entity.slot);
    return true;
}

bool world_set_radius(World *world, Handle entity, float radius, Error *err) {
    if (!world_check_size("radius", radius, err)) return false;
    world->entities[entity.slot].radius = radius;
    entity_refresh(world, entity.slot);
    return true;
}

bool world_set_lifetime(World *world, Handle entity, float seconds, Error *err) {
    if (seconds != INFINITY && !world_check_size("lifetime", seconds, err)) return false;
    world->entities[entity.slot].lifetime = seconds;
    slot_set_put(&world->sets[SET_MORTAL], entity.slot, seconds != INFINITY);
    return true;
}

void world_set_edge(World *world, Handle entity, Edge edge) {
    world->entities[entity.slot].edge = edge;
    entity_refresh(world, entity.slot);
}

bool world_set_look(World *world, Handle entity, const Look *look, Error *err) {
    if (!check_look(look, err)) return false;
    Look *old = &world->looks[entity.slot];
    bool same = old->kind == look->kind && handle_equal(old->handle, look->handle);
    *old = *look;
    if (!same) playback_start(world, entity.slot);
    rank_refresh(world, entity.slot);
    return true;
}

void world_set_enabled(World *world, Physics *physics, Handle entity, bool enabled) {
    Handle body = body_of(world, entity.slot);
    if (!handle_is_none(body)) physics_set_enabled(physics, body, enabled);
    slot_set_put(&world->sets[SET_ENABLED], entity.slot, enabled);
    family_refresh(world, entity.slot);
}

void world_set_visible(World *world, Handle entity, bool visible) {
    slot_set_put(&world->sets[SET_VISIBLE], entity.slot, visible);
    family_refresh(world, entity.slot);
}
