#include "cli/run_options.h"
#include "core/plain.h"
#include "core/text.h"
#include "game/game.h"
#include "tools/console/values.h"
#include "tools/test/runner.h"

#define TEST_ENDING "_test.lua"

static bool holds_main_script(const char *folder) {
    char name[] = "main.lua", path[OS_PATH_MAX];
    Error unused;
    do {
        if (os_join_path(folder, name, path, &unused) && os_file_info(path).kind == OS_FILE)
            return true;
    } while (pak_path_raise(strchr(name, '.')));
    return false;
}

// Splits the path of a test file into its game's folder and its name there.
static bool find_game_above(const char *path, char folder[OS_PATH_MAX], const char **file,
                            Error *err) {
    if (!os_real_path(path, folder, err)) return false;
    for (size_t at = strlen(folder); at-- > 1;) {
        if (folder[at] != '/') continue;
        folder[at] = 0;
        *file = folder + at + 1;
        if (holds_main_script(folder)) return true;
        folder[at] = '/';
    }
    return error_set(err, "%s: no folder above it holds a main.lua", path);
}

static bool run_files(const RunDesc *run, const Arguments *arguments, const char *only,
                      Results *results, Error *err) {
    RunnerDesc desc = {.origin = run->origin,
                       .filter = arguments_value(arguments, "--filter"),
                       .update_references = arguments_has(arguments, "--update"),
                       .compare_draw = arguments_has(arguments, "--compare-draw"),
                       .check_rollback = run->check_rollback};
    desc.origin.reload = false;
    Game *game = game_create(&run->game, err);
    Simulation *sim = game ? game_simulation(game) : NULL;
    OsListing files = {0};
    bool ok =
        sim && paks_list_mount(sim->host->paks, paks_game_mount(sim->host->paks), &files, err);
    ARRAY_EACH (const char *, file, &files.names)
        if (only ? strcmp(*file, only) == 0 : text_has_extension(*file, TEST_ENDING))
            runner_run_file(sim, &desc, *file, results);
    os_listing_free(&files);
    game_destroy(game);
    return ok;
}

static int run_tests(RunDesc *run, const Arguments *arguments) {
    Error err, ignored;
    char folder[OS_PATH_MAX], scratch[OS_PATH_MAX], saves[OS_PATH_MAX];
    run->game.probe = &script_probe; // A recording may hold lines typed at the console.
    const char *only = NULL, *junit = arguments_value(arguments, "--junit");
    if (text_has_extension(run->game.path, TEST_ENDING)) {
        if (!find_game_above(run->game.path, folder, &only, &err))
            return command_failed("%s", err.message);
        run->game.path = folder;
    }
    if (!os_make_temp_folder(scratch, &err)) return command_failed("%s", err.message);
    run->game.save_dir = saves;
    Results results = {0};
    bool ok = os_join_path(scratch, "saves", saves, &err) &&
              run_files(run, arguments, only, &results, &err) &&
              (!junit || results_write_junit(&results, junit, &err));
    os_remove(scratch, &ignored);
    results_free(&results);
    if (!ok) return command_failed("%s", err.message);
    if (results.passed + results.failed + results.skipped == 0)
        return command_failed("no test found in %s: tests are ghost.test.case calls in files named "
                              "*" TEST_ENDING "%s",
                              arguments->words[0],
                              arguments_has(arguments, "--filter") ? " that match the filter" : "");
    plain_printf(stdout, "%d passed, %d failed, %d skipped\n", results.passed, results.failed,
                 results.skipped);
    return results.failed ? EXIT_FAILED : EXIT_OK;
}

static int test(const Arguments *arguments) {
    if (arguments->word_count != 1)
        return command_misused(arguments, "name one game, or one test file");
    Error err;
    RunOptions options;
    int status = run_options_read(&options, arguments, arguments->words[0], true, &err)
                     ? run_tests(&options.desc, arguments)
                     : command_misused(arguments, "%s", err.message);
    run_options_free(&options);
    return status;
}

const Command test_command = {
    .name = "test",
    .usage = "test <path> [options] [-- game arguments]",
    .summary = "Run a game's *_test.lua files headless, each case in a fresh game.",
    .flags =
        (const Flag[]){
            {"--filter", "TEXT", "Run only the cases whose file or name holds the text"},
            {"--junit", "FILE", "Also write the results as JUnit XML"},
            {"--update", NULL, "Write each screenshot's reference in place of comparing"},
            {"--compare-draw", NULL,
             "Run each case with and without draw, and name any difference"},
            ROLLBACK_FLAG,
            {"--seed", "N", "Seed math.random (default: 0)"},
            GAME_FLAGS,
            {0}},
    .run = test,
};
