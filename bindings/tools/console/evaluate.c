// Running a console line, and the table of all that the host may ask of Lua for debugging.
#include "core/text.h"
#include "tools/console/values.h"

typedef struct {
    Picked picked;
    Bytes text;
    Buffer *out;
    bool unfinished;
} ConsoleLine;

bool probe_enter(void *script, VmEntry entry, void *data) {
    Failure failure = {0};
    bool ok = vm_enter(script, PHASE_ASIDE, entry, data, &failure);
    failure_free(&failure);
    return ok;
}

// Pushes the line as an expression if it is one, or else as statements, or else why not.
static bool compile(lua_State *L, Bytes text) {
    lua_pushliteral(L, "return ");
    lua_pushlstring(L, (const char *)text.data, text.size);
    lua_concat(L, 2);
    size_t size;
    const char *expression = lua_tolstring(L, -1, &size);
    return luaL_loadbufferx(L, expression, size, "=console", "t") == LUA_OK ||
           luaL_loadbufferx(L, (const char *)text.data, text.size, "=console", "t") == LUA_OK;
}

static void check_end(lua_State *L, void *data) {
    static const char mark[] = "<eof>";
    ConsoleLine *line = data;
    if (compile(L, line->text)) return;
    // As a statement, `1 +` is wrong at once; as an expression it is unfinished.
    for (int i = -2; i < 0; i++) {
        size_t size = lua_rawlen(L, i);
        line->unfinished |=
            size >= strlen(mark) && strcmp(lua_tostring(L, i) + size - strlen(mark), mark) == 0;
    }
}

static bool is_unfinished(void *script, Bytes text) {
    ConsoleLine line = {.text = text};
    return probe_enter(script, check_end, &line) && line.unfinished;
}

static void run(lua_State *L, void *data) {
    const ConsoleLine *line = data;
    if (!compile(L, line->text)) lua_error(L);
    int first = lua_gettop(L);
    scope_push_environment(L, line->picked);
    lua_setupvalue(L, first, 1);
    lua_call(L, 0, LUA_MULTRET);
    for (int i = first, last = lua_gettop(L); i <= last; i++) {
        if (i > first) buffer_append_text(line->out, ", ");
        value_pretty_print(L, i, true, line->out);
    }
}

// A failure is given a place unless it names a script's file, which a line's own place does not.
static const char *without_repeated_place(const char *message) {
    const char *rest = strchr(message, ' ');
    bool repeats = rest && strncmp(message, rest + 1, (size_t)(rest + 1 - message)) == 0;
    return repeats && text_starts_with(message, "console:") ? rest + 1 : message;
}

static bool evaluate(void *script, Picked picked, Bytes text, Buffer *out) {
    Failure failure = {0};
    size_t start = out->size;
    bool ok = vm_enter(script, PHASE_SIMULATE, run, &(ConsoleLine){picked, text, out}, &failure);
    if (!ok) {
        buffer_truncate(out, start);
        buffer_append_text(out, without_repeated_place(buffer_text(&failure.message)));
    }
    failure_free(&failure);
    return ok;
}

static size_t memory(const void *script, size_t *limit) {
    const Vm *vm = script;
    *limit = vm->heap.limit;
    return vm->heap.used;
}

const ScriptProbe script_probe = {probe_browse,  probe_complete, probe_peek,
                                  is_unfinished, memory,         evaluate};
