// The real fingers on the screen. One that lands on an on-screen control works it until it lifts,
// and the simulation hears only of that control's actions. Any other is a touch.
#pragma once

#include "input/input.h"
#include "input/touch_controls.h"
#include "platform/event.h"

struct Window;

typedef struct {
    bool down;
    int64_t id;  // The system's.
    int control; // The stick is 0, and a touch -1.
    Vec2 point;  // In the window's points.
    Vec2 told;   // Of a touch: its place in the game, as last recorded.
    bool landed; // Since the last sample, which is to show it where it came down.
} Finger;

// Zero it, and set the first two.
typedef struct {
    const TouchControls *controls; // NULL: touches only.
    const struct Window *window;   // NULL: its points are the game's.
    bool shown;                    // The controls are on the screen.
    Finger fingers[INPUT_MAX_TOUCHES];
    float levels[TOUCH_MAX_CONTROLS]; // As last recorded.
} Fingers;

// Follows a finger, and appends the operations for its landing or lifting.
void fingers_handle(Fingers *fingers, const OsEvent *event, Buffer *out);
// Appends the operations for those that have moved.
void fingers_sample(Fingers *fingers, Buffer *out);
// For when all has been released: those that are down count no more.
void fingers_forget(Fingers *fingers);
