// The order of drawing. It is worked out again only when an entity's rank has changed.
#include "core/checksum.h"
#include "world/draw.h"
#include "world/store.h"

#include <string.h>

// An integer that rises with the float.
static uint32_t ordered_bits(float value) {
    uint32_t bits;
    value += 0.0F; // Makes -0 into 0.
    memcpy(&bits, &value, sizeof bits);
    return bits & 0x80000000U ? ~bits : bits | 0x80000000U;
}

static uint64_t key_of(int layer, float nearness) {
    return (uint64_t)(layer + WORLD_MAX_LAYER) << 32 | ordered_bits(nearness);
}

static int layer_of(uint64_t key) { return (int)(key >> 32) - WORLD_MAX_LAYER; }

static uint64_t style_of(const World *world, uint32_t slot) {
    const Look *look = &world->looks[slot];
    const Entity *entity = &world->entities[slot];
    if (look->kind == LOOK_NONE || !is_in(world, SET_SHOWN, slot)) return STYLE_HIDDEN;
    if (look->kind != LOOK_IMAGE || is_in(world, SET_CARRIED, slot) ||
        is_in(world, SET_TURNING, slot) || entity->angle != 0) {
        return STYLE_SINGLE;
    }
    struct {
        Image image;
        Handle shader;
        Color color;
        Vec2 origin, scale;
        uint32_t blend, has_origin;
    } shared = {look->image,   look->shader, look->color,     look->origin,
                entity->scale, look->blend,  look->has_origin};
    return CHECKSUM_VALUE(0, shared) | 2;
}

void rank_refresh(World *world, uint32_t slot) {
    const Look *look = &world->looks[slot];
    DrawRank rank = {key_of(look->layer, -look->depth), style_of(world, slot)};
    DrawRank *old = &world->ranks[slot];
    if (rank.style != old->style || (rank.key != old->key && rank.style != STYLE_HIDDEN)) {
        world->cache->order_stale = true;
    }
    *old = rank;
}

void world_sort_by_y(World *world, int layer, bool sorted) {
    bool *setting = &world->sorts_by_y[layer + WORLD_MAX_LAYER];
    world->sorted_layers += sorted - *setting;
    *setting = sorted;
    world->cache->order_stale = true;
}

static uint64_t key_by_y(const World *world, uint32_t slot) {
    uint32_t root = slot;
    while (world->entities[root].parent != NO_SLOT) root = world->entities[root].parent;
    const Look *look = &world->looks[slot];
    return key_of(look->layer, position_of(world, root).y - look->depth);
}

// Lists what is drawn, oldest first, and returns how many.
static uint32_t collect(const World *world, Ranked *ranked) {
    uint32_t count = 0;
    ARRAY_EACH (const Handle, entity, &world->by_age) {
        const DrawRank *rank = &world->ranks[entity->slot];
        if (rank->style == STYLE_HIDDEN || !pool_alive(&world->pool, *entity)) continue;
        bool by_y = world->sorts_by_y[rank->key >> 32];
        ranked[count++] = (Ranked){by_y ? key_by_y(world, entity->slot) : rank->key, entity->slot};
    }
    return count;
}

// A stable radix sort that skips the bytes in which all keys agree. Returns the sorted list.
static const Ranked *sort(Ranked *from, Ranked *to, uint32_t count) {
    uint64_t differing = 0;
    bool sorted = true;
    for (uint32_t i = 1; i < count; i++) {
        differing |= from[i].key ^ from[0].key;
        sorted &= from[i - 1].key <= from[i].key;
    }
    for (int shift = 0; !sorted && differing >> shift; shift += 8) {
        if ((differing >> shift & 0xFF) == 0) continue;
        uint32_t starts[257] = {0};
        for (uint32_t i = 0; i < count; i++) starts[(from[i].key >> shift & 0xFF) + 1]++;
        for (int i = 1; i < 256; i++) starts[i] += starts[i - 1];
        for (uint32_t i = 0; i < count; i++) to[starts[from[i].key >> shift & 0xFF]++] = from[i];
        Ranked *emptied = from;
        from = to;
        to = emptied;
    }
    return from;
}

static void add_run(Cache *cache, DrawRun run) {
    DrawRun *last = cache->run_count ? &cache->runs[cache->run_count - 1] : NULL;
    if (last && !last->alike && !run.alike && last->layer == run.layer) {
        last->count += run.count;
    } else {
        cache->runs[cache->run_count++] = run;
    }
}

static void split_into_runs(const World *world, const Ranked *ranked, uint32_t count) {
    Cache *cache = world->cache;
    cache->run_count = 0;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        uint64_t style = world->ranks[ranked[first].slot].style;
        DrawRun run = {.first = first, .layer = layer_of(ranked[first].key), .consecutive = true};
        for (; end < count && layer_of(ranked[end].key) == run.layer; end++) {
            uint32_t slot = ranked[end].slot;
            if (world->ranks[slot].style != style) break;
            cache->slots[end] = slot;
            run.consecutive &= slot - ranked[first].slot == end - first;
        }
        run.count = end - first;
        run.alike = style != STYLE_SINGLE && run.count >= SHORTEST_ALIKE_RUN;
        add_run(cache, run);
    }
}

const Cache *order_of(const World *world) {
    Cache *cache = world->cache;
    if (!cache->order_stale) return cache;
    uint32_t count = collect(world, cache->ranked);
    split_into_runs(world, sort(cache->ranked, cache->spare, count), count);
    cache->order_stale = false;
    return cache;
}
