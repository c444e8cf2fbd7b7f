#include "platform/outside.h"

#include "core/array.h"
#include "core/buffer.h"
#include "core/text.h"

#include <dlfcn.h>
#include <signal.h>
#include <spawn.h>
#include <unistd.h>

#define SEARCH "LD_LIBRARY_PATH="
#define RUNTIME "/ghost-runtime-"

typedef ARRAY(char *) Environment;

// An exported game's launcher has put its own libraries first, and they would not suit a browser.
static bool copy_environment(Environment *out, Buffer *search) {
    for (char **entry = environ; *entry; entry++) {
        char *kept = *entry;
        size_t first = strcspn(kept, ":");
        if (text_starts_with(kept, SEARCH) && memmem(kept, first, RUNTIME, strlen(RUNTIME))) {
            if (!kept[first]) continue;
            buffer_printf(search, SEARCH "%s", kept + first + 1);
            kept = (char *)search->data;
        }
        if (search->failed || !ARRAY_PUSH(out, kept)) return false;
    }
    return ARRAY_PUSH(out, NULL);
}

bool os_open_url(const char *url, Error *err) {
    Environment environment = {0};
    Buffer search = {0};
    posix_spawnattr_t attributes;
    sigset_t signals;
    posix_spawnattr_init(&attributes);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    // In a session of its own, it outlives a Ctrl-C that ends the game.
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSID);
    char *words[] = {"xdg-open", (char *)url, NULL};
    bool ok = copy_environment(&environment, &search) || error_out_of_memory(err);
    int fault = ok ? posix_spawnp(NULL, words[0], NULL, &attributes, words, environment.items) : 0;
    posix_spawnattr_destroy(&attributes);
    ARRAY_FREE(&environment);
    buffer_free(&search);
    return ok && (!fault || error_set(err, "cannot open %s: xdg-open: %s", url, strerror(fault)));
}

bool os_open_folder(const char *real_path, Error *err) { return os_open_url(real_path, err); }

bool os_find_plugin(const char *path, GhostPluginOpen **out, Error *err) {
    *out = NULL;
    if (!path) return true;
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library) *(void **)out = dlsym(library, "ghost_plugin_open");
    return *out || error_set(err, "%s", dlerror());
}
