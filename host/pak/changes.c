#include "pak/changes.h"

#include "core/name_map.h"
#include "platform/listing.h"
#include "platform/watch.h"

struct Changes {
    const Log *log;
    OsWatch *watch;
    NameMap watched;   // Real paths.
    uint64_t revision; // Of the mounts that are watched.
};

static void follow_mounts(Changes *changes, const Paks *paks) {
    changes->revision = paks_revision(paks);
    for (size_t i = 0; i < paks_mount_count(paks); i++) {
        const char *path = paks_mount_info(paks, paks_mount_at(paks, i)).real_path;
        if (!path || name_map_get(&changes->watched, path, NULL)) continue;
        Error err;
        if (name_map_put(&changes->watched, path, 0) && !os_watch_add(changes->watch, path, &err))
            LOG(changes->log, LOG_WARN, "reload", "%s", err.message);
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
    os_listing_free(&paths);
    os_listing_sort(names);
    if (names->names.count > 0 || problem->message[0]) return true;
    os_listing_free(names);
    return false;
}
