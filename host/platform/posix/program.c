#include "platform/program.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

// NOLINTBEGIN(performance-no-int-to-ptr): the loader gives addresses as numbers.

bool os_program_path(char out[OS_PATH_MAX], Error *err) {
    const char *started_as = (const char *)getauxval(AT_EXECFN); // For a root without /proc.
    return os_real_path("/proc/self/exe", out, err) ||
           (started_as && os_real_path(started_as, out, err));
}

// NULL names the program.
static const struct link_map *find_loaded(const char *name) {
    struct link_map *object = NULL;
    void *handle = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    return handle && dlinfo(handle, RTLD_DI_LINKMAP, (void *)&object) == 0 ? object : NULL;
}

static const char *strings_of(const struct link_map *object) {
    const ElfW(Dyn) *entry = object->l_ld;
    while (entry->d_tag != DT_STRTAB) entry++;
    ElfW(Addr) address = entry->d_un.d_ptr; // The loader relocates it on most processors.
    return (const char *)(address < object->l_addr ? address + object->l_addr : address);
}

// NOLINTEND(performance-no-int-to-ptr)

static bool is_listed(const OsLibraries *libraries, const char *name) {
    ARRAY_EACH (const OsLibrary, library, libraries)
        if (strcmp(library->name, name) == 0) return true;
    return false;
}

static bool add_library(const char *name, OsLibraries *out, Error *err) {
    if (is_listed(out, name)) return true;
    const struct link_map *library = find_loaded(name);
    if (!library) return error_set(err, "%s is needed, but is not loaded", name);
    return ARRAY_PUSH(out, (OsLibrary){name, library->l_name}) || error_out_of_memory(err);
}

static bool add_needs(const struct link_map *object, OsLibraries *out, Error *err) {
    if (!object) return error_set(err, "the loader does not say what the program needs");
    for (const ElfW(Dyn) *entry = object->l_ld; entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_NEEDED &&
            !add_library(strings_of(object) + entry->d_un.d_val, out, err))
            return false;
    }
    return true;
}

bool os_program_libraries(bool (*follow)(const char *name), OsLibraries *out, Error *err) {
    bool ok = add_needs(find_loaded(NULL), out, err);
    // Where SDL2 is sdl2-compat, it has loaded this by itself, and ends the program without it.
    static const char sdl3[] = "libSDL3.so.0";
    ok = ok && (!find_loaded(sdl3) || add_library(sdl3, out, err));
    for (size_t i = 0; ok && i < out->count; i++)
        if (follow(out->items[i].name)) ok = add_needs(find_loaded(out->items[i].name), out, err);
    return ok;
}

bool os_library_loads(const char *name) { return dlopen(name, RTLD_LAZY) != NULL; }

bool os_make_private_folder(const char *path, Error *err) {
    struct stat status;
    if ((mkdir(path, 0700) != 0 && errno != EEXIST) || lstat(path, &status) != 0)
        return error_set(err, "%s: %s", path, strerror(errno));
    if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid() || (status.st_mode & 022))
        return error_set(err, "%s: it is not a folder of this user's alone", path);
    return true;
}

bool os_check_programs_run(const char *folder, Error *err) {
    struct statvfs volume;
    if (statvfs(folder, &volume) != 0) return error_set(err, "%s: %s", folder, strerror(errno));
    return !(volume.f_flag & ST_NOEXEC) || error_set(err, "%s: no program may run there", folder);
}

// The kernel lets nobody write to a running program.
bool os_program_is_running(const char *path) {
    int file = open(path, O_WRONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
    if (file < 0) return errno == ETXTBSY;
    close(file);
    return false;
}

void os_touch(const char *path) { utimensat(AT_FDCWD, path, NULL, 0); }

int os_lock_folder(const char *path) {
    int lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0 || flock(lock, LOCK_EX) == 0) return lock;
    close(lock);
    return -1;
}

void os_unlock_folder(int lock) {
    if (lock >= 0) close(lock);
}

unsigned long os_user_number(void) { return geteuid(); }

bool os_become(const char *path, char *const *arguments, const char *library_folder, Error *err) {
    const char *others = getenv("LD_LIBRARY_PATH");
    Buffer search = {0};
    buffer_append_text(&search, library_folder);
    if (others && *others) buffer_printf(&search, ":%s", others);
    if (!search.failed && setenv("LD_LIBRARY_PATH", buffer_text(&search), 1) == 0)
        execv(path, arguments);
    error_set(err, "%s: %s", path, strerror(errno));
    buffer_free(&search);
    return false;
}

bool os_has_terminal(void) { return isatty(STDERR_FILENO); }
