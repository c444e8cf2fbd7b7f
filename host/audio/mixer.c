// Only the main thread opens and closes channels, and it does both outside the lock, so the audio
// thread never waits for a file to open and never frees an asset.
#include "audio/channel.h"
#include "platform/thread.h"

#include <math.h>
#include <stdlib.h>

#define CHANNELS (3 * AUDIO_MAX_CUES) // Leaves room for those that are finishing.
#define CEILING 32100.0f
#define ATTACK_FRAMES 32
#define RELEASE (1.0f / (0.25f * MIXER_RATE)) // Of the way back to full level, each frame.
#define RELEASE_TARGET 1.01f                  // Just past 1, so that the gain gets there.

struct Mixer {
    OsMonitor *lock;
    Channel channels[CHANNELS];
    int count;
    float limiter_gain;
    int64_t mixed;       // Frames so far.
    SincFilters filters; // The main thread makes them, and channels point to them.
    WindowPool windows;  // For the main thread too.
};

Mixer *mixer_create(Error *err) {
    Mixer *mixer = calloc(1, sizeof *mixer);
    if (mixer) mixer->lock = os_monitor_create();
    if (!mixer || !mixer->lock) {
        free(mixer);
        error_out_of_memory(err);
        return NULL;
    }
    mixer->limiter_gain = 1;
    return mixer;
}

void mixer_destroy(Mixer *mixer) {
    if (!mixer) return;
    for (int i = 0; i < mixer->count; i++) channel_close(&mixer->channels[i]);
    filters_free(&mixer->filters);
    os_monitor_destroy(mixer->lock);
    free(mixer);
}

static const Cue *find_cue(const Cue *cues, int count, uint64_t take) {
    for (int i = 0; i < count; i++)
        if (cues[i].take == take) return &cues[i];
    return NULL;
}

// Needs no lock: the audio thread changes neither the count, nor a take, nor a drift.
static Channel *find_channel(Mixer *mixer, uint64_t take) {
    for (int i = 0; i < mixer->count; i++)
        if (mixer->channels[i].take == take) return &mixer->channels[i];
    return NULL;
}

int64_t mixer_frames_mixed(Mixer *mixer) {
    os_monitor_enter(mixer->lock);
    int64_t mixed = mixer->mixed;
    os_monitor_leave(mixer->lock);
    return mixed;
}

// Moves spent channels to `spent`, and as many finishing ones as it takes to make `room`.
static int remove_spent(Mixer *mixer, int room, Channel *spent) {
    int removed = 0, kept = 0;
    for (int i = 0; i < mixer->count; i++) {
        Channel *channel = &mixer->channels[i];
        bool crowded = channel->take == 0 && mixer->count - removed + room > CHANNELS;
        if (crowded || channel_is_spent(channel))
            spent[removed++] = *channel;
        else
            mixer->channels[kept++] = *channel;
    }
    mixer->count = kept;
    return removed;
}

void mixer_follow(Mixer *mixer, const Cue *cues, int count, double tick_rate) {
    Channel fresh[AUDIO_MAX_CUES], spent[CHANNELS];
    int fresh_count = 0, tick_frames = (int)(MIXER_RATE / tick_rate);
    int64_t mixed = mixer_frames_mixed(mixer);
    bool replaced[CHANNELS] = {0};
    for (const Cue *cue = cues; cue && cue < cues + count; cue++) {
        Channel *playing = find_channel(mixer, cue->take);
        channel_prepare(cue, &mixer->filters);
        if (playing && !(cue->music && drift_step(&playing->drift, mixed, MIXER_RATE / tick_rate,
                                                  playing->paused)))
            continue;
        if (!channel_open(&fresh[fresh_count], cue, tick_frames, &mixer->filters, &mixer->windows))
            continue;
        fresh[fresh_count++].drift.mixed = mixed;
        if (playing) replaced[playing - mixer->channels] = true;
    }

    os_monitor_enter(mixer->lock);
    for (Channel *channel = mixer->channels; channel < mixer->channels + mixer->count; channel++) {
        const Cue *cue = find_cue(cues, count, channel->take);
        if (replaced[channel - mixer->channels])
            channel_release(channel, false);
        else if (cue)
            channel_steer(channel, cue, tick_frames, &mixer->filters);
        else if (channel->take)
            channel_release(channel, channel->last);
    }
    int spent_count = remove_spent(mixer, fresh_count, spent);
    for (int i = 0; i < fresh_count; i++) mixer->channels[mixer->count++] = fresh[i];
    os_monitor_leave(mixer->lock);

    for (int i = 0; i < spent_count; i++) channel_close(&spent[i]);
}

void mixer_silence(Mixer *mixer) { mixer_follow(mixer, NULL, 0, MIXER_RATE); }

// Turns the whole block down ahead of its peak, which keeps the waveform's shape and adds no delay.
static void limit(Mixer *mixer, const float *sum, int16_t *out, int frames) {
    float peak = CEILING;
    for (int i = 0; i < frames * 2; i++) peak = MAX(peak, fabsf(sum[i]));
    float allowed = CEILING / peak, gain = mixer->limiter_gain;
    float attack = (gain - allowed) / ATTACK_FRAMES;
    for (int i = 0; i < frames; i++) {
        float loudest = MAX(fabsf(sum[2 * i]), fabsf(sum[2 * i + 1]));
        gain = gain > allowed ? MAX(gain - attack, allowed)
                              : MIN(gain + (RELEASE_TARGET - gain) * RELEASE, allowed);
        if (loudest * gain > CEILING) gain = allowed;
        out[2 * i] = (int16_t)lrintf(sum[2 * i] * gain);
        out[2 * i + 1] = (int16_t)lrintf(sum[2 * i + 1] * gain);
    }
    mixer->limiter_gain = gain;
}

void mixer_mix(Mixer *mixer, int16_t *out, size_t frames) {
    os_monitor_enter(mixer->lock);
    mixer->mixed += (int64_t)frames;
    if (mixer->count == 0) mixer->limiter_gain = 1;
    for (size_t done = 0; done < frames && mixer->count > 0; done += MIX_BLOCK) {
        float sum[MIX_BLOCK * 2] = {0};
        int block = (int)MIN(frames - done, MIX_BLOCK);
        for (int i = 0; i < block * 2; i++) sum[i] = out[done * 2 + i];
        for (int i = 0; i < mixer->count; i++) channel_mix(&mixer->channels[i], sum, block);
        limit(mixer, sum, out + done * 2, block);
    }
    os_monitor_leave(mixer->lock);
}
