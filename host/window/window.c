#include "window/window.h"

#include "core/text.h"
#include "window/desktop_scale.h"
#include "window/display_loss.h"
#include "window/displays.h"

#include <SDL.h>
#include <stdlib.h>

const char *const window_scaling_names[] = {"letterbox", "integer", "expand", NULL};

enum { FLAG_FOCUSED = 1, FLAG_FULLSCREEN = 2, FLAG_GL_RESET = 4 }; // Stored in recordings.

enum { RESTART_TRIES = 40, RESTART_PAUSE_MS = 250 };

struct Window {
    const Log *log;
    WindowDesc desc; // Without its texts.
    WindowState opening;
    const WindowState *state;
    WindowSettings shown;
    SDL_Window *sdl;
    SDL_GLContext context;
    Vec2 points;   // The window's size, in what are pixels on a desktop at 100%.
    float scale;   // SDL's units to a point.
    SDL_Point set; // The size that Ghost last gave it.
    int pixel_width, pixel_height;
    float reserved; // Points at the bottom.
    uint32_t damage;
    bool video, es;
    bool focused, fullscreen, minimized, closing, gl_reset;
    bool size_settled; // Its frame has been allowed for, or the game has chosen a size.
    bool fills_screen;
    bool manager_chose; // `fullscreen` is the window manager's doing, which SDL does not know of.
    bool polling;       // Between two frames, and inside the system's own code.
    bool nested;        // A frame runs from in there.
};

static void measure(Window *window) {
    if (window->desc.headless) return;
    int width, height;
    SDL_GetWindowSize(window->sdl, &width, &height);
    window->points = (Vec2){MAX(width, 1) / window->scale, MAX(height, 1) / window->scale};
    SDL_GL_GetDrawableSize(window->sdl, &width, &height);
    window->pixel_width = MAX(width, 1);
    window->pixel_height = MAX(height, 1);
}

// SDL does not say when the window manager switches fullscreen, so the window's place has to tell.
static void follow_manager(Window *window) {
    SDL_Rect screen, at;
    SDL_GetWindowPosition(window->sdl, &at.x, &at.y);
    SDL_GetWindowSize(window->sdl, &at.w, &at.h);
    if (SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(window->sdl), &screen) != 0) return;
    bool fills = SDL_RectEquals(&at, &screen) && (at.w != window->set.x || at.h != window->set.y);
    if (fills == window->fills_screen) return;
    window->fills_screen = fills;
    window->manager_chose = fills != window->fullscreen;
    window->fullscreen = fills;
}

static bool start_video(Window *window, Error *err) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    // Ghost shows all that an input method is composing, and the system shows its candidates.
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    if (window->desc.headless) // Windows has no other way to OpenGL than a hidden window.
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "windows,offscreen", SDL_HINT_OVERRIDE);
    window->video = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    if (window->desc.headless) {
        SDL_ResetHint(SDL_HINT_VIDEODRIVER);
        return window->video || error_set(err, "cannot start SDL's video: %s", SDL_GetError());
    }

    // SDL falls back on these by itself, and the game would run unseen.
    static const char *const invisible[] = {"offscreen", "dummy", "evdev", NULL};
    const char *asked = SDL_GetHint(SDL_HINT_VIDEODRIVER);
    if (window->video && ((asked && text_index(invisible, asked) == 0) ||
                          text_index(invisible, SDL_GetCurrentVideoDriver()) < 0))
        return true;
    error_set(err, "there is no display to open a window on; set DISPLAY, or run without one by "
                   "adding --headless");
    return !window->video && error_append(err, " (SDL says: %s)", SDL_GetError());
}

static void ask_for_gl(bool es) {
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, es ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
}

static bool create_context(Window *window) {
    // A driver reports resets only to a context that asks, and some refuse the question.
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, SDL_GL_CONTEXT_RESET_LOSE_CONTEXT);
    window->context = SDL_GL_CreateContext(window->sdl);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, SDL_GL_CONTEXT_RESET_NO_NOTIFICATION);
    if (!window->context) window->context = SDL_GL_CreateContext(window->sdl);
    if (window->context && !window->desc.headless) SDL_GL_SetSwapInterval(window->shown.vsync);
    return window->context;
}

