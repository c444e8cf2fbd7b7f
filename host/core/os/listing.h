// Listings that are put together from several sources.
#pragma once

#include "core/os/file.h"

// Sorts the names bytewise, and drops repeats.
void os_listing_sort(OsListing *listing);
