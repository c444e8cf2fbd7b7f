// The world's storage, and the beginning and end of entities.
#include "assets/assets.h"
#include "core/checksum.h"
#include "core/simd.h"
#include "physics/physics.h"
#include "render/marks.h"
#include "world/store.h"

#define FIRST_CAPACITY 256

const char *const world_edge_names[] = {"none", "bounce", "wrap", "remove", NULL};

// Storage

// `items` is the address of the array's pointer. New items are zeroed.
static bool resize(void *items, size_t old_count, size_t count, size_t item_size) {
    return array_grow(items, &old_count, count, item_size);
}

static bool resize_set(SlotSet *set, size_t old_slots, size_t slots) {
    return resize(&set->words, slot_set_words(old_slots), slot_set_words(slots), sizeof(uint64_t));
}

static bool resize_cache(Cache *cache, size_t old, size_t slots) {
    return resize(&cache->ranked, old, slots, sizeof(Ranked)) &&
           resize(&cache->spare, old, slots, sizeof(Ranked)) &&
           resize(&cache->slots, old, slots, sizeof(uint32_t)) &&
           resize(&cache->runs, most_runs(old), most_runs(slots), sizeof(DrawRun)) &&
           resize_set(&cache->loose, old, slots) && resize_set(&cache->late, old, slots) &&
           resize_set(&cache->found, old, slots);
}

// After a failure some arrays are larger than they need be, which does no harm.
static bool grow(World *world) {
    size_t old = world->capacity, slots = old ? old * 2 : FIRST_CAPACITY;
    for (int i = 0; i < COLUMN_COUNT; i++) {
        if (!resize(&world->columns[i], old, slots, sizeof(float))) return false;
    }
    for (int i = 0; i < SET_COUNT; i++) {
        if (!resize_set(&world->sets[i], old, slots)) return false;
    }
    for (int i = 0; i < world->tag_count; i++) {
        if (!resize_set(&world->tags[i], old, slots)) return false;
    }
    if (!resize(&world->entities, old, slots, sizeof(Entity)) ||
        !resize(&world->looks, old, slots, sizeof(Look)) ||
        !resize(&world->playbacks, old, slots, sizeof(Playback)) ||
        !resize(&world->ranks, old, slots, sizeof(DrawRank)) ||
        !resize_cache(world->cache, old, slots) || !ARRAY_RESERVE(&world->by_age, slots * 2)) {
        return false;
    }
    for (size_t slot = old; slot < slots; slot++) world->columns[COLUMN_MARGIN][slot] = -INFINITY;
    world->capacity = slots;
    return true;
}

World *world_create(Region *region, const WorldDesc *desc, Error *err) {
    World *world = region_alloc(region, 1, sizeof *world);
    if (world) world->cache = region_alloc(region, 1, sizeof *world->cache);
    if (!world || !world->cache || !grow(world)) return NULL_OUT_OF_MEMORY(err);
    world->assets = desc->assets;
    world->physics = desc->physics;
    world->bounds = desc->bounds;
    world->wide = !desc->scalar && simd_wide_available();
    return world;
}

size_t world_memory(const World *world) {
    size_t each = COLUMN_COUNT * sizeof(float) + sizeof(Entity) + sizeof(Look) + sizeof(Playback) +
                  sizeof(DrawRank) + 2 * sizeof(Ranked) + sizeof(uint32_t) + 2 * sizeof(Handle) +
                  sizeof(PoolSlot) + (SET_COUNT + world->tag_count) / 8;
    return sizeof *world + world->capacity * each + most_runs(world->capacity) * sizeof(DrawRun) +
           world->colliders.capacity * sizeof(Collider) +
           world->remainders[0].capacity * sizeof(Vec2) + grid_memory(&world->grid) +
           grid_memory(&world->cache->grid);
}

void world_mark(const World *world, MarkSet *marks) {
    Handle entity;
    for (uint32_t cursor = 0; world_next(world, &cursor, &entity);) {
        const Look *look = &world->looks[entity.slot];
        if (look->kind == LOOK_IMAGE) image_mark(look->image, marks);
        if (look->kind == LOOK_LABEL) marks_add(marks, MARK_LABEL, look->handle);
        marks_add(marks, MARK_ASSET, look->shader);
    }
}

