// Text, lines, tables and JSON, which scripts get as plain values.
#include "api/assets/asset_view.h"
#include "assets/data.h"

#include "api/attempt.h"
#include "parse/csv.h"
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

static int l_csv(lua_State *L) {
    const CsvTable *table = load(L, &csv_kind);
    luaL_checkstack(L, (int)table->columns + 3, "the columns");
    int names = lua_gettop(L) + 1;
    for (size_t i = 0; i < table->columns; i++) api_push_bytes(L, table->names[i]);
    lua_createtable(L, (int)table->rows, 0);
    for (size_t row = 0; row < table->rows; row++) {
        lua_createtable(L, 0, (int)table->columns);
        for (size_t i = 0; i < table->columns; i++) {
            lua_pushvalue(L, names + (int)i);
            api_push_bytes(L, table->cells[row * table->columns + i]);
            lua_rawset(L, -3);
        }
        lua_rawseti(L, -2, (lua_Integer)row + 1);
    }
    lua_insert(L, names);
    lua_settop(L, names);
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
    {"csv", l_csv, API_DATA, "name: string", "rows: table<string, string>[]",
     "A new list of a spreadsheet's rows, each a table of strings by the names in its header."},
    {"json", l_json, API_DATA, "name: string", "value: any",
     "A new copy of what a JSON file holds. `null` becomes nil, and a number written without a "
     "point or an exponent becomes an integer."},
    {0},
};

const ApiModule data_api = {.name = "assets", .functions = functions};
