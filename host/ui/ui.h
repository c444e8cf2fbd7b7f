// Immediate-mode widgets, for `ghost.ui` and the inspector. A frame is fed plain input and gives a
// draw list, and what it does follows from those inputs and its calls alone.
//
//     ui_begin(ui, &input);
//     ui_begin_window(ui, text_bytes("Options"), &(UiWindowDesc){.width = 240});
//     if (ui_button(ui, text_bytes("Play"))) play();
//     ui_end_window(ui);
//     ui_end(ui, &err);
//
// A widget is known by its label, by what it lies in, and by how many of that label came before it
// there. Of "Gold: 5##gold" the first part shows and the second identifies. No call fails: past a
// limit, or out of place, it does nothing, and ui_end says why.
#pragma once

#include "core/array.h"
#include "core/buffer.h"
#include "core/marks.h"
#include "core/region.h"
#include "text/text.h"

#define UI_MAX_WINDOWS 64
#define UI_MAX_WIDGETS 8192 // In one frame.
#define UI_MAX_COMMANDS 65536
#define UI_MAX_DEPTH 32 // Of trees and scrolling areas.
#define UI_MAX_COLUMNS 16
#define UI_MAX_TEXT 16384    // Bytes in one label or field.
#define UI_MAX_KEYBOARD 1024 // Bytes.

typedef struct Ui Ui;

typedef enum {
    UI_KEY_UP,
    UI_KEY_DOWN,
    UI_KEY_LEFT,
    UI_KEY_RIGHT,
    UI_KEY_ENTER,
    UI_KEY_SPACE,
    UI_KEY_BACK,
    UI_KEY_NEXT,
    UI_KEY_PREVIOUS,
    UI_KEY_BACKSPACE,
    UI_KEY_DELETE,
    UI_KEY_HOME,
    UI_KEY_END,
    UI_KEY_PAGE_UP,
    UI_KEY_PAGE_DOWN,
    UI_KEY_SELECT_ALL,
    UI_KEY_COPY,
    UI_KEY_CUT,
} UiKey;

typedef struct {
    Vec2 size, pointer;
    float wheel;        // Notches up.
    bool down, pressed; // The main button.
    bool shift, control;
    bool pad;        // The latest press was on a gamepad.
    float seconds;   // Since the frame before.
    uint32_t keys;   // 1 << UiKey, for each that was pressed or repeats.
    Bytes text;      // Typed or pasted. It must last until ui_end.
    Bytes composing; // By an input method, and not yet typed.
    size_t composing_caret;
} UiInput;

typedef enum {
    UI_TEXT,
    UI_FAINT,
    UI_ACCENT,
    UI_PANEL,
    UI_TITLE,
    UI_CONTROL,
    UI_HOVER,
    UI_FIELD,
    UI_BORDER,
    UI_COLOR_COUNT,
} UiColor;

typedef struct {
    Color colors[UI_COLOR_COUNT];
    TextStyle font;
    float padding, spacing, radius;
} UiTheme;

UiTheme ui_default_theme(void);

// Skins: what a game puts in place of the theme's shapes, part by part.

typedef enum {
    UI_PART_NONE,
    UI_PART_WINDOW,
    UI_PART_TITLE,
    UI_PART_LABEL,
    UI_PART_BUTTON,
    UI_PART_TAB,
    UI_PART_CHECKBOX,
    UI_PART_CHOOSER,
    UI_PART_SLIDER,
    UI_PART_PROGRESS,
    UI_PART_FILL,
    UI_PART_KNOB,
    UI_PART_FIELD,
    UI_PART_LIST,
    UI_PART_ITEM,
    UI_PART_SCROLLBAR,
    UI_PART_TOOLTIP,
    UI_PART_FOCUS,
    UI_PART_COUNT,
} UiPart;

// Of those that hold, and that a skin has a look for, the last one shows.
typedef enum {
    UI_STATE_NORMAL,
    UI_STATE_HOVER,
    UI_STATE_FOCUS,
    UI_STATE_CHOSEN,
    UI_STATE_PRESSED,
    UI_STATE_DISABLED,
    UI_SKIN_STATES,
    UI_STATE_DRAGGED = UI_SKIN_STATES, // For an area: its copy that moves,
    UI_STATE_VACATED,                  // and the place that it has left.
} UiState;

