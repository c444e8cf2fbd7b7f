// ghost.log: lines for the log.
#include "vm/vm.h"

static int join_values(lua_State *L) {
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, ' ');
        vm_tostring(L, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    return 1;
}

static int write_line(lua_State *L, LogLevel level) {
    const Game *game = api_game(L);
    if (!log_enabled(game->log, level) || game->withhold) return 0;
    // Aside, so that what a `__tostring` does to the run does not depend on the log's level.
    lua_pushcfunction(L, join_values);
    lua_insert(L, 1);
    api_call_aside(L, lua_gettop(L) - 1, 1);
    log_write(game->log, level, "game", "%s", lua_tostring(L, -1));
    return 0;
}

static int l_trace(lua_State *L) { return write_line(L, LOG_TRACE); }
static int l_debug(lua_State *L) { return write_line(L, LOG_DEBUG); }
static int l_info(lua_State *L) { return write_line(L, LOG_INFO); }
static int l_warn(lua_State *L) { return write_line(L, LOG_WARN); }
static int l_error(lua_State *L) { return write_line(L, LOG_ERROR); }

const ApiModule log_api = {
    .name = "log",
    .summary = "The log, on standard error. It shows warnings and errors unless `--log` names "
               "another level. Each function joins its values with spaces.",
    .functions =
        (const ApiFunction[]){
            {"trace", l_trace, API_PREPARE, "...: any", NULL, "Logs the finest detail."},
            {"debug", l_debug, API_PREPARE, "...: any", NULL, "Logs what helps to find a fault."},
            {"info", l_info, API_PREPARE, "...: any", NULL, "Logs an ordinary event."},
            {"warn", l_warn, API_PREPARE, "...: any", NULL, "Logs something that looks wrong."},
            {"error", l_error, API_PREPARE, "...: any", NULL, "Logs a fault. The game goes on."},
            {0}},
};
