#include "window/desktop_scale.h"

#include "core/text.h"

#include <SDL.h>
#include <SDL_syswm.h>

#ifdef SDL_VIDEO_DRIVER_X11

// Desktops publish their scale as Xft.dpi. SDL_GetDisplayDPI may give the panel's density instead.
float desktop_scale(SDL_Window *window) {
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (!SDL_GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_X11) return 1;
    void *xlib = SDL_LoadObject("libX11.so.6");
    char *(*get_default)(Display *, const char *, const char *) = NULL;
    if (xlib) *(void **)&get_default = SDL_LoadFunction(xlib, "XGetDefault");
    const char *setting = get_default ? get_default(info.info.x11.display, "Xft", "dpi") : NULL;
    double dpi;
    if (!setting || !text_to_number(text_bytes(setting), &dpi)) dpi = 96;
    SDL_UnloadObject(xlib);
    return (float)CLAMP(dpi / 96, 1, 8);
}

#else

float desktop_scale(SDL_Window *window) {
    (void)window;
    return 1;
}

#endif
