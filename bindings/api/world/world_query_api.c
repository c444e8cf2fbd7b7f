// ghost.world: tags, queries and overlaps.
#include "api/attempt.h"
#include "api/owner.h"
#include "api/physics/body_options.h"
#include "api/world/entity_view.h"
#include "core/text.h"
#include "vm/remains.h"

// A query's tag: nil is any. Reading must not make a name known.
static Tag tag_argument(lua_State *L, int index) {
    if (lua_isnoneornil(L, index)) return TAG_ANY;
    return world_find_tag(api_world(L), api_name(L, index));
}

// Tags

static int l_add_tag(lua_State *L) {
    Handle entity = entity_check(L, 1);
    Tag tag;
    tag_define(L, 2, &tag, 0);
    world_set_tag(api_world(L), entity, tag, true);
    return 0;
}

static int l_remove_tag(lua_State *L) {
    Handle entity = entity_check(L, 1);
    world_set_tag(api_world(L), entity, world_find_tag(api_world(L), api_name(L, 2)), false);
    return 0;
}

static int l_has_tag(lua_State *L) {
    const View *view = view_test(L, 1, &entity_type);
    if (!view && !view_test(L, 1, &body_type)) api_bad_argument(L, 1, "a ghost.Entity");
    const World *world = api_world(L);
    const char *name = api_name(L, 2);
    if (view && world_alive(world, view->handle)) {
        lua_pushboolean(L, world_has_tag(world, view->handle, world_find_tag(world, name)));
    } else {
        lua_pushboolean(L, view && entity_had_tag(L, 1, name));
    }
    return 1;
}

static int l_count_tagged(lua_State *L) {
    Tag tag = world_find_tag(api_world(L), api_name(L, 1));
    lua_pushinteger(L, world_count_tagged(api_world(L), tag));
    return 1;
}

// A loop's state is one integer, so that it is no garbage: from the top, the world's serial, the
// tag's generation, and the tag.
enum { TAG_BITS = 9, GENERATION_BITS = 13, SERIAL_SHIFT = TAG_BITS + GENERATION_BITS };

static lua_Unsigned loop_state(const World *world, uint64_t serial, Tag tag) {
    uint32_t generation = world_tag_generation(world, tag) % (1U << GENERATION_BITS);
    return serial << SERIAL_SHIFT | generation << TAG_BITS | (uint32_t)(tag - TAG_UNKNOWN);
}

static int next_tagged(lua_State *L) {
    lua_Unsigned state = (lua_Unsigned)lua_tointeger(L, 1);
    Tag tag = (Tag)(state & ((1 << TAG_BITS) - 1)) + TAG_UNKNOWN;
    const View *previous = view_test(L, 2, &entity_type);
    uint32_t cursor = previous ? previous->handle.slot + 1 : 0;
    Handle entity = {0};
    const World *world = api_world(L);
    uint64_t serial = state >> SERIAL_SHIFT;
    if (tag < world_tag_count(world) && state == loop_state(world, serial, tag)) {
        world_next_tagged(world, tag, serial, &cursor, &entity);
    }
    view_push(L, &entity_type, entity);
    return 1;
}

static int l_each(lua_State *L) {
    Tag tag = tag_argument(L, 1);
    lua_pushcfunction(L, next_tagged);
    lua_pushinteger(L, (lua_Integer)loop_state(api_world(L), world_serial(api_world(L)), tag));
    return 2;
}

// Lists

static int list_found(lua_State *L, Area area, int tag_index) {
    if (area.radius < 0 || area.rect.width < 0 || area.rect.height < 0) {
        api_fail(L, "the size of the area must not be negative");
    }
    Tag tag = tag_argument(L, tag_index);
    int list = tag_index + 1;
    api_open_list(L, list);
    world_find(api_world(L), tag, area);
    lua_Integer count = 0;
    Handle entity;
    for (uint32_t cursor = 0; world_next_found(api_world(L), &cursor, &entity);) {
        view_push(L, &entity_type, entity);
        lua_rawseti(L, list, ++count);
    }
    return api_end_list(L, list, count);
}

static int l_in_rect(lua_State *L) {
    Vec2 corner = api_vec2(L, 1), size = api_vec2(L, 3);
    return list_found(L, (Area){.rect = {corner.x, corner.y, size.x, size.y}}, 5);
}

static int l_in_circle(lua_State *L) {
    Vec2 center = api_vec2(L, 1);
    return list_found(L, (Area){{center.x, center.y, 0, 0}, api_float(L, 3)}, 4);
}

static int l_children(lua_State *L) {
    const World *world = api_world(L);
    Handle child = world_first_child(world, entity_check(L, 1));
    api_open_list(L, 2);
    lua_Integer count = 0;
    for (; !handle_is_none(child); child = world_next_sibling(world, child)) {
        view_push(L, &entity_type, child);
        lua_rawseti(L, 2, ++count);
    }
    return api_end_list(L, 2, count);
}

static int l_nearest(lua_State *L) {
    const World *world = api_world(L);
    Vec2 point = api_vec2(L, 1);
    Tag tag = tag_argument(L, 3);
    float range = api_float_or(L, 4, INFINITY);
    if (range < 0) api_bad_argument(L, 4, "0 or more");
    Handle except = lua_isnoneornil(L, 5) ? (Handle){0} : view_check_any(L, 5, &entity_type);
    Handle entity = world_nearest(world, tag, point, range, except);
    view_push(L, &entity_type, entity);
    if (handle_is_none(entity)) return 1;
    lua_pushnumber(L, vec2_length(vec2_sub(world_pose(world, entity, 1).position, point)));
    return 2;
}

// Overlaps

static bool watch_alive(const Simulation *sim, Handle watch) {
    return world_watch_alive(sim->world, watch);
}

