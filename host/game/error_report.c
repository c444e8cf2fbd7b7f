#include "game/error_report.h"

#include "physics/physics.h"

#include <inttypes.h>

static const char *title_of(const Game *game) {
    return game->config.window.title ? game->config.window.title : game->config.id;
}

static void describe(const Game *game, Buffer *out) {
    const char *version = json_string_value(json_object_get(game->config.file.root, "version"));
    buffer_printf(out, "%s%s%s\nGhost %s, %s\n", title_of(game), version ? " " : "",
                  version ? version : "", GHOST_VERSION, physics_solver_name());
    for (size_t i = 0; i < game->desc.mount_count; i++)
        buffer_printf(out, "Mod: %s\n", pak_path_base(game->desc.mounts[i]));
    const Failure *failure = &game->failure;
    buffer_printf(out, "\nAt tick %" PRId64 ": %s\n\nTraceback\n%s\nLocals\n%s\nLog\n",
                  game->sim.tick, buffer_text(&failure->message), buffer_text(&failure->traceback),
                  buffer_text(&failure->locals));
}

static bool write_report(Run *run, char folder[OS_PATH_MAX], Error *err) {
    const Game *game = run->game;
    char path[OS_PATH_MAX];
    Buffer text = {0};
    describe(game, &text);
    bool ok = os_join_path(saves_folder(game->saves), ERROR_REPORT_FOLDER, folder, err) &&
              saves_prepare_file(game->saves, ERROR_REPORT_FOLDER "/error.log", path, err) &&
              log_save_recent(game->log, path, err) && os_read_file(path, &text, err) &&
              os_write_file(path, buffer_bytes(&text), err) &&
              saves_prepare_file(game->saves, ERROR_REPORT_FOLDER "/error.rec", path, err) &&
              recorder_save(run->recorder, path, err);
    buffer_free(&text);
    return ok;
}

void error_report_make(Run *run) {
    const Game *game = run->game;
    Buffer *apology = &run->screens.apology;
    buffer_clear(apology);
    buffer_printf(apology, "Sorry, %s has stopped because of an error:\n\n%.400s\n\n",
                  title_of(game), buffer_text(&game->failure.message));
    Error err;
    char folder[OS_PATH_MAX];
    if (write_report(run, folder, &err))
        buffer_printf(apology, "To help fix it, send the game's author this folder:\n%s\n", folder);
    else
        buffer_printf(apology, "No report could be saved: %s\n", err.message);
    log_flush(game->log);
    fflush(stdout);
    fputs(buffer_text(apology), stderr);
}
