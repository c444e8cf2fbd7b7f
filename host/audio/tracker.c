#include "audio/tracker.h"

#include "audio/mixer.h"
#include "audio/sdl_mixer.h"

static SDL_RWops *open_bytes(Bytes file) {
    return SDL_RWFromConstMem(file.data, (int)MIN(file.size, INT32_MAX));
}

static Mix_Music *load_module(const Music *music, const Log *log) {
    if (!sdl_mixer.LoadMUSType_RW) return NULL; // The log has said why.
    Mix_Music *loaded = sdl_mixer.LoadMUSType_RW(open_bytes(music->file), MUS_MOD, SDL_TRUE);
    if (!loaded) LOG(log, LOG_WARN, "audio", "cannot play a tracker module: %s", SDL_GetError());
    return loaded;
}

void tracker_stop(Tracker *tracker) {
    if (tracker->music) {
        sdl_mixer.HaltMusic();
        sdl_mixer.FreeMusic(tracker->music);
    }
    asset_hold_drop(tracker->hold);
    *tracker = (Tracker){0};
}

void tracker_follow(Tracker *tracker, const Cue *cues, int count, const Log *log) {
    const Cue *cue = NULL;
    for (int i = 0; i < count; i++)
        if (cues[i].music && cues[i].music->is_module) cue = &cues[i];
    if (!cue || cue->take != tracker->take) tracker_stop(tracker);
    if (!cue) return;
    bool starting = !tracker->take;
    if (starting)
        *tracker = (Tracker){cue->take, asset_hold_share(cue->hold), load_module(cue->music, log)};
    if (!tracker->music) return;
    sdl_mixer.VolumeMusic((int)(fminf(fmaxf(cue->gains[0], cue->gains[1]), 1) * MIX_MAX_VOLUME));
    if (starting) {
        double seconds = cue->position / cue->music->format.rate;
        double length = sdl_mixer.MusicDuration(tracker->music);
        if (cue->loop && length > 0) seconds = fmod(seconds, length);
        if (length <= 0 || seconds < length)
            sdl_mixer.FadeInMusicPos(tracker->music, cue->loop ? -1 : 1, 0, seconds);
    }
    if (starting || cue->paused != tracker->paused)
        (cue->paused ? sdl_mixer.PauseMusic : sdl_mixer.ResumeMusic)();
    tracker->paused = cue->paused;
}

void module_render(RenderedModule *out, const Cue *cue, const Log *log) {
    *out = (RenderedModule){.music = cue->music,
                            .hold = asset_hold_share(cue->hold),
                            .sound.format = {MIXER_RATE, 2, 2}};
    Mix_Music *music = load_module(cue->music, log);
    if (!music) return;
    double seconds = sdl_mixer.MusicDuration(music);
    sdl_mixer.FreeMusic(music);
    if (seconds >= 0 && seconds <= MODULE_MAX_RENDER_SECONDS)
        out->chunk = sdl_mixer.LoadWAV_RW(open_bytes(cue->music->file), SDL_TRUE);
    if (!out->chunk) {
        LOG(log, LOG_WARN, "audio", "a module is left out of the WAV file, which takes up to %d s",
            MODULE_MAX_RENDER_SECONDS);
        return;
    }
    out->sound.samples = (const int16_t *)(const void *)out->chunk->abuf;
    out->sound.format.frames = out->sound.format.loop_end = out->chunk->alen / 4;
}

void module_free(RenderedModule *rendered) {
    if (rendered->chunk) sdl_mixer.FreeChunk(rendered->chunk);
    asset_hold_drop(rendered->hold);
    *rendered = (RenderedModule){0};
}
