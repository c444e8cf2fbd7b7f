// A query looks at each candidate in turn until, within one tick, that has cost more than a grid
// would. Both ways give the same answer.
#include "world/store.h"

#include <string.h>

#define FEW_CANDIDATES 64 // No grid beats looking at so few.
#define GRID_COST 4       // Of sorting an entity into the grid, in looks at one.

// Tags

static Tag find_unused_tag(const World *world, const Tag *held, int held_count) {
    bool used[WORLD_MAX_TAGS] = {0};
    for (int i = 0; i < held_count; i++) used[held[i]] = true;
    Handle handle;
    for (uint32_t cursor = 0; next_live(&world->watch_pool, &cursor, &handle);) {
        const Watch *watch = &world->watches.items[handle.slot];
        used[watch->first] = used[watch->second] = true;
    }
    for (Tag tag = 0; tag < world->tag_count; tag++) {
        if (!used[tag] && world->tags[tag].count == 0) return tag;
    }
    return TAG_UNKNOWN;
}

// A NameMap forgets nothing, so this makes a new one.
static bool rename_tag(World *world, Tag renamed, const char *name, Error *err) {
    NameMap *numbers = &world->tag_numbers, former = *numbers;
    *numbers = (NameMap){0};
    const char *names[WORLD_MAX_TAGS];
    for (Tag tag = 0; tag < WORLD_MAX_TAGS; tag++) {
        names[tag] =
            name_map_put(numbers, tag == renamed ? name : world->tag_names[tag], (uint32_t)tag);
        if (names[tag]) continue;
        name_map_free(numbers);
        *numbers = former;
        return error_out_of_memory(err);
    }
    name_map_free(&former);
    memcpy(world->tag_names, names, sizeof names);
    world->tag_generations[renamed]++;
    return true;
}

bool world_define_tag(World *world, const char *name, Tag *tags, int count, Error *err) {
    Tag *out = &tags[count];
    *out = world_find_tag(world, name);
    if (*out != TAG_UNKNOWN) return true;
    if (world->tag_count == WORLD_MAX_TAGS) {
        *out = find_unused_tag(world, tags, count);
        if (*out != TAG_UNKNOWN) return rename_tag(world, *out, name, err);
        return error_set(err, "tag '%s' is past the limit of %d different tags in use", name,
                         WORLD_MAX_TAGS);
    }
    uint64_t *words =
        region_alloc(region_of(world), slot_set_words(world->capacity), sizeof *words);
    const char *kept =
        words ? name_map_put(&world->tag_numbers, name, (uint32_t)world->tag_count) : NULL;
    if (!kept) {
        region_free(words);
        return error_out_of_memory(err);
    }
    *out = world->tag_count++;
    world->tag_names[*out] = kept;
    world->tags[*out].words = words;
    return true;
}

Tag world_find_tag(const World *world, const char *name) {
    uint32_t number;
    return name_map_get(&world->tag_numbers, name, &number) ? (Tag)number : TAG_UNKNOWN;
}

int world_tag_count(const World *world) { return world->tag_count; }

const char *world_tag_name(const World *world, Tag tag) { return world->tag_names[tag]; }

uint32_t world_tag_generation(const World *world, Tag tag) {
    return tag >= 0 ? world->tag_generations[tag] : 0;
}

void world_set_tag(World *world, Handle entity, Tag tag, bool present) {
    if (tag >= 0) slot_set_put(&world->tags[tag], entity.slot, present);
}

bool world_has_tag(const World *world, Handle entity, Tag tag) {
    return tag >= 0 && slot_set_has(&world->tags[tag], entity.slot);
}

static const SlotSet *members_of(const World *world, Tag tag) {
    static const SlotSet nobody = {0};
    if (tag == TAG_UNKNOWN) return &nobody;
    return tag == TAG_ANY ? &world->sets[SET_ACTIVE] : &world->tags[tag];
}

uint32_t world_count_tagged(const World *world, Tag tag) {
    const SlotSet *members = members_of(world, tag), *active = &world->sets[SET_ACTIVE];
    if (members->count == 0 || active->count == world->pool.live) return members->count;
    uint32_t count = 0;
    for (size_t i = 0; i < slot_set_words(slot_end(world)); i++) {
        count += (uint32_t)__builtin_popcountll(members->words[i] & active->words[i]);
    }
    return count;
}

uint64_t world_serial(const World *world) { return world->serial; }

