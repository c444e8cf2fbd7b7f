#include "window/displays.h"

#include "core/text.h"

#include <SDL.h>

static void append(Buffer *out, const char *name, SDL_DisplayMode mode, bool current) {
    buffer_sized(out, text_bytes(name));
    const int values[] = {mode.w, mode.h, mode.refresh_rate, current};
    for (size_t i = 0; i < COUNT_OF(values); i++) buffer_varint(out, (uint64_t)MAX(values[i], 0));
}

void displays_list(SDL_Window *window, Buffer *out) {
    if (!window) {
        append(out, "Headless", (SDL_DisplayMode){.w = 1920, .h = 1080, .refresh_rate = 60}, true);
        return;
    }
    for (int i = 0; i < SDL_GetNumVideoDisplays(); i++) {
        SDL_DisplayMode mode;
        const char *name = SDL_GetDisplayName(i);
        if (!name || SDL_GetDesktopDisplayMode(i, &mode) != 0) return;
        append(out, name, mode, i == SDL_GetWindowDisplayIndex(window));
    }
}

void displays_move_window(SDL_Window *window, int display) {
    if (display >= SDL_GetNumVideoDisplays() || display == SDL_GetWindowDisplayIndex(window))
        return;
    // SDL moves only a window that is not fullscreen.
    Uint32 fullscreen = SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN_DESKTOP;
    int centre = (int)SDL_WINDOWPOS_CENTERED_DISPLAY(display);
    if (fullscreen) SDL_SetWindowFullscreen(window, 0);
    SDL_SetWindowPosition(window, centre, centre);
    if (fullscreen) SDL_SetWindowFullscreen(window, fullscreen);
}
