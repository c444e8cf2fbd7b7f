// One tick of the world: motion, edges and lifetimes.
#include "core/simd.h"
#include "physics/physics.h"
#include "world/store.h"

#define FAR_LOOK                                                                                   \
    64 // Steps from one look for entities past WORLD_FAR to the next, until there is one.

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

// Makes a block's move again, keeping what rounding loses of it for the next.
SIMD_INLINE void move_finely(float *restrict position, const float *restrict last,
                             float *restrict remainder, const float *restrict velocity,
                             const float *restrict rate, float dt) {
    for (int i = 0; i < SIMD_BLOCK; i++) {
        float far = fabsf(position[i]) > WORLD_FAR;
        float move = velocity[i] * (rate[i] * dt) + far * remainder[i];
        position[i] = last[i] + move;
        remainder[i] = far * (move - (position[i] - last[i]));
    }
}

// Moves the blocks from `slot` on, and stops after one that has an entity past its edge. Returns
// where that block starts, or NO_SLOT.
SIMD_INLINE uint32_t move_blocks(World *world, uint32_t slot, float dt) {
    Rect bounds = world->bounds;
    float *const *c = world->columns;
    size_t fine = world->remainders[1].capacity;
    for (uint32_t end = slot_end(world); slot < end; slot += SIMD_BLOCK) {
        const float *rate = c[COLUMN_RATE] + slot, *margin = c[COLUMN_MARGIN] + slot;
        int outside = move_block(c[COLUMN_X] + slot, c[COLUMN_LAST_X] + slot, c[COLUMN_VX] + slot,
                                 rate, margin, bounds.x, bounds.x + bounds.width, dt);
        outside |= move_block(c[COLUMN_Y] + slot, c[COLUMN_LAST_Y] + slot, c[COLUMN_VY] + slot,
                              rate, margin, bounds.y, bounds.y + bounds.height, dt);
        for (int axis = 0; UNLIKELY(slot + SIMD_BLOCK <= fine) && axis < 2; axis++) {
            move_finely(c[COLUMN_X + axis] + slot, c[COLUMN_LAST_X + axis] + slot,
                        world->remainders[axis].items + slot, c[COLUMN_VX + axis] + slot, rate, dt);
        }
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

static bool any_is_far(const World *world) {
    int far = 0;
    for (uint32_t slot = 0; slot < slot_end(world); slot += SIMD_BLOCK) {
        const float *x = world->columns[COLUMN_X] + slot, *y = world->columns[COLUMN_Y] + slot;
        for (int i = 0; i < SIMD_BLOCK; i++)
            far |= (fabsf(x[i]) > WORLD_FAR) | (fabsf(y[i]) > WORLD_FAR);
    }
    return far;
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

void entity_leave(World *world, uint32_t slot, const char *reason) {
    if (is_in(world, SET_LEAVING, slot)) return;
    slot_set_put(&world->sets[SET_LEAVING], slot, true);
    // Without memory it goes unreported, at the start of the next step.
    (void)ARRAY_PUSH(&world->leavers, (Leaver){entity_at(world, slot), reason});
}

// A box's own extent takes the place of the margin.
static Rect edge_bounds(const World *world, uint32_t slot, float *margin) {
    const Entity *entity = &world->entities[slot];
    Rect bounds = world->bounds;
    *margin = edge_margin(entity);
    if (!is_in(world, SET_BOXED, slot)) return bounds;
    Probe box = solid_of(world, slot, (EntityPose){{0}, entity->angle, entity->scale});
    float c = fabsf(cosf(box.angle)), s = fabsf(sinf(box.angle));
    Vec2 inset =
        vec2_scale((Vec2){c * box.size.x + s * box.size.y, s * box.size.x + c * box.size.y},
                   entity->edge == EDGE_BOUNCE ? 0.5F : -0.5F);
    *margin = 0;
    return (Rect){bounds.x + inset.x - box.center.x, bounds.y + inset.y - box.center.y,
                  MAX(bounds.width - 2 * inset.x, 0), MAX(bounds.height - 2 * inset.y, 0)};
}

// The share of a move along one axis that came before its bounce.
static float share_before(float from, float to, float turned) {
    return turned == to || to == from ? 1 : CLAMP(((to + turned) / 2 - from) / (to - from), 0, 1);
}

// Keeps the way that it was going for overlaps, before it is put at `turned`.
static void note_detour(World *world, uint32_t slot, Vec2 turned, bool bounces) {
    Stride stride = {slot, column_pair(world, COLUMN_LAST_X, slot),
                     column_pair(world, COLUMN_X, slot), 1};
    if (bounces)
        stride.until = MIN(share_before(stride.from.x, stride.to.x, turned.x),
                           share_before(stride.from.y, stride.to.y, turned.y));
    (void)ARRAY_PUSH(&world->detours, stride);
}

// Does nothing to one that is inside the bounds.
static void meet_edge(World *world, Physics *physics, uint32_t slot) {
    const Entity *entity = &world->entities[slot];
    Vec2 before = column_pair(world, COLUMN_X, slot), position = before;
    float margin;
    Rect bounds = edge_bounds(world, slot, &margin);
    if (entity->edge == EDGE_NONE || !is_outside(bounds, position, margin)) return;
    if (entity->edge == EDGE_REMOVE) {
        entity_leave(world, slot, "edge");
        return;
    }
    Handle handle = entity_at(world, slot);
    Vec2 velocity = world_velocity(world, handle);
    turn_back(bounds, entity->edge == EDGE_BOUNCE, margin, &position, &velocity);
    if (is_in(world, SET_BODY, slot)) {
        Error ignored; // The bounds may lie beyond where a body can go.
        world_set_position(world, physics, handle, position, &ignored);
        world_set_velocity(world, physics, handle, velocity, &ignored);
        return;
    }
    if (world->watch_pool.live > 0) note_detour(world, slot, position, entity->edge == EDGE_BOUNCE);
    set_column_pair(world, COLUMN_X, slot, position);
    set_column_pair(world, COLUMN_VX, slot, velocity);
    if (entity->edge == EDGE_WRAP) {
        // It is drawn coming in on the far side, and not crossing the screen.
        Vec2 last = column_pair(world, COLUMN_LAST_X, slot);
        set_column_pair(world, COLUMN_LAST_X, slot, vec2_add(last, vec2_sub(position, before)));
    }
}

static inline void check_edge(World *world, Physics *physics, uint32_t slot) {
    float margin = world->columns[COLUMN_MARGIN][slot];
    Vec2 position = column_pair(world, COLUMN_X, slot);
    if (!is_outside(world->bounds, position, margin)) return;
    if (margin <= 0) {
        meet_edge(world, physics, slot);
        return;
    }
    // Only a bounce has such a margin. The rest of the entity is seldom in the cache, and not
    // needed.
    Vec2 velocity = column_pair(world, COLUMN_VX, slot);
    turn_back(world->bounds, true, margin, &position, &velocity);
    if (world->watch_pool.live > 0) note_detour(world, slot, position, true);
    set_column_pair(world, COLUMN_X, slot, position);
    set_column_pair(world, COLUMN_VX, slot, velocity);
}

// The parts of a step

static void step_motion(World *world, Physics *physics, float dt) {
    if (world->remainders[1].capacity > 0 ||
        (world->steps++ % FAR_LOOK == 0 && any_is_far(world))) {
        reserve_remainders(world); // Without memory, they move as floats do.
    }
    for (uint32_t slot = 0;;) {
        slot = world->wide ? move_wide(world, slot, dt) : move_plain(world, slot, dt);
        if (slot == NO_SLOT) return;
        Rect bounds = world->bounds;
        const float *x = world->columns[COLUMN_X] + slot, *y = world->columns[COLUMN_Y] + slot;
        const float *margin = world->columns[COLUMN_MARGIN] + slot;
        int outside[SIMD_BLOCK];
        for (int i = 0; i < SIMD_BLOCK; i++)
            outside[i] = is_outside(bounds, (Vec2){x[i], y[i]}, margin[i]);
        for (uint32_t i = 0; dt > 0 && i < SIMD_BLOCK; i++) {
            if (outside[i]) check_edge(world, physics, slot + i);
        }
        slot += SIMD_BLOCK;
    }
}

static void step_bodies(World *world, Physics *physics, float dt) {
    EACH_ACTIVE(slot, world, &world->sets[SET_BODY]) {
        body_follow(world, slot);
        if (dt > 0 && world->entities[slot].edge != EDGE_NONE) meet_edge(world, physics, slot);
    }
}

// The edges of those that step_motion left out, or that have been pushed since.
static void step_late_edges(World *world, Physics *physics) {
    EACH_ACTIVE(slot, world, &world->sets[SET_APART]) check_edge(world, physics, slot);
    EACH_ACTIVE(slot, world, &world->sets[SET_BOXED]) {
        if (!is_in(world, SET_CARRIED, slot) && world->entities[slot].edge != EDGE_NONE)
            meet_edge(world, physics, slot);
    }
    EACH_ACTIVE(slot, world, &world->sets[SET_WALLED]) {
        if (!is_in(world, SET_CARRIED, slot) && world->entities[slot].edge != EDGE_NONE)
            meet_edge(world, physics, slot);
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

static void step_lifetimes(World *world, float dt) {
    EACH_ACTIVE(slot, world, &world->sets[SET_MORTAL]) {
        double *left = &world->entities[slot].lifetime;
        *left -= dt;
        // Sixty ticks are a second, however the floats round.
        if (*left < dt * 1e-3) entity_leave(world, slot, "lifetime");
    }
}

// Those that a handler may yet hear of go with an event of their own.
static void report_leavers(World *world, Physics *physics, bool overlapped, EventQueue *events) {
    ARRAY_EACH (const Leaver, leaver, &world->leavers) {
        uint32_t slot = leaver->entity.slot;
        if (!world_alive(world, leaver->entity)) continue;
        if (!overlapped && !(world->entities[slot].reports & (REPORT_LEAVING | REPORT_WALL))) {
            world_despawn(world, physics, leaver->entity);
            continue;
        }
        events_push(events, "entity_leaving", EVENT_INTERNAL | EVENT_NEEDS_LIVE, 2,
                    (EventValue[]){entity_value(world, slot), event_text(leaver->reason)});
    }
    world->leavers.count = 0;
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
    step_bodies(world, physics, dt);
    if (dt > 0) step_seekers(world, physics, dt);
    step_motion(world, physics, dt);
    step_turning(world, dt);
    if (dt == 0) return;
    step_keep_apart(world, dt);
    step_walls(world);
    step_late_edges(world, physics);
    step_lifetimes(world, dt);
    step_animations(world, dt, events);
    bool overlapped = step_overlaps(world, events);
    report_walls(world, events);
    report_leavers(world, physics, overlapped, events);
}
