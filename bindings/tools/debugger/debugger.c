// The debugger's life: its place in the run, and clients that come and go.
#include "tools/debugger/session.h"

#include "core/plain.h"
#include "pak/pak.h"
#include "platform/clock.h"
#include "script/script.h"

#define LOOK_SECONDS 0.02
enum { MOST_REQUESTS_AT_ONCE = 100 };

static bool is_attached(const Debugger *debugger) { return debugger->client.wire.socket != NULL; }

static void observe(Debugger *debugger) {
    if (!debugger->vm) return;
    debugger->vm->monitor->observer = is_attached(debugger) ? &control_observer : NULL;
    control_arm(debugger);
}

static void use_vm(Debugger *debugger, Vm *vm) {
    refs_clear(debugger);
    debugger->vm = vm;
    debugger->client.restarting = false;
    debugger->chain[0] = vm ? vm->L : NULL;
    debugger->chain_length = vm != NULL;
    observe(debugger);
}

static void detach(Debugger *debugger) {
    Client *client = &debugger->client;
    refs_clear(debugger);
    wire_close(&client->wire);
    breakpoints_free(client);
    ARRAY_EACH (char *, name, &client->sources) free(*name);
    ARRAY_FREE(&client->sources);
    ARRAY_FREE(&client->refs);
    buffer_free(&client->printed);
    buffer_free(&client->error);
    *client = (Client){0};
    observe(debugger);
}

static void admit_client(Debugger *debugger) {
    OsSocket *socket = os_socket_accept(debugger->listener);
    if (!socket) return;
    debugger->client =
        (Client){.wire.socket = socket, .line_base = 1, .column_base = 1, .on_uncaught = true};
    use_vm(debugger, debugger->vm);
}

static void send_output(Debugger *debugger, const char *category, Bytes text) {
    wire_send_event(&debugger->client.wire, "output",
                    json_pack("{ss so}", "category", category, "output", wire_bytes(text)));
}

void debugger_flush_printed(Debugger *debugger) {
    Buffer *printed = &debugger->client.printed;
    if (printed->size > 0) send_output(debugger, "stdout", buffer_bytes(printed));
    buffer_clear(printed);
}

void debugger_say(Debugger *debugger, const char *category, Bytes text) {
    debugger_flush_printed(debugger);
    Buffer line = {0};
    buffer_append(&line, text.data, text.size);
    buffer_append_text(&line, "\n");
    send_output(debugger, category, buffer_bytes(&line));
    buffer_free(&line);
}

// What follows a request that lets the game go on waits for that to happen.
void debugger_serve(Debugger *debugger) {
    Client *client = &debugger->client;
    debugger->next_look = os_seconds() + LOOK_SECONDS;
    debugger_flush_printed(debugger);
    bool was_stopped = client->stopped;
    for (int i = 0; i < MOST_REQUESTS_AT_ONCE && client->stopped == was_stopped; i++) {
        json_t *message = wire_receive(&client->wire);
        if (!message) break;
        requests_serve(debugger, message);
        json_decref(message);
    }
    if (client->wire.broken) detach(debugger);
}

// A second client waits its turn.
static void look(Debugger *debugger) {
    if (!is_attached(debugger)) admit_client(debugger);
    debugger_serve(debugger);
}

static void attend(void *context, Run *run) {
    Debugger *debugger = context;
    Client *client = &debugger->client;
    debugger->run = run;
    while (debugger->waiting && !run->over) {
        os_socket_wait(is_attached(debugger) ? client->wire.socket : debugger->listener,
                       LOOK_SECONDS);
        look(debugger);
        run_stand_still(run);
    }
    if (is_attached(debugger) || os_seconds() >= debugger->next_look) look(debugger);
    // The game is halted, or runs no Lua at present.
    if (client->pace == PACE_PAUSE && os_seconds() > client->pause_deadline)
        control_stop(debugger, "pause", json_object());
}

// The game's scripts are reached through these.

static void *create_script(Simulation *sim, Error *err) {
    Vm *vm = script_hooks.create(sim, err);
    use_vm((Debugger *)sim->host->desc.hooks, vm);
    return vm;
}

static Debugger *debugger_of_script(void *script) { return debugger_of(((Vm *)script)->L); }

static void destroy_script(void *script) {
    use_vm(debugger_of_script(script), NULL);
    script_hooks.destroy(script);
}

static void restored_script(void *script) { control_after_restore(debugger_of_script(script)); }

static bool call_script(void *script, ScriptCall call, Failure *failure) {
    Debugger *debugger = debugger_of_script(script);
    if (is_attached(debugger)) {
        if (debugger->client.files_revision != paks_revision(debugger->run->sim->host->paks))
            breakpoints_refresh(debugger);
        control_begin_call(debugger);
    }
    debugger->playing = true;
    bool ok = script_hooks.call(script, call, failure);
    debugger->playing = false;
    if (!ok && is_attached(debugger))
        debugger_say(debugger, "stderr", buffer_bytes(&failure->message));
    return ok;
}

static bool reload_script(void *script, const char *const *names, size_t count,
                          ChangeReport *report, Failure *failure) {
    Debugger *debugger = debugger_of_script(script);
    if (is_attached(debugger)) {
        refs_clear(debugger);
        breakpoints_refresh(debugger);
        control_begin_call(debugger);
    }
    debugger->playing = true;
    bool ok = script_hooks.reload(script, names, count, report, failure);
    debugger->playing = false;
    return ok;
}

Debugger *debugger_create(RunDesc *desc, int port, bool wait, Error *err) {
    OsSocket *listener = os_socket_listen(port, err);
    if (!listener) return NULL;
    Debugger *debugger = calloc(1, sizeof *debugger);
    if (!debugger) {
        os_socket_close(listener);
        return NULL_OUT_OF_MEMORY(err);
    }
    debugger->hooks = script_hooks;
    debugger->hooks.create = create_script;
    debugger->hooks.destroy = destroy_script;
    debugger->hooks.restored = restored_script;
    debugger->hooks.call = call_script;
    debugger->hooks.reload = reload_script;
    debugger->listener = listener;
    debugger->waiting = wait;
    desc->game.hooks = &debugger->hooks;
    desc->guest = (RunGuest){attend, debugger};
    plain_printf(stderr, "ghost: %s for a debugger on 127.0.0.1:%d\n",
                 wait ? "waiting" : "listening", os_socket_port(listener));
    return debugger;
}

void debugger_destroy(Debugger *debugger, int exit_status) {
    if (!debugger) return;
    Wire *wire = &debugger->client.wire;
    debugger->run = NULL;
    debugger_flush_printed(debugger);
    wire_send_event(wire, "exited", json_pack("{si}", "exitCode", exit_status));
    wire_send_event(wire, "terminated", NULL);
    // A client takes its leave with one more request, and complains if nobody answers it.
    for (double end = os_seconds() + 1; is_attached(debugger) && os_seconds() < end;) {
        os_socket_wait(wire->socket, LOOK_SECONDS);
        debugger_serve(debugger);
    }
    detach(debugger);
    os_socket_close(debugger->listener);
    free(debugger);
}
