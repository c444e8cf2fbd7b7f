// The remains of entities, and of the bodies that they own.
#include "api/physics/body_options.h"
#include "api/world/entity_view.h"
#include "vm/remains.h"

#include <string.h>

// The extras are the names of its tags, and then nil.
static void keep_entity(lua_State *L, Handle entity) {
    const World *world = api_world(L);
    int top = lua_gettop(L);
    for (Tag tag = 0; tag < world_tag_count(world); tag++) {
        if (!world_has_tag(world, entity, tag)) continue;
        luaL_checkstack(L, LUA_MINSTACK, NULL);
        lua_pushstring(L, world_tag_name(world, tag));
    }
    lua_pushnil(L);
    remains_keep(L, &entity_type, entity, lua_gettop(L) - top);
}

// NOLINTNEXTLINE(misc-no-recursion): WORLD_MAX_NESTING bounds it.
void entity_keep_remains(lua_State *L, Handle entity) {
    const World *world = api_world(L);
    if (!world_alive(world, entity)) return;
    Handle body = world_info(world, entity).body;
    if (remains_expected(L, &entity_type, entity) || remains_expected(L, &body_type, body)) {
        keep_entity(L, entity);
        if (!handle_is_none(body)) remains_keep(L, &body_type, body, 0);
    }
    for (Handle child = world_first_child(world, entity); !handle_is_none(child);
         child = world_next_sibling(world, child)) {
        entity_keep_remains(L, child);
    }
}

bool entity_had_tag(lua_State *L, int index, const char *name) {
    for (ptrdiff_t at = remains_first_extra(&entity_type); remains_push(L, index, at); at++) {
        const char *tag = lua_tostring(L, -1);
        bool same = tag && strcmp(tag, name) == 0;
        lua_pop(L, 1);
        if (same || !tag) return same;
    }
    return false;
}
