// Rigid bodies and their shapes. Joints are in physics/joint.h, casts and queries in
// physics/query.h, and outlines for debugging in physics/outline.h.
//
// Units are pixels, seconds and radians. A square of PHYSICS_METRE pixels at density 1 has mass 1.
// Every value is checked here, so no call can harm the solver. A function that fails fills `err`
// and changes nothing. A dead handle fails a mutator and reads as zeros.
#pragma once

#include "core/error.h"
#include "core/geometry.h"
#include "core/region.h"
#include "tick/events.h"

#define PHYSICS_METRE 64.0f
#define PHYSICS_MAX_COORDINATE 4e6f // A body stops there, and a dynamic one is disabled.
#define PHYSICS_MIN_SIZE 0.1f
#define PHYSICS_MAX_SIZE 1e6f
// Gravity, forces and collisions take a body to this speed at most.
#define PHYSICS_MAX_SPEED 7680.0f
// The most that may be asked for. Past PHYSICS_MAX_SPEED, a tick is cut into more steps.
#define PHYSICS_TOP_SPEED (8 * PHYSICS_MAX_SPEED)
#define PHYSICS_TOP_SPIN 360.0f
#define PHYSICS_MAX_GRAVITY 1e6f
#define PHYSICS_MIN_MASS 1e-4f
#define PHYSICS_MAX_MASS 1e6f
#define PHYSICS_HIT_SPEED 64.0f // A slower impact sends no contact_hit.

enum {
    PHYSICS_MAX_BODIES = 250000,
    PHYSICS_MAX_PARTS = 1000000, // Convex pieces and chain edges, over all shapes.
    PHYSICS_MAX_JOINTS = 100000,
    PHYSICS_MAX_ATTACHED = 4096, // Shapes, and joints, of a dynamic body: each change reweighs all.
    PHYSICS_MAX_POLYGON_POINTS = 4096,
    PHYSICS_MAX_CHAIN_POINTS = 250000,
    PHYSICS_MAX_CROWD = 500, // Bodies that are placed at once and would all touch each other.
    PHYSICS_MAX_LOOSE_CROWD = 3000, // The same, if they ignore each other or lie on one spot.
    PHYSICS_MAX_LAYERS = 16,
    PHYSICS_MAX_LAYER_NAME = 31,
    PHYSICS_MAX_THREADS = 8,
};

// The events of a step. Each starts with two bodies, of the type PHYSICS_BODY_TYPE. A begin and a
// hit go on with x, y, the normal from the first body to the second, and the speed of approach.
// Two bodies have one contact however many of their shapes touch, sensors included.
#define PHYSICS_BODY_TYPE "ghost.Body"
#define PHYSICS_CONTACT_BEGIN "contact_begin"
#define PHYSICS_CONTACT_END "contact_end" // Either body may be dead.
#define PHYSICS_CONTACT_HIT "contact_hit"
// Internal, with a message. Nothing was simulated, because of PHYSICS_MAX_CROWD.
#define PHYSICS_REFUSED "physics_refused"

typedef struct Physics Physics;

typedef uint16_t Layers; // One bit for each named collision layer.
enum { LAYER_DEFAULT = 1, LAYERS_ALL = 0xFFFF };

// What a shape is made of. Start from physics_default_material.
typedef struct {
    float density, friction, bounce;
    Layers layer, collides_with; // Two shapes meet if each collides with the other's layer.
    bool sensor;                 // Reports contact, and blocks nothing.
    bool one_way;                // Blocks only what comes from above, in the body's own frame.
} Material;

typedef enum {
    SHAPE_CIRCLE,
    SHAPE_BOX,
    SHAPE_CAPSULE,
    SHAPE_POLYGON, // Convex or not, in either winding.
    SHAPE_SEGMENT,
    SHAPE_CHAIN, // Joined edges, with no seam to catch on.
} ShapeKind;

extern const char *const shape_kind_names[]; // By kind, then NULL.

