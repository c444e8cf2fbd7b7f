// Drag and drop. The mouse drags a widget; keys pick it up with Enter, carry it along with the
// focus, and drop it with Enter.
#include "ui/state.h"

bool ui_is_dragging(const Ui *ui) { return ui->drag.id != 0; }

void ui_begin_drag(Ui *ui) {
    ui->drag.goes_on = false;
    ui->drag.cancelled = ui->drag.id && (ui_take_key(ui, UI_KEY_BACK) || ui->input.pressed);
}

void ui_end_drag(Ui *ui) {
    if (!ui->drag.id) return;
    if (ui->drag.goes_on && !ui->drag.cancelled && (ui->drag.by_keys || ui->input.down)) return;
    if (ui->drag.by_keys && ui->drag.goes_on && !ui->input.pressed) ui->focus = ui->drag.id;
    if (ui->held == ui->drag.id) ui->held = 0;
    ui->drag.id = 0;
}

static bool pick_up(Ui *ui) {
    float moved = vec2_length(vec2_sub(ui->input.pointer, ui->pressed_at));
    bool pulled = ui->held == ui->last.id && ui->input.down && moved > ui->line_height / 4;
    if (!pulled && !ui->last.keyed) return false;
    ui->drag.id = ui->last.id;
    ui->drag.grip = ui->grip;
    ui->drag.by_keys = !pulled;
    ui->last.keyed = false;
    ui->feedback = UI_FEEDBACK_PRESS;
    return true;
}

// Where the carried copy of the last widget goes.
static Vec2 carried_to(const Ui *ui) {
    if (!ui->drag.by_keys) return vec2_sub(ui->input.pointer, ui->drag.grip);
    Rect own = ui->last.spot.rect, over = ui->focused.rect;
    return (Vec2){over.x + (over.width - own.width) / 2 + ui->line_height,
                  over.y + (over.height - own.height) / 2 - ui->line_height};
}

bool ui_drag(Ui *ui) {
    if (!ui->last.id || (ui->drag.id ? ui->drag.id != ui->last.id : !pick_up(ui))) return false;
    ui->drag.cancelled |= ui->last.keyed;
    if (ui->drag.goes_on) return true;
    ui->drag.goes_on = true;
    Vec2 shift = vec2_sub(carried_to(ui), (Vec2){ui->last.spot.rect.x, ui->last.spot.rect.y});
    ui->floats = true;
    for (size_t i = ui->last.commands; i < ui->recorded.count; i++) {
        UiCommand copy = ui->recorded.items[i];
        ui->recorded.items[i].state = UI_STATE_VACATED;
        copy.state = UI_STATE_DRAGGED;
        copy.rect.x += roundf(shift.x);
        copy.rect.y += roundf(shift.y);
        ui_add(ui, copy);
    }
    ui->floats = false;
    return true;
}

bool ui_drop(Ui *ui) {
    if (!ui->drag.id || ui->drag.cancelled || ui->drag.id == ui->last.id || ui->disabled)
        return false;
    if (!(ui->drag.by_keys ? ui->last.keyed : ui->last.spot.hovered && !ui->input.down))
        return false;
    ui->drag.id = ui->held = 0;
    ui->last.keyed = false;
    ui->feedback = UI_FEEDBACK_PRESS;
    return true;
}
