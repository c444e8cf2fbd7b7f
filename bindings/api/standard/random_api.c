// ghost.random: streams of random numbers that are independent of math.random and of each other.
//
// A stream is a plain list of the generator's four words, so saves and reloads treat it as data.
// For that reason these functions count as reads, and check the phase themselves.
#include "core/checksum.h"
#include "vm/vm.h"

#include <math.h>

#define STREAM_PARAM "stream: ghost.RandomStream"
#define TWO_PI 6.283185307179586

// `draw` may change only what it made itself.
static void check_changeable(lua_State *L, int index, const char *what) {
    if (vm_of(L)->phase != PHASE_SIMULATE && !(vm_serial(L, index) & SERIAL_ASIDE))
        api_fail(L, "draw may not change %s of the simulation; move this call to update", what);
}

static Rng open_stream(lua_State *L) {
    Rng rng;
    for (int i = 0; i < (int)COUNT_OF(rng.state); i++) {
        if (!lua_istable(L, 1) || lua_rawgeti(L, 1, i + 1) != LUA_TNUMBER || !lua_isinteger(L, -1))
            api_bad_argument(L, 1, "a stream from ghost.random.stream");
        rng.state[i] = (uint64_t)lua_tointeger(L, -1);
        lua_pop(L, 1);
    }
    check_changeable(L, 1, "a stream");
    return rng;
}

static void store_stream(lua_State *L, int index, const Rng *rng) {
    for (int i = 0; i < (int)COUNT_OF(rng->state); i++) {
        lua_pushinteger(L, (lua_Integer)rng->state[i]);
        lua_rawseti(L, index, i + 1);
    }
}

static int give_result(lua_State *L, const Rng *rng, int results) {
    store_stream(L, 1, rng);
    return results;
}

static uint64_t seed_argument(lua_State *L, int index) {
    lua_Integer whole;
    if (api_to_integer(L, index, LUA_MININTEGER, LUA_MAXINTEGER, &whole)) return (uint64_t)whole;
    if (lua_type(L, index) != LUA_TSTRING) api_bad_argument(L, index, "an integer or a string");
    Bytes text = api_bytes(L, index);
    return checksum_add(0, text.data, text.size);
}

static int l_stream(lua_State *L) {
    uint64_t branch = lua_isnoneornil(L, 2) ? 0 : seed_argument(L, 2);
    uint64_t seed = lua_isnoneornil(L, 1) ? rng_next(vm_random(L, false)) : seed_argument(L, 1);
    Rng rng = rng_seeded(seed, branch);
    lua_createtable(L, COUNT_OF(rng.state), 0);
    store_stream(L, lua_gettop(L), &rng);
    return 1;
}

static int l_number(lua_State *L) {
    Rng rng = open_stream(L);
    bool both = !lua_isnoneornil(L, 3);
    double low = both ? api_number(L, 2) : 0, high = api_number_or(L, both ? 3 : 2, 1);
    lua_pushnumber(L, low + (high - low) * rng_unit(&rng));
    return give_result(L, &rng, 1);
}

static int l_integer(lua_State *L) {
    Rng rng = open_stream(L);
    bool both = !lua_isnoneornil(L, 3);
    lua_Integer low = both ? api_integer(L, 2, LUA_MININTEGER, LUA_MAXINTEGER) : 1;
    lua_Integer high = api_integer(L, both ? 3 : 2, low, LUA_MAXINTEGER);
    uint64_t value = (uint64_t)low + rng_up_to(&rng, (uint64_t)high - (uint64_t)low);
    lua_pushinteger(L, (lua_Integer)value);
    return give_result(L, &rng, 1);
}

static int l_chance(lua_State *L) {
    Rng rng = open_stream(L);
    lua_pushboolean(L, rng_unit(&rng) < api_number(L, 2));
    return give_result(L, &rng, 1);
}

static int l_normal(lua_State *L) {
    Rng rng = open_stream(L);
    double mean = api_number_or(L, 2, 0), deviation = api_number_or(L, 3, 1);
    double radius = sqrt(-2 * log(1 - rng_unit(&rng)));
    lua_pushnumber(L, mean + deviation * radius * cos(TWO_PI * rng_unit(&rng)));
    return give_result(L, &rng, 1);
}

