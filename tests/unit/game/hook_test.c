// What is asked of Lua's hook belongs to the process, so no snapshot brings back or loses any of
// it.
#include "support/unit.h"

#include "game/game.h"
#include "script/script.h"
#include "tools/debugger/session.h"

static const char source[] = "worker = coroutine.create(function()\n"
                             "  while true do\n"
                             "    coroutine.yield()\n"
                             "  end\n"
                             "end)\n"
                             "return { update = function() coroutine.resume(worker) end }\n";

typedef struct {
    ScriptHooks hooks;
    Game *game;
    Simulation *sim;
    SimulationSnapshot snapshot;
} Fixture;

static int yields_traced, restores_told;

static void trace(lua_State *L, lua_Debug *call) {
    (void)L;
    yields_traced += call->event == LUA_HOOKLINE && call->currentline == 3;
}

static void count_restore(void *script) { restores_told += script != NULL; }

static int set_up(void **state) {
    Error err;
    Fixture *f = *state = calloc(1, sizeof *f);
    f->hooks = script_hooks;
    f->hooks.restored = count_restore;
    GameDesc desc = {unit_folder(), .save_dir = unit_folder(), .log_level = LOG_WARN,
                     .headless = true, .hooks = &f->hooks};
    unit_write(desc.path, "main.lua", source);
    assert_ok(f->game = game_create(&desc, &err));
    f->sim = game_simulation(f->game);
    assert_true(simulation_start(f->sim, &(Origin){.headless = true}, NULL));
    yields_traced = restores_told = 0;
    return 0;
}

static int tear_down(void **state) {
    Fixture *f = *state;
    region_copy_free(&f->snapshot);
    game_destroy(f->game);
    free(f);
    return 0;
}

// Runs a tick and saves with one tracer, then restores and runs a tick with the other.
static void restore_across(Fixture *f, lua_Hook before, lua_Hook after) {
    Error err;
    Hook *hook = &script_vm(f->sim)->monitor->hook;
    hook_trace(hook, before, true);
    assert_true(simulation_tick(f->sim, NULL));
    assert_ok(simulation_save(f->sim, &f->snapshot, &err));
    hook_trace(hook, after, true);
    assert_ok(simulation_restore(f->sim, &f->snapshot, &err));
    assert_int_equal(restores_told, 1);
    assert_true(simulation_tick(f->sim, NULL));
}

static void a_restored_coroutine_gets_the_hook_that_is_wanted_now(void **state) {
    restore_across(*state, NULL, trace);
    assert_int_equal(yields_traced, 1);
}

static void a_restored_coroutine_loses_the_hook_that_it_was_saved_with(void **state) {
    Fixture *f = *state;
    restore_across(f, trace, NULL);
    assert_int_equal(yields_traced, 1);
    lua_State *L = script_vm(f->sim)->L;
    assert_int_equal(lua_getglobal(L, "worker"), LUA_TTHREAD);
    assert_int_equal(lua_gethookmask(lua_tothread(L, -1)), 0);
    assert_int_equal(lua_gethookmask(L), 0);
}

static void add_reference(lua_State *L, void *id) {
    lua_newtable(L);
    *(int *)id = refs_add(L, (Ref){REF_VALUE});
}

static void a_restore_drops_the_debuggers_references(void **state) {
    (void)state;
    Error err;
    RunDesc desc = {.game = {unit_folder(), .save_dir = unit_folder(), .log_level = LOG_WARN,
                             .headless = true}};
    unit_write(desc.game.path, "main.lua", source);
    Debugger *debugger = debugger_create(&desc, 0, false, &err);
    assert_ok(debugger);
    Run *run = run_open(&desc, &err);
    assert_ok(run);
    SimulationSnapshot snapshot = {0};
    assert_ok(simulation_save(run->sim, &snapshot, &err));
    int id = 0;
    assert_ok(control_inspect(debugger, add_reference, &id, &err));
    assert_non_null(refs_find(&debugger->client, id));
    assert_ok(simulation_restore(run->sim, &snapshot, &err));
    assert_null(refs_find(&debugger->client, id));
    region_copy_free(&snapshot);
    debugger_destroy(debugger, run_close(run, &err));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_restored_coroutine_gets_the_hook_that_is_wanted_now,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_restored_coroutine_loses_the_hook_that_it_was_saved_with,
                                        set_up, tear_down),
        cmocka_unit_test(a_restore_drops_the_debuggers_references),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
