// ghost.world: reading and steering many entities through one list.
#include "api/attempt.h"
#include "api/layout.h"
#include "api/world/entity_view.h"

static const char *const names[] = {"x", "y", "angle", "vx", "vy", NULL}; // As EntityNumber.

enum { POSITION = 1 << ENTITY_X | 1 << ENTITY_Y, VELOCITY = 1 << ENTITY_VX | 1 << ENTITY_VY };

static Tag tag_check(lua_State *L) {
    return lua_isnil(L, 1) ? TAG_ANY : world_find_tag(api_world(L), api_name(L, 1));
}

static bool next_entity(lua_State *L, Tag tag, uint32_t *cursor, Handle *entity) {
    return world_next_tagged(api_world(L), tag, UINT64_MAX, cursor, entity);
}

static void read_numbers(lua_State *L, Handle entity, float out[ENTITY_VY + 1]) {
    EntityPose pose = world_local_pose(api_world(L), entity, api_sim(L)->alpha);
    Vec2 velocity = world_velocity(api_world(L), entity);
    out[ENTITY_X] = pose.position.x, out[ENTITY_Y] = pose.position.y;
    out[ENTITY_ANGLE] = pose.angle;
    out[ENTITY_VX] = velocity.x, out[ENTITY_VY] = velocity.y;
}

static int l_read(lua_State *L) {
    ListLayout layout = layout_check(L, 2, names, NULL);
    Tag tag = tag_check(L);
    api_open_list(L, 3);
    lua_Integer length = 0;
    Handle entity;
    for (uint32_t cursor = 0; next_entity(L, tag, &cursor, &entity);) {
        float v[ENTITY_VY + 1];
        read_numbers(L, entity, v);
        for (int i = 0; i < layout.size; i++) {
            lua_pushnumber(L, layout.places[i] == LAYOUT_SKIPPED ? 0 : v[layout.places[i]]);
            lua_rawseti(L, 3, ++length);
        }
    }
    return api_end_list(L, 3, length);
}

static bool is_partly_named(const ListLayout *layout, unsigned pair) {
    return layout->named & pair && ~layout->named & pair;
}

static int l_write(lua_State *L) {
    ListLayout layout = layout_check(L, 2, names, NULL);
    Tag tag = tag_check(L);
    size_t count = layout_count(L, 3, &layout), entities = 0;
    Handle entity;
    for (uint32_t cursor = 0; next_entity(L, tag, &cursor, &entity);) entities++;
    if (entities != count)
        api_fail(L, "the list has %zu items, but there are %zu such entities", count, entities);
    World *world = api_world(L);
    struct Physics *physics = api_sim(L)->physics;
    bool keeps_some = is_partly_named(&layout, POSITION) || is_partly_named(&layout, VELOCITY);
    size_t item = 0;
    for (uint32_t cursor = 0; item < count && next_entity(L, tag, &cursor, &entity); item++) {
        float v[ENTITY_VY + 1] = {0};
        if (keeps_some) read_numbers(L, entity, v);
        layout_read(L, 3, &layout, item, v);
        Vec2 position = {v[ENTITY_X], v[ENTITY_Y]}, velocity = {v[ENTITY_VX], v[ENTITY_VY]};
        if (layout.named & POSITION)
            API_ATTEMPT(L, world_set_position, world, physics, entity, position);
        if (layout.named & VELOCITY)
            API_ATTEMPT(L, world_set_velocity, world, physics, entity, velocity);
        if (layout.named & 1 << ENTITY_ANGLE)
            API_ATTEMPT(L, world_set_angle, world, physics, entity, v[ENTITY_ANGLE]);
    }
    return 0;
}

static const ApiFunction functions[] = {
    {"read", l_read, API_READ, "tag: string?, layout: string, list?: number[]",
     "numbers: number[], count: integer",
     "Lists numbers of each entity that `each` would visit, in one flat list. `layout` names them, "
     "from `x y angle vx vy`, and `_` gives a 0. With `list`, refills that."},
    {"write", l_write, API_CHANGE, "tag: string?, layout: string, numbers: number[]", NULL,
     "Sets what `read` lists, as the setters would. A number that the layout calls `_` is "
     "skipped."},
    {0},
};

const ApiModule world_lists_api = {.name = "world", .functions = functions};
