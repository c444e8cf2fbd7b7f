// Keeps bodies out of the ground. The solvers push a body out of a static shape by the shortest
// way, which may be through the floor or into the next shape, and a chain has no inside to them at
// all.
#include "physics/state.h"

// Pixels.
#define FIRST_STRETCH 64.0f
#define CLEARANCE 0.1f // Of a pressed body's middle.
#define RESTING_DEPTH 0.3f
#define SUNK_DEPTH 2.0f // The solver pushes a body out of less.
#define MAX_EXIT 12288.0f

// Filled chains

static void note_part(void *physics, const Part *part) {
    ground_note_newcomer(physics, body_at(physics, part->body));
}

bool filled_add(Physics *physics, const Shape *shape) {
    if (shape->fill == FILL_NONE) return true;
    Bounds bounds = convex_bounds(&shape->parts->convex, 0);
    EACH_PART (part, shape) bounds = bounds_union(bounds, convex_bounds(&part->convex, 0));
    Convex box = convex_box(vec2_sub(bounds.high, bounds.low), 0);
    box = convex_shifted(&box, vec2_lerp(bounds.low, bounds.high, 0.5f));
    box = convex_placed(&box, body_at(physics, shape->body)->pose);
    parts_near(physics, convex_bounds(&box, 0), note_part, physics);

    Filled added = {body_handle(physics, shape->body), bounds, shape->fill == FILL_OVERLAPPING};
    size_t kept = 0;
    ARRAY_EACH (Filled, filled, &physics->filled) {
        if (handle_equal(filled->body, added.body))
            added.bounds = bounds_union(added.bounds, filled->bounds);
        else if (find_body(physics, filled->body))
            physics->filled.items[kept++] = *filled;
    }
    physics->filled.count = kept;
    return ARRAY_PUSH(&physics->filled, added);
}

// The edges that lie straight above a point, in their body's frame.
typedef struct {
    const Physics *physics;
    uint32_t body;
    Vec2 point;
    float from, to; // The heights being searched.
    int winding;    // Tops less undersides.
    const Part *nearest, *top;
    float height; // Of the nearest.
} Plumb;

static void cross_edge(void *context, const Part *part) {
    Plumb *plumb = context;
    if (part->body != plumb->body || shape_at(plumb->physics, part->shape)->fill == FILL_NONE)
        return;
    Vec2 a = part->convex.points[0], b = part->convex.points[1], point = plumb->point;
    if ((a.x <= point.x) == (b.x <= point.x)) return;
    float height = point.y - lerp(a.y, b.y, (point.x - a.x) / (b.x - a.x));
    if (height < plumb->from || height >= plumb->to) return;
    plumb->winding += a.x < b.x ? 1 : -1;
    if (a.x < b.x) plumb->top = part;
    if (plumb->nearest && (height > plumb->height || (height == plumb->height && a.x > b.x)))
        return;
    plumb->nearest = part;
    plumb->height = height;
}

// Where outlines do not overlap, the nearest edge tells. Returns a top edge, or NULL for outside.
static const Part *enclosing_edge(const Physics *physics, const Filled *filled, Pose pose,
                                  Vec2 point) {
    Plumb plumb = {physics, filled->body.slot, point};
    while (plumb.to <= point.y - filled->bounds.low.y && (filled->overlapping || !plumb.nearest)) {
        plumb.from = plumb.to;
        plumb.to = 2 * plumb.to + FIRST_STRETCH;
        Convex line = {{{point.x, point.y - plumb.from}, {point.x, point.y - plumb.to}}, 2};
        line = convex_placed(&line, pose);
        parts_near(physics, convex_bounds(&line, 1), cross_edge, &plumb);
    }
    if (filled->overlapping) return plumb.winding > 0 ? plumb.top : NULL;
    const Part *edge = plumb.nearest;
    return edge && edge->convex.points[0].x < edge->convex.points[1].x ? edge : NULL;
}

