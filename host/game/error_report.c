#include "game/error_report.h"

#include "core/plain.h"
#include "core/text.h"
#include "physics/physics.h"
#include "platform/user.h"
#include "sim/mods.h"

#include <inttypes.h>

static void describe_game(const Simulation *sim, Buffer *out) {
    const char *version =
        json_string_value(json_object_get(sim->host->config.file.root, "version"));
    buffer_printf(out, "%s%s%s\nGhost %s, %s\n", config_title(&sim->host->config),
                  version ? " " : "", version ? version : "", GHOST_VERSION, physics_solver_name());
    ARRAY_EACH (const Mod, mod, &sim->host->mods->list)
        if (paks_is_mounted(sim->host->paks, mod->mount))
            buffer_printf(out, "Mod: %s\n", pak_path_base(mod->path));
}

// Code that a script compiled for itself may be named after the player's text, so only calls in the
// game's files are told.
static void describe_place(const Simulation *sim, Buffer *out) {
    buffer_printf(out,
                  "\nAt tick %" PRId64 ". The message, the locals, the log and the recording are "
                  "left out:\nthey may hold the player's text.\n\nTraceback\n",
                  sim->tick);
    Bytes rest = buffer_bytes(&sim->failure.traceback), line;
    while (text_next_line(&rest, &line)) {
        char file[PAK_PATH_MAX];
        snprintf(file, sizeof file, "%.*s", (int)line.size, line.data);
        file[strcspn(file, ":")] = 0;
        if (paks_has(sim->host->paks, file))
            buffer_printf(out, "%.*s\n", (int)line.size, line.data);
    }
}

// The log passes through the file at `path`.
static bool describe_fully(const Simulation *sim, const char *path, Buffer *out, Error *err) {
    const Failure *failure = &sim->failure;
    buffer_printf(out, "\nAt tick %" PRId64 ": %s\n\nTraceback\n%s\nLocals\n%s\nLog\n", sim->tick,
                  buffer_text(&failure->message), buffer_text(&failure->traceback),
                  buffer_text(&failure->locals));
    return log_save_recent(sim->host->log, path, err) && os_read_file(path, out, err);
}

static bool write_log(const Simulation *sim, bool full, const char *path, Error *err) {
    Buffer text = {0};
    describe_game(sim, &text);
    if (!full) describe_place(sim, &text);
    bool ok = (!full || describe_fully(sim, path, &text, err)) &&
              (!text.failed || error_out_of_memory(err));
    if (ok) plain_rewrite((char *)text.data, "\n\t");
    ok = ok && os_write_file(path, buffer_bytes(&text), err);
    buffer_free(&text);
    return ok;
}

static bool write_report(Run *run, bool full, char folder[OS_PATH_MAX], Error *err) {
    Saves *saves = run->sim->host->saves;
    char log[OS_PATH_MAX], recording[OS_PATH_MAX];
    return os_join_path(saves_folder(saves), ERROR_REPORT_FOLDER, folder, err) &&
           saves_prepare_file(saves, ERROR_REPORT_FOLDER "/error.log", log, err) &&
           saves_prepare_file(saves, ERROR_REPORT_FOLDER "/error.rec", recording, err) &&
           os_remove(recording, err) && write_log(run->sim, full, log, err) &&
           (!full || recorder_save(run->recorder, recording, err));
}

#define FULL_CONTENTS                                                                              \
    "the error's message, the game's variables and log, and a recording of this session"
#define PLAYERS_TEXT                                                                               \
    "every key you pressed, all that you typed or pasted, and the saves that the game read"

static const char *contents_of(const Simulation *sim, bool full) {
    if (!full)
        return "It holds the game's version, its mods and the place of the error, and nothing that "
               "you typed or pasted.";
    return sim->host->inbox->has_players_text
               ? "It holds the game's version, its mods, " FULL_CONTENTS ": " PLAYERS_TEXT "."
               : "It holds the game's version, its mods, " FULL_CONTENTS
                 ": its options, the time, and your use of the controls. It "
                 "holds nothing that you typed or pasted.";
}

static void report(Run *run, bool full) {
    const Simulation *sim = run->sim;
    Buffer *apology = &run->screens.apology;
    buffer_clear(apology);
    buffer_printf(apology, "Sorry, %s has stopped because of an error:\n\n%.400s\n\n",
                  config_title(&sim->host->config), buffer_text(&sim->failure.message));
    Error err;
    char folder[OS_PATH_MAX], where[OS_PATH_MAX];
    bool written = write_report(run, full, folder, &err);
    if (written) {
        os_user_offer_folder(folder, where);
        buffer_printf(apology, "To help fix it, send the game's author %s\n\n%s\n", where,
                      contents_of(sim, full));
    } else {
        buffer_printf(apology, "No report could be saved: %s\n", err.message);
    }
    run->screens.offers_full_report = written && !full && !sim->host->desc.headless && !run->over;
    if (run->screens.offers_full_report)
        buffer_append_text(apology, "\nIf you agree, press F2 to add " FULL_CONTENTS
                                    ". That helps more, but it shows " PLAYERS_TEXT ".\n");
    log_flush(sim->host->log);
    fflush(stdout);
    plain_printf(stderr, "%s", buffer_text(apology));
}

void error_report_make(Run *run) { report(run, !run->sim->host->inbox->has_players_text); }

void error_report_make_full(Run *run) { report(run, true); }
