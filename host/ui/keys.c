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
    {SOURCE_PAD + SDL_CONTROLLER_BUTTON_DPAD_UP, UI_KEY_UP, true},
    {SOURCE_PAD + SDL_CONTROLLER_BUTTON_DPAD_DOWN, UI_KEY_DOWN, true},
    {SOURCE_PAD + SDL_CONTROLLER_BUTTON_DPAD_LEFT, UI_KEY_LEFT, true},
    {SOURCE_PAD + SDL_CONTROLLER_BUTTON_DPAD_RIGHT, UI_KEY_RIGHT, true},
    {SOURCE_PAD + SDL_CONTROLLER_BUTTON_X, UI_KEY_BACKSPACE, true},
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

static InputReading read_source(const Input *input, int code) {
    return input_read(input, (InputName){-1, {.code = (uint16_t)code}}, 0);
}

// Start opens a pause menu and closes it, so it presses no widget unless no other button does.
static bool enter_is_pressed(const Input *input) {
    enum { START = SOURCE_PAD + SDL_CONTROLLER_BUTTON_START };
    Error err;
    InputName name;
    if (!input_find(input, "enter", &name, &err) || !input_read(input, name, 0).pressed)
        return false;
    const Binding *binding = input_binding(input, name.action, 0);
    for (uint32_t i = 0; i < binding->count; i++)
        if (source_is_pad(binding->sources[i]) && binding->sources[i].code != START)
            return !read_source(input, START).pressed;
    return true;
}

uint32_t ui_keys_read(const Input *input, bool shift, bool control) {
    static const char *const movers[] = {
        [UI_KEY_UP] = "up",       [UI_KEY_DOWN] = "down",    [UI_KEY_LEFT] = "left",
        [UI_KEY_RIGHT] = "right", [UI_KEY_NEXT] = "ui_next", [UI_KEY_PREVIOUS] = "ui_previous"};
    uint32_t keys = (uint32_t)enter_is_pressed(input) << UI_KEY_ENTER |
                    (uint32_t)read_action(input, "back").pressed << UI_KEY_BACK;
    bool fixed_is_down = read_action(input, "enter").down || read_action(input, "back").down;
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        int code = sources[i].code;
        if (sources[i].with_control && control) code = input_key_of_letter(input, code);
        InputReading reading = read_source(input, code);
        if (sources[i].by_action) continue;
        if (sources[i].repeats ? reading.repeated : reading.pressed)
            keys |= ui_keys_of(sources[i].code, shift, control);
        fixed_is_down |= reading.down && sources[i].key <= UI_KEY_SPACE;
    }
    // A key that has its own meaning here does not also move, whatever the player has bound it to.
    for (UiKey key = 0; key < COUNT_OF(movers) && !fixed_is_down; key++)
        if (movers[key]) keys |= (uint32_t)read_action(input, movers[key]).repeated << key;
    return keys;
}
