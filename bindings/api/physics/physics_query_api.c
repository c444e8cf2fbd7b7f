// ghost.physics: casts and queries.
#include "api/physics/body_options.h"
#include "physics/query.h"

// Reads the layers at `index`, and the body to ignore after them.
static QueryFilter cast_filter(lua_State *L, int index) {
    QueryFilter filter = {layers_argument(L, index)};
    if (!lua_isnoneornil(L, index + 1)) filter.ignore = view_check_any(L, index + 1, &body_type);
    return filter;
}

static int push_hit(lua_State *L, bool found, const CastHit *hit) {
    if (!found) {
        lua_pushnil(L);
        return 1;
    }
    view_push(L, &body_type, hit->body);
    lua_pushnumber(L, hit->point.x);
    lua_pushnumber(L, hit->point.y);
    lua_pushnumber(L, hit->normal.x);
    lua_pushnumber(L, hit->normal.y);
    lua_pushnumber(L, hit->fraction);
    return 6;
}

static int cast(lua_State *L, Probe probe, int filter_index) {
    probe.center = api_vec2(L, 1);
    Vec2 to = api_vec2(L, 3);
    CastHit hit;
    return push_hit(L, physics_cast(api_physics(L), probe, to, cast_filter(L, filter_index), &hit),
                    &hit);
}

static int l_raycast(lua_State *L) { return cast(L, (Probe){0}, 5); }

static int l_cast_circle(lua_State *L) { return cast(L, (Probe){.radius = api_size(L, 5)}, 6); }

static int l_cast_box(lua_State *L) {
    float width = api_size(L, 5);
    return cast(L, (Probe){.size = {width, api_size(L, 6)}}, 7);
}

static int l_cast_body(lua_State *L) {
    Handle body = view_check(L, 1, &body_type);
    CastHit hit;
    return push_hit(L, physics_cast_body(api_physics(L), body, api_vec2(L, 2), &hit), &hit);
}

static int l_body_at(lua_State *L) {
    Vec2 point = api_vec2(L, 1);
    view_push(L, &body_type,
              physics_pick(api_physics(L), point, 0, (QueryFilter){layers_argument(L, 3)}));
    return 1;
}

static Handle *room_for_all(lua_State *L) {
    return body_list_room(L, physics_overlap_room(api_physics(L)));
}

static int overlap(lua_State *L, Probe probe, int layers_index) {
    QueryFilter filter = {layers_argument(L, layers_index)};
    Handle *found = room_for_all(L);
    body_list_push(L, found, physics_overlap(api_physics(L), probe, filter, found),
                   layers_index + 1);
    return 1;
}

static int l_bodies_in_rect(lua_State *L) {
    Vec2 corner = api_vec2(L, 1), size = api_vec2(L, 3);
    Vec2 center = vec2_add(corner, vec2_scale(size, 0.5f));
    return overlap(L, (Probe){center, {fabsf(size.x), fabsf(size.y)}}, 5);
}

static int l_bodies_in_circle(lua_State *L) {
    Vec2 center = api_vec2(L, 1);
    return overlap(L, (Probe){center, .radius = api_size(L, 3)}, 4);
}

static int l_bodies_in_shape(lua_State *L) {
    Handle shape = view_check(L, 1, &shape_type), *found = room_for_all(L);
    body_list_push(L, found, physics_overlap_shape(api_physics(L), shape, found), 2);
    return 1;
}

static int l_bodies(lua_State *L) {
    Handle *all = room_for_all(L), body = {0};
    size_t count = physics_body_count(api_physics(L));
    for (size_t i = 0; i < count; i++) all[i] = body = physics_next_body(api_physics(L), body);
    body_list_push(L, all, count, 1);
    return 1;
}

#define PATH "x1: number, y1: number, x2: number, y2: number"
#define LAYERS "layers?: string|string[]"
#define FILTER LAYERS ", ignore?: ghost.Body"
#define HIT "body: ghost.Body?, x: number?, y: number?, nx: number?, ny: number?, fraction: number?"
#define INTO "into?: ghost.Body[]"
#define BODIES "bodies: ghost.Body[]"
#define REFILLS " Given `into`, it refills and returns that table."

static const ApiFunction functions[] = {
    {"raycast", l_raycast, API_READ, PATH ", " FILTER, HIT,
     "Finds the first body on a line, with the point, the surface's normal and the fraction of the "
     "line before the hit. It passes through sensors, and out of a shape that it starts inside."},
    {"cast_circle", l_cast_circle, API_READ, PATH ", radius: number, " FILTER, HIT,
     "As `raycast`, for a circle whose centre follows the line."},
    {"cast_box", l_cast_box, API_READ, PATH ", width: number, height: number, " FILTER, HIT,
     "As `raycast`, for a box whose centre follows the line."},
    {"cast_body", l_cast_body, API_READ, "body: ghost.Body, dx: number, dy: number", HIT,
     "Finds the first thing that a body would collide with if it moved by `dx`, `dy`."},
    {"body_at", l_body_at, API_READ, "x: number, y: number, " LAYERS, "body: ghost.Body?",
     "Finds the body at a point. Of several, one that can move comes before a static one."},
    {"bodies_in_rect", l_bodies_in_rect, API_READ,
     "x: number, y: number, width: number, height: number, " LAYERS ", " INTO, BODIES,
     "Lists the bodies that overlap a rectangle, given by its top left corner." REFILLS},
    {"bodies_in_circle", l_bodies_in_circle, API_READ,
     "x: number, y: number, radius: number, " LAYERS ", " INTO, BODIES,
     "Lists the bodies that overlap a circle. A radius of 0 finds all at a point." REFILLS},
    {"bodies_in_shape", l_bodies_in_shape, API_READ, "shape: ghost.Shape, " INTO, BODIES,
     "Lists the other bodies that overlap one shape, on the layers it collides with." REFILLS},
    {"bodies", l_bodies, API_READ, INTO, BODIES, "Lists every body." REFILLS},
    {0},
};

const ApiModule physics_query_api = {.name = "physics", .functions = functions};