static const ApiType watch_type = {
    .name = WORLD_WATCH_TYPE,
    .summary = "A handler registered for overlaps between two tags.",
    .fields = (const ApiField[]){{0}},
    .alive = watch_alive,
    .destroyer = "ghost.world.off_overlap",
    .user_values = 1, // The handler.
};

static void end_watch(lua_State *L, Handle watch) { world_unwatch(api_world(L), watch); }

static int l_on_overlap(lua_State *L) {
    static const Ownable ownable = {&watch_type, end_watch};
    Tag tags[2];
    tag_define(L, 1, tags, 0);
    tag_define(L, 2, tags, 1);
    api_expect(L, 3, LUA_TFUNCTION);
    int phase = lua_isnoneornil(L, 4) ? OVERLAP_BEGIN : api_choice(L, 4, world_overlap_phase_names);
    Options options = options_open(L, 5, &owner_options);
    owner_check(options);
    Handle watch;
    API_ATTEMPT(L, world_watch, api_world(L), tags[0], tags[1], (OverlapPhase)phase, &watch);
    view_push(L, &watch_type, watch);
    lua_pushvalue(L, 3);
    lua_setiuservalue(L, -2, 1);
    owner_adopt(options, &ownable, watch);
    return 1;
}

static int l_off_overlap(lua_State *L) {
    world_unwatch(api_world(L), view_check_any(L, 1, &watch_type));
    return 0;
}

static void on_event(lua_State *L, const Event *event) {
    if (strcmp(event->name, "entity_overlap_limit") == 0) {
        luaL_error(L,
                   "ghost.world: too many overlaps of '%s' and '%s': the limit is %d pairs, if "
                   "there is memory for them",
                   event->values[0].text, event->values[1].text, WORLD_MAX_OVERLAPS);
    }
    if (strcmp(event->name, "entity_overlap") != 0 ||
        !world_watch_alive(api_world(L), event->values[0].handle) ||
        !world_hear_overlap(api_world(L), event->values[1].handle, event->values[2].handle)) {
        return;
    }
    view_push(L, &watch_type, event->values[0].handle);
    if (lua_getiuservalue(L, -1, 1) == LUA_TNIL) { // Memory ran out while it was being made.
        world_unwatch(api_world(L), event->values[0].handle);
        return;
    }
    view_push(L, &entity_type, event->values[1].handle);
    view_push(L, &entity_type, event->values[2].handle);
    remains_expect(L, -1);
    remains_expect(L, -2);
    lua_call(L, 2, 0);
    lua_pop(L, 1);
}

#define LIST_PARAMS "tag?: string, list?: ghost.Entity[]"
#define LIST_RETURNS "list: ghost.Entity[], count: integer"
#define LIST_SUMMARY " Given a `list`, it refills that and makes no garbage."

const ApiModule world_query_api = {
    .name = "world",
    .functions =
        (const ApiFunction[]){
            {"add_tag", l_add_tag, API_CHANGE, "entity: ghost.Entity, tag: string", NULL,
             "Gives an entity a tag. 256 different tags may be in use at once."},
            {"remove_tag", l_remove_tag, API_CHANGE, "entity: ghost.Entity, tag: string", NULL,
             "Takes a tag from an entity, if it has it."},
            {"has_tag", l_has_tag, API_READ, "entity: ghost.Entity|ghost.Body, tag: string",
             "has: boolean",
             "Whether an entity has a tag. It accepts whatever a contact handler receives: a plain "
             "body has no tags, and a destroyed entity keeps its tags only to the end of the "
             "events of the tick in which it touched another."},
            {"count_tagged", l_count_tagged, API_READ, "tag: string", "count: integer",
             "How many enabled entities have a tag."},
            {"each", l_each, API_READ, "tag?: string",
             "next: fun(state: integer, previous: ghost.Entity?): ghost.Entity?, state: integer",
             "For `for entity in ghost.world.each(tag) do`: visits the enabled entities with a "
             "tag, or all. The loop may spawn and destroy; it skips what it spawns."},
            {"in_rect", l_in_rect, API_READ,
             "x: number, y: number, width: number, height: number, " LIST_PARAMS, LIST_RETURNS,
             "Lists the entities whose shape, or position, touches a rectangle." LIST_SUMMARY},
            {"in_circle", l_in_circle, API_READ,
             "x: number, y: number, radius: number, " LIST_PARAMS, LIST_RETURNS,
             "Lists the entities whose shape, or position, touches a circle." LIST_SUMMARY},
            {"children", l_children, API_READ, "entity: ghost.Entity, list?: ghost.Entity[]",
             LIST_RETURNS, "Lists an entity's children, the latest first." LIST_SUMMARY},
            {"nearest", l_nearest, API_READ,
             "x: number, y: number, tag?: string, range?: number, except?: ghost.Entity",
             "entity: ghost.Entity?, distance: number?",
             "Finds the entity whose position is nearest to a point, and no further than `range`."},
            {"on_overlap", l_on_overlap, API_CHANGE,
             "first: string, second: string, handler: fun(a: ghost.Entity, b: ghost.Entity), "
             "when?: \"begin\"|\"stay\"|\"end\", options?: ghost.OwnerOptions",
             "watch: ghost.OverlapWatch",
             "Calls `handler` when the shapes of an entity with the first tag and one with the "
             "second begin to overlap; or each tick that they `\"stay\"` so; or when that ends. A "
             "call is dropped if either was destroyed before any handler was called for the pair."},
            {"off_overlap", l_off_overlap, API_CHANGE, "watch: ghost.OverlapWatch", NULL,
             "Removes an overlap handler. Does nothing if it is already removed."},
            {0},
        },
    .types = (const ApiType *const[]){&watch_type, NULL},
    .on_event = on_event,
};
