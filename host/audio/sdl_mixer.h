// SDL2_mixer, loaded when it is first needed. It brings some twenty libraries with it, which would
// delay every start, though no first frame and few headless runs use it. Private to audio/.
#pragma once

#include "core/error.h"

#include <SDL.h>
#include <SDL_mixer.h>

// clang-format off
#define SDL_MIXER_FUNCTIONS(X) \
    X(OpenAudioDevice) X(CloseAudio) X(SetPostMix) X(Quit) X(LoadWAV_RW) X(FreeChunk) \
    X(LoadMUSType_RW) X(FreeMusic) X(MusicDuration) X(FadeInMusicPos) X(HaltMusic) \
    X(PauseMusic) X(ResumeMusic) X(VolumeMusic)
// clang-format on

typedef struct {
#define DECLARE(name) __typeof__(Mix_##name) *name; // NOLINT(bugprone-macro-parentheses)
    SDL_MIXER_FUNCTIONS(DECLARE)
#undef DECLARE
} SdlMixer;

// Forced global, as the library's own state is. Zeroed until it has loaded.
extern SdlMixer sdl_mixer;

bool sdl_mixer_load(Error *err);
