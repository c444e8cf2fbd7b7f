#include "script/kept_settings.h"

#include "core/text.h"
#include "save/save.h"
#include "vm/publish.h"

#define SETTINGS_FILE "ghost-settings.json" // As in scripts/modules/settings.lua.

void kept_settings_apply(lua_State *L) {
    if (simulation_is_shared(api_sim(L))) return;
    const Host *host = api_host(L);
    Buffer file = {0};
    bool exists = saves_read_file(host->saves, SETTINGS_FILE, &file, &(Error){0}) == SAVE_READ;
    buffer_free(&file);
    if (inbox_exchange(host->inbox, "settings", text_bytes(exists ? "y" : "")).size == 0) return;
    publish_push_script_module(L, "settings");
    lua_getfield(L, -1, "apply");
    lua_call(L, 0, 0);
    lua_pop(L, 1);
}
