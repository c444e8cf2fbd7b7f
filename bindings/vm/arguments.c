// Reading a binding's arguments, and raising its errors.
#include "core/nearest.h"
#include "core/text.h"
#include "vm/publish.h"
#include "vm/trace.h"
#include "vm/vm.h"

#include <math.h>
#include <stdio.h>

void api_raise(lua_State *L, const Error *err) {
    luaL_checkstack(L, 4, NULL);
    const char *name;
    bool named = publish_running(L, &name);
    trace_push_position(L, 1);
    lua_pushfstring(L, "%s%s%s", named ? name : "", named ? ": " : "", err->message);
    lua_concat(L, 2);
    lua_error(L);
    __builtin_unreachable();
}

void api_fail(lua_State *L, const char *format, ...) {
    Error err;
    va_list args;
    va_start(args, format);
    vsnprintf(err.message, sizeof err.message, format, args);
    va_end(args);
    api_raise(L, &err);
}

void api_fail_nearest(lua_State *L, const Nearest *nearest, const char *format, ...) {
    Error err;
    va_list args;
    va_start(args, format);
    vsnprintf(err.message, sizeof err.message, format, args);
    va_end(args);
    nearest_suggest(nearest, &err);
    api_raise(L, &err);
}

bool api_next_param(const char **list, ApiParam *param) {
    const char *start = *list ? *list + strspn(*list, ", ") : "", *end = start;
    if (!*start) return false;
    for (int depth = 0; *end && (depth > 0 || *end != ','); end++)
        depth += !!strchr("({[<", *end) - !!strchr(")}]>", *end);
    const char *colon = memchr(start, ':', (size_t)(end - start));
    const char *type = colon ? colon + 1 + strspn(colon + 1, " ") : start;
    size_t length = colon ? (size_t)(colon - start) : 0;
    param->optional = length > 0 && start[length - 1] == '?';
    param->name = (Bytes){(const uint8_t *)start, length - param->optional};
    param->type = (Bytes){(const uint8_t *)type, (size_t)(end - type)};
    *list = end;
    return true;
}

void api_bad_argument(lua_State *L, int index, const char *expected) {
    index = lua_absindex(L, index);
    // What the caller pushed to build `expected` is no argument.
    bool absent = lua_type(L, index) == LUA_TSTRING && lua_tostring(L, index) == expected;
    const char *got = absent ? "nothing" : vm_describe(L, index), *name;
    const ApiFunction *function = publish_running(L, &name);
    const char *list = function ? function->params : NULL;
    ApiParam param;
    for (int i = 1; api_next_param(&list, &param); i++)
        if (i == index && !text_equals(param.name, "..."))
            api_fail(L, "'%.*s' must be %s, got %s", (int)param.name.size, param.name.data,
                     expected, got);
    api_fail(L, "argument %d must be %s, got %s", index, expected, got);
}

void api_bad_number(lua_State *L, int index) {
    api_bad_argument(L, index,
                     lua_type(L, index) != LUA_TNUMBER  ? "a number"
                     : isfinite(lua_tonumber(L, index)) ? "a finite number below 3e38"
                                                        : "a finite number");
}

float api_size(lua_State *L, int index) {
    float size = api_float(L, index);
    if (size < 0) api_bad_argument(L, index, "0 or more");
    return size;
}

bool api_to_integer(lua_State *L, int index, lua_Integer low, lua_Integer high, lua_Integer *out) {
    int whole = 0;
    if (lua_type(L, index) == LUA_TNUMBER) *out = lua_tointegerx(L, index, &whole);
    return whole && *out >= low && *out <= high;
}

const char *api_push_integer_range(lua_State *L, lua_Integer low, lua_Integer high) {
    if (high == LUA_MAXINTEGER && low == LUA_MININTEGER)
        return lua_pushliteral(L, "a whole number");
    if (high == LUA_MAXINTEGER) return lua_pushfstring(L, "a whole number of %I or more", low);
    return lua_pushfstring(L, "a whole number from %I to %I", low, high);
}

void api_bad_integer(lua_State *L, int index, lua_Integer low, lua_Integer high) {
    index = lua_absindex(L, index);
    api_bad_argument(L, index, api_push_integer_range(L, low, high));
}

void api_expect(lua_State *L, int index, int type) {
    if (lua_type(L, index) == type) return;
    index = lua_absindex(L, index);
    api_bad_argument(L, index, lua_pushfstring(L, "a %s", lua_typename(L, type)));
}

bool api_flag(lua_State *L, int index) {
    if (!lua_isboolean(L, index)) api_bad_argument(L, index, "true or false");
    return lua_toboolean(L, index);
}

const char *api_to_name(lua_State *L, int index) {
    size_t size;
    if (lua_type(L, index) != LUA_TSTRING) return NULL;
    const char *name = lua_tolstring(L, index, &size);
    return strlen(name) == size ? name : NULL;
}

