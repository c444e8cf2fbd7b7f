// The requests that a client may make, and those of them that steer the run.
#include "tools/debugger/session.h"

#include "core/text.h"
#include "platform/clock.h"

#define PAUSE_SECONDS 0.25 // How long a pause waits for a line of Lua to stop at.

static bool is_true(const Request *request, const char *key, bool fallback) {
    const json_t *value = json_object_get(request->arguments, key);
    return json_is_boolean(value) ? json_is_true(value) : fallback;
}

static bool initialize(Request *request) {
    static const char *const abilities[] = {
        "supportsConfigurationDoneRequest",  "supportsConditionalBreakpoints",
        "supportsHitConditionalBreakpoints", "supportsLogPoints",
        "supportsEvaluateForHovers",         "supportsSetVariable",
        "supportsExceptionInfoRequest",      "supportsRestartRequest",
        "supportsTerminateRequest",          "supportTerminateDebuggee"};
    Client *client = &request->debugger->client;
    client->line_base = is_true(request, "linesStartAt1", true);
    client->column_base = is_true(request, "columnsStartAt1", true);
    for (size_t i = 0; i < COUNT_OF(abilities); i++)
        json_object_set_new(request->body, abilities[i], json_true());
    json_object_set_new(request->body, "exceptionBreakpointFilters",
                        json_pack("[{ss ss sb} {ss ss sb}]", "filter", "uncaught", "label",
                                  "Errors that halt the game", "default", true, "filter",
                                  "coroutine", "label", "Errors that end a coroutine", "default",
                                  true));
    return true;
}

static bool restart(Request *request) {
    Debugger *debugger = request->debugger;
    Run *run = debugger->run;
    if (!run->recorder) return error_set(&request->err, "a replay cannot be restarted");
    if (!debugger->vm) return true; // It has yet to start.
    simulation_request_restart(run->sim);
    debugger->client.restarting = true;
    control_resume(debugger, PACE_RUN);
    return true;
}

static bool attach(Request *request) {
    if (is_true(request, "stopOnEntry", false)) request->debugger->client.pace = PACE_STEP_IN;
    return true;
}

// A launch sees the game from its first line, so one that is under way starts again.
static bool start_afresh(Request *request) {
    Debugger *debugger = request->debugger;
    Pace pace = debugger->client.pace;
    if (debugger->run->recorder) restart(request);
    debugger->client.pace = pace;
    return true;
}

static bool launch(Request *request) {
    Client *client = &request->debugger->client;
    client->launching = true;
    return attach(request) && (!client->configured || start_afresh(request));
}

static bool finish_configuration(Request *request) {
    Client *client = &request->debugger->client;
    client->configured = true;
    request->debugger->waiting = false;
    return !client->launching || start_afresh(request);
}

static bool terminate(Request *request) {
    request->debugger->client.leaving = true;
    if (request->debugger->run) run_end(request->debugger->run);
    return true;
}

static bool disconnect(Request *request) {
    Debugger *debugger = request->debugger;
    debugger->waiting = false;
    bool ends = is_true(request, "terminateDebuggee", debugger->client.launching);
    return !ends || is_true(request, "restart", false) || terminate(request);
}

static bool set_error_filters(Request *request) {
    Client *client = &request->debugger->client;
    client->on_uncaught = client->on_coroutine_error = false;
    const json_t *filters = json_object_get(request->arguments, "filters");
    for (size_t i = 0; i < json_array_size(filters); i++) {
        const char *name = json_string_value(json_array_get(filters, i));
        client->on_uncaught |= name && strcmp(name, "uncaught") == 0;
        client->on_coroutine_error |= name && strcmp(name, "coroutine") == 0;
    }
    return true;
}

static bool describe_error(Request *request) {
    const Buffer *error = &request->debugger->client.error;
    if (error->size == 0) return error_set(&request->err, "the game has not stopped for an error");
    json_object_set_new(request->body, "exceptionId", json_string("error"));
    json_object_set_new(request->body, "breakMode", json_string("unhandled"));
    json_object_set_new(request->body, "description", wire_bytes(buffer_bytes(error)));
    return true;
}

