// math.random on the run's seed. `draw` has a generator of its own.
#include "sandbox/sandbox.h"

#include <string.h>

static int seeded_random(lua_State *L) {
    Rng *rng = vm_random(L, false);
    int count = lua_gettop(L);
    if (count > 2) return luaL_error(L, "wrong number of arguments");
    if (count == 0) {
        lua_pushnumber(L, rng_unit(rng));
        return 1;
    }
    lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1, high = luaL_checkinteger(L, count);
    if (count == 1 && high == 0) {
        lua_pushinteger(L, (lua_Integer)rng_next(rng));
        return 1;
    }
    luaL_argcheck(L, low <= high, count, "interval is empty");
    uint64_t value = (uint64_t)low + rng_up_to(rng, (uint64_t)high - (uint64_t)low);
    lua_pushinteger(L, (lua_Integer)value);
    return 1;
}

static lua_Integer seed_argument(lua_State *L) {
    int whole;
    lua_Integer seed = lua_tointegerx(L, 1, &whole);
    if (whole) return seed;
    lua_Number number = luaL_checknumber(L, 1);
    memcpy(&seed, &number, sizeof seed);
    return seed;
}

// With no argument Lua would take the time; here the next seed comes from the last.
static int seeded_randomseed(lua_State *L) {
    Rng *rng = vm_random(L, true);
    lua_Integer seed = lua_isnoneornil(L, 1) ? (lua_Integer)rng_next(rng) : seed_argument(L);
    lua_Integer stream = luaL_optinteger(L, 2, 0);
    *rng = rng_seeded((uint64_t)seed, (uint64_t)stream);
    lua_pushinteger(L, seed);
    lua_pushinteger(L, stream);
    return 2;
}

void random_open(lua_State *L) {
    sandbox_replace(L, "math", "random", seeded_random);
    sandbox_replace(L, "math", "randomseed", seeded_randomseed);
}
