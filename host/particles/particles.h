// Particle emitters. Each has a random stream of its own, so none disturbs another or the game's.
// Every function that takes an emitter needs a live one, except particles_alive and _remove.
#pragma once

#include "core/region.h"
#include "particles/effect.h"
#include "world/world.h"

#define PARTICLES_MAX_EMITTERS 16384

typedef struct Particles Particles;

Particles *particles_create(Region *region, const Assets *assets, uint64_t seed, Error *err);
// Uses no wide vector instructions from now on. The results are the same.
void particles_use_scalar(Particles *particles);
// One tick, after that of the world.
void particles_step(Particles *particles, const World *world, float dt);
// Freeing a spent emitter does not change it.
uint64_t particles_checksum(const Particles *particles, uint64_t sum);
uint32_t particles_count(const Particles *particles);
// The emitters that have something to emit or to show, and the images of all.
void particles_mark(const Particles *particles, MarkSet *marks);
size_t particles_emitter_memory(const Particles *particles); // Roughly, in bytes.

// What a script has set, which stands in place of the file's or the default.
typedef struct {
    Effect effect;
    uint32_t fields; // One bit for each of effect_fields that is set.
    ParticleLook look;
    bool has_look;
} EffectChanges;

typedef struct {
    Handle file; // An asset of particles_kind, whose reloads the emitter follows; or none.
    EffectChanges changes;
    Vec2 position;
    Handle entity; // Position and direction are relative to it. When it goes, emitting stops.
    bool stopped;  // It waits for particles_start.
    bool once;     // It is removed when it has nothing more to emit or to show.
} EmitterDesc;

bool particles_add(Particles *particles, const World *world, const EmitterDesc *desc, Handle *out,
                   Error *err);
void particles_remove(Particles *particles, Handle handle); // Does nothing to a dead handle.
bool particles_alive(const Particles *particles, Handle handle);
// Steps through the emitters, oldest first. Start with `*cursor` at 0.
bool particles_next(const Particles *particles, uint32_t *cursor, Handle *out);

typedef struct {
    Vec2 position;
    uint32_t count;
    bool emitting;
} EmitterInfo;

EmitterInfo particles_info(const Particles *particles, Handle handle);

void particles_change(Particles *particles, Handle handle, const EffectChanges *changes);
// What the next step emits is spread along the way there.
bool particles_set_position(Particles *particles, Handle handle, Vec2 position, Error *err);
// Emits the effect's burst, and then at its rate for its duration.
void particles_start(Particles *particles, const World *world, Handle handle);
void particles_stop(Particles *particles, Handle handle);
// Emits at once, at a point of the world, or with `at` NULL where the emitter is.
bool particles_burst(Particles *particles, const World *world, Handle handle, uint32_t count,
                     const Vec2 *at, Error *err);
void particles_clear(Particles *particles, Handle handle);

// Draws with the pen, the oldest particle first. With no emitter it draws them all.
void particles_draw(const Particles *particles, Render *render, Handle handle, float alpha);
