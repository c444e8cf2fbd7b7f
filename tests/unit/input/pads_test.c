// Pads, through SDL's virtual ones.
#include "input/rig.h"

#include <SDL.h>

#define assert_flags(name, player, expected)                                                       \
    assert_string_equal(input_rig_flags(rig, name, player), expected)

typedef struct {
    SDL_JoystickID id;
    int low, high; // The motors.
} Pad;

static int note_rumble(void *pad, Uint16 low, Uint16 high) {
    ((Pad *)pad)->low = low;
    ((Pad *)pad)->high = high;
    return 0;
}

static SDL_VirtualJoystickDesc describe(Pad *pad, const char *name) {
    return (SDL_VirtualJoystickDesc){.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                     .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                     .naxes = 6,
                                     .nbuttons = 15,
                                     .name = name,
                                     .userdata = pad,
                                     .Rumble = note_rumble};
}

static int attach(InputRig *rig, Pad *pad, SDL_VirtualJoystickDesc desc) {
    input_devices_find_pads(rig->devices);
    int device = SDL_JoystickAttachVirtualEx(&desc);
    assert_true(device >= 0);
    *pad = (Pad){.id = SDL_JoystickGetDeviceInstanceID(device)};
    input_rig_tick(rig);
    return device;
}

static void plug(InputRig *rig, Pad *pad, const char *name) {
    attach(rig, pad, describe(pad, name));
}

static void unplug(InputRig *rig, const Pad *pad) {
    for (int device = 0; device < SDL_NumJoysticks(); device++)
        if (SDL_JoystickGetDeviceInstanceID(device) == pad->id) SDL_JoystickDetachVirtual(device);
    input_rig_tick(rig);
}

static void press(InputRig *rig, const Pad *pad, int button) {
    assert_int_equal(SDL_JoystickSetVirtualButton(SDL_JoystickFromInstanceID(pad->id), button, 1),
                     0);
    input_rig_tick(rig);
}

static void push(InputRig *rig, const Pad *pad, int axis, Sint16 value) {
    assert_int_equal(SDL_JoystickSetVirtualAxis(SDL_JoystickFromInstanceID(pad->id), axis, value),
                     0);
    input_rig_tick(rig);
}

static void unplugging_releases_its_actions_and_the_other_pad_keeps_its_slot(void **state) {
    InputRig *rig = *state;
    Pad first, second;
    plug(rig, &first, "First");
    plug(rig, &second, "Second");
    assert_string_equal(events_get(rig->events, 0).name, "pad_connected");
    assert_int_equal(events_get(rig->events, 0).values[0].integer, 2);
    push(rig, &first, SDL_CONTROLLER_AXIS_LEFTX, INT16_MIN);
    press(rig, &first, SDL_CONTROLLER_BUTTON_A);
    assert_flags("primary", 1, "down pressed");
    assert_flags("left", 1, "down");
    unplug(rig, &first);
    assert_string_equal(events_get(rig->events, 0).name, "pad_disconnected");
    assert_flags("primary", 0, "released");
    assert_flags("left", 0, "released");
    assert_false(input_pad(rig->input, 1)->connected);
    press(rig, &second, SDL_CONTROLLER_BUTTON_A);
    assert_flags("primary", 1, "");
    assert_flags("primary", 2, "down pressed");
}

static void a_pad_returns_to_its_slot_and_a_fifth_waits_for_one(void **state) {
    InputRig *rig = *state;
    Pad pads[5];
    const char *const names[] = {"A", "B", "C", "D", "E"};
    for (int i = 0; i < 4; i++) plug(rig, &pads[i], names[i]);
    unplug(rig, &pads[0]);
    unplug(rig, &pads[2]);
    plug(rig, &pads[2], "C");
    assert_string_equal(input_pad(rig->input, 3)->name, "C");
    plug(rig, &pads[0], "A");
    plug(rig, &pads[4], "E");
    assert_int_equal(events_count(rig->events), 0);
    unplug(rig, &pads[1]);
    assert_int_equal(events_count(rig->events), 2);
    assert_string_equal(input_pad(rig->input, 2)->name, "E");
}

