// The Box2D 2.4 back end: the world, bodies and pieces.
#include "physics/solver_box2d2.h"

#include <new>

namespace {

constexpr int VELOCITY_ITERATIONS = 8, POSITION_ITERATIONS = 3;
constexpr uintptr_t JUDGED = 1;    // In a fixture's user data, beside its tag.
constexpr uintptr_t WAS_AWAKE = 1; // In a body's, below its tag.
// Polygons rest twice this far apart, so each is made that much smaller.
constexpr float SKIN = b2_polygonRadius - b2_linearSlop / 2;
constexpr float LINE_RADIUS = b2_polygonRadius - SKIN; // So that a line is level with a polygon.

uintptr_t user_data(const b2Fixture *fixture) {
    return const_cast<b2Fixture *>(fixture)->GetUserData().pointer;
}

bool is_judged(const b2Contact *contact) {
    return (user_data(contact->GetFixtureA()) | user_data(contact->GetFixtureB())) & JUDGED;
}

// Filled in directly, because b2PolygonShape::Set aborts on points that are close together.
b2PolygonShape make_polygon(const Vec2 *points, int count) {
    Vec2 normals[b2_maxPolygonVertices];
    b2PolygonShape shape;
    shape.m_centroid = to_b2(solver_polygon_normals(points, count, normals));
    shape.m_count = count;
    for (int i = 0; i < count; i++) {
        b2Vec2 before = to_b2(normals[(i + count - 1) % count]), after = to_b2(normals[i]);
        float mitre = SKIN / b2Max(1 + b2Dot(before, after), 1e-6f);
        shape.m_vertices[i] = to_b2(points[i]) - mitre * (before + after);
        shape.m_normals[i] = after;
    }
    bool inside_out = false;
    for (int i = 0; i < count; i++) {
        b2Vec2 edge = shape.m_vertices[(i + 1) % count] - shape.m_vertices[i];
        inside_out |= b2Cross(shape.m_normals[i], edge) < b2_linearSlop;
    }
    for (int i = 0; inside_out && i < count; i++) shape.m_vertices[i] = to_b2(points[i]);
    return shape;
}

b2Fixture *add_fixture(b2Body *body, const SolverPiece &piece, const b2Shape &shape) {
    const Material &material = piece.material;
    b2FixtureDef def;
    def.shape = &shape;
    def.userData.pointer = reinterpret_cast<uintptr_t>(piece.tag) | (piece.judged ? JUDGED : 0);
    def.friction = material.friction;
    def.restitution = material.bounce;
    def.restitutionThreshold = PHYSICS_HIT_SPEED / PHYSICS_METRE;
    def.filter.categoryBits = material.layer;
    def.filter.maskBits = material.sensor ? 0 : material.collides_with;
    def.filter.groupIndex = piece.loose ? -1 : 0;
    return body->CreateFixture(&def);
}

b2Fixture *add_circle(b2Body *body, const SolverPiece &piece, Vec2 center) {
    b2CircleShape circle;
    circle.m_p = to_b2(center);
    circle.m_radius = piece.radius;
    return add_fixture(body, piece, circle);
}

// Two circles and a box, which stay next to each other in the body's list, the box first.
b2Fixture *add_capsule(b2Body *body, const SolverPiece &piece) {
    Vec2 from = piece.points[0], to = piece.points[1], along = vec2_sub(to, from);
    add_circle(body, piece, from);
    add_circle(body, piece, to);
    Vec2 side = vec2_scale({along.y, -along.x}, piece.radius / vec2_length(along));
    Vec2 corners[] = {vec2_add(from, side), vec2_add(to, side), vec2_sub(to, side),
                      vec2_sub(from, side)};
    return add_fixture(body, piece, make_polygon(corners, 4));
}

b2Fixture *add_chain(b2Body *body, const SolverPiece &piece) {
    const auto *points = reinterpret_cast<const b2Vec2 *>(piece.points);
    b2ChainShape chain;
    chain.CreateChain(points + 1, piece.count - 2, points[0], points[piece.count - 1]);
    b2Fixture *fixture = add_fixture(body, piece, chain);
    fixture->GetShape()->m_radius = LINE_RADIUS; // Copying a chain loses it.
    return fixture;
}

Pose pose_of(const b2Body *body) {
    const b2Transform &at = body->GetTransform();
    return {from_b2(at.p), {at.q.c, at.q.s}};
}

} // namespace

