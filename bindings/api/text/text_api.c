#include "api/text/text_views.h"

// Reads a font, a width and an alignment, as far as `last`. Call it before text_check, which may
// push values where absent arguments would be.
static TextStyle check_style(lua_State *L, int first, int last) {
    TextStyle style = {.align = TEXT_START};
    last = MIN(last, lua_gettop(L));
    if (first <= last && !lua_isnil(L, first)) style.font = view_check(L, first, &font_type);
    if (first + 1 <= last) style.width = api_float_or(L, first + 1, 0);
    if (first + 2 <= last && !lua_isnil(L, first + 2))
        style.align = api_choice(L, first + 2, text_align_names);
    return style;
}

static int l_text(lua_State *L) {
    bool placed = lua_gettop(L) > 1;
    float x = placed ? api_float(L, 2) : 0, y = placed ? api_float(L, 3) : 0;
    TextStyle style = check_style(L, 4, 6);
    TextSpan spans[TEXT_MAX_SPANS];
    text_draw(api_host(L)->typesetter, api_host(L)->render, text_check(L, 1, spans), &style, x, y);
    return 0;
}

static int l_measure_text(lua_State *L) {
    TextStyle style = check_style(L, 2, 3);
    TextSpan spans[TEXT_MAX_SPANS];
    TextSize size = text_measure(api_host(L)->typesetter, text_check(L, 1, spans), &style);
    lua_pushinteger(L, size.width);
    lua_pushinteger(L, size.height);
    lua_pushinteger(L, size.lines);
    return 3;
}

static int l_can_render(lua_State *L) {
    TextStyle style = check_style(L, 2, 2);
    TextSpan spans[TEXT_MAX_SPANS];
    lua_pushboolean(L, text_can_render(api_host(L)->typesetter, text_check(L, 1, spans), &style));
    return 1;
}

const ApiModule text_api = {
    .name = "render",
    .functions =
        (const ApiFunction[]){
            {"text", l_text, API_DRAW,
             "text: " TEXT_TYPES ", x?: number, y?: number, font?: ghost.Font, width?: number, "
             "align?: " TEXT_ALIGN_TYPES,
             NULL,
             "Draws UTF-8 text, with the top of its first line at `y`. In a list, each colour "
             "applies to the strings after it. With a `width`, lines wrap and align between `x` "
             "and `x + width`; without one, left, center and right align on `x`. The default, "
             "start, is the side that a paragraph is read from."},
            {"measure_text", l_measure_text, API_READ,
             "text: " TEXT_TYPES ", font?: ghost.Font, width?: number",
             "width: integer, height: integer, lines: integer",
             "Gives the size in pixels that `text` would draw at, wrapped to `width` if given."},
            {"can_render", l_can_render, API_READ, "text: " TEXT_TYPES ", font?: ghost.Font",
             "complete: boolean",
             "Whether the text is valid UTF-8 and the font, with its fallbacks, has every "
             "character of it."},
            {0},
        },
    .options = (const ApiOptions *const[]){&span_options, NULL},
};
