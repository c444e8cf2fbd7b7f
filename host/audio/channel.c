#include "audio/channel.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A device runs a little behind the ticks. Further behind, the rest is cut rather than overlap what
// follows it.
#define PLAY_OUT_FRAMES (MIXER_RATE / 4)
#define ENTRY_FRAMES 48 // A stem rises over these, just before its beat.

enum { RUN = 8 }; // Runs of a fixed length are turned into vector instructions.

static bool seek_source(Channel *channel, int64_t frame) {
    channel->cursor = frame;
    return !channel->stream || sound_stream_seek(channel->stream, frame);
}

static int64_t read_span(Channel *channel, int16_t *out, int64_t frames) {
    int channels = channel->format.channels;
    if (frames <= 0) return 0;
    if (channel->stream)
        frames = (int64_t)sound_stream_read(channel->stream, out, (size_t)frames);
    else
        memcpy(out, channel->samples + channel->cursor * channels,
               (size_t)(frames * channels) * sizeof *out);
    channel->cursor += frames;
    return frames;
}

// Gives the source as one unbroken run of frames: round its loop, or followed by silence.
static void read_source(Channel *channel, int16_t *out, int64_t frames) {
    const SoundFormat *format = &channel->format;
    // Coming up empty straight after a jump means damage, or a loop with nothing in it.
    for (bool jumped = false; frames > 0 && !channel->padded;) {
        int64_t end = channel->loop ? format->loop_end : format->frames;
        int64_t got = read_span(channel, out, MIN(frames, end - channel->cursor));
        out += got * format->channels;
        frames -= got;
        if (got == 0 && (jumped || !channel->loop || !seek_source(channel, format->loop_start)))
            break;
        jumped = got == 0;
        channel->wrapped |= jumped;
    }
    memset(out, 0, (size_t)(frames * format->channels) * sizeof *out);
    channel->padded += frames;
}

static int16_t *window_of(const Channel *channel, int side) {
    return channel->window + (side ? channel->capacity : 0);
}

static void split_pairs(const int16_t *restrict pairs, int16_t *restrict left,
                        int16_t *restrict right, int frames) {
    for (; frames >= RUN; frames -= RUN, pairs += 2 * RUN, left += RUN, right += RUN)
        for (int i = 0; i < RUN; i++) left[i] = pairs[2 * i], right[i] = pairs[2 * i + 1];
    for (int i = 0; i < frames; i++) left[i] = pairs[2 * i], right[i] = pairs[2 * i + 1];
}

// Reads the source until the window holds `ahead` frames from its centre on.
static void fill_window(Channel *channel, int ahead) {
    // Sliding back early keeps the part of the window that is in use small, and so in the cache.
    if (channel->centre + ahead > channel->capacity || channel->centre >= 2 * channel->reach) {
        int from = channel->centre - channel->reach;
        channel->centre -= from;
        channel->filled -= from;
        for (int side = 0; side < channel->format.channels; side++)
            memmove(window_of(channel, side), window_of(channel, side) + from,
                    (size_t)channel->filled * sizeof(int16_t));
    }
    for (int run; (run = MIN(channel->centre + ahead - channel->filled, MIX_BLOCK)) > 0;
         channel->filled += run) {
        int16_t pairs[MIX_BLOCK * 2], *left = window_of(channel, 0) + channel->filled;
        bool stereo = channel->format.channels == 2;
        read_source(channel, stereo ? pairs : left, run);
        if (stereo) split_pairs(pairs, left, left + channel->capacity, run);
    }
}

// Continues the wave backwards from its start, so that the filter meets no edge there to ring at.
static void start_window(Channel *channel) {
    int half = filter_taps(channel->stride) / 2;
    fill_window(channel, half + 1);
    for (int side = 0; side < channel->format.channels; side++) {
        int16_t *start = window_of(channel, side) + channel->centre;
        for (int i = 1; i <= half; i++)
            start[-i] = (int16_t)CLAMP(2 * start[0] - start[i], INT16_MIN, INT16_MAX);
    }
}

static bool has_run_out(const Channel *channel) {
    int behind = channel->filter ? channel->filter->taps / 2 : 0;
    return channel->padded > channel->filled - channel->centre + behind;
}

static uint64_t stride_of(const Cue *cue, float pitch) {
    int rate = cue->sound ? cue->sound->format.rate : cue->music->format.rate;
    return (uint64_t)(rate * (double)pitch / MIXER_RATE * (double)STRIDE_ONE);
}

