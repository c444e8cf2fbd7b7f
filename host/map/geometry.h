// Where a map's cells, tiles and objects lie, in each orientation. A layer's offset is left out.
#pragma once

#include "map/map.h"

// The cells of a layer, as arithmetic.
typedef struct {
    MapOrientation orientation;
    Vec2 size;         // Of the box around a cell.
    Vec2 origin;       // The top left of the box of cell 0, 0, before any stagger.
    Vec2 across, down; // From one column, and one row, to the next.
    Vec2 stagger;      // Added to every other column or row.
    bool stagger_x, stagger_even;
    float hex_side;
} Lattice;

// `layer` may be NULL, for the map's own cells.
Lattice map_lattice(const Map *map, const MapLayer *layer);

static inline bool lattice_is_staggered(const Lattice *lattice, int x, int y) {
    return ((lattice->stagger_x ? x : y) & 1) != lattice->stagger_even;
}

// The top left of the box around a cell.
static inline Vec2 lattice_corner(const Lattice *lattice, int x, int y) {
    Vec2 corner = vec2_add(vec2_add(lattice->origin, vec2_scale(lattice->across, (float)x)),
                           vec2_scale(lattice->down, (float)y));
    return lattice_is_staggered(lattice, x, y) ? vec2_add(corner, lattice->stagger) : corner;
}

// The corners of a cell, clockwise. Returns how many; some may coincide.
int lattice_outline(const Lattice *lattice, int x, int y, Vec2 out[6]);
// Holds every cell whose box meets `area`, as far as MAP_MAX_SIDE.
CellRange lattice_range(const Lattice *lattice, Rect area);
void lattice_cell_at(const Lattice *lattice, Vec2 point, int *x, int *y);
// The size of a map of so many cells.
Vec2 lattice_extent(const Lattice *lattice, int width, int height);

// Where a picture goes: its top left at `corner`, its top edge along `across`.
typedef struct {
    Vec2 corner, across, down;
} TilePlace;

// `box` is the top left of its cell's. A tile of another size stands on the box's bottom left.
TilePlace map_place_tile(const Lattice *lattice, const MapTile *tile, TileCell flags, Vec2 box);
TilePlace map_place_object(const Map *map, const MapObject *object, const MapTile *tile);

// Turns an object's coordinates into pixels. They differ only on an isometric map, where they run
// along the two axes of the cells.
Vec2 map_project(const Map *map, Vec2 point);

// How many points outline an object: 0 for a point or a text.
size_t map_object_corners(const MapObject *object);
// One of them, in pixels. `map` is NULL for a tile's collision shape.
Vec2 map_object_corner(const Map *map, const MapObject *object, size_t index);
