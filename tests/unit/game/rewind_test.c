// The timeline, without a window: seeking by keyframes, across edits, and the saves of each tick.
#include "support/unit.h"

#include "devtools/devtools.h"
#include "devtools/timeline.h"
#include "script/script.h"
#include "sim/checksum.h"

static const char counting[] =
    "local sum = 0\n"
    "ghost.physics.body { circle = 5 }\n"
    "return { update = function()\n"
    "  sum = sum * 3 % 1000003 + #ghost.pak.read('step.txt') + math.random(9)\n"
    "  ghost.debug.watch(sum)\n"
    "end }\n";

typedef struct {
    const char *folder, *saves;
    RunTools tools;
    Run *run;
    Timeline *timeline;
    uint64_t sums[1000]; // By tick.
    Buffer printed;
} Fixture;

static bool attach(Run *run) {
    return devtools_for_run.attach(run) && (run->devtools->timeline = timeline_create(run));
}

static void hear(void *context, Bytes text) { buffer_append(context, text.data, text.size); }

static int set_up(void **state) {
    Fixture *f = *state = calloc(1, sizeof *f);
    *f = (Fixture){unit_folder(), unit_folder(), devtools_for_run};
    f->tools.attach = attach;
    unit_write(f->folder, "step.txt", "1");
    return 0;
}

static int tear_down(void **state) {
    Fixture *f = *state;
    Error err;
    run_close(f->run, &err);
    buffer_free(&f->printed);
    free(f);
    return 0;
}

static void start(Fixture *f, const char *source, size_t megabytes, bool trust) {
    Error err;
    unit_write(f->folder, "main.lua", source);
    RunDesc desc = {.game = {.path = f->folder,
                             .save_dir = f->saves,
                             .log_level = LOG_WARN,
                             .headless = true,
                             .fast = true,
                             .trust = trust,
                             .hooks = &script_hooks},
                    .origin = {.headless = true, .reload = true},
                    .ticks = INT64_MAX,
                    .rewind_bytes = megabytes << 20,
                    .tools = &f->tools};
    assert_ok(f->run = run_open(&desc, &err));
    assert_false(f->run->sim->halted);
    f->timeline = f->run->devtools->timeline;
    f->run->sim->host->on_print = hear;
    f->run->sim->host->print_context = &f->printed;
    f->sums[0] = simulation_checksum(f->run->sim);
}

static KeyframeFigures kept(Fixture *f) { return keyframes_figures(f->timeline->keyframes); }

// Every seventh tick gets a keyframe.
static void play_to(Fixture *f, int64_t tick) {
    const Simulation *sim = f->run->sim;
    while (sim->tick < tick) {
        run_tick(f->run, NULL);
        f->sums[sim->tick] = simulation_checksum(sim);
        kept(f);
        RecordingPlace place = recorder_place(f->run->recorder);
        if (sim->tick % 7 == 0) keyframes_keep(f->timeline->keyframes, &place);
    }
}

// Returns how many steps it took.
static uint64_t seek(Fixture *f, int64_t tick) {
    const Simulation *sim = f->run->sim;
    uint64_t before = sim->host->inbox->steps;
    if (f->timeline->mode == TIMELINE_CLOSED) timeline_open(f->timeline);
    timeline_seek(f->timeline, tick);
    while (f->timeline->mode == TIMELINE_SEEKING) timeline_advance(f->timeline, 0);
    assert_int_equal(sim->tick, tick);
    assert_int_equal(simulation_checksum(sim), f->sums[tick]);
    assert_false(f->timeline->inexact);
    return sim->host->inbox->steps - before;
}

static void edit(Fixture *f, const char *name, const char *text) {
    unit_write(f->folder, name, text);
    run_edit(f->run, &name, 1);
}

static void play_with_edits(Fixture *f) {
    play_to(f, 45);
    edit(f, "step.txt", "22");
    play_to(f, 98);
    edit(f, "step.txt", "333");
    edit(f, "main.lua", "return { update = function() ghost.debug.watch(ghost.app.tick) end }");
    play_to(f, 130);
}

static void every_tick_is_a_few_steps_away_across_edits(void **state) {
    Fixture *f = *state;
    start(f, counting, 256, false);
    play_with_edits(f);
    for (int64_t tick = 130; tick >= 0; tick--) assert_in_range(seek(f, tick), 0, 8);
    for (int64_t i = 0; i < 131; i++) seek(f, i * 47 % 131);
}

static void playing_on_forgets_the_keyframes_of_the_old_future(void **state) {
    Fixture *f = *state;
    start(f, counting, 256, false);
    play_with_edits(f);
    for (int64_t from = 60; from > 0; from -= 25) { // 60 is the end of a block of checksums.
        seek(f, from);
        timeline_close(f->timeline);
        play_to(f, 140);
        for (int64_t tick = 140; tick >= 0; tick -= 3) seek(f, tick);
    }
}

static void resuming_at_the_end_of_a_block_loses_no_tick(void **state) {
    Fixture *f = *state;
    start(f, "return { update = function() math.random() end }", 0, false);
    play_to(f, 130);
    seek(f, 120);
    timeline_close(f->timeline);
    play_to(f, 200);
    seek(f, 199);
}

static void a_trusted_game_is_played_from_its_start(void **state) {
    Fixture *f = *state;
    start(f, counting, 256, true);
    play_with_edits(f);
    assert_int_equal(kept(f).count, 0);
    assert_true(seek(f, 129) > 129);
    seek(f, 44);
}

