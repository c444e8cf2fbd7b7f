// The on-screen stick and buttons of game.json's "touch", and where they lie in a window.
#pragma once

#include "core/geometry.h"
#include "parse/node.h"

enum { TOUCH_DIRECTIONS = 4, TOUCH_MAX_BUTTONS = 8, TOUCH_MAX_ACTIONS = 4 };
enum { TOUCH_MAX_CONTROLS = TOUCH_DIRECTIONS + TOUCH_MAX_BUTTONS };

typedef struct {
    const char *actions[TOUCH_MAX_ACTIONS + 1]; // Ends with NULL.
    const char *label;
    bool top; // A small button in the top corner, out of a thumb's way.
} TouchControl;

// A zeroed one has none. Its texts last as long as the file.
typedef struct {
    // The stick's left, right, up and down, then the buttons.
    TouchControl items[TOUCH_MAX_CONTROLS];
    bool has_stick;
    int button_count;
} TouchControls;

typedef struct {
    Vec2 center;
    float radius; // 0 if the game has no such control.
} TouchDisc;

// `root` is game.json's.
void touch_controls_read(Node root, TouchControls *out);
// In the points of a window of that size. Each of the stick's directions gives the whole stick.
TouchDisc touch_controls_place(const TouchControls *controls, int control, Vec2 window);
bool touch_control_drives(const TouchControl *control, const char *action);
// The label of the first control that drives the action, or NULL.
const char *touch_controls_label(const TouchControls *controls, const char *action);
