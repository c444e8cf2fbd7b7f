// Turns the part of a map's layer that is in view into quads. For render/map.c.
#pragma once

#include "core/array.h"
#include "map/map.h"
#include "render/render.h"

enum { MAP_MAX_RUNS = 8, MAP_MAX_RECORDED = 1 << 19 };

// Quads in a row that share a texture.
typedef struct {
    Image image;
    size_t count;
} MapRun;

typedef struct {
    MapRun items[MAP_MAX_RUNS];
    size_t count;
} MapRuns;

// Quads that are kept, not drawn.
typedef struct {
    ARRAY(Quad) quads;
    MapRuns runs;
    bool spoiled; // They cannot be kept: a tile is animated, or there are too many quads or runs.
} MapRecording;

// `view` is in the layer's own pixels. With `recording` NULL, it draws with the pen.
void map_paint_layer(Render *render, const Map *map, const MapLayer *layer, Rect view, double time,
                     MapRecording *recording);
void map_paint_tile(Render *render, const Map *map, TileCell cell, Vec2 at, double time);
