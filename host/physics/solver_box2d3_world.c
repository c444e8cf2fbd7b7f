// The Box2D 3.1 back end: making, saving and restoring a world. Box2D keeps each world's own struct
// in a slot of a global array, and allocates the rest from the region.
#include "core/shared.h"
#include "physics/solver_box2d3.h"
#include "physics/task_pool.h"

#include <string.h>

enum { MAX_WORLDS = 128 }; // As in Box2D.

// What a solver has outside its region: its slot and its threads. Snapshots hold it too.
typedef struct SolverLease {
    Shared shared;
    b2WorldId world; // Null until it has a slot, which it then keeps.
    TaskPool *tasks;
    int threads; // Of `tasks`.
} SolverLease;

static Region *regions[MAX_WORLDS]; // Forced global: an id tells only its world's slot.

void solver_use_world(int index) { solver_memory_use(regions[index]); }

#ifdef GHOST_BOX2D_SLOTS
struct b2World *b2GetWorld(int index); // Internal to Box2D: see cmake/solver.cmake.
static char *slot_at(int index) { return (char *)b2GetWorld(index); }
static size_t slot_size(void) { return (size_t)(slot_at(1) - slot_at(0)); }
#else
static char *slot_at(int index) { return (void)index, NULL; }
static size_t slot_size(void) { return 0; }
#endif

// The byte before an aligned block says how far back the region's block starts.
static void *allocate(unsigned size, int alignment) {
    uint8_t *block = solver_memory_alloc((size_t)size + (size_t)alignment);
    size_t skipped = (size_t)alignment - (uintptr_t)block % (size_t)alignment;
    block[skipped - 1] = (uint8_t)skipped;
    return block + skipped;
}

static void release(void *block) { solver_memory_free((uint8_t *)block - ((uint8_t *)block)[-1]); }

// A debug build of Box2D would abort when joints make it diverge, which the manager recovers from.
static int carry_on(const char *condition, const char *file, int line) {
    (void)condition, (void)file, (void)line;
    return 0;
}

static bool pre_solve(b2ShapeId a, b2ShapeId b, b2Manifold *manifold, void *context) {
    const SolverListener *listener = context;
    SolverContact contact = {{b2Shape_GetUserData(a), b2Shape_GetUserData(b)},
                             from_b2(manifold->normal)};
    Verdict verdict = listener->judge(listener->context, &contact);
    if (verdict != CONTACT_TURNED || manifold->pointCount == 0) return verdict != CONTACT_VOID;
    // Anchors are measured from the bodies, so they move as the point does.
    b2ManifoldPoint *point = &manifold->points[0];
    b2Vec2 shift =
        b2Sub(to_b2(vec2_lerp(contact.points[0], contact.points[1], 0.5f)), point->point);
    point->point = b2Add(point->point, shift);
    point->anchorA = b2Add(point->anchorA, shift);
    point->anchorB = b2Add(point->anchorB, shift);
    point->separation = vec2_dot(vec2_sub(contact.points[1], contact.points[0]), contact.normal);
    manifold->normal = to_b2(contact.normal);
    manifold->pointCount = 1;
    return true;
}

// Starts or stops threads until the lease has as many as the solver wants.
static void match_threads(const Solver *solver) {
    SolverLease *lease = solver->lease;
    if (lease->threads == solver->threads) return;
    task_pool_destroy(lease->tasks);
    lease->threads = solver->threads;
    lease->tasks =
        lease->threads > 1 ? task_pool_create(lease->threads, solver->desc.region) : NULL;
}

static void *start_task(b2TaskCallback *run, int count, int least, void *context, void *user) {
    const SolverLease *lease = user;
    if (lease->tasks) return task_pool_start(lease->tasks, run, count, least, context);
    run(0, count, 0, context);
    return NULL;
}

static void finish_task(void *task, void *user) {
    task_pool_finish(((SolverLease *)user)->tasks, task);
}

static void end_lease(Shared *shared) {
    SolverLease *lease = (SolverLease *)shared;
    int index = lease->world.index1 - 1;
    if (index >= 0 && slot_size() > 0) {
        memset(slot_at(index), 0, slot_size()); // Frees the slot. The region may be gone by now.
    } else if (index >= 0) {
        solver_use_world(index); // There are no snapshots, so the region is about to be erased.
        b2DestroyWorld(lease->world);
    }
    task_pool_destroy(lease->tasks);
    free(lease);
}

// Box2D takes the first free slot, so those before the wanted one are filled for a moment.
static b2WorldId create_in_slot(const b2WorldDef *def, int index1) {
    b2WorldId first = b2CreateWorld(def);
    if (first.index1 >= index1) return first;
    b2WorldId wanted = create_in_slot(def, index1);
    b2DestroyWorld(first);
    return wanted;
}

static bool create_world(Solver *solver) {
    SolverLease *lease = solver->lease;
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = b2Vec2_zero;
    def.restitutionThreshold = PHYSICS_HIT_SPEED / PHYSICS_METRE;
    def.workerCount = solver->threads;
    def.enqueueTask = start_task;
    def.finishTask = finish_task;
    def.userTaskContext = lease;
    solver->world = lease->world = create_in_slot(&def, lease->world.index1);
    if (B2_IS_NULL(solver->world)) return false;
    regions[solver->world.index1 - 1] = solver->desc.region;
    b2World_SetPreSolveCallback(solver->world, pre_solve, &solver->desc.listener);
    solver->index = b2DynamicTree_Create();
    b2BodyDef ground = b2DefaultBodyDef();
    solver->ground = b2CreateBody(solver->world, &ground);
    return true;
}

Solver *solver_create(const SolverDesc *desc) {
    b2SetAssertFcn(carry_on);
    b2SetAllocator(allocate, release);
    solver_memory_use(desc->region);
    Solver *solver = region_alloc(desc->region, 1, sizeof *solver + slot_size());
    SolverLease *lease = solver ? calloc(1, sizeof *lease) : NULL;
    if (!lease) return NULL;
    *solver = (Solver){.desc = *desc, .threads = 1, .lease = lease};
    shared_start(&lease->shared, end_lease);
    Handle pin;
    bool made = region_pin(desc->region, &lease->shared, &pin) && create_world(solver);
    shared_drop(&lease->shared);
    return made ? solver : NULL;
}

void solver_reset(Solver *solver, int threads) {
    solver_memory_use(solver->desc.region);
    b2DestroyWorld(solver->world);
    b2DynamicTree_Destroy(&solver->index);
    solver->threads = threads;
    match_threads(solver);
    create_world(solver); // It cannot fail: its slot is free.
}

bool solver_save(Solver *solver) {
    size_t size = slot_size();
    if (size > 0) memcpy(solver->saved_world, slot_at(solver->world.index1 - 1), size);
    return size > 0;
}

void solver_restore(Solver *solver) {
    size_t size = slot_size();
    if (size > 0) memcpy(slot_at(solver->world.index1 - 1), solver->saved_world, size);
    match_threads(solver);
}
