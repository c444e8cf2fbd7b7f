// The state of every control, and the decoding of the entries that change it.
#include "core/checksum.h"
#include "core/text.h"
#include "input/entry.h"
#include "input/state.h"

#include <SDL_scancode.h>

// The gap keeps a stick that rests near the threshold from chattering.
#define DOWN_FROM 0.5f
#define UP_BELOW 0.4f
#define DEFAULT_DEAD_ZONE 0.2f
#define MAX_DEAD_ZONE 0.9f
#define TRIGGER_DEAD_ZONE 0.05f
#define REPEAT_DELAY 0.4      // Seconds.
#define REPEAT_INTERVAL 0.066 // Seconds.
#define MAX_WHEEL 1000.0f     // Notches in a tick.

Input *input_create(Region *region, double tick_rate, Error *err) {
    Input *input = region_alloc(region, 1, sizeof *input);
    if (!input) {
        error_out_of_memory(err);
        return NULL;
    }
    input->now = 1;
    input->repeat_delay = (uint32_t)ceil(REPEAT_DELAY * tick_rate);
    input->repeat_interval = (uint32_t)fmax(1, ceil(REPEAT_INTERVAL * tick_rate));
    input->dead_zone = DEFAULT_DEAD_ZONE;
    input->latest_pad = 1;
    input->capture_action = -1;
    if (input_bind_defaults(input, err)) return input;
    input_destroy(input);
    return NULL;
}

void input_destroy(Input *input) {
    if (!input) return;
    ARRAY_FREE(&input->actions);
    name_map_free(&input->action_places);
    region_free(input);
}

// Controls

static bool would_press(const Control *control, float level) {
    return !control->down && !control->swallowed && level >= DOWN_FROM;
}

static void move(Control *control, float level, uint32_t now) {
    if (control->swallowed) {
        if (level >= UP_BELOW) return;
        control->swallowed = false;
    }
    if (would_press(control, level)) {
        control->down = true;
        control->rose_at = now;
        control->peak = level;
        if (control->fell_at > now) control->fell_at = 0;
    } else if (control->down && level < UP_BELOW) {
        control->down = false;
        control->fell_at = control->rose_at == now ? now + 1 : now;
    }
    control->level = level;
}

static void note_press(Input *input, InputSource source) {
    if (!input->first_pressed.code) input->first_pressed = source;
    bool on_pad = source_is_pad(source);
    input->uses_pad[0] = input->uses_pad[on_pad ? source.pad : 1] = on_pad;
    input->uses_touch = false;
    if (on_pad) input->latest_pad = source.pad;
}

// With no `events`, a capture is not offered the press.
static void set_source(Input *input, InputSource source, float level, EventQueue *events) {
    Control *control = &input->controls[source_control(source.code, source.pad)];
    if (would_press(control, level)) {
        note_press(input, source);
        if (events && input_offer_capture(input, source, events)) {
            control->swallowed = true;
            control->level = 0;
        }
    }
    move(control, level, input->now);
}

static float past_dead_zone(float length, float dead_zone) {
    return CLAMP((length - dead_zone) / (1 - dead_zone), 0.0f, 1.0f);
}

// The dead zone is round, so it takes no angle out of a diagonal.
static void settle_stick(Input *input, int player, int stick, EventQueue *events) {
    const float *axes = &input->axes[player - 1][stick * 2];
    float length = vec2_length((Vec2){axes[0], axes[1]});
    float scaled = past_dead_zone(length, input->dead_zone);
    for (int half = 0; half < 4; half++) {
        float along = half % 2 ? axes[half / 2] : -axes[half / 2];
        float level = along > 0 && scaled > 0 ? fminf(along / length * scaled, 1) : 0;
        InputSource source = {(uint16_t)(SOURCE_STICK + stick * 4 + half), (uint16_t)player};
        set_source(input, source, level, events);
    }
}

static void set_axis(Input *input, int player, int axis, float position, EventQueue *events) {
    input->axes[player - 1][axis] = position;
    if (axis < PAD_STICK_AXES) {
        settle_stick(input, player, axis / 2, events);
        return;
    }
    InputSource source = {(uint16_t)(SOURCE_TRIGGER + axis - PAD_STICK_AXES), (uint16_t)player};
    set_source(input, source, past_dead_zone(position, TRIGGER_DEAD_ZONE), events);
}