// A small pixel-art game opens at a whole multiple of its size, and a large game opens to fit.
static SDL_Point opening_size(const Window *window, SDL_Point frame) {
    const WindowDesc *desc = &window->desc;
    SDL_Rect screen;
    if (desc->headless) return (SDL_Point){1, 1};
    if (SDL_GetDisplayUsableBounds(0, &screen) != 0) return (SDL_Point){desc->width, desc->height};
    float fit = fminf((float)(screen.w - frame.x) / desc->width,
                      (float)(screen.h - frame.y) / desc->height);
    float scale = fminf(fit, desc->pixel_art ? floorf(window->scale) : window->scale);
    if (desc->pixel_art && desc->width < 640 && desc->height < 480)
        scale = fmaxf(scale, floorf(fit * 0.8F));
    return (SDL_Point){MAX(1, (int)(desc->width * scale)), MAX(1, (int)(desc->height * scale))};
}

// The desktop's scale is known only once the window is there, and its frame a moment later.
static void fit_to_screen(Window *window, bool opening) {
    int top = 0, left = 0, bottom = 0, right = 0;
    if (window->desc.headless || window->fullscreen || window->size_settled) return;
    SDL_GetWindowBordersSize(window->sdl, &top, &left, &bottom, &right);
    window->size_settled = top > 0;
    if (top == 0 && !opening) return;
    SDL_Point size = opening_size(window, (SDL_Point){left + right, top + bottom});
    SDL_Rect screen;
    if ((size.x == window->set.x && size.y == window->set.y) ||
        SDL_GetDisplayUsableBounds(0, &screen) != 0)
        return;
    window->set = size;
    SDL_SetWindowSize(window->sdl, size.x, size.y);
    SDL_SetWindowPosition(window->sdl, screen.x + (screen.w - size.x + left - right) / 2,
                          screen.y + (screen.h - size.y + top - bottom) / 2);
    measure(window);
}

static bool try_window(Window *window, const char *title, bool es) {
    ask_for_gl(es);
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    if (window->desc.headless) flags |= SDL_WINDOW_HIDDEN;
    if (window->fullscreen) flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
    SDL_Point size = window->set = opening_size(window, (SDL_Point){0, 0});
    window->es = es;
    window->sdl = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x,
                                   size.y, flags);
    if (!window->sdl) return false;
    if (create_context(window)) return true;
    SDL_DestroyWindow(window->sdl);
    window->sdl = NULL;
    return false;
}

static bool open_window(Window *window, const char *title, Error *err) {
    if (!window->video && !start_video(window, err)) return false;
    const char *choice = SDL_getenv("GHOST_GL");
    bool only_es = choice && SDL_strcasecmp(choice, "es") == 0;
    if (!(!only_es && try_window(window, title, false)) && !try_window(window, title, true))
        return error_set(err, "cannot start OpenGL 3.3 or OpenGL ES 3.0: %s", SDL_GetError());
    if (!window->desc.headless) window->scale = desktop_scale(window->sdl);
    fit_to_screen(window, true);
    measure(window);
    display_loss_watch(window->sdl);
    LOG(window->log, LOG_INFO, "window", "%s on %s", window->es ? "OpenGL ES" : "OpenGL",
        SDL_GetCurrentVideoDriver());
    return true;
}

// Docks and volume settings go by these, and SDL would give every game the executable's name.
static void name_application(const char *id, const char *title) {
    SDL_setenv("SDL_VIDEO_X11_WMCLASS", id, false);
    SDL_setenv("SDL_VIDEO_WAYLAND_WMCLASS", id, false);
    SDL_SetHint(SDL_HINT_APP_NAME, title);
}

Window *window_create(const WindowDesc *desc, const Log *log, Error *err) {
    WindowDesc full = *desc;
    if (full.width == 0) full.width = 800;
    if (full.height == 0) full.height = 600;
    full.title = full.id = NULL;
    if (MIN(full.width, full.height) < 1 || MAX(full.width, full.height) > WINDOW_MAX_SIZE)
        return NULL_WITH_ERROR(err, "the game's size, %d by %d, is outside the limit of 1 to %d",
                               full.width, full.height, WINDOW_MAX_SIZE);
    Window *window = malloc(sizeof *window);
    if (!window) return NULL_OUT_OF_MEMORY(err);
    *window = (Window){.log = log,
                       .desc = full,
                       .points = {full.width, full.height},
                       .pixel_width = full.width,
                       .pixel_height = full.height,
                       .scale = 1,
                       .focused = true,
                       .fullscreen = full.fullscreen};
    window->shown = (WindowSettings){.scaling = full.scaling,
                                     .vsync = !full.no_vsync,
                                     .cursor_visible = true,
                                     .width = full.width,
                                     .height = full.height,
                                     .fullscreen = full.fullscreen};
    window_settings_set_title(&window->shown, desc->title ? desc->title : "Ghost");
    window->opening = (WindowState){full.width, full.height, true, full.fullscreen, window->shown};
    window->state = &window->opening;
    if (desc->id) name_application(desc->id, window->shown.title);
    if (full.headless || open_window(window, window->shown.title, err)) return window;
    window_destroy(window);
    return NULL;
}

