// The character mover. A character is kinematic to the solver, and moves here, after the solver's
// step, by casts: first with its ground, then sideways, then up or down.
#include "physics/state.h"

// Pixels. A character keeps SKIN from what it touches, and a cast stops at half of that, so the
// corners of a floor's tiles pass under it.
#define SKIN 0.1f
#define LEAST_SKIN 0.002f  // In a gap of its own size. A cast grazes what it overlaps by so little.
#define FLAT_CEILING 0.95f // The cosine from which a ceiling stops a jump instead of turning it.
#define GLANCING 0.2f      // The sine below which backing off along the way would go too far.
#define RISING_SPEED 1.0f  // Pixels a second.
#define WALL_REACH 0.5f    // Pixels, within which it touches a wall.
#define CRUSH_DEPTH 0.5f   // Pixels.
enum { MAX_SLIDES = 5, MAX_UNSTICKS = 4, MAX_SLIPS = 3 };

typedef struct {
    Physics *physics;
    Body *body;
    const Part *part; // Its own that made the latest hit.
    SweepRules rules;
    Vec2 position, velocity;
    Vec2 up, right;
    float least_flatness; // The cosine of the steepest ground.
    Footing footing;
} Mover;

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name.
#define EACH_SOLID_PART(part, mover)                                                               \
    EACH_SHAPE (own_shape, (mover)->physics, (mover)->body)                                        \
        EACH_PART (part, own_shape)                                                                \
            if (!own_shape->material.sensor && !part->back)
// NOLINTEND(bugprone-macro-parentheses)

static Convex outline(const Mover *mover, const Part *part) {
    return convex_placed(&part->convex, (Pose){mover->position, mover->body->pose.facing});
}

static float foot_height(const Mover *mover) {
    float lowest = INFINITY;
    EACH_SOLID_PART (part, mover) {
        Convex self = outline(mover, part);
        lowest = fminf(lowest, -convex_reach(&self, vec2_scale(mover->up, -1)));
    }
    return lowest;
}

static Vec2 without(Vec2 v, Vec2 direction) {
    return vec2_along(v, direction, -vec2_dot(v, direction));
}

