// The option `owner`: things that end when an entity or a scene does.
#pragma once

#include "vm/api.h"

#define OWNER_OPTION                                                                               \
    { "owner?", "ghost.Entity|ghost.Scene|table", "It ends when this entity or scene does." }

extern const ApiOptions owner_options; // ghost.OwnerOptions, which has no other.

// A kind of thing that can be owned.
typedef struct {
    const ApiType *type;
    void (*end)(lua_State *L, Handle handle); // Of a live one.
} Ownable;

// Call the first before making the thing, and the second once it has its view. If the owner is an
// entity that has been destroyed, the thing ends at once.
void owner_check(Options options);
void owner_adopt(Options options, const Ownable *kind, Handle handle);

// Ends what belonged to the entities that have ended. It may call scripts.
void owners_settle(lua_State *L);

// A scene, at the absolute `index`, may own from each hold until its release.
void owner_hold_scene(lua_State *L, int index);
void owner_release_scene(lua_State *L, int index, bool ends_owned);
