// The steps of a run that plays a recording, and what the user is told of them.
#include "game/run.h"

#include "core/text.h"
#include "sim/console_step.h"
#include "sim/mods.h"

bool run_prepare_replay(Run *run, Error *err) {
    run->replayer = replayer_of(run->desc.replay);
    if (!mods_mount(run->sim->host, true, err) || !replayer_begin(&run->replayer, run->sim, err))
        return false;
    Buffer differences = {0};
    replayer_list_differences(&run->replayer, run->sim, &differences);
    if (run->desc.replay->cut)
        buffer_append_text(&differences, "it was cut short, and plays up to the cut\n");
    Bytes rest = buffer_bytes(&differences), line;
    while (text_next_line(&rest, &line))
        LOG(run->sim->host->log, LOG_WARN, "replay", "%.*s", (int)line.size, line.data);
    buffer_free(&differences);
    return true;
}

bool run_report_divergence(Run *run) {
    Error err;
    replayer_describe_divergence(&run->replayer, &err);
    run_print_fault(run, &err);
    run->failed = true;
    run->replayer.checks = false;
    return replayer_other_version(&run->replayer).size > 0;
}

void run_replay_tick(Run *run) {
    Simulation *sim = run->sim;
    Played played;
    do {
        bool was_halted = sim->halted;
        played = replayer_step(&run->replayer, sim);
        if (played == PLAYED_EDIT && !is_console_step(&sim->host->inbox->record))
            screens_show_changes(&run->screens, sim->host->log, &sim->changes);
        if (sim->halted && (!was_halted || played == PLAYED_START)) {
            run_print_failure(run);
            screens_show_failure(&run->screens, sim);
        }
    } while (played == PLAYED_START || played == PLAYED_EDIT ||
             (played == PLAYED_DIVERGED && run_report_divergence(run)));
    if (played == PLAYED_TICK) return;
    // A window stays on the error screen.
    run->over = run->failed || !sim->halted || sim->host->desc.headless;
    run->desc.ticks = -1;
}
