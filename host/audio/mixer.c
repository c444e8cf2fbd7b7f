// Only the main thread opens and closes channels, and it does both outside the lock, so the audio
// thread never waits for a file to open and never frees an asset.
#include "audio/channel.h"
#include "audio/effects.h"
#include "platform/thread.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CHANNELS (3 * AUDIO_MAX_CUES) // Leaves room for those that are finishing.
#define CEILING 32100.0f
#define ATTACK_FRAMES 32
#define RELEASE (1.0f / (0.25f * MIXER_RATE)) // Of the way back to full level, each frame.
#define RELEASE_TARGET 1.01f                  // Just past 1, so that the gain gets there.

struct Mixer {
    OsMonitor *lock;
    Channel channels[CHANNELS];
    int count;
    struct {
        BusEffects effects;
        int parent;
        float sum[MIX_BLOCK * 2]; // Only the master and those with effects have sums of their own.
    } buses[AUDIO_MAX_BUSES];
    int bus_count;
    bool leaves_modules;
    int module_bus;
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
    mixer->bus_count = 1;
    return mixer;
}

void mixer_leave_modules(Mixer *mixer) { mixer->leaves_modules = true; }

void mixer_destroy(Mixer *mixer) {
    if (!mixer) return;
    for (int i = 0; i < mixer->count; i++) channel_close(&mixer->channels[i]);
    for (int i = 0; i < mixer->bus_count; i++) effects_free(&mixer->buses[i].effects);
    filters_free(&mixer->filters);
    os_monitor_destroy(mixer->lock);
    free(mixer);
}

