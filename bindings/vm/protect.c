#include "vm/protect.h"

#include "render/checkpoint.h"
#include "ui/ui.h"
#include "vm/trace.h"
#include "vm/vm.h"

// Pushes the message and the traceback, and frees the failure whether or not Lua raises.
static void push_failure(lua_State *L, Failure *failure) {
    Buffer both = {0};
    buffer_sized(&both, buffer_bytes(&failure->message));
    buffer_sized(&both, buffer_bytes(&failure->traceback));
    failure_free(failure);
    api_push_buffer(L, &both);
    Reader reader = reader_of(api_bytes(L, lua_gettop(L)));
    api_push_bytes(L, reader_sized(&reader));
    api_push_bytes(L, reader_sized(&reader));
    lua_remove(L, -3);
}

// A job's VM has no pen, no windows and no tick to keep short.
static bool call_in_job(lua_State *L, int arguments) {
    if (lua_pcall(L, arguments, LUA_MULTRET, 0) == LUA_OK) return true;
    if (!lua_isstring(L, -1)) {
        vm_describe(L, -1);
        lua_remove(L, -2);
    }
    lua_pushliteral(L, "");
    return false;
}

bool protect_call(lua_State *L, int arguments, int64_t steps, double seconds) {
    Vm *vm = vm_of(L);
    const Host *host = api_host(L);
    luaL_checkstack(L, 4, NULL);
    if (vm->desc.modules) return call_in_job(L, arguments);
    int handler = lua_gettop(L) - arguments;
    lua_pushcfunction(L, trace_error_handler);
    lua_insert(L, handler);

    Failure failure = {0}, *outer_failure = vm->failure;
    Budget budget = {steps, seconds > 0 ? seconds : host->config.tick_seconds / 2};
    RenderCheckpoint pen = render_checkpoint(host->render);
    Ui *ui = vm->phase == PHASE_SIMULATE ? api_sim(L)->ui : NULL;
    UiCheckpoint widgets = ui ? ui_checkpoint(ui) : (UiCheckpoint){0};
    int writer = lua_setwriter(L, LUA_WRITER_ASIDE);
    lua_setwriter(L, writer);
    vm->failure = &failure;
    budget_begin(L, &budget);
    int status = lua_pcall(L, arguments, LUA_MULTRET, handler);
    budget_end(L, &budget);
    vm->failure = outer_failure;
    lua_setwriter(L, writer);
    render_unwind(host->render, pen);
    vm_explain(vm, status, &failure);
    bool ok = status == LUA_OK;
    Error open;
    if (ui && !ui_unwind(ui, &widgets, !ok, &open) && ok)
        ok = failure_set(&failure, "ghost.ui: %s", open.message);

    bool is_stopped = status != LUA_OK && vm->monitor->watchdog.expired; // By a limit further out.
    if (ok || is_stopped) failure_free(&failure);
    if (is_stopped) lua_error(L);
    lua_remove(L, handler);
    if (ok) return true;
    lua_settop(L, handler - 1);
    push_failure(L, &failure);
    return false;
}
