// Cells of a hexagonal grid: the columns and rows of a rectangular map, and axial coordinates.
#pragma once

#include "core/base.h"

#define HEX_DIRECTIONS 6

typedef struct {
    int32_t x, y;
} Cell;

// Which rows are pushed half a cell right, or which columns half a cell down. Cells in rows have a
// corner at the top; cells in columns have a flat top. The order is that of the names below.
typedef enum { HEX_ODD_ROWS, HEX_EVEN_ROWS, HEX_ODD_COLUMNS, HEX_EVEN_COLUMNS } HexLayout;

#define HEX_LAYOUT_NAMES "odd_rows", "even_rows", "odd_columns", "even_columns"

Cell hex_to_axial(HexLayout layout, Cell cell);
Cell hex_from_axial(HexLayout layout, Cell axial);
// Directions count clockwise from 0, which is along the axial x axis.
Cell hex_step(HexLayout layout, Cell cell, int direction, int32_t steps);
int32_t hex_distance(HexLayout layout, Cell a, Cell b);
// The cell that is `part` (0 to 1) of the way along the straight line between two.
Cell hex_between(HexLayout layout, Cell a, Cell b, double part);

// Positions are in units of the distance from a cell's centre to a corner, from the centre of 0, 0.
void hex_center(HexLayout layout, Cell cell, double *x, double *y);
Cell hex_at(HexLayout layout, double x, double y);
// From a cell's centre. The side toward a direction runs from that corner to the next.
void hex_corner(HexLayout layout, int corner, double *x, double *y);
