#include "devtools/timeline.h"

#include "audio/device.h"
#include "core/text.h"
#include "input/devices.h"
#include "platform/clock.h"
#include "render/camera.h"
#include "sim/edits.h"

#define SLICE_SECONDS 0.03 // Of seeking, between two frames that show its progress.
enum { TICKS_BETWEEN_GHOSTS = 4 };

Timeline *timeline_create(Run *run) {
    Timeline *timeline = calloc(1, sizeof *timeline);
    if (timeline) timeline->run = run;
    return timeline;
}

static void drop_frames(Loop *loop) {
    while (loop->frame_count > 0) free(loop->frames[--loop->frame_count]);
}

static void end_loop(Timeline *timeline) {
    Loop *loop = &timeline->loop;
    drop_frames(loop);
    if (loop->ghosts.kind) render_texture_destroy(timeline->run->sim->host->render, loop->ghosts);
    if (loop->camera) camera_destroy(loop->camera);
    *loop = (Loop){.first = loop->first, .last = loop->last};
}

static void forget_past(Timeline *timeline) {
    recording_free(&timeline->past);
    name_map_free(&timeline->edited);
    timeline->has_past = timeline->follows_past = false;
}

void timeline_destroy(Timeline *timeline) {
    if (!timeline) return;
    end_loop(timeline);
    forget_past(timeline);
    free(timeline);
}

static void give_up(Timeline *timeline, const Error *err) {
    LOG(timeline->run->sim->host->log, LOG_ERROR, "replay", "cannot rewind: %s", err->message);
    end_loop(timeline);
    timeline->mode = TIMELINE_PAUSED;
}

void timeline_open(Timeline *timeline) {
    Simulation *sim = timeline->run->sim;
    timeline->mode = TIMELINE_PAUSED;
    timeline->target = timeline->end = timeline->loop.last = sim->tick;
    timeline->loop.first = -1;
    audio_device_silence(sim->host->audio_device);
}

static bool note_edited(Timeline *timeline, const char *name) {
    return name_map_put(&timeline->edited, name, 0) != NULL;
}

// Makes the recording end at the present tick, and applies every edit that was made since.
static void branch_off(Timeline *timeline) {
    Run *run = timeline->run;
    const Replayer *replayer = &timeline->replayer;
    recorder_cut_back(run->recorder, replayer_done(replayer), replayer->idle_played,
                      &replayer->sums);
    paks_clear_overrides(run->sim->host->paks);
    timeline->follows_past = false;
    Reader later = replayer->reader;
    for (Item item; item_next(&later, &item);) {
        Reader record = reader_of(item.payload);
        for (FileEdit edit; item.kind == ITEM_EDIT && edits_next(&record, &edit);)
            note_edited(timeline, edit.name);
    }
    ARRAY(const char *) names = {0};
    for (size_t i = 0; i < timeline->edited.capacity; i++) {
        const char *name = timeline->edited.entries[i].name;
        if (name && !ARRAY_PUSH(&names, name)) break;
    }
    if (names.count > 0) {
        qsort(names.items, names.count, sizeof *names.items, text_compare_names);
        run_edit(run, names.items, names.count);
    }
    ARRAY_FREE(&names);
}

static void go_live(Timeline *timeline) {
    Simulation *sim = timeline->run->sim;
    outbox_set_mode(sim->host->outbox, OUTBOX_LIVE);
    if (timeline->follows_past) branch_off(timeline);
    if (timeline->has_past) input_devices_resync(sim->host->input_devices);
    end_loop(timeline);
    forget_past(timeline);
    timeline_forget_thumbnails_after(timeline, sim->tick);
}

void timeline_close(Timeline *timeline) {
    go_live(timeline);
    timeline->mode = TIMELINE_CLOSED;
    timeline->scrubbing = false;
}

bool timeline_is_in_past(const Timeline *timeline) {
    return timeline->loop.on || timeline->run->sim->tick < timeline->end;
}

