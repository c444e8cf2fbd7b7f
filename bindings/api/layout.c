#include "api/layout.h"

#include "core/text.h"

#include <stdio.h>

ListLayout layout_check(lua_State *L, int index, const char *const *names, const char *usual) {
    Bytes rest = text_bytes(usual && lua_isnoneornil(L, index) ? usual : api_name(L, index));
    ListLayout layout = {0};
    for (Bytes word; text_next_word(&rest, &word);) {
        if (layout.size == LAYOUT_MOST_NUMBERS)
            api_fail(L, "a layout has at most %d names", LAYOUT_MOST_NUMBERS);
        char name[32];
        snprintf(name, sizeof name, "%.*s", (int)MIN(word.size, sizeof name), word.data);
        int place = layout.places[layout.size++] = text_index(names, name);
        if (place >= 0) layout.named |= 1u << place;
        if (place >= 0 || strcmp(name, "_") == 0) continue;
        Error err;
        error_set(&err, "a layout cannot have '%s'", name);
        nearest_suggest_from(names, name, &err);
        api_raise(L, &err);
    }
    if (layout.size == 0) api_bad_argument(L, index, "names with spaces between them");
    return layout;
}

size_t layout_count(lua_State *L, int index, const ListLayout *layout) {
    api_expect(L, index, LUA_TTABLE);
    size_t numbers = lua_rawlen(L, index);
    if (numbers % (size_t)layout->size)
        api_fail(L, "the list has %zu numbers, and its layout has %d to an item", numbers,
                 layout->size);
    return numbers / (size_t)layout->size;
}
