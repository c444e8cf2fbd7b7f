// The inside of the particle manager, for its own files.
#pragma once

#include "core/pool.h"
#include "core/rng.h"
#include "particles/particles.h"

#define SHADES 128 // Steps of colour and size over a life.

// One array of floats each.
typedef enum {
    LANE_X,
    LANE_Y,
    LANE_VX,
    LANE_VY,
    LANE_AGE,    // From 0 at birth. From 1 on it is dead.
    LANE_AGEING, // Per second.
    LANE_SIZE,
    LANE_ANGLE, // At birth, in turns.
    LANE_TURNS, // Over its whole life.
    LANE_COUNT
} Lane;

typedef struct {
    Rgba color;
    float size;
} Shade;

typedef struct {
    EmitterDesc desc;
    uint32_t revision; // Of the file, when the next four were worked out.
    Effect effect;
    ParticleLook look;
    Shade shades[SHADES];
    float largest_shade;

    Rng random;
    Vec2 at, last_at; // In the world, at this tick and the one before.
    float turn;       // The angle of its entity.
    bool emitting;
    double elapsed; // Seconds since it started.
    double owed;    // The part of a particle that the rate has earned.

    // In order of birth. The dead stay among the living until they are many.
    float *lanes; // LANE_COUNT arrays, one after another.
    uint32_t used, capacity, live;
    float largest_size; // Of any since it was last empty.
    bool turned;        // The same: whether any has an angle.
} Emitter;

struct Particles {
    const Assets *assets;
    uint64_t seed, made;
    bool wide;
    float dt; // Of the latest step.
    uint32_t live;
    Pool pool;
    ARRAY(Emitter) emitters; // By slot.
    ARRAY(Handle) by_age;    // Oldest first, with some that have died.
};

static inline float *lane_of(const Emitter *emitter, Lane lane) {
    return emitter->lanes + (size_t)lane * emitter->capacity;
}

// Adds particles along a line. `dt` spreads their ages over so many seconds. It adds fewer at a
// limit, or when memory runs out.
void emitter_emit(Particles *particles, Emitter *emitter, uint32_t count, Vec2 from, Vec2 to,
                  float dt);
void emitter_advance(Particles *particles, Emitter *emitter, float dt);
