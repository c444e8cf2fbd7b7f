// Breakpoints. They are kept by file name and line, so they outlast reloads and restarts.
#include "tools/debugger/session.h"

#include "core/text.h"
#include "pak/pak.h"

enum { MOST_FILES = 4096, MOST_IN_FILE = 1024 };

static void marked_free(Marked *marked) {
    json_decref(marked->request);
    free(marked->name);
    ARRAY_FREE(&marked->breakpoints);
}

void breakpoints_free(Client *client) {
    ARRAY_EACH (Marked, marked, &client->marked) marked_free(marked);
    ARRAY_FREE(&client->marked);
}

// Placing

typedef ARRAY(int) LineNumbers;

// Arguments: the list to fill, and a chunk.
static int list_lines(lua_State *L) {
    LineNumbers *lines = lua_touserdata(L, 1);
    for (int i = 0, count = lua_tagchunk(L, 0, NULL); i < count; i++, lua_settop(L, 2)) {
        lua_Debug about;
        lua_pushinner(L, i);
        lua_getinfo(L, ">L", &about);
        for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
            if (!ARRAY_PUSH(lines, (int)lua_tointeger(L, -2))) lua_error(L);
    }
    return 0;
}

// The lines of a script that have code. It is compiled in a state of its own.
static bool find_lines(const Debugger *debugger, const char *name, LineNumbers *lines, Error *err) {
    Buffer text = {0};
    lua_State *L = luaL_newstate();
    bool ok = L ? sources_read(debugger, name, &text, err) : error_out_of_memory(err);
    if (ok) {
        lua_pushcfunction(L, list_lines);
        lua_pushlightuserdata(L, lines);
    }
    if (ok && luaL_loadbufferx(L, buffer_text(&text), text.size, "=line", "t") != LUA_OK)
        ok = error_set(err, "%s", lua_tostring(L, -1));
    if (ok && lua_pcall(L, 2, 0, 0) != LUA_OK) ok = error_out_of_memory(err);
    if (L) lua_close(L);
    buffer_free(&text);
    return ok;
}

static int first_line_from(const LineNumbers *lines, int asked) {
    int first = 0;
    ARRAY_EACH (const int, line, lines)
        if (*line >= asked && (first == 0 || *line < first)) first = *line;
    return first;
}

static json_t *describe(const Client *client, const Breakpoint *breakpoint, const char *problem) {
    int line = breakpoint->line ? breakpoint->line : breakpoint->asked_line;
    if (!breakpoint->every)
        problem = "a hit count is a number, which may follow >, >=, ==, <=, < or %";
    return json_pack("{si sb si so*}", "id", breakpoint->id, "verified", breakpoint->line != 0,
                     "line", line - 1 + client->line_base, "message",
                     breakpoint->line ? NULL : wire_text(problem));
}

// Describes each breakpoint in `all`, or with NULL sends an event for each that moved. While a file
// does not compile its old code plays on, so its breakpoints stay where they are.
static void place(Debugger *debugger, Marked *marked, json_t *all) {
    Client *client = &debugger->client;
    Error problem = {"no code stands at or after this line"};
    LineNumbers lines = {0};
    if (!marked->name)
        marked->name = sources_name(debugger, json_object_get(marked->request, "source"));
    bool known = marked->name ? find_lines(debugger, marked->name, &lines, &problem)
                              : error_set(&problem, "this is none of the game's files");
    ARRAY_EACH (Breakpoint, breakpoint, &marked->breakpoints) {
        int before = breakpoint->line;
        if (known && breakpoint->every)
            breakpoint->line = first_line_from(&lines, breakpoint->asked_line);
        if (all)
            json_array_append_new(all, describe(client, breakpoint, problem.message));
        else if (breakpoint->line != before)
            wire_send_event(&client->wire, "breakpoint",
                            json_pack("{ss so}", "reason", "changed", "breakpoint",
                                      describe(client, breakpoint, problem.message)));
    }
    ARRAY_FREE(&lines);
}

static void rebuild_filter(Client *client) {
    memset(client->maybe_marked, 0, sizeof client->maybe_marked);
    client->has_breakpoints = false;
    ARRAY_EACH (const Marked, marked, &client->marked)
        ARRAY_EACH (const Breakpoint, breakpoint, &marked->breakpoints) {
            // One in a file that is mounted and run within one call has had no chance to be placed.
            int line = marked->name ? breakpoint->line : breakpoint->asked_line;
            client->maybe_marked[line % LINE_FILTER_SIZE] = client->has_breakpoints = true;
        }
}

void breakpoints_refresh(Debugger *debugger) {
    Client *client = &debugger->client;
    client->files_revision = paks_revision(debugger->run->sim->host->paks);
    ARRAY_EACH (Marked, marked, &client->marked) place(debugger, marked, NULL);
    rebuild_filter(client);
}

// Setting

static const char *text_or_null(const json_t *object, const char *key) {
    const char *text = member_text(object, key);
    return text && *text ? text : NULL;
}

