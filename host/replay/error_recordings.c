#include "replay/error_recordings.h"

#include "core/text.h"
#include "platform/clock.h"
#include "platform/program.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_KEPT = 10 };

// A name starts with a number that counts up, so the oldest come first. Returns the next number.
static uint64_t remove_oldest(const char *folder, const OsListing *listing) {
    uint64_t next = 1;
    size_t kept = 0;
    for (size_t i = listing->names.count; i-- > 0;) {
        const char *name = listing->names.items[i];
        char path[OS_PATH_MAX];
        Error unused;
        if (!text_has_extension(name, ".rec") || strspn(name, "0123456789") != 8) continue;
        if (kept == 0) next = strtoull(name, NULL, 10) + 1;
        if (++kept >= MOST_KEPT && os_join_path(folder, name, path, &unused))
            os_remove(path, &unused);
    }
    return next;
}

bool error_recordings_make_room(char path[OS_PATH_MAX], Error *err) {
    char name[64], folder[OS_PATH_MAX];
    snprintf(name, sizeof name, "ghost-errors-%lu", os_user_number());
    OsListing listing;
    if (!os_join_path(os_temp_parent(), name, folder, err) ||
        !os_make_private_folder(folder, err) || !os_list_folder(folder, &listing, err))
        return false;
    // The random part keeps apart two runs that fail at once.
    snprintf(name, sizeof name, "%08" PRIu64 "-%08" PRIx32 ".rec", remove_oldest(folder, &listing),
             (uint32_t)os_random_seed());
    os_listing_free(&listing);
    return os_join_path(folder, name, path, err);
}
