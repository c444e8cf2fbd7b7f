#include "platform/event.h"

#include <SDL.h>

static int label_of(SDL_Keysym key) {
    SDL_Keycode symbol = key.sym;
    if (symbol & SDLK_SCANCODE_MASK) return symbol & ~SDLK_SCANCODE_MASK;
    if (symbol >= SDLK_a && symbol <= SDLK_z) return SDL_SCANCODE_A + symbol - SDLK_a;
    if ((symbol == SDLK_UNKNOWN || symbol > SDLK_DELETE) && key.scancode <= SDL_SCANCODE_Z)
        return (int)key.scancode;
    switch (symbol) {
    case SDLK_RETURN: return SDL_SCANCODE_RETURN;
    case SDLK_ESCAPE: return SDL_SCANCODE_ESCAPE;
    case SDLK_BACKSPACE: return SDL_SCANCODE_BACKSPACE;
    case SDLK_TAB: return SDL_SCANCODE_TAB;
    case SDLK_SPACE: return SDL_SCANCODE_SPACE;
    case SDLK_DELETE: return SDL_SCANCODE_DELETE;
    default: return 0;
    }
}

static OsEvent from_window(const SDL_WindowEvent *window) {
    switch (window->event) {
    case SDL_WINDOWEVENT_CLOSE: return (OsEvent){OS_EVENT_CLOSE};
    case SDL_WINDOWEVENT_FOCUS_GAINED: return (OsEvent){OS_EVENT_FOCUS, true};
    case SDL_WINDOWEVENT_FOCUS_LOST: return (OsEvent){OS_EVENT_FOCUS, false};
    case SDL_WINDOWEVENT_SHOWN:
    case SDL_WINDOWEVENT_MAXIMIZED:
    case SDL_WINDOWEVENT_RESTORED: return (OsEvent){OS_EVENT_VISIBILITY, true};
    case SDL_WINDOWEVENT_HIDDEN:
    case SDL_WINDOWEVENT_MINIMIZED: return (OsEvent){OS_EVENT_VISIBILITY, false};
    default: return (OsEvent){OS_EVENT_WINDOW};
    }
}

static Vec2 point_of(int x, int y) { return (Vec2){(float)x, (float)y}; }

// A touchpad's fingers move the mouse, and are nowhere on the screen.
static OsEvent from_finger(const SDL_TouchFingerEvent *touch) {
    if (SDL_GetTouchDeviceType(touch->touchId) > SDL_TOUCH_DEVICE_DIRECT)
        return (OsEvent){OS_EVENT_OTHER};
    return (OsEvent){touch->type == SDL_FINGERMOTION ? OS_EVENT_FINGER_MOTION : OS_EVENT_FINGER,
                     touch->type == SDL_FINGERDOWN, .point = {touch->x, touch->y},
                     .finger = touch->fingerId};
}

static OsEvent with_text(OsEventKind kind, const char *text, int caret) {
    OsEvent event = {kind, .code = caret};
    SDL_utf8strlcpy(event.text, text ? text : "", sizeof event.text);
    return event;
}

static OsEvent from_sdl(const SDL_Event *sdl) {
    switch (sdl->type) {
    case SDL_QUIT: return (OsEvent){OS_EVENT_CLOSE};
    case SDL_WINDOWEVENT: return from_window(&sdl->window);
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return (OsEvent){OS_EVENT_KEY, sdl->type == SDL_KEYDOWN, (int)sdl->key.keysym.scancode,
                         label_of(sdl->key.keysym), sdl->key.repeat};
    case SDL_KEYMAPCHANGED: return (OsEvent){OS_EVENT_KEYBOARD_LAYOUT};
    case SDL_TEXTINPUT: return with_text(OS_EVENT_TEXT, sdl->text.text, 0);
    case SDL_TEXTEDITING:
        return with_text(OS_EVENT_COMPOSING, sdl->edit.text,
                         sdl->edit.start + MAX(sdl->edit.length, 0));
    case SDL_TEXTEDITING_EXT: {
        OsEvent event = with_text(OS_EVENT_COMPOSING, sdl->editExt.text,
                                  sdl->editExt.start + MAX(sdl->editExt.length, 0));
        SDL_free(sdl->editExt.text);
        return event;
    }
    case SDL_MOUSEMOTION:
        return (OsEvent){OS_EVENT_POINTER, .point = point_of(sdl->motion.x, sdl->motion.y),
                         .from_finger = sdl->motion.which == SDL_TOUCH_MOUSEID};
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return (OsEvent){OS_EVENT_MOUSE_BUTTON, sdl->type == SDL_MOUSEBUTTONDOWN,
                         sdl->button.button - SDL_BUTTON_LEFT,
                         .point = point_of(sdl->button.x, sdl->button.y),
                         .from_finger = sdl->button.which == SDL_TOUCH_MOUSEID};
    case SDL_FINGERDOWN:
    case SDL_FINGERUP:
    case SDL_FINGERMOTION: return from_finger(&sdl->tfinger);
    case SDL_MOUSEWHEEL:
        return (OsEvent){OS_EVENT_WHEEL, .point = point_of(sdl->wheel.x, sdl->wheel.y)};
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return (OsEvent){OS_EVENT_PAD_BUTTON, sdl->type == SDL_CONTROLLERBUTTONDOWN,
                         sdl->cbutton.button, .pad = sdl->cbutton.which};
    case SDL_CONTROLLERAXISMOTION:
        return (OsEvent){OS_EVENT_PAD_AXIS, .code = sdl->caxis.axis, .pad = sdl->caxis.which,
                         .value = fmaxf((float)sdl->caxis.value / INT16_MAX, -1)};
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED: return (OsEvent){OS_EVENT_PADS};
    case SDL_AUDIODEVICEADDED:
    case SDL_AUDIODEVICEREMOVED: {
        bool added = sdl->type == SDL_AUDIODEVICEADDED;
        // A device that was not open has no number, and its loss changes nothing.
        bool matters = !sdl->adevice.iscapture && (added || sdl->adevice.which != 0);
        return (OsEvent){matters ? OS_EVENT_SOUND_CARD : OS_EVENT_OTHER, added};
    }
    default: return (OsEvent){OS_EVENT_OTHER};
    }
}

bool os_poll_event(OsEvent *event, bool queued_only) {
    SDL_Event sdl;
    if (!SDL_WasInit(SDL_INIT_EVENTS)) return false;
    int taken = queued_only ? SDL_PeepEvents(&sdl, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT)
                            : SDL_PollEvent(&sdl);
    if (taken <= 0) return false;
    *event = from_sdl(&sdl);
    unsigned held = event->kind == OS_EVENT_KEY ? sdl.key.keysym.mod : SDL_GetModState();
    event->shift = held & KMOD_SHIFT;
    event->control = held & KMOD_CTRL;
    event->alt = held & KMOD_ALT;
    return true;
}
