#include "world/grid.h"

#include <string.h>

#define FEW_LARGE 16   // So many may always be kept out of the cells.
#define LARGE_FACTOR 4 // Times the mean radius.

// Two to eight cells for each circle.
static uint32_t side_for(size_t count) {
    uint32_t side = 4;
    while ((size_t)side * side < count * 2) side *= 2;
    return side;
}

size_t grid_memory(const Grid *grid) {
    return (grid->added.capacity + grid->circles.capacity) * sizeof(Circle) +
           grid->latecomers.capacity * sizeof(Latecomer) +
           (grid->cells.capacity + grid->starts.capacity + grid->latest.capacity) *
               sizeof(uint32_t);
}

bool grid_reserve(Grid *grid, size_t count) {
    size_t side = side_for(count);
    return ARRAY_RESERVE(&grid->added, count + 1) && ARRAY_RESERVE(&grid->cells, count + 1) &&
           ARRAY_RESERVE(&grid->circles, count + GRID_OVERRUN) &&
           ARRAY_RESERVE(&grid->starts, side * side + 3);
}

// Sets `reach`, and returns the mean radius. Every search meets all the circles that are kept out
// of the cells. Left in, they would widen every search to their size, so it takes what costs less.
static float measure(Grid *grid) {
    float total = 0, largest = 0, largest_regular = 0;
    ARRAY_EACH (const Circle, circle, &grid->added) {
        total += circle->radius;
        largest = MAX(largest, circle->radius);
    }
    float mean = total / (float)MAX(grid->added.count, 1);
    grid->reach = largest;
    if (largest <= mean * LARGE_FACTOR) return mean;
    size_t large = 0;
    ARRAY_EACH (const Circle, circle, &grid->added) {
        if (circle->radius > mean * LARGE_FACTOR) {
            large++;
        } else {
            largest_regular = MAX(largest_regular, circle->radius);
        }
    }
    float cells_across = largest / MAX(mean, 0.5F);
    bool kept_out = large <= FEW_LARGE || (float)large < cells_across * cells_across / 4;
    grid->reach = kept_out ? largest_regular : largest;
    return mean;
}

// The large circles have a cell of their own, after the last.
static inline size_t cell_of(const Grid *grid, const Circle *circle) {
    size_t side = grid->side;
    if (circle->radius > grid->reach) return side * side;
    return ((uint32_t)grid_cell(grid, circle->y) & (side - 1)) * side +
           ((uint32_t)grid_cell(grid, circle->x) & (side - 1));
}

void grid_sort(Grid *grid, float reach) {
    float mean = measure(grid);
    grid->cells_per_pixel = 1 / MAX(2 * MAX(mean, reach), 1.0F);
    grid->side = side_for(grid->added.count);

    // Counts stand two places on, so that filling a cell leaves its end at the next one's start.
    size_t cells = (size_t)grid->side * grid->side;
    uint32_t *starts = grid->starts.items;
    memset(starts, 0, (cells + 3) * sizeof *starts);
    const Circle *added = grid->added.items;
    size_t count = grid->added.count;
    uint32_t *cell = grid->cells.items, total = 0;
    for (size_t i = 0; i < count; i++) cell[i] = (uint32_t)cell_of(grid, &added[i]);
    for (size_t i = 0; i < count; i++) starts[cell[i] + 2]++;
    for (size_t i = 2; i < cells + 3; i++) starts[i] = total += starts[i];
    for (size_t i = 0; i < count; i++) grid->circles.items[starts[cell[i] + 1]++] = added[i];
    grid->regular = starts[cells];
    grid->circles.count = grid->added.count;
    grid->added.count = grid->latecomers.count = 0;
}

bool grid_file_late(Grid *grid, Circle circle) {
    size_t cells = (size_t)grid->side * grid->side, count = grid->latecomers.count;
    if (circle.radius > grid->reach || count > grid->circles.count ||
        !ARRAY_RESERVE(&grid->latest, cells) || !ARRAY_RESERVE(&grid->latecomers, count + 1))
        return false;
    if (count == 0) memset(grid->latest.items, 0, cells * sizeof(uint32_t));
    uint32_t *latest = &grid->latest.items[cell_of(grid, &circle)];
    if (*latest && grid->latecomers.items[*latest - 1].slot == circle.slot) return true;
    grid->latecomers.items[count] = (Latecomer){circle.slot, *latest};
    *latest = (uint32_t)++grid->latecomers.count;
    return true;
}

bool grid_next_late(LateSearch *search) {
    GridSearch *cells = &search->cells;
    const Grid *grid = cells->grid;
    uint32_t mask = grid->side - 1;
    while (!search->next) {
        if (cells->rows == 0 || grid->latecomers.count == 0) return false;
        size_t row = (size_t)(cells->row & mask) * grid->side;
        search->next = grid->latest.items[row + ((cells->column + search->column) & mask)];
        if (++search->column < cells->columns) continue;
        search->column = 0;
        cells->row++;
        cells->rows--;
    }
    Latecomer latecomer = grid->latecomers.items[search->next - 1];
    search->slot = latecomer.slot;
    search->next = latecomer.next;
    return true;
}
