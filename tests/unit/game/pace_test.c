#include "game/pace.h"

#include "core/rng.h"
#include "support/unit.h"

// Plays a minute on a screen whose swaps return up to a millisecond early or late. Returns how many
// frames did not run `usual` ticks.
static int uneven_frames(double hertz, int usual) {
    const double period = 1 / 60.0;
    Rng random = rng_seeded(1, 2);
    double owed = 0, latest = 0;
    int uneven = 0, ticks = 0;
    for (int frame = 1; frame <= 60 * hertz; frame++) {
        double now = frame / hertz + rng_between(&random, -0.001F, 0.001F);
        int due = pace_take_ticks(&owed, now - latest, period);
        latest = now;
        ticks += due;
        uneven += due != usual;
        assert_near(ticks * period + owed, now, 1e-9);
        assert_near(owed, period / 2, period * 0.71);
    }
    return uneven;
}

static void frames_run_equal_ticks_but_for_the_difference_in_rates(void **state) {
    (void)state;
    assert_in_range(uneven_frames(59.94, 1), 3, 4);
    assert_in_range(uneven_frames(60.05, 1), 2, 4);
    assert_in_range(uneven_frames(60, 1), 0, 0);
    assert_in_range(uneven_frames(29.97, 2), 3, 4);
    assert_in_range(uneven_frames(144, 0), 3599, 3600);
}

static void a_hidden_window_that_presents_six_times_a_second_loses_no_time(void **state) {
    (void)state;
    double owed = 0;
    assert_int_equal(pace_take_ticks(&owed, 1 / 6.0, 1 / 60.0), 10);
    assert_int_equal(pace_take_ticks(&owed, 5, 1 / 60.0), 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_run_equal_ticks_but_for_the_difference_in_rates),
        cmocka_unit_test(a_hidden_window_that_presents_six_times_a_second_loses_no_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
