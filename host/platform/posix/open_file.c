#include "platform/open_file.h"

#include "platform/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT_PREFIX ".ghost-draft-"

struct OsFile {
    int descriptor;
    struct stat status; // As it was when opened.
};

struct OsDraft {
    int descriptor;
    bool named; // A file stands at `draft_path`.
    char path[OS_PATH_MAX], folder[OS_PATH_MAX], draft_path[OS_PATH_MAX + 64];
};

static bool failed(const char *path, Error *err) {
    return error_set(err, "%s: %s", path, strerror(errno));
}

static OsFile *adopt(int descriptor, const struct stat *status, Error *err) {
    OsFile *file = malloc(sizeof *file);
    if (!file) {
        close(descriptor);
        error_out_of_memory(err);
        return NULL;
    }
    *file = (OsFile){descriptor, *status};
    return file;
}

OsFile *os_file_open(const char *path, Error *err) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // A pipe must not block.
    if (descriptor < 0) {
        failed(path, err);
        return NULL;
    }
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode))
        return adopt(descriptor, &status, err);
    close(descriptor);
    error_set(err, "%s: not a regular file", path);
    return NULL;
}

OsFile *os_file_duplicate(const OsFile *file, Error *err) {
    int descriptor = fcntl(file->descriptor, F_DUPFD_CLOEXEC, 0);
    if (descriptor >= 0) return adopt(descriptor, &file->status, err);
    error_set(err, "%s", strerror(errno));
    return NULL;
}

void os_file_close(OsFile *file) {
    if (file) close(file->descriptor);
    free(file);
}

uint64_t os_file_size(const OsFile *file) { return (uint64_t)file->status.st_size; }

bool os_file_is_current(const OsFile *file, const char *path) {
    const struct stat *then = &file->status;
    struct stat now;
    return stat(path, &now) == 0 && now.st_dev == then->st_dev && now.st_ino == then->st_ino &&
           now.st_size == then->st_size && now.st_ctim.tv_sec == then->st_ctim.tv_sec &&
           now.st_ctim.tv_nsec == then->st_ctim.tv_nsec;
}

bool os_file_read(const OsFile *file, uint64_t offset, void *out, size_t size, Error *err) {
    for (size_t done = 0; done < size;) {
        ssize_t got =
            pread(file->descriptor, (uint8_t *)out + done, size - done, (off_t)(offset + done));
        if (got == 0) return error_set(err, "the file has shrunk since it was opened");
        if (got < 0 && errno != EINTR) return error_set(err, "%s", strerror(errno));
        if (got > 0) done += (size_t)got;
    }
    return true;
}

static bool write_at(int descriptor, uint64_t offset, Bytes bytes) {
    for (size_t done = 0; done < bytes.size;) {
        ssize_t wrote =
            pwrite(descriptor, bytes.data + done, bytes.size - done, (off_t)(offset + done));
        if (wrote < 0 && errno != EINTR) return false;
        if (wrote > 0) done += (size_t)wrote;
    }
    return true;
}

// A file with no name vanishes with its process. Naming it later takes /proc.
static int open_nameless(const char *folder, mode_t mode) {
#ifdef O_TMPFILE
    if (access("/proc/self/fd", F_OK) == 0)
        return open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
#endif
    return -1;
}

