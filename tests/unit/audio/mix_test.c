// What voices and music sound like, sample by sample.
#include "audio/rig.h"

#define SOUND audio_sound_defaults()
#define MUSIC audio_music_defaults()
#define CLICK 0.004 // The largest step of a half-scale level that fades over 5 ms, doubled.

static const Tone steady = {.level = 0.5, .seconds = 2};

static PlayDesc looping(void) {
    PlayDesc desc = SOUND;
    desc.loop = true;
    return desc;
}

static Handle music_of(AudioRig *rig, const char *name, Tone tone) {
    audio_write_tone(rig->folder, name, tone, NULL);
    return audio_rig_load(rig, &music_kind, name);
}

// The largest difference from an unbroken sine that started with the first tick.
static double error_from_sine(const AudioRig *rig, Tone tone) {
    double error = 0;
    for (size_t i = 4; i < rig->heard.count / 2; i++) {
        double expected = tone.level * sin(2 * M_PI * tone.frequency * (double)i / MIXER_RATE);
        error = fmax(error, fabs(audio_rig_sample(rig, 0, i) - expected));
    }
    return error;
}

static void a_sound_starts_on_its_ticks_first_sample_and_lasts_its_length(void **state) {
    AudioRig *rig = *state;
    audio_rig_ticks(rig, 3);
    Handle voice = audio_rig_play(rig, audio_rig_tone(rig, (Tone){0, 0.5, 0.5}), SOUND);
    audio_rig_ticks(rig, 29);
    assert_near(audio_voice_info(rig->audio, voice).time, 29 / 60.0, 1e-9);
    audio_rig_ticks(rig, 1);
    assert_false(audio_is_playing(rig->audio, voice));
    audio_rig_ticks(rig, 1);
    assert_near(audio_rig_peak(rig, 0, 0, 3), 0, 0);
    assert_near(audio_rig_sample(rig, 0, 3 * TICK_FRAMES), 0.5, 0);
    assert_near(audio_rig_sample(rig, 1, 33 * TICK_FRAMES - 1), 0.5, 0);
    assert_near(audio_rig_peak(rig, 0, 33, 34), 0, 0);
}

static void pitch_scales_frequency_and_length_at_any_rate(void **state) {
    AudioRig *rig = *state;
    PlayDesc desc = SOUND;
    desc.pitch = 1.5f;
    Handle voice = audio_rig_play(rig, audio_rig_tone(rig, (Tone){400, 0.5, 0.75, 16000}), desc);
    audio_rig_ticks(rig, 29);
    assert_true(audio_is_playing(rig->audio, voice));
    assert_near(error_from_sine(rig, (Tone){600, 0.5}), 0, 2e-4);
    audio_rig_ticks(rig, 1);
    assert_false(audio_is_playing(rig->audio, voice));
}

// The level of all but the tone at `frequency`, as a part of the source's.
static double false_tones(AudioRig *rig, Tone tone, float pitch) {
    Error err;
    PlayDesc desc = SOUND;
    desc.pitch = pitch;
    int from = (int)rig->heard.count / 2 / TICK_FRAMES;
    Handle voice = audio_rig_play(rig, audio_rig_tone(rig, tone), desc);
    audio_rig_ticks(rig, 4);
    assert_ok(audio_stop(rig->audio, voice, 0, &err));
    audio_rig_ticks(rig, 1);
    double frequency = tone.frequency * pitch, rest = 0;
    double level =
        frequency < MIXER_RATE / 2.0 ? audio_rig_level_at(rig, frequency, from + 1, from + 4) : 0;
    if (frequency <= 0.36 * MIN(tone.rate * (double)pitch, MIXER_RATE / 1.125))
        assert_near(level, tone.level, 0.01);
    for (int i = TICK_FRAMES; i < 4 * TICK_FRAMES; i++)
        rest += pow(audio_rig_sample(rig, 0, (size_t)from * TICK_FRAMES + (size_t)i) -
                        level * sin(2 * M_PI * frequency * i / MIXER_RATE),
                    2);
    return sqrt(2 * rest / (3 * TICK_FRAMES)) / tone.level;
}

