#include "support/unit.h"

#include "core/checksum.h"
#include "core/rng.h"
#include "platform/clock.h"
#include "save/save.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const char *folder;
    Saves *saves;
    Buffer bytes;
    Error err;
} Fixture;

static int set_up(void **state) {
    Fixture *f = *state = calloc(1, sizeof *f);
    f->folder = unit_path(unit_folder(), "säve games/one");
    f->saves = saves_create(&(SavesDesc){.folder = f->folder}, &f->err);
    return f->saves ? 0 : 1;
}

static int tear_down(void **state) {
    Fixture *f = *state;
    saves_destroy(f->saves);
    buffer_free(&f->bytes);
    free(f);
    return 0;
}

static void put(Fixture *f, const char *slot, const char *text) {
    Error err;
    assert_ok(saves_write(f->saves, slot, text_bytes(text), &err));
}

static void expect(Fixture *f, const char *slot, SaveOutcome outcome, const char *text) {
    buffer_clear(&f->bytes);
    assert_int_equal(saves_read(f->saves, slot, &f->bytes, &f->err), outcome);
    assert_string_equal(buffer_text(&f->bytes), text);
}

static const char *joined(Fixture *f, OsListing *listing) {
    buffer_clear(&f->bytes);
    ARRAY_EACH (const char *, name, &listing->names) buffer_printf(&f->bytes, "%s,", *name);
    os_listing_free(listing);
    return buffer_text(&f->bytes);
}

static void slots_are_listed_and_deleted_apart_from_plain_files(void **state) {
    Fixture *f = *state;
    Error err;
    OsListing listing;
    expect(f, "a", SAVE_MISSING, "");
    assert_ok(saves_list(f->saves, &listing, &err));
    assert_string_equal(joined(f, &listing), "");
    assert_int_equal(os_file_info(f->folder).kind, OS_MISSING);
    put(f, "a b", "1");
    put(f, "a", "2");
    put(f, "a", "3");
    assert_ok(saves_write_file(f->saves, "notes\\today.txt", text_bytes("rain"), &err));
    assert_ok(saves_list(f->saves, &listing, &err));
    assert_string_equal(joined(f, &listing), "a,a b,");
    assert_ok(saves_list_files(f->saves, "", &listing, &err));
    assert_string_equal(joined(f, &listing), "notes,");
    expect(f, "a", SAVE_READ, "3");
    assert_ok(saves_delete(f->saves, "a", &err));
    expect(f, "a", SAVE_MISSING, "");
    assert_int_equal(saves_read_file(f->saves, "./notes/today.txt", &f->bytes, &err), SAVE_READ);
    assert_string_equal(buffer_text(&f->bytes), "rain");
    assert_ok(saves_delete_file(f->saves, "notes", &err));
    assert_int_equal(saves_read_file(f->saves, "notes/today.txt", &f->bytes, &err), SAVE_MISSING);
}

static void any_damage_falls_back_to_the_previous_copy_and_says_so(void **state) {
    Fixture *f = *state;
    Error err;
    put(f, "a", "old");
    put(f, "a", "new");
    Buffer file = {0};
    assert_ok(os_read_file(unit_path(f->folder, "a.save"), &file, &err));
    for (size_t at = 0; at < file.size; at++) {
        unit_write_bytes(f->folder, "a.save", (Bytes){file.data, at});
        expect(f, "a", SAVE_RECOVERED, "old");
        file.data[at] ^= 0x10;
        unit_write_bytes(f->folder, "a.save", buffer_bytes(&file));
        expect(f, "a", SAVE_RECOVERED, "old");
        file.data[at] ^= 0x10;
    }
    assert_contains(f->err.message, "its checksum is wrong; using the previous copy");
    buffer_free(&file);
}

static void a_damaged_copy_never_replaces_a_good_previous_one(void **state) {
    Fixture *f = *state;
    put(f, "a", "first");
    put(f, "a", "second");
    unit_write(f->folder, "a.save", "junk");
    put(f, "a", "third");
    unit_write(f->folder, "a.save", "junk");
    expect(f, "a", SAVE_RECOVERED, "first");
    unit_write(f->folder, "a.save.old", "junk");
    expect(f, "a", SAVE_FAILED, "");
    assert_contains(f->err.message, "so is the previous copy");
}

