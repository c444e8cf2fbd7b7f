// Shapes become triangles in the target's own units, with a fringe one pixel wide that fades out
// in place of multisampling. Upright rectangles and lines land on whole pixels and need none.
#include "render/shapes.h"

#include "core/polygon.h"
#include "render/internal.h"

#define CURVE_ERROR 0.1F // Pixels between a curve and its chords.
#define MAX_CHORDS 1024  // Of a whole turn.
#define LARGEST_DISC 48  // Above this radius, chords cost less than cutting a square.
#define MITER_LIMIT 2.5F // A join that would reach further, in half widths, is cut off.

typedef struct {
    Vertex *next;
    Rgba color;
    float pixel;        // In the target's units; 0 where edges stay hard.
    Vec2 low, uv_scale; // A shader's uv runs over the shape's bounds. With no shader it is 0.
} Brush;

static Vec2 unit_normal(Vec2 from, Vec2 to) {
    Vec2 along = vec2_sub(to, from);
    return vec2_scale((Vec2){along.y, -along.x}, 1 / vec2_length(along));
}

// Where the edges with these normals meet once each has moved out by 1. False if that is too far.
static bool miter(Vec2 before, Vec2 after, Vec2 *out) {
    float agreement = 1 + vec2_dot(before, after);
    const float least = 2 / (MITER_LIMIT * MITER_LIMIT);
    *out = vec2_scale(vec2_add(before, after), 1 / MAX(agreement, least));
    return agreement >= least;
}

// Transforms the points into `render->outline`, without repeats. Returns how many are left.
static size_t trace(Render *render, const Vec2 *points, size_t count, bool closed) {
    if (count > SHAPE_MAX_POINTS) return 0;
    // Beyond the points there is room for one more vector each.
    if (!ARRAY_RESERVE(&render->outline, 2 * count)) return render_out_of_memory(render);
    Vec2 *out = render->outline.items;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        Vec2 point = transform_point(render->pen.transform, points[i]);
        if (!(fabsf(point.x) < 1e15F && fabsf(point.y) < 1e15F)) return 0;
        if (kept == 0 || vec2_length(vec2_sub(point, out[kept - 1])) > 1e-3F) out[kept++] = point;
    }
    while (closed && kept > 1 && vec2_length(vec2_sub(out[0], out[kept - 1])) <= 1e-3F) kept--;
    return kept;
}

static bool has_hard_edges(const Render *render) {
    return render_is_coarse(render) || render->pen.mask == MASK_DRAW ||
           render->pen.blend == BLEND_REPLACE;
}

static Brush brush_for(const Render *render, const Vec2 *points, size_t count) {
    Brush brush = {.color = render->pen.rgba,
                   .pixel = has_hard_edges(render) ? 0 : 1 / target_density(render)};
    if (handle_is_none(render->pen.shader)) return brush;
    Vec2 low = points[0], high = points[0];
    for (const Vec2 *p = points; p < points + count; p++) {
        low = (Vec2){MIN(low.x, p->x), MIN(low.y, p->y)};
        high = (Vec2){MAX(high.x, p->x), MAX(high.y, p->y)};
    }
    brush.low = low;
    brush.uv_scale = (Vec2){1 / MAX(high.x - low.x, 1), 1 / MAX(high.y - low.y, 1)};
    return brush;
}

static Vertex vertex_at(const Brush *brush, Vec2 point, Vec2 normal, float distance, bool faded) {
    point = vec2_add(point, vec2_scale(normal, distance));
    Vertex vertex = {point.x, point.y, (point.x - brush->low.x) * brush->uv_scale.x,
                     (point.y - brush->low.y) * brush->uv_scale.y, brush->color};
    if (faded) vertex.color.a = 0;
    return vertex;
}

// Joins the edge from a to b with the edge from c to d.
static void add_band(Brush *brush, Vertex a, Vertex b, Vertex c, Vertex d) {
    Vertex *v = brush->next;
    v[0] = a, v[1] = b, v[2] = c, v[3] = c, v[4] = b, v[5] = d;
    brush->next += 6;
}

