#include "input/source.h"

#include "core/nearest.h"
#include "core/text.h"

#include <ctype.h>
#include <stdio.h>

typedef struct {
    uint16_t code;
    const char *name, *label;
} Named;

// clang-format off
// Where two names share a code, the first is the one that is written.
static const Named named[] = {
    {4, "a", "A"}, {5, "b", "B"}, {6, "c", "C"}, {7, "d", "D"}, {8, "e", "E"}, {9, "f", "F"},
    {10, "g", "G"}, {11, "h", "H"}, {12, "i", "I"}, {13, "j", "J"}, {14, "k", "K"}, {15, "l", "L"},
    {16, "m", "M"}, {17, "n", "N"}, {18, "o", "O"}, {19, "p", "P"}, {20, "q", "Q"}, {21, "r", "R"},
    {22, "s", "S"}, {23, "t", "T"}, {24, "u", "U"}, {25, "v", "V"}, {26, "w", "W"}, {27, "x", "X"},
    {28, "y", "Y"}, {29, "z", "Z"}, {30, "1", "1"}, {31, "2", "2"}, {32, "3", "3"}, {33, "4", "4"},
    {34, "5", "5"}, {35, "6", "6"}, {36, "7", "7"}, {37, "8", "8"}, {38, "9", "9"}, {39, "0", "0"},
    {40, "return", "Enter"}, {41, "escape", "Esc"}, {42, "backspace", "Backspace"},
    {43, "tab", "Tab"}, {44, "space", "Space"}, {45, "minus", "-"}, {46, "equals", "="},
    {47, "leftbracket", "["}, {48, "rightbracket", "]"}, {49, "backslash", "\\"},
    {50, "nonushash", "#"}, {51, "semicolon", ";"}, {52, "apostrophe", "'"}, {53, "grave", "`"},
    {54, "comma", ","}, {55, "period", "."}, {56, "slash", "/"}, {57, "capslock", "Caps Lock"},
    {58, "f1", "F1"}, {59, "f2", "F2"}, {60, "f3", "F3"}, {61, "f4", "F4"}, {62, "f5", "F5"},
    {63, "f6", "F6"}, {64, "f7", "F7"}, {65, "f8", "F8"}, {66, "f9", "F9"}, {67, "f10", "F10"},
    {68, "f11", "F11"}, {69, "f12", "F12"}, {70, "printscreen", "Print Screen"},
    {71, "scrolllock", "Scroll Lock"}, {72, "pause", "Pause"}, {73, "insert", "Insert"},
    {74, "home", "Home"}, {75, "pageup", "Page Up"}, {76, "delete", "Delete"}, {77, "end", "End"},
    {78, "pagedown", "Page Down"}, {79, "right", "Right"}, {80, "left", "Left"},
    {81, "down", "Down"}, {82, "up", "Up"}, {83, "numlock", "Num Lock"},
    {84, "kpdivide", "Keypad /"}, {85, "kpmultiply", "Keypad *"}, {86, "kpminus", "Keypad -"},
    {87, "kpplus", "Keypad +"}, {88, "kpenter", "Keypad Enter"}, {89, "kp1", "Keypad 1"},
    {90, "kp2", "Keypad 2"}, {91, "kp3", "Keypad 3"}, {92, "kp4", "Keypad 4"},
    {93, "kp5", "Keypad 5"}, {94, "kp6", "Keypad 6"}, {95, "kp7", "Keypad 7"},
    {96, "kp8", "Keypad 8"}, {97, "kp9", "Keypad 9"}, {98, "kp0", "Keypad 0"},
    {99, "kpperiod", "Keypad ."}, {100, "nonusbackslash", "\\"}, {101, "menu", "Menu"},
    {224, "lctrl", "Left Ctrl"}, {225, "lshift", "Left Shift"}, {226, "lalt", "Left Alt"},
    {227, "lgui", "Left Super"}, {228, "rctrl", "Right Ctrl"}, {229, "rshift", "Right Shift"},
    {230, "ralt", "Right Alt"}, {231, "rgui", "Right Super"}, {40, "enter", "Enter"},
    {41, "esc", "Esc"},

    {512, "left", "Left Click"}, {513, "middle", "Middle Click"}, {514, "right", "Right Click"},
    {515, "x1", "Mouse 4"}, {516, "x2", "Mouse 5"}, {517, "wheelup", "Wheel Up"},
    {518, "wheeldown", "Wheel Down"}, {519, "wheelleft", "Wheel Left"},
    {520, "wheelright", "Wheel Right"},

    {544, "a", "A"}, {545, "b", "B"}, {546, "x", "X"}, {547, "y", "Y"}, {548, "back", "Back"},
    {549, "guide", "Guide"}, {550, "start", "Start"}, {551, "leftstick", "Left Stick"},
    {552, "rightstick", "Right Stick"}, {553, "leftshoulder", "LB"}, {554, "rightshoulder", "RB"},
    {555, "dpup", "D-pad Up"}, {556, "dpdown", "D-pad Down"}, {557, "dpleft", "D-pad Left"},
    {558, "dpright", "D-pad Right"}, {559, "misc1", "Share"}, {560, "paddle1", "Paddle 1"},
    {561, "paddle2", "Paddle 2"}, {562, "paddle3", "Paddle 3"}, {563, "paddle4", "Paddle 4"},
    {564, "touchpad", "Touchpad"}, {576, "leftx-", "Left Stick Left"},
    {577, "leftx+", "Left Stick Right"}, {578, "lefty-", "Left Stick Up"},
    {579, "lefty+", "Left Stick Down"}, {580, "rightx-", "Right Stick Left"},
    {581, "rightx+", "Right Stick Right"}, {582, "righty-", "Right Stick Up"},
    {583, "righty+", "Right Stick Down"}, {584, "lefttrigger", "LT"}, {585, "righttrigger", "RT"},
};

