// os.time and os.date. The time is the simulation's, and what depends on the time zone passes
// through the inbox.
#include "sandbox/sandbox.h"

#include "sim/wall_clock.h"

#include <lualib.h>
#include <string.h>

static const char *const fields[] = {"year", "month", "day", "hour", "min", "sec", "yday", "wday"};

static void push_now(lua_State *L) {
    watchdog_note_clock_read(&vm_of(L)->monitor->watchdog);
    lua_pushinteger(L, wall_clock_now(api_sim(L)));
}

// Gives the date table at `date` the recorded fields. Returns the recorded `time`.
static lua_Integer exchange_date(lua_State *L, const char *question, int date, lua_Integer time) {
    int64_t numbers[COUNT_OF(fields) + 2] = {time};
    lua_getfield(L, date, "isdst");
    numbers[1] = lua_toboolean(L, -1);
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        lua_getfield(L, date, fields[i]);
        numbers[i + 2] = lua_tointeger(L, -1);
    }
    lua_pop(L, (int)COUNT_OF(fields) + 1);
    Bytes answer = inbox_exchange(api_host(L)->inbox, question,
                                  (Bytes){(const uint8_t *)numbers, sizeof numbers});
    if (answer.size == sizeof numbers) memmove(numbers, answer.data, sizeof numbers);
    lua_pushboolean(L, numbers[1] != 0);
    lua_setfield(L, date, "isdst");
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        lua_pushinteger(L, numbers[i + 2]);
        lua_setfield(L, date, fields[i]);
    }
    return numbers[0];
}

// Calls the original with copies of the arguments, and pushes its result.
static void call_original(lua_State *L, int arguments) {
    lua_pushvalue(L, lua_upvalueindex(1));
    for (int i = 1; i <= arguments; i++) lua_pushvalue(L, i);
    lua_call(L, arguments, 1);
}

static int virtual_time(lua_State *L) {
    if (lua_isnoneornil(L, 1)) {
        push_now(L);
        return 1;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    api_local(L, "the time zone", NULL);
    lua_settop(L, 1);
    lua_pushliteral(L, "time");
    for (size_t i = 0; i < 6; i++) {
        lua_getfield(L, 1, fields[i]);
        lua_pushfstring(L, " %I", lua_tointeger(L, -1));
        lua_remove(L, -2);
        lua_concat(L, 2);
    }
    call_original(L, 1);
    lua_pushinteger(L, exchange_date(L, lua_tostring(L, 2), 1, lua_tointeger(L, 3)));
    return 1;
}

static int virtual_date(lua_State *L) {
    const char *format = luaL_optstring(L, 1, "%c");
    lua_settop(L, 2);
    bool is_now = lua_isnil(L, 2);
    if (is_now) {
        push_now(L);
        lua_replace(L, 2);
    }
    if (format[0] == '!') return sandbox_original(L);
    api_local(L, "the time zone", "start the format with '!' for UTC, or call this in draw");
    lua_Integer time = luaL_checkinteger(L, 2);
    const char *question = lua_pushfstring(L, "date %I %s", is_now ? 0 : time, format);
    call_original(L, 2);
    if (lua_istable(L, 4))
        exchange_date(L, question, 4, 0);
    else
        api_push_bytes(L, inbox_exchange(api_host(L)->inbox, question, api_bytes(L, 4)));
    return 1;
}

void dates_open(lua_State *L) {
    sandbox_replace(L, LUA_OSLIBNAME, "time", virtual_time);
    sandbox_replace(L, LUA_OSLIBNAME, "date", virtual_date);
}