// What lies behind a one-sided chain. A body's solid chains must add up to closed outlines.
typedef enum { FILL_NONE, FILL_SOLID, FILL_OVERLAPPING } ChainFill;

typedef struct {
    ShapeKind kind;
    Material material;
    Vec2 offset; // From the body's origin.
    float angle;
    float radius;       // Circle.
    Vec2 size;          // Box and capsule. A capsule is round at the ends of its longer side.
    const Vec2 *points; // Polygon, segment and chain. They are copied.
    size_t point_count;
    bool loop; // Chain: the last point joins the first.
    // Chain: an edge that runs left to right blocks only from above, so a loop that runs
    // clockwise on the screen keeps things out. It costs half as much.
    bool one_sided;
    // Open chain: the first and last points only say how a neighbouring chain goes on.
    bool ghost_ends;
    ChainFill fill; // Solid: queries find the inside, and bodies are moved out of it.
} ShapeDesc;

typedef enum {
    BODY_DYNAMIC,
    BODY_STATIC,
    BODY_KINEMATIC,
    BODY_CHARACTER, // Falls, walks and slides at its velocity. It has a solid shape.
} BodyType;

extern const char *const body_type_names[]; // By type, then NULL.

// What can be changed about a body at any time.
typedef struct {
    BodyType type;
    float mass; // 0: from the shapes' densities.
    float damping, angular_damping;
    float gravity_scale;
    float max_speed;   // Below PHYSICS_TOP_SPEED, greater speeds are cut to it.
    float max_slope;   // Character: the steepest ground. 0: there is no ground, only walls.
    float step_height; // Character.
    float corner_slip; // Character: how far it moves aside to pass a corner.
    bool fixed_rotation, bullet;
    bool sleep;   // May stop being simulated while at rest.
    bool enabled; // Otherwise it keeps its state, but neither moves nor is found.
} BodySettings;

// Start from physics_default_body.
typedef struct {
    BodySettings settings;
    Vec2 position, velocity;
    float angle, spin;
    const ShapeDesc *shapes;
    size_t shape_count;
    Handle owner; // Kept for the caller: the body's entity.
} BodyDesc;

// Where a character stood after the last step.
typedef struct {
    Handle ground; // {0} in the air.
    Vec2 ground_normal;
    int wall; // The side on which it touches a wall: -1, 0 or 1.
    bool on_ceiling;
    bool crushed; // It has no room.
} Footing;

const char *physics_solver_name(void); // "Box2D 3.1.1"
Material physics_default_material(void);
bool physics_check_material(const Material *material, Error *err);
BodyDesc physics_default_body(void);

// The region may not be NULL. Erasing it ends the manager and its solver.
Physics *physics_create(Region *region, Error *err);
// Call the first just before region_save, and the second just after region_restore. Saving fails
// if Ghost was built with a Box2D that keeps its state out of reach.
bool physics_save(Physics *physics, Error *err);
void physics_restore(Physics *physics);
// Call it once a tick, also when `dt` is 0. It pushes the contact events.
void physics_step(Physics *physics, float dt, EventQueue *events);
uint64_t physics_checksum(const Physics *physics, uint64_t sum);

Vec2 physics_gravity(const Physics *physics);
bool physics_set_gravity(Physics *physics, Vec2 gravity, Error *err);
// Results do not depend on the count. It uses at most one for each processor, and Box2D 2.4 one.
bool physics_set_threads(Physics *physics, int count, Error *err);
int physics_threads(const Physics *physics); // Depends on the machine, so it is not for scripts.

// The bit of a layer, which is named on first use.
bool physics_name_layer(Physics *physics, const char *name, Layers *out, Error *err);
Layers physics_find_layer(const Physics *physics, const char *name); // 0 if there is none.
const char *physics_layer_name(const Physics *physics, Layers layer);

