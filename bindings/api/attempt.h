// Calling a function of the host that may fail.
#pragma once

#include "vm/api.h"

// Calls `function` with the arguments and an Error, and raises that if it returns false. Gives 0,
// so that a binding with no results may return it.
#define API_ATTEMPT(L, function, ...)                                                              \
    __extension__({                                                                                \
        Error attempt_error;                                                                       \
        api_done(L, (function)(__VA_ARGS__, &attempt_error), &attempt_error);                      \
    })
