// The theme, and the skin that is worn over it.
#include "render/marks.h"
#include "ui/state.h"

static void measure_line(Ui *ui) {
    ui->line_height =
        (float)ui->ruler.measure(ui->ruler.context, (Bytes){0}, &ui->theme.font).height;
}

void ui_wear_theme(Ui *ui) {
    ui->theme = ui->plain;
    ui->worn = UI_PART_NONE;
    ui->worn_state = UI_STATE_NORMAL;
    measure_line(ui);
}

void ui_set_theme(Ui *ui, const UiTheme *theme) {
    ui_keep_look(ui);
    ui->plain = *theme;
    ui_wear_theme(ui);
}

void ui_set_skin(Ui *ui, const UiSkin *skin) {
    ui_keep_look(ui);
    ui->skin = *skin;
}

void ui_mark_skin(const UiSkin *skin, MarkSet *marks) {
    for (int part = 0; part < UI_PART_COUNT; part++) {
        for (int state = 0; state < UI_SKIN_STATES; state++) {
            image_mark(skin->parts[part].looks[state].image, marks);
            marks_add(marks, MARK_ASSET, skin->parts[part].looks[state].font);
        }
    }
}

UiState ui_state(const Ui *ui, const UiPartSkin *skin, UiTouch touch) {
    const bool holds[UI_SKIN_STATES] = {[UI_STATE_HOVER] = touch.hovered,
                                        [UI_STATE_FOCUS] = touch.focused && ui->focus_shows,
                                        [UI_STATE_CHOSEN] = touch.chosen,
                                        [UI_STATE_PRESSED] = touch.held && touch.hovered,
                                        [UI_STATE_DISABLED] = ui->disabled && !ui->floats};
    UiState state = UI_STATE_DISABLED;
    while (state != UI_STATE_NORMAL && !(holds[state] && (!skin || skin->looks[state].given)))
        state--;
    return state;
}

const UiLook *ui_look(const Ui *ui, UiPart part, UiTouch touch) {
    const UiPartSkin *skin = &ui->skin.parts[part];
    return &skin->looks[ui_state(ui, skin, touch)];
}

void ui_wear(Ui *ui, UiPart part, UiTouch touch) {
    const UiPartSkin *skin = &ui->skin.parts[part];
    ui->worn = part;
    ui->worn_state = ui_state(ui, skin, touch);
    const UiLook *look = &skin->looks[ui->worn_state];
    ui->theme.colors[UI_TEXT] = look->has_text ? look->text : ui->plain.colors[UI_TEXT];
    ui->theme.padding = skin->has_padding ? skin->padding : ui->plain.padding;
    Handle font = look->font.generation ? look->font : ui->plain.font.font;
    if (handle_equal(font, ui->theme.font.font)) return;
    ui->theme.font.font = font;
    measure_line(ui);
}

Color ui_text_color(const Ui *ui, UiColor plain) {
    return ui_color(ui, ui->skin.parts[ui->worn].looks[ui->worn_state].has_text ? UI_TEXT : plain);
}

bool ui_draw_skin(Ui *ui, UiPart part, UiTouch touch, Rect rect) {
    const UiLook *look = ui_look(ui, part, touch);
    if (!look->fills) return false;
    if (look->image.kind == IMAGE_NONE)
        ui_draw_rect(ui, rect, look->color, ui->theme.radius, 0);
    else if (ui_shows(ui, rect))
        ui_add(ui, (UiCommand){UI_DRAW_IMAGE, rect, look->color, .image = look->image,
                               .borders = look->borders, .scale = look->scale});
    return true;
}

void ui_draw_part(Ui *ui, UiPart part, UiTouch touch, Rect rect, Color plain) {
    if (!ui_draw_skin(ui, part, touch, rect)) ui_draw_rect(ui, rect, plain, ui->theme.radius, 0);
}

void ui_draw_focus(Ui *ui, UiTouch touch, Rect rect) {
    if (!touch.focused || !ui->focus_shows || ui->worn_state == UI_STATE_FOCUS) return;
    float beyond = ui->skin.parts[UI_PART_FOCUS].padding;
    if (!ui_draw_skin(ui, UI_PART_FOCUS, (UiTouch){0}, rect_inset(rect, -beyond, -beyond)))
        ui_draw_rect(ui, rect, ui_color(ui, UI_ACCENT), ui->theme.radius, 2);
}

UiControl ui_begin_control(Ui *ui, UiPart part, Bytes *label, bool chosen) {
    UiControl control = {ui_identify(ui, label)};
    ui_wear(ui, part, (UiTouch){0});
    control.rect = ui_next(ui, ui_control_height(ui));
    control.touch = ui_touch(ui, control.id, control.rect);
    control.touch.chosen = chosen;
    ui_wear(ui, part, control.touch);
    return control;
}