static bool next_in(const World *world, const SlotSet *set, uint64_t before, uint32_t *cursor,
                    Handle *out) {
    uint32_t slot = next_active(world, set, *cursor);
    while (slot != NO_SLOT && world->entities[slot].serial >= before) {
        slot = next_active(world, set, slot + 1);
    }
    if (slot == NO_SLOT) return false;
    *cursor = slot + 1;
    *out = entity_at(world, slot);
    return true;
}

bool world_next_tagged(const World *world, Tag tag, uint64_t before, uint32_t *cursor,
                       Handle *out) {
    return next_in(world, members_of(world, tag), before, cursor, out);
}

// Places

// A body can be moved without the world knowing, so those that are carried stay out of the grid.
// So do hit boxes, which change with the picture.
static bool suits_grid(const World *world, uint32_t slot) {
    return !is_in(world, SET_CARRIED, slot) && !is_in(world, SET_SLICED, slot);
}

static void build_grid(const World *world) {
    Cache *cache = world->cache;
    const SlotSet *active = &world->sets[SET_ACTIVE], *carried = &world->sets[SET_CARRIED];
    if (!grid_reserve(&cache->grid, active->count)) return;
    // The disabled ones too, as use_grid takes all that are carried off the count of the loose.
    memcpy(cache->loose.words, carried->words, slot_set_words(slot_end(world)) * sizeof(uint64_t));
    cache->loose.count = carried->count;
    memset(cache->late.words, 0, slot_set_words(slot_end(world)) * sizeof(uint64_t));
    cache->late.count = cache->moved_count = 0;
    EACH_ACTIVE_UNCHANGED(slot, world, active) {
        if (suits_grid(world, slot))
            grid_add(&cache->grid, outer_circle_of(world, slot));
        else
            slot_set_put(&cache->loose, slot, true);
    }
    grid_sort(&cache->grid, 16);
    cache->grid_ready = true;
    cache->scanned = 0;
}

// A few moves between queries cost neither a new grid nor a look at each of them in every query.
static void file_recent_moves(const World *world) {
    Cache *cache = world->cache;
    for (uint32_t i = 0; i < MIN(cache->moved_count, RECENT_MOVES); i++) {
        uint32_t slot = cache->moved[i];
        if (!is_in(world, SET_ACTIVE, slot) || !suits_grid(world, slot) ||
            !grid_file_late(&cache->grid, outer_circle_of(world, slot)))
            continue;
        slot_set_put(&cache->loose, slot, false);
        slot_set_put(&cache->late, slot, true);
    }
    cache->moved_count = 0;
}

static bool use_grid(const World *world, const SlotSet *members) {
    Cache *cache = world->cache;
    if (members->count <= FEW_CANDIDATES) return false;
    if (cache->grid_ready) {
        file_recent_moves(world);
        cache->scanned +=
            cache->loose.count - MIN(cache->loose.count, world->sets[SET_CARRIED].count);
    } else {
        cache->scanned += members->count;
    }
    if (cache->scanned > (size_t)GRID_COST * world->sets[SET_ACTIVE].count) build_grid(world);
    return cache->grid_ready;
}

// Whether the grid's copy is of a member, and is still true.
static bool stands_for(const World *world, const SlotSet *members, const Circle *circle) {
    return slot_set_has(members, circle->slot) &&
           !slot_set_has(&world->cache->loose, circle->slot) &&
           !slot_set_has(&world->cache->late, circle->slot);
}

static bool next_late_member(const World *world, const SlotSet *members, LateSearch *search) {
    while (grid_next_late(search)) {
        world->cache->scanned++;
        if (slot_set_has(members, search->slot) && is_in(world, SET_ACTIVE, search->slot))
            return true;
    }
    return false;
}

// Room for rounding, so that the grid misses nothing that the exact test accepts.
static float slack(float size) { return 1e-3F + size * 1e-5F; }

static bool touches(Area area, Circle circle) {
    Rect rect = area.rect;
    float dx = circle.x - CLAMP(circle.x, rect.x, rect.x + rect.width);
    float dy = circle.y - CLAMP(circle.y, rect.y, rect.y + rect.height);
    float reach = area.radius + circle.radius;
    return dx * dx + dy * dy <= reach * reach;
}

