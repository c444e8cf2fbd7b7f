// The order of the check: game.json, scripts and the mounts they make, then assets.
#include "tools/check/checker.h"

#include <lauxlib.h>
#include <string.h>

static void check_config(Checker *checker, const char *path) {
    Error err;
    checker_note(checker, &checker->visited, config_name(checker->paks));
    if (!config_load(&checker->config, checker->paks, path, &err)) {
        checker_fault(checker, config_name(checker->paks), 1, &err);
        // Its paks and manifests are unknown, but may be guessed at.
        checker->computes_mounts = checker->computes_manifests = checker->computes_actions = true;
        return;
    }
    const JsonFile *file = &checker->config.file;
    checker->computes_actions =
        !input_bind_json(checker->input, file, json_object_get(file->root, "actions"), &err);
    if (checker->computes_actions) checker_fault(checker, config_name(checker->paks), 1, &err);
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
    ARRAY_EACH (const Use, use, &checker->found.uses)
        if (!saves->file && may_save(use)) *saves = (Fault){use->file, use->line};
}

static bool check_mounted(Checker *checker, const CheckDesc *desc, Error *err) {
    CheckDepth depth = desc->depth;
    check_config(checker, desc->path);
    for (size_t i = 0; i < desc->mount_count; i++)
        if (!paks_mount(checker->paks, desc->mounts[i], &(MountDesc){.by_script = true}, NULL, err))
            return false;
    check_main_script(checker);
    if (!checker_follow_mounts(checker, err)) return false;
    if (checker->report->failed) return error_out_of_memory(err);
    if (!checker_check_api(checker, err)) return false;
    checker_check_requires(checker);
    find_saving(checker);
    checker_check_named_assets(checker);
    checker_check_sheet_parts(checker);
    checker_check_translations(checker);
    if (depth >= CHECK_ALL) checker_check_other_assets(checker);
    if (depth != CHECK_NAMED) checker_check_shaders(checker, depth != CHECK_ALL);
    checker_sort_faults(checker->report);
    return !checker->report->failed || error_out_of_memory(err);
}

bool check_game(const CheckDesc *desc, CheckReport *report, Error *err) {
    Checker checker = {.report = report, .L = luaL_newstate()};
    if (!checker.L) return error_out_of_memory(err);
    Workers *workers = workers_create(0, err);
    if (workers) checker.input = input_create(NULL, 1, err);
    if (checker.input) checker.paks = paks_create(NULL, err);
    if (checker.paks && paks_mount_game(checker.paks, desc->path, NULL, err))
        checker.assets = assets_create(checker.paks, workers, NULL, err);
    bool ok = checker.assets && check_mounted(&checker, desc, err);
    if (checker.assets) assets_destroy(checker.assets);
    workers_destroy(workers);
    config_free(&checker.config);
    paks_destroy(checker.paks);
    os_listing_free(&checker.files);
    name_map_free(&checker.visited);
    name_map_free(&checker.optional);
    name_map_free(&checker.game_scripts);
    name_map_free(&checker.found.words);
    ARRAY_FREE(&checker.found.uses);
    ARRAY_FREE(&checker.found.globals);
    if (checker.input) input_destroy(checker.input);
    lua_close(checker.L);
    return ok;
}
