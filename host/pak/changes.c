#include "pak/changes.h"

#include "core/name_map.h"
#include "platform/listing.h"
#include "platform/watch.h"

#include <string.h>

// A file's real path, and the name by which the game reaches it.
typedef struct {
    const char *path, *name;
} LinkedFile;

struct Changes {
    ARRAY(LinkedFile) links; // Their texts belong to `watched`.
    const Log *log;
    OsWatch *watch;
    NameMap watched;   // Real paths, and the names of links.
    uint64_t revision; // Of the mounts that are watched.
};

static const char *watch_path(Changes *changes, const char *path) {
    bool is_new = !name_map_get(&changes->watched, path, NULL);
    const char *kept = name_map_put(&changes->watched, path, 0);
    Error err;
    if (kept && is_new && !os_watch_add(changes->watch, path, &err))
        LOG(changes->log, LOG_WARN, "reload", "%s", err.message);
    return kept;
}

void changes_follow_file(Changes *changes, const Paks *paks, const char *name) {
    MountInfo info = paks_mount_info(paks, paks_source(paks, name));
    const char *rest = info.is_folder ? pak_path_below(info.at, name) : NULL;
    char path[OS_PATH_MAX], real[OS_PATH_MAX];
    Error unused;
    if (!rest || !os_join_path(info.real_path, rest, path, &unused) ||
        !os_real_path(path, real, &unused) ||
        (strcmp(path, real) == 0 && !pak_path_is_hidden(rest)))
        return;
    LinkedFile link = {watch_path(changes, real), name_map_put(&changes->watched, name, 0)};
    ARRAY_EACH (const LinkedFile, known, &changes->links)
        if (known->path == link.path && known->name == link.name) return;
    if (link.path && link.name) (void)ARRAY_PUSH(&changes->links, link);
}

static void follow_mounts(Changes *changes, const Paks *paks) {
    changes->revision = paks_revision(paks);
    for (size_t i = 0; i < paks_mount_count(paks); i++) {
        const char *path = paks_mount_info(paks, paks_mount_at(paks, i)).real_path;
        if (path) watch_path(changes, path);
    }
}

Changes *changes_create(const Paks *paks, const Log *log, bool poll, Error *err) {
    Changes *changes = calloc(1, sizeof *changes);
    if (!changes) return NULL_OUT_OF_MEMORY(err);
    changes->log = log;
    changes->watch = os_watch_create(&(OsWatchDesc){.poll = poll}, err);
    if (!changes->watch) {
        changes_destroy(changes);
        return NULL;
    }
    follow_mounts(changes, paks);
    return changes;
}

void changes_destroy(Changes *changes) {
    if (!changes) return;
    os_watch_destroy(changes->watch);
    name_map_free(&changes->watched);
    ARRAY_FREE(&changes->links);
    free(changes);
}

static bool add_whole_mount(const Paks *paks, Handle mount, OsListing *names, Error *err) {
    OsListing files = {0};
    bool ok = paks_list_mount(paks, mount, &files, err);
    ARRAY_EACH (const char *, name, &files.names)
        ok = ok && (os_listing_add(names, *name) || error_out_of_memory(err));
    os_listing_free(&files);
    return ok;
}

// `path` is the real path of something that changed.
static bool follow_change(Paks *paks, Handle mount, const char *path, OsListing *names,
                          bool *needs_refresh, Error *err) {
    MountInfo info = paks_mount_info(paks, mount);
    const char *rest = info.real_path ? pak_path_below(info.real_path, path) : NULL;
    if (!rest) return true;
    if (!info.is_folder)
        return add_whole_mount(paks, mount, names, err) && paks_refresh(paks, mount, err) &&
               add_whole_mount(paks, mount, names, err);
    char name[PAK_PATH_MAX];
    Error not_a_name;
    if (!pak_path_join(info.at, rest, name, &not_a_name)) return true;
    bool served = handle_equal(paks_source(paks, name), mount);
    *needs_refresh |= !served || os_file_info(path).kind != OS_FILE;
    return os_listing_add(names, name) || error_out_of_memory(err);
}

bool changes_poll(Changes *changes, Paks *paks, OsListing *names, Error *problem) {
    problem->message[0] = 0;
    if (changes->revision != paks_revision(paks)) follow_mounts(changes, paks);
    OsListing paths = {0};
    if (!os_watch_take(changes->watch, &paths)) {
        os_listing_free(&paths); // A name that found no room in it may have left storage.
        return false;
    }
    for (size_t i = 0; i < paks_mount_count(paks); i++) {
        Handle mount = paks_mount_at(paks, i);
        size_t before = names->names.count;
        bool needs_refresh = false, ok = true;
        Error err;
        ARRAY_EACH (const char *, path, &paths.names)
            ok = ok && follow_change(paks, mount, *path, names, &needs_refresh, &err);
        if (ok && (!needs_refresh || paks_refresh(paks, mount, &err))) continue;
        names->names.count = before;
        *problem = err;
    }
    ARRAY_EACH (const LinkedFile, link, &changes->links)
        ARRAY_EACH (const char *, path, &paths.names)
            if (strcmp(*path, link->path) == 0 && !os_listing_add(names, link->name))
                error_out_of_memory(problem);
    os_listing_free(&paths);
    os_listing_sort(names);
    if (names->names.count > 0 || problem->message[0]) return true;
    os_listing_free(names);
    return false;
}
