#include "physics/task_pool.h"

#include "physics/physics.h"
#include "physics/solver_memory.h"
#include "platform/thread.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    MAX_TASKS = 4 * PHYSICS_MAX_THREADS, // Unfinished at once: one a thread, and a few more.
    SLICES_A_THREAD = 4,
    SPINS = 100000, // About as long as the gaps within a step, in which sleeping would cost more.
};

struct Task {
    TaskRange *run;
    void *context;
    int count, slice;
    int taken, done; // Items.
    bool in_use;
    Task *next; // In the queue.
};

typedef struct {
    TaskPool *pool;
    OsThread *thread;
    uint32_t index;
} Helper;

struct TaskPool {
    OsMonitor *monitor; // Guards all else.
    Task tasks[MAX_TASKS];
    Task *queue; // Those with items left to take.
    Helper helpers[PHYSICS_MAX_THREADS];
    int threads;
    Region *region;
    bool closing;
    atomic_uint news; // Rises whenever a waiting thread should look again.
};

static void announce(TaskPool *pool) {
    atomic_fetch_add_explicit(&pool->news, 1, memory_order_relaxed);
    os_monitor_wake_all(pool->monitor);
}

static void await_news(TaskPool *pool) {
    unsigned seen = atomic_load_explicit(&pool->news, memory_order_relaxed);
    os_monitor_leave(pool->monitor);
    for (int i = 0; i < SPINS; i++)
        if (atomic_load_explicit(&pool->news, memory_order_relaxed) != seen) break;
    os_monitor_enter(pool->monitor);
    if (atomic_load_explicit(&pool->news, memory_order_relaxed) == seen)
        os_monitor_wait(pool->monitor);
}

static void work_or_wait(TaskPool *pool, uint32_t thread) {
    Task *task = pool->queue;
    if (!task) {
        await_news(pool);
        return;
    }
    int start = task->taken, end = MIN(start + task->slice, task->count);
    task->taken = end;
    if (end == task->count) pool->queue = task->next;
    os_monitor_leave(pool->monitor);
    task->run(start, end, thread, task->context);
    os_monitor_enter(pool->monitor);
    task->done += end - start;
    if (task->done == task->count) announce(pool);
}

static void help(void *context) {
    const Helper *helper = context;
    TaskPool *pool = helper->pool;
    solver_memory_use(pool->region);
    os_monitor_enter(pool->monitor);
    while (!pool->closing) work_or_wait(pool, helper->index);
    os_monitor_leave(pool->monitor);
}

TaskPool *task_pool_create(int threads, Region *region) {
    TaskPool *pool = calloc(1, sizeof *pool);
    if (!pool) return NULL;
    pool->monitor = os_monitor_create();
    if (!pool->monitor) {
        free(pool);
        return NULL;
    }
    pool->threads = threads;
    pool->region = region;
    // A helper that cannot start leaves its share to the others.
    for (int i = 1; i < threads; i++) {
        pool->helpers[i] = (Helper){.pool = pool, .index = (uint32_t)i};
        pool->helpers[i].thread = os_thread_start(help, &pool->helpers[i]);
    }
    return pool;
}

void task_pool_destroy(TaskPool *pool) {
    if (!pool) return;
    os_monitor_enter(pool->monitor);
    pool->closing = true;
    announce(pool);
    os_monitor_leave(pool->monitor);
    for (int i = 1; i < pool->threads; i++)
        if (pool->helpers[i].thread) os_thread_join(pool->helpers[i].thread);
    os_monitor_destroy(pool->monitor);
    free(pool);
}

Task *task_pool_start(TaskPool *pool, TaskRange *run, int count, int least, void *context) {
    os_monitor_enter(pool->monitor);
    Task *task = pool->tasks;
    while (task->in_use) task++;
    assert(task < pool->tasks + MAX_TASKS - 1);
    int share = count / (pool->threads * SLICES_A_THREAD) + 1;
    *task = (Task){run, context, count, MAX(least, share), .in_use = true};
    if (count > 0) {
        Task **last = &pool->queue;
        while (*last) last = &(*last)->next;
        *last = task;
        announce(pool);
    }
    os_monitor_leave(pool->monitor);
    return task;
}

void task_pool_finish(TaskPool *pool, Task *task) {
    os_monitor_enter(pool->monitor);
    while (task->done < task->count) work_or_wait(pool, 0);
    task->in_use = false;
    os_monitor_leave(pool->monitor);
}