typedef struct {
    Image image;
    Vec2 size;       // The image's.
    Borders borders; // In the image's pixels, each of which covers `scale` of the game's.
    float scale;
    Color color, text; // `color` tints the image, or fills the part if there is none.
    Handle font;
    bool given, fills, has_text;
} UiLook;

typedef struct {
    UiLook looks[UI_SKIN_STATES];
    float padding;
    bool has_padding;
} UiPartSkin;

// A zeroed one changes nothing.
typedef struct {
    UiPartSkin parts[UI_PART_COUNT];
    char keyboard[UI_MAX_KEYBOARD + 1]; // The characters of the on-screen keyboard.
} UiSkin;

// The draw list

typedef enum {
    UI_DRAW_RECT,
    UI_DRAW_LINE,
    UI_DRAW_TEXT,
    UI_DRAW_IMAGE,
    UI_DRAW_AREA,
    UI_DRAW_CLIP,
    UI_DRAW_UNCLIP,
} UiCommandKind;

typedef struct {
    UiCommandKind kind;
    Rect rect; // A line runs from its corner by its size.
    Color color;
    float radius, line; // A `line` of 0 fills.
    Image image;
    Borders borders;
    float scale; // Of the borders.
    TextStyle style;
    uint32_t text_at, text_size;
    int area; // Counted from 1 in each frame.
    UiState state;
} UiCommand;

typedef struct {
    ARRAY(UiCommand) commands;
    Buffer text;
} UiDrawList;

// Draws the areas of a list. The pen is restored after each.
typedef struct {
    void (*paint)(void *context, const UiCommand *area);
    void *context;
} UiAreaPainter;

// Draws under the present transform.
void ui_paint(const UiDrawList *list, Typesetter *typesetter, Render *render);
void ui_paint_with(const UiDrawList *list, Typesetter *typesetter, Render *render,
                   UiAreaPainter areas);

// The frame

// Measuring fills the typesetter's caches, so the kit reaches it only through its owner.
typedef struct {
    TextSize (*measure)(void *context, Bytes text, const TextStyle *style);
    void *context;
    TextLetters (*letters)(void *context, Bytes text, const TextStyle *style);
} UiRuler;

UiRuler ui_ruler_of(Typesetter *typesetter);

Ui *ui_create(Region *region, UiRuler ruler); // NULL if memory ran out.
void ui_destroy(Ui *ui);                      // Needed only for one on the C heap.
void ui_begin(Ui *ui, const UiInput *input);
// False if a limit was passed, or something was left open.
bool ui_end(Ui *ui, Error *err);
const UiDrawList *ui_draw_list(const Ui *ui); // Of the last frame.
// For an owner that may paint it early. Returns what it replaces.
bool ui_set_painted(Ui *ui, bool painted);
bool ui_awaits_painting(const Ui *ui); // It shows something, and has not been painted.
// If this frame has no widgets, it looks as the last did.
void ui_keep_picture(Ui *ui);
uint64_t ui_checksum(const Ui *ui, uint64_t sum);
void ui_mark(const Ui *ui, MarkSet *marks); // Its font and skin, and what its latest frame shows.

const UiTheme *ui_theme(const Ui *ui);
void ui_set_theme(Ui *ui, const UiTheme *theme); // For the widgets that follow.
void ui_set_skin(Ui *ui, const UiSkin *skin);    // The same.
const UiInput *ui_input(const Ui *ui);
// Within a frame these two go by the frame before, so they are known before any widget is made.
bool ui_has_mouse(const Ui *ui);
bool ui_has_keyboard(const Ui *ui);
bool ui_is_typing(const Ui *ui);
Bytes ui_copied(const Ui *ui); // What this frame has cut or copied.
// Whether the key was pressed. Later widgets then do not see it.
bool ui_take_key(Ui *ui, UiKey key);

// What the player did in the frame before, for a game that makes a sound of it.
typedef enum { UI_FEEDBACK_NONE, UI_FEEDBACK_MOVE, UI_FEEDBACK_PRESS } UiFeedback;

