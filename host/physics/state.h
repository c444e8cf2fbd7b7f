// The fields of the physics manager. Private to physics/. Lengths are pixels.
//
// This side holds the whole description of every body, shape and joint, and the solver holds a
// copy of those that are enabled. So a change that the solvers handle differently, such as of a
// body's type, is made by taking the copy out and putting a new one in.
#pragma once

#include "core/pool.h"
#include "core/range.h"
#include "physics/convex.h"
#include "physics/query.h"

#define NO_SLOT UINT32_MAX
#define TOUCH_MARGIN 1.0f      // Solid shapes this close have not parted.
#define ONE_WAY_TOLERANCE 2.0f // How far into a one-way shape a body still counts as above it.

// A convex piece of a shape, or one edge of a chain. Its address is its tag in the solver.
typedef struct {
    Convex convex; // In the body's frame. An edge keeps its neighbours as points 2 and 3.
    uint32_t body, shape;
    bool edge;    // Of a chain: it faces along its first normal only.
    bool back;    // An edge that is the other side of an earlier one.
    uint32_t run; // How many parts from here make one piece of the solver; 0 inside a piece.
    SolverId piece;
    int entry; // In the solver's index, which has the solid parts of static bodies.
} Part;

typedef struct {
    Part *parts;
    uint32_t part_count;
    uint32_t body;
    uint32_t previous, next; // Among the body's shapes.
    ShapeKind kind;
    ChainFill fill;
    Material material;
} Shape;

// What physics_move_to asked of a body.
typedef struct {
    Pose goal;
    bool pending, turns;
    bool moved, turned; // The last step gave it a velocity, or a spin, that is not to last.
} Errand;

// The shape that a character is being crushed by, and the way in which it pushes.
typedef struct {
    Handle shape;
    Vec2 normal;
} Press;

typedef struct {
    Pose pose;
    Pose previous;      // Before the step `moved_in`.
    uint32_t moved_in;  // The last step that moved it.
    uint32_t listed_in; // The last step whose `moved` list has or will have it.
    SolverId id;        // 0 while it is disabled.
    bool round;
    BodySettings settings;
    uint32_t first_contact, contact_count;
    uint32_t static_contacts;  // Those that began with a static body.
    float top_speed, top_spin; // What was asked for, while that is past the usual limits. Or 0.
    uint32_t first_shape, last_shape, shape_count, part_count, sensor_count;
    uint32_t first_joint, joint_count;
    uint32_t sensing_index, character_index; // Its places in those lists, or NO_SLOT.
    float mass, inertia;
    Vec2 center;   // Of mass, in its own frame.
    Motion motion; // Only of a character or a disabled body: the solver has that of the rest.
    Vec2 force;
    float torque;
    bool pushed; // It is in the `pushed` list.
    double drop_until;
    Vec2 drop_from;
    Footing footing;
    Press press;
    Errand errand;
    Handle owner;
    bool attended, newcomer; // It is in those lists.
    bool creeping;           // It was given a speed at which the solver would put it to sleep.
    bool loose;              // It is in the `crowd` list, and passes through the others there.
    float loose_for;         // Seconds.
} Body;

// A body that has filled chains.
typedef struct {
    Handle body;
    Bounds bounds; // In its own frame. They never shrink.
    bool overlapping;
} Filled;

typedef struct {
    const Part *a, *b;
    Vec2 point, normal;
    float speed;
} Touch;

typedef struct {
    Touch touch;
    Vec2 arms[2]; // From each centre of mass to the point.
} Nudge;

// Two bodies between their begin and their end. A link is a contact's slot times two, plus the
// side on which the list's body stands.
typedef struct {
    uint32_t bodies[2];
    uint32_t previous[2], next[2]; // Links.
    uint32_t began_in, hit_in;     // Steps.
    const Part *platform;          // The one-way part that holds at present. Only compared.
    bool with_static;
    bool delivered;
    bool doubted; // The solver does not vouch for it, so geometry decides when it ends.
    bool checked; // Geometry has confirmed it since it was last doubted.
    bool listed;  // It is in the `doubted` list.
} Contact;

