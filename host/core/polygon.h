// Simple polygons: convex or not, in either winding.
#pragma once

#include "core/base.h"
#include "core/geometry.h"

// Positive when the points run clockwise on the screen, where y points down.
double polygon_signed_area(const Vec2 *points, size_t count);

// Whether two edges cross. Edges that only touch do not. Takes time in the square of `count`.
bool polygon_crosses_itself(const Vec2 *points, size_t count);

// Cuts a polygon into at most `count - 2` triangles, wound as it is, and returns how many.
// `indices` has room for 3 * count numbers: it receives three for each triangle, and the rest is
// working space, so nothing is allocated. Repeated and collinear points are allowed, and give no
// empty triangle. A polygon that crosses itself gives valid indices that cover it only roughly.
// A convex polygon takes linear time, any other at most the square of `count` or so.
size_t polygon_triangulate(const Vec2 *points, size_t count, uint32_t *indices);
