// ghost.ui: themes and skins.
#include "api/render/image_arg.h"
#include "api/text/text_views.h"
#include "api/ui/ui_calls.h"
#include "core/text.h"

enum { MOST = 256 };

// In the order of UiState.
#define STATE_OPTIONS                                                                              \
    {"hover?", "ghost.UiLook", "Under the pointer."},                                              \
        {"focus?", "ghost.UiLook", "With the focus, in place of the ring."},                       \
        {"chosen?", "ghost.UiLook",                                                                \
         "A chosen tab, a ticked box, a selected row, or a field that is typed in."},              \
        {"pressed?", "ghost.UiLook", "While the mouse holds it."}, {                               \
        "disabled?", "ghost.UiLook", "In place of fading."                                         \
    }

#define LOOK_OPTIONS                                                                               \
    {"image?", IMAGE_TYPES, "A nine-slice for its background."},                                   \
        {"borders?", "number|number[]",                                                            \
         "Of the nine-slice: one size, or left, top, right and bottom. Default: 0."},              \
        {"scale?", "number", "Of the image's borders, or of a knob. Default: 1."},                 \
        {"color?", "number[]", "Tints the image, or with none fills the background."},             \
        {"text?", "number[]", "The colour of its text."}, {                                        \
        "font?", "ghost.Font", "Of its text."                                                      \
    }

static const ApiOptions look_options = {
    "ghost.UiLook",
    "How a part looks in one state. What is left out is as in the part itself.",
    (const ApiOption[]){LOOK_OPTIONS, {0}},
};

static const ApiOptions part_options = {
    "ghost.UiPart",
    "How a part of a skin looks. Of the states that hold and are given, the first of `disabled`, "
    "`pressed`, `chosen`, `focus` and `hover` shows.",
    (const ApiOption[]){
        STATE_OPTIONS, LOOK_OPTIONS, {"padding?", "number", "In place of the theme's."}, {0}},
};

// In the order of UiPart.
static const ApiOptions skin_options = {
    "ghost.UiSkin",
    "A game's own pictures and fonts for widgets. A part that is left out follows the theme.",
    (const ApiOption[]){
        {"window?", "ghost.UiPart", "A window, and the on-screen keyboard."},
        {"title?", "ghost.UiPart", "A title bar."},
        {"label?", "ghost.UiPart", "A label."},
        {"button?", "ghost.UiPart", "A button, and a key of the on-screen keyboard."},
        {"tab?", "ghost.UiPart", "A tab."},
        {"checkbox?", "ghost.UiPart", "The box. Without a `chosen` look, a tick is drawn on it."},
        {"chooser?", "ghost.UiPart", "A chooser."},
        {"slider?", "ghost.UiPart", "The whole of a slider."},
        {"progress?", "ghost.UiPart", "The whole of a progress bar."},
        {"fill?", "ghost.UiPart", "The filled share of those two. `padding` lies around it."},
        {"knob?", "ghost.UiPart", "A slider's handle, at its image's own size."},
        {"field?", "ghost.UiPart", "A text field."},
        {"list?", "ghost.UiPart", "The background of a list or a scroll."},
        {"item?", "ghost.UiPart", "A row of a list, or the heading of a tree."},
        {"scrollbar?", "ghost.UiPart", "The thumb of a scroll bar."},
        {"tooltip?", "ghost.UiPart", "A tooltip."},
        {"focus?", "ghost.UiPart", "The ring around the focused widget, `padding` beyond it."},
        {0},
    },
};

// Pushes the table that is the `index`th option of `parent`, or nil, and opens it.
static Options open_member(Options parent, const ApiOptions *of, int index, const ApiOptions *as) {
    char name[16] = "";
    strncat(name, of->options[index].name, strcspn(of->options[index].name, "?"));
    if (!option_table(parent, name, "a table")) lua_pushnil(parent.L);
    return options_open(parent.L, -1, as);
}

static Borders read_borders(Options options, Borders borders) {
    lua_State *L = options.L;
    if (!option_push(options, "borders")) return borders;
    float sides[4];
    if (lua_istable(L, -1))
        option_floats(options, "borders", sides, 4, 4);
    else
        sides[0] = sides[1] = sides[2] = sides[3] = option_float(options, "borders", 0);
    for (int i = 0; i < 4; i++)
        if (sides[i] < 0 || sides[i] > MOST_PIXELS)
            option_bad(options, "borders", "from 0 to 1000000");
    lua_pop(L, 1);
    return (Borders){sides[0], sides[1], sides[2], sides[3]};
}

static UiLook read_look(Options options, UiLook look) {
    look.given = options.index != 0;
    Sprite sprite;
    if (option_given(options, "image")) look.image = option_image(options, "image");
    if (render_resolve(api_host(options.L)->render, look.image, &sprite)) look.size = sprite.size;
    look.borders = read_borders(options, look.borders);
    look.scale = option_between(options, "scale", 0.01f, MOST, look.scale);
    look.color = option_color(options, "color", look.color);
    look.text = option_color(options, "text", look.text);
    if (option_given(options, "font")) look.font = option_view(options, "font", &font_type);
    look.fills |= option_given(options, "image") || option_given(options, "color");
    look.has_text |= option_given(options, "text");
    return look;
}

static void read_part(Options options, UiPartSkin *part) {
    part->has_padding = option_given(options, "padding");
    part->padding = option_between(options, "padding", 0, MOST, 0);
    part->looks[UI_STATE_NORMAL] = read_look(options, (UiLook){.scale = 1, .color = {1, 1, 1, 1}});
    for (int state = UI_STATE_HOVER; state < UI_SKIN_STATES; state++, lua_pop(options.L, 1))
        part->looks[state] =
            read_look(open_member(options, &part_options, state - UI_STATE_HOVER, &look_options),
                      part->looks[UI_STATE_NORMAL]);
}

static void read_skin(Options theme, UiSkin *skin) {
    const char *keyboard = option_name(theme, "keyboard", "");
    if (strlen(keyboard) > UI_MAX_KEYBOARD || utf8_first_bad_line(text_bytes(keyboard)))
        api_fail(theme.L, "option 'keyboard' must be UTF-8 of at most %d bytes", UI_MAX_KEYBOARD);
    memcpy(skin->keyboard, keyboard, strlen(keyboard));
    if (!option_table(theme, "skin", "a table")) return;
    Options parts = options_open(theme.L, -1, &skin_options);
    for (int part = UI_PART_WINDOW; part < UI_PART_COUNT; part++, lua_pop(theme.L, 1)) {
        Options options = open_member(parts, &skin_options, part - UI_PART_WINDOW, &part_options);
        if (options.index) read_part(options, &skin->parts[part]);
    }
}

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
        {"skin?", "ghost.UiSkin", "Nine-slices and fonts for each widget and state."},
        {"keyboard?", "string",
         "The characters of the on-screen keyboard: 10 a row, 40 a page. Default: Latin."},
        {0},
    },
};

static int l_set_theme(lua_State *L) {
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
    UiSkin skin = {0};
    read_skin(options, &skin);
    ui_set_skin(ui_of(L), &skin);
    ui_set_theme(ui_of(L), &theme);
    return 0;
}

const ApiModule ui_theme_api = {
    .name = "ui",
    .functions =
        (const ApiFunction[]){
            {"set_theme", l_set_theme, API_CHANGE, "theme?: ghost.UiTheme", NULL,
             "Sets the look of all widgets that follow. What is left out takes its default."},
            {0},
        },
    .options = (const ApiOptions *const[]){&theme_options, &skin_options, &part_options,
                                           &look_options, NULL},
};
