// ghost.pak
#include "api/pak/pak_view.h"

#include "api/attempt.h"
#include "api/pak/saved_mount.h"
#include "core/text.h"
#include "pak/pak.h"
#include "sandbox/sandbox.h"
#include "save/save.h"

void listing_pack(OsListing *listing, Buffer *out) {
    ARRAY_EACH (const char *, name, &listing->names) buffer_sized(out, text_bytes(*name));
    os_listing_free(listing);
}

void listing_push(lua_State *L, Bytes packed) {
    lua_newtable(L);
    Reader reader = reader_of(packed);
    for (lua_Integer i = 1; reader_left(&reader) > 0; i++) {
        Bytes name = reader_sized(&reader);
        lua_pushlstring(L, (const char *)name.data, name.size);
        lua_rawseti(L, -2, i);
    }
}

// ghost.Pak

enum { PATH, AT, SCOPE, FORMAT };

static void get_text(lua_State *L, Handle handle, int which) {
    MountInfo info = paks_mount_info(api_host(L)->paks, handle);
    const char *texts[] = {info.path, info.at, info.scope, info.format};
    lua_pushstring(L, texts[which]);
}

static void get_priority(lua_State *L, Handle handle, int which) {
    (void)which;
    lua_pushinteger(L, paks_mount_info(api_host(L)->paks, handle).priority);
}

static bool is_mounted(const Simulation *sim, Handle handle) {
    return paks_is_mounted(sim->host->paks, handle);
}

static void explain_unmounted(const Simulation *sim, Handle handle, Error *err) {
    (void)sim, (void)handle;
    error_set(err, "this ghost.Pak has been unmounted");
}

const ApiType pak_type = {
    .name = "ghost.Pak",
    .summary = "A mounted archive or folder.",
    .fields =
        (const ApiField[]){
            {"path", "string", get_text, PATH, NULL, "The path that it was mounted by."},
            {"at", "string", get_text, AT, NULL,
             "The folder its files appear in; `\"\"` is the root."},
            {"scope", "string", get_text, SCOPE, NULL, "The scope it belongs to."},
            {"priority", "integer", get_priority, 0, NULL,
             "The priority that it was mounted with."},
            {"format", "string", get_text, FORMAT, NULL,
             "`folder`, `ghost`, `classic`, `zip`, `7z`, `tar`, `quake`, `wad`, `grp`, `hog`, "
             "`mvl`, "
             "`slb`, `vdf` or `iso`."},
            {0},
        },
    .alive = is_mounted,
    .explain_dead = explain_unmounted,
    .destroyer = "ghost.pak.unmount",
};

// Reading

// Files come and go while a game runs, so what it learns of them is recorded.
static Bytes exchange(lua_State *L, const char *verb, const char *name, Bytes answer) {
    return inbox_exchange(api_host(L)->inbox, lua_pushfstring(L, "%s %s", verb, name), answer);
}

static int has_by(lua_State *L, const char *verb, bool (*has)(const Paks *, const char *)) {
    const char *name = api_name(L, 1);
    Bytes answer = text_bytes(has(api_host(L)->paks, name) ? "y" : "");
    lua_pushboolean(L, exchange(L, verb, name, answer).size > 0);
    return 1;
}

static int l_has(lua_State *L) { return has_by(L, "has", paks_has); }
static int l_has_folder(lua_State *L) { return has_by(L, "has_folder", paks_has_folder); }

static int l_read(lua_State *L) {
    const char *name = api_name(L, 1);
    Buffer bytes = {0};
    Error err;
    if (!paks_read(api_host(L)->paks, name, &bytes, &err)) {
        buffer_free(&bytes);
        api_raise(L, &err);
    }
    api_push_buffer(L, &bytes);
    sandbox_note_read(L);
    return 1;
}

static int list_by(lua_State *L, const char *verb,
                   bool (*list)(const Paks *, const char *, OsListing *, Error *)) {
    const char *folder = lua_isnoneornil(L, 1) ? "" : api_name(L, 1);
    if (strcmp(folder, "/") == 0) folder = "";
    OsListing listing;
    API_ATTEMPT(L, list, api_host(L)->paks, folder, &listing);
    Buffer packed = {0};
    listing_pack(&listing, &packed);
    api_push_buffer(L, &packed);
    listing_push(L, exchange(L, verb, folder, api_bytes(L, lua_gettop(L))));
    return 1;
}

static int l_list(lua_State *L) { return list_by(L, "list", paks_list); }
static int l_files(lua_State *L) { return list_by(L, "files", paks_list_files); }

static int l_source(lua_State *L) {
    const Paks *paks = api_host(L)->paks;
    Handle mount = paks_source(paks, api_name(L, 1));
    lua_pushstring(L, paks_mount_info(paks, mount).path);
    view_push(L, &pak_type, mount);
    return handle_is_none(mount) ? 1 : 2;
}

