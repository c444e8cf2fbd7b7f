// Overlaps between the entities of two tags, anywhere along their moves of the tick.
#include "core/checksum.h"
#include "core/simd.h"
#include "world/store.h"

#include <string.h>

#define DETOUR 0x80000000U // In a circle's slot: the rest is a place in the world's `detours`.
#define LEAST_DEPTH 0.01F  // Pixels. Boxes that only touch in passing do not overlap.

const char *const world_overlap_phase_names[] = {"begin", "stay", "end", NULL};

bool world_watch(World *world, Tag first, Tag second, OverlapPhase phase, Handle *out, Error *err) {
    if (world->watch_pool.live >= WORLD_MAX_WATCHES) {
        return error_set(err, "the world is at its limit of %d overlap watches", WORLD_MAX_WATCHES);
    }
    if (!ARRAY_RESERVE(&world->watches, world->watch_pool.slots.count + 1) ||
        !pool_claim(&world->watch_pool, out)) {
        return error_out_of_memory(err);
    }
    world->watches.count = world->watch_pool.slots.count;
    world->watches.items[out->slot] = (Watch){first, second, phase};
    return true;
}

void world_unwatch(World *world, Handle watch) {
    if (!world_watch_alive(world, watch)) return;
    ARRAY_FREE(&world->watches.items[watch.slot].pairs);
    pool_release(&world->watch_pool, watch);
}

bool world_watch_alive(const World *world, Handle watch) {
    return pool_alive(&world->watch_pool, watch);
}

static uint64_t pair_key(const EntityPair *pair) {
    return (uint64_t)pair->first.slot << 32 | pair->second.slot;
}

// A shell sort, as sort_stable may allocate.
static void sort_hits(PairHit *hits, size_t count) {
    static const size_t gaps[] = {587521, 146305, 36289, 8929, 2161, 505, 109, 19, 5, 1};
    for (size_t g = 0; g < COUNT_OF(gaps); g++) {
        for (size_t gap = gaps[g], i = gap; i < count; i++) {
            PairHit hit = hits[i];
            size_t at = i;
            for (; at >= gap && hits[at - gap].key > hit.key; at -= gap) hits[at] = hits[at - gap];
            hits[at] = hit;
        }
    }
}

// Sweeping

SIMD_INLINE Stride stride_of(const World *world, uint32_t slot) {
    if (UNLIKELY(slot & DETOUR)) return world->detours.items[slot & ~DETOUR];
    if (!is_in(world, SET_CARRIED, slot))
        return (Stride){slot, column_pair(world, COLUMN_LAST_X, slot),
                        column_pair(world, COLUMN_X, slot), 1};
    return (Stride){slot, world_pose(world, entity_at(world, slot), 0).position,
                    position_of(world, slot), 1};
}

// A circle around all that an entity, or a detour, covers in the tick.
SIMD_INLINE Circle swept_circle(const World *world, uint32_t slot) {
    Stride stride = stride_of(world, slot);
    Vec2 half = vec2_scale(vec2_sub(stride.to, stride.from), 0.5F),
         middle = vec2_sub(stride.to, half);
    float radius = UNLIKELY(world->colliders.capacity) && is_shaped(world, stride.slot)
                       ? shape_reach(world, stride.slot)
                       : world->entities[stride.slot].radius;
    float rounding = (fabsf(middle.x) + fabsf(middle.y)) * 1e-7F;
    return (Circle){middle.x, middle.y, radius + vec2_length(half) * 1.001F + rounding, slot};
}

typedef struct {
    float time; // Of the first touch. Above 1 if there is none.
    bool lasts; // To the end of the tick.
} Crossing;

#define NO_CROSSING ((Crossing){2})

// `start` and `end` are where one centre is from the other.
static Crossing cross_circles(Vec2 start, Vec2 end, float reach) {
    bool lasts = vec2_dot(end, end) < reach * reach;
    if (vec2_dot(start, start) < reach * reach) return (Crossing){0, lasts};
    Vec2 move = vec2_sub(end, start);
    float length = vec2_length(move), aside = vec2_cross(start, move) / length;
    float ahead = -vec2_dot(start, move) / length;
    if (!lasts && !(ahead > 0 && ahead < length && fabsf(aside) < reach)) return NO_CROSSING;
    float time = (ahead - sqrtf(MAX(reach * reach - aside * aside, 0))) / length;
    return (Crossing){time > 0 ? MIN(time, 1) : 0, lasts};
}

