// A game's own kinds: the manager keeps each file's bytes, and a script's loader makes the value.
#include "api/assets/custom_kinds.h"

#include "api/assets/asset_view.h"
#include "api/attempt.h"
#include "assets/loading.h"

#include <string.h>

enum { MAX_EXTENSIONS = 16 };

// The VM's store holds each kind's loader by the kind's name, and by each asset's slot a list of:
enum { VALUE = 1, LOADER, REVISION, HAS_VALUE, FAILURE };
static const char store_key; // Not the type's address, under which its views are kept.

static const ApiType asset_type;

static int call_loader(lua_State *L) {
    api_call_aside(L, 2, 1);
    return 1;
}

// Pushes the asset's list, and then its kind's loader.
static void push_state(lua_State *L, Handle handle, const AssetKind *kind) {
    api_store(L, &store_key);
    if (lua_rawgeti(L, -1, handle.slot) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_createtable(L, HAS_VALUE, 0);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, handle.slot);
    }
    lua_getfield(L, -2, kind->name);
    lua_remove(L, -3);
}

static bool is_current(lua_State *L, int state, int loader, uint32_t revision) {
    lua_rawgeti(L, state, LOADER);
    lua_rawgeti(L, state, REVISION);
    bool current = lua_rawequal(L, -2, loader) && lua_tointeger(L, -1) == revision;
    lua_pop(L, 2);
    return current;
}

static void raise_failure(lua_State *L, int state, Handle handle) {
    if (lua_rawgeti(L, state, HAS_VALUE) != LUA_TNIL || lua_rawgeti(L, state, FAILURE) == LUA_TNIL)
        return;
    api_fail(L, "%s: %s", assets_name(api_sim(L)->assets, handle), lua_tostring(L, -1));
}

// A file that breaks keeps the value it had, as with any other kind. The error is on the stack.
static void note_failure(lua_State *L, int state, Handle handle, const AssetKind *kind) {
    const Simulation *sim = api_sim(L);
    const char *why =
        lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "its error is no string";
    const char *failure = lua_pushfstring(L, "the loader of '%s' failed: %s", kind->name, why);
    lua_rawseti(L, state, FAILURE);
    raise_failure(L, state, handle);
    outbox_log(sim, LOG_ERROR, "assets", "%s keeps its old value, as %s",
               assets_name(sim->assets, handle), failure);
}

// Pushes a loaded asset's list, after running its loader if that or the file has changed.
static void push_refreshed(lua_State *L, Handle handle) {
    const Assets *assets = api_sim(L)->assets;
    AssetEntry entry = *assets_entry(assets, handle);
    luaL_checkstack(L, 8, "a loader");
    push_state(L, handle, entry.kind);
    int loader = lua_gettop(L), state = loader - 1;
    if (!is_current(L, state, loader, entry.revision)) {
        const Bytes *bytes = entry.data;
        lua_pushcfunction(L, call_loader);
        lua_pushvalue(L, loader);
        lua_pushlstring(L, (const char *)bytes->data, bytes->size);
        lua_pushstring(L, assets_name(assets, handle));
        // Marked first: a loader that comes back to this asset sees its former value.
        lua_pushvalue(L, loader);
        lua_rawseti(L, state, LOADER);
        lua_pushinteger(L, entry.revision);
        lua_rawseti(L, state, REVISION);
        if (lua_pcall(L, 3, 1, 0) == LUA_OK) {
            lua_rawseti(L, state, VALUE);
            lua_pushboolean(L, true);
            lua_rawseti(L, state, HAS_VALUE);
        } else {
            note_failure(L, state, handle, entry.kind);
        }
    }
    lua_settop(L, state);
}

static void push_value(lua_State *L, Handle handle, int which) {
    (void)which;
    push_refreshed(L, handle);
    int state = lua_gettop(L);
    raise_failure(L, state, handle);
    lua_rawgeti(L, state, VALUE);
    lua_replace(L, state);
    lua_settop(L, state);
}

// A released asset's value goes with its bytes.
static void forget_value(lua_State *L, Handle handle) {
    api_store(L, &store_key);
    lua_pushnil(L);
    lua_rawseti(L, -2, handle.slot);
}

