// Emitters: their settings and their timing.
#include "core/checksum.h"
#include "core/simd.h"
#include "particles/store.h"
#include "render/marks.h"
#include "world/store.h"

#define RANDOM_STREAM ((uint64_t)'P' << 56) // Each emitter's is this plus its number.
#define WARM_UP_STEP (1.0F / 60)
// The most room, in particles, that is kept for the next burst, and for a slot's next emitter.
enum { KEPT_WHILE_IDLE = 16384, KEPT_WHILE_FREE = 1024 };

Particles *particles_create(Region *region, const Assets *assets, uint64_t seed, Error *err) {
    Particles *particles = region_alloc(region, 1, sizeof *particles);
    if (!particles) return NULL_OUT_OF_MEMORY(err);
    *particles = (Particles){.assets = assets, .seed = seed, .wide = simd_wide_available()};
    return particles;
}

void particles_use_scalar(Particles *particles) { particles->wide = false; }

uint32_t particles_count(const Particles *particles) { return particles->live; }

bool particles_alive(const Particles *particles, Handle handle) {
    return pool_alive(&particles->pool, handle);
}

bool particles_next(const Particles *particles, uint32_t *cursor, Handle *out) {
    while (*cursor < particles->by_age.count) {
        *out = particles->by_age.items[(*cursor)++];
        if (particles_alive(particles, *out)) return true;
    }
    return false;
}

static bool has_more_to_emit(const Emitter *emitter) {
    return emitter->emitting && emitter->effect.rate > 0;
}

static bool is_spent(const Emitter *emitter) {
    return emitter->live == 0 && !has_more_to_emit(emitter);
}

void particles_mark(const Particles *particles, MarkSet *marks) {
    Handle handle;
    for (uint32_t cursor = 0; particles_next(particles, &cursor, &handle);) {
        const Emitter *emitter = &particles->emitters.items[handle.slot];
        if (!is_spent(emitter)) marks_add(marks, MARK_EMITTER, handle);
        image_mark(emitter->look.image, marks);
    }
}

size_t particles_emitter_memory(const Particles *particles) {
    return particles->pool.live * (sizeof(Emitter) + sizeof(float[KEPT_WHILE_FREE][LANE_COUNT]));
}

// Settings

// One part of a list of values that have `parts` numbers each, at `age` from 0 to 1.
static float stops_at(const Stops *stops, int parts, int part, float age) {
    int last = (int)stops->count / parts - 1;
    float place = age * (float)last;
    int before = (int)place, after = MIN(before + 1, last);
    return lerp(stops->values[before * parts + part], stops->values[after * parts + part],
                place - (float)before);
}

static void mix_shades(Emitter *emitter) {
    const Stops *colors = &emitter->effect.colors;
    emitter->largest_shade = 0;
    for (int i = 0; i < SHADES; i++) {
        float age = (float)i / (SHADES - 1);
        Color color = {stops_at(colors, 4, 0, age), stops_at(colors, 4, 1, age),
                       stops_at(colors, 4, 2, age), stops_at(colors, 4, 3, age)};
        float size = stops_at(&emitter->effect.sizes, 1, 0, age);
        emitter->shades[i] = (Shade){rgba_of(color), MAX(size, 0)};
        emitter->largest_shade = MAX(emitter->largest_shade, size);
    }
}

// While its file is released, an emitter keeps the settings that it had from it.
static void apply_settings(const Particles *particles, Emitter *emitter) {
    const EffectFile *file = assets_data(particles->assets, emitter->desc.file, &particles_kind);
    const EffectChanges *changes = &emitter->desc.changes;
    emitter->revision = assets_revision(particles->assets, emitter->desc.file);
    if (file) {
        emitter->effect = file->effect;
        emitter->look = file->look;
    }
    effect_copy(&emitter->effect, &changes->effect, changes->fields);
    if (changes->has_look) emitter->look = changes->look;
    mix_shades(emitter);
}

void particles_change(Particles *particles, Handle handle, const EffectChanges *changes) {
    Emitter *emitter = &particles->emitters.items[handle.slot];
    EffectChanges *kept = &emitter->desc.changes;
    effect_copy(&kept->effect, &changes->effect, changes->fields);
    kept->fields |= changes->fields;
    if (changes->has_look) {
        kept->look = changes->look;
        kept->has_look = true;
    }
    apply_settings(particles, emitter);
}

// Timing

// Brings `at` and `turn` up to date. False if its entity is disabled, and so emits nothing.
static bool locate(const World *world, Emitter *emitter) {
    EmitterDesc *desc = &emitter->desc;
    if (handle_is_none(desc->entity)) {
        emitter->at = desc->position;
        return true;
    }
    if (!world_alive(world, desc->entity)) {
        desc->entity = (Handle){0};
        desc->position = emitter->at;
        emitter->emitting = false;
        return true;
    }
    EntityPose pose = pose_within(world_pose(world, desc->entity, 1), (EntityPose){desc->position});
    emitter->at = pose.position;
    emitter->turn = pose.angle;
    return is_in(world, SET_ACTIVE, desc->entity.slot);
}

static void emit_at_rate(Particles *particles, Emitter *emitter, float dt) {
    const Effect *effect = &emitter->effect;
    double seconds = dt;
    if (effect->duration > 0) {
        seconds = CLAMP(effect->duration - emitter->elapsed, 0, seconds);
        emitter->emitting = emitter->elapsed + dt < effect->duration;
    }
    emitter->elapsed += dt;
    emitter->owed += effect->rate * seconds;
    double due = floor(emitter->owed + 1e-4);
    emitter->owed -= due;
    emitter_emit(particles, emitter, (uint32_t)CLAMP(due, 0, PARTICLES_MAX), emitter->last_at,
                 emitter->at, dt);
}

