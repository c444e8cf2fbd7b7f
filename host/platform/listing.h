// Listings that are put together from several sources.
#pragma once

#include "platform/file.h"

// Sorts the names bytewise, and drops repeats.
void os_listing_sort(OsListing *listing);
// Adds a copy of the name. False if memory ran out.
MUST_USE bool os_listing_add(OsListing *listing, const char *name);