typedef struct {
    JointType type;
    uint32_t bodies[2];    // The first is NO_SLOT for the world.
    uint32_t next[2];      // Among each body's joints.
    Vec2 anchors[2], axis; // In the bodies' frames.
    float reference_angle;
    bool collide;
    JointSettings settings;
    SolverId id; // 0 unless both bodies are enabled and one is dynamic.
} Joint;

typedef ARRAY(Handle) HandleList;
typedef ARRAY(uint32_t) SlotList;

struct Physics {
    Solver *solver;
    int threads;
    Shape draft; // The shape being added. It is built here so that its parts come from the region.
    Vec2 gravity;
    uint32_t step; // Counts calls of physics_step, from 1.
    double time;
    float owed;         // Seconds that were too few to simulate yet.
    float substep;      // Seconds in the solver's present step.
    EventQueue *events; // Lent for the present step.
    bool spoiled;       // The solver produced a value that is not finite.
    bool strayed;       // In this step a body has reached PHYSICS_MAX_COORDINATE.

    Pool body_pool, shape_pool, contact_pool, joint_pool;
    ARRAY(Body) bodies;
    ARRAY(Shape) shapes;
    ARRAY(Contact) contacts;
    ARRAY(Joint) joints;
    size_t part_count, motor_joint_count, bouncy_count;

    HandleList moved, placed; // Bodies, perhaps since removed: for this step, and for the next.
    HandleList pushed;        // Bodies that have a force or a torque.
    HandleList attended;      // Bodies that are too fast or too slow, or have an errand.
    HandleList newcomers;     // Bodies that may have come to be inside the ground.
    HandleList crowd;         // Bodies.
    ARRAY(Filled) filled;
    ARRAY(Nudge) nudges;          // Of the solver's present step.
    HandleList doubted;           // Contacts.
    HandleList parted;            // Pairs of bodies whose end is still to be sent.
    SlotList sensing, characters; // Bodies. Each has room for all.
    ARRAY(Vec2) piece_points;     // Room for the largest piece, in metres.

    char layer_names[PHYSICS_MAX_LAYERS][PHYSICS_MAX_LAYER_NAME + 1];
};

