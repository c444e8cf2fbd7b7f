#include "script/kept_settings.h"

#include "core/text.h"
#include "sim/preferences.h"
#include "vm/publish.h"

void kept_settings_apply(lua_State *L) {
    if (simulation_is_shared(api_sim(L))) return;
    const Host *host = api_host(L);
    JsonFile kept;
    bool exists = preferences_read(host, &kept);
    json_file_free(&kept);
    if (inbox_exchange(host->inbox, "settings", text_bytes(exists ? "y" : "")).size == 0) return;
    publish_push_script_module(L, "settings");
    lua_getfield(L, -1, "apply");
    lua_call(L, 0, 0);
    lua_pop(L, 1);
}
