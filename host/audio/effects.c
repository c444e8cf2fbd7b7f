#include "audio/effects.h"

#include "audio/mixer.h"

#include <stdlib.h>
#include <string.h>

#define GLIDE 0.005f       // Of the way to its target, each frame.
#define DELAY_GLIDE 0.001f // A delay that moves bends the pitch.
#define HUM 1e-12f         // Keeps what dies away from becoming denormal, which is slow.

enum { ECHO_FRAMES = (int)AUDIO_MAX_ECHO_DELAY * MIXER_RATE + 2, REVERB_LINES = 8 };
enum { REVERB_FRAMES = 4096, DIFFUSERS = 3 };

struct Echo {
    Glide delay, feedback; // The delay is in frames.
    int at;
    int written; // Frames since it was switched on, up to all. The rest are stale.
    float line[ECHO_FRAMES][2];
};

// A feedback delay network: each line's output is damped, and spread over all the lines.
struct Reverb {
    float seconds, gains[REVERB_LINES];
    unsigned at;
    float damped[REVERB_LINES];
    float lines[REVERB_LINES + DIFFUSERS][REVERB_FRAMES];
};

// In frames. They are primes, so that their echoes seldom coincide. The diffusers' come last.
static const unsigned line_lengths[REVERB_LINES + DIFFUSERS] = {1327, 1613, 1949, 2287, 2689, 3049,
                                                                3491, 3907, 149,  383,  593};

static float glide(Glide *value, float rate) {
    float next = value->now + (value->target - value->now) * rate;
    bool arrived = next == value->now || fabsf(value->target - next) < 1e-5f;
    return value->now = arrived ? value->target : next;
}

static bool is_on(Glide level) { return level.now > 0 || level.target > 0; }

void effects_prepare(const BusEffects *effects, const BusCue *cue, BusEffects *fresh) {
    if (!effects->echo && cue->settings[BUS_ECHO] > 0) fresh->echo = calloc(1, sizeof(Echo));
    if (!effects->reverb && cue->settings[BUS_REVERB] > 0)
        fresh->reverb = calloc(1, sizeof(Reverb));
}

static void steer_filter(SoundFilter *filter, float hertz, bool on) {
    float tangent = tanf(PI * hertz / MIXER_RATE);
    if (!is_on(filter->amount)) *filter = (SoundFilter){.tangent.now = tangent};
    filter->tangent.target = tangent;
    filter->amount.target = on;
}

static void steer_echo(Echo *echo, const float *settings, bool starts) {
    echo->delay.target = roundf(settings[BUS_ECHO_DELAY] * MIXER_RATE);
    echo->feedback.target = settings[BUS_ECHO_FEEDBACK];
    if (!starts) return;
    echo->delay.now = echo->delay.target;
    echo->feedback.now = echo->feedback.target;
    echo->written = 0;
}

static void steer_reverb(Reverb *reverb, float seconds, bool starts) {
    if (starts) memset(reverb, 0, sizeof *reverb);
    for (int i = 0; seconds != reverb->seconds && i < REVERB_LINES; i++)
        reverb->gains[i] = powf(0.001f, (float)line_lengths[i] / (seconds * MIXER_RATE));
    reverb->seconds = seconds;
}

void effects_steer(BusEffects *effects, const BusCue *cue, const BusEffects *fresh) {
    const float *settings = cue->settings;
    if (fresh->echo) effects->echo = fresh->echo;
    if (fresh->reverb) effects->reverb = fresh->reverb;
    steer_filter(&effects->lowpass, settings[BUS_LOWPASS],
                 settings[BUS_LOWPASS] < AUDIO_HIGHEST_CUTOFF);
    steer_filter(&effects->highpass, settings[BUS_HIGHPASS],
                 settings[BUS_HIGHPASS] > AUDIO_LOWEST_CUTOFF);
    effects->echo_level.target = effects->echo ? settings[BUS_ECHO] : 0;
    effects->reverb_level.target = effects->reverb ? settings[BUS_REVERB] : 0;
    if (effects->echo && effects->echo_level.target > 0)
        steer_echo(effects->echo, settings, effects->echo_level.now == 0);
    if (effects->reverb && effects->reverb_level.target > 0)
        steer_reverb(effects->reverb, settings[BUS_REVERB_SECONDS], effects->reverb_level.now == 0);
}

bool effects_are_on(const BusEffects *effects) {
    return is_on(effects->lowpass.amount) || is_on(effects->highpass.amount) ||
           is_on(effects->echo_level) || is_on(effects->reverb_level);
}