// The labels that differ from an Xbox pad's. Buttons are named by position on every pad.
static const struct {
    const char *name, *playstation, *nintendo;
} pad_labels[] = {
    {"a", "Cross", "B"}, {"b", "Circle", "A"}, {"x", "Square", "Y"}, {"y", "Triangle", "X"},
    {"back", "Share", "-"}, {"guide", "PS", "Home"}, {"start", "Options", "+"},
    {"leftstick", "L3", "Left Stick"}, {"rightstick", "R3", "Right Stick"},
    {"leftshoulder", "L1", "L"}, {"rightshoulder", "R1", "R"}, {"misc1", "Mute", "Capture"},
    {"lefttrigger", "L2", "ZL"}, {"righttrigger", "R2", "ZR"},
};
// clang-format on

const char *const pad_style_names[] = {"xbox", "playstation", "nintendo", NULL};
const char *const pad_axis_names[] = {"leftx",       "lefty",        "rightx", "righty",
                                      "lefttrigger", "righttrigger", NULL};

static const char *device_of(int code) {
    return code < SOURCE_MOUSE ? "key" : code < SOURCE_PAD ? "mouse" : "pad";
}

static const Named *find_code(int code) {
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (named[i].code == code) return &named[i];
    return NULL;
}

static bool find_name(const char *name, int first, int end, uint16_t *code) {
    for (const Named *n = named; n < named + COUNT_OF(named); n++) {
        if (n->code < first || n->code >= end || n->name[0] != name[0]) continue;
        if (strcmp(n->name, name) != 0) continue;
        *code = n->code;
        return true;
    }
    return false;
}

static bool is_label_of(const Named *n, const char *lower) {
    size_t i = 0;
    while (lower[i] && tolower((unsigned char)n->label[i]) == lower[i]) i++;
    return !lower[i] && !n->label[i];
}

// A key also goes by its label, such as "left shift" or "-". One with no name is "code" and its
// number.
static bool find_key(const char *name, uint16_t *code) {
    int64_t number = 0;
    if (find_name(name, 0, SOURCE_MOUSE, code)) return true;
    for (const Named *n = named; n->code < SOURCE_MOUSE; n++) {
        if (!is_label_of(n, name)) continue;
        *code = n->code;
        return true;
    }
    if (!text_starts_with(name, "code") || !text_to_integer(text_bytes(name + 4), &number))
        return false;
    *code = (uint16_t)number;
    return number > 0 && number < SOURCE_MOUSE;
}

