// Why a game stopped, in the parts that the error screen shows. A zeroed Failure is empty.
#pragma once

#include "core/buffer.h"

#include <stdio.h>

typedef struct {
    Buffer message;   // "file:line: cause".
    Buffer traceback; // One call a line, the innermost first.
    Buffer locals;    // One "name = value" a line.
    Buffer file;      // The game's script that was running, if any.
    int line;
} Failure;

void failure_free(Failure *failure);
// Makes it a failure that has a message and nothing else. Returns false.
bool failure_set(Failure *failure, const char *format, ...) PRINTF_LIKE(2, 3);
bool failure_copy(Failure *failure, const Failure *from); // Returns false.
// Prints the message and the traceback, with `indent` before each line.
void failure_print(const Failure *failure, FILE *out, const char *indent);
