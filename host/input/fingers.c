#include "input/fingers.h"

#include "core/text.h"
#include "input/entry.h"
#include "window/window.h"

#define REACH 1.4f        // Of a control, in its radii.
#define STICK_TRAVEL 0.7f // The part of its radius at which a direction is full.
#define STICK_REST 0.2f   // A direction below this is 0.
#define STICK_STEPS 16

static TouchDisc place_of(const Fingers *fingers, int control) {
    WindowLayout layout = window_layout(fingers->window);
    Vec2 pixels = {(float)layout.width, (float)layout.height};
    return touch_controls_place(fingers->controls, control, vec2_scale(pixels, 1 / layout.density));
}

static int control_at(const Fingers *fingers, Vec2 point) {
    int found = -1;
    float nearest = REACH;
    for (int i = 0; fingers->shown && fingers->controls && i < TOUCH_MAX_CONTROLS; i++) {
        TouchDisc disc = place_of(fingers, i);
        float distance = vec2_length(vec2_sub(point, disc.center));
        if (distance >= nearest * disc.radius) continue;
        nearest = distance / disc.radius;
        found = i;
    }
    return found;
}

static void push_stick(const Fingers *fingers, Vec2 point, float *levels) {
    TouchDisc disc = place_of(fingers, 0);
    Vec2 offset = vec2_sub(point, disc.center);
    float full = fmaxf(disc.radius * STICK_TRAVEL, vec2_length(offset));
    const float along[] = {-offset.x / full, offset.x / full, -offset.y / full, offset.y / full};
    for (int i = 0; i < TOUCH_DIRECTIONS; i++)
        levels[i] = along[i] >= STICK_REST ? roundf(along[i] * STICK_STEPS) / STICK_STEPS : 0;
}

// Several controls may drive one action, and the strongest wins.
static void put_action(const Fingers *fingers, const char *action, const float *levels,
                       Buffer *out) {
    float level = 0;
    for (int i = 0; i < TOUCH_MAX_CONTROLS; i++)
        if (touch_control_drives(&fingers->controls->items[i], action))
            level = fmaxf(level, levels[i]);
    buffer_u8(out, OP_SET_ACTION);
    buffer_u8(out, 1);
    buffer_sized(out, text_bytes(action));
    buffer_f32(out, level);
}

static void put_controls(Fingers *fingers, Buffer *out) {
    float levels[TOUCH_MAX_CONTROLS] = {0};
    for (const Finger *one = fingers->fingers; one < fingers->fingers + INPUT_MAX_TOUCHES; one++) {
        if (one->down && one->control == 0) push_stick(fingers, one->point, levels);
        if (one->down && one->control > 0) levels[one->control] = 1;
    }
    for (int i = 0; i < TOUCH_MAX_CONTROLS; i++) {
        if (levels[i] == fingers->levels[i]) continue;
        fingers->levels[i] = levels[i];
        for (const char *const *action = fingers->controls->items[i].actions; *action; action++)
            put_action(fingers, *action, levels, out);
    }
}

static void put_field(Buffer *out, int slot, TouchField field, float value) {
    buffer_u8(out, OP_SET_TOUCH);
    buffer_u8(out, (uint8_t)(slot * TOUCH_FIELDS + field));
    buffer_f32(out, value);
}

static void put_place(Fingers *fingers, int slot, bool landing, Buffer *out) {
    Finger *finger = &fingers->fingers[slot];
    Vec2 point = fingers->window ? window_to_game(fingers->window, finger->point) : finger->point;
    point = (Vec2){(float)entry_pointer_steps(point.x) / POINTER_STEPS,
                   (float)entry_pointer_steps(point.y) / POINTER_STEPS};
    if (landing || point.x != finger->told.x) put_field(out, slot, TOUCH_X, point.x);
    if (landing || point.y != finger->told.y) put_field(out, slot, TOUCH_Y, point.y);
    finger->told = point;
}

// The finger's own slot, or for one that lands the first that is free. -1 if there is none.
static int slot_of(const Fingers *fingers, int64_t id, bool landing) {
    int vacant = -1;
    for (int slot = INPUT_MAX_TOUCHES; slot-- > 0;) {
        if (!fingers->fingers[slot].down) vacant = slot;
        if (fingers->fingers[slot].down && fingers->fingers[slot].id == id) return slot;
    }
    return landing ? vacant : -1;
}

void fingers_handle(Fingers *fingers, const OsEvent *event, Buffer *out) {
    bool moves = event->kind == OS_EVENT_FINGER_MOTION;
    int slot = slot_of(fingers, event->finger, !moves && event->on);
    if (slot < 0) return;
    Finger *finger = &fingers->fingers[slot];
    if (!finger->down)
        *finger = (Finger){true, event->finger, .control = control_at(fingers, event->point),
                           .landed = true};
    finger->point = event->point;
    if (moves) return;
    finger->down = event->on;
    fingers->shown |= event->on;
    put_controls(fingers, out);
    if (finger->control >= 0) {
        if (event->on) buffer_u8(out, OP_USES_TOUCH);
        return;
    }
    put_place(fingers, slot, event->on, out);
    put_field(out, slot, TOUCH_DOWN, event->on);
}

void fingers_sample(Fingers *fingers, Buffer *out) {
    put_controls(fingers, out);
    for (int slot = 0; slot < INPUT_MAX_TOUCHES; slot++) {
        Finger *finger = &fingers->fingers[slot];
        if (finger->down && finger->control < 0 && !finger->landed)
            put_place(fingers, slot, false, out);
        finger->landed = false;
    }
}

void fingers_forget(Fingers *fingers) {
    *fingers = (Fingers){fingers->controls, fingers->window, fingers->shown};
}
