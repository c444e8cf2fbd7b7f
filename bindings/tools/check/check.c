// The order of the check: game.json, scripts and the mounts they make, then assets.
#include "tools/check/checker.h"

#include "input/input.h"

#include <lauxlib.h>
#include <string.h>

static bool check_actions(const Config *config, Error *err) {
    Input *input = input_create(NULL, config->tick_rate, err);
    const JsonFile *file = &config->file;
    bool ok = input && input_bind_json(input, file, json_object_get(file->root, "actions"), err);
    if (input) input_destroy(input);
    return ok;
}

static void check_config(Checker *checker, const char *path) {
    Error err;
    checker_note(checker, &checker->visited, config_name(checker->paks));
    if (!config_load(&checker->config, checker->paks, path, &err)) {
        checker_fault(checker, config_name(checker->paks), 1, &err);
        // Its paks and manifests are unknown, but may be guessed at.
        checker->computes_mounts = checker->computes_manifests = true;
        return;
    }
    if (!check_actions(&checker->config, &err))
        checker_fault(checker, config_name(checker->paks), 1, &err);
    ConfigIcon icon;
    if (!config_read_icon(&checker->config, checker->paks, &icon, &err))
        checker_fault(checker, config_name(checker->paks), 1, &err);
    config_free_icon(&icon);
    if (config_mount_paks(&checker->config, checker->paks, &err)) return;
    checker_fault(checker, config_name(checker->paks), 1, &err);
    checker->computes_mounts = true;
}

static void check_main_script(Checker *checker) {
    const char *name = paks_main_script(checker->paks);
    Error err;
    if (paks_has(checker->paks, name)) return;
    paks_explain_missing(checker->paks, name, &err);
    error_prefix(&err, "the game has no main script");
    checker_fault(checker, name, 1, &err);
}

static bool may_save(const Use *use) {
    if (strcmp(use->module, "save") == 0 && !use->member) return !use->aliasing;
    return use_is(use, "save", "write") || use_is(use, "save", "write_file") ||
           use_is(use, "input", "rebind") || use_is(use, "input", "capture");
}

static void find_saving(const Checker *checker) {
    Fault *saves = &checker->report->saves;
    ARRAY_EACH (const Use, use, &checker->uses)
        if (!saves->file && may_save(use)) *saves = (Fault){use->file, use->line};
}

static bool check_mounted(Checker *checker, const char *path, CheckDepth depth, Error *err) {
    check_config(checker, path);
    check_main_script(checker);
    if (!checker_follow_mounts(checker, err)) return false;
    if (checker->report->failed) return error_out_of_memory(err);
    if (!checker_check_api(checker, err)) return false;
    checker_check_requires(checker);
    find_saving(checker);
    checker_check_named_assets(checker);
    if (depth >= CHECK_ALL) checker_check_other_assets(checker);
    if (depth != CHECK_NAMED) checker_check_shaders(checker, depth != CHECK_ALL);
    checker_sort_faults(checker->report);
    return !checker->report->failed || error_out_of_memory(err);
}

bool check_game(const char *path, CheckDepth depth, CheckReport *report, Error *err) {
    Checker checker = {.report = report, .L = luaL_newstate()};
    if (!checker.L) return error_out_of_memory(err);
    Workers *workers = workers_create(0, err);
    if (workers) checker.paks = paks_create(NULL, err);
    if (checker.paks && paks_mount_game(checker.paks, path, NULL, err))
        checker.assets = assets_create(checker.paks, workers, NULL, err);
    bool ok = checker.assets && check_mounted(&checker, path, depth, err);
    if (checker.assets) assets_destroy(checker.assets);
    workers_destroy(workers);
    config_free(&checker.config);
    paks_destroy(checker.paks);
    os_listing_free(&checker.files);
    name_map_free(&checker.visited);
    name_map_free(&checker.optional);
    ARRAY_FREE(&checker.uses);
    lua_close(checker.L);
    return ok;
}
