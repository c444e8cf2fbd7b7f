// A page has one thread, one user, no signals, and no files that change behind its back.
#include "platform/clock.h"
#include "platform/crash.h"
#include "platform/memory.h"
#include "platform/preload.h"
#include "platform/program.h"
#include "platform/signals.h"
#include "platform/thread.h"
#include "platform/user.h"
#include "platform/watch.h"
#include "platform/web/page.h"

#include <emscripten.h>
#include <malloc.h>
#include <stdio.h>
#include <time.h>

// Clocks

double os_seconds(void) { return emscripten_get_now() / 1000; }
double os_cpu_seconds(void) { return os_seconds() - page_waited_seconds(); }
double os_thread_cpu_seconds(void) { return os_cpu_seconds(); }

double os_unix_time(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// Its callers wait for other threads, and there are none.
void os_sleep(double seconds) { (void)seconds; }

uint64_t os_random_seed(void) {
    uint64_t seed = 0;
    for (int i = 0; i < 4; i++) seed = seed << 16 | (uint16_t)(emscripten_random() * 65536);
    return seed;
}

// Memory grows, and is never given back.

size_t os_memory_in_use(void) { return mallinfo().uordblks; }
void os_memory_trim(void) {}
void os_memory_expect(void *start, size_t size) { (void)start, (void)size; }
void os_memory_discard(void *start, size_t size) { (void)start, (void)size; }

// Threads. Work that gets none is done in place.

int os_processor_count(void) { return 1; }
OsThread *os_thread_start(void (*run)(void *context), void *context) {
    (void)run, (void)context;
    return NULL;
}
void os_thread_join(OsThread *thread) { (void)thread; }

OsMonitor *os_monitor_create(void) { return malloc(1); }
void os_monitor_destroy(OsMonitor *monitor) { free(monitor); }
void os_monitor_enter(OsMonitor *monitor) { (void)monitor; }
void os_monitor_leave(OsMonitor *monitor) { (void)monitor; }
void os_monitor_wait(OsMonitor *monitor) { (void)monitor; }
void os_monitor_wake_all(OsMonitor *monitor) { (void)monitor; }

// Endings. The log is written at once, so a crash leaves nothing to rescue.

const bool os_hears_while_busy = false;
void os_catch_interrupts(void) {}
bool os_interrupted(void) { return false; }
void os_die(const char *message) { page_fail(message); }
void os_crash_guard(void (*rescue)(void *context), void *context) { (void)rescue, (void)context; }
void os_crash_unguard(const void *context) { (void)context; }

// The user and their files

bool os_has_terminal(void) { return false; }
unsigned long os_user_number(void) { return 0; }
bool os_make_private_folder(const char *path, Error *err) { return os_make_folders(path, err); }

void os_user_offer_folder(const char *path, char out[OS_PATH_MAX]) {
    page_offer_folder(path);
    snprintf(out, OS_PATH_MAX, "the report that you can download below.");
}

// storage.js keeps what lies there.
bool os_user_data_folder(char out[OS_PATH_MAX], Error *err) {
    return os_join_path("/saves", "", out, err);
}

float os_preload(const char *path, uint64_t offset, uint64_t size) {
    return (float)page_preload(path, (double)offset, (double)size);
}

OsWatch *os_watch_create(const OsWatchDesc *desc, Error *err) {
    (void)desc;
    error_set(err, "files cannot be watched in a browser");
    return NULL;
}
void os_watch_destroy(OsWatch *watch) { (void)watch; }
bool os_watch_add(OsWatch *watch, const char *path, Error *err) {
    (void)watch, (void)path, (void)err;
    return true;
}
bool os_watch_take(OsWatch *watch, OsListing *out) {
    (void)watch, (void)out;
    return false;
}
