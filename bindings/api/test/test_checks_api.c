// ghost.test: comparing values.
#include "vm/show.h"
#include "vm/vm.h"

#include <math.h>
#include <string.h>

enum { DEEPEST = 100, LONGEST_SHOWN = 300 };

static const char *show(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TSTRING) return vm_describe(L, index);
    return lua_pushfstring(L, "\"%s\"", lua_tostring(L, index));
}

static bool find_difference(lua_State *L, int seen, int depth);

// Compares two tables under each key of one of them. After a difference, the place and the two
// values are on top of the stack.
static bool differ_under_keys(lua_State *L, int actual, int keyed, int seen, int depth) {
    lua_Integer count = api_sorted_keys(L, keyed);
    int keys = lua_gettop(L), key = keys + 1;
    for (lua_Integer i = 1; i <= count; i++, lua_settop(L, keys)) {
        lua_rawgeti(L, keys, i);
        for (int table = actual; table <= actual + 1; table++) {
            lua_pushvalue(L, key);
            lua_rawget(L, table);
        }
        if (!find_difference(L, seen, depth + 1)) continue;
        int place = lua_gettop(L) - 2;
        lua_pushfstring(L, "%s%s", show_step(L, key, false), lua_tostring(L, place));
        lua_replace(L, place);
        lua_settop(L, place + 2);
        return true;
    }
    return false;
}

// Compares the two values on top of the stack. `seen` holds the pairs already under comparison.
static bool find_difference(lua_State *L, int seen, int depth) {
    int expected = lua_gettop(L), actual = expected - 1;
    if (depth > DEEPEST) api_fail(L, "the tables are nested deeper than %d", DEEPEST);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (lua_rawequal(L, actual, expected)) return false;
    if (lua_istable(L, actual) && lua_istable(L, expected)) {
        lua_pushvalue(L, actual);
        lua_rawget(L, seen);
        if (lua_rawequal(L, -1, expected)) return false;
        lua_pushvalue(L, actual);
        lua_pushvalue(L, expected);
        lua_rawset(L, seen);
        if (differ_under_keys(L, actual, expected, seen, depth)) return true;
        return differ_under_keys(L, actual, actual, seen, depth);
    }
    lua_pushliteral(L, "");
    lua_insert(L, actual);
    return true;
}

static int l_equal(lua_State *L) {
    if (lua_gettop(L) < 2) api_bad_argument(L, 2, "a value");
    lua_settop(L, 2);
    lua_newtable(L);
    lua_insert(L, 1);
    if (!find_difference(L, 1, 0)) return 0;
    int expected = lua_gettop(L);
    const char *place = lua_tostring(L, expected - 2);
    api_fail(L, "%s%s%sexpected %.*s, got %.*s", place[0] ? "at " : "", place, place[0] ? ": " : "",
             LONGEST_SHOWN, show(L, expected), LONGEST_SHOWN, show(L, expected - 1));
}

static int l_near(lua_State *L) {
    api_expect(L, 1, LUA_TNUMBER);
    double actual = lua_tonumber(L, 1), expected = api_number(L, 2);
    double tolerance = api_number_or(L, 3, 1e-6);
    if (!(fabs(actual - expected) <= tolerance))
        api_fail(L, "expected %.9g within %g, got %.9g", expected, tolerance, actual);
    return 0;
}

static int check_failure(lua_State *L, int status, lua_KContext context) {
    (void)context;
    if (status == LUA_OK || status == LUA_YIELD) api_fail(L, "the function raised no error");
    const char *message = vm_tostring(L, -1, NULL), *part = lua_tostring(L, 2);
    if (part && !strstr(message, part))
        api_fail(L, "expected an error that holds \"%s\", got \"%s\"", part, message);
    return 1;
}

static int l_fails(lua_State *L) {
    api_expect(L, 1, LUA_TFUNCTION);
    if (!lua_isnoneornil(L, 2)) api_name(L, 2);
    lua_settop(L, 2);
    lua_pushvalue(L, 1);
    return check_failure(L, lua_pcallk(L, 0, 0, 0, 0, check_failure), 0);
}

const ApiModule test_checks_api = {
    .name = "test",
    .functions =
        (const ApiFunction[]){
            {"equal", l_equal, API_READ, "actual: any, expected: any", NULL,
             "Fails unless the two are equal. Tables compare by their contents."},
            {"near", l_near, API_READ, "actual: number, expected: number, tolerance?: number", NULL,
             "Fails unless the two are within `tolerance` (0.000001)."},
            {"fails", l_fails, API_READ, "body: function, part?: string", "message: string",
             "Fails unless `body` raises an error whose message holds `part`."},
            {0}},
};
