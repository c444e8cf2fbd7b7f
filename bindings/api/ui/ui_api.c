// ghost.ui: the widget kit, for games.
#include "api/render/image_arg.h"
#include "api/text/text_views.h"
#include "api/ui/ui_calls.h"
#include "core/checksum.h"
#include "core/text.h"

#define MOST_LIST_ITEMS 100000
#define DEFAULT_LIST_ROWS 6

// Layout

static const ApiOptions window_options = {
    "ghost.UiWindowOptions",
    "Where a window lies, and how it behaves.",
    (const ApiOption[]){
        {"x?", "number", "Its left edge. Default: centred."},
        {"y?", "number", "Its top edge. Default: centred."},
        {"anchor?",
         "\"top_left\"|\"top\"|\"top_right\"|\"left\"|\"center\"|\"right\"|\"bottom_left\"|"
         "\"bottom\"|\"bottom_right\"",
         "Keeps it at that place on the screen, whatever its shape. `x` and `y` then move it "
         "inwards from the edges."},
        {"width?", "number", "Default: 260."},
        {"height?", "number", "Default: that of its contents. What does not fit scrolls."},
        {"frame?", "\"titled\"|\"plain\"|\"none\"",
         "A title bar and a background, a background, or neither. Default: titled."},
        {"fixed?", "boolean", "It cannot be dragged."},
        {"closable?", "boolean", "It has a close button, and the `back` action closes it."},
        {"focus?", "boolean", "It takes the keyboard and gamepads, as a menu does."},
        {"modal?", "boolean", "As `focus`, and it dims and blocks all that is behind it."},
        {"group?", "string", "The focus moves among the windows of a group as within one."},
        {0},
    },
};

static int l_window(lua_State *L) {
    static const char *const frames[] = {"titled", "plain", "none", NULL};
    static const char *const anchors[] = {"top_left",     "top",   "top_right",   "left",
                                          "center",       "right", "bottom_left", "bottom",
                                          "bottom_right", NULL};
    Ui *ui = in_frame(L);
    if (ui_place(ui) != UI_IN_FRAME) api_fail(L, "end the last window first, with end_window");
    Bytes title = text_at(L, 1);
    Options options = options_open(L, 2, &window_options);
    int frame = option_choice(options, "frame", frames, 0);
    int anchor = option_choice(options, "anchor", anchors, -1), anchor_row = anchor / 3;
    const char *group = option_name(options, "group", NULL);
    UiWindowDesc desc = {.position = {option_between(options, "x", -MOST_PIXELS, MOST_PIXELS, 0),
                                      option_between(options, "y", -MOST_PIXELS, MOST_PIXELS, 0)},
                         .has_x = option_given(options, "x"),
                         .has_y = option_given(options, "y"),
                         .width = option_between(options, "width", 0, MOST_PIXELS, 0),
                         .height = option_between(options, "height", 0, MOST_PIXELS, 0),
                         .untitled = frame == 1,
                         .bare = frame == 2,
                         .fixed = option_flag(options, "fixed", false),
                         .closable = option_flag(options, "closable", false),
                         .focus = option_flag(options, "focus", false),
                         .modal = option_flag(options, "modal", false),
                         .anchored = anchor >= 0,
                         .anchor = {(float)(anchor % 3) / 2, (float)anchor_row / 2},
                         .group = group ? checksum_add(0, group, strlen(group)) | 1 : 0};
    return done_with_flag(L, ui_begin_window(ui, title, &desc));
}

static int end(lua_State *L, UiPlace place, void (*finish)(Ui *)) {
    static const char *const names[] = {
        [UI_IN_WINDOW] = "window", [UI_IN_SCROLL] = "scroll", [UI_IN_TREE] = "tree"};
    UiPlace open = ui_place(in_frame(L));
    if (open == UI_IN_FRAME || (open == UI_IN_WINDOW && place != open))
        api_fail(L, "no %s is open", names[place]);
    if (open != place) api_fail(L, "end the open %s first, with end_%s", names[open], names[open]);
    finish(ui_of(L));
    return done(L, 0);
}

static int l_end_window(lua_State *L) { return end(L, UI_IN_WINDOW, ui_end_window); }
static int l_end_scroll(lua_State *L) { return end(L, UI_IN_SCROLL, ui_end_scroll); }
static int l_end_tree(lua_State *L) { return end(L, UI_IN_TREE, ui_end_tree); }

static int l_scroll(lua_State *L) {
    bool follows = api_flag_or(L, 3, false);
    ui_begin_scroll(in_window(L), text_at(L, 1), size_at(L, 2, 0),
                    UI_SCROLL_FRAMED | (follows ? UI_SCROLL_FOLLOWS : 0));
    return done(L, 0);
}