static const Cue *find_cue(const Cues *cues, uint64_t take) {
    for (int i = 0; i < cues->count; i++)
        if (cues->voices[i].take == take) return &cues->voices[i];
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

// The channels that a tick opens.
typedef struct {
    Channel *fresh;
    const Channel *leads[AUDIO_MAX_CUES]; // Of each that is to catch up with one.
    int count, tick_frames;
    bool replaced[CHANNELS];
    int64_t mixed;
} Opening;

static Channel *open_channel(Mixer *mixer, Opening *opening, const Cue *cue) {
    Channel *fresh = &opening->fresh[opening->count], *playing = find_channel(mixer, cue->take);
    if (!channel_open(fresh, cue, opening->tick_frames, &mixer->filters, &mixer->windows))
        return NULL;
    fresh->drift.mixed = opening->mixed;
    opening->leads[opening->count++] = NULL;
    if (playing) opening->replaced[playing - mixer->channels] = true;
    return fresh;
}

// A sound card is a little ahead of the ticks or behind them, so a stem that joins starts where its
// lead's channel is, and not where its cue says.
static void open_stem(Mixer *mixer, Opening *opening, Cue cue) {
    const Channel *lead = find_channel(mixer, cue.lead);
    if (!lead || opening->replaced[lead - mixer->channels]) {
        open_channel(mixer, opening, &cue);
        return;
    }
    if (find_channel(mixer, cue.take)) return;
    os_monitor_enter(mixer->lock);
    int64_t position = channel_position(lead), travelled = lead->travelled;
    os_monitor_leave(mixer->lock);
    double behind = cue.position - (double)position;
    if (cue.loop && cue.loop_end > cue.loop_start) {
        double length = (double)(cue.loop_end - cue.loop_start);
        behind -= length * round(behind / length);
    }
    if (cue.wait > 0) cue.wait += behind;
    cue.position = (double)position;
    Channel *stem = open_channel(mixer, opening, &cue);
    if (!stem) return;
    stem->travelled = travelled;
    stem->entry += travelled;
    opening->leads[opening->count - 1] = lead;
}

static void open_channels(Mixer *mixer, Opening *opening, const Cues *cues, double tick_rate) {
    for (const Cue *cue = cues->voices; cue < cues->voices + cues->count; cue++) {
        channel_prepare(cue, &mixer->filters);
        if (cue->lead || (mixer->leaves_modules && cue->music && cue->music->is_module)) continue;
        Channel *playing = find_channel(mixer, cue->take);
        if (!playing || (cue->music && drift_step(&playing->drift, opening->mixed,
                                                  MIXER_RATE / tick_rate, playing->paused)))
            open_channel(mixer, opening, cue);
    }
    for (const Cue *cue = cues->voices; cue < cues->voices + cues->count; cue++)
        if (cue->lead) open_stem(mixer, opening, *cue);
}

static void steer_buses(Mixer *mixer, const Cues *cues, const BusEffects *fresh) {
    const BusCue gone = {
        .settings = {[BUS_LOWPASS] = AUDIO_HIGHEST_CUTOFF, [BUS_HIGHPASS] = AUDIO_LOWEST_CUTOFF}};
    mixer->bus_count = MAX(mixer->bus_count, cues->bus_count);
    for (int i = 0; i < mixer->bus_count; i++) {
        if (i < cues->bus_count) mixer->buses[i].parent = cues->buses[i].parent;
        effects_steer(&mixer->buses[i].effects, i < cues->bus_count ? &cues->buses[i] : &gone,
                      &fresh[i]);
    }
    mixer->module_bus = BUS_MASTER;
    for (const Cue *cue = cues->voices; cue < cues->voices + cues->count; cue++)
        if (cue->music && cue->music->is_module) mixer->module_bus = cue->bus;
}

void mixer_follow(Mixer *mixer, const Cues *cues, double tick_rate) {
    Channel opened[AUDIO_MAX_CUES]; // Too large to clear in every tick.
    Opening opening = {.fresh = opened,
                       .tick_frames = (int)(MIXER_RATE / tick_rate),
                       .mixed = mixer_frames_mixed(mixer)};
    open_channels(mixer, &opening, cues, tick_rate);
    BusEffects fresh[AUDIO_MAX_BUSES] = {0};
    for (int i = 0; i < cues->bus_count; i++)
        effects_prepare(&mixer->buses[i].effects, &cues->buses[i], &fresh[i]);

    os_monitor_enter(mixer->lock);
    steer_buses(mixer, cues, fresh);
    for (Channel *channel = mixer->channels; channel < mixer->channels + mixer->count; channel++) {
        const Cue *cue = find_cue(cues, channel->take);
        if (opening.replaced[channel - mixer->channels])
            channel_release(channel, false);
        else if (cue)
            channel_steer(channel, cue, opening.tick_frames, &mixer->filters);
        else if (channel->take)
            channel_release(channel, channel->last);
    }
    for (int i = 0; i < opening.count; i++)
        if (opening.leads[i]) channel_catch_up(&opening.fresh[i], opening.leads[i]);
    Channel spent[CHANNELS];
    int spent_count = remove_spent(mixer, opening.count, spent);
    for (int i = 0; i < opening.count; i++) mixer->channels[mixer->count++] = opening.fresh[i];
    os_monitor_leave(mixer->lock);

    for (int i = 0; i < spent_count; i++) channel_close(&spent[i]);
}

void mixer_silence(Mixer *mixer) {
    static const Cues none;
    mixer_follow(mixer, &none, MIXER_RATE);
}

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

static void mix_block(Mixer *mixer, int16_t *out, int frames) {
    float *sums[AUDIO_MAX_BUSES] = {0};
    for (int i = 0; i < mixer->bus_count; i++) {
        bool has_own = i == BUS_MASTER || effects_are_on(&mixer->buses[i].effects);
        sums[i] = has_own ? mixer->buses[i].sum : sums[mixer->buses[i].parent];
        if (has_own) memset(mixer->buses[i].sum, 0, sizeof mixer->buses[i].sum);
    }
    for (int i = 0; i < frames * 2; i++) sums[mixer->module_bus][i] = out[i];
    for (Channel *channel = mixer->channels; channel < mixer->channels + mixer->count; channel++)
        channel_mix(channel, sums[channel->bus], frames);
    for (int bus = mixer->bus_count - 1; bus >= 0; bus--) {
        float *sum = mixer->buses[bus].sum;
        if (sums[bus] != sum) continue;
        effects_apply(&mixer->buses[bus].effects, sum, frames);
        for (int i = 0; bus != BUS_MASTER && i < frames * 2; i++)
            sums[mixer->buses[bus].parent][i] += sum[i];
    }
    limit(mixer, mixer->buses[BUS_MASTER].sum, out, frames);
}

void mixer_mix(Mixer *mixer, int16_t *out, size_t frames) {
    os_monitor_enter(mixer->lock);
    mixer->mixed += (int64_t)frames;
    bool has_work = mixer->count > 0;
    for (int i = 0; i < mixer->bus_count; i++) has_work |= effects_are_on(&mixer->buses[i].effects);
    if (!has_work) mixer->limiter_gain = 1;
    for (size_t done = 0; has_work && done < frames; done += MIX_BLOCK)
        mix_block(mixer, out + done * 2, (int)MIN(frames - done, MIX_BLOCK));
    os_monitor_leave(mixer->lock);
}
