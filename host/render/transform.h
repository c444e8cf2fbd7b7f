// 2D affine transforms. Each operation applies before those already in the transform, as nested
// coordinate systems do.
#pragma once

#include "core/base.h"
#include "core/geometry.h"

// What is added before rounding down to a pixel, as in the vertex shader. It is more than a half,
// so that noise in a position that lies between two pixels does not show.
#define SNAP_ROUNDING 0.507F

// Takes (x, y) to (a x + c y + tx, b x + d y + ty).
typedef struct {
    float a, b, c, d, tx, ty;
} Transform;

#define TRANSFORM_IDENTITY ((Transform){1, 0, 0, 1, 0, 0})

static inline Vec2 transform_vector(Transform t, Vec2 v) {
    return (Vec2){t.a * v.x + t.c * v.y, t.b * v.x + t.d * v.y};
}

static inline Vec2 transform_point(Transform t, Vec2 p) {
    return vec2_add(transform_vector(t, p), (Vec2){t.tx, t.ty});
}

static inline Transform transform_multiply(Transform outer, Transform inner) {
    Vec2 x = transform_vector(outer, (Vec2){inner.a, inner.b});
    Vec2 y = transform_vector(outer, (Vec2){inner.c, inner.d});
    Vec2 origin = transform_point(outer, (Vec2){inner.tx, inner.ty});
    return (Transform){x.x, x.y, y.x, y.y, origin.x, origin.y};
}

static inline Transform transform_translate(Transform t, float x, float y) {
    Vec2 origin = transform_point(t, (Vec2){x, y});
    return (Transform){t.a, t.b, t.c, t.d, origin.x, origin.y};
}

static inline Transform transform_scale(Transform t, float x, float y) {
    return (Transform){t.a * x, t.b * x, t.c * y, t.d * y, t.tx, t.ty};
}

static inline Transform transform_rotate(Transform t, float angle) {
    float c = cosf(angle), s = sinf(angle);
    return transform_multiply(t, (Transform){c, s, -s, c, 0, 0});
}

// False if the transform flattens the plane.
static inline bool transform_invert(Transform t, Transform *out) {
    float scale = 1 / (t.a * t.d - t.b * t.c);
    if (!isfinite(scale)) return false;
    Transform linear = {t.d * scale, -t.b * scale, -t.c * scale, t.a * scale, 0, 0};
    *out = transform_translate(linear, -t.tx, -t.ty);
    return true;
}

// The upright rectangle around a transformed one.
static inline Rect transform_bounds(Transform t, Rect r) {
    Vec2 corner = transform_point(t, (Vec2){r.x, r.y});
    Vec2 across = {t.a * r.width, t.b * r.width}, down = {t.c * r.height, t.d * r.height};
    return (Rect){corner.x + MIN(across.x, 0) + MIN(down.x, 0),
                  corner.y + MIN(across.y, 0) + MIN(down.y, 0), fabsf(across.x) + fabsf(down.x),
                  fabsf(across.y) + fabsf(down.y)};
}
