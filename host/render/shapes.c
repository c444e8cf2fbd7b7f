// Shapes become triangles in the target's own units, with a fringe one pixel wide that fades out
// in place of multisampling. Upright rectangles and lines land on whole pixels and need none.
#include "render/shapes.h"

#include "core/polygon.h"
#include "render/internal.h"

#define CURVE_ERROR 0.1F // Pixels between a curve and its chords.
#define MAX_CHORDS 1024  // Of a whole turn.
#define LARGEST_DISC 48  // Above this radius, chords cost less than cutting a square.
#define MITER_LIMIT 2.5F // A join that would reach further, in half widths, is cut off.
#define LEAST_AGREEMENT (2 / (MITER_LIMIT * MITER_LIMIT))
#define LEAST_STEP 1e-3F // Units. Points that are nearer count as one.
#define LEAST_TURN 1e-4F // Radians. A corner that turns less may only seem to, by rounding.

typedef struct {
    uint32_t color;
    float pixel;          // In the target's units; 0 where edges stay hard.
    Floats low, uv_scale; // A shader's uv runs over the shape's bounds. With no shader it is 0.
} Brush;

static Vec2 unit_normal(Vec2 from, Vec2 to) {
    Vec2 along = vec2_sub(to, from);
    return vec2_scale((Vec2){along.y, -along.x}, 1 / vec2_length(along));
}

static inline bool are_apart(Vec2 a, Vec2 b) {
    return vec2_dot(vec2_sub(a, b), vec2_sub(a, b)) > LEAST_STEP * LEAST_STEP;
}

// Transforms the points into `render->outline`, without repeats. Returns how many are left.
static size_t trace(Render *render, const Vec2 *points, size_t count, bool closed) {
    if (count == 0 || count > SHAPE_MAX_POINTS) return 0;
    // Beyond the points there is room for their Joints.
    if (!ARRAY_RESERVE(&render->outline, 3 * (count + 2))) return render_out_of_memory(render);
    Vec2 *out = render->outline.items;
    const Transform *t = &render->pen.transform;
    Floats axes = floats_load(t), origin = {t->tx, t->ty, t->tx, t->ty},
           earlier = floats_all(1e16F);
    Ints wild = {0}, repeats = {0};
    for (size_t i = 0; i < count; i += 2) {
        bool pair = i + 1 < count;
        Floats at = floats_of(points[i], points[i + pair]);
        at = floats_firsts(axes, axes) * (Floats){at[0], at[0], at[2], at[2]} +
             floats_seconds(axes, axes) * (Floats){at[1], at[1], at[3], at[3]} + origin;
        floats_store(out + i, at);
        Floats step = at - (Floats){earlier[2], earlier[3], at[0], at[1]};
        step *= step;
        wild |= ~(floats_max(at, -at) < 1e15F);
        repeats |=
            (step + floats_swapped(step) <= LEAST_STEP * LEAST_STEP) & (Ints){-1, 0, -pair, 0};
        earlier = at;
    }
    if (ints_any(wild)) return 0;
    size_t kept = ints_any(repeats) ? 1 : count;
    for (size_t i = kept; i < count; i++)
        if (are_apart(out[i], out[kept - 1])) out[kept++] = out[i];
    while (closed && kept > 1 && !are_apart(out[0], out[kept - 1])) kept--;
    return kept;
}

static inline bool has_hard_edges(const Render *render) {
    return (render->pixel_art && render_is_coarse(render)) || render->pen.mask == MASK_DRAW ||
           render->pen.blend == BLEND_REPLACE;
}

// Colours travel as whole words, or the compiler would put each together anew from its bytes.
static inline uint32_t word_of(Rgba color) {
    uint32_t word;
    memcpy(&word, &color, sizeof word);
    return word;
}

static inline uint32_t faded(uint32_t color) { return color & word_of((Rgba){255, 255, 255, 0}); }

LANES_INLINE Brush brush_for(const Render *render, const Vec2 *points, size_t count) {
    Brush brush = {.color = word_of(render->pen.rgba),
                   .pixel = has_hard_edges(render) ? 0 : 1 / target_density(render)};
    if (handle_is_none(render->pen.shader)) return brush;
    Floats low = floats_all(INFINITY), high = -low;
    for (const Vec2 *p = points; p < points + count; p++) {
        low = floats_min(low, floats_of(*p, *p));
        high = floats_max(high, floats_of(*p, *p));
    }
    brush.low = low;
    brush.uv_scale = 1 / floats_max(high - low, floats_all(1));
    return brush;
}

