#include "api/attempt.h"
#include "api/text/text_views.h"
#include "text/labels.h"
#include "vm/reclaim.h"

static Typesetter *typesetter_of(lua_State *L) { return api_host(L)->typesetter; }

// Arguments

// Reads the table on top of the stack.
static Rgba span_color(lua_State *L, lua_Integer item) {
    float parts[] = {0, 0, 0, 1};
    for (int i = 0; i < 4; i++) {
        int type = lua_rawgeti(L, -1, i + 1);
        if (type == LUA_TNUMBER)
            parts[i] = (float)lua_tonumber(L, -1);
        else if (i < 3 || type != LUA_TNIL)
            api_fail(L, "item %lld of the text is no colour: write {r, g, b} or {r, g, b, a}",
                     item);
        lua_pop(L, 1);
    }
    return rgba_of((Color){parts[0], parts[1], parts[2], parts[3]});
}

static size_t read_spans(lua_State *L, int index, TextSpan spans[TEXT_MAX_SPANS]) {
    size_t count = 0;
    Rgba color = RGBA_WHITE;
    for (lua_Integer item = 1; item <= (lua_Integer)lua_rawlen(L, index); item++) {
        luaL_checkstack(L, LUA_MINSTACK, NULL);
        int type = lua_rawgeti(L, index, item);
        if (type == LUA_TTABLE) {
            color = span_color(L, item);
        } else if (type != LUA_TSTRING && type != LUA_TNUMBER) {
            api_fail(L, "item %lld of the text must be a string, a number or a colour, got %s",
                     item, lua_typename(L, type));
        } else if (count == TEXT_MAX_SPANS) {
            api_fail(L, "the text has more spans than the limit of %d", TEXT_MAX_SPANS);
        } else {
            TextSpan *span = &spans[count++];
            span->text.data = (const uint8_t *)lua_tolstring(L, -1, &span->text.size);
            span->color = color;
        }
        // Only the stack holds the string that a number became.
        if (type != LUA_TNUMBER) lua_pop(L, 1);
    }
    return count;
}

Text text_check(lua_State *L, int index, TextSpan spans[TEXT_MAX_SPANS]) {
    Text text = {spans, 1};
    if (lua_istable(L, index))
        text.count = read_spans(L, lua_absindex(L, index), spans);
    else
        spans[0] = (TextSpan){api_bytes(L, index), RGBA_WHITE};
    size_t size = 0;
    for (size_t i = 0; i < text.count; i++) size += spans[i].text.size;
    if (size > TEXT_MAX_BYTES)
        api_fail(L, "the text is longer than the limit of %d bytes", TEXT_MAX_BYTES);
    return text;
}

// Reads a font, a width and an alignment, as far as `last`. Call it before text_check, which may
// push values where absent arguments would be.
static TextStyle check_style(lua_State *L, int first, int last) {
    TextStyle style = {0};
    last = MIN(last, lua_gettop(L));
    if (first <= last && !lua_isnil(L, first)) style.font = view_check(L, first, &font_type);
    if (first + 1 <= last) style.width = api_float_or(L, first + 1, 0);
    if (first + 2 <= last && !lua_isnil(L, first + 2))
        style.align = api_choice(L, first + 2, text_align_names);
    return style;
}

// Text

static int l_text(lua_State *L) {
    bool placed = lua_gettop(L) > 1;
    float x = placed ? api_float(L, 2) : 0, y = placed ? api_float(L, 3) : 0;
    TextStyle style = check_style(L, 4, 6);
    TextSpan spans[TEXT_MAX_SPANS];
    text_draw(typesetter_of(L), api_host(L)->render, text_check(L, 1, spans), &style, x, y);
    return 0;
}

static int l_measure_text(lua_State *L) {
    TextStyle style = check_style(L, 2, 3);
    TextSpan spans[TEXT_MAX_SPANS];
    TextSize size = text_measure(typesetter_of(L), text_check(L, 1, spans), &style);
    lua_pushinteger(L, size.width);
    lua_pushinteger(L, size.height);
    lua_pushinteger(L, size.lines);
    return 3;
}

static int l_can_render(lua_State *L) {
    TextStyle style = check_style(L, 2, 2);
    TextSpan spans[TEXT_MAX_SPANS];
    lua_pushboolean(L, text_can_render(typesetter_of(L), text_check(L, 1, spans), &style));
    return 1;
}

// Labels

enum { FIELD_WIDTH, FIELD_HEIGHT, FIELD_LINES };

static void get_size(lua_State *L, Handle label, int which) {
    TextSize size = label_size(typesetter_of(L), label);
    lua_pushinteger(L, (int[]){size.width, size.height, size.lines}[which]);
}

static void get_text(lua_State *L, Handle label, int which) {
    (void)which;
    Bytes text = label_text(api_sim(L)->labels, label);
    api_push_bytes(L, text);
}

