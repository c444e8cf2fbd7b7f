// Tooltips.
#include "ui/state.h"

#define DELAY_SECONDS 0.4f
#define WIDEST_IN_LINES 16

// Whether the last widget has been the subject for long enough. The first to ask in a frame wins.
static bool has_rested(Ui *ui) {
    UiSpot spot = ui->last.spot;
    bool subject = spot.hovered || (spot.focused && !ui->hovered_window);
    if (!subject || ui->tooltip.frame == ui->frame || ui->input.down || ui->drag.id || ui->typing)
        return false;
    bool same = ui->tooltip.frame == ui->frame - 1 && ui->tooltip.about.x == spot.rect.x &&
                ui->tooltip.about.y == spot.rect.y;
    ui->tooltip.seconds = same ? MIN(ui->tooltip.seconds + ui->input.seconds, DELAY_SECONDS) : 0;
    ui->tooltip.about = spot.rect;
    ui->tooltip.frame = ui->frame;
    return ui->tooltip.seconds >= DELAY_SECONDS;
}

// Above the widget, or else below it, and within the screen.
static Rect place(const Ui *ui, Vec2 size) {
    Rect about = ui->last.spot.rect;
    Vec2 most = vec2_sub(ui->input.size, size);
    float x = about.x + (about.width - size.x) / 2, y = about.y - size.y - ui->theme.spacing;
    if (y < 0) y = about.y + about.height + ui->theme.spacing;
    return (Rect){roundf(MAX(MIN(x, most.x), 0)), roundf(MAX(MIN(y, most.y), 0)), size.x, size.y};
}

void ui_tooltip(Ui *ui, Bytes text) {
    if (text.size == 0 || !has_rested(ui)) return;
    ui->floats = true;
    ui_wear(ui, UI_PART_TOOLTIP, (UiTouch){0});
    float margin = ui_text_margin(ui);
    float widest = MAX(MIN(WIDEST_IN_LINES * ui->line_height, ui->input.size.x - 2 * margin), 1);
    TextStyle style = ui->theme.font;
    if (ui_text_width(ui, text) > widest) style.width = widest;
    TextSize size = ui->ruler.measure(ui->ruler.context, text, &style);
    Rect rect = place(ui, (Vec2){(float)size.width + 2 * margin, (float)size.height + 2 * margin});
    if (!ui_draw_skin(ui, UI_PART_TOOLTIP, (UiTouch){0}, rect)) {
        ui_draw_rect(ui, rect, ui_color(ui, UI_FIELD), ui->theme.radius, 0);
        ui_draw_rect(ui, rect, ui_color(ui, UI_BORDER), ui->theme.radius, 1);
    }
    ui_add_text(ui, text, rect_inset(rect, margin, margin), ui_color(ui, UI_TEXT), style);
    ui->floats = false;
    ui_wear_plain(ui);
}
