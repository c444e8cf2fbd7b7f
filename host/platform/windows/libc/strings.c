#include "platform/windows/libc/fnmatch.h"
#include "platform/windows/libc/missing.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

void *memmem(const void *bytes, size_t size, const void *part, size_t part_size) {
    for (size_t at = 0; at + part_size <= size; at++)
        if (memcmp((const char *)bytes + at, part, part_size) == 0) return (char *)bytes + at;
    return NULL;
}

char *strcasestr(const char *text, const char *part) {
    for (size_t size = strlen(part); _strnicmp(text, part, size) != 0; text++)
        if (!*text) return NULL;
    return (char *)text;
}

char *stpcpy(char *out, const char *text) {
    size_t size = strlen(text);
    return (char *)memcpy(out, text, size + 1) + size;
}

static int fold(char c, int flags) {
    return flags & FNM_CASEFOLD ? tolower((unsigned char)c) : (unsigned char)c;
}

// Matches one character against the start of a pattern. Returns the pattern's rest, or NULL.
static const char *match_one(const char *pattern, char c, int flags) {
    bool wild = c != '/' || !(flags & FNM_PATHNAME);
    if (*pattern == '?') return wild ? pattern + 1 : NULL;
    bool negated = *pattern == '[' && (pattern[1] == '!' || pattern[1] == '^');
    const char *set = pattern + 1 + negated;
    const char *end = *pattern == '[' && *set ? strchr(set + 1, ']') : NULL;
    if (!end) {
        pattern += *pattern == '\\';
        return *pattern && fold(*pattern, flags) == fold(c, flags) ? pattern + 1 : NULL;
    }
    bool found = false;
    for (const char *low = set, *high; low < end; low = high + 1) {
        high = low[1] == '-' && low + 2 < end ? low + 2 : low;
        found |= fold(*low, flags) <= fold(c, flags) && fold(c, flags) <= fold(*high, flags);
    }
    return wild && found != negated ? end + 1 : NULL;
}

int fnmatch(const char *pattern, const char *name, int flags) {
    const char *after_star = NULL, *starred = NULL; // The last star, and where its match ends.
    for (;;) {
        if (*pattern == '*') {
            after_star = ++pattern;
            starred = name;
        } else if (!*pattern && (!*name || (*name == '/' && (flags & FNM_LEADING_DIR)))) {
            return 0;
        } else if (*name && (pattern = match_one(pattern, *name, flags))) {
            name++;
        } else if (starred && *starred && (*starred != '/' || !(flags & FNM_PATHNAME))) {
            pattern = after_star;
            name = ++starred;
        } else {
            return FNM_NOMATCH;
        }
    }
}
