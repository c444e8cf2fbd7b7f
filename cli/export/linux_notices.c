#include "cli/export/linux_notices.h"

#include "core/name_map.h"
#include "core/plain.h"
#include "core/text.h"
#include "pak/path.h"

#include <stdio.h>

#define PACKAGE_LISTS "/var/lib/dpkg/info"
#define COMMON_LICENCES "/usr/share/common-licenses"

static const char preface[] =
    "This game runs on Ghost, and carries the software whose notices follow. Its shared libraries\n"
    "are unchanged copies from the packages named, whose source the packages' distributor offers\n"
    "(Debian's is at https://sources.debian.org). To run with your own build of one, name it in\n"
    "LD_PRELOAD.\n\n";

typedef struct {
    const OsLibraries *libraries;
    NameMap unclaimed; // 1 for each library that no package has owned up to yet.
    NameMap copied;    // The real paths of the copyright files so far, which packages may share.
    Buffer *out;
} Notices;

// Appends the names of the libraries that a package's list of files holds.
static void claim_libraries(Notices *notices, char *list, Buffer *names) {
    for (char *line = list, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = 0;
        const char *name = pak_path_base(line);
        uint32_t unclaimed = 0;
        if (!name_map_get(&notices->unclaimed, name, &unclaimed) || !unclaimed) continue;
        buffer_printf(names, "%s%s", names->size ? ", " : "", name);
        names->failed |= !name_map_put(&notices->unclaimed, name, 0);
    }
}

static void copy_notice(Notices *notices, const char *package, const char *names) {
    Buffer *out = notices->out;
    char path[OS_PATH_MAX], real[OS_PATH_MAX];
    Error err;
    uint32_t unused;
    snprintf(path, sizeof path, "/usr/share/doc/%s/copyright", package);
    buffer_printf(out, "==== %s (package %s) ====\n\n", names, package);
    bool found = os_real_path(path, real, &err);
    if (found && name_map_get(&notices->copied, real, &unused))
        buffer_append_text(out, "Its notice is that of a related package above.\n");
    else if (found && os_read_file(real, out, &err))
        out->failed |= !name_map_put(&notices->copied, real, 1);
    else
        plain_warn("add the licence of %s yourself: %s", names, err.message);
    buffer_u8(out, '\n');
}

// A library's package has a list called "name:architecture.list".
static void add_package(Notices *notices, const char *list_name) {
    if (!text_has_extension(list_name, ".list") || !strstr(list_name, "lib")) return;
    char path[OS_PATH_MAX], package[256];
    Buffer list = {0}, names = {0};
    Error unused;
    if (os_join_path(PACKAGE_LISTS, list_name, path, &unused) &&
        os_read_file(path, &list, &unused) && list.data)
        claim_libraries(notices, (char *)list.data, &names);
    size_t length = MIN(strcspn(list_name, ":"), strlen(list_name) - strlen(".list"));
    snprintf(package, sizeof package, "%.*s", (int)length, list_name);
    if (names.size > 0) copy_notice(notices, package, buffer_text(&names));
    notices->out->failed |= names.failed;
    buffer_free(&list);
    buffer_free(&names);
}

static void warn_of_unclaimed(const Notices *notices) {
    Buffer names = {0};
    ARRAY_EACH (const OsLibrary, library, notices->libraries) {
        uint32_t unclaimed = 0;
        if (name_map_get(&notices->unclaimed, library->name, &unclaimed) && unclaimed)
            buffer_printf(&names, " %s", library->name);
    }
    if (names.size > 0) {
        plain_warn("no package tells the licences of%s; add them yourself", buffer_text(&names));
        buffer_printf(notices->out, "==== Also carried ====\n\n%s\n\n", buffer_text(&names) + 1);
    }
    buffer_free(&names);
}

// Copyright files only point to the long licences, which the player may not have.
static void add_common_licences(Buffer *out) {
    OsListing listing;
    Error unused;
    if (!os_list_folder(COMMON_LICENCES, &listing, &unused)) return;
    ARRAY_EACH (const char *, name, &listing.names) {
        char path[OS_PATH_MAX];
        if (!os_join_path(COMMON_LICENCES, *name, path, &unused) ||
            os_link_info(path).kind != OS_FILE || !strstr(buffer_text(out), path))
            continue;
        buffer_printf(out, "==== %s ====\n\n", path);
        os_read_file(path, out, &unused);
        buffer_u8(out, '\n');
    }
    os_listing_free(&listing);
}

void linux_notices_write(Bytes linked, const OsLibraries *libraries, Buffer *out) {
    buffer_append_text(out, preface);
    buffer_append(out, linked.data, linked.size);
    Notices notices = {.libraries = libraries, .out = out};
    ARRAY_EACH (const OsLibrary, library, libraries)
        out->failed |= !name_map_put(&notices.unclaimed, library->name, 1);
    OsListing lists;
    Error unused;
    if (os_list_folder(PACKAGE_LISTS, &lists, &unused)) {
        ARRAY_EACH (const char *, name, &lists.names) add_package(&notices, *name);
        os_listing_free(&lists);
    }
    warn_of_unclaimed(&notices);
    add_common_licences(out);
    name_map_free(&notices.unclaimed);
    name_map_free(&notices.copied);
}
