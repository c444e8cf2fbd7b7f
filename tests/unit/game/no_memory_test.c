// Refuses the allocations of a short run, one place after another. The run may fail, but it must
// end, and under AddressSanitizer leave no leak and touch no freed memory.
//
// GHOST_SWEEP=N tries every Nth place, so 1 is the whole sweep; N+K starts K places on.
// Those of Box2D and libvorbis are never refused: they cannot report that one failed.
#include "support/unit.h"

#include "devtools/devtools.h"
#include "game/run.h"
#include "script/script.h"
#include "sim/edits.h"
#include "support/allocations.h"
#include "tools/console/values.h"

#include <stdio.h>
#include <stdlib.h>

enum { PLACES_BY_DEFAULT = 12, MOST_PLACES = 1 << 16 };

static const char first_rules[] = "local tile = 1 return { tile = tile, get = function() end }";
static const char edited_rules[] = "local tile = 2 return { tile = tile, get = function() end, 1 }";

typedef struct {
    RunDesc desc;
    const char *screenshot;
    size_t allocations, allocations_with_gl; // Of a run that is refused nothing.
} Tour;

static bool was_reloaded;
static size_t before_run;
static bool is_luas[MOST_PLACES]; // By place, from a run that is refused nothing.

static void mark_as_luas(size_t before) {
    for (size_t place = before - before_run + 1; place <= allocations_made() - before_run; place++)
        if (place < MOST_PLACES) is_luas[place] = true;
}

static void *allocate_and_mark(void *heap, void *block, size_t old_size, size_t size) {
    size_t before = allocations_made();
    block = heap_allocate(heap, block, old_size, size);
    mark_as_luas(before);
    return block;
}

static void *create_and_mark(Simulation *sim, Error *err) {
    size_t before = allocations_made();
    Vm *vm = script_hooks.create(sim, err);
    assert_non_null(vm);
    mark_as_luas(before + 4); // The Vm, its monitor, Lua's state and a timer come first.
    lua_setallocf(vm->L, allocate_and_mark, &vm->heap);
    return vm;
}

static void write_rules(const char *folder, const char *text) {
    char path[OS_PATH_MAX];
    snprintf(path, sizeof path, "%s/rules.lua", folder);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

// The edit is applied here, as the watcher would report it on a different tick in each run.
static bool call_and_edit(void *script, ScriptCall call, Failure *failure) {
    Simulation *sim = ((Vm *)script)->context.sim;
    if (!script_hooks.call(script, call, failure)) return false;
    if (call != SCRIPT_COLLECT || sim->tick != 1 || sim->halted) return true;
    write_rules(sim->host->desc.path, edited_rules);
    TickRecord edits = {0};
    edits_add(&edits, sim->host->paks, "rules.lua");
    edits_add(&edits, sim->host->paks, "tile.png");
    bool ok = simulation_edit(sim, &edits, false);
    was_reloaded = false;
    ARRAY_EACH (const char *, name, &sim->changes.reloaded)
        was_reloaded |= ok && strcmp(*name, "rules.lua") == 0;
    buffer_free(&edits.bytes);
    return ok;
}

// Refuses `count` allocations from the run's `place`th on, and returns the exit status.
static int play(Tour *tour, size_t place, size_t count) {
    // Starting OpenGL is slow, so only the runs that are to fail in the screenshot take one.
    tour->desc.screenshot_path = place > tour->allocations ? tour->screenshot : NULL;
    write_rules(tour->desc.game.path, first_rules);
    ScriptHooks hooks = script_hooks;
    hooks.call = call_and_edit;
    if (count == 0 && place > 0) hooks.create = create_and_mark;
    tour->desc.game.hooks = &hooks;
    tour->desc.game.probe = &script_probe;
    tour->desc.tools = &devtools_for_run;
    FILE *console = stderr;
    if (count > 0) stderr = fopen("/dev/null", "w");
    Error err;
    before_run = allocations_made();
    allocations_refuse_from(before_run + place, count);
    int status = game_run(&tour->desc, &err);
    allocations_refuse(0);
    if (count > 0) fclose(stderr);
    stderr = console;
    return status;
}

static size_t count_allocations(Tour *tour, size_t place) {
    size_t before = allocations_made();
    assert_int_equal(play(tour, place, 0), 0);
    assert_true(was_reloaded);
    return allocations_made() - before;
}

static int set_up(void **state) {
    static Tour tour;
    const char *folder = unit_folder(), *out = unit_folder();
    unit_copy("docs/examples", folder, NULL);
    unit_copy("tests/samples/pak", folder, NULL);
    unit_copy("tests/unit/game/tour", folder, NULL);
    tour.screenshot = unit_path(out, "last.png");
    tour.desc = (RunDesc){.game = {.path = folder,
                                   .save_dir = unit_path(out, "saves"),
                                   .log_level = LOG_ERROR,
                                   .headless = true,
                                   .fast = true,
                                   .audio_out = unit_path(out, "mix.wav")},
                          .origin = {.headless = true, .reload = true},
                          .ticks = 2,
                          .input_path = unit_write(out, "moves.txt", "1 key:space 1\n"),
                          .record_path = unit_path(out, "run.rec"),
                          .profile_path = unit_path(out, "trace.json")};
    tour.allocations = count_allocations(&tour, 0);
    tour.allocations_with_gl = count_allocations(&tour, SIZE_MAX / 2);
    *state = &tour;
    return 0;
}

static void sweep(Tour *tour, size_t count) {
    const char *asked = getenv("GHOST_SWEEP");
    size_t places = 0, seen = 0, runs = 0, failed = 0;
    assert_true(tour->allocations_with_gl < MOST_PLACES);
    for (size_t place = 1; place <= tour->allocations_with_gl; place++)
        places += count > 1 || !is_luas[place];
    char *rest = "";
    size_t stride = asked ? strtoul(asked, &rest, 10) : places / PLACES_BY_DEFAULT;
    size_t offset = strtoul(rest, NULL, 10);
    assert_true(offset < stride);
    for (size_t place = 1; place <= tour->allocations_with_gl; place++) {
        if ((count == 1 && is_luas[place]) || seen++ % stride != offset) continue;
        int status = play(tour, place, count);
        assert_in_range(status, 0, 1);
        failed += (size_t)status;
        runs++;
    }
    print_message("%zu allocations, %zu runs, %zu ended in an error\n", places, runs, failed);
    assert_true(failed > 0);
    assert_int_equal(play(tour, 0, 0), 0); // Nothing that they left on disk stops a later run.
}

// Only the host's: after one refusal Lua collects garbage and asks again.
static void a_run_outlives_one_refusal(void **state) { sweep(*state, 1); }

static void a_run_outlives_two_refusals_in_a_row(void **state) { sweep(*state, 2); }

static void a_run_ends_cleanly_when_no_memory_comes_back(void **state) { sweep(*state, 1 << 30); }

int main(int count, char **words) {
    if (count > 1) cmocka_set_test_filter(words[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_outlives_one_refusal),
        cmocka_unit_test(a_run_outlives_two_refusals_in_a_row),
        cmocka_unit_test(a_run_ends_cleanly_when_no_memory_comes_back)};
    return cmocka_run_group_tests(tests, set_up, NULL);
}
