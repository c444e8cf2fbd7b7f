#include "log/log.h"

#include "core/plain.h"
#include "core/text.h"
#include "platform/clock.h"
#include "platform/crash.h"
#include "platform/file.h"
#include "platform/outlet.h"
#include "platform/thread.h"

#include <stdio.h>

#define FOLD_SECONDS 1.0 // While a message keeps repeating, its count is told this often.
#define LONGEST_PREFIX 64

const char *const log_level_names[] = {"trace", "debug", "info", "warn", "error", "off", NULL};
const char *const log_switch_names[] = {"console",    "file",    "overlay",
                                        "timestamps", "modules", NULL};

typedef struct {
    LogLine line;
    bool in_overlay;
} Recent;

typedef struct LogSinks {
    OsMonitor *lock; // Over all the rest. Never held while waiting for a terminal.
    double started;
    bool off[LOG_SWITCH_COUNT];
    OsOutlet *console, *file;
    uint64_t revision, dropped_by_closed_files;

    LogLine last; // The latest message, but for its text. `repeats` have not been told yet.
    char last_text[LOG_MAX_MESSAGE];
    size_t last_line_count;

    uint64_t recent_count;
    Recent recent[LOG_RECENT_LINES]; // A ring.
} LogSinks;

// Outlets

static void send_line(LogSinks *sinks, const LogLine *head, Bytes text) {
    char time[24] = "", line[LONGEST_PREFIX + LOG_MAX_MESSAGE];
    if (!sinks->off[LOG_TIMESTAMPS]) {
        // Whole numbers are quicker to format, and take no memory in a crash.
        long long milliseconds = (long long)(head->seconds * 1000);
        snprintf(time, sizeof time, "%4lld.%03lld ", milliseconds / 1000, milliseconds % 1000);
    }
    bool named = !sinks->off[LOG_MODULES];
    int size = snprintf(line, sizeof line, "%s%-5s %s%s%.*s\n", time, log_level_names[head->level],
                        named ? head->module : "", named ? ": " : "", (int)text.size, text.data);
    Bytes bytes = {(const uint8_t *)line, (size_t)size};
    if (!sinks->off[LOG_CONSOLE]) os_outlet_put(sinks->console, bytes);
    if (!sinks->off[LOG_FILE] && sinks->file) os_outlet_put(sinks->file, bytes);
}

static void tell_repeats(LogSinks *sinks) {
    uint32_t repeats = sinks->last.repeats;
    if (repeats == 0) return;
    char text[48];
    snprintf(text, sizeof text, "(repeated %u more time%s)", repeats, repeats > 1 ? "s" : "");
    sinks->last.repeats = 0;
    sinks->last.seconds = os_seconds() - sinks->started;
    send_line(sinks, &sinks->last, text_bytes(text));
}

// It takes no lock: the thread that crashed may hold it.
static void rescue(void *context) {
    LogSinks *sinks = context;
    if (sinks->file) os_outlet_rescue(sinks->file);
    os_outlet_rescue(sinks->console);
    tell_repeats(sinks);
}

Log *log_create(LogLevel level, Error *err) {
    Log *log = calloc(1, sizeof *log);
    LogSinks *sinks = calloc(1, sizeof *sinks);
    OsMonitor *lock = os_monitor_create();
    OsOutlet *console = os_outlet_of_stderr();
    if (!log || !sinks || !lock || !console) {
        os_outlet_close(console);
        os_monitor_destroy(lock);
        free(sinks);
        free(log);
        return NULL_OUT_OF_MEMORY(err);
    }
    sinks->lock = lock;
    sinks->console = console;
    sinks->started = os_seconds();
    log->sinks = sinks;
    log_set_level(log, level);
    os_crash_guard(rescue, sinks);
    return log;
}

void log_destroy(Log *log) {
    if (!log) return;
    LogSinks *sinks = log->sinks;
    tell_repeats(sinks);
    os_crash_unguard(sinks);
    os_outlet_close(sinks->file);
    os_outlet_close(sinks->console);
    os_monitor_destroy(sinks->lock);
    free(sinks);
    free(log);
}

// Writing

static Recent *recent_at(LogSinks *sinks, uint64_t number) {
    return &sinks->recent[number % LOG_RECENT_LINES];
}

static void keep_line(LogSinks *sinks, Bytes text) {
    Recent *recent = recent_at(sinks, sinks->recent_count++);
    *recent = (Recent){sinks->last, !sinks->off[LOG_OVERLAY]};
    memcpy(recent->line.text, text.data, utf8_start(text, sizeof recent->line.text - 1));
}

static bool is_repeat(const LogSinks *sinks, const LogLine *head, const char *text) {
    return sinks->last_line_count > 0 && sinks->last.level == head->level &&
           strcmp(sinks->last.module, head->module) == 0 && strcmp(sinks->last_text, text) == 0;
}

static void fold(LogSinks *sinks, double seconds) {
    for (size_t i = 1; i <= MIN(sinks->last_line_count, LOG_RECENT_LINES); i++)
        recent_at(sinks, sinks->recent_count - i)->line.repeats++;
    sinks->last.repeats++;
    if (seconds - sinks->last.seconds >= FOLD_SECONDS) tell_repeats(sinks);
}