// NULL if the handle is dead.
static inline Body *find_body(const Physics *physics, Handle body) {
    return pool_alive(&physics->body_pool, body) ? &physics->bodies.items[body.slot] : NULL;
}
static inline Body *body_at(const Physics *physics, uint32_t slot) {
    return &physics->bodies.items[slot];
}
static inline uint32_t body_slot(const Physics *physics, const Body *body) {
    return (uint32_t)(body - physics->bodies.items);
}
static inline Handle body_handle(const Physics *physics, uint32_t slot) {
    return slot == NO_SLOT ? (Handle){0} : pool_handle(&physics->body_pool, slot);
}
static inline Shape *shape_at(const Physics *physics, uint32_t slot) {
    return slot == NO_SLOT ? NULL : &physics->shapes.items[slot];
}
static inline const Material *part_material(const Physics *physics, const Part *part) {
    return &physics->shapes.items[part->shape].material;
}
static inline Convex part_in_world(const Physics *physics, const Part *part) {
    return convex_placed(&part->convex, body_at(physics, part->body)->pose);
}
static inline bool layers_meet(const Material *a, const Material *b) {
    return (a->layer & b->collides_with) && (b->layer & a->collides_with);
}
static inline Convex convex_point(Vec2 point) { return (Convex){{point}, 1}; }
static inline Vec2 to_metres(Vec2 pixels) { return vec2_scale(pixels, 1 / PHYSICS_METRE); }
static inline Vec2 to_pixels(Vec2 metres) { return vec2_scale(metres, PHYSICS_METRE); }
static inline Pose pose_in_pixels(Pose pose) {
    return (Pose){to_pixels(pose.position), pose.facing};
}
static inline Pose pose_in_metres(Pose pose) {
    return (Pose){to_metres(pose.position), pose.facing};
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first arguments are names.
#define EACH_SHAPE(shape, physics, owner)                                                          \
    for (Shape *shape = shape_at(physics, (owner)->first_shape); shape;                            \
         shape = shape_at(physics, shape->next))
#define EACH_PART(part, shape)                                                                     \
    for (Part *part = (shape)->parts; part < (shape)->parts + (shape)->part_count; part++)
// NOLINTEND(bugprone-macro-parentheses)

// check.c. Each names the value as scripts know it.
bool check_finite(const char *name, Vec2 value, Error *err);
bool check_point(const char *name, Vec2 point, Error *err);
bool check_one_way(BodyType type, ShapeKind kind, const Material *material, Error *err);
bool check_attached(BodyType type, uint32_t count, const char *things, Error *err);
bool check_settings(const BodySettings *settings, Error *err);
Body *check_body(const Physics *physics, Handle body, Error *err); // NULL if it is dead.

// parts.c. Fills in all but the body and the shape of each part. The caller frees `out->parts`.
bool parts_build(const ShapeDesc *desc, Shape *out, Error *err);

// shape.c
bool shape_add(Physics *physics, Body *body, const ShapeDesc *desc, Handle *out, Error *err);
void shape_attach(Physics *physics, Shape *shape);
void shape_index(Physics *physics, Shape *shape, bool present);         // See Part's `entry`.
const Part *first_solid_part(const Physics *physics, const Body *body); // NULL if it has none.
void shapes_free(Physics *physics, Body *body); // Of a body that is not in the solver.

// body.c
void body_attach(Physics *physics, Body *body);
void body_detach(Physics *physics, Body *body);
// Brings the mass and the lists up to date after a change of shapes or settings.
void body_refresh(Physics *physics, Body *body, Motion motion);
// Says that the body changed outside a step, which its contacts and sensors must notice.
void body_disturb(Physics *physics, Body *body);
void body_tune(const Body *body); // Gives the solver its settings.
void body_wake_around(Physics *physics, const Shape *shape);

// body_reads.c
Pose body_pose(const Physics *physics, const Body *body, float alpha);

// motion.c
Motion body_motion(const Body *body);
void body_set_motion(Body *body, Motion motion); // Cuts it to the body's limits.
float body_usual_spin(const Body *body);         // The most that one step of the solver can do.
Vec2 body_up(const Physics *physics, const Body *body);  // Against its gravity. Zero without any.
void body_move(Physics *physics, Body *body, Pose pose); // Within a step.
void body_record_move(Physics *physics, Body *body, Pose pose);
void body_kick(Body *body, Vec2 impulse, const Vec2 *at);
void motion_on_moved(void *context, uint32_t slot, Pose pose);
void motion_apply_forces(Physics *physics);
void motion_clear_forces(Physics *physics);

// haste.c
bool check_motion(const BodySettings *settings, Motion motion, Error *err);
void body_ask_motion(Physics *physics, Body *body, Motion motion); // One that has been checked.
bool body_attend(Physics *physics, Body *body);                    // False if memory ran out.
// Starts errands. Returns how many times finer than usual the solver must step.
int haste_begin_step(Physics *physics, float dt);
void haste_end_step(Physics *physics);

// bounce.c
void bounce_on_nudged(void *context, const SolverTouch *reported, const Pose *poses);
void bounces_apply(Physics *physics);

// seam.c
Verdict contact_judge(const void *context, SolverContact *contact);

// ground.c
bool filled_add(Physics *physics, const Shape *shape); // False if memory ran out.
// Visits an edge of each enabled body whose filled chains enclose the point.
void filled_around(const Physics *physics, Vec2 point, void (*visit)(void *, const Part *),
                   void *context);
void ground_note_newcomer(Physics *physics, Body *body);
void ground_eject_newcomers(Physics *physics);
// Corrects the pose that the solver gave a body, if that would take it into the ground.
void ground_hold(Physics *physics, Body *body, Pose *pose);

// contact.c
Touch touch_in_pixels(const SolverTouch *touch);
bool contact_is_new(const void *context, const void *a, const void *b);
Contact *contact_between(const Physics *physics, uint32_t a, uint32_t b); // NULL if none.
// Begins a contact that the solver knows nothing of, unless the bodies have one.
void contact_notice(Physics *physics, const Touch *touch);
void contact_hit(Physics *physics, const Touch *touch);
void contacts_doubt(Physics *physics, const Body *body);
void contacts_drop(Physics *physics, Body *body); // Of a body that is being removed.
void body_wake_touching(Physics *physics, const Body *body);
void contacts_send_parted(Physics *physics);
void contacts_review(Physics *physics);
void contact_on_began(void *context, const SolverTouch *reported);
void contact_on_ended(void *context, const void *a, const void *b);
void contact_on_hit(void *context, const SolverTouch *reported);

// touch.c
bool bodies_touch(const Physics *physics, const Body *a, const Body *b);
bool parts_may_touch(const Physics *physics, const Part *a, const Part *b); // Wherever they are.
void touches_find(Physics *physics); // Those of sensors and characters.
bool one_way_faces(const Physics *physics, const Part *platform, Vec2 normal);
bool body_is_dropping(const Physics *physics, const Body *body);
bool one_way_holds(const void *context, const void *a, const void *b, Vec2 normal);

// crowding.c
void crowd_gather(Physics *physics); // Of what was placed since the last step.
void crowd_disperse(Physics *physics, float dt);
// Refuses what was placed since the last step if the solver would choke on it.
bool check_crowding(const Physics *physics, Error *err);

// query.c
typedef enum { AGAINST_ALL, AGAINST_WALLS, AGAINST_STATIC } Against; // Walls: kinematic ones too.

typedef struct {
    Layers layers;
    const Material *material; // If not NULL, only what meets it is in the way.
    uint32_t ignore[2];       // Bodies, or NO_SLOT.
    float margin;             // It stops this far short.
    bool blocks_inside;       // What it starts deep inside stops it going deeper.
    bool dropping;            // One-way shapes let it through.
    bool grazes;              // What it would only brush in passing is not in the way.
    const Shape *except;      // May be NULL.
    Against against;
} SweepRules;

typedef struct {
    const Part *part;
    float fraction;
    Gap gap; // From the part.
} SweepHit;

typedef void PartVisitor(void *context, const Part *part);
void parts_near(const Physics *physics, Bounds bounds, PartVisitor *visit, void *context);
// Only the solid parts of static bodies. It may be called while the solver steps.
void static_parts_near(const Physics *physics, Bounds bounds, PartVisitor *visit, void *context);
// How far `moving` must go towards `side`, of length 1, to be clear of `still` when seen across it.
float clearing_distance(const Convex *still, const Convex *moving, Vec2 side);
bool sweep_considers(const Physics *physics, const SweepRules *rules, const Part *part);
// Whether `other`, with this gap from the part, is on a side from which the part blocks.
bool part_faces(const Physics *physics, const Part *part, const Convex *other, Gap gap);
bool physics_sweep(const Physics *physics, const Convex *moving, Vec2 move, const SweepRules *rules,
                   SweepHit *hit);

// character.c
void characters_step(Physics *physics, float dt);

// joint.c
void joints_attach(Physics *physics, const Body *body);
void joints_detach(Physics *physics, const Body *body);
void joints_tune(Physics *physics, const Body *body);
void joints_remove(Physics *physics, const Body *body);
void joints_wake(Physics *physics, const Body *body); // The bodies that it is joined to.
float joints_longest_lever(const Physics *physics, const Body *body); // From its centre of mass.
float joints_fastest_motor(const Physics *physics, const Body *body); // Radians a second.
void joints_before_step(Physics *physics);
bool joints_keep_apart(const Physics *physics, const Body *a, const Body *b);
