// The Lua VM of one background job. It shares nothing with the game but the mounted files.
#pragma once

#include "vm/vm.h"

typedef struct JobMachine JobMachine;

// See api/job/pool.h for the request, which is copied. NULL on failure.
JobMachine *job_machine_create(const Vm *game, Bytes request, Error *err);
void job_machine_destroy(JobMachine *machine);

// Runs it until it ends, or pauses it after about so many steps or seconds. Any one thread.
void job_machine_run(JobMachine *machine, int64_t steps, double seconds);
// These two are for any thread.
bool job_machine_has_ended(const JobMachine *machine);
void job_machine_cancel(JobMachine *machine); // It soon ends with an error.

// Adds the RECORD_JOB of one that has ended.
void job_machine_record(const JobMachine *machine, TickRecord *record);