static void no_rate_or_pitch_leaves_a_false_tone_above_minus_60_db(void **state) {
    const int rates[] = {8000, 11025, 44100, 48000, 96000};
    const float pitches[] = {0.25f, 1, 1.25f, 2.5f, 4, 16};
    for (size_t r = 0; r < COUNT_OF(rates); r++)
        for (size_t p = 0; p < COUNT_OF(pitches); p++)
            for (int percent = 4; percent < 50; percent += 11) {
                // A multiple of 80 Hz has whole cycles in three ticks, at each of the pitches.
                int frequency = rates[r] * percent / 8000 * 80;
                Tone tone = {frequency, 0.9, 0.1 * pitches[p], rates[r]};
                assert_near(false_tones(*state, tone, pitches[p]), 0, 0.001);
            }
}

static void a_pitch_that_changes_does_not_click(void **state) {
    AudioRig *rig = *state;
    Error err;
    const float pitches[] = {1, 16, 0.01f, 1, 3, 1};
    Handle voice = audio_rig_play(rig, audio_rig_tone(rig, (Tone){2, 0.5, 1}), SOUND);
    for (size_t i = 0; i < COUNT_OF(pitches); i++) {
        assert_ok(audio_set_pitch(rig->audio, voice, pitches[i], &err));
        audio_rig_ticks(rig, 1);
    }
    assert_near(audio_rig_largest_step(rig, 0, 6), 0.0021, 0.0003); // The slope at 16.
}

static void the_fastest_voice_and_the_emptiest_loop_play_safely(void **state) {
    AudioRig *rig = *state;
    PlayDesc desc = looping();
    desc.pitch = AUDIO_MAX_PITCH;
    audio_rig_play(rig, audio_rig_tone(rig, (Tone){0, 0.25, 1.0 / SOUND_MAX_RATE, SOUND_MAX_RATE}),
                   desc);
    audio_rig_play(rig, audio_rig_tone(rig, (Tone){0, 0.25, 0}), desc);
    audio_rig_ticks(rig, 2);
    assert_near(audio_rig_peak(rig, 0, 1, 2), 0.25, 0);
}

static void pan_and_position_set_the_two_levels(void **state) {
    AudioRig *rig = *state;
    Error err;
    Handle voice = audio_rig_play(rig, audio_rig_tone(rig, steady), SOUND);
    const struct {
        float pan, x;
        double left, right;
    } cases[] = {{-1, 100, 0.5, 0},     {0.5f, 100, 0.3536, 0.5}, {0, 100, 0.5, 0.5},
                 {0, 300, 0.1167, 0.5}, {0, -300, 0.125, 0.0292}, {0, 3e38f, 0, 0}};
    assert_ok(audio_set_listener(rig->audio, &(Listener){{100, 50}, 200}, &err));
    for (int i = 0; i < (int)COUNT_OF(cases); i++) {
        assert_ok(audio_set_pan(rig->audio, voice, cases[i].pan, &err));
        audio_set_position(rig->audio, voice, (Vec2){cases[i].x, 50});
        audio_rig_ticks(rig, 2);
        assert_near(audio_rig_peak(rig, 0, 2 * i + 1, 2 * i + 2), cases[i].left, 1e-4);
        assert_near(audio_rig_peak(rig, 1, 2 * i + 1, 2 * i + 2), cases[i].right, 1e-4);
    }
    assert_near(audio_rig_largest_step(rig, 0, 12), 0, CLICK);
}

