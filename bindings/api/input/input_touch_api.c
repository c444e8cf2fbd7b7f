// Fingers on a touch screen.
#include "api/input/input_args.h"

// Fills the table that is at `place` in the list at index 1, or a new one.
static void set_touch(lua_State *L, int place, const InputTouch *touch) {
    static const char *const keys[] = {"id", "x", "y", "pressed"};
    if (lua_rawgeti(L, 1, place) != LUA_TTABLE) lua_createtable(L, 0, COUNT_OF(keys));
    int table = lua_gettop(L);
    lua_pushinteger(L, touch->id);
    lua_pushnumber(L, touch->point.x);
    lua_pushnumber(L, touch->point.y);
    lua_pushboolean(L, touch->pressed);
    for (size_t i = COUNT_OF(keys); i-- > 0;) {
        lua_pushstring(L, keys[i]);
        lua_insert(L, -2);
        lua_rawset(L, table);
    }
    lua_rawseti(L, 1, place);
    lua_settop(L, 1);
}

static int l_touches(lua_State *L) {
    InputTouch touches[INPUT_MAX_TOUCHES];
    api_local(L, "the touch screen", NULL);
    int count = input_touches(input_of_devices(L), touches);
    api_open_list(L, 1);
    for (int i = 0; i < count; i++) set_touch(L, i + 1, &touches[i]);
    return api_end_list(L, 1, count);
}

static const ApiOptions touch_table = {
    "ghost.Touch", "A finger on the screen.",
    (const ApiOption[]){
        {"id", "integer", "From 1. It stays the same until the finger lifts."},
        {"x", "number", "In the game's coordinates, as `mouse_x`."},
        {"y", "number", "See `x`."},
        {"pressed", "boolean", "Whether it landed in this tick."},
        {0},
    }};

const ApiModule input_touch_api = {
    .name = "input",
    .functions =
        (const ApiFunction[]){
            {"touches", l_touches, API_READ, "list?: ghost.Touch[]",
             "list: ghost.Touch[], count: integer",
             "Lists the fingers on the screen by `id`, but for those on an on-screen control. The "
             "shortest tap counts, for one tick. Given a `list`, it refills that and its tables."},
            {0},
        },
    .options = (const ApiOptions *const[]){&touch_table, NULL},
};
