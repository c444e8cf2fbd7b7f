// ghost.json: JSON text to and from plain values.
#include "core/decimal.h"
#include "core/text.h"
#include "vm/json_value.h"
#include "vm/show.h"
#include "vm/vm.h"

#include <math.h>
#include <stdio.h>

enum { LARGEST_TEXT = 64 << 20, MOST_HOLES = 1000 };

// Calls `work` with `data` and argument 1, and returns whether it left a result, not an error. So
// the caller can free what `data` owns before the error travels on.
static bool try_with(lua_State *L, lua_CFunction work, void *data) {
    lua_pushcfunction(L, work);
    lua_pushlightuserdata(L, data);
    lua_pushvalue(L, 1);
    return lua_pcall(L, 2, 1, 0) == LUA_OK;
}

static int push_root(lua_State *L) {
    json_push(L, lua_touserdata(L, 1));
    return 1;
}

static int l_decode(lua_State *L) {
    api_expect(L, 1, LUA_TSTRING);
    Bytes text = api_bytes(L, 1);
    JsonFile file = {0};
    Error err;
    bool parsed = text.size <= LARGEST_TEXT
                      ? json_file_parse(&file, "text", text, &err)
                      : error_set(&err, "the text is over the limit of %d MB", LARGEST_TEXT >> 20);
    if (file.too_large) api_raise(L, &err);
    if (!parsed) {
        lua_pushnil(L);
        lua_pushstring(L, err.message);
        return 2;
    }
    bool pushed = try_with(L, push_root, file.root);
    json_file_free(&file);
    return pushed ? 1 : lua_error(L);
}

// jansson would write 0.1 with seventeen digits, so the text is made here.
typedef struct {
    lua_State *L;
    Buffer out;
    bool pretty;
    int depth;
    int keys[JSON_MAX_DEPTH]; // Stack indices of the keys that lead to the value being written.
    Error err;
} JsonEncoder;

static bool refuse(JsonEncoder *e, const char *cause, const char *detail) {
    enum { KEYS_SHOWN = 6 };
    error_set(&e->err, "value");
    for (int i = 0; i < MIN(e->depth, KEYS_SHOWN); i++)
        error_append(&e->err, "%s", show_step(e->L, e->keys[i], false));
    error_append(&e->err, "%s %s%s", e->depth > KEYS_SHOWN ? "..." : "", cause, detail);
    return false;
}

static bool write_string(JsonEncoder *e, int index) {
    static const char special[] = "\"\\\n\r\t", escaped[] = "\"\\nrt";
    size_t size;
    const char *at = lua_tolstring(e->L, index, &size), *end = at + size;
    buffer_u8(&e->out, '"');
    while (at < end) {
        const char *start = at;
        while (at < end && *at >= ' ' && *at <= '~' && *at != '"' && *at != '\\') at++;
        buffer_append(&e->out, start, (size_t)(at - start));
        if (at == end) break;
        start = at;
        uint32_t code = utf8_next(&at, end);
        if (code == UTF8_REPLACEMENT && strncmp(start, "\xEF\xBF\xBD", 3) != 0)
            return refuse(e, "holds text that is not UTF-8", "");
        const char *found = memchr(special, *start, sizeof special - 1);
        if (found)
            buffer_printf(&e->out, "\\%c", escaped[found - special]);
        else if (code < ' ')
            buffer_printf(&e->out, "\\u%04x", code);
        else
            buffer_append(&e->out, start, (size_t)(at - start));
    }
    buffer_u8(&e->out, '"');
    return true;
}

static void break_line(JsonEncoder *e) {
    if (e->pretty) buffer_printf(&e->out, "\n%*s", 2 * e->depth, "");
}

static bool write_value(JsonEncoder *e, int index);

// Finds a list's length, holes included, or 0 for a table with names. `keys` is in `pairs` order.
static bool measure_list(JsonEncoder *e, int keys, lua_Integer count, lua_Integer *length) {
    lua_State *L = e->L;
    bool named = lua_rawgeti(L, keys, 1) == LUA_TSTRING;
    *length = 0;
    for (lua_Integer i = 1; i <= count; i++) {
        lua_settop(L, keys);
        bool is_name = lua_rawgeti(L, keys, i) == LUA_TSTRING;
        if (named ? !is_name : !api_to_integer(L, -1, 1, 2 * count + MOST_HOLES, length))
            return refuse(e, "is neither a list nor a table of names: it has the key ",
                          vm_describe(L, -1));
    }
    return true;
}