void window_destroy(Window *window) {
    if (!window) return;
    window_close_gl(window);
    if (window->sdl && !display_is_lost()) SDL_DestroyWindow(window->sdl);
    if (window->video && !display_is_lost()) SDL_QuitSubSystem(SDL_INIT_VIDEO);
    free(window);
}

bool window_poll(Window *window, OsEvent *event) {
    window->polling = true;
    bool taken = !display_is_lost() && os_poll_event(event, window->nested);
    window->polling = false;
    if (!taken) return false;
    if (event->kind == OS_EVENT_CLOSE) window->closing = true;
    if (window->desc.headless) return true;
    switch (event->kind) {
    case OS_EVENT_FINGER:
    case OS_EVENT_FINGER_MOTION:
        event->point = (Vec2){event->point.x * window->points.x, event->point.y * window->points.y};
        return true;
    case OS_EVENT_POINTER:
    case OS_EVENT_MOUSE_BUTTON:
        event->point = vec2_scale(event->point, 1 / window->scale);
        return true;
    case OS_EVENT_FOCUS:
        window->focused = event->on;
        // A gamepad does not keep the screen awake, but only a game that is being played should.
        event->on ? SDL_DisableScreenSaver() : SDL_EnableScreenSaver();
        break;
    case OS_EVENT_VISIBILITY: window->minimized = !event->on; break;
    case OS_EVENT_WINDOW:
        measure(window);
        follow_manager(window);
        break;
    default: return true;
    }
    window->damage++;
    return true;
}

void window_wait(Window *window, double seconds) {
    int milliseconds = (int)ceil(CLAMP(seconds, 0, 60) * 1000);
    window->polling = true;
    if (window->desc.headless || display_is_lost())
        SDL_Delay(milliseconds);
    else
        SDL_WaitEventTimeout(NULL, milliseconds);
    window->polling = false;
}

void window_nest_frame(Window *window, void (*frame)(void *context), void *context) {
    if (!window->polling || window->nested) return;
    window->nested = true;
    frame(context);
    window->nested = false;
    window->polling = true;
}

bool window_keep_answering(Window *window) {
    enum { MOST_QUEUED_MOTIONS = 4096 };
    if (window->desc.headless || display_is_lost()) return display_is_lost();
    if (!window->nested) SDL_PumpEvents();
    int motions = SDL_PeepEvents(NULL, 0, SDL_PEEKEVENT, SDL_MOUSEMOTION, SDL_MOUSEMOTION);
    if (motions > MOST_QUEUED_MOTIONS) SDL_FlushEvent(SDL_MOUSEMOTION);
    return SDL_HasEvent(SDL_QUIT);
}

bool window_close_requested(const Window *window) { return window->closing || display_is_lost(); }
bool window_minimized(const Window *window) { return window->minimized; }
uint32_t window_damage(const Window *window) { return window->damage; }
bool window_is_headless(const Window *window) { return window->desc.headless; }
bool window_is_pixel_art(const Window *window) { return window->desc.pixel_art; }
WindowState window_opening_state(const Window *window) { return window->opening; }
void window_attach(Window *window, const WindowState *state) { window->state = state; }
WindowState window_state(const Window *window) { return *window->state; }

// Window pixels to one of the game's.
static float magnification(const Window *window) {
    float fit = fminf((float)window->pixel_width / window->desc.width,
                      (float)window->pixel_height / window->desc.height);
    bool whole = window->shown.scaling == WINDOW_INTEGER ||
                 (window->shown.scaling == WINDOW_EXPAND && window->desc.pixel_art);
    return whole && fit > 1 ? floorf(fit) : fit;
}

// The game's size as the real window would have it.
static Vec2 live_size(const Window *window) {
    Vec2 size = {window->desc.width, window->desc.height};
    if (window->shown.scaling != WINDOW_EXPAND) return size;
    float scale = magnification(window), slack = window->desc.pixel_art ? 0 : 0.5F;
    return (Vec2){CLAMP(floorf(window->pixel_width / scale + slack), size.x, WINDOW_MAX_SIZE),
                  CLAMP(floorf(window->pixel_height / scale + slack), size.y, WINDOW_MAX_SIZE)};
}

