// The world: entities in flat arrays, which the host moves, animates, sorts and draws.
//
// Every function that takes an entity needs a live one, except world_alive and world_despawn. A
// child's position, angle, scale and velocity are relative to its parent. An entity owns its body,
// and the body owns the transform, so those that may reach a body borrow the physics manager.
#pragma once

#include "core/marks.h"
#include "core/region.h"
#include "render/render.h"
#include "tick/events.h"

#define WORLD_MAX_ENTITIES 2000000
#define WORLD_MAX_TAGS 256
#define WORLD_MAX_NESTING 32 // Ancestors of one entity.
#define WORLD_MAX_LAYER 1000 // Layers run from minus this to this.
#define WORLD_MAX_VALUE 1e9F // Of a coordinate, a speed, a size or a time.
#define WORLD_FAR                                                                                  \
    8192.0F // Past this coordinate, what a float cannot hold of a position is kept aside.

#define WORLD_ENTITY_TYPE "ghost.Entity"

typedef struct World World;
struct Assets;
struct Physics;

typedef struct {
    const struct Assets *assets;
    const struct Physics *physics;
    Rect bounds;
    bool scalar; // Uses no wide vector instructions. The results are the same.
} WorldDesc;

World *world_create(Region *region, const WorldDesc *desc, Error *err);
// One tick, after that of physics.
void world_step(World *world, struct Physics *physics, float dt, EventQueue *events);
uint64_t world_checksum(const World *world, uint64_t sum);
size_t world_memory(const World *world);             // Bytes.
void world_mark(const World *world, MarkSet *marks); // What entities show.

bool world_set_bounds(World *world, Rect bounds, Error *err);

// Entities

typedef enum { EDGE_NONE, EDGE_BOUNCE, EDGE_WRAP, EDGE_REMOVE } Edge;

extern const char *const world_edge_names[]; // By value, then NULL.

typedef enum { WALLS_NONE, WALLS_STOP, WALLS_SLIDE, WALLS_BOUNCE, WALLS_REMOVE } Walls;

extern const char *const world_walls_names[]; // By value, then NULL.

// What an entity has beside its circle. A zeroed one is nothing.
typedef struct {
    Vec2 box, box_offset; // It turns and is mirrored with the entity, but is not scaled.
    // For overlaps and queries: the slice of this name in the frame that the entity shows, or
    // without an image its nearest ancestor. The name is copied.
    const char *hit_box;
    Walls walls; // What it does at static and kinematic bodies, unless it is carried.
    uint16_t ignored_layers;
} Collider;

typedef enum { LOOK_NONE, LOOK_IMAGE, LOOK_ANIMATION, LOOK_MESH, LOOK_LABEL } LookKind;

// How an entity is drawn.
typedef struct {
    LookKind kind;
    Image image;   // LOOK_IMAGE.
    Handle handle; // The animation, the mesh or the label.
    Handle shader; // None: the pen's.
    Blend blend;   // BLEND_ALPHA: the pen's.
    Color color;
    float extra[4]; // The shader's `ghost_extra`.
    Vec2 origin;    // Without one, the sheet's is used, or else the centre.
    bool has_origin;
    float yaw, pitch; // Of a mesh.
    int layer;        // Higher is in front.
    float depth;      // Within a layer, higher is behind. Of equals the newer is in front.
} Look;

typedef struct {
    Vec2 position;
    float angle;
    Vec2 scale;
} EntityPose;

typedef struct {
    Handle target; // None: `point`. When the target is destroyed, the seeker carries straight on.
    Vec2 point;
    float speed;
    float acceleration; // The most that the velocity changes in a second. 0: it turns at once.
} Seek;

// Internal events that an entity may ask for. The first value of each is the entity.
enum {
    // "entity_leaving", with "lifetime", "edge" or "wall": it lives until the start of the next
    // step.
    // It is also sent unasked, so that the entity's other events find it alive.
    REPORT_LEAVING = 1,
    REPORT_FRAME = 2, // "entity_frame", with the step counted from 1.
    REPORT_PASS = 4,  // "entity_pass", with the animation: it reached its end, looping or not.
    REPORT_WALL = 8,  // "entity_wall", with the body, the point and the normal.
};

typedef struct {
    EntityPose pose;
    Vec2 velocity;
    float spin;
    Handle parent;
    Handle body; // The entity takes it over; `pose` then gives only the scale.
    Look look;
    Seek seek; // Used if it has a target.
    Edge edge;
    float radius;
    Collider collider;
    float lifetime; // Seconds. INFINITY: no end.
    bool keep_apart, enabled, visible;
    unsigned reports;
} EntityDesc;

