// The variables that a frame sees: locals, upvalues, its file's top-level locals, and globals.
#include "tools/debugger/session.h"

#include "pak/pak.h"
#include "reload/reload.h"

#include <string.h>

// False for a frame with no thread, and for one whose coroutine an expression has resumed.
static bool find_call(Ref frame, lua_Debug *call) {
    return frame.thread && lua_checkstack(frame.thread, 2) &&
           lua_getstack(frame.thread, frame.level, call);
}

static bool push_function(lua_State *L, Ref frame) {
    lua_Debug call;
    if (!find_call(frame, &call)) return false;
    lua_getinfo(frame.thread, "f", &call);
    lua_xmove(frame.thread, L, 1);
    return true;
}

// Pushes a table as reload_push_locals does.
static void push_file_locals(lua_State *L, Ref frame) {
    lua_Debug call;
    const char *name = frame.thread ? NULL : paks_main_script(api_host(L)->paks);
    if (find_call(frame, &call) && lua_getinfo(frame.thread, "S", &call) && call.source[0] == '@')
        name = call.source + 1;
    if (name && api_sim(L)->origin.reload)
        reload_push_locals(L, name);
    else
        lua_newtable(L);
}

// Pushes a local or an upvalue, from 1, and returns its name. NULL, pushing nothing, past the last.
static const char *push_nth(lua_State *L, Ref scope, int n) {
    lua_Debug call;
    const char *name = NULL;
    if (scope.kind == REF_LOCALS && find_call(scope, &call)) {
        name = lua_getlocal(scope.thread, &call, n);
        if (name) lua_xmove(scope.thread, L, 1);
    } else if (scope.kind == REF_UPVALUES && push_function(L, scope)) {
        name = lua_getupvalue(L, -1, n);
        lua_remove(L, name ? -2 : -1);
    }
    return name;
}

// The last of a name hides those before it. 0 if there is none.
static int place_of(lua_State *L, Ref scope, const char *wanted) {
    int place = 0;
    const char *name;
    for (int n = 1; (name = push_nth(L, scope, n)); n++, lua_pop(L, 1))
        if (strcmp(name, wanted) == 0) place = n;
    return place;
}

// Pushes the function whose first upvalue is a top-level local, or returns false.
static bool push_holder(lua_State *L, Ref scope, const char *name, bool to_set) {
    push_file_locals(L, scope);
    bool found = lua_getfield(L, -1, name) == LUA_TFUNCTION;
    if (to_set) reload_refuse_constant(L, name);
    lua_remove(L, -2);
    if (!found) lua_pop(L, 1);
    return found;
}

bool scopes_get(lua_State *L, Ref scope, const char *name) {
    if (scope.kind != REF_FILE) {
        int place = place_of(L, scope, name);
        return place > 0 && push_nth(L, scope, place);
    }
    if (!push_holder(L, scope, name, false)) return false;
    if (!lua_getupvalue(L, -1, 1)) lua_pushnil(L);
    lua_remove(L, -2);
    return true;
}

bool scopes_set(lua_State *L, Ref scope, const char *name) {
    int top = lua_gettop(L);
    int place =
        scope.kind == REF_FILE ? push_holder(L, scope, name, true) : place_of(L, scope, name);
    if (place == 0) return false;
    lua_Debug call;
    if (scope.kind == REF_LOCALS && find_call(scope, &call)) {
        lua_xmove(L, scope.thread, 1);
        lua_setlocal(scope.thread, &call, place);
    } else if (scope.kind == REF_FILE || push_function(L, scope)) {
        lua_pushvalue(L, top);
        lua_setupvalue(L, -2, place);
    }
    lua_settop(L, top - 1);
    return true;
}

void scopes_push_globals(lua_State *L, Ref frame) {
    for (frame.kind = REF_LOCALS; frame.kind <= REF_UPVALUES; frame.kind++) {
        if (!scopes_get(L, frame, "_ENV")) continue;
        if (!lua_isfunction(L, -1)) return;
        lua_pop(L, 1); // As a file begins, reloading lends it a function of its own there.
    }
    lua_pushglobaltable(L);
}

int scopes_push_varargs(lua_State *L, Ref frame) {
    int count = 0;
    frame.kind = REF_LOCALS;
    for (; push_nth(L, frame, -count - 1); count++) luaL_checkstack(L, LUA_MINSTACK, NULL);
    return count;
}

static bool is_shown(const char *name) {
    return name[0] && name[0] != '(' && strcmp(name, "_ENV") != 0;
}

// Pops a value. The list of names is on top then, and the table of values below it.
static void add_variable(lua_State *L, const char *name) {
    if (!is_shown(name)) {
        lua_pop(L, 1);
        return;
    }
    lua_setfield(L, -3, name);
    if (lua_getfield(L, -1, name) == LUA_TNIL) {
        lua_pushboolean(L, true);
        lua_setfield(L, -3, name);
        lua_pushstring(L, name);
        lua_rawseti(L, -3, (lua_Integer)lua_rawlen(L, -3) + 1);
    }
    lua_pop(L, 1);
}

static void push_file_variables(lua_State *L, Ref scope) {
    push_file_locals(L, scope);
    int holders = lua_gettop(L);
    lua_Integer count = api_sorted_keys(L, holders);
    lua_newtable(L);
    lua_newtable(L);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, holders + 1, i);
        const char *name = lua_tostring(L, -1); // The list keeps it.
        lua_rawget(L, holders);
        if (!lua_getupvalue(L, -1, 1)) lua_pushnil(L);
        lua_remove(L, -2);
        add_variable(L, name);
    }
    lua_remove(L, holders);
    lua_remove(L, holders);
}

void scopes_push_variables(lua_State *L, Ref scope) {
    if (scope.kind == REF_FILE) {
        push_file_variables(L, scope);
        return;
    }
    lua_newtable(L);
    lua_newtable(L);
    const char *name;
    for (int n = 1; (name = push_nth(L, scope, n)); n++) add_variable(L, name);
    int count = scope.kind == REF_LOCALS ? scopes_push_varargs(L, scope) : 0;
    if (count == 0) return;
    lua_createtable(L, count, 0);
    lua_insert(L, -count - 1);
    for (int i = count; i >= 1; i--) lua_rawseti(L, -i - 1, i);
    add_variable(L, "...");
}

Ref scopes_frame(lua_State *L, const Request *request) {
    int id = member_count(request->arguments, "frameId");
    const Ref *frame = refs_find(&request->debugger->client, id);
    if (!frame || frame->kind != REF_FRAME) api_fail(L, "there is no frame %d", id);
    return *frame;
}

void scopes_list(lua_State *L, void *data) {
    static const char *const titles[] = {[REF_LOCALS] = "Locals",
                                         [REF_UPVALUES] = "Upvalues",
                                         [REF_FILE] = "File",
                                         [REF_VALUE] = "Globals"};
    Request *request = data;
    Ref scope = scopes_frame(L, request);
    json_t *scopes = member_new_list(request->body, "scopes");
    scopes_push_globals(L, scope);
    for (scope.kind = REF_LOCALS; scope.kind <= REF_VALUE; scope.kind++) {
        if (scope.kind == REF_FILE && !api_sim(L)->origin.reload) continue;
        int id = refs_add(L, scope);
        json_array_append_new(scopes, json_pack("{ss si sb ss*}", "name", titles[scope.kind],
                                                "variablesReference", id, "expensive",
                                                scope.kind == REF_VALUE, "presentationHint",
                                                scope.kind == REF_LOCALS ? "locals" : NULL));
    }
}
