// The birth, motion and death of one emitter's particles.
#include "core/simd.h"
#include "particles/store.h"

#include <string.h>

// Closes the gaps that the dead have left, and keeps the order.
static void compact(Emitter *emitter) {
    const float *age = lane_of(emitter, LANE_AGE);
    uint32_t first_dead = 0, kept = 0;
    while (first_dead < emitter->used && age[first_dead] < 1) first_dead++;
    // The ages go last, as they say what to keep.
    for (int i = 1; i <= LANE_COUNT; i++) {
        float *values = lane_of(emitter, (LANE_AGE + i) % LANE_COUNT);
        kept = first_dead;
        for (uint32_t at = first_dead; at < emitter->used; at++) {
            bool alive = age[at] < 1;
            values[kept] = values[at];
            kept += alive;
        }
    }
    emitter->used = kept;
}

static bool make_room(Emitter *emitter, uint32_t count) {
    uint32_t needed = emitter->used + count;
    if (needed <= emitter->capacity) return true;
    // An odd number of blocks keeps the lanes from competing for the same lines of the cache.
    uint32_t capacity = (((needed + needed / 2) / SIMD_BLOCK + 1) | 1) * SIMD_BLOCK;
    float *lanes = region_alloc(region_of(emitter), (size_t)capacity * LANE_COUNT, sizeof *lanes);
    if (!lanes) return false;
    for (int lane = 0; lane < LANE_COUNT && emitter->used > 0; lane++) {
        memcpy(lanes + (size_t)lane * capacity, lane_of(emitter, lane),
               emitter->used * sizeof *lanes);
    }
    region_free(emitter->lanes);
    emitter->lanes = lanes;
    emitter->capacity = capacity;
    return true;
}

static float pick(Rng *random, Range range) {
    return range.low == range.high ? range.low : rng_between(random, range.low, range.high);
}

// A point of the effect's area, from its centre.
static Vec2 pick_offset(Rng *random, const Effect *effect) {
    Vec2 half = vec2_scale(effect->area, 0.5F);
    if (half.x == 0 && half.y == 0) return half;
    if ((AreaShape)effect->shape == AREA_RECT) {
        float x = rng_between(random, -half.x, half.x);
        return (Vec2){x, rng_between(random, -half.y, half.y)};
    }
    float angle = rng_between(random, 0, 2 * PI);
    float reach = (AreaShape)effect->shape == AREA_RING ? 1 : sqrtf(rng_between(random, 0, 1));
    return (Vec2){cosf(angle) * reach * half.x, sinf(angle) * reach * half.y};
}

static void give_birth(Emitter *emitter, Vec2 origin, float head_start) {
    const Effect *effect = &emitter->effect;
    Rng *random = &emitter->random;
    Vec2 offset = pick_offset(random, effect);
    float direction = effect->direction + emitter->turn +
                      pick(random, (Range){-effect->spread / 2, effect->spread / 2});
    if (effect->outward != 0) direction += atan2f(offset.y, offset.x);
    if (emitter->turn != 0) offset = vec2_rotate(offset, emitter->turn);
    Vec2 velocity =
        vec2_scale((Vec2){cosf(direction), sinf(direction)}, pick(random, effect->speed));
    float lifetime = pick(random, effect->lifetime), size = pick(random, effect->size);
    float angle = pick(random, effect->angle), spin = pick(random, effect->spin);

    const float values[LANE_COUNT] = {
        [LANE_X] = origin.x + offset.x + velocity.x * head_start,
        [LANE_Y] = origin.y + offset.y + velocity.y * head_start,
        [LANE_VX] = velocity.x,
        [LANE_VY] = velocity.y,
        [LANE_AGE] = head_start / lifetime,
        [LANE_AGEING] = 1 / lifetime,
        [LANE_SIZE] = size,
        [LANE_ANGLE] = angle / (2 * PI),
        [LANE_TURNS] = spin * lifetime / (2 * PI),
    };
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        lane_of(emitter, lane)[emitter->used] = values[lane];
    }
    emitter->used++;
    emitter->largest_size = MAX(emitter->largest_size, size);
    emitter->turned |= angle != 0 || spin != 0;
}

