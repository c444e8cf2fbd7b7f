// Presses are queued as they happen, so none is lost between ticks. Sticks and the pointer are read
// once a tick, and rounded so that a recording stays small.
#include "input/devices.h"

#include "core/text.h"
#include "input/cursor.h"
#include "input/entry.h"
#include "input/pads.h"
#include "window/window.h"

#define MAX_QUEUED 16384 // Bytes. Only a halted game gets there, and it is then resynchronised.

// What fixes the pointer's place for the next sample, so that a click is seen where it was made.
typedef enum { PINNED_BY_NOTHING, PINNED_BY_RELEASE, PINNED_BY_PRESS } PointerPin;

struct InputDevices {
    InputDevicesDesc desc;
    RawInput raw;
    bool pointer_seen;
    PointerPin pin;
    Vec2 pinned_at;
    // Masks of mouse buttons that SDL takes to be down since before the focus went, and of those
    // that have been seen up since. SDL will not report their next press.
    uint32_t stuck, unstuck;
    Pads pads;
    Fingers fingers;
    ShownCursor cursor;
    Buffer clipboard; // When headless.

    Buffer queued; // Operations for the next sample.
    bool stale;    // The simulation's state is unknown, and the next sample must restate it.
    bool suspended;
    bool text_entry;
    bool in_shortcut; // X11 types the letter of Ctrl+A too, unless it is a Latin one.
    Rect text_area;   // As the system was last told.
    // What the simulation has been told.
    int8_t told_axes[INPUT_PLAYERS][PAD_AXES];
    int32_t told_pointer[2];
};

InputDevices *input_devices_create(const InputDevicesDesc *desc, Error *err) {
    InputDevices *devices = calloc(1, sizeof *devices);
    if (devices)
        *devices = (InputDevices){
            .desc = *desc, .stale = true, .fingers = {desc->controls, desc->window, desc->touch}};
    if (devices && buffer_extend(&devices->queued, MAX_QUEUED)) {
        buffer_clear(&devices->queued);
        return devices;
    }
    free(devices);
    error_out_of_memory(err);
    return NULL;
}

static bool has_video(const InputDevices *devices) {
    return !devices->desc.headless && SDL_WasInit(SDL_INIT_VIDEO);
}

void input_devices_destroy(InputDevices *devices) {
    if (!devices) return;
    if (has_video(devices)) cursor_show(&devices->cursor, (Cursor){0}, NULL);
    pads_stop(&devices->pads);
    buffer_free(&devices->queued);
    buffer_free(&devices->clipboard);
    free(devices);
}

// Writing operations

static void put_control(Buffer *out, InputOp op, int control) {
    buffer_u8(out, (uint8_t)op);
    buffer_varint(out, (uint64_t)control);
}

static void put_pads(InputDevices *devices) {
    buffer_u8(&devices->queued, OP_PADS);
    for (int i = 0; i < INPUT_PLAYERS; i++) {
        const InputPad *pad = &devices->raw.pads[i].pad;
        buffer_u8(&devices->queued, pad->connected ? (uint8_t)(1 + pad->style) : 0);
        if (pad->connected)
            buffer_sized(&devices->queued, text_bytes(pad->name));
        else
            memset(devices->told_axes[i], 0, sizeof devices->told_axes[i]);
    }
}

// Key caps show capitals. This covers the Latin-1, Greek and Cyrillic layouts.
static uint32_t capital(uint32_t c) {
    bool small = (c >= 'a' && c <= 'z') || (c >= 0xE0 && c <= 0xFE && c != 0xF7) ||
                 (c >= 0x3B1 && c <= 0x3C9 && c != 0x3C2) || (c >= 0x430 && c <= 0x44F);
    return small ? c - 0x20 : c;
}

// Only the keys that print something else than a US keyboard's do.
static void put_key_labels(Buffer *out) {
    buffer_u8(out, OP_US_LAYOUT);
    for (int key = 1; key < SOURCE_MOUSE; key++) {
        InputSource source = {.code = (uint16_t)key};
        SDL_Keycode symbol = SDL_GetKeyFromScancode((SDL_Scancode)key);
        if (symbol <= ' ' || symbol == SDLK_DELETE || symbol > 0xFFFF) continue;
        uint32_t shown = capital((uint32_t)symbol);
        SourceText usual = source_label(source, PAD_XBOX);
        if ((uint8_t)usual.text[0] == shown && !usual.text[1]) continue;
        put_control(out, OP_KEY_LABEL, key);
        buffer_varint(out, shown < 0x80 ? 1 : shown < 0x800 ? 2 : 3);
        utf8_append(out, shown);
    }
}

