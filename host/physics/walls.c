#include "physics/walls.h"

#include "physics/state.h"

enum { CORNER_STEPS = 8 }; // Edges in half a circle.

typedef struct {
    const Physics *physics;
    Vec2 point;
    float radius, alpha;
    Layers layers;
    uint32_t ignored, posed; // Bodies.
    Pose pose;               // Of that one, from the point.
    LineSegments *out;
    bool failed;
} WallSearch;

// An outline runs clockwise round its shape, so the side that faces the point runs the other way.
static inline void add_wall(WallSearch *search, Vec2 from, Vec2 to) {
    float across = vec2_cross(to, from);
    Vec2 along = vec2_sub(to, from);
    if (across <= 0 || across * across > search->radius * search->radius * vec2_dot(along, along))
        return;
    search->failed |= !ARRAY_PUSH(search->out, (LineSegment){to, from});
}

// A circle or a capsule.
static void add_round(WallSearch *search, const Convex *placed) {
    Vec2 arm =
        vec2_scale(placed->count == 1 ? (Vec2){1, 0} : convex_normal(placed, 0), placed->radius);
    Pose turn = pose_at((Vec2){0}, PI / CORNER_STEPS);
    Vec2 start = vec2_add(placed->points[0], arm), at = start;
    for (int end = 0; end < 2; end++) {
        for (int i = 0; i <= CORNER_STEPS; i++) {
            if (i > 0) arm = pose_turn(turn, arm);
            Vec2 next = vec2_add(placed->points[end ? 0 : placed->count - 1], arm);
            if (end && i == CORNER_STEPS) next = start;
            add_wall(search, at, next);
            at = next;
        }
    }
}

static void add_part(void *context, const Part *part) {
    WallSearch *search = context;
    const Material *material = part_material(search->physics, part);
    if (material->sensor || material->one_way || !(material->layer & search->layers) ||
        part->body == search->ignored)
        return;
    if (part->body != search->posed) {
        search->posed = part->body;
        search->pose =
            body_pose(search->physics, body_at(search->physics, part->body), search->alpha);
        search->pose.position = vec2_sub(search->pose.position, search->point);
    }
    if (part->edge) {
        add_wall(search, pose_to_world(search->pose, part->convex.points[0]),
                 pose_to_world(search->pose, part->convex.points[1]));
        return;
    }
    Convex placed = convex_placed(&part->convex, search->pose);
    if (placed.radius > 0 && placed.count <= 2)
        add_round(search, &placed);
    else
        for (int i = 0; i < placed.count; i++)
            add_wall(search, placed.points[i], placed.points[(i + 1) % placed.count]);
}

bool physics_walls(const Physics *physics, Vec2 point, float radius, QueryFilter filter,
                   float alpha, LineSegments *out) {
    uint32_t ignored = find_body(physics, filter.ignore) ? filter.ignore.slot : NO_SLOT;
    WallSearch search = {physics,       point,   radius,  alpha,
                         filter.layers, ignored, NO_SLOT, .out = out};
    Vec2 reach = {radius, radius};
    out->count = 0;
    if (filter.layers &&
        fmaxf(fabsf(point.x), fabsf(point.y)) < radius + 2 * PHYSICS_MAX_COORDINATE)
        parts_near(physics, (Bounds){vec2_sub(point, reach), vec2_add(point, reach)}, add_part,
                   &search);
    return !search.failed;
}