static void fill(Render *render, const Vec2 *given, size_t count, bool convex) {
    count = trace(render, given, count, true);
    if (count < 3) return;
    Vec2 *points = render->outline.items, *outward = points + count;
    if (!ARRAY_RESERVE(&render->indices, 3 * count) ||
        !ARRAY_RESERVE(&render->corners, 2 * count)) {
        render_out_of_memory(render);
        return;
    }
    uint32_t *indices = render->indices.items;
    size_t triangles = convex ? count - 2 : polygon_triangulate(points, count, indices);
    for (uint32_t i = 0; convex && i < triangles; i++)
        indices[3 * i] = 0, indices[3 * i + 1] = i + 1, indices[3 * i + 2] = i + 2;
    if (triangles == 0) return;

    Brush brush = brush_for(render, points, count);
    float half = (polygon_signed_area(points, count) > 0 ? brush.pixel : -brush.pixel) / 2;
    Vec2 before = unit_normal(points[count - 1], points[0]);
    for (size_t i = 0; i < count; i++) {
        Vec2 after = unit_normal(points[i], points[i + 1 < count ? i + 1 : 0]);
        miter(before, after, &outward[i]);
        before = after;
    }
    size_t edges = half != 0 ? count : 0;
    brush.next = command_append(render, LAYOUT_VERTICES, (Image){0}, 3 * triangles + 6 * edges);
    if (!brush.next) return;
    Vertex *inner = render->corners.items, *outer = inner + count, *next = brush.next;
    for (size_t i = 0; i < count; i++) {
        inner[i] = vertex_at(&brush, points[i], outward[i], -half, false);
        outer[i] = vertex_at(&brush, points[i], outward[i], half, true);
    }
    for (const uint32_t *i = indices; i < indices + 3 * triangles; i++) *next++ = inner[*i];
    for (size_t i = 0, j = count - 1; i < edges; j = i++, next += 6) {
        next[0] = inner[j], next[1] = next[4] = outer[j];
        next[2] = next[3] = inner[i], next[5] = outer[i];
    }
}

// A line is a chain of cuts across it, each joined to the one before.
typedef struct {
    Brush brush;
    float core; // Half the width of the solid part.
    Vertex last[4];
    size_t cuts;
} Stroke;

// The two sides lie along normals of their own, which differ only at a bevel.
static void cut_sides(Stroke *stroke, Vec2 point, Vec2 below, Vec2 above, bool faded) {
    Brush *brush = &stroke->brush;
    if (stroke->cuts++, !brush->next) return;
    float core = stroke->core, edge = core + brush->pixel;
    Vertex now[] = {
        vertex_at(brush, point, below, -core, faded), vertex_at(brush, point, above, core, faded),
        vertex_at(brush, point, below, -edge, true), vertex_at(brush, point, above, edge, true)};
    const Vertex *last = stroke->last;
    if (stroke->cuts > 1) add_band(brush, last[0], last[1], now[0], now[1]);
    for (int side = 0; stroke->cuts > 1 && brush->pixel > 0 && side < 2; side++)
        add_band(brush, last[side], last[side + 2], now[side], now[side + 2]);
    for (int i = 0; i < 4; i++) stroke->last[i] = now[i];
}

static void cut(Stroke *stroke, Vec2 point, Vec2 normal, bool faded) {
    cut_sides(stroke, point, normal, normal, faded);
}

// Cuts off the outside of a sharp corner. The inner edges meet at one point if that is within
// `room` of the corner, so that a translucent line does not cover itself.
static void cut_bevel(Stroke *stroke, Vec2 point, Vec2 before, Vec2 after, float room, bool both) {
    Vec2 inner = vec2_scale(vec2_add(before, after), 1 / (1 + vec2_dot(before, after)));
    bool meets = vec2_length(inner) * (stroke->core + stroke->brush.pixel) <= room;
    bool turns_above = vec2_cross(before, after) < 0;
    for (int i = 0; i <= both; i++) {
        Vec2 own = i ? after : before;
        cut_sides(stroke, point, meets && !turns_above ? inner : own,
                  meets && turns_above ? inner : own, false);
    }
}

