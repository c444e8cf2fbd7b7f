// Sounds, banks and soundtracks as files.

#include "audio/rig.h"
#include "core/rng.h"

#include <stdio.h>

static const Sound *sound_named(AudioRig *rig, const char *name) {
    return assets_data(rig->assets, audio_rig_load(rig, &sound_kind, name), &sound_kind);
}

static bool loads(AudioRig *rig, const AssetKind *kind, const char *name, Error *err) {
    Handle asset;
    return paks_refresh(rig->paks, paks_game_mount(rig->paks), err) &&
           assets_load(rig->assets, kind, name, 0, &asset, err);
}

// Two waves at 8 kHz: three 16-bit samples with a loop, and one block of ADPCM.
static Buffer wave_bank(void) {
    Buffer file = {0};
    const uint32_t header[] = {46, 44, 52, 96, 148, 48, 0, 0, 0, 0, 196, 28, 0, 2};
    const uint32_t description[] = {24, 0, 4, 0, 0, 0};
    const uint32_t records[] = {0, 1u << 31 | 8000 << 5 | 1 << 2, 0, 6,  1, 1,
                                0, 8000 << 5 | 1 << 2 | 2,        6, 22, 0, 0};
    const uint8_t data[28] = {1, 0, 2, 0, 0xFD, 0xFF, 0, 16, 0, 200, 0, 100, 0};
    buffer_append_text(&file, "WBND");
    for (size_t i = 0; i < COUNT_OF(header); i++) buffer_u32(&file, header[i]);
    for (int i = 0; i < 64; i++) buffer_u8(&file, 0);
    for (size_t i = 0; i < COUNT_OF(description); i++) buffer_u32(&file, description[i]);
    for (size_t i = 0; i < COUNT_OF(records); i++) buffer_u32(&file, records[i]);
    buffer_append(&file, data, sizeof data);
    return file;
}

static void a_wave_banks_sounds_take_their_names_from_its_json(void **state) {
    AudioRig *rig = *state;
    Error err;
    Buffer bank = wave_bank();
    unit_write_bytes(rig->folder, "fx.xwb", buffer_bytes(&bank));
    unit_write_bytes(rig->folder, "more.xwb", buffer_bytes(&bank));
    buffer_free(&bank);
    unit_write(rig->folder, "fx.json", "{\"sounds\": [\"tick\", \"tock\"]}");
    audio_rig_load(rig, &sound_bank_kind, "fx.xwb");
    const Sound *tick = sound_named(rig, "tick"), *tock = sound_named(rig, "tock");
    assert_memory_equal(tick->samples, ((int16_t[]){1, 2, -3}), 6);
    assert_int_equal(tick->format.loop_start, 1);
    assert_int_equal(tick->format.loop_end, 2);
    assert_int_equal(tock->format.frames, 32);
    assert_memory_equal(tock->samples, ((int16_t[]){100, 200, 200}), 6);
    unit_write(rig->folder, "more.json", "\n[\"a\", \"b\", \"c\"]");
    assert_fails(loads(rig, &sound_bank_kind, "more.xwb", &err), "no wave is left for 'c'");
    unit_write(rig->folder, "more.json", "{\"sounds\": {\"a\": 2}}");
    assert_fails(loads(rig, &sound_bank_kind, "more.xwb", &err), "one of the bank's 2 waves");
    unit_write(rig->folder, "more.json", "{\"second\": 1}");
    audio_rig_load(rig, &sound_bank_kind, "more.xwb");
    assert_int_equal(sound_named(rig, "second")->format.frames, 32);
}

static void a_wav_files_sampler_chunk_gives_its_loop(void **state) {
    AudioRig *rig = *state;
    Error err;
    Buffer file = {0};
    const uint32_t chunk[] = {60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 100, 299, 0, 0};
    assert_ok(os_read_file(audio_write_tone(rig->folder, "a.wav", (Tone){0, 1, 0.01}, NULL), &file,
                           &err));
    buffer_append_text(&file, "smpl");
    for (size_t i = 0; i < COUNT_OF(chunk); i++) buffer_u32(&file, chunk[i]);
    file.data[4] = (uint8_t)(file.size - 8);
    file.data[5] = (uint8_t)((file.size - 8) >> 8);
    unit_write_bytes(rig->folder, "a.wav", buffer_bytes(&file));
    buffer_free(&file);
    assert_int_equal(sound_named(rig, "a.wav")->format.loop_start, 100);
    assert_int_equal(sound_named(rig, "a.wav")->format.loop_end, 300); // The chunk's is inclusive.
}