static int l_tree(lua_State *L) {
    bool open = api_flag_or(L, 2, false);
    return done_with_flag(L, ui_begin_tree(in_window(L), text_at(L, 1), (Bytes){0}, open));
}

static int l_row(lua_State *L) {
    float widths[UI_MAX_COLUMNS];
    int count = lua_gettop(L);
    if (count < 1 || count > UI_MAX_COLUMNS)
        api_fail(L, "a row has 1 to %d widths", UI_MAX_COLUMNS);
    for (int i = 0; i < count; i++) widths[i] = size_at(L, i + 1, 0);
    ui_row(in_window(L), count, widths);
    return 0;
}

static int l_grid(lua_State *L) {
    int columns = api_int_or(L, 1, 0, UI_MAX_WIDGETS, 0);
    ui_grid(in_window(L), columns, size_at(L, 2, 0));
    return 0;
}

static int l_end_grid(lua_State *L) {
    ui_end_row(in_window(L));
    return 0;
}

static int l_space(lua_State *L) {
    ui_next(in_window(L), size_at(L, 1, 0));
    return 0;
}

static int l_separator(lua_State *L) {
    ui_separator(in_window(L));
    return done(L, 0);
}

static int l_set_enabled(lua_State *L) {
    ui_set_enabled(in_window(L), api_flag(L, 1));
    return 0;
}

static int l_focus_next(lua_State *L) {
    ui_focus_next(in_window(L));
    return 0;
}

// Widgets

static int l_label(lua_State *L) {
    Ui *ui = in_window(L);
    TextAlign align = lua_isnoneornil(L, 2) ? TEXT_START : api_choice(L, 2, text_align_names);
    Color color = {0};
    bool colored = !lua_isnoneornil(L, 3);
    if (colored) {
        float parts[] = {0, 0, 0, 1};
        api_expect(L, 3, LUA_TTABLE);
        api_read_floats(L, 3, "color", parts, lua_rawlen(L, 3) > 3 ? 4 : 3);
        color = (Color){parts[0], parts[1], parts[2], parts[3]};
    }
    ui_paragraph(ui, text_at(L, 1), align, colored ? &color : NULL,
                 view_check_optional(L, 4, &font_type));
    return done(L, 0);
}

static int l_button(lua_State *L) {
    return done_with_flag(L, ui_button(in_window(L), text_at(L, 1)));
}

static int l_tab(lua_State *L) {
    return done_with_flag(L, ui_tab(in_window(L), text_at(L, 1), api_flag(L, 2)));
}

static int l_checkbox(lua_State *L) {
    bool checked = api_flag(L, 2), changed = ui_checkbox(in_window(L), text_at(L, 1), &checked);
    lua_pushboolean(L, checked);
    lua_pushboolean(L, changed);
    return done(L, 2);
}

// Gives integers if `low` and `step` are.
static void push_slider_value(lua_State *L, double value) {
    if (lua_isinteger(L, 3) && lua_isinteger(L, 5) && lua_tointeger(L, 5) > 0)
        api_push_number(L, value);
    else
        lua_pushnumber(L, value);
}

static Bytes text_on_top(lua_State *L) {
    Bytes text = {0};
    text.data = (const uint8_t *)lua_tolstring(L, -1, &text.size);
    text.size = MIN(text.size, UI_MAX_TEXT);
    return text;
}

static Bytes format_slider(void *context, double value) {
    lua_State *L = context;
    bool is_pattern = !lua_isfunction(L, 6);
    if (is_pattern) lua_getfield(L, 6, "format");
    lua_pushvalue(L, 6);
    push_slider_value(L, value);
    api_call_aside(L, is_pattern ? 2 : 1, 1);
    if (!lua_isstring(L, -1)) api_fail(L, "the format must give a string or a number");
    return text_on_top(L);
}

static int l_slider(lua_State *L) {
    double value = api_number(L, 2), low = api_number(L, 3), high = api_number(L, 4);
    double step = api_number_or(L, 5, 0);
    if (high < low) api_bad_argument(L, 4, "no less than `low`");
    if (step < 0) api_bad_argument(L, 5, "0 or more");
    bool formats = !lua_isnoneornil(L, 6);
    if (formats && !lua_isfunction(L, 6) && lua_type(L, 6) != LUA_TSTRING)
        api_bad_argument(L, 6, "a string or a function");
    bool changed = ui_slider(in_window(L), text_at(L, 1), &value, (UiRange){low, high, step},
                             (UiFormat){formats ? format_slider : NULL, L});
    if (changed)
        push_slider_value(L, value);
    else
        lua_pushvalue(L, 2);
    lua_pushboolean(L, changed);
    return done(L, 2);
}

