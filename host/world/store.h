// The fields of the world. Private to world/ and particles/. All arrays are indexed by slot.
#pragma once

#include "core/name_map.h"
#include "core/pool.h"
#include "core/range.h"
#include "physics/convex.h"
#include "physics/query.h"
#include "world/follow.h"
#include "world/grid.h"
#include "world/query.h"
#include "world/slot_set.h"

// What every step walks, one array of floats each. A free slot stands still and has no edge.
typedef enum {
    COLUMN_X, // Of an entity with a body: as of the latest step.
    COLUMN_Y,
    COLUMN_LAST_X,
    COLUMN_LAST_Y,
    COLUMN_VX,
    COLUMN_VY,
    COLUMN_RATE,   // 1 if the velocity applies, else 0.
    COLUMN_MARGIN, // How far inside the bounds its edge acts. -INFINITY: never.
    COLUMN_COUNT
} Column;

// Who takes part in what, so that an unused feature costs nothing.
typedef enum {
    SET_ENABLED, // Its own setting.
    SET_VISIBLE, // Its own setting.
    SET_ACTIVE,  // It and all its ancestors are enabled.
    SET_SHOWN,   // Active, and it and all its ancestors are visible.
    SET_CARRIED, // A body or a parent decides where it is.
    SET_BODY,
    SET_TURNING,
    SET_MORTAL,
    SET_LEAVING,
    SET_SEEKING,
    SET_APART,
    SET_ANIMATED,
    SET_BOXED,
    SET_SLICED, // It has a hit box.
    SET_WALLED,
    SET_PLACED, // It is walled, and has not moved since it was put where it is.
    SET_NOTED,  // See world_note_end.
    SET_COUNT
} SetName;

// The rest of an entity's state. It is summed as bytes, so it has no padding.
typedef struct {
    uint64_t serial;
    Handle body;
    uint32_t parent, first_child, next_sibling, previous_sibling; // Slots, or NO_SLOT.
    float angle, last_angle, spin;
    Vec2 scale;
    float radius;
    double lifetime;
    Seek seek;
    uint32_t edge, reports;
} Entity;

_Static_assert(sizeof(Entity) == 96, "an Entity has no padding");

enum { STYLE_HIDDEN, STYLE_SINGLE };

// All that the order of drawing depends on.
typedef struct {
    uint64_t key;   // The layer above the depth.
    uint64_t style; // One of the above, or a hash that is equal for entities that look alike.
} DrawRank;

typedef struct {
    uint32_t first, count; // In the order's slots.
    int layer;
    bool alike;       // They differ only in position.
    bool consecutive; // Each slot is the one after the last.
} DrawRun;

typedef struct {
    uint64_t key : 43, slot : 21;
} Ranked;

_Static_assert(WORLD_MAX_ENTITIES <= 1 << 21 && 2 * WORLD_MAX_LAYER < 1 << 11,
               "a Ranked holds both");

#define SHORTEST_ALIKE_RUN 32 // Fewer are not worth a draw call of their own.

// Within a layer, at least every other run is one of entities that look alike.
static inline size_t most_runs(size_t slots) {
    return MIN(slots, 2 * (slots / SHORTEST_ALIKE_RUN + WORLD_MAX_LAYER) + 1);
}

#define RECENT_MOVES 64

// What is worked out on demand, also through a const World. It is no part of the simulation, and
// has room for every slot, so using it cannot fail.
typedef struct {
    bool order_stale;
    Ranked *ranked, *spare;
    uint32_t *slots; // Back to front.
    DrawRun *runs;
    uint32_t run_count;

    bool grid_ready;
    size_t scanned; // Entities that queries have looked at one by one since the latest step.
    Grid grid;      // The active entities as they were.
    SlotSet loose;  // Those for which the grid does not speak.
    SlotSet late;   // Those that it has as latecomers.
    SlotSet found;
    uint32_t moved[RECENT_MOVES]; // The latest since a query, in a ring.
    uint32_t moved_count;
} Cache;

typedef struct {
    Handle first, second;
} EntityPair;

typedef struct {
    Tag first, second;
    OverlapPhase phase;
    ARRAY(EntityPair) pairs; // As of the latest step, sorted.
} Watch;

typedef struct {
    uint64_t key; // By which a list of them is sorted.
    EntityPair pair;
    uint32_t watch;
    float time; // The share of the tick after which they touched.
} PairHit;