static int l_mounts(lua_State *L) {
    const Paks *paks = api_host(L)->paks;
    const char *scope = lua_isnoneornil(L, 1) ? NULL : api_name(L, 1);
    lua_newtable(L);
    lua_Integer count = 0;
    for (size_t i = 0; i < paks_mount_count(paks); i++) {
        Handle mount = paks_mount_at(paks, i);
        if (scope && strcmp(paks_mount_info(paks, mount).scope, scope) != 0) continue;
        view_push(L, &pak_type, mount);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

// Mounting

static const ApiOptions mount_options = {
    "ghost.MountOptions",
    "How `ghost.pak.mount` mounts.",
    (const ApiOption[]){
        {"at?", "string", "The folder that its files appear in. The default is the root."},
        {"scope?", "string", "Groups paks to unmount together. The default is `global`."},
        {"priority?", "integer",
         "A higher one wins a name, and the newest among equals. The default is 0. Mods lie above "
         "any."},
        {"key?", "string",
         "The passphrase of an encrypted pak, or the public key of a signed one: the text of its "
         "`.pub` file, or that file's name in the game."},
        {"public_key?", "string", "The public key, for a pak that is both signed and encrypted."},
        {0},
    },
};

static void commit_mounts(lua_State *L) {
    API_ATTEMPT(L, simulation_commit_mounts, api_sim_to_change(L));
}

static int l_mount(lua_State *L) {
    const Simulation *sim = api_sim(L);
    const char *path = api_name(L, 1);
    Options options = options_open(L, 2, &mount_options);
    MountDesc desc = {
        .at = option_name(options, "at", NULL),
        .scope = option_name(options, "scope", NULL),
        .key = option_name(options, "key", NULL),
        .public_key = option_name(options, "public_key", NULL),
        .priority =
            (int)option_integer(options, "priority", -PAKS_MOST_PRIORITY, PAKS_MOST_PRIORITY, 0),
        .by_script = true,
    };
    const char *save_folder = *saves_folder(sim->host->saves) && !simulation_is_shared(sim)
                                  ? saves_folder(sim->host->saves)
                                  : NULL;
    Handle mount;
    API_ATTEMPT(L, saved_mount_exchange, sim, path);
    API_ATTEMPT(L, paks_mount_inside, sim->host->paks, path, save_folder, &desc, &mount);
    commit_mounts(L);
    view_push(L, &pak_type, mount);
    return 1;
}

static int l_preload(lua_State *L) {
    const Host *host = api_host(L);
    const char *path = api_name(L, 1);
    Error err;
    if (!paks_has(host->paks, path) && !paks_has_folder(host->paks, path) &&
        !paks_has_stand_in(host->paks, path)) {
        paks_explain_missing(host->paks, path, &err);
        api_raise(L, &err);
    }
    uint8_t percent = (uint8_t)(paks_preload(host->paks, path) * 100);
    Bytes recalled;
    if (simulation_is_shared(api_sim(L)) && !api_context(L)->drawing)
        percent = 100; // A read then waits for the download.
    else if (inbox_recall(host->inbox, &recalled))
        percent = recalled.size == 1 ? MIN(recalled.data[0], 100) : 100;
    else
        inbox_remember(host->inbox, (Bytes){&percent, 1});
    lua_pushnumber(L, percent / 100.0);
    return 1;
}

static int l_unmount(lua_State *L) {
    const Simulation *sim = api_sim(L);
    Handle mount = view_check_any(L, 1, &pak_type);
    if (!paks_is_mounted(sim->host->paks, mount)) return 0;
    if (handle_equal(mount, paks_game_mount(sim->host->paks)))
        api_fail(L, "the game's own files cannot be unmounted");
    paks_unmount(sim->host->paks, mount);
    commit_mounts(L);
    return 0;
}

static int l_unmount_scope(lua_State *L) {
    const Simulation *sim = api_sim(L);
    size_t count = paks_unmount_scope(sim->host->paks, api_name(L, 1));
    if (count > 0) commit_mounts(L);
    lua_pushinteger(L, (lua_Integer)count);
    return 1;
}

const ApiModule pak_api = {
    .name = "pak",
    .summary = "The game's files: its own folder or archive, and whatever is mounted over it. The "
               "mount of the highest priority wins a name, and the newest among equals.",
    .functions =
        (const ApiFunction[]){
            {"has", l_has, API_READ, "name: string", "found: boolean",
             "Whether a file has this name. Case matters."},
            {"has_folder", l_has_folder, API_READ, "name: string", "found: boolean",
             "Whether a folder has this name."},
            {"read", l_read, API_DATA, "name: string", "bytes: string",
             "The whole file, byte for byte. Raises if it is missing or corrupt."},
            {"list", l_list, API_READ, "dir?: string", "names: string[]",
             "The files and folders directly in a folder of any mount, sorted, as names without a "
             "path. A missing folder gives an empty list."},
            {"files", l_files, API_READ, "dir?: string", "names: string[]",
             "Every file at any depth below a folder, sorted, as full paths."},
            {"source", l_source, API_READ, "name: string", "path: string?, pak: ghost.Pak?",
             "The path of the mount that serves a file, and the mount itself; nil if none does."},
            {"mounts", l_mounts, API_READ, "scope?: string", "paks: ghost.Pak[]",
             "All that is mounted, or all in one scope, the lowest first."},
            {"mount", l_mount, API_CHANGE, "path: string, options?: ghost.MountOptions",
             "pak: ghost.Pak",
             "Mounts an archive or a folder from the game's files or its save folder. "
             "Loaded assets that it replaces change at once."},
            {"preload", l_preload, API_CHANGE, "path: string", "progress: number",
             "In a browser, starts to download a pak that `mount` would otherwise wait for. "
             "Returns "
             "how much has come, from 0 to 1; elsewhere, always 1. Call it again to follow it."},
            {"unmount", l_unmount, API_CHANGE, "pak: ghost.Pak", NULL,
             "Unmounts a pak and frees its assets. Their handles fall back to another mount of the "
             "same name, or are released until one returns."},
            {"unmount_scope", l_unmount_scope, API_CHANGE, "scope: string", "count: integer",
             "Unmounts every pak in a scope. The game's own files stay."},
            {0},
        },
    .types = (const ApiType *const[]){&pak_type, NULL},
    .options = (const ApiOptions *const[]){&mount_options, NULL},
};
