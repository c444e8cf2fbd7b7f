// Cells as ghost.hex and ghost.path take and give them.
#pragma once

#include "kit/hex.h"
#include "vm/api.h"

#define CELL_FARTHEST 100000000 // Sums of a few coordinates fit 32 bits.
#define HEX_LAYOUT_TYPE "\"odd_rows\"|\"even_rows\"|\"odd_columns\"|\"even_columns\""

// Reads the arguments at `index` and after it.
static inline Cell cell_argument(lua_State *L, int index) {
    int32_t x = (int32_t)api_integer(L, index, -CELL_FARTHEST, CELL_FARTHEST);
    return (Cell){x, (int32_t)api_integer(L, index + 1, -CELL_FARTHEST, CELL_FARTHEST)};
}

// Pushes `{x = x, y = y}`, with room for `more` fields.
static inline void cell_push_table(lua_State *L, Cell cell, int more) {
    lua_createtable(L, 0, 2 + more);
    lua_pushinteger(L, cell.x);
    lua_setfield(L, -2, "x");
    lua_pushinteger(L, cell.y);
    lua_setfield(L, -2, "y");
}
