#include "devtools/devtools.h"

#include "audio/device.h"
#include "core/plain.h"
#include "core/text.h"
#include "devtools/timeline.h"
#include "input/devices.h"
#include "log/profiler.h"
#include "physics/query.h"
#include "platform/clock.h"
#include "sim/console_step.h"
#include "world/draw.h"
#include "world/query.h"

#define TERMINAL_PERIOD 0.01 // Seconds.
#define RUMBLE_SECONDS 0.5f

static void hear_print(void *context, Bytes text) {
    DevTools *tools = context;
    terminal_make_way(&tools->terminal, text);
    if (tools->inspector) console_say(&tools->console, SAID_PRINTED, text);
}

DevTools *devtools_create(Run *run) {
    Simulation *sim = run->sim;
    DevTools *tools = calloc(1, sizeof *tools);
    if (!tools) return NULL;
    tools->run = run;
    if (!sim->host->desc.headless) {
        tools->inspector = inspector_create(ui_ruler_of(sim->host->typesetter), &tools->console);
        tools->requests = events_create(NULL);
        tools->timeline = timeline_create(run);
        if (!tools->timeline || !tools->inspector || !tools->requests) {
            devtools_destroy(tools);
            return NULL;
        }
        sim->host->history = inspector_history(tools->inspector);
    }
    // A run that hurries to a set end is a script's, and leaves the keys to the shell.
    if (!sim->host->desc.fast || run->desc.ticks < 0) terminal_open(&tools->terminal);
    sim->host->on_print = hear_print;
    sim->host->print_context = tools;
    return tools;
}

void devtools_destroy(DevTools *tools) {
    if (!tools) return;
    Simulation *sim = tools->run->sim;
    sim->host->on_print = NULL;
    sim->host->history = NULL;
    terminal_close(&tools->terminal);
    inspector_destroy(tools->inspector);
    events_destroy(tools->requests);
    clip_cancel(&tools->clip);
    recording_free(&tools->redo.past);
    timeline_destroy(tools->timeline);
    console_free(&tools->console);
    free(tools);
}

bool devtools_is_online(const DevTools *tools) {
    return online_holds(tools->run->online) || tools->run->sim->origin.match.size > 0;
}

static Picked picked_of(const DevTools *tools) {
    return tools->inspector ? inspector_picked(tools->inspector) : (Picked){0};
}

static bool record_line(DevTools *tools, Bytes line, Buffer *out) {
    Run *run = tools->run;
    TickRecord record = {0};
    console_step_add(&record, picked_of(tools), line);
    bool ok = simulation_console(run->sim, &record, false, out);
    buffer_free(&record.bytes);
    recorder_edit(run->recorder, &run->sim->host->inbox->record);
    run_flush(run);
    return ok;
}

static bool answer(DevTools *tools, Bytes line, Buffer *out) {
    const Simulation *sim = tools->run->sim;
    Timeline *timeline = tools->timeline;
    if (!sim->script) {
        buffer_append_text(out, "the game could not be started, so there is no Lua to run this");
        return false;
    }
    bool is_online = devtools_is_online(tools);
    if (!is_online && (!timeline || !timeline->has_past)) return record_line(tools, line, out);
    // A line that ran in the past would throw away all that came after it, and one in a match
    // would run on this machine alone.
    if (sim->host->desc.probe->peek(sim->script, picked_of(tools), line, out)) return true;
    buffer_append_text(out, is_online ? "online, only names such as player.x can be read"
                                      : "while rewound, only names such as player.x can be read; "
                                        "F6 plays on from here");
    return false;
}

static void run_line(DevTools *tools, Bytes line, bool from_terminal) {
    Buffer out = {0};
    bool ok = answer(tools, line, &out);
    console_say(&tools->console, ok ? SAID_RESULT : SAID_ERROR, buffer_bytes(&out));
    if (out.size && from_terminal) {
        terminal_make_way(&tools->terminal, text_bytes("\n"));
        plain_printf(stdout, "%s\n", buffer_text(&out));
    }
    buffer_free(&out);
}

