#include "audio/channel.h"

#include <string.h>

// A device runs a little behind the ticks. Further behind, the rest is cut rather than overlap what
// follows it.
#define PLAY_OUT_FRAMES (MIXER_RATE / 4)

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
    }
    memset(out, 0, (size_t)(frames * format->channels) * sizeof *out);
    channel->padded += frames;
}

static void ramp_gains(Channel *channel, float left, float right, int frames) {
    if (left == channel->targets[0] && right == channel->targets[1]) return;
    channel->targets[0] = left;
    channel->targets[1] = right;
    channel->ramp = frames;
}

void channel_steer(Channel *channel, const Cue *cue, int tick_frames) {
    channel->loop = cue->loop;
    channel->paused = cue->paused;
    channel->last = cue->last;
    channel->format.loop_start = cue->loop_start;
    channel->format.loop_end = cue->loop_end;
    channel->stride = (uint64_t)(channel->format.rate * (double)cue->pitch / MIXER_RATE * 0x1p32);
    bool gradual = cue->fading && !cue->paused;
    ramp_gains(channel, cue->gains[0], cue->gains[1],
               gradual ? MAX(tick_frames, DECLICK_FRAMES) : DECLICK_FRAMES);
}

bool channel_open(Channel *channel, const Cue *cue, int tick_frames) {
    Error ignored; // The file opened when it was loaded, so only memory can be short.
    *channel = (Channel){.take = cue->take,
                         .format = cue->sound ? cue->sound->format : cue->music->format};
    if (cue->sound)
        channel->samples = cue->sound->samples;
    else
        channel->stream = sound_stream_open(cue->music->file, &ignored);
    if (!cue->sound && !channel->stream) return false;
    channel->hold = asset_hold_share(cue->hold);
    // From its very start a sound keeps its attack. From anywhere else it must fade in.
    if (cue->position == 0 && !cue->fading) {
        memcpy(channel->gains, cue->gains, sizeof cue->gains);
        memcpy(channel->targets, cue->gains, sizeof cue->gains);
    }
    channel_steer(channel, cue, tick_frames);
    int64_t from = (int64_t)fmin(cue->position, (double)channel->format.frames);
    if (from > 0 && !seek_source(channel, from)) channel->padded = TAPS;
    read_source(channel, channel->taps + channel->format.channels, TAPS - 1);
    return true;
}

void channel_close(Channel *channel) {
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

bool channel_is_spent(const Channel *channel) {
    return channel->take == 0 && (channel->lifetime <= 0 || channel->padded >= TAPS);
}

// A Catmull-Rom curve between the second and third of four samples, `gap` apart.
static inline float interpolate(const int16_t *taps, int gap, float t) {
    float a = taps[0], b = taps[gap], c = taps[2 * gap], d = taps[3 * gap];
    return b + 0.5f * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

static void resample(const Channel *channel, const int16_t *source, float *out, int frames,
                     const float slopes[2]) {
    int channels = channel->format.channels;
    uint64_t at = channel->between, stride = channel->stride;
    float left_gain = channel->gains[0], right_gain = channel->gains[1];
    float left_slope = slopes[0], right_slope = slopes[1];
    for (int i = 0; i < frames; i++, at += stride) {
        const int16_t *taps = source + (at >> 32) * (uint64_t)channels;
        float t = (float)(uint32_t)at * 0x1p-32f;
        float left = interpolate(taps, channels, t);
        float right = channels == 2 ? interpolate(taps + 1, 2, t) : left;
        out[2 * i] += left * (left_gain + left_slope * (float)i);
        out[2 * i + 1] += right * (right_gain + right_slope * (float)i);
    }
}

// Mixes frames over which the gains change evenly, or not at all.
static void mix_run(Channel *channel, float *out, int frames, int16_t *scratch) {
    size_t channels = (size_t)channel->format.channels,
           taps_size = TAPS * channels * sizeof *scratch;
    uint64_t reach = channel->between + channel->stride * (uint64_t)frames;
    memcpy(scratch, channel->taps, taps_size);
    read_source(channel, scratch + TAPS * channels, (int64_t)(reach >> 32));

    float slopes[2] = {0};
    for (int side = 0; side < 2 && channel->ramp; side++)
        slopes[side] = (channel->targets[side] - channel->gains[side]) / (float)channel->ramp;
    if (channel->ramp || channel->gains[0] > 0 || channel->gains[1] > 0)
        resample(channel, scratch, out, frames, slopes);
    channel->ramp = MAX(channel->ramp - frames, 0);
    for (int side = 0; side < 2; side++)
        channel->gains[side] = channel->targets[side] - slopes[side] * (float)channel->ramp;

    memcpy(channel->taps, scratch + (reach >> 32) * channels, taps_size);
    channel->between = (uint32_t)reach;
}

void channel_mix(Channel *channel, float *out, int frames,
                 int16_t scratch[(MIX_BLOCK * MAX_STRIDE + TAPS) * 2]) {
    if (channel->take == 0) {
        if (channel->lifetime <= DECLICK_FRAMES + MIX_BLOCK)
            ramp_gains(channel, 0, 0, MAX(channel->lifetime, 1));
        frames = MIN(frames, channel->lifetime);
        channel->lifetime -= frames;
    }
    while (frames > 0 && channel->padded < TAPS && (channel->ramp || !channel->paused)) {
        int run = channel->ramp ? MIN(frames, channel->ramp) : frames;
        mix_run(channel, out, run, scratch);
        out += 2 * run;
        frames -= run;
    }
}
