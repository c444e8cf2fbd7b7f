#include "support/unit.h"

#include "log/log.h"
#include "platform/thread.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MANY = 40000 }; // Lines: more than a pipe and the queue hold together.

typedef struct {
    Log *log;
    const char *path; // Of its file.
    Buffer text;
} Fixture;

static Log *plain_log(void) {
    Error err;
    Log *log = log_create(LOG_INFO, &err);
    assert_non_null(log);
    log_set_switch(log, LOG_TIMESTAMPS, false);
    return log;
}

static int set_up(void **state) {
    Error err;
    Fixture *f = *state = calloc(1, sizeof *f);
    *f = (Fixture){plain_log(), unit_path(unit_folder(), "game.log")};
    log_set_switch(f->log, LOG_CONSOLE, false);
    assert_ok(log_open_file(f->log, f->path, 0, &err));
    return 0;
}

static int tear_down(void **state) {
    Fixture *f = *state;
    log_destroy(f->log);
    buffer_free(&f->text);
    free(f);
    return 0;
}

static const char *contents(Fixture *f) {
    Error err;
    buffer_clear(&f->text);
    assert_ok(os_read_file(f->path, &f->text, &err));
    return buffer_text(&f->text);
}

static void a_skipped_line_evaluates_nothing(void **state) {
    Fixture *f = *state;
    int evaluated = 0;
    LOG(f->log, LOG_DEBUG, "pak", "%d", ++evaluated);
    log_set_level(f->log, LOG_DEBUG);
    LOG(f->log, LOG_DEBUG, "pak", "%d", ++evaluated);
    assert_string_equal(contents(f), "debug pak: 1\n");
}

static void every_line_has_its_prefix_and_no_escapes(void **state) {
    Fixture *f = *state;
    LOG(f->log, LOG_WARN, "a\nb", "one\n\033[2Jtwo");
    log_set_switch(f->log, LOG_MODULES, false);
    LOG(f->log, LOG_INFO, "pak", "bare");
    assert_string_equal(contents(f), "warn  a?b: one\nwarn  a?b: ?[2Jtwo\ninfo  bare\n");
}

static void repeats_fold_and_are_counted(void **state) {
    Fixture *f = *state;
    for (int i = 0; i < 3; i++) LOG(f->log, LOG_INFO, "pak", "again");
    LOG(f->log, LOG_WARN, "pak", "again");
    LogLine lines[4];
    assert_int_equal(log_recent(f->log, lines, 4), 2);
    assert_int_equal(lines[0].repeats, 2);
    assert_int_equal(lines[1].repeats, 0);
    assert_contains(contents(f), "info  pak: again\ninfo  pak: (repeated ");
    assert_contains(contents(f), ")\nwarn  pak: again\n");
}

static void sinks_switch_apart_and_a_report_has_every_line(void **state) {
    Fixture *f = *state;
    Error err;
    log_set_switch(f->log, LOG_FILE, false);
    LOG(f->log, LOG_INFO, "pak", "overlay only");
    log_set_switch(f->log, LOG_FILE, true);
    log_set_switch(f->log, LOG_OVERLAY, false);
    LOG(f->log, LOG_INFO, "pak", "file only");
    LogLine lines[4];
    assert_int_equal(log_recent(f->log, lines, 4), 1);
    assert_string_equal(lines[0].text, "overlay only");
    assert_string_equal(contents(f), "info  pak: file only\n");
    f->path = unit_path(unit_folder(), "report.log");
    assert_ok(log_save_recent(f->log, f->path, &err));
    assert_contains(contents(f), "info  pak: overlay only\n");
    assert_contains(contents(f), "info  pak: file only\n");
}

static void the_overlay_keeps_the_newest_lines(void **state) {
    Fixture *f = *state;
    for (int i = 1; i <= 600; i++) LOG(f->log, LOG_INFO, "pak", "%d", i);
    LogLine *lines = calloc(600, sizeof *lines);
    assert_int_equal(log_recent(f->log, lines, 600), LOG_RECENT_LINES);
    assert_string_equal(lines[0].text, "89");
    assert_int_equal(log_recent(f->log, lines, 2), 2);
    assert_string_equal(lines[0].text, "599");
    free(lines);
}

static void a_file_starts_afresh_at_its_limit(void **state) {
    Fixture *f = *state;
    Error err;
    assert_ok(log_open_file(f->log, f->path, 200, &err));
    for (int i = 1; i <= 100; i++) LOG(f->log, LOG_INFO, "pak", "%d", i);
    assert_in_range(strlen(contents(f)), 1, 200);
    assert_contains(contents(f), "the file reached its limit");
    assert_contains(contents(f), "pak: 100\n");
    assert_fails(log_open_file(f->log, unit_folder(), 0, &err), "Is a directory");
}

// Pipes

static void write_many(void *log) {
    for (int i = 1; i <= MANY; i++)
        LOG(log, LOG_INFO, "test", "line %d, with some words to fill the queue sooner", i);
}

