// ghost.app.open_url and open_save_folder
#include "core/text.h"
#include "input/recent.h"
#include "vm/api.h"

#include <strings.h>

enum { LONGEST_URL = 2000 };

static const char opened_key; // In the registry: the tick of the latest opening.

// A game may open one thing for each thing that the player does, within a second of it.
static int open_if_asked(lua_State *L, const char *url) {
    const Simulation *sim = api_sim(L);
    api_local(L, "what the player wants opened", "open it before or after the match");
    int64_t idle = input_ticks_since_use(sim->input);
    bool has_opened = lua_rawgetp(L, LUA_REGISTRYINDEX, &opened_key) != LUA_TNIL;
    bool asked = idle >= 0 && idle <= sim->host->config.tick_rate &&
                 (!has_opened || lua_tointeger(L, -1) < sim->tick - idle);
    if (asked) {
        lua_pushinteger(L, sim->tick);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &opened_key);
        outbox_post(sim, (SideEffect){EFFECT_OPEN, url});
    } else {
        outbox_log(sim, LOG_WARN, "game",
                   "%s is not opened: that takes a press by the player, just before",
                   url ? url : "the save folder");
    }
    lua_pushboolean(L, asked);
    return 1;
}

static int l_open_url(lua_State *L) {
    const char *url = api_name(L, 1);
    size_t scheme = strcspn(url, ":") + strlen("://");
    if ((strncasecmp(url, "http://", 7) != 0 && strncasecmp(url, "https://", 8) != 0) ||
        strcspn(url + scheme, "/\\?# ") == 0)
        api_bad_argument(L, 1, "an address that starts with http:// or https://");
    luaL_Buffer encoded;
    luaL_buffinit(L, &encoded);
    for (const unsigned char *at = (const unsigned char *)url; *at; at++) {
        char escape[4] = {(char)*at};
        if (*at <= ' ' || *at > '~' || strchr("\"<>\\^`{|}", *at))
            snprintf(escape, sizeof escape, "%%%02X", *at);
        luaL_addstring(&encoded, escape);
        if (luaL_bufflen(&encoded) > LONGEST_URL)
            api_fail(L, "the address is over the limit of %d bytes", LONGEST_URL);
    }
    luaL_pushresult(&encoded);
    return open_if_asked(L, lua_tostring(L, -1));
}

static int l_open_save_folder(lua_State *L) { return open_if_asked(L, NULL); }

const ApiModule outside_api = {
    .name = "app",
    .functions =
        (const ApiFunction[]){
            {"open_url", l_open_url, API_CHANGE, "url: string", "allowed: boolean",
             "Opens an http or https address in the player's browser. It is allowed once for each "
             "press or release by the player, within a second of it."},
            {"open_save_folder", l_open_save_folder, API_CHANGE, "", "allowed: boolean",
             "Shows the save folder in the player's file manager, on the same terms."},
            {0}},
};
