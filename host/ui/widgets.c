// Every widget but the text field and the list.
#include "core/text.h"
#include "ui/state.h"

#include <stdio.h>

#define SLIDER_KEY_STEPS 20

static Rect from_x(Rect rect, float offset) {
    return (Rect){rect.x + offset, rect.y, rect.width - offset, rect.height};
}

static Color control_color(const Ui *ui, UiTouch touch) {
    return ui_color(ui, touch.hovered ? UI_HOVER : UI_CONTROL);
}

void ui_draw_wash(Ui *ui, Rect rect, float strength) {
    ui_draw_rect(ui, rect, color_faded(ui_color(ui, UI_ACCENT), strength), ui->theme.radius, 0);
}

static void add_label(Ui *ui, Bytes text, Color color, TextAlign align, TextStyle style) {
    style.width = MAX(ui_next_width(ui), 1);
    style.align = align;
    float height = (float)ui->ruler.measure(ui->ruler.context, text, &style).height;
    bool framed = ui->skin.parts[ui->worn].has_padding;
    // Beside other widgets, its first line is level with theirs.
    float margin = framed || ui_scope(ui)->columns > 1 ? roundf(ui->theme.padding) / 2 : 0;
    Rect rect = ui_next(ui, height + 2 * margin);
    ui_draw_skin(ui, ui->worn, (UiTouch){0}, rect);
    rect.y = roundf(rect.y + margin);
    ui_add_text(ui, text, rect, color, style);
}

void ui_label(Ui *ui, Bytes text, Color color, TextAlign align) {
    add_label(ui, text, color, align, ui->theme.font);
}

void ui_paragraph(Ui *ui, Bytes text, TextAlign align, const Color *color, Handle font) {
    ui_wear(ui, UI_PART_LABEL, (UiTouch){0});
    TextStyle style = ui->theme.font;
    if (font.generation) style.font = font;
    add_label(ui, text, color ? *color : ui_color(ui, UI_TEXT), align, style);
    ui_wear_plain(ui);
}

void ui_separator(Ui *ui) {
    Rect rect = ui_next(ui, 5);
    ui_draw_rect(ui, rect_inset(rect, 0, 2), ui_color(ui, UI_BORDER), 0, 0);
}

bool ui_button(Ui *ui, Bytes label) {
    UiControl self = ui_begin_control(ui, UI_PART_BUTTON, &label, false);
    if (!ui_draw_skin(ui, UI_PART_BUTTON, self.touch, self.rect)) {
        ui_draw_rect(ui, self.rect, control_color(ui, self.touch), ui->theme.radius, 0);
        if (self.touch.held && self.touch.hovered) ui_draw_wash(ui, self.rect, 0.5f);
    }
    ui_draw_focus(ui, self.touch, self.rect);
    ui_draw_text(ui, label, rect_inset(self.rect, 2, 0), ui_color(ui, UI_TEXT), TEXT_CENTER);
    ui_wear_plain(ui);
    return ui_activated(ui, self.touch);
}

bool ui_tab(Ui *ui, Bytes label, bool chosen) {
    UiControl self = ui_begin_control(ui, UI_PART_TAB, &label, chosen);
    bool lit = chosen || self.touch.hovered;
    if (!ui_draw_skin(ui, UI_PART_TAB, self.touch, self.rect) && lit)
        ui_draw_wash(ui, self.rect, chosen ? 0.35f : 0.12f);
    ui_draw_focus(ui, self.touch, self.rect);
    ui_draw_text(ui, label, self.rect, ui_text_color(ui, lit ? UI_TEXT : UI_FAINT), TEXT_CENTER);
    ui_wear_plain(ui);
    return ui_activated(ui, self.touch);
}

static Rect square_in(const Ui *ui, Rect rect) {
    float side = ui->line_height;
    return (Rect){rect.x, roundf(rect.y + (rect.height - side) / 2), side, side};
}

