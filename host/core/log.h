// The log. Any thread may write to it. Writing changes nothing that a game can see, so managers
// hold it const; a NULL log takes nothing.
#pragma once

#include "core/error.h"

typedef enum { LOG_TRACE, LOG_DEBUG, LOG_INFO, LOG_WARN, LOG_ERROR, LOG_OFF } LogLevel;

extern const char *const log_level_names[]; // By level, then NULL.

typedef struct Log {
    LogLevel level; // Lines below it are skipped.
    struct LogSinks *sinks;
} Log;

Log *log_create(LogLevel level, Error *err);
void log_destroy(Log *log);
void log_set_level(Log *log, LogLevel level);
void log_write(const Log *log, LogLevel level, const char *module, const char *format, ...)
    PRINTF_LIKE(4, 5);

static inline bool log_enabled(const Log *log, LogLevel level) {
    return log && level >= log->level;
}

// A skipped line does not evaluate its arguments: LOG(log, LOG_WARN, "pak", "no %s", name).
#define LOG(log, level, ...)                                                                       \
    (log_enabled(log, level) ? log_write(log, level, __VA_ARGS__) : (void)0)