static void turn_wheel(Input *input, float right, float up, EventQueue *events) {
    input->wheel.x = CLAMP(input->wheel.x + right, -MAX_WHEEL, MAX_WHEEL);
    input->wheel.y = CLAMP(input->wheel.y + up, -MAX_WHEEL, MAX_WHEEL);
    const bool turned[] = {up > 0, up < 0, right<0, right> 0};
    for (int way = 0; way < 4; way++) {
        if (!turned[way]) continue;
        InputSource source = {.code = (uint16_t)(SOURCE_WHEEL + way)};
        set_source(input, source, 1, events);
        set_source(input, source, 0, events);
    }
}

// Sets any control as its device would: a stick's direction through its axis, the wheel by a notch.
static void set_control(Input *input, InputSource source, float level, EventQueue *events) {
    if (source.code >= SOURCE_TRIGGER) {
        set_axis(input, source.pad, PAD_STICK_AXES + source.code - SOURCE_TRIGGER, level, events);
    } else if (source.code >= SOURCE_STICK) {
        int half = source.code - SOURCE_STICK;
        float sign = half % 2 ? 1.0f : -1.0f;
        bool pushed_other_way = input->axes[source.pad - 1][half / 2] * sign < 0;
        if (level > 0 || !pushed_other_way)
            set_axis(input, source.pad, half / 2, sign * level, events);
    } else if (source.code >= SOURCE_WHEEL && source.code < SOURCE_MOUSE_END) {
        static const Vec2 ways[] = {{0, 1}, {0, -1}, {-1, 0}, {1, 0}};
        Vec2 way = vec2_scale(ways[source.code - SOURCE_WHEEL], level);
        turn_wheel(input, way.x, way.y, events);
    } else {
        set_source(input, source, level, events);
    }
}

static void note_touch(Input *input) {
    input->uses_touch = true;
    input->uses_pad[0] = input->uses_pad[1] = false;
}

// A finger that lands while no other is down works the mouse until it lifts.
static void set_touch(Input *input, int slot, TouchField field, float value, EventQueue *events) {
    TouchSlot *touch = &input->touches[slot];
    bool was_down = touch->contact.down, alone = true;
    for (int i = 0; i < INPUT_MAX_TOUCHES; i++) alone &= !input->touches[i].contact.down;
    input->has_touched = true;
    if (field == TOUCH_DOWN)
        move(&touch->contact, value, input->now);
    else
        *(field == TOUCH_X ? &touch->point.x : &touch->point.y) = value;
    bool down = touch->contact.down;
    if (down && alone) input->mouse_touch = slot + 1;
    if (input->mouse_touch == slot + 1) {
        input->pointer = touch->point;
        // A capture would bind the action to a button that the player does not have.
        if (down && !was_down && input_capturing(input))
            input_offer_capture(input, (InputSource){SOURCE_ESCAPE}, events);
        else if (down != was_down)
            set_source(input, (InputSource){SOURCE_MOUSE}, down, NULL);
        if (!down) input->mouse_touch = 0;
    }
    if (down && !was_down) note_touch(input);
}

static void release_pad(Input *input, int player) {
    memset(input->axes[player - 1], 0, sizeof input->axes[0]);
    for (int i = 0; i < PAD_CONTROLS; i++)
        move(&input->controls[source_control(SOURCE_PAD + i, player)], 0, input->now);
}

static void release_all(Input *input) {
    for (int i = 0; i < SOURCE_PAD; i++) move(&input->controls[i], 0, input->now);
    for (int player = 1; player <= INPUT_PLAYERS; player++) release_pad(input, player);
    ARRAY_EACH (Action, action, &input->actions)
        for (int i = 0; i < INPUT_PLAYERS; i++) move(&action->scripted[i], 0, input->now);
    for (int i = 0; i < INPUT_MAX_TOUCHES; i++) move(&input->touches[i].contact, 0, input->now);
    input->mouse_touch = 0;
    input->composing[0] = '\0';
    memset(input->device_pointer, 0, sizeof input->device_pointer);
}

// Operations. Each returns false if its operands are damaged.

