#include "devtools/timeline.h"

#include "audio/device.h"
#include "input/devices.h"
#include "platform/clock.h"
#include "render/camera.h"
#include "save/history.h"

#define SLICE_SECONDS 0.03 // Of seeking, between two frames that show its progress.
#define HOLD_SECONDS 0.25  // Before a key that is held begins to play.
enum { TICKS_BETWEEN_GHOSTS = 4 };

Timeline *timeline_create(Run *run) {
    Timeline *timeline = calloc(1, sizeof *timeline);
    if (!timeline) return NULL;
    *timeline = (Timeline){run, .branch_tick = -1,
                           .keyframes = keyframes_create(run->sim, run->desc.rewind_bytes)};
    if (timeline->keyframes && saves_keep_history(run->sim->host->saves)) return timeline;
    timeline_destroy(timeline);
    return NULL;
}

static void drop_frames(Loop *loop) {
    while (loop->frame_count > 0) free(loop->frames[--loop->frame_count]);
}

static void end_loop(Timeline *timeline) {
    Loop *loop = &timeline->loop;
    drop_frames(loop);
    if (loop->ghosts.kind) render_texture_destroy(timeline->run->sim->host->render, loop->ghosts);
    if (loop->camera) camera_destroy(loop->camera);
    *loop = (Loop){.first = loop->first, .last = loop->last, .follows = loop->follows};
}

static void forget_past(Timeline *timeline) {
    recording_free(&timeline->past);
    name_map_free(&timeline->edited);
    timeline->has_past = timeline->follows_past = timeline->inexact = false;
    timeline->branch_tick = -1;
}

void timeline_destroy(Timeline *timeline) {
    if (!timeline) return;
    end_loop(timeline);
    forget_past(timeline);
    keyframes_destroy(timeline->keyframes);
    free(timeline);
}

static void give_up(Timeline *timeline, const Error *err) {
    LOG(timeline->run->sim->host->log, LOG_ERROR, "replay", "cannot rewind: %s", err->message);
    end_loop(timeline);
    timeline->target = timeline->run->sim->tick;
    timeline->mode = TIMELINE_PAUSED;
}

void timeline_open(Timeline *timeline) {
    Simulation *sim = timeline->run->sim;
    timeline->mode = TIMELINE_PAUSED;
    timeline->target = timeline->end = timeline->loop.last = sim->tick;
    timeline->loop.first = -1;
    audio_device_silence(sim->host->audio_device);
    window_reserve_bottom(sim->host->window, TIMELINE_PANEL_HEIGHT);
}

static void go_live(Timeline *timeline) {
    Simulation *sim = timeline->run->sim;
    outbox_set_mode(sim->host->outbox, OUTBOX_LIVE);
    if (timeline->follows_past || timeline->branch_tick >= 0)
        saves_go_back(sim->host->saves, timeline->follows_past ? sim->tick : timeline->branch_tick);
    if (timeline->follows_past) timeline_branch_off(timeline);
    if (timeline->branch_tick >= 0) keyframes_drop_after(timeline->keyframes, &timeline->branch);
    if (timeline->has_past) input_devices_resync(sim->host->input_devices);
    end_loop(timeline);
    forget_past(timeline);
}

void timeline_close(Timeline *timeline) {
    go_live(timeline);
    timeline->mode = TIMELINE_CLOSED;
    timeline->scrubbing = timeline->resumes = timeline->arrived = false;
    timeline->held = 0;
    window_reserve_bottom(timeline->run->sim->host->window, 0);
}

void timeline_toggle_pause(Timeline *timeline) {
    if (timeline->mode == TIMELINE_CLOSED)
        timeline_open(timeline);
    else if (timeline->mode == TIMELINE_SEEKING && !timeline->loop.on)
        timeline->resumes = !timeline->resumes;
    else
        timeline_close(timeline);
}

bool timeline_is_in_past(const Timeline *timeline) {
    return timeline->loop.on || timeline->run->sim->tick < timeline->end;
}

// The frame does the work, once, however many events have asked for it.
static void seek(Timeline *timeline, int64_t tick) {
    timeline->target = CLAMP(tick, 0, timeline->end);
    timeline->mode = TIMELINE_SEEKING;
    timeline->jumped = false;
    audio_device_silence(timeline->run->sim->host->audio_device);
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
        timeline_note_edited(timeline, names[i]);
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
    // Twice, as a frame is drawn between the last two steps.
    camera_step(camera, 0, 0, size);
    camera_step(camera, 0, 0, size);
}

