#include "audio/rig.h"

#include <zlib.h>

static void mount_corpus(AudioRig *rig, const Corpus *corpus) {
    Error err;
    assert_ok(paks_mount(rig->paks, corpus->folder, NULL, NULL, &err));
}

static void assert_format(const SoundFormat *format, const Corpus *row) {
    assert_int_equal(format->rate, (int)corpus_number(row, "rate"));
    assert_int_equal(format->file_channels, (int)corpus_number(row, "channels"));
    assert_int_equal(format->frames, (int)corpus_number(row, "frames"));
}

static void assert_crc(const Sound *sound, const char *expected) {
    uInt size = (uInt)(sound->format.frames * sound->format.channels * 2);
    assert_int_equal(crc32(0, (const Bytef *)sound->samples, size), strtoul(expected, NULL, 16));
}

static double rms_of(const Sound *sound) {
    int64_t count = sound->format.frames * sound->format.channels;
    double sum = 0;
    for (int64_t i = 0; i < count; i++) sum += (double)sound->samples[i] * sound->samples[i];
    return sqrt(sum / (double)count) / 32768;
}

static void check_sound(AudioRig *rig, const Corpus *row) {
    Error err;
    Handle handle;
    const char *name = corpus_text(row, "file");
    if (strcmp(corpus_text(row, "encoding"), "not-decoded") == 0) {
        assert_fails(assets_load(rig->assets, &sound_kind, name, 0, &handle, &err), "xWMA");
        return;
    }
    const Music *music =
        assets_data(rig->assets, audio_rig_load(rig, &music_kind, name), &music_kind);
    const Sound *sound =
        assets_data(rig->assets, audio_rig_load(rig, &sound_kind, name), &sound_kind);
    assert_format(&music->format, row);
    assert_format(&sound->format, row);
    if (sound->format.file_channels > 2) {
        assert_true(rms_of(sound) > corpus_number(row, "rms") / 2);
        return;
    }
    // Float files far beyond full scale are clipped to it.
    assert_near(rms_of(sound), fmin(corpus_number(row, "rms"), 1), 1e-3);
    if (strcmp(corpus_text(row, "s16_crc32"), "-") != 0)
        assert_crc(sound, corpus_text(row, "s16_crc32"));
}

static void every_sound_gives_its_expected_values(void **state) {
    const char *const kinds[] = {"wav", "ogg", "mp3", "flac"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Corpus corpus = corpus_open(kinds[i]);
        mount_corpus(*state, &corpus);
        while (corpus_next(&corpus)) check_sound(*state, &corpus);
    }
}

// The corpus gives no level for ADPCM waves; these come from a second, separate decoder.
static double adpcm_rms(int64_t frames) {
    switch (frames) {
    case 71040: return 0.289188;
    case 1881344: return 0.470208;
    case 1537280: return 0.374511;
    default: return 0.274399;
    }
}

static void every_wave_in_a_bank_gives_its_expected_values(void **state) {
    AudioRig *rig = *state;
    Error err;
    Corpus row = corpus_open("xwb");
    mount_corpus(rig, &row);
    while (corpus_next(&row)) {
        Handle handle;
        bool loaded =
            assets_load(rig->assets, &sound_bank_kind, corpus_text(&row, "file"), 0, &handle, &err);
        if (strcmp(corpus_text(&row, "codec"), "wma") == 0) {
            assert_fails(loaded, "xWMA compression is not supported");
            continue;
        }
        assert_ok(loaded);
        const SoundBank *bank = assets_data(rig->assets, handle, &sound_bank_kind);
        BankSound entry = bank->sounds[(int)corpus_number(&row, "entry")];
        const Sound *sound = assets_data(rig->assets, entry.sound, &sound_kind);
        assert_string_equal(entry.name[0] ? entry.name : "-", corpus_text(&row, "name"));
        assert_format(&sound->format, &row);
        if (strcmp(corpus_text(&row, "codec"), "pcm") == 0)
            assert_crc(sound, corpus_text(&row, "data_crc32"));
        else
            assert_near(rms_of(sound), adpcm_rms(sound->format.frames), 1e-5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AUDIO_TEST(every_sound_gives_its_expected_values),
        AUDIO_TEST(every_wave_in_a_bank_gives_its_expected_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
