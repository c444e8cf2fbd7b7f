// Threads and their stacks. The first thread is all that is running, through any coroutines that
// have resumed one another. Each suspended coroutine is a thread of its own.
#include "tools/debugger/session.h"

#include "vm/naming.h"

enum { MOST_COROUTINES = 200, MOST_OBJECTS = 300000, DEEPEST_LEVEL = 1000 };

// Finding coroutines. Lua keeps no list of them, so this walks all that the registry leads to.

typedef struct {
    lua_State *L;
    int seen, queue; // Tables.
    lua_Integer count;
} StackWalk;

// Pops a value.
static void visit(StackWalk *walk) {
    lua_State *L = walk->L;
    int value = lua_gettop(L);
    lua_pushvalue(L, value);
    if (lua_type(L, value) >= LUA_TTABLE && walk->count < MOST_OBJECTS &&
        lua_rawget(L, walk->seen) == LUA_TNIL) {
        lua_pushvalue(L, value);
        lua_pushboolean(L, true);
        lua_rawset(L, walk->seen);
        lua_pushvalue(L, value);
        lua_rawseti(L, walk->queue, ++walk->count);
    }
    lua_settop(L, value - 1);
}

static void visit_stack(StackWalk *walk, lua_State *thread) {
    lua_Debug call;
    if (thread == walk->L || !lua_checkstack(thread, 1)) return;
    for (int level = 0; level < DEEPEST_LEVEL && lua_getstack(thread, level, &call); level++) {
        lua_getinfo(thread, "f", &call);
        int local = 0;
        do {
            lua_xmove(thread, walk->L, 1);
            visit(walk);
        } while (lua_getlocal(thread, &call, ++local));
    }
}

static void visit_parts(StackWalk *walk, int object) {
    lua_State *L = walk->L;
    switch (lua_type(L, object)) {
    case LUA_TTABLE:
        for (lua_pushnil(L); lua_next(L, object);) {
            visit(walk);
            lua_pushvalue(L, -1);
            visit(walk);
        }
        break;
    case LUA_TFUNCTION:
        for (int i = 1; lua_getupvalue(L, object, i); i++) visit(walk);
        break;
    case LUA_TUSERDATA:
        for (int i = 1; lua_getiuservalue(L, object, i) != LUA_TNONE; i++) visit(walk);
        break;
    default: visit_stack(walk, lua_tothread(L, object));
    }
    if (lua_getmetatable(L, object)) visit(walk);
}

static const char *push_title(lua_State *L, lua_State *thread) {
    lua_Debug call;
    for (int level = 0; level < DEEPEST_LEVEL && lua_getstack(thread, level, &call); level++) {
        lua_getinfo(thread, "Sl", &call);
        if (call.source[0] == '@')
            return lua_pushfstring(L, "coroutine at %s:%d", call.source + 1, call.currentline);
    }
    return lua_pushliteral(L, "coroutine");
}

// Its id comes of its serial, and so is the same at each stop. The keeper holds it at minus that.
static void list_coroutine(lua_State *L, int object, json_t *threads) {
    int id = (int)(vm_serial(L, object) % (INT32_MAX / 4)) + GAME_THREAD + 1;
    refs_push_keeper(L);
    lua_pushvalue(L, object);
    lua_rawseti(L, -2, -id);
    const char *title = push_title(L, lua_tothread(L, object));
    json_array_append_new(threads, json_pack("{si so}", "id", id, "name", wire_text(title)));
}

void stacks_list_threads(lua_State *L, void *data) {
    json_t *threads = json_object_get(((Request *)data)->body, "threads");
    lua_newtable(L);
    lua_newtable(L);
    StackWalk walk = {L, .seen = 1, .queue = 2};
    lua_pushvalue(L, LUA_REGISTRYINDEX);
    visit(&walk);
    for (lua_Integer i = 1; i <= walk.count && json_array_size(threads) <= MOST_COROUTINES; i++) {
        lua_settop(L, walk.queue);
        int object = walk.queue + 1;
        if (lua_rawgeti(L, walk.queue, i) == LUA_TTHREAD &&
            lua_status(lua_tothread(L, object)) == LUA_YIELD)
            list_coroutine(L, object, threads);
        visit_parts(&walk, object);
    }
}

// Stacks

typedef struct {
    lua_State *L;
    json_t *frames;
    int first, end; // The part that the client asked for.
    int count;
} Trace;

static void add_frame(Trace *trace, Ref frame, lua_Debug *call) {
    int place = trace->count++;
    if (place < trace->first || place >= trace->end) return;
    Debugger *debugger = debugger_of(trace->L);
    const Client *client = &debugger->client;
    int id = refs_add(trace->L, frame);
    bool in_file = call->source[0] == '@';
    json_array_append_new(trace->frames,
                          json_pack("{si so si si so* ss*}", "id", id, "name",
                                    wire_text(naming_call(frame.thread, call)), "line",
                                    in_file ? call->currentline - 1 + client->line_base : 0,
                                    "column", in_file ? client->column_base : 0, "source",
                                    in_file ? sources_describe(debugger, call->source + 1) : NULL,
                                    "presentationHint", in_file ? NULL : "subtle"));
}

// It starts at the game's own code, not at `error` or `yield`, and leaves out the host's calls.
static void add_thread(Trace *trace, lua_State *thread) {
    lua_Debug call;
    for (int level = 0; level < DEEPEST_LEVEL && lua_getstack(thread, level, &call); level++) {
        lua_getinfo(thread, "Sln", &call);
        if (call.source[0] == '@' || (call.name && trace->count > 0))
            add_frame(trace, (Ref){REF_FRAME, thread, level}, &call);
    }
}

void stacks_trace(lua_State *L, void *data) {
    Request *request = data;
    const Debugger *debugger = request->debugger;
    int id = member_count(request->arguments, "threadId");
    int first = member_count(request->arguments, "startFrame");
    int levels = member_count(request->arguments, "levels");
    Trace trace = {L, member_new_list(request->body, "stackFrames"), first,
                   levels > 0 ? first + levels : INT32_MAX};
    if (id == GAME_THREAD) {
        for (int i = debugger->chain_length; i-- > 0;) add_thread(&trace, debugger->chain[i]);
    } else {
        refs_push_keeper(L);
        if (lua_rawgeti(L, -1, -id) != LUA_TTHREAD) api_fail(L, "there is no thread %d", id);
        add_thread(&trace, lua_tothread(L, -1));
    }
    json_object_set_new(request->body, "totalFrames", json_integer(trace.count));
}
