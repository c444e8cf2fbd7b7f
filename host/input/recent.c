#include "input/recent.h"

#include "input/state.h"

static uint32_t later(uint32_t latest, const Control *control) {
    uint32_t own = MAX(control->rose_at, control->fell_at);
    return MAX(latest, own);
}

int64_t input_ticks_since_use(const Input *input) {
    uint32_t latest = 0;
    for (int i = 0; i < CONTROL_COUNT; i++) latest = later(latest, &input->controls[i]);
    for (int i = 0; i < INPUT_MAX_TOUCHES; i++) latest = later(latest, &input->touches[i].contact);
    ARRAY_EACH (const Action, action, &input->actions)
        for (int i = 0; i < INPUT_PLAYERS; i++) latest = later(latest, &action->scripted[i]);
    return latest == 0 ? -1 : (int64_t)input->now - MIN(latest, input->now);
}
