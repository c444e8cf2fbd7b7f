// What an untrusted game gets of os, io and debug. The clocks are the simulation's.
#include "sandbox/sandbox.h"

#include "core/text.h"
#include "pak/pak.h"
#include "vm/publish.h"

#include <lualib.h>

// Takes all but the named members out of a library.
static void keep_only(lua_State *L, const char *library, const char *const *names) {
    lua_getglobal(L, library);
    for (lua_pushnil(L); lua_next(L, -2);) {
        lua_pop(L, 1);
        if (text_index(names, lua_tostring(L, -1)) >= 0) continue;
        lua_pushvalue(L, -1);
        lua_pushnil(L);
        lua_rawset(L, -4);
    }
    lua_pop(L, 1);
}

static int virtual_clock(lua_State *L) {
    watchdog_note_clock_read(&vm_of(L)->monitor->watchdog);
    lua_pushnumber(L, (double)api_sim(L)->tick / api_host(L)->config.tick_rate);
    return 1;
}

static int always_nil(lua_State *L) {
    lua_pushnil(L);
    return 1;
}

// The functions on the stack include the host's own, which no script may hold.
static int info_without_function(lua_State *L) {
    int results = sandbox_original(L);
    if (lua_istable(L, -1)) {
        lua_pushnil(L);
        lua_setfield(L, -2, "func");
    }
    return results;
}

// Libraries switch hooks off around what they load. The only hook here is the watchdog's.
static int set_no_hook(lua_State *L) {
    if (!lua_isnoneornil(L, lua_isthread(L, 1) ? 2 : 1)) api_fail(L, "a debug hook needs --trust");
    return 0;
}

static int get_own_metatable(lua_State *L) {
    return publish_has_hidden_metatable(L, 1) ? always_nil(L) : sandbox_original(L);
}

// Scripts can change what is in the strings' metatable anyway.
static int set_own_metatable(lua_State *L) {
    if (lua_type(L, 1) != LUA_TSTRING && (!lua_istable(L, 1) || publish_has_hidden_metatable(L, 1)))
        api_fail(L,
                 "debug.setmetatable needs --trust for anything but the game's tables and strings");
    if (!lua_isnil(L, 2)) luaL_checktype(L, 2, LUA_TTABLE);
    lua_pushnil(L);
    lua_setmetatable(L, 1); // It may be protected.
    return finalizers_guarded_setmetatable(L);
}

static int write_output(lua_State *L) {
    printing_write(L, api_bytes(L, 1));
    return 0;
}

static int write_log(lua_State *L) {
    Bytes text = api_bytes(L, 1);
    while (text.size > 0 && text.data[text.size - 1] == '\n') text.size--;
    if (text.size > 0) outbox_log(api_sim(L), LOG_WARN, "game", "%.*s", (int)text.size, text.data);
    return 0;
}

static int read_file(lua_State *L) {
    Error err;
    Buffer file = {0};
    if (paks_read(api_host(L)->paks, api_name(L, 1), &file, &err)) {
        api_push_buffer(L, &file);
        sandbox_note_read(L);
        return 1;
    }
    buffer_free(&file);
    lua_pushnil(L);
    lua_pushstring(L, err.message);
    return 2;
}

static int decode_text(lua_State *L) {
    Error err;
    Buffer text = {0};
    if (!text_decode(api_bytes(L, 1), &text, &err)) {
        buffer_free(&text);
        api_raise(L, &err);
    }
    api_push_buffer(L, &text);
    return 1;
}

// A reload follows what a top level has read.
static int read_mounted(lua_State *L) {
    static const ApiFunction reading = {"open", read_file, API_DATA};
    VmInterceptor interceptor = vm_of(L)->interceptor;
    return interceptor ? interceptor(L, &reading) : read_file(L);
}

void system_open(lua_State *L) {
    keep_only(L, LUA_OSLIBNAME, (const char *[]){"clock", "date", "difftime", "time", NULL});
    sandbox_replace(L, LUA_OSLIBNAME, "clock", virtual_clock);
    dates_open(L);
    sandbox_replace(L, LUA_OSLIBNAME, "getenv", always_nil);

    keep_only(L, LUA_DBLIBNAME,
              (const char *[]){"getinfo", "getmetatable", "setmetatable", "traceback", NULL});
    sandbox_replace(L, LUA_DBLIBNAME, "getinfo", info_without_function);
    sandbox_replace(L, LUA_DBLIBNAME, "gethook", always_nil);
    sandbox_replace(L, LUA_DBLIBNAME, "sethook", set_no_hook);
    sandbox_replace(L, LUA_DBLIBNAME, "getmetatable", get_own_metatable);
    sandbox_replace(L, LUA_DBLIBNAME, "setmetatable", set_own_metatable);

    keep_only(L, LUA_IOLIBNAME, (const char *[]){NULL});
    vm_load_builtin(L, "sandbox_io.lua");
    lua_getglobal(L, LUA_IOLIBNAME);
    lua_pushcfunction(L, write_output);
    lua_pushcfunction(L, write_log);
    lua_pushcfunction(L, read_mounted);
    lua_pushcfunction(L, decode_text);
    lua_call(L, 5, 0);
}
