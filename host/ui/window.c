// Windows. One is laid out where it stood in the frame before, and its commands are moved once its
// height is known, so that it shows rightly from its first frame.
#include "ui/state.h"

#define DEFAULT_WIDTH 260.0f
#define KEPT_ON_SCREEN 40.0f

static bool has_title(const UiWindowDesc *desc) { return !desc->untitled && !desc->bare; }

static UiWindow *claim_window(Ui *ui, UiId id) {
    UiWindow *oldest = ui->windows;
    for (UiWindow *window = ui->windows; window < ui->windows + ui->window_count; window++) {
        if (window->id == id) return window;
        if (window->shown_in < oldest->shown_in) oldest = window;
    }
    if (ui->window_count < UI_MAX_WINDOWS) oldest = &ui->windows[ui->window_count++];
    if (oldest->shown_in == ui->frame) return NULL;
    *oldest = (UiWindow){.id = id};
    return oldest;
}

static float anchored_at(float share, float spare, float offset) {
    return share * spare + (share > 0.5f ? -offset : offset);
}

static Vec2 home_of(const Ui *ui, const UiWindow *window) {
    const UiWindowDesc *desc = &window->desc;
    Vec2 spare = vec2_sub(ui->input.size, (Vec2){window->rect.width, window->rect.height});
    if (desc->anchored)
        return (Vec2){anchored_at(desc->anchor.x, spare.x, desc->position.x),
                      anchored_at(desc->anchor.y, spare.y, desc->position.y)};
    return (Vec2){desc->has_x ? desc->position.x : spare.x / 2,
                  desc->has_y ? desc->position.y : spare.y / 2};
}

static void place(const Ui *ui, UiWindow *window) {
    Vec2 at = vec2_add(home_of(ui, window), window->dragged), size = ui->input.size;
    if (window->dragged.x != 0 || window->dragged.y != 0) {
        at.x = CLAMP(at.x, KEPT_ON_SCREEN - window->rect.width, size.x - KEPT_ON_SCREEN);
        at.y = CLAMP(at.y, 0, size.y - KEPT_ON_SCREEN / 2);
    }
    window->rect.x = roundf(at.x);
    window->rect.y = roundf(at.y);
}

static bool close_button(Ui *ui, Rect rect) {
    UiTouch touch = ui_touch_by_mouse(ui, ui_child_id(ui->window->id, 2), rect);
    Color color = ui_color(ui, touch.hovered ? UI_TEXT : UI_FAINT);
    Vec2 c = {rect.x + rect.width / 2, rect.y + rect.height / 2};
    float arm = rect.height / 7;
    ui_draw_line(ui, (Vec2){c.x - arm, c.y - arm}, (Vec2){c.x + arm, c.y + arm}, color, 1.5f);
    ui_draw_line(ui, (Vec2){c.x - arm, c.y + arm}, (Vec2){c.x + arm, c.y - arm}, color, 1.5f);
    return touch.clicked;
}

// Returns whether its close button was clicked.
static bool title_bar(Ui *ui, Bytes title) {
    UiWindow *window = ui->window;
    ui_wear(ui, UI_PART_TITLE, (UiTouch){0});
    float height = window->title_height = ui_control_height(ui) + 2;
    float button = window->desc.closable ? height : 0;
    Rect grip = {window->rect.x, window->rect.y, window->rect.width - button, height};
    ui_scope(ui)->clip = grip;
    if (!window->desc.fixed && ui_touch_by_mouse(ui, ui_child_id(window->id, 3), grip).held) {
        window->dragged = vec2_sub(vec2_sub(ui->input.pointer, ui->grip), home_of(ui, window));
        place(ui, window);
    }
    Rect bar = ui_scope(ui)->clip =
        (Rect){window->rect.x, window->rect.y, window->rect.width, height};
    Rect words = rect_inset((Rect){bar.x, bar.y, grip.width, height}, ui->theme.padding, 0);
    ui_draw_text(ui, title, words, ui_color(ui, UI_TEXT), TEXT_START);
    return button > 0 && close_button(ui, (Rect){bar.x + grip.width, bar.y, height, height});
}

bool ui_begin_window(Ui *ui, Bytes title, const UiWindowDesc *desc) {
    UiId id = ui_identify(ui, &title);
    UiWindow *window = ui_place(ui) == UI_IN_FRAME ? claim_window(ui, id) : NULL;
    if (!window) {
        ui_set_fault(ui, "there are more windows than the limit of %d", UI_MAX_WINDOWS);
        ui->refused_depth++;
        return true;
    }
    ui_wear_theme(ui);
    window->desc = *desc;
    if (window->shown_in != ui->frame - 1) {
        window->raised = ++ui->raises;
        if (!ui_is_on_trail(ui, window)) window->last_focus = 0;
    }
    window->shown_in = ui->frame;
    window->title_height = 0;
    window->stops = ui->stops.count;
    window->rect.width = desc->width > 0 ? desc->width : DEFAULT_WIDTH;
    if (desc->height > 0) window->rect.height = desc->height;
    window->contents = ui->recorded.count;
    place(ui, window);
    ui->window = window;
    ui_push_scope(ui, UI_IN_WINDOW, id);
    bool closed = has_title(desc) && title_bar(ui, title);
    if (desc->closable && ui->focus_window == id && !ui->typing)
        closed |= ui_take_key(ui, UI_KEY_BACK);
    float top = window->title_height;
    float room = ui->input.size.y - (desc->has_y ? MAX(desc->position.y, 0) : 0);
    Rect view = {window->rect.x, window->rect.y + top, window->rect.width,
                 MAX((desc->height > 0 ? desc->height : room) - top, 0)};
    ui_begin_clip(ui, view);
    ui_wear(ui, UI_PART_WINDOW, (UiTouch){0});
    ui_open_view(ui, view, desc->bare ? 0 : ui->theme.padding);
    ui_wear_plain(ui);
    return !closed;
}

