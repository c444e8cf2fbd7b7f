// ghost.test: declaring cases, and driving the game from one.
#include "api/attempt.h"
#include "api/test/harness.h"
#include "input/script.h"

enum { DEFAULT_PATIENCE = 600 }; // Ticks.

static int declare(lua_State *L, int first, const char *saves) {
    for (int i = first; i <= MAX(lua_gettop(L), first); i++) api_expect(L, i, LUA_TFUNCTION);
    buffer_append_text(&harness_add_case(L, NULL, first)->saves, saves);
    return 0;
}

static int l_case(lua_State *L) { return declare(L, 2, ""); }

static int l_from_saves(lua_State *L) {
    char folder[PAK_PATH_MAX];
    harness_resolve(L, api_name(L, 2), folder);
    if (!*folder || !paks_has_folder(api_host(L)->paks, folder))
        api_fail(L, "there is no folder of saves called '%s'", folder);
    return declare(L, 3, folder);
}

static int l_replay(lua_State *L) {
    char path[PAK_PATH_MAX];
    harness_resolve(L, api_name(L, 2), path);
    if (!lua_isnoneornil(L, 3)) api_expect(L, 3, LUA_TFUNCTION);
    lua_settop(L, 3);
    harness_add_case(L, path, 3);
    return 0;
}

static Harness *running_case(lua_State *L) {
    Harness *harness = harness_of(L);
    if (harness->thread != L || !lua_isyieldable(L))
        api_fail(L, "only a case's own function can let ticks pass");
    return harness;
}

static int l_ticks(lua_State *L) {
    lua_Integer count = lua_isnoneornil(L, 1) ? 1 : api_integer(L, 1, 0, HARNESS_MAX_TICKS);
    running_case(L)->ticks_wanted = count;
    return lua_yield(L, 0);
}

static int go_on_waiting(lua_State *L, int status, lua_KContext waited) {
    (void)status;
    lua_settop(L, 2);
    lua_pushvalue(L, 1);
    lua_call(L, 0, 1);
    if (lua_toboolean(L, -1)) {
        lua_pushinteger(L, (lua_Integer)waited);
        return 2;
    }
    if (waited >= lua_tointeger(L, 2))
        api_fail(L, "the condition is still false after %d ticks", (int)waited);
    running_case(L)->ticks_wanted = 1;
    return lua_yieldk(L, 0, waited + 1, go_on_waiting);
}

static int l_wait(lua_State *L) {
    api_expect(L, 1, LUA_TFUNCTION);
    lua_Integer most =
        lua_isnoneornil(L, 2) ? DEFAULT_PATIENCE : api_integer(L, 2, 0, HARNESS_MAX_TICKS);
    lua_settop(L, 1);
    lua_pushinteger(L, most);
    return go_on_waiting(L, LUA_OK, 0);
}

static int inject(lua_State *L, double value) {
    Simulation *sim = harness_of(L)->sim;
    API_ATTEMPT(L, input_inject, sim->input, &sim->host->inbox->pending, api_name(L, 1), value);
    return 0;
}

static int l_press(lua_State *L) { return inject(L, api_number_or(L, 2, 1)); }
static int l_release(lua_State *L) { return inject(L, 0); }

static int l_skip(lua_State *L) {
    const char *reason = api_name(L, 1);
    buffer_append_text(&running_case(L)->skip_reason, reason[0] ? reason : "no reason given");
    return lua_yield(L, 0);
}

const ApiModule test_api = {
    .name = "test",
    .summary = "For a game's `*_test.lua` files, which `ghost test` runs. Each case starts in a "
               "fresh game, after `init`, and runs between its ticks.",
    .functions =
        (const ApiFunction[]){
            {"case", l_case, API_CHANGE, "name: string, body: function, ...: function", NULL,
             "Declares a case. It fails if `body` or the game raises an error. Each time the game "
             "restarts, the case goes on with the next function."},
            {"from_saves", l_from_saves, API_CHANGE,
             "name: string, folder: string, body: function, ...: function", NULL,
             "Declares a case whose game starts with a copy of a kept save folder, named relative "
             "to the test's file."},
            {"replay", l_replay, API_CHANGE, "name: string, recording: string, body?: function",
             NULL,
             "Declares a case that plays a recording, named relative to the test's file, and fails "
             "if it diverges. `body` then goes on from its end."},
            {"ticks", l_ticks, API_CHANGE, "count?: integer", NULL,
             "Lets the game run that many ticks (1)."},
            {"wait", l_wait, API_CHANGE, "condition: (fun(): any), most_ticks?: integer",
             "value: any, ticks: integer",
             "Runs ticks until `condition` gives a true value, and fails after `most_ticks` "
             "(600)."},
            {"press", l_press, API_CHANGE, "name: string, value?: number", NULL,
             "Holds an action or a source from the next tick on, as a line of an input script "
             "does."},
            {"release", l_release, API_CHANGE, "name: string", NULL,
             "Lets go of an action or a source from the next tick on."},
            {"skip", l_skip, API_CHANGE, "reason: string", NULL, "Ends the case as skipped."},
            {0}},
};
