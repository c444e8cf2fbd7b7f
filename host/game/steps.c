// The steps of a live run, and what follows each: recording it, and reporting an error.
#include "game/run.h"

#include "core/plain.h"
#include "core/text.h"
#include "devtools/timeline.h"
#include "game/error_report.h"
#include "input/script.h"
#include "physics/physics.h"
#include "replay/error_recordings.h"
#include "sim/edits.h"
#include "sim/simulation.h"
#include "world/world.h"

// Unless a recording was asked for, a simulation with more things than this is summed only once a
// block.
#define MOST_THINGS_SUMMED 1000
#define MOST_RESTARTS_AT_START 100

void run_flush(Run *run) {
    if (!run->recorder) return;
    uint64_t parts[PART_COUNT];
    game_part_checksums(run->game, PART_COUNT, parts);
    recorder_end_block(run->recorder, parts);
}

static void keep_recording(Run *run) {
    Error err;
    const char *path = run->desc.record_path;
    if (!path) {
        path = run->kept_path;
        bool named = path[0] || error_recordings_make_room(run->kept_path, &err);
        if (!named || !recorder_save(run->recorder, path, &err)) {
            LOG(run->game->log, LOG_WARN, "replay", "the recording is lost: %s", err.message);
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
    plain_printf(stderr, "To see it again: ghost replay%s%s\n", buffer_text(&words),
                 game->trust ? " --trust" : "");
    buffer_free(&words);
}

void run_print_failure(const Run *run) {
    log_flush(run->game->log);
    failure_print(&run->game->failure, stderr, "");
}

void run_print_fault(const Run *run, const Error *err) {
    log_flush(run->game->log);
    plain_printf(stderr, "ghost: %s\n", err->message);
}

void run_report_failure(Run *run) {
    Game *game = run->game;
    run_flush(run);
    if (game->desc.exported) {
        error_report_make(run);
    } else {
        run_print_failure(run);
        screens_show_failure(&run->screens, game);
        if (run->recorder && game->sim.tick > 0 && !game->withhold) keep_recording(run);
    }
    if (game->desc.headless && !run->desc.keep_going) run->over = true;
}

// A game that restarts at every start would never run a tick.
static bool check_restarts(Run *run) {
    Game *game = run->game;
    run->restarts_at_start = game->sim.restart_requested ? run->restarts_at_start + 1 : 0;
    if (run->restarts_at_start <= MOST_RESTARTS_AT_START) return true;
    run->restarts_at_start = 0;
    game->sim.restart_requested = false;
    failure_set(
        &game->failure,
        "%s: ghost.app.restart was called before the first tick more than %d times in a row",
        paks_main_script(game->paks), MOST_RESTARTS_AT_START);
    game->sim.started = false; // So that a fix starts it afresh.
    return game_end_step(game, false);
}

void run_start(Run *run) {
    if (run->game->sim.events) run_flush(run);
    bool ok = game_start(run->game, &run->desc.origin, NULL);
    recorder_start(run->recorder, &run->desc.origin, &run->game->record);
    run->owed = 1.0 / run->game->config.tick_rate;
    run->frame_started = 0;
    screens_forget_problem(&run->screens);
    if (run->timeline) timeline_forget_thumbnails_after(run->timeline, 0);
    if (ok && check_restarts(run))
        run_flush(run);
    else
        run_report_failure(run);
}

static void record_tick(Run *run) {
    const Game *game = run->game;
    size_t things = world_count(game->sim.world) + physics_body_count(game->sim.physics);
    bool summed = run->desc.record_path || things <= MOST_THINGS_SUMMED;
    uint64_t parts[PARTS_BY_TICK];
    if (summed) game_part_checksums(game, PARTS_BY_TICK, parts);
    recorder_tick(run->recorder, &game->record, summed ? parts : NULL);
    if (recorder_block_is_full(run->recorder)) run_flush(run);
}

void run_tick(Run *run, const TickRecord *played) {
    Game *game = run->game;
    Error err;
    if (run->script && !played &&
        !input_script_inject(run->script, game->sim.input, game->sim.tick + 1, &game->pending,
                             &err)) {
        run_print_fault(run, &err);
        run->over = run->failed = true;
        return;
    }
    bool ok = game_tick(game, played);
    record_tick(run);
    if (!ok) run_report_failure(run);
}

void run_edit(Run *run, const char *const *names, size_t count) {
    Game *game = run->game;
    TickRecord edits = {0};
    for (size_t i = 0; i < count; i++) {
        ledger_note_edit(run->ledger, names[i]);
        edits_add(&edits, game->paks, names[i]);
    }
    bool ok = game_edit(game, &edits, false);
    buffer_free(&edits.bytes);
    recorder_edit(run->recorder, &game->record);
    run_flush(run);
    screens_show_changes(&run->screens, game->log, &game->changes);
    if (!ok)
        run_report_failure(run);
    else if (!game->sim.started && game->changes.problem.size == 0)
        run_start(run);
}