static bool start_over(Timeline *timeline, Error *err) {
    Run *run = timeline->run;
    Simulation *sim = run->sim;
    if (!timeline->has_past) {
        run_flush(run);
        timeline->has_past = recorder_read_back(run->recorder, &timeline->past, err);
        if (!timeline->has_past) return false;
    }
    Replayer *replayer = &timeline->replayer;
    *replayer = replayer_of(&timeline->past);
    // The read log knows also of the files that were first edited after `past` was read back.
    Recording files = {0};
    read_log_repeat(run->read_log);
    read_log_write_news(run->read_log, &files.items);
    Replayer originals = replayer_of(&files);
    bool restored = replayer_restore_files(&originals, sim, err);
    recording_free(&files);
    if (!restored || !replayer_skip_to_last_start(replayer, sim, err)) return false;
    outbox_set_mode(sim->host->outbox, OUTBOX_REPEAT);
    timeline->follows_past = true;
    replayer_step(replayer, sim);
    return true;
}

static void seek(Timeline *timeline, int64_t tick) {
    Error err;
    Simulation *sim = timeline->run->sim;
    timeline->target = CLAMP(tick, 0, timeline->end);
    timeline->mode = TIMELINE_SEEKING;
    if (timeline->has_past) outbox_set_mode(sim->host->outbox, OUTBOX_REPEAT);
    audio_device_silence(sim->host->audio_device);
    bool lies_ahead = timeline->follows_past && sim->tick <= timeline->target;
    if (!lies_ahead && !start_over(timeline, &err)) give_up(timeline, &err);
}

void timeline_seek(Timeline *timeline, int64_t tick) {
    end_loop(timeline);
    seek(timeline, tick);
}

void timeline_step(Timeline *timeline) {
    Simulation *sim = timeline->run->sim;
    if (timeline->target < timeline->end) {
        timeline_seek(timeline, timeline->target + 1);
    } else if (timeline->mode == TIMELINE_PAUSED && !sim->halted) {
        go_live(timeline);
        run_tick(timeline->run, NULL);
        timeline_open(timeline);
    }
}

void timeline_toggle_loop(Timeline *timeline) {
    Loop *loop = &timeline->loop;
    if (loop->on) {
        timeline_seek(timeline, loop->first);
        return;
    }
    if (loop->first < 0) loop->first = timeline->target;
    loop->on = loop->first < loop->last;
    if (loop->on) seek(timeline, loop->first);
}

bool timeline_take_edits(Timeline *timeline, const char *const *names, size_t count) {
    if (!timeline->has_past) return false;
    for (size_t i = 0; i < count; i++) {
        read_log_note_edit(timeline->run->read_log, names[i]);
        note_edited(timeline, names[i]);
    }
    if (timeline->loop.on) {
        timeline->loop.traced = false;
        seek(timeline, timeline->loop.first);
    }
    return true;
}

static void pin_camera(Timeline *timeline) {
    Error err;
    const Simulation *sim = timeline->run->sim;
    WindowState window = window_state(sim->host->window);
    Vec2 size = {(float)window.width, (float)window.height};
    CameraPose pose = camera_pose(sim->camera, 1);
    Camera *camera = timeline->loop.camera = camera_create(NULL, 0, size, &err);
    if (!camera) return;
    camera_set_zoom(camera, pose.zoom);
    camera_set_angle(camera, pose.angle);
    camera_set_position(camera, pose.position);
    camera_step(camera, 0, size);
}

static bool draw_pinned(Timeline *timeline, float alpha) {
    Simulation *sim = timeline->run->sim;
    Camera *pinned = timeline->loop.camera;
    return simulation_draw_from(sim, pinned ? pinned : sim->camera, alpha);
}

bool timeline_draw_game(Timeline *timeline, float alpha) {
    if (timeline->mode == TIMELINE_SEEKING || timeline->mode == TIMELINE_TRACING) return true;
    return draw_pinned(timeline, timeline->mode == TIMELINE_PAUSED ? 1 : alpha);
}

// The simulation stands at the loop's first mark, in the code that it had then.
static void begin_pass(Timeline *timeline) {
    Loop *loop = &timeline->loop;
    loop->records = timeline->replayer;
    if (!loop->camera && timeline->run->sim->started) pin_camera(timeline);
    drop_frames(loop);
    branch_off(timeline);
    outbox_set_mode(timeline->run->sim->host->outbox,
                    loop->traced ? OUTBOX_PREVIEW : OUTBOX_REPEAT);
    timeline->mode = loop->traced ? TIMELINE_LOOPING : TIMELINE_TRACING;
}

