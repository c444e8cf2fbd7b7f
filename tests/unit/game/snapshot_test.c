// Save, play, restore and play again gives the same checksums and the same picture.
#include "support/unit.h"

#include "assets/assets.h"
#include "core/checksum.h"
#include "game/game.h"
#include "input/script.h"
#include "render/render.h"
#include "script/script.h"
#include "sim/checksum.h"
#include "sim/edits.h"

#include <stdio.h>

enum { ROUND = 60 };

typedef struct {
    TickRecord record;
    bool is_edit;
    uint64_t sum; // After it.
} Step;

typedef struct {
    Game *game;
    Simulation *sim;
    InputScript *script; // May be NULL.
    ARRAY(Step) steps;   // Since the start, which is the first.
} Session;

static const Origin origin = {.headless = true, .reload = true};

static void check(const Session *s, bool ok) {
    if (!ok) unit_fail(__FILE__, __LINE__, "%s", buffer_text(&s->sim->failure.message));
}

static void keep_step(Session *s, bool is_edit) {
    Step step = {.is_edit = is_edit, .sum = simulation_checksum(s->sim)};
    record_append(&step.record, &s->sim->host->inbox->record);
    assert_true(ARRAY_PUSH(&s->steps, step));
}

static Session open_session(const char *path) {
    Error err;
    GameDesc desc = {.path = path,
                     .save_dir = unit_folder(),
                     .log_level = LOG_ERROR,
                     .headless = true,
                     .fast = true,
                     .hooks = &script_hooks};
    Session s = {game_create(&desc, &err)};
    assert_ok(s.game);
    s.sim = game_simulation(s.game);
    check(&s, simulation_start(s.sim, &origin, NULL));
    keep_step(&s, false);
    return s;
}

static void close_session(Session *s) {
    ARRAY_EACH (Step, step, &s->steps) buffer_free(&step->record.bytes);
    ARRAY_FREE(&s->steps);
    if (s->script) input_script_destroy(s->script);
    game_destroy(s->game);
}

static void tick(Session *s, const TickRecord *played) {
    Error err;
    const Host *host = s->sim->host;
    check(s, simulation_tick(s->sim, played));
    if (s->sim->tick % 4 == 0) check(s, simulation_draw(s->sim, 1));
    assert_ok(render_present(host->render, host->window, &err));
    check(s, simulation_tidy(s->sim));
}

static void play_live(Session *s, int ticks) {
    for (int i = 0; i < ticks; i++) {
        Error err;
        assert_ok(!s->script || input_script_inject(s->script, s->sim->input, s->sim->tick + 1,
                                                    &s->sim->host->inbox->pending, &err));
        tick(s, NULL);
        keep_step(s, false);
    }
}

static void play_again_from(Session *s, size_t first) {
    for (size_t i = first; i < s->steps.count; i++) {
        const Step *step = &s->steps.items[i];
        if (step->is_edit)
            check(s, simulation_edit(s->sim, &step->record, true));
        else
            tick(s, &step->record);
        if (simulation_checksum(s->sim) != step->sum)
            unit_fail(__FILE__, __LINE__, "tick %lld differs", (long long)s->sim->tick);
    }
}

// Other input than the run had, as after a wrong prediction.
static void mispredict(Session *s) {
    static const char *const keys[] = {"key:z", "key:left", "key:space", "key:return"};
    for (int i = 0; i < ROUND; i++) {
        Error err;
        TickRecord record = {0};
        assert_ok(input_inject(s->sim->input, &record, keys[i % 4], i / 4 % 2 == 0, &err));
        tick(s, &record);
        buffer_free(&record.bytes);
    }
}

static uint64_t picture_sum(Session *s) {
    Error err;
    Pixels frame;
    check(s, simulation_draw(s->sim, 1));
    assert_ok(render_read_frame(s->sim->host->render, s->sim->host->window, &frame, &err));
    uint64_t sum = checksum_add(0, frame.rgba, (size_t)frame.width * frame.height * 4);
    free(frame.rgba);
    return sum;
}

typedef struct {
    const char *name, *text;
} Edit;

static void apply_edit(Session *s, Edit edit) {
    Error err;
    TickRecord record = {0};
    assert_ok(paks_override(s->sim->host->paks, edit.name, text_bytes(edit.text), &err));
    edits_add(&record, s->sim->host->paks, edit.name);
    check(s, simulation_edit(s->sim, &record, false));
    assert_int_equal(s->sim->changes.reloaded.count, 1);
    keep_step(s, true);
    buffer_free(&record.bytes);
}

static void restore(Session *s, const SimulationSnapshot *snapshot, size_t steps) {
    Error err;
    paks_clear_overrides(s->sim->host->paks); // The files are the outside world's.
    assert_ok(simulation_restore(s->sim, snapshot, &err));
    assert_int_equal(simulation_checksum(s->sim), s->steps.items[steps - 1].sum);
}