bool world_set_bounds(World *world, Rect bounds, Error *err) {
    if (!world_check_pair("position", (Vec2){bounds.x, bounds.y}, err) ||
        !world_check_size("width", bounds.width, err) ||
        !world_check_size("height", bounds.height, err)) {
        return false;
    }
    world->bounds = bounds;
    return true;
}

// Spawning and destroying

EntityDesc entity_desc_default(void) {
    return (EntityDesc){.pose.scale = {1, 1},
                        .look.color = {1, 1, 1, 1},
                        .lifetime = INFINITY,
                        .enabled = true,
                        .visible = true};
}

static bool check_desc(const World *world, const EntityDesc *desc, Error *err) {
    if (world->pool.live >= WORLD_MAX_ENTITIES) {
        return error_set(err, "the world is at its limit of %d entities", WORLD_MAX_ENTITIES);
    }
    if (desc->collider.walls != WALLS_NONE && !handle_is_none(desc->body)) {
        return error_set(err, "'walls' is for an entity without a body: a body collides by itself");
    }
    if (!handle_is_none(desc->parent)) {
        if (!handle_is_none(desc->body)) {
            return error_set(err, "an entity with a body cannot have a parent; use a joint");
        }
        if (!family_check_room(world, desc->parent.slot, 1, err)) return false;
    }
    return world_check_pair("position", desc->pose.position, err) &&
           world_check_value("angle", desc->pose.angle, err) &&
           world_check_pair("scale", desc->pose.scale, err) &&
           world_check_pair("velocity", desc->velocity, err) &&
           world_check_value("spin", desc->spin, err) &&
           world_check_size("radius", desc->radius, err) &&
           (desc->lifetime == INFINITY || world_check_size("lifetime", desc->lifetime, err)) &&
           collider_check(&desc->collider, err) && check_look(&desc->look, err) &&
           check_seek(&desc->seek, err);
}

// The list has room for twice the slots, so dropping the dead always frees half of it.
static void remember_age(World *world, Handle entity) {
    pool_drop_dead(&world->pool, world->by_age.items, &world->by_age.count);
    world->by_age.items[world->by_age.count++] = entity;
}

static void fill_slot(World *world, uint32_t slot, const EntityDesc *desc) {
    bool has_body = !handle_is_none(desc->body);
    world->entities[slot] = (Entity){.serial = world->serial++,
                                     .body = desc->body,
                                     .parent = NO_SLOT,
                                     .first_child = NO_SLOT,
                                     .next_sibling = NO_SLOT,
                                     .previous_sibling = NO_SLOT,
                                     .angle = desc->pose.angle,
                                     .last_angle = desc->pose.angle,
                                     .spin = has_body ? 0 : desc->spin,
                                     .scale = desc->pose.scale,
                                     .radius = desc->radius,
                                     .lifetime = desc->lifetime,
                                     .seek = desc->seek,
                                     .edge = desc->edge,
                                     .reports = desc->reports};
    entity_place(world, slot, desc->pose.position);
    set_column_pair(world, COLUMN_VX, slot, has_body ? (Vec2){0} : desc->velocity);
    world->looks[slot] = desc->look;
    playback_start(world, slot);
    slot_set_put(&world->sets[SET_ENABLED], slot, desc->enabled);
    slot_set_put(&world->sets[SET_VISIBLE], slot, desc->visible);
    slot_set_put(&world->sets[SET_BODY], slot, has_body);
    slot_set_put(&world->sets[SET_TURNING], slot, world->entities[slot].spin != 0);
    slot_set_put(&world->sets[SET_MORTAL], slot, desc->lifetime != INFINITY);
    slot_set_put(&world->sets[SET_SEEKING], slot, !handle_is_none(desc->seek.target));
    slot_set_put(&world->sets[SET_APART], slot, desc->keep_apart);
}

