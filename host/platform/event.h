// Events from the desktop and from devices, as plain data. Only event.c sees SDL's own.
#pragma once

#include "core/base.h"
#include "core/geometry.h"

typedef enum {
    OS_EVENT_OTHER,
    OS_EVENT_CLOSE, // The user wants to close the window.
    OS_EVENT_FOCUS,
    OS_EVENT_VISIBILITY,
    OS_EVENT_WINDOW, // Any other change: it may have been resized, or need drawing.
    OS_EVENT_KEY,
    OS_EVENT_KEYBOARD_LAYOUT,
    OS_EVENT_TEXT,
    OS_EVENT_COMPOSING, // An input method's text so far. `code` characters are before its caret.
    OS_EVENT_POINTER,
    OS_EVENT_MOUSE_BUTTON,
    OS_EVENT_WHEEL,
    OS_EVENT_FINGER, // It lands or lifts.
    OS_EVENT_FINGER_MOTION,
    OS_EVENT_PAD_BUTTON,
    OS_EVENT_PAD_AXIS,
    OS_EVENT_PADS, // One was plugged in or out.
    OS_EVENT_SOUND_CARD,
} OsEventKind;

typedef struct {
    OsEventKind kind;
    bool on; // Pressed, focused, visible or plugged in.
    // A key's position, as an SDL scancode; a mouse button, from 0 for the left; or a pad's button
    // or axis.
    int code;
    // For shortcuts: the scancode that a US keyboard has for this key's letter or function. A
    // letter that such a keyboard lacks counts as the one in its place. It is 0 for digits and
    // punctuation.
    int label;
    bool repeat, shift, control, alt;
    Vec2 point;       // The pointer, in the window's points; or the wheel's notches, right and up.
    int64_t finger;   // Its `point` is in fractions of the window until window_poll has seen it.
    bool from_finger; // A mouse event that the system made of a touch.
    int32_t pad;
    float value;    // Of an axis, from -1 to 1.
    char text[256]; // UTF-8.
} OsEvent;

// Takes the next event. False if none is left. `queued_only` asks the system for no more.
bool os_poll_event(OsEvent *event, bool queued_only);

static inline bool os_event_is_key_press(const OsEvent *event) {
    return event->kind == OS_EVENT_KEY && event->on;
}
