// What the C library of Windows lacks. The build puts this before every C file.
#pragma once

#include <stddef.h>

void *memmem(const void *bytes, size_t size, const void *part, size_t part_size);
char *strcasestr(const char *text, const char *part);
char *stpcpy(char *out, const char *text);
