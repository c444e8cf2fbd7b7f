// The loop of a platform that can block.
#include "game/pace.h"

#include "platform/clock.h"
#include "platform/drag.h"
#include "window/window.h"

static void frame(void *run) { run_frame(run); }

static void step_while_dragged(void *context) {
    Run *run = context;
    window_nest_frame(run->sim->host->window, frame, run);
}

int game_run(const RunDesc *desc, Error *err) {
    Run *run = run_open(desc, err);
    if (!run) return 1;
    os_while_dragged(step_while_dragged, run);
    while (run_frame(run)) {
        FrameDelay delay = pace_delay(run);
        if (delay.ends_on_event)
            window_wait(run->sim->host->window, delay.seconds);
        else if (delay.seconds > 0)
            os_sleep(delay.seconds);
    }
    os_while_dragged(NULL, NULL);
    return run_close(run, err);
}
