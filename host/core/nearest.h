// Finds the known name that a misspelt one most likely meant.
//
//     Nearest nearest = nearest_to(name);
//     for (...) nearest_offer(&nearest, known);
//     error_set(err, "no action is called '%s'", name);
//     return nearest_suggest(&nearest, err);
#pragma once

#include "core/error.h"

typedef struct {
    const char *wanted;
    char best[256]; // Empty while nothing offered is close.
    int distance;
} Nearest;

Nearest nearest_to(const char *wanted);
// Of equally close names the bytewise first wins, whatever the order of the offers.
void nearest_offer(Nearest *nearest, const char *name);
// Whether the best is so close that the wanted name is probably a slip of the fingers for it.
bool nearest_is_slip(const Nearest *nearest);
// Appends "; did you mean 'best'?" if there is a close name. Returns false.
bool nearest_suggest(const Nearest *nearest, Error *err);
// The same for a NULL-terminated list; when none is close, it appends the whole list.
bool nearest_suggest_from(const char *const *names, const char *wanted, Error *err);