static bool is_alive(const Simulation *sim, Handle label) {
    return label_find(sim->labels, label) != NULL;
}

const ApiType label_type = {
    .name = "ghost.Label",
    .summary = "Text that is laid out once and drawn many times.",
    .fields =
        (const ApiField[]){
            {"text", "string", get_text, 0, "ghost.render.set_label", "Without its colours."},
            {"width", "integer", get_size, FIELD_WIDTH, NULL,
             "The width it wraps at, or else that of its longest line."},
            {"height", "integer", get_size, FIELD_HEIGHT, NULL, "In pixels."},
            {"lines", "integer", get_size, FIELD_LINES, NULL, "How many there are, once wrapped."},
            {0},
        },
    .alive = is_alive,
    .destroyer = "ghost.render.destroy_label",
    .reclaimed = true,
    .mark = MARK_LABEL,
};

static const ApiOptions label_options = {
    "ghost.LabelOptions",
    "What a label says, and how it is laid out.",
    (const ApiOption[]){
        {"text", TEXT_TYPES, "As for `ghost.render.text`."},
        {"font?", "ghost.Font", "Default: the built-in one."},
        {"width?", "number", "Lines wrap to fit it."},
        {"align?", "\"left\"|\"center\"|\"right\"|\"justify\"", "Default: left."},
        {0},
    },
};

static int l_label(lua_State *L) {
    Options options = options_open(L, 1, &label_options);
    TextStyle style = {.font = option_view(options, "font", &font_type),
                       .width = option_float(options, "width", 0),
                       .align = option_choice(options, "align", text_align_names, TEXT_LEFT)};
    if (!option_push(options, "text")) api_fail(L, "option 'text' is required");
    if (!lua_isstring(L, -1) && !lua_istable(L, -1))
        option_bad(options, "text", "a string, a number or a list");
    TextSpan spans[TEXT_MAX_SPANS];
    Text text = text_check(L, lua_gettop(L), spans);
    Handle label;
    Error err;
    while (!label_create(api_sim(L)->labels, text, &style, &label, &err)) reclaim_or_raise(L, &err);
    return reclaim_return(L, &label_type, label);
}

static int l_set_label(lua_State *L) {
    Handle label = view_check(L, 1, &label_type);
    TextSpan spans[TEXT_MAX_SPANS];
    return API_ATTEMPT(L, label_set_text, api_sim(L)->labels, label, text_check(L, 2, spans));
}

static int l_destroy_label(lua_State *L) {
    label_destroy(api_sim(L)->labels, view_check_any(L, 1, &label_type));
    return 0;
}

static int l_draw_label(lua_State *L) {
    Handle label = view_check(L, 1, &label_type);
    float x = api_float(L, 2), y = api_float(L, 3);
    label_draw(typesetter_of(L), api_host(L)->render, label, x, y);
    return 0;
}

const ApiModule text_api = {
    .name = "render",
    .functions =
        (const ApiFunction[]){
            {"text", l_text, API_DRAW,
             "text: " TEXT_TYPES ", x?: number, y?: number, font?: ghost.Font, width?: number, "
             "align?: \"left\"|\"center\"|\"right\"|\"justify\"",
             NULL,
             "Draws UTF-8 text, with the top of its first line at `y`. In a list, each colour "
             "applies to the strings after it. With a `width`, lines wrap and align between `x` "
             "and `x + width`; without one they align on `x`."},
            {"measure_text", l_measure_text, API_READ,
             "text: " TEXT_TYPES ", font?: ghost.Font, width?: number",
             "width: integer, height: integer, lines: integer",
             "Gives the size in pixels that `text` would draw at, wrapped to `width` if given."},
            {"can_render", l_can_render, API_READ, "text: " TEXT_TYPES ", font?: ghost.Font",
             "complete: boolean",
             "Whether the text is valid UTF-8 and the font, with its fallbacks, has every "
             "character of it."},
            {"label", l_label, API_CHANGE, "options: ghost.LabelOptions", "label: ghost.Label",
             "Makes a label, for `draw_label` or to put on an entity. It is freed when "
             "nothing refers to it."},
            {"set_label", l_set_label, API_CHANGE, "label: ghost.Label, text: " TEXT_TYPES, NULL,
             "Changes what a label says."},
            {"destroy_label", l_destroy_label, API_CHANGE, "label: ghost.Label", NULL,
             "Frees a label. Does nothing to one that is destroyed already."},
            {"draw_label", l_draw_label, API_DRAW, "label: ghost.Label, x: number, y: number", NULL,
             "Draws a label with its top left at `x`, `y`."},
            {0},
        },
    .types = (const ApiType *const[]){&label_type, NULL},
    .options = (const ApiOptions *const[]){&label_options, NULL},
};
