// game.json.
#pragma once

#include "assets/texture.h"
#include "input/touch_controls.h"
#include "pak/pak.h"
#include "parse/node.h"
#include "save/save.h"
#include "window/window.h"

#define CONFIG_FILE "game.json"

typedef struct {
    bool allowed;
    int players; // The most in a match.
    bool lockstep, mouse;
    const char *relay; // May be NULL.
} OnlineConfig;

// Its texts last until config_free.
typedef struct {
    JsonFile file;              // `root` is NULL if the game has none.
    char id[SAVE_MAX_NAME + 1]; // Names the save folder.
    WindowDesc window;
    TouchControls touch;
    int tick_rate;
    int lua_megabytes, total_megabytes;
    float tick_seconds;
    bool mods, mods_replace_main;
    OnlineConfig online;
} Config;

// CONFIG_FILE, or "game.JSON" if that is what the game has.
const char *config_name(const Paks *paks);
bool config_is_file(const char *name);
// Reads the mounted game's file, or gives the defaults. `path` is how the game was named.
bool config_load(Config *config, const Paks *paks, const char *path, Error *err);
void config_free(Config *config);
// A game with no title goes by its id.
const char *config_title(const Config *config);

// Both are empty if the game has no icon.
typedef struct {
    Buffer png;
    Texture picture;
} ConfigIcon;

// Reads the file under "icon". Free it whether or not this fails.
bool config_read_icon(const Config *config, const Paks *paks, ConfigIcon *icon, Error *err);
void config_free_icon(ConfigIcon *icon);

// Mounts the archives under "paks", but for those that are named by a pattern.
bool config_mount_paks(const Config *config, Paks *paks, Error *err);
// The same, and in its turn hands each pattern, as a normal name, to `mount_matches`.
typedef void ConfigMatcher(const void *context, const char *pattern, const MountDesc *desc);
bool config_mount_paks_and(const Config *config, Paks *paks, ConfigMatcher *mount_matches,
                           const void *context, Error *err);
// The manifests under "manifest", which is one name or a list. NULL past the last.
const char *config_manifest(const Config *config, size_t index);

// The strings under `key`, which must be one name or a list of them.
NodeList config_names(Node root, const char *key);
