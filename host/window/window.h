// The window, its OpenGL context, and where the game's picture lies in it. A headless one has
// neither until window_open_gl, and then needs no display.
#pragma once

#include "core/buffer.h"
#include "core/geometry.h"
#include "log/log.h"
#include "platform/event.h"
#include "tick/events.h"
#include "tick/record.h"

#define WINDOW_MAX_SIZE 8192 // Of the game's width and height.

typedef struct Window Window;

typedef enum {
    WINDOW_LETTERBOX, // As large as fits, with bars.
    WINDOW_INTEGER,   // The largest whole multiple that fits, with bars.
    WINDOW_EXPAND,    // No bars: the game's width or height grows to the window's shape.
} WindowScaling;

extern const char *const window_scaling_names[]; // By value, then NULL.

typedef struct {
    const char *title; // NULL: "Ghost".
    const char *id;    // The window's class, by which a desktop groups windows. May be NULL.
    int width, height; // The game's size. 0: 800 by 600.
    WindowScaling scaling;
    bool pixel_art; // Draw at the game's size, and enlarge the result without blur.
    bool headless;
    bool fullscreen;
    bool no_vsync;
} WindowDesc;

// What scripts have set.
typedef struct {
    char title[516];
    WindowScaling scaling;
    bool vsync, cursor_visible;
    uint32_t cursor_calls; // A new cursor shape shows the cursor, so a repeated call counts too.
    int min_width, min_height;
    int display;            // From 0.
    uint32_t display_calls; // The player moves the window too, so a repeated call counts.
    // Only a headless window follows these. A real one is asked once, as the player changes it too.
    int width, height;
    bool fullscreen;
} WindowSettings;

// The simulation's part of the window: what scripts can read of it, and their settings.
typedef struct {
    int width, height; // The game's size.
    bool focused, fullscreen;
    WindowSettings settings;
} WindowState;

// The window as it is now, in its own pixels, of which a high-DPI display has several to a point.
typedef struct {
    int width, height;
    Rect picture;  // Where the game is shown. Whole numbers.
    float density; // Pixels to a point.
} WindowLayout;

static inline Vec2 window_layout_points(WindowLayout layout) {
    return (Vec2){(float)layout.width / layout.density, (float)layout.height / layout.density};
}

// Fails if there is no display, unless headless. GHOST_GL=es in the environment asks for GLES.
Window *window_create(const WindowDesc *desc, const Log *log, Error *err);
void window_destroy(Window *window);

// Takes the next OS event, notes what it says of the window, and hands it on. False: none is left.
bool window_poll(Window *window, OsEvent *event);
// Sleeps until an OS event comes or the time is up.
void window_wait(Window *window, double seconds);
// Calls `frame` if the system has kept the thread inside one of those two, and else does nothing.
void window_nest_frame(Window *window, void (*frame)(void *context), void *context);
// For a long wait within a frame: answers the desktop, and leaves events queued for the next frame.
// True if the window is being closed.
bool window_keep_answering(Window *window);
// By the player, or because the display has gone.
bool window_close_requested(const Window *window);
bool window_minimized(const Window *window);
// Changes whenever the window may have lost its picture.
uint32_t window_damage(const Window *window);
bool window_is_headless(const Window *window);
bool window_is_pixel_art(const Window *window);
WindowLayout window_layout(const Window *window);
// Keeps so many points free for a tool, and fits the picture above them. The game's size stays.
void window_reserve_bottom(Window *window, float points);
// Between the coordinates of mouse events and the game's.
Vec2 window_to_game(const Window *window, Vec2 point);
Vec2 window_from_game(const Window *window, Vec2 point);
// Has an input method show its candidates beside an area of the game. `told` is what the system
// was last told, which saves telling it again.
void window_place_candidates(const Window *window, Rect area, Rect *told);

WindowState window_opening_state(const Window *window); // As the desc gave it.
// Makes the window read this state from now on, in place of its opening one.
void window_attach(Window *window, const WindowState *state);
WindowState window_state(const Window *window);
// The same, but with the focus and fullscreen of the real window, which a match does not record.
WindowState window_live_state(const Window *window);
// Applies each of the state's settings that has changed since the last call.
void window_follow(Window *window);
// Adds a RECORD_WINDOW entry if the real window differs from the state.
void window_sample(Window *window, TickRecord *record);
// Updates a state from a record, and queues "resize", "focus" and "canvas_lost" for what changed.
void window_apply(WindowState *state, const TickRecord *record, EventQueue *events);
// Cuts a long title, and replaces control characters and invalid UTF-8.
void window_settings_set_title(WindowSettings *settings, const char *title);

void window_set_icon(Window *window, uint8_t *rgba, int width, int height);
void window_set_fullscreen(Window *window, bool fullscreen);
void window_set_size(Window *window, int width, int height); // In points.

// Appends each display: its name (sized), then as varints its width and height in points, its
// refresh rate and whether the window is on it.
void window_list_displays(const Window *window, Buffer *out);

// For the renderer. Opening makes the context current, and does nothing if it is open.
bool window_open_gl(Window *window, Error *err);
void window_close_gl(Window *window);
// Notes that the driver has reset the context, for the next record.
void window_note_gl_reset(Window *window);
bool window_gl_is_es(const Window *window);
void *window_gl_function(const Window *window, const char *name);
void window_present(Window *window);
