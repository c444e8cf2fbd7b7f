// A run that is driven a frame at a time, as a platform with a loop of its own does.
#include "support/unit.h"

#include "game/run.h"
#include "script/script.h"

static Run *open_game(void) {
    Error err;
    RunDesc desc = {.game = {unit_folder(), .save_dir = unit_folder(), .log_level = LOG_WARN,
                             .headless = true, .fast = true, .hooks = &script_hooks},
                    .origin.headless = true,
                    .ticks = -1};
    unit_write(
        desc.game.path, "main.lua",
        "return { update = function() if ghost.app.tick == 3 then ghost.app.quit(7) end end }");
    Run *run = run_open(&desc, &err);
    assert_ok(run);
    assert_true(run->sim->started);
    return run;
}

static void each_call_runs_one_frame_until_the_game_quits(void **state) {
    (void)state;
    Error err;
    Run *run = open_game();
    for (int frame = 1; frame <= 4; frame++) {
        assert_int_equal(run_frame(run), frame < 3);
        assert_int_equal(run->sim->tick, MIN(frame, 3));
    }
    assert_int_equal(run_close(run, &err), 7);
    assert_string_equal(err.message, "");
}

static void the_caller_may_close_it_between_any_two_frames(void **state) {
    (void)state;
    Error err;
    for (int frames = 0; frames < 3; frames++) {
        Run *run = open_game();
        for (int i = 0; i < frames; i++) assert_true(run_frame(run));
        assert_int_equal(run_close(run, &err), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_call_runs_one_frame_until_the_game_quits),
        cmocka_unit_test(the_caller_may_close_it_between_any_two_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
