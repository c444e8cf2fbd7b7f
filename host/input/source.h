// Sources: the keys, buttons and stick directions that drive actions, with their names ("key:a",
// "mouse:left", "pad:leftx+") and labels. Every number here is stored in recordings.
#pragma once

#include "core/error.h"

#define INPUT_PLAYERS 4
#define SOURCE_TEXT_SIZE 32 // Holds any name or label.

enum {
    // Below SOURCE_MOUSE, a code is a key's position as an SDL scancode, which follows USB.
    SOURCE_ESCAPE = 41,
    SOURCE_SPACE = 44,
    SOURCE_MOUSE = 512, // Left, middle, right, x1, x2.
    SOURCE_WHEEL = 517, // Up, down, left, right.
    SOURCE_MOUSE_END = 521,
    SOURCE_PAD = 544, // Buttons, in the order of SDL_GameControllerButton.
    SOURCE_START = 550,
    SOURCE_STICK = 576,   // leftx-, leftx+, lefty-, lefty+, then the right stick.
    SOURCE_TRIGGER = 584, // Left, right.
    SOURCE_END = 586,

    PAD_BUTTONS = 21,
    PAD_AXES = 6, // leftx, lefty, rightx, righty, then the triggers.
    PAD_STICK_AXES = 4,
    // A control is a source on one device: the pads' controls follow each other from SOURCE_PAD.
    PAD_CONTROLS = 48,
    CONTROL_COUNT = SOURCE_PAD + INPUT_PLAYERS * PAD_CONTROLS,
};

typedef struct {
    uint16_t code;
    uint16_t pad; // "pad2:a" has 2. 0: the pad of whichever player is asked about.
} InputSource;

// What is printed on a pad's buttons.
typedef enum { PAD_XBOX, PAD_PLAYSTATION, PAD_NINTENDO, PAD_STYLES } PadStyle;

extern const char *const pad_style_names[]; // By style, then NULL.
extern const char *const pad_axis_names[];  // By axis, then NULL.

typedef struct {
    char text[SOURCE_TEXT_SIZE];
} SourceText;

// Ignores case. A wrong name fails with the nearest right one.
bool source_parse(const char *name, InputSource *out, Error *err);
// If `name` starts with "pad:" or "pad1:" to "pad4:", gives that number or 0 and returns the rest.
const char *source_after_pad(const char *name, uint16_t *pad);
SourceText source_name(InputSource source);
// Keys are labelled as on a US keyboard.
SourceText source_label(InputSource source, PadStyle style);
// Whether the key writes or erases text.
bool source_types(InputSource source);
// False for a number that no control has.
bool source_of_control(uint64_t control, InputSource *out);

static inline bool source_is_pad(InputSource source) { return source.code >= SOURCE_PAD; }
// `pad` counts from 1, and matters only to a pad's source.
static inline int source_control(int code, int pad) {
    return code < SOURCE_PAD ? code : code + (pad - 1) * PAD_CONTROLS;
}
