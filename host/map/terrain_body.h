// One body that follows a layer of a map. For terrain.c.
#pragma once

#include "map/terrain.h"
#include "map/terrain_outline.h"

// A chunk's column and row.
typedef struct {
    int x, y;
} ChunkPlace;

typedef struct {
    ChunkPlace chunk;
    Handle shape;
} MapChain;

typedef struct {
    MapBodyDesc desc; // Its ids are sorted.
    const char *layer_name;
    Arena arena; // Holds that name, and what `desc` points to.
    Handle body;
    size_t layer_count; // Of the map, when the layer was last found.
    uint32_t revision;  // Of the map that the chains were made from.
    ARRAY(MapChain) chains;
    ARRAY(ChunkPlace) stale; // It may hold a chunk more than once.
    bool all_stale;
} MapBody;

// Makes the body, without chains. On failure there is nothing to free.
bool map_body_create(MapBody *body, Physics *physics, const MapBodyDesc *desc,
                     const char *layer_name, Error *err);
// Leaves the body to the physics.
void map_body_free(MapBody *body);
void map_body_cell_changed(MapBody *body, int x, int y);
// Replaces the stale chains. `layer` is NULL if the map or the layer has gone.
bool map_body_rebuild(MapBody *body, Physics *physics, Outliner *outliner, const Map *map,
                      const MapLayer *layer, Error *err);