// An end of an open line, which fades over a pixel as its sides do.
static void cut_end(Stroke *stroke, Vec2 point, Vec2 normal, bool first) {
    Vec2 step = vec2_scale((Vec2){-normal.y, normal.x}, stroke->brush.pixel / 2);
    if (stroke->brush.pixel > 0) cut(stroke, vec2_sub(point, step), normal, first);
    cut(stroke, vec2_add(point, step), normal, !first && stroke->brush.pixel > 0);
}

static void walk(Stroke *stroke, const Vec2 *points, size_t count, bool closed) {
    stroke->cuts = 0;
    Vec2 before = unit_normal(points[closed ? count - 1 : 0], points[closed ? 0 : 1]);
    if (!closed) cut_end(stroke, points[0], before, true);
    for (size_t i = !closed; i < (closed ? count + 1 : count - 1); i++) {
        Vec2 point = points[i % count], after = unit_normal(point, points[(i + 1) % count]), joint;
        if (miter(before, after, &joint)) {
            cut(stroke, point, joint, false);
        } else {
            float room = fminf(vec2_length(vec2_sub(point, points[(i + count - 1) % count])),
                               vec2_length(vec2_sub(point, points[(i + 1) % count])));
            cut_bevel(stroke, point, before, after, room, i < count);
        }
        before = after;
    }
    if (!closed) cut_end(stroke, points[count - 1], before, false);
}

static void stroke_points(Render *render, const Vec2 *given, size_t count, float line,
                          bool closed) {
    count = trace(render, given, count, closed);
    if (count < 2) return;
    const Vec2 *points = render->outline.items;
    Stroke stroke = {brush_for(render, points, count)};
    float pixels = line * render_pixel_scale(render);
    // A line thinner than a pixel is one pixel wide, and fainter.
    if (pixels < 1 && stroke.brush.pixel > 0) stroke.brush.color.a *= pixels;
    stroke.core = (fmaxf(pixels, 1) / target_density(render) - stroke.brush.pixel) / 2;
    closed &= count > 2;
    walk(&stroke, points, count, closed); // Only counts.
    size_t vertices = (stroke.cuts - 1) * (stroke.brush.pixel > 0 ? 18 : 6);
    stroke.brush.next = command_append(render, LAYOUT_VERTICES, (Image){0}, vertices);
    if (stroke.brush.next) walk(&stroke, points, count, closed);
}

// Upright boxes

static bool is_upright(const Render *render) {
    const Pen *pen = &render->pen;
    return pen->transform.b == 0 && pen->transform.c == 0 && pen->view.field_of_view == 0;
}

// As the vertex shader does for sprites.
static float snap(float units, float density) { return floorf(units * density + 0.507F) / density; }

static Vec2 density_of(const Pass *pass) {
    return (Vec2){pass->width / pass->size.x, pass->height / pass->size.y};
}

// Takes the target's units. It joins the triangles before it, if there are any.
static void fill_box(Render *render, float left, float top, float right, float bottom) {
    Rgba color = render->pen.rgba;
    if (!(left < right && top < bottom)) return;
    if (render->open && render->open->layout == LAYOUT_VERTICES) {
        Brush brush = {.next = command_append(render, LAYOUT_VERTICES, (Image){0}, 6)};
        if (brush.next)
            add_band(&brush, (Vertex){left, top, 0, 0, color}, (Vertex){right, top, 1, 0, color},
                     (Vertex){left, bottom, 0, 1, color}, (Vertex){right, bottom, 1, 1, color});
        return;
    }
    Quad *quad = command_append(render, LAYOUT_QUADS, (Image){0}, 1);
    if (quad)
        *quad = (Quad){{left, top}, {right - left, 0}, {0, bottom - top}, {0, 0, 1, 1}, color};
}

