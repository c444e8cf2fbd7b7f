// The sound card, played by SDL's `disk` driver on its own thread, and the WAV file.
#include "audio/device.h"
#include "audio/rig.h"
#include "platform/clock.h"

#include <SDL.h>

#define PATIENCE 120 // Seconds.

static const char *use_disk_card(void) {
    const char *path = unit_path(unit_folder(), "card.raw");
    bool has_driver = false; // The SDL that is built for Windows has not.
    for (int i = 0; i < SDL_GetNumAudioDrivers(); i++)
        has_driver |= strcmp(SDL_GetAudioDriver(i), "disk") == 0;
    if (!has_driver) skip();
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", path, 1);
    SDL_setenv("SDL_DISKAUDIODELAY", "1", 1);
    return path;
}

static int peak_of(Bytes samples) {
    int peak = 0;
    for (Reader reader = reader_of(samples); reader_left(&reader) >= 2;) {
        int sample = abs((int16_t)reader_u16(&reader));
        peak = MAX(peak, sample);
    }
    return peak;
}

static void tick(AudioRig *rig, AudioDevice *device) {
    audio_device_follow(device, rig->audio);
    audio_step(rig->audio, rig->events);
}

static void tick_until_heard(AudioRig *rig, AudioDevice *device, const char *card) {
    Error err;
    for (double deadline = os_seconds() + PATIENCE; os_seconds() < deadline; os_sleep(0.005)) {
        Buffer played = {0};
        tick(rig, device);
        bool heard = os_read_file(card, &played, &err) && peak_of(buffer_bytes(&played)) > 1000;
        buffer_free(&played);
        if (heard) return;
    }
    fail_msg("nothing was heard");
}

static void sound_returns_with_a_card_after_having_none_or_losing_one(void **state) {
    AudioRig *rig = *state;
    Error err;
    SDL_setenv("SDL_AUDIODRIVER", "absent", 1);
    AudioDevice *device = audio_device_create(&(AudioDeviceDesc){0}, &err);
    audio_write_tone(rig->folder, "m.ogg", (Tone){440, 0.5, 0.2}, NULL);
    Handle voice =
        audio_rig_play(rig, audio_rig_load(rig, &music_kind, "m.ogg"), audio_music_defaults());
    for (int i = 0; i < 6; i++) tick(rig, device);
    assert_false(audio_device_is_open(device));
    assert_near(audio_voice_info(rig->audio, voice).time, 0.1, 1e-9);

    for (int round = 0; round < 2; round++) {
        const char *card = use_disk_card();
        audio_device_handle(device, &(OsEvent){OS_EVENT_SOUND_CARD, true});
        audio_device_maintain(device);
        tick_until_heard(rig, device, card);
        audio_device_handle(device, &(OsEvent){OS_EVENT_SOUND_CARD, false});
        assert_false(audio_device_is_open(device));
        tick(rig, device);
    }
    audio_device_destroy(device);
}

static void only_the_loss_of_the_open_output_counts(void **state) {
    (void)state;
    OsEvent event;
    int losses = 0;
    assert_int_equal(SDL_InitSubSystem(SDL_INIT_EVENTS), 0);
    for (Uint32 which = 0; which < 2; which++) { // 0 is any that is not open.
        SDL_PushEvent(&(SDL_Event){.adevice = {SDL_AUDIODEVICEREMOVED, .which = which}});
        while (os_poll_event(&event, false))
            losses += event.kind == OS_EVENT_SOUND_CARD && !event.on;
        assert_int_equal(losses, which);
    }
    SDL_QuitSubSystem(SDL_INIT_EVENTS);
}

// What the sanitizers watch: everything that the main thread can do under the audio thread.
static void mounts_and_voices_come_and_go_under_the_audio_thread(void **state) {
    AudioRig *rig = *state;
    Error err;
    const char *card = use_disk_card(), *stage = unit_folder();
    audio_write_tone(stage, "a.flac", (Tone){440, 0.5, 0.05}, NULL);
    AudioDevice *device = audio_device_create(&(AudioDeviceDesc){0}, &err);
    for (int round = 0; round < 100; round++) {
        Handle mount;
        assert_ok(paks_mount(rig->paks, stage, NULL, &mount, &err));
        assets_mounts_changed(rig->assets);
        Handle sound = audio_rig_load(rig, &sound_kind, "a.flac");
        for (int i = 0; i < 10; i++) audio_rig_play(rig, sound, audio_sound_defaults());
        audio_rig_play(rig, audio_rig_load(rig, &music_kind, "a.flac"), audio_music_defaults());
        audio_device_preview(device, rig->assets, sound);
        tick(rig, device);
        paks_unmount(rig->paks, mount);
        assets_mounts_changed(rig->assets);
        if (round % 7 == 0) audio_device_silence(device);
        os_sleep(0.001);
    }
    tick_until_heard(rig, device, card);
    audio_device_destroy(device);
}

static void a_module_plays_on_the_music_channel(void **state) {
    AudioRig *rig = *state;
    Error err;
    const char *card = use_disk_card();
    AudioDevice *device = audio_device_create(&(AudioDeviceDesc){0}, &err);
    audio_write_module(rig->folder, "tune.mod");
    audio_rig_play(rig, audio_rig_load(rig, &music_kind, "tune.mod"), audio_music_defaults());
    tick_until_heard(rig, device, card);
    audio_device_destroy(device);
}

static void the_wav_file_holds_each_tick_and_a_module_too(void **state) {
    AudioRig *rig = *state;
    Error err;
    AudioDeviceDesc desc = {.headless = true, .wav_path = unit_path(rig->folder, "out.wav")};
    AudioDevice *device = audio_device_create(&desc, &err);
    audio_write_module(rig->folder, "tune.mod");
    tick(rig, device);
    assert_int_equal(SDL_WasInit(0), 0);
    audio_rig_play(rig, audio_rig_load(rig, &music_kind, "tune.mod"), audio_music_defaults());
    for (int i = 0; i < 29; i++) tick(rig, device);
    assert_ok(audio_device_finish(device, &err));
    audio_device_destroy(device);

    const Sound *out =
        assets_data(rig->assets, audio_rig_load(rig, &sound_kind, "out.wav"), &sound_kind);
    assert_int_equal(out->format.frames, 30 * TICK_FRAMES);
    assert_int_equal(out->format.channels, 2);
    assert_true(ARRAY_RESERVE(&rig->heard, 60 * TICK_FRAMES));
    rig->heard.count = 60 * TICK_FRAMES;
    memcpy(rig->heard.items, out->samples, rig->heard.count * sizeof(int16_t));
    assert_near(audio_rig_peak(rig, 0, 0, 1), 0, 0);
    assert_true(audio_rig_level_at(rig, 260, 1, 15) > 0.02); // Middle C.
}

static void a_wav_file_that_cannot_be_made_is_named(void **state) {
    AudioRig *rig = *state;
    Error err;
    AudioDeviceDesc desc = {.headless = true, .wav_path = unit_path(rig->folder, "no/out.wav")};
    assert_fails(audio_device_create(&desc, &err), "no/out.wav: No such file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AUDIO_TEST(sound_returns_with_a_card_after_having_none_or_losing_one),
        cmocka_unit_test(only_the_loss_of_the_open_output_counts),
        AUDIO_TEST(mounts_and_voices_come_and_go_under_the_audio_thread),
        AUDIO_TEST(a_module_plays_on_the_music_channel),
        AUDIO_TEST(the_wav_file_holds_each_tick_and_a_module_too),
        AUDIO_TEST(a_wav_file_that_cannot_be_made_is_named),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    SDL_Quit();
    return failed;
}
