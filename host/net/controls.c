#include "net/controls.h"

bool controls_open(Controls *controls, int tick_rate, Error *err) {
    controls_close(controls);
    controls->events = events_create(NULL);
    controls->input =
        controls->events ? input_create(NULL, tick_rate, err) : NULL_OUT_OF_MEMORY(err);
    return controls->input != NULL;
}

void controls_close(Controls *controls) {
    input_destroy(controls->input);
    events_destroy(controls->events);
    buffer_free(&controls->pending.bytes);
    *controls = (Controls){0};
}

void controls_step(Controls *controls) {
    input_apply(controls->input, &controls->pending, controls->events);
    buffer_clear(&controls->pending.bytes);
    events_clear(controls->events);
}
