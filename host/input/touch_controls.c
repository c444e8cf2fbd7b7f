#include "input/touch_controls.h"

#include "core/nearest.h"
#include "core/text.h"
#include "input/state.h"

// In points, for a window whose shorter side is PHONE_SIDE.
#define PHONE_SIDE 390.0f
#define STICK_RADIUS 60.0f
#define BUTTON_RADIUS 34.0f
#define TOP_RADIUS 25.0f
#define GAP 10.0f

// An action that only a script binds cannot be told from a misspelt one.
static void check_action(Node root, Node at, const char *key, const char *name) {
    Nearest nearest = nearest_to(name);
    Node actions = node_child(root, "actions");
    if (json_object_get(actions.json, name)) return;
    for (int i = 0; input_default_action(i); i++) {
        if (strcmp(input_default_action(i), name) == 0) return;
        nearest_offer(&nearest, input_default_action(i));
    }
    NODE_EACH (action, actions, NODE_OBJECT) nearest_offer(&nearest, action.key);
    Error err;
    error_set(&err, "'%.200s' is neither a default action nor under \"actions\"", name);
    node_check(at, key, nearest_suggest(&nearest, &err), &err);
}

static void read_actions(Node root, Node parent, const char *key, TouchControl *out) {
    NODE_EACH (each, node_child(parent, key), NODE_LIST | NODE_SINGLE) {
        const char *name = node_as_text(each.item);
        if (!name || each.count > TOUCH_MAX_ACTIONS) break;
        check_action(root, parent, key, name);
        out->actions[each.index] = name;
        if (each.index + 1 == each.count) return;
    }
    node_fail(parent, key, "'%s' must be an action's name, or a list of 1 to %d", key,
              TOUCH_MAX_ACTIONS);
}

static void read_stick(Node root, Node touch, TouchControls *out) {
    static const char *const directions[] = {"left", "right", "up", "down", NULL};
    static const char *const arrows[] = {"←", "→", "↑", "↓"};
    Node stick = node_child(touch, "stick");
    out->has_stick = node_is_object(stick) || node_flag(touch, "stick", false);
    if (node_is_object(stick)) node_check_keys(stick, directions);
    for (int i = 0; out->has_stick && i < TOUCH_DIRECTIONS; i++) {
        out->items[i].label = arrows[i];
        if (!node_is_object(stick))
            out->items[i].actions[0] = directions[i];
        else if (node_has(stick, directions[i]))
            read_actions(root, stick, directions[i], &out->items[i]);
    }
}

void touch_controls_read(Node root, TouchControls *out) {
    *out = (TouchControls){0};
    Node touch = node_child(root, "touch");
    if (!node_has(root, "touch")) return;
    node_check_keys(touch, (const char *[]){"stick", "buttons", NULL});
    read_stick(root, touch, out);
    for (NodeList list = node_list(touch, NULL, "buttons"); node_next(&list);) {
        if (list.count > TOUCH_MAX_BUTTONS) {
            node_fail(touch, "buttons", "there are at most %d buttons", TOUCH_MAX_BUTTONS);
            return;
        }
        TouchControl *button = &out->items[TOUCH_DIRECTIONS + out->button_count++];
        node_check_keys(list.item, (const char *[]){"action", "label", "top", NULL});
        read_actions(root, list.item, "action", button);
        button->label = node_text(list.item, "label", button->actions[0]);
        button->top = node_flag(list.item, "top", false);
    }
}

static int buttons_before(const TouchControls *controls, int end, bool top) {
    int count = 0;
    for (int i = TOUCH_DIRECTIONS; i < end; i++) count += controls->items[i].top == top;
    return count;
}

static float height_of_buttons(const TouchControls *controls) {
    int end = TOUCH_DIRECTIONS + controls->button_count;
    int top_rows = (buttons_before(controls, end, true) + 1) / 2;
    int rows = (buttons_before(controls, end, false) + 1) / 2;
    return GAP + (float)top_rows * (2 * TOP_RADIUS + GAP) +
           ((float)rows + 0.5f) * (2 * BUTTON_RADIUS + GAP);
}

// Buttons fill two staggered columns from the bottom right, which fit beside a 4:3 game on a phone.
static TouchDisc place_button(const TouchControls *controls, int control, Vec2 window) {
    bool top = controls->items[control].top;
    int place = buttons_before(controls, control, top);
    float radius = top ? TOP_RADIUS : BUTTON_RADIUS, pitch = 2 * radius + GAP;
    int column = place % 2, row = place / 2;
    float x = window.x - GAP - radius - (float)column * pitch;
    float inward = GAP + radius + (float)row * pitch;
    return (TouchDisc){{x, top ? inward : window.y - inward - (column ? GAP : pitch / 2)}, radius};
}

TouchDisc touch_controls_place(const TouchControls *controls, int control, Vec2 window) {
    if (control < TOUCH_DIRECTIONS ? !controls->has_stick
                                   : control >= TOUCH_DIRECTIONS + controls->button_count)
        return (TouchDisc){0};
    float scale = fminf(fminf(window.x, window.y) / PHONE_SIDE, 1.25f);
    scale = fminf(scale, window.y / height_of_buttons(controls));
    window = vec2_scale(window, 1 / scale);
    float inset = STICK_RADIUS + 2 * GAP;
    TouchDisc disc = {{inset, window.y - inset - GAP}, STICK_RADIUS};
    if (control >= TOUCH_DIRECTIONS) disc = place_button(controls, control, window);
    return (TouchDisc){vec2_scale(disc.center, scale), disc.radius * scale};
}

bool touch_control_drives(const TouchControl *control, const char *action) {
    return text_index(control->actions, action) >= 0;
}

const char *touch_controls_label(const TouchControls *controls, const char *action) {
    for (int i = 0; i < TOUCH_MAX_CONTROLS; i++)
        if (touch_control_drives(&controls->items[i], action)) return controls->items[i].label;
    return NULL;
}
