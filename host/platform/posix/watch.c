#include "platform/watch.h"

#include "core/name_map.h"
#include "platform/clock.h"
#include "platform/listing.h"
#include "platform/thread.h"

#include <dirent.h>
#include <math.h>
#include <poll.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

// Seconds to wait before a report. A file that is gone or just made is often half way through a
// save, which a later event finishes.
#define SETTLE_WRITTEN 0.003
#define SETTLE_UNFINISHED 0.25
#define POLL_SHARE 0.05 // Of one processor.

#define EVENTS (IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE | IN_CREATE | IN_ONLYDIR)

typedef struct {
    const char *path;
    double due;      // When to report it. 0: it has not changed.
    bool ready;      // To be taken.
    bool wanted;     // Watched for its own sake, in a folder that may not be.
    bool polled;     // The rest is for polling.
    bool unsettled;  // It differed at the last scan.
    OsFileInfo info; // As of the last scan.
} File;

typedef struct {
    int descriptor;
    char *path;
    bool whole; // All its files are wanted.
} Folder;

typedef enum { NOTIFY = 1, POLL = 2, REPORT = 4 } Visit;

struct OsWatch {
    OsWatchDesc desc;
    int notifier; // -1: polling alone.
    int bell;     // Wakes the thread.
    OsThread *thread;
    atomic_bool stop, any_ready;
    OsMonitor *monitor; // Guards the rest.
    NameMap places;     // In `files`, by path.
    ARRAY(File) files;
    ARRAY(Folder) folders;
    ARRAY(char *) polled_trees;
    bool polling;
    double next_scan;
};

static File *file_at(OsWatch *watch, const char *path) {
    uint32_t place = (uint32_t)watch->files.count;
    if (name_map_get(&watch->places, path, &place)) return &watch->files.items[place];
    if (!ARRAY_RESERVE(&watch->files, place + 1)) return NULL;
    const char *kept = name_map_put(&watch->places, path, place);
    if (!kept) return NULL;
    watch->files.items[watch->files.count++] = (File){.path = kept};
    return &watch->files.items[place];
}

static void report_after(OsWatch *watch, const char *path, double seconds) {
    File *file = file_at(watch, path);
    if (file) file->due = os_seconds() + seconds;
}

static void start_polling(OsWatch *watch, const char *path, bool is_new) {
    File *file = file_at(watch, path);
    if (!file || file->polled) return;
    file->polled = watch->polling = true;
    if (!is_new) file->info = os_file_info(path);
}

static Folder *folder_of(OsWatch *watch, int descriptor) {
    ARRAY_EACH (Folder, folder, &watch->folders)
        if (folder->descriptor == descriptor) return folder;
    return NULL;
}

static bool subscribe(OsWatch *watch, const char *path, bool whole) {
    int descriptor = watch->notifier < 0 ? -1 : inotify_add_watch(watch->notifier, path, EVENTS);
    if (descriptor < 0) return false;
    if (!folder_of(watch, descriptor) && !ARRAY_PUSH(&watch->folders, (Folder){descriptor}))
        return false;
    Folder *folder = folder_of(watch, descriptor);
    free(folder->path); // A folder that was moved keeps its descriptor.
    folder->path = strdup(path);
    folder->whole |= whole;
    return folder->path != NULL;
}

// `budget` counts down the entries that may still be visited.
static void visit_tree(OsWatch *watch, const char *path, Visit visit, long *budget) {
    if ((visit & NOTIFY) && !subscribe(watch, path, true)) {
        char *copy = strdup(path);
        if (copy && !ARRAY_PUSH(&watch->polled_trees, copy)) free(copy);
        watch->polling = true;
        visit = POLL | (visit & REPORT);
    }
    DIR *folder = opendir(path);
    if (!folder) return;
    for (const struct dirent *entry; *budget > 0 && (entry = readdir(folder));) {
        char child[OS_PATH_MAX];
        Error err;
        if (entry->d_name[0] == '.' || !os_join_path(path, entry->d_name, child, &err)) continue;
        --*budget;
        if (entry->d_type == DT_DIR ||
            (entry->d_type == DT_UNKNOWN && os_link_info(child).kind == OS_FOLDER))
            visit_tree(watch, child, visit, budget);
        else if (visit & POLL)
            start_polling(watch, child, visit & REPORT);
        else if (visit & REPORT)
            report_after(watch, child, SETTLE_UNFINISHED);
    }
    closedir(folder);
}

