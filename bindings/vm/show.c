#include "vm/show.h"

#include "core/text.h"
#include "vm/publish.h"
#include "vm/vm.h"

#include <ctype.h>

enum { LONGEST_BRIEF = 40, PREVIEW_FIELDS = 5, LARGE_TABLE = 100 };

bool show_is_identifier(Bytes text) {
    for (size_t i = 0; i < text.size; i++)
        if (!isalnum(text.data[i]) && text.data[i] != '_') return false;
    return text.size > 0 && !isdigit(text.data[0]);
}

const char *vm_describe(lua_State *L, int index) {
    index = lua_absindex(L, index);
    const View *view = view_at(L, index);
    if (view) return lua_pushfstring(L, "%s %I", view->type->name, (lua_Integer)view_number(view));
    switch (lua_type(L, index)) {
    case LUA_TNONE: return lua_pushliteral(L, "nothing");
    case LUA_TNIL: return lua_pushliteral(L, "nil");
    case LUA_TBOOLEAN: return lua_pushstring(L, lua_toboolean(L, index) ? "true" : "false");
    case LUA_TNUMBER: {
        lua_Number number = lua_tonumber(L, index);
        if (number != number) return lua_pushliteral(L, "nan");
        lua_pushvalue(L, index);
        return lua_tostring(L, -1);
    }
    case LUA_TSTRING: {
        char text[LONGEST_BRIEF + 1];
        int length = snprintf(text, sizeof text, "%s", lua_tostring(L, index));
        for (char *c = text; *c; c++)
            if ((unsigned char)*c < ' ') *c = '?';
        return lua_pushfstring(L, "\"%s%s\"", text, length > LONGEST_BRIEF ? "..." : "");
    }
    default: return lua_pushfstring(L, "a %s", luaL_typename(L, index));
    }
}

static const char *push_quoted(lua_State *L, Bytes text, size_t longest) {
    luaL_Buffer quoted;
    luaL_buffinit(L, &quoted);
    luaL_addchar(&quoted, '"');
    const char *start = (const char *)text.data, *at = start, *end = at + text.size;
    while (at < end && (size_t)(at - start) < longest) {
        const char *from = at;
        uint32_t c = utf8_next(&at, end);
        if (c == '"' || c == '\\' || c == '\n' || c == '\t') {
            luaL_addchar(&quoted, '\\');
            luaL_addchar(&quoted, c == '\n' ? 'n' : c == '\t' ? 't' : (char)c);
        } else if (c < ' ' || (c >= 0x7F && c < 0xA0) || c == UTF8_REPLACEMENT) {
            for (char code[8]; from < at; luaL_addstring(&quoted, code))
                snprintf(code, sizeof code, "\\x%02X", (uint8_t)*from++);
        } else {
            luaL_addlstring(&quoted, from, (size_t)(at - from));
        }
    }
    luaL_addstring(&quoted, at < end ? "\"…" : "\"");
    luaL_pushresult(&quoted);
    return lua_tostring(L, -1);
}

static const char *push_function_summary(lua_State *L, int index) {
    lua_Debug about;
    lua_pushvalue(L, index);
    lua_getinfo(L, ">S", &about);
    if (about.linedefined < 0) return lua_pushliteral(L, "function");
    return lua_pushfstring(L, "function %s:%d", about.short_src, about.linedefined);
}

static const char *coroutine_text(lua_State *thread) {
    lua_Debug call;
    if (lua_status(thread) == LUA_YIELD) return "coroutine (suspended)";
    if (lua_status(thread) == LUA_OK && lua_getstack(thread, 0, &call))
        return "coroutine (running)";
    return lua_status(thread) == LUA_OK && lua_gettop(thread) > 0 ? "coroutine (new)"
                                                                  : "coroutine (dead)";
}

static const char *push_preview(lua_State *L, int table) {
    lua_Integer length = (lua_Integer)lua_rawlen(L, table);
    if (api_count_keys(L, table, LARGE_TABLE + 1) > LARGE_TABLE)
        return lua_pushfstring(L, length > 0 ? "{%I items}" : "{...}", length);
    lua_Integer count = api_sorted_keys(L, table);
    int keys = lua_gettop(L), text = keys + 1, key = keys + 2;
    lua_pushliteral(L, "{");
    for (lua_Integer i = 1; i <= MIN(count, PREVIEW_FIELDS); i++, lua_settop(L, text)) {
        lua_rawgeti(L, keys, i);
        bool listed = lua_isinteger(L, key) && lua_tointeger(L, key) == i;
        const char *name =
            listed ? "" : lua_pushfstring(L, "%s = ", show_key(L, key, LONGEST_BRIEF));
        lua_pushvalue(L, key);
        const char *value = lua_rawget(L, table) == LUA_TTABLE ? "{...}" : vm_describe(L, -1);
        lua_pushfstring(L, "%s%s%s%s", lua_tostring(L, text), i > 1 ? ", " : "", name, value);
        lua_replace(L, text);
    }
    lua_pushstring(L, count > PREVIEW_FIELDS ? ", ...}" : "}");
    lua_concat(L, 2);
    lua_remove(L, keys);
    return lua_tostring(L, -1);
}

const char *show_value(lua_State *L, int index, size_t longest) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    const View *view = view_at(L, index);
    if (view && !view->type->alive(api_sim(L), view->handle))
        return lua_pushfstring(L, "%s %I (dead)", view->type->name, (lua_Integer)view_number(view));
    switch (lua_type(L, index)) {
    case LUA_TSTRING: return push_quoted(L, api_bytes(L, index), longest);
    case LUA_TFUNCTION: return push_function_summary(L, index);
    case LUA_TTHREAD: return lua_pushstring(L, coroutine_text(lua_tothread(L, index)));
    case LUA_TTABLE:
        return publish_is_read_only(L, index) ? vm_tostring(L, index, NULL)
                                              : push_preview(L, index);
    default: return vm_describe(L, index);
    }
}

const char *show_key(lua_State *L, int index, size_t longest) {
    luaL_checkstack(L, 3, NULL);
    int type = lua_type(L, index);
    if (type == LUA_TSTRING && lua_rawlen(L, index) <= longest &&
        show_is_identifier(api_bytes(L, index)))
        return lua_pushstring(L, lua_tostring(L, index));
    if (type >= LUA_TTABLE && !view_at(L, index))
        return lua_pushfstring(L, "[%s %I]", lua_typename(L, type),
                               (lua_Integer)vm_serial(L, index));
    const char *text = lua_pushfstring(L, "[%s]", show_value(L, index, longest));
    lua_remove(L, -2);
    return text;
}

const char *show_step(lua_State *L, int index, bool is_first) {
    luaL_checkstack(L, 3, NULL);
    bool is_object = lua_type(L, index) >= LUA_TTABLE;
    const char *key = is_object ? vm_describe(L, index) : show_key(L, index, LONGEST_BRIEF);
    const char *form = is_object ? "[%s]" : is_first || key[0] == '[' ? "%s" : ".%s";
    const char *text = lua_pushfstring(L, form, key);
    lua_remove(L, -2);
    return text;
}
