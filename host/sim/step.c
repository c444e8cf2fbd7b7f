// The steps of a run: the order of a start, of a tick and of a frame.
#include "sim/step.h"

#include "assets/loading.h"
#include "audio/device.h"
#include "input/devices.h"
#include "map/terrain.h"
#include "particles/particles.h"
#include "physics/physics.h"
#include "render/camera.h"
#include "sim/cameras.h"
#include "sim/timers.h"
#include "sim/wall_clock.h"
#include "sim/widgets.h"
#include "world/world.h"

#define UPLOAD_SECONDS 0.002 // Of a frame, for textures that were loaded in the background.

static bool call(Simulation *sim, ScriptCall which) {
    static const ProfilePart parts[] = {
        [SCRIPT_LOAD] = PROFILE_UPDATE,       [SCRIPT_INIT] = PROFILE_UPDATE,
        [SCRIPT_UPDATE] = PROFILE_UPDATE,     [SCRIPT_TIMERS] = PROFILE_TIMERS,
        [SCRIPT_EVENTS] = PROFILE_EVENTS,     [SCRIPT_DRAW] = PROFILE_DRAW,
        [SCRIPT_COLLECT] = PROFILE_COLLECTOR, [SCRIPT_QUIT] = PROFILE_UPDATE};
    profiler_enter(sim->host->profiler, parts[which]);
    return sim->host->desc.hooks->call(sim->script, which, &sim->failure);
}

static bool fail_with(Simulation *sim, const Error *err) {
    return failure_set(&sim->failure, "%s", err->message);
}

void simulation_begin_step(Simulation *sim, const TickRecord *played) {
    inbox_begin(sim->host->inbox, played);
    render_begin_step(sim->host->render);
    sim->host->log->muted = outbox_drops(sim, EFFECT_LOG_LINE); // For the managers' own lines.
    sim->halted_in_draw = false;
    cameras_select_shared(sim);
}

static bool has_quit(const Simulation *sim) {
    return sim->started && sim->host->desc.hooks->has_quit(sim->script);
}

bool simulation_end_step(Simulation *sim, bool ok) {
    // A played step turns live when it reads what its record does not hold.
    if (ok && simulation_is_shared(sim) && sim->host->inbox->stepping == STEP_LIVE)
        ok = failure_set(&sim->failure,
                         "the game read something that differs between the machines of an online "
                         "match, such as a canvas's pixels; read it in draw");
    cameras_select_local(sim);
    outbox_post(sim, (SideEffect){EFFECT_WINDOW});
    sim->host->inbox->stepping = STEP_NONE;
    sim->host->log->muted = false;
    profiler_enter(sim->host->profiler, PROFILE_OTHER);
    if (ok && sim->host->inbox->record.bytes.failed)
        ok = failure_set(&sim->failure, "out of memory");
    if (!ok) {
        sim->halted = true;
        sim->halt_skips_quit = has_quit(sim);
        audio_device_silence(sim->host->audio_device);
    }
    return ok;
}

// Lets the outside world into the simulation, through the step's record.
static void admit(Simulation *sim) {
    TickRecord *record = &sim->host->inbox->record;
    profiler_enter(sim->host->profiler, PROFILE_INPUT);
    if (sim->host->inbox->stepping == STEP_LIVE) {
        window_follow(sim->host->window);
        window_sample(sim->host->window, record);
        input_devices_sample(sim->host->input_devices, sim->input, record);
        buffer_append(&record->bytes, sim->host->inbox->pending.bytes.data,
                      sim->host->inbox->pending.bytes.size);
        buffer_clear(&sim->host->inbox->pending.bytes);
        bool uploading = assets_loading(sim->assets) && render_uploads_pending(sim->host->render);
        assets_sample(sim->assets, record, uploading);
    }
    wall_clock_admit(sim);
    window_apply(&sim->window, record, sim->events);
    input_apply(sim->input, record, sim->events);
    sim->host->inbox->has_players_text |= input_has_typed(sim->input);
    profiler_enter(sim->host->profiler, PROFILE_ASSETS);
    assets_apply(sim->assets, record, sim->events);
}

static bool begin_script(Simulation *sim, Error *err) {
    admit(sim);
    cameras_listen(sim, true);
    const char *manifest;
    for (size_t i = 0; (manifest = config_manifest(&sim->host->config, i)); i++)
        if (!assets_load_start_manifest(sim->assets, manifest, err)) return false;
    sim->script = sim->host->desc.hooks->create(sim, err);
    return sim->script != NULL;
}

bool simulation_start(Simulation *sim, const Origin *origin, const TickRecord *played) {
    Error err;
    buffer_clear(&sim->host->inbox->pending.bytes);
    simulation_begin_step(sim, played);
    bool built = simulation_rebuild(sim, origin, &err) && begin_script(sim, &err);
    bool ok = (built || fail_with(sim, &err)) && call(sim, SCRIPT_LOAD) && call(sim, SCRIPT_INIT) &&
              (assets_end_start(sim->assets, &err) || fail_with(sim, &err));
    if (ok) assets_settle(sim->assets);
    sim->started = ok;
    return simulation_end_step(sim, ok);
}