// Writes the two corners whose places are in `at`.
LANES_INLINE void put_corners(const Brush *brush, Vertex *out, Floats at, uint32_t first,
                              uint32_t second) {
    Floats uv = (at - brush->low) * brush->uv_scale;
    floats_store(&out[0], floats_firsts(at, uv));
    floats_store(&out[1], floats_seconds(at, uv));
    memcpy(&out[0].color, &first, sizeof first);
    memcpy(&out[1].color, &second, sizeof second);
}

// Joins the edge from a to a + step with that from c to c + step. Returns where the next index
// goes.
LANES_INLINE uint32_t *put_band(uint32_t *out, uint32_t a, uint32_t c, int step) {
    Ints four = (Ints){(int)a, (int)a, (int)c, (int)c} + (Ints){0, step, 0, 0};
    memcpy(out, &four, sizeof four);
    out[4] = a + (uint32_t)step, out[5] = c + (uint32_t)step;
    return out + 6;
}

// Of a loop through traced points. Each array goes on to the first point again.
typedef struct {
    const Vec2 *normals; // Of the edge after each point.
    const Vec2
        *miters; // Where the edges about it meet once each has moved out by 1, within a limit.
    int winding; // 1 or -1 if every corner clearly turns that way, and otherwise 0.
} Joints;

LANES_INLINE Joints find_joints(Vec2 *points, size_t count) {
    Vec2 *normals = points + count + 2, *miters = normals + count + 2;
    Floats earlier = floats_of((Vec2){0}, unit_normal(points[count - 1], points[0]));
    points[count] = points[0], points[count + 1] = points[1];
    // The second loop would wait on each of the first's roots and divisions if they were one.
    for (size_t i = 0; i < count; i += 2) {
        Floats along = floats_load(points + i + 1) - floats_load(points + i),
               squares = along * along;
        floats_store(normals + i, floats_swapped(along) * (Floats){1, -1, 1, -1} *
                                      (1 / floats_sqrt(squares + floats_swapped(squares))));
    }
    Floats least = floats_all(1), most = -least;
    for (size_t i = 0; i < count; i += 2) {
        Floats after = floats_load(normals + i),
               before = {earlier[2], earlier[3], after[0], after[1]};
        Floats dot = before * after, cross = before * floats_swapped(after);
        Floats agreement = floats_max(1 + (dot + floats_swapped(dot)), floats_all(LEAST_AGREEMENT));
        floats_store(miters + i, (before + after) * (1 / agreement));
        cross -= floats_swapped(cross);
        least = floats_min(least, cross), most = floats_max(most, cross);
        earlier = after;
    }
    normals[count] = normals[0], miters[count] = miters[0];
    bool left = MAX(most[0], most[2]) < -LEAST_TURN;
    return (Joints){normals, miters, MIN(least[0], least[2]) > LEAST_TURN ? 1 : -left};
}

// With `fans`, all of the shape can be seen from its first point.
static void fill(Render *render, const Vec2 *given, size_t count, bool fans) {
    count = trace(render, given, count, true);
    if (count < 3) return;
    Vec2 *points = render->outline.items;
    Joints joints = find_joints(points, count);
    const Vec2 *outward = joints.miters;
    int winding = joints.winding;
    fans |= winding != 0;
    if (winding == 0) winding = polygon_signed_area(points, count) > 0 ? 1 : -1;
    if (!fans && !ARRAY_RESERVE(&render->indices, 3 * count)) {
        render_out_of_memory(render);
        return;
    }
    size_t triangles = fans ? count - 2 : polygon_triangulate(points, count, render->indices.items);
    ShapeRoom room;
    if (triangles == 0 || !shape_begin(render, 2 * count, 3 * triangles + 6 * count, &room)) return;

    // Each point gives an inner corner and then an outer one.
    const Brush brush = brush_for(render, points, count);
    float half = (float)winding * brush.pixel / 2;
    for (size_t i = 0; i < count; i++, room.corner += 2)
        put_corners(&brush, room.corner,
                    floats_of(points[i], points[i]) +
                        floats_of(outward[i], outward[i]) * (Floats){-half, -half, half, half},
                    brush.color, faded(brush.color));
    uint32_t first = room.first, last = first + 2 * ((uint32_t)count - 1);
    for (uint32_t i = first + 2; fans && i < last; i += 2, room.index += 3)
        room.index[0] = first, room.index[1] = i, room.index[2] = i + 2;
    for (size_t i = 0; !fans && i < 3 * triangles; i++)
        *room.index++ = first + 2 * render->indices.items[i];
    for (uint32_t i = first, j = last; half != 0 && i <= last; j = i, i += 2)
        room.index = put_band(room.index, j, i, 1);
    shape_end(render, room);
}