void custom_kinds_refresh(lua_State *L) {
    const Assets *assets = api_sim(L)->assets;
    Handle handle;
    for (size_t cursor = 0; assets_next_custom(assets, &cursor, &handle); lua_pop(L, 1)) {
        if (assets_entry(assets, handle)->data)
            push_refreshed(L, handle);
        else
            forget_value(L, handle);
    }
}

static void get_kind(lua_State *L, Handle handle, int which) {
    (void)which;
    lua_pushstring(L, assets_entry(api_sim(L)->assets, handle)->kind->name);
}

static const ApiField asset_fields[] = {
    ASSET_FIELDS,
    {"kind", "string", get_kind, 0, NULL, "The name under which its kind was registered."},
    {"value", "any", push_value, 0, NULL,
     "What the loader returned. A reload replaces it, so read it anew rather than keep it."},
    {0},
};

static const ApiType asset_type =
    ASSET_TYPE("ghost.Asset", "An asset of a kind that the game registered.", asset_fields);

static const ApiOptions kind_options = {
    "ghost.KindOptions",
    "How a manifest finds the files of a game's own kind.",
    (const ApiOption[]){
        {"extensions?", "string[]",
         "Tried in turn after each name, such as `{ \".lvl\" }`. Without it, any extension "
         "matches."},
        {0},
    },
};

// The strings stay in the script's list, which stays on the stack.
static void read_extensions(Options options, const char *out[MAX_EXTENSIONS + 1]) {
    lua_State *L = options.L;
    if (!option_push(options, "extensions")) return;
    bool ok = lua_istable(L, -1) && lua_rawlen(L, -1) <= MAX_EXTENSIONS;
    for (size_t i = 0; ok && i < lua_rawlen(L, -1); i++) {
        ok = lua_rawgeti(L, -1, (lua_Integer)i + 1) == LUA_TSTRING;
        if (ok) out[i] = lua_tostring(L, -1);
        lua_pop(L, 1);
    }
    if (!ok) option_bad(options, "extensions", "a list of at most 16 strings");
}

static int l_register_kind(lua_State *L) {
    const char *name = api_name(L, 1), *extensions[MAX_EXTENSIONS + 1] = {0};
    api_expect(L, 2, LUA_TFUNCTION);
    read_extensions(options_open(L, 3, &kind_options), extensions);
    api_store(L, &store_key);
    lua_pushvalue(L, 2);
    lua_setfield(L, -2, name);
    API_ATTEMPT(L, assets_register_kind, api_sim(L)->assets, name, extensions);
    custom_kinds_refresh(L);
    return 0;
}

static int l_get(lua_State *L) {
    Assets *assets = api_sim(L)->assets;
    const char *kind_name = api_name(L, 1), *name = api_name(L, 2);
    Handle handle;
    Error err;
    const AssetKind *kind = assets_find_kind(assets, kind_name, &err);
    if (kind && !asset_kind_is_custom(kind))
        api_fail(L, "the kind '%s' is built in: use ghost.assets.%s", kind_name, kind->name);
    if (!kind || !assets_load(assets, kind, name, 0, &handle, &err)) api_raise(L, &err);
    push_value(L, handle, 0); // So that a loader's error is raised on this line.
    view_push(L, &asset_type, handle);
    return 1;
}

static void on_event(lua_State *L, const Event *event) {
    if (strcmp(event->name, "assets_stale") == 0) custom_kinds_refresh(L);
}

static const ApiFunction functions[] = {
    {"register_kind", l_register_kind, API_CHANGE,
     "kind: string, loader: (fun(bytes: string, path: string): any), options?: ghost.KindOptions",
     NULL,
     "Adds a kind of asset, for manifests and `ghost.assets.get`. The loader turns a file's bytes "
     "into a value, and runs again when the file changes. It may load other assets, but may not "
     "change the simulation."},
    {"get", l_get, API_PREPARE, "kind: string, name: string", "asset: ghost.Asset",
     "The asset of a registered kind with this path or bare name."},
    {0},
};

const ApiModule custom_kinds_api = {
    .name = "assets",
    .functions = functions,
    .types = (const ApiType *const[]){&asset_type, NULL},
    .options = (const ApiOptions *const[]){&kind_options, NULL},
    .on_event = on_event,
};
