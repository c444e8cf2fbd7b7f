// What buses' effects and the music's stems sound like.
#include "audio/rig.h"

#include <string.h>

#define SOUND audio_sound_defaults()

static void set(AudioRig *rig, int bus, BusSetting first, const float *values, int count,
                float fade) {
    Error err;
    assert_ok(audio_set_bus(rig->audio, bus, first, values, count, fade, &err));
}

static void filter(AudioRig *rig, float lowpass, float highpass, float fade) {
    set(rig, BUS_SOUND, BUS_LOWPASS, (float[]){lowpass, highpass}, 2, fade);
}

static void filters_have_a_butterworth_response_and_leave_other_buses_alone(void **state) {
    AudioRig *rig = *state;
    PlayDesc elsewhere = SOUND;
    elsewhere.bus = BUS_MUSIC;
    for (int hertz = 120; hertz <= 1920; hertz *= 4)
        audio_rig_play(rig, audio_rig_tone(rig, (Tone){hertz, 0.2, 2}), SOUND);
    audio_rig_play(rig, audio_rig_tone(rig, (Tone){6000, 0.2, 2}), elsewhere);
    filter(rig, 480, AUDIO_LOWEST_CUTOFF, 0);
    audio_rig_ticks(rig, 10);
    filter(rig, AUDIO_HIGHEST_CUTOFF, 480, 0);
    audio_rig_ticks(rig, 10);
    for (int hertz = 120; hertz <= 1920; hertz *= 4) {
        double ratio = pow(hertz / 480.0, 4);
        assert_near(audio_rig_level_at(rig, hertz, 7, 10), 0.2 / sqrt(1 + ratio), 0.001);
        assert_near(audio_rig_level_at(rig, hertz, 17, 20), 0.2 / sqrt(1 + 1 / ratio), 0.001);
    }
    assert_near(audio_rig_level_at(rig, 6000, 7, 10), 0.2, 0.001);
}

static void a_filter_fades_by_octaves_never_clicks_and_leaves_no_trace(void **state) {
    AudioRig *rig = *state;
    audio_rig_play(rig, audio_rig_tone(rig, (Tone){0, 0.5, 2}), SOUND);
    audio_rig_ticks(rig, 2);
    filter(rig, 200, AUDIO_LOWEST_CUTOFF, 0.5f);
    audio_rig_ticks(rig, 15);
    assert_near(audio_bus(rig->audio, BUS_SOUND)->settings[BUS_LOWPASS].value, 2000, 1);
    filter(rig, AUDIO_HIGHEST_CUTOFF, 3000, 0);
    audio_rig_ticks(rig, 5);
    filter(rig, AUDIO_HIGHEST_CUTOFF, AUDIO_LOWEST_CUTOFF, 0);
    audio_rig_ticks(rig, 5);
    assert_near(audio_rig_largest_step(rig, 1, 27), 0, 0.004);
    assert_near(audio_rig_sample(rig, 0, 27 * TICK_FRAMES - 1), 0.5, 0);
}

static void an_echo_repeats_on_time_until_its_bus_is_muted(void **state) {
    AudioRig *rig = *state;
    set(rig, BUS_MASTER, BUS_ECHO, (float[]){0.5f, 0.1f, 0.5f}, 3, 0);
    audio_rig_play(rig, audio_rig_tone(rig, (Tone){0, 0.8, 0.01}), SOUND);
    audio_rig_ticks(rig, 14);
    audio_set_bus_muted(rig->audio, BUS_MASTER, true);
    audio_rig_ticks(rig, 6);
    assert_near(audio_rig_peak(rig, 0, 1, 6), 0, 0);
    assert_near(audio_rig_sample(rig, 0, 6 * TICK_FRAMES), 0.4, 1e-4);
    assert_near(audio_rig_sample(rig, 1, 12 * TICK_FRAMES), 0.2, 1e-4);
    assert_near(audio_rig_peak(rig, 0, 18, 20), 0, 0);
}

