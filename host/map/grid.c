#include "map/grid.h"

static void *take(TileStore *store, size_t count, size_t item_size, Error *err) {
    if (store->arena.bytes + store->borrowed + count * item_size > MAP_MAX_CELL_BYTES)
        return NULL_WITH_ERROR(err, "the map's cells take more than the limit of %u MiB",
                               MAP_MAX_CELL_BYTES >> 20);
    void *memory = arena_alloc(&store->arena, count, item_size);
    if (!memory) error_out_of_memory(err);
    return memory;
}

// Widens `low` to `high` to take in `wanted`. It at least doubles, as the old table stays in the
// store.
static void widen(int *low, int *high, int wanted) {
    int size = *high - *low, limit = MAP_MAX_SIDE / CHUNK_SIDE;
    if (wanted < *low) *low = MAX(MIN(wanted, *low - size), -limit);
    if (wanted >= *high) *high = MIN(MAX(wanted + 1, *high + size), limit);
}

static TileChunk **slot_of(const TileGrid *grid, int x, int y) {
    CellRange span = grid->span;
    return &grid->chunks[(y - span.top) * (span.right - span.left) + x - span.left];
}

static bool grow(TileGrid *grid, TileStore *store, int x, int y, Error *err) {
    TileGrid grown = {grid->chunks ? grid->span : (CellRange){x, y, x + 1, y + 1}};
    widen(&grown.span.left, &grown.span.right, x);
    widen(&grown.span.top, &grown.span.bottom, y);
    int count = (grown.span.right - grown.span.left) * (grown.span.bottom - grown.span.top);
    grown.chunks = take(store, (size_t)count, sizeof *grown.chunks, err);
    if (!grown.chunks) return false;
    for (int row = grid->span.top; row < grid->span.bottom; row++)
        for (int column = grid->span.left; column < grid->span.right; column++)
            *slot_of(&grown, column, row) = *slot_of(grid, column, row);
    *grid = grown;
    return true;
}

TileChunk *grid_claim(TileGrid *grid, TileStore *store, int x, int y, Error *err) {
    if (x < -MAP_MAX_SIDE || x >= MAP_MAX_SIDE || y < -MAP_MAX_SIDE || y >= MAP_MAX_SIDE)
        return NULL_WITH_ERROR(err, "cell %d, %d is past the limit of %d cells from the origin", x,
                               y, MAP_MAX_SIDE);
    x = chunk_of(x);
    y = chunk_of(y);
    if (!cell_range_has(grid->span, x, y) && !grow(grid, store, x, y, err)) return NULL;
    TileChunk **slot = slot_of(grid, x, y);
    if (*slot && (*slot)->store == store) return *slot;
    if (*slot) store->borrowed -= MIN(store->borrowed, sizeof **slot);
    TileChunk *chunk = take(store, 1, sizeof *chunk, err);
    if (!chunk) return NULL;
    if (*slot) *chunk = **slot;
    chunk->store = store;
    return *slot = chunk;
}

bool grid_borrow(TileGrid *grid, TileStore *store) {
    if (!grid->chunks) return true;
    CellRange span = grid->span;
    size_t count = (size_t)(span.right - span.left) * (size_t)(span.bottom - span.top);
    grid->chunks = arena_copy(&store->arena, grid->chunks, count * sizeof *grid->chunks);
    return grid->chunks != NULL;
}

bool grid_set(TileGrid *grid, TileStore *store, int x, int y, TileCell cell, Error *err) {
    if (cell == grid_cell(grid, x, y)) return true;
    TileChunk *chunk = grid_claim(grid, store, x, y, err);
    if (chunk) chunk->cells[chunk_cell(x, y)] = cell;
    return chunk != NULL;
}

CellRange grid_bounds(const TileGrid *grid) {
    CellRange bounds = {MAP_MAX_SIDE, MAP_MAX_SIDE, -MAP_MAX_SIDE, -MAP_MAX_SIDE};
    for (int row = grid->span.top; row < grid->span.bottom; row++)
        for (int column = grid->span.left; column < grid->span.right; column++) {
            const TileChunk *chunk = grid_chunk(grid, column, row);
            for (int i = 0; chunk && i < CHUNK_CELLS; i++) {
                if (!chunk->cells[i]) continue;
                int x = column * CHUNK_SIDE + i % CHUNK_SIDE, y = row * CHUNK_SIDE + i / CHUNK_SIDE;
                bounds = (CellRange){MIN(bounds.left, x), MIN(bounds.top, y),
                                     MAX(bounds.right, x + 1), MAX(bounds.bottom, y + 1)};
            }
        }
    return bounds.left < bounds.right ? bounds : (CellRange){0};
}