static double weight_at(lua_State *L, lua_Integer place) {
    double weight = lua_rawgeti(L, 3, place) == LUA_TNUMBER ? lua_tonumber(L, -1) : -1;
    if (!(weight >= 0) || isinf(weight))
        api_fail(L, "weights[%lld] must be 0 or more, got %s", place, vm_describe(L, -1));
    lua_pop(L, 1);
    return weight;
}

static lua_Integer weighted_place(lua_State *L, Rng *rng, lua_Integer length) {
    api_expect(L, 3, LUA_TTABLE);
    double left = 0;
    for (lua_Integer place = 1; place <= length; place++) left += weight_at(L, place);
    left *= rng_unit(rng);
    lua_Integer chosen = 0;
    for (lua_Integer place = 1; place <= length && left >= 0; place++) {
        double weight = weight_at(L, place);
        if (weight > 0) chosen = place;
        left -= weight;
    }
    return chosen;
}

static int l_pick(lua_State *L) {
    Rng rng = open_stream(L);
    api_expect(L, 2, LUA_TTABLE);
    lua_Integer length = (lua_Integer)lua_rawlen(L, 2), place = 0;
    if (!lua_isnoneornil(L, 3))
        place = weighted_place(L, &rng, length);
    else if (length > 0)
        place = (lua_Integer)rng_up_to(&rng, (uint64_t)length - 1) + 1;
    if (place == 0) {
        lua_pushnil(L);
        return give_result(L, &rng, 1);
    }
    lua_rawgeti(L, 2, place);
    lua_pushinteger(L, place);
    return give_result(L, &rng, 2);
}

static int l_shuffle(lua_State *L) {
    Rng rng = open_stream(L);
    api_expect(L, 2, LUA_TTABLE);
    lua_Integer length = api_list_length(L, 2);
    check_changeable(L, 2, "a list");
    for (lua_Integer last = length; last > 1; last--) {
        lua_Integer other = (lua_Integer)rng_up_to(&rng, (uint64_t)last - 1) + 1;
        lua_rawgeti(L, 2, last);
        lua_rawgeti(L, 2, other);
        lua_rawseti(L, 2, last);
        lua_rawseti(L, 2, other);
    }
    lua_settop(L, 2);
    return give_result(L, &rng, 1);
}

static const ApiOptions stream_table = {
    "ghost.RandomStream", "The state of a stream: a plain table, which can be copied and saved.",
    (const ApiOption[]){{0}}};

static const ApiFunction functions[] = {
    {"stream", l_stream, API_READ, "seed?: integer|string, branch?: integer|string", STREAM_PARAM,
     "A new stream. Without a seed it takes one from `math.random`. Branches of one seed, such as "
     "`\"map\"` and `\"loot\"`, are independent."},
    {"number", l_number, API_READ, STREAM_PARAM ", low?: number, high?: number", "value: number",
     "A number from `low` up to `high`. With one bound it starts at 0; with none it ends at 1."},
    {"integer", l_integer, API_READ, STREAM_PARAM ", low: integer, high?: integer",
     "value: integer", "An integer from `low` to `high`, both included; with one bound, from 1."},
    {"chance", l_chance, API_READ, STREAM_PARAM ", probability: number", "happened: boolean",
     "True with that probability, from 0 to 1."},
    {"normal", l_normal, API_READ, STREAM_PARAM ", mean?: number, deviation?: number",
     "value: number", "A normally distributed number. The defaults are 0 and 1."},
    {"pick", l_pick, API_READ, STREAM_PARAM ", list: any[], weights?: number[]",
     "item: any, place: integer?",
     "One of a list's items, each as likely as its weight. Nil if there is none to pick."},
    {"shuffle", l_shuffle, API_READ, STREAM_PARAM ", list: any[]", "list: any[]",
     "Puts a list in a random order, in place, and returns it."},
    {0},
};

const ApiModule random_api = {
    .name = "random",
    .summary = "Seeded streams of random numbers, independent of `math.random` and of each other. "
               "`draw` may use only a stream that it made itself.",
    .functions = functions,
    .options = (const ApiOptions *const[]){&stream_table, NULL},
};