static void reverb_dies_away_in_its_time_and_the_limiter_guards_it(void **state) {
    AudioRig *rig = *state;
    set(rig, BUS_SOUND, BUS_REVERB, (float[]){1, 1}, 2, 0);
    PlayDesc loud = SOUND;
    loud.volume = 4;
    audio_rig_play(rig, audio_rig_tone(rig, (Tone){300, 0.9, 0.05}), loud);
    audio_rig_ticks(rig, 100);
    assert_near(audio_rig_peak(rig, 0, 0, 10), 0.97, 0.011);
    // Half a second is 30 dB.
    assert_near(20 * log10(audio_rig_peak(rig, 0, 30, 40) / audio_rig_peak(rig, 0, 60, 70)), 30, 5);
    assert_true(audio_rig_sample(rig, 0, 9000) != audio_rig_sample(rig, 1, 9000));
}

static void a_bus_fades_and_is_ducked_while_another_is_heard(void **state) {
    AudioRig *rig = *state;
    Error err;
    PlayDesc bed = SOUND, speech = SOUND;
    bed.bus = BUS_MUSIC;
    bed.pan = -1;
    speech.pan = 1;
    assert_false(audio_set_bus_duck(rig->audio, BUS_MASTER, &(Duck){BUS_SOUND, 0.5f}, &err));
    assert_ok(
        audio_set_bus_duck(rig->audio, BUS_MUSIC, &(Duck){BUS_SOUND, 0.25f, 0.1f, 0.2f}, &err));
    audio_rig_play(rig, audio_rig_tone(rig, (Tone){0, 0.8, 2}), bed);
    set(rig, BUS_MUSIC, BUS_VOLUME, &(float){0.5f}, 1, 10 / 60.0f);
    audio_rig_ticks(rig, 12);
    audio_rig_play(rig, audio_rig_tone(rig, (Tone){0, 0.5, 0.25}), speech);
    audio_rig_ticks(rig, 30);
    const double levels[][2] = {{5, 0.6}, {12, 0.4}, {15, 0.25}, {25, 0.1}, {33, 0.25}, {41, 0.4}};
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        assert_near(audio_rig_sample(rig, 0, (size_t)levels[i][0] * TICK_FRAMES), levels[i][1],
                    2e-3);
}

// Stems

// Music on the left at 140 beats a minute, in bars of two, whose one-second loop is no whole beat.
static Handle start_music(AudioRig *rig, int rate) {
    audio_write_tone(rig->folder, "a.wav", (Tone){431, 0.5, 1, rate}, NULL);
    PlayDesc desc = audio_music_defaults();
    desc.pan = -1;
    desc.tempo = (Tempo){140, 2};
    return audio_rig_play(rig, audio_rig_load(rig, &music_kind, "a.wav"), desc);
}

// The same file on the right.
static Handle add_stem(AudioRig *rig, StemEntry entry) {
    Error err;
    Handle stem, music = audio_rig_load(rig, &music_kind, "a.wav");
    PlayDesc desc = audio_music_defaults();
    desc.pan = 1;
    assert_ok(audio_play_stem(rig->audio, music, &desc, entry, &stem, &err));
    return stem;
}

static void assert_in_step(AudioRig *rig, int ticks) {
    audio_rig_ticks(rig, ticks);
    size_t end = rig->heard.count / 2;
    assert_true(audio_rig_peak(rig, 1, (int)(end / TICK_FRAMES) - 1, (int)(end / TICK_FRAMES)) >
                0.4);
    for (size_t i = end - TICK_FRAMES; i < end; i++)
        assert_near(audio_rig_sample(rig, 1, i), audio_rig_sample(rig, 0, i), 0);
}

static void let_card_run_ahead(AudioRig *rig, int frames) {
    for (; frames > 0; frames -= 100) mixer_mix(rig->mixer, (int16_t[200]){0}, 100);
}

