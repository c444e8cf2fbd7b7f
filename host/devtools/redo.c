#include "devtools/redo.h"

#include "input/devices.h"
#include "platform/clock.h"
#include "save/history.h"

#define SLICE_SECONDS 0.03 // Between two frames that show its progress.

void redo_begin(Redo *redo, Run *run) {
    const Host *host = run->sim->host;
    Error err;
    run_flush(run);
    if (!recorder_read_back(run->recorder, &redo->past, &err)) {
        LOG(host->log, LOG_ERROR, "replay", "cannot play the run again: %s", err.message);
        return;
    }
    redo->is_on = true;
    redo->input = replayer_of(&redo->past);
    replayer_skip_to_last_start(&redo->input);
    outbox_set_mode(host->outbox, OUTBOX_REPEAT);
    saves_view(host->saves, 0);
    run_start(run);
    saves_view(host->saves, SAVES_PRESENT);
}

void redo_advance(Redo *redo, Run *run) {
    const Simulation *sim = run->sim;
    for (double deadline = os_seconds() + SLICE_SECONDS; !sim->halted && os_seconds() < deadline;) {
        TickRecord record;
        if (sim->quit_requested || sim->restart_requested ||
            !replayer_take_tick(&redo->input, &record)) {
            LOG(sim->host->log, LOG_INFO, "replay", "played again to tick %lld",
                (long long)sim->tick);
            redo_end(redo, run);
            return;
        }
        run_tick(run, &record);
        if (!simulation_tidy(run->sim)) run_report_failure(run);
    }
}

void redo_end(Redo *redo, Run *run) {
    if (!redo->is_on) return;
    const Host *host = run->sim->host;
    recording_free(&redo->past);
    *redo = (Redo){0};
    outbox_set_mode(host->outbox, OUTBOX_LIVE);
    window_follow(host->window);
    input_devices_resync(host->input_devices);
    run->frame_started = 0;
}
