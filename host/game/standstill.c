// A run that a debugger holds, perhaps in the middle of a tick.
#include "game/run.h"

#include "platform/clock.h"
#include "platform/signals.h"

bool run_stand_still(Run *run) {
    bool closed = window_keep_answering(run->sim->host->window) || os_interrupted();
    if (closed) run_end(run);
    if (run->frame_started > 0) run->frame_started = os_seconds(); // No tick is owed for this time.
    return !closed;
}
