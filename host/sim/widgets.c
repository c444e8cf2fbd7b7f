#include "sim/widgets.h"

#include "core/text.h"
#include "input/devices.h"
#include "sim/step.h"
#include "ui/keys.h"
#include "ui/ui.h"

#include <SDL_scancode.h>

static InputReading read_source(const Input *input, int code) {
    return input_read(input, (InputName){-1, {.code = (uint16_t)code}}, 0);
}

static bool either_down(const Input *input, int left, int right) {
    return read_source(input, left).down || read_source(input, right).down;
}

static Bytes paste(Simulation *sim) {
    Bytes recalled;
    buffer_clear(&sim->pasted);
    if (inbox_recall(sim->host->inbox, &recalled)) return recalled;
    input_devices_clipboard(sim->host->input_devices, &sim->pasted);
    inbox_remember(sim->host->inbox, buffer_bytes(&sim->pasted));
    return buffer_bytes(&sim->pasted);
}

UiInput widgets_read(const Simulation *sim, const Input *input, bool with_keys) {
    InputReading button = read_source(input, SOURCE_MOUSE);
    UiInput fed = {.size = simulation_game_size(sim),
                   .pointer = input_pointer(input),
                   .wheel = input_wheel(input).y,
                   .down = button.down,
                   .pressed = button.pressed,
                   .pad = input_uses_pad(input, 0),
                   .seconds = 1.0f / (float)sim->host->config.tick_rate,
                   .text = text_bytes(input_text(input))};
    fed.composing = text_bytes(input_composing(input, &fed.composing_caret));
    if (with_keys) {
        fed.shift = either_down(input, SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT);
        fed.control = either_down(input, SDL_SCANCODE_LCTRL, SDL_SCANCODE_RCTRL);
        fed.keys = ui_keys_read(input, fed.shift, fed.control);
    }
    return fed;
}

bool widgets_pastes(const Input *input, const UiInput *fed) {
    return fed->control && read_source(input, input_key_of_letter(input, SDL_SCANCODE_V)).pressed;
}

void widgets_begin_tick(Simulation *sim) {
    UiInput fed = widgets_read(sim, sim->input, ui_draw_list(sim->ui)->commands.count > 0);
    sim->was_typing = ui_is_typing(sim->ui);
    sim->host->inbox->has_players_text |= sim->was_typing && fed.pad;
    if (sim->was_typing && widgets_pastes(sim->input, &fed)) fed.text = paste(sim);
    ui_begin(sim->ui, &fed);
}

bool widgets_end_tick(Simulation *sim, Error *err) {
    Ui *ui = sim->ui;
    bool ok = ui_end(ui, err) || error_prefix(err, "ghost.ui");
    if (ui_is_typing(ui) != sim->was_typing) input_set_text_entry(sim->input, ui_is_typing(ui));
    if (ui_is_typing(ui)) input_set_text_area(sim->input, ui_caret_rect(ui));
    if (ui_copied(ui).size > 0)
        outbox_post(sim, (SideEffect){EFFECT_CLIPBOARD, (const char *)ui_copied(ui).data});
    return ok;
}

void widgets_paint_here(const Simulation *sim, UiAreaPainter areas) {
    Render *render = sim->host->render;
    ui_set_painted(sim->ui, true);
    if (!render_push(render)) return;
    ui_paint_with(ui_draw_list(sim->ui), sim->host->typesetter, render, areas);
    render_pop(render);
}

void widgets_paint_on_top(const Simulation *sim, UiAreaPainter areas) {
    if (ui_set_painted(sim->ui, true) || ui_draw_list(sim->ui)->commands.count == 0) return;
    render_begin_interface(sim->host->render);
    widgets_paint_here(sim, areas);
}

void widgets_paint(Simulation *sim) {
    widgets_paint_on_top(sim, (UiAreaPainter){0});
    ui_set_painted(sim->ui, false);
}