// A line is a chain of cuts across it, each joined to the one before.
typedef struct {
    Brush brush;
    ShapeRoom room;
    float core; // Half the width of the solid part.
    uint32_t corners;
} Stroke;

// The two sides lie along normals of their own, which differ only at a bevel.
LANES_INLINE void cut_sides(Stroke *stroke, Vec2 point, Vec2 below, Vec2 above, bool fades) {
    const Brush *brush = &stroke->brush;
    bool smooth = brush->pixel > 0;
    Floats at = floats_of(point, point), out = floats_of(below, above) * (Floats){-1, -1, 1, 1};
    uint32_t clear = faded(brush->color), color = fades ? clear : brush->color;
    Vertex *corners = stroke->room.corner + stroke->corners;
    put_corners(brush, corners, at + out * stroke->core, color, color);
    if (smooth)
        put_corners(brush, corners + 2, at + out * (stroke->core + brush->pixel), clear, clear);
    uint32_t count = smooth ? 4 : 2, now = stroke->room.first + stroke->corners, last = now - count;
    stroke->corners += count;
    if (now == stroke->room.first) return;
    uint32_t *index = put_band(stroke->room.index, last, now, 1);
    if (smooth) {
        index = put_band(index, last, now, 2);
        index = put_band(index, last + 1, now + 1, 2);
    }
    stroke->room.index = index;
}

LANES_INLINE void cut(Stroke *stroke, Vec2 point, Vec2 normal, bool fades) {
    cut_sides(stroke, point, normal, normal, fades);
}

