// Stopping and going on: the hook, steps, errors, and the desk on which requests look into Lua.
#include "tools/debugger/session.h"

#include "core/text.h"
#include "platform/clock.h"
#include "vm/trace.h"

#define WAIT_SECONDS 0.03
#define INSPECTION_SECONDS 1.0 // Of processor time, for one request.
enum { MOST_PRINTED = 1 << 16 };

static const char desk_key;

// The desk

static int make_desk(lua_State *L) {
    lua_newthread(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &desk_key);
    return 0;
}

// NULL if memory ran out.
static lua_State *desk_of(Vm *vm) {
    lua_State *L = vm->L;
    if (!lua_checkstack(L, 2)) return NULL;
    int top = lua_gettop(L);
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &desk_key) == LUA_TNIL) {
        Phase phase = vm_set_phase(vm, PHASE_ASIDE);
        lua_pushcfunction(L, make_desk);
        lua_pcall(L, 0, 0, 0);
        vm_set_phase(vm, phase);
        lua_rawgetp(L, LUA_REGISTRYINDEX, &desk_key);
    }
    lua_State *desk = lua_tothread(L, -1);
    lua_settop(L, top);
    return desk;
}

bool control_inspect(Debugger *debugger, VmEntry entry, void *data, Error *err) {
    Vm *vm = debugger->vm;
    if (!vm) return error_set(err, "the game has not started");
    lua_State *desk = desk_of(vm);
    if (!desk) return error_out_of_memory(err);
    Simulation *sim = vm->context.sim;
    Watchdog watchdog = watchdog_pause(&vm->monitor->watchdog);
    VmInterceptor interceptor = vm->interceptor;
    Rng random = vm->aside_random;
    lua_State *running = vm->monitor->hook.running;
    hook_follow(&vm->monitor->hook, desk);
    vm->monitor->watchdog.seconds = INSPECTION_SECONDS;
    vm_intercept(desk, NULL);
    // What it reads from outside is no part of the recording.
    Stepping stepping = inbox_set_stepping(sim->host->inbox, STEP_NONE);
    debugger->inspecting = true;

    Failure failure = {0};
    bool ok = vm_enter(vm, PHASE_ASIDE, entry, data, &failure) ||
              error_set(err, "%s", buffer_text(&failure.message));
    failure_free(&failure);

    debugger->inspecting = false;
    inbox_set_stepping(sim->host->inbox, stepping);
    vm->aside_random = random;
    vm_intercept(desk, interceptor);
    hook_follow(&vm->monitor->hook, running);
    watchdog_resume(&vm->monitor->watchdog, &watchdog);
    return ok;
}

// Stopping

void control_stop(Debugger *debugger, const char *reason, json_t *event) {
    Client *client = &debugger->client;
    Run *run = debugger->run;
    Vm *vm = debugger->vm;
    double start = os_seconds();
    Watchdog watchdog = vm ? watchdog_pause(&vm->monitor->watchdog) : (Watchdog){0};
    fflush(stdout);
    debugger_flush_printed(debugger);
    client->stopped = true;
    client->pace = PACE_RUN;
    json_object_set_new(event, "reason", json_string(reason));
    json_object_set_new(event, "threadId", json_integer(GAME_THREAD));
    json_object_set_new(event, "allThreadsStopped", json_true());
    wire_send_event(&client->wire, "stopped", event);
    while (client->stopped && !client->leaving) {
        os_socket_wait(client->wire.socket, WAIT_SECONDS);
        debugger_serve(debugger);
        if (!run_stand_still(run)) client->leaving = true;
    }
    client->stopped = false;
    refs_clear(debugger);
    if (vm) watchdog_resume(&vm->monitor->watchdog, &watchdog);
    profiler_excuse(run->sim->host->profiler, os_seconds() - start);
}

void control_resume(Debugger *debugger, Pace pace) {
    Client *client = &debugger->client;
    client->stopped = false;
    client->pace = pace;
    client->step_thread = NULL;
    if (pace == PACE_RUN || debugger->chain_length == 0) return;
    client->step_thread = debugger->chain[debugger->chain_length - 1];
    client->step_depth = trace_stack_depth(client->step_thread) - (pace == PACE_STEP_OUT);
}

// Not in code that runs only to be compared or thrown away: the old top level in a reload, ticks
// run again for a rewind, or the rest of a simulation that is about to restart.
static bool may_stop(const Debugger *debugger) {
    const Client *client = &debugger->client;
    const Simulation *sim = debugger->run->sim;
    return !debugger->inspecting && !client->leaving && !debugger->vm->muted &&
           !outbox_drops(sim, EFFECT_PRINT) && !client->restarting &&
           (client->configured || !client->launching);
}

