// What the unit tests take from POSIX, as far as Windows has it. A test that calls for more is
// skipped there. The build puts this before every test's file.
#pragma once

#include <stddef.h>

int setenv(const char *name, const char *value, int overwrite);

struct mallinfo2 {
    size_t uordblks, hblkhd;
};
struct mallinfo2 mallinfo2(void);

// Each of these skips the test.
int posix_skip(int unused, ...);
#define fork() posix_skip(0)
#define pipe(...) posix_skip(0, __VA_ARGS__)
#define kill(...) posix_skip(__VA_ARGS__)
#define waitpid(...) posix_skip(__VA_ARGS__)
#define symlink(...) posix_skip(0, __VA_ARGS__)
#define getrlimit(...) posix_skip(__VA_ARGS__)
#define setrlimit(...) posix_skip(__VA_ARGS__)