static void expect_file(Fixture *f, const char *name, const char *text) {
    buffer_clear(&f->bytes);
    assert_int_equal(saves_read_file(f->saves, name, &f->bytes, &f->err), SAVE_READ);
    assert_string_equal(buffer_text(&f->bytes), text);
}

static void every_damaged_copy_is_set_aside_before_a_write_or_a_delete(void **state) {
    Fixture *f = *state;
    Error err;
    put(f, "a", "first");
    unit_write(f->folder, "a.save", "latest");
    unit_write(f->folder, "a.save.old", "previous");
    put(f, "a", "second");
    put(f, "a", "third");
    expect(f, "a", SAVE_READ, "third");
    unit_write(f->folder, "a.save", "again");
    assert_ok(saves_delete(f->saves, "a", &err));
    expect(f, "a", SAVE_MISSING, "");
    expect_file(f, "a.save.damaged", "previous");
    expect_file(f, "a.save.damaged-2", "latest");
    expect_file(f, "a.save.damaged-3", "again");
    OsListing listing;
    assert_ok(saves_list(f->saves, &listing, &err));
    assert_string_equal(joined(f, &listing), "");
}

static void a_newer_version_is_refused_and_not_taken_for_damage(void **state) {
    Fixture *f = *state;
    put(f, "a", "first");
    put(f, "a", "second");
    Buffer file = {0};
    buffer_append_text(&file, "GHOSTSAV");
    buffer_u32(&file, 3);
    buffer_u32(&file, 0);
    buffer_u64(&file, checksum_add(checksum_add(0, file.data, file.size), "", 0));
    unit_write_bytes(f->folder, "a.save", buffer_bytes(&file));
    buffer_free(&file);
    expect(f, "a", SAVE_FAILED, "");
    assert_contains(f->err.message, "version 3");
    Error err;
    assert_fails(saves_write(f->saves, "a", text_bytes("third"), &err), "is left alone");
    assert_ok(saves_delete(f->saves, "a", &err));
    put(f, "a", "third");
}

// Root may open anything, so the test runs out of descriptors instead.
static void a_copy_that_cannot_be_opened_is_not_taken_for_damage(void **state) {
    Fixture *f = *state;
    put(f, "a", "first");
    Error err;
    struct rlimit usual;
    getrlimit(RLIMIT_NOFILE, &usual);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, usual.rlim_max});
    bool written = saves_write(f->saves, "a", text_bytes("second"), &err);
    setrlimit(RLIMIT_NOFILE, &usual);
    assert_fails(written, "slot 'a' is left alone");
    expect(f, "a", SAVE_READ, "first");
}

static void a_folder_cannot_take_a_slots_name(void **state) {
    Fixture *f = *state;
    Error err;
    assert_fails(saves_write_file(f->saves, "a.save/x", text_bytes(""), &err), "kept for slots");
    assert_ok(saves_write_file(f->saves, "x/a.save", text_bytes(""), &err));
}

static void a_delete_that_cannot_look_says_so(void **state) {
    Fixture *f = *state;
    put(f, "a", "first");
    const char *loop = unit_path(f->folder, "loop");
    assert_int_equal(symlink(loop, loop), 0);
    Error err;
    assert_fails(os_remove(unit_path(loop, "a.save"), &err), "a.save: Too many levels");
}

static void two_writers_never_leave_the_slot_missing(void **state) {
    Fixture *f = *state;
    put(f, "a", "same");
    pid_t child = fork();
    assert_true(child >= 0);
    int misses = 0, status;
    for (int i = 0; i < 300; i++) {
        misses += !saves_write(f->saves, "a", text_bytes("same"), &f->err);
        misses += saves_read(f->saves, "a", &f->bytes, &f->err) != SAVE_READ;
    }
    if (child == 0) _exit(misses > 0);
    waitpid(child, &status, 0);
    assert_int_equal(misses + status, 0);
}

