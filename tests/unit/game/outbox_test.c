// Effects of predicted ticks wait until they are confirmed, and a restore takes them back.
#include "support/unit.h"

#include "game/game.h"
#include "input/devices.h"
#include "script/script.h"

static const char source[] =
    "local window = ghost.window\n"
    "return { update = function()\n"
    "  local tick = ghost.app.tick\n"
    "  print(tick)\n"
    "  ghost.save.write_file('tick.txt', 'saved ' .. tick)\n"
    "  ghost.input.set_clipboard('copied ' .. tick)\n"
    "  if tick == 5 then window.set_scaling('expand') window.set_size(1000, 600) end\n"
    "  if tick == 5 then window.set_fullscreen(true) end\n"
    "end, draw = function() print('drawn') end }\n";

typedef struct {
    Game *game;
    Simulation *sim;
    const char *saves;
    Buffer printed, read;
    SimulationSnapshot snapshot;
} Fixture;

static void hear(void *context, Bytes text) {
    if (!text_equals(text, "\n")) buffer_append(context, text.data, text.size);
}

static void start(Fixture *f) {
    assert_true(simulation_start(f->sim, &(Origin){.headless = true}, NULL));
}

static int set_up(void **state) {
    Error err;
    Fixture *f = *state = calloc(1, sizeof *f);
    GameDesc desc = {.path = unit_folder(),
                     .save_dir = f->saves = unit_folder(),
                     .log_level = LOG_WARN,
                     .headless = true,
                     .hooks = &script_hooks};
    unit_write(desc.path, "main.lua", source);
    assert_ok(f->game = game_create(&desc, &err));
    f->sim = game_simulation(f->game);
    f->sim->host->on_print = hear;
    f->sim->host->print_context = &f->printed;
    start(f);
    outbox_set_mode(f->sim->host->outbox, OUTBOX_PREDICTED);
    return 0;
}

static int tear_down(void **state) {
    Fixture *f = *state;
    region_copy_free(&f->snapshot);
    game_destroy(f->game);
    buffer_free(&f->printed);
    buffer_free(&f->read);
    free(f);
    return 0;
}

static void run_to(Fixture *f, int64_t tick) {
    while (f->sim->tick < tick) assert_true(simulation_tick(f->sim, NULL));
}

// Saves at one tick, runs on to another, confirms up to a third, and goes back.
static void roll_back(Fixture *f, int64_t saved, int64_t reached, int64_t confirmed) {
    Error err;
    run_to(f, saved);
    assert_ok(simulation_save(f->sim, &f->snapshot, &err));
    run_to(f, reached);
    outbox_confirm(f->sim, confirmed);
    assert_ok(simulation_restore(f->sim, &f->snapshot, &err));
}

static const char *saved(Fixture *f) {
    Error err;
    buffer_clear(&f->read);
    return os_read_file(unit_path(f->saves, "tick.txt"), &f->read, &err) ? buffer_text(&f->read)
                                                                         : "nothing";
}

static void effects_wait_for_their_tick_and_keep_their_order(void **state) {
    Fixture *f = *state;
    run_to(f, 4);
    assert_string_equal(buffer_text(&f->printed), "");
    assert_string_equal(saved(f), "nothing");
    outbox_confirm(f->sim, 3);
    assert_string_equal(buffer_text(&f->printed), "123");
    assert_string_equal(saved(f), "saved 3");
    buffer_clear(&f->read);
    input_devices_clipboard(f->sim->host->input_devices, &f->read);
    assert_string_equal(buffer_text(&f->read), "copied 3");
    outbox_confirm(f->sim, 4);
    assert_string_equal(buffer_text(&f->printed), "1234");
}

static void a_restore_takes_back_the_effects_of_undone_ticks(void **state) {
    Fixture *f = *state;
    roll_back(f, 2, 4, 0);
    outbox_confirm(f->sim, 4);
    assert_string_equal(buffer_text(&f->printed), "12");
    assert_string_equal(saved(f), "saved 2");
    run_to(f, 4);
    outbox_confirm(f->sim, 4);
    assert_string_equal(buffer_text(&f->printed), "1234");
}

static void confirmed_ticks_that_run_again_repeat_nothing(void **state) {
    Fixture *f = *state;
    roll_back(f, 1, 4, 3);
    run_to(f, 4);
    outbox_confirm(f->sim, 4);
    assert_string_equal(buffer_text(&f->printed), "1234");
}

static void a_predicted_tick_is_heard_at_once_and_only_once(void **state) {
    Fixture *f = *state;
    roll_back(f, 1, 3, 0);
    const Outbox *outbox = f->sim->host->outbox;
    assert_int_equal(outbox->unheard, 4);
    run_to(f, 2);
    assert_true(outbox_drops(f->sim, EFFECT_SOUND));
    assert_int_equal(outbox->unheard, 4);
    run_to(f, 4);
    assert_int_equal(outbox->unheard, 5);
}

static void what_draw_prints_does_not_wait(void **state) {
    Fixture *f = *state;
    run_to(f, 1);
    assert_true(simulation_draw(f->sim, 1));
    assert_string_equal(buffer_text(&f->printed), "drawn");
}

static void a_new_start_forgets_the_old_ticks(void **state) {
    Fixture *f = *state;
    run_to(f, 3);
    outbox_confirm(f->sim, 2);
    start(f);
    run_to(f, 3);
    outbox_confirm(f->sim, 3);
    assert_string_equal(buffer_text(&f->printed), "12123");
}

static void expect_window(Fixture *f, int width, bool fullscreen) {
    assert_int_equal(f->sim->window.width, width);
    assert_int_equal(f->sim->window.fullscreen, fullscreen);
    assert_int_equal(window_layout(f->sim->host->window).picture.width, width);
}

static void the_window_follows_a_restore_and_a_restart(void **state) {
    Fixture *f = *state;
    outbox_set_mode(f->sim->host->outbox, OUTBOX_LIVE);
    roll_back(f, 2, 6, 0);
    expect_window(f, 800, false);
    run_to(f, 4);
    expect_window(f, 800, false);
    run_to(f, 6);
    expect_window(f, 1000, true);
    start(f);
    expect_window(f, 800, false);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(effects_wait_for_their_tick_and_keep_their_order),
        TEST(a_restore_takes_back_the_effects_of_undone_ticks),
        TEST(confirmed_ticks_that_run_again_repeat_nothing),
        TEST(a_predicted_tick_is_heard_at_once_and_only_once),
        TEST(what_draw_prints_does_not_wait),
        TEST(a_new_start_forgets_the_old_ticks),
        TEST(the_window_follows_a_restore_and_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