static void pick(DevTools *tools, Vec2 at, float reach) {
    Simulation *sim = tools->run->sim;
    if (!sim->script) return;
    Handle entity = world_pick(sim->world, sim->host->render, sim->host->typesetter, at),
           body = {0};
    if (handle_is_none(entity)) body = physics_pick(sim->physics, at, reach, QUERY_ALL);
    if (!handle_is_none(body)) entity = physics_owner(sim->physics, body);
    if (handle_is_none(entity) && handle_is_none(body))
        entity = world_nearest(sim->world, TAG_ANY, at, reach * 2, (Handle){0});
    Picked picked = {handle_is_none(body) ? PICKED_NOTHING : PICKED_BODY, body};
    if (world_alive(sim->world, entity)) picked = (Picked){PICKED_ENTITY, entity};
    inspector_pick(tools->inspector, picked);
}

static void carry_out(DevTools *tools, InspectorRequest request, const EventValue *values) {
    Simulation *sim = tools->run->sim;
    Timeline *timeline = tools->timeline;
    bool running = timeline->mode == TIMELINE_CLOSED;
    if (devtools_is_online(tools) && (request == REQUEST_TOGGLE_PAUSE || request == REQUEST_STEP))
        return;
    switch (request) {
    case REQUEST_CLOSE: devtools_set_open(tools, false); break;
    case REQUEST_TOGGLE_PAUSE: timeline_toggle_pause(timeline); break;
    case REQUEST_STEP: running ? timeline_open(timeline) : timeline_step(timeline); break;
    case REQUEST_RUN_LINE: run_line(tools, text_bytes(values[0].text), false); break;
    case REQUEST_PICK:
        pick(tools, (Vec2){(float)values[0].number, (float)values[1].number},
             (float)values[2].number);
        break;
    case REQUEST_PLAY_SOUND:
        audio_device_preview(sim->host->audio_device, sim->assets, values[0].handle);
        LOG(sim->host->log, LOG_DEBUG, "inspector", "playing %s",
            values[0].kind == EVENT_NIL ? "nothing" : assets_name(sim->assets, values[0].handle));
        break;
    case REQUEST_RUMBLE:
        input_devices_rumble(sim->host->input_devices, (int)values[0].integer,
                             (float)values[1].number, (float)values[2].number, RUMBLE_SECONDS);
        break;
    case REQUEST_SET_PROFILING: profiler_set_enabled(sim->host->profiler, values[0].flag); break;
    case REQUEST_RESET_PROFILER: profiler_reset(sim->host->profiler); break;
    case REQUEST_SET_LOG_LEVEL: log_set_level(sim->host->log, (LogLevel)values[0].integer); break;
    case REQUEST_SET_LOG_SWITCH:
        log_set_switch(sim->host->log, (LogSwitch)values[0].integer, values[1].flag);
        break;
    }
}

static void serve_terminal(DevTools *tools) {
    const Simulation *sim = tools->run->sim;
    if (!tools->terminal.open || os_seconds() < tools->polled_at + TERMINAL_PERIOD) return;
    tools->polled_at = os_seconds();
    // The log and an error's report write by themselves, so the prompt is shown again after them.
    uint64_t written = log_revision(sim->host->log) * 2 + sim->halted;
    if (tools->written != written) terminal_make_way(&tools->terminal, (Bytes){0});
    tools->written = written;
    Buffer line = {0};
    PromptTarget target = {sim->host->desc.probe, sim->script, picked_of(tools)};
    if (terminal_poll(&tools->terminal, &tools->console, &target, &line))
        run_line(tools, buffer_bytes(&line), true);
    buffer_free(&line);
}

void devtools_serve(DevTools *tools) {
    serve_terminal(tools);
    for (size_t i = 0; tools->requests && i < events_count(tools->requests); i++) {
        Event event = events_get(tools->requests, i);
        carry_out(tools, (InspectorRequest)event.values[0].integer, event.values + 1);
    }
    if (tools->requests) events_clear(tools->requests);
}
