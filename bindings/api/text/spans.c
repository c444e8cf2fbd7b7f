// Reads a text as scripts write it.
#include "api/input/input_args.h"
#include "api/render/image_arg.h"
#include "api/text/text_views.h"
#include "core/text.h"

const ApiOptions span_options = {
    "ghost.Span",
    "A part of a text with a look of its own. It has one of `text`, `image` and `action`.",
    (const ApiOption[]){
        {"text?", "string|number", "What it says."},
        {"image?", IMAGE_TYPES, "A picture, which counts as one letter and keeps its own colours."},
        {"action?", "string", "Shows the action's key or button, as `ghost.input.label` names it."},
        {"player?", "integer", "Whose key or button that is. Default: anyone's."},
        {"font?", "ghost.Font", "Default: the text's."},
        {"size?", "integer", "Of the font in pixels, or the height of the picture."},
        {"color?", "number[]", "Red, green, blue and optional alpha."},
        {"outline?", "number", "In pixels, up to 32. Default: the font's."},
        {"outline_color?", "number[]", "Default: the font's, or black."},
        {"wave?", "number", "How far its letters ripple up and down, in pixels."},
        {"shake?", "number", "How far its letters tremble, in pixels."},
        {"id?", "string", "Names it for `ghost.render.span_rects` and `ghost.render.span_at`."},
        {0},
    },
};

// The next functions read the table on top of the stack.

static Rgba read_color(lua_State *L, lua_Integer item) {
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

static SpanLook read_look(lua_State *L, Options options) {
    SpanLook look = {.font = option_view(options, "font", &font_type)};
    look.size = (int)option_integer(options, "size", 1, FONT_MAX_SIZE, 0);
    look.has_outline = option_given(options, "outline");
    look.outline = option_between(options, "outline", 0, FONT_MAX_OUTLINE, 0);
    look.has_outline_color = option_given(options, "outline_color");
    look.outline_color = rgba_of(option_color(options, "outline_color", (Color){0}));
    look.wave = option_between(options, "wave", 0, FONT_MAX_SIZE, 0);
    look.shake = option_between(options, "shake", 0, FONT_MAX_SIZE, 0);
    look.picture = option_image(options, "image");
    Sprite sprite;
    if (look.picture.kind && render_resolve(api_host(L)->render, look.picture, &sprite))
        look.picture_size = sprite.size;
    return look;
}

// Leaves the span's text on the stack.
static TextSpan read_span(lua_State *L, lua_Integer item, Rgba color) {
    Options options = options_open(L, lua_gettop(L), &span_options);
    TextSpan span = {.color = color, .look = read_look(L, options)};
    if (option_given(options, "color"))
        span.color = rgba_of(option_color(options, "color", (Color){0}));
    span.id = option_name(options, "id", NULL);
    span.action = option_name(options, "action", NULL);
    span.player = (int)option_integer(options, "player", 1, INPUT_PLAYERS, 0);
    if (option_given(options, "text") + (span.action != NULL) + (span.look.picture.kind != 0) != 1)
        api_fail(L, "item %lld of the text needs one of 'text', 'image' and 'action'", item);
    if (span.action) {
        InputName name;
        API_ATTEMPT(L, input_find, api_sim(L)->input, span.action, &name);
        lua_pushstring(L, input_prompt(L, span.action, span.player).text);
    } else if (!option_push(options, "text")) {
        lua_pushliteral(L, "");
    } else if (!lua_isstring(L, -1)) {
        option_bad(options, "text", "a string or a number");
    }
    span.text.data = (const uint8_t *)lua_tolstring(L, -1, &span.text.size);
    return span;
}

static size_t read_spans(lua_State *L, int index, TextSpan spans[TEXT_MAX_SPANS]) {
    size_t count = 0;
    Rgba color = RGBA_WHITE;
    for (lua_Integer item = 1; item <= (lua_Integer)lua_rawlen(L, index); item++) {
        luaL_checkstack(L, LUA_MINSTACK, NULL);
        int type = lua_rawgeti(L, index, item);
        if (type == LUA_TTABLE && lua_rawlen(L, -1) > 0) {
            color = read_color(L, item);
        } else if (type != LUA_TSTRING && type != LUA_TNUMBER && type != LUA_TTABLE) {
            api_fail(L,
                     "item %lld of the text must be a string, a number, a colour or a span, got %s",
                     item, lua_typename(L, type));
        } else if (count == TEXT_MAX_SPANS) {
            api_fail(L, "the text has more spans than the limit of %d", TEXT_MAX_SPANS);
        } else if (type == LUA_TTABLE) {
            spans[count++] = read_span(L, item, color);
            lua_remove(L, -2);
            continue;
        } else {
            TextSpan *span = &spans[count++];
            *span = (TextSpan){.color = color};
            span->text.data = (const uint8_t *)lua_tolstring(L, -1, &span->text.size);
        }
        // Only the stack holds the string that a number became.
        if (type != LUA_TNUMBER) lua_pop(L, 1);
    }
    return count;
}

Text text_check(lua_State *L, int index, TextSpan spans[TEXT_MAX_SPANS]) {
    Text text = {spans, 1};
    if (lua_istable(L, index)) {
        index = lua_absindex(L, index);
        if (lua_rawlen(L, index) == 0 && api_count_keys(L, index, 1) > 0)
            api_fail(L, "a span goes in a list: write { { text = ... } }");
        text.count = read_spans(L, index, spans);
    } else {
        spans[0] = (TextSpan){api_bytes(L, index), RGBA_WHITE};
    }
    size_t size = 0;
    for (size_t i = 0; i < text.count; i++) size += spans[i].text.size;
    if (size > TEXT_MAX_BYTES)
        api_fail(L, "the text is longer than the limit of %d bytes", TEXT_MAX_BYTES);
    return text;
}
