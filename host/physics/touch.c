// Who touches whom, by geometry: sensors, characters, doubted contacts and one-way platforms.
#include "physics/state.h"

#define ONE_WAY_FACING 0.5f   // The cosine of the steepest face that a one-way shape blocks with.
#define DROP_DISTANCE 4.0f    // Pixels, after which a dropping body is past its platform.
#define RISING 0.25f          // Pixels a tick.
#define SOLVER_REACH 1.3f     // Pixels, within which the solvers make a contact.
#define CHARACTER_MARGIN 0.5f // Pixels, within which a character touches what it stands beside.
enum { FEW_PARTS = 4 };       // Trying each is quicker than searching the tree.

bool one_way_faces(const Physics *physics, const Part *platform, Vec2 normal) {
    Vec2 up = pose_turn(body_at(physics, platform->body)->pose, (Vec2){0, -1});
    return vec2_dot(normal, up) > ONE_WAY_FACING;
}

static Pose earlier_pose(const Physics *physics, const Body *body) {
    return body->moved_in + 1 >= physics->step ? body->previous : body->pose;
}

bool body_is_dropping(const Physics *physics, const Body *body) {
    return physics->time < body->drop_until &&
           fabsf(earlier_pose(physics, body).position.y - body->drop_from.y) < DROP_DISTANCE;
}

static float clearance(const Part *below, Pose below_pose, const Part *above, Pose above_pose,
                       Vec2 normal) {
    Convex low = convex_placed(&below->convex, below_pose);
    Convex high = convex_placed(&above->convex, above_pose);
    return -convex_reach(&high, vec2_scale(normal, -1)) - convex_reach(&low, normal);
}

// A platform holds what it held before, and what comes down on it from clear above.
static bool platform_holds(const Physics *physics, const Part *platform, const Part *part,
                           Vec2 normal) {
    const Body *below = body_at(physics, platform->body), *above = body_at(physics, part->body);
    if (!one_way_faces(physics, platform, normal) || body_is_dropping(physics, above)) return false;
    const Contact *contact = contact_between(physics, platform->body, part->body);
    if (contact && contact->platform == platform) return true;
    float now = clearance(platform, below->pose, part, above->pose, normal);
    float before = clearance(platform, earlier_pose(physics, below), part,
                             earlier_pose(physics, above), normal);
    bool emerging = !contact && now > before + RISING && now < SOLVER_REACH;
    return !emerging && MAX(now, before) >= -ONE_WAY_TOLERANCE;
}

bool one_way_holds(const void *context, const void *a, const void *b, Vec2 normal) {
    const Physics *physics = context;
    // Of two platforms, the lower one decides.
    return (part_material(physics, a)->one_way && platform_holds(physics, a, b, normal)) ||
           (part_material(physics, b)->one_way &&
            platform_holds(physics, b, a, vec2_scale(normal, -1)));
}

static bool is_pushed_around(const Body *body) {
    return body->settings.type == BODY_DYNAMIC || body->settings.type == BODY_CHARACTER;
}

bool parts_may_touch(const Physics *physics, const Part *a, const Part *b) {
    const Material *of_a = part_material(physics, a), *of_b = part_material(physics, b);
    const Body *body_a = body_at(physics, a->body), *body_b = body_at(physics, b->body);
    if (body_a == body_b || !layers_meet(of_a, of_b)) return false;
    if (of_a->sensor || of_b->sensor)
        return body_a->settings.type != BODY_STATIC || body_b->settings.type != BODY_STATIC;
    return (is_pushed_around(body_a) || is_pushed_around(body_b)) &&
           !(body_a->loose && body_b->loose) && !joints_keep_apart(physics, body_a, body_b);
}

static bool rests_on(const Physics *physics, const Part *platform, const Part *part) {
    if (!part_material(physics, platform)->one_way) return false;
    Convex below = part_in_world(physics, platform), above = part_in_world(physics, part);
    Gap gap = convex_gap(&below, &above);
    const Body *body = body_at(physics, part->body);
    bool begun = contact_between(physics, platform->body, part->body) != NULL;
    // A character that jumps up through a platform has not touched it until it lands.
    return gap.distance >= -ONE_WAY_TOLERANCE && one_way_faces(physics, platform, gap.normal) &&
           !body_is_dropping(physics, body) && (begun || !handle_is_none(body->footing.ground));
}

// `placed` is `a` in the world. `margin` is for solid parts: a sensor must overlap.
static bool parts_touch(const Physics *physics, const Part *a, const Convex *placed, const Part *b,
                        float margin) {
    if (!parts_may_touch(physics, a, b)) return false;
    const Material *of_a = part_material(physics, a), *of_b = part_material(physics, b);
    Convex other = part_in_world(physics, b);
    if (of_a->sensor || of_b->sensor) return convex_within(placed, &other, 0);
    if (!convex_within(placed, &other, margin)) return false;
    return !(of_a->one_way || of_b->one_way) || rests_on(physics, a, b) || rests_on(physics, b, a);
}

