// The simulation: building it, and the order of a tick and of a frame.
#include "sim/simulation.h"

#include "assets/loading.h"
#include "audio/device.h"
#include "core/checksum.h"
#include "input/devices.h"
#include "map/terrain.h"
#include "particles/particles.h"
#include "physics/physics.h"
#include "render/camera.h"
#include "sim/journal.h"
#include "sim/timers.h"
#include "sim/wall_clock.h"
#include "sim/widgets.h"
#include "text/text.h"
#include "ui/ui.h"
#include "world/follow.h"
#include "world/world.h"

#define UPLOAD_SECONDS 0.002 // Of a frame, for textures that were loaded in the background.

static bool call(Game *game, ScriptCall which) {
    static const ProfilePart parts[] = {
        [SCRIPT_LOAD] = PROFILE_UPDATE,       [SCRIPT_INIT] = PROFILE_UPDATE,
        [SCRIPT_UPDATE] = PROFILE_UPDATE,     [SCRIPT_TIMERS] = PROFILE_TIMERS,
        [SCRIPT_EVENTS] = PROFILE_EVENTS,     [SCRIPT_DRAW] = PROFILE_DRAW,
        [SCRIPT_COLLECT] = PROFILE_COLLECTOR, [SCRIPT_QUIT] = PROFILE_UPDATE};
    profiler_enter(game->profiler, parts[which]);
    return game->desc.hooks->call(game->sim.script, which, &game->failure);
}

static bool fail_with(Game *game, const Error *err) {
    return failure_set(&game->failure, "%s", err->message);
}

static Vec2 game_size(const Game *game) {
    WindowState state = window_state(game->window);
    return (Vec2){(float)state.width, (float)state.height};
}

static void listen_from_camera(Game *game) {
    CameraPose pose = camera_pose(game->sim.camera, 1);
    audio_set_view(game->sim.audio, (Listener){pose.position, game_size(game).x / 2 / pose.zoom});
}

void simulation_destroy(Game *game) {
    Simulation *sim = &game->sim;
    if (sim->script) game->desc.hooks->destroy(sim->script);
    if (game->audio_device) audio_device_silence(game->audio_device);
    ui_destroy(sim->ui);
    buffer_free(&sim->field);
    buffer_free(&sim->pasted);
    if (sim->camera) camera_destroy(sim->camera);
    if (sim->terrain) terrain_destroy(sim->terrain);
    if (sim->particles) particles_destroy(sim->particles);
    if (sim->world) world_destroy(sim->world);
    if (sim->physics) physics_destroy(sim->physics);
    if (sim->audio) audio_destroy(sim->audio);
    if (sim->input) input_destroy(sim->input);
    timers_destroy(sim->timers);
    events_destroy(sim->events);
    pool_free(&sim->subscriptions);
    *sim = (Simulation){0};
}

// Takes out of the lasting managers all that the last simulation put in.
static bool forget_simulation(Game *game, Error *err) {
    simulation_destroy(game);
    typesetter_reset(game->typesetter);
    render_reset(game->render);
    window_reset(game->window);
    input_devices_resync(game->input_devices);
    bool mounted = game_mount_paks(game, err);
    assets_reset(game->assets);
    return mounted;
}

bool game_bind_actions(Game *game, const Config *config, Error *err) {
    const JsonFile *file = &config->file;
    return input_bind_json(game->sim.input, file, json_object_get(file->root, "actions"), err);
}

static bool create_managers(Game *game, Error *err) {
    Simulation *sim = &game->sim;
    uint64_t seed = game->origin.seed;
    *sim = (Simulation){.seed = seed, .random = rng_seeded(seed, 0), .time_scale = 1};
    sim->events = events_create();
    sim->timers = timers_create();
    if (!sim->events || !sim->timers) return error_out_of_memory(err);
    sim->input = input_create(game->config.tick_rate, err);
    if (!sim->input || !game_bind_actions(game, &game->config, err)) return false;
    sim->audio = audio_create(game->assets, game->config.tick_rate, seed, err);
    if (!sim->audio) return false;
    sim->physics = physics_create(err);
    if (!sim->physics) return false;
    Vec2 size = game_size(game);
    sim->world =
        world_create(&(WorldDesc){game->assets, sim->physics, {0, 0, size.x, size.y}}, err);
    if (!sim->world) return false;
    sim->particles = particles_create(game->assets, seed, err);
    if (!sim->particles) return false;
    if (game->origin.first_release) particles_go_by_slot(sim->particles);
    sim->terrain = terrain_create(game->log);
    sim->ui = ui_create(ui_ruler_of(game->typesetter));
    if (!sim->terrain || !sim->ui) return error_out_of_memory(err);
    sim->camera = camera_create(seed, size, err);
    return sim->camera != NULL;
}

