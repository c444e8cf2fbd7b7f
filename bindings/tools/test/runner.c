#include "tools/test/runner.h"

#include "api/test/harness.h"
#include "core/text.h"
#include "platform/clock.h"
#include "render/render.h"
#include "replay/replayer.h"
#include "replay/rollback.h"
#include "tools/test/match_case.h"

#include <inttypes.h>

typedef struct {
    uint64_t parts[PART_COUNT];
} TickSums;

typedef struct {
    const RunnerDesc *desc;
    Harness harness;
    Failure failure;
    bool unused; // The simulation has just started, and the file is loaded into it.
    bool draws;
    int parts;             // The functions of the running case.
    ARRAY(TickSums) trail; // Of the case's run with `draw`.
    size_t compared;       // How much of it the run without has matched.
    Recording recording;
    RollbackCheck *rollback;
} Runner;

static bool take_games_failure(Runner *runner) {
    return failure_copy(&runner->failure, &runner->harness.sim->failure);
}

static bool fail_with(Runner *runner, const Error *err) {
    return failure_set(&runner->failure, "%s", err->message);
}

static bool clear_files(Runner *runner) {
    Error err;
    Simulation *sim = runner->harness.sim;
    paks_clear_overrides(sim->host->paks);
    return os_remove(saves_folder(sim->host->saves), &err) || fail_with(runner, &err);
}

static bool copy_saves(Runner *runner, const char *folder) {
    const Host *host = runner->harness.sim->host;
    Error err;
    OsListing files = {0};
    Buffer bytes = {0};
    bool ok = !*folder || paks_list_files(host->paks, folder, &files, &err);
    ARRAY_EACH (const char *, name, &files.names) {
        char path[OS_PATH_MAX], parent[OS_PATH_MAX];
        buffer_clear(&bytes);
        ok = ok && paks_read(host->paks, *name, &bytes, &err) &&
             os_join_path(saves_folder(host->saves), pak_path_below(folder, *name), path, &err);
        if (!ok) break;
        snprintf(parent, sizeof parent, "%.*s", (int)(pak_path_base(path) - path - 1), path);
        ok = os_make_folders(parent, &err) && os_write_file(path, buffer_bytes(&bytes), &err);
    }
    buffer_free(&bytes);
    os_listing_free(&files);
    return ok || fail_with(runner, &err);
}

static bool start_fresh(Runner *runner, const char *saves) {
    inbox_set_replay(runner->harness.sim->host->inbox, false);
    if (runner->unused && !*saves) return true;
    runner->unused = clear_files(runner) && copy_saves(runner, saves) &&
                     (simulation_start(runner->harness.sim, &runner->desc->origin, NULL) ||
                      take_games_failure(runner)) &&
                     harness_load(&runner->harness, &runner->failure);
    return runner->unused;
}

static bool follow_trail(Runner *runner) {
    const Simulation *sim = runner->harness.sim;
    TickSums now;
    simulation_part_checksums(sim, PART_COUNT, now.parts);
    if (runner->draws)
        return ARRAY_PUSH(&runner->trail, now) || failure_set(&runner->failure, "out of memory");
    if (runner->compared == runner->trail.count)
        return failure_set(&runner->failure, "the case runs for more ticks");
    const TickSums *then = &runner->trail.items[runner->compared++];
    for (SumPart part = 0; part < PART_COUNT; part++)
        if (now.parts[part] != then->parts[part])
            return failure_set(&runner->failure, "tick %" PRId64 " differs in %s", sim->tick,
                               part_names[part]);
    return true;
}

static bool prepare_tick(Runner *runner) {
    Error err;
    return rollback_before_tick(runner->rollback, runner->harness.sim, &err) ||
           fail_with(runner, &err);
}

static bool finish_frame(Runner *runner) {
    Error err;
    Simulation *sim = runner->harness.sim;
    if (!rollback_after_tick(runner->rollback, sim, &err)) return fail_with(runner, &err);
    runner->harness.drawn = runner->draws;
    if ((runner->draws && !simulation_draw(sim, 1)) || !simulation_tidy(sim))
        return take_games_failure(runner);
    if (!render_present(sim->host->render, sim->host->window, &err)) return fail_with(runner, &err);
    return !runner->desc->compare_draw || follow_trail(runner);
}

static bool play_recording(Runner *runner, const char *name) {
    Error err;
    Buffer file = {0};
    Simulation *sim = runner->harness.sim;
    Recording fresh;
    bool ok = paks_read(sim->host->paks, name, &file, &err) &&
              recording_parse(&fresh, name, buffer_bytes(&file), &err);
    buffer_free(&file);
    if (!ok) return fail_with(runner, &err);
    recording_free(&runner->recording);
    runner->recording = fresh;
    Replayer replayer = replayer_of(&runner->recording);
    if (!clear_files(runner)) return false;
    if (!replayer_begin(&replayer, sim, &err)) return fail_with(runner, &err);
    for (Played played = PLAYED_START; played != PLAYED_ALL;) {
        if (!prepare_tick(runner)) return false;
        played = replayer_step(&replayer, sim);
        if (played == PLAYED_DIVERGED) {
            replayer_describe_divergence(&replayer, &err);
            return failure_set(&runner->failure, "%s: %s", name, err.message);
        }
        if (played == PLAYED_TICK && !sim->halted && !finish_frame(runner)) return false;
    }
    if (sim->halted) return take_games_failure(runner);
    return harness_load(&runner->harness, &runner->failure);
}