// Cuts off the outside of a sharp corner. The inner edges meet at one point if that is within
// `room` of the corner, so that a translucent line does not cover itself.
LANES_INLINE void cut_bevel(Stroke *stroke, Vec2 point, Vec2 before, Vec2 after, float room,
                            bool both) {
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
LANES_INLINE void cut_end(Stroke *stroke, Vec2 point, Vec2 normal, bool first) {
    Vec2 step = vec2_scale((Vec2){-normal.y, normal.x}, stroke->brush.pixel / 2);
    if (stroke->brush.pixel > 0) cut(stroke, vec2_sub(point, step), normal, first);
    cut(stroke, vec2_add(point, step), normal, !first && stroke->brush.pixel > 0);
}

LANES_INLINE void walk(Stroke *stroke, Vec2 *points, size_t count, bool closed) {
    Joints joints = count > 2 ? find_joints(points, count) : (Joints){0};
    Vec2 before =
        count > 2 ? joints.normals[closed ? count - 1 : 0] : unit_normal(points[0], points[1]);
    if (!closed) cut_end(stroke, points[0], before, true);
    for (size_t i = !closed; count > 2 && i < (closed ? count + 1 : count - 1); i++) {
        Vec2 point = points[i], after = joints.normals[i];
        if (1 + vec2_dot(before, after) >= LEAST_AGREEMENT) {
            cut(stroke, point, joints.miters[i], false);
        } else {
            float back = vec2_length(vec2_sub(point, points[(i ? i : count) - 1]));
            float on = vec2_length(vec2_sub(point, points[i + 1]));
            cut_bevel(stroke, point, before, after, MIN(back, on), i < count);
        }
        before = after;
    }
    if (!closed) cut_end(stroke, points[count - 1], before, false);
}

static void stroke_points(Render *render, const Vec2 *given, size_t count, float line,
                          bool closed) {
    count = trace(render, given, count, closed);
    if (count < 2) return;
    Vec2 *points = render->outline.items;
    Stroke stroke = {brush_for(render, points, count)};
    float pixels = line * render_pixel_scale(render);
    // A line thinner than a pixel is one pixel wide, and fainter.
    Rgba color = render->pen.rgba;
    if (pixels < 1 && stroke.brush.pixel > 0)
        stroke.brush.color = word_of((Rgba){color.r, color.g, color.b, color.a * pixels});
    stroke.core = (MAX(pixels, 1) / target_density(render) - stroke.brush.pixel) / 2;
    size_t most_cuts = 2 * count + 2;
    if (!shape_begin(render, 4 * most_cuts, 18 * most_cuts, &stroke.room)) return;
    walk(&stroke, points, count, closed && count > 2);
    stroke.room.corner += stroke.corners;
    shape_end(render, stroke.room);
}

// Two triangles, between an upper and a lower edge. `uv` has that of the first and the last corner.
LANES_INLINE bool add_four_corners(Render *render, Floats upper, Floats lower, Floats uv) {
    ShapeRoom room;
    if (!shape_begin(render, 4, 6, &room)) return false;
    floats_store(&room.corner[0], floats_firsts(upper, uv));
    floats_store(&room.corner[1], (Floats){upper[2], upper[3], uv[2], uv[1]});
    floats_store(&room.corner[2], (Floats){lower[0], lower[1], uv[0], uv[3]});
    floats_store(&room.corner[3], floats_seconds(lower, uv));
    for (int i = 0; i < 4; i++) room.corner++->color = render->pen.rgba;
    room.index = put_band(room.index, room.first, room.first + 2, 1);
    shape_end(render, room);
    return true;
}

// Upright boxes

static bool is_upright(const Render *render) {
    const Pen *pen = &render->pen;
    return pen->transform.b == 0 && pen->transform.c == 0 && pen->view.field_of_view == 0;
}

// Takes the left, top, right and bottom in the target's units. It joins the shapes before it, if
// there are any.
LANES_INLINE void fill_box(Render *render, Floats box) {
    Floats size = floats_seconds(box, box) - box;
    if (!(size[0] > 0 && size[1] > 0)) return;
    if (render->open && render->open->layout == LAYOUT_SHAPES) {
        add_four_corners(render, (Floats){box[0], box[1], box[2], box[1]},
                         (Floats){box[0], box[3], box[2], box[3]}, (Floats){0, 0, 1, 1});
        return;
    }
    Quad *quad = command_append(render, LAYOUT_QUADS, (Image){0}, 1);
    if (quad)
        *quad =
            (Quad){{box[0], box[1]}, {size[0], 0}, {0, size[1]}, {0, 0, 1, 1}, render->pen.rgba};
}

#define FAR_OUTSIDE 1e5F // Of any target, and yet near enough for a float to count pixels.

// A box, or with `line` above zero the frame centred on its edges. A flat box makes a line.
LANES_INLINE void draw_upright(Render *render, Rect r, float line, bool capped) {
    const Pass *pass = render->pass ? render->pass : pass_current(render);
    if (!pass) return;
    const Transform *t = &render->pen.transform;
    if (render->pen.moved || r.width < 0 || r.height < 0) r = transform_bounds(*t, r);
    Vec2 d = pass->density, thick = {0, 0};
    Floats box = {r.x, r.y, r.x + r.width, r.y + r.height}, density = floats_of(d, d);
    if (line > 0) {
        thick = (Vec2){fminf(fmaxf(roundf(line * fabsf(t->a) * d.x), 1) / d.x, FAR_OUTSIDE),
                       fminf(fmaxf(roundf(line * fabsf(t->d) * d.y), 1) / d.y, FAR_OUTSIDE)};
        if (!capped) *(r.height == 0 ? &thick.x : &thick.y) = 0;
        box += floats_of(thick, thick) * (Floats){-0.5F, -0.5F, 0.5F, 0.5F};
    }
    // It snaps as the vertex shader does for sprites.
    box = floats_clamp(box, floats_all(-FAR_OUTSIDE), floats_all(FAR_OUTSIDE));
    box = pass->dense ? floats_floor(box * density + SNAP_ROUNDING) / density
                      : floats_floor(box + SNAP_ROUNDING);
    float left = box[0], top = box[1], right = box[2], bottom = box[3];
    if (line <= 0 || !capped || right - left <= 2 * thick.x || bottom - top <= 2 * thick.y) {
        fill_box(render, box);
        return;
    }
    const Floats sides[] = {{left, top, right, top + thick.y},
                            {left, bottom - thick.y, right, bottom},
                            {left, top + thick.y, left + thick.x, bottom - thick.y},
                            {right - thick.x, top + thick.y, right, bottom - thick.y}};
    for (int i = 0; i < 4; i++) fill_box(render, sides[i]);
}

// Curves

static int count_chords(const Render *render, Vec2 radii, float sweep, float line) {
    float radius = (MAX(fabsf(radii.x), fabsf(radii.y)) + line / 2) * render_pixel_scale(render);
    float per_turn = PI * sqrtf(radius / (2 * CURVE_ERROR));
    // A multiple of four keeps a circle symmetric.
    float per_quarter = ceilf(CLAMP(per_turn, 8, MAX_CHORDS) / 4);
    if (sweep == PI / 2 || sweep == 2 * PI) return (int)per_quarter * (sweep == PI / 2 ? 1 : 4);
    return MAX(1, (int)ceilf(per_quarter * fabsf(sweep) / (PI / 2) - 0.01F));
}

// Both ends are included. Circles and rounded corners keep asking for the same few curves.
static const Vec2 *unit_curve(Render *render, float from, float sweep, int chords) {
    unsigned quarter = from > 0 && from < 2 * PI ? (unsigned)(from * (2 / PI) + 0.5F) : 0;
    unsigned place = sweep == 2 * PI ? ~(unsigned)chords / 4 : chords * 4 + quarter;
    UnitCurve *curve = &render->curves[place % KEPT_CURVES];
    if (curve->from == from && curve->sweep == sweep && curve->points.count == (size_t)chords + 1)
        return curve->points.items;
    if (!ARRAY_RESERVE(&curve->points, chords + 1)) return NULL;
    curve->from = from, curve->sweep = sweep, curve->points.count = (size_t)chords + 1;
    double x = cosf(from), y = sinf(from), c = cos((double)sweep / chords),
           s = sin((double)sweep / chords);
    ARRAY_EACH (Vec2, point, &curve->points) {
        *point = (Vec2){(float)x, (float)y};
        double turned = x * c - y * s;
        y = x * s + y * c;
        x = turned;
    }
    return curve->points.items;
}

// Appends points along part of an ellipse to `render->points`.
static void add_curve(Render *render, Vec2 center, Vec2 radii, float from, float sweep,
                      int chords) {
    const Vec2 *unit = unit_curve(render, from, sweep, chords);
    if (!unit || !ARRAY_RESERVE(&render->points, render->points.count + chords + 1)) {
        render_out_of_memory(render);
        return;
    }
    Vec2 *out = render->points.items + render->points.count;
    for (int i = 0; i <= chords; i++)
        out[i] = (Vec2){center.x + unit[i].x * radii.x, center.y + unit[i].y * radii.y};
    render->points.count += chords + 1;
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
    Vec2 radii = {radius, radius};
    int chords = count_chords(render, radii, PI / 2, line);
    for (int i = 0; i < 4; i++) add_curve(render, corners[i], radii, i * PI / 2, PI / 2, chords);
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
    float longest = sqrtf(MAX(t.a * t.a + t.b * t.b, t.c * t.c + t.d * t.d));
    float narrowest = fabsf(t.a * t.d - t.b * t.c) / longest * target_density(render);
    if (!(narrowest >= 1 && longest <= LARGEST_DISC)) return false;
    float reach = 1 + 0.5F / narrowest;
    Floats upper = floats_of(transform_point(t, (Vec2){-reach, -reach}),
                             transform_point(t, (Vec2){reach, -reach}));
    Floats lower = floats_of(transform_point(t, (Vec2){-reach, reach}),
                             transform_point(t, (Vec2){reach, reach}));
    if (add_four_corners(render, upper, lower,
                         DISC_CENTER + (Floats){-reach, -reach, reach, reach}))
        render->open->discs = true;
    return true;
}

void render_ellipse(Render *render, Vec2 center, Vec2 radii, float line) {
    if (!(radii.x > 0 && radii.y > 0) || (line <= 0 && fill_disc(render, center, radii))) return;
    render->points.count = 0;
    add_curve(render, center, radii, 0, 2 * PI, count_chords(render, radii, 2 * PI, line));
    if (render->points.count)
        draw_loop(render, render->points.items, render->points.count - 1, line);
}

void render_arc(Render *render, Vec2 center, float radius, float from, float to, float line) {
    float sweep = to - from;
    if (fabsf(sweep) >= 2 * PI) render_ellipse(render, center, (Vec2){radius, radius}, line);
    if (!(fabsf(sweep) < 2 * PI && radius > 0)) return;
    render->points.count = 0;
    if (line <= 0 && !ARRAY_PUSH(&render->points, center)) render_out_of_memory(render);
    Vec2 radii = {radius, radius};
    add_curve(render, center, radii, from, sweep, count_chords(render, radii, sweep, line));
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
