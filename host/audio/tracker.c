#include "audio/tracker.h"

#include <SDL_mixer.h>
#include <math.h>

static Mix_Music *load_module(const Music *music, const Log *log) {
    SDL_RWops *file = SDL_RWFromConstMem(music->file.data, (int)MIN(music->file.size, INT32_MAX));
    Mix_Music *loaded = Mix_LoadMUSType_RW(file, MUS_MOD, SDL_TRUE);
    if (!loaded) LOG(log, LOG_WARN, "audio", "cannot play a tracker module: %s", SDL_GetError());
    return loaded;
}

void tracker_stop(Tracker *tracker) {
    if (tracker->music) {
        Mix_HaltMusic();
        Mix_FreeMusic(tracker->music);
    }
    asset_hold_drop(tracker->hold);
    *tracker = (Tracker){0};
}

void tracker_follow(Tracker *tracker, const Cue *cues, int count, int64_t mixed, double tick_frames,
                    const Log *log) {
    const Cue *cue = NULL;
    for (int i = 0; i < count; i++)
        if (cues[i].music && cues[i].music->is_module) cue = &cues[i];
    if (!cue || cue->take != tracker->take) tracker_stop(tracker);
    if (!cue) return;
    bool starting = !tracker->take;
    if (starting)
        *tracker = (Tracker){cue->take, asset_hold_share(cue->hold), load_module(cue->music, log)};
    if (!tracker->music) return;
    Mix_VolumeMusic((int)(fminf(fmaxf(cue->gains[0], cue->gains[1]), 1) * MIX_MAX_VOLUME));
    if (starting || drift_step(&tracker->drift, mixed, tick_frames, tracker->paused)) {
        // It always loops, so that `loop` may change. The voice's end stops it.
        Mix_FadeInMusicPos(tracker->music, -1, 0, cue->position / cue->music->format.rate);
        tracker->drift = (Drift){.mixed = mixed};
        tracker->paused = false;
    }
    if (cue->paused != tracker->paused) (cue->paused ? Mix_PauseMusic : Mix_ResumeMusic)();
    tracker->paused = cue->paused;
}
