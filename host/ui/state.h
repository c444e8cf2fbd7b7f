// The inside of a Ui, shared by the files of the kit.
#pragma once

#include "ui/ui.h"

typedef uint64_t UiId; // 0 is none.

// What a tree or a scrolling area keeps between frames. It is hashed, so it has no padding.
typedef struct {
    UiId id;
    float scroll, content_height;
    uint32_t toggled, used_in;
} UiMemory;

typedef struct {
    UiId id;
    UiWindowDesc desc;
    Rect rect;
    Vec2 dragged;
    Vec2 shift; // From where its contents were laid out to where they belong.
    uint32_t shown_in, raised;
    size_t contents, chrome, end; // Its commands in `Ui.recorded`. The chrome goes behind.
    UiId last_focus;
} UiWindow;

// A window, a scrolling area or an open tree.
typedef struct {
    UiPlace place;
    UiId id;
    unsigned flags;
    Rect view, clip; // `clip` is the part of `view` that shows.
    float inset, left, width;
    float top, y; // Where the contents start, and the next row.
    float scroll;
    float widths[UI_MAX_COLUMNS], row_x, row_height;
    int column, columns;
} UiScope;

// A widget that the keyboard can reach.
typedef struct {
    UiId id, window;
    Rect rect;
} UiStop;

typedef struct {
    UiId id;
    uint32_t frame, count;
} UiSeen;

struct Ui {
    UiRuler ruler;
    UiTheme theme;
    float line_height;
    UiInput input;
    uint32_t frame;
    bool in_frame;
    Error fault;

    UiWindow windows[UI_MAX_WINDOWS];
    int window_count;
    uint32_t raises;
    UiWindow *window; // The one being filled.
    UiId hovered_window;
    UiScope scopes[UI_MAX_DEPTH];
    int depth, refused_depth;
    bool disabled;

    UiId held; // By the mouse.
    Vec2 grip;
    bool has_mouse, mouse_captured;
    UiId focus, focus_window;
    bool focus_shows, focus_next, reveal;
    bool has_keyboard;
    UiId typing; // The field that `caret` is in.
    bool typed_in;
    size_t caret, anchor;
    float text_scroll;
    Buffer copied;

    int widget_count;
    ARRAY(UiSeen) seen; // A hash table.
    ARRAY(UiStop) stops;
    ARRAY(UiMemory) memories;
    UiMemory spare_memory;
    ARRAY(UiCommand) recorded;
    UiDrawList list;
};

typedef struct {
    bool hovered, held, clicked, focused;
} UiTouch;

void ui_set_fault(Ui *ui, const char *format, ...) PRINTF_LIKE(2, 3);
// Takes any "##" part off `label`.
UiId ui_identify(Ui *ui, Bytes *label);
UiId ui_child_id(UiId parent, uint64_t which);
// NULL unless it has been written to.
const UiMemory *ui_recall(const Ui *ui, UiId id);
// The pointer lasts until the next call.
UiMemory *ui_memory(Ui *ui, UiId id);

// Outside a window this is an empty scope, in which nothing shows.
static inline UiScope *ui_scope(Ui *ui) { return &ui->scopes[ui->depth]; }
// NULL if it is too deep. Pop it either way.
UiScope *ui_push_scope(Ui *ui, UiPlace place, UiId id);
// False if there is no such scope to end.
bool ui_may_pop(Ui *ui, UiPlace place);
void ui_end_row(Ui *ui);
// Starts and ends the scrolling contents of the innermost scope. The end gives their height.
void ui_open_view(Ui *ui, Rect view, float inset);
float ui_close_view(Ui *ui);
void ui_open_scroll(Ui *ui, UiId id, Rect rect, unsigned flags, float inset);
Rect ui_next_area(Ui *ui, float height);
// Scrolls whatever the rectangle lies in, so that it shows from the next frame on.
void ui_reveal(Ui *ui, Rect rect);

UiTouch ui_touch_by_mouse(Ui *ui, UiId id, Rect rect);
UiTouch ui_touch(Ui *ui, UiId id, Rect rect); // By the keyboard too.
void ui_begin_focus(Ui *ui);
void ui_end_focus(Ui *ui);

void ui_add_text(Ui *ui, Bytes text, Rect rect, Color color, TextStyle style);
void ui_draw_focus(Ui *ui, UiTouch touch, Rect rect);

// Sorts the windows of this frame, the rearmost first, and returns how many there are.
int ui_stack_windows(Ui *ui, uint32_t frame, UiWindow *out[UI_MAX_WINDOWS]);
void ui_compose_windows(Ui *ui);

static inline Color ui_color(const Ui *ui, UiColor which) { return ui->theme.colors[which]; }
