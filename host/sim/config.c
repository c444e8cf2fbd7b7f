#include "sim/config.h"

#include "core/nearest.h"
#include "core/text.h"

#include <stdio.h>

enum { LUA_MEGABYTES = 1024, HOST_MEGABYTES = 4096 }; // Unless the game asks for others.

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

static bool read_id(Config *config, Error *err) {
    const JsonFile *file = &config->file;
    const char *id = NULL;
    if (!json_read_text(file, file->root, "id", &id, err)) return false;
    if (!id) return true;
    if (!saves_check_id(id, err))
        return json_file_error(file, file->root, "id", err, "%s", err->message);
    snprintf(config->id, sizeof config->id, "%s", id);
    return true;
}

static bool read_window(const JsonFile *file, WindowDesc *window, Error *err) {
    const json_t *root = file->root;
    const char *scaling = window_scaling_names[window->scaling];
    bool vsync = true;
    if (!json_read_text(file, root, "title", &window->title, err) ||
        !json_read_int(file, root, "width", 1, WINDOW_MAX_SIZE, &window->width, err) ||
        !json_read_int(file, root, "height", 1, WINDOW_MAX_SIZE, &window->height, err) ||
        !json_read_flag(file, root, "pixel_art", &window->pixel_art, err) ||
        !json_read_flag(file, root, "fullscreen", &window->fullscreen, err) ||
        !json_read_flag(file, root, "vsync", &vsync, err) ||
        !json_read_text(file, root, "scaling", &scaling, err))
        return false;
    int choice = text_index(window_scaling_names, scaling);
    if (choice < 0) {
        json_file_error(file, root, "scaling", err, "'scaling' cannot be '%s'", scaling);
        return nearest_suggest_from(window_scaling_names, scaling, err);
    }
    window->scaling = (WindowScaling)choice;
    window->no_vsync = !vsync;
    return true;
}

static bool read_limits(Config *config, Error *err) {
    static const char *const keys[] = {"lua_megabytes", "total_megabytes", "tick_seconds", NULL};
    const JsonFile *file = &config->file;
    const json_t *limits = json_object_get(file->root, "limits");
    if (!limits) return true;
    if (!json_check_keys(file, limits, keys, err) ||
        !json_read_int(file, limits, "lua_megabytes", 4, 8192, &config->lua_megabytes, err))
        return false;
    config->total_megabytes = config->lua_megabytes + HOST_MEGABYTES;
    return json_read_int(file, limits, "total_megabytes", 128, 65536, &config->total_megabytes,
                         err) &&
           json_read_float(file, limits, "tick_seconds", 0.1f, 600, &config->tick_seconds, err);
}

bool config_check_names(const JsonFile *file, const char *key, Error *err) {
    const json_t *names = json_object_get(file->root, key);
    bool valid = !names || json_is_string(names) || json_is_array(names);
    for (size_t i = 0; i < json_array_size(names); i++)
        valid = valid && json_is_string(json_array_get(names, i));
    return valid || json_file_error(file, file->root, key, err,
                                    "'%s' must be a file's name, or a list of them", key);
}

const char *config_name_at(const JsonFile *file, const char *key, size_t index) {
    const json_t *names = json_object_get(file->root, key);
    if (json_is_array(names)) return json_string_value(json_array_get(names, index));
    return index == 0 ? json_string_value(names) : NULL;
}

static bool read_members(Config *config, Error *err) {
    static const char *const keys[] = {
        "id",      "title",   "width",   "height",      "pixel_art", "scaling", "fullscreen",
        "vsync",   "actions", "paks",    "tick_rate",   "manifest",  "limits",  "mods",
        "version", "author",  "$schema", "description", "include",   "exclude", NULL};
    const JsonFile *file = &config->file;
    return json_check_keys(file, file->root, keys, err) && read_id(config, err) &&
           read_window(file, &config->window, err) &&
           json_read_int(file, file->root, "tick_rate", 1, 1000, &config->tick_rate, err) &&
           json_read_flag(file, file->root, "mods", &config->mods, err) &&
           read_limits(config, err) && config_check_names(file, "manifest", err) &&
           config_check_names(file, "include", err) && config_check_names(file, "exclude", err);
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
                       .tick_seconds = 5};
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

static bool mount_listed(const JsonFile *file, const json_t *entry, Paks *paks, Error *err) {
    static const char *const keys[] = {"path", "at", "scope", "key", "public_key", NULL};
    const char *path = json_string_value(entry);
    MountDesc desc = {.by_script = true};
    if (!path && !(json_check_keys(file, entry, keys, err) &&
                   json_read_text(file, entry, "path", &path, err) &&
                   json_read_text(file, entry, "at", &desc.at, err) &&
                   json_read_text(file, entry, "scope", &desc.scope, err) &&
                   json_read_text(file, entry, "key", &desc.key, err) &&
                   json_read_text(file, entry, "public_key", &desc.public_key, err)))
        return false;
    if (!path) return json_file_error(file, entry, NULL, err, "a pak needs a 'path'");
    return paks_mount_inside(paks, path, NULL, &desc, NULL, err) ||
           json_file_error(file, entry, NULL, err, "%s", err->message);
}

bool config_mount_paks(const Config *config, Paks *paks, Error *err) {
    const JsonFile *file = &config->file;
    const json_t *list = json_object_get(file->root, "paks");
    if (list && !json_is_array(list))
        return json_file_error(file, file->root, "paks", err, "'paks' must be a list");
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!mount_listed(file, json_array_get(list, i), paks, err)) return false;
    return true;
}

const char *config_manifest(const Config *config, size_t index) {
    return config_name_at(&config->file, "manifest", index);
}
