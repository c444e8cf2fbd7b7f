// A plug-in that stands in for a store. A real one would call the store's library where this one
// prints, and run that library's callbacks in `poll`. docs/plugins.md says how to build it.
#include "ghost_plugin.h"

#include <stdio.h>
#include <string.h>

static char unlocked[128]; // A store answers later, so this waits for the next poll.

static void call(const GhostPlugin *plugin, const char *name, const char *text) {
    if (strcmp(name, "player") == 0) {
        plugin->answer(plugin, "player", "Sample Player");
    } else if (strcmp(name, "unlock") == 0) {
        printf("store: unlock %s\n", text);
        fflush(stdout);
        snprintf(unlocked, sizeof unlocked, "%s", text);
    } else {
        plugin->answer(plugin, "unknown", name);
    }
}

static void poll_store(const GhostPlugin *plugin) {
    if (unlocked[0]) plugin->answer(plugin, "unlocked", unlocked);
    unlocked[0] = 0;
}

static void close_store(const GhostPlugin *plugin) {
    (void)plugin;
    puts("store: closed");
    fflush(stdout);
}

GHOST_PLUGIN_EXPORT const char *ghost_plugin_open(GhostPlugin *plugin) {
    if (plugin->version < GHOST_PLUGIN_VERSION) return "this Ghost is too old";
    plugin->call = call;
    plugin->poll = poll_store;
    plugin->close = close_store;
    return NULL;
}
