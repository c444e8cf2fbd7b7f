// An Input fed by InputDevices, one record a tick, as the frame does it.
#pragma once

#include "input/devices.h"
#include "input/script.h"
#include "support/unit.h"

typedef struct {
    InputDevices *devices;
    Input *input;
    EventQueue *events; // Those of the latest tick.
    TickRecord record;  // For the coming tick.
    Buffer history;     // Every record so far, each after its size.
} InputRig;

// For cmocka_unit_test_setup_teardown.
int input_rig_open(void **state);
int input_rig_close(void **state);

#define INPUT_TEST(name) cmocka_unit_test_setup_teardown(name, input_rig_open, input_rig_close)

// Hands over SDL's waiting events, if it has started, then samples and applies.
void input_rig_tick(InputRig *rig);
void input_rig_key(InputRig *rig, int scancode, bool down);
void input_rig_set(InputRig *rig, const char *name, double value); // As a script would.
void input_rig_bind(InputRig *rig, const char *action, int player, const char *sources); // Spaced.
InputName input_rig_name(const InputRig *rig, const char *name);
InputReading input_rig_read(const InputRig *rig, const char *name, int player);
// Some of "down pressed released", or "".
const char *input_rig_flags(const InputRig *rig, const char *name, int player);