// A restart ends the Lua state in which the case runs, so its next function takes over.
static bool restart(Runner *runner) {
    Harness *harness = &runner->harness;
    if (++harness->part >= runner->parts)
        return failure_set(&runner->failure,
                           "the game restarted, which ends the case's function; give test.case "
                           "one more, to go on with after the restart");
    return (simulation_start(harness->sim, &runner->desc->origin, NULL) ||
            take_games_failure(runner)) &&
           harness_load(harness, &runner->failure);
}

static bool run_case(Runner *runner, size_t index, const CaseInfo *info) {
    Harness *harness = &runner->harness;
    bool ok = info->recording.size > 0 ? play_recording(runner, buffer_text(&info->recording))
                                       : start_fresh(runner, buffer_text(&info->saves));
    inbox_set_replay(harness->sim->host->inbox, false);
    runner->unused = false;
    harness->part = 0;
    for (int64_t ticks = 0; ok && (ok = harness_resume(harness, index, &runner->failure));) {
        if (harness->finished &&
            (harness->skip_reason.size > 0 || harness->part + 1 >= runner->parts))
            break;
        if (harness->finished && !harness->sim->restart_requested)
            return failure_set(&runner->failure,
                               "the game did not restart, so the case's next function did not run");
        rollback_forget(runner->rollback); // What the case does is in no record.
        ticks += MAX(harness->ticks_wanted, 1);
        if (ticks > HARNESS_MAX_TICKS)
            return failure_set(&runner->failure, "the case is past the limit of %d ticks",
                               HARNESS_MAX_TICKS);
        for (int64_t i = 0; ok && !harness->sim->restart_requested && i < harness->ticks_wanted;
             i++)
            ok = prepare_tick(runner) &&
                 (simulation_tick(harness->sim, NULL) || take_games_failure(runner)) &&
                 finish_frame(runner);
        if (ok && harness->sim->restart_requested) ok = restart(runner);
    }
    return ok;
}

static bool run_each_way(Runner *runner, size_t index, const CaseInfo *info) {
    runner->draws = true;
    runner->trail.count = runner->compared = 0;
    if (!run_case(runner, index, info)) return false;
    if (!runner->desc->compare_draw) return true;
    runner->draws = false;
    if (run_case(runner, index, info) &&
        (runner->compared == runner->trail.count ||
         failure_set(&runner->failure, "the case runs for fewer ticks")))
        return true;
    buffer_append_text(
        &runner->failure.message,
        "\nThis happens only without draw: update reads something that draw writes.");
    return false;
}

static bool run_match(Runner *runner, size_t index, const MatchInfo *match) {
    runner->unused = false;
    return clear_files(runner) &&
           match_case_run(&runner->harness, index, match, &runner->desc->origin, &runner->failure);
}

void runner_run_file(Simulation *sim, const RunnerDesc *desc, const char *file, Results *results) {
    Runner runner = {desc,
                     {.sim = sim, .file = file, .update_references = desc->update_references}};
    Harness declared = {0}; // Each load lists the cases afresh; these are from the first.
    if (desc->check_rollback) runner.rollback = rollback_create(desc->check_rollback);
    if (desc->check_rollback && !runner.rollback ? failure_set(&runner.failure, "out of memory")
                                                 : start_fresh(&runner, "")) {
        declared.cases.items = runner.harness.cases.items;
        declared.cases.count = runner.harness.cases.count;
        memset(&runner.harness.cases, 0, sizeof runner.harness.cases);
    } else {
        results_add(results, &(CaseResult){file, "loading", 0, &runner.failure});
    }
    for (size_t i = 0; i < declared.cases.count; i++) {
        const CaseInfo *info = &declared.cases.items[i];
        CaseResult result = {file, buffer_text(&info->name), os_seconds()};
        Error title;
        error_set(&title, "%s: %s", file, result.name);
        if (desc->filter && !strstr(title.message, desc->filter)) continue;
        runner.parts = info->parts;
        if (info->match.players ? !run_match(&runner, i, &info->match)
                                : !run_each_way(&runner, i, info))
            result.failure = &runner.failure;
        else if (runner.harness.skip_reason.size > 0)
            result.skip_reason = buffer_text(&runner.harness.skip_reason);
        result.seconds = os_seconds() - result.seconds;
        results_add(results, &result);
    }
    harness_forget_cases(&declared);
    harness_forget_cases(&runner.harness);
    failure_free(&runner.failure);
    inbox_set_replay(sim->host->inbox, false);
    recording_free(&runner.recording);
    rollback_destroy(runner.rollback);
    ARRAY_FREE(&runner.trail);
}