void game_begin_step(Game *game, const TickRecord *played) {
    buffer_clear(&game->record.bytes);
    if (played) record_append(&game->record, played);
    game->halted_in_draw = false;
    game->stepping = played ? STEP_PLAYED : STEP_LIVE;
    game->recalled = record_reader(&game->record);
}

static bool has_quit(const Game *game) {
    return game->sim.started && game->desc.hooks->has_quit(game->sim.script);
}

bool game_end_step(Game *game, bool ok) {
    game->stepping = STEP_NONE;
    profiler_enter(game->profiler, PROFILE_OTHER);
    if (ok && game->record.bytes.failed) ok = failure_set(&game->failure, "out of memory");
    if (!ok) {
        game->halted = true;
        game->halt_skips_quit = has_quit(game);
        audio_device_silence(game->audio_device);
    }
    return ok;
}

// Lets the outside world into the simulation, through the step's record.
static void admit(Game *game) {
    Simulation *sim = &game->sim;
    TickRecord *record = &game->record;
    profiler_enter(game->profiler, PROFILE_INPUT);
    if (game->stepping == STEP_LIVE) {
        window_sample(game->window, record);
        input_devices_sample(game->input_devices, sim->input, record);
        buffer_append(&record->bytes, game->pending.bytes.data, game->pending.bytes.size);
        buffer_clear(&game->pending.bytes);
        bool uploading = assets_loading(game->assets) && render_uploads_pending(game->render);
        assets_sample(game->assets, record, uploading);
    }
    wall_clock_admit(game);
    window_apply(game->window, record, sim->events);
    input_apply(sim->input, record, sim->events);
    game->has_players_text |= input_has_typed(sim->input);
    profiler_enter(game->profiler, PROFILE_ASSETS);
    assets_apply(game->assets, record, sim->events);
}

static bool build(Game *game, Error *err) {
    if (game->sim.events && !forget_simulation(game, err)) return false;
    if (!create_managers(game, err)) return false;
    admit(game);
    listen_from_camera(game);
    const char *manifest;
    for (size_t i = 0; (manifest = config_manifest(&game->config, i)); i++)
        if (!assets_load_start_manifest(game->assets, manifest, err)) return false;
    game->sim.script = game->desc.hooks->create(game, err);
    return game->sim.script != NULL;
}

bool game_start(Game *game, const Origin *origin, const TickRecord *played) {
    Error err;
    game->origin = *origin;
    if (game->journal) game->journal->count = 0;
    game->halted = false;
    buffer_clear(&game->pending.bytes);
    game_begin_step(game, played);
    bool ok = (build(game, &err) || fail_with(game, &err)) && call(game, SCRIPT_LOAD) &&
              call(game, SCRIPT_INIT) &&
              (assets_end_start(game->assets, &err) || fail_with(game, &err));
    if (ok) assets_settle(game->assets);
    game->sim.started = ok;
    return game_end_step(game, ok);
}

static void advance_clocks(Game *game) {
    Simulation *sim = &game->sim;
    double rate = game->config.tick_rate, scale = sim->paused ? 0 : sim->time_scale;
    sim->tick++;
    sim->scaled_ticks += scale;
    sim->time = sim->scaled_ticks / rate;
    sim->dt = scale / rate;
    timers_set_clocks(sim->timers, sim->time, (double)sim->tick / rate);
}

static void step_managers(Game *game) {
    Simulation *sim = &game->sim;
    float dt = (float)sim->dt;
    profiler_enter(game->profiler, PROFILE_PHYSICS);
    terrain_update(sim->terrain, game->assets, sim->physics);
    physics_step(sim->physics, dt, sim->events);
    profiler_enter(game->profiler, PROFILE_WORLD);
    world_step(sim->world, sim->physics, dt, sim->events);
    profiler_enter(game->profiler, PROFILE_PARTICLES);
    particles_step(sim->particles, sim->world, dt);
    profiler_enter(game->profiler, PROFILE_WORLD);
    world_aim_camera(sim->world, sim->camera);
    camera_step(sim->camera, dt, game_size(game));
}