static Crossing cross_shapes(const World *world, const Stride *a, const Stride *b) {
    Convex shapes[2];
    for (int i = 0; i < 2; i++) {
        const Stride *stride = i == 0 ? a : b;
        EntityPose pose = world_pose(world, entity_at(world, stride->slot), 1);
        pose.position = vec2_sub(stride->to, b->to); // Near the origin, floats are finer.
        if (!hit_shape_of(world, stride->slot, pose, &shapes[i])) return NO_CROSSING;
    }
    bool lasts = convex_gap(&shapes[1], &shapes[0]).distance < 0;
    Vec2 move = vec2_sub(vec2_sub(a->to, a->from), vec2_sub(b->to, b->from));
    if (move.x == 0 && move.y == 0) return lasts ? (Crossing){0, true} : NO_CROSSING;
    Convex start = convex_shifted(&shapes[0], vec2_scale(move, -1));
    Gap gap = convex_gap(&shapes[1], &start);
    float time = 0;
    if (gap.distance < -LEAST_DEPTH ||
        convex_cast(&shapes[1], &start, move, -LEAST_DEPTH, &time, &gap))
        return (Crossing){time, lasts};
    return lasts ? (Crossing){1, true} : NO_CROSSING;
}

static bool same_pair(const EntityPair *a, const EntityPair *b) {
    return handle_equal(a->first, b->first) && handle_equal(a->second, b->second);
}

