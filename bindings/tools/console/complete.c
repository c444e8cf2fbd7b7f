// Following a path such as `player.items[2].name` by reading alone, and completing its last name.
#include "tools/console/values.h"
#include "vm/publish.h"

#include <ctype.h>
#include <string.h>

enum { MOST_CLASSES = 8, MOST_DIGITS = 15 };
enum { LOCALS = 1, GLOBALS, OWN }; // Where scope_push_tables leaves its tables.

typedef struct {
    Picked picked;
    Bytes text;
    Buffer *out;
    size_t known;
    bool found;
} Query;

static bool is_in_name(uint8_t c) { return isalnum(c) || c == '_'; }

// Replaces the value on top with the table that it inherits from. False if there is none.
static bool step_to_class(lua_State *L) {
    if (lua_istable(L, -1) && publish_is_read_only(L, -1)) return false;
    int type = luaL_getmetafield(L, -1, "__index");
    if (type != LUA_TNIL) lua_remove(L, -2);
    return type == LUA_TTABLE;
}

// Replaces a value and a key with the member, its own or inherited.
static void follow(lua_State *L) {
    int key = lua_gettop(L);
    lua_pushvalue(L, key - 1);
    for (int i = 0; i < MOST_CLASSES; i++) {
        lua_pushvalue(L, key);
        value_get_member(L, -2);
        if (!lua_isnil(L, -1)) break;
        lua_pop(L, 1);
        if (step_to_class(L) && i + 1 < MOST_CLASSES) continue;
        lua_pushnil(L);
        break;
    }
    lua_copy(L, -1, key - 1);
    lua_settop(L, key - 1);
}

static bool push_name(lua_State *L, Bytes text, size_t *at) {
    size_t from = *at;
    while (*at < text.size && is_in_name(text.data[*at])) ++*at;
    lua_pushlstring(L, (const char *)text.data + from, *at - from);
    return show_is_identifier((Bytes){text.data + from, *at - from});
}

static bool push_subscript(lua_State *L, Bytes text, size_t *at) {
    lua_Integer number = 0;
    size_t from = *at;
    while (*at < MIN(text.size, from + MOST_DIGITS) && isdigit(text.data[*at]))
        number = number * 10 + (text.data[(*at)++] - '0');
    lua_pushinteger(L, number);
    return *at > from && *at < text.size && text.data[(*at)++] == ']';
}

// Pushes the value. False if the text is no such path.
static bool push_path(lua_State *L, Bytes path) {
    size_t at = 0;
    if (!push_name(L, path, &at)) return false;
    int name = lua_gettop(L);
    for (int table = LOCALS; table <= OWN && (table == LOCALS || lua_isnil(L, -1)); table++) {
        lua_pushvalue(L, name);
        value_get_member(L, table);
    }
    while (at < path.size) {
        uint8_t sign = path.data[at++];
        if (!(sign == '.' ? push_name(L, path, &at) : sign == '[' && push_subscript(L, path, &at)))
            return false;
        follow(L);
    }
    return true;
}

static void gather(lua_State *L, int value, int set, Bytes start) {
    int top = lua_gettop(L);
    lua_Integer count = value_has_members(L, value) ? value_push_keys(L, value) : 0;
    for (lua_Integer i = 1; i <= count; i++, lua_settop(L, top + 1)) {
        if (lua_rawgeti(L, top + 1, i) != LUA_TSTRING) continue;
        Bytes name = api_bytes(L, -1);
        if (name.size < start.size || memcmp(name.data, start.data, start.size) != 0) continue;
        if (!show_is_identifier(name) ||
            (start.size == 0 && strncmp((const char *)name.data, "__", 2) == 0))
            continue;
        lua_pushboolean(L, true);
        lua_rawset(L, set);
    }
    lua_settop(L, top);
}

static void complete(lua_State *L, void *data) {
    Query *query = data;
    const uint8_t *text = query->text.data;
    size_t name = query->text.size;
    while (name > 0 && is_in_name(text[name - 1])) name--;
    Bytes start = {text + name, query->known = query->text.size - name};
    scope_push_tables(L, query->picked);
    lua_newtable(L);
    int set = lua_gettop(L);
    bool joins = name > 1 && text[name - 1] == '.' && text[name - 2] == '.';
    if (name > 0 && (text[name - 1] == '.' || text[name - 1] == ':') && !joins) {
        size_t from = name - 1;
        while (from > 0 && (is_in_name(text[from - 1]) || strchr(".[]", text[from - 1]))) from--;
        if (!push_path(L, (Bytes){text + from, name - 1 - from})) return;
        int classes = 0;
        do gather(L, lua_gettop(L), set, start);
        while (++classes < MOST_CLASSES && step_to_class(L));
    } else {
        for (int table = LOCALS; table <= OWN; table++) gather(L, table, set, start);
    }
    lua_Integer count = api_sorted_keys(L, set);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, i);
        buffer_printf(query->out, "%s\n", lua_tostring(L, -1));
    }
}

size_t probe_complete(void *script, Picked picked, Bytes text, Buffer *out) {
    Query query = {picked, text, out};
    probe_enter(script, complete, &query);
    return query.known;
}

static void peek(lua_State *L, void *data) {
    Query *query = data;
    scope_push_tables(L, query->picked);
    query->found = push_path(L, query->text);
    if (query->found) value_pretty_print(L, -1, false, query->out);
}

bool probe_peek(void *script, Picked picked, Bytes line, Buffer *out) {
    Query query = {picked, line, out};
    return probe_enter(script, peek, &query) && query.found;
}
