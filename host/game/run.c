// The frame: OS events, changed files, the ticks that are due, and drawing.
#include "game/run.h"

#include "audio/device.h"
#include "game/error_report.h"
#include "game/following.h"
#include "game/game.h"
#include "game/lobby.h"
#include "game/pace.h"
#include "game/touch_overlay.h"
#include "input/devices.h"
#include "input/script.h"
#include "physics/physics.h"
#include "platform/signals.h"
#include "render/render.h"

#include <SDL_scancode.h>
#include <stdio.h>
#include <stdlib.h>

static bool load_input_script(Run *run, Error *err) {
    const char *path = run->desc.input_path;
    Buffer file = {0};
    if (os_read_file(path, &file, err))
        run->script = input_script_parse(path, buffer_bytes(&file), err);
    buffer_free(&file);
    return run->script != NULL;
}

static bool create_parts(Run *run, Error *err) {
    RunDesc *desc = &run->desc;
    if (desc->input_path && !load_input_script(run, err)) return false;
    if (!desc->replay) {
        desc->game.read_log = run->read_log = read_log_create(desc->origin.reload);
        if (!run->read_log) return error_out_of_memory(err);
    }
    run->game = game_create(&desc->game, err);
    if (!run->game) return false;
    run->sim = game_simulation(run->game);
    render_set_shot_size(run->sim->host->render, desc->shot_width, desc->shot_height);
    if (desc->profile_path && !profiler_start_trace(run->sim->host->profiler, err)) return false;
    if (desc->replay) return run_prepare_replay(run, err);
    if (desc->check_rollback && !(run->rollback = rollback_create(desc->check_rollback)))
        return error_out_of_memory(err);
    if (desc->tools && !desc->tools->attach(run)) return error_out_of_memory(err);
    if (desc->origin.reload) {
        run->changes = following_create(run->sim, run->read_log, err);
        if (!run->changes) return false;
    }
    run->recorder = recorder_create(desc->record_path, run->read_log, physics_solver_name(), err);
    return run->recorder != NULL;
}

static void destroy(Run *run) {
    if (run->devtools) run->desc.tools->detach(run->devtools);
    following_destroy(run->changes);
    online_destroy(run->online);
    rollback_destroy(run->rollback);
    game_destroy(run->game);
    if (run->script) input_script_destroy(run->script);
    recorder_destroy(run->recorder);
    read_log_destroy(run->read_log);
    screens_free(&run->screens);
    buffer_free(&run->draw_answers);
    free(run);
}

static bool resume(Run *run) { return run->devtools && run->desc.tools->resume(run->devtools); }

// The error screen's keys. A key that repeats does nothing: it may have been held since before the
// error.
static bool take_key(Run *run, const OsEvent *key) {
    if (key->label == SDL_SCANCODE_R && run->recorder) {
        if (!key->repeat) run_request_restart(run);
    } else if (key->label == SDL_SCANCODE_ESCAPE) {
        if (!key->repeat) run->over = true;
    } else if (key->label == SDL_SCANCODE_F2 && run->screens.offers_full_report) {
        if (!key->repeat) error_report_make_full(run);
    } else if (key->label == SDL_SCANCODE_C) {
        if (!key->repeat) screens_copy_failure(run->sim);
    } else {
        return false;
    }
    return true;
}

void run_request_restart(Run *run) {
    resume(run);
    simulation_request_restart(run->sim);
}

static void poll_events(Run *run) {
    Simulation *sim = run->sim;
    for (OsEvent event; window_poll(sim->host->window, &event);) {
        run->still_frames = 0;
        if (run->devtools && run->desc.tools->take_event(run->devtools, &event)) continue;
        if (sim->halted && os_event_is_key_press(&event) && take_key(run, &event)) continue;
        if (os_event_is_key_press(&event) && event.alt && event.label == SDL_SCANCODE_RETURN) {
            Window *window = sim->host->window;
            if (!event.repeat) window_set_fullscreen(window, !window_live_state(window).fullscreen);
            continue;
        }
        input_devices_handle(sim->host->input_devices, &event);
        audio_device_handle(sim->host->audio_device, &event);
    }
    if (window_close_requested(sim->host->window) || os_interrupted()) run->over = true;
}

static void apply_changes(Run *run) {
    OsListing changed = {0};
    Error problem;
    if (!run->changes || !following_poll(run->changes, &changed, &problem)) return;
    size_t count = changed.names.count;
    bool deferred = count > 0 && run->devtools &&
                    run->desc.tools->take_edits(run->devtools, changed.names.items, count);
    if (count > 0 && !deferred) run_edit(run, changed.names.items, count);
    if (problem.message[0])
        screens_show_problem(&run->screens, run->sim->host->log, problem.message);
    os_listing_free(&changed);
}

static bool has_run_its_ticks(const Run *run) {
    return run->desc.ticks >= 0 && run->ticks_run >= run->desc.ticks;
}

// Returns whether any tick ran.
static bool run_due_ticks(Run *run) {
    const Simulation *sim = run->sim;
    int64_t before = run->ticks_run;
    for (int due = pace_ticks_due(run); due > 0 && !run->over && !has_run_its_ticks(run); due--) {
        if (run->desc.replay) {
            run_replay_tick(run);
        } else {
            if (sim->halted || sim->quit_requested || sim->restart_requested) break;
            run_tick(run, NULL);
        }
        run->ticks_run += !run->over;
    }
    bool finished = has_run_its_ticks(run) || (sim->quit_requested && !run->desc.replay);
    if (finished && !sim->halted) run->over = true;
    return run->ticks_run > before;
}