// Copies whole characters while they fit, mending malformed ones. Returns the length.
static size_t copy_text(char *out, size_t capacity, Bytes text) {
    size_t size = 0;
    const char *at = (const char *)text.data;
    for (const char *end = text.size ? at + text.size : at; at < end;) {
        const char *start = at;
        uint32_t character = utf8_next(&at, end);
        Bytes encoded = {(const uint8_t *)start, (size_t)(at - start)};
        if (character == UTF8_REPLACEMENT) encoded = text_bytes("\xEF\xBF\xBD");
        if (character == 0) continue;
        if (size + encoded.size >= capacity) break;
        memcpy(out + size, encoded.data, encoded.size);
        size += encoded.size;
    }
    out[size] = '\0';
    return size;
}

static bool take_float(Reader *reader, float low, float high, float *out) {
    *out = reader_f32(reader);
    return !reader->failed && *out >= low && *out <= high;
}

static bool apply_control(Input *input, InputOp op, Reader *reader, EventQueue *events) {
    InputSource source;
    float level = op == OP_UP ? 0.0f : 1.0f;
    if (!source_of_control(reader_varint(reader), &source) || reader->failed) return false;
    if (op == OP_SET_CONTROL && !take_float(reader, 0, 1, &level)) return false;
    input->has_typed |= source_types(source) && source.code != SOURCE_SPACE;
    if (op != OP_HELD) {
        set_control(input, source, level, events);
        return true;
    }
    Control *control = &input->controls[source_control(source.code, source.pad)];
    if (source.code < SOURCE_STICK) move(control, 1, input->now);
    if (!control->down) return true;
    control->rose_at = input->now - 1;
    control->fell_at = 0;
    return true;
}

static bool apply_pointer(Input *input, Reader *reader) {
    int64_t moved[2], limit = (int64_t)POINTER_LIMIT * POINTER_STEPS;
    for (int i = 0; i < 2; i++)
        moved[i] = (int64_t)input->device_pointer[i] + entry_take_signed(reader);
    if (reader->failed) return false;
    for (int i = 0; i < 2; i++) input->device_pointer[i] = (int32_t)CLAMP(moved[i], -limit, limit);
    input->pointer.x = (float)input->device_pointer[0] / POINTER_STEPS;
    input->pointer.y = (float)input->device_pointer[1] / POINTER_STEPS;
    return true;
}

static bool apply_set_pointer(Input *input, Reader *reader) {
    float position;
    uint8_t axis = reader_u8(reader);
    if (axis > 1 || !take_float(reader, -POINTER_LIMIT, POINTER_LIMIT, &position)) return false;
    *(axis ? &input->pointer.y : &input->pointer.x) = position;
    return true;
}

static bool apply_touch(Input *input, Reader *reader, EventQueue *events) {
    float value;
    int index = reader_u8(reader), field = index % TOUCH_FIELDS;
    float high = field == TOUCH_DOWN ? 1 : POINTER_LIMIT, low = field == TOUCH_DOWN ? 0 : -high;
    if (index >= INPUT_MAX_TOUCHES * TOUCH_FIELDS || !take_float(reader, low, high, &value))
        return false;
    set_touch(input, index / TOUCH_FIELDS, (TouchField)field, value, events);
    return true;
}

static bool apply_wheel(Input *input, Reader *reader, EventQueue *events) {
    int32_t right = entry_take_signed(reader), up = entry_take_signed(reader);
    if (!reader->failed) turn_wheel(input, (float)right, (float)up, events);
    return !reader->failed;
}

static bool apply_text(Input *input, Reader *reader) {
    size_t used = input->text_size;
    input->has_typed = true;
    input->text_size +=
        copy_text(input->text + used, sizeof input->text - used, reader_sized(reader));
    return !reader->failed;
}

static bool apply_composing(Input *input, Reader *reader) {
    Bytes kept = {(const uint8_t *)input->composing,
                  copy_text(input->composing, sizeof input->composing, reader_sized(reader))};
    input->has_typed |= kept.size > 0;
    input->composing_caret = 0;
    for (uint64_t left = reader_varint(reader); left > 0 && input->composing_caret < kept.size;
         left--)
        input->composing_caret = utf8_after(kept, input->composing_caret);
    return !reader->failed;
}

