// Text, lines and JSON, which scripts get as plain values.
#include "api/assets/asset_view.h"
#include "assets/data.h"

#include "api/attempt.h"
#include "vm/json_value.h"

static const void *load(lua_State *L, const AssetKind *kind) {
    Assets *assets = api_sim(L)->assets;
    Handle handle;
    API_ATTEMPT(L, assets_load, assets, kind, api_name(L, 1), 0, &handle);
    return assets_data(assets, handle, kind);
}

static int l_text(lua_State *L) {
    api_push_bytes(L, *(const Bytes *)load(L, &text_kind));
    return 1;
}

static int l_lines(lua_State *L) {
    const Lines *lines = load(L, &lines_kind);
    lua_createtable(L, (int)MIN(lines->count, INT32_MAX), 0);
    for (size_t i = 0; i < lines->count; i++) {
        api_push_bytes(L, lines->items[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int l_json(lua_State *L) {
    json_push(L, (json_t *)load(L, &json_kind));
    return 1;
}

static const ApiFunction functions[] = {
    {"text", l_text, API_DATA, "name: string", "text: string",
     "A text file as UTF-8, without a byte order mark and with LF ending each line. "
     "`ghost.pak.read` gives the exact bytes."},
    {"lines", l_lines, API_DATA, "name: string", "lines: string[]",
     "A new list of a text file's lines, without the blanks at their ends, and without empty "
     "lines."},
    {"json", l_json, API_DATA, "name: string", "value: any",
     "A new copy of what a JSON file holds. `null` becomes nil, and a number written without a "
     "point or an exponent becomes an integer."},
    {0},
};

const ApiModule data_api = {.name = "assets", .functions = functions};