static void draw_shadow(Ui *ui, Rect rect, float radius) {
    Color shade = {0, 0, 0, 0.1f * ui_color(ui, UI_PANEL).a};
    rect.y += 2;
    for (int step = 1; step <= 3; step++) {
        float spread = 2.0f * (float)step;
        ui_draw_rect(ui, rect_inset(rect, -spread, -spread), shade, radius + spread, spread + 2);
    }
}

static void draw_chrome(Ui *ui, const UiWindow *window) {
    Rect rect = window->rect, bar = {rect.x, rect.y, rect.width, window->title_height};
    float radius = ui->theme.radius * 1.5f;
    if (window->desc.modal)
        ui_draw_rect(ui, (Rect){0, 0, ui->input.size.x, ui->input.size.y}, (Color){0, 0, 0, 0.5f},
                     0, 0);
    if (window->desc.bare) return;
    UiTouch touch = {.focused = ui->focus_window == window->id};
    bool skinned = ui_draw_skin(ui, UI_PART_WINDOW, touch, rect);
    if (!skinned) {
        draw_shadow(ui, rect, radius);
        ui_draw_rect(ui, rect, ui_color(ui, UI_PANEL), radius, 0);
    }
    if (bar.height > 0 && !ui_draw_skin(ui, UI_PART_TITLE, touch, bar) && !skinned) {
        ui_begin_clip(ui, bar);
        bar.height += 2 * radius;
        ui_draw_rect(ui, bar, ui_color(ui, UI_TITLE), radius, 0);
        ui_end_clip(ui);
    }
    if (!skinned) ui_draw_rect(ui, rect, ui_color(ui, UI_BORDER), radius, 1);
}

void ui_end_window(Ui *ui) {
    if (!ui_may_pop(ui, UI_IN_WINDOW)) return;
    UiWindow *window = ui->window;
    ui->disabled = false;
    ui_wear_plain(ui);
    float content = ui_close_view(ui);
    ui_end_clip(ui);
    Rect laid = window->rect, view = ui_scope(ui)->view;
    if (window->desc.height <= 0) window->rect.height = view.y - laid.y + MIN(content, view.height);
    place(ui, window);
    window->shift = (Vec2){window->rect.x - laid.x, window->rect.y - laid.y};
    for (size_t i = window->stops; i < ui->stops.count; i++) {
        ui->stops.items[i].rect.x += window->shift.x;
        ui->stops.items[i].rect.y += window->shift.y;
    }
    ui->last =
        (UiLast){{window->rect, ui->hovered_window == window->id, ui->focus_window == window->id}};
    ui->depth = 0;
    window->chrome = ui->recorded.count;
    draw_chrome(ui, window);
    window->end = ui->recorded.count;
    ui->window = NULL;
}

static bool is_behind(const UiWindow *a, const UiWindow *b) {
    return a->desc.modal != b->desc.modal ? b->desc.modal : a->raised < b->raised;
}

int ui_stack_windows(Ui *ui, uint32_t frame, UiWindow *out[UI_MAX_WINDOWS]) {
    int count = 0;
    for (UiWindow *window = ui->windows; window < ui->windows + ui->window_count; window++) {
        if (window->shown_in != frame) continue;
        int at = count++;
        for (; at > 0 && is_behind(window, out[at - 1]); at--) out[at] = out[at - 1];
        out[at] = window;
    }
    return count;
}

static void compose(Ui *ui, size_t from, size_t to, Vec2 shift) {
    for (size_t i = from; i < to; i++) {
        UiCommand command = ui->recorded.items[i];
        command.rect.x += shift.x;
        command.rect.y += shift.y;
        if (!ARRAY_PUSH(&ui->list.commands, command)) ui_set_fault(ui, "out of memory");
    }
}

void ui_compose_windows(Ui *ui) {
    UiWindow *stack[UI_MAX_WINDOWS];
    ui->disabled = false;
    for (int i = 0, count = ui_stack_windows(ui, ui->frame, stack); i < count; i++) {
        compose(ui, stack[i]->chrome, stack[i]->end, (Vec2){0});
        compose(ui, stack[i]->contents, stack[i]->chrome, stack[i]->shift);
    }
    ARRAY_EACH (const UiCommand, command, &ui->floating)
        if (!ARRAY_PUSH(&ui->list.commands, *command)) ui_set_fault(ui, "out of memory");
}