Solver::Solver(const SolverDesc &given) : desc(given), world({0, 0}) {
    world.SetContactListener(this);
    b2BodyDef def;
    ground = world.CreateBody(&def);
}

const void *Solver::tag(const b2Fixture *fixture, int child) const {
    return reinterpret_cast<const char *>(user_data(fixture) & ~JUDGED) + child * desc.tag_stride;
}

SolverTouch Solver::touch(b2Contact *contact) const {
    const b2Fixture *a = contact->GetFixtureA(), *b = contact->GetFixtureB();
    b2WorldManifold manifold;
    contact->GetWorldManifold(&manifold);
    int count = contact->GetManifold()->pointCount;
    float speed = 0;
    for (int i = 0; i < count; i++) {
        b2Vec2 closing = a->GetBody()->GetLinearVelocityFromWorldPoint(manifold.points[i]) -
                         b->GetBody()->GetLinearVelocityFromWorldPoint(manifold.points[i]);
        speed = b2Max(speed, b2Dot(closing, manifold.normal));
    }
    return {tag(a, contact->GetChildIndexA()), tag(b, contact->GetChildIndexB()),
            from_b2(0.5f * (manifold.points[0] + manifold.points[count - 1])),
            from_b2(manifold.normal), speed};
}

void Solver::EndContact(b2Contact *contact) {
    if (!world.IsLocked()) return; // A piece is being removed.
    desc.listener.ended(desc.listener.context,
                        tag(contact->GetFixtureA(), contact->GetChildIndexA()),
                        tag(contact->GetFixtureB(), contact->GetChildIndexB()));
}

bool Solver::holds(b2Contact *contact) const {
    const b2Fixture *a = contact->GetFixtureA(), *b = contact->GetFixtureB();
    b2WorldManifold seen;
    contact->GetWorldManifold(&seen);
    Pose poses[] = {pose_of(a->GetBody()), pose_of(b->GetBody())};
    SolverContact asked = {{tag(a, contact->GetChildIndexA()), tag(b, contact->GetChildIndexB())},
                           from_b2(seen.normal),
                           poses,
                           {}};
    Verdict verdict = desc.listener.judge(desc.listener.context, &asked);
    if (verdict != CONTACT_TURNED) return verdict == CONTACT_HOLDS;
    b2Manifold *manifold = contact->GetManifold();
    b2Vec2 normal = to_b2(asked.normal);
    manifold->type = b2Manifold::e_faceA;
    manifold->pointCount = 1;
    manifold->localNormal = a->GetBody()->GetLocalVector(normal);
    manifold->localPoint =
        a->GetBody()->GetLocalPoint(to_b2(asked.points[0]) - a->GetShape()->m_radius * normal);
    manifold->points[0].localPoint =
        b->GetBody()->GetLocalPoint(to_b2(asked.points[1]) + b->GetShape()->m_radius * normal);
    return true;
}

// Begins are sent from here, because BeginContact cannot tell whether a contact holds.
void Solver::PreSolve(b2Contact *contact, const b2Manifold *old) {
    const SolverListener &listener = desc.listener;
    contact->SetRestitutionThreshold(resting_speed);
    bool judged = is_judged(contact);
    if (judged && !holds(contact)) {
        contact->SetEnabled(false);
        contact->GetManifold()->pointCount = 0; // So that it begins when it holds.
        EndContact(contact);
        return;
    }
    bool grew = contact->GetManifold()->pointCount > old->pointCount;
    if (!judged && !grew) return;
    SolverTouch now = touch(contact);
    Pose poses[] = {pose_of(contact->GetFixtureA()->GetBody()),
                    pose_of(contact->GetFixtureB()->GetBody())};
    if (judged || old->pointCount == 0) listener.began(listener.context, &now);
    if (grew && now.speed > PHYSICS_HIT_SPEED / PHYSICS_METRE) listener.hit(listener.context, &now);
    if (grew && now.speed > SOLVER_NUDGE_SPEED && now.speed <= resting_speed &&
        contact->GetRestitution() > 0)
        listener.nudged(listener.context, &now, poses);
}