static void fades_are_straight_lines(void **state) {
    AudioRig *rig = *state;
    Error err;
    PlayDesc desc = SOUND;
    desc.fade = 0.5f;
    Handle voice = audio_rig_play(rig, audio_rig_tone(rig, steady), desc);
    audio_rig_ticks(rig, 30);
    for (int tick = 0; tick < 15; tick++) {
        assert_true(audio_is_playing(rig->audio, voice));
        assert_ok(audio_stop(rig->audio, voice, 0.25f, &err));
        audio_rig_ticks(rig, 1);
    }
    assert_false(audio_is_playing(rig->audio, voice));
    for (size_t i = 0; i < 36000; i += 50) {
        double expected = i < 24000 ? (double)i / 48000 : (double)(36000 - i) / 24000;
        assert_near(audio_rig_sample(rig, 0, i), expected, 1e-4);
    }
}

static void buses_scale_mute_and_pause_what_feeds_them(void **state) {
    AudioRig *rig = *state;
    Error err;
    PlayDesc desc = SOUND;
    assert_ok(audio_add_bus(rig->audio, "steps", BUS_SOUND, &desc.bus, &err));
    assert_ok(audio_set_bus(rig->audio, desc.bus, BUS_VOLUME, &(float){0.5f}, 1, 0, &err));
    assert_ok(audio_set_bus(rig->audio, BUS_SOUND, BUS_VOLUME, &(float){0.5f}, 1, 0, &err));
    audio_set_bus_muted(rig->audio, BUS_MUSIC, true);
    Handle voice = audio_rig_play(rig, audio_rig_tone(rig, steady), desc);
    audio_rig_ticks(rig, 2);
    audio_set_bus_muted(rig->audio, BUS_MASTER, true);
    audio_rig_ticks(rig, 4);
    audio_set_bus_muted(rig->audio, BUS_MASTER, false);
    audio_set_bus_paused(rig->audio, BUS_SOUND, true);
    audio_rig_ticks(rig, 200);
    assert_near(audio_voice_info(rig->audio, voice).time, 0.1, 1e-9);
    audio_set_bus_paused(rig->audio, BUS_SOUND, false);
    audio_rig_ticks(rig, 2);
    assert_near(audio_rig_peak(rig, 0, 0, 2), 0.125, 0);
    assert_near(audio_rig_peak(rig, 0, 3, 206) + audio_rig_peak(rig, 1, 3, 206), 0, 0);
    assert_near(audio_rig_peak(rig, 0, 207, 208), 0.125, 0);
    assert_near(audio_rig_largest_step(rig, 0, 208), 0, CLICK);
}

static void a_cooldown_refuses_and_polyphony_takes_the_oldest(void **state) {
    AudioRig *rig = *state;
    Error err;
    Handle sound = audio_rig_tone(rig, steady), voices[7];
    assert_ok(audio_set_limits(rig->audio, sound, 0.05f, 2, &err));
    for (int tick = 0; tick < 7; tick++) {
        voices[tick] = audio_rig_play(rig, sound, SOUND);
        assert_int_equal(audio_is_playing(rig->audio, voices[tick]), tick % 3 == 0);
        audio_rig_ticks(rig, 1);
    }
    assert_false(audio_is_playing(rig->audio, voices[0]));
    assert_true(audio_is_playing(rig->audio, voices[3]));
    assert_int_equal(audio_voice_count(rig->audio), 2);
}

