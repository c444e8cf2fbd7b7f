// The manager as a whole: its step, gravity, layers and checksum.
#include "core/checksum.h"
#include "physics/state.h"
#include "platform/thread.h"

#include <string.h>

// Seconds. A longer tick is cut into several steps of the solver, so that results and the
// greatest speed depend little on the tick rate and the time scale. Shorter ones are added up.
#define MAX_SUBSTEP (1.001f / 60)
#define MIN_SUBSTEP 1e-4f
enum { MAX_SUBSTEPS = 64 }; // Time beyond these is not simulated.

const char *physics_solver_name(void) { return solver_name(); }

Physics *physics_create(Region *region, Error *err) {
    Physics *physics = region_alloc(region, 1, sizeof *physics);
    if (!physics) return NULL_OUT_OF_MEMORY(err);
    physics->threads = 1;
    physics->step = 1;
    memcpy(physics->layer_names[0], "default", sizeof "default");
    physics->solver = solver_create(&(SolverDesc){
        .region = region,
        .listener = {physics, motion_on_moved, contact_on_began, contact_on_ended, contact_on_hit,
                     bounce_on_nudged, contact_is_new, contact_judge},
        .tag_stride = sizeof(Part),
    });
    if (physics->solver) return physics;
    return NULL_WITH_ERROR(err, "cannot start %s: out of memory, or too many worlds",
                           solver_name());
}

bool physics_save(Physics *physics, Error *err) {
    return solver_save(physics->solver) ||
           error_set(err,
                     "cannot save a snapshot: this build of %s hides its state. Build Ghost "
                     "with a static Box2D 3.1.1 or a shared Box2D 2.4",
                     solver_name());
}

void physics_restore(Physics *physics) { solver_restore(physics->solver); }

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name.
#define EACH_BODY(handle, physics)                                                                 \
    for (Handle handle = physics_next_body(physics, (Handle){0}); !handle_is_none(handle);         \
         handle = physics_next_body(physics, handle))
// NOLINTEND(bugprone-macro-parentheses)

// Empties the solver and puts everything back. Nothing but motions is read from it first.
static void refill_solver(Physics *physics) {
    EACH_BODY (handle, physics) {
        Body *body = body_at(physics, handle.slot);
        body->motion = body_motion(body);
        body->id = 0;
        contacts_doubt(physics, body);
    }
    for (size_t slot = 0; slot < physics->joint_pool.slots.count; slot++)
        physics->joints.items[slot].id = 0;
    solver_reset(physics->solver, physics->threads);
    solver_set_gravity(physics->solver, to_metres(physics->gravity));
    EACH_BODY (handle, physics) {
        Body *body = body_at(physics, handle.slot);
        if (body->settings.enabled) body_attach(physics, body);
    }
}

bool physics_set_threads(Physics *physics, int count, Error *err) {
    if (count < 1 || count > PHYSICS_MAX_THREADS)
        return error_set(err, "the count of threads must be from 1 to %d, got %d",
                         PHYSICS_MAX_THREADS, count);
    // An emptied solver forgets what it learnt of resting contacts. Emptying it whatever the count
    // was keeps results the same for every count.
    physics->threads =
        MIN(count, os_processor_count()); // They spin while they wait for each other.
    refill_solver(physics);
    return true;
}

int physics_threads(const Physics *physics) { return physics->threads; }

static void simulate(Physics *physics, float dt) {
    ground_eject_newcomers(physics);
    crowd_disperse(physics, dt);
    int haste = haste_begin_step(physics, dt);
    float longest = MAX_SUBSTEP / (float)haste;
    int count = (int)fminf(ceilf(dt / longest), (float)(MAX_SUBSTEPS * haste));
    physics->substep = fminf(dt / (float)count, longest);
    for (int i = 0; i < count; i++) {
        motion_apply_forces(physics);
        joints_before_step(physics);
        solver_step(physics->solver, physics->substep, haste, physics->bouncy_count > 0);
        bounces_apply(physics);
        physics->time += physics->substep;
        // The bodies that went wrong keep their last good pose, and stop.
        if (physics->spoiled) refill_solver(physics);
        physics->spoiled = false;
    }
    haste_end_step(physics);
    characters_step(physics, physics->substep * (float)count);
}

