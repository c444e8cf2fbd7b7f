// ghost.render: clearing, and shapes.
#include "api/render/arguments.h"
#include "render/shapes.h"

#define POINTS_ON_STACK 256

static float thickness(lua_State *L, int index) {
    return api_float_or(L, index, render_line_width(api_render(L)));
}

static int l_line_width(lua_State *L) {
    render_set_line_width(api_render(L), api_float(L, 1));
    return 0;
}

static int l_clear(lua_State *L) {
    render_clear(api_render(L), lua_isnoneornil(L, 1) ? (Color){0} : api_color(L, 1));
    return 0;
}

static int l_rect(lua_State *L) {
    Rect rect = api_rect(L, 1);
    render_rect(api_render(L), rect, api_float_or(L, 5, 0), 0);
    return 0;
}

static int l_rect_outline(lua_State *L) {
    Rect rect = api_rect(L, 1);
    float line = thickness(L, 5), radius = api_float_or(L, 6, 0);
    if (line > 0) render_rect(api_render(L), rect, radius, line);
    return 0;
}

static int l_circle(lua_State *L) {
    Vec2 center = api_vec2(L, 1);
    float radius = api_float(L, 3);
    render_ellipse(api_render(L), center, (Vec2){radius, radius}, 0);
    return 0;
}

static int l_circle_outline(lua_State *L) {
    Vec2 center = api_vec2(L, 1);
    float radius = api_float(L, 3), line = thickness(L, 4);
    if (line > 0) render_ellipse(api_render(L), center, (Vec2){radius, radius}, line);
    return 0;
}

static int l_ellipse(lua_State *L) {
    Vec2 center = api_vec2(L, 1);
    render_ellipse(api_render(L), center, api_vec2(L, 3), 0);
    return 0;
}

static int l_ellipse_outline(lua_State *L) {
    Vec2 center = api_vec2(L, 1), radii = api_vec2(L, 3);
    float line = thickness(L, 5);
    if (line > 0) render_ellipse(api_render(L), center, radii, line);
    return 0;
}

static int l_pie(lua_State *L) {
    Vec2 center = api_vec2(L, 1);
    float radius = api_float(L, 3);
    Vec2 angles = api_vec2(L, 4);
    render_arc(api_render(L), center, radius, angles.x, angles.y, 0);
    return 0;
}

static int l_arc(lua_State *L) {
    Vec2 center = api_vec2(L, 1);
    float radius = api_float(L, 3);
    Vec2 angles = api_vec2(L, 4);
    float line = thickness(L, 6);
    if (line > 0) render_arc(api_render(L), center, radius, angles.x, angles.y, line);
    return 0;
}

static int l_line(lua_State *L) {
    Vec2 from = api_vec2(L, 1), to = api_vec2(L, 3);
    render_line(api_render(L), from, to, thickness(L, 5));
    return 0;
}

// Reads argument 1. A short list goes into `room`, and makes no garbage.
static const Vec2 *read_points(lua_State *L, size_t most, Vec2 *room, size_t *count) {
    api_expect(L, 1, LUA_TTABLE);
    size_t numbers = lua_rawlen(L, 1);
    if (numbers % 2) api_fail(L, "points must hold an x and a y each, got %zu numbers", numbers);
    *count = numbers / 2;
    if (*count > most) api_fail(L, "%zu points are over the limit of %zu", *count, most);
    Vec2 *points = *count <= POINTS_ON_STACK ? room : api_scratch(L, *count, sizeof *points);
    // The numbers are nearly always floats in the table's array part.
    const TableHead *table = stack_slot(L, 1)->pointer;
    const StackSlot *pair = table->array;
    size_t i = 0;
    for (size_t direct = MIN(*count, table->array_size / 2); i < direct; i++, pair += 2) {
        if (pair[0].tag != SLOT_FLOAT || pair[1].tag != SLOT_FLOAT) break;
        points[i] = (Vec2){(float)pair[0].number, (float)pair[1].number};
        if (!isfinite(points[i].x + points[i].y)) break;
    }
    for (; i < *count; i++) {
        float x = api_item_float(L, 1, "points", 2 * i + 1);
        points[i] = (Vec2){x, api_item_float(L, 1, "points", 2 * i + 2)};
    }
    return points;
}

static int l_polygon(lua_State *L) {
    Vec2 room[POINTS_ON_STACK];
    size_t count;
    const Vec2 *points = read_points(L, SHAPE_MAX_CORNERS, room, &count);
    render_polygon(api_render(L), points, count);
    return 0;
}

static int stroke(lua_State *L, bool closed) {
    float line = thickness(L, 2);
    Vec2 room[POINTS_ON_STACK];
    size_t count;
    const Vec2 *points = read_points(L, SHAPE_MAX_POINTS, room, &count);
    render_polyline(api_render(L), points, count, line, closed);
    return 0;
}

static int l_polygon_outline(lua_State *L) { return stroke(L, true); }
static int l_polyline(lua_State *L) { return stroke(L, false); }

static const ApiFunction functions[] = {
    {"clear", l_clear, API_DRAW, "r?: number, g?: number, b?: number, a?: number", NULL,
     "Fills the target, within the scissor and mask, with a colour; with none, makes it "
     "transparent. The screen starts each frame black."},
    {"line_width", l_line_width, API_PEN, "thickness: number", NULL,
     "Sets the thickness of lines and outlines that are given none. It starts at 1."},
    {"rect", l_rect, API_DRAW,
     "x: number, y: number, width: number, height: number, radius?: number", NULL,
     "Fills a rectangle from its top left. `radius` rounds the corners."},
    {"rect_outline", l_rect_outline, API_DRAW,
     "x: number, y: number, width: number, height: number, thickness?: number, radius?: number",
     NULL, "Draws a line centred on the edge of a rectangle."},
    {"circle", l_circle, API_DRAW, "x: number, y: number, radius: number", NULL, "Fills a circle."},
    {"circle_outline", l_circle_outline, API_DRAW,
     "x: number, y: number, radius: number, thickness?: number", NULL, "Outlines a circle."},
    {"ellipse", l_ellipse, API_DRAW, "x: number, y: number, rx: number, ry: number", NULL,
     "Fills an ellipse."},
    {"ellipse_outline", l_ellipse_outline, API_DRAW,
     "x: number, y: number, rx: number, ry: number, thickness?: number", NULL,
     "Outlines an ellipse."},
    {"pie", l_pie, API_DRAW, "x: number, y: number, radius: number, from: number, to: number", NULL,
     "Fills a slice of a circle between two angles. 0 points right, and angles grow clockwise."},
    {"arc", l_arc, API_DRAW,
     "x: number, y: number, radius: number, from: number, to: number, thickness?: number", NULL,
     "Draws the part of a circle's outline between two angles."},
    {"line", l_line, API_DRAW, "x1: number, y1: number, x2: number, y2: number, thickness?: number",
     NULL, "Draws a straight line."},
    {"polyline", l_polyline, API_DRAW, "points: number[], thickness?: number", NULL,
     "Draws joined lines through `{x1, y1, x2, y2, ...}`."},
    {"polygon", l_polygon, API_DRAW, "points: number[]", NULL,
     "Fills `{x1, y1, x2, y2, ...}`, which may be concave and may wind either way."},
    {"polygon_outline", l_polygon_outline, API_DRAW, "points: number[], thickness?: number", NULL,
     "Outlines a polygon."},
    {0},
};

const ApiModule shapes_api = {.name = "render", .functions = functions};
