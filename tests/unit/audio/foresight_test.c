// What is heard of predicted ticks, measured in the mix. Each sound is a steady level, so a sample
// tells which are playing.
#include "support/unit.h"

#include "audio/device.h"
#include "game/game.h"
#include "input/script.h"
#include "script/script.h"

enum { TICK_FRAMES = 800, WAV_HEADER = 44, LAST = 40 };

// "left" lasts 20 ticks at a tenth of full scale, "right" as long at 0.4, and "up" 2 ticks at 0.2.
static const char source[] =
    "local sounds = {}\n"
    "for name, form in pairs { left = { 0.1, 20 }, right = { 0.4, 20 }, up = { 0.2, 2 } } do\n"
    "  local samples = {}\n"
    "  for i = 1, form[2] * 800 do samples[i] = form[1] end\n"
    "  sounds[name] = ghost.assets.new_sound { samples = samples }\n"
    "end\n"
    "return { update = function()\n"
    "  for name, sound in pairs(sounds) do\n"
    "    if ghost.input.pressed(name) then ghost.audio.play(sound) end\n"
    "  end\n"
    "end }\n";

typedef const char *Presses[LAST + 1]; // By tick.

static void run_to(Simulation *sim, int64_t last, const Presses presses) {
    Error err;
    while (sim->tick < last) {
        TickRecord *pending = &sim->host->inbox->pending;
        const char *held = presses[sim->tick], *next = presses[sim->tick + 1];
        if (held) assert_ok(input_inject(sim->input, pending, held, 0, &err));
        if (next) assert_ok(input_inject(sim->input, pending, next, 1, &err));
        assert_true(simulation_tick(sim, NULL));
    }
}

// Predicts up to tick 8, and learns the truth. Like a match, it goes back before every later tick.
// Gives the level late in each tick, in tenths of full scale, as a digit.
static const char *hear(const Presses guess, const Presses truth) {
    Error err;
    GameDesc desc = {.path = unit_folder(),
                     .save_dir = unit_folder(),
                     .log_level = LOG_WARN,
                     .headless = true,
                     .audio_out = unit_path(unit_folder(), "mix.wav"),
                     .hooks = &script_hooks};
    unit_write(desc.path, "main.lua", source);
    Game *game;
    assert_ok(game = game_create(&desc, &err));
    Simulation *sim = game_simulation(game);
    SimulationSnapshot snapshot = {0};
    assert_true(simulation_start(sim, &(Origin){.headless = true}, NULL));
    assert_ok(simulation_save(sim, &snapshot, &err));
    outbox_set_mode(sim->host->outbox, OUTBOX_PREDICTED);
    run_to(sim, 8, guess);
    for (int64_t present = 9; present <= LAST; present++) {
        assert_ok(simulation_roll_back(sim, &snapshot, &err));
        run_to(sim, present - 8, truth);
        assert_ok(simulation_save(sim, &snapshot, &err));
        run_to(sim, present, truth);
    }
    assert_ok(audio_device_finish(sim->host->audio_device, &err));
    region_copy_free(&snapshot);
    game_destroy(game);
    static char levels[LAST + 1];
    Buffer wav = {0};
    assert_ok(os_read_file(desc.audio_out, &wav, &err));
    Reader reader = reader_of(buffer_bytes(&wav));
    for (size_t tick = 0; tick < LAST; tick++) {
        reader_seek(&reader, WAV_HEADER + (tick * TICK_FRAMES + TICK_FRAMES * 3 / 4) * 4);
        levels[tick] = (char)('0' + lround((int16_t)reader_u16(&reader) / 3276.8));
    }
    assert_false(reader.failed);
    buffer_free(&wav);
    return levels;
}

static void a_right_guess_plays_at_once_and_once(void **state) {
    (void)state;
    const Presses presses = {[3] = "left", [6] = "up"};
    assert_string_equal(hear(presses, presses), "0011133111111111111111000000000000000000");
}

static void a_wrong_guess_fades(void **state) {
    (void)state;
    assert_string_equal(hear((Presses){[3] = "right"}, (Presses){0}),
                        "0044444432100000000000000000000000000000");
}

static void a_sound_that_was_moved_is_not_repeated(void **state) {
    (void)state;
    assert_string_equal(hear((Presses){[3] = "up"}, (Presses){[8] = "up"}),
                        "0022000000000000000000000000000000000000");
}

static void a_sound_that_is_found_late_is_heard_whole_beside_the_others(void **state) {
    (void)state;
    assert_string_equal(hear((Presses){[5] = "left"}, (Presses){[3] = "right", [5] = "left"}),
                        "0000111155555555555555554444000000000000");
    assert_string_equal(hear((Presses){0}, (Presses){[3] = "up"}),
                        "0000000022000000000000000000000000000000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_right_guess_plays_at_once_and_once),
        cmocka_unit_test(a_wrong_guess_fades),
        cmocka_unit_test(a_sound_that_was_moved_is_not_repeated),
        cmocka_unit_test(a_sound_that_is_found_late_is_heard_whole_beside_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