void channel_prepare(const Cue *cue, SincFilters *filters) {
    if (stride_of(cue, cue->pitch) != STRIDE_ONE) filters_get(filters, stride_of(cue, cue->pitch));
}

static void ramp_gains(Channel *channel, float left, float right, int frames) {
    if (left == channel->targets[0] && right == channel->targets[1]) return;
    channel->targets[0] = left;
    channel->targets[1] = right;
    channel->ramp = frames;
}

void channel_steer(Channel *channel, const Cue *cue, int tick_frames, SincFilters *filters) {
    channel->loop = cue->loop;
    channel->bus = cue->bus;
    // Every channel plays on for as long into a pause, or stems would come out of step.
    if (cue->paused && !channel->paused) channel->ramp = DECLICK_FRAMES;
    channel->paused = cue->paused;
    channel->last = cue->last;
    channel->format.loop_start = cue->loop_start;
    channel->format.loop_end = cue->loop_end;
    channel->stride = stride_of(cue, cue->pitch);
    if (channel->filter || channel->stride != STRIDE_ONE)
        channel->filter = filters_get(filters, channel->stride);
    bool gradual = cue->fading && !cue->paused;
    ramp_gains(channel, cue->gains[0], cue->gains[1],
               gradual ? MAX(tick_frames, DECLICK_FRAMES) : DECLICK_FRAMES);
}

static int16_t *take_window(Channel *channel, WindowPool *pool, size_t samples) {
    for (int i = 0; samples <= USUAL_WINDOW && i < AUDIO_MAX_CUES; i++) {
        if (pool->taken[i]) continue;
        channel->pooled = &pool->taken[i];
        *channel->pooled = true;
        return memset(pool->samples[i], 0, samples * sizeof(int16_t));
    }
    return calloc(samples, sizeof(int16_t));
}

bool channel_open(Channel *channel, const Cue *cue, int tick_frames, SincFilters *filters,
                  WindowPool *windows) {
    Error ignored; // The file opened when it was loaded, so only memory can be short.
    *channel = (Channel){.take = cue->take,
                         .format = cue->sound ? cue->sound->format : cue->music->format};
    if (cue->sound)
        channel->samples = cue->sound->samples;
    else
        channel->stream = sound_stream_open(cue->music->file, &ignored);
    uint64_t longest = stride_of(cue, AUDIO_MAX_PITCH);
    channel->centre = channel->filled = channel->reach = filter_taps(longest) / 2;
    channel->capacity = 2 * channel->reach + (int)(longest * MIX_BLOCK / STRIDE_ONE) + 4;
    channel->window =
        take_window(channel, windows, (size_t)channel->capacity * (size_t)channel->format.channels);
    if (!channel->window || (!cue->sound && !channel->stream)) {
        channel_close(channel);
        return false;
    }
    channel->hold = asset_hold_share(cue->hold);
    // From its very start a sound keeps its attack. From anywhere else it must fade in.
    if (cue->position == 0 && !cue->fading) {
        memcpy(channel->gains, cue->gains, sizeof cue->gains);
        memcpy(channel->targets, cue->gains, sizeof cue->gains);
    }
    channel_steer(channel, cue, tick_frames, filters);
    int64_t from = (int64_t)fmin(cue->position, (double)channel->format.frames);
    if (from > 0 && !seek_source(channel, from)) channel->padded = 1;
    start_window(channel);
    if (cue->wait > ENTRY_FRAMES) channel->entry = llround(cue->wait) - ENTRY_FRAMES;
    return true;
}

void channel_close(Channel *channel) {
    if (channel->pooled)
        *channel->pooled = false;
    else
        free(channel->window);
    sound_stream_close(channel->stream);
    asset_hold_drop(channel->hold);
    *channel = (Channel){0};
}

void channel_release(Channel *channel, bool play_out) {
    channel->take = 0;
    channel->lifetime = play_out ? PLAY_OUT_FRAMES : DECLICK_FRAMES;
    if (!play_out) ramp_gains(channel, 0, 0, DECLICK_FRAMES);
    channel->ramp = MIN(channel->ramp, channel->lifetime);
}

int64_t channel_position(const Channel *channel) {
    const SoundFormat *format = &channel->format;
    int64_t position = channel->cursor + channel->padded - (channel->filled - channel->centre);
    int64_t length = format->loop_end - format->loop_start;
    if (channel->wrapped && position < format->loop_start && length > 0)
        position += (format->loop_start - position + length - 1) / length * length;
    return position;
}