// `edits` ends with a NULL name.
static void check_round(Session *s, const Edit *edits) {
    Error err;
    SimulationSnapshot snapshot = {0};
    size_t steps = s->steps.count;
    assert_ok(simulation_save(s->sim, &snapshot, &err));
    play_live(s, ROUND / 2);
    for (; edits && edits->name; edits++) apply_edit(s, *edits);
    play_live(s, ROUND / 2);
    uint64_t picture = picture_sum(s);
    restore(s, &snapshot, steps);
    mispredict(s);
    restore(s, &snapshot, steps);
    region_copy_free(&snapshot);
    play_again_from(s, steps);
    assert_int_equal(picture_sum(s), picture);
}

// The run that was saved and restored is the one that a plain replay gives.
static void check_against_a_fresh_start(Session *s) {
    paks_clear_overrides(s->sim->host->paks);
    check(s, simulation_start(s->sim, &origin, &s->steps.items[0].record));
    play_again_from(s, 1);
}

static void check_bundled_game(const char *name) {
    Error err;
    char script[OS_PATH_MAX];
    Buffer text = {0};
    Session s = open_session(unit_path("games", name));
    snprintf(script, sizeof script, "tests/e2e/recordings/%s.txt", name);
    assert_ok(os_read_file(script, &text, &err));
    assert_ok((s.script = input_script_parse(script, buffer_bytes(&text), &err)));
    buffer_free(&text);
    for (int round = 0; round < 4; round++) {
        check_round(&s, NULL);
        play_live(&s, 4 * ROUND);
    }
    check_against_a_fresh_start(&s);
    close_session(&s);
}

static void every_bundled_game_goes_on_alike_after_a_restore(void **state) {
    (void)state;
    Error err;
    OsListing games;
    assert_ok(os_list_folder("games", &games, &err));
    int count = 0;
    ARRAY_EACH (const char *, name, &games.names) {
        if (os_file_info(unit_path("games", *name)).kind != OS_FOLDER) continue;
        check_bundled_game(*name);
        count++;
    }
    assert_true(count >= 4);
    os_listing_free(&games);
}

static Session open_restless_game(void) {
    const char *folder = unit_folder();
    unit_copy("docs/examples", folder, NULL);
    unit_copy("tests/samples/pak/sample.zip", folder, NULL);
    unit_copy("tests/unit/game/restless", folder, NULL);
    unit_write(folder, "rules.lua", "return { tile = function() return math.random(0, 1) end }");
    unit_write(folder, "mod/speech.txt", "The mod's.");
    unit_write(folder, "mod/more.json", "[1]");
    return open_session(folder);
}

static void so_do_tiles_pixels_labels_voices_mounts_and_loads(void **state) {
    (void)state;
    Session s = open_restless_game();
    for (int round = 0; round < 5; round++) check_round(&s, NULL);
    check_against_a_fresh_start(&s);
    close_session(&s);
}

static void a_restore_undoes_a_reload(void **state) {
    (void)state;
    Session s = open_restless_game();
    play_live(&s, ROUND);
    check_round(&s, (Edit[]){{"rules.lua", "return { tile = function() return 3 end }"},
                             {"fire.particles", "{ \"version\": 1, \"rate\": 5 }"},
                             {0}});
    check_against_a_fresh_start(&s);
    close_session(&s);
}

static void a_snapshot_from_before_a_restart_is_refused(void **state) {
    (void)state;
    Error err;
    SimulationSnapshot snapshot = {0};
    Session s = open_restless_game();
    assert_fails(simulation_restore(s.sim, &snapshot, &err), "not saved since");
    assert_ok(simulation_save(s.sim, &snapshot, &err));
    check_against_a_fresh_start(&s);
    assert_fails(simulation_restore(s.sim, &snapshot, &err), "not saved since");
    region_copy_free(&snapshot);
    close_session(&s);
}

// Small blocks too go back to the region, where any manager can have them.
static void memory_that_a_game_frees_serves_any_other_size(void **state) {
    (void)state;
    const char *folder = unit_folder();
    unit_write(folder, "main.lua",
               "local game, all = {}\n"
               "function game.init() all = {} for i = 1, 500000 do all[i] = { i, i } end end\n"
               "function game.update() all = nil collectgarbage() end\n"
               "return game");
    Session s = open_session(folder);
    size_t full = region_used(s.sim->region);
    play_live(&s, 1);
    assert_true(full > 40 << 20);
    assert_true(region_used(s.sim->region) < full / 8);
    close_session(&s);
}

int main(int count, char **words) {
    if (count > 1) cmocka_set_test_filter(words[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bundled_game_goes_on_alike_after_a_restore),
        cmocka_unit_test(so_do_tiles_pixels_labels_voices_mounts_and_loads),
        cmocka_unit_test(a_restore_undoes_a_reload),
        cmocka_unit_test(a_snapshot_from_before_a_restart_is_refused),
        cmocka_unit_test(memory_that_a_game_frees_serves_any_other_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
