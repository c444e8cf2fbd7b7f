#include "sim/widgets.h"

#include "core/text.h"
#include "input/devices.h"
#include "ui/ui.h"

#include <SDL_gamecontroller.h>
#include <SDL_scancode.h>

static InputReading read_source(const Input *input, int code) {
    return input_read(input, (InputName){-1, {.code = (uint16_t)code}}, 0);
}

static InputReading read_action(const Input *input, const char *action) {
    Error err;
    InputName name;
    return input_find(input, action, &name, &err) ? input_read(input, name, 0) : (InputReading){0};
}

static bool either_down(const Input *input, int left, int right) {
    return read_source(input, left).down || read_source(input, right).down;
}

static uint32_t read_keys(const Input *input, bool shift, bool control) {
    static const char *const directions[] = {[UI_KEY_UP] = "up",
                                             [UI_KEY_DOWN] = "down",
                                             [UI_KEY_LEFT] = "left",
                                             [UI_KEY_RIGHT] = "right"};
    static const struct {
        int code;
        UiKey key;
        bool repeats, with_control;
    } sources[] = {
        {SDL_SCANCODE_UP, UI_KEY_UP, true},
        {SDL_SCANCODE_DOWN, UI_KEY_DOWN, true},
        {SDL_SCANCODE_LEFT, UI_KEY_LEFT, true},
        {SDL_SCANCODE_RIGHT, UI_KEY_RIGHT, true},
        {SDL_SCANCODE_RETURN, UI_KEY_ENTER},
        {SDL_SCANCODE_SPACE, UI_KEY_SPACE},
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
    uint32_t keys = 0;
    for (UiKey key = 0; key < COUNT_OF(directions); key++)
        keys |= (uint32_t)read_action(input, directions[key]).repeated << key;
    keys |= (uint32_t)read_action(input, "enter").pressed << UI_KEY_ENTER;
    keys |= (uint32_t)read_action(input, "back").pressed << UI_KEY_BACK;
    if (read_source(input, SDL_SCANCODE_TAB).repeated)
        keys |= 1u << (shift ? UI_KEY_PREVIOUS : UI_KEY_NEXT);
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        InputReading reading = read_source(input, sources[i].code);
        if ((sources[i].repeats ? reading.repeated : reading.pressed) &&
            (control || !sources[i].with_control))
            keys |= 1u << sources[i].key;
    }
    return keys;
}

static Bytes paste(Simulation *sim) {
    Bytes recalled;
    buffer_clear(&sim->pasted);
    if (inbox_recall(sim->host->inbox, &recalled)) return recalled;
    input_devices_clipboard(sim->host->input_devices, &sim->pasted);
    inbox_remember(sim->host->inbox, buffer_bytes(&sim->pasted));
    return buffer_bytes(&sim->pasted);
}

void widgets_begin_tick(Simulation *sim) {
    const Input *input = sim->input;
    WindowState window = window_state(sim->host->window);
    InputReading button = read_source(input, SOURCE_MOUSE);
    UiInput fed = {.size = {(float)window.width, (float)window.height},
                   .pointer = input_pointer(input),
                   .wheel = input_wheel(input).y,
                   .down = button.down,
                   .pressed = button.pressed,
                   .text = text_bytes(input_text(input))};
    if (ui_draw_list(sim->ui)->commands.count > 0) {
        fed.shift = either_down(input, SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT);
        fed.control = either_down(input, SDL_SCANCODE_LCTRL, SDL_SCANCODE_RCTRL);
        fed.keys = read_keys(input, fed.shift, fed.control);
    }
    sim->was_typing = ui_is_typing(sim->ui);
    if (sim->was_typing && fed.control && read_source(input, SDL_SCANCODE_V).pressed)
        fed.text = paste(sim);
    ui_begin(sim->ui, &fed);
}

bool widgets_end_tick(Simulation *sim, Error *err) {
    Ui *ui = sim->ui;
    bool ok = ui_end(ui, err) || error_prefix(err, "ghost.ui");
    if (ui_is_typing(ui) != sim->was_typing) input_set_text_entry(sim->input, ui_is_typing(ui));
    Error refused;
    if (ui_copied(ui).size > 0 && !sim->host->outbox->withhold)
        input_devices_set_clipboard(sim->host->input_devices, (const char *)ui_copied(ui).data,
                                    &refused);
    return ok;
}

void widgets_paint(Simulation *sim) {
    const UiDrawList *list = ui_draw_list(sim->ui);
    if (list->commands.count == 0) return;
    render_begin_interface(sim->host->render);
    ui_paint(list, sim->host->typesetter, sim->host->render);
}
