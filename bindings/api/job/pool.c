#include "api/job/pool.h"

#include "api/job/machine.h"
#include "platform/clock.h"
#include "platform/thread.h"

#include <string.h>

// A tick's share for all jobs, without threads. A run that does not follow the clock counts steps,
// so that its jobs always end on the same tick.
#define SLICE_SECONDS 0.005
enum { SLICE_STEPS = 2000000 };

typedef struct {
    uint64_t key;
    JobMachine *machine;
    OsThread *thread; // NULL: it runs in slices.
} RunningJob;

struct JobPool {
    RunningJob jobs[JOBS_AT_ONCE];
    size_t count;
};

static uint64_t key_of(Bytes request) {
    Reader reader = reader_of(request);
    return reader_u64(&reader);
}

static void drop(JobPool *pool, size_t place) {
    RunningJob *job = &pool->jobs[place];
    job_machine_cancel(job->machine);
    os_thread_join(job->thread);
    job_machine_destroy(job->machine);
    memmove(job, job + 1, (--pool->count - place) * sizeof *job);
}

void job_pool_destroy(JobPool *pool) {
    while (pool && pool->count > 0) drop(pool, pool->count - 1);
    free(pool);
}

static void drop_unwanted(JobPool *pool, const Bytes *requests, size_t count) {
    for (size_t place = pool->count; place-- > 0;) {
        size_t i = 0;
        while (i < count && key_of(requests[i]) != pool->jobs[place].key) i++;
        if (i == count) drop(pool, place);
    }
}

static void run_on_thread(void *machine) {
    while (!job_machine_has_ended(machine)) job_machine_run(machine, INT64_MAX, INFINITY);
}

static bool start(JobPool *pool, const Vm *game, Bytes request, bool threads, Error *err) {
    RunningJob job = {key_of(request)};
    for (size_t place = 0; place < pool->count; place++)
        if (pool->jobs[place].key == job.key) return true;
    job.machine = job_machine_create(game, request, err);
    if (!job.machine) return false;
    if (threads) job.thread = os_thread_start(run_on_thread, job.machine);
    pool->jobs[pool->count++] = job;
    return true;
}

void job_pool_follow(lua_State *L, const Bytes *requests, size_t count) {
    const Vm *game = vm_of(L);
    const Host *host = api_host(L);
    if (!game->monitor->jobs && count > 0 && !(game->monitor->jobs = calloc(1, sizeof(JobPool))))
        api_fail(L, "not enough memory");
    JobPool *pool = game->monitor->jobs;
    if (!pool) return;
    bool counts_steps = host->desc.headless && host->desc.fast;
    drop_unwanted(pool, requests, count);
    Error err;
    for (size_t i = 0; i < count; i++)
        if (!start(pool, game, requests[i], !counts_steps, &err)) api_raise(L, &err);
    Watchdog paused = watchdog_pause(&game->monitor->watchdog); // Slices have their own limit.
    for (size_t place = 0; place < pool->count;) {
        const RunningJob *job = &pool->jobs[place];
        if (!job->thread)
            job_machine_run(job->machine, counts_steps ? SLICE_STEPS / (int64_t)count : INT64_MAX,
                            counts_steps ? INFINITY : SLICE_SECONDS / (double)count);
        if (job_machine_has_ended(job->machine)) {
            job_machine_record(job->machine, &host->inbox->record);
            drop(pool, place);
        } else {
            place++;
        }
    }
    watchdog_resume(&game->monitor->watchdog, &paused);
}
