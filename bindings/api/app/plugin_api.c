// ghost.plugin
#include "core/text.h"
#include "sim/plugin.h"
#include "vm/api.h"

static void get_available(lua_State *L, Handle none, int which) {
    (void)none, (void)which;
    api_local(L, "whether there is a plug-in", NULL);
    Bytes answer = text_bytes(api_host(L)->plugin ? "y" : "");
    lua_pushboolean(L, inbox_exchange(api_host(L)->inbox, "plugin", answer).size > 0);
}

static const char *text_argument(lua_State *L, int index) {
    const char *text = api_name(L, index);
    if (strlen(text) > PLUGIN_MAX_TEXT) api_bad_argument(L, index, "at most 1 MiB");
    return text;
}

static int l_call(lua_State *L) {
    const char *name = text_argument(L, 1),
               *text = lua_isnoneornil(L, 2) ? "" : text_argument(L, 2);
    Bytes with_nul = {(const uint8_t *)text, strlen(text) + 1};
    outbox_post(api_sim(L), (SideEffect){EFFECT_PLUGIN, name, with_nul});
    return 0;
}

static void take_answers(lua_State *L) {
    const Host *host = api_host(L);
    if (host->inbox->stepping == STEP_LIVE) plugin_sample(host->plugin, &host->inbox->record);
    plugin_apply(&host->inbox->record, api_sim(L)->events);
}

const ApiModule plugin_api = {
    .name = "plugin",
    .summary = "The maker's own native code, or on the web their JavaScript, as for a store's "
               "achievements. A replay makes no calls, and hears the recorded answers.",
    .fields =
        (const ApiField[]){
            {"available", "boolean", get_available, 0, NULL, "Whether a plug-in has opened."}, {0}},
    .functions =
        (const ApiFunction[]){{"call", l_call, API_CHANGE, "name: string, text?: string", NULL,
                               "Sends the plug-in a message. Does nothing if there is none."},
                              {0}},
    .events = (const ApiEvent[]){{"plugin", "name: string, text: string",
                                  "The plug-in has answered, or has news of its own."},
                                 {0}},
    .on_tick = take_answers,
};
