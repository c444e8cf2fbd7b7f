#include "sim/config.h"

#include "core/text.h"
#include "input/source.h"
#include "pak/keys.h"

#include <stdio.h>

enum { LUA_MEGABYTES = 1024, HOST_MEGABYTES = 4096 }; // Unless the game asks for others.
enum { ICON_MAX_SIDE = 1024 };

// The name of the game's folder or archive, or of its script if that is not a main.lua.
static void default_id(Config *config, const Paks *paks, const char *path) {
    MountInfo mount = paks_mount_info(paks, paks_game_mount(paks));
    if (mount.real_path) path = mount.real_path;
    bool by_script = strcasecmp(paks_main_script(paks), "main.lua") != 0;
    const char *name = pak_path_base(by_script ? paks_main_script(paks) : path);
    const char *extension = mount.is_folder && !by_script ? NULL : strrchr(name, '.');
    int length = extension ? (int)(extension - name) : (int)strlen(name);
    char stem[PAK_PATH_MAX];
    snprintf(stem, sizeof stem, "%.*s", length, name);
    saves_make_id(stem, config->id);
}

static void read_window(Node root, WindowDesc *window) {
    window->title = node_text(root, "title", window->title);
    window->width = node_int(root, "width", 1, WINDOW_MAX_SIZE, window->width);
    window->height = node_int(root, "height", 1, WINDOW_MAX_SIZE, window->height);
    window->pixel_art = node_flag(root, "pixel_art", false);
    window->fullscreen = node_flag(root, "fullscreen", false);
    window->no_vsync = !node_flag(root, "vsync", true);
    window->scaling =
        (WindowScaling)node_choice(root, "scaling", window_scaling_names, (int)window->scaling);
}

static void read_limits(Node limits, Config *config) {
    static const char *const keys[] = {"lua_megabytes", "total_megabytes", "tick_seconds", NULL};
    if (node_exists(limits)) node_check_keys(limits, keys);
    config->lua_megabytes = node_int(limits, "lua_megabytes", 4, 8192, config->lua_megabytes);
    config->total_megabytes =
        node_int(limits, "total_megabytes", 128, 65536, config->lua_megabytes + HOST_MEGABYTES);
    config->tick_seconds = node_float(limits, "tick_seconds", 0.1f, 600, config->tick_seconds);
}

static void read_online(Node online, OnlineConfig *out) {
    static const char *const keys[] = {"players", "lockstep", "mouse", "relay", NULL};
    out->allowed = node_exists(online);
    if (out->allowed) node_check_keys(online, keys);
    out->players = node_int(online, "players", 2, INPUT_PLAYERS, out->players);
    out->lockstep = node_flag(online, "lockstep", false);
    out->mouse = node_flag(online, "mouse", false);
    out->relay = node_text(online, "relay", NULL);
}

static void read_mods(Node root, Config *config) {
    Node mods = node_child(root, "mods");
    config->mods = node_is_object(mods) || node_flag(root, "mods", false);
    if (!node_is_object(mods)) return;
    node_check_keys(mods, (const char *[]){"replace_main", NULL});
    config->mods_replace_main = node_flag(mods, "replace_main", false);
}

NodeList config_names(Node root, const char *key) {
    NodeList names = node_items(node_child(root, key), NODE_LIST | NODE_SINGLE);
    for (NodeList each = names; node_next(&each);)
        if (!node_as_text(each.item))
            node_fail(root, key, "'%s' must be a file's name, or a list of them", key);
    return names;
}

static bool read_members(Config *config, Error *err) {
    static const char *const keys[] = {
        "id",         "title",   "width",   "height", "pixel_art", "scaling",
        "fullscreen", "vsync",   "actions", "paks",   "tick_rate", "manifest",
        "limits",     "mods",    "version", "author", "$schema",   "description",
        "include",    "exclude", "icon",    "touch",  "online",    NULL};
    Node root = node_of_json(&(Reading){err}, &config->file);
    node_check_keys(root, keys);
    const char *id = node_text(root, "id", NULL);
    if (id) {
        NODE_TRY(root, "id", saves_check_id(id, err));
        snprintf(config->id, sizeof config->id, "%s", id);
    }
    read_window(root, &config->window);
    config->tick_rate = node_int(root, "tick_rate", 1, 1000, config->tick_rate);
    read_mods(root, config);
    read_online(node_child(root, "online"), &config->online);
    read_limits(node_child(root, "limits"), config);
    node_text(root, "icon", NULL);
    touch_controls_read(root, &config->touch);
    config_names(root, "manifest");
    config_names(root, "include");
    config_names(root, "exclude");
    return node_ok(root);
}

#define UPPER_CASE_FILE "game.JSON"

const char *config_name(const Paks *paks) {
    bool upper = !paks_has(paks, CONFIG_FILE) && paks_has(paks, UPPER_CASE_FILE);
    return upper ? UPPER_CASE_FILE : CONFIG_FILE;
}

bool config_is_file(const char *name) {
    return strcmp(name, CONFIG_FILE) == 0 || strcmp(name, UPPER_CASE_FILE) == 0;
}