void window_reserve_bottom(Window *window, float points) { window->reserved = points; }

// A game that a tool holds still, perhaps in its past, has not followed the window's shape.
static Vec2 shown_size(const Window *window) {
    if (window->reserved == 0) return live_size(window);
    return (Vec2){window->state->width, window->state->height};
}

WindowLayout window_layout(const Window *window) {
    WindowLayout layout = {window->pixel_width, window->pixel_height,
                           .density = window->pixel_width / window->points.x};
    Vec2 size = shown_size(window);
    float room = fmaxf(layout.height - roundf(window->reserved * layout.density), 1);
    float scale = magnification(window);
    if (window->reserved > 0) scale = fminf(scale, fminf(layout.width / size.x, room / size.y));
    float width = CLAMP(roundf(size.x * scale), 1, layout.width);
    float height = CLAMP(roundf(size.y * scale), 1, room);
    layout.picture =
        (Rect){floorf((layout.width - width) / 2), floorf((room - height) / 2), width, height};
    return layout;
}

Vec2 window_to_game(const Window *window, Vec2 point) {
    WindowLayout layout = window_layout(window);
    Vec2 size = shown_size(window);
    return (Vec2){(point.x * layout.density - layout.picture.x) * size.x / layout.picture.width,
                  (point.y * layout.density - layout.picture.y) * size.y / layout.picture.height};
}

Vec2 window_from_game(const Window *window, Vec2 point) {
    WindowLayout layout = window_layout(window);
    Vec2 size = shown_size(window);
    return (Vec2){(point.x * layout.picture.width / size.x + layout.picture.x) / layout.density,
                  (point.y * layout.picture.height / size.y + layout.picture.y) / layout.density};
}

void window_place_candidates(const Window *window, Rect area, Rect *told) {
    Vec2 corners[] = {{area.x, area.y}, {area.x + area.width, area.y + area.height}};
    for (int i = 0; i < 2; i++) {
        Vec2 point = window_from_game(window, corners[i]);
        corners[i] = vec2_scale((Vec2){fminf(fmaxf(point.x, 0), window->points.x),
                                       fminf(fmaxf(point.y, 0), window->points.y)},
                                window->scale);
    }
    Rect now = {corners[0].x, corners[0].y, MAX(corners[1].x - corners[0].x, 1),
                MAX(corners[1].y - corners[0].y, 1)};
    if (now.x == told->x && now.y == told->y && now.width == told->width &&
        now.height == told->height)
        return;
    *told = now;
    SDL_SetTextInputRect(&(SDL_Rect){(int)now.x, (int)now.y, (int)now.width, (int)now.height});
}

WindowState window_live_state(const Window *window) {
    WindowState state = *window->state;
    state.focused = window->focused;
    state.fullscreen = window->fullscreen;
    return state;
}

// An entry is the width and the height, 16 bits each, and a byte of flags.
void window_sample(Window *window, TickRecord *record) {
    Vec2 size = live_size(window);
    int width = (int)size.x, height = (int)size.y;
    const WindowState *state = window->state;
    if (width == state->width && height == state->height && window->focused == state->focused &&
        window->fullscreen == state->fullscreen && !window->gl_reset)
        return;
    uint8_t entry[] = {width & 0xFF, width >> 8, height & 0xFF, height >> 8,
                       window->focused * FLAG_FOCUSED | window->fullscreen * FLAG_FULLSCREEN |
                           window->gl_reset * FLAG_GL_RESET};
    record_add(record, RECORD_WINDOW, (Bytes){entry, sizeof entry});
    window->gl_reset = false;
}

void window_apply(WindowState *state, const TickRecord *record, EventQueue *events) {
    Reader entries = record_reader(record);
    for (Bytes entry; record_next(&entries, RECORD_WINDOW, &entry);) {
        Reader reader = reader_of(entry);
        int width = reader_u16(&reader), height = reader_u16(&reader), flags = reader_u8(&reader);
        if (reader.failed || MIN(width, height) < 1 || MAX(width, height) > WINDOW_MAX_SIZE)
            continue;
        bool focused = flags & FLAG_FOCUSED;
        if (width != state->width || height != state->height)
            events_push(events, "resize", 0, 2,
                        (EventValue[]){event_integer(width), event_integer(height)});
        if (focused != state->focused)
            events_push(events, "focus", 0, 1, (EventValue[]){event_flag(focused)});
        if (flags & FLAG_GL_RESET) events_push(events, "canvas_lost", 0, 0, NULL);
        *state = (WindowState){width, height, focused, flags & FLAG_FULLSCREEN, state->settings};
    }
}

