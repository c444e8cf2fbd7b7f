// The list: rows of one height, of which only those in view cost time.
#include "ui/state.h"

#define LIST_INSET 3.0f

static float row_height(Ui *ui) {
    ui_wear(ui, UI_PART_ITEM, (UiTouch){0});
    float height = ui->line_height + roundf(ui->theme.padding * 0.6f);
    ui_wear_plain(ui);
    return height;
}

float ui_list_height(Ui *ui, int rows) {
    return (float)rows * row_height(ui) + 2 * ui_list_inset(ui, LIST_INSET);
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

static UiTouch touch_of_row(const UiList *list, int row) {
    return (UiTouch){.hovered = row == list->hovered, .chosen = row == list->selected};
}

static void draw_rows(Ui *ui, const UiList *list) {
    for (int row = list->first; row < list->end; row++) {
        UiTouch touch = touch_of_row(list, row);
        Rect rect = ui_list_row(list, row);
        if (ui_draw_skin(ui, UI_PART_ITEM, touch, rect)) continue;
        if (touch.hovered) ui_draw_wash(ui, rect, 0.12f);
        if (touch.chosen) ui_draw_wash(ui, rect, 0.35f);
    }
}

UiList ui_begin_list(Ui *ui, Bytes id_text, int count, float height, int *selected) {
    UiId id = ui_identify(ui, &id_text);
    Rect rect = ui_next_area(ui, height);
    // The scroll bar keeps the right edge to itself.
    bool overflows = ui_list_height(ui, count) > rect.height;
    UiTouch touch =
        ui_touch(ui, id, (Rect){rect.x, rect.y, rect.width - (overflows ? 10.0f : 0), rect.height});
    float inset = ui_list_inset(ui, LIST_INSET);
    ui_open_scroll(ui, id, rect, UI_SCROLL_FRAMED, inset);
    float each = MAX(row_height(ui), 1);
    Rect all = ui_next(ui, each * (float)count), clip = ui_scope(ui)->clip;
    UiList list = {.top_row = {all.x, all.y, all.width, each}, .hovered = -1};
    list.first = row_at(&list, clip.y, count);
    list.end = MIN(row_at(&list, clip.y + clip.height, count) + 1, count);
    int row = *selected < count ? *selected : -1, before = row;
    if (touch.hovered && rect_holds(all, ui->input.pointer)) {
        list.hovered = row_at(&list, ui->input.pointer.y, count - 1);
        if (ui_activated(ui, (UiTouch){.clicked = touch.clicked}))
            row = list.hovered, list.outcome |= UI_SUBMITTED;
    }
    if (touch.focused && count > 0) {
        row = row_by_keys(ui, row, count, MAX((int)(rect.height / each) - 1, 1));
        if (row != before && !list.outcome) ui->feedback = UI_FEEDBACK_MOVE;
        if (row >= 0 && ui_activated(ui, (UiTouch){.focused = true})) list.outcome |= UI_SUBMITTED;
        ui_scope(ui)->self.keyed = ui->last.keyed;
    }
    if (row != before) list.outcome |= UI_CHANGED, *selected = row;
    UiMemory *memory = ui_memory(ui, id);
    if (row >= 0 && memory->toggled != (uint32_t)row + 1) {
        memory->toggled = (uint32_t)row + 1;
        float top = each * (float)row;
        memory->scroll = CLAMP(memory->scroll, top + each + 2 * inset - rect.height, top);
    }
    list.selected = row;
    draw_rows(ui, &list);
    ui_draw_focus(ui, touch, rect);
    list.top_row = rect_inset(list.top_row, ui_text_margin(ui), 0);
    return list;
}

void ui_list_text(Ui *ui, const UiList *list, int row, Bytes text) {
    ui_wear(ui, UI_PART_ITEM, touch_of_row(list, row));
    ui_draw_text(ui, text, ui_list_row(list, row), ui_color(ui, UI_TEXT), TEXT_START);
    ui_wear_plain(ui);
}

void ui_end_list(Ui *ui) { ui_end_scroll(ui); }
