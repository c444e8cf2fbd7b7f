#include "ui/keys.h"

#include "ui/ui.h"

#include <SDL_gamecontroller.h>
#include <SDL_scancode.h>

static const struct {
    int code;
    UiKey key;
    bool repeats, with_control;
    bool by_action; // In a game it counts only through the action that it is bound to.
} sources[] = {
    {SDL_SCANCODE_UP, UI_KEY_UP, true},
    {SDL_SCANCODE_DOWN, UI_KEY_DOWN, true},
    {SDL_SCANCODE_LEFT, UI_KEY_LEFT, true},
    {SDL_SCANCODE_RIGHT, UI_KEY_RIGHT, true},
    {SDL_SCANCODE_RETURN, UI_KEY_ENTER},
    {SDL_SCANCODE_KP_ENTER, UI_KEY_ENTER, .by_action = true},
    {SDL_SCANCODE_ESCAPE, UI_KEY_BACK, .by_action = true},
    {SDL_SCANCODE_SPACE, UI_KEY_SPACE},
    {SDL_SCANCODE_TAB, UI_KEY_NEXT, true},
    {SDL_SCANCODE_BACKSPACE, UI_KEY_BACKSPACE, true},
    {SDL_SCANCODE_DELETE, UI_KEY_DELETE, true},
    {SDL_SCANCODE_HOME, UI_KEY_HOME},
    {SDL_SCANCODE_END, UI_KEY_END},
    {SDL_SCANCODE_PAGEUP, UI_KEY_PAGE_UP, true},
    {SDL_SCANCODE_PAGEDOWN, UI_KEY_PAGE_DOWN, true},
    {SDL_SCANCODE_A, UI_KEY_SELECT_ALL, .with_control = true},
    {SDL_SCANCODE_C, UI_KEY_COPY, .with_control = true},
    {SDL_SCANCODE_X, UI_KEY_CUT, .with_control = true},
    {SOURCE_PAD + SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, UI_KEY_NEXT, true},
    {SOURCE_PAD + SDL_CONTROLLER_BUTTON_LEFTSHOULDER, UI_KEY_PREVIOUS, true},
};

uint32_t ui_keys_of(int code, bool shift, bool control) {
    if (code == SDL_SCANCODE_TAB && shift) return 1u << UI_KEY_PREVIOUS;
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        if (sources[i].code == code && (control || !sources[i].with_control))
            return 1u << sources[i].key;
    return 0;
}

static InputReading read_action(const Input *input, const char *action) {
    Error err;
    InputName name;
    return input_find(input, action, &name, &err) ? input_read(input, name, 0) : (InputReading){0};
}

uint32_t ui_keys_read(const Input *input, bool shift, bool control) {
    static const char *const directions[] = {[UI_KEY_UP] = "up",
                                             [UI_KEY_DOWN] = "down",
                                             [UI_KEY_LEFT] = "left",
                                             [UI_KEY_RIGHT] = "right"};
    uint32_t keys = 0;
    for (UiKey key = 0; key < COUNT_OF(directions); key++)
        keys |= (uint32_t)read_action(input, directions[key]).repeated << key;
    keys |= (uint32_t)read_action(input, "enter").pressed << UI_KEY_ENTER;
    keys |= (uint32_t)read_action(input, "back").pressed << UI_KEY_BACK;
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        InputName name = {-1, {.code = (uint16_t)sources[i].code}};
        InputReading reading = input_read(input, name, 0);
        if (!sources[i].by_action && (sources[i].repeats ? reading.repeated : reading.pressed))
            keys |= ui_keys_of(sources[i].code, shift, control);
    }
    return keys;
}
