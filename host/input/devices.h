// The real keyboard, mouse, touch screen and pads, which last as long as the process. They reach
// the simulation only through the entries that input_devices_sample writes. For the main thread
// alone.
#pragma once

#include "input/fingers.h"
#include "log/log.h"
#include "platform/event.h"

struct Assets;
struct Window;
typedef struct InputDevices InputDevices;

#define INPUT_MAX_CLIPBOARD (1 << 20) // Bytes.
#define INPUT_MAX_RUMBLE 60.0f        // Seconds.

typedef struct {
    const Log *log;
    const struct Window *window; // Maps the pointer into the game. NULL: the two are the same.
    const struct Assets *assets; // For a cursor made from a texture. May be NULL.
    bool headless; // Starts no SDL subsystem, samples nothing, and keeps a clipboard of its own.
    const TouchControls *controls; // May be NULL. They need a window.
    bool touch; // Shows the controls from the start, and takes the mouse for a finger.
} InputDevicesDesc;

typedef struct {
    InputPad pad;
    bool buttons[PAD_BUTTONS];
    float axes[PAD_AXES]; // Sticks are -1 to 1, triggers 0 to 1.
} RawPad;

// The devices as they are now, whether or not the game is being told.
typedef struct {
    bool down[SOURCE_MOUSE_END]; // Keys and mouse buttons, by code.
    Vec2 pointer;                // As in SDL's mouse events.
    RawPad pads[INPUT_PLAYERS];
} RawInput;

// Create it after the window, and destroy it before.
InputDevices *input_devices_create(const InputDevicesDesc *desc, Error *err);
void input_devices_destroy(InputDevices *devices);
// Call after each frame. The first call can take a tenth of a second, so show a frame before it.
void input_devices_find_pads(InputDevices *devices);

// Hand it every OS event.
void input_devices_handle(InputDevices *devices, const OsEvent *event);
// Adds what has changed since the last sample, if anything, and follows `input`'s cursor and text
// entry.
void input_devices_sample(InputDevices *devices, const Input *input, TickRecord *record);
// Makes the next sample state everything afresh, with no presses: for a simulation that has been
// rebuilt or fed other records. Stops rumble. A new InputDevices starts so.
void input_devices_resync(InputDevices *devices);
// While suspended, as under an overlay, the game sees everything released, text events flow and the
// cursor is the arrow. Keep handing it events. Ending it resynchronises.
void input_devices_suspend(InputDevices *devices, bool suspended);
const Fingers *input_devices_fingers(const InputDevices *devices);
const RawInput *input_devices_raw(const InputDevices *devices);

// Strengths are 0 to 1: `low` is the heavy motor. Player 0 is every pad. No pad is no mistake.
void input_devices_rumble(InputDevices *devices, int player, float low, float high, float seconds);
// Reads a file in the format of SDL's gamecontrollerdb.txt, and counts the mappings in it that are
// for this platform.
bool input_devices_add_mappings(InputDevices *devices, const char *file_name, Bytes bytes,
                                int *count, Error *err);
// Only checks such a file.
bool input_check_mappings(const char *file_name, Bytes bytes, Error *err);
// Appends the clipboard's text, cut to INPUT_MAX_CLIPBOARD.
void input_devices_clipboard(const InputDevices *devices, Buffer *out);
bool input_devices_set_clipboard(InputDevices *devices, const char *text, Error *err);
