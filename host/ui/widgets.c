// Every widget but the text field.
#include "core/text.h"
#include "ui/state.h"

#include <stdio.h>

#define SLIDER_KEY_STEPS 20
#define LIST_INSET 3.0f

static bool activated(Ui *ui, UiTouch touch) {
    return touch.clicked ||
           (touch.focused && (ui_take_key(ui, UI_KEY_ENTER) || ui_take_key(ui, UI_KEY_SPACE)));
}

static float text_margin(const Ui *ui) { return roundf(ui->theme.padding * 0.7f); }

static Rect from_x(Rect rect, float offset) {
    return (Rect){rect.x + offset, rect.y, rect.width - offset, rect.height};
}

static void draw_control(Ui *ui, Rect rect, UiTouch touch) {
    ui_draw_rect(ui, rect, ui_color(ui, touch.hovered ? UI_HOVER : UI_CONTROL), ui->theme.radius,
                 0);
}

static void draw_wash(Ui *ui, Rect rect, float strength) {
    ui_draw_rect(ui, rect, color_faded(ui_color(ui, UI_ACCENT), strength), ui->theme.radius, 0);
}

void ui_label(Ui *ui, Bytes text, Color color, TextAlign align) {
    TextStyle style = ui->theme.font;
    style.width = MAX(ui_next_width(ui), 1);
    style.align = align;
    float height = (float)ui->ruler.measure(ui->ruler.context, text, &style).height;
    // Beside other widgets, its first line is level with theirs.
    float margin = ui_scope(ui)->columns > 1 ? roundf(ui->theme.padding) / 2 : 0;
    Rect rect = ui_next(ui, height + 2 * margin);
    rect.y = roundf(rect.y + margin);
    ui_add_text(ui, text, rect, color, style);
}

void ui_separator(Ui *ui) {
    Rect rect = ui_next(ui, 5);
    ui_draw_rect(ui, rect_inset(rect, 0, 2), ui_color(ui, UI_BORDER), 0, 0);
}

bool ui_button(Ui *ui, Bytes label) {
    UiId id = ui_identify(ui, &label);
    Rect rect = ui_next(ui, ui_control_height(ui));
    UiTouch touch = ui_touch(ui, id, rect);
    draw_control(ui, rect, touch);
    if (touch.held && touch.hovered) draw_wash(ui, rect, 0.5f);
    ui_draw_focus(ui, touch, rect);
    ui_draw_text(ui, label, rect_inset(rect, 2, 0), ui_color(ui, UI_TEXT), TEXT_CENTER);
    return activated(ui, touch);
}

bool ui_tab(Ui *ui, Bytes label, bool chosen) {
    UiId id = ui_identify(ui, &label);
    Rect rect = ui_next(ui, ui_control_height(ui));
    UiTouch touch = ui_touch(ui, id, rect);
    if (chosen || touch.hovered) draw_wash(ui, rect, chosen ? 0.35f : 0.12f);
    ui_draw_focus(ui, touch, rect);
    ui_draw_text(ui, label, rect, ui_color(ui, chosen || touch.hovered ? UI_TEXT : UI_FAINT),
                 TEXT_CENTER);
    return activated(ui, touch);
}

// Two strokes through three points, given in shares of the box.
static void draw_mark(Ui *ui, Rect box, const Vec2 shape[3], Color color) {
    Vec2 points[3];
    for (int i = 0; i < 3; i++)
        points[i] = (Vec2){box.x + shape[i].x * box.width, box.y + shape[i].y * box.height};
    for (int i = 0; i < 2; i++)
        ui_draw_line(ui, points[i], points[i + 1], color, MAX(box.width / 9, 1));
}

static Rect square_in(const Ui *ui, Rect rect) {
    float side = ui->line_height;
    return (Rect){rect.x, roundf(rect.y + (rect.height - side) / 2), side, side};
}

bool ui_checkbox(Ui *ui, Bytes label, bool *checked) {
    static const Vec2 tick[] = {{0.24f, 0.52f}, {0.43f, 0.7f}, {0.77f, 0.3f}};
    UiId id = ui_identify(ui, &label);
    Rect rect = ui_next(ui, ui_control_height(ui)), box = square_in(ui, rect);
    UiTouch touch = ui_touch(ui, id, rect);
    bool changed = activated(ui, touch);
    *checked ^= changed;
    if (touch.focused && ui->focus_shows) draw_wash(ui, rect, 0.2f);
    draw_control(ui, box, touch);
    if (*checked) {
        draw_wash(ui, box, 1);
        draw_mark(ui, box, tick, ui_color(ui, UI_FIELD));
    }
    ui_draw_focus(ui, touch, box);
    ui_draw_text(ui, label, from_x(rect, box.width + text_margin(ui)), ui_color(ui, UI_TEXT),
                 TEXT_LEFT);
    return changed;
}