static bool draw_from(Simulation *sim, Camera *pinned, float alpha) {
    return simulation_draw_from(sim, pinned ? pinned : sim->camera, alpha);
}

bool timeline_draw_game(Timeline *timeline, float alpha) {
    if (timeline->mode == TIMELINE_SEEKING || timeline->mode == TIMELINE_TRACING) return true;
    const Loop *loop = &timeline->loop;
    return draw_from(timeline->run->sim, loop->follows ? NULL : loop->camera,
                     timeline->mode == TIMELINE_PAUSED ? 1 : alpha);
}

// The simulation stands at the loop's first mark, in the code that it had then.
static void begin_pass(Timeline *timeline) {
    Loop *loop = &timeline->loop;
    loop->records = timeline->replayer;
    if (!loop->camera && timeline->run->sim->started) pin_camera(timeline);
    drop_frames(loop);
    timeline_branch_off(timeline);
    outbox_set_mode(timeline->run->sim->host->outbox,
                    loop->traced ? OUTBOX_PREVIEW : OUTBOX_REPEAT);
    timeline->mode = loop->traced ? TIMELINE_LOOPING : TIMELINE_TRACING;
}

static void go_on_seeking(Timeline *timeline) {
    Error err;
    Simulation *sim = timeline->run->sim;
    if (!timeline->jumped && !timeline_jump(timeline, &err)) {
        give_up(timeline, &err);
        return;
    }
    timeline->jumped = true;
    if (!timeline_play_on(timeline, SLICE_SECONDS)) return;
    timeline->target = sim->tick;
    timeline->mode = TIMELINE_PAUSED;
    timeline->arrived = !timeline->loop.on;
    saves_view(sim->host->saves, sim->tick);
    window_follow(sim->host->window);
    if (sim->halted) screens_show_failure(&timeline->run->screens, sim);
    if (timeline->loop.on) begin_pass(timeline);
}

// False when the pass has ended.
static bool play_loop_tick(Timeline *timeline) {
    TickRecord record;
    Simulation *sim = timeline->run->sim;
    if (sim->tick >= timeline->loop.last || !replayer_take_tick(&timeline->loop.records, &record))
        return false;
    saves_view(sim->host->saves, sim->tick);
    run_tick(timeline->run, &record);
    timeline->target = sim->tick;
    return true;
}

static void take_picture(Timeline *timeline) {
    Error err;
    Pixels frame;
    Loop *loop = &timeline->loop;
    Simulation *sim = timeline->run->sim;
    if (!draw_from(sim, loop->camera, 1)) run_report_failure(timeline->run);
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

// While a key is held, plays at the game's own speed. A seek that is slower is not interrupted.
static void follow_key(Timeline *timeline, int due) {
    if (timeline->mode != TIMELINE_PAUSED || due == 0) return;
    int64_t tick = CLAMP(timeline->target + (int64_t)timeline->held * due, 0, timeline->end);
    if (tick != timeline->target)
        timeline_seek(timeline, tick);
    else if (timeline->held > 0)
        timeline_step(timeline);
}

void timeline_advance(Timeline *timeline, int due) {
    const Simulation *sim = timeline->run->sim;
    bool playing = timeline->held && os_seconds() > timeline->held_since + HOLD_SECONDS;
    if (playing) follow_key(timeline, due);
    for (; due > 0 && timeline->mode == TIMELINE_LOOPING && !sim->halted; due--)
        if (!play_loop_tick(timeline)) seek(timeline, timeline->loop.first);
    if (timeline->mode == TIMELINE_SEEKING) go_on_seeking(timeline);
    if (timeline->mode == TIMELINE_TRACING) go_on_tracing(timeline);
    if (timeline->mode != TIMELINE_PAUSED) return;
    if (timeline->arrived && !playing && !timeline->scrubbing) {
        LOG(sim->host->log, LOG_INFO, "replay", "at tick %lld", (long long)sim->tick);
        timeline->arrived = false;
    }
    if (timeline->resumes) timeline_close(timeline);
}
