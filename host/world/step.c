// One tick of the world: motion, edges and lifetimes.
#include "physics/physics.h"
#include "world/simd.h"
#include "world/store.h"

// Moves a block along one axis. Returns whether any of it is now past its edge.
SIMD_INLINE int move_block(float *restrict position, float *restrict last,
                           const float *restrict velocity, const float *restrict rate,
                           const float *restrict margin, float low, float high, float dt) {
    int outside = 0;
    for (int i = 0; i < SIMD_BLOCK; i++) {
        float moved = position[i] + velocity[i] * (rate[i] * dt);
        last[i] = position[i];
        position[i] = moved;
        outside |= (moved < low + margin[i]) | (moved > high - margin[i]);
    }
    return outside;
}

// Moves the blocks from `slot` on, and stops after one that has an entity past its edge. Returns
// where that block starts, or NO_SLOT.
SIMD_INLINE uint32_t move_blocks(World *world, uint32_t slot, float dt) {
    Rect bounds = world->bounds;
    float *const *c = world->columns;
    for (uint32_t end = slot_end(world); slot < end; slot += SIMD_BLOCK) {
        const float *rate = c[COLUMN_RATE] + slot, *margin = c[COLUMN_MARGIN] + slot;
        int outside = move_block(c[COLUMN_X] + slot, c[COLUMN_LAST_X] + slot, c[COLUMN_VX] + slot,
                                 rate, margin, bounds.x, bounds.x + bounds.width, dt);
        outside |= move_block(c[COLUMN_Y] + slot, c[COLUMN_LAST_Y] + slot, c[COLUMN_VY] + slot,
                              rate, margin, bounds.y, bounds.y + bounds.height, dt);
        if (outside) return slot;
    }
    return NO_SLOT;
}

static uint32_t move_plain(World *world, uint32_t slot, float dt) {
    return move_blocks(world, slot, dt);
}

SIMD_WIDE static uint32_t move_wide(World *world, uint32_t slot, float dt) {
    return move_blocks(world, slot, dt);
}

// Edges

static inline bool is_outside(Rect bounds, Vec2 position, float margin) {
    return (position.x < bounds.x + margin) | (position.x > bounds.x + bounds.width - margin) |
           (position.y < bounds.y + margin) | (position.y > bounds.y + bounds.height - margin);
}

static void bounce(float *position, float *velocity, float low, float high) {
    if (*position < low) {
        *position = MIN(low + (low - *position), high);
        *velocity = fabsf(*velocity);
    } else if (*position > high) {
        *position = MAX(high - (*position - high), low);
        *velocity = -fabsf(*velocity);
    }
}

static void wrap(float *position, float low, float high) {
    if (*position >= low && *position <= high) return;
    float past = high > low ? fmodf(*position - low, high - low) : 0;
    *position = low + (past < 0 ? past + (high - low) : past);
}

// Brings a position and velocity back within the bounds, by bouncing or wrapping.
static void turn_back(Rect bounds, bool bounces, float margin, Vec2 *position, Vec2 *velocity) {
    Vec2 inset = {MIN(margin, bounds.width / 2), MIN(margin, bounds.height / 2)};
    Vec2 low = {bounds.x + inset.x, bounds.y + inset.y};
    Vec2 high = {bounds.x + bounds.width - inset.x, bounds.y + bounds.height - inset.y};
    if (bounces) {
        bounce(&position->x, &velocity->x, low.x, high.x);
        bounce(&position->y, &velocity->y, low.y, high.y);
    } else {
        wrap(&position->x, low.x, high.x);
        wrap(&position->y, low.y, high.y);
    }
}

static void leave(World *world, Physics *physics, uint32_t slot, const char *reason,
                  EventQueue *events) {
    if (!(world->entities[slot].reports & REPORT_LEAVING)) {
        world_despawn(world, physics, entity_at(world, slot));
    } else if (!is_in(world, SET_LEAVING, slot)) {
        slot_set_put(&world->sets[SET_LEAVING], slot, true);
        events_push(events, "entity_leaving", EVENT_INTERNAL | EVENT_NEEDS_LIVE, 2,
                    (EventValue[]){entity_value(world, slot), event_text(reason)});
    }
}

