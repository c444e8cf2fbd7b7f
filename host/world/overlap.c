// Overlaps between the entities of two tags.
#include "core/checksum.h"
#include "world/store.h"

#include <string.h>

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

// A shell sort, as sort_stable may allocate. The pairs come nearly in order.
static void sort_pairs(EntityPair *pairs, size_t count) {
    static const size_t gaps[] = {8929, 2161, 505, 109, 19, 5, 1};
    for (size_t g = 0; g < COUNT_OF(gaps); g++) {
        for (size_t gap = gaps[g], i = gap; i < count; i++) {
            EntityPair pair = pairs[i];
            size_t at = i;
            for (; at >= gap && pair_key(&pairs[at - gap]) > pair_key(&pair); at -= gap) {
                pairs[at] = pairs[at - gap];
            }
            pairs[at] = pair;
        }
    }
}

// Adds the pairs of one entity with those in the grid. False when there is room for no more.
static bool add_pairs(World *world, const Watch *watch, Circle self, bool self_is_first) {
    const Grid *grid = &world->grid;
    bool only_points = self.radius + grid->reach == 0 && grid->regular == grid->circles.count;
    if (only_points) return true;
    GridSearch search = grid_search_around(grid, (Vec2){self.x, self.y}, self.radius + grid->reach);
    while (grid_next_run(&search)) {
        for (const Circle *other = search.first; other < search.end; other++) {
            float dx = self.x - other->x, dy = self.y - other->y;
            float apart = self.radius + other->radius;
            if (!(dx * dx + dy * dy < apart * apart) || other->slot == self.slot) continue;
            if (watch->first == watch->second && other->slot < self.slot) continue;
            Handle a = entity_at(world, self.slot), b = entity_at(world, other->slot);
            if (world->new_pairs.count == WORLD_MAX_OVERLAPS ||
                !ARRAY_PUSH(&world->new_pairs,
                            self_is_first ? (EntityPair){a, b} : (EntityPair){b, a})) {
                return false;
            }
        }
    }
    return true;
}

// The more numerous side goes into the grid, because sorting one in costs less than a search.
static void find_pairs(World *world, const Watch *watch) {
    world->new_pairs.count = 0;
    const SlotSet *first = &world->tags[watch->first], *second = &world->tags[watch->second];
    bool first_searches = first->count <= second->count;
    const SlotSet *few = first_searches ? first : second, *many = first_searches ? second : first;
    if (few->count == 0 || !grid_reserve(&world->grid, many->count)) return;

    float radii = 0;
    EACH_ACTIVE(slot, world, few) radii += world->entities[slot].radius;
    EACH_ACTIVE(slot, world, many) grid_add(&world->grid, circle_of(world, slot));
    grid_sort(&world->grid, radii / (float)few->count);
    EACH_ACTIVE(slot, world, few) {
        if (!add_pairs(world, watch, circle_of(world, slot), first_searches)) break;
    }
    sort_pairs(world->new_pairs.items, world->new_pairs.count);
}

static void report(Handle watch, const EntityPair *pair, EventQueue *events) {
    events_push(events, "entity_overlap", EVENT_INTERNAL, 3,
                (EventValue[]){event_handle(WORLD_WATCH_TYPE, watch),
                               event_handle(WORLD_ENTITY_TYPE, pair->first),
                               event_handle(WORLD_ENTITY_TYPE, pair->second)});
}

// Reports the live pairs of one sorted list that are not in another.
static void report_missing(const World *world, Handle watch, const EntityPair *pairs, size_t count,
                           const EntityPair *others, size_t other_count, EventQueue *events) {
    size_t at = 0;
    for (size_t i = 0; i < count; i++) {
        const EntityPair *pair = &pairs[i];
        while (at < other_count && pair_key(&others[at]) < pair_key(pair)) at++;
        bool shared = at < other_count && handle_equal(others[at].first, pair->first) &&
                      handle_equal(others[at].second, pair->second);
        if (!shared && world_alive(world, pair->first) && world_alive(world, pair->second)) {
            report(watch, pair, events);
        }
    }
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

void step_overlaps(World *world, EventQueue *events) {
    size_t events_before = events_count(events);
    for (size_t slot = 0; slot < world->watches.count; slot++) {
        if (!pool_slot_live(&world->watch_pool, slot)) continue;
        Handle handle = pool_handle(&world->watch_pool, slot);
        Watch *watch = &world->watches.items[slot];
        find_pairs(world, watch);
        const EntityPair *now = world->new_pairs.items, *before = watch->pairs.items;
        size_t count = world->new_pairs.count, count_before = watch->pairs.count;
        if (count == WORLD_MAX_OVERLAPS && !watch->was_full) {
            watch->was_full = true;
            events_push(events, "entity_overlap_limit", EVENT_INTERNAL, 2,
                        (EventValue[]){event_text(world->tag_names[watch->first]),
                                       event_text(world->tag_names[watch->second])});
        }
        if (watch->phase == OVERLAP_END) {
            report_missing(world, handle, before, count_before, now, count, events);
        } else {
            report_missing(world, handle, now, count, before, count_before, events);
        }
        if (watch->phase == OVERLAP_STAY || !ARRAY_RESERVE(&watch->pairs, count)) continue;
        for (size_t i = 0; i < count; i++) watch->pairs.items[i] = now[i];
        watch->pairs.count = count;
    }
    make_room_to_hear(world, events_count(events) - events_before);
}
