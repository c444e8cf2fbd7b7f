#include "tools/console/values.h"

#include "core/embedded.h"
#include "core/text.h"
#include "vm/publish.h"

enum { LINE_WIDTH = 48, MOST_DEPTH = 4, MOST_MEMBERS = 100, MOST_OUTPUT = 32 << 10 };
enum { LONGEST_INNER_STRING = 200 };

const char *value_push_summary(lua_State *L, int index, size_t longest) {
    enum { MOST_COUNTED = 10000 };
    index = lua_absindex(L, index);
    luaL_checkstack(L, 4, NULL);
    if (!lua_istable(L, index) || publish_is_read_only(L, index))
        return show_value(L, index, longest);
    if (scope_push_cells(L, index)) {
        lua_pop(L, 1);
        return lua_pushliteral(L, "locals");
    }
    lua_Integer count = api_count_keys(L, index, MOST_COUNTED + 1);
    if (count > MOST_COUNTED) return lua_pushfstring(L, "{over %d items}", MOST_COUNTED);
    if (count == 0) return lua_pushliteral(L, "{}");
    return lua_pushfstring(L, "{%I item%s}", count, count == 1 ? "" : "s");
}

ProbedKind value_kind(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TNIL:
    case LUA_TBOOLEAN: return PROBED_PLAIN;
    case LUA_TNUMBER: return PROBED_NUMBER;
    case LUA_TSTRING: return PROBED_STRING;
    case LUA_TFUNCTION: return PROBED_FUNCTION;
    default: return PROBED_OBJECT;
    }
}

// Members

bool value_has_members(lua_State *L, int index) {
    index = lua_absindex(L, index);
    const View *view = view_at(L, index);
    if (view) return view->type->alive(api_sim(L), view->handle);
    if (!lua_istable(L, index)) return false;
    int top = lua_gettop(L);
    bool has = publish_is_read_only(L, index) || scope_push_cells(L, index) ||
               (lua_pushnil(L), lua_next(L, index));
    lua_settop(L, top);
    return has;
}

static void add_name(lua_State *L, int set, const char *name, size_t size) {
    lua_pushlstring(L, name, size);
    lua_pushboolean(L, true);
    lua_rawset(L, set);
}

// Pushes a table whose keys are the names in a module, those that are yet to load too.
static void push_module_names(lua_State *L, int module) {
    static const char folder[] = "scripts/modules/";
    lua_newtable(L);
    int set = lua_gettop(L);
    const char *name = luaL_tolstring(L, module, NULL), *dot = strchr(name, '.');
    luaL_getmetafield(L, module, "__index");
    for (lua_pushnil(L); lua_next(L, set + 2); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING)
            add_name(L, set, lua_tostring(L, -2), lua_rawlen(L, -2));
    for (const ApiModule *const *part = api_modules; dot && *part; part++)
        for (const ApiField *field = (*part)->fields; field && field->name; field++)
            if (strcmp((*part)->name, dot + 1) == 0)
                add_name(L, set, field->name, strlen(field->name));
    for (const EmbeddedFile *file = embedded_files; !dot && file->name; file++)
        if (text_starts_with(file->name, folder))
            add_name(L, set, file->name + strlen(folder),
                     strcspn(file->name + strlen(folder), "."));
    lua_settop(L, set);
}

lua_Integer value_push_keys(lua_State *L, int index) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    const View *view = view_at(L, index);
    lua_Integer count = 0;
    if (view) {
        lua_newtable(L);
        for (const ApiField *field = view->type->fields; field && field->name; field++) {
            lua_pushstring(L, field->name);
            lua_rawseti(L, -2, ++count);
        }
        return count;
    }
    if (publish_is_read_only(L, index))
        push_module_names(L, index);
    else if (!scope_push_cells(L, index))
        lua_pushvalue(L, index);
    count = api_sorted_keys(L, lua_gettop(L));
    lua_remove(L, -2);
    return count;
}

static int index_by_host(lua_State *L) {
    lua_gettable(L, 1);
    return 1;
}

