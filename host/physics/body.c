// The life of a body: making, changing and removing it, its mass, and its copy in the solver.
#include "physics/state.h"

// The least spread of mass, in square pixels, and as a share of the square of the centre's
// distance from the origin. Rounding would turn a smaller inertia negative in Box2D 2.4.
#define MIN_SPREAD 0.01f
#define MIN_SPREAD_SHARE 1e-4f
// And as a share of the square of the distance to a joint's anchor. The solvers diverge when a
// small body is held by a long lever. This slows a pendulum by at most half a per cent.
#define MIN_LEVER_SHARE 0.01f

const char *const body_type_names[] = {"dynamic", "static", "kinematic", "character", NULL};

BodyDesc physics_default_body(void) {
    return (BodyDesc){.settings = {.gravity_scale = 1,
                                   .max_speed = PHYSICS_TOP_SPEED,
                                   .max_slope = 0.8f,
                                   .step_height = 8,
                                   .corner_slip = 4,
                                   .sleep = true,
                                   .enabled = true}};
}

typedef struct {
    double weight, x, y, second; // Sums over the parts, about the body's origin.
} MassSums;

typedef enum { WEIGH_SOLIDS, WEIGH_SENSORS_TOO, WEIGH_PARTS_ALIKE } Weighing;

static MassSums sum_parts(const Physics *physics, const Body *body, Weighing weighing) {
    MassSums sums = {0};
    EACH_SHAPE (shape, physics, body) {
        if (shape->material.sensor && weighing == WEIGH_SOLIDS) continue;
        EACH_PART (part, shape) {
            AreaMoments moments = convex_moments(&part->convex);
            double weight =
                (double)shape->material.density * moments.area / (PHYSICS_METRE * PHYSICS_METRE);
            if (weighing == WEIGH_PARTS_ALIKE) weight = 1.0 / body->part_count;
            double x = moments.center.x, y = moments.center.y;
            sums.weight += weight;
            sums.x += weight * x;
            sums.y += weight * y;
            sums.second += weight * (moments.spread + x * x + y * y);
        }
    }
    return sums;
}

// Sensors weigh only if nothing else does, and a body with no weight at all has a mass of 1.
static void weigh(const Physics *physics, Body *body) {
    body->mass = body->inertia = 0;
    body->center = (Vec2){0};
    if (body->settings.type == BODY_STATIC || body->settings.type == BODY_KINEMATIC) return;
    MassSums sums = {0};
    for (Weighing by = WEIGH_SOLIDS; by <= WEIGH_PARTS_ALIKE && sums.weight == 0; by++)
        sums = sum_parts(physics, body, by);
    if (sums.weight == 0) sums = (MassSums){.weight = 1, .second = PHYSICS_METRE};

    double x = sums.x / sums.weight, y = sums.y / sums.weight, offset = x * x + y * y;
    double spread =
        fmax(sums.second / sums.weight - offset, MIN_SPREAD + MIN_SPREAD_SHARE * offset);
    body->mass = body->settings.mass;
    if (body->mass == 0) body->mass = (float)CLAMP(sums.weight, PHYSICS_MIN_MASS, PHYSICS_MAX_MASS);
    body->center = (Vec2){(float)x, (float)y};
    double lever = joints_longest_lever(physics, body);
    spread = fmax(spread, MIN_LEVER_SHARE * lever * lever);
    if (body->settings.type == BODY_DYNAMIC && !body->settings.fixed_rotation)
        body->inertia = (float)(body->mass * spread);
}

static bool is_round(const Physics *physics, const Body *body) {
    EACH_SHAPE (shape, physics, body)
        if (shape->kind != SHAPE_CIRCLE) return false;
    return true;
}

// Puts a body in a list or takes it out. `field` is the offset of its index in a Body.
static void set_member(Physics *physics, SlotList *list, size_t field, Body *body, bool member) {
    uint32_t *index = (uint32_t *)((char *)body + field);
    if (member && *index == NO_SLOT) {
        *index = (uint32_t)list->count;
        list->items[list->count++] = body_slot(physics, body);
    } else if (!member && *index != NO_SLOT) {
        uint32_t last = list->items[--list->count];
        list->items[*index] = last;
        *(uint32_t *)((char *)body_at(physics, last) + field) = *index;
        *index = NO_SLOT;
    }
}

static void update_lists(Physics *physics, Body *body) {
    set_member(physics, &physics->sensing, offsetof(Body, sensing_index), body,
               body->id && body->sensor_count > 0);
    set_member(physics, &physics->characters, offsetof(Body, character_index), body,
               body->id && body->settings.type == BODY_CHARACTER);
}

