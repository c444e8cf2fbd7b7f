// Circles sorted into square cells, to find those near a place. The cells wrap around in both
// directions, so one far from the others costs nothing, and a cell may also hold distant circles.
#pragma once

#include "core/array.h"
#include "core/geometry.h"

#define GRID_OVERRUN 4 // Circles that may be read, to no purpose, past the end of a run.

typedef struct {
    float x, y, radius;
    uint32_t slot;
} Circle;

typedef struct {
    uint32_t slot;
    uint32_t next; // In the same cell, counted from 1. 0 ends the chain.
} Latecomer;

// A zeroed one is empty.
typedef struct {
    ARRAY(Circle) added;
    ARRAY(uint32_t) cells;  // Of each added circle, during a sort.
    ARRAY(Circle) circles;  // By cell, row after row. Within a cell, in the order added.
    ARRAY(uint32_t) starts; // Where each cell begins in `circles`, and then the end.
    float cells_per_pixel;
    uint32_t side; // Cells in a row or a column: a power of two.
    uint32_t
        regular; // Circles from here on are too large for the cells, and every search has them.
    float reach; // The largest radius among the regular ones.
    ARRAY(Latecomer) latecomers; // Filed since the sort.
    ARRAY(uint32_t) latest;      // Each cell's, counted from 1. Only valid while there are any.
} Grid;

size_t grid_memory(const Grid *grid);
// Makes room, so that adding up to `count` circles and sorting them cannot fail.
MUST_USE bool grid_reserve(Grid *grid, size_t count);

static inline void grid_add(Grid *grid, Circle circle) {
    grid->added.items[grid->added.count++] = circle;
}

// Replaces the grid's circles with those added since the last sort. `reach` is the usual radius of
// a search, and only tunes the size of the cells.
void grid_sort(Grid *grid, float reach);

// Notes in a circle's cell that its slot is there now. False if it is too large for the cells, or
// there is no room.
MUST_USE bool grid_file_late(Grid *grid, Circle circle);

// Walks runs of `circles` that hold all whose position may be in a rectangle, each once.
typedef struct {
    const Grid *grid;
    uint32_t column, columns, row, rows;
    bool wrapped; // The next run is the part of the row that wraps around.
    bool large;   // The run of large circles is still to come.
    const Circle *first, *end;
} GridSearch;

static inline int32_t grid_cell(const Grid *grid, float coordinate) {
    float cell = coordinate * grid->cells_per_pixel;
    cell = cell > -1e9F ? cell : -1e9F; // Catches NaN too.
    cell = cell < 1e9F ? cell : 1e9F;
    int32_t whole = (int32_t)cell;
    return whole - ((float)whole > cell);
}

static inline GridSearch grid_search(const Grid *grid, Vec2 low, Vec2 high) {
    int32_t left = grid_cell(grid, low.x), top = grid_cell(grid, low.y);
    uint32_t columns = (uint32_t)(grid_cell(grid, high.x) - left) + 1;
    uint32_t rows = (uint32_t)(grid_cell(grid, high.y) - top) + 1;
    return (GridSearch){.grid = grid,
                        .column = (uint32_t)left & (grid->side - 1),
                        .columns = MIN(columns, grid->side),
                        .row = (uint32_t)top,
                        .rows = MIN(rows, grid->side),
                        .large = grid->regular < grid->circles.count};
}

static inline GridSearch grid_search_around(const Grid *grid, Vec2 center, float reach) {
    return grid_search(grid, (Vec2){center.x - reach, center.y - reach},
                       (Vec2){center.x + reach, center.y + reach});
}

// Sets `first` and `end` to the next run, which may be empty. False when there is no more.
static inline bool grid_next_run(GridSearch *search) {
    const Grid *grid = search->grid;
    if (search->rows == 0) {
        if (!search->large) return false;
        search->large = false;
        search->first = grid->circles.items + grid->regular;
        search->end = grid->circles.items + grid->circles.count;
        return true;
    }
    const uint32_t *row =
        grid->starts.items + (size_t)(search->row & (grid->side - 1)) * grid->side;
    uint32_t from = search->column, to = from + search->columns;
    if (search->wrapped) {
        from = 0;
        to -= grid->side;
    }
    search->wrapped = to > grid->side;
    search->first = grid->circles.items + row[from];
    search->end = grid->circles.items + row[MIN(to, grid->side)];
    if (!search->wrapped) {
        search->row++;
        search->rows--;
    }
    return true;
}

// Walks the slots that were filed late in the cells of a search that has not begun. A slot may come
// more than once, and may have moved on since.
typedef struct {
    GridSearch cells;
    uint32_t column, next, slot;
} LateSearch;

bool grid_next_late(LateSearch *search);