static void no_name_id_or_link_leads_outside_the_folder(void **state) {
    Fixture *f = *state;
    Error err;
    const char *names[] = {"", ".", "..", "../x", "a/../../x", "/x", "..\\x", "C:\\x", "a\nb"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_false(saves_check_slot(names[i], &err));
        assert_false(saves_check_file(names[i], &err));
        assert_null(saves_create(&(SavesDesc){.id = names[i]}, &err));
        char id[SAVE_MAX_NAME + 1];
        saves_make_id(names[i], id);
        assert_ok(saves_check_id(id, &err));
    }
    put(f, "a", "slot");
    assert_fails(saves_write_file(f->saves, "./a.save", text_bytes(""), &err), "kept for slots");
    const char *outside = unit_folder(), *secret = unit_write(outside, "secret", "secret");
    assert_int_equal(symlink(outside, unit_path(f->folder, "out")), 0);
    assert_int_equal(symlink(secret, unit_path(f->folder, "b.save")), 0);
    OsListing listing;
    assert_int_equal(saves_read_file(f->saves, "out/secret", &f->bytes, &err), SAVE_FAILED);
    assert_fails(saves_write_file(f->saves, "out/new", text_bytes(""), &err), "symbolic link");
    assert_fails(saves_delete_file(f->saves, "out/secret", &err), "symbolic link");
    assert_fails(saves_list_files(f->saves, "out", &listing, &err), "symbolic link");
    assert_fails(saves_write(f->saves, "b", text_bytes(""), &err), "symbolic link");
}

static void a_full_disk_leaves_the_old_save(void **state) {
    Fixture *f = *state;
    Error err;
    put(f, "a", "old");
    static const uint8_t large[100000];
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
    bool written = saves_write(f->saves, "a", (Bytes){large, sizeof large}, &err);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_fails(written, "a.save: File too large");
    expect(f, "a", SAVE_READ, "old");
    OsListing listing;
    assert_ok(os_list_folder(f->folder, &listing, &err));
    assert_string_equal(joined(f, &listing), "a.save,");
}

enum { WORDS = 4096 };

// Saves ever higher numbers, and reports each one once its write has returned.
static _Noreturn void write_until_killed(Saves *saves, uint64_t number, int report) {
    for (Error err;; number++) {
        uint64_t words[WORDS];
        for (size_t i = 0; i < WORDS; i++) words[i] = number;
        if (!saves_write(saves, "a", (Bytes){(uint8_t *)words, sizeof words}, &err) ||
            write(report, &number, sizeof number) != sizeof number)
            _exit(1);
    }
}

static void nothing_is_lost_when_the_writer_is_killed_200_times(void **state) {
    Fixture *f = *state;
    Rng rng = rng_seeded(1, 0);
    uint64_t saved = 0;
    for (int round = 0; round < 200; round++) {
        int ends[2], status;
        assert_int_equal(pipe(ends), 0);
        pid_t child = fork();
        assert_true(child >= 0);
        if (child == 0) write_until_killed(f->saves, saved + 1, ends[1]);
        close(ends[1]);
        uint64_t promised = 0;
        assert_int_equal(read(ends[0], &promised, sizeof promised), sizeof promised);
        os_sleep(rng_unit(&rng) * 0.002);
        kill(child, SIGKILL);
        waitpid(child, &status, 0);
        assert_true(WIFSIGNALED(status));
        while (read(ends[0], &promised, sizeof promised) > 0) {
        }
        close(ends[0]);

        buffer_clear(&f->bytes);
        SaveOutcome outcome = saves_read(f->saves, "a", &f->bytes, &f->err);
        assert_true(outcome == SAVE_READ || outcome == SAVE_RECOVERED);
        assert_int_equal(f->bytes.size, WORDS * sizeof saved);
        memcpy(&saved, f->bytes.data, sizeof saved);
        assert_in_range(saved, promised, promised + 1);
        assert_memory_equal(f->bytes.data, f->bytes.data + sizeof saved,
                            f->bytes.size - sizeof saved);
    }
    put(f, "a", "last");
    Error err;
    OsListing listing;
    assert_ok(os_list_folder(f->folder, &listing, &err));
    assert_string_equal(joined(f, &listing), "a.save,a.save.old,");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(slots_are_listed_and_deleted_apart_from_plain_files),
        TEST(any_damage_falls_back_to_the_previous_copy_and_says_so),
        TEST(a_damaged_copy_never_replaces_a_good_previous_one),
        TEST(every_damaged_copy_is_set_aside_before_a_write_or_a_delete),
        TEST(a_newer_version_is_refused_and_not_taken_for_damage),
        TEST(a_copy_that_cannot_be_opened_is_not_taken_for_damage),
        TEST(a_folder_cannot_take_a_slots_name),
        TEST(a_delete_that_cannot_look_says_so),
        TEST(two_writers_never_leave_the_slot_missing),
        TEST(no_name_id_or_link_leads_outside_the_folder),
        TEST(a_full_disk_leaves_the_old_save),
        TEST(nothing_is_lost_when_the_writer_is_killed_200_times),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
