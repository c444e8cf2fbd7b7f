// The front of an exported game. It needs only the C library: it unpacks the host and the libraries
// that this machine lacks into the user's cache, and hands over to the host.
#include "core/checksum.h"
#include "core/plain.h"
#include "core/text.h"
#include "pak/bundle.h"
#include "platform/program.h"

#include <inttypes.h>
#include <stdio.h>

#define UNUSED_NANOSECONDS (INT64_C(90) * 24 * 60 * 60 * 1000000000) // 90 days.

typedef struct {
    char path[OS_PATH_MAX];
    Bundle bundle;
    uint64_t checksum; // Of the parts that are needed here. It names their folder.
    char folder[OS_PATH_MAX], host[OS_PATH_MAX];
} Launch;

// The machine's own desktop libraries suit its drivers and servers, which ours may not.
static void drop_unneeded_parts(Launch *launch) {
    Bundle *bundle = &launch->bundle;
    size_t kept = 0;
    ARRAY_EACH (const BundlePart, part, &bundle->parts) {
        if (part->kind == BUNDLE_NOTICES) continue;
        if (part->kind == BUNDLE_SPARE_LIBRARY && os_library_loads(part->name)) continue;
        launch->checksum = CHECKSUM_VALUE(launch->checksum, part->checksum);
        bundle->parts.items[kept++] = *part;
    }
    bundle->parts.count = kept;
}

static bool is_intact(const char *path, const BundlePart *part, Buffer *scratch) {
    Error unused;
    OsFile *file = os_file_open(path, &unused);
    buffer_clear(scratch);
    bool intact = file && os_file_size(file) == part->size && buffer_extend(scratch, part->size) &&
                  os_file_read(file, 0, scratch->data, part->size, &unused) &&
                  checksum_add(0, scratch->data, part->size) == part->checksum;
    os_file_close(file);
    return intact;
}

// A file takes its name only once it is whole, so two games may unpack at once.
static bool write_program(const char *path, Bytes bytes, Error *err) {
    OsDraft *draft = os_draft_open(path, OS_DRAFT_PROGRAM, err);
    if (draft && os_draft_write(draft, 0, bytes, err)) return os_draft_commit(draft, NULL, err);
    os_draft_abandon(draft);
    return false;
}

static bool unpack(Launch *launch, Error *err) {
    Buffer bytes = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < launch->bundle.parts.count; i++) {
        const BundlePart *part = &launch->bundle.parts.items[i];
        char library[OS_PATH_MAX], *path = part->kind == BUNDLE_HOST ? launch->host : library;
        ok = os_join_path(launch->folder, part->name, path, err) &&
             (is_intact(path, part, &bytes) || (bundle_read(&launch->bundle, part, &bytes, err) &&
                                                write_program(path, buffer_bytes(&bytes), err)));
    }
    buffer_free(&bytes);
    return ok;
}

static bool is_in_use(const char *folder) {
    OsListing files;
    Error unused;
    bool used = !os_list_folder(folder, &files, &unused);
    ARRAY_EACH (const char *, name, &files.names) {
        char path[OS_PATH_MAX];
        used = used || !os_join_path(folder, *name, path, &unused) || os_program_is_running(path);
    }
    os_listing_free(&files);
    return used;
}

// A runtime's folder is touched at each start of a game. `now` is in nanoseconds.
static void remove_unused_runtimes(const char *cache, int64_t now) {
    OsListing runtimes;
    Error unused; // The game starts whether or not this works.
    if (!os_list_folder(cache, &runtimes, &unused)) return;
    ARRAY_EACH (const char *, name, &runtimes.names) {
        char folder[OS_PATH_MAX];
        bool is_ours = strlen(*name) == 16 && strspn(*name, "0123456789abcdef") == 16;
        if (!is_ours || !os_join_path(cache, *name, folder, &unused)) continue;
        OsFileInfo info = os_link_info(folder);
        if (info.kind == OS_FOLDER && info.modified < now - UNUSED_NANOSECONDS &&
            !is_in_use(folder))
            os_remove(folder, &unused);
    }
    os_listing_free(&runtimes);
}

// The lock keeps one game from removing a runtime that another is about to start.
static bool claim_folder(const char *cache, const char *folder, Error *err) {
    int lock = os_lock_folder(cache);
    bool made = os_make_folders(folder, err);
    os_touch(folder);
    if (made && lock >= 0) remove_unused_runtimes(cache, os_file_info(folder).modified);
    os_unlock_folder(lock);
    return made;
}

// Returns only if the game cannot run from there.
static void run_from(Launch *launch, const char *parent, char **arguments, Error *err) {
    // The loader's search path has no way to quote these characters.
    if (!parent || parent[0] != '/' || strpbrk(parent, ":;$")) return;
    char name[64], cache[OS_PATH_MAX];
    snprintf(name, sizeof name, "ghost-runtime-%lu", os_user_number());
    if (!os_make_folders(parent, err) || !os_join_path(parent, name, cache, err) ||
        !os_make_private_folder(cache, err) || !os_check_programs_run(cache, err))
        return;
    snprintf(name, sizeof name, "%016" PRIx64, launch->checksum);
    if (os_join_path(cache, name, launch->folder, err) &&
        claim_folder(cache, launch->folder, err) && unpack(launch, err))
        os_become(launch->host, arguments, launch->folder, err);
}

static void launch_game(Launch *launch, int argc, char **argv, Error *err) {
    char **arguments = calloc((size_t)argc + 4, sizeof *arguments);
    if (!arguments) {
        error_out_of_memory(err);
        return;
    }
    arguments[0] = argc > 0 ? argv[0] : launch->path;
    arguments[1] = BUNDLE_FLAG;
    arguments[2] = launch->path;
    for (int i = 1; i < argc; i++) arguments[i + 2] = argv[i];
    drop_unneeded_parts(launch);

    char home_cache[OS_PATH_MAX];
    const char *home = getenv("HOME");
    bool has_home = home && *home && os_join_path(home, ".cache", home_cache, err);
    const char *places[] = {getenv("XDG_CACHE_HOME"), has_home ? home_cache : NULL,
                            getenv("XDG_RUNTIME_DIR"), getenv("TMPDIR"), "/tmp"};
    for (size_t i = 0; i < COUNT_OF(places); i++) run_from(launch, places[i], arguments, err);
    free((void *)arguments);
}

int main(int argc, char **argv) {
    os_survive_file_size_limit();
    Launch launch = {0};
    Error err;
    if (os_program_path(launch.path, &err) && bundle_open(&launch.bundle, launch.path, &err))
        launch_game(&launch, argc, argv, &err);
    plain_printf(stderr, "%s cannot start: %s\n", argc > 0 ? argv[0] : "The game", err.message);
    bundle_close(&launch.bundle);
    return 1;
}