void value_get_member(lua_State *L, int index) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, 4, NULL);
    int key = lua_gettop(L);
    if (view_at(L, index) || (lua_istable(L, index) && publish_is_read_only(L, index))) {
        lua_pushcfunction(L, index_by_host);
        lua_pushvalue(L, index);
        lua_pushvalue(L, key);
        if (lua_pcall(L, 2, 1, 0) != LUA_OK) lua_pushnil(L);
    } else if (scope_push_cells(L, index)) {
        lua_pushvalue(L, key);
        if (lua_rawget(L, -2) == LUA_TFUNCTION && !lua_getupvalue(L, -1, 1)) lua_pushnil(L);
    } else if (lua_istable(L, index)) {
        lua_rawget(L, index);
    } else {
        lua_pushnil(L);
    }
    lua_copy(L, -1, key);
    lua_settop(L, key);
}

// Pretty-printing

typedef struct {
    lua_State *L;
    Buffer *out;
    size_t end; // Of the room in `out`.
    bool by_script;
    const void *within[MOST_DEPTH];
} Printer;

// Puts the members that were written from `start` on, one a line, on one line if they fit.
static void join_if_short(Buffer *out, size_t start, int depth) {
    char joined[LINE_WIDTH + 1];
    size_t size = 0;
    for (size_t at = start; at < out->size; at++) {
        if (size + 2 * (size_t)depth >= LINE_WIDTH) return;
        bool breaks = out->data[at] == '\n';
        joined[size++] = breaks ? ' ' : (char)out->data[at];
        while (breaks && out->data[at + 1] == ' ') at++;
    }
    buffer_truncate(out, start);
    buffer_append(out, joined, size);
}

static void print_value(Printer *printer, int index, int depth);

static void print_members(Printer *printer, int index, int depth) {
    lua_State *L = printer->L;
    Buffer *out = printer->out;
    size_t start = out->size;
    lua_Integer count = value_push_keys(L, index), shown = 0, listed = 0;
    int keys = lua_gettop(L);
    buffer_append_text(out, "{");
    for (; shown < MIN(count, MOST_MEMBERS) && out->size < printer->end; lua_settop(L, keys)) {
        buffer_printf(out, "%s\n%*s", shown ? "," : "", 2 * depth + 2, "");
        lua_rawgeti(L, keys, ++shown);
        if (lua_isinteger(L, -1) && lua_tointeger(L, -1) == listed + 1)
            listed++;
        else
            buffer_printf(out, "%s = ", show_key(L, keys + 1, VALUE_LONGEST_KEY));
        lua_settop(L, keys + 1);
        value_get_member(L, index);
        print_value(printer, keys + 1, depth + 1);
    }
    if (shown < count) buffer_printf(out, ",\n%*s… %lld more", 2 * depth + 2, "", count - shown);
    buffer_printf(out, "\n%*s}", 2 * depth, "");
    if (!out->failed) join_if_short(out, start, depth);
}

static void print_value(Printer *printer, int index, int depth) {
    lua_State *L = printer->L;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    bool is_own = lua_istable(L, index) && !publish_is_read_only(L, index);
    if (is_own && printer->by_script && luaL_getmetafield(L, index, "__tostring") != LUA_TNIL) {
        buffer_append_text(printer->out, luaL_tolstring(L, index, NULL));
        return;
    }
    for (int i = 0; is_own && i < depth; i++) {
        if (printer->within[i] != lua_topointer(L, index)) continue;
        buffer_append_text(printer->out, "<cycle>");
        return;
    }
    bool opens = (depth == 0 || is_own) && depth < MOST_DEPTH && value_has_members(L, index);
    if (!opens || !is_own)
        buffer_printf(printer->out, "%s%s",
                      value_push_summary(L, index, depth ? LONGEST_INNER_STRING : MOST_OUTPUT),
                      opens ? " " : "");
    if (!opens) return;
    printer->within[depth] = lua_topointer(L, index);
    print_members(printer, index, depth);
}

void value_pretty_print(lua_State *L, int index, bool by_script, Buffer *out) {
    int top = lua_gettop(L);
    print_value(&(Printer){L, out, out->size + MOST_OUTPUT, by_script}, lua_absindex(L, index), 0);
    lua_settop(L, top);
}
