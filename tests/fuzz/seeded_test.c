// Gives each fuzz target its seeds, the same few hundred changes of them in every run, and the
// inputs that once broke it: tests/fuzz/found/<target>-<what>. It needs no libFuzzer.
#include "support/unit.h"

#include "mutate.h"
#include "targets.h"

#define FOUND "tests/fuzz/found"

enum { CHANGES_OF_A_SEED = 250, MOST_TARGETS = 64 };

static void try_old_findings(Trial *trial) {
    Error err;
    OsListing found;
    if (os_file_info(FOUND).kind == OS_MISSING) return; // git keeps no empty folder.
    assert_ok(os_list_folder(FOUND, &found, &err));
    ARRAY_EACH (const char *, name, &found.names) {
        Bytes prefix = {(const uint8_t *)*name, strcspn(*name, "-")};
        if (!text_equals(prefix, trial->target->name)) continue;
        Buffer input = {0};
        assert_ok(os_read_file(unit_path(FOUND, *name), &input, &err));
        trial_run(trial, buffer_bytes(&input), &err);
        buffer_free(&input);
    }
    os_listing_free(&found);
}

static void any_input_gives_a_result_or_a_message(void **state) {
    Error err;
    Trial *trial = *state;
    Buffer seed = {0}, input = {0};
    Rng rng = rng_seeded(1, 0);
    int refused = 0;
    for (size_t i = 0; fuzz_seed(trial->target, i, &seed); i++) {
        assert_ok(trial_run(trial, buffer_bytes(&seed), &err));
        for (int round = 0; round < CHANGES_OF_A_SEED; round++) {
            buffer_clear(&input);
            buffer_append(&input, seed.data, seed.size);
            for (int count = 0; count <= round % 3; count++) mutate(&input, &rng);
            refused += !trial_run(trial, buffer_bytes(&input), &err);
        }
    }
    assert_true(refused > 0); // Or else the input never reached the parser.
    try_old_findings(trial);
    buffer_free(&seed);
    buffer_free(&input);
}

static int open_trial(void **state) {
    Trial *trial = malloc(sizeof *trial);
    assert_non_null(trial);
    trial_open(trial, *state);
    *state = trial;
    return 0;
}

static int close_trial(void **state) {
    trial_close(*state);
    free(*state);
    return 0;
}

int main(void) {
    struct CMUnitTest tests[MOST_TARGETS];
    size_t count = 0;
    for (const FuzzTarget *target = fuzz_targets; target->name; target++) {
        REQUIRE(count < MOST_TARGETS);
        tests[count++] = (struct CMUnitTest){target->name, any_input_gives_a_result_or_a_message,
                                             open_trial, close_trial, (void *)target};
    }
    return _cmocka_run_group_tests("fuzz", tests, count, NULL, NULL);
}
