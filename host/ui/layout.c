// Rows, scopes and scrolling.
#include "ui/state.h"

#define BAR_ROOM 10.0f
#define BAR_WIDTH 4.0f
#define SHORTEST_THUMB 16.0f
#define LINES_A_NOTCH 3

float ui_control_height(const Ui *ui) { return ui->line_height + roundf(ui->theme.padding); }
void ui_set_enabled(Ui *ui, bool enabled) { ui->disabled = !enabled && ui->window; }

UiScope *ui_push_scope(Ui *ui, UiPlace place, UiId id) {
    if (ui->depth + 1 == UI_MAX_DEPTH || !ui->window) {
        ui_set_fault(ui, "trees and scrolls nest deeper than the limit of %d", UI_MAX_DEPTH - 2);
        ui->refused_depth++;
        return NULL;
    }
    UiScope *outer = ui_scope(ui), *scope = &ui->scopes[++ui->depth];
    *scope = (UiScope){
        place,           id, .view = outer->view, .clip = outer->clip, .inset = outer->inset,
        .self = ui->last};
    return scope;
}

bool ui_may_pop(Ui *ui, UiPlace place) {
    if (ui->refused_depth == 0 && ui->depth <= ui->floor)
        ui_set_fault(ui, "protected code cannot end what was begun outside it");
    if (ui->refused_depth == 0) return ui->depth > ui->floor && ui_place(ui) == place;
    ui->refused_depth--;
    return false;
}

// Rows

static void next_row(Ui *ui) {
    UiScope *scope = ui_scope(ui);
    if (scope->column > 0) scope->y += scope->row_height + ui->theme.spacing;
    scope->column = 0;
    scope->row_x = scope->grid_left;
    scope->row_height = 0;
    if (scope->cell == 0) scope->columns = 0;
}

void ui_end_row(Ui *ui) {
    ui_scope(ui)->cell = 0;
    next_row(ui);
}

void ui_row(Ui *ui, int count, const float *widths) {
    ui_end_row(ui);
    UiScope *scope = ui_scope(ui);
    count = MIN(count, UI_MAX_COLUMNS);
    float rest = scope->width - ui->theme.spacing * (float)(count - 1), sharing = 0;
    for (int i = 0; i < count; i++) {
        rest -= widths[i];
        sharing += widths[i] == 0 ? 1.0f : 0;
    }
    for (int i = 0; i < count; i++)
        scope->widths[i] = widths[i] != 0 ? widths[i] : MAX(rest, 0) / sharing;
    scope->columns = count;
    scope->row_x = scope->left;
}

void ui_grid(Ui *ui, int columns, float cell_width) {
    ui_end_row(ui);
    UiScope *scope = ui_scope(ui);
    float gap = ui->theme.spacing, room = scope->width + gap;
    float pitch = cell_width > 0 ? MIN(cell_width + gap, room) : room / (float)MAX(columns, 1);
    pitch = MAX(pitch, gap + 1);
    int fitting = cell_width > 0 ? MAX((int)(room / pitch), 1) : MAX(columns, 1);
    scope->columns = columns > 0 ? MIN(columns, fitting) : fitting;
    scope->cell = pitch - gap;
    scope->row_x = scope->grid_left =
        scope->left + MAX(room - pitch * (float)scope->columns, 0) / 2;
}

static float column_width(const UiScope *scope) {
    return scope->cell > 0 ? scope->cell : scope->widths[scope->column];
}

float ui_next_width(const Ui *ui) {
    const UiScope *scope = &ui->scopes[ui->depth];
    if (!scope->columns) return scope->width;
    return roundf(scope->row_x + column_width(scope)) - roundf(scope->row_x);
}

Rect ui_next(Ui *ui, float height) {
    if (!ui->window) return (Rect){0};
    UiScope *scope = ui_scope(ui);
    if (!scope->columns) UI_ROW(ui, 0);
    Rect rect = {roundf(scope->row_x), roundf(scope->y), ui_next_width(ui), height};
    scope->row_x += column_width(scope) + ui->theme.spacing;
    scope->row_height = MAX(scope->row_height, height);
    if (++scope->column == scope->columns) next_row(ui);
    ui->last = (UiLast){{rect, ui_hovers(ui, 0, rect)}, .commands = ui->recorded.count};
    return rect;
}

Rect ui_next_area(Ui *ui, float height) {
    const UiScope *scope = ui_scope(ui);
    float scroll = 0;
    for (int i = ui->depth; i > 0; i--) {
        scroll = ui->scopes[i].scroll;
        if (ui->scopes[i].place != UI_IN_TREE) break;
    }
    float rest = scope->view.y + scope->view.height - scope->inset - scope->y - scroll;
    return ui_next(ui, height > 0 ? height : MAX(floorf(rest + height), ui_control_height(ui)));
}

// Scrolling

static Rect overlap(Rect a, Rect b) {
    float x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    return (Rect){x, y, MIN(a.x + a.width, b.x + b.width) - x,
                  MIN(a.y + a.height, b.y + b.height) - y};
}