static bool pause_game(Request *request) {
    Client *client = &request->debugger->client;
    if (client->stopped) return true;
    client->pace = PACE_PAUSE;
    client->pause_deadline = os_seconds() + PAUSE_SECONDS;
    return true;
}

static bool go_on(Request *request) {
    json_object_set_new(request->body, "allThreadsContinued", json_true());
    control_resume(request->debugger, PACE_RUN);
    return true;
}

static bool step(Request *request, Pace pace) {
    control_resume(request->debugger, pace);
    return true;
}

static bool step_in(Request *request) { return step(request, PACE_STEP_IN); }
static bool step_over(Request *request) { return step(request, PACE_STEP_OVER); }
static bool step_out(Request *request) { return step(request, PACE_STEP_OUT); }

// A client waits for this list, so it has the game's own thread whatever else happens.
static bool list_threads(Request *request) {
    json_array_append_new(member_new_list(request->body, "threads"),
                          json_pack("{si ss}", "id", GAME_THREAD, "name", "game"));
    if (request->debugger->client.stopped)
        control_inspect(request->debugger, stacks_list_threads, request, &request->err);
    return true;
}

typedef struct {
    const char *command;
    bool (*serve)(Request *request);
    VmEntry inspect; // In its place, for one that looks into Lua.
    bool needs_stop;
} Handler;

static const Handler handlers[] = {
    {"initialize", initialize},
    {"launch", launch},
    {"attach", attach},
    {"configurationDone", finish_configuration},
    {"restart", restart},
    {"terminate", terminate},
    {"disconnect", disconnect},
    {"setBreakpoints", breakpoints_set},
    {"setExceptionBreakpoints", set_error_filters},
    {"exceptionInfo", describe_error, .needs_stop = true},
    {"source", sources_send},
    {"threads", list_threads},
    {"pause", pause_game},
    {"continue", go_on},
    {"stepIn", step_in, .needs_stop = true},
    {"next", step_over, .needs_stop = true},
    {"stepOut", step_out, .needs_stop = true},
    {"stackTrace", NULL, stacks_trace, .needs_stop = true},
    {"scopes", NULL, scopes_list, .needs_stop = true},
    {"variables", NULL, variables_list},
    {"setVariable", NULL, variables_set},
    {"evaluate", NULL, evaluate_request},
};

static bool dispatch(Request *request, const char *command) {
    Debugger *debugger = request->debugger;
    const Handler *handler = handlers, *end = handlers + COUNT_OF(handlers);
    while (handler < end && strcmp(handler->command, command) != 0) handler++;
    if (handler == end) return error_set(&request->err, "Ghost has no request '%s'", command);
    if (!debugger->run && handler->serve != disconnect && handler->serve != terminate)
        return error_set(&request->err, "the game has ended");
    if (handler->needs_stop && !debugger->client.stopped)
        return error_set(&request->err, "the game is not stopped");
    if (handler->serve) return handler->serve(request);
    return control_inspect(debugger, handler->inspect, request, &request->err);
}

void requests_serve(Debugger *debugger, json_t *message) {
    const char *type = member_text(message, "type"), *command = member_text(message, "command");
    if (!type || strcmp(type, "request") != 0) return;
    if (!command) command = "";
    Client *client = &debugger->client;
    Request request = {debugger, json_object_get(message, "arguments"), json_object()};
    bool was_stopped = client->stopped, ok = dispatch(&request, command);
    if (!ok) json_object_clear(request.body);
    debugger_flush_printed(debugger);
    wire_send(&client->wire,
              json_pack("{ss sI ss sb so* so*}", "type", "response", "request_seq",
                        json_integer_value(json_object_get(message, "seq")), "command", command,
                        "success", ok, "message", ok ? NULL : wire_text(request.err.message),
                        "body", request.body));
    if (strcmp(command, "initialize") == 0) wire_send_event(&client->wire, "initialized", NULL);
    if (strcmp(command, "disconnect") == 0) client->wire.broken = true;
    if (was_stopped && !client->stopped && client->restarting)
        wire_send_event(&client->wire, "continued",
                        json_pack("{si sb}", "threadId", GAME_THREAD, "allThreadsContinued", true));
    control_arm(debugger);
}
