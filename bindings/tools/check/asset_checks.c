// The check of manifests, of the assets that scripts name, and of every other asset file.
#include "tools/check/checker.h"

#include "assets/kind.h"
#include "assets/loading.h"
#include "assets/shader.h"
#include "assets/sound.h"
#include "core/text.h"
#include "render/shading.h"
#include "text/fonts/font.h"

static void register_kinds(Checker *checker) {
    ARRAY_EACH (const Use, use, &checker->found.uses) {
        if (use->aliasing) continue;
        checker->computes_manifests |= use_is(use, "assets", "load_manifest") && !use->texts[0];
        if (!use_is(use, "assets", "register_kind")) continue;
        Error err;
        if (!use->texts[0])
            checker->computes_kinds = true;
        else if (!assets_register_kind(checker->assets, use->texts[0], (const char *[]){NULL},
                                       &err) &&
                 !use->excused)
            checker_fault(checker, use->file, use->line, &err);
    }
}

// Manifests

static void load_manifest(Checker *checker, const char *name) {
    if (!checker_note(checker, &checker->visited, name)) return;
    Error err;
    checker->lacks_bare_names |= checker->computes_kinds;
    if (checker->computes_kinds ? assets_load_start_manifest(checker->assets, name, &err)
                                : assets_load_manifest(checker->assets, name, NULL, &err))
        return;
    checker_fault(checker, name, 1, &err);
    checker->lacks_bare_names = true;
}

static bool looks_like_manifest(const Checker *checker, const char *name) {
    Buffer bytes = {0};
    JsonFile json;
    Error unused;
    bool parsed = text_has_extension(name, ".json") &&
                  paks_read(checker->paks, name, &bytes, &unused) &&
                  json_file_parse(&json, name, buffer_bytes(&bytes), &unused);
    buffer_free(&bytes);
    if (!parsed) return false;
    bool alike = json_is_array(json_object_get(json.root, "assets")) &&
                 json_object_size(json.root) == (json_object_get(json.root, "version") ? 2 : 1);
    json_file_free(&json);
    return alike;
}

// Finds the file that a use names, or reports that there is none.
static bool locate(Checker *checker, const Use *use, char found[PAK_PATH_MAX]) {
    const char *name = use->texts[0];
    Error why;
    if (paks_has(checker->paks, name)) return pak_path_normalize(name, found, &why);
    if (checker_find_elsewhere(checker, name, found)) return true;
    paks_explain_missing(checker->paks, name, &why);
    checker_report_missing(checker, use, name, &why);
    return false;
}

static void load_manifests(Checker *checker) {
    const JsonFile *config = &checker->config.file;
    const char *name;
    Error err;
    for (size_t i = 0; (name = config_manifest(&checker->config, i)); i++) {
        if (paks_has(checker->paks, name)) {
            load_manifest(checker, name);
            continue;
        }
        paks_explain_missing(checker->paks, name, &err);
        json_file_error(config, config->root, "manifest", &err, "%s", err.message);
        checker_fault(checker, config_name(checker->paks), 1, &err);
        checker->lacks_bare_names = true;
    }
    ARRAY_EACH (const Use, use, &checker->found.uses) {
        char found[PAK_PATH_MAX];
        if (!use_is(use, "assets", "load_manifest") || !use->texts[0]) continue;
        if (!locate(checker, use, found))
            checker->lacks_bare_names = true;
        else if (!use->excused)
            load_manifest(checker, found);
    }
    ARRAY_EACH (const char *, file, &checker->files.names)
        if (checker->computes_manifests && looks_like_manifest(checker, *file))
            load_manifest(checker, *file);
}

// Assets that scripts name

static void load_named(Checker *checker, const Use *use, const AssetKind *kind, const char *name) {
    Handle handle;
    Error err, unused;
    char path[PAK_PATH_MAX];
    if (pak_path_normalize(name, path, &unused)) checker_note(checker, &checker->visited, path);
    if (assets_load(checker->assets, kind, name, 0, &handle, &err) || use->excused) return;
    if (checker_error_has_place(checker, &err)) {
        checker_fault(checker, use->file, use->line, &err);
    } else if (!checker_find_elsewhere(checker, name, path)) {
        checker_report_missing(checker, use, name, &err);
    } else if (paks_has(checker->paks, path) && checker_note(checker, &checker->visited, path) &&
               !assets_load(checker->assets, kind, path, 0, &handle, &err)) {
        checker_fault(checker, path, 1, &err);
    }
}