bool ui_checkbox(Ui *ui, Bytes label, bool *checked) {
    static const Vec2 tick[] = {{0.24f, 0.52f}, {0.43f, 0.7f}, {0.77f, 0.3f}};
    UiControl self = ui_begin_control(ui, UI_PART_CHECKBOX, &label, *checked);
    Rect box = square_in(ui, self.rect);
    bool changed = ui_activated(ui, self.touch);
    self.touch.chosen = *checked ^= changed;
    ui_wear(ui, UI_PART_CHECKBOX, self.touch);
    if (self.touch.focused && ui->focus_shows) ui_draw_wash(ui, self.rect, 0.2f);
    bool skinned = ui_draw_skin(ui, UI_PART_CHECKBOX, self.touch, box);
    if (!skinned) ui_draw_rect(ui, box, control_color(ui, self.touch), ui->theme.radius, 0);
    if (*checked && !skinned) ui_draw_wash(ui, box, 1);
    if (*checked && !(skinned && ui->worn_state == UI_STATE_CHOSEN))
        ui_draw_mark(ui, box, tick, ui_color(ui, skinned ? UI_TEXT : UI_FIELD));
    ui_draw_focus(ui, self.touch, box);
    ui_draw_text(ui, label, from_x(self.rect, box.width + ui_text_margin(ui)),
                 ui_color(ui, UI_TEXT), TEXT_LEFT);
    ui_wear_plain(ui);
    return changed;
}

static void draw_bar(Ui *ui, UiTouch touch, Rect rect, float fraction, float strength) {
    ui_draw_part(ui, ui->worn, touch, rect, ui_color(ui, UI_FIELD));
    float inset = ui->skin.parts[UI_PART_FILL].padding;
    rect = rect_inset(rect, inset, inset);
    rect.width = roundf(rect.width * fraction);
    ui_draw_part(ui, UI_PART_FILL, touch, rect, color_faded(ui_color(ui, UI_ACCENT), strength));
}

static void draw_knob(Ui *ui, UiTouch touch, Rect bar, float fraction) {
    const UiLook *look = ui_look(ui, UI_PART_KNOB, touch);
    bool pictured = look->image.kind != IMAGE_NONE;
    Vec2 size = pictured ? vec2_scale(look->size, look->scale) : (Vec2){3, bar.height};
    float x = pictured ? (bar.width - size.x) * fraction : MAX(bar.width * fraction - size.x, 0);
    Rect knob = {bar.x + roundf(x), roundf(bar.y + (bar.height - size.y) / 2), size.x, size.y};
    if (!ui_draw_skin(ui, UI_PART_KNOB, touch, knob))
        ui_draw_rect(ui, knob, ui_color(ui, UI_ACCENT), 1, 0);
}

// Enough decimals to tell one step from the next.
static int decimals_for(UiRange range) {
    if (range.step == 0) return range.high - range.low < 20 ? 2 : 0;
    int decimals = 0;
    for (double step = range.step; decimals < 6 && fabs(step - round(step)) > 1e-6; decimals++)
        step *= 10;
    return decimals;
}

static int step_by_keys(Ui *ui, UiTouch touch) {
    if (!touch.focused || ui->drag.id) return 0;
    return ui_take_key(ui, UI_KEY_RIGHT) - ui_take_key(ui, UI_KEY_LEFT);
}

static double slide(Ui *ui, UiControl self, double value, UiRange range) {
    double span = range.high - range.low, wanted = value;
    if (self.touch.held)
        wanted =
            range.low + span * (ui->input.pointer.x - self.rect.x) / MAX(self.rect.width - 1, 1);
    int step = step_by_keys(ui, self.touch);
    if (step) wanted += step * (range.step > 0 ? range.step : span / SLIDER_KEY_STEPS);
    if (wanted == value) return value;
    if (range.step > 0) wanted = range.low + round((wanted - range.low) / range.step) * range.step;
    wanted = CLAMP(wanted, range.low, range.high);
    if (wanted != value && (step || range.step > 0)) ui->feedback = UI_FEEDBACK_MOVE;
    return wanted;
}

