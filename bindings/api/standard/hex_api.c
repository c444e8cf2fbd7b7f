// ghost.hex: the geometry of maps of hexagons.
#include "api/standard/cells.h"

#include <math.h>

enum { LARGEST_RADIUS = 500, LONGEST_LINE = 100000 };

#define LAYOUT_PARAM ", layout?: " HEX_LAYOUT_TYPE

static HexLayout layout_argument(lua_State *L, int index) {
    static const char *const names[] = {HEX_LAYOUT_NAMES, NULL};
    return lua_isnoneornil(L, index) ? HEX_ODD_ROWS : (HexLayout)api_choice(L, index, names);
}

static double size_argument(lua_State *L, int index) {
    double size = api_number(L, index);
    if (size <= 0) api_bad_argument(L, index, "more than 0");
    return size;
}

static int give_cell(lua_State *L, Cell cell) {
    lua_pushinteger(L, cell.x);
    lua_pushinteger(L, cell.y);
    return 2;
}

static int give_point(lua_State *L, double x, double y, double size) {
    lua_pushnumber(L, x * size);
    lua_pushnumber(L, y * size);
    return 2;
}

static void append_cell(lua_State *L, Cell cell) {
    cell_push_table(L, cell, 0);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static int l_to_axial(lua_State *L) {
    Cell cell = cell_argument(L, 1);
    return give_cell(L, hex_to_axial(layout_argument(L, 3), cell));
}

static int l_from_axial(lua_State *L) {
    Cell axial = cell_argument(L, 1);
    return give_cell(L, hex_from_axial(layout_argument(L, 3), axial));
}

static int l_neighbor(lua_State *L) {
    Cell cell = cell_argument(L, 1);
    int direction = (int)api_integer(L, 3, 1, HEX_DIRECTIONS) - 1;
    return give_cell(L, hex_step(layout_argument(L, 4), cell, direction, 1));
}

static int l_distance(lua_State *L) {
    Cell from = cell_argument(L, 1), to = cell_argument(L, 3);
    lua_pushinteger(L, hex_distance(layout_argument(L, 5), from, to));
    return 1;
}

static int list_rings(lua_State *L, bool filled) {
    Cell center = cell_argument(L, 1);
    int32_t outer = (int32_t)api_integer(L, 3, 0, LARGEST_RADIUS);
    HexLayout layout = layout_argument(L, 4);
    lua_newtable(L);
    if (filled || outer == 0) append_cell(L, center);
    for (int32_t radius = filled ? 1 : outer; radius <= outer; radius++)
        for (int side = 0; side < HEX_DIRECTIONS; side++) {
            Cell corner = hex_step(layout, center, side, radius);
            for (int32_t i = 0; i < radius; i++)
                append_cell(L, hex_step(layout, corner, (side + 2) % HEX_DIRECTIONS, i));
        }
    return 1;
}

static int l_ring(lua_State *L) { return list_rings(L, false); }
static int l_range(lua_State *L) { return list_rings(L, true); }

static int l_line(lua_State *L) {
    Cell from = cell_argument(L, 1), to = cell_argument(L, 3);
    HexLayout layout = layout_argument(L, 5);
    int32_t steps = hex_distance(layout, from, to);
    if (steps > LONGEST_LINE) api_fail(L, "%d steps are over the limit of %d", steps, LONGEST_LINE);
    lua_createtable(L, steps + 1, 0);
    for (int32_t i = 0; i <= steps; i++)
        append_cell(L, hex_between(layout, from, to, (double)i / MAX(steps, 1)));
    return 1;
}

static int l_to_pixel(lua_State *L) {
    Cell cell = cell_argument(L, 1);
    double size = size_argument(L, 3), x, y;
    hex_center(layout_argument(L, 4), cell, &x, &y);
    return give_point(L, x, y, size);
}

static int l_from_pixel(lua_State *L) {
    double x = api_number(L, 1), y = api_number(L, 2), size = size_argument(L, 3);
    if (fmax(fabs(x), fabs(y)) / size > CELL_FARTHEST)
        api_fail(L, "the point is past the limit of %d cells from the origin", CELL_FARTHEST);
    return give_cell(L, hex_at(layout_argument(L, 4), x / size, y / size));
}

static int l_corner(lua_State *L) {
    int corner = (int)api_integer(L, 1, 1, HEX_DIRECTIONS + 1) - 1;
    double size = size_argument(L, 2), x, y;
    hex_corner(layout_argument(L, 3), corner, &x, &y);
    return give_point(L, x, y, size);
}

static const ApiOptions cell_table = {
    "ghost.Cell", "A cell of a grid.",
    (const ApiOption[]){{"x", "integer", "Its column."}, {"y", "integer", "Its row."}, {0}}};

static const ApiFunction functions[] = {
    {"neighbor", l_neighbor, API_READ, "x: integer, y: integer, direction: integer" LAYOUT_PARAM,
     "x: integer, y: integer",
     "The next cell in a direction from 1 to 6, clockwise. 1 is to the right, or with flat tops "
     "right and down."},
    {"distance", l_distance, API_READ,
     "x1: integer, y1: integer, x2: integer, y2: integer" LAYOUT_PARAM, "steps: integer",
     "The fewest steps between two cells."},
    {"ring", l_ring, API_READ, "x: integer, y: integer, radius: integer" LAYOUT_PARAM,
     "cells: ghost.Cell[]", "The cells exactly `radius` steps away, clockwise from direction 1."},
    {"range", l_range, API_READ, "x: integer, y: integer, radius: integer" LAYOUT_PARAM,
     "cells: ghost.Cell[]", "The cell itself and all within `radius` steps, nearest first."},
    {"line", l_line, API_READ, "x1: integer, y1: integer, x2: integer, y2: integer" LAYOUT_PARAM,
     "cells: ghost.Cell[]", "The cells on a straight line, with both ends."},
    {"to_pixel", l_to_pixel, API_READ, "x: integer, y: integer, size: number" LAYOUT_PARAM,
     "x: number, y: number",
     "A cell's centre. That of cell 0, 0 is at 0, 0, and `size` is from a centre to a corner."},
    {"from_pixel", l_from_pixel, API_READ, "x: number, y: number, size: number" LAYOUT_PARAM,
     "x: integer, y: integer", "The cell that holds a point."},
    {"corner", l_corner, API_READ, "corner: integer, size: number" LAYOUT_PARAM,
     "x: number, y: number",
     "A corner from 1 to 6, measured from a cell's centre; 7 is 1 again. The side toward direction "
     "`d` runs from corner `d` to `d + 1`."},
    {"to_axial", l_to_axial, API_READ, "x: integer, y: integer" LAYOUT_PARAM,
     "q: integer, r: integer", "A cell's axial coordinates, which can be added and subtracted."},
    {"from_axial", l_from_axial, API_READ, "q: integer, r: integer" LAYOUT_PARAM,
     "x: integer, y: integer", "The column and row of axial coordinates."},
    {0},
};

const ApiModule hex_api = {
    .name = "hex",
    .summary =
        "The geometry of maps of hexagons. A cell is a column and a row. `layout` says which "
        "rows are pushed half a cell right (pointed tops), or which columns half a cell "
        "down (flat tops); the default is `\"odd_rows\"`.",
    .functions = functions,
    .options = (const ApiOptions *const[]){&cell_table, NULL},
};