static void when_voices_run_out_the_least_important_goes_without_a_click(void **state) {
    AudioRig *rig = *state;
    PlayDesc desc = SOUND;
    desc.priority = -1;
    Handle loud = audio_rig_play(rig, audio_rig_tone(rig, steady), desc), quiet = {0};
    for (int i = 1; i < AUDIO_MAX_VOICES; i++) {
        desc = SOUND;
        desc.volume = i == 20 ? 0.5f : 1;
        Handle voice = audio_rig_play(rig, audio_rig_tone(rig, (Tone){0, 0, 0.2}), desc);
        if (i == 20) quiet = voice;
    }
    audio_rig_ticks(rig, 2);
    Handle silent = audio_rig_tone(rig, (Tone){0, 0, 0.2});
    audio_rig_play(rig, silent, SOUND);
    assert_false(audio_is_playing(rig->audio, loud));
    assert_true(audio_is_playing(rig->audio, quiet));
    audio_rig_play(rig, silent, SOUND);
    assert_false(audio_is_playing(rig->audio, quiet));
    desc.priority = -1;
    assert_false(audio_is_playing(rig->audio, audio_rig_play(rig, silent, desc)));
    assert_int_equal(audio_voice_count(rig->audio), AUDIO_MAX_VOICES);
    audio_rig_ticks(rig, 2);
    assert_near(audio_rig_peak(rig, 0, 3, 4), 0, 0);
    assert_near(audio_rig_largest_step(rig, 0, 4), 0, CLICK);
}

// 600 Hz fits a tick exactly, so every hit adds in step with the others: the worst case.
static void sixty_hits_a_second_are_about_twice_as_loud_as_one(void **state) {
    AudioRig *rig = *state;
    Handle hit = audio_rig_tone(rig, (Tone){600, 0.2, 1});
    for (int tick = 0; tick < 60; tick++) {
        audio_rig_play(rig, hit, SOUND);
        audio_rig_ticks(rig, 1);
    }
    assert_near(audio_rig_level_at(rig, 600, 10, 60), 0.4, 0.02);
    assert_true(audio_rig_peak(rig, 0, 0, 60) < 0.55);
}

static void a_loud_mix_is_turned_down_and_not_clipped(void **state) {
    AudioRig *rig = *state;
    for (int i = 0; i < 10; i++)
        audio_rig_play(rig, audio_rig_tone(rig, (Tone){300, 1, 0.5}), SOUND);
    audio_rig_play(rig, audio_rig_tone(rig, (Tone){1200, 0.25, 3}), SOUND);
    audio_rig_ticks(rig, 150);
    assert_near(audio_rig_peak(rig, 0, 0, 30), 0.98, 0.002);
    assert_near(audio_rig_level_at(rig, 900, 1, 30), 0, 0.002); // Clipping makes odd harmonics.
    assert_near(audio_rig_level_at(rig, 1200, 140, 150), 0.25, 0.001);
}

// Music

static void music_loops_without_a_gap_in_every_format(void **state) {
    AudioRig *rig = *state;
    const Tone tone = {400, 0.5, 0.26, 44100};
    const struct {
        const char *name;
        double tolerance;
    } formats[] = {{"a.wav", 2e-4}, {"a.flac", 2e-4}, {"a.ogg", 0.04}, {"a.mp3", 0.04}};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        audio_rig_close(state);
        audio_rig_open(state);
        rig = *state;
        audio_rig_play(rig, music_of(rig, formats[i].name, tone), MUSIC);
        audio_rig_ticks(rig, 60);
        assert_near(error_from_sine(rig, tone), 0, formats[i].tolerance);
    }
}

// Only the stretch between the points holds a whole number of cycles.
static void loop_points_come_from_a_tag_or_from_the_game(void **state) {
    AudioRig *rig = *state;
    Error err;
    Buffer file = {0};
    const Tone tone = {400, 0.5, 0.1 + 1 / 800.0};
    assert_ok(
        os_read_file(audio_write_tone(rig->folder, "t.flac", tone, "name=2460"), &file, &err));
    memcpy((uint8_t *)memmem(file.data, file.size, "name=2460", 9) - 6, "LoopStart=0", 11);
    unit_write_bytes(rig->folder, "t.flac", buffer_bytes(&file));
    buffer_free(&file);
    Handle voice = audio_rig_play(rig, audio_rig_load(rig, &music_kind, "t.flac"), MUSIC);
    audio_rig_ticks(rig, 30);
    assert_near(error_from_sine(rig, tone), 0, 2e-4);
    assert_near(audio_voice_info(rig->audio, voice).time, 0.1, 1e-9);

    PlayDesc desc = looping();
    desc.loop_start = 0.02;
    desc.loop_end = 0.045;
    assert_ok(audio_stop(rig->audio, voice, 0, &err));
    audio_rig_ticks(rig, 1);
    memset(rig->heard.items, 0, rig->heard.count * sizeof(int16_t));
    rig->heard.count = 0;
    audio_rig_play(rig, audio_rig_tone(rig, tone), desc);
    audio_rig_ticks(rig, 30);
    assert_near(error_from_sine(rig, tone), 0, 2e-4);
}