static void sticks_and_triggers_are_analogue(void **state) {
    InputRig *rig = *state;
    Pad pad;
    plug(rig, &pad, "Pad");
    assert_flags("primary", 0, "");
    push(rig, &pad, SDL_CONTROLLER_AXIS_LEFTY, 3000);
    assert_near(input_rig_read(rig, "down", 1).value, 0, 0);
    push(rig, &pad, SDL_CONTROLLER_AXIS_LEFTY, 19660);
    assert_near(input_rig_read(rig, "down", 1).value, 0.5, 0.01);
    push(rig, &pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MAX);
    input_devices_resync(rig->devices);
    input_rig_tick(rig);
    assert_flags("primary", 1, "down");
    assert_near(input_rig_read(rig, "pad:righttrigger", 1).value, 1, 0);
    push(rig, &pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -16384);
    assert_near(input_rig_read(rig, "pad:righttrigger", 1).value, 0.21, 0.01);
    assert_flags("primary", 1, "released");
}

static void rumble_reaches_one_players_pad_and_ends_with_the_simulation(void **state) {
    InputRig *rig = *state;
    Pad first, second;
    plug(rig, &first, "First");
    plug(rig, &second, "Second");
    input_devices_rumble(rig->devices, 2, 1, 0.5f, 60);
    assert_int_equal(first.low, 0);
    assert_int_equal(second.low, 65535);
    assert_int_equal(second.high, 32767);
    input_devices_resync(rig->devices);
    assert_int_equal(second.low, 0);
}

static void prompts_follow_the_device_in_hand(void **state) {
    InputRig *rig = *state;
    Pad pad;
    SDL_VirtualJoystickDesc desc = describe(&pad, "PS4 Controller");
    desc.vendor_id = 0x054C;
    desc.product_id = 0x09CC;
    attach(rig, &pad, desc);
    InputName primary = input_rig_name(rig, "primary");
    assert_string_equal(input_label(rig->input, primary, 0).text, "Space");
    press(rig, &pad, SDL_CONTROLLER_BUTTON_Y);
    assert_string_equal(input_label(rig->input, primary, 0).text, "Cross");
    input_rig_key(rig, SDL_SCANCODE_Q, true);
    input_rig_tick(rig);
    assert_string_equal(input_label(rig->input, primary, 0).text, "Space");
}

static void a_mapping_file_makes_a_pad_of_an_unknown_device(void **state) {
    InputRig *rig = *state;
    Error err;
    Pad pad;
    int count;
    char guid[33];
    SDL_VirtualJoystickDesc desc = describe(&pad, "Odd");
    desc.type = SDL_JOYSTICK_TYPE_UNKNOWN;
    int device = attach(rig, &pad, desc);
    assert_false(input_pad(rig->input, 1)->connected);
    SDL_JoystickGetGUIDString(SDL_JoystickGetDeviceGUID(device), guid, sizeof guid);
    Buffer file = {0};
    buffer_printf(&file, "\xEF\xBB\xBF# Mine\r\n%s,Odd,a:b3,platform:%s,\r\n", guid,
                  SDL_GetPlatform());
    buffer_printf(&file, "%s,Odd,a:b4,platform:Elsewhere,", guid);
    assert_ok(
        input_devices_add_mappings(rig->devices, "pads.txt", buffer_bytes(&file), &count, &err));
    assert_int_equal(count, 1);
    press(rig, &pad, 3);
    assert_flags("pad:a", 1, "down pressed");
    buffer_append_text(&file, "\nnonsense\n");
    assert_fails(
        input_devices_add_mappings(rig->devices, "pads.txt", buffer_bytes(&file), &count, &err),
        "pads.txt:4: expected a pad's mapping");
    buffer_free(&file);
}

static void headless_devices_start_nothing(void **state) {
    InputRig *rig = *state;
    Error err;
    InputDevices *devices = input_devices_create(&(InputDevicesDesc){.headless = true}, &err);
    input_devices_find_pads(devices);
    input_devices_sample(devices, rig->input, &rig->record);
    assert_int_equal(SDL_WasInit(0), 0);
    assert_int_equal(rig->record.bytes.size, 0);
    input_devices_destroy(devices);
}

int main(void) {
    // A real pad on the machine would take player 1's slot.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000,0x054c/0x09cc");
    const struct CMUnitTest tests[] = {
        INPUT_TEST(unplugging_releases_its_actions_and_the_other_pad_keeps_its_slot),
        INPUT_TEST(a_pad_returns_to_its_slot_and_a_fifth_waits_for_one),
        INPUT_TEST(sticks_and_triggers_are_analogue),
        INPUT_TEST(rumble_reaches_one_players_pad_and_ends_with_the_simulation),
        INPUT_TEST(prompts_follow_the_device_in_hand),
        INPUT_TEST(a_mapping_file_makes_a_pad_of_an_unknown_device),
        INPUT_TEST(headless_devices_start_nothing),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    SDL_Quit();
    return failed;
}
