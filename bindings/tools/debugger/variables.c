// Values as the client shows them. Tables are read raw, so looking runs none of the game's code.
#include "tools/debugger/session.h"

#include "core/text.h"
#include "vm/publish.h"
#include "vm/show.h"

enum { LONGEST_STRING = 2000, LARGE_TABLE = 100, MOST_ROWS = 5000 };

const char *variables_push_text(lua_State *L, int index) {
    return show_value(L, index, LONGEST_STRING);
}

void variables_describe(lua_State *L, json_t *out, const char *key) {
    int value = lua_gettop(L), id = 0;
    const View *view = view_at(L, value);
    json_object_set_new(out, key, wire_text(variables_push_text(L, value)));
    json_object_set_new(out, "type",
                        json_string(view ? view->type->name : luaL_typename(L, value)));
    // The client then asks for a long list in pages.
    if (lua_istable(L, value) && lua_rawlen(L, value) > LARGE_TABLE)
        json_object_set_new(out, "indexedVariables",
                            json_integer((json_int_t)MIN(lua_rawlen(L, value), INT32_MAX / 2)));
    if (view || lua_istable(L, value)) {
        lua_pushvalue(L, value);
        id = refs_add(L, (Ref){REF_VALUE});
    }
    json_object_set_new(out, "variablesReference", json_integer(id));
    lua_settop(L, value - 1);
}

// Listing

// Pops a value.
static void add_row(lua_State *L, json_t *rows, const char *name) {
    json_array_append_new(rows, json_pack("{so}", "name", wire_text(name)));
    variables_describe(L, json_array_get(rows, json_array_size(rows) - 1), "value");
}

// Pops a key. False when the list is full.
static bool add_field(lua_State *L, json_t *rows, int table) {
    int key = lua_gettop(L);
    const char *name = show_key(L, key, LONGEST_STRING);
    lua_pushvalue(L, key);
    lua_rawget(L, table);
    add_row(L, rows, name);
    lua_settop(L, key - 1);
    return json_array_size(rows) < MOST_ROWS;
}

static int read_field(lua_State *L) {
    lua_gettable(L, 1);
    return 1;
}

static void list_view(lua_State *L, json_t *rows, int index) {
    const View *view = view_at(L, index);
    bool alive = view->type->alive(api_sim(L), view->handle);
    for (const ApiField *field = view->type->fields; alive && field && field->name; field++) {
        lua_pushcfunction(L, read_field);
        lua_pushvalue(L, index);
        lua_pushstring(L, field->name);
        lua_pcall(L, 2, 1, 0); // A field that cannot be read shows why.
        add_row(L, rows, field->name);
    }
    lua_pushboolean(L, alive);
    add_row(L, rows, "alive");
}

// Replaces one of Ghost's modules, which is an empty table to a raw reader, with its members.
static void open_module(lua_State *L, int module) {
    lua_newtable(L);
    int members = lua_gettop(L), next = members + 1;
    luaL_getmetafield(L, module, "__pairs");
    lua_pushvalue(L, module);
    lua_call(L, 1, 3);
    for (;;) {
        for (int i = 0; i < 3; i++) lua_pushvalue(L, next + i);
        lua_call(L, 2, 2);
        if (lua_isnil(L, -2)) break;
        lua_copy(L, -2, next + 2);
        lua_rawset(L, members);
    }
    lua_settop(L, members);
    lua_replace(L, module);
}

static void list_items(lua_State *L, json_t *rows, int table, const json_t *arguments) {
    lua_Integer start = member_count(arguments, "start"), count = member_count(arguments, "count");
    lua_Integer length = (lua_Integer)lua_rawlen(L, table);
    for (lua_Integer i = start + 1; i <= length && (count == 0 || i <= start + count); i++) {
        lua_pushinteger(L, i);
        if (!add_field(L, rows, table)) return;
    }
}

static void list_table(lua_State *L, json_t *rows, int table, bool with_items) {
    if (publish_is_read_only(L, table)) open_module(L, table);
    lua_Integer skipped = with_items ? 0 : (lua_Integer)lua_rawlen(L, table);
    lua_Integer count = api_sorted_keys(L, table);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, i);
        lua_Integer place = lua_isinteger(L, -1) ? lua_tointeger(L, -1) : 0;
        if (place >= 1 && place <= skipped) {
            lua_pop(L, 1);
        } else if (!add_field(L, rows, table) && i < count) {
            lua_pushinteger(L, count - i);
            add_row(L, rows, "(more fields)");
            break;
        }
    }
    if (lua_getmetatable(L, table)) add_row(L, rows, "(metatable)");
}

static void list_scope(lua_State *L, json_t *rows, Ref scope) {
    scopes_push_variables(L, scope);
    int names = lua_gettop(L);
    for (lua_Integer i = 1; lua_rawgeti(L, names, i) == LUA_TSTRING; i++, lua_settop(L, names)) {
        const char *name = lua_tostring(L, -1);
        lua_getfield(L, names - 1, name);
        add_row(L, rows, name);
    }
}

// Pushes the value that the request names, or nil for a scope.
static Ref push_subject(lua_State *L, const Request *request) {
    int id = member_count(request->arguments, "variablesReference");
    const Ref *ref = refs_find(&request->debugger->client, id);
    if (!ref || ref->kind == REF_FRAME) api_fail(L, "the reference %d is out of date", id);
    refs_push_value(L, id);
    return *ref;
}

void variables_list(lua_State *L, void *data) {
    Request *request = data;
    Ref ref = push_subject(L, request);
    json_t *rows = member_new_list(request->body, "variables");
    const char *filter = member_text(request->arguments, "filter");
    if (ref.kind != REF_VALUE)
        list_scope(L, rows, ref);
    else if (view_at(L, 1))
        list_view(L, rows, 1);
    else if (lua_istable(L, 1) && filter && strcmp(filter, "indexed") == 0)
        list_items(L, rows, 1, request->arguments);
    else if (lua_istable(L, 1))
        list_table(L, rows, 1, !filter);
}

// Setting

// Pushes the key that is shown as `name`.
static void push_key_named(lua_State *L, int table, const char *name) {
    for (lua_pushnil(L); lua_istable(L, table) && lua_next(L, table); lua_pop(L, 2)) {
        if (strcmp(show_key(L, -2, LONGEST_STRING), name) != 0) continue;
        lua_pop(L, 2);
        return;
    }
    lua_pushstring(L, name);
}

void variables_set(lua_State *L, void *data) {
    enum { SUBJECT = 1, VALUE };
    Request *request = data;
    const char *name = member_text(request->arguments, "name");
    const char *text = member_text(request->arguments, "value");
    if (!name || !text) api_fail(L, "the request needs a name and a value");
    Ref ref = push_subject(L, request);
    evaluate_expression(L, ref, text_bytes(text));
    lua_settop(L, VALUE);
    if (ref.kind == REF_VALUE) push_key_named(L, SUBJECT, name);
    lua_pushvalue(L, VALUE);
    if (ref.kind == REF_VALUE)
        lua_settable(L, SUBJECT); // A view or a module refuses, and names its setter.
    else if (!scopes_set(L, ref, name))
        api_fail(L, "there is no variable '%s'", name);
    lua_settop(L, VALUE);
    variables_describe(L, request->body, "value");
}
