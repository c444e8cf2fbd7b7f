// Threads for the solver's parallel loops. Unlike platform/workers.h, the thread that waits takes
// on any queued work, which the solver's tasks need: they wait for each other.
#pragma once

#include "core/region.h"

typedef struct TaskPool TaskPool;
typedef struct Task Task;
// Handles the items from `start` up to `end`. `thread` is 0 for the thread that owns the pool.
typedef void TaskRange(int start, int end, uint32_t thread, void *context);

// `threads` counts the caller. The pool is on the C heap; `region` is where the solver allocates
// on its threads. NULL on failure.
TaskPool *task_pool_create(int threads, Region *region);
void task_pool_destroy(TaskPool *pool);
// Tasks are taken in the order given, in slices of at least `least` items.
Task *task_pool_start(TaskPool *pool, TaskRange *run, int count, int least, void *context);
void task_pool_finish(TaskPool *pool, Task *task);