bool game_tick(Game *game, const TickRecord *played) {
    game_begin_step(game, played);
    render_begin_tick(game->render);
    advance_clocks(game);
    admit(game);
    profiler_enter(game->profiler, PROFILE_AUDIO);
    audio_step(game->sim.audio, game->sim.events);
    profiler_enter(game->profiler, PROFILE_PHYSICS);
    terrain_update(game->sim.terrain, game->assets, game->sim.physics);
    widgets_begin_tick(game);
    bool ok = call(game, SCRIPT_UPDATE) && call(game, SCRIPT_TIMERS);
    if (ok) step_managers(game);
    ok = ok && call(game, SCRIPT_EVENTS);
    Error err;
    if (!widgets_end_tick(game, &err) && ok) ok = fail_with(game, &err);
    profiler_enter(game->profiler, PROFILE_ASSETS);
    assets_settle(game->assets);
    profiler_enter(game->profiler, PROFILE_AUDIO);
    listen_from_camera(game);
    if (ok && (!game->withhold || game->rehearsing))
        audio_device_follow(game->audio_device, game->sim.audio);
    return game_end_step(game, ok);
}

bool game_draw(Game *game, float alpha) {
    Error err;
    profiler_enter(game->profiler, PROFILE_RENDER);
    render_begin_frame(game->render);
    game->alpha = alpha;
    bool ok = call(game, SCRIPT_DRAW);
    game->alpha = 1;
    profiler_enter(game->profiler, PROFILE_RENDER);
    widgets_paint(game);
    if (!render_end_frame(game->render, &err) && ok) ok = fail_with(game, &err);
    profiler_enter(game->profiler, PROFILE_OTHER);
    game->halted_in_draw = !ok;
    return ok || game_end_step(game, false);
}

bool game_tidy(Game *game) {
    profiler_enter(game->profiler, PROFILE_ASSETS);
    if (assets_loading(game->assets)) render_upload_some(game->render, UPLOAD_SECONDS);
    return game->halted || call(game, SCRIPT_COLLECT) || game_end_step(game, false);
}

bool game_finish(Game *game, const TickRecord *played) {
    if (game->halted && game->halt_skips_quit)
        LOG(game->log, LOG_WARN, "game", "quit did not run after the error, so it saved nothing");
    else if (game->withhold && has_quit(game))
        LOG(game->log, LOG_WARN, "game",
            "the game was closed while rewound, so nothing that quit saves is written");
    game_begin_step(game, played);
    wall_clock_admit(game);
    return game_end_step(game, !game->sim.started || game->halted || call(game, SCRIPT_QUIT));
}

uint64_t game_part_checksum(const Game *game, SumPart part) {
    const Simulation *sim = &game->sim;
    if (!sim->camera) return 0; // It failed to build.
    switch (part) {
    case PART_PHYSICS: return physics_checksum(sim->physics, 0);
    case PART_WORLD:
        return terrain_checksum(sim->terrain,
                                particles_checksum(sim->particles, world_checksum(sim->world, 0)));
    case PART_RANDOM: return CHECKSUM_VALUE(0, sim->random);
    case PART_WATCHED: return sim->watched;
    default: {
        uint64_t sum = CHECKSUM_VALUE(0, sim->time);
        sum = timers_checksum(sim->timers, sum);
        sum = input_checksum(sim->input, sum);
        sum = audio_checksum(sim->audio, sum);
        sum = typesetter_checksum(game->typesetter, game->origin.first_release, sum);
        sum = ui_checksum(sim->ui, sum);
        return camera_checksum(sim->camera, sum);
    }
    }
}

uint64_t game_checksum(const Game *game) {
    uint64_t sum = 0;
    for (SumPart part = 0; part < PART_COUNT; part++) {
        uint64_t share = game_part_checksum(game, part);
        sum = CHECKSUM_VALUE(sum, share);
    }
    return sum;
}
