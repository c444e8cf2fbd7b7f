#include "kit/hex.h"

#include <math.h>
#include <stdlib.h>

#define ROOT_3 1.7320508075688772

static bool is_flat(HexLayout layout) { return layout >= HEX_ODD_COLUMNS; }

// How far a row or column slides along its length between the two systems.
static int32_t slide(HexLayout layout, int32_t line) {
    bool even = layout == HEX_EVEN_ROWS || layout == HEX_EVEN_COLUMNS;
    int32_t odd = (int32_t)((uint32_t)line & 1);
    return (even ? line + odd : line - odd) / 2;
}

Cell hex_to_axial(HexLayout layout, Cell cell) {
    return is_flat(layout) ? (Cell){cell.x, cell.y - slide(layout, cell.x)}
                           : (Cell){cell.x - slide(layout, cell.y), cell.y};
}

Cell hex_from_axial(HexLayout layout, Cell axial) {
    return is_flat(layout) ? (Cell){axial.x, axial.y + slide(layout, axial.x)}
                           : (Cell){axial.x + slide(layout, axial.y), axial.y};
}

Cell hex_step(HexLayout layout, Cell cell, int direction, int32_t steps) {
    static const Cell ways[HEX_DIRECTIONS] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};
    Cell axial = hex_to_axial(layout, cell), way = ways[direction];
    return hex_from_axial(layout, (Cell){axial.x + way.x * steps, axial.y + way.y * steps});
}

int32_t hex_distance(HexLayout layout, Cell a, Cell b) {
    Cell from = hex_to_axial(layout, a), to = hex_to_axial(layout, b);
    int32_t q = to.x - from.x, r = to.y - from.y;
    return (abs(q) + abs(r) + abs(q + r)) / 2;
}

// Of the three axes, whose values sum to 0, the one that rounding moved most follows the others.
static Cell nearest_cell(HexLayout layout, double q, double r) {
    double s = -q - r, whole_q = round(q), whole_r = round(r), whole_s = round(s);
    double off_q = fabs(whole_q - q), off_r = fabs(whole_r - r), off_s = fabs(whole_s - s);
    if (off_q > off_r && off_q > off_s)
        whole_q = -whole_r - whole_s;
    else if (off_r > off_s)
        whole_r = -whole_q - whole_s;
    return hex_from_axial(layout, (Cell){(int32_t)whole_q, (int32_t)whole_r});
}

Cell hex_between(HexLayout layout, Cell a, Cell b, double part) {
    const double nudge = 1e-6; // Keeps a line that runs along a side on one side of it.
    Cell from = hex_to_axial(layout, a), to = hex_to_axial(layout, b);
    return nearest_cell(layout, from.x + (to.x - from.x) * part + nudge,
                        from.y + (to.y - from.y) * part + 2 * nudge);
}

void hex_center(HexLayout layout, Cell cell, double *x, double *y) {
    Cell axial = hex_to_axial(layout, cell);
    *x = is_flat(layout) ? 1.5 * axial.x : ROOT_3 * (axial.x + axial.y / 2.0);
    *y = is_flat(layout) ? ROOT_3 * (axial.y + axial.x / 2.0) : 1.5 * axial.y;
}

Cell hex_at(HexLayout layout, double x, double y) {
    return is_flat(layout) ? nearest_cell(layout, x / 1.5, y / ROOT_3 - x / 3)
                           : nearest_cell(layout, x / ROOT_3 - y / 3, y / 1.5);
}

void hex_corner(HexLayout layout, int corner, double *x, double *y) {
    // The cosine of each multiple of 30 degrees.
    static const double cosines[12] = {1,  ROOT_3 / 2,  0.5,  0, -0.5, -ROOT_3 / 2,
                                       -1, -ROOT_3 / 2, -0.5, 0, 0.5,  ROOT_3 / 2};
    int turn = 2 * corner + (is_flat(layout) ? 0 : 11);
    *x = cosines[turn % 12];
    *y = cosines[(turn + 9) % 12];
}