// A number alone means "from that hit on".
static void read_hit_count(Breakpoint *breakpoint, const char *text) {
    static const char *const signs[] = {"", ">=", ">", "==", "=", "<=", "<", "%", NULL};
    char sign[4] = "";
    text += strspn(text, " ");
    size_t length = strspn(text, "<=>%");
    memcpy(sign, text, MIN(length, sizeof sign - 1));
    Bytes rest = text_bytes(text + length), word;
    int64_t n;
    if (text_index(signs, sign) < 0 || !text_next_word(&rest, &word) ||
        !text_to_integer(word, &n) || n < 0 || n > INT32_MAX || text_next_word(&rest, &word))
        return;
    bool strict = !sign[1];
    breakpoint->first_hit = *sign == '<' ? 0 : n + (*sign == '>' && strict);
    breakpoint->last_hit = *sign == '<' ? n - strict : *sign == '=' ? n : INT64_MAX;
    breakpoint->every = *sign == '%' ? n : 1;
}

static bool read_breakpoints(Client *client, Marked *marked, Error *err) {
    const json_t *list = json_object_get(marked->request, "breakpoints");
    if (json_array_size(list) > MOST_IN_FILE)
        return error_set(err, "a file may have %d breakpoints", MOST_IN_FILE);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *given = json_array_get(list, i);
        Breakpoint breakpoint = {.id = ++client->last_breakpoint_id,
                                 .asked_line = member_count(given, "line") + 1 - client->line_base,
                                 .condition = text_or_null(given, "condition"),
                                 .message = text_or_null(given, "logMessage")};
        const char *hits = text_or_null(given, "hitCondition");
        read_hit_count(&breakpoint, hits ? hits : "0");
        if (!ARRAY_PUSH(&marked->breakpoints, breakpoint)) return error_out_of_memory(err);
    }
    return true;
}

static bool is_same_file(const Marked *a, const Marked *b) {
    if (a->name && b->name) return strcmp(a->name, b->name) == 0;
    return json_equal(json_object_get(json_object_get(a->request, "source"), "path"),
                      json_object_get(json_object_get(b->request, "source"), "path"));
}

static bool keep(Client *client, const Marked *marked, Error *err) {
    ARRAY_EACH (Marked, old, &client->marked) {
        if (!is_same_file(old, marked)) continue;
        marked_free(old);
        *old = *marked;
        return true;
    }
    if (client->marked.count == MOST_FILES)
        return error_set(err, "%d files may have breakpoints", MOST_FILES);
    return ARRAY_PUSH(&client->marked, *marked) || error_out_of_memory(err);
}

bool breakpoints_set(Request *request) {
    Client *client = &request->debugger->client;
    if (!json_is_object(json_object_get(request->arguments, "source")))
        return error_set(&request->err, "the request names no source");
    Marked marked = {json_incref(request->arguments)};
    bool ok = read_breakpoints(client, &marked, &request->err);
    if (ok) place(request->debugger, &marked, member_new_list(request->body, "breakpoints"));
    ok = ok && keep(client, &marked, &request->err);
    if (!ok) marked_free(&marked);
    rebuild_filter(client);
    return ok;
}

// Hitting

typedef struct {
    Breakpoint *breakpoint;
    Ref frame;
    bool stops;
} Hit;

// Each {expression} stands for its value.
static void say_message(lua_State *L, Ref frame, const char *rest) {
    lua_pushliteral(L, "");
    int line = lua_gettop(L);
    for (const char *open, *close; (open = strchr(rest, '{')) && (close = strchr(open, '}'));) {
        lua_pushlstring(L, rest, (size_t)(open - rest));
        evaluate_expression(L, frame,
                            (Bytes){(const uint8_t *)open + 1, (size_t)(close - open - 1)});
        lua_settop(L, line + 2);
        if (lua_type(L, -1) != LUA_TSTRING) {
            variables_push_text(L, -1);
            lua_remove(L, -2);
        }
        lua_concat(L, 3);
        rest = close + 1;
    }
    lua_pushstring(L, rest);
    lua_concat(L, 2);
    debugger_say(debugger_of(L), "console", api_bytes(L, -1));
}

static void judge(lua_State *L, void *data) {
    Hit *hit = data;
    Breakpoint *breakpoint = hit->breakpoint;
    if (breakpoint->condition) {
        evaluate_expression(L, hit->frame, text_bytes(breakpoint->condition));
        if (!lua_toboolean(L, 1)) return;
    }
    int64_t hits = ++breakpoint->hits;
    if (hits < breakpoint->first_hit || hits > breakpoint->last_hit || hits % breakpoint->every)
        return;
    if (breakpoint->message) say_message(L, hit->frame, breakpoint->message);
    hit->stops = !breakpoint->message;
}

// One whose condition fails stops the game, or the mistake would pass for a line never reached.
static bool stops(Debugger *debugger, lua_State *thread, Breakpoint *breakpoint) {
    Error err;
    Hit hit = {breakpoint, {REF_FRAME, thread, 0}};
    bool ok = control_inspect(debugger, judge, &hit, &err);
    refs_clear(debugger);
    if (ok) return hit.stops;
    error_prefix(&err, "the breakpoint at line %d", breakpoint->line);
    debugger_say(debugger, "stderr", text_bytes(err.message));
    return !breakpoint->message;
}

int breakpoints_hit(Debugger *debugger, lua_State *thread, const char *name, int line) {
    Client *client = &debugger->client;
    if (client->files_revision != paks_revision(debugger->run->sim->host->paks))
        breakpoints_refresh(debugger);
    ARRAY_EACH (Marked, marked, &client->marked) {
        if (!marked->name || strcmp(marked->name, name) != 0) continue;
        ARRAY_EACH (Breakpoint, breakpoint, &marked->breakpoints)
            if (breakpoint->line == line && stops(debugger, thread, breakpoint))
                return breakpoint->id;
    }
    return 0;
}
