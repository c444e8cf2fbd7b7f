// Which window and widget have the mouse and the keyboard, and how the keyboard moves among them.
#include "ui/state.h"

// How much more a step to the side counts than one in the direction of travel.
#define SIDEWAYS_COST 4
// A menu still counts as a submenu's parent after so long a gap between them, as in a fade. Other
// windows in the gap mean that the game is being played, so then it must be a mere moment.
#define TRAIL_SECONDS 1.0f
#define TRAIL_FRAMES 3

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

void ui_begin_focus(Ui *ui, Vec2 pointer_was) {
    UiWindow *stack[UI_MAX_WINDOWS];
    bool blocked = false;
    int count = ui_stack_windows(ui, ui->frame - 1, stack);
    UiWindow *under = window_under_pointer(ui, stack, count, &blocked);
    ui->typed_in = ui->leaves_field = false;
    ui->focus_shows |= ui->input.pad;
    ui->pointer_rests &= ui->input.pointer.x == pointer_was.x && !ui->input.pressed &&
                         ui->input.pointer.y == pointer_was.y && ui->input.wheel == 0;
    if (ui->input.pressed) {
        ui->held = 0;
        ui->pressed_at = ui->input.pointer;
        ui->mouse_captured = under || blocked;
        ui->focus_shows = false;
        if (under) under->raised = ++ui->raises;
        if (!blocked) ui->focus = ui->focus_window = 0;
        if (under && (under->desc.focus || under->desc.modal)) ui->focus_window = under->id;
    }
    // A drag belongs to whichever side it began on.
    bool dragging = ui->input.down && !ui->input.pressed;
    ui->hovered_window =
        under && !ui->pointer_rests && (!dragging || ui->mouse_captured) ? under->id : 0;
    ui->has_mouse = ui->mouse_captured || (!dragging && (under || blocked));
}

bool ui_hovers(const Ui *ui, UiId id, Rect rect) {
    return ui->window && ui->window->id == ui->hovered_window &&
           (!ui->held || ui->held == id || ui->drag.id) && rect_holds(rect, ui->input.pointer) &&
           rect_holds(ui->scopes[ui->depth].clip, ui->input.pointer);
}

UiTouch ui_touch_by_mouse(Ui *ui, UiId id, Rect rect) {
    const UiInput *input = &ui->input;
    if (!ui->window || ui->disabled) return (UiTouch){0};
    bool hovered = ui_hovers(ui, id, rect);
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
    UiStop stop = {id,       ui->window->id, ui_group_of(ui->window), rect, ui->label,
                   ui->name, touch.hovered};
    if (!ARRAY_PUSH(&ui->stops, stop)) ui_set_fault(ui, "out of memory");
    if (touch.held && ui->focus_window == ui->window->id) ui->focus = id;
    touch.focused = ui->focus == id;
    // It answers keys only from the next frame on: the one that brought it here is spent.
    if (ui->focus_next && !touch.focused) {
        ui->focus = id;
        ui->focus_window = ui->window->id;
        ui->focus_shows = ui->reveal = true;
    }
    if (ui->focus_next) ui->entering = id;
    ui->focus_next = false;
    if (touch.focused && ui->reveal) {
        ui_reveal(ui, rect);
        ui->reveal = false;
    }
    ui->last.id = id;
    ui->last.spot.hovered |= touch.hovered;
    ui->last.spot.focused = ui->focus == id && ui->focus_shows;
    return touch;
}

bool ui_activated(Ui *ui, UiTouch touch) {
    ui->last.keyed =
        touch.focused && (ui_take_key(ui, UI_KEY_ENTER) || ui_take_key(ui, UI_KEY_SPACE));
    if (ui->drag.id || !(touch.clicked || ui->last.keyed)) return false;
    ui->feedback = UI_FEEDBACK_PRESS;
    return true;
}

bool ui_enter_field(Ui *ui, UiId id, UiTouch touch) {
    if (touch.held) ui->focus = id, ui->focus_window = ui->window->id;
    if (ui->focus != id || ui->disabled) return false;
    return ui->typing == id || ui->entering == id || touch.held || ui_activated(ui, touch);
}

static const UiStop *find_stop(const Ui *ui, UiId id) {
    ARRAY_EACH (const UiStop, stop, &ui->stops)
        if (stop->id == id) return stop;
    return NULL;
}