static BodySettings solver_settings(const Body *body) {
    BodySettings settings = body->settings;
    if (settings.type == BODY_CHARACTER) settings.type = BODY_KINEMATIC;
    if (settings.type != BODY_DYNAMIC) settings.bullet = false;
    if (body->creeping) settings.sleep = false;
    return settings;
}

void body_tune(const Body *body) {
    BodySettings tuning = solver_settings(body);
    if (body->id) solver_tune_body(body->id, &tuning);
}

static void send_mass(const Body *body) {
    if (body->settings.type == BODY_STATIC) return;
    if (body->settings.type != BODY_DYNAMIC)
        solver_set_mass(body->id, 0, (Vec2){0}, 0);
    else
        solver_set_mass(body->id, body->mass, to_metres(body->center),
                        body->inertia / (PHYSICS_METRE * PHYSICS_METRE));
}

void body_attach(Physics *physics, Body *body) {
    body->round = is_round(physics, body);
    SolverBody desc = {solver_settings(body), pose_in_metres(body->pose), body_slot(physics, body),
                       body->round};
    body->id = solver_add_body(physics->solver, &desc);
    EACH_SHAPE (shape, physics, body) shape_attach(physics, shape);
    send_mass(body);
    body_set_motion(body, body->motion);
    joints_attach(physics, body);
    update_lists(physics, body);
}

void body_detach(Physics *physics, Body *body) {
    if (!body->id) return;
    body->motion = body_motion(body);
    body_wake_touching(physics, body);
    joints_detach(physics, body);
    solver_remove_body(physics->solver, body->id);
    body->id = 0;
    EACH_SHAPE (shape, physics, body) {
        shape_index(physics, shape, false);
        EACH_PART (part, shape) part->piece = 0;
    }
    update_lists(physics, body);
}

void body_disturb(Physics *physics, Body *body) {
    contacts_doubt(physics, body);
    uint32_t next_step = physics->step + 1;
    if (body->listed_in != next_step &&
        ARRAY_PUSH(&physics->placed, body_handle(physics, body_slot(physics, body))))
        body->listed_in = next_step;
}

void body_refresh(Physics *physics, Body *body, Motion motion) {
    weigh(physics, body);
    bool moves = body->settings.type != BODY_STATIC;
    if (body->id && moves && body->round != is_round(physics, body)) {
        body_detach(physics, body);
        body_attach(physics, body);
    } else if (body->id && moves) {
        send_mass(body);
        joints_tune(physics, body);
        solver_wake(body->id);
    }
    body_set_motion(body, motion);
    update_lists(physics, body);
    body_disturb(physics, body);
}

static void wake_part(void *context, const Part *part) {
    const Body *body = body_at(context, part->body);
    if (body->settings.type == BODY_DYNAMIC) solver_wake(body->id);
}

void body_wake_around(Physics *physics, const Shape *shape) {
    if (shape->material.sensor) return;
    EACH_PART (part, shape) {
        Convex placed = part_in_world(physics, part);
        parts_near(physics, convex_bounds(&placed, 0), wake_part, physics);
    }
}

// A dynamic body wakes what it meets by itself.
static void wake_all_around(Physics *physics, const Body *body) {
    if (!body->id || body->settings.type == BODY_DYNAMIC) return;
    EACH_SHAPE (shape, physics, body) body_wake_around(physics, shape);
}

static bool check_type(const Physics *physics, const Body *body, BodyType type, Error *err) {
    if (!check_attached(type, body->shape_count, "shapes", err) ||
        !check_attached(type, body->joint_count, "joints", err))
        return false;
    EACH_SHAPE (shape, physics, body)
        if (!check_one_way(type, shape->kind, &shape->material, err)) return false;
    return type != BODY_CHARACTER || first_solid_part(physics, body) ||
           error_set(err,
                     "a character's first solid shape is missing: it needs one that is no sensor");
}

static bool check_desc(const Physics *physics, const BodyDesc *desc, Error *err) {
    if (physics->body_pool.live >= PHYSICS_MAX_BODIES)
        return error_set(err, "too many bodies: the limit is %d", PHYSICS_MAX_BODIES);
    return check_settings(&desc->settings, err) && check_point("x, y", desc->position, err) &&
           check_finite("angle", (Vec2){desc->angle}, err) &&
           check_motion(&desc->settings, (Motion){desc->velocity, desc->spin}, err);
}