// Window systems want valid UTF-8, and a terminal may echo a title's control characters.
void window_settings_set_title(WindowSettings *settings, const char *title) {
    Buffer clean = {0};
    size_t most = sizeof settings->title - 4; // Room for one more character.
    for (const char *at = title, *end = title + strlen(title); at < end && clean.size < most;) {
        uint32_t character = utf8_next(&at, end);
        bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);
        utf8_append(&clean, control ? ' ' : character);
    }
    SDL_strlcpy(settings->title, buffer_text(&clean), sizeof settings->title);
    buffer_free(&clean);
}

void window_follow(Window *window) {
    const WindowSettings *wanted = &window->state->settings, *shown = &window->shown;
    if (window->desc.headless) {
        window_set_size(window, MAX(wanted->width, wanted->min_width),
                        MAX(wanted->height, wanted->min_height));
        window->fullscreen = wanted->fullscreen;
    } else if (!display_is_lost()) {
        fit_to_screen(window, false);
        if (strcmp(wanted->title, shown->title) != 0)
            SDL_SetWindowTitle(window->sdl, wanted->title);
        if (wanted->vsync != shown->vsync) SDL_GL_SetSwapInterval(wanted->vsync);
        if (wanted->cursor_visible != shown->cursor_visible ||
            wanted->cursor_calls != shown->cursor_calls)
            SDL_ShowCursor(wanted->cursor_visible);
        if (wanted->min_width != shown->min_width || wanted->min_height != shown->min_height)
            SDL_SetWindowMinimumSize(window->sdl, MAX((int)(wanted->min_width * window->scale), 1),
                                     MAX((int)(wanted->min_height * window->scale), 1));
        if (wanted->display_calls != shown->display_calls && wanted->display_calls > 0)
            displays_move_window(window->sdl, wanted->display);
    }
    window->shown = *wanted;
}

void window_set_icon(Window *window, uint8_t *rgba, int width, int height) {
    if (window->desc.headless) return;
    SDL_Surface *icon = SDL_CreateRGBSurfaceWithFormatFrom(rgba, width, height, 32, width * 4,
                                                           SDL_PIXELFORMAT_RGBA32);
    SDL_SetWindowIcon(window->sdl, icon);
    SDL_FreeSurface(icon);
}

void window_set_fullscreen(Window *window, bool fullscreen) {
    if (fullscreen == window->fullscreen || display_is_lost()) return;
    if (window->manager_chose)
        SDL_SetWindowFullscreen(window->sdl,
                                window->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    window->manager_chose = false;
    if (!window->desc.headless &&
        SDL_SetWindowFullscreen(window->sdl, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) != 0) {
        LOG(window->log, LOG_WARN, "window", "cannot change fullscreen: %s", SDL_GetError());
        return;
    }
    window->fullscreen = fullscreen;
    measure(window);
}

void window_set_size(Window *window, int width, int height) {
    if (window->desc.headless) {
        window->points = (Vec2){width, height};
        window->pixel_width = width;
        window->pixel_height = height;
        return;
    }
    if (display_is_lost()) return;
    window->size_settled = true;
    window->set = (SDL_Point){(int)(width * window->scale), (int)(height * window->scale)};
    SDL_SetWindowSize(window->sdl, window->set.x, window->set.y);
    measure(window);
}

void window_list_displays(const Window *window, Buffer *out) {
    if (!display_is_lost()) displays_list(window->desc.headless ? NULL : window->sdl, out);
}

bool window_open_gl(Window *window, Error *err) {
    if (window->context) return true;
    if (!window->sdl) return open_window(window, "Ghost", err);
    ask_for_gl(window->es);
    // A driver that is still being reset refuses for a moment.
    for (int tries = 0; tries < RESTART_TRIES; tries++, SDL_Delay(RESTART_PAUSE_MS))
        if (create_context(window)) return true;
    return error_set(err, "cannot restart OpenGL: %s", SDL_GetError());
}

void window_close_gl(Window *window) {
    if (window->context && !display_is_lost()) SDL_GL_DeleteContext(window->context);
    window->context = NULL;
}

void window_note_gl_reset(Window *window) { window->gl_reset = true; }
bool window_gl_is_es(const Window *window) { return window->es; }

void *window_gl_function(const Window *window, const char *name) {
    return window->context ? SDL_GL_GetProcAddress(name) : NULL;
}

void window_present(Window *window) {
    if (!display_is_lost()) SDL_GL_SwapWindow(window->sdl);
}
