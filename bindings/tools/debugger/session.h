// What the parts of the debugger share.
//
// It all runs on the main thread. Requests are served once a frame, from a hook while a script runs
// long, and in a loop inside the hook while the game is stopped. Those that need Lua run on a
// thread of their own, the desk: hooks work there, so the watchdog does, and the game's own stacks
// stay as they are.
#pragma once

#include "tools/debugger/debugger.h"
#include "tools/debugger/wire.h"
#include "vm/vm.h"

enum { GAME_THREAD = 1, DEEPEST_RESUME = 256, LINE_FILTER_SIZE = 1024 };

typedef struct {
    int id;
    int asked_line, line; // `line` is the first from there that has code, or 0.
    int64_t hits;
    int64_t first_hit, last_hit, every; // Which hits count. With `every` at 0, it is malformed.
    const char *condition, *message;    // Or NULL.
} Breakpoint;

// One file's breakpoints.
typedef struct {
    json_t *request; // The arguments that set them, which hold their texts.
    char *name;      // Among the game's files, or NULL while it is none of them.
    ARRAY(Breakpoint) breakpoints;
} Marked;

typedef enum { REF_FRAME, REF_LOCALS, REF_UPVALUES, REF_FILE, REF_VALUE } RefKind;

// What a frame's id or a variablesReference stands for, until the game goes on.
typedef struct {
    RefKind kind;
    lua_State *thread;
    int level;
} Ref;

typedef enum { PACE_RUN, PACE_PAUSE, PACE_STEP_IN, PACE_STEP_OVER, PACE_STEP_OUT } Pace;

// All that ends when the client goes.
typedef struct {
    Wire wire;
    int line_base, column_base;
    bool launching, configured, restarting;
    bool leaving; // The run is ending at somebody's wish, and stops no more.
    bool on_uncaught, on_coroutine_error;
    Buffer printed; // Not yet sent.

    ARRAY(Marked) marked;
    int last_breakpoint_id;
    bool maybe_marked[LINE_FILTER_SIZE]; // By line, wrapping round. Spares most lines a look.
    bool has_breakpoints;
    uint64_t files_revision;
    ARRAY(char *) sources; // The names behind each sourceReference, from 1.

    Pace pace;
    double pause_deadline;
    lua_State *step_thread; // Only compared.
    int step_depth;
    bool stopped;
    Buffer error; // That the game last stopped for, in this call from the host.

    ARRAY(Ref) refs;
    int refs_before; // Ids are not used twice.
} Client;

struct Debugger {
    ScriptHooks hooks; // First: a Game leads here through them.
    OsSocket *listener;
    bool waiting; // For a client, before the game starts.
    double next_look;
    Run *run;
    Vm *vm;
    // The main thread, then each coroutine that the one before it has resumed.
    lua_State *chain[DEEPEST_RESUME];
    int chain_length;
    bool playing; // The Lua that is running is the game's, and no line typed at its console.
    bool inspecting;
    Client client;
};

static inline Debugger *debugger_of(lua_State *L) { return (Debugger *)api_host(L)->desc.hooks; }

typedef struct {
    Debugger *debugger;
    json_t *arguments; // May be anything, or NULL: jansson's readers take that.
    json_t *body;      // Of the response. What is made goes here at once, as Lua may raise.
    Error err;
} Request;

static inline const char *member_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}
static inline int member_count(const json_t *object, const char *key) { // 0 if it is none.
    json_int_t value = json_integer_value(json_object_get(object, key));
    return (int)CLAMP(value, 0, INT32_MAX / 2);
}
// Adds an empty list to an object, which owns it.
static inline json_t *member_new_list(json_t *object, const char *key) {
    json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

// debugger.c
// Serves the requests that have come, and lets go of a client that has left.
void debugger_serve(Debugger *debugger);
void debugger_say(Debugger *debugger, const char *category, Bytes text);
void debugger_flush_printed(Debugger *debugger);

// requests.c
void requests_serve(Debugger *debugger, json_t *message);

// control.c
extern const VmObserver control_observer;
// Call before the host enters Lua.
void control_begin_call(Debugger *debugger);
// Drops what refers to Lua's objects, which a restore has replaced.
void control_after_restore(Debugger *debugger);
// Asks for the hook that the client's breakpoints and steps need.
void control_arm(Debugger *debugger);
// Serves requests until the client lets the game go on. It frees `event`, the "stopped" body.
void control_stop(Debugger *debugger, const char *reason, json_t *event);
void control_resume(Debugger *debugger, Pace pace);
// Runs `entry` on the desk, where it can change nothing of the host's part of the simulation.
bool control_inspect(Debugger *debugger, VmEntry entry, void *data, Error *err);

// breakpoints.c
bool breakpoints_set(Request *request);
void breakpoints_free(Client *client);
// Places them afresh after files have changed, and tells the client of those that moved.
void breakpoints_refresh(Debugger *debugger);
// The id of a breakpoint that stops the game at this line of the thread's top function, or 0.
int breakpoints_hit(Debugger *debugger, lua_State *thread, const char *name, int line);

// sources.c
// The game's name for a DAP Source, for the caller to free. NULL if it is none of its files.
char *sources_name(const Debugger *debugger, const json_t *source);
json_t *sources_describe(Debugger *debugger, const char *name);
// Fills an empty buffer with the script as Lua sees it.
bool sources_read(const Debugger *debugger, const char *name, Buffer *out, Error *err);
bool sources_send(Request *request);

// refs.c
// For REF_VALUE it pops the value. Returns the id.
int refs_add(lua_State *L, Ref ref);
// NULL if the id is stale. Good until the next refs_add.
const Ref *refs_find(const Client *client, json_int_t id);
void refs_push_value(lua_State *L, int id);
// Pushes a table that lasts as long as the ids do.
void refs_push_keeper(lua_State *L);
void refs_clear(Debugger *debugger);

// stacks.c. These and the other VmEntry functions take a Request.
void stacks_list_threads(lua_State *L, void *data);
void stacks_trace(lua_State *L, void *data);

// scopes.c
void scopes_list(lua_State *L, void *data);
// The frame that the request's `frameId` names. Raises if there is none.
Ref scopes_frame(lua_State *L, const Request *request);
// Pushes a table of the scope's variables by name, and a list of the names, in order.
void scopes_push_variables(lua_State *L, Ref scope);
// Pushes the variable that `name` means in one scope. False if there is none.
bool scopes_get(lua_State *L, Ref scope, const char *name);
// The same, but it pops the value if it finds the variable, and sets it.
bool scopes_set(lua_State *L, Ref scope, const char *name);
void scopes_push_globals(lua_State *L, Ref frame);
// Pushes the frame's `...`, and returns how many there are.
int scopes_push_varargs(lua_State *L, Ref frame);

// variables.c
void variables_list(lua_State *L, void *data);
void variables_set(lua_State *L, void *data);
// Pushes a short description of a value. It runs no script.
const char *variables_push_text(lua_State *L, int index);
// Pops a value, and describes it in a DAP object, with its text under `key`.
void variables_describe(lua_State *L, json_t *out, const char *key);

// evaluate.c
void evaluate_request(lua_State *L, void *data);
// Pushes the expression's values as the frame sees them, and returns how many. A frame with no
// thread stands for the top level of the main file.
int evaluate_expression(lua_State *L, Ref frame, Bytes text);
