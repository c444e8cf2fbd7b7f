// The encoding of RECORD_INPUT entries, private to input/. An entry is a run of operations: a code
// byte, then its operands. Recordings are kept for ever, so a code never changes its meaning.
//
// `control` is a varint (see source.h), `text` a varint length and UTF-8, `signed` a zigzag varint,
// and `player` a byte from 1.
#pragma once

#include "core/buffer.h"

#include <math.h>

typedef enum {
    OP_DOWN = 1,         // control
    OP_UP = 2,           // control
    OP_HELD = 3,         // control: a button is down, or an axis has moved, but this is no press.
    OP_RELEASE_ALL = 4,  // Also puts the device's pointer at 0, 0.
    OP_POINTER = 5,      // signed, signed: the pointer's movement, in POINTER_STEPS a pixel.
    OP_WHEEL = 6,        // signed, signed: notches to the right and up.
    OP_TEXT = 7,         // text
    OP_PADS = 8,         // For each player a byte: 0 for no pad, or 1 + PadStyle and then text.
    OP_KEY_LABEL = 9,    // control, text
    OP_SET_CONTROL = 10, // control, f32
    OP_SET_AXIS = 11,    // A byte, (player - 1) * PAD_AXES + axis, then f32.
    OP_SET_POINTER = 12, // A byte, 0 for x or 1 for y, then f32.
    OP_SET_ACTION = 13,  // player, text, f32
    OP_US_LAYOUT = 14,   // Forgets every OP_KEY_LABEL.
    OP_SET_TOUCH = 15,   // A byte, slot * TOUCH_FIELDS + TouchField, then f32.
    OP_USES_TOUCH = 16,  // The touch screen is the latest device, though no touch says so.
    OP_COMPOSING = 17,   // text, then a varint: how many of its characters are before the caret.
    OP_REMOTE = 31,      // player, f32, f32: their pointer. From now on no source drives an action.
    OP_AXIS = 32,        // Plus (player - 1) * PAD_AXES + axis; a signed byte, of AXIS_STEPS.
} InputOp;

typedef enum { TOUCH_X, TOUCH_Y, TOUCH_DOWN, TOUCH_FIELDS } TouchField;

enum { POINTER_STEPS = 4, AXIS_STEPS = 127 };

#define POINTER_LIMIT 1e6f // Pixels from the origin.

static inline int32_t entry_pointer_steps(float position) {
    return (int32_t)floorf(fminf(fmaxf(position, -POINTER_LIMIT), POINTER_LIMIT) * POINTER_STEPS);
}

static inline void entry_put_signed(Buffer *out, int32_t value) {
    buffer_varint(out, value < 0 ? ~((uint32_t)value << 1) : (uint32_t)value << 1);
}

static inline int32_t entry_take_signed(Reader *reader) {
    uint32_t bits = (uint32_t)reader_varint(reader);
    return bits & 1 ? -(int32_t)(bits >> 1) - 1 : (int32_t)(bits >> 1);
}