void emitter_emit(Particles *particles, Emitter *emitter, uint32_t count, Vec2 from, Vec2 to,
                  float dt) {
    uint32_t most = (uint32_t)emitter->effect.max;
    count = MIN(count, most - MIN(most, emitter->live));
    count = MIN(count, PARTICLES_MAX - particles->live);
    if (count == 0 || !make_room(emitter, count)) return;
    if (emitter->effect.relative != 0) {
        from = vec2_sub(to, emitter->at);
        to = from;
    }
    for (uint32_t i = 1; i <= count; i++) {
        float part = (float)i / (float)count;
        give_birth(emitter, vec2_lerp(from, to, part), (1 - part) * dt);
    }
    emitter->live += count;
    particles->live += count;
}

typedef struct {
    float dt, damping;
    Vec2 center;
    Vec2 gravity; // This and the next two are the change of velocity in one step.
    float radial, tangential;
} Forces;

SIMD_INLINE void swirl_block(const float *restrict x, const float *restrict y, float *restrict vx,
                             float *restrict vy, Forces forces) {
    for (int i = 0; i < SIMD_BLOCK; i++) {
        float dx = x[i] - forces.center.x, dy = y[i] - forces.center.y;
        float unit = 1 / sqrtf(dx * dx + dy * dy + 1e-6F);
        vx[i] += (dx * forces.radial - dy * forces.tangential) * unit;
        vy[i] += (dy * forces.radial + dx * forces.tangential) * unit;
    }
}

SIMD_INLINE void move_block(float *restrict position, float *restrict velocity, float gravity,
                            Forces forces) {
    // Drag would otherwise end in denormal numbers, which are slow on some processors.
    const float least = 1e-12F;
    for (int i = 0; i < SIMD_BLOCK; i++) {
        velocity[i] = (velocity[i] + gravity) * forces.damping + least;
        position[i] += velocity[i] * forces.dt;
    }
}

SIMD_INLINE uint32_t age_block(float *restrict age, const float *restrict ageing, float dt) {
    uint32_t live = 0;
    for (int i = 0; i < SIMD_BLOCK; i++) {
        age[i] += ageing[i] * dt;
        live += age[i] < 1;
    }
    return live;
}

// Returns how many are left alive.
SIMD_INLINE uint32_t advance(const Emitter *emitter, Forces forces) {
    float *x = lane_of(emitter, LANE_X), *y = lane_of(emitter, LANE_Y);
    float *vx = lane_of(emitter, LANE_VX), *vy = lane_of(emitter, LANE_VY);
    float *age = lane_of(emitter, LANE_AGE), *ageing = lane_of(emitter, LANE_AGEING);
    bool swirls = forces.radial != 0 || forces.tangential != 0;
    uint32_t live = 0;
    for (uint32_t at = 0, end = emitter->used; at < end; at += SIMD_BLOCK) {
        if (swirls) swirl_block(x + at, y + at, vx + at, vy + at, forces);
        move_block(x + at, vx + at, forces.gravity.x, forces);
        move_block(y + at, vy + at, forces.gravity.y, forces);
        live += age_block(age + at, ageing + at, forces.dt);
    }
    return live;
}

static uint32_t advance_plain(const Emitter *emitter, Forces forces) {
    return advance(emitter, forces);
}

SIMD_WIDE static uint32_t advance_wide(const Emitter *emitter, Forces forces) {
    return advance(emitter, forces);
}

void emitter_advance(Particles *particles, Emitter *emitter, float dt) {
    const Effect *effect = &emitter->effect;
    for (uint32_t at = emitter->used; at % SIMD_BLOCK; at++) lane_of(emitter, LANE_AGE)[at] = 1;
    Forces forces = {.dt = dt,
                     .damping = 1 / (1 + effect->drag * dt),
                     .gravity = vec2_scale(effect->gravity, dt),
                     .center = effect->relative != 0 ? (Vec2){0} : emitter->at,
                     .radial = effect->radial * dt,
                     .tangential = effect->tangential * dt};
    uint32_t live = (particles->wide ? advance_wide : advance_plain)(emitter, forces);
    particles->live -= emitter->live - live;
    emitter->live = live;
    if (live == 0) {
        emitter->used = 0;
        emitter->largest_size = 0;
        emitter->turned = false;
    } else if (emitter->used - live > live / 4) {
        compact(emitter);
    }
}
