#include "render/internal.h"

static float snap_origin(float origin, float scale) {
    return scale == 0 ? origin : -floorf(SNAP_ROUNDING - origin * scale) / scale;
}

Vec2 render_snap_origin(const Render *render, Vec2 origin, Vec2 scale) {
    Transform t = render->pen.transform;
    if (render->pen.sharp || t.b != 0 || t.c != 0) return origin;
    return (Vec2){snap_origin(origin.x, scale.x * t.a), snap_origin(origin.y, scale.y * t.d)};
}