void channel_catch_up(Channel *stem, const Channel *lead) {
    while (stem->travelled < lead->travelled) {
        int run = (int)MIN(lead->travelled - stem->travelled, MIX_BLOCK);
        fill_window(stem, run + 1);
        stem->centre += run;
        stem->travelled += run;
    }
    stem->between = lead->between;
    if (lead->paused) stem->ramp = lead->ramp;
}

bool channel_is_spent(const Channel *channel) {
    return channel->take == 0 && (channel->lifetime <= 0 || has_run_out(channel));
}

static void widen(const int16_t *restrict source, float *restrict out, int frames) {
    for (; frames >= RUN; frames -= RUN, source += RUN, out += RUN)
        for (int i = 0; i < RUN; i++) out[i] = source[i];
    for (int i = 0; i < frames; i++) out[i] = source[i];
}

static void add_frames(const Channel *channel, float *restrict out, int frames,
                       const float slopes[2]) {
    float sides[2][MIX_BLOCK];
    for (int side = 0; side < channel->format.channels; side++) {
        const int16_t *source = window_of(channel, side) + channel->centre;
        if (channel->filter)
            resample(channel->filter, source, channel->between, channel->stride, sides[side],
                     frames);
        else if (channel->stride == STRIDE_ONE)
            widen(source, sides[side], frames);
        else
            for (int i = 0; i < frames; i++)
                sides[side][i] = source[(channel->between + channel->stride * (uint64_t)i) >> 32];
    }
    const float *left = sides[0], *right = sides[channel->format.channels - 1];
    float left_gain = channel->gains[0], right_gain = channel->gains[1];
    float left_slope = slopes[0], right_slope = slopes[1];
    int done = 0;
    for (; !channel->ramp && done + RUN <= frames; done += RUN) {
        float *pairs = out + 2 * done;
        for (size_t i = 0; i < RUN; i++) {
            pairs[2 * i] += (left + done)[i] * left_gain;
            pairs[2 * i + 1] += (right + done)[i] * right_gain;
        }
    }
    for (int i = done; i < frames; i++) {
        out[2 * i] += left[i] * (left_gain + left_slope * (float)i);
        out[2 * i + 1] += right[i] * (right_gain + right_slope * (float)i);
    }
}

// Mixes frames over which the gains change evenly, or not at all.
static void mix_run(Channel *channel, float *out, int frames) {
    uint64_t end = channel->between + channel->stride * (uint64_t)frames;
    int passed = (int)(end / STRIDE_ONE);
    fill_window(channel, passed + (channel->filter ? channel->filter->taps / 2 : 0) + 2);

    float slopes[2] = {0};
    for (int side = 0; side < 2 && channel->ramp; side++)
        slopes[side] = (channel->targets[side] - channel->gains[side]) / (float)channel->ramp;
    bool waits = channel->travelled < channel->entry;
    if (!waits && (channel->ramp || channel->gains[0] > 0 || channel->gains[1] > 0))
        add_frames(channel, out, frames, slopes);
    channel->ramp = MAX(channel->ramp - frames, 0);
    for (int side = 0; side < 2; side++)
        channel->gains[side] = channel->targets[side] - slopes[side] * (float)channel->ramp;

    channel->centre += passed;
    channel->between = (uint32_t)end;
    channel->travelled += passed;
    if (!waits || channel->travelled < channel->entry) return;
    channel->gains[0] = channel->gains[1] = 0;
    if (!channel->paused) channel->ramp = ENTRY_FRAMES;
}

static int frames_until_entry(const Channel *channel, int most) {
    int64_t left = channel->entry - channel->travelled;
    if (left <= 0 || left > INT32_MAX) return most;
    uint64_t frames = ((uint64_t)left * STRIDE_ONE - channel->between - 1) / channel->stride + 1;
    return (int)MIN(frames, (uint64_t)most);
}

void channel_mix(Channel *channel, float *out, int frames) {
    if (channel->take == 0) {
        if (channel->lifetime <= DECLICK_FRAMES + MIX_BLOCK)
            ramp_gains(channel, 0, 0, MAX(channel->lifetime, 1));
        frames = MIN(frames, channel->lifetime);
        channel->lifetime -= frames;
    }
    while (frames > 0 && !has_run_out(channel) && (channel->ramp || !channel->paused)) {
        int run = frames_until_entry(channel, channel->ramp ? MIN(frames, channel->ramp) : frames);
        mix_run(channel, out, run);
        out += 2 * run;
        frames -= run;
    }
}
