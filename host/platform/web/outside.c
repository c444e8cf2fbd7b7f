// The plug-in of a page is a script: see plugin.js.
#include "platform/outside.h"

#include "platform/web/page.h"

#include <stdlib.h>

bool os_open_url(const char *url, Error *err) {
    (void)err;
    page_open_url(url);
    return true;
}

bool os_open_folder(const char *real_path, Error *err) {
    (void)real_path;
    return error_set(err, "a browser has no folder to open");
}

static void call_page(const GhostPlugin *plugin, const char *name, const char *text) {
    (void)plugin;
    page_plugin_call(name, text);
}

static void poll_page(const GhostPlugin *plugin) {
    for (char *name; (name = page_plugin_take());) {
        char *text = page_plugin_take();
        if (text) plugin->answer(plugin, name, text);
        free(name);
        free(text);
    }
}

static const char *open_page(GhostPlugin *plugin) {
    plugin->call = call_page;
    plugin->poll = poll_page;
    return NULL;
}

bool os_find_plugin(const char *path, GhostPluginOpen **out, Error *err) {
    (void)path, (void)err;
    *out = page_plugin_open() ? open_page : NULL;
    return true;
}
