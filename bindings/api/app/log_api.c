// ghost.log: lines for the log, and where they go. It offers no readings: they would make a run
// depend on its command line.
#include "api/attempt.h"
#include "save/save.h"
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

static int write_line(lua_State *L, LogLevel level, const char *module, int values) {
    const Simulation *sim = api_sim(L);
    if (!log_enabled(sim->host->log, level)) return 0;
    if (values != 1 || lua_type(L, -1) != LUA_TSTRING) {
        // Aside, so that what a `__tostring` does to the run does not depend on the log's level.
        lua_pushcfunction(L, join_values);
        lua_insert(L, -values - 1);
        api_call_aside(L, values, 1);
    }
    Bytes line = api_bytes(L, lua_gettop(L));
    outbox_post(sim, (SideEffect){EFFECT_LOG_LINE, module, line, .choice = (int)level});
    return 0;
}

static int write_all(lua_State *L, LogLevel level) {
    return write_line(L, level, "game", lua_gettop(L));
}

static int l_trace(lua_State *L) { return write_all(L, LOG_TRACE); }
static int l_debug(lua_State *L) { return write_all(L, LOG_DEBUG); }
static int l_info(lua_State *L) { return write_all(L, LOG_INFO); }
static int l_warn(lua_State *L) { return write_all(L, LOG_WARN); }
static int l_error(lua_State *L) { return write_all(L, LOG_ERROR); }

static int l_write(lua_State *L) {
    LogLevel level = (LogLevel)api_choice(L, 1, log_level_names);
    if (level == LOG_OFF) api_bad_argument(L, 1, "a level from \"trace\" to \"error\"");
    return write_line(L, level, api_name(L, 2), lua_gettop(L) - 2);
}

static int l_set_level(lua_State *L) {
    int level = api_choice(L, 1, log_level_names);
    outbox_post(api_sim(L), (SideEffect){EFFECT_LOG_LEVEL, .choice = level});
    return 0;
}

static int l_set_enabled(lua_State *L) {
    int which = api_choice(L, 1, log_switch_names);
    outbox_post(api_sim(L), (SideEffect){EFFECT_LOG_SWITCH, .choice = which, .on = api_flag(L, 2)});
    return 0;
}

// What the disk does is only logged, so that the run does not depend on it.
static int l_set_file(lua_State *L) {
    const char *name = lua_isnoneornil(L, 1) ? NULL : api_name(L, 1);
    if (name) API_ATTEMPT(L, saves_check_file, name);
    outbox_post(api_sim(L), (SideEffect){EFFECT_LOG_FILE, name});
    return 0;
}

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
            {"write", l_write, API_PREPARE,
             "level: \"trace\"|\"debug\"|\"info\"|\"warn\"|\"error\", module: string, ...: any",
             NULL, "Logs a line with a prefix of your own in place of `game`."},
            {"set_level", l_set_level, API_PREPARE,
             "level: \"trace\"|\"debug\"|\"info\"|\"warn\"|\"error\"|\"off\"", NULL,
             "Skips lines below this level from now on."},
            {"set_enabled", l_set_enabled, API_PREPARE,
             "what: \"console\"|\"file\"|\"overlay\"|\"timestamps\"|\"modules\", enabled: boolean",
             NULL, "Turns a log output, or a line prefix, on or off."},
            {"set_file", l_set_file, API_PREPARE, "name?: string", NULL,
             "Appends the log to a file in the save folder; nil closes it. `--log-file` overrides "
             "it."},
            {0}},
};
