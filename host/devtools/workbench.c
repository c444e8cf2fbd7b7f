#include "devtools/workbench.h"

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
    Workbench *bench = context;
    terminal_make_way(&bench->terminal, text);
    if (bench->inspector) console_say(&bench->console, SAID_PRINTED, text);
}

Workbench *workbench_create(Run *run) {
    Simulation *sim = run->sim;
    Workbench *bench = calloc(1, sizeof *bench);
    if (!bench) return NULL;
    bench->run = run;
    if (!sim->host->desc.headless) {
        bench->inspector = inspector_create(ui_ruler_of(sim->host->typesetter), &bench->console);
        bench->requests = events_create(NULL);
        if (!bench->inspector || !bench->requests) {
            workbench_destroy(bench);
            return NULL;
        }
        sim->host->journal = inspector_journal(bench->inspector);
    }
    // A run that hurries to a set end is a script's, and leaves the keys to the shell.
    if (!sim->host->desc.fast || run->desc.ticks < 0) terminal_open(&bench->terminal);
    sim->host->on_print = hear_print;
    sim->host->print_context = bench;
    return bench;
}

void workbench_destroy(Workbench *bench) {
    if (!bench) return;
    Simulation *sim = bench->run->sim;
    sim->host->on_print = NULL;
    sim->host->journal = NULL;
    terminal_close(&bench->terminal);
    inspector_destroy(bench->inspector);
    events_destroy(bench->requests);
    console_free(&bench->console);
    free(bench);
}

static Picked picked_of(const Workbench *bench) {
    return bench->inspector ? inspector_picked(bench->inspector) : (Picked){0};
}

static bool record_line(Workbench *bench, Bytes line, Buffer *out) {
    Run *run = bench->run;
    TickRecord record = {0};
    console_step_add(&record, picked_of(bench), line);
    bool ok = simulation_console(run->sim, &record, false, out);
    buffer_free(&record.bytes);
    recorder_edit(run->recorder, &run->sim->host->inbox->record);
    run_flush(run);
    return ok;
}

static bool answer(Workbench *bench, Bytes line, Buffer *out) {
    const Simulation *sim = bench->run->sim;
    Timeline *timeline = bench->run->timeline;
    if (!sim->script) {
        buffer_append_text(out, "the game could not be started, so there is no Lua to run this");
        return false;
    }
    if (!timeline || !timeline->has_past) return record_line(bench, line, out);
    // A line that ran in the past would throw away all that came after it.
    if (sim->host->desc.hooks->probe->peek(sim->script, picked_of(bench), line, out)) return true;
    buffer_append_text(out, "while rewound, only names such as player.x can be read; "
                            "F6 plays on from here");
    return false;
}

static void run_line(Workbench *bench, Bytes line, bool from_terminal) {
    Buffer out = {0};
    bool ok = answer(bench, line, &out);
    console_say(&bench->console, ok ? SAID_RESULT : SAID_ERROR, buffer_bytes(&out));
    if (out.size && from_terminal) {
        terminal_make_way(&bench->terminal, text_bytes("\n"));
        plain_printf(stdout, "%s\n", buffer_text(&out));
    }
    buffer_free(&out);
}

static void pick(Workbench *bench, Vec2 at, float reach) {
    Simulation *sim = bench->run->sim;
    if (!sim->script) return;
    Handle entity = world_pick(sim->world, sim->host->render, sim->host->typesetter, at),
           body = {0};
    if (handle_is_none(entity)) body = physics_pick(sim->physics, at, reach, QUERY_ALL);
    if (!handle_is_none(body)) entity = physics_owner(sim->physics, body);
    if (handle_is_none(entity) && handle_is_none(body))
        entity = world_nearest(sim->world, TAG_ANY, at, reach * 2, (Handle){0});
    Picked picked = {handle_is_none(body) ? PICKED_NOTHING : PICKED_BODY, body};
    if (world_alive(sim->world, entity)) picked = (Picked){PICKED_ENTITY, entity};
    inspector_pick(bench->inspector, picked);
}

static void carry_out(Workbench *bench, InspectorRequest request, const EventValue *values) {
    Simulation *sim = bench->run->sim;
    Timeline *timeline = bench->run->timeline;
    bool running = timeline->mode == TIMELINE_CLOSED;
    switch (request) {
    case REQUEST_CLOSE: workbench_set_open(bench, false); break;
    case REQUEST_TOGGLE_PAUSE: running ? timeline_open(timeline) : timeline_close(timeline); break;
    case REQUEST_STEP: running ? timeline_open(timeline) : timeline_step(timeline); break;
    case REQUEST_RUN_LINE: run_line(bench, text_bytes(values[0].text), false); break;
    case REQUEST_PICK:
        pick(bench, (Vec2){(float)values[0].number, (float)values[1].number},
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

static void serve_terminal(Workbench *bench) {
    const Simulation *sim = bench->run->sim;
    if (!bench->terminal.open || os_seconds() < bench->polled_at + TERMINAL_PERIOD) return;
    bench->polled_at = os_seconds();
    // The log and an error's report write by themselves, so the prompt is shown again after them.
    uint64_t written = log_revision(sim->host->log) * 2 + sim->halted;
    if (bench->written != written) terminal_make_way(&bench->terminal, (Bytes){0});
    bench->written = written;
    Buffer line = {0};
    PromptTarget target = {sim->host->desc.hooks->probe, sim->script, picked_of(bench)};
    if (terminal_poll(&bench->terminal, &bench->console, &target, &line))
        run_line(bench, buffer_bytes(&line), true);
    buffer_free(&line);
}

void workbench_serve(Workbench *bench) {
    serve_terminal(bench);
    for (size_t i = 0; bench->requests && i < events_count(bench->requests); i++) {
        Event event = events_get(bench->requests, i);
        carry_out(bench, (InspectorRequest)event.values[0].integer, event.values + 1);
    }
    if (bench->requests) events_clear(bench->requests);
}