static void put_held(InputDevices *devices) {
    for (int code = 1; code < SOURCE_MOUSE_END; code++)
        if (devices->raw.down[code]) put_control(&devices->queued, OP_HELD, code);
    for (int player = 1; player <= INPUT_PLAYERS; player++)
        for (int button = 0; button < PAD_BUTTONS; button++)
            if (devices->raw.pads[player - 1].buttons[button])
                put_control(&devices->queued, OP_HELD, source_control(SOURCE_PAD + button, player));
}

static void restate(InputDevices *devices) {
    buffer_clear(&devices->queued);
    buffer_u8(&devices->queued, OP_RELEASE_ALL);
    memset(devices->told_axes, 0, sizeof devices->told_axes);
    memset(devices->told_pointer, 0, sizeof devices->told_pointer);
    fingers_forget(&devices->fingers);
    put_pads(devices);
    if (has_video(devices)) put_key_labels(&devices->queued);
    if (!devices->suspended) put_held(devices);
    if (devices->fingers.shown) buffer_u8(&devices->queued, OP_USES_TOUCH);
    devices->stale = false;
}

static int control_of_axis(int player, int axis, bool positive) {
    int code = axis < PAD_STICK_AXES ? SOURCE_STICK + 2 * axis + positive
                                     : SOURCE_TRIGGER + axis - PAD_STICK_AXES;
    return source_control(code, player);
}

static void put_axes(InputDevices *devices, bool restating) {
    for (int i = 0; i < INPUT_PLAYERS; i++) {
        for (int axis = 0; axis < PAD_AXES; axis++) {
            int8_t steps = (int8_t)lroundf(devices->raw.pads[i].axes[axis] * AXIS_STEPS);
            int8_t *told = &devices->told_axes[i][axis];
            // A stick at rest trembles by a step, which is not worth recording.
            bool at_an_end = steps == 0 || abs(steps) == AXIS_STEPS;
            if (abs(steps - *told) < (at_an_end ? 1 : 2)) continue;
            buffer_u8(&devices->queued, (uint8_t)(OP_AXIS + i * PAD_AXES + axis));
            buffer_u8(&devices->queued, (uint8_t)steps);
            if (restating)
                put_control(&devices->queued, OP_HELD, control_of_axis(i + 1, axis, steps > 0));
            *told = steps;
        }
    }
}

static void put_pointer(InputDevices *devices, bool restating) {
    const Window *window = devices->desc.window;
    Vec2 point = devices->pin ? devices->pinned_at : devices->raw.pointer;
    if (window) point = window_to_game(window, point);
    int32_t steps[2] = {entry_pointer_steps(point.x), entry_pointer_steps(point.y)};
    if (!restating && memcmp(steps, devices->told_pointer, sizeof steps) == 0) return;
    buffer_u8(&devices->queued, OP_POINTER);
    for (int i = 0; i < 2; i++) {
        entry_put_signed(&devices->queued, steps[i] - devices->told_pointer[i]);
        devices->told_pointer[i] = steps[i];
    }
}

// Events

static bool telling(const InputDevices *devices) { return !devices->suspended && !devices->stale; }

static void set_button(InputDevices *devices, bool *state, int control, bool down) {
    if (*state == down) return;
    *state = down;
    if (telling(devices)) put_control(&devices->queued, down ? OP_DOWN : OP_UP, control);
}

static void point_at(InputDevices *devices, Vec2 point) {
    devices->raw.pointer = point;
    devices->pointer_seen = true;
}

static void handle_key(InputDevices *devices, const OsEvent *key) {
    devices->in_shortcut = key->on && key->control && !key->alt && key->code < SDL_SCANCODE_LCTRL;
    if (key->code > 0 && key->code < SOURCE_MOUSE)
        set_button(devices, &devices->raw.down[key->code], key->code, key->on);
}

static void handle_finger(InputDevices *devices, const OsEvent *event) {
    if (telling(devices)) fingers_handle(&devices->fingers, event, &devices->queued);
}

// The mouse that the system makes of a finger is dropped, as the simulation makes its own.
static bool divert_mouse(InputDevices *devices, const OsEvent *mouse) {
    bool moves = mouse->kind == OS_EVENT_POINTER;
    if (mouse->from_finger) return true;
    if (!devices->desc.touch || (!moves && mouse->code != 0)) return false;
    handle_finger(devices, &(OsEvent){moves ? OS_EVENT_FINGER_MOTION : OS_EVENT_FINGER, mouse->on,
                                      .point = mouse->point, .finger = INT64_MIN});
    return true;
}

