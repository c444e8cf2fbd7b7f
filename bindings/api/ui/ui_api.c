// ghost.ui: the widget kit, for games.
#include "api/render/image_arg.h"
#include "api/text/text_views.h"
#include "ui/ui.h"

#define MOST_PIXELS 1e6f
#define MOST_LIST_ITEMS 100000
#define DEFAULT_LIST_ROWS 6

static Ui *ui_of(lua_State *L) { return api_sim(L)->ui; }

static Ui *in_frame(lua_State *L) {
    if (ui_place(ui_of(L)) == UI_NO_FRAME)
        api_fail(L, "widgets are made in `update`, in every tick");
    return ui_of(L);
}

static Ui *in_window(lua_State *L) {
    if (ui_place(in_frame(L)) == UI_IN_FRAME)
        api_fail(L, "this belongs between ghost.ui.window and ghost.ui.end_window");
    return ui_of(L);
}

// Raises at the call that passed a limit.
static int done(lua_State *L, int results) {
    if (ui_fault(ui_of(L))) api_fail(L, "%s", ui_fault(ui_of(L)));
    return results;
}

static int done_with_flag(lua_State *L, bool flag) {
    lua_pushboolean(L, flag);
    return done(L, 1);
}

static Bytes text_at(lua_State *L, int index) {
    Bytes text = api_bytes(L, index);
    if (text.size > UI_MAX_TEXT)
        api_fail(L, "the text is longer than the limit of %d bytes", UI_MAX_TEXT);
    return text;
}

static float size_at(lua_State *L, int index, float fallback) {
    float size = api_float_or(L, index, fallback);
    if (size < 0 || size > MOST_PIXELS) api_bad_argument(L, index, "from 0 to 1000000");
    return size;
}

// Layout

static const ApiOptions window_options = {
    "ghost.UiWindowOptions",
    "Where a window lies, and how it behaves.",
    (const ApiOption[]){
        {"x?", "number", "Its left edge. Default: centred."},
        {"y?", "number", "Its top edge. Default: centred."},
        {"width?", "number", "Default: 260."},
        {"height?", "number", "Default: that of its contents. What does not fit scrolls."},
        {"frame?", "\"titled\"|\"plain\"|\"none\"",
         "A title bar and a background, a background, or neither. Default: titled."},
        {"fixed?", "boolean", "It cannot be dragged."},
        {"closable?", "boolean", "It has a close button, and the `back` action closes it."},
        {"focus?", "boolean", "It takes the keyboard and gamepads, as a menu does."},
        {"modal?", "boolean", "As `focus`, and it dims and blocks all that is behind it."},
        {0},
    },
};

static int l_window(lua_State *L) {
    static const char *const frames[] = {"titled", "plain", "none", NULL};
    Ui *ui = in_frame(L);
    if (ui_place(ui) != UI_IN_FRAME) api_fail(L, "end the last window first, with end_window");
    Bytes title = text_at(L, 1);
    Options options = options_open(L, 2, &window_options);
    int frame = option_choice(options, "frame", frames, 0);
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
                         .modal = option_flag(options, "modal", false)};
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
    TextAlign align = lua_isnoneornil(L, 2) ? TEXT_LEFT : api_choice(L, 2, text_align_names);
    Color color = ui_theme(ui)->colors[UI_TEXT];
    if (!lua_isnoneornil(L, 3)) {
        float parts[] = {0, 0, 0, 1};
        api_expect(L, 3, LUA_TTABLE);
        api_read_floats(L, 3, "color", parts, lua_rawlen(L, 3) > 3 ? 4 : 3);
        color = (Color){parts[0], parts[1], parts[2], parts[3]};
    }
    ui_label(ui, text_at(L, 1), color, align);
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

