#include "api/assets/asset_view.h"

#include "api/attempt.h"
#include "vm/reclaim.h"

bool asset_view_alive(const Simulation *sim, Handle handle) {
    const AssetEntry *entry = assets_entry(sim->assets, handle);
    // An asset whose file is back counts as alive, so it is decoded when that is first noticed.
    return entry && (entry->data || assets_revive(sim->assets, handle));
}

void asset_view_explain(const Simulation *sim, Handle handle, Error *err) {
    assets_explain(sim->assets, handle, err);
}

void asset_view_field(lua_State *L, Handle handle, int which) {
    const Assets *assets = api_sim(L)->assets;
    if (which == ASSET_FIELD_NAME)
        lua_pushstring(L, assets_name(assets, handle));
    else
        lua_pushinteger(L, assets_version(assets, handle));
}

int asset_view_load(lua_State *L, const ApiType *type, const AssetKind *kind, int variant) {
    Handle handle;
    API_ATTEMPT(L, assets_load, api_sim(L)->assets, kind, api_name(L, 1), variant, &handle);
    view_push(L, type, handle);
    return 1;
}

int asset_view_make(lua_State *L, const ApiType *type, const AssetKind *kind, AssetDecode *build,
                    const void *context) {
    Handle handle;
    Error err;
    while (!assets_make(api_sim(L)->assets, kind, build, context, &handle, &err))
        reclaim_or_raise(L, &err);
    return reclaim_return(L, type, handle);
}
