#include "assets/sound/decode.h"
#include "core/text.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const extensions[] = {SOUND_EXTENSIONS, NULL};

size_t sound_extension_length(const char *name) {
    for (const char *const *extension = extensions; *extension; extension++)
        if (text_has_extension(name, *extension)) return strlen(*extension);
    return 0;
}

const char *sound_folder_file(AssetLoad *load, const char *name, Error *err) {
    size_t size = strlen(load->path) + strlen(name) + 2;
    char *path = asset_alloc(load, size, 1, err);
    if (path) snprintf(path, size, "%s%s%s", load->path, load->path[0] ? "/" : "", name);
    return path;
}

// In runs of a fixed length, which compilers turn into vector instructions.
static int peak_of(const int16_t *samples, int64_t count) {
    enum { RUN = 64 };
    int16_t low = 0, high = 0;
    for (; count >= RUN; count -= RUN, samples += RUN)
        for (int i = 0; i < RUN; i++) low = MIN(low, samples[i]), high = MAX(high, samples[i]);
    for (int i = 0; i < count; i++) low = MIN(low, samples[i]), high = MAX(high, samples[i]);
    return MAX(-low, high);
}

static void measure_envelope(Sound *sound) {
    int64_t count = sound->format.frames * sound->format.channels;
    int peak = 1;
    for (int step = SOUND_ENVELOPE_STEPS - 1; step >= 0; step--) {
        int64_t end = count * (step + 1) / SOUND_ENVELOPE_STEPS;
        int64_t start = count * step / SOUND_ENVELOPE_STEPS;
        int own = peak_of(sound->samples + start, end - start);
        peak = MAX(peak, own);
        sound->envelope[step] = (float)peak;
    }
    for (int step = 0; step < SOUND_ENVELOPE_STEPS; step++) sound->envelope[step] /= (float)peak;
}

static int16_t *allocate_samples(AssetLoad *load, const SoundFormat *format, Error *err) {
    int64_t count = format->frames * format->channels;
    if (count > SOUND_MAX_SAMPLES)
        error_set(err, "a sound has at most %d samples; load this as music", SOUND_MAX_SAMPLES);
    else if (load->arena->bytes + (size_t)count * sizeof(int16_t) > SOUND_BANK_MAX_BYTES)
        error_set(err, "a bank's sounds take at most %d bytes once decoded", SOUND_BANK_MAX_BYTES);
    else
        return asset_alloc(load, (size_t)count + 1, sizeof(int16_t), err);
    return NULL;
}

bool sound_format_settle(SoundFormat *format, int64_t frames, Error *err) {
    if (frames < format->frames - format->frames / 10)
        return error_set(err, "the file is damaged or cut short: %lld of its %lld frames decode",
                         (long long)frames, (long long)format->frames);
    format->frames = frames;
    sound_format_set_loop(format, format->loop_start, format->loop_end);
    return true;
}

static bool read_all(AssetLoad *load, SoundStream *stream, Sound *out, Error *err) {
    SoundFormat format = sound_stream_format(stream);
    int16_t *samples = allocate_samples(load, &format, err);
    if (!samples) return false;
    int64_t frames = (int64_t)sound_stream_read(stream, samples, (size_t)format.frames);
    if (!sound_format_settle(&format, frames, err)) return false;
    *out = (Sound){.format = format, .samples = samples};
    measure_envelope(out);
    return true;
}

bool sound_decode(AssetLoad *load, Bytes file, Sound *out, Error *err) {
    SoundStream *stream = sound_stream_open(file, err);
    bool ok = stream && read_all(load, stream, out, err);
    sound_stream_close(stream);
    return ok;
}

static bool check_samples(const SoundSamples *given, Error *err) {
    if (given->rate < 1 || given->rate > SOUND_MAX_RATE)
        return error_set(err, "the rate must be from 1 to %d Hz", SOUND_MAX_RATE);
    if (given->channels < 1 || given->channels > 2)
        return error_set(err, "a sound has 1 or 2 channels");
    if (given->count % (size_t)given->channels)
        return error_set(err, "stereo samples come in pairs, and there are %zu", given->count);
    return true;
}

void *sound_from_samples(AssetLoad *load, Error *err) {
    const SoundSamples *given = load->context;
    if (!check_samples(given, err)) return NULL;
    int64_t frames = (int64_t)given->count / given->channels;
    SoundFormat format = {given->rate, given->channels, given->channels, frames, 0, frames};
    Sound *sound = asset_alloc(load, 1, sizeof *sound, err);
    int16_t *samples = sound ? allocate_samples(load, &format, err) : NULL;
    if (!samples) return NULL;
    for (size_t i = 0; i < given->count; i++) samples[i] = sound_sample(given->samples[i]);
    *sound = (Sound){.format = format, .samples = samples};
    measure_envelope(sound);
    return sound;
}

static void *decode(AssetLoad *load, Error *err) {
    Sound *sound = asset_alloc(load, 1, sizeof *sound, err);
    return sound && sound_decode(load, load->bytes, sound, err) ? sound : NULL;
}

const AssetKind sound_kind = {
    .name = "sound",
    .extensions = extensions,
    .claims = extensions,
    .decode = decode,
};
