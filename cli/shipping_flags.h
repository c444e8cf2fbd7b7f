// --include and --exclude, as `export` and `pak` share them.
#pragma once

#include "cli/command.h"
#include "tools/ship/ship.h"

#define SHIPPING_FLAGS                                                                             \
    {"--include", "PATTERN", "Put in files that would stay out, such as '*.log'; repeatable"}, {   \
        "--exclude", "PATTERN", "Leave out a file, a folder or 'art/*.png'; repeatable"            \
    }

bool shipping_flags_read(const Arguments *arguments, Shipment *shipment, Error *err);