static bool visit_whole(OsWatch *watch, const char *path, Visit visit) {
    long budget = OS_WATCH_MAX_FILES;
    visit_tree(watch, path, visit, &budget);
    return budget > 0;
}

// A polled file is reported when it has differed and then held still for one scan.
static void scan(OsWatch *watch) {
    double start = os_thread_cpu_seconds();
    ARRAY_EACH (char *, tree, &watch->polled_trees) visit_whole(watch, *tree, POLL | REPORT);
    ARRAY_EACH (File, file, &watch->files) {
        if (!file->polled) continue;
        OsFileInfo now = os_file_info(file->path);
        bool differs = now.kind != file->info.kind || now.size != file->info.size ||
                       now.modified != file->info.modified;
        if (file->unsettled && !differs) file->due = os_seconds();
        file->unsettled = differs;
        file->info = now;
    }
    double cost = os_thread_cpu_seconds() - start;
    watch->next_scan = os_seconds() + MAX(watch->desc.poll_seconds, cost / POLL_SHARE);
}

// Events were lost, so anything may have changed.
static void report_everything(OsWatch *watch) {
    ARRAY_EACH (File, file, &watch->files)
        if (file->wanted) file->due = os_seconds();
    const char *done = NULL;
    for (size_t i = 0, count = watch->folders.count; i < count; i++) {
        Folder folder = watch->folders.items[i];
        if (!folder.whole || !folder.path) continue;
        size_t length = done ? strlen(done) : 0;
        if (done && strncmp(folder.path, done, length) == 0 && folder.path[length] == '/') continue;
        const File *kept = file_at(watch, folder.path);
        if (kept) visit_whole(watch, done = kept->path, NOTIFY | REPORT);
    }
}

static void handle(OsWatch *watch, const struct inotify_event *event) {
    if (event->mask & IN_Q_OVERFLOW) report_everything(watch);
    Folder *folder = folder_of(watch, event->wd);
    if (folder && (event->mask & IN_IGNORED)) {
        free(folder->path);
        *folder = watch->folders.items[--watch->folders.count];
        return;
    }
    char path[OS_PATH_MAX];
    Error err;
    if (!folder || !folder->path || event->len == 0) return;
    if (!os_join_path(folder->path, event->name, path, &err)) return;
    uint32_t place;
    bool wanted = name_map_get(&watch->places, path, &place) && watch->files.items[place].wanted;
    if (!wanted && (!folder->whole || event->name[0] == '.')) return;
    if ((event->mask & IN_ISDIR) && (event->mask & (IN_CREATE | IN_MOVED_TO))) {
        visit_whole(watch, path, NOTIFY | REPORT);
        return;
    }
    bool written = event->mask & (IN_CLOSE_WRITE | IN_MOVED_TO);
    report_after(watch, path, written ? SETTLE_WRITTEN : SETTLE_UNFINISHED);
}

static void read_events(OsWatch *watch) {
    _Alignas(struct inotify_event) char events[16384];
    for (ssize_t size; (size = read(watch->notifier, events, sizeof events)) > 0;) {
        for (const char *at = events; at < events + size;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            handle(watch, event);
            at += sizeof *event + event->len;
        }
    }
}

