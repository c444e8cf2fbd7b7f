// What is the same on every system.
#include "platform/file.h"

#include "platform/open_file.h"

#include <stdio.h>

bool os_join_path(const char *folder, const char *name, char out[OS_PATH_MAX], Error *err) {
    int length = snprintf(out, OS_PATH_MAX, "%s/%s", folder, name);
    return length < OS_PATH_MAX || error_set(err, "the path is too long: %s/%s", folder, name);
}

void os_listing_free(OsListing *listing) {
    ARRAY_FREE(&listing->names);
    arena_free(&listing->storage);
}

bool os_remove(const char *path, Error *err) {
    OsFileKind kind = os_link_info(path).kind;
    if (kind == OS_MISSING && os_path_is_absent(path)) return true;
    OsListing listing = {0};
    bool ok = kind != OS_FOLDER || os_list_folder(path, &listing, err);
    for (size_t i = 0; ok && i < listing.names.count; i++) {
        char child[OS_PATH_MAX];
        ok = os_join_path(path, listing.names.items[i], child, err) && os_remove(child, err);
    }
    os_listing_free(&listing);
    return ok && os_remove_entry(path, err);
}