// The next in the order of calls, going round. A `group` of 0 is any.
static const UiStop *stop_after(const Ui *ui, const UiStop *from, UiId group, bool backwards) {
    size_t count = ui->stops.count;
    size_t at = from ? (size_t)(from - ui->stops.items) : backwards ? 0 : count - 1;
    for (size_t i = 0; i < count; i++) {
        at = (at + (backwards ? count - 1 : 1)) % count;
        if (!group || ui->stops.items[at].group == group) return &ui->stops.items[at];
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
        if (stop->group != from->group || ahead < -1 || (sideways && aside >= 0)) continue;
        float cost = ahead + MAX(aside, 0) * SIDEWAYS_COST + fabsf(b.x - a.x) / 1024;
        if (cost >= least) continue;
        least = cost;
        best = stop;
    }
    return best || sideways ? best : stop_after(ui, from, from->group, backwards);
}

// Where the focus goes in a window that takes the keyboard, or whose focused widget has gone.
static const UiStop *stop_to_start_at(const Ui *ui, const UiWindow *owner) {
    const UiStop *best = find_stop(ui, owner->last_focus), *gone = &ui->focused;
    if (best) return best;
    best = stop_after(ui, NULL, ui_group_of(owner), false);
    if (!gone->is_area || gone->group != ui_group_of(owner)) return best;
    float least = INFINITY; // One of a hand of cards leaves the focus to its neighbour.
    ARRAY_EACH (const UiStop, stop, &ui->stops) {
        float cost = fabsf(stop->rect.x - gone->rect.x) + fabsf(stop->rect.y - gone->rect.y);
        if (stop->group == gone->group && cost < least) least = cost, best = stop;
    }
    return best;
}

static int place_on_trail(const Ui *ui, const UiWindow *window) {
    int at = 0;
    while (at < ui->trail_length && ui->trail[at] != ui_group_of(window)) at++;
    return at;
}

bool ui_is_on_trail(const Ui *ui, const UiWindow *window) {
    return place_on_trail(ui, window) < ui->trail_length - 1;
}

static void follow_trail(Ui *ui, const UiWindow *owner) {
    float passed = ui->recorded.count > 0 ? TRAIL_SECONDS / TRAIL_FRAMES : ui->input.seconds;
    ui->seconds_without_owner = owner ? 0 : MIN(ui->seconds_without_owner + passed, TRAIL_SECONDS);
    if (ui->seconds_without_owner >= TRAIL_SECONDS) ui->trail_length = 0;
    if (!owner) return;
    int at = MIN(place_on_trail(ui, owner), UI_MAX_DEPTH - 1);
    ui->trail[at] = ui_group_of(owner);
    ui->trail_length = at + 1;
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
    if (to && !ui->input.pad) ui->entering = to->id;
    for (UiKey key = UI_KEY_UP; at && key <= UI_KEY_RIGHT; key++)
        if (ui_take_key(ui, key)) to = stop_towards(ui, at, key);
    if (!to) return at;
    ui->focus_shows = ui->reveal = ui->pointer_rests = true;
    ui->feedback = UI_FEEDBACK_MOVE;
    return to;
}

void ui_end_focus(Ui *ui) {
    if (!ui->input.down) {
        ui->held = 0;
        ui->mouse_captured = false;
    }
    ui->entering = 0;
    UiWindow *owner = claimant(ui);
    UiId group = owner ? ui_group_of(owner) : 0;
    const UiStop *at = find_stop(ui, ui->focus);
    if (owner && (!at || at->group != group)) {
        at = stop_to_start_at(ui, owner);
        ui->focus_shows |= ui->focus_window != owner->id && !ui->has_mouse;
    } else {
        at = follow_keys(ui, at, group);
    }
    if ((owner ? ui->typing != 0 : at != NULL) && ui_take_key(ui, UI_KEY_BACK)) {
        ui->leaves_field = true;
        if (!owner) at = NULL;
    }
    ui->focused = at ? *at : (UiStop){0};
    ui->focus = ui->focused.id;
    ui->focus_window = at ? at->window : owner ? owner->id : 0;
    ui->has_keyboard = ui->focus_window != 0;
    for (UiWindow *window = ui->windows; window < ui->windows + ui->window_count; window++)
        if (ui_group_of(window) == group) window->last_focus = ui->focus;
    follow_trail(ui, owner);
    if (!ui->typed_in || ui->leaves_field || ui->typing != ui->focus) ui->typing = 0;
    ui->focus_next = false;
}