UiFeedback ui_feedback(const Ui *ui);

typedef enum { UI_NO_FRAME, UI_IN_FRAME, UI_IN_WINDOW, UI_IN_SCROLL, UI_IN_TREE } UiPlace;

UiPlace ui_place(const Ui *ui);     // What was begun last and has not ended.
const char *ui_fault(const Ui *ui); // What has gone wrong in this frame, or NULL.

// Put these two around code that may fail half-way. They nest. Between them, ending what was begun
// before is a fault. A zeroed checkpoint is the start of the frame.
typedef struct {
    int depth, outer_floor, outer_guard;
    size_t looks;
    bool guards, disabled, faulty;
} UiCheckpoint;

UiCheckpoint ui_checkpoint(Ui *ui);
// Ends all that was begun since, of which a window is not shown, and forgets a fault since. If the
// code `failed`, the theme and the skin go back too. False if there was a fault, or something open.
bool ui_unwind(Ui *ui, const UiCheckpoint *at, bool failed, Error *err);

// Layout

typedef struct {
    Vec2 position;
    bool has_x, has_y;   // Without, it is centred.
    float width, height; // A height of 0 fits the contents.
    bool untitled;       // No title bar, and so no dragging.
    bool bare;           // No title bar and no background.
    bool fixed, closable;
    bool focus; // It has the keyboard and the pads while it is in front.
    bool modal; // The same, and nothing behind it can be used.
    // If it is anchored, this point of the window lies on that of the screen, in shares of their
    // sizes, and `position` moves it inwards from there.
    bool anchored;
    Vec2 anchor;
    uint64_t group; // Unless it is 0, the focus moves freely among the windows that have it.
} UiWindowDesc;

// False in the frame in which the user closes it. End it either way.
bool ui_begin_window(Ui *ui, Bytes title, const UiWindowDesc *desc);
void ui_end_window(Ui *ui);

enum {
    UI_SCROLL_FRAMED = 1,
    UI_SCROLL_FOLLOWS = 2, // While at its end, it stays there as the contents grow.
};

// A `height` of 0 or less takes the rest of the window, less that much.
void ui_begin_scroll(Ui *ui, Bytes id, float height, unsigned flags);
void ui_end_scroll(Ui *ui);
void ui_scroll_to_end(Ui *ui);

// Puts the next `count` widgets side by side. Widths of 0 share what the others leave.
void ui_row(Ui *ui, int count, const float *widths);
#define UI_ROW(ui, ...)                                                                            \
    ui_row(ui, (int)COUNT_OF(((float[]){__VA_ARGS__})), (const float[]){__VA_ARGS__})
// Rows of equal cells, until the next row or grid, or the end of what they lie in. Cells of a given
// width are centred, and with `columns` of 0, or too many, there are as many as fit.
void ui_grid(Ui *ui, int columns, float cell_width);
void ui_end_row(Ui *ui); // Or a grid.
// Takes the next place in the layout.
Rect ui_next(Ui *ui, float height);
float ui_next_width(const Ui *ui);
float ui_control_height(const Ui *ui);
// Until the window ends, or this is called again.
void ui_set_enabled(Ui *ui, bool enabled);
// Gives the keyboard to the next widget that can take it.
void ui_focus_next(Ui *ui);

// Widgets. Those that return a bool say whether they were used or changed.

void ui_label(Ui *ui, Bytes text, Color color, TextAlign align); // It wraps.
// The same, as the skin has it unless a colour or a font is given.
void ui_paragraph(Ui *ui, Bytes text, TextAlign align, const Color *color, Handle font);
void ui_separator(Ui *ui);
bool ui_button(Ui *ui, Bytes label);
bool ui_tab(Ui *ui, Bytes label, bool chosen);
bool ui_checkbox(Ui *ui, Bytes label, bool *checked);

// Gives the text that a widget shows for a value. It lasts until the widget's call returns.
typedef struct {
    Bytes (*text_of)(void *context, double value);
    void *context;
} UiFormat;

typedef struct {
    double low, high, step; // A `step` of 0 allows any value.
} UiRange;