static void handle_mouse_button(InputDevices *devices, const OsEvent *button) {
    int code = SOURCE_MOUSE + button->code;
    point_at(devices, button->point);
    if (code < SOURCE_MOUSE || code >= SOURCE_WHEEL) return;
    devices->stuck &= ~(1u << button->code);
    PointerPin pin = button->on ? PINNED_BY_PRESS : PINNED_BY_RELEASE;
    if (pin > devices->pin && telling(devices)) {
        devices->pin = pin;
        devices->pinned_at = button->point;
    }
    set_button(devices, &devices->raw.down[code], code, button->on);
}

// SDL lets go of the keys itself. The release of a mouse button may go to another window.
static void handle_lost_focus(InputDevices *devices) {
    devices->unstuck = 0;
    for (int code = SOURCE_MOUSE; code < SOURCE_WHEEL; code++) {
        if (devices->raw.down[code]) devices->stuck |= 1u << (code - SOURCE_MOUSE);
        set_button(devices, &devices->raw.down[code], code, false);
    }
    for (int player = 1; player <= INPUT_PLAYERS; player++)
        for (int button = 0; button < PAD_BUTTONS; button++)
            set_button(devices, &devices->raw.pads[player - 1].buttons[button],
                       source_control(SOURCE_PAD + button, player), false);
}

static void press_stuck_buttons(InputDevices *devices) {
    uint32_t down = SDL_GetGlobalMouseState(NULL, NULL);
    devices->unstuck |= devices->stuck & ~down;
    if (!SDL_GetKeyboardFocus() || !SDL_GetMouseFocus()) return;
    for (int button = 0; button < SOURCE_WHEEL - SOURCE_MOUSE; button++)
        if (devices->stuck & devices->unstuck & down & 1u << button)
            handle_mouse_button(devices, &(OsEvent){OS_EVENT_MOUSE_BUTTON, true, button,
                                                    .point = devices->raw.pointer});
}

static void handle_wheel(InputDevices *devices, Vec2 notches) {
    if (!telling(devices) || (notches.x == 0 && notches.y == 0)) return;
    buffer_u8(&devices->queued, OP_WHEEL);
    entry_put_signed(&devices->queued, (int32_t)notches.x);
    entry_put_signed(&devices->queued, (int32_t)notches.y);
}

static void handle_text(InputDevices *devices, const OsEvent *event) {
    if (!telling(devices) || !devices->text_entry) return;
    bool typed = event->kind == OS_EVENT_TEXT;
    if (typed && devices->in_shortcut) return;
    buffer_u8(&devices->queued, typed ? OP_TEXT : OP_COMPOSING);
    buffer_sized(&devices->queued, text_bytes(event->text));
    if (!typed) buffer_varint(&devices->queued, (uint32_t)event->code);
}

static void handle_pad_button(InputDevices *devices, const OsEvent *event) {
    int player = pads_player(&devices->pads, event->pad);
    if (!player || event->code >= PAD_BUTTONS) return;
    set_button(devices, &devices->raw.pads[player - 1].buttons[event->code],
               source_control(SOURCE_PAD + event->code, player), event->on);
}

static void handle_pad_axis(InputDevices *devices, const OsEvent *event) {
    int player = pads_player(&devices->pads, event->pad);
    if (!player || event->code >= PAD_AXES) return;
    devices->raw.pads[player - 1].axes[event->code] = event->value;
}

// Two steps, so that a pad which takes another's slot is seen to.
static void review_pads(InputDevices *devices) {
    if (pads_drop_missing(&devices->pads, devices->raw.pads, devices->desc.log)) put_pads(devices);
    if (pads_seat_new(&devices->pads, devices->raw.pads, devices->desc.log)) put_pads(devices);
}

