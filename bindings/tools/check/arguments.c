// What can be told of a call's arguments from its tokens.
#include "tools/check/scan.h"

#include <lauxlib.h>

enum { DEEPEST_TABLE = 4 };

Local *scan_find_local(const Scan *scan, Bytes name) {
    for (size_t i = scan->locals.count; i-- > 0;)
        if (bytes_same(scan->locals.items[i].name, name)) return &scan->locals.items[i];
    return NULL;
}

const char *scan_keep(Scan *scan, Bytes text) {
    if (!text.data) return NULL;
    const char *kept = arena_copy(scan->arena, text.data, text.size);
    scan->failed |= !kept;
    return kept;
}

static int evaluate(lua_State *L) {
    const Token *token = lua_touserdata(L, 1);
    lua_pushliteral(L, "return ");
    lua_pushlstring(L, (const char *)token->text.data, token->text.size);
    lua_concat(L, 2);
    if (luaL_loadbufferx(L, lua_tostring(L, -1), lua_rawlen(L, -1), "=literal", "t")) lua_error(L);
    lua_call(L, 0, 1);
    return 1;
}

const char *uses_push_literal(lua_State *L, Token token) {
    lua_pushcfunction(L, evaluate);
    lua_pushlightuserdata(L, &token);
    return lua_pcall(L, 1, 1, 0) == LUA_OK ? lua_tostring(L, -1) : NULL;
}

const char *scan_literal(Scan *scan, int ahead) {
    if (peek(scan, ahead).kind != TOKEN_STRING) return NULL;
    const char *text = uses_push_literal(scan->L, peek(scan, ahead));
    if (text) text = scan_keep(scan, text_bytes(text));
    lua_pop(scan->L, 1);
    return text;
}

int scan_skip_to(const Scan *scan, int ahead, const char *ends) {
    for (int depth = 0; peek(scan, ahead).kind != TOKEN_END; ahead++) {
        if (depth == 0 && scan_is_any(scan, ahead, ends)) break;
        depth += scan_is_any(scan, ahead, "( { [ function if do repeat") -
                 scan_is_any(scan, ahead, ") } ] end until");
    }
    return ahead;
}

const char *scan_sheet(Scan *scan, int ahead) {
    const Local *local = scan_find_local(scan, peek(scan, ahead++).text);
    if (!local) return NULL;
    Meaning meaning = local->meaning;
    for (; meaning.known && !meaning.member.data && is(scan, ahead, "."); ahead += 2)
        *(meaning.module.data ? &meaning.member : &meaning.module) = peek(scan, ahead + 1).text;
    if (text_equals(meaning.module, "assets") && text_equals(meaning.member, "sheet")) {
        bool has_brackets = is(scan, ahead, "(");
        meaning.sheet = scan_literal(scan, ahead + has_brackets);
        if (has_brackets && !is(scan, ahead + 2, ")")) return NULL;
        ahead += has_brackets ? 3 : 1;
    }
    return scan_is_any(scan, ahead, ". [ and or") ? NULL : meaning.sheet;
}

static Argument read_list(Scan *scan, int opening, int depth);

// The expression from `first` up to `end`.
static Argument read_value(Scan *scan, int first, int end, int depth) {
    Argument value = {.sheet = scan_sheet(scan, first)};
    if (end == first + 1) value.text = scan_literal(scan, first);
    if (depth < DEEPEST_TABLE && is(scan, first, "{") &&
        scan_skip_to(scan, first + 1, "}") == end - 1)
        value = read_list(scan, first, depth + 1);
    value.line = peek(scan, first).line;
    return value;
}

static Argument read_list(Scan *scan, int opening, int depth) {
    ARRAY(Argument) items = {0};
    for (int at = opening + 1; !scan_is_any(scan, at, ") }") && peek(scan, at).kind != TOKEN_END;) {
        int end = scan_skip_to(scan, at, ", ; ) }");
        bool has_key = is(scan, at + 1, "=");
        Argument item = read_value(scan, has_key ? at + 2 : at, end, depth);
        if (has_key) item.key = scan_keep(scan, peek(scan, at).text);
        item.line = peek(scan, at).line;
        scan->failed |= !ARRAY_PUSH(&items, item);
        at = end + scan_is_any(scan, end, ", ;");
    }
    Argument list = {.is_table = true};
    if (items.count > 0)
        list.items = arena_copy(scan->arena, items.items, items.count * sizeof(Argument));
    if (list.items) list.count = items.count;
    scan->failed |= list.count != items.count;
    ARRAY_FREE(&items);
    return list;
}

Argument scan_arguments(Scan *scan) {
    if (is(scan, 0, "(")) return read_list(scan, 0, 0);
    if (!is(scan, 0, "{") && peek(scan, 0).kind != TOKEN_STRING) return (Argument){0};
    Argument only = read_value(scan, 0, is(scan, 0, "{") ? scan_skip_to(scan, 1, "}") + 1 : 1, 0);
    const Argument *kept = arena_copy(scan->arena, &only, sizeof only);
    scan->failed |= !kept;
    return (Argument){.is_table = true, .items = kept, .count = kept != NULL};
}