// With a zeroed format it shows the number.
bool ui_slider(Ui *ui, Bytes label, double *value, UiRange range, UiFormat format);
// One of `count` choices, from 0, between two arrows.
bool ui_chooser(Ui *ui, Bytes label, int *chosen, int count, UiFormat format);
// A place that the painter draws, if it is `drawn`. A width of 0 takes all that there is.
bool ui_area(Ui *ui, Bytes id, Vec2 size, bool drawn);
int ui_area_count(const Ui *ui); // Of those that are drawn, so far in this frame.
void ui_progress(Ui *ui, float fraction, Bytes text);
// It shrinks to fit the width, and keeps its shape.
void ui_image(Ui *ui, Image image, Vec2 size);
// End it only if it returns true. `note` follows the label, fainter.
bool ui_begin_tree(Ui *ui, Bytes label, Bytes note, bool starts_open);
void ui_end_tree(Ui *ui);
// How far from the start of a label that wide its note starts, so that most notes line up.
float ui_note_offset(const Ui *ui, float width);

enum { UI_CHANGED = 1, UI_SUBMITTED = 2 };

// One line of at most `limit` bytes. The label shows while it is empty.
unsigned ui_text_field(Ui *ui, Bytes label, Buffer *text, size_t limit);
// In the field that is being typed in: a place in bytes, which is kept within the text.
Rect ui_caret_rect(const Ui *ui); // Where it was last drawn.
size_t ui_caret(const Ui *ui);
void ui_set_caret(Ui *ui, size_t at);

// Rows of one height, of which only `first` up to `end` show. Draw in those, then end the list.
typedef struct {
    int first, end;
    Rect top_row;
    int selected, hovered; // -1 for none.
    unsigned outcome;      // UI_CHANGED, and UI_SUBMITTED for a click or Enter.
} UiList;

// `selected` counts from 0, and is -1 for none. The height is as for ui_begin_scroll.
UiList ui_begin_list(Ui *ui, Bytes id, int count, float height, int *selected);
void ui_list_text(Ui *ui, const UiList *list, int row, Bytes text);
void ui_end_list(Ui *ui);
float ui_list_height(Ui *ui, int rows);

static inline Rect ui_list_row(const UiList *list, int row) {
    Rect rect = list->top_row;
    rect.y += (float)row * rect.height;
    return rect;
}

// The widget that was made last, or the scroll or window that was ended last.

typedef struct {
    Rect rect;
    bool hovered, focused; // The focus counts only while it shows.
} UiSpot;

UiSpot ui_last(const Ui *ui);
// The latest with that label or "##" id that can take the focus, so far in this frame or the last.
bool ui_find(const Ui *ui, Bytes label, UiSpot *out);
// Shows beside it, once the pointer or the focus has rested on it.
void ui_tooltip(Ui *ui, Bytes text);
// Lets it be picked up, by a drag or by Enter. True while it is carried.
bool ui_drag(Ui *ui);
// Whether what is carried is dropped on it in this frame.
bool ui_drop(Ui *ui);
bool ui_is_dragging(const Ui *ui);

// Drawing of one's own. Outside a window it lies behind them all.

void ui_draw_rect(Ui *ui, Rect rect, Color color, float radius, float line);
void ui_draw_line(Ui *ui, Vec2 from, Vec2 to, Color color, float line);
void ui_draw_image(Ui *ui, Image image, Rect rect);
void ui_begin_clip(Ui *ui, Rect rect);
void ui_end_clip(Ui *ui);
// One line, centred in the box's height and cut off at its sides. Returns the line's width.
float ui_draw_text(Ui *ui, Bytes text, Rect box, Color color, TextAlign align);
float ui_text_width(const Ui *ui, Bytes text);
float ui_line_height(const Ui *ui);
bool ui_shows(const Ui *ui, Rect rect); // False if it is scrolled out of sight.

static inline bool rect_holds(Rect rect, Vec2 point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

static inline Rect rect_inset(Rect rect, float x, float y) {
    return (Rect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

static inline Color color_faded(Color color, float alpha) {
    color.a *= alpha;
    return color;
}
