// The simulation's life: made, rebuilt, saved, restored and destroyed.
#include "sim/step.h"

#include "audio/device.h"
#include "input/devices.h"
#include "light/lights.h"
#include "map/terrain.h"
#include "particles/particles.h"
#include "platform/memory.h"
#include "render/camera.h"
#include "sim/event_history.h"
#include "sim/mods.h"
#include "sim/timers.h"
#include "text/labels.h"
#include "ui/ui.h"

#include <string.h>

Simulation *simulation_create(Host *host, Error *err) {
    Region *region = region_create(os_memory_discard);
    AssetStore *store = asset_store_create(host->paks, host->workers, host->log);
    if (!region || !store) {
        region_destroy(region);
        asset_store_destroy(store);
        return NULL_OUT_OF_MEMORY(err);
    }
    Simulation *sim = region_add_root(region, sizeof *sim);
    *sim = (Simulation){host, region, assets_add_root(region),
                        region_add_root(region, sizeof(Labels)), .alpha = 1};
    sim->window = window_opening_state(host->window);
    window_attach(host->window, &sim->window);
    assets_begin(sim->assets, store);
    return sim;
}

// Ends what lies outside the region. Returns the assets' store.
static AssetStore *wind_up(Simulation *sim) {
    if (sim->script) sim->host->desc.hooks->destroy(sim->script);
    return assets_end(sim->assets);
}

void simulation_destroy(Simulation *sim) {
    if (!sim) return;
    AssetStore *store = wind_up(sim);
    region_destroy(sim->region);
    asset_store_destroy(store);
}

static void restore_mounts(const Simulation *sim) {
    const Shared *mounts = region_pinned(sim->region, sim->mounts);
    if (mounts) paks_restore_mounts(sim->host->paks, mounts);
}

static bool pin_mounts(Simulation *sim, Error *err) {
    Shared *mounts = paks_save_mounts(sim->host->paks);
    Handle pin;
    bool ok = mounts && region_pin(sim->region, mounts, &pin);
    shared_drop(mounts);
    if (!ok) {
        restore_mounts(sim);
        return error_out_of_memory(err);
    }
    region_unpin(sim->region, sim->mounts);
    sim->mounts = pin;
    return true;
}

bool simulation_commit_mounts(Simulation *sim, Error *err) {
    if (!pin_mounts(sim, err)) return false;
    assets_mounts_changed(sim->assets);
    return true;
}

// The simulation has jumped to another state. These two bring the host in line with it.
static void resync_caches(const Simulation *sim) {
    restore_mounts(sim);
    render_resync(sim->host->render);
}

static void resync_devices(const Host *host) {
    audio_device_silence(host->audio_device);
    input_devices_resync(host->input_devices);
    if (host->history) host->history->count = 0;
}

Vec2 simulation_game_size(const Simulation *sim) {
    return (Vec2){(float)sim->window.width, (float)sim->window.height};
}

bool simulation_bind_actions(Simulation *sim, const Config *config, Error *err) {
    const JsonFile *file = &config->file;
    return input_bind_json(sim->input, file, json_object_get(file->root, "actions"), err);
}

static bool create_managers(Simulation *sim, Error *err) {
    const Host *host = sim->host;
    Region *region = sim->region;
    uint64_t seed = sim->origin.seed;
    sim->events = events_create(region);
    sim->timers = timers_create(region);
    sim->subscriptions = region_alloc(region, 1, sizeof *sim->subscriptions);
    sim->random = region_alloc(region, 1, sizeof *sim->random);
    sim->field = region_alloc(region, 1, sizeof *sim->field);
    if (!sim->events || !sim->timers || !sim->subscriptions || !sim->random || !sim->field)
        return error_out_of_memory(err);
    *sim->random = rng_seeded(seed, 0);
    sim->input = input_create(region, host->config.tick_rate, err);
    if (!sim->input || !simulation_bind_actions(sim, &host->config, err)) return false;
    sim->audio = audio_create(region, sim->assets, host->config.tick_rate, seed, err);
    if (!sim->audio) return false;
    sim->physics = physics_create(region, err);
    if (!sim->physics) return false;
    Vec2 size = simulation_game_size(sim);
    sim->world =
        world_create(region, &(WorldDesc){sim->assets, sim->physics, {0, 0, size.x, size.y}}, err);
    if (!sim->world) return false;
    sim->particles = particles_create(region, sim->assets, seed, err);
    if (!sim->particles) return false;
    sim->lights = lights_create(region, sim->world, sim->physics);
    sim->terrain = terrain_create(region, host->log);
    sim->ui = ui_create(region, ui_ruler_of(host->typesetter));
    if (!sim->lights || !sim->terrain || !sim->ui) return error_out_of_memory(err);
    sim->camera = camera_create(region, seed, size, err);
    return sim->camera != NULL;
}

