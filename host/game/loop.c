// The loop of a platform that can block.
#include "game/pace.h"

#include "platform/clock.h"
#include "window/window.h"

int game_run(const RunDesc *desc, Error *err) {
    Run *run = run_open(desc, err);
    if (!run) return 1;
    while (run_frame(run)) {
        FrameDelay delay = pace_delay(run);
        if (delay.ends_on_event)
            window_wait(run->sim->host->window, delay.seconds);
        else if (delay.seconds > 0)
            os_sleep(delay.seconds);
    }
    return run_close(run, err);
}
