// Where audio goes: the sound card, a WAV file, both or neither. It lasts as long as the process,
// and only ever copies the simulation, so nothing here can change a run. For the main thread alone.
#pragma once

#include "audio/audio.h"
#include "platform/event.h"

typedef struct AudioDevice AudioDevice;

typedef struct {
    const Log *log;
    bool headless;        // Opens no sound card.
    const char *wav_path; // A real path to write the mix to, tick by tick. May be NULL.
} AudioDeviceDesc;

// Fails only if the WAV file cannot be made. The sound card is opened later.
AudioDevice *audio_device_create(const AudioDeviceDesc *desc, Error *err);
// Completes the WAV file, and fails if any of it could not be written.
bool audio_device_finish(AudioDevice *device, Error *err);
void audio_device_destroy(AudioDevice *device);

// Call at the end of each tick that is to be heard. Voices that it has not met yet, it takes up
// from where they have got to.
void audio_device_follow(AudioDevice *device, const Audio *audio);
// The same for a tick that a rollback may take back. With `again`, it has run before: nothing is
// played, but the next tick that is heard makes good what has changed.
void audio_device_foresee(AudioDevice *device, const Audio *audio, bool again);
// Call in place of that while ticks are withheld or the game is halted, and between simulations.
void audio_device_silence(AudioDevice *device);

// Hand it every OS event: it learns from them of sound cards that come and go.
void audio_device_handle(AudioDevice *device, const OsEvent *event);
// Call once a frame, after presenting. Opens the sound card, or now and then looks for one.
void audio_device_maintain(AudioDevice *device);
bool audio_device_is_open(const AudioDevice *device);
// Plays a sound or music outside the simulation, for an inspector, in place of the last. {0} stops.
void audio_device_preview(AudioDevice *device, const Assets *assets, Handle sound);