static void a_stem_stays_in_step_to_the_sample_whatever_happens(void **state) {
    AudioRig *rig = *state;
    Error err;
    Handle music = start_music(rig, 44100);
    audio_rig_ticks(rig, 59);
    let_card_run_ahead(rig, 1300);
    Handle stem = add_stem(rig, ENTER_NOW);
    assert_in_step(rig, 2);
    assert_ok(audio_set_volume(rig->audio, stem, 0, 0, &err));
    audio_rig_ticks(rig, 2);
    audio_set_paused(rig->audio, music, true);
    audio_rig_ticks(rig, 2);
    audio_set_paused(rig->audio, stem, false);
    assert_ok(audio_set_volume(rig->audio, stem, 1, 0, &err));
    assert_in_step(rig, 2);
    assert_ok(audio_set_pitch(rig->audio, music, 1.3f, &err));
    assert_in_step(rig, 2);
    assert_ok(audio_seek(rig->audio, stem, 0.9, &err));
    assert_in_step(rig, 10);
    let_card_run_ahead(rig, 20000);
    assert_in_step(rig, 70);
    assert_ok(audio_stop(rig->audio, music, 0.1f, &err));
    audio_rig_ticks(rig, 6);
    assert_false(audio_is_playing(rig->audio, stem));
}

static void a_stem_enters_on_the_sample_of_its_bar(void **state) {
    AudioRig *rig = *state;
    start_music(rig, MIXER_RATE);
    audio_rig_ticks(rig, 3);
    let_card_run_ahead(rig, 700);
    add_stem(rig, ENTER_ON_BAR);
    assert_in_step(rig, 55);
    size_t bar = (size_t)lround(2 * 60.0 / 140 * MIXER_RATE) - 700, first = 0;
    while (audio_rig_sample(rig, 1, first) == 0) first++;
    assert_in_range(first, bar - 48, bar - 46);
    assert_near(audio_rig_sample(rig, 1, bar), audio_rig_sample(rig, 0, bar), 0);
}

static void each_beat_is_sent_once_in_each_round_of_a_loop(void **state) {
    AudioRig *rig = *state;
    audio_write_tone(rig->folder, "a.wav", (Tone){0, 0.5, 4 * 60.0 / 133, 44100}, NULL);
    PlayDesc desc = audio_music_defaults();
    desc.tempo = (Tempo){133, 2};
    audio_rig_play(rig, audio_rig_load(rig, &music_kind, "a.wav"), desc);
    audio_rig_ticks(rig, 220);
    char heard[64] = "";
    for (Event event; events_next(rig->events, &event);)
        snprintf(heard + strlen(heard), 5, "%d.%d ", (int)event.values[1].integer,
                 (int)event.values[0].integer);
    assert_string_equal(heard, "1.1 1.2 2.1 2.2 1.1 1.2 2.1 2.2 1.1 ");
}

static void a_stem_of_another_length_is_refused(void **state) {
    AudioRig *rig = *state;
    Error err;
    Handle stem;
    start_music(rig, MIXER_RATE);
    audio_write_tone(rig->folder, "b.wav", (Tone){0, 0.5, 0.5}, NULL);
    PlayDesc desc = audio_music_defaults();
    assert_false(audio_play_stem(rig->audio, audio_rig_load(rig, &music_kind, "b.wav"), &desc,
                                 ENTER_NOW, &stem, &err));
    assert_non_null(strstr(err.message, "'b.wav' has 24000 frames"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AUDIO_TEST(filters_have_a_butterworth_response_and_leave_other_buses_alone),
        AUDIO_TEST(a_filter_fades_by_octaves_never_clicks_and_leaves_no_trace),
        AUDIO_TEST(an_echo_repeats_on_time_until_its_bus_is_muted),
        AUDIO_TEST(reverb_dies_away_in_its_time_and_the_limiter_guards_it),
        AUDIO_TEST(a_bus_fades_and_is_ducked_while_another_is_heard),
        AUDIO_TEST(a_stem_stays_in_step_to_the_sample_whatever_happens),
        AUDIO_TEST(a_stem_enters_on_the_sample_of_its_bar),
        AUDIO_TEST(each_beat_is_sent_once_in_each_round_of_a_loop),
        AUDIO_TEST(a_stem_of_another_length_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
