// ghost.test: cases that are online matches.
#include "api/attempt.h"
#include "api/save/table_codec.h"
#include "api/test/harness.h"
#include "input/source.h"

static const ApiOptions match_options = {
    "ghost.MatchOptions", "A match that a test plays.",
    (const ApiOption[]){
        {"players?", "integer", "2 to 4 (2)."},
        {"delay?", "number", "Milliseconds of round trip between two players (0)."},
        {"jitter?", "number", "Up to so many more (0)."},
        {"loss?", "number", "The percentage of packets lost on each line (0)."},
        {"data?", "table", "What `ghost.net.data` gives."},
        {0},
    }};

static int l_match(lua_State *L) {
    api_expect(L, 3, LUA_TFUNCTION);
    Options options = options_open(L, 2, &match_options);
    MatchInfo match = {(int)option_integer(options, "players", 2, INPUT_PLAYERS, 2)};
    match.line.delay = option_between(options, "delay", 0, BAD_LINE_MOST_MS, 0) / 1000;
    match.line.jitter = option_between(options, "jitter", 0, BAD_LINE_MOST_MS, 0) / 1000;
    match.line.loss = option_between(options, "loss", 0, BAD_LINE_MOST_LOSS, 0) / 100;
    lua_settop(L, 3);
    CaseInfo *info = harness_add_case(L, NULL, 3);
    info->match = match;
    int data = option_table(options, "data", "a table");
    if (data) API_ATTEMPT(L, table_encode, L, data, &info->match.data);
    return 0;
}

static int set_absent(lua_State *L, bool absent) {
    Harness *harness = harness_of(L);
    Bytes match = harness->sim->origin.match;
    if (match.size == 0) api_fail(L, "this works only in a case of ghost.test.match");
    unsigned bit = 1u << api_integer(L, 1, 1, match.data[0]);
    harness->absent = absent ? harness->absent | bit : harness->absent & ~bit;
    return 0;
}

static int l_disconnect(lua_State *L) { return set_absent(L, true); }
static int l_reconnect(lua_State *L) { return set_absent(L, false); }

const ApiModule test_match_api = {
    .name = "test",
    .functions =
        (const ApiFunction[]){
            {"match", l_match, API_CHANGE,
             "name: string, options: ghost.MatchOptions, body: function", NULL,
             "Declares a case that is an online match, with each player's machine imitated. `body` "
             "watches as a spectator, and presses for all, as in `\"jump@2\"`. It fails on a "
             "desync too."},
            {"disconnect", l_disconnect, API_CHANGE, "player: integer", NULL,
             "In a match, drops that player's machine."},
            {"reconnect", l_reconnect, API_CHANGE, "player: integer", NULL, "Has it join again."},
            {0}},
    .options = (const ApiOptions *const[]){&match_options, NULL},
};
