// What other bindings need of paks and listings.
#pragma once

#include "platform/file.h"
#include "vm/api.h"

extern const ApiType pak_type; // "ghost.Pak". Its handle is a mount's.

// A listing crosses into Lua as bytes, so that a raised error strands nothing.
void listing_pack(OsListing *listing, Buffer *out); // Frees the listing.
void listing_push(lua_State *L, Bytes packed);      // Pushes a list of strings.
