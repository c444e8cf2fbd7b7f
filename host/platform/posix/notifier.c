#include "platform/desktop/notifier.h"

#include <poll.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#define EVENTS                                                                                     \
    (IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE | IN_CREATE | IN_DELETE_SELF |       \
     IN_MOVE_SELF | IN_ONLYDIR)

const double notifier_settle_seconds = 0.003;
const bool notifier_repeats = false;

typedef struct {
    int descriptor;
    char *path;
} Folder;

struct Notifier {
    int inotify; // -1 if the system has none to give.
    int bell;
    ARRAY(Folder) folders;
};

Notifier *notifier_create(void) {
    Notifier *notifier = malloc(sizeof *notifier);
    if (!notifier) return NULL;
    *notifier =
        (Notifier){inotify_init1(IN_NONBLOCK | IN_CLOEXEC), eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC)};
    if (notifier->bell >= 0) return notifier;
    notifier_destroy(notifier);
    return NULL;
}

void notifier_destroy(Notifier *notifier) {
    if (!notifier) return;
    if (notifier->inotify >= 0) close(notifier->inotify);
    if (notifier->bell >= 0) close(notifier->bell);
    ARRAY_EACH (Folder, folder, &notifier->folders) free(folder->path);
    ARRAY_FREE(&notifier->folders);
    free(notifier);
}

static Folder *folder_of(Notifier *notifier, int descriptor) {
    ARRAY_EACH (Folder, folder, &notifier->folders)
        if (folder->descriptor == descriptor) return folder;
    return NULL;
}

bool notifier_add(Notifier *notifier, const char *folder) {
    int descriptor = inotify_add_watch(notifier->inotify, folder, EVENTS);
    if (descriptor < 0) return false;
    if (!folder_of(notifier, descriptor) && !ARRAY_PUSH(&notifier->folders, (Folder){descriptor}))
        return false;
    Folder *known = folder_of(notifier, descriptor);
    free(known->path); // A folder that was moved keeps its descriptor.
    known->path = strdup(folder);
    return known->path != NULL;
}

static NoticeKind kind_of(uint32_t mask) {
    if ((mask & IN_ISDIR) && (mask & (IN_CREATE | IN_MOVED_TO))) return NOTICE_NEW_FOLDER;
    return mask & (IN_CLOSE_WRITE | IN_MOVED_TO) ? NOTICE_WRITTEN : NOTICE_UNFINISHED;
}

static void take(Notifier *notifier, const struct inotify_event *event, NoticeHandler *handle,
                 void *context) {
    if (event->mask & IN_Q_OVERFLOW) handle(context, NOTICE_OVERFLOW, NULL);
    Folder *folder = folder_of(notifier, event->wd);
    if (!folder) return;
    char path[OS_PATH_MAX];
    Error unused;
    if (event->mask & IN_IGNORED) {
        free(folder->path);
        *folder = notifier->folders.items[--notifier->folders.count];
    } else if (folder->path && event->mask & (IN_DELETE_SELF | IN_MOVE_SELF)) {
        handle(context, NOTICE_LOST_FOLDER, folder->path);
    } else if (folder->path && event->len &&
               os_join_path(folder->path, event->name, path, &unused)) {
        handle(context, kind_of(event->mask), path);
    }
}

void notifier_read(Notifier *notifier, NoticeHandler *handle, void *context) {
    _Alignas(struct inotify_event) char events[16384];
    for (ssize_t size; (size = read(notifier->inotify, events, sizeof events)) > 0;) {
        for (const char *at = events; at < events + size;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            take(notifier, event, handle, context);
            at += sizeof *event + event->len;
        }
    }
}

// inotify tells when a writer closes.
bool notifier_is_being_written(const char *path) {
    (void)path;
    return false;
}

void notifier_wait(Notifier *notifier, int milliseconds) {
    struct pollfd sources[] = {{notifier->bell, POLLIN}, {notifier->inotify, POLLIN}};
    poll(sources, COUNT_OF(sources), milliseconds);
    eventfd_t rings;
    eventfd_read(notifier->bell, &rings);
}

void notifier_ring(Notifier *notifier) { eventfd_write(notifier->bell, 1); }