// Bodies.
bool physics_add_body(Physics *physics, const BodyDesc *desc, Handle *out, Error *err);
// Its shapes and joints go with it. Does nothing to a dead handle.
void physics_remove_body(Physics *physics, Handle body);
bool physics_body_alive(const Physics *physics, Handle body);
size_t physics_body_count(const Physics *physics);
// The live body after `body` in slot order: start with {0}, and stop at {0}.
Handle physics_next_body(const Physics *physics, Handle body);

// `alpha` is 1 for the present, and less for part of the way from the tick before.
Vec2 physics_position(const Physics *physics, Handle body, float alpha);
float physics_angle(const Physics *physics, Handle body, float alpha); // From -PI to PI.
Vec2 physics_velocity(const Physics *physics, Handle body);
float physics_spin(const Physics *physics, Handle body);
float physics_mass(const Physics *physics, Handle body);
float physics_inertia(const Physics *physics, Handle body); // About the centre of mass.
bool physics_awake(const Physics *physics, Handle body);
BodySettings physics_settings(const Physics *physics, Handle body);
Footing physics_footing(const Physics *physics, Handle body);
Handle physics_owner(const Physics *physics, Handle body);

void physics_set_owner(Physics *physics, Handle body, Handle owner);
bool physics_configure(Physics *physics, Handle body, const BodySettings *settings, Error *err);
void physics_set_enabled(Physics *physics, Handle body, bool enabled);
void physics_wake(Physics *physics, Handle body);
// These two snap: nothing is drawn between the old place and the new.
bool physics_set_position(Physics *physics, Handle body, Vec2 position, Error *err);
bool physics_set_angle(Physics *physics, Handle body, float angle, Error *err);
// Takes a kinematic body there in the course of the next step. `angle` may be NULL.
bool physics_move_to(Physics *physics, Handle body, Vec2 position, const float *angle, Error *err);
// A static body ignores these two.
bool physics_set_velocity(Physics *physics, Handle body, Vec2 velocity, Error *err);
bool physics_set_spin(Physics *physics, Handle body, float spin, Error *err);
// Only dynamic bodies and characters feel these. `at` is a point in the world, or NULL for the
// centre of mass. A force or a torque lasts for the next step.
bool physics_impulse(Physics *physics, Handle body, Vec2 impulse, const Vec2 *at, Error *err);
bool physics_angular_impulse(Physics *physics, Handle body, float impulse, Error *err);
bool physics_force(Physics *physics, Handle body, Vec2 force, const Vec2 *at, Error *err);
bool physics_torque(Physics *physics, Handle body, float torque, Error *err);
// Lets the body fall through the one-way platforms that it stands on.
void physics_drop_through(Physics *physics, Handle body);

// Shapes. Replacing shapes of one body between two steps neither ends nor begins a contact that
// goes on, so a map should be one static body.
bool physics_add_shape(Physics *physics, Handle body, const ShapeDesc *desc, Handle *out,
                       Error *err);
void physics_remove_shape(Physics *physics, Handle shape); // Does nothing to a dead handle.
bool physics_shape_alive(const Physics *physics, Handle shape);
// The shape of `body` that was added after `shape`: start with {0}, and stop at {0}.
Handle physics_next_shape(const Physics *physics, Handle body, Handle shape);
Handle physics_shape_body(const Physics *physics, Handle shape);
ShapeKind physics_shape_kind(const Physics *physics, Handle shape);
Material physics_material(const Physics *physics, Handle shape);
bool physics_set_material(Physics *physics, Handle shape, const Material *material, Error *err);

// Contacts: those that have begun and not ended.
bool physics_touching(const Physics *physics, Handle a, Handle b);
// Writes up to `capacity` of the bodies that `body` touches, and returns how many there are.
size_t physics_contacts(const Physics *physics, Handle body, Handle *out, size_t capacity);
// Says that a begin of the last step was delivered. If a body is removed before the next step,
// only those of its new contacts that were delivered get an end.
void physics_begin_delivered(Physics *physics, Handle a, Handle b);