static void a_crossfade_keeps_the_loudness_steady(void **state) {
    AudioRig *rig = *state;
    PlayDesc desc = MUSIC;
    Handle first = audio_rig_play(rig, music_of(rig, "a.wav", (Tone){600, 0.4, 1}), desc);
    audio_rig_ticks(rig, 10);
    desc.fade = 1;
    Handle second = audio_rig_play(rig, music_of(rig, "b.wav", (Tone){1500, 0.4, 1}), desc);
    assert_true(handle_equal(audio_music(rig->audio), second));
    audio_rig_ticks(rig, 70);
    assert_false(audio_is_playing(rig->audio, first));
    for (int tick = 12; tick < 80; tick += 4) {
        double leaving = audio_rig_level_at(rig, 600, tick, tick + 1);
        assert_near(hypot(leaving, audio_rig_level_at(rig, 1500, tick, tick + 1)), 0.4, 0.005);
        assert_near(leaving, 0.4 * sqrt(fmax(0, (69.5 - tick) / 60)), 0.01);
    }
}

// A quarter of a cycle a second, so the level tells the time.
static const Tone slope = {0.25, 0.5, 1};

static void assert_heard_time(const AudioRig *rig, double seconds) {
    double expected = slope.level * sin(2 * M_PI * slope.frequency * seconds);
    assert_near(audio_rig_sample(rig, 0, rig->heard.count / 2 - 1), expected, 1e-4);
}

static void music_seeks_without_a_click(void **state) {
    AudioRig *rig = *state;
    Error err;
    Handle voice = audio_rig_play(rig, music_of(rig, "a.flac", slope), MUSIC);
    audio_rig_ticks(rig, 3);
    assert_ok(audio_seek(rig->audio, voice, 0.7, &err));
    audio_rig_ticks(rig, 3);
    assert_heard_time(rig, 0.75);
    assert_near(audio_rig_largest_step(rig, 0, 6), 0, CLICK);
}

static void after_withheld_ticks_voices_are_taken_up_where_they_are(void **state) {
    AudioRig *rig = *state;
    audio_rig_play(rig, music_of(rig, "a.wav", slope), MUSIC);
    audio_rig_ticks(rig, 3);
    mixer_silence(rig->mixer);
    for (int tick = 0; tick < 84; tick++) audio_step(rig->audio, rig->events);
    audio_rig_ticks(rig, 3);
    assert_heard_time(rig, 0.5);
}

// The sound card plays on, and no tick comes.
static void stall(AudioRig *rig, int frames) {
    while (frames-- > 0) mixer_mix(rig->mixer, (int16_t[2]){0}, 1);
}

static const Tone long_slope = {0.05, 0.5, 5};

static double heard_time(const AudioRig *rig) {
    double level = audio_rig_sample(rig, 0, rig->heard.count / 2 - 1) / long_slope.level;
    return asin(level) / (2 * M_PI * long_slope.frequency);
}