static void draw_bar(Ui *ui, Rect rect, float fraction, float strength) {
    ui_draw_rect(ui, rect, ui_color(ui, UI_FIELD), ui->theme.radius, 0);
    draw_wash(ui, (Rect){rect.x, rect.y, roundf(rect.width * fraction), rect.height}, strength);
}

// Enough decimals to tell one step from the next.
static int decimals_for(double step) {
    int decimals = 0;
    for (; decimals < 6 && fabs(step - round(step)) > 1e-6; decimals++) step *= 10;
    return decimals;
}

bool ui_slider(Ui *ui, Bytes label, double *value, double low, double high, double step) {
    UiId id = ui_identify(ui, &label);
    Rect rect = ui_next(ui, ui_control_height(ui));
    UiTouch touch = ui_touch(ui, id, rect);
    double range = high - low, wanted = *value, stride = step > 0 ? step : range / SLIDER_KEY_STEPS;
    if (touch.held) wanted = low + range * (ui->input.pointer.x - rect.x) / MAX(rect.width - 1, 1);
    if (touch.focused && ui_take_key(ui, UI_KEY_LEFT)) wanted -= stride;
    if (touch.focused && ui_take_key(ui, UI_KEY_RIGHT)) wanted += stride;
    if (wanted != *value) {
        if (step > 0) wanted = low + round((wanted - low) / step) * step;
        wanted = CLAMP(wanted, low, high);
    }
    bool changed = wanted != *value;
    *value = wanted;
    float fraction = range > 0 ? (float)CLAMP((wanted - low) / range, 0, 1) : 0;
    draw_bar(ui, rect, fraction, touch.hovered || touch.held ? 0.55f : 0.4f);
    float knob = roundf(CLAMP(rect.width * fraction - 3, 0, rect.width - 3));
    ui_draw_rect(ui, (Rect){rect.x + knob, rect.y, 3, rect.height}, ui_color(ui, UI_ACCENT), 1, 0);
    ui_draw_focus(ui, touch, rect);
    char number[48];
    snprintf(number, sizeof number, "%.*f",
             step > 0     ? decimals_for(step)
             : range < 20 ? 2
                          : 0,
             wanted);
    Rect words = rect_inset(rect, text_margin(ui), 0);
    words.width -= ui_draw_text(ui, text_bytes(number), words, ui_color(ui, UI_TEXT), TEXT_RIGHT);
    ui_draw_text(ui, label, words, ui_color(ui, UI_TEXT), TEXT_LEFT);
    return changed;
}

void ui_progress(Ui *ui, float fraction, Bytes text) {
    Rect rect =
        ui_next(ui, ui_scope(ui)->columns > 1 ? ui_control_height(ui) : ui->line_height + 2);
    draw_bar(ui, rect, CLAMP(fraction, 0, 1), 0.6f);
    ui_draw_text(ui, text, rect, ui_color(ui, UI_TEXT), TEXT_CENTER);
}

void ui_image(Ui *ui, Image image, Vec2 size) {
    if (size.x > ui_next_width(ui)) size = vec2_scale(size, ui_next_width(ui) / size.x);
    Rect rect = ui_next(ui, size.y);
    rect.width = size.x;
    ui_draw_image(ui, image, rect);
}

float ui_note_offset(const Ui *ui, float width) {
    return MAX(width + ui->theme.padding, 7 * ui->line_height);
}

