// The character mover. A character is kinematic to the solver, and moves here, after the solver's
// step, by casts: first with its ground, then sideways, then up or down.
#include "physics/state.h"

// Pixels. A character keeps SKIN from what it touches, and a cast stops at half of that, so the
// corners of a floor's tiles pass under it.
#define SKIN 0.1f
#define FLAT_CEILING 0.95f // The cosine from which a ceiling stops a jump instead of turning it.
#define GLANCING 0.2f      // The sine below which backing off along the way would go too far.
#define RISING_SPEED 1.0f  // Pixels a second.
enum { MAX_SLIDES = 5, MAX_UNSTICKS = 4 };

typedef struct {
    Physics *physics;
    Body *body;
    const Part *part;
    SweepRules rules;
    Vec2 position, velocity;
    Vec2 up, right;
    float least_flatness; // The cosine of the steepest ground.
    Footing footing;
} Mover;

const Part *character_part(const Physics *physics, const Body *body) {
    EACH_SHAPE (shape, physics, body) {
        if (shape->material.sensor) continue;
        bool solid = shape->kind != SHAPE_CHAIN && shape->kind != SHAPE_SEGMENT;
        return solid && shape->part_count == 1 ? shape->parts : NULL;
    }
    return NULL;
}

static Convex outline(const Mover *mover) {
    return convex_placed(&mover->part->convex, (Pose){mover->position, mover->body->pose.facing});
}

static float foot_height(const Mover *mover) {
    Convex self = outline(mover);
    return -convex_reach(&self, vec2_scale(mover->up, -1));
}

static Vec2 without(Vec2 v, Vec2 direction) {
    return vec2_along(v, direction, -vec2_dot(v, direction));
}

// Moves as far as it can, and returns the share of `move` that this was.
static float go(Mover *mover, Vec2 move, SweepHit *hit) {
    Convex self = outline(mover);
    float done = physics_sweep(mover->physics, &self, move, &mover->rules, hit) ? hit->fraction : 1;
    mover->position = vec2_along(mover->position, move, done);
    return done;
}

// Moves, and on a hit backs off to the skin's distance, and leaves what remains in `move`.
static bool advance(Mover *mover, Vec2 *move, SweepHit *hit) {
    float done = go(mover, *move, hit);
    if (!hit->part) return false;
    // Backing off is a cast too, or it would work its way into a wedge. Going back the way it came
    // keeps it from creeping down a slope.
    float lacking = SKIN - fmaxf(hit->gap.distance, SKIN / 2);
    float closing = -vec2_dot(*move, hit->gap.normal);
    SweepHit behind;
    if (closing > GLANCING * vec2_length(*move))
        done -= go(mover, vec2_scale(*move, -lacking / closing), &behind) * lacking / closing;
    else
        go(mover, vec2_scale(hit->gap.normal, lacking), &behind);
    *move = vec2_scale(*move, 1 - done);
    return true;
}

static bool is_walkable(const Mover *mover, Vec2 normal) {
    return vec2_dot(normal, mover->up) >= mover->least_flatness;
}

// Whether a hit can be stood on, and the normal of that ground. A round foot meets a ledge at a
// slant, so there the ledge's own top counts.
static bool find_ground(const Mover *mover, const SweepHit *hit, Vec2 *normal) {
    *normal = hit->gap.normal;
    if (is_walkable(mover, *normal)) return true;
    float above_foot = vec2_dot(hit->gap.point, mover->up) - foot_height(mover);
    if (vec2_dot(*normal, mover->up) <= 0 || above_foot > mover->body->settings.step_height + SKIN)
        return false;
    Convex ledge = part_in_world(mover->physics, hit->part);
    if (ledge.radius > 0) return false;
    for (int i = 0; i < ledge.count; i++) {
        *normal = convex_normal(&ledge, i);
        float off_face = vec2_dot(vec2_sub(hit->gap.point, ledge.points[i]), *normal);
        if (fabsf(off_face) < SKIN && is_walkable(mover, *normal)) return true;
    }
    // A chain's wall knows the top that it leads to.
    for (int end = 0; hit->part->edge && end < 2; end++) {
        Vec2 neighbour = pose_to_world(body_at(mover->physics, hit->part->body)->pose,
                                       hit->part->convex.points[2 + end]);
        Convex top = {{end ? ledge.points[1] : neighbour, end ? neighbour : ledge.points[0]}, 2};
        *normal = convex_normal(&top, 0);
        if (vec2_length(vec2_sub(hit->gap.point, ledge.points[end])) < SKIN &&
            is_walkable(mover, *normal))
            return true;
    }
    return false;
}