// A straight move within a tick, of which the share `until` was made.
typedef struct {
    uint32_t slot;
    Vec2 from, to;
    float until;
} Stride;

typedef struct {
    Handle entity;
    const char *reason;
} Leaver;

typedef struct {
    Handle entity;
    CastHit hit;
} WallHit;

struct World {
    const struct Assets *assets;
    const struct Physics *physics;
    Rect bounds;
    bool wide;

    Pool pool;
    size_t capacity; // Slots in each array: a multiple of 64.
    float *columns[COLUMN_COUNT];
    SlotSet sets[SET_COUNT];
    Entity *entities;
    Look *looks;
    Playback *playbacks;
    DrawRank *ranks;
    // These have room for every slot only once an entity needs them.
    ARRAY(Collider) colliders;
    ARRAY(float) remainders[2];
    uint32_t steps;
    NameMap slice_names;
    ARRAY(Handle) ended; // With room for all that are noted.
    uint64_t serial;
    ARRAY(Handle) by_age; // Oldest first, with some that have died.

    NameMap tag_numbers;
    const char *tag_names[WORLD_MAX_TAGS];
    SlotSet tags[WORLD_MAX_TAGS];
    uint32_t tag_generations[WORLD_MAX_TAGS];
    int tag_count;

    bool sorts_by_y[2 * WORLD_MAX_LAYER + 1];
    int sorted_layers;

    Pool watch_pool;
    ARRAY(Watch) watches;
    // Scratch for a step.
    ARRAY(PairHit) new_pairs, reports;
    ARRAY(Stride) detours; // The moves that an edge cut short.
    ARRAY(Leaver) leavers;
    ARRAY(WallHit) wall_hits;
    ARRAY(uint64_t) heard; // A hash set of the latest step's pairs that a handler has heard of.
    Grid grid;             // Scratch for a step.

    Followed followed;
    Cache *cache;
};

static inline uint32_t slot_end(const World *world) { return (uint32_t)world->pool.slots.count; }

static inline bool is_in(const World *world, SetName set, uint32_t slot) {
    return slot_set_has(&world->sets[set], slot);
}

static inline Handle entity_at(const World *world, uint32_t slot) {
    return slot == NO_SLOT ? (Handle){0} : pool_handle(&world->pool, slot);
}

static inline EventValue entity_value(const World *world, uint32_t slot) {
    return event_handle(WORLD_ENTITY_TYPE, entity_at(world, slot));
}

static inline uint32_t next_active(const World *world, const SlotSet *set, uint32_t from) {
    return slot_set_next(set, &world->sets[SET_ACTIVE], from, slot_end(world));
}

// Visits the active entities of a set, which may change meanwhile.
// NOLINTBEGIN(bugprone-macro-parentheses): `slot` is a name.
#define EACH_ACTIVE(slot, world, set)                                                              \
    for (uint32_t slot = next_active(world, set, 0); slot != NO_SLOT;                              \
         slot = next_active(world, set, slot + 1))
// NOLINTEND(bugprone-macro-parentheses)

// The same, but quicker, for a set in which only the present slot may change. `break` does not
// leave it. NOLINTBEGIN(bugprone-macro-parentheses): `slot` is a name.
#define EACH_ACTIVE_UNCHANGED(slot, world, set)                                                    \
    for (uint32_t word = 0, slot; word < slot_set_words(slot_end(world)); word++)                  \
        for (uint64_t bits = (set)->words[word] & (world)->sets[SET_ACTIVE].words[word];           \
             bits && (slot = word * 64 + (uint32_t)__builtin_ctzll(bits), true); bits &= bits - 1)
// NOLINTEND(bugprone-macro-parentheses)

static inline Vec2 column_pair(const World *world, Column x, uint32_t slot) {
    return (Vec2){world->columns[x][slot], world->columns[x + 1][slot]};
}

static inline void set_column_pair(World *world, Column x, uint32_t slot, Vec2 value) {
    world->columns[x][slot] = value.x;
    world->columns[x + 1][slot] = value.y;
}

// Of an entity with no body, relative to its parent.
static inline EntityPose pose_between(const World *world, uint32_t slot, float alpha) {
    const Entity *entity = &world->entities[slot];
    Vec2 last = column_pair(world, COLUMN_LAST_X, slot);
    return (EntityPose){vec2_lerp(last, column_pair(world, COLUMN_X, slot), alpha),
                        lerp(entity->last_angle, entity->angle, alpha), entity->scale};
}

