// Expressions and statements, run as if they stood in a frame.
#include "tools/debugger/session.h"

#include "core/text.h"

// The frame of an environment, whose id is its upvalue. A function that an expression has made may
// outlive that, and then sees what the main file's top level does.
static Ref frame_of_environment(lua_State *L) {
    const Ref *frame = refs_find(&debugger_of(L)->client, lua_tointeger(L, lua_upvalueindex(1)));
    return frame && frame->kind == REF_FRAME && frame->thread != L ? *frame : (Ref){REF_FRAME};
}

static int read_variable(lua_State *L) {
    Ref scope = frame_of_environment(L);
    const char *name = api_to_name(L, 2);
    for (scope.kind = REF_LOCALS; name && scope.kind <= REF_FILE; scope.kind++)
        if (scopes_get(L, scope, name)) return 1;
    scopes_push_globals(L, scope);
    lua_pushvalue(L, 2);
    lua_gettable(L, -2);
    return 1;
}

static int write_variable(lua_State *L) {
    Ref scope = frame_of_environment(L);
    const char *name = api_to_name(L, 2);
    lua_settop(L, 3);
    for (scope.kind = REF_LOCALS; name && scope.kind <= REF_FILE; scope.kind++)
        if (scopes_set(L, scope, name)) return 0;
    scopes_push_globals(L, scope);
    lua_replace(L, 1);
    lua_settable(L, 1);
    return 0;
}

static void push_environment(lua_State *L, Ref frame) {
    static const luaL_Reg methods[] = {
        {"__index", read_variable}, {"__newindex", write_variable}, {0}};
    frame.kind = REF_FRAME;
    lua_newtable(L);
    lua_newtable(L);
    lua_pushinteger(L, refs_add(L, frame));
    luaL_setfuncs(L, methods, 1);
    lua_setmetatable(L, -2);
}

// Pushes the chunk, or else why there is none.
static bool compile(lua_State *L, const char *prefix, Bytes text) {
    lua_pushstring(L, prefix);
    api_push_bytes(L, text);
    lua_concat(L, 2);
    // Named as Ghost's own code is, so that an error in it is given no place in the game.
    int status =
        luaL_loadbufferx(L, lua_tostring(L, -1), lua_rawlen(L, -1), "=ghost/debugger", "t");
    lua_remove(L, -2);
    return status == LUA_OK;
}

// Replaces the chunk with its results.
static int run_chunk(lua_State *L, Ref frame) {
    int below = lua_gettop(L) - 1;
    push_environment(L, frame);
    lua_setupvalue(L, -2, 1);
    lua_call(L, scopes_push_varargs(L, frame), LUA_MULTRET);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    return lua_gettop(L) - below;
}

int evaluate_expression(lua_State *L, Ref frame, Bytes text) {
    if (!compile(L, "return ", text)) lua_error(L);
    return run_chunk(L, frame);
}

// Only what is typed at the prompt may be a statement: a hover or a watch assigns nothing.
static int evaluate_typed(lua_State *L, Ref frame, Bytes text) {
    if (!compile(L, "return ", text)) {
        lua_pop(L, 1);
        if (!compile(L, "", text)) lua_error(L);
    }
    return run_chunk(L, frame);
}

void evaluate_request(lua_State *L, void *data) {
    enum { MOST_RESULTS = 50 };
    Request *request = data;
    const char *text = member_text(request->arguments, "expression");
    const char *context = member_text(request->arguments, "context");
    if (!text) api_fail(L, "the request has no expression");
    bool framed = member_count(request->arguments, "frameId") > 0;
    Ref frame = framed ? scopes_frame(L, request) : (Ref){REF_FRAME};
    bool typed = !context || strcmp(context, "repl") == 0;
    int count = (typed ? evaluate_typed : evaluate_expression)(L, frame, text_bytes(text));
    if (count == 1) {
        variables_describe(L, request->body, "result");
        return;
    }
    lua_pushliteral(L, "");
    for (int i = 1; i <= MIN(count, MOST_RESULTS); i++) {
        lua_pushstring(L, i > 1 ? ", " : "");
        variables_push_text(L, i);
        lua_concat(L, 3);
    }
    json_object_set_new(request->body, "result", wire_text(lua_tostring(L, -1)));
    json_object_set_new(request->body, "variablesReference", json_integer(0));
}
