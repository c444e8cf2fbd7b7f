#include "api/owner.h"

#include "api/attempt.h"
#include "reload/reload.h"
#include "world/world.h"

// Leads from a scene, or from an entity's handle, to a list with an Ownable and a handle for each
// thing. It holds no views, so what nothing else refers to is still freed.
static const char lists_key;
enum { HOLDS = 0, TIDY_AT = -1 }; // A list's other keys.
enum { FIRST_TIDY = 32 };

const ApiOptions owner_options = {"ghost.OwnerOptions", "How long a handler lasts.",
                                  (const ApiOption[]){OWNER_OPTION, {0}}};

static lua_Integer packed(Handle handle) {
    return (lua_Integer)((uint64_t)handle.generation << 32 | handle.slot);
}

static lua_Integer integer_at(lua_State *L, int list, lua_Integer key) {
    lua_rawgeti(L, list, key);
    lua_Integer value = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return value;
}

static void set_integer(lua_State *L, int list, lua_Integer key, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_rawseti(L, list, key);
}

// Pushes the list of the key at `key` and returns its index; or, if it has none, 0.
static int push_list(lua_State *L, int key, bool make) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    api_store(L, &lists_key);
    lua_pushvalue(L, key);
    if (lua_rawget(L, -2) != LUA_TNIL) return lua_gettop(L);
    if (!make) return 0;
    lua_newtable(L);
    lua_pushvalue(L, key);
    lua_pushvalue(L, -2);
    lua_rawset(L, -5);
    return lua_gettop(L);
}

static void drop_list(lua_State *L, int key) {
    api_store(L, &lists_key);
    lua_pushvalue(L, key);
    lua_pushnil(L);
    lua_rawset(L, -3);
}

// Memory may have run out between the two values of a thing.
static lua_Integer length_of(lua_State *L, int list) {
    return (lua_Integer)lua_rawlen(L, list) / 2 * 2;
}

// Takes the thing that starts at `at` out of the list.
static const Ownable *take(lua_State *L, int list, lua_Integer at, Handle *handle) {
    lua_rawgeti(L, list, at);
    const Ownable *kind = lua_touserdata(L, -1);
    uint64_t bits = (uint64_t)integer_at(L, list, at + 1);
    *handle = (Handle){(uint32_t)bits, (uint32_t)(bits >> 32)};
    lua_pop(L, 1);
    for (int i = 1; i >= 0; i--) {
        lua_pushnil(L);
        lua_rawseti(L, list, at + i);
    }
    return kind;
}

static void put(lua_State *L, int list, lua_Integer at, const Ownable *kind, Handle handle) {
    lua_pushlightuserdata(L, (void *)kind);
    lua_rawseti(L, list, at);
    set_integer(L, list, at + 1, packed(handle));
}

// Drops what has ended by itself, and returns the new length.
static lua_Integer tidy(lua_State *L, int list, lua_Integer length) {
    lua_Integer kept = 0;
    for (lua_Integer at = 1; at < length; at += 2) {
        Handle handle;
        const Ownable *kind = take(L, list, at, &handle);
        if (!kind->type->alive(api_sim(L), handle)) continue;
        put(L, list, kept + 1, kind, handle);
        kept += 2;
    }
    set_integer(L, list, TIDY_AT, 2 * kept);
    return kept;
}

// Ends the newest thing of the owner at `key`. False if it has none.
static bool end_one(lua_State *L, int key) {
    int top = lua_gettop(L), list = push_list(L, key, false);
    lua_Integer length = list ? length_of(L, list) : 0;
    if (length > 0) {
        Handle handle;
        const Ownable *kind = take(L, list, length - 1, &handle);
        if (kind->type->alive(api_sim(L), handle)) kind->end(L, handle);
    }
    lua_settop(L, top);
    return length > 0;
}

void owner_check(Options options) {
    lua_State *L = options.L;
    if (!option_push(options, "owner")) return;
    int owner = lua_gettop(L);
    if (!view_test(L, owner, api_context(L)->body_owner)) {
        if (!lua_istable(L, owner)) option_bad(options, "owner", "an entity or a scene");
        // A reload may repeat a call of the top level after its scene has left.
        if (!push_list(L, owner, false) && !reload_is_applying(L))
            api_fail(
                L,
                "option 'owner' is a table, but not a scene that is on the stack or waiting to be");
    }
    lua_settop(L, owner - 1);
}

void owner_adopt(Options options, const Ownable *kind, Handle handle) {
    lua_State *L = options.L;
    if (!option_push(options, "owner")) return;
    int owner = lua_gettop(L);
    World *world = api_sim(L)->world;
    const View *entity = view_test(L, owner, api_context(L)->body_owner);
    bool lives = entity && world_alive(world, entity->handle);
    if (lives) {
        API_ATTEMPT(L, world_note_end, world, entity->handle);
        lua_pushinteger(L, packed(entity->handle));
    }
    int list = push_list(L, lua_gettop(L), lives);
    if (list) {
        lua_Integer length = length_of(L, list);
        if (length >= MAX(FIRST_TIDY, integer_at(L, list, TIDY_AT))) length = tidy(L, list, length);
        put(L, list, length + 1, kind, handle);
    } else if (kind->type->alive(api_sim(L), handle)) {
        kind->end(L, handle);
    }
    lua_settop(L, owner - 1);
}

void owners_settle(lua_State *L) {
    World *world = api_sim(L)->world;
    for (int top = lua_gettop(L); !handle_is_none(world_ended(world)); lua_settop(L, top)) {
        lua_pushinteger(L, packed(world_ended(world)));
        if (end_one(L, top + 1)) continue;
        drop_list(L, top + 1);
        world_forget_ended(world);
    }
}

static lua_Integer add_holds(lua_State *L, int index, int change) {
    int list = push_list(L, index, true);
    lua_Integer holds = integer_at(L, list, HOLDS) + change;
    set_integer(L, list, HOLDS, holds);
    return holds;
}

void owner_hold_scene(lua_State *L, int index) {
    int top = lua_gettop(L);
    add_holds(L, index, 1);
    lua_settop(L, top);
}

void owner_release_scene(lua_State *L, int index, bool ends_owned) {
    int top = lua_gettop(L);
    while (ends_owned && end_one(L, index)) owners_settle(L);
    if (add_holds(L, index, -1) <= 0) drop_list(L, index);
    lua_settop(L, top);
}