// Moves as far as it can, and returns the share of `move` that this was.
static float go(Mover *mover, Vec2 move, SweepHit *hit) {
    *hit = (SweepHit){.fraction = 1};
    EACH_SOLID_PART (part, mover) {
        Convex self = outline(mover, part);
        SweepHit found;
        mover->rules.material = part_material(mover->physics, part);
        if (!physics_sweep(mover->physics, &self, move, &mover->rules, &found) ||
            (hit->part && found.fraction >= hit->fraction))
            continue;
        *hit = found;
        mover->part = part;
    }
    float done = hit->fraction;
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
    const Part *struck = mover->part;
    SweepHit behind;
    if (closing > GLANCING * vec2_length(*move))
        done -= go(mover, vec2_scale(*move, -lacking / closing), &behind) * lacking / closing;
    else
        go(mover, vec2_scale(hit->gap.normal, lacking), &behind);
    mover->part = struck;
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

// Moves aside by at most `most`, until the way `ahead` is clear by `skin`, and then a little along
// it.
static bool slip_towards(Mover *mover, SweepHit hit, Vec2 ahead, Vec2 side, float most,
                         float skin) {
    Mover trial = *mover;
    for (int i = 0; i < MAX_SLIPS; i++) {
        Convex corner = part_in_world(trial.physics, hit.part), self = outline(&trial, trial.part);
        float aside = clearing_distance(&corner, &self, side);
        most -= aside;
        if (most < 0 || body_at(trial.physics, hit.part->body)->settings.type == BODY_DYNAMIC)
            return false;
        trial.rules.margin = 0;
        go(&trial, vec2_scale(side, aside + skin), &hit);
        if (hit.part && skin == SKIN) return false;
        trial.rules.margin = SKIN / 2;
        Mover beside = trial;
        go(&trial, vec2_scale(ahead, 3 * SKIN), &hit);
        if (!hit.part) {
            mover->position = trial.position;
            return true;
        }
        trial.position = beside.position;
    }
    return false;
}

// Goes round the corner that it has hit, if it clips it by at most `reach`, and takes the way that
// it gained out of `move`. It does not slip against `leaning`. If need be it gives up its skin, so
// that it fits a gap of exactly its size.
static bool slip(Mover *mover, const SweepHit *hit, Vec2 ahead, float reach, Vec2 leaning,
                 Vec2 *move) {
    for (int i = 0; i < 4; i++) {
        Vec2 side = vec2_scale((Vec2){ahead.y, -ahead.x}, i % 2 ? -1 : 1);
        if (vec2_dot(side, leaning) < -1e-3f ||
            !slip_towards(mover, *hit, ahead, side, reach + 2 * SKIN, i < 2 ? SKIN : LEAST_SKIN))
            continue;
        *move = vec2_along(*move, ahead, -CLAMP(vec2_dot(*move, ahead), 0, 3 * SKIN));
        return true;
    }
    return false;
}

// Seen from above, it tries each axis along which it is blocked.
static bool slip_in_plane(Mover *mover, const SweepHit *hit, Vec2 *move) {
    for (int i = 0; i < 2; i++) {
        Vec2 axis = i == 0 ? mover->up : mover->right;
        float along = vec2_dot(*move, axis);
        if (along * vec2_dot(hit->gap.normal, axis) >= 0) continue;
        Vec2 ahead = vec2_scale(axis, copysignf(1, along));
        // In the mouth of a gap, it leans on the far corner.
        Vec2 leaning = vec2_dot(hit->gap.normal, ahead) > -0.5f ? (Vec2){0} : *move;
        if (!slip(mover, hit, ahead, mover->body->settings.corner_slip, leaning, move)) continue;
        *move = vec2_scale(ahead, vec2_dot(*move, ahead)); // The rest would take it past a gap.
        return true;
    }
    return false;
}

// Moves along whatever is in the way, with no notion of ground.
static void slide(Mover *mover, Vec2 move, bool own_motion) {
    SweepHit hit;
    Vec2 intended = move;
    for (int i = 0; i < MAX_SLIDES && advance(mover, &move, &hit); i++) {
        if (own_motion) {
            if (slip_in_plane(mover, &hit, &move)) continue;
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
        Vec2 ahead = vec2_scale(mover->right, distance > 0 ? 1 : -1);
        float reach = grounded ? 0 : mover->body->settings.corner_slip;
        if (slip(mover, &hit, ahead, reach, (Vec2){0}, &move)) continue;
        stop_against(mover, &hit, vec2_scale(ahead, -1));
        mover->footing.wall = distance > 0 ? 1 : -1;
        return;
    }
}

static void rise_or_fall(Mover *mover, float distance) {
    Vec2 move = vec2_scale(mover->up, distance), ground, first_normal = {0};
    SweepHit hit;
    for (int i = 0; i < MAX_SLIDES && advance(mover, &move, &hit); i++) {
        Vec2 normal = hit.gap.normal;
        // A fall slips by no more than the skin, so it never goes off a ledge.
        if (slip(mover, &hit, vec2_scale(mover->up, distance > 0 ? 1 : -1),
                 distance > 0 ? mover->body->settings.corner_slip : 0,
                 vec2_scale(mover->right, vec2_dot(mover->velocity, mover->right)), &move))
            continue;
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
    Mover *mover;
    Convex self;
    Gap deepest;
    const Part *part; // That it is deepest in.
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
    const Press *press = &mover->body->press;
    if (gap.distance < 0 &&
        handle_equal(press->shape, pool_handle(&mover->physics->shape_pool, part->shape))) {
        // By now the shortest way out may lead through the press.
        gap = (Gap){-clearing_distance(&placed, &stuck->self, press->normal), press->normal};
        if (gap.distance < stuck->deepest.distance)
            *stuck = (Stuck){stuck->mover, stuck->self, gap, part};
        return;
    }
    if (gap.distance >= stuck->deepest.distance) return;
    if (part_material(mover->physics, part)->one_way) {
        if (vec2_dot(vec2_sub(mover->velocity, body_motion(other).linear), gap.normal) > 0) return;
        before.distance += rise_into(mover, other, gap.normal);
    }
    if (part->edge && vec2_dot(gap.normal, convex_normal(&placed, 0)) <= 0) return;
    if (part_faces(mover->physics, part, &stuck->self, before))
        *stuck = (Stuck){stuck->mover, stuck->self, gap, part};
}

static Stuck find_deepest(Mover *mover) {
    Stuck stuck = {mover, .deepest.distance = SKIN / 4};
    EACH_SOLID_PART (part, mover) {
        stuck.self = outline(mover, part);
        mover->rules.material = part_material(mover->physics, part);
        parts_near(mover->physics, convex_bounds(&stuck.self, SKIN), measure_depth, &stuck);
    }
    return stuck;
}

// Gets out of what it was placed in, and of what moved into it. If it cannot, it is crushed.
static void unstick(Mover *mover) {
    const Physics *physics = mover->physics;
    Stuck stuck = find_deepest(mover);
    for (int i = 0; i < MAX_UNSTICKS && stuck.part; i++) {
        Vec2 before = mover->position;
        if (handle_equal(mover->body->press.shape,
                         pool_handle(&physics->shape_pool, stuck.part->shape)))
            mover->rules.except = shape_at(physics, stuck.part->shape);
        slide(mover, vec2_scale(stuck.deepest.normal, SKIN - stuck.deepest.distance), false);
        mover->rules.except = NULL;
        if (before.x == mover->position.x && before.y == mover->position.y) break;
        stuck = find_deepest(mover);
    }
    mover->body->press = (Press){0};
    if (!stuck.part || stuck.deepest.distance > -CRUSH_DEPTH ||
        part_material(physics, stuck.part)->one_way)
        return;
    BodyType type = body_at(physics, stuck.part->body)->settings.type;
    mover->footing.crushed = type != BODY_CHARACTER;
    if (type == BODY_KINEMATIC)
        mover->body->press =
            (Press){pool_handle(&physics->shape_pool, stuck.part->shape), stuck.deepest.normal};
}

// Looks first on the side that it faced or that it last had a wall on. A step is no wall.
static void feel_for_wall(Mover *mover) {
    float across = vec2_dot(mover->velocity, mover->right);
    int side = across < 0 || (across == 0 && mover->body->footing.wall < 0) ? -1 : 1;
    for (int i = 0; i < 2 && mover->footing.wall == 0; i++, side = -side) {
        Mover trial = *mover;
        Vec2 move = vec2_scale(mover->right, (float)side * WALL_REACH);
        SweepHit hit;
        go(&trial, move, &hit);
        bool grounded = !handle_is_none(mover->footing.ground);
        if (hit.part && !is_walkable(mover, hit.gap.normal) && !(grounded && step_up(&trial, move)))
            note_wall(mover, hit.gap.normal);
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

// It stays where the press caught it, unless it gets away to the side.
static void travel_pressed(Mover *mover, Vec2 move, bool grounded) {
    Press press = mover->body->press;
    const Shape *shape = mover->rules.except = shape_at(mover->physics, press.shape.slot);
    bool lifted = mover->body->settings.max_slope > 0 && is_walkable(mover, press.normal);
    mover->velocity = without(mover->velocity, press.normal);
    travel(mover, without(move, press.normal), grounded && !lifted);
    mover->rules.except = NULL;
    if (!lifted) return;
    mover->footing.ground = body_handle(mover->physics, shape->body);
    mover->footing.ground_normal = press.normal;
}

static Mover start_mover(Physics *physics, Body *body) {
    Vec2 up = body_up(physics, body);
    if (up.x == 0 && up.y == 0) up.y = -1;
    return (Mover){
        .physics = physics,
        .body = body,
        .part = first_solid_part(physics, body),
        .rules = {LAYERS_ALL,
                  NULL,
                  {body_slot(physics, body), NO_SLOT},
                  SKIN / 2,
                  .blocks_inside = true,
                  .dropping = body_is_dropping(physics, body),
                  .grazes = true},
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

    Mover mover = start_mover(physics, body);
    if (mover.part) {
        const Body *ground = find_body(physics, body->footing.ground);
        if (ground && ground->id) ride(&mover, ground);
        unstick(&mover);
        (handle_is_none(body->press.shape) ? travel : travel_pressed)(
            &mover, move, ground && !mover.rules.dropping);
        feel_for_wall(&mover);
    } else {
        mover.position = vec2_add(mover.position, move);
    }
    body->footing = mover.footing;
    body_set_motion(body, (Motion){mover.velocity});

    Vec2 old = body->pose.position, now = mover.position;
    bool allowed = fabsf(now.x) <= PHYSICS_MAX_COORDINATE && fabsf(now.y) <= PHYSICS_MAX_COORDINATE;
    if (!allowed) body_set_motion(body, (Motion){0});
    if (!allowed || vec2_length(vec2_sub(now, old)) < 1e-3f) return;
    body_move(physics, body, (Pose){now, body->pose.facing});
    body_wake_touching(physics, body);
    joints_wake(physics, body);
}

void characters_step(Physics *physics, float dt) {
    ARRAY_EACH (uint32_t, slot, &physics->characters)
        step_character(physics, body_at(physics, *slot), dt);
}