bool physics_add_body(Physics *physics, const BodyDesc *desc, Handle *out, Error *err) {
    if (!check_desc(physics, desc, err)) return false;
    size_t room = physics->body_pool.slots.count + 1;
    Handle handle, shape;
    if (!ARRAY_RESERVE(&physics->bodies, room) || !ARRAY_RESERVE(&physics->sensing, room) ||
        !ARRAY_RESERVE(&physics->characters, room) || !pool_claim(&physics->body_pool, &handle))
        return error_out_of_memory(err);
    Body *body = body_at(physics, handle.slot);
    Pose pose = pose_at(desc->position, desc->angle);
    *body =
        (Body){.pose = pose, .previous = pose, .settings = desc->settings, .owner = desc->owner};
    body->first_contact = body->first_shape = body->last_shape = body->first_joint = NO_SLOT;
    body->sensing_index = body->character_index = NO_SLOT;

    bool built = true;
    for (size_t i = 0; built && i < desc->shape_count; i++)
        built = shape_add(physics, body, &desc->shapes[i], &shape, err);
    if (!built || !check_type(physics, body, desc->settings.type, err)) {
        physics_remove_body(physics, handle);
        return false;
    }
    body_refresh(physics, body, (Motion){0});
    body_ask_motion(physics, body, (Motion){desc->velocity, desc->spin});
    if (body->settings.enabled) body_attach(physics, body);
    ground_note_newcomer(physics, body);
    wake_all_around(physics, body);
    *out = handle;
    return true;
}

void physics_remove_body(Physics *physics, Handle body_id) {
    Body *body = find_body(physics, body_id);
    if (!body) return;
    joints_remove(physics, body);
    body_detach(physics, body);
    contacts_drop(physics, body);
    shapes_free(physics, body);
    pool_release(&physics->body_pool, body_id);
}

bool physics_configure(Physics *physics, Handle body_id, const BodySettings *settings, Error *err) {
    Body *body = check_body(physics, body_id, err);
    if (!body || !check_settings(settings, err)) return false;
    BodySettings old = body->settings;
    if (old.type != settings->type && !check_type(physics, body, settings->type, err)) return false;
    Motion motion = body_motion(body);
    bool remade = old.type != settings->type || old.enabled != settings->enabled;
    if (remade) {
        body_detach(physics, body);
        body->footing = (Footing){0};
        body->press = (Press){0};
    }
    body->settings = *settings;
    if (remade || old.mass != settings->mass || old.fixed_rotation != settings->fixed_rotation)
        body_refresh(physics, body, motion);
    if (body->id) {
        body_tune(body);
        if (old.gravity_scale != settings->gravity_scale) physics_wake(physics, body_id);
    } else if (settings->enabled) {
        body_attach(physics, body);
        ground_note_newcomer(physics, body);
        wake_all_around(physics, body);
    }
    if (settings->max_speed < old.max_speed) body_set_motion(body, motion);
    return true;
}

void physics_set_enabled(Physics *physics, Handle body, bool enabled) {
    BodySettings settings = physics_settings(physics, body);
    settings.enabled = enabled;
    Error ignored; // Only a dead handle fails.
    physics_configure(physics, body, &settings, &ignored);
}

static void place(Physics *physics, Body *body, Pose pose) {
    body->pose = body->previous = pose;
    body_disturb(physics, body);
    if (!body->id) return;
    solver_set_pose(body->id, pose_in_metres(pose));
    if (body->settings.type != BODY_STATIC)
        solver_wake(body->id);
    else
        EACH_SHAPE (shape, physics, body) shape_index(physics, shape, true);
    body_wake_touching(physics, body);
    wake_all_around(physics, body);
    joints_wake(physics, body);
}

bool physics_set_position(Physics *physics, Handle body_id, Vec2 position, Error *err) {
    Body *body = check_body(physics, body_id, err);
    if (!body || !check_point("x, y", position, err)) return false;
    place(physics, body, (Pose){position, body->pose.facing});
    body->footing = (Footing){0};
    body->press = (Press){0};
    body->errand.pending = false;
    ground_note_newcomer(physics, body);
    return true;
}

bool physics_set_angle(Physics *physics, Handle body_id, float angle, Error *err) {
    Body *body = check_body(physics, body_id, err);
    if (!body || !check_finite("angle", (Vec2){angle}, err)) return false;
    // Turning, as a gun does each tick, must not take away the smoothing of the position.
    Vec2 previous = body->previous.position;
    place(physics, body, pose_at(body->pose.position, angle));
    body->previous.position = previous;
    return true;
}

void physics_wake(Physics *physics, Handle body_id) {
    const Body *body = find_body(physics, body_id);
    if (body && body->id && body->settings.type != BODY_STATIC) solver_wake(body->id);
}

void physics_set_owner(Physics *physics, Handle body_id, Handle owner) {
    Body *body = find_body(physics, body_id);
    if (body) body->owner = owner;
}
