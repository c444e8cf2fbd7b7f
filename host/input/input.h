// Input as the simulation sees it: actions, their bindings, the pointer and typed text. It is a
// pure function of the RECORD_INPUT entries it is given and of the calls below; devices.h writes
// those entries from real devices, and script.h from text.
//
// Players count from 1. Player 0 means anyone when reading, and everyone when binding.
#pragma once

#include "core/geometry.h"
#include "core/region.h"
#include "input/source.h"
#include "parse/json.h"
#include "tick/events.h"
#include "tick/record.h"

#define INPUT_MAX_ACTIONS 1024
#define INPUT_MAX_ACTION_NAME 64 // Bytes.
#define INPUT_MAX_SOURCES 16     // In one binding.
#define INPUT_MAX_TEXT 4096      // Bytes typed in one tick.
#define INPUT_MAX_COMPOSING 255  // Bytes.
#define INPUT_MAX_TOUCHES 10
#define INPUT_PAD_NAME_SIZE 64
#define REBINDING_FILE "input-bindings.json" // In the save folder.
#define CURSOR_MAX_SIDE 256                  // Pixels.

// An EVENT_INTERNAL event: the player's own bindings have changed, and should be stored.
#define INPUT_REBINDING_EVENT "input_rebinding_changed"

typedef struct Input Input;

typedef struct {
    uint32_t count;
    InputSource sources[INPUT_MAX_SOURCES];
} Binding;

// An action, or one source read directly. It lasts as long as the Input it was found in.
typedef struct {
    int action; // -1 for a source.
    InputSource source;
} InputName;

typedef struct {
    float value; // 0 to 1.
    bool down;   // A press too short to span a tick still shows for one.
    bool pressed, released;
    bool repeated; // Pressed, or held long enough to repeat as a key does.
} InputReading;

typedef struct {
    bool connected;
    PadStyle style;
    char name[INPUT_PAD_NAME_SIZE];
} InputPad;

typedef struct {
    int id;     // From 1. Once the finger has lifted, another may take it.
    Vec2 point; // In the game's coordinates.
    bool pressed;
} InputTouch;

typedef enum {
    CURSOR_ARROW,
    CURSOR_HAND,
    CURSOR_TEXT,
    CURSOR_CROSSHAIR,
    CURSOR_MOVE,
    CURSOR_WAIT,
    CURSOR_RESIZE_X,
    CURSOR_RESIZE_Y,
    CURSOR_FORBIDDEN,
    CURSOR_NONE,
    CURSOR_IMAGE,
} CursorShape;

typedef struct {
    CursorShape shape;
    Handle texture; // With CURSOR_IMAGE.
    int hot_x, hot_y;
} Cursor;

// Starts with the default actions. `tick_rate` is in ticks a second.
Input *input_create(Region *region, double tick_rate, Error *err);
void input_destroy(Input *input); // Needed only for one on the C heap.
// Starts a tick and applies the record's input entries. An entry is dropped from its first damaged
// operation on. Sends "pad_connected", "pad_disconnected" and "rebound".
void input_apply(Input *input, const TickRecord *record, EventQueue *events);
uint64_t input_checksum(const Input *input, uint64_t sum);

// Reading

// A name with a colon is a source. A wrong name fails with the nearest right one.
bool input_find(const Input *input, const char *name, InputName *out, Error *err);
InputReading input_read(const Input *input, InputName name, int player);
// `names` are left, right, up and down. The result is no longer than 1.
Vec2 input_vector(const Input *input, const InputName names[4], int player);
Vec2 input_pointer(const Input *input);     // In the game's coordinates.
Vec2 input_wheel(const Input *input);       // Notches in this tick, to the right and up.
const char *input_text(const Input *input); // Typed in this tick; valid UTF-8.
// What an input method is composing, as valid UTF-8, and the byte that its caret stands before.
const char *input_composing(const Input *input, size_t *caret);
// For shortcuts. Takes a letter as its scancode, and gives the key that has it in the player's
// layout. In a layout without Latin letters, that is the key that has it on a US keyboard.
int input_key_of_letter(const Input *input, int letter);
const InputPad *input_pad(const Input *input, int player);
bool input_uses_pad(const Input *input, int player); // Whether the latest press was on a pad.
bool input_uses_touch(const Input *input,
                      int player); // Or on the touch screen, which is player 1's.
// The fingers that are down, by id. Returns how many. A tap shows for at least one tick.
int input_touches(const Input *input, InputTouch out[INPUT_MAX_TOUCHES]);
// The first source that went down in this tick.
bool input_pressed_source(const Input *input, InputSource *out);
// What to call it in a prompt: a key by the keyboard's layout, a button by the pad's make, and an
// action by its first source on the kind of device that the player last used. May be empty.
SourceText input_label(const Input *input, InputName name, int player);

// Whether text has ever arrived, or a key that spells it has moved, with text entry on or off.
bool input_has_typed(const Input *input);

// Actions, in the order in which they were first named. NULL for one that only a stored rebinding
// knows of.
int input_action_count(const Input *input);
const char *input_action_name(const Input *input, int action);
const Binding *input_binding(const Input *input, int action, int player); // The one in force.

// Binding

bool binding_add(Binding *binding, const char *source, Error *err);
// Sets the game's default, and makes the action if it is new.
bool input_bind(Input *input, const char *action, int player, const Binding *binding, Error *err);
// Binds each member of `actions`, an object in `file`; NULL is fine. A mistake in any changes none.
bool input_bind_json(Input *input, const JsonFile *file, const json_t *actions, Error *err);
// Sets the player's own choice, which wins over the default. NULL takes it away.
void input_rebind(Input *input, int action, int player, const Binding *binding, EventQueue *events);
void input_reset_rebinding(Input *input, EventQueue *events);
// The next source pressed does nothing but replace the action's sources on that kind of device.
// Escape cancels, and so does an action of -1.
void input_capture(Input *input, int action, int player);
const char *input_capturing(const Input *input); // The action's name, or NULL.
// All the player's own choices, as a versioned JSON file. One that fails to load changes nothing.
bool input_save_rebinding(const Input *input, Buffer *out, Error *err);
bool input_load_rebinding(Input *input, const char *file_name, Bytes bytes, Error *err);

// Settings

float input_dead_zone(const Input *input);
bool input_set_dead_zone(Input *input, float size, Error *err);
// While it is on, typed text arrives and the keys that type drive no action.
bool input_text_entry(const Input *input);
void input_set_text_entry(Input *input, bool on);
// Where the caret is in the game's coordinates, so that an input method's candidates show beside
// it.
Rect input_text_area(const Input *input);
void input_set_text_area(Input *input, Rect area);
Cursor input_cursor(const Input *input);
void input_set_cursor(Input *input, Cursor cursor);
