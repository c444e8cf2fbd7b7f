#include "audio/sdl_mixer.h"

#include "audio/device.h"

const char audio_device_library[] = GHOST_MIXER_LIBRARY;

SdlMixer sdl_mixer; // Forced global: see the header.

bool sdl_mixer_load(Error *err) {
    if (sdl_mixer.Quit) return true;
    void *library = SDL_LoadObject(audio_device_library);
    SdlMixer found = {0};
    bool ok = library != NULL;
#define FIND(name)                                                                                 \
    if (ok) found.name = (__typeof__(found.name))SDL_LoadFunction(library, "Mix_" #name);          \
    ok = found.name != NULL;
    SDL_MIXER_FUNCTIONS(FIND)
#undef FIND
    if (ok) sdl_mixer = found;
    return ok || error_set(err, "%s", SDL_GetError());
}
