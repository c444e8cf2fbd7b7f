// Whole frames of Sinball, drawn through OpenGL and recorded, take nothing from the heap.
#include "support/unit.h"

#include "devtools/devtools.h"
#include "game/run.h"
#include "script/script.h"
#include "support/allocations.h"
#include "tools/console/values.h"

enum { WARM_TICKS = 150, TICKS = 240 };

static size_t by_lua, at_start, at_end;

// What scripts make is theirs, so it is counted apart.
static void *allocate_for_lua(void *heap, void *block, size_t old_size, size_t size) {
    size_t before = allocations_made();
    block = heap_allocate(heap, block, old_size, size);
    by_lua += allocations_made() - before;
    return block;
}

static bool call_and_count(void *script, ScriptCall call, Failure *failure) {
    Vm *vm = script;
    if (call == SCRIPT_LOAD) lua_setallocf(vm->L, allocate_for_lua, &vm->heap);
    if (call == SCRIPT_UPDATE) {
        int64_t tick = vm->context.sim->tick;
        *(tick <= WARM_TICKS ? &at_start : &at_end) = allocations_made() - by_lua;
    }
    return script_hooks.call(script, call, failure);
}

static void a_steady_frame_makes_no_allocation_in_host_code(void **state) {
    (void)state;
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("LP_NO_RAST", "1", 1); // Mesa's software driver leaves the pixels out.
    ScriptHooks hooks = script_hooks;
    hooks.call = call_and_count;
    hooks.survey = NULL; // Surveys and keyframes take memory now and then, by design.
    static const char arguments[] = "--level\0001";
    const char *moves = "30 right 1\n60 right 0\n60 left 1\n110 left 0\n"
                        "160 right 1\n166 right 0\n166 left 1\n180 left 0\n";
    RunDesc desc = {
        .game = {.path = "games/sinball",
                 .save_dir = unit_folder(),
                 .log_level = LOG_WARN,
                 .fast = true,
                 .hooks = &hooks},
        .origin = {.reload = true, .arguments = {(const uint8_t *)arguments, sizeof arguments}},
        .ticks = TICKS,
        .input_path = unit_write(unit_folder(), "moves.txt", moves)};
    Error err;
    desc.game.probe = &script_probe;
    desc.tools = &devtools_for_run;
    assert_ok(game_run(&desc, &err) == 0);
    assert_true(at_start > 100);
    assert_int_equal(at_end, at_start);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_frame_makes_no_allocation_in_host_code)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