static void add_message(LogSinks *sinks, const LogLine *head, const char *text) {
    tell_repeats(sinks);
    sinks->last = *head;
    sinks->last_line_count = 0;
    memcpy(sinks->last_text, text, strlen(text) + 1);
    Bytes rest = text_bytes(*text ? text : "\n"), line;
    for (; text_next_line(&rest, &line); sinks->last_line_count++) {
        keep_line(sinks, line);
        send_line(sinks, head, line);
    }
}

void log_write(const Log *log, LogLevel level, const char *module, const char *format, ...) {
    if (!log) return;
    char text[LOG_MAX_MESSAGE];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    plain_rewrite(text, "\n\t");
    LogLine head = {.level = level};
    memcpy(head.module, module, strnlen(module, sizeof head.module - 1));
    plain_rewrite(head.module, "");

    LogSinks *sinks = log->sinks;
    os_monitor_enter(sinks->lock);
    head.seconds = os_seconds() - sinks->started;
    sinks->revision++;
    if (is_repeat(sinks, &head, text))
        fold(sinks, head.seconds);
    else
        add_message(sinks, &head, text);
    os_monitor_leave(sinks->lock);
}

// Switches

// Takes the lock, and ends the run of repeats: what comes next may go elsewhere, or look different.
static LogSinks *enter_between_messages(const Log *log) {
    LogSinks *sinks = log->sinks;
    os_monitor_enter(sinks->lock);
    tell_repeats(sinks);
    sinks->last_line_count = 0;
    return sinks;
}

void log_flush(const Log *log) {
    if (!log) return;
    LogSinks *sinks = enter_between_messages(log);
    os_monitor_leave(sinks->lock);
    os_outlet_drain(sinks->console);
}

void log_set_level(Log *log, LogLevel level) {
    atomic_store_explicit(&log->level, (int)level, memory_order_relaxed);
}

void log_set_switch(Log *log, LogSwitch which, bool on) {
    if (log_switch(log, which) == on) return;
    LogSinks *sinks = enter_between_messages(log);
    sinks->off[which] = !on;
    os_monitor_leave(sinks->lock);
}

static void replace_file(Log *log, OsOutlet *file) {
    LogSinks *sinks = enter_between_messages(log);
    OsOutlet *old = sinks->file;
    if (old) sinks->dropped_by_closed_files += os_outlet_dropped(old);
    sinks->file = file;
    os_monitor_leave(sinks->lock);
    os_outlet_close(old);
}

bool log_open_file(Log *log, const char *path, uint64_t limit, Error *err) {
    OsOutlet *file = os_outlet_open(path, limit, err);
    if (file) replace_file(log, file);
    return file != NULL;
}

void log_close_file(Log *log) { replace_file(log, NULL); }

// Reading

typedef struct {
    bool off[LOG_SWITCH_COUNT], has_file;
    uint64_t dropped, revision;
} Status;

static Status status_of(const Log *log) {
    LogSinks *sinks = log->sinks;
    os_monitor_enter(sinks->lock);
    Status status = {.has_file = sinks->file != NULL, .revision = sinks->revision};
    memcpy(status.off, sinks->off, sizeof status.off);
    status.dropped = sinks->dropped_by_closed_files + os_outlet_dropped(sinks->console) +
                     (sinks->file ? os_outlet_dropped(sinks->file) : 0);
    os_monitor_leave(sinks->lock);
    return status;
}

bool log_switch(const Log *log, LogSwitch which) { return !status_of(log).off[which]; }
bool log_has_file(const Log *log) { return status_of(log).has_file; }
uint64_t log_dropped(const Log *log) { return status_of(log).dropped; }
uint64_t log_revision(const Log *log) { return status_of(log).revision; }

static uint64_t oldest_recent(const LogSinks *sinks) {
    return sinks->recent_count - MIN(sinks->recent_count, LOG_RECENT_LINES);
}

size_t log_recent(const Log *log, LogLine *out, size_t most) {
    LogSinks *sinks = log->sinks;
    os_monitor_enter(sinks->lock);
    uint64_t at = sinks->recent_count;
    size_t count = 0;
    while (at > oldest_recent(sinks) && count < most) count += recent_at(sinks, --at)->in_overlay;
    for (; at < sinks->recent_count; at++)
        if (recent_at(sinks, at)->in_overlay) *out++ = recent_at(sinks, at)->line;
    os_monitor_leave(sinks->lock);
    return count;
}

bool log_save_recent(const Log *log, const char *path, Error *err) {
    LogSinks *sinks = log->sinks;
    Buffer text = {0};
    os_monitor_enter(sinks->lock);
    for (uint64_t at = oldest_recent(sinks); at < sinks->recent_count; at++) {
        const LogLine *line = &recent_at(sinks, at)->line;
        buffer_printf(&text, "%8.3f %-5s %s: %s", line->seconds, log_level_names[line->level],
                      line->module, line->text);
        if (line->repeats > 0) buffer_printf(&text, " (%u times)", line->repeats + 1);
        buffer_append_text(&text, "\n");
    }
    os_monitor_leave(sinks->lock);
    bool ok =
        text.failed ? error_out_of_memory(err) : os_write_file(path, buffer_bytes(&text), err);
    buffer_free(&text);
    return ok;
}
