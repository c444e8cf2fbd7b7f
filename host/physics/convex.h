// Convex geometry: the one form that every piece of every shape takes in queries and sensors.
#pragma once

#include "physics/solver.h"

enum { CONVEX_MAX_POINTS = 8 };

// All within `radius` of a point, a segment, or a polygon of positive area.
typedef struct {
    Vec2 points[CONVEX_MAX_POINTS];
    int count;
    float radius;
} Convex;

typedef struct {
    Vec2 low, high;
} Bounds;

typedef struct {
    float distance; // Negative when the two overlap.
    Vec2 normal;    // From the first to the second.
    Vec2 point;     // On the first.
} Gap;

typedef struct {
    float area;
    Vec2 center;
    float spread; // The mean square of the distance from the centre.
} AreaMoments;

static inline Vec2 vec2_along(Vec2 from, Vec2 direction, float amount) {
    return vec2_add(from, vec2_scale(direction, amount));
}
static inline Vec2 pose_turn(Pose pose, Vec2 v) {
    return (Vec2){pose.facing.x * v.x - pose.facing.y * v.y,
                  pose.facing.y * v.x + pose.facing.x * v.y};
}
static inline Vec2 pose_unturn(Pose pose, Vec2 v) {
    return (Vec2){vec2_dot(pose.facing, v), vec2_cross(pose.facing, v)};
}
static inline Vec2 pose_to_world(Pose pose, Vec2 local) {
    return vec2_add(pose.position, pose_turn(pose, local));
}
static inline Vec2 pose_to_local(Pose pose, Vec2 world) {
    return pose_unturn(pose, vec2_sub(world, pose.position));
}
static inline Pose pose_at(Vec2 position, float angle) {
    return (Pose){position, {cosf(angle), sinf(angle)}};
}
static inline float pose_angle(Pose pose) { return atan2f(pose.facing.y, pose.facing.x); }

// A box of any size, zero too, centred on the origin.
Convex convex_box(Vec2 size, float radius);
Convex convex_placed(const Convex *convex, Pose pose);
Convex convex_shifted(const Convex *convex, Vec2 shift);
Bounds convex_bounds(const Convex *convex, float margin);
Bounds bounds_union(Bounds a, Bounds b);
Vec2 convex_middle(const Convex *convex);
// The outward normal of the edge that starts at a point. A segment has an edge each way.
Vec2 convex_normal(const Convex *convex, int edge);
// How far the shape reaches in a direction of length 1.
float convex_reach(const Convex *convex, Vec2 direction);
AreaMoments convex_moments(const Convex *convex);

Gap convex_gap(const Convex *a, const Convex *b);
// Whether the distance is at most `margin`. Quicker than convex_gap.
bool convex_within(const Convex *a, const Convex *b, float margin);
// Finds how much of `move` brings `moving` within `margin` of `still`, and their gap there.
// If they start that close, it is a hit at 0 unless `move` leads along or away.
bool convex_cast(const Convex *still, const Convex *moving, Vec2 move, float margin,
                 float *fraction, Gap *gap);
