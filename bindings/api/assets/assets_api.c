// What is in memory: manifests, preloading, progress, freeing and the memory report.
#include "api/assets/asset_view.h"
#include "api/assets/custom_kinds.h"
#include "assets/loading.h"
#include "map/terrain.h"

#include "api/attempt.h"
#include "api/pak/pak_view.h"
#include "core/nearest.h"
#include "core/text.h"
#include "pak/pak.h"
#include "vm/publish.h"

static int l_has(lua_State *L) {
    lua_pushboolean(L, assets_has(api_sim(L)->assets, api_name(L, 1)));
    return 1;
}

static int l_free(lua_State *L) {
    const View *view = view_at(L, 1);
    if (!view || view->type->alive != asset_view_alive) api_bad_argument(L, 1, "an asset");
    const Map *map = assets_map(api_sim(L)->assets, view->handle);
    if (map && !map->made)
        return API_ATTEMPT(L, terrain_reset_map, api_sim(L)->terrain, api_sim(L)->assets,
                           view->handle);
    return API_ATTEMPT(L, assets_free, api_sim(L)->assets, view->handle);
}

// Loading

enum { PROGRESS, LOADED, TOTAL, DONE, FAILURE };

static bool loading_alive(const Simulation *sim, Handle handle) {
    return assets_progress(sim->assets, handle);
}

static void get_loading(lua_State *L, Handle handle, int which) {
    const LoadProgress *load = assets_progress(api_sim(L)->assets, handle);
    switch (which) {
    // The end is a step of its own, so that 1 always means done.
    case PROGRESS:
        lua_pushnumber(L, (double)(load->loaded + load->done) / (load->total + 1));
        break;
    case LOADED: lua_pushinteger(L, load->loaded); break;
    case TOTAL: lua_pushinteger(L, load->total); break;
    case DONE: lua_pushboolean(L, load->done); break;
    default: lua_pushstring(L, load->error);
    }
}

static const ApiType loading_type = {
    .name = "ghost.Loading",
    .summary = "A load that runs in the background. Its fields change only between ticks.",
    .fields =
        (const ApiField[]){
            {"progress", "number", get_loading, PROGRESS, NULL,
             "From 0 to 1, which it reaches when done."},
            {"loaded", "integer", get_loading, LOADED, NULL, "How many of its assets are decoded."},
            {"total", "integer", get_loading, TOTAL, NULL, "How many assets it loads."},
            {"done", "boolean", get_loading, DONE, NULL,
             "Whether it has finished, even with an error."},
            {"error", "string?", get_loading, FAILURE, NULL,
             "Once done: the first asset's error, if any failed. The rest still load."},
            {0},
        },
    .alive = loading_alive,
};

static const ApiOptions load_options = {
    "ghost.LoadOptions",
    "How a manifest or a pak is loaded.",
    (const ApiOption[]){
        {"background?", "boolean",
         "Return at once, with a `ghost.Loading` that shows the progress."},
        {0},
    },
};

static Handle *background_option(lua_State *L, Handle *storage) {
    return option_flag(options_open(L, 2, &load_options), "background", false) ? storage : NULL;
}

static int push_loading(lua_State *L, const Handle *background) {
    if (background)
        view_push(L, &loading_type, *background);
    else
        custom_kinds_refresh(L);
    return background != NULL;
}

static int l_load_manifest(lua_State *L) {
    const char *name = api_name(L, 1);
    Handle storage, *background = background_option(L, &storage);
    API_ATTEMPT(L, assets_load_manifest, api_sim(L)->assets, name, background);
    return push_loading(L, background);
}

static size_t mounts_of_scope(lua_State *L, const char *scope, Handle out[PAKS_MAX_MOUNTS]) {
    const Paks *paks = api_host(L)->paks;
    Nearest nearest = nearest_to(scope);
    size_t count = 0;
    for (size_t i = 0; i < paks_mount_count(paks); i++) {
        Handle mount = paks_mount_at(paks, i);
        const char *its_scope = paks_mount_info(paks, mount).scope;
        if (strcmp(its_scope, scope) == 0) out[count++] = mount;
        nearest_offer(&nearest, its_scope);
    }
    if (count > 0) return count;
    api_fail_nearest(L, &nearest, "nothing is mounted in the scope '%s'", scope);
}

static int l_preload(lua_State *L) {
    Handle mounts[PAKS_MAX_MOUNTS];
    size_t count = 1;
    if (lua_type(L, 1) == LUA_TSTRING)
        count = mounts_of_scope(L, api_name(L, 1), mounts);
    else
        mounts[0] = view_check(L, 1, &pak_type);
    Handle storage, *background = background_option(L, &storage);
    API_ATTEMPT(L, assets_load_mounts, api_sim(L)->assets, mounts, count, background);
    return push_loading(L, background);
}

// Memory

