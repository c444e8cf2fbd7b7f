// The Box2D 3.1 back end: steps, bodies and pieces.
#include "physics/solver_box2d3.h"

#include "core/sort.h"

#include <stdlib.h>

enum {
    SUBSTEPS = 4,
    CONTACTS_SEARCHED = 32, // Of one piece, for the speed of a new one.
};

#define LEAST_DENSITY 1e-4f

// Every piece accepts this category, so that queries find those that collide with nothing.
#define QUERY_CATEGORY ((uint64_t)1 << 63)

// The linker sends a static Box2D's calls of qsort here.
void __wrap_qsort(void *items, size_t count, size_t size,
                  int (*compare)(const void *, const void *));
void __wrap_qsort(void *items, size_t count, size_t size,
                  int (*compare)(const void *, const void *)) {
    sort_stable(items, count, size, compare);
}

const char *solver_name(void) { return "Box2D " GHOST_BOX2D_VERSION; }

// Almost any change to a body may wake it, which allocates.
static b2BodyId use_body(SolverId body) {
    b2BodyId id = b2LoadBodyId(body);
    solver_use_world(id.world0);
    return id;
}

void solver_set_gravity(Solver *solver, Vec2 gravity) {
    b2World_SetGravity(solver->world, to_b2(gravity));
}

// The live contact of two pieces. It has no points if it cannot be found.
static b2Manifold find_manifold(b2ShapeId a, b2ShapeId b) {
    b2ShapeId quieter = b2Shape_GetContactCapacity(a) <= b2Shape_GetContactCapacity(b) ? a : b;
    b2ContactData contacts[CONTACTS_SEARCHED];
    int count = b2Shape_GetContactData(quieter, contacts, CONTACTS_SEARCHED);
    for (const b2ContactData *contact = contacts; contact < contacts + count; contact++)
        if (B2_ID_EQUALS(contact->shapeIdA, a) && B2_ID_EQUALS(contact->shapeIdB, b))
            return contact->manifold;
    return (b2Manifold){0};
}

// A begin event is made before the solver measures speeds.
static float approach_speed(b2ShapeId a, b2ShapeId b) {
    b2Manifold manifold = find_manifold(a, b);
    float speed = 0;
    for (int i = 0; i < manifold.pointCount; i++)
        speed = MAX(speed, -manifold.points[i].normalVelocity);
    return speed;
}

static void report_hit(const SolverListener *listener, const b2ContactHitEvent *hit) {
    b2ShapeId a = hit->shapeIdA, b = hit->shapeIdB;
    bool slow = hit->approachSpeed <= PHYSICS_HIT_SPEED / PHYSICS_METRE;
    if (slow && b2Shape_GetRestitution(a) == 0 && b2Shape_GetRestitution(b) == 0) return;
    SolverTouch touch = {b2Shape_GetUserData(a), b2Shape_GetUserData(b), from_b2(hit->point),
                         from_b2(hit->normal), hit->approachSpeed};
    if (!slow) {
        listener->hit(listener->context, &touch);
        return;
    }
    // The event names one corner of a flat side, and a bounce there would spin the body.
    bool flat = b2Shape_GetType(a) != b2_circleShape && b2Shape_GetType(b) != b2_circleShape;
    if (flat &&
        MIN(b2Shape_GetContactCapacity(a), b2Shape_GetContactCapacity(b)) <= CONTACTS_SEARCHED) {
        b2Manifold manifold = find_manifold(a, b);
        const b2ManifoldPoint *points = manifold.points;
        if (manifold.pointCount == 2 && points[0].totalNormalImpulse > 0 &&
            points[1].totalNormalImpulse > 0)
            touch.point = from_b2(b2Lerp(points[0].point, points[1].point, 0.5f));
    }
    listener->nudged(listener->context, &touch, NULL);
}

static void report_contacts(const Solver *solver) {
    const SolverListener *listener = &solver->desc.listener;
    b2ContactEvents events = b2World_GetContactEvents(solver->world);
    for (int i = 0; i < events.endCount; i++) {
        b2ShapeId a = events.endEvents[i].shapeIdA, b = events.endEvents[i].shapeIdB;
        if (b2Shape_IsValid(a) && b2Shape_IsValid(b))
            listener->ended(listener->context, b2Shape_GetUserData(a), b2Shape_GetUserData(b));
    }
    for (int i = 0; i < events.beginCount; i++) {
        const b2ContactBeginTouchEvent *begin = &events.beginEvents[i];
        const b2ManifoldPoint *points = begin->manifold.points;
        b2Vec2 middle = b2Lerp(points[0].point, points[begin->manifold.pointCount > 1].point, 0.5f);
        SolverTouch touch = {b2Shape_GetUserData(begin->shapeIdA),
                             b2Shape_GetUserData(begin->shapeIdB), from_b2(middle),
                             from_b2(begin->manifold.normal)};
        if (listener->is_new(listener->context, touch.a, touch.b))
            touch.speed = approach_speed(begin->shapeIdA, begin->shapeIdB);
        listener->began(listener->context, &touch);
    }
    for (int i = 0; i < events.hitCount; i++) report_hit(listener, &events.hitEvents[i]);
}

