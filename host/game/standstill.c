// A run that a debugger holds, perhaps in the middle of a tick.
#include "game/run.h"

#include "platform/clock.h"
#include "platform/signals.h"

void run_stand_still(Run *run) {
    if (window_keep_answering(run->sim->host->window) || os_interrupted()) run->over = true;
    if (run->frame_started > 0) run->frame_started = os_seconds(); // No tick is owed for this time.
}
