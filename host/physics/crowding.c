// Too much in one place. A solver's step cannot be stopped, so its work is reckoned beforehand.
#include "physics/state.h"

#define CROWD ((uint64_t)PHYSICS_MAX_CROWD)
#define LOOSE_CROWD ((uint64_t)PHYSICS_MAX_LOOSE_CROWD)
enum { USUAL_CANDIDATES = 64 }; // Of one part. So many are never too many.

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
