#include "platform/thread.h"

#include <pthread.h>
#include <stdlib.h>

struct OsThread {
    pthread_t id;
    void (*run)(void *context);
    void *context;
};

struct OsMonitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
};

static void *enter_thread(void *argument) {
    OsThread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

OsThread *os_thread_start(void (*run)(void *context), void *context) {
    OsThread *thread = malloc(sizeof *thread);
    if (!thread) return NULL;
    *thread = (OsThread){.run = run, .context = context};
    if (pthread_create(&thread->id, NULL, enter_thread, thread) == 0) return thread;
    free(thread);
    return NULL;
}

void os_thread_join(OsThread *thread) {
    if (!thread) return;
    pthread_join(thread->id, NULL);
    free(thread);
}

OsMonitor *os_monitor_create(void) {
    OsMonitor *monitor = malloc(sizeof *monitor);
    if (!monitor) return NULL;
    pthread_mutex_init(&monitor->lock, NULL);
    pthread_cond_init(&monitor->changed, NULL);
    return monitor;
}

void os_monitor_destroy(OsMonitor *monitor) {
    if (!monitor) return;
    pthread_mutex_destroy(&monitor->lock);
    pthread_cond_destroy(&monitor->changed);
    free(monitor);
}

void os_monitor_enter(OsMonitor *monitor) { pthread_mutex_lock(&monitor->lock); }
void os_monitor_leave(OsMonitor *monitor) { pthread_mutex_unlock(&monitor->lock); }
void os_monitor_wait(OsMonitor *monitor) { pthread_cond_wait(&monitor->changed, &monitor->lock); }
void os_monitor_wake_all(OsMonitor *monitor) { pthread_cond_broadcast(&monitor->changed); }
