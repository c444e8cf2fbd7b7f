#include "physics/convex.h"

#include <float.h>

#define CAST_TOLERANCE 0.005f // Pixels.
#define SAME_DISTANCE 0.002f  // Pixels.
#define GRAZING 1e-4f         // The sine of an approach that counts as none.
enum { CAST_ITERATIONS = 24 };

static Vec2 unit_or_up(Vec2 v) {
    float length = vec2_length(v);
    return length > 1e-12f ? (Vec2){v.x / length, v.y / length} : (Vec2){0, -1};
}

static Vec2 next_point(const Convex *convex, int i) {
    return convex->points[i + 1 < convex->count ? i + 1 : 0];
}

Convex convex_box(Vec2 size, float radius) {
    float x = size.x / 2, y = size.y / 2;
    if (x > 0 && y > 0) return (Convex){{{-x, -y}, {x, -y}, {x, y}, {-x, y}}, 4, radius};
    return (Convex){{{-x, -y}, {x, y}}, x > 0 || y > 0 ? 2 : 1, radius};
}

Convex convex_placed(const Convex *convex, Pose pose) {
    Convex placed = *convex;
    for (int i = 0; i < placed.count; i++) placed.points[i] = pose_to_world(pose, placed.points[i]);
    return placed;
}

Convex convex_shifted(const Convex *convex, Vec2 shift) {
    Convex shifted = *convex;
    for (int i = 0; i < shifted.count; i++) shifted.points[i] = vec2_add(shifted.points[i], shift);
    return shifted;
}

Bounds bounds_union(Bounds a, Bounds b) {
    return (Bounds){{MIN(a.low.x, b.low.x), MIN(a.low.y, b.low.y)},
                    {MAX(a.high.x, b.high.x), MAX(a.high.y, b.high.y)}};
}

Bounds convex_bounds(const Convex *convex, float margin) {
    Bounds bounds = {convex->points[0], convex->points[0]};
    for (int i = 1; i < convex->count; i++)
        bounds = bounds_union(bounds, (Bounds){convex->points[i], convex->points[i]});
    Vec2 rim = {convex->radius + margin, convex->radius + margin};
    return (Bounds){vec2_sub(bounds.low, rim), vec2_add(bounds.high, rim)};
}

Vec2 convex_middle(const Convex *convex) {
    Vec2 sum = {0};
    for (int i = 0; i < convex->count; i++) sum = vec2_add(sum, convex->points[i]);
    return vec2_scale(sum, 1.0f / (float)convex->count);
}

Vec2 convex_normal(const Convex *convex, int edge) {
    Vec2 along = vec2_sub(next_point(convex, edge), convex->points[edge]);
    return unit_or_up((Vec2){along.y, -along.x});
}

float convex_reach(const Convex *convex, Vec2 direction) {
    float reach = -FLT_MAX;
    for (int i = 0; i < convex->count; i++) {
        float along = vec2_dot(convex->points[i], direction);
        reach = MAX(reach, along);
    }
    return reach + convex->radius;
}

static AreaMoments polygon_moments(const Convex *convex) {
    Vec2 origin = convex->points[0];
    double area = 0, x = 0, y = 0, second = 0;
    for (int i = 1; i + 1 < convex->count; i++) {
        Vec2 a = vec2_sub(convex->points[i], origin), b = vec2_sub(convex->points[i + 1], origin);
        double part = ((double)a.x * b.y - (double)a.y * b.x) / 2;
        area += part;
        x += part * (a.x + b.x) / 3;
        y += part * (a.y + b.y) / 3;
        second += part * ((double)vec2_dot(a, a) + vec2_dot(a, b) + vec2_dot(b, b)) / 6;
    }
    if (!(area > 0)) return (AreaMoments){.center = convex_middle(convex)};
    x /= area;
    y /= area;
    return (AreaMoments){(float)area, vec2_add(origin, (Vec2){(float)x, (float)y}),
                         (float)fmax(0, second / area - x * x - y * y)};
}

AreaMoments convex_moments(const Convex *convex) {
    if (convex->count > 2) return polygon_moments(convex);
    // A box between two half discs, either of which may be empty.
    float r = convex->radius;
    float length = vec2_length(vec2_sub(next_point(convex, 0), convex->points[0]));
    if (r == 0) return (AreaMoments){0, convex_middle(convex), length * length / 12};
    float box = 2 * r * length, disc = PI * r * r;
    float box_spread = (length * length + 4 * r * r) / 12;
    float disc_spread = r * r / 2 + length * length / 4 + length * 4 * r / (3 * PI);
    float share = box / (box + disc);
    return (AreaMoments){box + disc, convex_middle(convex), lerp(disc_spread, box_spread, share)};
}

Vec2 solver_polygon_normals(const Vec2 *points, int count, Vec2 *normals) {
    Convex convex = {.count = count};
    for (int i = 0; i < count; i++) convex.points[i] = points[i];
    for (int i = 0; i < count; i++) normals[i] = convex_normal(&convex, i);
    return polygon_moments(&convex).center;
}