static bool apply_pads(Input *input, Reader *reader, EventQueue *events) {
    for (int player = 1; player <= INPUT_PLAYERS; player++) {
        InputPad pad = {0}, *former = &input->pads[player - 1];
        uint8_t kind = reader_u8(reader);
        if (kind) {
            pad = (InputPad){.connected = true, .style = (PadStyle)(kind - 1)};
            copy_text(pad.name, sizeof pad.name, reader_sized(reader));
        }
        if (reader->failed || kind > PAD_STYLES) return false;
        if (pad.connected != former->connected) {
            const char *name = pad.connected ? "pad_connected" : "pad_disconnected";
            events_push(events, name, 0, 1, (EventValue[]){event_integer(player)});
            if (!pad.connected) release_pad(input, player);
        }
        *former = pad;
    }
    return true;
}

static bool apply_key_label(Input *input, Reader *reader) {
    uint64_t key = reader_varint(reader);
    Bytes label = reader_sized(reader);
    if (reader->failed || key >= SOURCE_MOUSE) return false;
    copy_text(input->key_labels[key], sizeof input->key_labels[key], label);
    return true;
}

static bool apply_axis(Input *input, int op, Reader *reader, EventQueue *events) {
    int index = op == OP_SET_AXIS ? reader_u8(reader) : op - OP_AXIS;
    if (index < 0 || index >= INPUT_PLAYERS * PAD_AXES) return false;
    float position =
        op == OP_SET_AXIS ? reader_f32(reader) : (float)(int8_t)reader_u8(reader) / AXIS_STEPS;
    if (reader->failed || !(fabsf(position) <= 1)) return false;
    set_axis(input, 1 + index / PAD_AXES, index % PAD_AXES, position, events);
    return true;
}

static bool apply_action(Input *input, Reader *reader) {
    char name[INPUT_MAX_ACTION_NAME + 1] = {0};
    float level;
    uint32_t place;
    uint8_t player = reader_u8(reader);
    Bytes given = reader_sized(reader);
    if (!take_float(reader, 0, 1, &level) || player < 1 || player > INPUT_PLAYERS) return false;
    if (given.size == 0 || given.size >= sizeof name) return false;
    memcpy(name, given.data, given.size);
    // Edited code may have dropped the action since this was recorded.
    if (name_map_get(&input->action_places, name, &place))
        move(&input->actions.items[place].scripted[player - 1], level, input->now);
    return true;
}

static bool apply_remote(Input *input, Reader *reader) {
    Vec2 point;
    uint8_t player = reader_u8(reader);
    if (!take_float(reader, -POINTER_LIMIT, POINTER_LIMIT, &point.x) ||
        !take_float(reader, -POINTER_LIMIT, POINTER_LIMIT, &point.y) || player < 1 ||
        player > INPUT_PLAYERS)
        return false;
    input->is_remote = true;
    input->pointers[player - 1] = point;
    return true;
}

static bool apply_operation(Input *input, Reader *reader, EventQueue *events) {
    int op = reader_u8(reader);
    switch (op) {
    case OP_DOWN:
    case OP_UP:
    case OP_HELD:
    case OP_SET_CONTROL: return apply_control(input, (InputOp)op, reader, events);
    case OP_RELEASE_ALL: release_all(input); return true;
    case OP_POINTER: return apply_pointer(input, reader);
    case OP_WHEEL: return apply_wheel(input, reader, events);
    case OP_TEXT: return apply_text(input, reader);
    case OP_COMPOSING: return apply_composing(input, reader);
    case OP_PADS: return apply_pads(input, reader, events);
    case OP_US_LAYOUT: memset(input->key_labels, 0, sizeof input->key_labels); return true;
    case OP_KEY_LABEL: return apply_key_label(input, reader);
    case OP_SET_POINTER: return apply_set_pointer(input, reader);
    case OP_SET_ACTION: return apply_action(input, reader);
    case OP_SET_TOUCH: return apply_touch(input, reader, events);
    case OP_REMOTE: return apply_remote(input, reader);
    case OP_USES_TOUCH: note_touch(input); return true;
    default: return apply_axis(input, op, reader, events);
    }
}

