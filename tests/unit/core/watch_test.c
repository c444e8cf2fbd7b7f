#include "support/unit.h"

#include "platform/clock.h"
#include "platform/watch.h"

#include <stdio.h>

typedef struct {
    OsWatch *watch;
    const char *folder;
    int marks;
} Fixture;

static void write_in_place(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

static Fixture start(void **state, const char *watched) {
    Error err;
    Fixture f = {os_watch_create(*state, &err), unit_folder()};
    assert_ok(f.watch);
    unit_write(f.folder, "a.lua", "1");
    unit_write(f.folder, "deep/er/b.lua", "1");
    assert_ok(os_watch_add(f.watch, watched ? unit_path(f.folder, watched) : f.folder, &err));
    return f;
}

// Waits until `name` is reported, and returns how often `counted` has been by then.
static int wait_for(const Fixture *f, const char *name, const char *counted) {
    int count = 0;
    for (double deadline = os_seconds() + 120; os_seconds() < deadline; os_sleep(0.002)) {
        OsListing paths = {0};
        bool found = false;
        os_watch_take(f->watch, &paths);
        ARRAY_EACH (const char *, path, &paths.names) {
            const char *rest = *path + strlen(f->folder) + 1;
            found |= strcmp(rest, name) == 0;
            count += strcmp(rest, counted) == 0;
        }
        os_listing_free(&paths);
        if (found) return count;
    }
    unit_fail(__FILE__, __LINE__, "%s was never reported", name);
}

// How often `name` is reported from now until a later change has been.
static int further_reports(Fixture *f, const char *name) {
    char mark[32];
    snprintf(mark, sizeof mark, "mark%d", ++f->marks);
    write_in_place(unit_path(f->folder, mark), "1");
    return wait_for(f, mark, name);
}

static void each_way_of_saving_is_reported_once(void **state) {
    Fixture f = start(state, NULL);
    const char *path = unit_path(f.folder, "deep/er/b.lua"), *other = unit_path(f.folder, "b.tmp");
    for (int way = 0; way < 3; way++) {
        os_sleep(0.02); // Longer than a step of the clock that stamps files.
        if (way == 2) assert_int_equal(rename(path, other), 0);
        write_in_place(way == 1 ? other : path, (const char[]){(char)('2' + way), 0});
        if (way == 1) assert_int_equal(rename(other, path), 0);
        wait_for(&f, "deep/er/b.lua", "");
        if (way < 2) assert_int_equal(further_reports(&f, "deep/er/b.lua"), 0);
    }
    os_watch_destroy(f.watch);
}

static void new_folders_and_removed_files_are_reported(void **state) {
    Fixture f = start(state, NULL);
    unit_write(f.folder, "new/inner/c.lua", "1");
    wait_for(&f, "new/inner/c.lua", "");
    write_in_place(unit_path(f.folder, "new/inner/c.lua"), "22");
    wait_for(&f, "new/inner/c.lua", "");
    assert_int_equal(rename(unit_path(f.folder, "new"), unit_path(f.folder, "moved")), 0);
    wait_for(&f, "moved/inner/c.lua", "");
    write_in_place(unit_path(f.folder, "moved/inner/d.lua"), "1");
    wait_for(&f, "moved/inner/d.lua", "");
    assert_int_equal(remove(unit_path(f.folder, "a.lua")), 0);
    wait_for(&f, "a.lua", "");
    os_watch_destroy(f.watch);
}

static void hidden_files_are_skipped(void **state) {
    Fixture f = start(state, NULL);
    write_in_place(unit_path(f.folder, ".a.lua.swp"), "1");
    assert_int_equal(further_reports(&f, ".a.lua.swp"), 0);
    os_watch_destroy(f.watch);
}

static void one_file_is_watched_without_its_neighbours(void **state) {
    Fixture f = start(state, "a.lua");
    write_in_place(unit_path(f.folder, "other.lua"), "1");
    unit_write(f.folder, "a.lua", "22");
    assert_int_equal(wait_for(&f, "a.lua", "other.lua"), 0);
    unit_write(f.folder, "a.lua", "333");
    assert_int_equal(wait_for(&f, "a.lua", "other.lua"), 0);
    os_watch_destroy(f.watch);
}

int main(void) {
    OsWatchDesc notified = {0}, polled = {.poll = true, .poll_seconds = 0.01};
#define BOTH_WAYS(test)                                                                            \
    {#test, test, .initial_state = &notified}, {                                                   \
#test "_by_polling", test, .initial_state = &polled                                        \
    }
    const struct CMUnitTest tests[] = {
        BOTH_WAYS(each_way_of_saving_is_reported_once),
        BOTH_WAYS(new_folders_and_removed_files_are_reported),
        BOTH_WAYS(hidden_files_are_skipped),
        BOTH_WAYS(one_file_is_watched_without_its_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
