#include "platform/desktop/system.h"

#include "platform/drag.h"
#include "platform/thread.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

int os_processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return (int)MAX(count, 1);
}

// The window manager drags, and the program runs on.
void os_while_dragged(void (*step)(void *context), void *context) { (void)step, (void)context; }

bool system_start_deaf_thread(pthread_t *thread, void *(*run)(void *context), void *context) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(thread, NULL, run, context) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

int system_open_to_append(const char *path) {
    return open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, 0666);
}

bool system_wait_for_room(int descriptor, int milliseconds) {
    return poll(&(struct pollfd){descriptor, POLLOUT}, 1, milliseconds) != 0;
}