bool config_load(Config *config, const Paks *paks, const char *path, Error *err) {
    *config = (Config){.window = {.width = 800, .height = 600},
                       .tick_rate = 60,
                       .lua_megabytes = LUA_MEGABYTES,
                       .total_megabytes = LUA_MEGABYTES + HOST_MEGABYTES,
                       .tick_seconds = 5,
                       .online.players = 2};
    default_id(config, paks, path);
    const char *name = config_name(paks);
    if (!paks_has(paks, name)) return true;
    Buffer bytes = {0};
    bool ok = paks_read(paks, name, &bytes, err) &&
              json_file_parse(&config->file, name, buffer_bytes(&bytes), err) &&
              read_members(config, err);
    buffer_free(&bytes);
    if (!ok) config_free(config);
    return ok;
}

void config_free(Config *config) { json_file_free(&config->file); }

const char *config_title(const Config *config) {
    return config->window.title ? config->window.title : config->id;
}

static bool decode_icon(const char *name, ConfigIcon *icon, Error *err) {
    if (!text_starts_with(buffer_text(&icon->png), "\x89PNG"))
        return error_set(err, "%s: an icon must be a PNG file", name);
    if (!texture_decode(buffer_bytes(&icon->png), &icon->picture, err))
        return error_prefix(err, "%s", name);
    return MAX(icon->picture.width, icon->picture.height) <= ICON_MAX_SIDE ||
           error_set(err, "%s: an icon is at most %d pixels wide and high", name, ICON_MAX_SIDE);
}

bool config_read_icon(const Config *config, const Paks *paks, ConfigIcon *icon, Error *err) {
    *icon = (ConfigIcon){0};
    Node root = node_of_json(&(Reading){err}, &config->file);
    const char *name = node_text(root, "icon", NULL);
    if (name)
        NODE_TRY(root, "icon",
                 paks_read(paks, name, &icon->png, err) && decode_icon(name, icon, err));
    return node_ok(root);
}

void config_free_icon(ConfigIcon *icon) {
    buffer_free(&icon->png);
    texture_free(&icon->picture);
}

static MountDesc read_mount(Node entry) {
    static const char *const keys[] = {"path",     "pattern", "at",         "scope",
                                       "priority", "key",     "public_key", NULL};
    if (!node_as_text(entry)) node_check_keys(entry, keys);
    MountDesc desc = {.by_script = true, .at = node_text(entry, "at", NULL)};
    desc.scope = node_text(entry, "scope", NULL);
    desc.priority = node_int(entry, "priority", -PAKS_MOST_PRIORITY, PAKS_MOST_PRIORITY, 0);
    desc.key = node_text(entry, "key", NULL);
    desc.public_key = node_text(entry, "public_key", NULL);
    return desc;
}

static bool check_pattern(Node entry, const Paks *paks, char pattern[PAK_PATH_MAX], Error *err) {
    const char *key = node_text(entry, "public_key", NULL);
    NODE_TRY(entry, "pattern", pak_path_normalize(node_text(entry, "pattern", ""), pattern, err));
    if (!node_ok(entry)) return false;
    if (node_has(entry, "path"))
        return node_fail(entry, "path", "a pak has a 'path' or a 'pattern', not both");
    if (!*pattern || strcspn(pattern, "*?[") < (size_t)(pak_path_base(pattern) - pattern))
        return node_fail(entry, "pattern",
                         "a pattern is like \"dlc/*.pak\", with wildcards only in its last part");
    if (!key)
        return node_fail(
            entry, "pattern",
            "paks that are found by a pattern must be signed: give their 'public_key'");
    NODE_TRY(entry, "public_key",
             pak_key_names_file(key) ? paks_has(paks, key) || paks_explain_missing(paks, key, err)
                                     : pak_keys_add_public(&(PakKeys){0}, text_bytes(key), err));
    return node_ok(entry);
}

bool config_mount_paks_and(const Config *config, Paks *paks, ConfigMatcher *mount_matches,
                           const void *context, Error *err) {
    Node root = node_of_json(&(Reading){err}, &config->file);
    for (NodeList list = node_list(root, NULL, "paks"); node_next(&list);) {
        Node entry = list.item;
        MountDesc desc = read_mount(entry);
        char pattern[PAK_PATH_MAX];
        if (node_has(entry, "pattern")) {
            if (check_pattern(entry, paks, pattern, err) && mount_matches)
                mount_matches(context, pattern, &desc);
            continue;
        }
        const char *path = node_text(entry, "path", node_as_text(entry));
        if (!path) node_fail(entry, NULL, "a pak needs a 'path'");
        NODE_TRY(entry, NULL, paks_mount_inside(paks, path, NULL, &desc, NULL, err));
    }
    return node_ok(root);
}

bool config_mount_paks(const Config *config, Paks *paks, Error *err) {
    return config_mount_paks_and(config, paks, NULL, NULL, err);
}

const char *config_manifest(const Config *config, size_t index) {
    Node names = node_child(node_of_json(&(Reading){0}, &config->file), "manifest");
    return node_as_text(node_is_list(names) || index > 0 ? node_item(names, index) : names);
}
