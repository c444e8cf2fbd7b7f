// ghost.debug: clocks for benchmarks, and values for replays to compare.
#include "core/checksum.h"
#include "platform/clock.h"
#include "sim/checksum.h"
#include "vm/vm.h"

#include <math.h>
#include <string.h>

enum { DEEPEST_WATCH = 64 };

static int l_clock(lua_State *L) {
    static const char *const names[] = {"wall", "cpu", "thread", NULL};
    static double (*const clocks[])(void) = {os_seconds, os_cpu_seconds, os_thread_cpu_seconds};
    double seconds = clocks[lua_isnoneornil(L, 1) ? 0 : api_choice(L, 1, names)]();
    api_local(L, "the clock", "use ghost.app.time, or read it in draw");
    Bytes then;
    if (inbox_recall(api_host(L)->inbox, &then) && then.size == sizeof seconds)
        memcpy(&seconds, then.data, sizeof seconds);
    inbox_remember(api_host(L)->inbox, (Bytes){(const uint8_t *)&seconds, sizeof seconds});
    lua_pushnumber(L, seconds);
    return 1;
}

// Pops a value, and folds it into the sum. `seen` holds the tables met so far.
static uint64_t fold(lua_State *L, int seen, int depth, uint64_t sum) {
    int value = lua_gettop(L), type = lua_type(L, value);
    if (depth > DEEPEST_WATCH) api_fail(L, "the value is nested deeper than %d", DEEPEST_WATCH);
    luaL_checkstack(L, 8, NULL);
    sum = CHECKSUM_VALUE(sum, type);
    if (type == LUA_TSTRING) {
        sum = checksum_add(sum, lua_tostring(L, value), lua_rawlen(L, value));
    } else if (type == LUA_TNUMBER) {
        lua_Number number = lua_tonumber(L, value);
        if (isnan(number)) number = NAN; // Its sign and payload depend on the processor.
        lua_Integer integer = lua_tointeger(L, value);
        sum = CHECKSUM_VALUE(CHECKSUM_VALUE(sum, number), integer);
    } else if (type == LUA_TTABLE) {
        lua_pushvalue(L, value);
        bool is_new = lua_rawget(L, seen) == LUA_TNIL;
        lua_pushvalue(L, value);
        lua_pushboolean(L, true);
        lua_rawset(L, seen);
        lua_Integer count = is_new ? api_sorted_keys(L, value) : 0;
        for (lua_Integer i = 1; i <= count; i++) {
            lua_rawgeti(L, -1, i);
            lua_pushvalue(L, -1);
            lua_rawget(L, value);
            sum = fold(L, seen, depth + 1, sum);
            sum = fold(L, seen, depth + 1, sum);
        }
    } else {
        bool truth = lua_toboolean(L, value);
        sum = CHECKSUM_VALUE(sum, truth);
    }
    lua_settop(L, value - 1);
    return sum;
}

static int l_watch(lua_State *L) {
    int count = lua_gettop(L);
    uint64_t sum = api_sim(L)->watched;
    for (int i = 1; i <= count; i++) {
        lua_settop(L, count);
        if (lua_istable(L, i)) {
            lua_newtable(L);
            vm_disown(L);
        }
        lua_pushvalue(L, i);
        sum = fold(L, count + 1, 0, sum);
    }
    simulation_set_watched(api_sim_to_change(L), sum);
    return 0;
}

static int l_checksum(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)simulation_checksum(api_sim(L)));
    return 1;
}

const ApiModule debug_api = {
    .name = "debug",
    .summary = "Looking inside a run.",
    .functions =
        (const ApiFunction[]){
            {"clock", l_clock, API_READ, "kind?: \"wall\"|\"cpu\"|\"thread\"", "seconds: number",
             "Real seconds, for timing code: elapsed time, or the CPU time of the process or this "
             "thread. Each reading outside `draw` is stored in the recording."},
            {"watch", l_watch, API_CHANGE, "...: any", NULL,
             "Adds values to what a replay compares on every tick. Tables count by their contents; "
             "functions and handles only by their type."},
            {"checksum", l_checksum, API_READ, "", "sum: integer",
             "A checksum of the simulation: physics, world, random numbers and watched values."},
            {0}},
};
