#include "platform/file.h"

#include "core/sort.h"
#include "core/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool failed(const char *path, Error *err) {
    return error_set(err, "%s: %s", path, strerror(errno));
}

static OsFileInfo info_by(int (*ask)(const char *, struct stat *), const char *path) {
    struct stat status;
    if (ask(path, &status) != 0) return (OsFileInfo){.kind = OS_MISSING};
    OsFileKind kind = S_ISREG(status.st_mode)   ? OS_FILE
                      : S_ISDIR(status.st_mode) ? OS_FOLDER
                      : S_ISLNK(status.st_mode) ? OS_LINK
                                                : OS_OTHER;
    int64_t modified = (int64_t)status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec;
    return (OsFileInfo){kind, (uint64_t)status.st_size, modified};
}

OsFileInfo os_file_info(const char *path) { return info_by(stat, path); }
OsFileInfo os_link_info(const char *path) { return info_by(lstat, path); }

bool os_real_path(const char *path, char out[OS_PATH_MAX], Error *err) {
    return realpath(path, out) || failed(path, err);
}

bool os_path_is_absolute(const char *path) { return path[0] == '/'; }
void os_path_use_slashes(char *path) { (void)path; } // NOLINT(readability-non-const-parameter)

bool os_path_is_alias(const char *folder, const char *name) {
    (void)folder, (void)name;
    return false;
}

bool os_read_file(const char *path, Buffer *out, Error *err) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return failed(path, err);
    uint8_t chunk[65536];
    ssize_t got;
    do {
        got = read(file, chunk, sizeof chunk);
        if (got >= 0) buffer_append(out, chunk, (size_t)got);
    } while (!out->failed && (got > 0 || (got < 0 && errno == EINTR)));
    bool ok = got >= 0 || failed(path, err);
    close(file);
    return ok && (!out->failed || error_set(err, "%s: out of memory", path));
}

static bool write_all(int file, Bytes bytes) {
    for (size_t done = 0; done < bytes.size;) {
        ssize_t wrote = write(file, bytes.data + done, bytes.size - done);
        if (wrote < 0 && errno != EINTR) return false;
        if (wrote > 0) done += (size_t)wrote;
    }
    return true;
}

bool os_write_file(const char *path, Bytes bytes, Error *err) {
    // A device or a pipe, such as /dev/stdout, is written to and never replaced.
    bool direct = os_file_info(path).kind == OS_OTHER;
    char draft[OS_PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%s.%ld.part", path, (long)getpid());
    int how = direct ? 0 : O_CREAT | O_TRUNC | O_NOFOLLOW;
    int file = open(direct ? path : draft, O_WRONLY | O_CLOEXEC | how, 0666);
    if (file < 0) return failed(path, err);
    bool ok = (write_all(file, bytes) && (direct || fsync(file) == 0)) || failed(path, err);
    if (close(file) != 0 && ok) ok = failed(path, err);
    if (direct) return ok;
    if (ok && rename(draft, path) != 0) ok = failed(path, err);
    if (!ok) unlink(draft);
    return ok;
}

bool os_list_folder(const char *path, OsListing *out, Error *err) {
    *out = (OsListing){0};
    DIR *folder = opendir(path);
    if (!folder) return failed(path, err);
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
        const char *name = arena_text(&out->storage, entry->d_name);
        ok = name && ARRAY_PUSH(&out->names, name);
    }
    closedir(folder);
    if (!ok) {
        os_listing_free(out);
        return error_set(err, "%s: out of memory", path);
    }
    if (out->names.count > 1)
        sort_stable(out->names.items, out->names.count, sizeof *out->names.items,
                    text_compare_names);
    return true;
}

// XDG's base directories are their user's alone.
static bool is_base_directory(const char *path) {
    const char *data = getenv("XDG_DATA_HOME"), *cache = getenv("XDG_CACHE_HOME");
    return text_has_extension(path, "/.local") || text_has_extension(path, "/.local/share") ||
           text_has_extension(path, "/.cache") || (data && strcmp(path, data) == 0) ||
           (cache && strcmp(path, cache) == 0);
}

bool os_make_folders(const char *path, Error *err) {
    char partial[OS_PATH_MAX];
    if (!os_join_path(path, "", partial, err)) return false;
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        if (mkdir(partial, is_base_directory(partial) ? 0700 : 0777) != 0 && errno != EEXIST)
            return failed(partial, err);
        *slash = '/';
    }
    return os_file_info(path).kind == OS_FOLDER || error_set(err, "%s: not a folder", path);
}

const char *os_temp_parent(void) {
    const char *parent = getenv("TMPDIR");
    return parent && *parent ? parent : "/tmp";
}

bool os_make_temp_folder(char out[OS_PATH_MAX], Error *err) {
    if (!os_join_path(os_temp_parent(), "ghost-XXXXXX", out, err)) return false;
    return mkdtemp(out) || failed(out, err);
}

bool os_remove_entry(const char *path, Error *err) {
    return remove(path) == 0 || failed(path, err);
}
