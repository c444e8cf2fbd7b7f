// The outcome of each case: printed as it comes, and kept for a JUnit file.
#pragma once

#include "core/error.h"
#include "core/failure.h"

// A zeroed one is empty.
typedef struct {
    int passed, failed, skipped;
    Buffer junit_cases;
} Results;

typedef struct {
    const char *file, *name;
    double seconds;
    const Failure *failure;  // NULL if it did not fail.
    const char *skip_reason; // NULL if it was not skipped.
} CaseResult;

void results_add(Results *results, const CaseResult *result);
bool results_write_junit(const Results *results, const char *path, Error *err);
void results_free(Results *results);