const char *source_after_pad(const char *name, uint16_t *pad) {
    if (!text_starts_with(name, "pad")) return NULL;
    bool numbered = name[3] >= '1' && name[3] < '1' + INPUT_PLAYERS;
    if (name[3 + numbered] != ':') return NULL;
    *pad = numbered ? (uint16_t)(name[3] - '0') : 0;
    return name + 4 + numbered;
}

static bool refuse(const char *name, const char *lower, uint16_t pad, Error *err) {
    error_set(err, "no input source is called '%.200s'", name);
    static const char *const paired[] = {"key:shift", "key:ctrl", "key:alt", "key:gui", NULL};
    if (text_index(paired, lower) >= 0)
        return error_append(err, "; list both 'key:l%s' and 'key:r%s'", lower + 4, lower + 4);
    if (text_starts_with(lower, "mouse:") && isdigit((unsigned char)lower[6]))
        return error_append(err,
                            "; the buttons are 'mouse:left', 'mouse:right' and 'mouse:middle'");
    Nearest nearest = nearest_to(lower);
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        SourceText known = source_name((InputSource){named[i].code, pad});
        if (strcmp(lower, named[i].name) == 0)
            return error_append(err, "; did you mean '%s'?", known.text);
        nearest_offer(&nearest, known.text);
    }
    if (nearest.best[0]) return nearest_suggest(&nearest, err);
    return error_append(err, "; sources look like 'key:space', 'mouse:left' or 'pad:leftx+'");
}

bool source_parse(const char *name, InputSource *out, Error *err) {
    char lower[SOURCE_TEXT_SIZE] = {0};
    for (size_t i = 0; name[i] && i + 1 < sizeof lower; i++)
        lower[i] = (char)tolower((unsigned char)name[i]);
    InputSource source = {0};
    const char *on_pad = source_after_pad(lower, &source.pad);
    bool found = false;
    if (on_pad) found = find_name(on_pad, SOURCE_PAD, SOURCE_END, &source.code);
    if (text_starts_with(lower, "key:")) found = find_key(lower + 4, &source.code);
    if (text_starts_with(lower, "mouse:"))
        found = find_name(lower + 6, SOURCE_MOUSE, SOURCE_PAD, &source.code);
    if (!found) return refuse(name, lower, source.pad, err);
    *out = source;
    return true;
}

SourceText source_name(InputSource source) {
    SourceText out;
    const Named *n = find_code(source.code);
    if (!n)
        snprintf(out.text, sizeof out.text, "key:code%d", source.code);
    else if (source_is_pad(source) && source.pad)
        snprintf(out.text, sizeof out.text, "pad%d:%s", source.pad, n->name);
    else
        snprintf(out.text, sizeof out.text, "%s:%s", device_of(source.code), n->name);
    return out;
}

static const char *styled_label(const Named *n, PadStyle style) {
    if (n->code < SOURCE_PAD || style == PAD_XBOX) return n->label;
    for (size_t i = 0; i < COUNT_OF(pad_labels); i++)
        if (strcmp(pad_labels[i].name, n->name) == 0)
            return style == PAD_PLAYSTATION ? pad_labels[i].playstation : pad_labels[i].nintendo;
    return n->label;
}

SourceText source_label(InputSource source, PadStyle style) {
    SourceText out;
    const Named *n = find_code(source.code);
    if (n)
        snprintf(out.text, sizeof out.text, "%s", styled_label(n, style));
    else
        snprintf(out.text, sizeof out.text, "Key %d", source.code);
    return out;
}

bool source_types(InputSource source) {
    int code = source.code;
    bool main_block = (code >= 4 && code <= 39) || code == 42 || (code >= 44 && code <= 56);
    bool keypad = code >= 84 && code <= 100 && code != 88;
    return main_block || keypad;
}

bool source_of_control(uint64_t control, InputSource *out) {
    if (control == 0 || control >= CONTROL_COUNT) return false;
    if (control < SOURCE_PAD) {
        *out = (InputSource){.code = (uint16_t)control};
        return control < SOURCE_MOUSE_END;
    }
    uint64_t among_pads = control - SOURCE_PAD;
    *out = (InputSource){(uint16_t)(SOURCE_PAD + among_pads % PAD_CONTROLS),
                         (uint16_t)(1 + among_pads / PAD_CONTROLS)};
    return out->code < SOURCE_PAD + PAD_BUTTONS ||
           (out->code >= SOURCE_STICK && out->code < SOURCE_END);
}
