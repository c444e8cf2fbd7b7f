#include "api/input/input_args.h"
#include "api/text/text_views.h"
#include "text/labels.h"
#include "ui/ui.h"
#include "vm/reclaim.h"

#include <string.h>

static Typesetter *typesetter_of(lua_State *L) { return api_host(L)->typesetter; }
static const Label *label_of(lua_State *L, Handle label) {
    return label_find(api_sim(L)->labels, label);
}

// Fields

enum { FIELD_WIDTH, FIELD_HEIGHT, FIELD_LINES, FIELD_SIZE, FIELD_LENGTH, FIELD_SHOWN };

static void get_measure(lua_State *L, Handle label, int which) {
    TextSize size = label_size(typesetter_of(L), label);
    int length = (int)label_length(typesetter_of(L), label), shown = label_of(L, label)->shown;
    lua_pushinteger(L, (int[]){size.width, size.height, size.lines,
                               label_font_size(typesetter_of(L), label), length,
                               shown < 0 ? length : MIN(shown, length)}[which]);
}

static void get_text(lua_State *L, Handle label, int which) {
    (void)which;
    api_push_bytes(L, label_text(api_sim(L)->labels, label));
}

static bool is_alive(const Simulation *sim, Handle label) {
    return label_find(sim->labels, label) != NULL;
}

const ApiType label_type = {
    .name = "ghost.Label",
    .summary = "Text that is laid out once and drawn many times.",
    .fields =
        (const ApiField[]){
            {"text", "string", get_text, 0, "ghost.render.set_label",
             "Without its looks and pictures."},
            {"width", "integer", get_measure, FIELD_WIDTH, NULL,
             "The width it wraps at, or else that of its longest line."},
            {"height", "integer", get_measure, FIELD_HEIGHT, NULL, "Of its lines, in pixels."},
            {"lines", "integer", get_measure, FIELD_LINES, NULL,
             "How many there are, once wrapped."},
            {"size", "integer", get_measure, FIELD_SIZE, NULL, "Of its font, once shrunk to fit."},
            {"length", "integer", get_measure, FIELD_LENGTH, NULL,
             "In letters, as a reader counts them. A picture is one."},
            {"shown", "integer", get_measure, FIELD_SHOWN, "ghost.render.set_shown",
             "How many of its letters are drawn."},
            {0},
        },
    .alive = is_alive,
    .destroyer = "ghost.render.destroy_label",
    .reclaimed = true,
    .mark = MARK_LABEL,
};

// Making and changing

static const ApiOptions label_options = {
    "ghost.LabelOptions",
    "What a label says, and how it is laid out.",
    (const ApiOption[]){
        {"text", TEXT_TYPES, "As for `ghost.render.text`."},
        {"font?", "ghost.Font", "Default: the built-in one."},
        {"width?", "number", "Lines wrap to fit it."},
        {"height?", "number", "The text shrinks until it fits this, with no word cut."},
        {"align?", TEXT_ALIGN_TYPES, "Default: start, the side that a paragraph is read from."},
        {0},
    },
};

static int l_label(lua_State *L) {
    Options options = options_open(L, 1, &label_options);
    TextStyle style = {.font = option_view(options, "font", &font_type),
                       .width = option_float(options, "width", 0),
                       .align = option_choice(options, "align", text_align_names, TEXT_START)};
    float height = (float)option_amount(options, "height", 0);
    if (!option_push(options, "text")) api_fail(L, "option 'text' is required");
    if (!lua_isstring(L, -1) && !lua_istable(L, -1))
        option_bad(options, "text", "a string, a number or a list");
    TextSpan spans[TEXT_MAX_SPANS];
    Text text = text_check(L, lua_gettop(L), spans);
    Handle label;
    Error err;
    while (!label_create(api_sim(L)->labels, text, &style, &label, &err)) reclaim_or_raise(L, &err);
    label_set_height(api_sim(L)->labels, label, height);
    return reclaim_return(L, &label_type, label);
}

static int l_set_label(lua_State *L) {
    Handle label = view_check(L, 1, &label_type);
    TextSpan spans[TEXT_MAX_SPANS];
    return API_ATTEMPT(L, label_set_text, api_sim(L)->labels, label, text_check(L, 2, spans));
}

static int l_set_shown(lua_State *L) {
    Handle label = view_check(L, 1, &label_type);
    double count = lua_isnoneornil(L, 2) ? -1 : MAX(api_number(L, 2), 0);
    label_set_shown(api_sim(L)->labels, label, (int)MIN(count, INT32_MAX));
    return 0;
}

static int l_destroy_label(lua_State *L) {
    label_destroy(api_sim(L)->labels, view_check_any(L, 1, &label_type));
    return 0;
}

static SourceText name_action(void *L, const char *action, int player) {
    return input_prompt(L, action, player);
}

static void step_labels(lua_State *L) {
    const Simulation *sim = api_sim(L);
    labels_step(sim->labels, (double)sim->tick / sim->host->config.tick_rate, name_action, L);
}

// Drawing

enum { POSES_ON_STACK = 1024 };

