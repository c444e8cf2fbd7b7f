// What can be seen of the bodies from a point: for shadows and lines of sight.
#pragma once

#include "core/segment.h"
#include "physics/query.h"

// Replaces `out` with the edges within `radius` that face the point. They are relative to it, and
// run clockwise round it, in no fixed order. Sensors and one-way shapes have none, and nor has a
// shape that the point is inside. `alpha` is as for physics_position. False if memory ran out.
bool physics_walls(const Physics *physics, Vec2 point, float radius, QueryFilter filter,
                   float alpha, LineSegments *out);
