// Runs background jobs, each in a Lua VM of its own. It lies outside the simulation, which only
// says what it is waiting for, and learns of the end through the tick's record. So after a restore
// a job that is wanted again simply starts again.
#pragma once

#include "vm/vm.h"

#define JOBS_AT_ONCE 8

typedef struct JobPool JobPool;

// A request is a u64 key, the sized names of a module and its function, and an encoded table that
// holds the data. A RECORD_JOB is the key, the sized text that the job printed, a byte that is 1
// for success, and then an encoded table that holds the result, or else the message.

// Call it once in a live tick. Starts the requests that are new, drops the jobs that are no longer
// among them, does a tick's share of work if there are no threads, and records the ends.
void job_pool_follow(lua_State *L, const Bytes *requests, size_t count);
void job_pool_destroy(JobPool *pool);
