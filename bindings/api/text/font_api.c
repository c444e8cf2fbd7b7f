#include "api/assets/asset_view.h"
#include "api/render/image_arg.h"
#include "api/text/text_views.h"
#include "core/checksum.h"
#include "core/text.h"
#include "text/fonts/shaper.h"

enum { FIELD_SIZE, FIELD_LINE_HEIGHT, FIELD_BASELINE };

static void get_metric(lua_State *L, Handle handle, int which) {
    const Simulation *sim = api_sim(L);
    if (which == FIELD_SIZE) {
        const Font *font = asset_view_data(L, handle);
        if (font->style) font = assets_font(sim->assets, font->style->base);
        lua_pushinteger(L, font ? font->size : FONT_DEFAULT_SIZE);
        return;
    }
    TextMetrics metrics = text_metrics(sim->host->typesetter, &(TextStyle){.font = handle});
    api_push_number(L, which == FIELD_BASELINE ? metrics.baseline : metrics.line_height);
}

static const ApiField font_fields[] = {
    ASSET_FIELDS,
    {"size", "integer", get_metric, FIELD_SIZE, NULL, "In pixels."},
    {"line_height", "number", get_metric, FIELD_LINE_HEIGHT, NULL,
     "Pixels from the top of one line to the top of the next."},
    {"baseline", "number", get_metric, FIELD_BASELINE, NULL,
     "Pixels from the top of a line down to where its letters stand."},
    {0},
};

const ApiType font_type =
    ASSET_TYPE("ghost.Font", "A font at one size.", font_fields, ASSET_RECLAIMED);

// The keys of two tables of made fonts. The styled ones are held weakly, so they can be freed.
static const char builtin_key, styled_key;

static void open_fonts(lua_State *L) {
    api_push_weak_table(L, "v");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &styled_key);
}

// A sum of a style that is the same in every run, which its handles are not.
static uint64_t identify_style(const Assets *assets, FontStyle style) {
    uint64_t sum = 0;
    for (int i = -1; i < style.fallback_count; i++) {
        Handle *handle = i < 0 ? &style.base : &style.fallbacks[i];
        const Font *font = assets_font(assets, *handle);
        size_t sizes[] = {font ? font->vector_file.size : 0, font ? (size_t)font->size : 0};
        sum = assets_identify(assets, *handle, CHECKSUM_VALUE(sum, sizes));
        *handle = (Handle){0};
    }
    // Recordings of styles without features keep the sums that they were made with.
    bool brief = !style.features[0] && !style.language[0];
    return checksum_add(sum, &style, brief ? offsetof(FontStyle, features) : sizeof style);
}

// Pushes the made font that these bytes describe. Equal descriptions share one font, so asking
// for it in every frame costs no memory.
static int push_made_font(lua_State *L, const Font *font, const void *description, size_t size) {
    api_store(L, font->style ? &styled_key : &builtin_key);
    lua_pushlstring(L, description, size);
    lua_pushvalue(L, -1);
    lua_rawget(L, -3);
    const View *known = view_test(L, -1, &font_type);
    if (known && assets_font(api_sim(L)->assets, known->handle)) return 1;
    lua_pop(L, 1);
    asset_view_make(L, &font_type, &font_kind, font_copy, font);
    if (font->style) view_disown(L, identify_style(api_sim(L)->assets, *font->style));
    lua_pushvalue(L, -2);
    lua_pushvalue(L, -2);
    lua_rawset(L, -5);
    return 1;
}

static int push_builtin(lua_State *L, BuiltinFont which, int size) {
    Font font = font_builtin(which, size);
    int description[] = {which, font.size};
    return push_made_font(L, &font, description, sizeof description);
}

static const ApiOptions file_options = {
    "ghost.FontOptions",
    "Which of the fonts in a file to load.",
    (const ApiOption[]){
        {"face?", "integer", "Of a collection (`.ttc`), from 1."},
        {"weight?", "integer", "Of a variable font: 400 is regular, and 700 bold."},
        {0},
    },
};

static int l_font(lua_State *L) {
    const char *name = api_name(L, 1);
    int size = api_int_or(L, 2, 1, FONT_MAX_SIZE, 0);
    int builtin = text_index(font_builtin_names, name);
    Options options = options_open(L, 3, &file_options);
    int face = (int)option_integer(options, "face", 1, FONT_MAX_FACES, 1) - 1;
    int weight = (int)option_integer(options, "weight", 1, FONT_MAX_WEIGHT, 0);
    if (builtin < 0 || assets_has(api_sim(L)->assets, name))
        return asset_view_load(L, &font_type, &font_kind, font_variant(size, face, weight));
    if (face || weight) api_fail(L, "the built-in fonts have no 'face' or 'weight' to choose");
    return push_builtin(L, builtin, size);
}