void input_devices_handle(InputDevices *devices, const OsEvent *event) {
    if (devices->desc.headless) return;
    if (devices->queued.size > MAX_QUEUED) {
        buffer_clear(&devices->queued);
        devices->stale = true;
    }
    if (event->kind == OS_EVENT_POINTER || event->kind == OS_EVENT_MOUSE_BUTTON)
        if (divert_mouse(devices, event)) return;
    if (event->on && (event->kind == OS_EVENT_KEY || event->kind == OS_EVENT_PAD_BUTTON))
        devices->fingers.shown = false;
    switch (event->kind) {
    case OS_EVENT_FINGER:
    case OS_EVENT_FINGER_MOTION: handle_finger(devices, event); break;
    case OS_EVENT_KEY: handle_key(devices, event); break;
    case OS_EVENT_KEYBOARD_LAYOUT:
        if (has_video(devices)) put_key_labels(&devices->queued);
        break;
    case OS_EVENT_TEXT:
    case OS_EVENT_COMPOSING: handle_text(devices, event); break;
    case OS_EVENT_POINTER: point_at(devices, event->point); break;
    case OS_EVENT_MOUSE_BUTTON: handle_mouse_button(devices, event); break;
    case OS_EVENT_WHEEL: handle_wheel(devices, event->point); break;
    case OS_EVENT_PAD_BUTTON: handle_pad_button(devices, event); break;
    case OS_EVENT_PAD_AXIS: handle_pad_axis(devices, event); break;
    case OS_EVENT_FOCUS:
        if (!event->on) handle_lost_focus(devices);
        break;
    case OS_EVENT_PADS: review_pads(devices); break;
    default: break;
    }
}

void input_devices_find_pads(InputDevices *devices) {
    pads_look(&devices->pads);
    if (devices->desc.headless || devices->pads.tried) return;
    pads_start(&devices->pads, devices->desc.log);
    review_pads(devices);
}

// Sampling

// An input method would swallow a game's keys, so it runs only while text is wanted.
static void show_state(InputDevices *devices, Cursor cursor, bool typing) {
    if (!has_video(devices)) return;
    cursor_show(&devices->cursor, cursor, devices->desc.assets);
    if (typing == (bool)SDL_IsTextInputActive()) return;
    if (typing)
        SDL_StartTextInput();
    else
        SDL_StopTextInput();
}

void input_devices_sample(InputDevices *devices, const Input *input, TickRecord *record) {
    if (devices->desc.headless) return;
    bool restating = devices->stale || devices->queued.failed;
    if (restating) restate(devices);
    devices->text_entry = input_text_entry(input);
    if (!devices->suspended) {
        show_state(devices, input_cursor(input), devices->text_entry);
        if (devices->text_entry && has_video(devices) && devices->desc.window)
            window_place_candidates(devices->desc.window, input_text_area(input),
                                    &devices->text_area);
        else
            devices->text_area = (Rect){0};
        if (devices->stuck && has_video(devices)) press_stuck_buttons(devices);
        put_axes(devices, restating);
        if (devices->pointer_seen) put_pointer(devices, restating);
        fingers_sample(&devices->fingers, &devices->queued);
    }
    devices->pin = PINNED_BY_NOTHING;
    if (devices->queued.failed) return;
    if (devices->queued.size) record_add(record, RECORD_INPUT, buffer_bytes(&devices->queued));
    buffer_clear(&devices->queued);
}

void input_devices_resync(InputDevices *devices) {
    devices->stale = true;
    pads_rumble(&devices->pads, 0, 0, 0, 0);
}

void input_devices_suspend(InputDevices *devices, bool suspended) {
    if (suspended == devices->suspended) return;
    devices->suspended = suspended;
    input_devices_resync(devices);
    if (suspended) show_state(devices, (Cursor){0}, true);
}

const Fingers *input_devices_fingers(const InputDevices *devices) { return &devices->fingers; }
const RawInput *input_devices_raw(const InputDevices *devices) { return &devices->raw; }

// What leaves the game

void input_devices_rumble(InputDevices *devices, int player, float low, float high, float seconds) {
    pads_rumble(&devices->pads, player, low, high, seconds);
}

bool input_devices_add_mappings(InputDevices *devices, const char *file_name, Bytes bytes,
                                int *count, Error *err) {
    input_devices_find_pads(devices);
    bool ok = pads_add_mappings(&devices->pads, file_name, bytes, count, err);
    review_pads(devices);
    return ok;
}

void input_devices_clipboard(const InputDevices *devices, Buffer *out) {
    char *shared = has_video(devices) ? SDL_GetClipboardText() : NULL;
    Bytes text = text_bytes(shared ? shared : buffer_text(&devices->clipboard));
    buffer_append(out, text.data, utf8_start(text, INPUT_MAX_CLIPBOARD));
    SDL_free(shared);
}

bool input_devices_set_clipboard(InputDevices *devices, const char *text, Error *err) {
    if (has_video(devices))
        return SDL_SetClipboardText(text) == 0 || error_set(err, "%s", SDL_GetError());
    buffer_clear(&devices->clipboard);
    buffer_append_text(&devices->clipboard, text);
    return !devices->clipboard.failed || error_out_of_memory(err);
}