static bool step_has_ended(const Client *client, lua_State *L) {
    lua_Debug deeper;
    if (client->pace != PACE_STEP_OVER && client->pace != PACE_STEP_OUT)
        return client->pace != PACE_RUN;
    return L == client->step_thread && !lua_getstack(L, client->step_depth, &deeper);
}

static void on_line(Debugger *debugger, lua_State *L, lua_Debug *call) {
    Client *client = &debugger->client;
    bool marked = client->maybe_marked[(unsigned)call->currentline % LINE_FILTER_SIZE];
    bool arrived = step_has_ended(client, L);
    if ((!marked && !arrived) || !may_stop(debugger)) return;
    lua_getinfo(L, "S", call);
    if (call->source[0] != '@') return; // Ghost's own Lua, or a string that was loaded.
    int id = marked ? breakpoints_hit(debugger, L, call->source + 1, call->currentline) : 0;
    if (id)
        control_stop(debugger, "breakpoint", json_pack("{s[i]}", "hitBreakpointIds", id));
    else if (arrived && client->pace == PACE_PAUSE)
        control_stop(debugger, "pause", json_object());
    else if (arrived)
        control_stop(debugger, client->step_thread ? "step" : "entry", json_object());
}

static void trace(lua_State *L, lua_Debug *call) {
    Debugger *debugger = debugger_of(L);
    if (debugger->inspecting || !debugger->vm) return;
    if (call->event == LUA_HOOKLINE)
        on_line(debugger, L, call);
    else if (os_seconds() >= debugger->next_look)
        debugger_serve(debugger);
}

void control_arm(Debugger *debugger) {
    const Client *client = &debugger->client;
    if (!debugger->vm) return;
    hook_trace(&debugger->vm->monitor->hook, client->wire.socket ? trace : NULL,
               client->has_breakpoints || client->pace != PACE_RUN);
}

// A step whose function has nowhere to return to ends at the next line that runs.
static void end_step_of(Client *client, const lua_State *thread) {
    if (client->step_thread == thread && client->pace > PACE_STEP_IN) client->pace = PACE_STEP_IN;
}

void control_begin_call(Debugger *debugger) {
    desk_of(debugger->vm); // Later there may be no room to make it.
    buffer_clear(&debugger->client.error);
    end_step_of(&debugger->client, debugger->vm->L);
    control_arm(debugger);
}

void control_after_restore(Debugger *debugger) {
    refs_clear(debugger);
    end_step_of(&debugger->client, debugger->client.step_thread);
}

// What the VM tells

// A step over a yield waits for its coroutine to be resumed.
static void on_switch(lua_State *running) {
    Debugger *debugger = debugger_of(running);
    if (debugger->inspecting) return;
    int length = debugger->chain_length;
    if (length >= 2 && debugger->chain[length - 2] == running) {
        lua_State *left = debugger->chain[--debugger->chain_length];
        lua_Debug call;
        bool ended = lua_status(left) > LUA_YIELD || !lua_getstack(left, 0, &call);
        if (ended || debugger->client.pace == PACE_STEP_OUT) end_step_of(&debugger->client, left);
    } else if (length < DEEPEST_RESUME) {
        debugger->chain[debugger->chain_length++] = running;
    }
    control_arm(debugger);
}

static void on_error(lua_State *thread, const char *message, bool in_coroutine) {
    Debugger *debugger = debugger_of(thread);
    Client *client = &debugger->client;
    bool wanted = in_coroutine ? client->on_coroutine_error : client->on_uncaught;
    if (!wanted || !debugger->playing || !may_stop(debugger)) return;
    // One that travels on out of its coroutine has been seen.
    if (client->error.size > 0 && strstr(message, buffer_text(&client->error))) return;
    buffer_assign(&client->error, text_bytes(message));
    control_stop(debugger, "exception", json_pack("{so}", "text", wire_text(message)));
    // An expression may have closed the coroutine, whose resumer still takes an error off it.
    if (in_coroutine && lua_gettop(thread) == 0) lua_pushnil(thread);
}

static void on_print(lua_State *L, Bytes text) {
    Debugger *debugger = debugger_of(L);
    buffer_append(&debugger->client.printed, text.data, text.size);
    if (debugger->client.printed.size > MOST_PRINTED) debugger_flush_printed(debugger);
}

const VmObserver control_observer = {on_switch, on_error, on_print};