static void meet_edge(World *world, Physics *physics, uint32_t slot, EventQueue *events) {
    const Entity *entity = &world->entities[slot];
    if (entity->edge == EDGE_REMOVE) {
        leave(world, physics, slot, "edge", events);
        return;
    }
    Handle handle = entity_at(world, slot);
    Vec2 before = column_pair(world, COLUMN_X, slot), position = before;
    Vec2 velocity = world_velocity(world, handle);
    turn_back(world->bounds, entity->edge == EDGE_BOUNCE, edge_margin(entity), &position,
              &velocity);
    if (is_in(world, SET_BODY, slot)) {
        Error ignored; // The bounds may lie beyond where a body can go.
        world_set_position(world, physics, handle, position, &ignored);
        world_set_velocity(world, physics, handle, velocity, &ignored);
        return;
    }
    set_column_pair(world, COLUMN_X, slot, position);
    set_column_pair(world, COLUMN_VX, slot, velocity);
    if (entity->edge == EDGE_WRAP) {
        // It is drawn coming in on the far side, and not crossing the screen.
        Vec2 last = column_pair(world, COLUMN_LAST_X, slot);
        set_column_pair(world, COLUMN_LAST_X, slot, vec2_add(last, vec2_sub(position, before)));
    }
}

static inline void check_edge(World *world, Physics *physics, uint32_t slot, EventQueue *events) {
    float margin = world->columns[COLUMN_MARGIN][slot];
    Vec2 position = column_pair(world, COLUMN_X, slot);
    if (!is_outside(world->bounds, position, margin)) return;
    if (margin <= 0) {
        meet_edge(world, physics, slot, events);
        return;
    }
    // Only a bounce has such a margin. The rest of the entity is seldom in the cache, and not
    // needed.
    Vec2 velocity = column_pair(world, COLUMN_VX, slot);
    turn_back(world->bounds, true, margin, &position, &velocity);
    set_column_pair(world, COLUMN_X, slot, position);
    set_column_pair(world, COLUMN_VX, slot, velocity);
}

// The parts of a step

static void step_motion(World *world, Physics *physics, float dt, EventQueue *events) {
    for (uint32_t slot = 0;;) {
        slot = world->wide ? move_wide(world, slot, dt) : move_plain(world, slot, dt);
        if (slot == NO_SLOT) return;
        for (uint32_t end = slot + SIMD_BLOCK; slot < end; slot++) {
            if (dt > 0) check_edge(world, physics, slot, events);
        }
    }
}

static void step_bodies(World *world, Physics *physics, float dt, EventQueue *events) {
    EACH_ACTIVE(slot, world, &world->sets[SET_BODY]) {
        body_follow(world, slot);
        const Entity *entity = &world->entities[slot];
        if (dt > 0 && entity->edge != EDGE_NONE &&
            is_outside(world->bounds, column_pair(world, COLUMN_X, slot), edge_margin(entity))) {
            meet_edge(world, physics, slot, events);
        }
    }
}

static void step_turning(World *world, float dt) {
    EACH_ACTIVE(slot, world, &world->sets[SET_TURNING]) {
        Entity *entity = &world->entities[slot];
        float turn = entity->spin * dt;
        entity->last_angle = entity->angle;
        entity->angle += turn;
        if (fabsf(entity->angle) > PI && turn != 0) {
            entity->angle = remainderf(entity->angle, 2 * PI);
            entity->last_angle = entity->angle - turn;
        }
        if (entity->spin != 0) continue;
        slot_set_put(&world->sets[SET_TURNING], slot, false);
        rank_refresh(world, slot);
    }
}

static void step_lifetimes(World *world, Physics *physics, float dt, EventQueue *events) {
    EACH_ACTIVE(slot, world, &world->sets[SET_MORTAL]) {
        double *left = &world->entities[slot].lifetime;
        *left -= dt;
        // Sixty ticks are a second, however the floats round.
        if (*left < dt * 1e-3) leave(world, physics, slot, "lifetime", events);
    }
}

static void remove_leavers(World *world, Physics *physics) {
    const SlotSet *leaving = &world->sets[SET_LEAVING];
    for (uint32_t slot = 0; leaving->count > 0; slot++) {
        slot = slot_set_next(leaving, leaving, slot, slot_end(world));
        world_despawn(world, physics, entity_at(world, slot));
    }
}

void world_step(World *world, Physics *physics, float dt, EventQueue *events) {
    Cache *cache = world->cache;
    cache->grid_ready = false;
    cache->scanned = 0;
    cache->order_stale |= world->sorted_layers > 0;

    remove_leavers(world, physics);
    step_bodies(world, physics, dt, events);
    if (dt > 0) step_seekers(world, physics, dt);
    step_motion(world, physics, dt, events);
    step_turning(world, dt);
    if (dt == 0) return;
    step_keep_apart(world, dt);
    EACH_ACTIVE(slot, world, &world->sets[SET_APART]) check_edge(world, physics, slot, events);
    step_lifetimes(world, physics, dt, events);
    step_animations(world, dt, events);
    step_overlaps(world, events);
}
