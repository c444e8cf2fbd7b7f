// Maps and their layers as scripts pass them.
#pragma once

#include "api/assets/asset_view.h"
#include "map/map.h"

#define LAYER_TYPES "string|integer"

extern const ApiType map_type;

static inline const Map *map_check(lua_State *L, int index) {
    return asset_view_check(L, index, &map_type);
}

// Reads a layer's name or its place from 1, and returns its place from 0.
size_t map_layer_check(lua_State *L, int index, const Map *map);
// For what takes every layer of a name. If none is meant, map_layer_check raises the error.
bool map_layer_is_meant(lua_State *L, int index, const Map *map, const MapLayer *layer);
// Reads a tile's id and the three flips after it.
TileCell map_cell_check(lua_State *L, int index);
// Pushes the property, as a plain Lua value.
void map_value_push(lua_State *L, const MapValue *value);
// Pushes a table of properties. `inherited` gives those that `properties` lacks.
void map_properties_push(lua_State *L, const MapValue *properties, const MapValue *inherited);
void map_color_push(lua_State *L, Color color);