void input_apply(Input *input, const TickRecord *record, EventQueue *events) {
    input->now++;
    input->wheel = (Vec2){0};
    input->first_pressed = (InputSource){0};
    input->text[0] = '\0';
    input->text_size = 0;
    Bytes entry;
    for (Reader entries = record_reader(record); record_next(&entries, RECORD_INPUT, &entry);) {
        Reader reader = reader_of(entry);
        while (reader_left(&reader) && apply_operation(input, &reader, events)) continue;
    }
}

uint64_t input_checksum(const Input *input, uint64_t sum) {
    sum = CHECKSUM_VALUE(sum, input->controls);
    sum = CHECKSUM_VALUE(sum, input->pointer);
    sum = CHECKSUM_VALUE(sum, input->wheel);
    // The sum leaves out the actions of ghost.ui, as do recordings from before there were any.
    int captured = input->capture_action;
    if (captured >= INPUT_UI_ACTIONS + INPUT_UI_ACTION_COUNT) captured -= INPUT_UI_ACTION_COUNT;
    sum = CHECKSUM_VALUE(sum, captured);
    // Recordings without touches keep the sums that they were made with.
    if (input->has_touched) sum = CHECKSUM_VALUE(sum, input->touches);
    sum = checksum_add(sum, input->text, input->text_size);
    if (input->composing[0]) sum = checksum_add(sum, input->composing, strlen(input->composing));
    ARRAY_EACH (const Action, action, &input->actions) {
        ptrdiff_t place = action - input->actions.items - INPUT_UI_ACTIONS;
        if (place >= 0 && place < INPUT_UI_ACTION_COUNT) continue;
        sum = CHECKSUM_VALUE(sum, action->defaults);
        sum = CHECKSUM_VALUE(sum, action->chosen);
        sum = CHECKSUM_VALUE(sum, action->scripted);
    }
    return sum;
}

Vec2 input_pointer(const Input *input) { return input->pointer; }
Vec2 input_wheel(const Input *input) { return input->wheel; }
const char *input_text(const Input *input) { return input->text; }
bool input_has_typed(const Input *input) { return input->has_typed; }
const InputPad *input_pad(const Input *input, int player) { return &input->pads[player - 1]; }
bool input_uses_pad(const Input *input, int player) { return input->uses_pad[player]; }

bool input_uses_touch(const Input *input, int player) { return input->uses_touch && player <= 1; }

int input_touches(const Input *input, InputTouch out[INPUT_MAX_TOUCHES]) {
    int count = 0;
    for (int i = 0; i < INPUT_MAX_TOUCHES; i++) {
        const TouchSlot *touch = &input->touches[i];
        bool pressed = touch->contact.rose_at == input->now;
        if (touch->contact.down || pressed)
            out[count++] = (InputTouch){i + 1, touch->point, pressed};
    }
    return count;
}

bool input_pressed_source(const Input *input, InputSource *out) {
    *out = input->first_pressed;
    return out->code != 0;
}

float input_dead_zone(const Input *input) { return input->dead_zone; }

bool input_set_dead_zone(Input *input, float size, Error *err) {
    if (!(size >= 0 && size <= MAX_DEAD_ZONE))
        return error_set(err, "dead zone %g is outside 0 to %g", size, MAX_DEAD_ZONE);
    input->dead_zone = size;
    for (int player = 1; player <= INPUT_PLAYERS; player++)
        for (int stick = 0; stick < 2; stick++) settle_stick(input, player, stick, NULL);
    return true;
}

bool input_text_entry(const Input *input) { return input->text_entry; }

void input_set_text_entry(Input *input, bool on) {
    input->text_entry = on;
    if (!on) input->composing[0] = '\0';
}

const char *input_composing(const Input *input, size_t *caret) {
    *caret = input->composing[0] ? input->composing_caret : 0;
    return input->composing;
}

int input_key_of_letter(const Input *input, int letter) {
    const char name[] = {(char)('A' + letter - SDL_SCANCODE_A), '\0'};
    for (int key = 1; key < SOURCE_MOUSE; key++)
        if (strcmp(input->key_labels[key], name) == 0) return key;
    return letter;
}

Rect input_text_area(const Input *input) { return input->text_area; }
void input_set_text_area(Input *input, Rect area) { input->text_area = area; }
Cursor input_cursor(const Input *input) { return input->cursor; }
void input_set_cursor(Input *input, Cursor cursor) { input->cursor = cursor; }
