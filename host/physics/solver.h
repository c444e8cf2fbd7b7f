// The interface to the rigid-body solver, modelled on Box2D v3. One back end is built in.
//
// Lengths here are metres. Everything passed down is valid and within the limits of physics.h, so
// a back end checks nothing. Mass, sensors, narrow queries and characters are worked out above.
#pragma once

#include "physics/joint.h"

typedef struct Solver Solver;
typedef uint64_t SolverId; // Of a body, a piece or a joint. 0 is none.

// A position and a rotation. `facing` is the cosine and the sine of the angle.
typedef struct {
    Vec2 position, facing;
} Pose;

typedef struct {
    Vec2 linear; // Of the centre of mass.
    float angular;
} Motion;

typedef struct {
    const void *a, *b;  // The tags of two pieces.
    Vec2 point, normal; // From `a` to `b`.
    float speed;        // Of approach, before the solver answered.
} SolverTouch;

typedef enum { CONTACT_HOLDS, CONTACT_VOID, CONTACT_TURNED } Verdict;

// A contact that the solver is about to use.
typedef struct {
    const void *tags[2];
    Vec2 normal;       // From the first to the second.
    const Pose *poses; // Of both bodies. NULL: as they were before the step.
    Vec2 points[2];    // CONTACT_TURNED gives a new normal, and a point on each piece.
} SolverContact;

#define SOLVER_NUDGE_SPEED (1 / PHYSICS_METRE)

// Called during solver_step, in an order that does not depend on threads.
typedef struct {
    void *context;
    // It may set that body's pose and motion.
    void (*moved)(void *context, uint32_t body_tag, Pose pose);
    // These two may repeat. No end is sent for a piece that was removed.
    void (*began)(void *context, const SolverTouch *touch);
    void (*ended)(void *context, const void *a, const void *b);
    void (*hit)(void *context, const SolverTouch *touch); // Faster than PHYSICS_HIT_SPEED.
    // A slower hit, from SOLVER_NUDGE_SPEED, of a piece with bounce. The solver did not bounce it.
    // `poses` is as in a SolverContact.
    void (*nudged)(void *context, const SolverTouch *touch, const Pose *poses);
    // Whether a begin of these pieces would be news. If not, it may come without its speed.
    bool (*is_new)(const void *context, const void *a, const void *b);
    // Asked of each contact with a `judged` piece. Several threads may ask at once.
    Verdict (*judge)(const void *context, SolverContact *contact);
} SolverListener;

typedef struct {
    Region *region; // Holds the solver and all that Box2D allocates.
    SolverListener listener;
    size_t tag_stride; // Bytes from the tag of a chain's edge to that of the next.
} SolverDesc;

typedef struct {
    BodySettings settings; // Never a character. Mass, speed and enabling are handled above.
    Pose pose;
    uint32_t tag;
    bool round; // Made of circles, so it may spin fast.
} SolverBody;

typedef enum {
    PIECE_CIRCLE,
    PIECE_CAPSULE,
    PIECE_SEGMENT,
    PIECE_POLYGON, // Convex, of positive area, with at most 8 points.
    PIECE_CHAIN,   // One-sided. The first and last points are ghosts.
} PieceKind;

typedef struct {
    PieceKind kind;
    const Vec2 *points;
    int count;
    float radius;
    Material material; // A sensor collides with nothing, but solver_query finds it.
    const void *tag;   // An even address.
    bool judged;       // Not of a dynamic body, and neither a circle nor a capsule.
    bool loose;        // It passes through other loose pieces.
} SolverPiece;

typedef struct {
    JointType type;
    SolverId a, b; // 0 as `a` is the world. At least one is dynamic.
    Vec2 local_a, local_b, local_axis;
    float reference_angle;
    bool collide;
    JointSettings settings; // A distance joint's limits are always filled in.
} SolverJoint;

const char *solver_name(void);
// It has one thread and no gravity, and ends when its region is erased. NULL on failure.
Solver *solver_create(const SolverDesc *desc);
// Removes every body and joint, and the gravity.
void solver_reset(Solver *solver, int threads);
// Copies the state that Box2D keeps in globals into the region, and back. Saving returns false if
// this build of Box2D hides that state, or ignores Ghost's allocator.
bool solver_save(Solver *solver);
void solver_restore(Solver *solver);
void solver_set_gravity(Solver *solver, Vec2 gravity);
// `haste` multiplies PHYSICS_MAX_SPEED, and `dt` is at most a sixtieth of a second over it. Without
// `nudges`, none need be reported.
void solver_step(Solver *solver, float dt, int haste, bool nudges);
// Visits, maybe twice, every piece and chain edge whose bounds overlap, and perhaps a few more.
void solver_query(const Solver *solver, Vec2 low, Vec2 high,
                  void (*visit)(void *context, const void *tag), void *context);
// The same for the indexed tags, and perhaps any others. Unlike solver_query, `judge` may call it.
void solver_query_index(const Solver *solver, Vec2 low, Vec2 high,
                        void (*visit)(void *context, const void *tag), void *context);
// The tag is that of a piece or a chain edge. Returns 0 if there will be nothing to remove.
int solver_index(Solver *solver, Vec2 low, Vec2 high, const void *tag);
void solver_unindex(Solver *solver, int entry);

SolverId solver_add_body(Solver *solver, const SolverBody *desc);
void solver_remove_body(Solver *solver, SolverId body); // With its pieces. It has no joints.
void solver_tune_body(SolverId body, const BodySettings *settings); // Of the same type.
// Call it after the pieces of a moving body change. It may disturb the body's motion.
void solver_set_mass(SolverId body, float mass, Vec2 local_center, float inertia);
void solver_set_pose(SolverId body, Pose pose);
Motion solver_motion(SolverId body);
void solver_set_motion(SolverId body, Motion motion);      // Wakes it, unless all zeros.
void solver_push(SolverId body, Vec2 force, float torque); // For one solver_step. Wakes it.
bool solver_awake(SolverId body);
void solver_wake(SolverId body);

// 0 if memory ran out.
SolverId solver_add_piece(Solver *solver, SolverId body, const SolverPiece *piece);
void solver_remove_piece(SolverId piece, PieceKind kind);

SolverId solver_add_joint(Solver *solver, const SolverJoint *desc);
void solver_remove_joint(Solver *solver, SolverId joint);
// Applies the settings. Call it when a mass changes too, and for a motor joint before each step.
void solver_tune_joint(Solver *solver, SolverId joint, const SolverJoint *desc);
float solver_joint_force(const Solver *solver, SolverId joint);

// Fills in the outward normals of a convex polygon, and returns its centroid.
Vec2 solver_polygon_normals(const Vec2 *points, int count, Vec2 *normals);
