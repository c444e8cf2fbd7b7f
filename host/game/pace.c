#include "game/pace.h"

#include "devtools/timeline.h"
#include "platform/clock.h"

#include <SDL.h>

// After a stall the game loses time, and neither leaps ahead nor falls ever further behind.
#define MOST_CATCH_UP 0.1 // Seconds.
#define HALTED_FRAME 0.03
// A game that is minimised, or paused with a picture that stands still, wakes only this often.
#define IDLE_FRAME 0.08
enum { STILL_FRAMES_TO_IDLE = 10 };

// Presenting does not wait for the display everywhere, so no frame is let run much faster than it.
double pace_shortest_frame(void) {
    int rate = 60;
    SDL_DisplayMode mode;
    for (int display = 0; display < SDL_GetNumVideoDisplays(); display++)
        if (SDL_GetDesktopDisplayMode(display, &mode) == 0) rate = MAX(rate, mode.refresh_rate);
    return 0.9 / rate;
}

int pace_ticks_due(Run *run) {
    double now = os_seconds(), period = 1.0 / run->sim->host->config.tick_rate;
    int slowdown = run->timeline ? run->timeline->slowdown : 0;
    if (run->frame_started > 0) run->owed += (now - run->frame_started) / (1 << slowdown);
    run->frame_started = now;
    if (run->desc.game.fast) return 1;
    run->owed = MIN(run->owed, MAX(MOST_CATCH_UP, period * 2));
    int due = (int)(run->owed / period);
    run->owed -= due * period;
    return due;
}

static bool is_idle(Run *run) {
    const Simulation *sim = run->sim;
    uint64_t presented = render_frames_presented(sim->host->render);
    bool still = presented == run->presented && (sim->dt == 0 || sim->halted);
    run->presented = presented;
    run->still_frames = still ? MIN(run->still_frames + 1, STILL_FRAMES_TO_IDLE) : 0;
    return window_minimized(sim->host->window) || run->still_frames == STILL_FRAMES_TO_IDLE;
}

void pace_wait(Run *run) {
    const Simulation *sim = run->sim;
    if (!sim->host->desc.headless && !sim->host->desc.fast && is_idle(run)) {
        window_wait(sim->host->window, MAX(run->frame_started + IDLE_FRAME - os_seconds(), 0));
        return;
    }
    double length = run->shortest_frame;
    if (sim->halted)
        length = HALTED_FRAME;
    else if (run->desc.game.fast)
        return;
    else if (sim->host->desc.headless)
        length = 1.0 / sim->host->config.tick_rate - run->owed;
    os_sleep(run->frame_started + length - os_seconds());
}
