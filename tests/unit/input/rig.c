#include "input/rig.h"

#include <stdlib.h>

int input_rig_open(void **state) {
    Error err;
    InputRig *rig = *state = calloc(1, sizeof *rig);
    assert_non_null(rig);
    assert_ok(rig->devices = input_devices_create(&(InputDevicesDesc){0}, &err));
    assert_ok(rig->input = input_create(NULL, 60, &err));
    rig->events = events_create(NULL);
    input_rig_tick(rig);
    return 0;
}

int input_rig_close(void **state) {
    InputRig *rig = *state;
    input_destroy(rig->input);
    input_devices_destroy(rig->devices);
    events_destroy(rig->events);
    buffer_free(&rig->record.bytes);
    buffer_free(&rig->history);
    free(rig);
    return 0;
}

void input_rig_tick(InputRig *rig) {
    for (OsEvent event; os_poll_event(&event, false);) input_devices_handle(rig->devices, &event);
    events_clear(rig->events);
    input_devices_sample(rig->devices, rig->input, &rig->record);
    input_apply(rig->input, &rig->record, rig->events);
    buffer_sized(&rig->history, buffer_bytes(&rig->record.bytes));
    buffer_clear(&rig->record.bytes);
}

void input_rig_key(InputRig *rig, int scancode, bool down) {
    input_devices_handle(rig->devices, &(OsEvent){OS_EVENT_KEY, down, scancode});
}

void input_rig_set(InputRig *rig, const char *name, double value) {
    Error err;
    assert_ok(input_inject(rig->input, &rig->record, name, value, &err));
}

void input_rig_bind(InputRig *rig, const char *action, int player, const char *sources) {
    Error err;
    Binding binding = {0};
    for (Bytes rest = text_bytes(sources), word; text_next_word(&rest, &word);) {
        char source[SOURCE_TEXT_SIZE] = {0};
        memcpy(source, word.data, word.size);
        assert_ok(binding_add(&binding, source, &err));
    }
    assert_ok(input_bind(rig->input, action, player, &binding, &err));
}

InputName input_rig_name(const InputRig *rig, const char *name) {
    Error err;
    InputName found;
    assert_ok(input_find(rig->input, name, &found, &err));
    return found;
}

InputReading input_rig_read(const InputRig *rig, const char *name, int player) {
    return input_read(rig->input, input_rig_name(rig, name), player);
}

const char *input_rig_flags(const InputRig *rig, const char *name, int player) {
    static const char *const texts[] = {
        "",         "down",          "pressed",          "down pressed",
        "released", "down released", "pressed released", "down pressed released"};
    InputReading reading = input_rig_read(rig, name, player);
    return texts[reading.down + 2 * reading.pressed + 4 * reading.released];
}