static void after_a_stall_music_goes_back_to_the_ticks(void **state) {
    AudioRig *rig = *state;
    Handle voice = audio_rig_play(rig, music_of(rig, "a.flac", long_slope), MUSIC);
    audio_rig_ticks(rig, 30);
    stall(rig, MIXER_RATE * 6 / 5);
    audio_rig_ticks(rig, 60);
    assert_near(heard_time(rig), audio_voice_info(rig->audio, voice).time, 1e-3);
    assert_near(audio_rig_largest_step(rig, 31, 90), 0, CLICK);
    stall(rig, MIXER_RATE / 25); // Too little to be worth a jump.
    audio_rig_ticks(rig, 60);
    assert_near(heard_time(rig), 2.5 + 1 / 25.0, 1e-3);
}

static void music_plays_straight_on_in_a_game_that_is_always_slow(void **state) {
    AudioRig *rig = *state;
    audio_rig_play(rig, music_of(rig, "a.flac", long_slope), MUSIC);
    for (int tick = 0; tick < 120; tick++) {
        audio_rig_ticks(rig, 1);
        if (tick < 119) stall(rig, TICK_FRAMES / 2);
    }
    assert_near(heard_time(rig), 3 - 1 / 120.0, 1e-3);
}

static void a_module_ends_and_says_so(void **state) {
    AudioRig *rig = *state;
    PlayDesc desc = MUSIC;
    desc.loop = false;
    desc.start = 7.18;
    desc.pitch = 2; // A module takes none.
    audio_write_module(rig->folder, "tune.mod");
    Handle voice = audio_rig_play(rig, audio_rig_load(rig, &music_kind, "tune.mod"), desc);
    audio_rig_ticks(rig, 29);
    assert_true(audio_is_playing(rig->audio, voice));
    assert_true(audio_rig_level_at(rig, 260, 10, 25) > 0.02); // The note of the first row.
    audio_rig_ticks(rig, 3);
    assert_string_equal(events_get(rig->events, 0).name, "music_ended");
    assert_near(audio_rig_peak(rig, 0, 31, 32), 0, 0);
}

static void an_unmounted_sound_and_stream_play_on(void **state) {
    AudioRig *rig = *state;
    Error err;
    Handle mount, voice;
    const char *stage = unit_folder();
    audio_write_tone(stage, "s.wav", (Tone){600, 0.25, 0.1}, NULL);
    audio_write_tone(stage, "m.flac", (Tone){1500, 0.25, 0.1}, NULL);
    assert_ok(paks_mount(rig->paks, stage, NULL, &mount, &err));
    Handle sound = audio_rig_load(rig, &sound_kind, "s.wav");
    audio_rig_play(rig, sound, looping());
    audio_rig_play(rig, audio_rig_load(rig, &music_kind, "m.flac"), MUSIC);
    paks_unmount(rig->paks, mount);
    assets_mounts_changed(rig->assets);
    audio_rig_ticks(rig, 20);
    assert_near(audio_rig_level_at(rig, 600, 10, 20), 0.25, 0.001);
    assert_near(audio_rig_level_at(rig, 1500, 10, 20), 0.25, 0.001);
    PlayDesc desc = SOUND;
    assert_fails(audio_play(rig->audio, sound, &desc, &voice, &err), "released");
}

static void a_loop_takes_up_its_edited_file(void **state) {
    AudioRig *rig = *state;
    Error err;
    int reloaded = 0;
    audio_write_tone(rig->folder, "s.wav", (Tone){600, 0.25, 1}, NULL);
    audio_rig_play(rig, audio_rig_load(rig, &sound_kind, "s.wav"), looping());
    audio_rig_ticks(rig, 30);
    audio_write_tone(rig->folder, "s.wav", (Tone){1500, 0.25, 0.1, 22050}, NULL);
    assert_ok(assets_file_changed(rig->assets, "s.wav", &reloaded, &err));
    audio_rig_ticks(rig, 10);
    assert_near(audio_rig_level_at(rig, 600, 32, 40), 0, 0.001);
    assert_near(audio_rig_level_at(rig, 1500, 32, 40), 0.25, 0.001);
}