bool world_spawn(World *world, Physics *physics, const EntityDesc *desc, Handle *out, Error *err) {
    if (!check_desc(world, desc, err)) return false;
    bool has_body = !handle_is_none(desc->body);
    if (slot_end(world) == world->capacity && !world->pool.first_free && !grow(world)) {
        return error_out_of_memory(err);
    }
    Collider collider = desc->collider;
    if (!collider_prepare(world, &collider, err)) return false;
    if (!pool_claim(&world->pool, out)) return error_out_of_memory(err);
    remember_age(world, *out);
    fill_slot(world, out->slot, desc);
    collider_store(world, out->slot, &collider);
    if (has_body) physics_set_owner(physics, desc->body, *out);
    if (!handle_is_none(desc->parent)) family_link(world, out->slot, desc->parent.slot);
    family_refresh(world, out->slot);
    if (has_body) body_follow(world, out->slot);
    if (!desc->enabled) world_set_enabled(world, physics, *out, false);
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): WORLD_MAX_NESTING bounds it.
static void remove_entity(World *world, Physics *physics, uint32_t slot) {
    Entity *entity = &world->entities[slot];
    while (entity->first_child != NO_SLOT) remove_entity(world, physics, entity->first_child);
    if (is_in(world, SET_BODY, slot)) physics_remove_body(physics, entity->body);
    if (is_in(world, SET_NOTED, slot))
        world->ended.items[world->ended.count++] = entity_at(world, slot);
    family_unlink(world, slot);
    for (int i = 0; i < SET_COUNT; i++) slot_set_put(&world->sets[i], slot, false);
    for (int i = 0; i < world->tag_count; i++) slot_set_put(&world->tags[i], slot, false);
    for (int i = 0; i < COLUMN_COUNT; i++) world->columns[i][slot] = 0;
    *entity = (Entity){.parent = NO_SLOT};
    world->looks[slot].kind = LOOK_NONE;
    entity_refresh(world, slot);
    pool_release(&world->pool, entity_at(world, slot));
}

void world_despawn(World *world, Physics *physics, Handle entity) {
    if (world_alive(world, entity)) remove_entity(world, physics, entity.slot);
}

bool world_alive(const World *world, Handle entity) { return pool_alive(&world->pool, entity); }

bool world_note_end(World *world, Handle entity, Error *err) {
    SlotSet *noted = &world->sets[SET_NOTED];
    if (!ARRAY_RESERVE(&world->ended, world->ended.count + noted->count + 1))
        return error_out_of_memory(err);
    slot_set_put(noted, entity.slot, true);
    return true;
}

Handle world_ended(const World *world) {
    return world->ended.count > 0 ? world->ended.items[world->ended.count - 1] : (Handle){0};
}

void world_forget_ended(World *world) { world->ended.count--; }

uint32_t world_count(const World *world) { return world->pool.live; }

bool world_next(const World *world, uint32_t *cursor, Handle *out) {
    return next_live(&world->pool, cursor, out);
}

// The checksum

static uint64_t sum_set(const World *world, const SlotSet *set, uint64_t sum) {
    return checksum_add(sum, set->words, slot_set_words(slot_end(world)) * sizeof(uint64_t));
}

static uint64_t sum_playback(const World *world, uint32_t slot, uint64_t sum) {
    const Playback *playback = &world->playbacks[slot];
    float state[] = {(float)playback->step, playback->time, playback->speed, playback->loop};
    return assets_identify(world->assets, world->looks[slot].handle, CHECKSUM_VALUE(sum, state));
}

// Of how entities look it sums only their animations, which send events.
uint64_t world_checksum(const World *world, uint64_t sum) {
    size_t slots = slot_end(world);
    sum = CHECKSUM_VALUE(sum, world->bounds);
    sum = CHECKSUM_VALUE(sum, world->followed);
    sum = checksum_add(sum, world->entities, slots * sizeof(Entity));
    const Column columns[] = {COLUMN_X, COLUMN_Y, COLUMN_VX, COLUMN_VY};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        sum = checksum_add(sum, world->columns[columns[i]], slots * sizeof(float));
    }
    for (int i = 0; i < SET_BOXED; i++) sum = sum_set(world, &world->sets[i], sum);
    for (int i = SET_BOXED; i < SET_COUNT; i++) { // Most games have none of these.
        if (world->sets[i].count > 0) sum = sum_set(world, &world->sets[i], sum);
    }
    EACH_ACTIVE(slot, world, &world->sets[SET_BOXED])
    sum = CHECKSUM_VALUE(sum, world->colliders.items[slot].box);
    for (int i = 0; i < world->tag_count; i++) sum = sum_set(world, &world->tags[i], sum);
    EACH_ACTIVE(slot, world, &world->sets[SET_ANIMATED]) sum = sum_playback(world, slot, sum);
    ARRAY_EACH (const Watch, watch, &world->watches) {
        sum = checksum_add(sum, watch->pairs.items, watch->pairs.count * sizeof(EntityPair));
    }
    return sum;
}
