// Drawing maps. Each call walks the cells that can be seen and keeps nothing, so its cost follows
// the view, and a changed tile shows at once.
#pragma once

#include "assets/map.h"
#include "render/render.h"

// Draws a layer, visible or not, with the map's top left at `at`. `time`, in seconds, picks the
// frames of animated tiles.
void render_map_layer(Render *render, const Map *map, const MapLayer *layer, Vec2 at, double time);
// Draws one tile with its top left at `at`. An id that the map lacks draws nothing.
void render_map_tile(Render *render, const Map *map, TileCell cell, Vec2 at, double time);
