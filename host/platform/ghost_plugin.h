// The interface between Ghost and a game's native plug-in: a shared library that exports
// ghost_plugin_open. This file needs no other, and may be copied. All texts are UTF-8, and last
// only as long as the call that they are passed to.
#pragma once

#define GHOST_PLUGIN_VERSION 1

typedef struct GhostPlugin {
    // Ghost sets these. Later versions only add fields at the end.
    int version;
    // Sends the game a "plugin" event. Any thread may call it, until `close` returns.
    void (*answer)(const struct GhostPlugin *plugin, const char *name, const char *text);

    // The plug-in sets those that it needs. Ghost calls them on its main thread.
    void (*call)(const struct GhostPlugin *plugin, const char *name, const char *text);
    void (*poll)(const struct GhostPlugin *plugin); // Once a tick.
    void (*close)(const struct GhostPlugin *plugin);
} GhostPlugin;

// Runs once, before the window opens. `plugin` keeps its address. Returns NULL, or a lasting text
// that says why the game must do without the plug-in.
typedef const char *GhostPluginOpen(GhostPlugin *plugin);

#ifdef __cplusplus
#define GHOST_PLUGIN_LINKAGE extern "C"
#else
#define GHOST_PLUGIN_LINKAGE
#endif
#ifdef _WIN32
#define GHOST_PLUGIN_EXPORT GHOST_PLUGIN_LINKAGE __declspec(dllexport)
#else
#define GHOST_PLUGIN_EXPORT GHOST_PLUGIN_LINKAGE __attribute__((visibility("default")))
#endif