bool ui_slider(Ui *ui, Bytes label, double *value, UiRange range, UiFormat format) {
    UiControl self = ui_begin_control(ui, UI_PART_SLIDER, &label, false);
    double before = *value, span = range.high - range.low;
    *value = slide(ui, self, before, range);
    float fraction = span > 0 ? (float)CLAMP((*value - range.low) / span, 0, 1) : 0;
    draw_bar(ui, self.touch, self.rect, fraction,
             self.touch.hovered || self.touch.held ? 0.55f : 0.4f);
    draw_knob(ui, self.touch, self.rect, fraction);
    ui_draw_focus(ui, self.touch, self.rect);
    char number[48];
    snprintf(number, sizeof number, "%.*f", decimals_for(range), *value);
    Bytes shown = format.text_of ? format.text_of(format.context, *value) : text_bytes(number);
    Rect words = rect_inset(self.rect, ui_text_margin(ui), 0);
    words.width -= ui_draw_text(ui, shown, words, ui_color(ui, UI_TEXT), TEXT_RIGHT);
    ui_draw_text(ui, label, words, ui_color(ui, UI_TEXT), TEXT_LEFT);
    ui_wear_plain(ui);
    return *value != before;
}

bool ui_chooser(Ui *ui, Bytes label, int *chosen, int count, UiFormat format) {
    static const Vec2 arrows[2][3] = {{{0.62f, 0.27f}, {0.38f, 0.5f}, {0.62f, 0.73f}},
                                      {{0.38f, 0.27f}, {0.62f, 0.5f}, {0.38f, 0.73f}}};
    UiControl self = ui_begin_control(ui, UI_PART_CHOOSER, &label, false);
    Rect words = rect_inset(self.rect, ui_text_margin(ui), 0);
    Rect choice = from_x(words, label.size ? roundf(words.width * 0.45f) : 0);
    int step = step_by_keys(ui, self.touch), before = *chosen;
    if (step) ui->feedback = UI_FEEDBACK_MOVE;
    if (ui_activated(ui, self.touch)) {
        float x = ui->input.pointer.x - choice.x;
        step = self.touch.clicked && x > -ui_text_margin(ui) && x < choice.width / 3 ? -1 : 1;
    }
    if (count > 0) *chosen = (*chosen + step + count) % count;
    ui_draw_part(ui, UI_PART_CHOOSER, self.touch, self.rect, control_color(ui, self.touch));
    ui_draw_focus(ui, self.touch, self.rect);
    Color color = ui_color(ui, UI_TEXT), faint = ui_text_color(ui, UI_FAINT);
    words.width = choice.x - words.x;
    ui_draw_text(ui, label, words, color, TEXT_LEFT);
    ui_draw_mark(ui, square_in(ui, choice), arrows[0], faint);
    ui_draw_mark(ui, square_in(ui, from_x(choice, choice.width - ui->line_height)), arrows[1],
                 faint);
    if (count > 0)
        ui_draw_text(ui, format.text_of(format.context, *chosen),
                     rect_inset(choice, ui->line_height, 0), color, TEXT_CENTER);
    ui_wear_plain(ui);
    return *chosen != before;
}

void ui_progress(Ui *ui, float fraction, Bytes text) {
    ui_wear(ui, UI_PART_PROGRESS, (UiTouch){0});
    bool padded = ui_scope(ui)->columns > 1 || ui->skin.parts[UI_PART_PROGRESS].has_padding;
    Rect rect = ui_next(ui, padded ? ui_control_height(ui) : ui->line_height + 2);
    draw_bar(ui, (UiTouch){0}, rect, CLAMP(fraction, 0, 1), 0.6f);
    ui_draw_text(ui, text, rect, ui_color(ui, UI_TEXT), TEXT_CENTER);
    ui_wear_plain(ui);
}