// Tells of a hit, and shoves a dynamic body as an inelastic collision would.
static void bump(Mover *mover, const SweepHit *hit) {
    Physics *physics = mover->physics;
    Body *other = body_at(physics, hit->part->body);
    Vec2 normal = hit->gap.normal;
    float speed = vec2_dot(vec2_sub(body_motion(other).linear, mover->velocity), normal);
    Touch touch = {hit->part, mover->part, hit->gap.point, normal, fmaxf(speed, 0)};
    bool is_new = !contact_between(physics, hit->part->body, mover->part->body);
    contact_notice(physics, &touch);
    if (is_new && speed > PHYSICS_HIT_SPEED) contact_hit(physics, &touch);
    if (other->settings.type != BODY_DYNAMIC || speed <= 0) return;
    float reduced = mover->body->mass * other->mass / (mover->body->mass + other->mass);
    body_kick(other, vec2_scale(normal, -speed * reduced), NULL);
}

static void land(Mover *mover, const SweepHit *hit, Vec2 normal) {
    bump(mover, hit);
    mover->footing.ground = body_handle(mover->physics, hit->part->body);
    mover->footing.ground_normal = normal;
    mover->velocity = without(mover->velocity, mover->up);
}

static void stop_against(Mover *mover, const SweepHit *hit, Vec2 normal) {
    bump(mover, hit);
    // What it pushes moves on, so it keeps the speed that the other has.
    Vec2 theirs = body_motion(body_at(mover->physics, hit->part->body)).linear;
    float into = vec2_dot(mover->velocity, normal), allowed = fminf(0, vec2_dot(theirs, normal));
    if (into < allowed) mover->velocity = vec2_along(mover->velocity, normal, allowed - into);
}

static void note_wall(Mover *mover, Vec2 normal) {
    float side = -vec2_dot(normal, mover->right);
    if (fabsf(side) > 0.5f) mover->footing.wall = side > 0 ? 1 : -1;
}

// Moves along whatever is in the way, with no notion of ground.
static void slide(Mover *mover, Vec2 move, bool own_motion) {
    SweepHit hit;
    Vec2 intended = move;
    for (int i = 0; i < MAX_SLIDES && advance(mover, &move, &hit); i++) {
        if (own_motion) {
            stop_against(mover, &hit, hit.gap.normal);
            note_wall(mover, hit.gap.normal);
        }
        move = without(move, hit.gap.normal);
        if (vec2_dot(move, intended) <= 0) return;
    }
}

// Tries to get over what blocks `move` by going up, along and down onto ground.
static bool step_up(Mover *mover, Vec2 move) {
    Mover trial = *mover;
    float height = mover->body->settings.step_height, foot = foot_height(mover);
    if (height == 0) return false;
    SweepHit hit;
    Vec2 rise = vec2_scale(mover->up, height + SKIN), normal;
    advance(&trial, &rise, &hit);
    Vec2 raised = trial.position, along = move;
    // It must get past the skin, or it would come down where it was.
    float length = vec2_length(move);
    if (length < 2 * SKIN && length > 0) along = vec2_scale(move, 2 * SKIN / length);
    if (advance(&trial, &along, &hit) && vec2_length(vec2_sub(trial.position, raised)) < SKIN)
        return false;
    Vec2 fall =
        vec2_scale(mover->up, -vec2_dot(vec2_sub(raised, mover->position), mover->up) - SKIN);
    if (!advance(&trial, &fall, &hit) || !find_ground(&trial, &hit, &normal) ||
        vec2_dot(hit.gap.point, mover->up) - foot > height + SKIN)
        return false;
    mover->position = trial.position;
    return true;
}