// Asks the function at index 4.
static LetterPose ask_pose(lua_State *L, size_t letter) {
    float values[] = {0, 0, 1};
    lua_pushvalue(L, 4);
    lua_pushinteger(L, (lua_Integer)letter + 1);
    api_call_aside(L, 1, 3);
    for (int i = 0; i < 3; i++) {
        if (lua_isnil(L, i - 3)) continue;
        values[i] = lua_type(L, i - 3) == LUA_TNUMBER ? (float)lua_tonumber(L, i - 3) : NAN;
        if (!isfinite(values[i])) api_fail(L, "'move' must return finite numbers: dx, dy, alpha");
    }
    lua_pop(L, 3);
    return (LetterPose){{values[0], values[1]}, values[2]};
}

static int l_draw_label(lua_State *L) {
    Handle label = view_check(L, 1, &label_type);
    Vec2 at = api_vec2(L, 2);
    LetterPose few[POSES_ON_STACK], *poses = few;
    size_t count = 0;
    if (!lua_isnoneornil(L, 4)) {
        api_expect(L, 4, LUA_TFUNCTION);
        count = label_length(typesetter_of(L), label);
        if (count > POSES_ON_STACK) poses = api_scratch(L, count, sizeof *poses);
        for (size_t i = 0; i < count; i++) poses[i] = ask_pose(L, i);
    }
    label_draw_posed(typesetter_of(L), api_host(L)->render, label, at, poses, count);
    return 0;
}

// Spans

static const ApiOptions rect_result = {
    "ghost.SpanRect",
    "Where a part of a span lies, from its label's top left.",
    (const ApiOption[]){
        {"x", "number", "Its left edge."},
        {"y", "number", "The top of its line."},
        {"width", "number", "In pixels."},
        {"height", "number", "Of its line."},
        {0},
    },
};

static const char *id_of(const Label *label, const TextLetter *letter) {
    return letter->box.width > 0 ? label->spans.items[letter->span].id : NULL;
}

static void gather(Rect *rects, size_t *count, Rect box) {
    while (*count > 0 && text_join_boxes(&box, rects[*count - 1])) --*count;
    rects[(*count)++] = box;
}

static int l_span_rects(lua_State *L) {
    Handle label = view_check(L, 1, &label_type);
    const char *wanted = api_name(L, 2);
    Rect *rects = api_scratch(L, label_length(typesetter_of(L), label) + 1, sizeof *rects);
    TextLetters letters = label_letters(typesetter_of(L), label);
    size_t count = 0;
    for (size_t i = 0; i < letters.count; i++) {
        const char *id = id_of(label_of(L, label), &letters.items[i]);
        if (id && strcmp(id, wanted) == 0) gather(rects, &count, letters.items[i].box);
    }
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        float values[] = {rects[i].x, rects[i].y, rects[i].width, rects[i].height};
        lua_createtable(L, 0, COUNT_OF(values));
        for (size_t field = 0; field < COUNT_OF(values); field++) {
            api_push_number(L, values[field]);
            lua_setfield(L, -2, (const char *[]){"x", "y", "width", "height"}[field]);
        }
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_pushinteger(L, (lua_Integer)count);
    return 2;
}

static int l_span_at(lua_State *L) {
    Handle handle = view_check(L, 1, &label_type);
    Vec2 point = api_vec2(L, 2);
    TextLetters letters = label_letters(typesetter_of(L), handle);
    const Label *label = label_of(L, handle);
    const char *id = NULL;
    for (size_t i = 0; !id && i < MIN(letters.count, (size_t)label->shown); i++)
        if (rect_holds(letters.items[i].box, point)) id = id_of(label, &letters.items[i]);
    lua_pushstring(L, id);
    return 1;
}

const ApiModule label_api = {
    .name = "render",
    .functions =
        (const ApiFunction[]){
            {"label", l_label, API_CHANGE, "options: ghost.LabelOptions", "label: ghost.Label",
             "Makes a label, for `draw_label` or to put on an entity. It is freed when "
             "nothing refers to it."},
            {"set_label", l_set_label, API_CHANGE, "label: ghost.Label, text: " TEXT_TYPES, NULL,
             "Changes what a label says."},
            {"set_shown", l_set_shown, API_CHANGE, "label: ghost.Label, letters?: number", NULL,
             "Has only a label's first letters drawn, each where it will stay. Nil shows all."},
            {"destroy_label", l_destroy_label, API_CHANGE, "label: ghost.Label", NULL,
             "Frees a label. Does nothing to one that is destroyed already."},
            {"draw_label", l_draw_label, API_DRAW,
             "label: ghost.Label, x: number, y: number, move?: function", NULL,
             "Draws a label with its top left at `x`, `y`. `move` is called with the number of "
             "each letter, and may return its `dx`, `dy` and `alpha`."},
            {"span_rects", l_span_rects, API_READ, "label: ghost.Label, id: string",
             "rects: ghost.SpanRect[], count: integer",
             "Gives the rectangles that the spans with this id cover: one for each line, or more "
             "where directions mix."},
            {"span_at", l_span_at, API_READ, "label: ghost.Label, x: number, y: number",
             "id: string?",
             "Gives the id of the span that shows at a point, which is measured from the label's "
             "top left."},
            {0},
        },
    .types = (const ApiType *const[]){&label_type, NULL},
    .options = (const ApiOptions *const[]){&label_options, &rect_result, NULL},
    .on_tick = step_labels,
};
