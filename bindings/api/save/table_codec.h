// Lua tables as the bytes of a save, and back. docs/saves.md has the format. Neither direction
// recurses, so a table may nest to any depth. Both raise only when Lua runs out of memory.
#pragma once

#include "vm/api.h"

// Readies a game's VM, so that its vectors are stored as vectors.
void table_codec_open(lua_State *L);
// Appends the table at `index` to `out`. Errors name the key of a value that cannot be saved.
// On failure, also by a raised error, `out` is freed.
bool table_encode(lua_State *L, int index, Buffer *out, Error *err);
// Pushes the table, or nothing. The bytes may be anything.
bool table_decode(lua_State *L, Bytes bytes, Error *err);