static void draw_game(Run *run, float alpha) {
    Inbox *inbox = run->sim->host->inbox;
    inbox->draw_answers = run->recorder && !run->held ? &run->draw_answers : NULL;
    bool ok = run->devtools ? run->desc.tools->draw_game(run->devtools, alpha)
                            : simulation_draw(run->sim, alpha);
    if (inbox->draw_answers) recorder_draw(run->recorder, buffer_bytes(inbox->draw_answers));
    inbox->draw_answers = NULL;
    buffer_clear(&run->draw_answers);
    if (!ok) online_stop(run->online);
    if (!ok) run_report_failure(run);
}

static void show_frame(Run *run, bool ticked) {
    Simulation *sim = run->sim;
    bool hidden = run->desc.no_draw || window_minimized(sim->host->window);
    // The last tick is always drawn, whole and once.
    bool wanted =
        run->over ? ticked || hidden || !run->desc.game.fast || run->ticks_run == 0 : !hidden;
    float alpha = run->desc.game.fast || run->over || online_stands_still(run->online)
                      ? 1
                      : (float)(run->owed * sim->host->config.tick_rate);
    if (wanted && !sim->halted && sim->started) draw_game(run, CLAMP(alpha, 0, 1));
    if (!sim->host->desc.headless) touch_overlay_draw(sim);
    if (!sim->host->desc.headless) screens_draw(&run->screens, sim, run->changes != NULL);
    if (online_holds(run->online) && run->online->lobby)
        lobby_draw(run->online->lobby, run->online);
    if (run->devtools) run->desc.tools->draw_overlay(run->devtools, CLAMP(alpha, 0, 1));
    Error err;
    profiler_enter(sim->host->profiler, PROFILE_PRESENT);
    if (!render_present(sim->host->render, sim->host->window, &err)) {
        run_print_fault(run, &err);
        run->over = run->failed = true;
    }
}

static void attend_guest(Run *run) {
    if (run->desc.guest.attend) run->desc.guest.attend(run->desc.guest.context, run);
}

static void end_profiled_frame(Run *run) {
    const Host *host = run->sim->host;
    if (run->frame_open) profiler_end_frame(host->profiler, render_draw_calls(host->render));
    run->frame_open = false;
}

void run_end(Run *run) { run->over = true; }

bool run_frame(Run *run) {
    Simulation *sim = run->sim;
    if (run->over) return false;
    end_profiled_frame(run);
    run->frame_open = true;
    profiler_enter(sim->host->profiler, PROFILE_INPUT);
    poll_events(run);
    profiler_enter(sim->host->profiler, PROFILE_OTHER);
    if (!online_holds(run->online)) apply_changes(run);
    attend_guest(run);
    run->held = run->devtools && run->desc.tools->update(run->devtools);
    if (sim->host->seat->lobby.size && run->recorder && !run->held && !sim->halted &&
        !online_holds(run->online))
        online_begin(run);
    if (run->held) {
        show_frame(run, false);
    } else if (online_holds(run->online)) {
        online_frame(run->online);
        show_frame(run, true);
    } else {
        if (sim->restart_requested && run->recorder) run_start(run);
        show_frame(run, run_due_ticks(run));
    }
    // A match tidies its confirmed ticks, as all that follows them is undone.
    if (!online_plays(run->online) && sim->script && !simulation_tidy(sim)) run_report_failure(run);
    profiler_enter(sim->host->profiler, PROFILE_OTHER);
    fflush(stdout);
    if (run->over) return false;
    input_devices_find_pads(sim->host->input_devices);
    audio_device_maintain(sim->host->audio_device);
    profiler_enter(sim->host->profiler, PROFILE_WAIT);
    return true;
}

static bool write_results(Run *run, Error *err) {
    const RunDesc *desc = &run->desc;
    Error later; // Each is written whatever became of the others. The first fault is told.
    bool ok = !desc->record_path || recorder_save(run->recorder, desc->record_path, err);
    ok &= audio_device_finish(run->sim->host->audio_device, ok ? err : &later);
    if (desc->profile_path)
        ok &= profiler_write_trace(run->sim->host->profiler, desc->profile_path, ok ? err : &later);
    if (desc->screenshot_path && run->sim->started)
        ok &= game_screenshot(run->game, desc->screenshot_path, ok ? err : &later);
    return ok;
}

Run *run_open(const RunDesc *desc, Error *err) {
    Run *run = calloc(1, sizeof *run);
    if (!run) return NULL_OUT_OF_MEMORY(err);
    run->desc = *desc;
    if (!create_parts(run, err)) {
        destroy(run);
        return NULL;
    }
    os_catch_interrupts();
    attend_guest(run);
    run->began = !run->over;
    if (run->began && run->recorder)
        online_is_asked(&desc->online) ? online_begin(run) : run_start(run);
    return run;
}

static int finish(Run *run, Error *err) {
    Simulation *sim = run->sim;
    end_profiled_frame(run);
    online_stop(run->online);
    // What `quit` would save from the past must not replace what was saved since.
    bool rewound = resume(run);
    outbox_set_mode(sim->host->outbox, rewound ? OUTBOX_PREVIEW : OUTBOX_LIVE);
    run_flush(run);
    if (run->desc.record_path) run_survey(run, true);
    if (!simulation_finish(sim, run->recorder ? NULL : &run->replayer.quit_record))
        sim->host->desc.exported ? error_report_make(run) : run_print_failure(run);
    if (run->recorder) recorder_quit(run->recorder, &sim->host->inbox->record);
    if (run->replayer.checks && replayer_take_difference(&run->replayer, sim))
        run_report_divergence(run);
    fflush(stdout);
    if (!write_results(run, err)) return 1;
    err->message[0] = 0;
    return run->failed || sim->halted ? 1 : sim->quit_status;
}

int run_close(Run *run, Error *err) {
    err->message[0] = 0;
    int status = run->began ? finish(run, err) : 0;
    destroy(run);
    return status;
}