static void wrong_files_are_refused_by_name_and_cause(void **state) {
    AudioRig *rig = *state;
    Error err;
    Buffer file = {0};
    assert_ok(os_read_file(audio_write_tone(rig->folder, "a.flac", (Tone){440, 1, 1}, NULL), &file,
                           &err));
    unit_write_bytes(rig->folder, "cut.flac", (Bytes){file.data, file.size / 2});
    buffer_free(&file);
    unit_write(rig->folder, "empty.wav", "");
    unit_write(rig->folder, "text.ogg", "<html>");
    unit_write(rig->folder, "none.json", "{\n\"tracks\": []}");
    unit_write(rig->folder, "lost.json", "{\"tracks\": [\"b.flac\"]}");
    unit_write(rig->folder, "mod.json", "{\"tracks\": [\"a.mod\"]}");
    audio_write_module(rig->folder, "a.mod");
    assert_fails(loads(rig, &sound_kind, "cut.flac", &err), "cut.flac: the file is damaged or cut");
    assert_fails(loads(rig, &music_kind, "cut.flac", &err), "cut.flac: the file is damaged or cut");
    assert_fails(loads(rig, &sound_kind, "empty.wav", &err), "empty.wav: the file is empty");
    assert_fails(loads(rig, &music_kind, "text.ogg", &err),
                 "text.ogg: not a WAV, Ogg, FLAC or MP3");
    assert_fails(loads(rig, &soundtrack_kind, "none.json", &err),
                 "none.json:2: a soundtrack takes");
    assert_fails(loads(rig, &soundtrack_kind, "lost.json", &err), "b.flac");
    assert_ok(loads(rig, &soundtrack_kind, "mod.json", &err));
}

static void damaged_files_load_and_play_or_are_refused(void **state) {
    AudioRig *rig = *state;
    Error err;
    Rng rng = rng_seeded(4, 0);
    const char *const names[] = {"a.xwb", "a.wav", "a.flac"};
    Buffer files[] = {wave_bank(), {0}, {0}};
    int outcomes[2] = {0};
    for (int i = 1; i < 3; i++)
        assert_ok(os_read_file(audio_write_tone(rig->folder, names[i], (Tone){440, 1, 0.005}, NULL),
                               &files[i], &err));
    for (int round = 0; round < 900; round++) {
        Buffer *file = &files[round % 3];
        char name[32];
        size_t at = rng_up_to(&rng, MIN(file->size, 224) - 1);
        uint8_t former = file->data[at];
        file->data[at] = (uint8_t)rng_next(&rng);
        snprintf(name, sizeof name, "%d%s", round, names[round % 3]);
        assert_ok(paks_override(rig->paks, name, buffer_bytes(file), &err));
        file->data[at] = former;
        Handle asset;
        bool loaded = assets_load(rig->assets, round % 3 ? &music_kind : &sound_bank_kind, name, 0,
                                  &asset, &err);
        outcomes[loaded]++;
        if (!loaded) assert_contains(err.message, name);
        if (!loaded || round % 3 == 0) continue;
        audio_rig_play(rig, asset, audio_music_defaults());
        audio_rig_ticks(rig, 1);
    }
    assert_true(outcomes[false] > 50 && outcomes[true] > 50);
    for (int i = 0; i < 3; i++) buffer_free(&files[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AUDIO_TEST(a_wave_banks_sounds_take_their_names_from_its_json),
        AUDIO_TEST(a_wav_files_sampler_chunk_gives_its_loop),
        AUDIO_TEST(wrong_files_are_refused_by_name_and_cause),
        AUDIO_TEST(damaged_files_load_and_play_or_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
