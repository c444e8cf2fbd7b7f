// The maker's plug-in (platform/ghost_plugin.h). Calls reach it through the outbox, and its answers
// wait here for the next live tick's record.
#pragma once

#include "log/log.h"
#include "tick/events.h"
#include "tick/record.h"

#define PLUGIN_MAX_TEXT (1 << 20) // Bytes in a name or a text.

typedef struct Plugin Plugin;

// `path` may be NULL. Fails if the library does not load. `*out` is NULL if there is no plug-in, or
// if it has declined to open, which is logged.
bool plugin_open(const char *path, const Log *log, Plugin **out, Error *err);
// These three accept NULL.
void plugin_close(Plugin *plugin);
void plugin_call(const Plugin *plugin, const char *name, const char *text);
void plugin_sample(Plugin *plugin, TickRecord *record);
// Turns the record's answers into "plugin" events.
void plugin_apply(const TickRecord *record, EventQueue *events);
