// The steps of a live run, and what follows each: recording it, and reporting an error.
#include "game/run.h"

#include "core/plain.h"
#include "game/error_report.h"
#include "input/script.h"
#include "physics/physics.h"
#include "platform/clock.h"
#include "replay/error_recordings.h"
#include "sim/edits.h"
#include "sim/mods.h"
#include "sim/simulation.h"
#include "world/world.h"

// Unless a recording was asked for, a simulation with more things than this is summed only once a
// block.
#define MOST_THINGS_SUMMED 1000
#define MOST_RESTARTS_AT_START 100
// Values in one survey, and what surveys may cost for each tick between them.
enum { SURVEY_VALUES = 4000, LAST_SURVEY_VALUES = 400000, VALUES_A_TICK = 1, BYTES_A_TICK = 4 };

void run_flush(Run *run) {
    if (!run->recorder) return;
    uint64_t parts[PART_COUNT];
    simulation_part_checksums(run->sim, PART_COUNT, parts);
    recorder_end_block(run->recorder, parts);
}

void run_survey(Run *run, bool is_last) {
    const Simulation *sim = run->sim;
    if (!sim->started || sim->halted || !sim->host->desc.hooks->survey) return;
    Buffer survey = {0};
    size_t values = sim->host->desc.hooks->survey(
        sim->script, is_last ? LAST_SURVEY_VALUES : SURVEY_VALUES, &survey);
    if (values > 0) recorder_survey(run->recorder, buffer_bytes(&survey));
    run->survey_due =
        run->ticks_run + (int64_t)MAX(values / VALUES_A_TICK, survey.size / BYTES_A_TICK);
    buffer_free(&survey);
}

void run_keep_recording(Run *run) {
    Error err;
    const char *path = run->desc.record_path;
    if (!path) {
        path = run->kept_path;
        bool named = path[0] || error_recordings_make_room(run->kept_path, &err);
        if (!named || !recorder_save(run->recorder, path, &err)) {
            LOG(run->sim->host->log, LOG_WARN, "replay", "the recording is lost: %s", err.message);
            return;
        }
    }
    const GameDesc *game = &run->desc.game;
    Buffer words = {0};
    plain_append_path(&words, path);
    plain_append_path(&words, game->path);
    for (size_t i = 0; i < game->mount_count; i++) {
        buffer_append_text(&words, " --mount");
        plain_append_path(&words, game->mounts[i]);
    }
    if (game->mods_folder) {
        buffer_append_text(&words, " --mods");
        plain_append_path(&words, game->mods_folder);
    }
    plain_printf(stderr, "To see it again: ghost replay%s%s\n", buffer_text(&words),
                 game->trust ? " --trust" : "");
    buffer_free(&words);
}

void run_print_failure(const Run *run) {
    log_flush(run->sim->host->log);
    failure_print(&run->sim->failure, stderr, "");
}

void run_print_fault(const Run *run, const Error *err) {
    log_flush(run->sim->host->log);
    plain_printf(stderr, "ghost: %s\n", err->message);
}

void run_report_failure(Run *run) {
    Simulation *sim = run->sim;
    run_flush(run);
    if (sim->host->desc.exported && sim->started && mods_ban_for(sim->host, &sim->failure)) {
        simulation_request_restart(sim);
        return;
    }
    if (sim->host->desc.exported) {
        error_report_make(run);
    } else {
        run_print_failure(run);
        screens_show_failure(&run->screens, sim);
        if (run->recorder && sim->tick > 0 && !outbox_drops(sim, EFFECT_WRITE_FILE))
            run_keep_recording(run);
    }
    if (sim->host->desc.headless && !run->desc.keep_going) run->over = true;
}

// A game that restarts at every start would never run a tick.
static bool check_restarts(Run *run) {
    Simulation *sim = run->sim;
    run->restarts_at_start = sim->restart_requested ? run->restarts_at_start + 1 : 0;
    if (run->restarts_at_start <= MOST_RESTARTS_AT_START) return true;
    run->restarts_at_start = 0;
    Error err;
    error_set(&err,
              "%s: ghost.app.restart was called before the first tick more than %d times in a row",
              paks_main_script(sim->host->paks), MOST_RESTARTS_AT_START);
    return simulation_reject_start(sim, &err);
}

void run_start(Run *run) { run_start_from(run, &run->desc.origin, NULL); }

void run_start_from(Run *run, const Origin *origin, const TickRecord *played) {
    const Host *host = run->sim->host;
    bool ok;
    mods_begin_trial(host->mods);
    do {
        if (run->sim->events) run_flush(run);
        ok = simulation_start(run->sim, origin, played);
        recorder_start(run->recorder, origin, &host->inbox->record);
    } while (!ok && mods_blame_start(host, &run->sim->failure));
    mods_end_trial(host);
    run->owed = 1.0 / run->sim->host->config.tick_rate;
    run->frame_started = 0;
    screens_forget_problem(&run->screens);
    if (run->devtools) run->desc.tools->started(run->devtools);
    if (ok && check_restarts(run)) {
        run_flush(run);
        run_survey(run, false);
        run->survey_due = run->ticks_run; // The first ticks are worth one too.
    } else {
        run_report_failure(run);
    }
}

static void record_tick(Run *run) {
    const Simulation *sim = run->sim;
    size_t things = world_count(sim->world) + physics_body_count(sim->physics);
    bool summed = run->desc.record_path || things <= MOST_THINGS_SUMMED;
    uint64_t parts[PARTS_BY_TICK];
    if (summed) simulation_part_checksums(sim, PARTS_BY_TICK, parts);
    recorder_tick(run->recorder, &sim->host->inbox->record, summed ? parts : NULL);
    if (!recorder_block_is_full(run->recorder)) return;
    run_flush(run);
    if (run->ticks_run >= run->survey_due) run_survey(run, false);
}

static void end_with(Run *run, const Error *err) {
    run_print_fault(run, err);
    run->over = run->failed = true;
}

void run_tick(Run *run, const TickRecord *played) {
    Simulation *sim = run->sim;
    RollbackCheck *rollback = played ? NULL : run->rollback;
    Error err;
    if ((run->script && !played &&
         !input_script_inject(run->script, sim->input, sim->tick + 1, &sim->host->inbox->pending,
                              &err)) ||
        !rollback_before_tick(rollback, sim, &err)) {
        end_with(run, &err);
        return;
    }
    double began = os_seconds();
    bool ok = simulation_tick(sim, played);
    record_tick(run);
    if (run->devtools && !played) run->desc.tools->ticked(run->devtools, os_seconds() - began);
    if (!ok) run_report_failure(run);
    if (!rollback_after_tick(rollback, sim, &err)) end_with(run, &err);
}

void run_edit(Run *run, const char *const *names, size_t count) {
    Simulation *sim = run->sim;
    TickRecord edits = {0};
    Error refusal = {""}, err;
    for (size_t i = 0; i < count; i++) {
        read_log_note_edit(run->read_log, names[i]);
        if (simulation_admits_file(sim, names[i], &err))
            edits_add(&edits, sim->host->paks, names[i]);
        else
            refusal = err;
    }
    bool ok = simulation_edit(sim, &edits, false);
    buffer_free(&edits.bytes);
    recorder_edit(run->recorder, &sim->host->inbox->record);
    run_flush(run);
    screens_show_changes(&run->screens, sim->host->log, &sim->changes);
    if (refusal.message[0]) screens_show_problem(&run->screens, sim->host->log, refusal.message);
    if (!ok)
        run_report_failure(run);
    else if (!sim->started && sim->changes.problem.size == 0)
        run_start(run);
}