static void check_use(Checker *checker, const Use *use) {
    char path[PAK_PATH_MAX];
    if (use_is(use, "pak", "read") || use_is(use, "input", "add_mappings")) {
        if (locate(checker, use, path) && text_has_extension(path, ".glsl"))
            checker_note(checker, &checker->visited, path); // It may be only a piece of a shader.
        return;
    }
    if (use_is(use, "assets", "font") && text_index(font_builtin_names, use->texts[0]) >= 0) return;
    if (strcmp(use->module, "assets") != 0 || !use->member) return;
    bool any_kind = strcmp(use->member, "get") == 0;
    Error err;
    const AssetKind *kind =
        assets_find_kind(checker->assets, any_kind ? use->texts[0] : use->member, &err);
    if (kind && use->texts[any_kind])
        load_named(checker, use, kind, use->texts[any_kind]);
    else if (!kind && any_kind && !checker->computes_kinds && !use->excused)
        checker_fault(checker, use->file, use->line, &err);
}

// The rest

static bool is_beside_metadata(const Checker *checker, const char *name) {
    char metadata[PAK_PATH_MAX];
    return pak_path_resolve(name, "metadata.json", metadata, &(Error){0}) &&
           paks_has_either_case(checker->paks, metadata);
}

static void decode_file(Checker *checker, const char *name, const AssetKind *kind) {
    Handle handle;
    Error err, unused;
    // A shader is kept to be compiled, unless it is half of a pair that a metadata.json joins.
    if (kind == &shader_kind && !is_beside_metadata(checker, name)
            ? assets_load(checker->assets, kind, name, 0, &handle, &err)
            : assets_check_file(checker->assets, name, &err))
        return;
    // What is too long to be a sound may be streamed.
    if (kind == &sound_kind && assets_load(checker->assets, &music_kind, name, 0, &handle, &unused))
        return;
    checker_fault(checker, name, 1, &err);
}

void checker_check_named_assets(Checker *checker) {
    assets_mounts_changed(checker->assets);
    register_kinds(checker);
    load_manifests(checker);
    ARRAY_EACH (const Use, use, &checker->found.uses)
        if (use->texts[0]) check_use(checker, use);
}

void checker_check_other_assets(Checker *checker) {
    AssetInfo info;
    for (uint32_t cursor = 0; assets_next(checker->assets, &cursor, &info);)
        if (info.loaded) checker_note(checker, &checker->visited, info.name);
    ARRAY_EACH (const char *, name, &checker->files.names) {
        const AssetKind *kind = asset_kind_of_file(*name);
        // Tests may keep files that are broken on purpose.
        if (!kind || pak_path_is_test(*name)) continue;
        checker->report->assets++;
        if (checker_note(checker, &checker->visited, *name)) decode_file(checker, *name, kind);
    }
}

static bool next_shader(const Checker *checker, uint32_t *cursor, AssetInfo *info) {
    while (assets_next(checker->assets, cursor, info))
        if (assets_data(checker->assets, info->handle, &shader_kind)) return true;
    return false;
}

void checker_check_shaders(Checker *checker, bool portable) {
    uint32_t cursor = 0;
    AssetInfo info;
    if (!next_shader(checker, &cursor, &info)) return;
    Error err;
    Window *window = window_create(
        &(WindowDesc){.title = "check", .width = 64, .height = 64, .headless = true}, NULL, &err);
    Render *render = window ? render_create(window, checker->assets, NULL, &err) : NULL;
    Pixels frame; // Asking for one tells a machine without GL from a shader at fault.
    if (render && render_read_frame(render, window, &frame, &err)) {
        free(frame.rgba);
        do {
            if (!render_check_shader(render, window, info.handle, portable, &err))
                checker_fault(checker, info.name, 1, &err);
        } while (next_shader(checker, &cursor, &info));
    } else {
        error_set(&checker->report->unchecked, "shaders were not compiled: %s", err.message);
    }
    if (render) render_destroy(render);
    if (window) window_destroy(window);
}
