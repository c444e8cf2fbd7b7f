// What a kind of asset needs to appear in Lua:
//
//     static void get_duration(lua_State *L, Handle handle, int which) {
//         const Sound *sound = asset_view_data(L, handle);
//         lua_pushnumber(L, sound->seconds);
//     }
//     static const ApiField fields[] = {ASSET_FIELDS, {"duration", "number", get_duration, …},
//     {0}}; const ApiType sound_type = ASSET_TYPE("ghost.Sound", "A decoded sound.", fields);
//     static int l_sound(lua_State *L) { return asset_view_load(L, &sound_type, &sound_kind, 0); }
//
// List the function, as API_PREPARE, and the type in an ApiModule whose name is "assets".
#pragma once

#include "assets/kind.h"
#include "vm/api.h"

extern const ApiType texture_type, sheet_type, frame_type, animation_type, mesh_type;

enum { ASSET_FIELD_NAME, ASSET_FIELD_REVISION };

bool asset_view_alive(const Simulation *sim, Handle handle);
void asset_view_explain(const Simulation *sim, Handle handle, Error *err);
void asset_view_field(lua_State *L, Handle handle, int which);

// After the fields comes ASSET_RECLAIMED, for a kind that scripts can make and managers mark.
#define ASSET_RECLAIMED .reclaimed = true, .mark = MARK_ASSET
#define ASSET_TYPE(type_name, type_summary, ...)                                                   \
    {                                                                                              \
        .name = (type_name), .summary = (type_summary), .fields = __VA_ARGS__,                     \
        .alive = asset_view_alive, .explain_dead = asset_view_explain                              \
    }

// The fields that every asset has.
#define ASSET_FIELDS                                                                               \
    {"name", "string", asset_view_field, ASSET_FIELD_NAME, NULL, "The path it was loaded from."},  \
    {                                                                                              \
        "revision", "integer", asset_view_field, ASSET_FIELD_REVISION, NULL,                       \
            "Starts at 1, and rises each time the asset is reloaded."                              \
    }

// Loads the asset that argument 1 names, pushes its view and returns 1.
int asset_view_load(lua_State *L, const ApiType *type, const AssetKind *kind, int variant);
// The same for assets_make.
int asset_view_make(lua_State *L, const ApiType *type, const AssetKind *kind, AssetDecode *build,
                    const void *context);

// The data of a handle that is known to be alive: a field getter's, or one from view_check.
static inline const void *asset_view_data(lua_State *L, Handle handle) {
    return assets_table(api_sim(L)->assets)->entries[handle.slot].data;
}

// The data of an argument. Raises for another type, or a released asset.
static inline const void *asset_view_check(lua_State *L, int index, const ApiType *type) {
    return asset_view_data(L, view_check(L, index, type));
}
