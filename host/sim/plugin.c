#include "sim/plugin.h"

#include "platform/file.h"
#include "platform/outside.h"
#include "platform/thread.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WAITING = 64 << 20 }; // Bytes.

struct Plugin {
    GhostPlugin native; // First, so that an answer leads back here.
    const Log *log;
    OsMonitor *monitor;
    TickRecord answers; // Each is a name and a text, with their NULs.
};

static void take_answer(const GhostPlugin *native, const char *name, const char *text) {
    Plugin *plugin = (Plugin *)native;
    Buffer entry = {0};
    const char *parts[] = {name ? name : "", text ? text : ""};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        size_t size = strlen(parts[i]);
        entry.failed |= size > PLUGIN_MAX_TEXT;
        buffer_append(&entry, parts[i], size + 1);
    }
    os_monitor_enter(plugin->monitor);
    bool fits = !entry.failed && plugin->answers.bytes.size < MOST_WAITING;
    if (fits) record_add(&plugin->answers, RECORD_PLUGIN, buffer_bytes(&entry));
    os_monitor_leave(plugin->monitor);
    if (!fits) LOG(plugin->log, LOG_WARN, "plugin", "no room for the answer '%.80s'", parts[0]);
    buffer_free(&entry);
}

bool plugin_open(const char *path, const Log *log, Plugin **out, Error *err) {
    char real[OS_PATH_MAX];
    GhostPluginOpen *entry;
    *out = NULL;
    if ((path && !os_real_path(path, real, err)) ||
        !os_find_plugin(path ? real : NULL, &entry, err))
        return error_prefix(err, "the plug-in did not load");
    if (!entry) return true;
    Plugin *plugin = malloc(sizeof *plugin);
    if (plugin) *plugin = (Plugin){{GHOST_PLUGIN_VERSION, take_answer}, log, os_monitor_create()};
    if (!plugin || !plugin->monitor) {
        free(plugin);
        return error_out_of_memory(err);
    }
    const char *refusal = entry(&plugin->native);
    if (refusal) {
        LOG(log, LOG_WARN, "plugin", "the plug-in did not open: %s", refusal);
        plugin->native.close = NULL;
        plugin_close(plugin);
    } else {
        *out = plugin;
    }
    return true;
}

void plugin_close(Plugin *plugin) {
    if (!plugin) return;
    if (plugin->native.close) plugin->native.close(&plugin->native);
    os_monitor_destroy(plugin->monitor);
    buffer_free(&plugin->answers.bytes);
    free(plugin);
}

void plugin_call(const Plugin *plugin, const char *name, const char *text) {
    if (plugin && plugin->native.call) plugin->native.call(&plugin->native, name, text);
}

void plugin_sample(Plugin *plugin, TickRecord *record) {
    if (!plugin) return;
    if (plugin->native.poll) plugin->native.poll(&plugin->native);
    os_monitor_enter(plugin->monitor);
    record_append(record, &plugin->answers);
    buffer_clear(&plugin->answers.bytes);
    os_monitor_leave(plugin->monitor);
}

void plugin_apply(const TickRecord *record, EventQueue *events) {
    Reader entries = record_reader(record);
    for (Bytes entry; record_next(&entries, RECORD_PLUGIN, &entry);) {
        const char *name = (const char *)entry.data;
        size_t length = strnlen(name, entry.size);
        if (length + 1 < entry.size && entry.data[entry.size - 1] == 0)
            events_push(events, "plugin", 0, 2,
                        (EventValue[]){event_text(name), event_text(name + length + 1)});
    }
}
