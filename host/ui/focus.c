// Which window and widget have the mouse and the keyboard, and how the keyboard moves among them.
#include "ui/state.h"

// How much more a step to the side counts than one in the direction of travel.
#define SIDEWAYS_COST 4

bool ui_has_mouse(const Ui *ui) { return ui->has_mouse; }
bool ui_has_keyboard(const Ui *ui) { return ui->has_keyboard; }
bool ui_is_typing(const Ui *ui) { return ui->typing != 0; }
void ui_focus_next(Ui *ui) { ui->focus_next = true; }

bool ui_take_key(Ui *ui, UiKey key) {
    bool pressed = ui->input.keys & 1u << key;
    ui->input.keys &= ~(1u << key);
    return pressed;
}

static UiWindow *window_under_pointer(const Ui *ui, UiWindow **stack, int count, bool *blocked) {
    for (int i = count - 1; i >= 0 && !*blocked; i--) {
        if (rect_holds(stack[i]->rect, ui->input.pointer)) return stack[i];
        *blocked = stack[i]->desc.modal;
    }
    return NULL;
}

void ui_begin_focus(Ui *ui) {
    UiWindow *stack[UI_MAX_WINDOWS];
    bool blocked = false;
    int count = ui_stack_windows(ui, ui->frame - 1, stack);
    UiWindow *under = window_under_pointer(ui, stack, count, &blocked);
    ui->typed_in = false;
    if (ui->input.pressed) {
        ui->held = 0;
        ui->mouse_captured = under || blocked;
        ui->focus_shows = false;
        if (under) under->raised = ++ui->raises;
        if (!blocked) ui->focus = ui->focus_window = 0;
        if (under && (under->desc.focus || under->desc.modal)) ui->focus_window = under->id;
    }
    // A drag belongs to whichever side it began on.
    bool dragging = ui->input.down && !ui->input.pressed;
    ui->hovered_window = under && (!dragging || ui->mouse_captured) ? under->id : 0;
    ui->has_mouse = ui->mouse_captured || (!dragging && (under || blocked));
}

UiTouch ui_touch_by_mouse(Ui *ui, UiId id, Rect rect) {
    const UiInput *input = &ui->input;
    if (!ui->window || ui->disabled) return (UiTouch){0};
    bool hovered = ui->window->id == ui->hovered_window && (!ui->held || ui->held == id) &&
                   rect_holds(rect, input->pointer) &&
                   rect_holds(ui_scope(ui)->clip, input->pointer);
    if (hovered && input->pressed) {
        ui->held = id;
        ui->grip = vec2_sub(input->pointer, (Vec2){rect.x, rect.y});
    }
    bool mine = ui->held == id;
    return (UiTouch){hovered, mine && input->down, mine && hovered && !input->down};
}

UiTouch ui_touch(Ui *ui, UiId id, Rect rect) {
    UiTouch touch = ui_touch_by_mouse(ui, id, rect);
    if (!ui->window || ui->disabled || ui_fault(ui)) return touch;
    if (!ARRAY_PUSH(&ui->stops, (UiStop){id, ui->window->id, rect}))
        ui_set_fault(ui, "out of memory");
    if (touch.held && ui->focus_window == ui->window->id) ui->focus = id;
    touch.focused = ui->focus == id;
    // It answers keys only from the next frame on: the one that brought it here is spent.
    if (ui->focus_next && !touch.focused) {
        ui->focus = id;
        ui->focus_window = ui->window->id;
        ui->focus_shows = ui->reveal = true;
    }
    ui->focus_next = false;
    if (touch.focused && ui->reveal) {
        ui_reveal(ui, rect);
        ui->reveal = false;
    }
    return touch;
}

static const UiStop *find_stop(const Ui *ui, UiId id) {
    ARRAY_EACH (const UiStop, stop, &ui->stops)
        if (stop->id == id) return stop;
    return NULL;
}

