// One handle watches a whole tree, since a folder cannot be renamed while one below it is open.
#include "platform/desktop/notifier.h"

#include "platform/windows/system.h"

#include <string.h>

#define CHANGES                                                                                    \
    (FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME | FILE_NOTIFY_CHANGE_SIZE |        \
     FILE_NOTIFY_CHANGE_LAST_WRITE)

const double notifier_settle_seconds = 0.03; // Windows tells of each write, and of no close.
const bool notifier_repeats =
    true; // A file's new size and time may be told only when it is flushed.

typedef struct Tree {
    struct Tree *next;
    HANDLE folder; // NULL once the folder has gone.
    OVERLAPPED request;
    char path[OS_PATH_MAX];
    DWORD records[15000]; // A network share gives no more than 64 kB.
} Tree;

struct Notifier {
    HANDLE port; // A finished request wakes it.
    Tree *trees;
    bool moved; // The notice at hand is of a new name.
};

Notifier *notifier_create(void) {
    Notifier *notifier = calloc(1, sizeof *notifier);
    if (notifier) notifier->port = CreateIoCompletionPort(INVALID_HANDLE_VALUE, NULL, 0, 1);
    if (notifier && notifier->port) return notifier;
    free(notifier);
    return NULL;
}

void notifier_destroy(Notifier *notifier) {
    if (!notifier) return;
    for (Tree *tree = notifier->trees, *next; tree; tree = next) {
        next = tree->next;
        if (tree->folder) {
            CancelIoEx(tree->folder, NULL);
            GetOverlappedResult(tree->folder, &tree->request, &(DWORD){0}, TRUE);
            CloseHandle(tree->folder);
        }
        CloseHandle(tree->request.hEvent);
        free(tree);
    }
    CloseHandle(notifier->port);
    free(notifier);
}

static bool ask(Tree *tree) {
    if (ReadDirectoryChangesW(tree->folder, tree->records, sizeof tree->records, TRUE, CHANGES,
                              NULL, &tree->request, NULL))
        return true;
    CloseHandle(tree->folder);
    tree->folder = NULL;
    return false;
}

bool notifier_add(Notifier *notifier, const char *folder) {
    if (notifier->moved) return false; // Wine goes on telling of a folder under its old name.
    for (const Tree *tree = notifier->trees; tree; tree = tree->next) {
        size_t size = strlen(tree->path);
        if (tree->folder && strncmp(folder, tree->path, size) == 0 && strchr("/", folder[size]))
            return true;
    }
    Tree *tree = calloc(1, sizeof *tree);
    if (!tree) return false;
    HANDLE handle = windows_open(folder, FILE_LIST_DIRECTORY, OPEN_EXISTING, FILE_FLAG_OVERLAPPED);
    if (handle == INVALID_HANDLE_VALUE) {
        free(tree);
        return false;
    }
    tree->next = notifier->trees;
    tree->folder = handle;
    tree->request.hEvent = CreateEventW(NULL, TRUE, FALSE, NULL);
    memcpy(tree->path, folder, strlen(folder));
    notifier->trees = tree;
    return CreateIoCompletionPort(handle, notifier->port, 0, 0) && ask(tree);
}

static void take(const Tree *tree, const FILE_NOTIFY_INFORMATION *record, NoticeHandler *handle,
                 void *context) {
    char name[OS_PATH_MAX], path[OS_PATH_MAX];
    Error unused;
    if (!windows_path_to_utf8(record->FileName, record->FileNameLength / sizeof(wchar_t), name) ||
        !os_join_path(tree->path, name, path, &unused))
        return;
    if (record->Action == FILE_ACTION_REMOVED || record->Action == FILE_ACTION_RENAMED_OLD_NAME)
        handle(context, NOTICE_UNFINISHED, path);
    else if (os_link_info(path).kind != OS_FOLDER)
        handle(context, NOTICE_WRITTEN, path);
    else if (record->Action != FILE_ACTION_MODIFIED)
        handle(context, NOTICE_NEW_FOLDER, path);
}

void notifier_read(Notifier *notifier, NoticeHandler *handle, void *context) {
    for (Tree *tree = notifier->trees; tree; tree = tree->next) {
        if (!tree->folder || !HasOverlappedIoCompleted(&tree->request)) continue;
        DWORD size = 0;
        bool whole = GetOverlappedResult(tree->folder, &tree->request, &size, FALSE) && size > 0;
        for (const char *at = (const char *)tree->records; whole && at;) {
            const FILE_NOTIFY_INFORMATION *record = (const FILE_NOTIFY_INFORMATION *)at;
            notifier->moved = record->Action == FILE_ACTION_RENAMED_NEW_NAME;
            take(tree, record, handle, context);
            notifier->moved = false;
            at = record->NextEntryOffset ? at + record->NextEntryOffset : NULL;
        }
        if (!ask(tree)) handle(context, NOTICE_LOST_FOLDER, tree->path);
        if (!whole) handle(context, NOTICE_OVERFLOW, NULL);
    }
}

// Asks for the file on the condition that nobody writes to it.
bool notifier_is_being_written(const char *path) {
    WidePath wide;
    if (!windows_path(path, &wide)) return false;
    HANDLE file = CreateFileW(wide.text, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(file);
    return false;
}

void notifier_wait(Notifier *notifier, int milliseconds) {
    GetQueuedCompletionStatus(notifier->port, &(DWORD){0}, &(ULONG_PTR){0}, &(OVERLAPPED *){NULL},
                              (DWORD)milliseconds);
}

void notifier_ring(Notifier *notifier) { PostQueuedCompletionStatus(notifier->port, 0, 0, NULL); }