// Far enough outside any target, and near enough for a float to count pixels.
static float near_target(float units) { return CLAMP(units, -1e5F, 1e5F); }

// A box, or with `line` above zero the frame centred on its edges. A flat box makes a line.
static inline __attribute__((always_inline)) void draw_upright(Render *render, Rect rect,
                                                               float line, bool capped) {
    const Pass *pass = render->pass ? render->pass : pass_current(render);
    if (!pass) return;
    Transform t = render->pen.transform;
    Rect r =
        render->pen.moved || rect.width < 0 || rect.height < 0 ? transform_bounds(t, rect) : rect;
    Vec2 d = density_of(pass), thick = {0, 0};
    if (line > 0)
        thick = (Vec2){near_target(fmaxf(roundf(line * fabsf(t.a) * d.x), 1) / d.x),
                       near_target(fmaxf(roundf(line * fabsf(t.d) * d.y), 1) / d.y)};
    if (!capped) *(r.height == 0 ? &thick.x : &thick.y) = 0;
    float left = snap(near_target(r.x - thick.x / 2), d.x);
    float top = snap(near_target(r.y - thick.y / 2), d.y);
    float right = snap(near_target(r.x + r.width + thick.x / 2), d.x);
    float bottom = snap(near_target(r.y + r.height + thick.y / 2), d.y);
    if (line <= 0 || !capped || right - left <= 2 * thick.x || bottom - top <= 2 * thick.y) {
        fill_box(render, left, top, right, bottom);
        return;
    }
    fill_box(render, left, top, right, top + thick.y);
    fill_box(render, left, bottom - thick.y, right, bottom);
    fill_box(render, left, top + thick.y, left + thick.x, bottom - thick.y);
    fill_box(render, right - thick.x, top + thick.y, right, bottom - thick.y);
}

// Curves

// Appends points along part of an ellipse, both ends included, to `render->points`.
static void add_curve(Render *render, Vec2 center, Vec2 radii, float from, float sweep,
                      float line) {
    float radius = (fmaxf(fabsf(radii.x), fabsf(radii.y)) + line / 2) * render_pixel_scale(render);
    float per_turn = fminf(fmaxf(PI * sqrtf(radius / (2 * CURVE_ERROR)), 8), MAX_CHORDS);
    // A multiple of four keeps a circle symmetric.
    int chords = MAX(1, (int)ceilf(ceilf(per_turn / 4) * fabsf(sweep) / (PI / 2) - 0.01F));
    if (!ARRAY_RESERVE(&render->points, render->points.count + chords + 1)) {
        render_out_of_memory(render);
        return;
    }
    double x = cosf(from), y = sinf(from), c = cos((double)sweep / chords),
           s = sin((double)sweep / chords);
    for (int i = 0; i <= chords; i++) {
        render->points.items[render->points.count++] =
            (Vec2){center.x + (float)x * radii.x, center.y + (float)y * radii.y};
        double turned = x * c - y * s;
        y = x * s + y * c;
        x = turned;
    }
}

static void draw_loop(Render *render, const Vec2 *points, size_t count, float line) {
    if (line > 0)
        stroke_points(render, points, count, line, true);
    else
        fill(render, points, count, true);
}

