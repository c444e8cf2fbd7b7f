#include "platform/workers.h"

#include "platform/thread.h"

#include <stdlib.h>

enum { MAX_THREADS = 8 };
enum { JOB_QUEUED = 1, JOB_RUNNING, JOB_DONE };

struct Workers {
    OsMonitor *monitor; // Guards the queue and `closing`.
    Job *first, *last;
    bool closing;
    int wanted, started;
    OsThread *threads[MAX_THREADS];
};

// Takes a queued job out of the queue. The monitor is held.
static void unlink_job(Workers *workers, Job *job) {
    Job *before = NULL;
    for (Job *other = workers->first; other != job; other = other->next) before = other;
    *(before ? &before->next : &workers->first) = job->next;
    if (workers->last == job) workers->last = before;
}

// The monitor is held on entry and on return.
static void run_queued(Workers *workers, Job *job) {
    unlink_job(workers, job);
    job->state = JOB_RUNNING;
    os_monitor_leave(workers->monitor);
    job->run(job);
    os_monitor_enter(workers->monitor);
    job->state = JOB_DONE;
    os_monitor_wake_all(workers->monitor);
}

static void serve(void *context) {
    Workers *workers = context;
    os_monitor_enter(workers->monitor);
    while (workers->first || !workers->closing) {
        if (workers->first)
            run_queued(workers, workers->first);
        else
            os_monitor_wait(workers->monitor);
    }
    os_monitor_leave(workers->monitor);
}

Workers *workers_create(int count, Error *err) {
    Workers *workers = calloc(1, sizeof *workers);
    if (workers) workers->monitor = os_monitor_create();
    if (!workers || !workers->monitor) {
        free(workers);
        error_out_of_memory(err);
        return NULL;
    }
    if (count == 0) count = os_processor_count() - 1;
    workers->wanted = CLAMP(count, 1, MAX_THREADS);
    return workers;
}

void workers_destroy(Workers *workers) {
    if (!workers) return;
    os_monitor_enter(workers->monitor);
    workers->closing = true;
    os_monitor_wake_all(workers->monitor);
    os_monitor_leave(workers->monitor);
    for (int i = 0; i < workers->started; i++) os_thread_join(workers->threads[i]);
    os_monitor_destroy(workers->monitor);
    free(workers);
}

void workers_submit(Workers *workers, Job *job) {
    os_monitor_enter(workers->monitor);
    job->next = NULL;
    job->state = JOB_QUEUED;
    *(workers->last ? &workers->last->next : &workers->first) = job;
    workers->last = job;
    if (workers->started < workers->wanted) {
        workers->threads[workers->started] = os_thread_start(serve, workers);
        if (workers->threads[workers->started]) workers->started++;
    }
    if (workers->started == 0) run_queued(workers, job);
    os_monitor_wake_all(workers->monitor);
    os_monitor_leave(workers->monitor);
}

bool workers_done(const Job *job) { return job->state == JOB_DONE; }

void workers_wait(Workers *workers, Job *job) {
    os_monitor_enter(workers->monitor);
    if (job->state == JOB_QUEUED) run_queued(workers, job);
    while (job->state == JOB_RUNNING) os_monitor_wait(workers->monitor);
    os_monitor_leave(workers->monitor);
}

bool workers_cancel(Workers *workers, Job *job) {
    os_monitor_enter(workers->monitor);
    bool queued = job->state == JOB_QUEUED;
    if (queued) {
        unlink_job(workers, job);
        job->state = JOB_DONE;
    }
    while (job->state == JOB_RUNNING) os_monitor_wait(workers->monitor);
    os_monitor_leave(workers->monitor);
    return queued;
}
