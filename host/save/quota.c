#include "save/quota.h"

#include <stdio.h>
#include <string.h>

// Adds what lies below `path`, which it leaves as it was. Links are not followed.
static void measure(char path[OS_PATH_MAX], SaveUsage *usage) {
    OsListing listing;
    if (!os_list_folder(path, &listing, &(Error){0})) return;
    size_t length = strlen(path), room = OS_PATH_MAX - length;
    ARRAY_EACH (const char *, name, &listing.names) {
        if (++usage->entries > SAVE_MAX_ENTRIES) break;
        if ((size_t)snprintf(path + length, room, "/%s", *name) >= room) continue;
        OsFileInfo info = os_link_info(path);
        if (info.kind == OS_FILE) usage->bytes += info.size;
        if (info.kind == OS_FOLDER) measure(path, usage);
    }
    path[length] = 0;
    os_listing_free(&listing);
}

static SaveUsage growth_of(const char *folder, const char *path, const char *replaced,
                           uint64_t size) {
    OsFileInfo old = os_link_info(replaced);
    if (old.kind == OS_FILE) return (SaveUsage){.bytes = size - MIN(size, old.size)};
    SaveUsage growth = {size, 1};
    // Each folder on the way may be new.
    for (const char *c = path + strlen(folder) + 1; *c; c++) growth.entries += *c == '/';
    return growth;
}

static bool fits(SaveUsage usage, SaveUsage growth, const char *path, Error *err) {
    if (growth.bytes > 0 && usage.bytes + growth.bytes > SAVE_MAX_FOLDER_SIZE)
        return error_set(err, "%s: the save folder would pass its limit of %d GiB", path,
                         (int)(SAVE_MAX_FOLDER_SIZE >> 30));
    if (growth.entries > 0 && usage.entries + growth.entries > SAVE_MAX_ENTRIES)
        return error_set(err, "%s: the save folder would pass its limit of %d files and folders",
                         path, SAVE_MAX_ENTRIES);
    return true;
}

bool save_quota_admit(SaveQuota *quota, const char *folder, const char *path, const char *replaced,
                      uint64_t size, Error *err) {
    SaveUsage growth = growth_of(folder, path, replaced, size);
    // Deletions are not counted, so only a fresh look may refuse.
    if (!quota->measured || !fits(quota->most, growth, path, err)) {
        char walked[OS_PATH_MAX];
        snprintf(walked, sizeof walked, "%s", folder);
        *quota = (SaveQuota){.measured = true};
        measure(walked, &quota->most);
        if (!fits(quota->most, growth, path, err)) return false;
    }
    quota->most.bytes += growth.bytes;
    quota->most.entries += growth.entries;
    return true;
}
