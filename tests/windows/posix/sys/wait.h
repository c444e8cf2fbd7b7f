// See posix.h.
#pragma once

enum { SIGKILL = 9 };
#define WIFSIGNALED(status) (status)
#define WTERMSIG(status) (status)
#define WIFEXITED(status) (status)
#define WEXITSTATUS(status) (status)
