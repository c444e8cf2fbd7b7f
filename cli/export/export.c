#include "cli/export/export.h"

#include "core/text.h"
#include "physics/physics.h"
#include "platform/program.h"

#include <stdio.h>

bool export_read_player_file(const Export *export, const char *name, Buffer *out, Error *err) {
    char path[OS_PATH_MAX];
    return os_join_path(export->player_folder, name, path, err) && os_read_file(path, out, err);
}

// Another player would read the game differently, and its recordings would not replay here.
static bool check_stamp(const Export *export, const ExportTarget *target, Error *err) {
    Buffer stamp = {0};
    bool ok = export_read_player_file(export, "stamp.txt", &stamp, err);
    Bytes rest = buffer_bytes(&stamp), version = text_bytes("?"), solver = version;
    if (text_next_line(&rest, &version)) text_next_line(&rest, &solver);
    if (ok && !(text_equals(version, GHOST_VERSION) && text_equals(solver, physics_solver_name())))
        ok =
            error_set(err, "the player in %s is Ghost %.*s with %.*s, but this is Ghost %s with %s",
                      export->player_folder, (int)MIN(version.size, 40), version.data,
                      (int)MIN(solver.size, 40), solver.data, GHOST_VERSION, physics_solver_name());
    buffer_free(&stamp);
    if (ok) return true;
    Error cause = *err;
    return error_set(err, "%s; build both alike, the player with `%s`", cause.message,
                     target->build_command);
}

bool export_find_player(Export *export, const ExportTarget *target, Error *err) {
    static const char *const places[] = {"", GHOST_PLAYER_FOLDER "/"}; // Built, and installed.
    char program[OS_PATH_MAX], folder[OS_PATH_MAX], path[OS_PATH_MAX];
    if (!os_program_path(program, err)) return false;
    int length = (int)(pak_path_base(program) - program);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        snprintf(folder, sizeof folder, "%.*s%s%s", length, program, places[i], target->folder);
        if (!os_join_path(folder, target->player, path, err)) return false;
        if (os_file_info(path).kind == OS_FILE)
            return os_real_path(folder, export->player_folder, err) &&
                   check_stamp(export, target, err);
    }
    return error_set(err,
                     "the player for %s is missing: `%s` in Ghost's source folder makes it, and "
                     "`cmake --install build` installs it.\nThere is no %s in %.*s%s or %s",
                     target->name, target->build_command, target->player, length, program,
                     target->folder, folder);
}

// It replaces only an earlier library.
static bool write_plugin(const Export *export, const char *program, Error *err) {
    char path[OS_PATH_MAX];
    const char *base = pak_path_base(program);
    snprintf(path, sizeof path, "%.*s%s", (int)(base - program), program, export->plugin_name);
    if (strcmp(base, export->plugin_name) == 0)
        return error_set(err, "%s: the game and its plug-in need different names", path);
    Buffer old = {0};
    bool is_free =
        os_file_info(path).kind == OS_MISSING || (os_read_file(path, &old, err) && old.size > 2 &&
                                                  memcmp(old.data, export->plugin.data, 2) == 0);
    buffer_free(&old);
    return (is_free ||
            error_set(err, "%s exists and is not a plug-in, so it is left alone", path)) &&
           os_write_file(path, buffer_bytes(&export->plugin), err);
}

bool export_write_bundle(Export *export, const char *path, ExportRuntime *runtime, Error *err) {
    if (runtime && export->plugin_name && !write_plugin(export, path, err)) return false;
    OsDraft *draft = os_draft_open(path, OS_DRAFT_PROGRAM, err);
    if (!draft) return false;
    Bundle bundle = {.id = export->config.id,
                     .passphrase = export->pak.passphrase,
                     .public_key = buffer_text(&export->public_key),
                     .plugin = runtime ? export->plugin_name : NULL};
    bool ok = !runtime || runtime(export, &bundle, draft, &bundle.pak_offset, err);
    uint64_t end = bundle.pak_offset;
    ok = ok && pak_write_into(&export->files, &export->pak, draft, &end, err);
    bundle.pak_size = end - bundle.pak_offset;
    ok = ok && bundle_write_table(&bundle, draft, &end, err);
    bundle_close(&bundle);
    if (ok) return os_draft_commit(draft, NULL, err);
    os_draft_abandon(draft);
    return false;
}

bool export_check_executable(const char *path, Error *err) {
    OsFileInfo info = os_file_info(path);
    if (info.kind == OS_FOLDER)
        return error_set(err, "%s is a folder; -o names the executable itself", path);
    return info.kind != OS_FILE || info.size == 0 || bundle_is_file(path) ||
           error_set(err, "%s exists and is not an exported game, so it is left alone", path);
}
