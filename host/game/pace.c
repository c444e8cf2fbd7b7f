#include "game/pace.h"

#include "platform/clock.h"
#include "render/render.h"

#include <SDL.h>
#include <math.h>

// After a stall the game loses time, and neither leaps ahead nor falls ever further behind.
#define MOST_CATCH_UP 0.2 // Seconds. Wayland takes a sixth of one to present a hidden window.
#define SLACK 0.2         // Of a tick.
#define UNSYNCED_FRAME 0.001
#define HALTED_FRAME 0.03
#define ONLINE_FRAME 0.002 // At the fastest pace, which still waits for the others.
// A game that is minimised, or paused with a picture that stands still, wakes only this often.
#define IDLE_FRAME 0.08
enum { STILL_FRAMES_TO_IDLE = 10 };

// Presenting does not wait for the display everywhere, so no frame is let run much faster than it.
static double shortest_frame(const Simulation *sim) {
    if (!sim->window.settings.vsync) return UNSYNCED_FRAME;
    int rate = 60;
    SDL_DisplayMode mode;
    for (int display = 0; display < SDL_GetNumVideoDisplays(); display++)
        if (SDL_GetDesktopDisplayMode(display, &mode) == 0) rate = MAX(rate, mode.refresh_rate);
    return 0.9 / rate;
}

int pace_take_ticks(double *owed, double elapsed, double period) {
    *owed = MIN(*owed + elapsed, MAX(MOST_CATCH_UP, period * 2));
    double ticks = round(elapsed / period), left = *owed / period - ticks;
    bool in_step = ticks >= 1 && fabs(elapsed / period - ticks) < 2 * SLACK;
    if (!in_step || left < -SLACK || left > 1 + SLACK) ticks = fmax(floor(*owed / period), 0);
    *owed -= ticks * period;
    return (int)ticks;
}

int pace_ticks_due(Run *run) {
    double now = os_seconds(), period = 1.0 / run->sim->host->config.tick_rate;
    double elapsed = run->frame_started > 0
                         ? (now - run->frame_started) * (1 + run->haste) / (1 << run->slowdown)
                         : 0;
    run->frame_started = now;
    return run->desc.game.fast ? 1 : pace_take_ticks(&run->owed, elapsed, period);
}

static bool is_idle(Run *run) {
    const Simulation *sim = run->sim;
    uint64_t presented = render_frames_presented(sim->host->render);
    bool still = presented == run->presented && (sim->dt == 0 || sim->halted);
    run->presented = presented;
    run->still_frames = still ? MIN(run->still_frames + 1, STILL_FRAMES_TO_IDLE) : 0;
    return window_minimized(sim->host->window) || run->still_frames == STILL_FRAMES_TO_IDLE;
}

FrameDelay pace_delay(Run *run) {
    const Simulation *sim = run->sim;
    if (!sim->host->desc.headless && !sim->host->desc.fast && !online_holds(run->online) &&
        is_idle(run))
        return (FrameDelay){run->frame_started + IDLE_FRAME - os_seconds(), true};
    double length;
    if (sim->halted)
        length = HALTED_FRAME;
    else if (run->desc.game.fast && online_holds(run->online))
        length = ONLINE_FRAME;
    else if (run->desc.game.fast && !run->held)
        return (FrameDelay){0};
    else if (sim->host->desc.headless)
        length = 1.0 / sim->host->config.tick_rate - run->owed;
    else
        length = shortest_frame(sim);
    return (FrameDelay){run->frame_started + length - os_seconds()};
}