static int l_slider(lua_State *L) {
    double value = api_number(L, 2), low = api_number(L, 3), high = api_number(L, 4);
    double step = api_number_or(L, 5, 0);
    if (high < low) api_bad_argument(L, 4, "no less than `low`");
    if (step < 0) api_bad_argument(L, 5, "0 or more");
    bool whole = lua_isinteger(L, 3) && lua_isinteger(L, 5) && step > 0;
    bool changed = ui_slider(in_window(L), text_at(L, 1), &value, low, high, step);
    lua_Integer integer;
    if (!changed)
        lua_pushvalue(L, 2);
    else if (whole && value == floor(value) && lua_numbertointeger(value, &integer))
        lua_pushinteger(L, integer);
    else
        lua_pushnumber(L, value);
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
    api_expect(L, 2, LUA_TTABLE);
    if (lua_rawlen(L, 2) > MOST_LIST_ITEMS)
        api_fail(L, "the list is longer than the limit of %d items", MOST_LIST_ITEMS);
    int count = (int)lua_rawlen(L, 2), bad = 0;
    int selected = lua_isnoneornil(L, 3) ? -1 : (int)api_integer(L, 3, 0, MOST_LIST_ITEMS) - 1;
    int rows = lua_isnoneornil(L, 4) ? CLAMP(count, 1, DEFAULT_LIST_ROWS)
                                     : (int)api_integer(L, 4, 1, MOST_LIST_ITEMS);
    UiList list = ui_begin_list(ui, id, count, ui_list_height(ui, rows), &selected);
    for (int row = list.first; row < list.end; row++, lua_pop(L, 1)) {
        Bytes text = {0};
        lua_rawgeti(L, 2, row + 1);
        text.data = (const uint8_t *)lua_tolstring(L, -1, &text.size);
        if (!text.data) bad = row + 1;
        text.size = MIN(text.size, UI_MAX_TEXT);
        ui_draw_text(ui, text, ui_list_row(&list, row), ui_theme(ui)->colors[UI_TEXT], TEXT_LEFT);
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

// The theme

// The colours come first, in the order of UiColor.
static const ApiOptions theme_options = {
    "ghost.UiTheme",
    "How widgets look. A colour is `{r, g, b}` or `{r, g, b, a}`.",
    (const ApiOption[]){
        {"text?", "number[]", "Of labels."},
        {"faint?", "number[]", "Of hints, arrows and scroll bars."},
        {"accent?", "number[]", "Of what is chosen, filled or focused."},
        {"panel?", "number[]", "Of a window's background."},
        {"title?", "number[]", "Of a title bar."},
        {"control?", "number[]", "Of buttons and boxes."},
        {"hover?", "number[]", "Of those, under the pointer."},
        {"field?", "number[]", "Behind text fields, lists, sliders and scrolls."},
        {"border?", "number[]", "Of outlines and separators."},
        {"font?", "ghost.Font", "Default: the built-in one."},
        {"font_size?", "integer", "Of the built-in font. Default: 14."},
        {"padding?", "number", "Inside windows and widgets. Default: 10."},
        {"spacing?", "number", "Between widgets. Default: 6."},
        {"radius?", "number", "Of corners. Default: 4."},
        {0},
    },
};

static int l_set_theme(lua_State *L) {
    enum { MOST = 256 };
    Options options = options_open(L, 1, &theme_options);
    static const char *const colors[UI_COLOR_COUNT] = {
        "text", "faint", "accent", "panel", "title", "control", "hover", "field", "border"};
    UiTheme theme = ui_default_theme();
    for (int i = 0; i < UI_COLOR_COUNT; i++)
        theme.colors[i] = option_color(options, colors[i], theme.colors[i]);
    theme.font.font = option_view(options, "font", &font_type);
    theme.font.size = (int)option_integer(options, "font_size", 4, MOST, theme.font.size);
    theme.padding = option_between(options, "padding", 0, MOST, theme.padding);
    theme.spacing = option_between(options, "spacing", 0, MOST, theme.spacing);
    theme.radius = option_between(options, "radius", 0, MOST, theme.radius);
    ui_set_theme(ui_of(L), &theme);
    return 0;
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
     "text: string|number, align?: \"left\"|\"center\"|\"right\"|\"justify\", color?: number[]",
     NULL, "Text that wraps."},
    {"button", l_button, API_CHANGE, "label: string", "clicked: boolean", "A button."},
    {"tab", l_tab, API_CHANGE, "label: string, chosen: boolean", "clicked: boolean",
     "A button that shows whether it is the chosen one of several."},
    {"checkbox", l_checkbox, API_CHANGE, "label: string, checked: boolean",
     "checked: boolean, changed: boolean",
     "A box to tick. Keep what it returns for the next tick."},
    {"slider", l_slider, API_CHANGE,
     "label: string, value: number, low: number, high: number, step?: number",
     "value: number, changed: boolean",
     "A number within a range. It gives integers if `low` and `step` are integers."},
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
    {"set_theme", l_set_theme, API_CHANGE, "theme?: ghost.UiTheme", NULL,
     "Sets the look of all widgets that follow. What is left out takes its default."},
    {0},
};

const ApiModule ui_api = {
    .name = "ui",
    .summary = "Windows and widgets. Make them in `update`, in every tick; Ghost paints them over "
               "what `draw` drew.",
    .functions = functions,
    .fields =
        (const ApiField[]){
            {"has_mouse", "boolean", get_has, false, NULL,
             "The pointer is on a window, or a drag began on one: the game should ignore it."},
            {"has_keyboard", "boolean", get_has, true, NULL,
             "A widget has the keyboard and gamepads: the game should ignore them."},
            {0},
        },
    .options = (const ApiOptions *const[]){&window_options, &theme_options, NULL},
};