// The next in the order of calls, going round. A `window` of 0 is any.
static const UiStop *stop_after(const Ui *ui, const UiStop *from, UiId window, bool backwards) {
    size_t count = ui->stops.count;
    size_t at = from ? (size_t)(from - ui->stops.items) : backwards ? 0 : count - 1;
    for (size_t i = 0; i < count; i++) {
        at = (at + (backwards ? count - 1 : 1)) % count;
        if (!window || ui->stops.items[at].window == window) return &ui->stops.items[at];
    }
    return NULL;
}

static Rect transposed(Rect rect) { return (Rect){rect.y, rect.x, rect.height, rect.width}; }

// The nearest in a direction. Up and down go round; left and right stay in the row.
static const UiStop *stop_towards(const Ui *ui, const UiStop *from, UiKey key) {
    bool sideways = key == UI_KEY_LEFT || key == UI_KEY_RIGHT;
    bool backwards = key == UI_KEY_UP || key == UI_KEY_LEFT;
    const UiStop *best = NULL;
    float least = INFINITY;
    Rect a = sideways ? transposed(from->rect) : from->rect;
    ARRAY_EACH (const UiStop, stop, &ui->stops) {
        Rect b = sideways ? transposed(stop->rect) : stop->rect;
        float ahead = backwards ? a.y - (b.y + b.height) : b.y - (a.y + a.height);
        float aside = MAX(b.x - (a.x + a.width), a.x - (b.x + b.width));
        if (stop->window != from->window || ahead < -1 || (sideways && aside >= 0)) continue;
        float cost = ahead + MAX(aside, 0) * SIDEWAYS_COST + fabsf(b.x - a.x) / 1024;
        if (cost >= least) continue;
        least = cost;
        best = stop;
    }
    return best || sideways ? best : stop_after(ui, from, from->window, backwards);
}

// The window that must have the keyboard, if one must.
static UiWindow *claimant(Ui *ui) {
    UiWindow *stack[UI_MAX_WINDOWS];
    for (int i = ui_stack_windows(ui, ui->frame, stack) - 1; i >= 0; i--) {
        if (stack[i]->desc.modal || stack[i]->desc.focus) return stack[i];
        if (stack[i]->id == ui->focus_window && ui->typing) return NULL;
    }
    return NULL;
}

static const UiStop *follow_keys(Ui *ui, const UiStop *at, UiId within) {
    const UiStop *to = NULL;
    if (ui_take_key(ui, UI_KEY_NEXT)) to = stop_after(ui, at, within, false);
    if (ui_take_key(ui, UI_KEY_PREVIOUS)) to = stop_after(ui, at, within, true);
    for (UiKey key = UI_KEY_UP; at && key <= UI_KEY_RIGHT; key++)
        if (ui_take_key(ui, key)) to = stop_towards(ui, at, key);
    if (!to) return at;
    ui->focus_shows = ui->reveal = true;
    return to;
}

void ui_end_focus(Ui *ui) {
    if (!ui->input.down) {
        ui->held = 0;
        ui->mouse_captured = false;
    }
    UiWindow *owner = claimant(ui);
    const UiStop *at = find_stop(ui, ui->focus);
    if (owner && (!at || at->window != owner->id)) {
        at = find_stop(ui, owner->last_focus);
        if (!at) at = stop_after(ui, NULL, owner->id, false);
        ui->focus_shows |= ui->focus_window != owner->id && !ui->has_mouse;
    } else {
        at = follow_keys(ui, at, owner ? owner->id : 0);
    }
    if (!owner && at && ui_take_key(ui, UI_KEY_BACK)) at = NULL;
    ui->focus = at ? at->id : 0;
    ui->focus_window = owner ? owner->id : at ? at->window : 0;
    ui->has_keyboard = ui->focus_window != 0;
    if (owner) owner->last_focus = ui->focus;
    if (!ui->typed_in || ui->typing != ui->focus) ui->typing = 0;
    ui->focus_next = false;
}
