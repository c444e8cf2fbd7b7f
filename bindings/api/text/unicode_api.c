#include "core/unicode.h"
#include "text/characters.h"
#include "vm/api.h"

static int push_form(lua_State *L, UnicodeForm form) {
    Buffer out = {0};
    unicode_normalize(api_bytes(L, 1), form, &out);
    api_push_buffer(L, &out);
    return 1;
}

static int push_case(lua_State *L, bool upper) {
    Buffer out = {0};
    unicode_change_case(api_bytes(L, 1), upper, &out);
    api_push_buffer(L, &out);
    return 1;
}

static int l_upper(lua_State *L) { return push_case(L, true); }
static int l_lower(lua_State *L) { return push_case(L, false); }
static int l_compose(lua_State *L) { return push_form(L, UNICODE_COMPOSED); }
static int l_fold(lua_State *L) { return push_form(L, UNICODE_FOLDED); }

static int l_letters(lua_State *L) {
    Bytes text = api_bytes(L, 1);
    lua_Integer count = 0;
    lua_newtable(L);
    for (size_t at = 0, end; at < text.size; at = end) {
        end = unicode_letter_end(text, at);
        api_push_bytes(L, (Bytes){text.data + at, end - at});
        lua_rawseti(L, -2, ++count);
    }
    lua_pushinteger(L, count);
    return 2;
}

const ApiModule unicode_api = {
    .name = "unicode",
    .summary = "Case, normal forms and letters, in any script. Lua's `string` knows only ASCII.",
    .functions =
        (const ApiFunction[]){
            {"upper", l_upper, API_READ, "text: string", "text: string", "Gives it in capitals."},
            {"lower", l_lower, API_READ, "text: string", "text: string",
             "Gives it in small letters."},
            {"compose", l_compose, API_READ, "text: string", "text: string",
             "Joins letters and their accents into single characters where it can (NFC)."},
            {"fold", l_fold, API_READ, "text: string", "text: string",
             "Gives a form for comparing and searching, which is the same for texts that differ "
             "only in case or in how their accents are encoded."},
            {"letters", l_letters, API_READ, "text: string", "letters: string[], count: integer",
             "Splits it into what a reader takes for single characters, such as a letter with its "
             "accents, or a flag."},
            {0},
        },
};