bool ui_begin_tree(Ui *ui, Bytes label, Bytes note, bool starts_open) {
    static const Vec2 chevrons[2][3] = {{{0.38f, 0.27f}, {0.62f, 0.5f}, {0.38f, 0.73f}},
                                        {{0.27f, 0.38f}, {0.5f, 0.62f}, {0.73f, 0.38f}}};
    UiId id = ui_identify(ui, &label);
    ui_end_row(ui);
    Rect rect = ui_next(ui, ui->line_height + 2);
    UiTouch touch = ui_touch(ui, id, rect);
    bool open = starts_open != (ui_recall(ui, id) && ui_memory(ui, id)->toggled);
    if (activated(ui, touch) ||
        (touch.focused && ui_take_key(ui, open ? UI_KEY_LEFT : UI_KEY_RIGHT))) {
        ui_memory(ui, id)->toggled ^= 1;
        open = !open;
    }
    if (touch.hovered) draw_wash(ui, rect, 0.12f);
    ui_draw_focus(ui, touch, rect);
    draw_mark(ui, square_in(ui, rect), chevrons[open], ui_color(ui, UI_FAINT));
    Rect words = from_x(rect, ui->line_height + 2);
    float width = ui_draw_text(ui, label, words, ui_color(ui, UI_TEXT), TEXT_LEFT);
    ui_draw_text(ui, note, from_x(words, ui_note_offset(ui, width)), ui_color(ui, UI_FAINT),
                 TEXT_LEFT);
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

// Lists

static float row_height(const Ui *ui) { return ui->line_height + roundf(ui->theme.padding * 0.6f); }

float ui_list_height(const Ui *ui, int rows) {
    return (float)rows * row_height(ui) + 2 * LIST_INSET;
}

// At either end, an arrow is left for moving on to the next widget.
static int row_by_keys(Ui *ui, int row, int count, int page) {
    if (row > 0 && ui_take_key(ui, UI_KEY_UP)) row--;
    if (row < count - 1 && ui_take_key(ui, UI_KEY_DOWN)) row++;
    if (ui_take_key(ui, UI_KEY_PAGE_UP)) row = MAX(row - page, 0);
    if (ui_take_key(ui, UI_KEY_PAGE_DOWN)) row = MIN(row + page, count - 1);
    if (ui_take_key(ui, UI_KEY_HOME)) row = 0;
    return ui_take_key(ui, UI_KEY_END) ? count - 1 : row;
}

static int row_at(const UiList *list, float y, int last) {
    return (int)CLAMP(floor((double)(y - list->top_row.y) / list->top_row.height), 0, last);
}

UiList ui_begin_list(Ui *ui, Bytes id_text, int count, float height, int *selected) {
    UiId id = ui_identify(ui, &id_text);
    Rect rect = ui_next_area(ui, height);
    // The scroll bar keeps the right edge to itself.
    bool overflows = ui_list_height(ui, count) > rect.height;
    UiTouch touch =
        ui_touch(ui, id, (Rect){rect.x, rect.y, rect.width - (overflows ? 10.0f : 0), rect.height});
    ui_open_scroll(ui, id, rect, UI_SCROLL_FRAMED, LIST_INSET);
    float each = MAX(row_height(ui), 1);
    Rect all = ui_next(ui, each * (float)count), clip = ui_scope(ui)->clip;
    UiList list = {.top_row = {all.x, all.y, all.width, each}};
    list.first = row_at(&list, clip.y, count);
    list.end = MIN(row_at(&list, clip.y + clip.height, count) + 1, count);
    int row = *selected < count ? *selected : -1, before = row;
    if (touch.hovered && rect_holds(all, ui->input.pointer)) {
        int under = row_at(&list, ui->input.pointer.y, count - 1);
        draw_wash(ui, ui_list_row(&list, under), 0.12f);
        if (touch.clicked) row = under, list.outcome |= UI_SUBMITTED;
    }
    if (touch.focused && count > 0) {
        row = row_by_keys(ui, row, count, MAX((int)(rect.height / each) - 1, 1));
        if (row >= 0 && activated(ui, (UiTouch){.focused = true})) list.outcome |= UI_SUBMITTED;
    }
    if (row != before) list.outcome |= UI_CHANGED, *selected = row;
    UiMemory *memory = ui_memory(ui, id);
    if (row >= 0 && memory->toggled != (uint32_t)row + 1) {
        memory->toggled = (uint32_t)row + 1;
        float top = each * (float)row;
        memory->scroll = CLAMP(memory->scroll, top + each + 2 * LIST_INSET - rect.height, top);
    }
    if (row >= 0) draw_wash(ui, ui_list_row(&list, row), 0.35f);
    ui_draw_focus(ui, touch, rect);
    list.top_row = rect_inset(list.top_row, text_margin(ui), 0);
    return list;
}

void ui_end_list(Ui *ui) { ui_end_scroll(ui); }
