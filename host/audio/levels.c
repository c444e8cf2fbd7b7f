// How loud each voice is in each ear: the listener, and crowds of one sound.
#include "audio/state.h"

#define PLACED_PAN 0.85f   // A sound wholly in one ear is unpleasant in headphones.
#define CROWD_CEILING 2.0f // All the voices of a sound, as a multiple of the loudest.
#define MAX_LISTENER_RANGE 1e9

// The listener

Listener audio_listener(const Audio *audio) {
    return audio->listener_set ? audio->listener : audio->view;
}

bool audio_set_listener(Audio *audio, const Listener *listener, Error *err) {
    if (listener && !(listener->range > 0 && listener->range <= MAX_LISTENER_RANGE))
        return error_set(err, "range must be above 0 and at most %g, got %g", MAX_LISTENER_RANGE,
                         listener->range);
    audio->listener_set = listener != NULL;
    if (listener) audio->listener = *listener;
    return true;
}

void audio_set_view(Audio *audio, Listener view) {
    bool finite = isfinite(view.position.x) && isfinite(view.position.y) && isfinite(view.range);
    if (finite && view.range > 0) audio->view = view;
}

// Beyond the range, by the inverse square. Doubles keep any two floats from overflowing.
static float distance_gain(const Audio *audio, const Voice *voice) {
    if (!voice->placed) return 1;
    Listener listener = audio_listener(audio);
    double x = ((double)voice->place.x - listener.position.x) / listener.range;
    double y = ((double)voice->place.y - listener.position.y) / listener.range;
    return (float)(1 / fmax(x * x + y * y, 1));
}

static float full_pan(const Audio *audio, const Voice *voice) {
    if (!voice->placed) return voice->pan;
    Listener listener = audio_listener(audio);
    float side = (voice->place.x - listener.position.x) / listener.range;
    float pan = voice->pan + PLACED_PAN * CLAMP(side, -1, 1);
    return CLAMP(pan, -1, 1);
}

// Voices

bool voice_is_paused(const Audio *audio, const Voice *voice) {
    voice = voice_lead(audio, voice);
    return voice->paused || bus_is_paused(audio, voice->bus);
}

bool voice_is_silent(const Audio *audio, const Voice *voice) {
    return voice_is_paused(audio, voice) || bus_is_paused(audio, voice->bus) ||
           voice->entry != ENTER_NOW;
}

static const Sound *voice_sound(const Audio *audio, const Voice *voice) {
    return voice->is_music ? NULL : asset_hold_data(voice_hold(audio, voice), voice->part);
}

// How much of its peak a sound has left.
static float remaining_peak(const Audio *audio, const Voice *voice) {
    const Sound *sound = voice_sound(audio, voice);
    if (!sound || voice->loop) return 1;
    double frames = (double)sound->format.frames;
    if (voice->position >= frames) return 0;
    return sound->envelope[(int)(voice->position * SOUND_ENVELOPE_STEPS / frames)];
}

float voice_loudness(const Audio *audio, const Voice *voice) {
    return voice->volume.target * distance_gain(audio, voice) * remaining_peak(audio, voice);
}

// Turns down the voices of one sound together, so that many hits are a rattle and not a roar.
static float crowd_gain(const Sound *const *sounds, const float *gains, const float *peaks,
                        int count, int one) {
    if (!sounds[one]) return 1;
    float loudest = 0, total = 0;
    for (int i = 0; i < count; i++) {
        if (sounds[i] != sounds[one]) continue;
        loudest = fmaxf(loudest, gains[i]);
        total += gains[i] * peaks[i];
    }
    return total > CROWD_CEILING * loudest ? CROWD_CEILING * loudest / total : 1;
}

static Cue cue_of(const Audio *audio, const Voice *voice, float gain, bool bus_fades) {
    const Voice *lead = voice_lead(audio, voice);
    // The near ear keeps the sound's own level, so a centred sound comes out as it went in.
    float pan = voice->is_module ? 0 : full_pan(audio, voice);
    float far = gain * fmaxf(cosf(pan * PI / 2), 0);
    AssetHold *hold = voice_hold(audio, voice);
    Cue cue = {.take = voice->take,
               .sound = voice_sound(audio, voice),
               .music = voice->is_music ? asset_hold_data(hold, voice->part) : NULL,
               .hold = hold,
               .position = lead->position,
               .loop = lead->loop,
               .paused = voice_is_paused(audio, voice),
               .fading = voice->volume.ticks || voice->presence.ticks || lead->presence.ticks ||
                         bus_fades,
               .last = voice_runs_out(audio, lead),
               .pitch = voice_pitch(lead),
               .bus = voice->bus,
               .began = voice->began,
               .lead = lead == voice ? 0 : lead->take,
               .wait = stem_wait(audio, voice),
               .gains = {pan > 0 ? far : gain, pan < 0 ? far : gain}};
    voice_loop_points(audio, lead, &cue.loop_start, &cue.loop_end);
    return cue;
}

void audio_cues(const Audio *audio, Cues *out) {
    out->tick = audio->tick;
    buses_cue(audio, out);
    const Voice *voices[AUDIO_MAX_CUES];
    const Sound *sounds[AUDIO_MAX_CUES];
    float gains[AUDIO_MAX_CUES], peaks[AUDIO_MAX_CUES];
    int count = 0;
    EACH_VOICE(const Voice, voice, audio) {
        // Two pieces that fade by square roots keep a steady loudness between them.
        float presence = ramp_next(voice->presence);
        if (voice_is_stem(voice)) presence *= ramp_next(voice_lead(audio, voice)->presence);
        float gain = ramp_next(voice->volume) * (voice->is_music ? sqrtf(presence) : presence) *
                     distance_gain(audio, voice) *
                     fminf(out->buses[voice->bus].gain, AUDIO_MAX_VOLUME * AUDIO_MAX_VOLUME);
        voices[count] = voice;
        sounds[count] = voice_sound(audio, voice);
        peaks[count] = remaining_peak(audio, voice);
        gains[count++] =
            voice_is_paused(audio, voice) || bus_is_paused(audio, voice->bus) ? 0 : gain;
    }
    for (int i = 0; i < count; i++)
        out->voices[i] =
            cue_of(audio, voices[i], gains[i] * crowd_gain(sounds, gains, peaks, count, i),
                   out->buses[voices[i]->bus].fading);
    out->count = count;
}