static const ApiOptions style_options = {
    "ghost.FontStyle",
    "How a font is to look. What is left out stays as it is in `font`.",
    (const ApiOption[]){
        {"font?", "ghost.Font", "The font to start from. Default: the built-in one."},
        {"fallbacks?", "ghost.Font[]", "Up to 8 fonts, asked in turn for characters it lacks."},
        {"outline?", "number", "The thickness of an outline in pixels, up to 32."},
        {"outline_color?", "number[]", "Red, green, blue and optional alpha. Default: black."},
        {"smooth?", "boolean", "False gives hard pixels, which stay hard when magnified."},
        {"line_height?", "number", "Pixels from one line to the next."},
        {"spacing?", "number", "Pixels to add after each character. It may be negative."},
        {"features?", "string", "OpenType features to switch on or off: `\"tnum, -liga, ss01\"`."},
        {"language?", "string", "A tag such as `\"sr\"`, for the font's local forms of letters."},
        {0},
    },
};

static Handle unstyled(lua_State *L, Handle handle) {
    const Font *font = asset_view_data(L, handle);
    return font->style ? font->style->base : handle;
}

static void read_fallbacks(lua_State *L, Options options, FontStyle *style) {
    if (!option_table(options, "fallbacks", "a list of fonts")) return;
    if (lua_rawlen(L, -1) > FONT_MAX_FALLBACKS)
        api_fail(L, "there are more fallbacks than the limit of %d", FONT_MAX_FALLBACKS);
    style->fallback_count = (int)lua_rawlen(L, -1);
    for (int i = 0; i < style->fallback_count; i++) {
        lua_rawgeti(L, -1, i + 1);
        if (!view_test(L, -1, &font_type)) option_bad(options, "fallbacks", "a list of fonts");
        style->fallbacks[i] = unstyled(L, view_check(L, lua_gettop(L), &font_type));
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

// Zeros fill the rest of `out`, as equal styles must be equal bytes.
static void read_text(Options options, const char *name, char *out, size_t size) {
    const char *text = option_name(options, name, NULL);
    if (text && strlen(text) >= size)
        api_fail(options.L, "option '%s' is longer than the limit of %d bytes", name,
                 (int)size - 1);
    if (text) memcpy(memset(out, 0, size), text, strlen(text) + 1);
}

static int l_style_font(lua_State *L) {
    Options options = options_open(L, 1, &style_options);
    Handle from = option_view(options, "font", &font_type);
    if (handle_is_none(from)) {
        push_builtin(L, FONT_SANS, 0);
        from = view_check(L, lua_gettop(L), &font_type);
    }
    const Font *font = asset_view_data(L, from);
    FontStyle style =
        font->style ? *font->style : (FontStyle){.base = from, .outline_color = {0, 0, 0, 1}};
    read_fallbacks(L, options, &style);
    if (option_given(options, "smooth"))
        style.smoothing = option_flag(options, "smooth", true) ? FONT_SMOOTH_ON : FONT_SMOOTH_OFF;
    style.outline = option_between(options, "outline", 0, FONT_MAX_OUTLINE, style.outline);
    style.outline_color = option_color(options, "outline_color", style.outline_color);
    style.line_height =
        option_between(options, "line_height", 0, 4 * FONT_MAX_SIZE, style.line_height);
    style.spacing =
        option_between(options, "spacing", -FONT_MAX_SIZE, FONT_MAX_SIZE, style.spacing);
    read_text(options, "features", style.features, sizeof style.features);
    read_text(options, "language", style.language, sizeof style.language);
    if (!shaper_accepts_features(style.features))
        api_fail(L, "option 'features' must list tags of four letters, such as \"tnum, -liga\"");
    return push_made_font(L, &(Font){.style = &style}, &style, sizeof style);
}

const ApiModule font_api = {
    .name = "assets",
    .functions =
        (const ApiFunction[]){
            {"font", l_font, API_PREPARE,
             "name: string, size?: integer, options?: ghost.FontOptions", "font: ghost.Font",
             "Loads a TrueType, OpenType, WOFF, BMFont or sprite font at a size in pixels. The "
             "names "
             "`\"sans\"` and `\"mono\"` give the built-in fonts. Without a size, a bitmap font "
             "has its own and any other has 16."},
            {"style_font", l_style_font, API_PREPARE, "options: ghost.FontStyle",
             "font: ghost.Font",
             "Gives a font with an outline, fallbacks, hard pixels or other spacing. Equal "
             "options give the same font."},
            {0},
        },
    .types = (const ApiType *const[]){&font_type, NULL},
    .options = (const ApiOptions *const[]){&file_options, &style_options, NULL},
    .open = open_fonts,
};