bool simulation_reject_start(Simulation *sim, const Error *err) {
    sim->started = sim->restart_requested = false;
    return simulation_end_step(sim, fail_with(sim, err));
}

void simulation_halt(Simulation *sim, const Failure *failure) {
    simulation_end_step(sim, failure_copy(&sim->failure, failure));
}

static void advance_clocks(Simulation *sim) {
    double rate = sim->host->config.tick_rate,
           scale = sim->paused || sim->frozen ? 0 : sim->time_scale;
    sim->tick++;
    sim->scaled_ticks += scale;
    sim->time = sim->scaled_ticks / rate;
    sim->dt = scale / rate;
    timers_set_clocks(sim->timers, sim->time, (double)sim->tick / rate);
}

static void step_managers(Simulation *sim) {
    float dt = (float)sim->dt;
    profiler_enter(sim->host->profiler, PROFILE_PHYSICS);
    terrain_update(sim->terrain, sim->assets, sim->physics);
    physics_step(sim->physics, dt, sim->events);
    profiler_enter(sim->host->profiler, PROFILE_WORLD);
    world_step(sim->world, sim->physics, dt, sim->events);
    profiler_enter(sim->host->profiler, PROFILE_PARTICLES);
    particles_step(sim->particles, sim->world, dt);
    profiler_enter(sim->host->profiler, PROFILE_WORLD);
    cameras_step(sim, dt, simulation_game_size(sim));
}

bool simulation_tick(Simulation *sim, const TickRecord *played) {
    simulation_begin_step(sim, played);
    advance_clocks(sim);
    admit(sim);
    profiler_enter(sim->host->profiler, PROFILE_AUDIO);
    audio_step(sim->audio, sim->events);
    profiler_enter(sim->host->profiler, PROFILE_PHYSICS);
    terrain_update(sim->terrain, sim->assets, sim->physics);
    widgets_begin_tick(sim);
    bool ok = call(sim, SCRIPT_UPDATE) && call(sim, SCRIPT_TIMERS);
    if (ok) step_managers(sim);
    ok = ok && call(sim, SCRIPT_EVENTS);
    Error err;
    if (!widgets_end_tick(sim, &err) && ok) ok = fail_with(sim, &err);
    profiler_enter(sim->host->profiler, PROFILE_ASSETS);
    assets_settle(sim->assets);
    profiler_enter(sim->host->profiler, PROFILE_AUDIO);
    cameras_listen(sim, true);
    if (ok) outbox_post(sim, (SideEffect){EFFECT_SOUND});
    return simulation_end_step(sim, ok);
}

bool simulation_draw(Simulation *sim, float alpha) {
    Error err;
    profiler_enter(sim->host->profiler, PROFILE_RENDER);
    render_begin_frame(sim->host->render);
    sim->alpha = alpha;
    bool ok = call(sim, SCRIPT_DRAW);
    sim->alpha = 1;
    profiler_enter(sim->host->profiler, PROFILE_RENDER);
    widgets_paint(sim);
    if (!render_end_frame(sim->host->render, &err) && ok) ok = fail_with(sim, &err);
    profiler_enter(sim->host->profiler, PROFILE_OTHER);
    sim->halted_in_draw = !ok;
    return ok || simulation_end_step(sim, false);
}

bool simulation_draw_from(Simulation *sim, Camera *camera, float alpha) {
    Camera *own = sim->camera;
    sim->camera = camera;
    bool ok = simulation_draw(sim, alpha);
    sim->camera = own;
    return ok;
}

bool simulation_tidy(Simulation *sim) {
    profiler_enter(sim->host->profiler, PROFILE_ASSETS);
    if (assets_loading(sim->assets)) render_upload_some(sim->host->render, UPLOAD_SECONDS);
    return sim->halted || call(sim, SCRIPT_COLLECT) || simulation_end_step(sim, false);
}

bool simulation_finish(Simulation *sim, const TickRecord *played) {
    if (sim->halted && sim->halt_skips_quit)
        LOG(sim->host->log, LOG_WARN, "game",
            "quit did not run after the error, so it saved nothing");
    else if (outbox_drops(sim, EFFECT_WRITE_SLOT) && has_quit(sim))
        LOG(sim->host->log, LOG_WARN, "game",
            "the game was closed while rewound, so nothing that quit saves is written");
    sim->finishing = true;
    simulation_begin_step(sim, played);
    wall_clock_admit(sim);
    return simulation_end_step(sim, !sim->started || sim->halted || call(sim, SCRIPT_QUIT));
}