static bool keep_origin(Simulation *sim, const Origin *origin, Error *err) {
    Bytes arguments = origin->arguments;
    uint8_t *copy = region_alloc(sim->region, arguments.size + origin->match.size, 1);
    if (!copy) return error_out_of_memory(err);
    if (arguments.size > 0) memcpy(copy, arguments.data, arguments.size);
    if (origin->match.size > 0)
        memcpy(copy + arguments.size, origin->match.data, origin->match.size);
    sim->origin = *origin;
    sim->origin.match.data = copy + arguments.size;
    sim->origin.arguments.data = copy;
    return true;
}

bool simulation_rebuild(Simulation *sim, const Origin *origin, Error *err) {
    bool was_built = sim->origin.arguments.data != NULL;
    Simulation blank = {sim->host,   sim->region,     sim->assets,
                        sim->labels, .time_scale = 1, .alpha = 1};
    AssetStore *store = wind_up(sim);
    region_clear(sim->region);
    *sim = blank;
    sim->window = window_opening_state(sim->host->window);
    const char *title = sim->host->config.window.title; // game.json may have been edited.
    if (title) window_settings_set_title(&sim->window.settings, title);
    outbox_clear(sim->host->outbox);
    bool mounted = (!was_built || host_mount_paks(sim->host, err)) &&
                   mods_mount(sim->host, origin->match.size == 0, err);
    assets_begin(sim->assets, store);
    resync_caches(sim);
    resync_devices(sim->host);
    return keep_origin(sim, origin, err) && mounted && pin_mounts(sim, err) &&
           create_managers(sim, err);
}

bool simulation_save(Simulation *sim, SimulationSnapshot *snapshot, Error *err) {
    if (sim->physics && !physics_save(sim->physics, err)) return false;
    return region_save(sim->region, snapshot) || error_out_of_memory(err);
}

bool simulation_roll_back(Simulation *sim, const SimulationSnapshot *snapshot, Error *err) {
    if (!region_can_restore(sim->region, snapshot))
        return error_set(err, "the snapshot was not saved since the game last started");
    region_restore(sim->region, snapshot);
    outbox_take_back(sim->host->outbox, sim->tick);
    if (sim->physics) physics_restore(sim->physics);
    if (sim->script && sim->host->desc.hooks->restored)
        sim->host->desc.hooks->restored(sim->script);
    resync_caches(sim);
    return true;
}

bool simulation_restore(Simulation *sim, const SimulationSnapshot *snapshot, Error *err) {
    if (!simulation_roll_back(sim, snapshot, err)) return false;
    outbox_post(sim, (SideEffect){EFFECT_WINDOW});
    resync_devices(sim->host);
    return true;
}

void simulation_request_quit(Simulation *sim, int status) {
    sim->quit_requested = true;
    sim->quit_status = status;
}

void simulation_request_restart(Simulation *sim) { sim->restart_requested = true; }
void simulation_request_finish(Simulation *sim) { sim->finish_requested = true; }
void simulation_set_paused(Simulation *sim, bool paused) { sim->paused = paused; }
void simulation_set_frozen(Simulation *sim, bool frozen) { sim->frozen = frozen; }
void simulation_set_time_scale(Simulation *sim, double scale) { sim->time_scale = scale; }
void simulation_set_watched(Simulation *sim, uint64_t sum) { sim->watched = sum; }
void simulation_set_window(Simulation *sim, WindowSettings settings) {
    sim->window.settings = settings;
}
void simulation_lift_halt(Simulation *sim) { sim->halted = false; }

void simulation_set_moment(Simulation *sim, Moment moment) {
    sim->tick = moment.tick;
    sim->time = moment.time;
    sim->paused = moment.paused;
}
