#include "game/pace.h"

#include "platform/clock.h"
#include "render/render.h"

#include <SDL.h>
#include <math.h>

// After a stall the game loses time, and neither leaps ahead nor falls ever further behind.
#define MOST_CATCH_UP 0.2 // Seconds. Wayland takes a sixth of one to present a hidden window.
#define SLACK 0.2         // Of a tick.
#define UNSYNCED_FRAME 0.001
// With vsync off, a frame that runs no tick and shows nothing new has been wasted. For this many
// times the processor time that it took, only ticks get frames.
#define REST_FACTOR 250
#define LONGEST_REST 0.1
#define HALTED_FRAME 0.03
#define ONLINE_FRAME 0.002 // At the fastest pace, which still waits for the others.
// A game that is minimised, or paused with a picture that stands still, wakes only this often.
#define IDLE_FRAME 0.08
enum { STILL_FRAMES_TO_IDLE = 10 };

// Presenting does not wait for the display everywhere, so no frame is let run much faster than it.
static double shortest_synced_frame(void) {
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

static double game_speed(const Run *run) { return (1 + run->haste) / (1 << run->slowdown); }

int pace_ticks_due(Run *run) {
    double now = os_seconds(), period = 1.0 / run->sim->host->config.tick_rate;
    double elapsed = run->frame_started > 0 ? (now - run->frame_started) * game_speed(run) : 0;
    run->frame_started = now;
    return run->desc.game.fast ? 1 : pace_take_ticks(&run->owed, elapsed, period);
}

static double unsynced_frame(Run *run, bool wasted) {
    if (run->held || online_holds(run->online)) return UNSYNCED_FRAME;
    double cpu = os_thread_cpu_seconds(), rest = (cpu - run->paced_cpu) * REST_FACTOR;
    run->paced_cpu = cpu;
    if (wasted) run->rests_until = run->frame_started + MIN(rest, LONGEST_REST);
    double until_tick = (1.0 / run->sim->host->config.tick_rate - run->owed) / game_speed(run);
    return MAX(MIN(run->rests_until - run->frame_started, until_tick), UNSYNCED_FRAME);
}

static bool is_idle(Run *run, bool repeated) {
    const Simulation *sim = run->sim;
    bool still = repeated && (sim->dt == 0 || sim->halted);
    run->still_frames = still ? MIN(run->still_frames + 1, STILL_FRAMES_TO_IDLE) : 0;
    return window_minimized(sim->host->window) || run->still_frames == STILL_FRAMES_TO_IDLE;
}

FrameDelay pace_delay(Run *run) {
    const Simulation *sim = run->sim;
    uint64_t presented = render_frames_presented(sim->host->render);
    bool repeated = presented == run->presented, ticked = sim->tick != run->paced_tick;
    run->presented = presented;
    run->paced_tick = sim->tick;
    if (!sim->host->desc.headless && !sim->host->desc.fast && !online_holds(run->online) &&
        is_idle(run, repeated))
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
    else if (sim->window.settings.vsync)
        length = shortest_synced_frame();
    else
        length = unsynced_frame(run, repeated && !ticked);
    return (FrameDelay){run->frame_started + length - os_seconds()};
}