// Tracks of two ticks each, whose level is their number in tenths.
static const char *play_soundtrack(AudioRig *rig, PlayDesc desc, int tracks, char *order) {
    for (int i = 1; i <= 4; i++) {
        char name[] = {'s', '/', (char)('0' + i), '.', 'w', 'a', 'v', 0};
        audio_write_tone(rig->folder, name, (Tone){0, i / 10.0, 2 / 60.0}, NULL);
    }
    audio_rig_play(rig, audio_rig_load(rig, &soundtrack_kind, "s"), desc);
    audio_rig_ticks(rig, 2 * tracks);
    for (int i = 0; i < tracks; i++)
        order[i] = (char)('0' + lround(10 * audio_rig_peak(rig, 0, 2 * i, 2 * i + 2)));
    return order;
}

static void a_soundtrack_plays_in_order_and_says_when_it_ends(void **state) {
    AudioRig *rig = *state;
    PlayDesc desc = MUSIC;
    desc.loop = false;
    assert_string_equal(play_soundtrack(rig, desc, 5, (char[6]){0}), "12340");
    assert_int_equal(events_count(rig->events), 4);
    assert_int_equal(events_get(rig->events, 2).values[0].integer, 4);
    assert_string_equal(events_get(rig->events, 3).name, "music_ended");
}

static void a_shuffle_plays_each_track_once_a_round_and_none_twice_running(void **state) {
    PlayDesc desc = MUSIC;
    desc.shuffle = true;
    const char *order = play_soundtrack(*state, desc, 80, (char[81]){0});
    int new_orders = 0;
    for (int i = 0; i < 80; i++) {
        assert_non_null(memchr(order + i / 4 * 4, '1' + i % 4, 4));
        assert_int_not_equal(order[i], order[i + 1]);
        new_orders += i % 4 == 0 && memcmp(order, order + i, 4) != 0;
    }
    assert_true(new_orders > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AUDIO_TEST(a_sound_starts_on_its_ticks_first_sample_and_lasts_its_length),
        AUDIO_TEST(pitch_scales_frequency_and_length_at_any_rate),
        AUDIO_TEST(no_rate_or_pitch_leaves_a_false_tone_above_minus_60_db),
        AUDIO_TEST(a_pitch_that_changes_does_not_click),
        AUDIO_TEST(the_fastest_voice_and_the_emptiest_loop_play_safely),
        AUDIO_TEST(pan_and_position_set_the_two_levels),
        AUDIO_TEST(fades_are_straight_lines),
        AUDIO_TEST(buses_scale_mute_and_pause_what_feeds_them),
        AUDIO_TEST(a_cooldown_refuses_and_polyphony_takes_the_oldest),
        AUDIO_TEST(when_voices_run_out_the_least_important_goes_without_a_click),
        AUDIO_TEST(sixty_hits_a_second_are_about_twice_as_loud_as_one),
        AUDIO_TEST(a_loud_mix_is_turned_down_and_not_clipped),
        AUDIO_TEST(music_loops_without_a_gap_in_every_format),
        AUDIO_TEST(loop_points_come_from_a_tag_or_from_the_game),
        AUDIO_TEST(a_crossfade_keeps_the_loudness_steady),
        AUDIO_TEST(music_seeks_without_a_click),
        AUDIO_TEST(after_withheld_ticks_voices_are_taken_up_where_they_are),
        AUDIO_TEST(after_a_stall_music_goes_back_to_the_ticks),
        AUDIO_TEST(music_plays_straight_on_in_a_game_that_is_always_slow),
        AUDIO_TEST(a_module_ends_and_says_so),
        AUDIO_TEST(an_unmounted_sound_and_stream_play_on),
        AUDIO_TEST(a_loop_takes_up_its_edited_file),
        AUDIO_TEST(a_soundtrack_plays_in_order_and_says_when_it_ends),
        AUDIO_TEST(a_shuffle_plays_each_track_once_a_round_and_none_twice_running),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
