#include "platform/watch.h"

#include "core/name_map.h"
#include "platform/clock.h"
#include "platform/desktop/notifier.h"
#include "platform/listing.h"
#include "platform/thread.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

// Seconds to wait before a report of a file that is gone or just made. It is often half way through
// a save, which a later notice finishes.
#define SETTLE_UNFINISHED 0.25
#define POLL_SHARE 0.05 // Of one processor.

typedef struct {
    const char *path;
    double due;      // When to report it. 0: it has not changed.
    bool ready;      // To be taken.
    bool wanted;     // Watched for its own sake, in a folder that may not be.
    bool whole;      // A folder, all of whose files are wanted.
    bool lost;       // A tree that is to be watched anew when it is there.
    bool polled;     // The rest is for polling.
    bool unsettled;  // It differed at the last scan.
    OsFileInfo info; // As of the last scan, or of the last report if it is not polled.
} File;

typedef enum { NOTIFY = 1, POLL = 2, REPORT = 4 } Visit;

struct OsWatch {
    OsWatchDesc desc;
    Notifier *notifier;
    OsThread *thread;
    atomic_bool stop, any_ready;
    OsMonitor *monitor; // Guards the rest.
    NameMap places;     // In `files`, by path.
    ARRAY(File) files;
    ARRAY(const char *) trees, polled_trees; // The texts belong to `places`.
    bool polling;
    double next_scan;
    double held_until; // A folder has come, and what it holds is reported with all that follows.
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

static bool subscribe(OsWatch *watch, const char *folder) {
    return !watch->desc.poll && notifier_add(watch->notifier, folder);
}

// `budget` counts down the entries that may still be visited.
static void visit_tree(OsWatch *watch, const char *path, Visit visit, long *budget) {
    File *folder = visit & NOTIFY ? file_at(watch, path) : NULL;
    if (folder) folder->whole = true;
    if (folder && !subscribe(watch, path)) {
        watch->polling |= ARRAY_PUSH(&watch->polled_trees, folder->path);
        visit = POLL | (visit & REPORT);
    }
    OsListing listing;
    Error unused;
    if (!os_list_folder(path, &listing, &unused)) return;
    for (size_t i = 0; *budget > 0 && i < listing.names.count; i++) {
        const char *name = listing.names.items[i];
        char child[OS_PATH_MAX];
        if (name[0] == '.' || !os_join_path(path, name, child, &unused)) continue;
        --*budget;
        if (os_link_info(child).kind == OS_FOLDER)
            visit_tree(watch, child, visit, budget);
        else if (visit & POLL)
            start_polling(watch, child, visit & REPORT);
        else if (visit & REPORT)
            report_after(watch, child, SETTLE_UNFINISHED);
    }
    os_listing_free(&listing);
}

static bool visit_whole(OsWatch *watch, const char *path, Visit visit) {
    long budget = OS_WATCH_MAX_FILES;
    visit_tree(watch, path, visit, &budget);
    return budget > 0;
}

// Whether the file differs from when this was last asked.
static bool look_again(File *file) {
    OsFileInfo then = file->info, now = file->info = os_file_info(file->path);
    return now.kind != then.kind || now.size != then.size || now.modified != then.modified;
}

// A polled file is reported when it has differed and then held still for one scan.
static void scan(OsWatch *watch) {
    double start = os_thread_cpu_seconds();
    ARRAY_EACH (const char *, tree, &watch->trees) {
        File *top = file_at(watch, *tree);
        if (!top->lost || os_file_info(*tree).kind != OS_FOLDER) continue;
        top->lost = false;
        visit_whole(watch, *tree, NOTIFY | REPORT);
    }
    ARRAY_EACH (const char *, tree, &watch->polled_trees) visit_whole(watch, *tree, POLL | REPORT);
    ARRAY_EACH (File, file, &watch->files) {
        if (!file->polled) continue;
        bool differs = look_again(file);
        if (file->unsettled && !differs) file->due = os_seconds();
        file->unsettled = differs;
    }
    double cost = os_thread_cpu_seconds() - start;
    watch->next_scan = os_seconds() + MAX(watch->desc.poll_seconds, cost / POLL_SHARE);
}

// Notices were lost, so anything may have changed.
static void report_everything(OsWatch *watch) {
    ARRAY_EACH (File, file, &watch->files)
        if (file->wanted) file->due = os_seconds();
    ARRAY_EACH (const char *, tree, &watch->trees) visit_whole(watch, *tree, NOTIFY | REPORT);
}

// Returns the last part of the path.
static const char *split(const char *path, char folder[OS_PATH_MAX]) {
    const char *slash = strrchr(path, '/');
    snprintf(folder, OS_PATH_MAX, "%.*s", slash ? (int)(slash - path) : 0, path);
    return slash ? slash + 1 : path;
}

static bool is_wanted(const OsWatch *watch, const char *path) {
    uint32_t place;
    if (name_map_get(&watch->places, path, &place) && watch->files.items[place].wanted) return true;
    char folder[OS_PATH_MAX];
    return split(path, folder)[0] != '.' && name_map_get(&watch->places, folder, &place) &&
           watch->files.items[place].whole;
}

// It may be one that was renamed, and an edit that names it must not arrive before its files do.
static void add_new_folder(OsWatch *watch, const char *path) {
    size_t polled = watch->polled_trees.count;
    visit_whole(watch, path, NOTIFY | REPORT);
    bool is_polled = watch->polled_trees.count > polled;
    watch->held_until =
        os_seconds() + SETTLE_UNFINISHED + (is_polled ? 2 * watch->desc.poll_seconds : 0);
}

// A folder within a tree is noticed when it comes back. The rest must be looked for.
static void lose_folder(OsWatch *watch, const char *path) {
    ARRAY_EACH (const char *, tree, &watch->trees)
        if (strcmp(*tree, path) == 0) watch->polling = file_at(watch, path)->lost = true;
    char folder[OS_PATH_MAX];
    ARRAY_EACH (File, file, &watch->files)
        if (file->wanted && split(file->path, folder) && strcmp(folder, path) == 0)
            start_polling(watch, file->path, true);
}

static void handle(void *context, NoticeKind kind, const char *path) {
    OsWatch *watch = context;
    if (kind == NOTICE_OVERFLOW)
        report_everything(watch);
    else if (kind == NOTICE_LOST_FOLDER)
        lose_folder(watch, path);
    else if (!is_wanted(watch, path))
        return;
    else if (kind == NOTICE_NEW_FOLDER)
        add_new_folder(watch, path);
    else
        report_after(watch, path,
                     kind == NOTICE_WRITTEN ? notifier_settle_seconds : SETTLE_UNFINISHED);
}

// Makes ready what is due. Returns when there is next something to do.
static double publish(OsWatch *watch) {
    double now = os_seconds(), next = watch->polling ? watch->next_scan : INFINITY;
    ARRAY_EACH (File, file, &watch->files) {
        if (file->due == 0) continue;
        file->due = MAX(file->due, watch->held_until);
        if (file->due <= now && notifier_is_being_written(file->path))
            file->due = now + notifier_settle_seconds;
        if (file->due > now) {
            next = MIN(next, file->due);
            continue;
        }
        file->due = 0;
        if (notifier_repeats && !file->polled && !look_again(file) && file->info.kind == OS_FILE)
            continue;
        file->ready = true;
        watch->any_ready = true;
    }
    return next;
}

static void run(void *context) {
    OsWatch *watch = context;
    while (!watch->stop) {
        os_monitor_enter(watch->monitor);
        notifier_read(watch->notifier, handle, watch);
        if (watch->polling && os_seconds() >= watch->next_scan) scan(watch);
        double wait = publish(watch) - os_seconds();
        os_monitor_leave(watch->monitor);
        notifier_wait(watch->notifier, isinf(wait) ? -1 : (int)ceil(MAX(wait, 0) * 1000));
    }
}

OsWatch *os_watch_create(const OsWatchDesc *desc, Error *err) {
    OsWatch *watch = calloc(1, sizeof *watch);
    if (watch) {
        watch->desc = *desc;
        if (desc->poll_seconds == 0) watch->desc.poll_seconds = 0.2;
        watch->notifier = notifier_create();
        watch->monitor = os_monitor_create();
        if (watch->notifier && watch->monitor) watch->thread = os_thread_start(run, watch);
        if (watch->thread) return watch;
    }
    os_watch_destroy(watch);
    error_set(err, "the thread that watches files could not start");
    return NULL;
}

void os_watch_destroy(OsWatch *watch) {
    if (!watch) return;
    watch->stop = true;
    if (watch->thread) notifier_ring(watch->notifier);
    os_thread_join(watch->thread);
    os_monitor_destroy(watch->monitor);
    notifier_destroy(watch->notifier);
    ARRAY_FREE(&watch->trees);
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
    char folder[OS_PATH_MAX];
    split(path, folder);
    if (!subscribe(watch, folder)) start_polling(watch, path, false);
    return true;
}

static bool add_tree(OsWatch *watch, const char *path, Error *err) {
    const File *top = file_at(watch, path);
    if (!top || !ARRAY_PUSH(&watch->trees, top->path)) return error_out_of_memory(err);
    return visit_whole(watch, path, NOTIFY) ||
           error_set(err, "%s: only the first %d files are watched", path, OS_WATCH_MAX_FILES);
}

bool os_watch_add(OsWatch *watch, const char *path, Error *err) {
    os_monitor_enter(watch->monitor);
    bool ok = (os_file_info(path).kind == OS_FOLDER ? add_tree : add_file)(watch, path, err);
    os_monitor_leave(watch->monitor);
    notifier_ring(watch->notifier);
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