// Slopes do not slow it down: it covers `distance` along `right` whatever their angle.
static void walk(Mover *mover, float distance, bool grounded) {
    Vec2 move = vec2_scale(mover->right, distance);
    SweepHit hit;
    for (int i = 0; i < MAX_SLIDES && advance(mover, &move, &hit); i++) {
        float left = vec2_dot(move, mover->right);
        move = vec2_scale(mover->right, left);
        Vec2 normal = hit.gap.normal;
        if (is_walkable(mover, normal)) {
            move =
                vec2_along(move, mover->up, -vec2_dot(move, normal) / vec2_dot(mover->up, normal));
            continue;
        }
        if (grounded && step_up(mover, move)) return;
        stop_against(mover, &hit, vec2_scale(mover->right, distance > 0 ? -1 : 1));
        mover->footing.wall = distance > 0 ? 1 : -1;
        return;
    }
}

static void rise_or_fall(Mover *mover, float distance) {
    Vec2 move = vec2_scale(mover->up, distance), ground, first_normal = {0};
    SweepHit hit;
    for (int i = 0; i < MAX_SLIDES && advance(mover, &move, &hit); i++) {
        Vec2 normal = hit.gap.normal;
        // Two steep faces that meet in a V hold it up as well.
        bool wedged = vec2_dot(normal, mover->right) * vec2_dot(first_normal, mover->right) < 0;
        if (distance < 0 && (wedged || find_ground(mover, &hit, &ground))) {
            land(mover, &hit, wedged ? mover->up : ground);
            return;
        }
        if (distance > 0 && (wedged || -vec2_dot(normal, mover->up) >= FLAT_CEILING)) {
            stop_against(mover, &hit, vec2_scale(mover->up, -1));
            mover->footing.on_ceiling = true;
            return;
        }
        bump(mover, &hit);
        move = without(move, normal);
        if (i == 0) first_normal = normal;
    }
}

// Follows the ground down a slope or a step, if there is any within `reach`.
static bool keep_to_ground(Mover *mover, float reach) {
    Mover trial = *mover;
    Vec2 move = vec2_scale(mover->up, -reach), normal;
    SweepHit hit;
    if (!advance(&trial, &move, &hit) || !find_ground(&trial, &hit, &normal)) return false;
    mover->position = trial.position;
    land(mover, &hit, normal);
    return true;
}

static void ride(Mover *mover, const Body *ground) {
    if (ground->moved_in != mover->physics->step) return;
    Vec2 foot = vec2_along(mover->position, mover->up,
                           foot_height(mover) - vec2_dot(mover->position, mover->up));
    Vec2 carried = pose_to_world(ground->pose, pose_to_local(ground->previous, foot));
    mover->rules.ignore[1] = body_slot(mover->physics, ground);
    slide(mover, vec2_sub(carried, foot), false);
    mover->rules.ignore[1] = NO_SLOT;
}

typedef struct {
    const Mover *mover;
    Convex self;
    Gap deepest;
} Stuck;

// A one-way platform lifts a character that it rose into within this step.
static float rise_into(const Mover *mover, const Body *platform, Vec2 normal) {
    if (platform->moved_in != mover->physics->step) return 0;
    return fmaxf(0,
                 vec2_dot(vec2_sub(platform->pose.position, platform->previous.position), normal));
}

static void measure_depth(void *context, const Part *part) {
    Stuck *stuck = context;
    const Mover *mover = stuck->mover;
    const Body *other = body_at(mover->physics, part->body);
    // The solver pushes dynamic bodies out of the character instead.
    if (other->settings.type == BODY_DYNAMIC ||
        !sweep_considers(mover->physics, &mover->rules, part))
        return;
    Convex placed = part_in_world(mover->physics, part);
    Gap gap = convex_gap(&placed, &stuck->self), before = gap;
    if (gap.distance >= stuck->deepest.distance) return;
    if (part_material(mover->physics, part)->one_way) {
        if (vec2_dot(vec2_sub(mover->velocity, body_motion(other).linear), gap.normal) > 0) return;
        before.distance += rise_into(mover, other, gap.normal);
    }
    if (part->edge && vec2_dot(gap.normal, convex_normal(&placed, 0)) <= 0) return;
    if (part_faces(mover->physics, part, &stuck->self, before)) stuck->deepest = gap;
}

