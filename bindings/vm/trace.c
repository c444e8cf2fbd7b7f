#include "vm/trace.h"

#include "core/text.h"
#include "vm/show.h"
#include "vm/vm.h"

enum { INNER_CALLS = 12, OUTER_CALLS = 8, MOST_LOCALS = 24 };

static const char wrapped_error_key;

static bool is_games(const lua_Debug *call) {
    return call->currentline > 0 && !text_starts_with(call->source, "=ghost/");
}

// Finds the innermost call that is in the game's own code.
static bool find_games_call(lua_State *thread, int level, lua_Debug *call) {
    for (int deepest = level + 50; level < deepest && lua_getstack(thread, level, call); level++) {
        lua_getinfo(thread, "Sl", call);
        if (is_games(call)) return true;
    }
    return false;
}

static const char *file_of(const lua_Debug *call) {
    return call->source[0] == '@' ? call->source + 1 : call->short_src;
}

void trace_push_position(lua_State *L, int level) {
    lua_Debug call;
    if (find_games_call(L, level, &call))
        lua_pushfstring(L, "%s:%d: ", file_of(&call), call.currentline);
    else
        lua_pushliteral(L, "");
}

// Each probe walks the stack, so it bisects.
int trace_stack_depth(lua_State *thread) {
    lua_Debug call;
    int low = 0, high = 1;
    while (lua_getstack(thread, high, &call)) high *= 2;
    while (low < high) {
        int middle = (low + high) / 2;
        if (lua_getstack(thread, middle, &call))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void append_call(Buffer *out, const lua_Debug *call) {
    bool is_c = strcmp(call->what, "C") == 0;
    if (is_c && !call->name) return; // The host's own.
    if (is_c)
        buffer_append_text(out, "[C]");
    else
        buffer_printf(out, "%s:%d", file_of(call), call->currentline);
    if (call->name)
        buffer_printf(out, ": in %s '%s'\n", is_c ? "function" : call->namewhat, call->name);
    else if (strcmp(call->what, "main") == 0)
        buffer_append_text(out, ": in the file's top level\n");
    else
        buffer_printf(out, ": in function <%s:%d>\n", file_of(call), call->linedefined);
}

static void append_traceback(Buffer *out, lua_State *thread, int first) {
    int depth = trace_stack_depth(thread);
    lua_Debug call;
    for (int level = first; lua_getstack(thread, level, &call); level++) {
        int skipped = depth - OUTER_CALLS - level;
        if (level == first + INNER_CALLS && skipped > 1) {
            buffer_printf(out, "... %d more calls ...\n", skipped);
            level += skipped - 1;
            continue;
        }
        lua_getinfo(thread, "Sln", &call);
        append_call(out, &call);
    }
}

// Pops a value, and appends it with the first fields of a table.
static void append_value(lua_State *L, Buffer *out) {
    buffer_append_text(out, lua_istable(L, -1) ? show_value(L, -1, 0) : vm_describe(L, -1));
    lua_pop(L, 2);
}

// Pops a variable's value, and appends its line unless it is one of Lua's own.
static int append_variable(lua_State *L, const char *name, Buffer *out) {
    if (name[0] == '(' || strcmp(name, "_ENV") == 0 || lua_isfunction(L, -1)) {
        lua_pop(L, 1);
        return 0;
    }
    buffer_printf(out, "%s = ", name);
    append_value(L, out);
    buffer_append_text(out, "\n");
    return 1;
}

static void append_locals(lua_State *L, lua_State *thread, lua_Debug *call, Buffer *out) {
    if (!lua_checkstack(L, LUA_MINSTACK) || !lua_checkstack(thread, 2)) return;
    int shown = 0;
    const char *name;
    for (int i = 1; shown < MOST_LOCALS && (name = lua_getlocal(thread, call, i)); i++) {
        lua_xmove(thread, L, 1);
        shown += append_variable(L, name, out);
    }
    lua_getinfo(thread, "f", call);
    lua_xmove(thread, L, 1);
    for (int i = 1; shown < MOST_LOCALS && (name = lua_getupvalue(L, -1, i)); i++)
        shown += append_variable(L, name, out);
    lua_pop(L, 1);
}

static int call_tostring(lua_State *L) {
    vm_tostring(L, 1, NULL);
    return 1;
}

// The error's text. Its __tostring is a script, and may fail too.
static void append_error(lua_State *L, Buffer *out) {
    int error = lua_gettop(L);
    if (lua_type(L, error) == LUA_TSTRING) {
        buffer_append_text(out, lua_tostring(L, error));
        return;
    }
    bool printable = luaL_getmetafield(L, error, "__tostring") != LUA_TNIL;
    lua_pushcfunction(L, call_tostring);
    lua_pushvalue(L, error);
    if (printable && !vm_of(L)->monitor->watchdog.expired && lua_pcall(L, 1, 1, 0) == LUA_OK) {
        buffer_append_text(out, lua_tostring(L, -1));
    } else {
        lua_pushvalue(L, error);
        append_value(L, out);
    }
    lua_settop(L, error);
}

// Reads the "file.lua:line:" that a message starts with.
static bool position_in(const char *message, Bytes *file, int *line) {
    const char *end = strstr(message, ".lua:");
    if (!end || memchr(message, ':', (size_t)(end - message))) return false;
    int64_t number;
    Bytes digits = {(const uint8_t *)end + 5, strspn(end + 5, "0123456789")};
    if (!text_to_integer(digits, &number) || number > INT32_MAX) return false;
    *file = (Bytes){(const uint8_t *)message, (size_t)(end + 4 - message)};
    *line = (int)number;
    return true;
}

static void locate(Failure *failure, const lua_Debug *call) {
    Bytes file;
    const char *message = buffer_text(&failure->message);
    // Lua shortens a long path in a message to "...end".
    if (position_in(message, &file, &failure->line) && !text_starts_with(message, "...") &&
        !text_starts_with(message, "ghost/")) {
        buffer_append(&failure->file, file.data, file.size);
    } else if (call) {
        buffer_append_text(&failure->file, file_of(call));
        failure->line = call->currentline;
        Buffer placed = {0};
        buffer_printf(&placed, "%s:%d: %s", file_of(call), call->currentline, message);
        buffer_assign(&failure->message, buffer_bytes(&placed));
        failure->message.failed |= placed.failed;
        buffer_free(&placed);
    }
}

void trace_capture(lua_State *L, lua_State *thread, int level, Failure *failure) {
    failure_free(failure);
    append_error(L, &failure->message);
    lua_Debug call;
    bool in_game = find_games_call(thread, level, &call);
    locate(failure, in_game ? &call : NULL);
    append_traceback(&failure->traceback, thread, level);
    if (in_game) append_locals(L, thread, &call, &failure->locals);
}

void trace_keep_wrapped(lua_State *L, lua_State *coroutine) {
    trace_capture(L, coroutine, 0, &vm_of(L)->in_wrapped);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &wrapped_error_key);
}

int trace_error_handler(lua_State *L) {
    Vm *vm = vm_of(L);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &wrapped_error_key);
    bool from_wrapped = lua_rawequal(L, 1, -1) && vm->in_wrapped.message.size > 0;
    lua_settop(L, 1);
    const Watchdog *watchdog = &vm->monitor->watchdog;
    if (watchdog->stopped) {
        failure_copy(vm->failure, &watchdog->stop);
        failure_free(&vm->in_wrapped);
        if (watchdog->stopped != L) append_traceback(&vm->failure->traceback, L, 1);
    } else if (from_wrapped) {
        failure_copy(vm->failure, &vm->in_wrapped); // The caller's may outlive the VM's memory.
        failure_free(&vm->in_wrapped);
        append_traceback(&vm->failure->traceback, L, 1);
    } else {
        trace_capture(L, L, 1, vm->failure);
    }
    if (vm->monitor->observer)
        vm->monitor->observer->on_error(L, buffer_text(&vm->failure->message), false);
    return 1;
}
