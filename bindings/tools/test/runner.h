// Runs the cases of a game's test files, each in a fresh simulation.
#pragma once

#include "sim/simulation.h"
#include "tools/test/results.h"

typedef struct {
    Origin origin;
    const char *filter; // Only cases whose "file: name" holds it. NULL: all.
    bool update_references;
    bool compare_draw;  // Runs each case with and without `draw`, and fails it if they differ.
    int check_rollback; // Ticks to go back after each one. 0: none.
} RunnerDesc;

// The game's save folder must be one to throw away: it is emptied before each case.
void runner_run_file(Simulation *sim, const RunnerDesc *desc, const char *file, Results *results);