static bool touches_shape(const World *world, Area area, uint32_t slot) {
    Convex shape;
    if (!hit_shape_of(world, slot, world_pose(world, entity_at(world, slot), 1), &shape))
        return false;
    Vec2 size = {area.rect.width, area.rect.height};
    Convex box = convex_box(size, area.radius);
    box = convex_shifted(&box, vec2_along((Vec2){area.rect.x, area.rect.y}, size, 0.5F));
    return convex_within(&box, &shape, 0);
}

static void find_one(const World *world, Area area, uint32_t slot) {
    if (touches(area, outer_circle_of(world, slot)) &&
        (!is_shaped(world, slot) || touches_shape(world, area, slot)))
        slot_set_put(&world->cache->found, slot, true);
}

static void find_in_grid(const World *world, const SlotSet *members, Area area) {
    Cache *cache = world->cache;
    Rect rect = area.rect;
    float reach = area.radius + cache->grid.reach;
    reach += slack(reach + fabsf(rect.x) + fabsf(rect.y) + rect.width + rect.height);
    GridSearch search =
        grid_search(&cache->grid, (Vec2){rect.x - reach, rect.y - reach},
                    (Vec2){rect.x + rect.width + reach, rect.y + rect.height + reach});
    for (LateSearch late = {.cells = search}; next_late_member(world, members, &late);)
        find_one(world, area, late.slot);
    while (grid_next_run(&search)) {
        for (const Circle *circle = search.first; circle < search.end; circle++) {
            if (touches(area, *circle) && stands_for(world, members, circle) &&
                (!is_shaped(world, circle->slot) || touches_shape(world, area, circle->slot))) {
                slot_set_put(&cache->found, circle->slot, true);
            }
        }
    }
}

void world_find(const World *world, Tag tag, Area area) {
    Cache *cache = world->cache;
    memset(cache->found.words, 0, slot_set_words(slot_end(world)) * sizeof(uint64_t));
    cache->found.count = 0;
    const SlotSet *members = members_of(world, tag), *rest = members;
    if (use_grid(world, members)) {
        find_in_grid(world, members, area);
        rest = &cache->loose;
    }
    EACH_ACTIVE(slot, world, rest) {
        if (slot_set_has(members, slot)) find_one(world, area, slot);
    }
}

bool world_next_found(const World *world, uint32_t *cursor, Handle *out) {
    return next_in(world, &world->cache->found, UINT64_MAX, cursor, out);
}

typedef struct {
    Vec2 point;
    uint32_t except, slot;
    float squared; // The distance of `slot`, or of the range while there is none.
} Closest;

// Of two that are equally near, the lower slot wins.
static void offer(Closest *closest, Circle circle) {
    Vec2 offset = {circle.x - closest->point.x, circle.y - closest->point.y};
    float squared = vec2_dot(offset, offset);
    bool better =
        squared < closest->squared || (squared == closest->squared && circle.slot < closest->slot);
    if (!better || circle.slot == closest->except) return;
    closest->squared = squared;
    closest->slot = circle.slot;
}

// Searches ever larger squares, until one holds all that could be nearer.
static void nearest_in_grid(const World *world, const SlotSet *members, Closest *closest) {
    const Grid *grid = &world->cache->grid;
    float reach = 1 / grid->cells_per_pixel, span = reach * (float)grid->side;
    while (true) {
        float padding = slack(reach + fabsf(closest->point.x) + fabsf(closest->point.y));
        GridSearch search = grid_search_around(grid, closest->point, reach + padding);
        if (reach >= span) search.columns = search.rows = grid->side;
        for (LateSearch late = {.cells = search}; next_late_member(world, members, &late);)
            offer(closest, circle_of(world, late.slot));
        while (grid_next_run(&search)) {
            for (const Circle *circle = search.first; circle < search.end; circle++) {
                if (stands_for(world, members, circle)) offer(closest, *circle);
            }
        }
        if (reach >= span || closest->squared <= reach * reach) return;
        reach *= 2;
    }
}

Handle world_nearest(const World *world, Tag tag, Vec2 point, float range, Handle except) {
    Closest closest = {point, world_alive(world, except) ? except.slot : NO_SLOT, NO_SLOT,
                       range * range};
    const SlotSet *members = members_of(world, tag), *rest = members;
    if (use_grid(world, members)) {
        nearest_in_grid(world, members, &closest);
        rest = &world->cache->loose;
    }
    EACH_ACTIVE(slot, world, rest) {
        if (slot_set_has(members, slot)) offer(&closest, circle_of(world, slot));
    }
    return entity_at(world, closest.slot);
}