// Gets out of what it was placed in, and of what moved into it.
static void unstick(Mover *mover) {
    for (int i = 0; i < MAX_UNSTICKS; i++) {
        Stuck stuck = {mover, outline(mover), {.distance = SKIN / 4}};
        parts_near(mover->physics, convex_bounds(&stuck.self, SKIN), measure_depth, &stuck);
        if (stuck.deepest.distance >= SKIN / 4) return;
        slide(mover, vec2_scale(stuck.deepest.normal, SKIN - stuck.deepest.distance), false);
    }
}

static void travel(Mover *mover, Vec2 move, bool grounded) {
    const BodySettings *settings = &mover->body->settings;
    if (settings->max_slope == 0) {
        slide(mover, move, true);
        return;
    }
    float sideways = vec2_dot(move, mover->right), upward = vec2_dot(move, mover->up);
    bool rising = vec2_dot(mover->velocity, mover->up) > RISING_SPEED;
    walk(mover, sideways, grounded && !rising);
    float reach = fmaxf(settings->step_height, fabsf(sideways) * tanf(settings->max_slope));
    if (grounded && !rising && keep_to_ground(mover, reach + 2 * SKIN)) return;
    rise_or_fall(mover, upward);
    if (!rising && handle_is_none(mover->footing.ground)) keep_to_ground(mover, 2 * SKIN);
}

static Mover start_mover(Physics *physics, Body *body, const Part *part, Vec2 gravity) {
    float strength = vec2_length(gravity);
    Vec2 up =
        strength > 1e-3f ? (Vec2){-gravity.x / strength, -gravity.y / strength} : (Vec2){0, -1};
    return (Mover){
        .physics = physics,
        .body = body,
        .part = part,
        .rules = {LAYERS_ALL,
                  part ? part_material(physics, part) : NULL,
                  {body_slot(physics, body), NO_SLOT},
                  SKIN / 2,
                  .blocks_inside = true,
                  .dropping = body_is_dropping(physics, body)},
        .position = body->pose.position,
        .velocity = body->motion.linear,
        .up = up,
        .right = {-up.y, up.x},
        .least_flatness = cosf(body->settings.max_slope),
    };
}

static void step_character(Physics *physics, Body *body, float dt) {
    Vec2 gravity = vec2_scale(physics->gravity, body->settings.gravity_scale);
    Vec2 before = body->motion.linear;
    Vec2 after = vec2_scale(vec2_along(before, gravity, dt), 1 / (1 + dt * body->settings.damping));
    body_set_motion(body, (Motion){after});
    // The mean of the two makes the height of a jump the same at any tick rate.
    Vec2 move = vec2_scale(vec2_add(before, body->motion.linear), dt / 2);

    Mover mover = start_mover(physics, body, character_part(physics, body), gravity);
    if (mover.part) {
        const Body *ground = find_body(physics, body->footing.ground);
        if (ground && ground->id) ride(&mover, ground);
        unstick(&mover);
        travel(&mover, move, ground && !mover.rules.dropping);
    } else {
        mover.position = vec2_add(mover.position, move);
    }
    body->footing = mover.footing;
    body_set_motion(body, (Motion){mover.velocity});

    Vec2 old = body->pose.position, now = mover.position;
    bool allowed = fabsf(now.x) <= PHYSICS_MAX_COORDINATE && fabsf(now.y) <= PHYSICS_MAX_COORDINATE;
    if (!allowed) body_set_motion(body, (Motion){0});
    if (!allowed || vec2_length(vec2_sub(now, old)) < 1e-3f) return;
    body_record_move(physics, body, (Pose){now, body->pose.facing});
    solver_set_pose(body->id, pose_in_metres(body->pose));
    body_wake_touching(physics, body);
    joints_wake(physics, body);
}

void characters_step(Physics *physics, float dt) {
    ARRAY_EACH (uint32_t, slot, &physics->characters)
        step_character(physics, body_at(physics, *slot), dt);
}