const char *solver_name(void) { return "Box2D " GHOST_BOX2D_VERSION; }

// These take the place of the shared library's own. They are weak so that a static library links.
__attribute__((weak)) void *b2Alloc_Default(int32 size) {
    return solver_memory_alloc(static_cast<size_t>(size));
}
__attribute__((weak)) void b2Free_Default(void *mem) { solver_memory_free(mem); }
__attribute__((weak)) void b2ContactManager::FindNewContacts() {
    find_new_contacts(*this);
    auto *solver = static_cast<Solver *>(m_contactListener);
    solver->shortcut.shorten(solver->world);
}
// Box2D reads the clock six times for each group of bodies, for a profile that Ghost does not use.
b2Timer::b2Timer() {} // NOLINT
void b2Timer::Reset() {}
float b2Timer::GetMilliseconds() const { return 0; } // NOLINT

Solver *solver_create(const SolverDesc *desc) {
    solver_memory_use(desc->region);
    void *block = region_alloc(desc->region, 1, sizeof(Solver));
    return block ? new (block) Solver(*desc) : nullptr;
}

void solver_reset(Solver *solver, int) {
    SolverDesc desc = solver->desc;
    solver_memory_use(desc.region);
    solver->~Solver();
    new (solver) Solver(desc);
}

// This Box2D keeps no state in globals, but it may have kept its own allocator.
bool solver_save(Solver *solver) { return region_of(solver->ground) == solver->desc.region; }
void solver_restore(Solver *) {}

void solver_set_gravity(Solver *solver, Vec2 gravity) { solver->world.SetGravity(to_b2(gravity)); }

void solver_step(Solver *solver, float dt, int, bool) {
    solver_memory_use(solver->desc.region);
    QuickRemoval::tidy(solver->world);
    solver->resting_speed =
        b2Max(PHYSICS_HIT_SPEED / PHYSICS_METRE, 2 * dt * solver->world.GetGravity().Length());
    solver->world.Step(dt, VELOCITY_ITERATIONS, POSITION_ITERATIONS);
    solver->shortcut.restore(solver->world);
    solver->inverse_dt = 1 / dt;
    const SolverListener &listener = solver->desc.listener;
    for (b2Body *body = solver->world.GetBodyList(); body; body = body->GetNext()) {
        // The step that puts a body to sleep moves it too.
        uintptr_t &data = body->GetUserData().pointer;
        if (body->GetType() == b2_staticBody || !(body->IsAwake() || (data & WAS_AWAKE))) continue;
        data = (data & ~WAS_AWAKE) | (body->IsAwake() ? WAS_AWAKE : 0);
        listener.moved(listener.context, static_cast<uint32_t>(data >> 1), pose_of(body));
    }
}

// This solver's own tree can be searched at any time.
void solver_query_index(const Solver *solver, Vec2 low, Vec2 high,
                        void (*visit)(void *context, const void *tag), void *context) {
    solver_query(solver, low, high, visit, context);
}

int solver_index(Solver *, Vec2, Vec2, const void *) { return 0; }
void solver_unindex(Solver *, int) {}