void solver_step(Solver *solver, float dt, int haste, bool nudges) {
    solver_memory_use(solver->desc.region);
    b2World_SetMaximumLinearSpeed(solver->world, (float)haste * PHYSICS_MAX_SPEED / PHYSICS_METRE);
    b2World_SetHitEventThreshold(solver->world,
                                 nudges ? SOLVER_NUDGE_SPEED : PHYSICS_HIT_SPEED / PHYSICS_METRE);
    b2World_Step(solver->world, dt, SUBSTEPS);
    report_contacts(solver);
    const SolverListener *listener = &solver->desc.listener;
    b2BodyEvents events = b2World_GetBodyEvents(solver->world);
    for (int i = 0; i < events.moveCount; i++) {
        const b2BodyMoveEvent *move = &events.moveEvents[i];
        Pose pose = {from_b2(move->transform.p), {move->transform.q.c, move->transform.q.s}};
        listener->moved(listener->context, (uint32_t)(uintptr_t)move->userData, pose);
    }
}

typedef struct {
    void (*visit)(void *context, const void *tag);
    void *context;
} Visitor;

static bool visit_shape(b2ShapeId shape, void *context) {
    const Visitor *visitor = context;
    visitor->visit(visitor->context, b2Shape_GetUserData(shape));
    return true;
}

void solver_query(const Solver *solver, Vec2 low, Vec2 high,
                  void (*visit)(void *context, const void *tag), void *context) {
    Visitor visitor = {visit, context};
    b2World_OverlapAABB(solver->world, (b2AABB){to_b2(low), to_b2(high)},
                        (b2QueryFilter){QUERY_CATEGORY, UINT64_MAX}, visit_shape, &visitor);
}

static bool visit_entry(int entry, uint64_t tag, void *context) {
    (void)entry;
    const Visitor *visitor = context;
    visitor->visit(visitor->context, (const void *)(uintptr_t)tag);
    return true;
}

void solver_query_index(const Solver *solver, Vec2 low, Vec2 high,
                        void (*visit)(void *context, const void *tag), void *context) {
    Visitor visitor = {visit, context};
    b2DynamicTree_Query(&solver->index, (b2AABB){to_b2(low), to_b2(high)}, UINT64_MAX, visit_entry,
                        &visitor);
}

int solver_index(Solver *solver, Vec2 low, Vec2 high, const void *tag) {
    solver_memory_use(solver->desc.region);
    return 1 + b2DynamicTree_CreateProxy(&solver->index, (b2AABB){to_b2(low), to_b2(high)}, 1,
                                         (uintptr_t)tag);
}

void solver_unindex(Solver *solver, int entry) {
    b2DynamicTree_DestroyProxy(&solver->index, entry - 1);
}

SolverId solver_add_body(Solver *solver, const SolverBody *desc) {
    solver_memory_use(solver->desc.region);
    static const b2BodyType types[] = {[BODY_DYNAMIC] = b2_dynamicBody,
                                       [BODY_STATIC] = b2_staticBody,
                                       [BODY_KINEMATIC] = b2_kinematicBody};
    b2BodyDef def = b2DefaultBodyDef();
    def.type = types[desc->settings.type];
    def.position = to_b2(desc->pose.position);
    def.rotation = (b2Rot){desc->pose.facing.x, desc->pose.facing.y};
    def.allowFastRotation = desc->round;
    def.userData = (void *)(uintptr_t)desc->tag;
    // The default would stop a kinematic body that creeps.
    if (def.type == b2_kinematicBody) def.sleepThreshold = 0;
    SolverId body = b2StoreBodyId(b2CreateBody(solver->world, &def));
    solver_tune_body(body, &desc->settings);
    return body;
}

void solver_remove_body(Solver *solver, SolverId body) {
    solver_memory_use(solver->desc.region);
    b2DestroyBody(b2LoadBodyId(body));
}

void solver_tune_body(SolverId body, const BodySettings *settings) {
    b2BodyId id = use_body(body);
    b2Body_SetLinearDamping(id, settings->damping);
    b2Body_SetAngularDamping(id, settings->angular_damping);
    b2Body_SetGravityScale(id, settings->gravity_scale);
    b2Body_SetBullet(id, settings->bullet);
    b2Body_EnableSleep(id, settings->sleep);
}

void solver_set_mass(SolverId body, float mass, Vec2 local_center, float inertia) {
    b2BodyId id = use_body(body);
    // Only this measures the body's extent, which sleep and continuous collision go by.
    b2Body_ApplyMassFromShapes(id);
    if (mass > 0) b2Body_SetMassData(id, (b2MassData){mass, to_b2(local_center), inertia});
}

void solver_set_pose(SolverId body, Pose pose) {
    b2Body_SetTransform(use_body(body), to_b2(pose.position),
                        (b2Rot){pose.facing.x, pose.facing.y});
}