// All that a game lets fall for ever would pile up there, and slow every step.
static void disable_strays(Physics *physics) {
    ARRAY_EACH (Handle, handle, &physics->moved) {
        const Body *body = find_body(physics, *handle);
        if (!body || body->settings.type != BODY_DYNAMIC) continue;
        Vec2 at = body->pose.position;
        if (fmaxf(fabsf(at.x), fabsf(at.y)) >= PHYSICS_MAX_COORDINATE)
            physics_set_enabled(physics, *handle, false);
    }
    physics->strayed = false;
}

static void advance(Physics *physics, float dt) {
    if (dt > 0) physics->owed += dt;
    if (physics->owed >= MIN_SUBSTEP) {
        simulate(physics, physics->owed);
        physics->owed = 0;
    }
    touches_find(physics);
    contacts_review(physics);
}

// The bodies count as newly placed again, so the next step is checked too.
static void refuse_step(Physics *physics, const Error *err) {
    EventValue message = event_text(err->message);
    events_push(physics->events, PHYSICS_REFUSED, EVENT_INTERNAL, 1, &message);
    ARRAY_EACH (Handle, handle, &physics->moved)
        if (find_body(physics, *handle)) body_disturb(physics, body_at(physics, handle->slot));
}

void physics_step(Physics *physics, float dt, EventQueue *events) {
    physics->events = events;
    physics->step++;
    HandleList spent = physics->moved;
    physics->moved = physics->placed;
    physics->placed = spent;
    physics->placed.count = 0;

    contacts_send_parted(physics);
    pool_drop_dead(&physics->body_pool, physics->newcomers.items, &physics->newcomers.count);
    crowd_gather(physics);
    Error err;
    if (check_crowding(physics, &err))
        advance(physics, dt);
    else
        refuse_step(physics, &err);
    motion_clear_forces(physics);
    if (physics->strayed) disable_strays(physics);
    physics->events = NULL;
}

uint64_t physics_checksum(const Physics *physics, uint64_t sum) {
    uint32_t counts[] = {physics->shape_pool.live, physics->joint_pool.live,
                         physics->contact_pool.live};
    sum = CHECKSUM_VALUE(sum, counts);
    sum = CHECKSUM_VALUE(sum, physics->gravity);
    EACH_BODY (handle, physics) {
        const Body *body = body_at(physics, handle.slot);
        struct {
            Handle handle;
            Pose pose;
            Motion motion;
            float mass;
            uint32_t type, enabled;
        } state = {handle,     body->pose,          body_motion(body),
                   body->mass, body->settings.type, body->settings.enabled};
        sum = CHECKSUM_VALUE(sum, state);
    }
    return sum;
}

Vec2 physics_gravity(const Physics *physics) { return physics->gravity; }

bool physics_set_gravity(Physics *physics, Vec2 gravity, Error *err) {
    if (!check_range("gravity", gravity.x, -PHYSICS_MAX_GRAVITY, PHYSICS_MAX_GRAVITY, err) ||
        !check_range("gravity", gravity.y, -PHYSICS_MAX_GRAVITY, PHYSICS_MAX_GRAVITY, err))
        return false;
    if (gravity.x == physics->gravity.x && gravity.y == physics->gravity.y) return true;
    physics->gravity = gravity;
    solver_set_gravity(physics->solver, to_metres(gravity));
    EACH_BODY (body, physics) physics_wake(physics, body);
    return true;
}

Layers physics_find_layer(const Physics *physics, const char *name) {
    for (int i = 0; i < PHYSICS_MAX_LAYERS && physics->layer_names[i][0]; i++)
        if (strcmp(physics->layer_names[i], name) == 0) return (Layers)(1u << i);
    return 0;
}

bool physics_name_layer(Physics *physics, const char *name, Layers *out, Error *err) {
    *out = physics_find_layer(physics, name);
    if (*out) return true;
    size_t length = strlen(name);
    if (length == 0 || length > PHYSICS_MAX_LAYER_NAME)
        return error_set(err, "a layer's name must have from 1 to %d bytes, got '%s'",
                         PHYSICS_MAX_LAYER_NAME, name);
    for (int i = 0; i < PHYSICS_MAX_LAYERS; i++) {
        if (physics->layer_names[i][0]) continue;
        memcpy(physics->layer_names[i], name, length);
        *out = (Layers)(1u << i);
        return true;
    }
    return error_set(err, "no room for the layer '%s': the limit is %d layers", name,
                     PHYSICS_MAX_LAYERS);
}

const char *physics_layer_name(const Physics *physics, Layers layer) {
    return layer ? physics->layer_names[__builtin_ctz(layer)] : "";
}