static int count_items(lua_State *L) {
    api_expect(L, 2, LUA_TTABLE);
    if (lua_rawlen(L, 2) > MOST_LIST_ITEMS)
        api_fail(L, "the list is longer than the limit of %d items", MOST_LIST_ITEMS);
    return (int)lua_rawlen(L, 2);
}

static Bytes format_choice(void *context, double index) {
    lua_State *L = context;
    lua_rawgeti(L, 2, (int)index + 1);
    if (!lua_isstring(L, -1)) api_fail(L, "items[%d] must be a string or a number", (int)index + 1);
    return text_on_top(L);
}

static int l_chooser(lua_State *L) {
    int count = count_items(L), chosen = api_int_or(L, 3, 1, MOST_LIST_ITEMS, 1);
    chosen = CLAMP(chosen, 1, MAX(count, 1)) - 1;
    bool changed =
        ui_chooser(in_window(L), text_at(L, 1), &chosen, count, (UiFormat){format_choice, L});
    lua_pushinteger(L, chosen + 1);
    lua_pushboolean(L, changed);
    return done(L, 2);
}

static int l_progress(lua_State *L) {
    ui_progress(in_window(L), api_float(L, 1), lua_isnoneornil(L, 2) ? (Bytes){0} : text_at(L, 2));
    return done(L, 0);
}

static int l_text_field(lua_State *L) {
    Ui *ui = in_window(L);
    Bytes label = text_at(L, 1), given = text_at(L, 2);
    size_t limit = api_int_or(L, 3, 1, UI_MAX_TEXT, UI_MAX_TEXT);
    Buffer *text = api_sim(L)->field;
    buffer_assign(text, given);
    unsigned outcome = ui_text_field(ui, label, text, limit);
    if (text->failed) api_fail(L, "out of memory");
    if (outcome & UI_CHANGED)
        lua_pushlstring(L, buffer_text(text), text->size);
    else
        lua_pushvalue(L, 2);
    lua_pushboolean(L, (outcome & UI_CHANGED) != 0);
    lua_pushboolean(L, (outcome & UI_SUBMITTED) != 0);
    return done(L, 3);
}

static int l_list(lua_State *L) {
    Ui *ui = in_window(L);
    Bytes id = text_at(L, 1);
    int count = count_items(L), bad = 0;
    int selected = lua_isnoneornil(L, 3) ? -1 : (int)api_integer(L, 3, 0, MOST_LIST_ITEMS) - 1;
    int rows = lua_isnoneornil(L, 4) ? CLAMP(count, 1, DEFAULT_LIST_ROWS)
                                     : (int)api_integer(L, 4, 1, MOST_LIST_ITEMS);
    UiList list = ui_begin_list(ui, id, count, ui_list_height(ui, rows), &selected);
    for (int row = list.first; row < list.end; row++, lua_pop(L, 1)) {
        lua_rawgeti(L, 2, row + 1);
        if (!lua_isstring(L, -1)) bad = row + 1;
        ui_list_text(ui, &list, row, text_on_top(L));
    }
    ui_end_list(ui);
    if (bad) api_fail(L, "items[%d] must be a string or a number", bad);
    if (selected >= 0 && selected < count)
        lua_pushinteger(L, selected + 1);
    else
        lua_pushnil(L);
    lua_pushboolean(L, (list.outcome & UI_CHANGED) != 0);
    lua_pushboolean(L, (list.outcome & UI_SUBMITTED) != 0);
    return done(L, 3);
}

static int l_image(lua_State *L) {
    Sprite sprite;
    Image image = image_check(L, 1, &sprite);
    float width = size_at(L, 2, sprite.size.x);
    float height = size_at(L, 3, MIN(sprite.size.y * width / MAX(sprite.size.x, 1), MOST_PIXELS));
    ui_image(in_window(L), image, (Vec2){width, height});
    return done(L, 0);
}

static int l_tooltip(lua_State *L) {
    ui_tooltip(in_frame(L), text_at(L, 1));
    return done(L, 0);
}

static void get_feedback(lua_State *L, Handle none, int which) {
    static const char *const names[] = {NULL, "move", "press"};
    (void)none, (void)which;
    lua_pushstring(L, names[ui_feedback(ui_of(L))]);
}

static void get_has(lua_State *L, Handle none, int keyboard) {
    (void)none;
    lua_pushboolean(L, keyboard ? ui_has_keyboard(ui_of(L)) : ui_has_mouse(ui_of(L)));
}

