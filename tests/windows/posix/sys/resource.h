// See posix.h.
#pragma once

enum { SIGXFSZ = 25 };
enum { RLIMIT_CORE, RLIMIT_FSIZE, RLIMIT_NOFILE };
struct rlimit {
    unsigned long rlim_cur, rlim_max;
};
