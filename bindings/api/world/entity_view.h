// Entities as scripts hold them.
#pragma once

#include "vm/api.h"
#include "world/query.h"

extern const ApiType entity_type; // ghost.Entity

// The Lua values that an entity's view carries: the options of the same names.
typedef enum {
    ENTITY_DATA = 1,
    ENTITY_ON_CONTACT,
    ENTITY_ON_CONTACT_END,
    ENTITY_ON_REMOVE,
    ENTITY_ON_FRAME,
    ENTITY_ON_ANIMATION_END,
    ENTITY_ON_WALL,
    ENTITY_VALUES = ENTITY_ON_WALL
} EntityValue;

static inline World *api_world(lua_State *L) { return api_sim(L)->world; }

static inline Handle entity_check(lua_State *L, int index) {
    return view_check(L, index, &entity_type);
}

// Raises if the look is of a sheet that has no slice of that name. Without one, `above`'s counts.
void hit_box_check(lua_State *L, const char *name, const Look *look, Handle above);

// Reads a tag's name, and defines it as world_define_tag does.
void tag_define(lua_State *L, int index, Tag *tags, int count);

// Call before destroying an entity, with its descendants: see vm/remains.h.
void entity_keep_remains(lua_State *L, Handle entity);
// Whether the destroyed entity at `index` has remains, with this tag.
bool entity_had_tag(lua_State *L, int index, const char *name);

#define WALLS_TYPE "\"none\"|\"stop\"|\"slide\"|\"bounce\"|\"remove\""
#define LOOK_TYPES "ghost.Texture|ghost.Canvas|ghost.Frame|ghost.Animation|ghost.Mesh|ghost.Label"

// Sets what `look` shows to the value at `index`. False unless that is one of LOOK_TYPES.
bool look_read(lua_State *L, int index, Look *look);
