#include "window/display_loss.h"

#include "core/plain.h"
#include "platform/signals.h"

#include <SDL.h>
#include <SDL_syswm.h>

static _Atomic bool lost; // Forced global: Xlib's handlers have no context.

bool display_is_lost(void) { return lost; }

#ifdef SDL_VIDEO_DRIVER_X11

static int on_broken_connection(Display *display) {
    (void)display;
    if (!lost) plain_printf(stderr, "ghost: the display has gone, so the game ends\n");
    lost = true;
    return 0;
}

static int on_refused_request(Display *display, XErrorEvent *error) {
    (void)display;
    if (!lost)
        plain_printf(stderr,
                     "ghost: the window has gone (X error %d in request %d), so the game ends\n",
                     error->error_code, error->request_code);
    lost = true;
    return 0;
}

// An older Xlib ends the process whatever its handler does.
static int on_fatal_connection(Display *display) {
    (void)display;
    os_die("ghost: the display has gone, and quit did not run: that needs Xlib 1.7\n");
}

static void stay_alive(Display *display, void *context) { (void)display, (void)context; }

// SDL has loaded Xlib, which Ghost is not linked with.
void display_loss_watch(SDL_Window *window) {
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (!SDL_GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_X11) return;
    void *xlib = SDL_LoadObject("libX11.so.6");
    if (!xlib) return;
    XErrorHandler (*on_error)(XErrorHandler);
    XIOErrorHandler (*on_io_error)(XIOErrorHandler);
    void (*on_exit)(Display *, void (*)(Display *, void *), void *); // Since Xlib 1.7.
    *(void **)&on_error = SDL_LoadFunction(xlib, "XSetErrorHandler");
    *(void **)&on_io_error = SDL_LoadFunction(xlib, "XSetIOErrorHandler");
    *(void **)&on_exit = SDL_LoadFunction(xlib, "XSetIOErrorExitHandler");
    if (on_error) on_error(on_refused_request);
    if (on_io_error) on_io_error(on_exit ? on_broken_connection : on_fatal_connection);
    if (on_exit) on_exit(info.info.x11.display, stay_alive, NULL);
    SDL_UnloadObject(xlib);
}

#else

void display_loss_watch(SDL_Window *window) { (void)window; }

#endif