const char *api_name(lua_State *L, int index) {
    const char *name = api_to_name(L, index);
    if (name) return name;
    api_expect(L, index, LUA_TSTRING);
    api_bad_argument(L, index, "a string with no NUL byte");
}

Bytes api_bytes(lua_State *L, int index) {
    Bytes bytes;
    bytes.data = (const uint8_t *)lua_tolstring(L, index, &bytes.size);
    if (!bytes.data) api_bad_argument(L, index, "a string");
    return bytes;
}

int api_choice(lua_State *L, int index, const char *const *names) {
    const char *name = api_name(L, index);
    int choice = text_index(names, name);
    if (choice >= 0) return choice;
    Error err;
    error_set(&err, "'%.100s' is not a choice", name);
    nearest_suggest_from(names, name, &err);
    api_raise(L, &err);
}

void *api_scratch(lua_State *L, size_t count, size_t item_size) {
    if (item_size > 0 && count > SIZE_MAX / 2 / item_size) api_fail(L, "not enough memory");
    return lua_newuserdatauv(L, MAX(count * item_size, sizeof(View)), 0);
}

void api_bad_item(lua_State *L, int index, const char *what, size_t at) {
    bool is_number = lua_rawgeti(L, index, (lua_Integer)at) == LUA_TNUMBER;
    api_fail(L, "%s[%zu] must be a finite number, got %s", what, at,
             is_number ? "one that is not" : luaL_typename(L, -1));
}

void api_read_floats(lua_State *L, int index, const char *what, float *out, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bool is_number = lua_rawgeti(L, index, (lua_Integer)i + 1) == LUA_TNUMBER;
        out[i] = (float)lua_tonumber(L, -1);
        if (!is_number || !isfinite(out[i]))
            api_fail(L, "item %zu of '%s' must be a finite number, got %s", i + 1, what,
                     vm_describe(L, -1));
        lua_pop(L, 1);
    }
}

float *api_floats(lua_State *L, int index, const char *what, size_t *count) {
    index = lua_absindex(L, index);
    if (!lua_istable(L, index))
        api_fail(L, "'%s' must be a list of numbers, got %s", what, vm_describe(L, index));
    *count = lua_rawlen(L, index);
    float *numbers = api_scratch(L, *count, sizeof *numbers);
    api_read_floats(L, index, what, numbers, *count);
    return numbers;
}

void api_store(lua_State *L, const void *key) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, key) == LUA_TTABLE) return;
    lua_pop(L, 1);
    lua_newtable(L);
    vm_disown(L);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, key);
}

void api_push_weak_table(lua_State *L, const char *mode) {
    lua_newtable(L);
    vm_disown(L);
    lua_createtable(L, 0, 1);
    vm_disown(L);
    lua_pushstring(L, mode);
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

void api_push_number(lua_State *L, double number) {
    if (number == floor(number) && fabs(number) < 0x1p53)
        lua_pushinteger(L, (lua_Integer)number);
    else
        lua_pushnumber(L, number);
}

void api_set_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

static int push_bytes(lua_State *L) {
    const Buffer *buffer = lua_touserdata(L, 1);
    lua_pushlstring(L, buffer_text(buffer), buffer->size);
    return 1;
}

void api_push_buffer(lua_State *L, Buffer *buffer) {
    bool pushed = !buffer->failed && lua_checkstack(L, 2);
    if (pushed) {
        lua_pushcfunction(L, push_bytes);
        lua_pushlightuserdata(L, buffer);
        pushed = lua_pcall(L, 1, 1, 0) == LUA_OK;
    }
    buffer_free(buffer);
    if (!pushed) api_fail(L, "not enough memory");
}

lua_Integer api_list_length(lua_State *L, int table) {
    lua_Integer length = 0;
    for (; lua_rawgeti(L, table, length + 1) != LUA_TNIL; length++) lua_pop(L, 1);
    lua_pop(L, 1);
    return length;
}

lua_Integer api_count_keys(lua_State *L, int table, lua_Integer most) {
    int top = lua_gettop(L);
    lua_Integer count = 0;
    for (lua_pushnil(L); count < most && lua_next(L, table); lua_pop(L, 1)) count++;
    lua_settop(L, top);
    return count;
}

void api_open_list(lua_State *L, int index) {
    bool given = !lua_isnoneornil(L, index);
    if (given) api_expect(L, index, LUA_TTABLE);
    lua_settop(L, given ? index : index - 1);
    if (!given) lua_newtable(L);
}

int api_end_list(lua_State *L, int index, lua_Integer count) {
    for (lua_Integer i = count + 1; lua_rawgeti(L, index, i) != LUA_TNIL; i++) {
        lua_pushnil(L);
        lua_rawseti(L, index, i);
        lua_pop(L, 1);
    }
    lua_settop(L, index);
    lua_pushinteger(L, count);
    return 2;
}