static void go_on_seeking(Timeline *timeline) {
    Simulation *sim = timeline->run->sim;
    double deadline = os_seconds() + SLICE_SECONDS;
    while (sim->tick < timeline->target) {
        if (os_seconds() > deadline) return;
        Played played = replayer_step(&timeline->replayer, sim);
        if (played == PLAYED_ALL || !simulation_tidy(sim)) break;
        if (played != PLAYED_DIVERGED) continue;
        Error err;
        replayer_describe_divergence(&timeline->replayer, &err);
        LOG(sim->host->log, LOG_WARN, "replay", "the rewind is not exact: %s", err.message);
        timeline->replayer.checks = false;
    }
    timeline->target = sim->tick;
    timeline->mode = TIMELINE_PAUSED;
    window_follow(sim->host->window);
    if (sim->halted) screens_show_failure(&timeline->run->screens, sim);
    if (timeline->loop.on)
        begin_pass(timeline);
    else
        LOG(sim->host->log, LOG_INFO, "replay", "at tick %lld", (long long)sim->tick);
}

// False when the pass has ended.
static bool play_loop_tick(Timeline *timeline) {
    TickRecord record;
    Simulation *sim = timeline->run->sim;
    if (sim->tick >= timeline->loop.last || !replayer_take_tick(&timeline->loop.records, &record))
        return false;
    run_tick(timeline->run, &record);
    timeline->target = sim->tick;
    return true;
}

static void take_picture(Timeline *timeline) {
    Error err;
    Pixels frame;
    Loop *loop = &timeline->loop;
    Simulation *sim = timeline->run->sim;
    if (!draw_pinned(timeline, 1)) run_report_failure(timeline->run);
    if (sim->halted || !render_read_frame(sim->host->render, sim->host->window, &frame, &err))
        return;
    if (frame.width != loop->width || frame.height != loop->height) drop_frames(loop);
    loop->width = frame.width;
    loop->height = frame.height;
    loop->frames[loop->frame_count++] = frame.rgba;
}

static void make_ghosts(Timeline *timeline) {
    Error err;
    Loop *loop = &timeline->loop;
    Render *render = timeline->run->sim->host->render;
    size_t pixels = (size_t)loop->width * (size_t)loop->height;
    uint8_t *picture = loop->frame_count > 1 ? malloc(pixels * 4) : NULL;
    if (loop->ghosts.kind) render_texture_destroy(render, loop->ghosts);
    loop->ghosts = (Image){0};
    if (picture && render_texture_create(render, loop->width, loop->height, TEXELS_RGBA,
                                         !render_is_pixel_art(render), &loop->ghosts, &err)) {
        ghosts_compose(loop->frames, loop->frame_count, pixels, picture);
        Texels whole = {0, 0, (uint16_t)loop->width, (uint16_t)loop->height};
        render_texture_add(render, loop->ghosts, whole, picture, (size_t)loop->width * 4);
    }
    free(picture);
    drop_frames(loop);
    loop->traced = true;
}

static void go_on_tracing(Timeline *timeline) {
    Loop *loop = &timeline->loop;
    const Simulation *sim = timeline->run->sim;
    int64_t interval =
        MAX((loop->last - loop->first) / GHOSTS_MAX_FRAMES + 1, TICKS_BETWEEN_GHOSTS);
    for (double deadline = os_seconds() + SLICE_SECONDS; !sim->halted && os_seconds() < deadline;) {
        if ((sim->tick - loop->first) % interval == 0 && loop->frame_count < GHOSTS_MAX_FRAMES)
            take_picture(timeline);
        if (sim->halted || play_loop_tick(timeline)) continue;
        make_ghosts(timeline);
        seek(timeline, loop->first);
        return;
    }
}

void timeline_advance(Timeline *timeline, int due) {
    if (timeline->mode == TIMELINE_SEEKING) go_on_seeking(timeline);
    if (timeline->mode == TIMELINE_TRACING) go_on_tracing(timeline);
    for (; due > 0 && timeline->mode == TIMELINE_LOOPING && !timeline->run->sim->halted; due--)
        if (!play_loop_tick(timeline)) seek(timeline, timeline->loop.first);
}
