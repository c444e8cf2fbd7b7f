// What SDL lacks in a browser, or does in a way that does not suit a canvas which the page lays
// out. cmake/web.cmake has the linker call each __wrap_ function in place of SDL's own.
#include "platform/web/page.h"

#include <SDL.h>
#include <emscripten/html5.h>

#pragma clang diagnostic ignored "-Wmissing-prototypes"

SDL_Window *__real_SDL_CreateWindow(const char *, int, int, int, int, Uint32);
SDL_AudioDeviceID __real_SDL_OpenAudioDevice(const char *, int, const SDL_AudioSpec *,
                                             SDL_AudioSpec *, int);
void __real_SDL_SetWindowSize(SDL_Window *, int, int);
void __real_SDL_StartTextInput(void);
void __real_SDL_StopTextInput(void);

// SDL hears only of the browser window's size, and rounds the canvas's down.
void page_fit_window(void) {
    SDL_Window *window = SDL_GL_GetCurrentWindow();
    int width, height;
    if (!window || !page_fit_canvas(&width, &height)) return;
    __real_SDL_SetWindowSize(window, width, height);
    page_fit_canvas(&width, &height);
    SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_EXPOSED}});
}

void __wrap_SDL_GL_GetDrawableSize(SDL_Window *window, int *width, int *height) {
    (void)window;
    emscripten_get_canvas_element_size("#canvas", width, height);
}

// The page decides the size.
void __wrap_SDL_SetWindowSize(SDL_Window *window, int width, int height) {
    (void)window, (void)width, (void)height;
}

void __wrap_SDL_SetWindowMinimumSize(SDL_Window *window, int width, int height) {
    (void)window, (void)width, (void)height;
}

// So no display is listed.
const char *__wrap_SDL_GetDisplayName(int display) {
    (void)display;
    return NULL;
}

int __wrap_SDL_SetWindowFullscreen(SDL_Window *window, Uint32 flags) {
    (void)window;
    page_set_fullscreen(flags != 0);
    return 0;
}

SDL_Window *__wrap_SDL_CreateWindow(const char *title, int x, int y, int width, int height,
                                    Uint32 flags) {
    page_set_fullscreen(flags & SDL_WINDOW_FULLSCREEN);
    SDL_StopTextInput(); // SDL starts with it on, unknown to the page.
    return __real_SDL_CreateWindow(title, x, y, width, height,
                                   flags & ~(Uint32)SDL_WINDOW_FULLSCREEN_DESKTOP);
}

// Sound is mixed between frames, so its buffer has to outlast a slow one.
SDL_AudioDeviceID __wrap_SDL_OpenAudioDevice(const char *name, int capture,
                                             const SDL_AudioSpec *wanted, SDL_AudioSpec *given,
                                             int changes) {
    SDL_AudioSpec longer = *wanted;
    longer.samples = 2048;
    return __real_SDL_OpenAudioDevice(name, capture, &longer, given, changes);
}

char *__wrap_SDL_GetClipboardText(void) { return page_clipboard(); }

int __wrap_SDL_SetClipboardText(const char *text) {
    page_set_clipboard(text);
    return 0;
}

void __wrap_SDL_StartTextInput(void) {
    __real_SDL_StartTextInput();
    page_set_typing(true);
}

void __wrap_SDL_StopTextInput(void) {
    __real_SDL_StopTextInput();
    page_set_typing(false);
}

void __wrap_SDL_SetTextInputRect(const SDL_Rect *rect) {
    page_place_typing(rect->x, rect->y, rect->h);
}

int __wrap_SDL_ShowSimpleMessageBox(Uint32 flags, const char *title, const char *message,
                                    SDL_Window *window) {
    (void)flags, (void)title, (void)window;
    page_fail(message);
}

EMSCRIPTEN_KEEPALIVE void page_compose(const char *text, int caret) {
    SDL_Event event = {.editExt = {SDL_TEXTEDITING_EXT, .text = SDL_strdup(text), .start = caret}};
    if (SDL_PushEvent(&event) != 1) SDL_free(event.editExt.text);
}

EMSCRIPTEN_KEEPALIVE void page_type(const char *character) {
    SDL_Event event = {.type = SDL_TEXTINPUT};
    if (*character != '\b') {
        SDL_strlcpy(event.text.text, character, sizeof event.text.text);
        SDL_PushEvent(&event);
        return;
    }
    event.key.keysym = (SDL_Keysym){SDL_SCANCODE_BACKSPACE, SDLK_BACKSPACE};
    for (event.type = SDL_KEYDOWN; event.type <= SDL_KEYUP; event.type++) SDL_PushEvent(&event);
}
