// The polygon that is visible from a point.
#pragma once

#include "core/buffer.h"
#include "physics/query.h"

// Appends its corners to `out` as Vec2, clockwise. Where no wall is within `radius`, it follows
// the circle. Every solver gives the same corners. If memory runs out, `out` fails.
void sight_polygon(const Physics *physics, Vec2 point, float radius, QueryFilter filter,
                   float alpha, Buffer *out);
