#include "audio/device.h"

#include "audio/foresight.h"
#include "audio/mixer.h"
#include "audio/tracker.h"
#include "audio/wav_output.h"
#include "platform/clock.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <stdlib.h>
#include <string.h>

#define BUFFER_FRAMES 512 // 11 ms.
#define RETRY_SECONDS 5.0
#define RESTARTS_AFTER_LOSS 6

struct AudioDevice {
    const Log *log;
    bool headless;
    WavOutput *wav;

    bool subsystem; // SDL's audio has been started.
    bool open;      // SDL2_mixer has a device.
    bool tried;
    int restarts;           // How many more failures to restart the subsystem after.
    double next_try;        // By os_seconds.
    Mixer *mixer, *preview; // While a sound card is open.
    uint64_t previews;
    Tracker tracker;
    Foresight foresight;
};

AudioDevice *audio_device_create(const AudioDeviceDesc *desc, Error *err) {
    AudioDevice *device = calloc(1, sizeof *device);
    if (!device) {
        error_out_of_memory(err);
        return NULL;
    }
    *device = (AudioDevice){.log = desc->log, .headless = desc->headless};
    if (desc->wav_path) device->wav = wav_output_create(desc->wav_path, err);
    if (device->wav || !desc->wav_path) return device;
    free(device);
    return NULL;
}

// The sound card

// On the audio thread. `stream` holds what SDL2_mixer's music channel has played.
static void mix(void *context, Uint8 *stream, int bytes) {
    AudioDevice *device = context;
    int16_t *samples = (int16_t *)(void *)stream;
    mixer_mix(device->mixer, samples, (size_t)bytes / 4);
    mixer_mix(device->preview, samples, (size_t)bytes / 4);
}

static void close_card(AudioDevice *device) {
    tracker_stop(&device->tracker);
    if (device->open) {
        Mix_SetPostMix(NULL, NULL);
        Mix_CloseAudio();
    }
    mixer_destroy(device->mixer);
    mixer_destroy(device->preview);
    device->mixer = device->preview = NULL;
    device->open = false;
}

static void ignore_complaint(const char *file, int line, const char *function, int code,
                             const char *format, ...) {
    (void)file, (void)line, (void)function, (void)code, (void)format;
}

// Asked for a card that is not there, ALSA fills the terminal with complaints. SDL gives the cause.
static void quieten_alsa(void) {
    if (strcmp(SDL_GetCurrentAudioDriver(), "alsa") != 0) return;
    void *alsa = SDL_LoadObject("libasound.so.2");
    int (*set_handler)(__typeof__(ignore_complaint) *) = NULL;
    if (alsa)
        set_handler = (__typeof__(set_handler))SDL_LoadFunction(alsa, "snd_lib_error_set_handler");
    if (set_handler) set_handler(ignore_complaint);
    SDL_UnloadObject(alsa);
}

// The default device may open even if SDL lists none.
static bool open_card(AudioDevice *device, Error *err) {
    if (!device->subsystem) device->subsystem = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    if (!device->subsystem) return error_set(err, "%s", SDL_GetError());
    quieten_alsa();
    device->mixer = mixer_create(err);
    device->preview = mixer_create(err);
    if (!device->mixer || !device->preview) return false;
    mixer_leave_modules(device->mixer);
    device->open = Mix_OpenAudioDevice(MIXER_RATE, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) == 0;
    if (!device->open) return error_set(err, "%s", SDL_GetError());
    Mix_SetPostMix(mix, device);
    return true;
}

static void stop_subsystem(AudioDevice *device) {
    if (device->subsystem) SDL_QuitSubSystem(SDL_INIT_AUDIO);
    device->subsystem = false;
}

void audio_device_maintain(AudioDevice *device) {
    Error err;
    if (device->headless || device->open || os_seconds() < device->next_try) return;
    if (open_card(device, &err)) {
        LOG(device->log, LOG_INFO, "audio", "playing through %s", SDL_GetCurrentAudioDriver());
    } else {
        LOG(device->log, device->tried ? LOG_TRACE : LOG_INFO, "audio", "no sound for now: %s",
            err.message);
        close_card(device);
        // Without its sound server SDL settles for another driver, and would never go back.
        if (device->restarts > 0) {
            device->restarts--;
            stop_subsystem(device);
        }
        // A driver that has started sends an event when a card comes.
        bool awaits_card = device->subsystem && SDL_GetNumAudioDevices(0) == 0;
        device->next_try = awaits_card ? INFINITY : os_seconds() + RETRY_SECONDS;
    }
    device->tried = true;
}

void audio_device_handle(AudioDevice *device, const OsEvent *event) {
    if (event->kind != OS_EVENT_SOUND_CARD) return;
    device->next_try = 0;
    if (event->on || !device->mixer) return;
    LOG(device->log, LOG_INFO, "audio", "the sound card has gone");
    close_card(device);
    // The sound server itself may have gone, and only a new start finds its successor.
    stop_subsystem(device);
    device->restarts = RESTARTS_AFTER_LOSS;
}

bool audio_device_is_open(const AudioDevice *device) { return device->mixer != NULL; }

// Following the simulation

static void play(AudioDevice *device, const Audio *audio, const Cues *cues) {
    if (cues->count && !device->tried) audio_device_maintain(device);
    if (device->wav) wav_output_tick(device->wav, cues, audio_tick_rate(audio));
    if (!device->mixer) return;
    tracker_follow(&device->tracker, cues->voices, cues->count, mixer_frames_mixed(device->mixer),
                   MIXER_RATE / audio_tick_rate(audio), device->log);
    mixer_follow(device->mixer, cues, audio_tick_rate(audio));
}

void audio_device_follow(AudioDevice *device, const Audio *audio) {
    if (device->headless && !device->wav) return;
    Cues cues;
    audio_cues(audio, &cues);
    play(device, audio, &cues);
}

void audio_device_foresee(AudioDevice *device, const Audio *audio, bool again) {
    if (device->headless && !device->wav) return;
    Cues cues;
    audio_cues(audio, &cues);
    again ? foresight_revise(&device->foresight, &cues) : foresight_hear(&device->foresight, &cues);
    if (!again) play(device, audio, &cues);
}

void audio_device_silence(AudioDevice *device) {
    foresight_clear(&device->foresight);
    if (device->mixer) mixer_silence(device->mixer);
    if (device->wav) wav_output_silence(device->wav);
    tracker_stop(&device->tracker);
}

void audio_device_preview(AudioDevice *device, const Assets *assets, Handle sound) {
    Cue cue = {.take = ++device->previews,
               .sound = assets_data(assets, sound, &sound_kind),
               .music = assets_data(assets, sound, &music_kind),
               .pitch = 1,
               .gains = {1, 1}};
    if (!device->preview) return;
    cue.hold = assets_hold(assets, sound);
    mixer_follow(device->preview, &(Cues){{cue}, .count = cue.sound || cue.music}, MIXER_RATE);
    asset_hold_drop(cue.hold);
}

bool audio_device_finish(AudioDevice *device, Error *err) {
    return !device->wav || wav_output_finish(device->wav, err);
}

void audio_device_destroy(AudioDevice *device) {
    if (!device) return;
    foresight_clear(&device->foresight);
    wav_output_destroy(device->wav);
    close_card(device);
    if (device->subsystem) Mix_Quit();
    stop_subsystem(device);
    free(device);
}