SolverId solver_add_body(Solver *solver, const SolverBody *desc) {
    solver_memory_use(solver->desc.region);
    b2BodyDef def;
    if (desc->settings.type == BODY_DYNAMIC) def.type = b2_dynamicBody;
    if (desc->settings.type == BODY_KINEMATIC) def.type = b2_kinematicBody;
    def.position = to_b2(desc->pose.position);
    def.angle = atan2f(desc->pose.facing.y, desc->pose.facing.x);
    def.userData.pointer = static_cast<uintptr_t>(desc->tag) << 1 | WAS_AWAKE;
    SolverId body = to_id(solver->world.CreateBody(&def));
    solver_tune_body(body, &desc->settings);
    return body;
}

void solver_remove_body(Solver *solver, SolverId body) {
    solver_memory_use(solver->desc.region);
    QuickRemoval quick(solver->world);
    solver->world.DestroyBody(from_id<b2Body>(body));
}

void solver_tune_body(SolverId body_id, const BodySettings *settings) {
    auto *body = from_id<b2Body>(body_id);
    body->SetLinearDamping(settings->damping);
    body->SetAngularDamping(settings->angular_damping);
    body->SetGravityScale(settings->gravity_scale);
    body->SetBullet(settings->bullet);
    body->SetSleepingAllowed(settings->sleep);
}

void solver_set_mass(SolverId body, float mass, Vec2 local_center, float inertia) {
    b2MassData data;
    data.mass = mass;
    data.center = to_b2(local_center);
    data.I = inertia > 0 ? inertia + mass * b2Dot(data.center, data.center) : 0;
    from_id<b2Body>(body)->SetMassData(&data);
}

void solver_set_pose(SolverId body_id, Pose pose) {
    solver_memory_use(region_of(from_id<b2Body>(body_id)));
    auto *body = from_id<b2Body>(body_id);
    body->SetTransform(to_b2(pose.position),
                       nearest_turn(atan2f(pose.facing.y, pose.facing.x), body->GetAngle()));
}

Motion solver_motion(SolverId body_id) {
    const auto *body = from_id<b2Body>(body_id);
    return {from_b2(body->GetLinearVelocity()), body->GetAngularVelocity()};
}

void solver_set_motion(SolverId body, Motion motion) {
    from_id<b2Body>(body)->SetLinearVelocity(to_b2(motion.linear));
    from_id<b2Body>(body)->SetAngularVelocity(motion.angular);
}

void solver_push(SolverId body, Vec2 force, float torque) {
    from_id<b2Body>(body)->ApplyForceToCenter(to_b2(force), true);
    from_id<b2Body>(body)->ApplyTorque(torque, true);
}

bool solver_awake(SolverId body) { return from_id<b2Body>(body)->IsAwake(); }

void solver_wake(SolverId body) { from_id<b2Body>(body)->SetAwake(true); }

SolverId solver_add_piece(Solver *solver, SolverId body_id, const SolverPiece *piece) {
    solver_memory_use(solver->desc.region);
    auto *body = from_id<b2Body>(body_id);
    switch (piece->kind) {
    case PIECE_CIRCLE: return to_id(add_circle(body, *piece, piece->points[0]));
    case PIECE_CAPSULE: return to_id(add_capsule(body, *piece));
    case PIECE_CHAIN: return to_id(add_chain(body, *piece));
    case PIECE_POLYGON:
        return to_id(add_fixture(body, *piece, make_polygon(piece->points, piece->count)));
    case PIECE_SEGMENT: break;
    }
    b2EdgeShape edge;
    edge.m_radius = LINE_RADIUS;
    edge.SetTwoSided(to_b2(piece->points[0]), to_b2(piece->points[1]));
    return to_id(add_fixture(body, *piece, edge));
}

void solver_remove_piece(SolverId piece, PieceKind kind) {
    solver_memory_use(region_of(from_id<b2Fixture>(piece)));
    auto *fixture = from_id<b2Fixture>(piece);
    QuickRemoval quick(*fixture->GetBody()->GetWorld());
    for (int left = kind == PIECE_CAPSULE ? 3 : 1; left > 0; left--) {
        b2Fixture *next = fixture->GetNext();
        fixture->GetBody()->DestroyFixture(fixture);
        fixture = next;
    }
}