static const ApiOptions memory_table = {
    "ghost.AssetMemory",
    "The bytes that decoded assets take. Copies on the GPU are not counted.",
    (const ApiOption[]){
        {"bytes", "integer", "In all."},
        {"count", "integer", "How many assets are loaded."},
        {"kinds", "table<string, integer>", "Bytes by kind."},
        {"scopes", "table<string, table<string, integer>>",
         "Bytes by scope and then by kind. Assets made by the game are in the scope `made`."},
        {0},
    },
};

// Appends a scope, a kind, a size and a count for each run of assets that share the first two.
static void measure(const Assets *assets, Buffer *out) {
    AssetInfo run = {0}, info;
    size_t count = 0;
    for (uint32_t cursor = 0;;) {
        bool more = assets_next(assets, &cursor, &info);
        if (more && !info.loaded) continue;
        if (more && count > 0 && info.kind == run.kind && strcmp(info.scope, run.scope) == 0) {
            run.bytes += info.bytes;
            count++;
            continue;
        }
        if (count > 0) {
            buffer_sized(out, text_bytes(run.scope));
            buffer_sized(out, text_bytes(run.kind));
            buffer_varint(out, run.bytes);
            buffer_varint(out, count);
        }
        if (!more) return;
        run = info;
        count = 1;
    }
}

// What is loaded depends on the workers and on earlier runs, so it is a read from outside.
static Bytes push_measurements(lua_State *L) {
    const Simulation *sim = api_sim(L);
    api_local(L, "what is loaded", NULL);
    bool recorded = !api_context(L)->drawing;
    Bytes bytes;
    if (recorded && inbox_recall(sim->host->inbox, &bytes)) return bytes;
    Buffer buffer = {0};
    measure(sim->assets, &buffer);
    if (recorded) inbox_remember(sim->host->inbox, buffer_bytes(&buffer));
    api_push_buffer(L, &buffer);
    bytes.data = (const uint8_t *)lua_tolstring(L, -1, &bytes.size);
    return bytes;
}

static void add_to_field(lua_State *L, int table, Bytes key, uint64_t amount) {
    api_push_bytes(L, key);
    lua_pushvalue(L, -1);
    lua_rawget(L, table);
    uint64_t total = (uint64_t)lua_tointeger(L, -1) + amount;
    lua_pushinteger(L, (lua_Integer)total);
    lua_remove(L, -2);
    lua_rawset(L, table);
}

static int l_memory(lua_State *L) {
    Reader reader = reader_of(push_measurements(L));
    lua_newtable(L);
    int report = lua_gettop(L), kinds = report + 1, scopes = report + 2;
    luaL_getsubtable(L, report, "kinds");
    luaL_getsubtable(L, report, "scopes");
    uint64_t total_bytes = 0, total_count = 0;
    while (reader_left(&reader) > 0) {
        Bytes scope = reader_sized(&reader), kind = reader_sized(&reader);
        uint64_t bytes = reader_varint(&reader), count = reader_varint(&reader);
        if (reader.failed) break;
        total_bytes += bytes;
        total_count += count;
        add_to_field(L, kinds, kind, bytes);
        luaL_getsubtable(L, scopes, api_push_bytes(L, scope));
        add_to_field(L, lua_gettop(L), kind, bytes);
        lua_settop(L, scopes);
    }
    add_to_field(L, report, text_bytes("bytes"), total_bytes);
    add_to_field(L, report, text_bytes("count"), total_count);
    lua_settop(L, report);
    return 1;
}

static const ApiFunction functions[] = {
    {"has", l_has, API_READ, "name: string", "found: boolean",
     "Whether a file has this path, or an asset that can be loaded has this bare name."},
    {"load_manifest", l_load_manifest, API_CHANGE, "name: string, options?: ghost.LoadOptions",
     "loading: ghost.Loading?",
     "Loads all that a manifest lists, and gives each asset its bare name. A missing file is an "
     "error at once, also in the background."},
    {"preload", l_preload, API_CHANGE, "pak: ghost.Pak|string, options?: ghost.LoadOptions",
     "loading: ghost.Loading?",
     "Loads every asset of a pak, or of all the paks in a scope, telling each one's kind by its "
     "extension."},
    {"free", l_free, API_CHANGE,
     "asset: ghost.Texture|ghost.Sound|ghost.Map|ghost.Shader|ghost.Font", NULL,
     "Frees an asset that the game made in memory. One from a file is freed by unmounting its pak; "
     "of a map from a file, this frees the changes, as `reset_map` does."},
    {"memory", l_memory, API_READ, "", "memory: ghost.AssetMemory",
     "A new table of the memory that assets take, by scope and by kind."},
    {0},
};

const ApiModule assets_api = {
    .name = "assets",
    .summary = "Turns names into handles. A path loads on first use, and a bare name comes from a "
               "manifest. A handle follows its file through reloads and mounts.",
    .functions = functions,
    .types = (const ApiType *const[]){&loading_type, NULL},
    .options = (const ApiOptions *const[]){&load_options, &memory_table, NULL},
    .events =
        (const ApiEvent[]){
            {"assets_loaded", "loading: ghost.Loading",
             "A background load has finished or failed."},
            {0},
        },
};
