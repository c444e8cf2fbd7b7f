// Plain 2D values, in pixels and radians, with y pointing down.
#pragma once

#include <math.h>

#define PI 3.14159265358979323846f

typedef struct {
    float x, y;
} Vec2;

typedef struct {
    float x, y, width, height;
} Rect;

// Each part is 0 to 1; alpha is not multiplied in.
typedef struct {
    float r, g, b, a;
} Color;

static inline Vec2 vec2_add(Vec2 a, Vec2 b) { return (Vec2){a.x + b.x, a.y + b.y}; }
static inline Vec2 vec2_sub(Vec2 a, Vec2 b) { return (Vec2){a.x - b.x, a.y - b.y}; }
static inline Vec2 vec2_scale(Vec2 v, float factor) { return (Vec2){v.x * factor, v.y * factor}; }
static inline float vec2_dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
static inline float vec2_cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
static inline float vec2_length(Vec2 v) { return sqrtf(vec2_dot(v, v)); }

static inline Vec2 vec2_rotate(Vec2 v, float angle) {
    float c = cosf(angle), s = sinf(angle);
    return (Vec2){v.x * c - v.y * s, v.x * s + v.y * c};
}

// Exactly `to` when `t` is 1, and exactly `from` when the two are equal.
static inline float lerp(float from, float to, float t) { return to - (to - from) * (1 - t); }
static inline Vec2 vec2_lerp(Vec2 from, Vec2 to, float t) {
    return (Vec2){lerp(from.x, to.x, t), lerp(from.y, to.y, t)};
}
// Turns the shorter way round.
static inline float angle_lerp(float from, float to, float t) {
    return to - remainderf(to - from, 2 * PI) * (1 - t);
}