static void the_error_screen_can_be_left_and_reached_again(void **state) {
    Fixture *f = *state;
    start(f, "return { update = function() assert(ghost.app.tick < 28) end }", 256, false);
    play_to(f, 28);
    assert_in_range(seek(f, 27), 0, 6);
    assert_false(f->run->sim->halted);
    seek(f, 28);
    assert_true(f->run->sim->halted);
}

static void keyframes_are_thinned_with_age_to_fit_the_budget(void **state) {
    Fixture *f = *state;
    start(f, counting, 4, false);
    play_to(f, 999);
    assert_in_range(kept(f).bytes, 3 << 20, 4 << 20);
    assert_in_range(kept(f).count, 5, 100);
    assert_in_range(seek(f, 990), 0, 14);
    assert_in_range(seek(f, 20), 0, 20);
}

static void keyframes_kept_in_passing_serve_the_latest_ticks_and_then_mostly_go(void **state) {
    Fixture *f = *state;
    start(f, counting, 256, false);
    const Simulation *sim = f->run->sim;
    f->timeline->work = -1e9; // So that it keeps none of its own, however slow the ticks are.
    while (sim->tick < 200) {
        run_tick(f->run, NULL);
        f->sums[sim->tick] = simulation_checksum(sim);
        kept(f);
        RecordingPlace place = recorder_place(f->run->recorder);
        assert_true(keyframes_keep_in_passing(f->timeline->keyframes, &place));
    }
    f->timeline->work = 0;
    assert_in_range(kept(f).count, 66, 72);
    for (int64_t tick = 199; tick > 197; tick--) assert_int_equal(seek(f, tick), 0);
    for (int64_t tick = 197; tick >= 0; tick--) assert_in_range(seek(f, tick), 0, 2);
}

static void copies_of_a_canvas_count_towards_the_budget(void **state) {
    Fixture *f = *state;
    start(f,
          "local canvas = ghost.render.canvas { width = 1024, height = 1024 }\n"
          "return { update = function()\n"
          "  ghost.render.target(canvas) ghost.render.rect(0, 0, 1, 1) "
          "ghost.render.target()\n"
          "end }",
          20, false);
    play_to(f, 100);
    assert_in_range(kept(f).count, 2, 5);
}

static void a_manager_does_not_log_again(void **state) {
    Fixture *f = *state;
    unit_write(f->folder, "mod/a.txt", "");
    start(f, "return { update = function() ghost.pak.unmount(ghost.pak.mount('mod')) end }", 0,
          false);
    Log *log = f->run->sim->host->log;
    log_set_level(log, LOG_INFO);
    log_set_switch(log, LOG_CONSOLE, false);
    play_to(f, 5);
    uint64_t lines = log_revision(log);
    assert_true(lines >= 10);
    seek(f, 4);
    assert_int_equal(log_revision(log), lines + 1); // "at tick 4"
}

static const char *drawn(Fixture *f) {
    buffer_clear(&f->printed);
    outbox_set_mode(f->run->sim->host->outbox, OUTBOX_LIVE);
    assert_true(simulation_draw(f->run->sim, 1));
    return buffer_text(&f->printed);
}

static void the_game_reads_the_saves_of_its_tick_and_the_real_ones_stay(void **state) {
    Fixture *f = *state;
    start(
        f,
        "local save = ghost.save\n"
        "local steps = {\n"
        "  [2] = function() save.write('hero', { 1 }) save.write_file('d/e/a', 'old') end,\n"
        "  [10] = function() save.delete('hero') save.write('late', {}) save.delete_file('d') "
        "end,\n"
        "  [12] = function() save.write_file('x/y', '') end }\n"
        "local function list(...) return table.concat(save.list_files(...), ',') end\n"
        "return { update = function() (steps[ghost.app.tick] or os.clock)() end,\n"
        "  draw = function() print((save.read('hero') or {})[1], table.concat(save.list(), ','),\n"
        "    list(), list('d'), (save.read_file('d/e/a'))) end }",
        256, false);
    const char *early = "1\thero\td\te\told\n", *late = "nil\tlate\tx\t\tnil\n";
    play_to(f, 20);
    assert_string_equal(drawn(f), late);
    seek(f, 1);
    assert_string_equal(drawn(f), "nil\t\t\t\tnil\n");
    seek(f, 10);
    assert_string_equal(drawn(f), "nil\tlate\t\t\tnil\n");
    seek(f, 5);
    timeline_close(f->timeline);
    play_to(f, 9);
    assert_string_equal(drawn(f), early);
    assert_int_equal(os_file_info(unit_path(f->saves, "late.save")).kind, OS_FILE);
    assert_int_equal(os_file_info(unit_path(f->saves, "x/y")).kind, OS_FILE);
    assert_int_equal(os_file_info(unit_path(f->saves, "hero.save")).kind, OS_MISSING);
    play_to(f, 20);
    assert_string_equal(drawn(f), late);
    seek(f, 9);
    assert_string_equal(drawn(f), early);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_tick_is_a_few_steps_away_across_edits),
        TEST(playing_on_forgets_the_keyframes_of_the_old_future),
        TEST(resuming_at_the_end_of_a_block_loses_no_tick),
        TEST(a_trusted_game_is_played_from_its_start),
        TEST(the_error_screen_can_be_left_and_reached_again),
        TEST(keyframes_kept_in_passing_serve_the_latest_ticks_and_then_mostly_go),
        TEST(keyframes_are_thinned_with_age_to_fit_the_budget),
        TEST(copies_of_a_canvas_count_towards_the_budget),
        TEST(a_manager_does_not_log_again),
        TEST(the_game_reads_the_saves_of_its_tick_and_the_real_ones_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
