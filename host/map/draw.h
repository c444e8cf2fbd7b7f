// Drawing maps, at a cost that follows the view and not the map's size.
#pragma once

#include "map/map.h"
#include "render/render.h"

// Keeps on the GPU what was lately in view of each layer. It never changes what is drawn.
typedef struct MapCache MapCache;

MapCache *map_cache_create(const Assets *assets); // NULL if memory ran out.
// `render` is the one it has drawn with, or NULL if none.
void map_cache_destroy(MapCache *cache, Render *render);

// Draws a layer, visible or not, with the map's top left at `at`. `time`, in seconds, picks the
// frames of animated tiles.
void render_map_layer(Render *render, MapCache *cache, const Map *map, const MapLayer *layer,
                      Vec2 at, double time);
// Draws one tile with its top left at `at`. An id that the map lacks draws nothing.
void render_map_tile(Render *render, const Map *map, TileCell cell, Vec2 at, double time);