// Where it is in the world, as of the latest tick.
static inline Vec2 position_of(const World *world, uint32_t slot) {
    if (!is_in(world, SET_CARRIED, slot)) return column_pair(world, COLUMN_X, slot);
    return world_pose(world, entity_at(world, slot), 1).position;
}

static inline Circle circle_of(const World *world, uint32_t slot) {
    Vec2 position = position_of(world, slot);
    return (Circle){position.x, position.y, world->entities[slot].radius, slot};
}

static inline bool reserve_remainders(World *world) {
    return ARRAY_RESERVE(&world->remainders[0], world->capacity) &&
           ARRAY_RESERVE(&world->remainders[1], world->capacity);
}

static inline bool is_shaped(const World *world, uint32_t slot) {
    return is_in(world, SET_BOXED, slot) || is_in(world, SET_SLICED, slot);
}

// It bounces when its circle touches the bounds, and wraps or goes when the circle has left them.
static inline float edge_margin(const Entity *entity) {
    return entity->edge == EDGE_BOUNCE ? entity->radius : -entity->radius;
}

// Each fails, naming `what`, for a value past WORLD_MAX_VALUE; a size may not be negative.
bool world_check_value(const char *what, float value, Error *err);
bool world_check_pair(const char *what, Vec2 value, Error *err);
bool world_check_size(const char *what, float value, Error *err);
bool check_look(const Look *look, Error *err);
bool check_seek(const Seek *seek, Error *err);

// A child's pose in the world, given its parent's.
EntityPose pose_within(EntityPose parent, EntityPose child);

// Steps through a pool's live handles.
static inline bool next_live(const Pool *pool, uint32_t *cursor, Handle *out) {
    while (*cursor < pool->slots.count) {
        uint32_t slot = (*cursor)++;
        if (!pool_slot_live(pool, slot)) continue;
        *out = pool_handle(pool, slot);
        return true;
    }
    return false;
}

// Works out again all that follows from an entity's settings: its rate, margin and rank.
void entity_refresh(World *world, uint32_t slot);
// The same for it and its descendants, with whether they are active and shown.
void family_refresh(World *world, uint32_t slot);
void family_link(World *world, uint32_t slot, uint32_t parent);
void family_unlink(World *world, uint32_t slot);
bool family_check_room(const World *world, uint32_t parent, int generations, Error *err);

// Keeps the pose of an entity's body, or lets go of a body that has been destroyed.
void body_follow(World *world, uint32_t slot);
// The entity's body, if it has one that is alive.
Handle body_of(const World *world, uint32_t slot);
void playback_start(World *world, uint32_t slot);
void rank_refresh(World *world, uint32_t slot);
// The cache, with its order brought up to date.
const Cache *order_of(const World *world);

// collider.c
bool collider_check(const Collider *collider, Error *err);
// Makes room for it, and replaces the name with the world's own copy.
bool collider_prepare(World *world, Collider *collider, Error *err);
void collider_store(World *world, uint32_t slot, const Collider *collider);
Probe solid_of(const World *world, uint32_t slot, EntityPose pose); // Its box, or else its circle.
// What overlaps and queries find. False if its frame lacks its hit box.
bool hit_shape_of(const World *world, uint32_t slot, EntityPose pose, Convex *out);
float shape_reach(const World *world, uint32_t slot); // Of its box or hit box, from its position.

static inline Circle outer_circle_of(const World *world, uint32_t slot) {
    Circle circle = circle_of(world, slot);
    if (UNLIKELY(world->colliders.capacity) && is_shaped(world, slot))
        circle.radius = shape_reach(world, slot);
    return circle;
}

// Puts it somewhere with no way there.
void entity_place(World *world, uint32_t slot, Vec2 position);
// Has it removed at the end of the step.
void entity_leave(World *world, uint32_t slot, const char *reason);

// The parts of a step.
void step_walls(World *world);
void report_walls(World *world, EventQueue *events);
void step_seekers(World *world, struct Physics *physics, float dt);
void step_keep_apart(World *world, float dt);
void step_animations(World *world, float dt, EventQueue *events);
bool step_overlaps(World *world, EventQueue *events); // Whether it reported any.
