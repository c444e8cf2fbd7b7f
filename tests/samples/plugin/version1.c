// A plug-in as it was built against version 1 of ghost_plugin.h, whose layout it spells out.
typedef struct Version1 {
    int version;
    void (*answer)(const struct Version1 *plugin, const char *name, const char *text);
    void (*call)(const struct Version1 *plugin, const char *name, const char *text);
    void (*poll)(const struct Version1 *plugin);
    void (*close)(const struct Version1 *plugin);
} Version1;

static void call(const Version1 *plugin, const char *name, const char *text) {
    (void)text;
    plugin->answer(plugin, "unlocked", name);
}

const char *ghost_plugin_open(Version1 *plugin) {
    plugin->call = call;
    return 0;
}