static bool write_table(JsonEncoder *e, int table) {
    lua_State *L = e->L;
    if (e->depth == JSON_MAX_DEPTH) {
        char limit[32];
        snprintf(limit, sizeof limit, "%d levels", JSON_MAX_DEPTH);
        return refuse(e, "holds itself, or is nested past the limit of ", limit);
    }
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_Integer count = api_sorted_keys(L, table), length;
    int keys = lua_gettop(L), key = keys + 1;
    if (!measure_list(e, keys, count, &length)) return false;
    bool is_list = length > 0 || (count == 0 && !json_is_marked_object(L, table));
    buffer_u8(&e->out, is_list ? '[' : '{');
    e->keys[e->depth++] = key;
    for (lua_Integer i = 1; i <= (is_list ? length : count); i++) {
        lua_settop(L, keys);
        if (i > 1) buffer_u8(&e->out, ',');
        break_line(e);
        if (is_list) {
            lua_pushinteger(L, i);
        } else {
            lua_rawgeti(L, keys, i);
            if (!write_string(e, key)) return false;
            buffer_append_text(&e->out, e->pretty ? ": " : ":");
        }
        lua_pushvalue(L, key);
        lua_rawget(L, table);
        if (!write_value(e, key + 1)) return false;
    }
    e->depth--;
    if (count > 0) break_line(e);
    buffer_u8(&e->out, is_list ? ']' : '}');
    return true;
}

static bool write_value(JsonEncoder *e, int index) {
    lua_State *L = e->L;
    if (e->out.failed) return error_out_of_memory(&e->err);
    if (e->out.size > LARGEST_TEXT)
        return error_set(&e->err, "the text is over the limit of %d MB", LARGEST_TEXT >> 20);
    int type = lua_type(L, index);
    if (type == LUA_TTABLE) return write_table(e, index);
    if (type == LUA_TSTRING) return write_string(e, index);
    if (type == LUA_TNIL)
        buffer_append_text(&e->out, "null");
    else if (type == LUA_TBOOLEAN)
        buffer_append_text(&e->out, lua_toboolean(L, index) ? "true" : "false");
    else if (lua_isinteger(L, index))
        decimal_append_integer(&e->out, lua_tointeger(L, index));
    else if (type == LUA_TNUMBER && isfinite(lua_tonumber(L, index)))
        decimal_append_float(&e->out, lua_tonumber(L, index));
    else
        return refuse(e, "cannot be written as JSON: it is ", vm_describe(L, index));
    return true;
}

static int write_root(lua_State *L) {
    lua_pushboolean(L, write_value(lua_touserdata(L, 1), 2));
    return 1;
}

static const ApiOptions encode_options = {
    "ghost.JsonOptions", "How JSON is laid out.",
    (const ApiOption[]){{"pretty?", "boolean", "One value a line, indented."}, {0}}};

static int l_encode(lua_State *L) {
    lua_settop(L, 2);
    JsonEncoder encoder = {
        L, .pretty = option_flag(options_open(L, 2, &encode_options), "pretty", false)};
    bool ran = try_with(L, write_root, &encoder);
    if (ran && lua_toboolean(L, -1)) {
        api_push_buffer(L, &encoder.out);
        return 1;
    }
    buffer_free(&encoder.out);
    if (ran) api_raise(L, &encoder.err);
    return lua_error(L);
}

const ApiModule json_api = {
    .name = "json",
    .summary = "JSON text to and from plain values. For a file, see `ghost.assets.json`.",
    .options = (const ApiOptions *const[]){&encode_options, NULL},
    .open = json_value_open,
    .functions =
        (const ApiFunction[]){
            {"decode", l_decode, API_READ, "text: string", "value: any, problem: string?",
             "What the text holds, or nil and a message with the line. `null` becomes nil, and a "
             "number without a point or an exponent becomes an integer."},
            {"encode", l_encode, API_READ, "value: any, options?: ghost.JsonOptions",
             "text: string",
             "A value as JSON, with names in order. An empty table is `[]`, or `{}` if it was read "
             "from an object, and a hole in a list is `null`. What JSON cannot hold is an error "
             "that says where it is."},
            {0}},
};
