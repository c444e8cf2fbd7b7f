// What a simulation does with maps: the tiles it changes, and the bodies that follow their layers.
//
// A change is made in the simulation's own copy of the map (assets_edit). When a
// map's file is reloaded, each changed cell stays as it is unless the file changed that cell too.
#pragma once

#include "core/marks.h"
#include "core/region.h"
#include "map/map.h"
#include "physics/physics.h"

typedef struct Terrain Terrain;

Terrain *terrain_create(Region *region, const Log *log); // NULL if memory ran out.
// Follows reloaded maps and changed tiles. Call it before `update` and before the physics step.
void terrain_update(Terrain *terrain, Assets *assets, Physics *physics);
uint64_t terrain_checksum(const Terrain *terrain, uint64_t sum);
void terrain_mark(const Terrain *terrain, MarkSet *marks); // The maps that have bodies.

// The map is loaded, and `layer` is the place of one of its layers.
bool terrain_set_tile(Terrain *terrain, Assets *assets, Handle map, size_t layer, int x, int y,
                      TileCell cell, Error *err);
// Gives a loaded map that has a file the tiles of that file again.
bool terrain_reset_map(Terrain *terrain, Assets *assets, Handle map, Error *err);

typedef struct {
    Handle map; // It is loaded.
    size_t layer;
    Vec2 position; // Of the map's top left.
    Material material;
    // Which tiles are solid: those of these ids, or those with this property. With neither, all.
    const uint32_t *ids;
    size_t id_count;
    const char *property;
    bool whole_cells; // Ignore the collision shapes that tiles have.
} MapBodyDesc;

// Makes a static body whose chains outline a layer's solid tiles, or its objects. They follow the
// layer for as long as the body lives.
bool terrain_add_body(Terrain *terrain, const Assets *assets, Physics *physics,
                      const MapBodyDesc *desc, Handle *out, Error *err);