void filled_around(const Physics *physics, Vec2 point, PartVisitor *visit, void *context) {
    ARRAY_EACH (const Filled, filled, &physics->filled) {
        const Body *body = find_body(physics, filled->body);
        if (!body || !body->id) continue;
        Vec2 at = pose_to_local(body->pose, point), low = filled->bounds.low,
             high = filled->bounds.high;
        if (!(at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y)) continue;
        const Part *edge = enclosing_edge(physics, filled, body->pose, at);
        if (edge) visit(context, edge);
    }
}

// Bodies that start in the ground

typedef struct {
    const Physics *physics;
    const Part *part; // Only ground that it collides with counts. May be NULL.
    Layers layers;
    Convex point;
    uint32_t body; // The lowest that holds the point.
} Burial;

static void note_enclosure(void *context, const Part *ground) {
    Burial *burial = context;
    const Material *material = part_material(burial->physics, ground);
    if (!material->one_way && !material->sensor && (material->layer & burial->layers) &&
        (!burial->part || parts_may_touch(burial->physics, burial->part, ground)))
        burial->body = MIN(burial->body, ground->body);
}

static void try_enclosure(void *context, const Part *ground) {
    Burial *burial = context;
    if (ground->convex.count == 2 && ground->convex.radius == 0) return;
    Convex placed = part_in_world(burial->physics, ground);
    if (convex_within(&placed, &burial->point, 0)) note_enclosure(burial, ground);
}

static uint32_t find_enclosure(const Physics *physics, const Part *part, Layers layers,
                               Vec2 point) {
    Burial burial = {physics, part, layers, convex_point(point), NO_SLOT};
    static_parts_near(physics, (Bounds){point, point}, try_enclosure, &burial);
    if (burial.body == NO_SLOT) filled_around(physics, point, note_enclosure, &burial);
    return burial.body;
}

Handle physics_ground_at(const Physics *physics, Vec2 point, Layers layers) {
    return body_handle(physics, find_enclosure(physics, NULL, layers, point));
}

static bool is_buried(const Physics *physics, const Part *part, Vec2 point) {
    return find_enclosure(physics, part, LAYERS_ALL, point) != NO_SLOT;
}

static bool cast_at_ground(const Physics *physics, const Part *part, Vec2 from, Vec2 move,
                           SweepHit *hit) {
    SweepRules rules = {LAYERS_ALL,
                        part_material(physics, part),
                        {NO_SLOT, NO_SLOT},
                        .dropping = true,
                        .against = AGAINST_STATIC};
    Convex point = convex_point(from);
    return physics_sweep(physics, &point, move, &rules, hit) &&
           parts_may_touch(physics, part, hit->part);
}

// How far the part reaches from its middle.
static float reach_from_middle(const Convex *placed, Vec2 direction) {
    return convex_reach(placed, direction) - vec2_dot(convex_middle(placed), direction);
}

// The move that takes the part out of the ground, given that its middle is out at `far`.
static Vec2 leave_towards(const Physics *physics, const Part *part, const Convex *placed, Vec2 way,
                          float far) {
    Vec2 middle = convex_middle(placed);
    float near = 0;
    for (int i = 0; i < 16; i++) {
        float between = (near + far) / 2;
        *(is_buried(physics, part, vec2_along(middle, way, between)) ? &near : &far) = between;
    }
    float rest = fmaxf(reach_from_middle(placed, vec2_scale(way, -1)) - RESTING_DEPTH, CLEARANCE);
    SweepHit opposite;
    if (cast_at_ground(physics, part, vec2_along(middle, way, far), vec2_scale(way, 2 * rest),
                       &opposite))
        rest *= opposite.fraction;
    return vec2_scale(way, far + rest);
}

