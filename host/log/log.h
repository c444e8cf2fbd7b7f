// The log. Any thread may write to it, and never waits for a terminal. Writing changes nothing that
// a game can see, so managers hold it const; a NULL log takes nothing.
#pragma once

#include "core/error.h"

#include <stdatomic.h>

#define LOG_MAX_MESSAGE 4096 // Bytes. The rest is cut.
#define LOG_RECENT_LINES 512

typedef enum { LOG_TRACE, LOG_DEBUG, LOG_INFO, LOG_WARN, LOG_ERROR, LOG_OFF } LogLevel;

// Where lines go, and what stands before each. All are on at first.
typedef enum {
    LOG_CONSOLE, // Standard error.
    LOG_FILE,    // Once log_open_file has named one.
    LOG_OVERLAY, // log_recent.
    LOG_TIMESTAMPS,
    LOG_MODULES,
    LOG_SWITCH_COUNT
} LogSwitch;

extern const char *const log_level_names[];  // By level, then NULL.
extern const char *const log_switch_names[]; // By switch, then NULL.

typedef struct Log {
    atomic_int level;  // Lines below this LogLevel are skipped.
    atomic_bool muted; // All lines are skipped, as the step that writes them has run before.
    struct LogSinks *sinks;
} Log;

typedef struct {
    double seconds; // Since the log was made.
    LogLevel level;
    uint32_t repeats; // How many more times it came.
    char module[24], text[400];
} LogLine;

// The newest log writes out what it still holds if the process crashes.
Log *log_create(LogLevel level, Error *err);
void log_destroy(Log *log); // Flushes.

// A message of several lines is logged line by line.
void log_write(const Log *log, LogLevel level, const char *module, const char *format, ...)
    PRINTF_LIKE(4, 5);
// Waits until every line is out, so that what goes to standard error next comes after them. It
// gives up on a terminal that takes nothing for some seconds.
void log_flush(const Log *log);

void log_set_level(Log *log, LogLevel level);
void log_set_switch(Log *log, LogSwitch which, bool on);
// Appends to this file from now on. One that passes `limit` bytes starts afresh; 0 is no limit.
bool log_open_file(Log *log, const char *path, uint64_t limit, Error *err);
void log_close_file(Log *log);

bool log_switch(const Log *log, LogSwitch which);
bool log_has_file(const Log *log);
uint64_t log_dropped(const Log *log); // Lines that the console or the file could not take.
// Copies the overlay's newest lines, oldest first. Returns how many.
size_t log_recent(const Log *log, LogLine *out, size_t most);
// Rises with each message, so a copy of the recent lines is good until it does.
uint64_t log_revision(const Log *log);
// Writes the recent lines to a new file, whichever sinks are on.
bool log_save_recent(const Log *log, const char *path, Error *err);

static inline LogLevel log_level(const Log *log) {
    return (LogLevel)atomic_load_explicit(&log->level, memory_order_relaxed);
}

static inline bool log_enabled(const Log *log, LogLevel level) {
    return log && level >= log_level(log) && !log->muted;
}

// A skipped line does not evaluate its arguments: LOG(log, LOG_WARN, "pak", "no %s", name).
#define LOG(log, level, ...)                                                                       \
    (log_enabled(log, level) ? log_write(log, level, __VA_ARGS__) : (void)0)
