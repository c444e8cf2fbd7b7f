// A run that a debugger holds, perhaps in the middle of a tick.
#include "game/run.h"

#include "core/os/clock.h"
#include "core/os/signals.h"

#include <SDL.h>

enum { MOST_QUEUED_MOTIONS = 4096 };

// Events stay in SDL's queue for the next frame, so none reaches a tick that has begun.
void run_stand_still(Run *run) {
    if (!run->game->desc.headless) {
        SDL_PumpEvents();
        int motions = SDL_PeepEvents(NULL, 0, SDL_PEEKEVENT, SDL_MOUSEMOTION, SDL_MOUSEMOTION);
        if (motions > MOST_QUEUED_MOTIONS) SDL_FlushEvent(SDL_MOUSEMOTION);
        if (SDL_HasEvent(SDL_QUIT)) run->over = true;
    }
    if (os_interrupted()) run->over = true;
    if (run->frame_started > 0) run->frame_started = os_seconds(); // No tick is owed for this time.
}