static bool had_pair(const Watch *watch, const EntityPair *pair) {
    size_t low = 0, high = watch->pairs.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (pair_key(&watch->pairs.items[middle]) < pair_key(pair)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < watch->pairs.count && same_pair(&watch->pairs.items[low], pair);
}

// False when there is room for no more.
static bool try_pair(World *world, const Watch *watch, uint32_t first, uint32_t second) {
    Stride a = stride_of(world, first), b = stride_of(world, second);
    if (a.slot == b.slot || (watch->first == watch->second && b.slot < a.slot)) return true;
    Crossing crossing =
        is_shaped(world, a.slot) || is_shaped(world, b.slot)
            ? cross_shapes(world, &a, &b)
            : cross_circles(vec2_sub(a.from, b.from), vec2_sub(a.to, b.to),
                            world->entities[a.slot].radius + world->entities[b.slot].radius);
    if (crossing.time > MIN(a.until, b.until)) return true;
    EntityPair pair = {entity_at(world, a.slot), entity_at(world, b.slot)};
    bool lasts = crossing.lasts && !((first | second) & DETOUR);
    if (!lasts && crossing.time == 0 && had_pair(watch, &pair)) return true; // They are parting.
    return world->new_pairs.count < WORLD_MAX_OVERLAPS &&
           ARRAY_PUSH(&world->new_pairs, (PairHit){pair_key(&pair), pair, .time = crossing.time});
}

// Adds the pairs of one entity with those in the grid. False when there is room for no more.
static bool add_pairs(World *world, const Watch *watch, Circle self, bool self_is_first) {
    const Grid *grid = &world->grid;
    GridSearch search = grid_search_around(grid, (Vec2){self.x, self.y}, self.radius + grid->reach);
    while (grid_next_run(&search)) {
        for (const Circle *other = search.first; other < search.end; other++) {
            float dx = self.x - other->x, dy = self.y - other->y;
            float apart = self.radius + other->radius;
            if (!(dx * dx + dy * dy < apart * apart)) continue;
            if (!try_pair(world, watch, self_is_first ? self.slot : other->slot,
                          self_is_first ? other->slot : self.slot))
                return false;
        }
    }
    return true;
}

// With a detour, a pair may have been found twice.
static void sort_and_merge(World *world) {
    PairHit *hits = world->new_pairs.items;
    sort_hits(hits, world->new_pairs.count);
    size_t kept = 0;
    for (size_t i = 0; i < world->new_pairs.count; i++) {
        if (kept > 0 && hits[kept - 1].key == hits[i].key) {
            hits[kept - 1].time = MIN(hits[kept - 1].time, hits[i].time);
        } else {
            hits[kept++] = hits[i];
        }
    }
    world->new_pairs.count = kept;
}

// The more numerous side goes into the grid, because sorting one in costs less than a search.
static bool find_pairs(World *world, const Watch *watch) {
    world->new_pairs.count = 0;
    const SlotSet *first = &world->tags[watch->first], *second = &world->tags[watch->second];
    bool first_searches = first->count <= second->count;
    const SlotSet *few = first_searches ? first : second, *many = first_searches ? second : first;
    if (few->count == 0) return true;
    if (!grid_reserve(&world->grid, many->count + world->detours.count)) return false;

    float radii = 0;
    bool only_points = world->colliders.capacity == 0;
    EACH_ACTIVE(slot, world, few) {
        radii += swept_circle(world, slot).radius;
        only_points &= world->entities[slot].radius == 0;
    }
    EACH_ACTIVE_UNCHANGED(slot, world, many) {
        grid_add(&world->grid, swept_circle(world, slot));
        only_points &= world->entities[slot].radius == 0;
    }
    for (uint32_t i = 0; i < world->detours.count; i++) {
        if (slot_set_has(many, world->detours.items[i].slot))
            grid_add(&world->grid, swept_circle(world, DETOUR | i));
    }
    grid_sort(&world->grid, radii / (float)few->count);
    if (only_points) return true;
    bool room = true;
    EACH_ACTIVE(slot, world, few)
    room = room && add_pairs(world, watch, swept_circle(world, slot), first_searches);
    for (uint32_t i = 0; room && i < world->detours.count; i++) {
        if (slot_set_has(few, world->detours.items[i].slot))
            room = add_pairs(world, watch, swept_circle(world, DETOUR | i), first_searches);
    }
    sort_and_merge(world);
    return room;
}

// Reporting

// Reports go by time, and then in the order of these calls. One more than fits makes the queue say
// so.
static bool queue_report(World *world, uint32_t watch, EntityPair pair, float time) {
    uint64_t key = (uint64_t)(time * 0x1p24F) << 32 | world->reports.count;
    return world->reports.count > EVENTS_MAX ||
           ARRAY_PUSH(&world->reports, (PairHit){key, pair, watch});
}

// Compares the new pairs with the watch's, and keeps them. False if memory ran out.
static bool queue_changes(World *world, uint32_t slot) {
    Watch *watch = &world->watches.items[slot];
    const PairHit *now = world->new_pairs.items;
    const EntityPair *before = watch->pairs.items;
    size_t count = world->new_pairs.count, at = 0;
    bool ok = true;
    if (watch->phase == OVERLAP_END) {
        ARRAY_EACH (const EntityPair, pair, &watch->pairs) {
            while (at < count && now[at].key < pair_key(pair)) at++;
            if ((at == count || !same_pair(&now[at].pair, pair)) &&
                world_alive(world, pair->first) && world_alive(world, pair->second))
                ok &= queue_report(world, slot, *pair, 0);
        }
    }
    for (size_t i = 0; i < count && watch->phase != OVERLAP_END; i++) {
        while (at < watch->pairs.count && pair_key(&before[at]) < now[i].key) at++;
        if (watch->phase == OVERLAP_STAY || at == watch->pairs.count ||
            !same_pair(&before[at], &now[i].pair))
            ok &= queue_report(world, slot, now[i].pair, now[i].time);
    }
    if (!ARRAY_RESERVE(&watch->pairs, count)) return false;
    for (size_t i = 0; i < count; i++) watch->pairs.items[i] = now[i].pair;
    watch->pairs.count = count;
    return ok;
}

bool world_hear_overlap(World *world, Handle a, Handle b) {
    bool alive = world_alive(world, a) && world_alive(world, b);
    size_t size = world->heard.count;
    if (size == 0) return alive;
    uint64_t key =
        pair_key(a.slot < b.slot ? &(EntityPair){a, b} : &(EntityPair){b, a}); // Never 0.
    uint64_t *heard = world->heard.items;
    size_t at = CHECKSUM_VALUE(0, key) % size;
    while (heard[at] != 0 && heard[at] != key) at = (at + 1) % size;
    if (alive) heard[at] = key;
    return heard[at] == key;
}

static void make_room_to_hear(World *world, size_t pairs) {
    world->heard.count = ARRAY_RESERVE(&world->heard, 2 * pairs) ? 2 * pairs : 0;
    if (world->heard.count > 0) memset(world->heard.items, 0, 2 * pairs * sizeof(uint64_t));
}

bool step_overlaps(World *world, EventQueue *events) {
    world->reports.count = 0;
    for (uint32_t slot = 0; slot < world->watches.count; slot++) {
        if (!pool_slot_live(&world->watch_pool, slot)) continue;
        const Watch *watch = &world->watches.items[slot];
        if (find_pairs(world, watch) && queue_changes(world, slot)) continue;
        events_push(events, "entity_overlap_limit", EVENT_INTERNAL, 2,
                    (EventValue[]){event_text(world->tag_names[watch->first]),
                                   event_text(world->tag_names[watch->second])});
    }
    world->detours.count = 0;
    sort_hits(world->reports.items, world->reports.count);
    ARRAY_EACH (const PairHit, hit, &world->reports) {
        events_push(events, "entity_overlap", EVENT_INTERNAL, 3,
                    (EventValue[]){
                        event_handle(WORLD_WATCH_TYPE, pool_handle(&world->watch_pool, hit->watch)),
                        event_handle(WORLD_ENTITY_TYPE, hit->pair.first),
                        event_handle(WORLD_ENTITY_TYPE, hit->pair.second)});
    }
    make_room_to_hear(world, world->reports.count);
    return world->reports.count > 0;
}
