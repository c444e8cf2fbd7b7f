#include "platform/listing.h"

#include "core/sort.h"

#include <string.h>

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void os_listing_sort(OsListing *listing) {
    if (listing->names.count < 2) return;
    const char **names = listing->names.items;
    sort_stable(names, listing->names.count, sizeof *names, compare_texts);
    size_t kept = 1;
    for (size_t i = 1; i < listing->names.count; i++)
        if (strcmp(names[i], names[kept - 1]) != 0) names[kept++] = names[i];
    listing->names.count = kept;
}

bool os_listing_add(OsListing *listing, const char *name) {
    const char *copy = arena_text(&listing->storage, name);
    return copy && ARRAY_PUSH(&listing->names, copy);
}
