// Threads for work that must not stall a frame. They start with the first job.
#pragma once

#include "core/error.h"

// The caller owns a job, usually as the first member of a larger struct, and keeps it in place
// until it is done.
typedef struct Job {
    void (*run)(struct Job *job);
    struct Job *next;
    _Atomic int state;
} Job;

typedef struct Workers Workers;

// `count` 0: one fewer than the processors, and at least one.
Workers *workers_create(int count, Error *err);
// Finishes every job first.
void workers_destroy(Workers *workers);
// Jobs start in the order given. If no thread can start, the job runs before this returns.
void workers_submit(Workers *workers, Job *job);
// Once true, all that the job wrote is visible to the caller.
bool workers_done(const Job *job);
// Returns when the job is done, running it here if no thread has taken it.
void workers_wait(Workers *workers, Job *job);
// Takes back a job that has not started and returns true, or else waits for it.
bool workers_cancel(Workers *workers, Job *job);