Motion solver_motion(SolverId body) {
    b2BodyId id = b2LoadBodyId(body);
    return (Motion){from_b2(b2Body_GetLinearVelocity(id)), b2Body_GetAngularVelocity(id)};
}

void solver_set_motion(SolverId body, Motion motion) {
    b2Body_SetLinearVelocity(use_body(body), to_b2(motion.linear));
    b2Body_SetAngularVelocity(b2LoadBodyId(body), motion.angular);
}

void solver_push(SolverId body, Vec2 force, float torque) {
    b2Body_ApplyForceToCenter(use_body(body), to_b2(force), true);
    b2Body_ApplyTorque(b2LoadBodyId(body), torque, true);
}

bool solver_awake(SolverId body) { return b2Body_IsAwake(b2LoadBodyId(body)); }

void solver_wake(SolverId body) { b2Body_SetAwake(use_body(body), true); }

static b2ShapeDef shape_def(const SolverPiece *piece) {
    const Material *material = &piece->material;
    b2ShapeDef def = b2DefaultShapeDef();
    def.userData = (void *)piece->tag;
    def.material.friction = material->friction;
    def.material.restitution = material->bounce;
    // Only for the centre from which Box2D measures the body's extent.
    def.density = material->sensor ? LEAST_DENSITY : MAX(material->density, LEAST_DENSITY);
    def.updateBodyMass = false;
    def.filter.categoryBits = material->layer;
    def.filter.maskBits = QUERY_CATEGORY | (material->sensor ? 0 : material->collides_with);
    def.filter.groupIndex = piece->loose ? -1 : 0;
    def.enableContactEvents = def.enableHitEvents = true;
    def.enablePreSolveEvents = piece->judged;
    return def;
}

static SolverId add_chain(b2BodyId body, const SolverPiece *piece, size_t tag_stride) {
    int edge_count = piece->count - 3;
    b2ShapeId *edges = calloc((size_t)edge_count, sizeof *edges);
    if (!edges) return 0;
    b2ShapeDef like = shape_def(piece);
    b2ChainDef def = b2DefaultChainDef();
    def.points = (const b2Vec2 *)piece->points;
    def.count = piece->count;
    def.materials = &like.material;
    def.materialCount = 1;
    def.filter = like.filter;
    b2ChainId chain = b2CreateChain(body, &def);
    b2Chain_GetSegments(chain, edges, edge_count);
    for (int i = 0; i < edge_count; i++) {
        b2Shape_SetUserData(edges[i], (char *)piece->tag + i * tag_stride);
        b2Shape_EnableContactEvents(edges[i], true);
        b2Shape_EnableHitEvents(edges[i], true);
        b2Shape_EnablePreSolveEvents(edges[i], like.enablePreSolveEvents);
    }
    free(edges);
    return b2StoreChainId(chain);
}

// Filled in directly, because b2ComputeHull welds and refuses points that are close together.
static b2Polygon make_polygon(const SolverPiece *piece) {
    Vec2 normals[B2_MAX_POLYGON_VERTICES];
    Vec2 centroid = solver_polygon_normals(piece->points, piece->count, normals);
    b2Polygon polygon = {.centroid = to_b2(centroid), .count = piece->count};
    for (int i = 0; i < piece->count; i++) {
        polygon.vertices[i] = to_b2(piece->points[i]);
        polygon.normals[i] = to_b2(normals[i]);
    }
    return polygon;
}

SolverId solver_add_piece(Solver *solver, SolverId body, const SolverPiece *piece) {
    b2BodyId id = use_body(body);
    if (piece->kind == PIECE_CHAIN) return add_chain(id, piece, solver->desc.tag_stride);
    b2ShapeDef def = shape_def(piece);
    b2Vec2 first = to_b2(piece->points[0]), last = to_b2(piece->points[piece->count - 1]);
    b2ShapeId shape;
    if (piece->kind == PIECE_CIRCLE) {
        shape = b2CreateCircleShape(id, &def, &(b2Circle){first, piece->radius});
    } else if (piece->kind == PIECE_CAPSULE) {
        shape = b2CreateCapsuleShape(id, &def, &(b2Capsule){first, last, piece->radius});
    } else if (piece->kind == PIECE_SEGMENT) {
        shape = b2CreateSegmentShape(id, &def, &(b2Segment){first, last});
    } else {
        b2Polygon polygon = make_polygon(piece);
        shape = b2CreatePolygonShape(id, &def, &polygon);
    }
    return b2StoreShapeId(shape);
}

void solver_remove_piece(SolverId piece, PieceKind kind) {
    solver_use_world(kind == PIECE_CHAIN ? b2LoadChainId(piece).world0
                                         : b2LoadShapeId(piece).world0);
    if (kind == PIECE_CHAIN)
        b2DestroyChain(b2LoadChainId(piece));
    else
        b2DestroyShape(b2LoadShapeId(piece), false);
}
