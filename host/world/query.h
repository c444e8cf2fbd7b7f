// Tags, and finding entities by tag and place. An entity's extent is its hit box, or else its box,
// its circle or a point. Disabled entities are never found. No result depends on earlier queries.
#pragma once

#include "world/world.h"

#define WORLD_MAX_WATCHES 1024
#define WORLD_MAX_OVERLAPS EVENTS_MAX // Pairs that one watch follows at once.

typedef int Tag; // From 0, in order of first use until all have been used.

enum {
    TAG_ANY = -1,
    TAG_UNKNOWN = -2, // No entity has it.
};

// Puts the name's tag in `tags[count]`. At the limit, a new name takes over a tag that no entity
// has, that no watch names, and that is not among the `count` before it.
bool world_define_tag(World *world, const char *name, Tag *tags, int count, Error *err);
// Rises each time the tag passes to another name.
uint32_t world_tag_generation(const World *world, Tag tag);
Tag world_find_tag(const World *world, const char *name);
int world_tag_count(const World *world);
const char *world_tag_name(const World *world, Tag tag);
void world_set_tag(World *world, Handle entity, Tag tag, bool present);
bool world_has_tag(const World *world, Handle entity, Tag tag);
uint32_t world_count_tagged(const World *world, Tag tag);

// Entities are numbered as they are spawned: one's serial is below this from then on.
uint64_t world_serial(const World *world);
// Steps through those with the tag whose serial is below `before`. Start with `*cursor` at 0.
bool world_next_tagged(const World *world, Tag tag, uint64_t before, uint32_t *cursor, Handle *out);

// A rectangle grown by a radius: a circle when the rectangle is empty.
typedef struct {
    Rect rect;
    float radius;
} Area;

// Chooses the entities that touch the area, for world_next_found, until the next query or spawn.
void world_find(const World *world, Tag tag, Area area);
bool world_next_found(const World *world, uint32_t *cursor, Handle *out);

// The entity whose position is nearest, and at most `range` away; none if there is none.
Handle world_nearest(const World *world, Tag tag, Vec2 point, float range, Handle except);

typedef enum {
    OVERLAP_BEGIN,
    OVERLAP_STAY, // Each step, from the first.
    OVERLAP_END,  // Only if both are still alive.
} OverlapPhase;

extern const char *const world_overlap_phase_names[]; // By value, then NULL.

#define WORLD_WATCH_TYPE "ghost.OverlapWatch"

// From now on each step sends the internal event "entity_overlap" (watch, entity with `first`,
// entity with `second`). With one tag twice, each pair is sent once. Entities are swept along
// their paths, and events come in the order of the touches. While there are too many pairs, it
// sends "entity_overlap_limit" with the tags' names.
bool world_watch(World *world, Tag first, Tag second, OverlapPhase phase, Handle *out, Error *err);
// Whether to call the handler for such an event: if both are alive, or if that was so for an
// earlier event of the same pair in this step.
bool world_hear_overlap(World *world, Handle a, Handle b);
void world_unwatch(World *world, Handle watch); // Does nothing to a dead handle.
bool world_watch_alive(const World *world, Handle watch);