// A state-variable Butterworth filter with trapezoidal integrators, which stays stable as it moves.
static void apply_filter(SoundFilter *filter, bool is_lowpass, float *stereo, int frames) {
    const float damping = 1.41421356f;
    for (int i = 0; i < frames; i++) {
        float amount = glide(&filter->amount, GLIDE), g = glide(&filter->tangent, GLIDE);
        float scale = 1 / (1 + g * (g + damping));
        for (int side = 0; side < 2; side++) {
            float *state = filter->state[side], *sample = &stereo[2 * i + side];
            float high = (*sample + HUM - (g + damping) * state[0] - state[1]) * scale;
            float band = g * high + state[0], low = g * band + state[1];
            state[0] = g * high + band + HUM;
            state[1] = g * band + low;
            *sample = lerp(*sample, is_lowpass ? low : high, amount);
        }
    }
}

static float echo_tap(const Echo *echo, int back, int side) {
    return back > echo->written ? 0
                                : echo->line[(echo->at + ECHO_FRAMES - back) % ECHO_FRAMES][side];
}

static void apply_echo(Echo *echo, Glide *level, float *stereo, int frames) {
    for (int i = 0; i < frames; i++) {
        float wet = glide(level, GLIDE), feedback = glide(&echo->feedback, GLIDE);
        float delay = glide(&echo->delay, DELAY_GLIDE);
        int back = (int)delay;
        for (int side = 0; side < 2; side++) {
            float old = lerp(echo_tap(echo, back, side), echo_tap(echo, back + 1, side),
                             delay - (float)back);
            echo->line[echo->at][side] = stereo[2 * i + side] + old * feedback + HUM;
            stereo[2 * i + side] += old * wet;
        }
        echo->at = (echo->at + 1) % ECHO_FRAMES;
        echo->written = MIN(echo->written + 1, ECHO_FRAMES);
    }
}

static float reverb_tap(const Reverb *reverb, int line) {
    return reverb->lines[line][(reverb->at - line_lengths[line]) % REVERB_FRAMES];
}

// Multiplies by a Hadamard matrix, which keeps the energy.
static void spread(float values[REVERB_LINES]) {
    for (int step = 1; step < REVERB_LINES; step *= 2)
        for (int i = 0; i < REVERB_LINES; i++) {
            if (i & step) continue;
            float a = values[i], b = values[i + step];
            values[i] = (a + b) * 0.70710678f;
            values[i + step] = (a - b) * 0.70710678f;
        }
}

static void apply_reverb(Reverb *reverb, Glide *level, float *stereo, int frames) {
    const float diffusion = 0.6f, brightness = 0.55f, input_gain = 0.2f;
    for (int i = 0; i < frames; i++, reverb->at++) {
        unsigned at = reverb->at % REVERB_FRAMES;
        float in = (stereo[2 * i] + stereo[2 * i + 1]) / 2 * input_gain + HUM;
        for (int line = REVERB_LINES; line < REVERB_LINES + DIFFUSERS; line++) {
            float old = reverb_tap(reverb, line);
            reverb->lines[line][at] = in + old * diffusion;
            in = old - reverb->lines[line][at] * diffusion;
        }
        float wet = glide(level, GLIDE), values[REVERB_LINES];
        for (int line = 0; line < REVERB_LINES; line++) {
            reverb->damped[line] = lerp(reverb->damped[line], reverb_tap(reverb, line), brightness);
            values[line] = reverb->damped[line] * reverb->gains[line];
            stereo[2 * i + line % 2] += (line & 2 ? -wet : wet) * reverb->damped[line];
        }
        spread(values);
        for (int line = 0; line < REVERB_LINES; line++) reverb->lines[line][at] = values[line] + in;
    }
}

void effects_apply(BusEffects *effects, float *stereo, int frames) {
    if (is_on(effects->echo_level)) apply_echo(effects->echo, &effects->echo_level, stereo, frames);
    if (is_on(effects->reverb_level))
        apply_reverb(effects->reverb, &effects->reverb_level, stereo, frames);
    if (is_on(effects->lowpass.amount)) apply_filter(&effects->lowpass, true, stereo, frames);
    if (is_on(effects->highpass.amount)) apply_filter(&effects->highpass, false, stereo, frames);
}

void effects_free(BusEffects *effects) {
    free(effects->echo);
    free(effects->reverb);
}