static bool start_draft(OsDraft *draft, const char *path, OsDraftKind kind, Error *err) {
    if (strlen(path) >= OS_PATH_MAX) return error_set(err, "the path is too long: %s", path);
    OsFileKind present = os_link_info(path).kind;
    if (present == OS_FOLDER || present == OS_OTHER)
        return error_set(err, "%s: not a regular file", path);
    const char *slash = strrchr(path, '/');
    snprintf(draft->path, sizeof draft->path, "%s", path);
    snprintf(draft->folder, sizeof draft->folder, "%.*s.", slash ? (int)(slash - path) + 1 : 0,
             path);
    snprintf(draft->draft_path, sizeof draft->draft_path, "%s/" DRAFT_PREFIX "%ld-%p",
             draft->folder, (long)getpid(), (void *)draft);
    mode_t mode = kind == OS_DRAFT_SECRET ? 0600 : kind == OS_DRAFT_PROGRAM ? 0777 : 0666;
    unlink(draft->draft_path); // A dead process with this one's number may have left it.
    draft->descriptor = open_nameless(draft->folder, mode);
    draft->named = draft->descriptor < 0;
    if (draft->named)
        draft->descriptor = open(draft->draft_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    return draft->descriptor >= 0 || failed(path, err);
}

OsDraft *os_draft_open(const char *path, OsDraftKind kind, Error *err) {
    OsDraft *draft = malloc(sizeof *draft);
    if (draft ? start_draft(draft, path, kind, err) : error_out_of_memory(err)) return draft;
    free(draft);
    return NULL;
}

bool os_draft_write(OsDraft *draft, uint64_t offset, Bytes bytes, Error *err) {
    return write_at(draft->descriptor, offset, bytes) || failed(draft->path, err);
}

static bool name_draft(OsDraft *draft) {
    if (draft->named) return true;
    char self[64];
    snprintf(self, sizeof self, "/proc/self/fd/%d", draft->descriptor);
    draft->named = linkat(AT_FDCWD, self, AT_FDCWD, draft->draft_path, AT_SYMLINK_FOLLOW) == 0;
    return draft->named;
}

// Makes a rename last through a power cut. Some file systems cannot, which is no reason to fail.
static void flush_folder(const char *path) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
}

// Neither name is ever missing, whatever another process does to them meanwhile.
static bool keep_backup(const OsDraft *draft, const char *backup) {
    char second[sizeof draft->draft_path + sizeof ".old"];
    snprintf(second, sizeof second, "%s.old", draft->draft_path);
    unlink(second);
    if (link(draft->path, second) != 0) return errno == ENOENT || rename(draft->path, backup) == 0;
    bool ok = rename(second, backup) == 0;
    int cause = errno;
    unlink(second); // A rename between two names of one file leaves both.
    errno = cause;
    return ok;
}

bool os_draft_commit(OsDraft *draft, const char *backup, Error *err) {
    bool ok = fsync(draft->descriptor) == 0 && name_draft(draft) &&
              (!backup || keep_backup(draft, backup)) &&
              rename(draft->draft_path, draft->path) == 0;
    if (ok) {
        draft->named = false;
        flush_folder(draft->folder);
    } else {
        failed(draft->path, err);
    }
    os_draft_abandon(draft);
    return ok;
}

void os_draft_abandon(OsDraft *draft) {
    if (!draft) return;
    close(draft->descriptor);
    if (draft->named) unlink(draft->draft_path);
    free(draft);
}

bool os_draft_is_orphan(const char *name) {
    if (strncmp(name, DRAFT_PREFIX, strlen(DRAFT_PREFIX)) != 0) return false;
    long writer = strtol(name + strlen(DRAFT_PREFIX), NULL, 10);
    return writer > 0 && writer <= INT_MAX && kill((pid_t)writer, 0) != 0 && errno == ESRCH;
}

void os_survive_file_size_limit(void) { signal(SIGXFSZ, SIG_IGN); }

bool os_write_file_quickly(const char *path, Bytes bytes, Error *err) {
    int how = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    int descriptor = open(path, how, 0666);
    if (descriptor < 0 && errno == EEXIST && unlink(path) == 0) descriptor = open(path, how, 0666);
    if (descriptor < 0) return failed(path, err);
    bool ok = write_at(descriptor, 0, bytes) || failed(path, err);
    if (close(descriptor) != 0 && ok) ok = failed(path, err);
    if (!ok) unlink(path);
    return ok;
}

bool os_rename(const char *path, const char *new_path, Error *err) {
    return rename(path, new_path) == 0 || failed(path, err);
}

bool os_path_is_absent(const char *path) {
    struct stat status;
    return lstat(path, &status) != 0 && (errno == ENOENT || errno == ENOTDIR);
}
