// The tables behind ghost.locale.
#include "assets/translations.h"

#include "api/attempt.h"

static const Translations *load(lua_State *L) {
    static const Translations none;
    Assets *assets = api_sim(L)->assets;
    if (!translations_exist(assets)) return &none;
    Handle handle;
    API_ATTEMPT(L, assets_load, assets, &translations_kind, "./" TRANSLATIONS_FOLDER, 0, &handle);
    return assets_data(assets, handle, &translations_kind);
}

static int l_languages(lua_State *L) {
    const Translations *translations = load(L);
    lua_createtable(L, (int)translations->language_count, 0);
    for (size_t i = 0; i < translations->language_count; i++) {
        lua_pushstring(L, translations->languages[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int l_translation(lua_State *L) {
    const char *language = api_name(L, 1), *key = api_name(L, 2);
    double count = fabs(api_number_or(L, 3, 1));
    // gettext's formulas take whole numbers. Most languages give a fraction the form of 2.
    uint64_t whole = count == floor(count) && count < 0x1p63 ? (uint64_t)count : 2;
    const Translation *found = translations_find(load(L), language, key, whole);
    if (found)
        api_push_bytes(L, found->text);
    else
        lua_pushnil(L);
    return 1;
}

static const ApiFunction functions[] = {
    {"languages", l_languages, API_READ, "", "tags: string[]",
     "The languages that the files in the `locale` folder hold, sorted."},
    {"translation", l_translation, API_READ, "language: string, key: string, count?: number",
     "text: string?",
     "One text from the `locale` folder as it is written there, with no fallback. `count` picks "
     "among a PO entry's plural forms, and the language `\"\"` holds the msgids. Games normally "
     "use `ghost.locale.text`."},
    {0},
};

const ApiModule translations_api = {.name = "assets", .functions = functions};
