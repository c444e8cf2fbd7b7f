// The regular expressions with which a Tiled world picks its maps by their file names. They have
// Perl's form: classes, \d \w \s, groups, alternatives, anchors, and greedy or lazy repeats.
#pragma once

#include "core/error.h"

enum { NAME_PATTERN_CAPTURES = 2 };

// Fails for a malformed pattern, one that uses more than the above, or one without two captures.
bool name_pattern_check(const char *pattern, Error *err);
// Looks for a checked pattern anywhere in `name`. Fails if that takes too long.
bool name_pattern_match(const char *pattern, const char *name, bool *found,
                        Bytes captures[NAME_PATTERN_CAPTURES], Error *err);
