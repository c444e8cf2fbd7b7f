// The cells of one layer of a map, kept in square chunks so that empty space costs nothing.
#pragma once

#include "core/arena.h"
#include "core/error.h"

#define MAP_MAX_SIDE 16384              // Cells, to each side of the origin.
#define MAP_MAX_CELL_BYTES (256u << 20) // Of all the layers of one file: about 64 million cells.

// A tile's id, or 0 for none, with the flags below. They are Tiled's own but for the last.
typedef uint32_t TileCell;

#define TILE_FLIP_X 0x80000000u
#define TILE_FLIP_Y 0x40000000u
#define TILE_FLIP_DIAGONAL 0x20000000u // Applies first. On a hexagonal map, a turn of 60 degrees.
#define TILE_TURN_120 0x10000000u      // On a hexagonal map.
#define TILE_PIECED 0x08000000u        // It is drawn as its chunk's pieces say.
#define TILE_ID_MASK 0x07FFFFFFu

enum { CHUNK_SHIFT = 5, CHUNK_SIDE = 1 << CHUNK_SHIFT, CHUNK_CELLS = CHUNK_SIDE * CHUNK_SIDE };

// LDtk stacks tiles in a cell, and may shift or fade each.
typedef struct TilePiece {
    float x, y;
    TileCell tile;
    uint16_t cell; // In its chunk.
    uint8_t alpha;
    struct TilePiece *next; // From back to front.
} TilePiece;

typedef struct {
    TileCell cells[CHUNK_CELLS];
    TilePiece *pieces, *last_piece;
    const struct TileStore *store; // The one that may change it.
    struct ChunkEdit *edit;        // For whoever changes the cells during play. It starts as NULL.
} TileChunk;

// Columns and rows from `left` and `top` up to, but without, `right` and `bottom`.
typedef struct {
    int left, top, right, bottom;
} CellRange;

// A zeroed one is empty.
typedef struct {
    CellRange span;     // In chunks.
    TileChunk **chunks; // Row after row of the span. NULL where all is empty.
} TileGrid;

typedef struct TileStore {
    Arena arena;
    size_t borrowed; // Bytes of another store's chunks that its grids still share.
} TileStore;

static inline bool cell_range_has(CellRange range, int x, int y) {
    return x >= range.left && x < range.right && y >= range.top && y < range.bottom;
}

// These round down, also for negative columns and rows.
static inline int chunk_of(int cell) { return cell >> CHUNK_SHIFT; }
static inline int chunk_cell(int x, int y) {
    return (y & (CHUNK_SIDE - 1)) * CHUNK_SIDE + (x & (CHUNK_SIDE - 1));
}

// `x` and `y` count chunks. NULL where all is empty.
static inline TileChunk *grid_chunk(const TileGrid *grid, int x, int y) {
    CellRange span = grid->span;
    if (!cell_range_has(span, x, y)) return NULL;
    return grid->chunks[(y - span.top) * (span.right - span.left) + x - span.left];
}

static inline TileCell grid_cell(const TileGrid *grid, int x, int y) {
    const TileChunk *chunk = grid_chunk(grid, chunk_of(x), chunk_of(y));
    return chunk ? chunk->cells[chunk_cell(x, y)] : 0;
}

// Gives a copied grid a table of its own. It shares the chunks, until grid_claim copies one.
bool grid_borrow(TileGrid *grid, TileStore *store);
// The chunk that holds a cell, to change. It is made or copied if need be. NULL past the limits.
TileChunk *grid_claim(TileGrid *grid, TileStore *store, int x, int y, Error *err);
bool grid_set(TileGrid *grid, TileStore *store, int x, int y, TileCell cell, Error *err);
// The least range that holds every cell that is not empty. It looks at them all.
CellRange grid_bounds(const TileGrid *grid);