// Runs `child` with standard error on a pipe, which is not read until it has returned. Then the
// child raises `fatal`, unless that is 0, and destroys its log. Returns its status.
static int run_with_stuck_reader(void (*child)(Log *log), int fatal, Buffer *out) {
    int errors[2], ready[2], status;
    assert_true(pipe(errors) == 0 && pipe(ready) == 0);
    fflush(NULL);
    pid_t pid = fork();
    if (pid == 0) {
        dup2(errors[1], STDERR_FILENO);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        if (fatal) signal(fatal, SIG_DFL); // Not cmocka's handler, nor a sanitizer's.
        Log *log = plain_log();
        child(log);
        close(ready[1]);
        if (fatal) raise(fatal);
        log_destroy(log);
        _exit(0);
    }
    close(errors[1]);
    close(ready[1]);
    char piece[1 << 16];
    assert_int_equal(read(ready[0], piece, 1), 0);
    for (ssize_t size; (size = read(errors[0], piece, sizeof piece)) > 0;)
        buffer_append(out, piece, (size_t)size);
    close(errors[0]);
    close(ready[0]);
    waitpid(pid, &status, 0);
    return status;
}

typedef struct {
    long shown, dropped, repeated;
} Count;

static Count count_lines(const Buffer *text) {
    Count count = {0};
    Bytes rest = buffer_bytes(text), line;
    while (text_next_line(&rest, &line)) {
        const char *start = (const char *)line.data, *repeats = "info  test: (repeated ";
        if (start[0] == '(')
            count.dropped += strtol(start + 1, NULL, 10);
        else if (text_starts_with(start, repeats))
            count.repeated += strtol(start + strlen(repeats), NULL, 10);
        else
            count.shown +=
                text_starts_with(start, "info  test: line ") && start[line.size - 1] == 'r';
    }
    return count;
}

static void flood(Log *log) {
    write_many(log);
    log_set_switch(log, LOG_CONSOLE, log_dropped(log) > 0);
    LOG(log, LOG_INFO, "test", "drops were counted");
}

static void a_stuck_reader_holds_nobody_up_and_drops_are_counted(void **state) {
    Fixture *f = *state;
    assert_int_equal(run_with_stuck_reader(flood, 0, &f->text), 0);
    Count count = count_lines(&f->text);
    assert_true(count.dropped > 0);
    assert_int_equal(count.shown + count.dropped, MANY);
    assert_contains(buffer_text(&f->text), "line 40000, ");
    assert_contains(buffer_text(&f->text), "drops were counted\n");
}

static void flood_and_repeat(Log *log) {
    write_many(log);
    for (int i = 0; i < 5; i++) LOG(log, LOG_INFO, "test", "last words");
}

static void the_last_lines_survive_a_fatal_signal(void **state) {
    Fixture *f = *state;
    log_destroy(f->log); // The child's log is the only one, as a game's is.
    f->log = NULL;
    for (const int *fatal = (const int[]){SIGSEGV, SIGABRT, 0}; *fatal; fatal++) {
        buffer_clear(&f->text);
        int status = run_with_stuck_reader(flood_and_repeat, *fatal, &f->text);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == *fatal);
        Count count = count_lines(&f->text);
        assert_int_equal(count.shown + count.dropped, MANY);
        assert_int_equal(count.repeated, 4);
        assert_contains(buffer_text(&f->text), "last words\n");
    }
}

static void write_from_threads(Log *log) {
    OsThread *threads[] = {os_thread_start(write_many, log), os_thread_start(write_many, log)};
    LogLine lines[8];
    for (int i = 0; i < 1000; i++) {
        log_set_level(log, i % 2 ? LOG_INFO : LOG_DEBUG);
        log_set_switch(log, LOG_OVERLAY, i % 2);
        log_recent(log, lines, COUNT_OF(lines));
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++) os_thread_join(threads[i]);
}

static void lines_from_several_threads_stay_whole(void **state) {
    Fixture *f = *state;
    assert_int_equal(run_with_stuck_reader(write_from_threads, 0, &f->text), 0);
    Count count = count_lines(&f->text);
    // Two threads that write one line together fold into two lines, so the sum holds.
    assert_int_equal(count.shown + count.dropped + count.repeated, 2 * MANY);
}

static size_t thread_count(void) {
    Error err;
    OsListing tasks = {0};
    size_t count = os_list_folder("/proc/self/task", &tasks, &err) ? tasks.names.count : 0;
    os_listing_free(&tasks);
    return count;
}

static void tell_threads(Log *log) {
    LOG(log, LOG_DEBUG, "test", "skipped");
    size_t before = thread_count();
    LOG(log, LOG_INFO, "test", "first");
    LOG(log, LOG_INFO, "test", "%zu, then %s", before,
        thread_count() > before ? "more" : "no more");
}

static void no_thread_starts_before_the_first_line(void **state) {
    Fixture *f = *state;
    assert_int_equal(run_with_stuck_reader(tell_threads, 0, &f->text), 0);
#ifndef __SANITIZE_THREAD__ // It has a thread of its own.
    assert_contains(buffer_text(&f->text), "test: 1, then more\n");
#endif
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_skipped_line_evaluates_nothing),
        CASE(every_line_has_its_prefix_and_no_escapes),
        CASE(repeats_fold_and_are_counted),
        CASE(sinks_switch_apart_and_a_report_has_every_line),
        CASE(the_overlay_keeps_the_newest_lines),
        CASE(a_file_starts_afresh_at_its_limit),
        CASE(a_stuck_reader_holds_nobody_up_and_drops_are_counted),
        CASE(the_last_lines_survive_a_fatal_signal),
        CASE(lines_from_several_threads_stay_whole),
        CASE(no_thread_starts_before_the_first_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