static __attribute__((noinline)) void draw_rect(Render *render, Rect rect, float corner_radius,
                                                float line) {
    Rect r = transform_bounds(TRANSFORM_IDENTITY, rect);
    float radius = MIN(corner_radius, MIN(r.width, r.height) / 2);
    if (!(radius > 0) && is_upright(render)) {
        draw_upright(render, r, line, true);
        return;
    }
    radius = fmaxf(radius, 0);
    float left = r.x + radius, right = r.x + r.width - radius;
    float top = r.y + radius, bottom = r.y + r.height - radius;
    const Vec2 corners[] = {{right, bottom}, {left, bottom}, {left, top}, {right, top}};
    if (radius == 0) {
        draw_loop(render, corners, 4, line);
        return;
    }
    render->points.count = 0;
    for (int i = 0; i < 4; i++)
        add_curve(render, corners[i], (Vec2){radius, radius}, i * PI / 2, PI / 2, line);
    draw_loop(render, render->points.items, render->points.count, line);
}

void render_rect(Render *render, Rect rect, float corner_radius, float line) {
    if (corner_radius == 0 && line == 0 && is_upright(render))
        draw_upright(render, rect, 0, true);
    else
        draw_rect(render, rect, corner_radius, line);
}

// A small filled ellipse is two triangles, from which the plain shader cuts it. False if this one
// is not suited to that.
static bool fill_disc(Render *render, Vec2 center, Vec2 radii) {
    const Pen *pen = &render->pen;
    if (has_hard_edges(render) || !handle_is_none(pen->shader)) return false;
    Transform t = transform_translate(pen->transform, center.x, center.y);
    t = transform_scale(t, radii.x, radii.y);
    float longest = fmaxf(vec2_length((Vec2){t.a, t.b}), vec2_length((Vec2){t.c, t.d}));
    float narrowest = fabsf(t.a * t.d - t.b * t.c) / longest * target_density(render);
    if (!(narrowest >= 1 && longest <= LARGEST_DISC)) return false;
    Brush brush = {.next = command_append(render, LAYOUT_VERTICES, (Image){0}, 6)};
    if (!brush.next) return true;
    render->open->discs = true;
    float reach = 1 + 0.5F / narrowest;
    Vertex corners[4];
    for (int i = 0; i < 4; i++) {
        Vec2 unit = {i & 1 ? reach : -reach, i & 2 ? reach : -reach};
        Vec2 at = transform_point(t, unit);
        corners[i] = (Vertex){at.x, at.y, DISC_CENTER + unit.x, DISC_CENTER + unit.y, pen->rgba};
    }
    add_band(&brush, corners[0], corners[1], corners[2], corners[3]);
    return true;
}

void render_ellipse(Render *render, Vec2 center, Vec2 radii, float line) {
    if (!(radii.x > 0 && radii.y > 0) || (line <= 0 && fill_disc(render, center, radii))) return;
    render->points.count = 0;
    add_curve(render, center, radii, 0, 2 * PI, line);
    if (render->points.count)
        draw_loop(render, render->points.items, render->points.count - 1, line);
}

void render_arc(Render *render, Vec2 center, float radius, float from, float to, float line) {
    float sweep = to - from;
    if (fabsf(sweep) >= 2 * PI) render_ellipse(render, center, (Vec2){radius, radius}, line);
    if (!(fabsf(sweep) < 2 * PI && radius > 0)) return;
    render->points.count = 0;
    if (line <= 0 && !ARRAY_PUSH(&render->points, center)) render_out_of_memory(render);
    add_curve(render, center, (Vec2){radius, radius}, from, sweep, line);
    if (line > 0)
        stroke_points(render, render->points.items, render->points.count, line, false);
    else
        fill(render, render->points.items, render->points.count, true); // A fan from the centre.
}

void render_polygon(Render *render, const Vec2 *points, size_t count) {
    if (count <= SHAPE_MAX_CORNERS) fill(render, points, count, count == 3);
}

void render_polyline(Render *render, const Vec2 *points, size_t count, float line, bool closed) {
    if (count < 2 || !(line > 0)) return;
    Vec2 span = vec2_sub(points[1], points[0]);
    if (count == 2 && (span.x == 0) != (span.y == 0) && is_upright(render))
        draw_upright(render, (Rect){points[0].x, points[0].y, span.x, span.y}, line, false);
    else
        stroke_points(render, points, count, line, closed);
}