typedef struct {
    const Physics *physics;
    const Part *part;
    Convex placed;
    uint32_t other_body;
    bool found;
} TouchSearch;

static void try_part(void *context, const Part *other) {
    TouchSearch *search = context;
    if (search->found || other->body != search->other_body) return;
    search->found =
        parts_touch(search->physics, search->part, &search->placed, other, TOUCH_MARGIN);
}

static bool part_touches_body(const Physics *physics, const Part *part, const Body *body) {
    TouchSearch search = {physics, part, part_in_world(physics, part), body_slot(physics, body)};
    if (body->part_count > FEW_PARTS) {
        parts_near(physics, convex_bounds(&search.placed, TOUCH_MARGIN), try_part, &search);
        return search.found;
    }
    EACH_SHAPE (shape, physics, body)
        EACH_PART (other, shape) try_part(&search, other);
    return search.found;
}

bool bodies_touch(const Physics *physics, const Body *a, const Body *b) {
    if (!a->id || !b->id) return false;
    const Body *simpler = a->part_count <= b->part_count ? a : b;
    EACH_SHAPE (shape, physics, simpler)
        EACH_PART (part, shape)
            if (part_touches_body(physics, part, simpler == a ? b : a)) return true;
    return false;
}

typedef struct {
    Physics *physics;
    const Part *part;
    Convex placed;
    Vec2 trail; // Back to where a bullet was before the step.
} Sensing;

// A bullet that crossed a sensor within the step has touched it too.
static bool crossed(const Sensing *sensing, const Part *other, Gap *gap) {
    if (sensing->trail.x == 0 && sensing->trail.y == 0) return false;
    Convex still = part_in_world(sensing->physics, other);
    Convex start = convex_shifted(&sensing->placed, sensing->trail);
    float fraction;
    return parts_may_touch(sensing->physics, sensing->part, other) &&
           convex_cast(&still, &start, vec2_scale(sensing->trail, -1), 0, &fraction, gap);
}

static void sense_part(void *context, const Part *other) {
    const Sensing *sensing = context;
    Physics *physics = sensing->physics;
    const Part *part = sensing->part;
    const Body *body = body_at(physics, part->body), *other_body = body_at(physics, other->body);
    bool sensed = part_material(physics, part)->sensor || part_material(physics, other)->sensor;
    if (body == other_body || !(sensed || body->settings.type == BODY_CHARACTER)) return;
    if (contact_between(physics, part->body, other->body)) return;
    Gap gap;
    if (parts_touch(physics, part, &sensing->placed, other, CHARACTER_MARGIN)) {
        Convex still = part_in_world(physics, other);
        gap = convex_gap(&still, &sensing->placed);
    } else if (!sensed || !crossed(sensing, other, &gap)) {
        return;
    }
    Vec2 closing = vec2_sub(body_motion(other_body).linear, body_motion(body).linear);
    float speed = fmaxf(0, vec2_dot(closing, gap.normal));
    contact_notice(physics, &(Touch){other, part, gap.point, gap.normal, speed});
}

static void sense_body(Physics *physics, const Body *body, bool sensors_only) {
    Sensing sensing = {.physics = physics};
    if (body->settings.bullet && body->moved_in == physics->step)
        sensing.trail = vec2_sub(body->previous.position, body->pose.position);
    EACH_SHAPE (shape, physics, body) {
        if (sensors_only && !shape->material.sensor) continue;
        EACH_PART (part, shape) {
            sensing.part = part;
            sensing.placed = part_in_world(physics, part);
            Convex start = convex_shifted(&sensing.placed, sensing.trail);
            Bounds bounds = bounds_union(convex_bounds(&sensing.placed, CHARACTER_MARGIN),
                                         convex_bounds(&start, 0));
            parts_near(physics, bounds, sense_part, &sensing);
        }
    }
}

void touches_find(Physics *physics) {
    ARRAY_EACH (uint32_t, slot, &physics->characters)
        sense_body(physics, body_at(physics, *slot), false);
    if (physics->sensing.count == 0) return;
    // A new overlap has a sensor on one side and a change on one side, so either list finds it.
    bool from_sensors = physics->sensing.count < physics->moved.count;
    ARRAY_EACH (Handle, handle, &physics->moved) {
        const Body *body = find_body(physics, *handle);
        if (body && body->id && (!from_sensors || body->settings.bullet))
            sense_body(physics, body, false);
    }
    if (!from_sensors) return;
    ARRAY_EACH (uint32_t, slot, &physics->sensing)
        sense_body(physics, body_at(physics, *slot), true);
}
