// Which contacts with static parts count.
//
// A body sinks a little into the floor, so the solver sees it strike the side or the corner of the
// next piece. That contact is void if the piece does not rise above the floor that the body is on.
// If it does rise, as a ramp does, a contact with its buried tip is turned to its slope.
#include "physics/state.h"

#define FLUSH 0.3f         // Pixels, by which one piece may be higher than the next.
#define NEAR 2.0f          // Pixels, within which a body is on a floor.
#define SEARCHED 12.0f     // Pixels.
#define NEARLY_SAME 0.999f // A cosine.

typedef struct {
    const Physics *physics;
    const Part *part, *visitor; // The static one, and the one that meets it.
    Convex still, moving;
    Vec2 normal; // Out of `still`.
    int tip;     // The point of `still` that reaches furthest that way. -1 if a face does.
    bool buried, tip_buried;
} Seam;

static bool same_way(Vec2 a, Vec2 b) {
    return vec2_dot(a, b) > 0 && fabsf(vec2_cross(a, b)) < 1e-3f;
}

static int furthest_point(const Convex *convex, Vec2 direction) {
    int best = 0;
    for (int i = 1; i < convex->count; i++)
        if (vec2_dot(vec2_sub(convex->points[i], convex->points[best]), direction) > 0) best = i;
    return best;
}

static void try_floor(void *context, const Part *part) {
    Seam *seam = context;
    const Physics *physics = seam->physics;
    if (seam->buried || part == seam->part || !parts_may_touch(physics, part, seam->visitor))
        return;
    Convex floor = part_in_world(physics, part);
    if (convex_reach(&floor, seam->normal) <= convex_reach(&seam->still, seam->normal) + 0.01f)
        return;
    Gap gap = convex_gap(&floor, &seam->moving);
    if (gap.distance > NEAR || same_way(gap.normal, seam->normal) ||
        (part->edge && vec2_dot(gap.normal, convex_normal(&floor, 0)) <= 0) ||
        !part_faces(physics, part, &seam->moving, gap) ||
        (part_material(physics, part)->one_way &&
         body_is_dropping(physics, body_at(physics, seam->visitor->body))))
        return;
    float level = convex_reach(&floor, gap.normal) + FLUSH;
    seam->buried = convex_reach(&seam->still, gap.normal) <= level;
    seam->tip_buried |=
        seam->tip >= 0 && vec2_dot(seam->still.points[seam->tip], gap.normal) <= level;
}

static Vec2 clamp_into(Bounds bounds, Vec2 point, float shift) {
    return (Vec2){CLAMP(point.x + shift, bounds.low.x, bounds.high.x),
                  CLAMP(point.y + shift, bounds.low.y, bounds.high.y)};
}

// Where to look for the floor: at the end of the body that is nearest. It may cover a whole map.
static Bounds search_bounds(const Seam *seam) {
    Bounds body = convex_bounds(&seam->moving, NEAR), still = convex_bounds(&seam->still, 0);
    return (Bounds){clamp_into(body, clamp_into(body, still.low, 0), -SEARCHED),
                    clamp_into(body, clamp_into(body, still.high, 0), SEARCHED)};
}

// Whether the body is squarely before a face, as in most contacts. Sets `tip`.
static bool meets_face(Seam *seam) {
    const Convex *still = &seam->still;
    seam->tip = furthest_point(still, seam->normal);
    for (int i = 0; i < still->count; i++) {
        if (vec2_dot(convex_normal(still, i), seam->normal) < NEARLY_SAME) continue;
        seam->tip = -1;
        if (seam->moving.radius > 0 && !same_way(convex_normal(still, i), seam->normal))
            return false;
        Vec2 from = still->points[i], to = still->points[(i + 1) % still->count];
        Vec2 middle = convex_middle(&seam->moving), along = vec2_sub(to, from);
        return vec2_dot(vec2_sub(middle, from), along) >= 0 &&
               vec2_dot(vec2_sub(middle, to), along) <= 0;
    }
    return false;
}

// `side` is the static part's place in the contact.
static Verdict turn(SolverContact *contact, int side, Gap gap) {
    contact->normal = vec2_scale(gap.normal, side == 0 ? 1 : -1);
    contact->points[side] = to_metres(gap.point);
    contact->points[!side] = to_metres(vec2_along(gap.point, gap.normal, gap.distance));
    return CONTACT_TURNED;
}

// Makes it a contact with that face beside the tip which the body is most clear of.
static Verdict turn_to_slope(const Seam *seam, SolverContact *contact, int side) {
    const Convex *still = &seam->still, *moving = &seam->moving;
    Convex tip = convex_point(still->points[seam->tip]);
    if (!convex_within(moving, &tip, NEAR)) return CONTACT_HOLDS;
    Gap best = {-INFINITY};
    for (int i = 0; i < 2; i++) {
        Vec2 normal = convex_normal(still, (seam->tip + i * (still->count - 1)) % still->count);
        Vec2 inward = vec2_scale(normal, -1);
        Vec2 point =
            vec2_along(moving->points[furthest_point(moving, inward)], inward, moving->radius);
        float distance = vec2_dot(vec2_sub(point, tip.points[0]), normal);
        if (distance > best.distance)
            best = (Gap){distance, normal, vec2_along(point, normal, -distance)};
    }
    return turn(contact, side, best);
}

Verdict contact_judge(const void *context, SolverContact *contact) {
    const Physics *physics = context;
    const Part *a = contact->tags[0], *b = contact->tags[1];
    if ((part_material(physics, a)->one_way || part_material(physics, b)->one_way) &&
        !one_way_holds(physics, a, b, contact->normal))
        return CONTACT_VOID;
    int side = body_at(physics, a->body)->settings.type != BODY_STATIC;
    Seam seam = {physics, contact->tags[side], contact->tags[!side],
                 .normal = vec2_scale(contact->normal, side == 0 ? 1 : -1)};
    if (body_at(physics, seam.part->body)->settings.type != BODY_STATIC) return CONTACT_HOLDS;
    Pose pose = contact->poses ? pose_in_pixels(contact->poses[!side])
                               : body_at(physics, seam.visitor->body)->pose;
    seam.still = part_in_world(physics, seam.part);
    seam.moving = convex_placed(&seam.visitor->convex, pose);
    if (meets_face(&seam)) return CONTACT_HOLDS;
    // Box2D 2.4 rounds the corners of polygons, which leaves a groove for a ball at each seam.
    bool rounded = contact->poses && seam.moving.radius > 0 && seam.still.count > 2;
    Gap exact = rounded ? convex_gap(&seam.still, &seam.moving) : (Gap){0};
    if (rounded) seam.normal = exact.normal;
    static_parts_near(physics, search_bounds(&seam), try_floor, &seam);
    if (seam.buried) return CONTACT_VOID;
    if (rounded) return turn(contact, side, exact);
    return seam.tip_buried ? turn_to_slope(&seam, contact, side) : CONTACT_HOLDS;
}
