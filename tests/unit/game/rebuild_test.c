// A simulation is a function of its records, however often it is rebuilt in one process. The
// sanitizer build fails this program if a rebuild leaks.
#include "support/unit.h"

#include "game/game.h"
#include "input/script.h"
#include "script/script.h"
#include "sim/checksum.h"

#include <malloc.h>

enum { TICKS = 120 };

static const char source[] =
    "local physics, world, game, balls = ghost.physics, ghost.world, {}, {}\n"
    "function game.init()\n"
    "  physics.set_gravity(0, 900)\n"
    "  physics.body { type = 'static', x = 400, y = 200, box = { 800, 40 } }\n"
    "  ghost.timer.every(0.1, function()\n"
    "    balls[world.spawn { x = math.random(300, 500), y = 100, body = { circle = 9 } }] = true\n"
    "    world.spawn { x = 10, y = 10, vx = math.random(900), edge = 'bounce' }\n"
    "  end)\n"
    "  ghost.events.on('contact_begin', function(a) ghost.debug.watch(tostring({}), a.x) end)\n"
    "end\n"
    "function game.update()\n"
    "  for ball in pairs(balls) do\n"
    "    physics.impulse(ball.body, ghost.input.axis('left', 'right') * math.random(), 0)\n"
    "  end\n"
    "  ghost.debug.watch(ghost.debug.clock())\n"
    "end\n"
    "function game.draw() ghost.render.text(tostring({}) .. math.random(), 0, 0) end\n"
    "return game\n";

typedef struct {
    Game *game;
    Simulation *sim;
    TickRecord records[TICKS + 1];
    uint64_t sums[TICKS + 1];
} Fixture;

static const Origin origin = {.seed = 42, .headless = true};

static void keep_step(Fixture *f) {
    const Simulation *sim = f->sim;
    buffer_append(&f->records[sim->tick].bytes, sim->host->inbox->record.bytes.data,
                  sim->host->inbox->record.bytes.size);
    f->sums[sim->tick] = simulation_checksum(sim);
}

// Plays live, with drawing, and keeps each step's record and checksum.
static int set_up(void **state) {
    Error err;
    Fixture *f = *state = calloc(1, sizeof *f);
    const char *folder = unit_folder();
    unit_write(folder, "main.lua", source);
    f->game = game_create(&(GameDesc){.path = folder,
                                      .save_dir = unit_folder(),
                                      .log_level = LOG_WARN,
                                      .headless = true,
                                      .hooks = &script_hooks},
                          &err);
    assert_ok(f->game);
    f->sim = game_simulation(f->game);
    assert_true(simulation_start(f->sim, &origin, NULL));
    keep_step(f);
    for (int tick = 1; tick <= TICKS; tick++) {
        if (tick % 25 == 0)
            assert_ok(input_inject(f->sim->input, &f->sim->host->inbox->pending, "right", tick % 2,
                                   &err));
        assert_true(simulation_tick(f->sim, NULL) && simulation_draw(f->sim, 0.5f) &&
                    simulation_tidy(f->sim));
        keep_step(f);
    }
    return 0;
}

static int tear_down(void **state) {
    Fixture *f = *state;
    for (int i = 0; i <= TICKS; i++) buffer_free(&f->records[i].bytes);
    game_destroy(f->game);
    free(f);
    return 0;
}

// Returns the first tick whose checksum differs, or -1.
static int play_again(Fixture *f, const Origin *from, int blank_tick) {
    assert_true(simulation_start(f->sim, from, &f->records[0]));
    for (int tick = 0; tick <= TICKS; tick++) {
        if (tick > 0)
            assert_true(
                simulation_tick(f->sim, tick == blank_tick ? &(TickRecord){0} : &f->records[tick]));
        if (simulation_checksum(f->sim) != f->sums[tick]) return tick;
    }
    return -1;
}

static void the_same_records_reach_the_same_checksums_without_drawing(void **state) {
    assert_int_equal(play_again(*state, &origin, -1), -1);
}

static void another_seed_or_another_record_does_not(void **state) {
    assert_int_equal(play_again(*state, &(Origin){.seed = 43, .headless = true}, -1), 0);
    assert_int_equal(play_again(*state, &origin, 25), 25);
}

// The C heap, where a restart could leave something. The simulation's region is erased whole.
static size_t heap_after_rebuilds(Fixture *f) {
    for (int round = 0; round < 30; round++) play_again(f, &origin, -1);
    return mallinfo2().uordblks;
}

static void rebuilding_leaves_no_memory_behind(void **state) {
    size_t before = heap_after_rebuilds(*state);
    assert_in_range(heap_after_rebuilds(*state), 0, before + (size_t)8 * 1024);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_records_reach_the_same_checksums_without_drawing),
        cmocka_unit_test(another_seed_or_another_record_does_not),
        cmocka_unit_test(rebuilding_leaves_no_memory_behind),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