// The next place, but no wider than `size`.
static Rect next_within(Ui *ui, Vec2 size) {
    Rect rect = ui_next(ui, size.y);
    rect.width = MIN(rect.width, size.x);
    ui->last.spot = (UiSpot){rect, ui_hovers(ui, 0, rect)};
    return rect;
}

void ui_image(Ui *ui, Image image, Vec2 size) {
    if (size.x > ui_next_width(ui)) size = vec2_scale(size, ui_next_width(ui) / size.x);
    Rect rect = next_within(ui, size);
    rect.width = size.x;
    ui_draw_image(ui, image, rect);
}

int ui_area_count(const Ui *ui) { return ui->area_count; }

bool ui_area(Ui *ui, Bytes id_text, Vec2 size, bool drawn) {
    UiId id = ui_identify(ui, &id_text);
    Rect rect = next_within(ui, (Vec2){size.x > 0 ? size.x : INFINITY, size.y});
    UiTouch touch = ui_touch(ui, id, rect);
    if (ui->last.id && !ui_fault(ui)) ui->stops.items[ui->stops.count - 1].is_area = true;
    ui->area_count += drawn;
    if (drawn && ui_shows(ui, rect))
        ui_add(ui, (UiCommand){UI_DRAW_AREA,
                               rect,
                               {1, 1, 1, 1},
                               .area = ui->area_count,
                               .state = ui_state(ui, NULL, touch)});
    return ui_activated(ui, touch);
}

float ui_note_offset(const Ui *ui, float width) {
    return MAX(width + ui->theme.padding, 7 * ui->line_height);
}

bool ui_begin_tree(Ui *ui, Bytes label, Bytes note, bool starts_open) {
    static const Vec2 chevrons[2][3] = {{{0.38f, 0.27f}, {0.62f, 0.5f}, {0.38f, 0.73f}},
                                        {{0.27f, 0.38f}, {0.5f, 0.62f}, {0.73f, 0.38f}}};
    UiId id = ui_identify(ui, &label);
    ui_end_row(ui);
    ui_wear(ui, UI_PART_ITEM, (UiTouch){0});
    Rect rect = ui_next(ui, ui->line_height + 2);
    UiTouch touch = ui_touch(ui, id, rect);
    ui_wear(ui, UI_PART_ITEM, touch);
    bool open = starts_open != (ui_recall(ui, id) && ui_memory(ui, id)->toggled);
    if (ui_activated(ui, touch) ||
        (touch.focused && ui_take_key(ui, open ? UI_KEY_LEFT : UI_KEY_RIGHT))) {
        ui_memory(ui, id)->toggled ^= 1;
        open = !open;
    }
    if (!ui_draw_skin(ui, UI_PART_ITEM, touch, rect) && touch.hovered)
        ui_draw_wash(ui, rect, 0.12f);
    ui_draw_focus(ui, touch, rect);
    ui_draw_mark(ui, square_in(ui, rect), chevrons[open], ui_color(ui, UI_FAINT));
    Rect words = from_x(rect, ui->line_height + 2);
    float width = ui_draw_text(ui, label, words, ui_color(ui, UI_TEXT), TEXT_LEFT);
    ui_draw_text(ui, note, from_x(words, ui_note_offset(ui, width)), ui_color(ui, UI_FAINT),
                 TEXT_LEFT);
    ui_wear_plain(ui);
    if (!open) return false;
    const UiScope *outer = ui_scope(ui);
    UiScope *scope = ui_push_scope(ui, UI_IN_TREE, id);
    if (!scope) return true;
    scope->left = outer->left + ui->line_height;
    scope->width = MAX(outer->width - ui->line_height, 0);
    scope->y = outer->y;
    return true;
}

void ui_end_tree(Ui *ui) {
    if (!ui_may_pop(ui, UI_IN_TREE)) return;
    ui_end_row(ui);
    float y = ui_scope(ui)->y;
    ui->depth--;
    ui_scope(ui)->y = y;
}