static const ApiFunction functions[] = {
    {"window", l_window, API_CHANGE, "title: string, options?: ghost.UiWindowOptions",
     "open: boolean",
     "Begins a window, which shows for as long as it is made in every tick. Always follow it with "
     "`end_window`. It returns false in the tick in which the player closes it."},
    {"end_window", l_end_window, API_CHANGE, "", NULL, "Ends a window."},
    {"row", l_row, API_CHANGE, "...: number", NULL,
     "Puts the next widgets side by side, one for each width. Widths of 0 share what is left."},
    {"grid", l_grid, API_CHANGE, "columns?: integer, cell_width?: number", NULL,
     "Puts the widgets that follow in rows of equal cells. Cells of a given width are centred, "
     "and a row has no more of them than fit."},
    {"end_grid", l_end_grid, API_CHANGE, "", NULL, "Ends a grid."},
    {"scroll", l_scroll, API_CHANGE, "id: string, height?: number, follow?: boolean", NULL,
     "Begins an area that scrolls, by default as high as the rest of the window. With `follow` it "
     "stays at its end as it grows. Always follow it with `end_scroll`."},
    {"end_scroll", l_end_scroll, API_CHANGE, "", NULL, "Ends an area that scrolls."},
    {"tree", l_tree, API_CHANGE, "label: string, starts_open?: boolean", "open: boolean",
     "A heading that folds. If it is open, make its contents and then call `end_tree`."},
    {"end_tree", l_end_tree, API_CHANGE, "", NULL, "Ends a tree that is open."},
    {"space", l_space, API_CHANGE, "height?: number", NULL,
     "Leaves a gap, or a row's cell, empty."},
    {"separator", l_separator, API_CHANGE, "", NULL, "A horizontal line."},
    {"label", l_label, API_CHANGE,
     "text: string|number, align?: " TEXT_ALIGN_TYPES ", color?: number[], "
     "font?: ghost.Font",
     NULL, "Text that wraps."},
    {"button", l_button, API_CHANGE, "label: string", "clicked: boolean", "A button."},
    {"tab", l_tab, API_CHANGE, "label: string, chosen: boolean", "clicked: boolean",
     "A button that shows whether it is the chosen one of several."},
    {"checkbox", l_checkbox, API_CHANGE, "label: string, checked: boolean",
     "checked: boolean, changed: boolean",
     "A box to tick. Keep what it returns for the next tick."},
    {"slider", l_slider, API_CHANGE,
     "label: string, value: number, low: number, high: number, step?: number, format?: "
     "string|fun(value: number): string",
     "value: number, changed: boolean",
     "A number within a range. It gives integers if `low` and `step` are integers. `format` makes "
     "its text, and is a function or as for `string.format`."},
    {"chooser", l_chooser, API_CHANGE, "label: string, items: (string|number)[], chosen?: integer",
     "chosen: integer, changed: boolean",
     "One of a list, between two arrows that step through it."},
    {"tooltip", l_tooltip, API_CHANGE, "text: string", NULL,
     "Shows text beside the last widget while the pointer or the focus rests on it."},
    {"progress", l_progress, API_CHANGE, "fraction: number, text?: string", NULL,
     "A bar that is filled from 0 to 1."},
    {"text_field", l_text_field, API_CHANGE, "label: string, text: string, max_bytes?: integer",
     "text: string, changed: boolean, submitted: boolean",
     "One line to type in. The label shows while it is empty, and Enter submits it."},
    {"list", l_list, API_CHANGE,
     "id: string, items: (string|number)[], selected?: integer, rows?: integer",
     "selected: integer?, changed: boolean, chosen: boolean",
     "A list to select from, `rows` high: by default up to 6. A click or Enter chooses."},
    {"image", l_image, API_CHANGE, "image: " IMAGE_TYPES ", width?: number, height?: number", NULL,
     "A picture. It keeps its shape unless both sizes are given, and shrinks to fit the window."},
    {"set_enabled", l_set_enabled, API_CHANGE, "enabled: boolean", NULL,
     "Greys out the widgets that follow in this window, or stops doing so."},
    {"focus_next", l_focus_next, API_CHANGE, "", NULL,
     "Gives the keyboard to the next widget. Call it once, not in every tick."},
    {0},
};

const ApiModule ui_api = {
    .name = "ui",
    .summary = "Windows and widgets. Make them in `update`, in every tick; Ghost paints them over "
               "what `draw` drew, unless that calls `ghost.ui.draw`.",
    .functions = functions,
    .fields =
        (const ApiField[]){
            {"has_mouse", "boolean", get_has, false, NULL,
             "The pointer is on a window, or a drag began on one: the game should ignore it."},
            {"has_keyboard", "boolean", get_has, true, NULL,
             "A widget has the keyboard and gamepads: the game should ignore them."},
            {"feedback", "\"move\"|\"press\"|nil", get_feedback, 0, NULL,
             "Whether the player moved the focus or a value, or used a widget, in the last tick: "
             "for sounds."},
            {0},
        },
    .options = (const ApiOptions *const[]){&window_options, NULL},
};
