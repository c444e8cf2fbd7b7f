#include "core/log.h"

#include "core/os/clock.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const char *const log_level_names[] = {"trace", "debug", "info", "warn", "error", "off", NULL};

typedef struct LogSinks {
    double started;
} LogSinks;

Log *log_create(LogLevel level, Error *err) {
    Log *log = calloc(1, sizeof *log);
    if (log) log->sinks = calloc(1, sizeof *log->sinks);
    if (!log || !log->sinks) {
        free(log);
        error_out_of_memory(err);
        return NULL;
    }
    log->level = level;
    log->sinks->started = os_seconds();
    return log;
}

void log_destroy(Log *log) {
    if (!log) return;
    free(log->sinks);
    free(log);
}

void log_set_level(Log *log, LogLevel level) { log->level = level; }

void log_write(const Log *log, LogLevel level, const char *module, const char *format, ...) {
    char text[2048];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    // Text from a game stays text: no escape sequence reaches the terminal.
    for (char *c = text; *c; c++)
        if ((unsigned char)*c < ' ' && *c != '\n' && *c != '\t') *c = '?';
    fprintf(stderr, "%8.3f %-5s %s: %s\n", os_seconds() - log->sinks->started,
            log_level_names[level], module, text);
}