// The edge of `a` that `b` is farthest outside, and the deepest point of `b`. Ignores radii.
static Gap best_edge(const Convex *a, const Convex *b) {
    Gap best = {.distance = -FLT_MAX};
    for (int i = 0; i < a->count && a->count > 1; i++) {
        Gap edge = {FLT_MAX, convex_normal(a, i)};
        for (int j = 0; j < b->count; j++) {
            float height = vec2_dot(vec2_sub(b->points[j], a->points[i]), edge.normal);
            if (height >= edge.distance) continue;
            edge.distance = height;
            edge.point = b->points[j];
        }
        if (edge.distance > best.distance) best = edge;
    }
    return best;
}

typedef struct {
    float squared;
    Vec2 on_edge, corner;
} ClosestPoints;

// The closest of the corners of `b` to the edges of `a`.
static ClosestPoints closest_corner(const Convex *a, const Convex *b) {
    ClosestPoints best = {.squared = FLT_MAX};
    for (int i = 0; i < (a->count > 2 ? a->count : 1); i++) {
        Vec2 along = vec2_sub(next_point(a, i), a->points[i]);
        float length_squared = vec2_dot(along, along);
        float inverse = length_squared > 1e-12f ? 1 / length_squared : 0;
        for (int j = 0; j < b->count; j++) {
            Vec2 offset = vec2_sub(b->points[j], a->points[i]);
            float t = vec2_dot(offset, along) * inverse;
            Vec2 apart = vec2_along(offset, along, -CLAMP(t, 0, 1));
            float squared = vec2_dot(apart, apart);
            if (squared < best.squared)
                best = (ClosestPoints){squared, vec2_sub(b->points[j], apart), b->points[j]};
        }
    }
    return best;
}

static Gap widest_edge(const Convex *a, const Convex *b) {
    Gap from_a = best_edge(a, b), from_b = best_edge(b, a);
    if (from_b.distance > from_a.distance + SAME_DISTANCE)
        return (Gap){from_b.distance, vec2_scale(from_b.normal, -1), from_b.point};
    if (a->count > 1) from_a.point = vec2_along(from_a.point, from_a.normal, -from_a.distance);
    return from_a;
}

static Gap gap_of_cores(const Convex *a, const Convex *b) {
    Gap edge = widest_edge(a, b);
    if (edge.distance < 0 && a->count + b->count > 2) return edge;
    ClosestPoints to_a = closest_corner(a, b), to_b = closest_corner(b, a);
    if (to_b.squared < to_a.squared)
        to_a = (ClosestPoints){to_b.squared, to_b.corner, to_b.on_edge};
    float distance = sqrtf(to_a.squared);
    // An edge's own normal is exact, where that of two close points is mostly rounding.
    bool faces = distance - edge.distance < SAME_DISTANCE * MIN(1, distance + 0.1f);
    return (Gap){distance, faces ? edge.normal : unit_or_up(vec2_sub(to_a.corner, to_a.on_edge)),
                 to_a.on_edge};
}

Gap convex_gap(const Convex *a, const Convex *b) {
    Gap gap = gap_of_cores(a, b);
    gap.distance -= a->radius + b->radius;
    gap.point = vec2_along(gap.point, gap.normal, a->radius);
    return gap;
}

bool convex_within(const Convex *a, const Convex *b, float margin) {
    float reach = margin + a->radius + b->radius;
    if (closest_corner(a, b).squared <= reach * reach) return true;
    if (a->count + b->count == 2) return false;
    return closest_corner(b, a).squared <= reach * reach || widest_edge(a, b).distance < 0;
}

// Exact, and gives an edge's normal even at a corner, as between two tiles.
static bool cast_point(const Convex *still, Vec2 from, Vec2 move, float *fraction, Gap *gap) {
    bool hit = false;
    for (int i = 0; i < still->count; i++) {
        Vec2 normal = convex_normal(still, i), start = still->points[i];
        float height = vec2_dot(vec2_sub(from, start), normal), closing = -vec2_dot(move, normal);
        if (height < 0 || closing <= 0 || height > closing) continue;
        Vec2 point = vec2_along(from, move, height / closing), along = {-normal.y, normal.x};
        if (vec2_dot(vec2_sub(point, start), along) < -SAME_DISTANCE ||
            vec2_dot(vec2_sub(point, next_point(still, i)), along) > SAME_DISTANCE)
            continue;
        if (hit && height / closing >= *fraction) continue;
        hit = true;
        *fraction = height / closing;
        *gap = (Gap){0, normal, point};
    }
    return hit;
}

bool convex_cast(const Convex *still, const Convex *moving, Vec2 move, float margin,
                 float *fraction, Gap *gap) {
    if (moving->count == 1 && moving->radius + still->radius + margin == 0)
        return cast_point(still, moving->points[0], move, fraction, gap);
    // The distance is convex along the way, so Newton's method never steps past the first touch.
    float least_closing = GRAZING * vec2_length(move);
    *fraction = 0;
    for (int i = 0; i < CAST_ITERATIONS; i++) {
        Convex moved = convex_shifted(moving, vec2_scale(move, *fraction));
        *gap = convex_gap(still, &moved);
        float closing = -vec2_dot(move, gap->normal);
        if (closing <= least_closing) return false;
        if (gap->distance <= margin + CAST_TOLERANCE) break;
        *fraction += (gap->distance - margin) / closing;
        if (*fraction > 1) return false;
    }
    return true;
}