// Under gravity, a way up is worth twice one to the side, and three times one down.
static Vec2 find_exit(const Physics *physics, const Part *part, const Convex *placed, Vec2 up) {
    Vec2 middle = convex_middle(placed), first = vec2_length(up) > 0 ? up : (Vec2){0, -1};
    Vec2 ways[] = {first, {first.y, -first.x}, {-first.y, first.x}, {-first.x, -first.y}};
    float cost = 1;
    while (cost < MAX_EXIT) {
        for (size_t i = 0; i < COUNT_OF(ways); i++) {
            float distance = cost / (2 - vec2_dot(ways[i], up));
            if (!is_buried(physics, part, vec2_along(middle, ways[i], distance)))
                return leave_towards(physics, part, placed, ways[i], distance);
        }
        cost *= 1.25f;
    }
    return (Vec2){0};
}

// The move that stands a part on the floor that its foot is sunk in.
static Vec2 find_lift(const Physics *physics, const Part *part, const Convex *placed, Vec2 up) {
    Vec2 middle = convex_middle(placed), down = vec2_scale(up, -1);
    float reach = reach_from_middle(placed, down) + 1, fraction;
    Convex below = convex_point(vec2_along(middle, down, reach));
    SweepHit floor;
    Gap foot;
    if (!cast_at_ground(physics, part, middle, vec2_scale(down, reach), &floor) ||
        !convex_cast(placed, &below, vec2_scale(up, reach), 0, &fraction, &foot))
        return (Vec2){0};
    float depth = reach * (1 - fraction - floor.fraction);
    return depth > SUNK_DEPTH ? vec2_scale(up, depth - RESTING_DEPTH) : (Vec2){0};
}

static bool is_pushed_out(const Body *body) {
    return body->id &&
           (body->settings.type == BODY_DYNAMIC || body->settings.type == BODY_CHARACTER);
}

void ground_note_newcomer(Physics *physics, Body *body) {
    if (!body->newcomer && is_pushed_out(body))
        body->newcomer =
            ARRAY_PUSH(&physics->newcomers, body_handle(physics, body_slot(physics, body)));
}

void ground_eject_newcomers(Physics *physics) {
    ARRAY_EACH (Handle, handle, &physics->newcomers) {
        Body *body = find_body(physics, *handle);
        if (!body) continue;
        body->newcomer = false;
        const Part *part = first_solid_part(physics, body);
        if (!part || !is_pushed_out(body)) continue;
        Convex placed = part_in_world(physics, part);
        bool buried = is_buried(physics, part, convex_middle(&placed));
        Vec2 move =
            (buried ? find_exit : find_lift)(physics, part, &placed, body_up(physics, body));
        if (move.x == 0 && move.y == 0) continue;
        body_move(physics, body, (Pose){vec2_add(body->pose.position, move), body->pose.facing});
        solver_wake(body->id);
    }
    physics->newcomers.count = 0;
}

// Bodies that are pressed into it

// While its middle is outside, the solver pushes a body back the way that it came.
void ground_hold(Physics *physics, Body *body, Pose *pose) {
    const Part *part = body->settings.type == BODY_DYNAMIC ? first_solid_part(physics, body) : NULL;
    if (!part) return;
    Vec2 middle = convex_middle(&part->convex), from = pose_to_world(body->pose, middle);
    Vec2 move = vec2_sub(pose_to_world(*pose, middle), from);
    float length = vec2_length(move);
    SweepHit hit;
    if (length == 0 ||
        !cast_at_ground(physics, part, from, vec2_scale(move, 1 + CLEARANCE / length), &hit))
        return;
    float allowed = fmaxf(0, hit.fraction * (length + CLEARANCE) - CLEARANCE);
    pose->position = vec2_along(pose->position, move, allowed / length - 1);
    solver_set_pose(body->id, pose_in_metres(*pose));
    Motion motion = body_motion(body);
    motion.linear = vec2_along(motion.linear, hit.gap.normal,
                               -fminf(0, vec2_dot(motion.linear, hit.gap.normal)));
    body_set_motion(body, motion);
}