static void step_emitter(Particles *particles, const World *world, Emitter *emitter, float dt) {
    if (assets_revision(particles->assets, emitter->desc.file) != emitter->revision) {
        apply_settings(particles, emitter);
    }
    emitter->last_at = emitter->at;
    bool active = locate(world, emitter);
    if (dt == 0) return;
    if (active && emitter->emitting) emit_at_rate(particles, emitter, dt);
    emitter_advance(particles, emitter, dt);
}

// Of an emitter with no particle alive.
static void keep_at_most(Emitter *emitter, uint32_t capacity) {
    if (emitter->capacity <= capacity) return;
    region_free(emitter->lanes);
    emitter->lanes = NULL;
    emitter->capacity = emitter->used = 0;
}

void particles_step(Particles *particles, const World *world, float dt) {
    particles->dt = dt;
    Handle handle;
    for (uint32_t cursor = 0; particles_next(particles, &cursor, &handle);) {
        Emitter *emitter = &particles->emitters.items[handle.slot];
        step_emitter(particles, world, emitter, dt);
        if (emitter->live == 0) keep_at_most(emitter, KEPT_WHILE_IDLE);
        if (emitter->desc.once && !emitter->desc.stopped && is_spent(emitter)) {
            particles_remove(particles, handle);
        }
    }
}

void particles_start(Particles *particles, const World *world, Handle handle) {
    Emitter *emitter = &particles->emitters.items[handle.slot];
    locate(world, emitter);
    emitter->last_at = emitter->at;
    emitter->emitting = true;
    emitter->desc.stopped = false;
    emitter->elapsed = emitter->owed = 0;
    emitter_emit(particles, emitter, (uint32_t)emitter->effect.burst, emitter->at, emitter->at, 0);
}

void particles_stop(Particles *particles, Handle handle) {
    particles->emitters.items[handle.slot].emitting = false;
}

bool particles_burst(Particles *particles, const World *world, Handle handle, uint32_t count,
                     const Vec2 *at, Error *err) {
    if (at && !world_check_pair("position", *at, err)) return false;
    Emitter *emitter = &particles->emitters.items[handle.slot];
    locate(world, emitter);
    Vec2 origin = at ? *at : emitter->at;
    emitter_emit(particles, emitter, count, origin, origin, 0);
    return true;
}

// Emitters

bool particles_add(Particles *particles, const World *world, const EmitterDesc *desc, Handle *out,
                   Error *err) {
    if (!world_check_pair("position", desc->position, err)) return false;
    if (particles->pool.live >= PARTICLES_MAX_EMITTERS) {
        return error_set(err,
                         "there is a limit of %d emitters; destroy those that are done, or make "
                         "them with `once = true`",
                         PARTICLES_MAX_EMITTERS);
    }
    pool_drop_dead(&particles->pool, particles->by_age.items, &particles->by_age.count);
    if (!ARRAY_RESERVE(&particles->emitters, particles->pool.slots.count + 1) ||
        !ARRAY_RESERVE(&particles->by_age, particles->by_age.count + 1) ||
        !pool_claim(&particles->pool, out)) {
        return error_out_of_memory(err);
    }
    particles->emitters.count = particles->pool.slots.count;
    particles->by_age.items[particles->by_age.count++] = *out;
    Emitter *emitter = &particles->emitters.items[out->slot];
    *emitter = (Emitter){.desc = *desc,
                         .effect = effect_default(),
                         .random = rng_seeded(particles->seed, RANDOM_STREAM + particles->made++),
                         .lanes = emitter->lanes,
                         .capacity = emitter->capacity};
    apply_settings(particles, emitter);
    locate(world, emitter);
    if (desc->stopped) return true;
    particles_start(particles, world, *out);
    for (int i = (int)roundf(emitter->effect.warm_up / WARM_UP_STEP); i > 0; i--) {
        step_emitter(particles, world, emitter, WARM_UP_STEP);
    }
    return true;
}

void particles_clear(Particles *particles, Handle handle) {
    Emitter *emitter = &particles->emitters.items[handle.slot];
    particles->live -= emitter->live;
    emitter->live = emitter->used = 0;
}

// A small array stays for the slot's next emitter, so that short effects allocate nothing.
void particles_remove(Particles *particles, Handle handle) {
    if (!particles_alive(particles, handle)) return;
    particles_clear(particles, handle);
    keep_at_most(&particles->emitters.items[handle.slot], KEPT_WHILE_FREE);
    pool_release(&particles->pool, handle);
}

EmitterInfo particles_info(const Particles *particles, Handle handle) {
    const Emitter *emitter = &particles->emitters.items[handle.slot];
    return (EmitterInfo){emitter->desc.position, emitter->live, emitter->emitting};
}

bool particles_set_position(Particles *particles, Handle handle, Vec2 position, Error *err) {
    if (!world_check_pair("position", position, err)) return false;
    particles->emitters.items[handle.slot].desc.position = position;
    return true;
}

uint64_t particles_checksum(const Particles *particles, uint64_t sum) {
    Handle handle;
    for (uint32_t cursor = 0; particles_next(particles, &cursor, &handle);) {
        const Emitter *emitter = &particles->emitters.items[handle.slot];
        if (is_spent(emitter)) continue;
        double state[] = {emitter->emitting, emitter->elapsed, emitter->owed,
                          emitter->live,     emitter->at.x,    emitter->at.y};
        sum = CHECKSUM_VALUE(sum, state);
        sum = CHECKSUM_VALUE(sum, emitter->random);
        for (int lane = LANE_X; lane <= LANE_AGE && emitter->used > 0; lane++) {
            sum = checksum_add(sum, lane_of(emitter, lane), emitter->used * sizeof(float));
        }
    }
    return sum;
}
