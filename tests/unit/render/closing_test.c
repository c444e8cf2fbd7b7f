// A request to close the window ends the run, even when the game is caught in an endless loop.
#include "support/unit.h"

#include "game/run.h"
#include "script/script.h"

#include <SDL.h>

enum { PATIENCE = 10 }; // Frames.

typedef struct {
    int ask_at; // The frame of the error screen in which to ask. 0: as the loop begins.
    int halted_frames;
    bool stopped_as_endless;
} Trial;

static Trial trial;

static void ask_to_close(void) {
    SDL_PushEvent(
        &(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_CLOSE}});
}

static bool call_and_ask(void *script, ScriptCall call, Failure *failure) {
    if (call == SCRIPT_UPDATE && trial.ask_at == 0) ask_to_close();
    if (script_hooks.call(script, call, failure)) return true;
    trial.stopped_as_endless = strstr(buffer_text(&failure->message), "endless loop") != NULL;
    return false;
}

// Ends a run that ignores the request, so that the test fails and does not hang.
static void count_frames(void *context, Run *run) {
    (void)context;
    if (!run->sim->halted) return;
    if (++trial.halted_frames == trial.ask_at) ask_to_close();
    if (trial.halted_frames > PATIENCE) run->over = true;
}

static void expect_it_to_close(int ask_at) {
    static const char *const games[] = {
        "return { update = function() while true do end end }",
        "return { update = coroutine.wrap(function() while true do end end) }",
        "return { update = function() while true do pcall(load 'while true do end') end end }",
    };
    ScriptHooks hooks = script_hooks;
    hooks.call = call_and_ask;
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        const char *folder = unit_folder();
        unit_write(folder, "main.lua", games[i]);
        unit_write(folder, "game.json",
                   "{\"width\": 64, \"height\": 48, \"limits\": {\"tick_seconds\": 0.1}}");
        trial = (Trial){.ask_at = ask_at};
        RunDesc desc = {.game = {.path = folder,
                                 .save_dir = unit_folder(),
                                 .log_level = LOG_ERROR,
                                 .hooks = &hooks},
                        .no_draw = true,
                        .ticks = -1,
                        .guest = {.attend = count_frames}};
        Error err;
        assert_int_equal(game_run(&desc, &err), 1);
        assert_string_equal(err.message, "");
        assert_true(trial.stopped_as_endless);
        assert_int_equal(trial.halted_frames, ask_at + 1);
    }
}

static void a_request_during_an_endless_loop_closes_the_window_once_it_is_stopped(void **state) {
    (void)state;
    expect_it_to_close(0);
}

static void the_error_screen_of_an_endless_loop_stays_until_the_window_is_closed(void **state) {
    (void)state;
    expect_it_to_close(3);
}

int main(void) {
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("TMPDIR", unit_folder(), 1); // Each error keeps its recording there.
    setenv("LP_NO_RAST", "1", 1);       // Mesa's software driver leaves the pixels out.
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_request_during_an_endless_loop_closes_the_window_once_it_is_stopped),
        cmocka_unit_test(the_error_screen_of_an_endless_loop_stays_until_the_window_is_closed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
