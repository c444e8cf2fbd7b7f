// The range check for numbers that come from scripts.
#pragma once

#include "core/error.h"

// Fails unless `low <= value <= high`, so NaN fails. `name` is the value's name in scripts.
static inline bool check_range(const char *name, double value, double low, double high,
                               Error *err) {
    return (value >= low && value <= high) ||
           error_set(err, "'%s' must be from %.7g to %.7g, got %.7g", name, low, high, value);
}