// Makes ready what is due. Returns when there is next something to do.
static double publish(OsWatch *watch) {
    double now = os_seconds(), next = watch->polling ? watch->next_scan : INFINITY;
    ARRAY_EACH (File, file, &watch->files) {
        if (file->due == 0) continue;
        if (file->due > now) {
            next = MIN(next, file->due);
            continue;
        }
        file->due = 0;
        file->ready = true;
        watch->any_ready = true;
    }
    return next;
}

static void run(void *context) {
    OsWatch *watch = context;
    while (!watch->stop) {
        os_monitor_enter(watch->monitor);
        if (watch->notifier >= 0) read_events(watch);
        if (watch->polling && os_seconds() >= watch->next_scan) scan(watch);
        double wait = publish(watch) - os_seconds();
        os_monitor_leave(watch->monitor);
        struct pollfd sources[] = {{watch->bell, POLLIN}, {watch->notifier, POLLIN}};
        poll(sources, COUNT_OF(sources), isinf(wait) ? -1 : (int)ceil(MAX(wait, 0) * 1000));
        eventfd_t rings;
        eventfd_read(watch->bell, &rings);
    }
}

OsWatch *os_watch_create(const OsWatchDesc *desc, Error *err) {
    OsWatch *watch = calloc(1, sizeof *watch);
    if (watch) {
        watch->desc = *desc;
        if (desc->poll_seconds == 0) watch->desc.poll_seconds = 0.2;
        watch->notifier = desc->poll ? -1 : inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
        watch->bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
        watch->monitor = os_monitor_create();
        if (watch->bell >= 0 && watch->monitor) watch->thread = os_thread_start(run, watch);
        if (watch->thread) return watch;
    }
    os_watch_destroy(watch);
    error_set(err, "the thread that watches files could not start");
    return NULL;
}

void os_watch_destroy(OsWatch *watch) {
    if (!watch) return;
    watch->stop = true;
    if (watch->thread) eventfd_write(watch->bell, 1);
    os_thread_join(watch->thread);
    os_monitor_destroy(watch->monitor);
    if (watch->notifier >= 0) close(watch->notifier);
    if (watch->bell >= 0) close(watch->bell);
    ARRAY_EACH (Folder, folder, &watch->folders) free(folder->path);
    ARRAY_EACH (char *, tree, &watch->polled_trees) free(*tree);
    ARRAY_FREE(&watch->folders);
    ARRAY_FREE(&watch->polled_trees);
    ARRAY_FREE(&watch->files);
    name_map_free(&watch->places);
    free(watch);
}

// Watches the file's folder, since a save may put another file in its place.
static bool add_file(OsWatch *watch, const char *path, Error *err) {
    File *file = file_at(watch, path);
    if (!file) return error_out_of_memory(err);
    file->wanted = true;
    char folder[OS_PATH_MAX] = "";
    const char *slash = strrchr(path, '/');
    if (slash && slash - path < OS_PATH_MAX) memcpy(folder, path, (size_t)(slash - path));
    if (!subscribe(watch, folder, false)) start_polling(watch, path, false);
    return true;
}

bool os_watch_add(OsWatch *watch, const char *path, Error *err) {
    os_monitor_enter(watch->monitor);
    bool ok = os_file_info(path).kind != OS_FOLDER
                  ? add_file(watch, path, err)
                  : visit_whole(watch, path, NOTIFY) ||
                        error_set(err, "%s: only the first %d files are watched", path,
                                  OS_WATCH_MAX_FILES);
    os_monitor_leave(watch->monitor);
    eventfd_write(watch->bell, 1);
    return ok;
}

bool os_watch_take(OsWatch *watch, OsListing *out) {
    if (!watch->any_ready) return false;
    os_monitor_enter(watch->monitor);
    watch->any_ready = false;
    ARRAY_EACH (File, file, &watch->files) {
        if (!file->ready) continue;
        if (os_listing_add(out, file->path))
            file->ready = false;
        else
            watch->any_ready = true;
    }
    os_monitor_leave(watch->monitor);
    os_listing_sort(out);
    return out->names.count > 0;
}