void ui_open_view(Ui *ui, Rect view, float inset) {
    UiScope *scope = ui_scope(ui);
    const UiMemory *memory = ui_memory(ui, scope->id);
    float beyond = MAX(memory->content_height - view.height, 0);
    scope->clip = ui->depth == 1 ? view : overlap(scope->clip, view);
    scope->view = view;
    scope->inset = inset;
    scope->left = view.x + inset;
    scope->width = MAX(view.width - inset - (beyond > 0 ? MAX(inset, BAR_ROOM) : inset), 0);
    scope->scroll = roundf(CLAMP(memory->scroll, 0, beyond));
    scope->y = scope->top = view.y + inset - scope->scroll;
}

// Returns how far it is scrolled afterwards.
static float scroll_bar(Ui *ui, float scroll, float content) {
    const UiScope *scope = ui_scope(ui);
    Rect view = scope->view;
    Rect track = {view.x + view.width - BAR_ROOM, view.y + 3, BAR_ROOM, view.height - 6};
    float beyond = content - view.height;
    float length = MAX(track.height * view.height / content, SHORTEST_THUMB);
    float travel = MAX(track.height - length, 1), at = travel * scope->scroll / beyond;
    UiTouch touch = ui_touch_by_mouse(ui, ui_child_id(scope->id, 1), track);
    if (touch.held && ui->input.pressed) {
        bool on_thumb = ui->grip.y >= at && ui->grip.y < at + length;
        ui->grip.y = on_thumb ? ui->grip.y - at : length / 2;
    }
    if (touch.held) scroll = (ui->input.pointer.y - ui->grip.y - track.y) / travel * beyond;
    if (ui->hovered_window == ui->window->id && rect_holds(scope->clip, ui->input.pointer)) {
        scroll -= ui->input.wheel * ui->line_height * LINES_A_NOTCH;
        ui->input.wheel = 0;
    }
    if (ui->focus_window == ui->window->id) {
        if (ui_take_key(ui, UI_KEY_PAGE_UP)) scroll -= view.height - ui->line_height;
        if (ui_take_key(ui, UI_KEY_PAGE_DOWN)) scroll += view.height - ui->line_height;
    }
    Color color = color_faded(ui_color(ui, UI_FAINT), touch.hovered || touch.held ? 1 : 0.5f);
    Rect thumb = {track.x + (BAR_ROOM - BAR_WIDTH) / 2, track.y + at, BAR_WIDTH, length};
    if (!ui_draw_skin(ui, UI_PART_SCROLLBAR, touch, rect_inset(thumb, -2, 0)))
        ui_draw_rect(ui, thumb, color, BAR_WIDTH / 2, 0);
    return scroll;
}

float ui_close_view(Ui *ui) {
    ui_end_row(ui);
    const UiScope *scope = ui_scope(ui);
    float content = roundf(MAX(scope->y - scope->top - ui->theme.spacing, 0) + 2 * scope->inset);
    float beyond = MAX(content - scope->view.height, 0);
    UiMemory *memory = ui_memory(ui, scope->id);
    bool at_end = memory->scroll >= memory->content_height - scope->view.height - 1;
    float scroll = at_end && scope->flags & UI_SCROLL_FOLLOWS ? beyond : memory->scroll;
    bool disabled = ui->disabled;
    ui->disabled = false;
    if (beyond > 0) scroll = scroll_bar(ui, MIN(scroll, beyond), content);
    ui->disabled = disabled;
    memory->scroll = CLAMP(scroll, 0, beyond);
    memory->content_height = content;
    return content;
}

void ui_open_scroll(Ui *ui, UiId id, Rect rect, unsigned flags, float inset) {
    if (flags & UI_SCROLL_FRAMED)
        ui_draw_part(ui, UI_PART_LIST, (UiTouch){0}, rect, ui_color(ui, UI_FIELD));
    UiScope *scope = ui_push_scope(ui, UI_IN_SCROLL, id);
    if (!scope) return;
    scope->flags = flags;
    ui_begin_clip(ui, rect);
    ui_open_view(ui, rect, inset);
}

float ui_list_inset(const Ui *ui, float plain) {
    const UiPartSkin *skin = &ui->skin.parts[UI_PART_LIST];
    return skin->has_padding ? skin->padding : plain;
}

void ui_begin_scroll(Ui *ui, Bytes id, float height, unsigned flags) {
    float inset =
        flags & UI_SCROLL_FRAMED ? ui_list_inset(ui, roundf(ui->theme.padding * 0.6f)) : 0;
    ui_open_scroll(ui, ui_identify(ui, &id), ui_next_area(ui, height), flags, inset);
}

void ui_end_scroll(Ui *ui) {
    if (!ui_may_pop(ui, UI_IN_SCROLL)) return;
    ui_close_view(ui);
    ui_end_clip(ui);
    ui->last = ui_scope(ui)->self;
    ui->depth--;
}

void ui_scroll_to_end(Ui *ui) {
    UiMemory *memory = ui_memory(ui, ui_scope(ui)->id);
    memory->scroll = memory->content_height;
}

void ui_reveal(Ui *ui, Rect rect) {
    for (int i = ui->depth; i > 0; i--) {
        const UiScope *scope = &ui->scopes[i];
        if (scope->place == UI_IN_TREE) continue;
        Rect view = rect_inset(scope->view, 0, scope->inset);
        float below = rect.y + rect.height - (view.y + view.height), above = rect.y - view.y;
        float by = above < 0 ? above : CLAMP(below, 0, above);
        if (by != 0) ui_memory(ui, scope->id)->scroll = scope->scroll + by;
        rect.y -= by;
    }
}
