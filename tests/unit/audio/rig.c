#include "audio/rig.h"

#include <sndfile.h>

int audio_rig_open(void **state) {
    Error err;
    AudioRig *rig = *state = calloc(1, sizeof *rig);
    assert_non_null(rig);
    rig->folder = unit_folder();
    rig->events = events_create(NULL);
    unit_write(rig->folder, "main.lua", "return {}");
    assert_ok(rig->paks = paks_create(&(PaksDesc){0}, &err));
    assert_ok(paks_mount_game(rig->paks, rig->folder, NULL, &err));
    assert_ok(rig->workers = workers_create(1, &err));
    assert_ok(rig->assets = assets_create(rig->paks, rig->workers, NULL, &err));
    assert_non_null(rig->region = region_create(NULL));
    assert_ok(rig->audio = audio_create(rig->region, rig->assets, 60, 1, &err));
    assert_ok(rig->mixer = mixer_create(&err));
    audio_step(rig->audio, rig->events);
    return 0;
}

int audio_rig_close(void **state) {
    AudioRig *rig = *state;
    region_destroy(rig->region);
    assets_destroy(rig->assets);
    mixer_destroy(rig->mixer);
    workers_destroy(rig->workers);
    paks_destroy(rig->paks);
    events_destroy(rig->events);
    ARRAY_FREE(&rig->heard);
    free(rig);
    return 0;
}

void audio_rig_ticks(AudioRig *rig, int count) {
    assert_true(ARRAY_RESERVE(&rig->heard, rig->heard.count + (size_t)count * TICK_FRAMES * 2));
    for (int i = 0; i < count; i++) {
        Cues cues;
        audio_cues(rig->audio, &cues);
        mixer_follow(rig->mixer, &cues, 60);
        mixer_mix(rig->mixer, rig->heard.items + rig->heard.count, TICK_FRAMES);
        rig->heard.count += TICK_FRAMES * 2;
        audio_step(rig->audio, rig->events);
    }
}

static SoundSamples synthesise(Tone tone) {
    int rate = tone.rate ? tone.rate : MIXER_RATE;
    size_t count = (size_t)lround(tone.seconds * rate);
    float *samples = calloc(count + 1, sizeof *samples);
    assert_non_null(samples);
    for (size_t i = 0; i < count; i++) {
        double wave = tone.frequency ? sin(2 * M_PI * tone.frequency * (double)i / rate) : 1;
        samples[i] = (float)(tone.level * wave);
    }
    return (SoundSamples){samples, count, rate, 1};
}

Handle audio_rig_tone(AudioRig *rig, Tone tone) {
    Error err;
    Handle sound;
    SoundSamples samples = synthesise(tone);
    assert_ok(assets_make(rig->assets, &sound_kind, sound_from_samples, &samples, &sound, &err));
    free((void *)samples.samples);
    return sound;
}

const char *audio_write_tone(const char *folder, const char *name, Tone tone, const char *title) {
    SoundSamples samples = synthesise(tone);
    SF_INFO info = {.samplerate = samples.rate, .channels = 1};
    info.format = text_has_extension(name, ".ogg")    ? SF_FORMAT_OGG | SF_FORMAT_VORBIS
                  : text_has_extension(name, ".flac") ? SF_FORMAT_FLAC | SF_FORMAT_PCM_16
                  : text_has_extension(name, ".mp3")  ? SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III
                                                      : SF_FORMAT_WAV | SF_FORMAT_PCM_16;
    const char *path = unit_write(folder, name, "");
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    assert_non_null(file);
    if (title) sf_set_string(file, SF_STR_TITLE, title);
    assert_int_equal(sf_write_float(file, samples.samples, (sf_count_t)samples.count),
                     samples.count);
    sf_close(file);
    free((void *)samples.samples);
    return path;
}

const char *audio_write_module(const char *folder, const char *name) {
    enum { PATTERN = 1084, SAMPLE = PATTERN + 1024, SAMPLE_SIZE = 32 };
    uint8_t module[SAMPLE + SAMPLE_SIZE] = {
        [43] = SAMPLE_SIZE / 2,
        [45] = 64,
        [49] = SAMPLE_SIZE / 2, // Length, volume, loop length.
        [950] = 1,              // One pattern.
        [1080] = 'M',
        '.',
        'K',
        '.',
        [PATTERN] = 0x01,
        0xAC,
        0x10, // Middle C on the first instrument.
    };
    for (int i = 0; i < SAMPLE_SIZE; i++)
        module[SAMPLE + i] = (uint8_t)lround(100 * sin(2 * M_PI * i / SAMPLE_SIZE));
    return unit_write_bytes(folder, name, (Bytes){module, sizeof module});
}

Handle audio_rig_load(AudioRig *rig, const AssetKind *kind, const char *name) {
    Error err;
    Handle asset;
    assert_ok(paks_refresh(rig->paks, paks_game_mount(rig->paks), &err));
    assert_ok(assets_load(rig->assets, kind, name, 0, &asset, &err));
    return asset;
}

Handle audio_rig_play(AudioRig *rig, Handle asset, PlayDesc desc) {
    Error err;
    Handle voice;
    bool is_sound = assets_data(rig->assets, asset, &sound_kind);
    assert_ok((is_sound ? audio_play : audio_play_music)(rig->audio, asset, &desc, &voice, &err));
    return voice;
}

double audio_rig_sample(const AudioRig *rig, int side, size_t frame) {
    if (frame >= rig->heard.count / 2)
        unit_fail(__FILE__, __LINE__, "frame %zu is not mixed", frame);
    return rig->heard.items[frame * 2 + (size_t)side] / 32768.0;
}

double audio_rig_peak(const AudioRig *rig, int side, int from, int to) {
    double peak = 0;
    for (int i = from * TICK_FRAMES; i < to * TICK_FRAMES; i++)
        peak = fmax(peak, fabs(audio_rig_sample(rig, side, (size_t)i)));
    return peak;
}

double audio_rig_level_at(const AudioRig *rig, double frequency, int from, int to) {
    double real = 0, imaginary = 0;
    for (int i = from * TICK_FRAMES; i < to * TICK_FRAMES; i++) {
        double phase = 2 * M_PI * frequency * i / MIXER_RATE;
        real += audio_rig_sample(rig, 0, (size_t)i) * cos(phase);
        imaginary += audio_rig_sample(rig, 0, (size_t)i) * sin(phase);
    }
    return 2 * hypot(real, imaginary) / ((to - from) * TICK_FRAMES);
}

double audio_rig_largest_step(const AudioRig *rig, int from, int to) {
    double step = 0;
    for (size_t i = (size_t)from * TICK_FRAMES + 1; i < (size_t)to * TICK_FRAMES; i++)
        step = fmax(step, fabs(audio_rig_sample(rig, 0, i) - audio_rig_sample(rig, 0, i - 1)));
    return step;
}
