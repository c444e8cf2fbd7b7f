// The inside of a Ui, shared by the files of the kit.
#pragma once

#include "text/editing.h"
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
    size_t stops;                 // Where its own start.
    float title_height;
    UiId last_focus;
} UiWindow;

typedef struct {
    bool hovered, held, clicked, focused;
    bool chosen; // The widget sets this itself, for its skin.
} UiTouch;

typedef struct {
    UiSpot spot;
    UiId id;         // 0 unless it can take the focus.
    bool keyed;      // Enter or Space was pressed on it.
    size_t commands; // Where its own start in `Ui.recorded`.
} UiLast;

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
    float cell, grid_left; // `cell` is 0 outside a grid.
    UiLast self;
} UiScope;

// A widget that the keyboard can reach.
typedef struct {
    UiId id, window, group;
    Rect rect;
    uint64_t label, name; // Hashes of what shows, and of what identifies it.
    bool hovered, is_area;
} UiStop;

typedef struct {
    UiId id;
    uint32_t frame, count;
} UiSeen;

typedef struct {
    UiTheme theme;
    UiSkin skin;
} UiKeptLook;

struct Ui {
    UiRuler ruler;
    UiTheme theme, plain; // With the part that is worn, and without.
    float line_height;
    UiSkin skin;
    UiPart worn;
    UiState worn_state;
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
    int floor; // The depth at the innermost checkpoint.
    int guard; // Its place in `kept_looks`, from 1, or 0 if there is no checkpoint.
    ARRAY(UiKeptLook) kept_looks;
    bool disabled;

    UiId held; // By the mouse.
    Vec2 grip, pressed_at;
    bool has_mouse, mouse_captured;
    bool pointer_rests; // It has not moved since keys moved the focus, and so hovers over nothing.
    UiId focus, focus_window;
    bool focus_shows, focus_next, reveal;
    bool has_keyboard;
    UiStop focused;           // As of the frame before.
    UiId trail[UI_MAX_DEPTH]; // The groups that have had the keyboard: menu, submenu and so on.
    int trail_length;
    float seconds_without_owner;
    UiFeedback feedback, past_feedback;
    UiId entering; // A field with this id starts typing at once.
    bool leaves_field;
    UiId typing; // The field that `selection` is in.
    bool typed_in;
    TextSelection selection;
    Rect caret_rect;
    float text_scroll;
    Buffer copied;

    struct {
        int row, column, page;
        char typed[5];
    } keyboard;
    struct {
        UiId id;
        Vec2 grip;
        bool by_keys, goes_on, cancelled;
    } drag;
    struct {
        Rect about;
        float seconds;
        uint32_t frame;
    } tooltip;

    UiLast last;
    uint64_t label, name; // For the next UiStop.
    int widget_count, area_count;
    ARRAY(UiSeen) seen; // A hash table.
    ARRAY(UiStop) stops;
    ARRAY(UiMemory) memories;
    UiMemory spare_memory;
    ARRAY(UiCommand) recorded;
    ARRAY(UiCommand) floating;    // Over all the windows.
    bool floats;                  // Drawing goes there.
    UiDrawList list, former_list; // The second is of the frame before.
    int former_area_count;
    bool keeps_picture;
    bool painted;
};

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
// Starts and ends the scrolling contents of the innermost scope. The end gives their height.
void ui_open_view(Ui *ui, Rect view, float inset);
float ui_close_view(Ui *ui);
void ui_open_scroll(Ui *ui, UiId id, Rect rect, unsigned flags, float inset);
// Between the frame of a list or a scroll and its contents: the skin's, or else `plain`.
float ui_list_inset(const Ui *ui, float plain);
Rect ui_next_area(Ui *ui, float height);
// Scrolls whatever the rectangle lies in, so that it shows from the next frame on.
void ui_reveal(Ui *ui, Rect rect);

bool ui_hovers(const Ui *ui, UiId id, Rect rect);
UiTouch ui_touch_by_mouse(Ui *ui, UiId id, Rect rect);
UiTouch ui_touch(Ui *ui, UiId id, Rect rect); // By the keyboard too.
// Whether it was clicked, or Enter or Space was pressed on it. Never while something is dragged.
bool ui_activated(Ui *ui, UiTouch touch);
// Whether the field takes keys in this frame: it does once it has been entered.
bool ui_enter_field(Ui *ui, UiId id, UiTouch touch);
// Whether a window that appears was left for a submenu, and so keeps its focus.
bool ui_is_on_trail(const Ui *ui, const UiWindow *window);
void ui_begin_focus(Ui *ui, Vec2 pointer_was);
void ui_end_focus(Ui *ui);

void ui_begin_drag(Ui *ui);
void ui_end_drag(Ui *ui);
// Turns the pad's keys into typing, while a field is entered.
void ui_feed_keyboard(Ui *ui);
void ui_draw_keyboard(Ui *ui, Rect field);

void ui_keep_look(Ui *ui);  // Before the theme or the skin changes.
void ui_wear_theme(Ui *ui); // Afresh: it has changed, or its font may have.
// Makes the theme's font, text colour and padding those of a part, until the next call.
void ui_wear(Ui *ui, UiPart part, UiTouch touch);
static inline void ui_wear_plain(Ui *ui) { ui_wear(ui, UI_PART_NONE, (UiTouch){0}); }
// With no skin, the last state that holds.
UiState ui_state(const Ui *ui, const UiPartSkin *skin, UiTouch touch);
const UiLook *ui_look(const Ui *ui, UiPart part, UiTouch touch);
// False if the skin leaves the part's background to the theme.
bool ui_draw_skin(Ui *ui, UiPart part, UiTouch touch, Rect rect);
// The skin, or else a rounded rectangle.
void ui_draw_part(Ui *ui, UiPart part, UiTouch touch, Rect rect, Color plain);
// The colour that the worn part gives text, or else `plain`.
Color ui_text_color(const Ui *ui, UiColor plain);
void ui_mark_skin(const UiSkin *skin, MarkSet *marks);

typedef struct {
    UiId id;
    Rect rect;
    UiTouch touch;
} UiControl;

// Lays out a widget that is one line high, and wears its part. End it with ui_wear_plain.
UiControl ui_begin_control(Ui *ui, UiPart part, Bytes *label, bool chosen);
// Two strokes through three points, given in shares of the box.
void ui_draw_mark(Ui *ui, Rect box, const Vec2 shape[3], Color color);

// A tint of the accent colour.
void ui_draw_wash(Ui *ui, Rect rect, float strength);
void ui_add(Ui *ui, UiCommand command);
void ui_add_text(Ui *ui, Bytes text, Rect rect, Color color, TextStyle style);
void ui_draw_focus(Ui *ui, UiTouch touch, Rect rect);

// Sorts the windows of this frame, the rearmost first, and returns how many there are.
int ui_stack_windows(Ui *ui, uint32_t frame, UiWindow *out[UI_MAX_WINDOWS]);
void ui_compose_windows(Ui *ui);

static inline UiId ui_group_of(const UiWindow *window) {
    return window->desc.group ? window->desc.group : window->id;
}

static inline float ui_text_margin(const Ui *ui) { return roundf(ui->theme.padding * 0.7f); }
static inline Color ui_color(const Ui *ui, UiColor which) { return ui->theme.colors[which]; }
