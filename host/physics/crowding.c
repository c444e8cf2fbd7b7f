// Too much in one place. Bodies that are put on one spot pass through each other until they have
// spread out. A solver's step cannot be stopped, so the work that remains is reckoned beforehand.
#include "physics/state.h"

#define CROWD ((uint64_t)PHYSICS_MAX_CROWD)
#define LOOSE_CROWD ((uint64_t)PHYSICS_MAX_LOOSE_CROWD)
enum { USUAL_CANDIDATES = 64 }; // Of one part. So many are never too many.

enum { LEAST_CROWD = 32 };
// A crowd that has not parted by itself after so many seconds drifts apart, at up to this speed.
#define DRIFT_AFTER 0.25f
#define DRIFT_SPEED 240.0f
#define PATIENCE 16.0f // Each second, a body leaves the crowd with so many more on its spot.
#define GOLDEN_ANGLE 2.39996323f

typedef struct {
    const Physics *physics;
    const Part *part;
    Convex middle;
    uint32_t count, most;
    uint64_t looked_at;
} Spot;

static void count_on_spot(void *context, const Part *other) {
    Spot *spot = context;
    const Physics *physics = spot->physics;
    spot->looked_at++;
    if (spot->count == spot->most || other->body == spot->part->body) return;
    const Material *material = part_material(physics, other);
    if (body_at(physics, other->body)->settings.type != BODY_DYNAMIC || material->sensor ||
        !layers_meet(material, part_material(physics, spot->part)))
        return;
    Convex placed = part_in_world(physics, other);
    spot->count += convex_within(&placed, &spot->middle, 0);
}

// Whether at least so many others cover the body's middle.
static bool is_crowded(Spot *spot, const Body *body, uint32_t count) {
    const Part *part = first_solid_part(spot->physics, body);
    if (!part || !body->id || body->settings.type != BODY_DYNAMIC) return false;
    Vec2 middle = pose_to_world(body->pose, convex_middle(&part->convex));
    *spot = (Spot){spot->physics, part, convex_point(middle), 0, count, spot->looked_at};
    parts_near(spot->physics, (Bounds){middle, middle}, count_on_spot, spot);
    return spot->count == count;
}

static void set_loose(Physics *physics, Body *body, bool loose) {
    body->loose = loose;
    body->loose_for = 0;
    if (!body->id) return;
    body_detach(physics, body);
    body_attach(physics, body);
    contacts_doubt(physics, body);
}

void crowd_gather(Physics *physics) {
    if (physics->moved.count < LEAST_CROWD) return;
    Spot spot = {physics};
    ARRAY_EACH (Handle, handle, &physics->moved) {
        if (spot.looked_at > LOOSE_CROWD * LOOSE_CROWD + USUAL_CANDIDATES * physics->moved.count)
            return;
        Body *body = find_body(physics, *handle);
        if (body && !body->loose && is_crowded(&spot, body, LEAST_CROWD) &&
            ARRAY_PUSH(&physics->crowd, *handle))
            set_loose(physics, body, true);
    }
}

// Each has its own way and speed, and turns back from a wall.
static void drift(Physics *physics, Body *body, float dt) {
    uint32_t slot = body_slot(physics, body);
    float speed = DRIFT_SPEED * sqrtf((float)(slot % 61 + 1) / 61);
    Vec2 move = vec2_rotate((Vec2){speed * dt, 0}, (float)(slot % 4096) * GOLDEN_ANGLE);
    const Part *part = first_solid_part(physics, body);
    Convex placed = part_in_world(physics, part);
    SweepRules rules = {LAYERS_ALL,
                        part_material(physics, part),
                        {slot, NO_SLOT},
                        .blocks_inside = true,
                        .against = AGAINST_WALLS};
    SweepHit hit;
    for (int i = 0; i < 2; i++, move = vec2_scale(move, -1)) {
        if (physics_sweep(physics, &placed, move, &rules, &hit)) continue;
        body_move(physics, body, (Pose){vec2_add(body->pose.position, move), body->pose.facing});
        solver_wake(body->id);
        return;
    }
}

