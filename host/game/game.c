#include "game/game.h"

#include "assets/loading.h"
#include "assets/texture.h"
#include "audio/device.h"
#include "input/devices.h"
#include "map/draw.h"
#include "platform/clock.h"
#include "platform/memory_limit.h"
#include "replay/read_log.h"
#include "sim/mods.h"
#include "sim/plugin.h"
#include "text/text.h"

struct Game {
    Host host;
    Mods mods;
    Inbox inbox;
    Outbox outbox;
    Seat seat;
    Simulation *sim;
};

static bool mount_files(Host *host, Error *err) {
    const GameDesc *desc = &host->desc;
    host->paks = paks_create(
        &(PaksDesc){host->log, desc->trust, desc->stand_ins, desc->stand_in_count}, err);
    if (!host->paks) return false;
    if (desc->read_log) paks_observe_reads(host->paks, read_log_note_read, desc->read_log);
    if (!paks_mount_game(host->paks, desc->path, &desc->mount, err)) return false;
    const char *main_script = paks_main_script(host->paks);
    if (!config_load(&host->config, host->paks, desc->path, err) || !host_mount_paks(host, err))
        return false;
    memory_limit_set((size_t)host->config.total_megabytes << 20);
    if (desc->id) snprintf(host->config.id, sizeof host->config.id, "%s", desc->id);
    if (paks_has(host->paks, main_script)) return true;
    paks_explain_missing(host->paks, main_script, err);
    return error_prefix(err, "%s is no game", desc->path);
}

static bool open_window(Host *host, Error *err) {
    WindowDesc desc = host->config.window;
    desc.title = config_title(&host->config);
    desc.headless = host->desc.headless;
    desc.no_vsync |= host->desc.fast;
    desc.id = host->config.id;
    ConfigIcon icon;
    if (config_read_icon(&host->config, host->paks, &icon, err))
        host->window = window_create(&desc, host->log, err);
    const Texture *picture = &icon.picture;
    if (host->window && picture->pixels)
        window_set_icon(host->window, picture->pixels, picture->width, picture->height);
    config_free_icon(&icon);
    return host->window != NULL;
}

// A player's game runs without a plug-in that has gone missing.
static bool open_plugin(Host *host, Error *err) {
    if (plugin_open(host->desc.plugin, host->log, &host->plugin, err)) return true;
    if (host->desc.exported) LOG(host->log, LOG_WARN, "plugin", "%s", err->message);
    return host->desc.exported;
}

static bool create_managers(Game *game, Error *err) {
    Host *host = &game->host;
    const GameDesc *desc = &host->desc;
    host->log = log_create(desc->log_level, err);
    if (!host->log || (desc->log_path && !log_open_file(host->log, desc->log_path, 0, err)))
        return false;
    host->profiler = profiler_create();
    if (!host->profiler) return error_out_of_memory(err);
    if (!mount_files(host, err)) return false;
    host->saves = saves_create(&(SavesDesc){desc->save_dir, host->config.id, host->log}, err);
    if (!host->saves) return false;
    host->workers = workers_create(0, err);
    if (!host->workers || !open_plugin(host, err) || !open_window(host, err)) return false;
    game->sim = simulation_create(host, err);
    if (!game->sim) return false;
    Assets *assets = game->sim->assets;
    assets_set_in_step(assets, desc->headless && desc->fast);
    host->render = render_create(host->window, assets, host->log, err);
    if (!host->render) return false;
    host->typesetter = typesetter_create(assets, game->sim->labels);
    host->map_cache = map_cache_create(assets);
    if (!host->typesetter || !host->map_cache) return error_out_of_memory(err);
    host->audio_device =
        audio_device_create(&(AudioDeviceDesc){host->log, desc->headless, desc->audio_out}, err);
    if (!host->audio_device) return false;
    host->input_devices =
        input_devices_create(&(InputDevicesDesc){host->log, host->window, assets, desc->headless,
                                                 &host->config.touch, desc->touch},
                             err);
    return host->input_devices != NULL;
}

Game *game_create(const GameDesc *desc, Error *err) {
    Game *game = calloc(1, sizeof *game);
    if (!game) {
        error_out_of_memory(err);
        return NULL;
    }
    game->host =
        (Host){*desc, .created_at = os_unix_time(), .inbox = &game->inbox, .outbox = &game->outbox};
    game->host.seat = &game->seat;
    game->host.mods = &game->mods;
    if (create_managers(game, err)) return game;
    game_destroy(game);
    return NULL;
}

void game_destroy(Game *game) {
    if (!game) return;
    Host *host = &game->host;
    simulation_destroy(game->sim);
    if (host->input_devices) input_devices_destroy(host->input_devices);
    if (host->audio_device) audio_device_destroy(host->audio_device);
    if (host->map_cache) map_cache_destroy(host->map_cache, host->render);
    if (host->typesetter) typesetter_destroy(host->typesetter, host->render);
    if (host->render) render_destroy(host->render);
    if (host->window) window_destroy(host->window);
    plugin_close(host->plugin);
    workers_destroy(host->workers);
    if (host->saves) saves_destroy(host->saves);
    mods_free(&game->mods);
    config_free(&host->config);
    if (host->paks) paks_destroy(host->paks);
    profiler_destroy(host->profiler);
    log_destroy(host->log);
    inbox_free(&game->inbox);
    outbox_clear(&game->outbox);
    buffer_free(&game->seat.lobby);
    free(game);
}

Simulation *game_simulation(const Game *game) { return game->sim; }

bool game_screenshot(Game *game, const char *path, Error *err) {
    const Host *host = &game->host;
    Pixels frame;
    if (!render_read_frame(host->render, host->window, &frame, err)) return false;
    Texture texture = {.width = frame.width, .height = frame.height, .pixels = frame.rgba};
    bool ok = texture_write_png(&texture, path, err);
    free(frame.rgba);
    return ok;
}
