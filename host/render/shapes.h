// Shapes in the pen's colour. Edges are smooth, except in a pixel-art game. A `line` above zero
// draws the outline that thick, centred on the edge; zero fills.
#pragma once

#include "render/render.h"

#define SHAPE_MAX_POINTS 65536 // Of a line or an outline.
#define SHAPE_MAX_CORNERS 4096 // Of a filled polygon.

// Part of the pen, for callers that have no width of their own. It starts at 1.
float render_line_width(const Render *render);
void render_set_line_width(Render *render, float width);

void render_rect(Render *render, Rect rect, float corner_radius, float line);
void render_ellipse(Render *render, Vec2 center, Vec2 radii, float line);
// Clockwise from `from` to `to`. Filled, it is a slice of a pie.
void render_arc(Render *render, Vec2 center, float radius, float from, float to, float line);
// Fills a polygon, which may be concave and wind either way.
void render_polygon(Render *render, const Vec2 *points, size_t count);
void render_polyline(Render *render, const Vec2 *points, size_t count, float line, bool closed);

static inline void render_line(Render *render, Vec2 from, Vec2 to, float line) {
    render_polyline(render, (Vec2[]){from, to}, 2, line, false);
}