EntityDesc entity_desc_default(void);
// On failure the body is still the caller's.
bool world_spawn(World *world, struct Physics *physics, const EntityDesc *desc, Handle *out,
                 Error *err);
// Destroys an entity with its descendants and bodies. Does nothing to a dead handle.
void world_despawn(World *world, struct Physics *physics, Handle entity);
bool world_alive(const World *world, Handle entity);
// From now on its end is noted. The second gives the latest that has ended, or none, until the
// third.
bool world_note_end(World *world, Handle entity, Error *err);
Handle world_ended(const World *world);
void world_forget_ended(World *world);
uint32_t world_count(const World *world);
// Steps through the entities. Start with `*cursor` at 0.
bool world_next(const World *world, uint32_t *cursor, Handle *out);

// `alpha` runs from 0, the previous tick, to 1, the latest.
EntityPose world_local_pose(const World *world, Handle entity, float alpha);
EntityPose world_pose(const World *world, Handle entity,
                      float alpha); // With its ancestors applied.
// One number of the local pose or the velocity. False if the entity is dead or has a body.
typedef enum { ENTITY_X, ENTITY_Y, ENTITY_ANGLE, ENTITY_VX, ENTITY_VY } EntityNumber;
bool world_read(const World *world, Handle entity, EntityNumber which, float alpha, double *out);
// What to add to the position of an entity with no parent. Zero unless it is past WORLD_FAR.
Vec2 world_remainder(const World *world, Handle entity);
// For one that has just been put at these numbers as floats.
void world_refine_position(World *world, Handle entity, double x, double y);
Collider world_collider(const World *world, Handle entity);
// The bounds of what overlaps and queries find of it. False if its frame lacks its hit box.
bool world_hit_bounds(const World *world, Handle entity, float alpha, Rect *out);
Vec2 world_velocity(const World *world, Handle entity);
const Look *world_look(const World *world, Handle entity); // Lasts until the next spawn.

typedef struct {
    Handle parent, body, target; // None if there is none, or it has been destroyed.
    Edge edge;
    float spin, radius, lifetime;
    bool keep_apart;
    bool enabled, visible; // Its own settings: an ancestor's may still stop or hide it.
} EntityInfo;

EntityInfo world_info(const World *world, Handle entity);
// The first child, and the child after `entity`. None at the end.
Handle world_first_child(const World *world, Handle entity);
Handle world_next_sibling(const World *world, Handle entity);

// Position and angle snap: they are not interpolated from where they were.
bool world_set_position(World *world, struct Physics *physics, Handle entity, Vec2 position,
                        Error *err);
bool world_set_angle(World *world, struct Physics *physics, Handle entity, float angle, Error *err);
bool world_set_velocity(World *world, struct Physics *physics, Handle entity, Vec2 velocity,
                        Error *err);
bool world_set_spin(World *world, struct Physics *physics, Handle entity, float spin, Error *err);
bool world_set_scale(World *world, Handle entity, Vec2 scale, Error *err);
bool world_set_radius(World *world, Handle entity, float radius, Error *err);
bool world_set_collider(World *world, Handle entity, const Collider *collider, Error *err);
bool world_set_lifetime(World *world, Handle entity, float seconds, Error *err);
void world_set_edge(World *world, Handle entity, Edge edge);
// Another animation than the present one starts from its beginning.
bool world_set_look(World *world, Handle entity, const Look *look, Error *err);
// A disabled entity, with its descendants, stands still, is not drawn and is found by no query.
void world_set_enabled(World *world, struct Physics *physics, Handle entity, bool enabled);
void world_set_visible(World *world, Handle entity, bool visible);
// The entity stays where it is in the world. `parent` may be none.
bool world_set_parent(World *world, Handle entity, Handle parent, Error *err);

// Crowds

bool world_seek(World *world, Handle entity, const Seek *seek, Error *err);
void world_stop_seeking(World *world, Handle entity);
// Those that keep apart push each other until their circles no longer overlap.
void world_set_keep_apart(World *world, Handle entity, bool keep_apart);

// Animation. The step sends "animation_end" (entity, animation) when one that does not loop ends,
// and "animation_event" (entity, name) at a step that the sheet has named.

typedef struct {
    uint32_t step;
    float time;  // Seconds into the step.
    float speed; // 1 is the sheet's own.
    bool loop, finished;
    bool started; // The first step has been announced.
} Playback;

// Shows an animation from its beginning.
bool world_play(World *world, Handle entity, Handle animation, float speed, bool loop, Error *err);
bool world_set_animation_speed(World *world, Handle entity, float speed, Error *err);
const Playback *world_playback(const World *world, Handle entity);
// The image that it shows now, from its animation if it has one. IMAGE_NONE if there is none.
Image world_image(const World *world, Handle entity);