void crowd_disperse(Physics *physics, float dt) {
    Spot spot = {physics};
    size_t kept = 0;
    ARRAY_EACH (Handle, handle, &physics->crowd) {
        Body *body = find_body(physics, *handle);
        if (!body) continue;
        body->loose_for += dt;
        if (!is_crowded(&spot, body,
                        1 + (uint32_t)fminf(PATIENCE * body->loose_for, LEAST_CROWD))) {
            set_loose(physics, body, false);
            continue;
        }
        if (body->loose_for > DRIFT_AFTER) drift(physics, body, dt);
        physics->crowd.items[kept++] = *handle;
    }
    physics->crowd.count = kept;
}

// Sums over the parts that were placed.
typedef struct {
    const Physics *physics;
    uint64_t placed;
    uint64_t candidates; // Of other bodies, whose bounds overlap: the solver looks at each.
    uint64_t contacts;   // Those of them that are solid and collide.
    uint64_t squares;    // Of each part's neighbours. Making contacts takes that long.
    const Part *part;    // The one being looked at.
    uint64_t neighbours; // Its own: all that it may touch.
} Crowd;

static void count_candidate(void *context, const Part *other) {
    Crowd *crowd = context;
    const Physics *physics = crowd->physics;
    crowd->candidates += other->body != crowd->part->body;
    if (!parts_may_touch(physics, crowd->part, other)) return;
    crowd->neighbours++;
    crowd->contacts +=
        !part_material(physics, crowd->part)->sensor && !part_material(physics, other)->sensor;
}

// A few large bodies may each have very many neighbours, and a sensor any number.
static bool touches_too_much(const Crowd *crowd) {
    return crowd->placed > CROWD ? crowd->squares > CROWD * CROWD * CROWD
                                 : crowd->contacts > CROWD * CROWD;
}

static bool check_placed(Crowd *crowd, const Body *body, Error *err) {
    Vec2 at = body->pose.position;
    EACH_SHAPE (shape, crowd->physics, body) {
        EACH_PART (part, shape) {
            crowd->part = part;
            crowd->neighbours = 0;
            Convex placed = part_in_world(crowd->physics, part);
            parts_near(crowd->physics, convex_bounds(&placed, 0), count_candidate, crowd);
            crowd->squares += crowd->neighbours * crowd->neighbours;
            if (touches_too_much(crowd))
                return error_set(
                    err,
                    "too many bodies overlap near %g, %g: the limit is about %d in one "
                    "place. Spread them out, or put them on a layer that ignores itself",
                    at.x, at.y, PHYSICS_MAX_CROWD);
            if (crowd->candidates > LOOSE_CROWD * LOOSE_CROWD + USUAL_CANDIDATES * crowd->placed)
                return error_set(err,
                                 "too many bodies overlap near %g, %g: even if they ignore each "
                                 "other, the limit is about %d in one place. Spread them out",
                                 at.x, at.y, PHYSICS_MAX_LOOSE_CROWD);
        }
    }
    return true;
}

static bool is_mobile(const Body *body) {
    return body && body->id && body->settings.type != BODY_STATIC;
}

bool check_crowding(const Physics *physics, Error *err) {
    Crowd crowd = {physics};
    ARRAY_EACH (Handle, handle, &physics->moved)
        if (is_mobile(find_body(physics, *handle)))
            crowd.placed += body_at(physics, handle->slot)->part_count;
    if (crowd.placed * physics->part_count <= CROWD * CROWD) return true;
    ARRAY_EACH (Handle, handle, &physics->moved) {
        const Body *body = find_body(physics, *handle);
        if (is_mobile(body) && !check_placed(&crowd, body, err)) return false;
    }
    return true;
}
