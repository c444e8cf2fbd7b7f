// POSIX's wildcards, with GNU's two further flags.
#pragma once

enum { FNM_PATHNAME = 1, FNM_LEADING_DIR = 8, FNM_CASEFOLD = 16 };
enum { FNM_NOMATCH = 1 };

int fnmatch(const char *pattern, const char *name, int flags);
