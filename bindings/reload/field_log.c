// A top level that reads `ball.x` must be able to run again after the game has destroyed the ball,
// so while one runs, reads from handles are noted, and a dead handle answers as it did before.
//
// The run's RUN_FIELDS table holds, by handle, the fields read; and by metatable, the __index that
// this file has replaced.
#include "reload/unit.h"
#include "vm/publish.h"

// Pushes what the earlier run read, and returns true, if the handle at 1 is dead now.
static bool push_remembered(lua_State *L, const UnitRun *run) {
    const View *view = lua_touserdata(L, 1);
    if (!run->earlier || view->type->alive(api_sim(L), view->handle)) return false;
    run_push_part(L, run->earlier, RUN_FIELDS);
    lua_pushvalue(L, 1);
    if (lua_rawget(L, -2) != LUA_TTABLE) return false;
    lua_pushvalue(L, 2);
    return lua_rawget(L, -2) != LUA_TNIL;
}

static void remember(lua_State *L, const UnitRun *run, int value) {
    run_push_part(L, run, RUN_FIELDS);
    lua_pushvalue(L, 1);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_newtable(L);
        lua_copy(L, -1, -3);
        lua_rawset(L, -4);
    }
    lua_pushvalue(L, 2);
    lua_pushvalue(L, value);
    lua_rawset(L, -3);
}

static int read_and_note(lua_State *L) {
    UnitRun *run = reload_of(L)->running;
    if (!run || !push_remembered(L, run)) {
        lua_pushvalue(L, lua_upvalueindex(1));
        lua_pushvalue(L, 1);
        lua_pushvalue(L, 2);
        lua_call(L, 2, 1);
    }
    if (!run) return 1;
    int value = lua_gettop(L);
    uint64_t mark = serials_mark(L);
    remember(L, run, value);
    field_log_follow(L, run, value);
    serials_rewind(L, mark);
    lua_settop(L, value);
    return 1;
}

void field_log_follow(lua_State *L, const UnitRun *run, int index) {
    if (!view_at(L, index)) return;
    lua_getmetatable(L, index);
    int metatable = lua_gettop(L);
    lua_getfield(L, metatable, "__index");
    if (lua_tocfunction(L, -1) != read_and_note) {
        run_push_part(L, run, RUN_FIELDS);
        lua_pushvalue(L, metatable);
        lua_pushvalue(L, metatable + 1);
        lua_rawset(L, -3);
        lua_pop(L, 1);
        lua_pushcclosure(L, read_and_note, 1);
        vm_disown(L);
        lua_setfield(L, metatable, "__index");
        lua_setreaders(L, false);
    }
    lua_settop(L, metatable - 1);
}

void field_log_stop(lua_State *L, const UnitRun *run) {
    run_push_part(L, run, RUN_FIELDS);
    for (lua_pushnil(L); lua_next(L, -2);) {
        bool is_metatable = lua_istable(L, -2);
        is_metatable ? lua_setfield(L, -2, "__index") : lua_pop(L, 1);
        if (is_metatable) lua_setreaders(L, true);
    }
    lua_pop(L, 1);
}
