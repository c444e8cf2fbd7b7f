// The managers that last as long as the process. game/simulation.c has the rest.
#include "game/game.h"

#include "assets/loading.h"
#include "assets/texture.h"
#include "audio/device.h"
#include "input/devices.h"
#include "map/draw.h"
#include "platform/clock.h"
#include "platform/memory_limit.h"
#include "replay/ledger.h"
#include "sim/simulation.h"
#include "text/text.h"

static bool mount_files(Game *game, Error *err) {
    const GameDesc *desc = &game->desc;
    game->paks = paks_create(&(PaksDesc){.log = game->log, .trusted = desc->trust}, err);
    if (!game->paks) return false;
    if (desc->ledger) paks_observe_reads(game->paks, ledger_note_read, desc->ledger);
    if (!paks_mount_game(game->paks, desc->path, &desc->mount, err)) return false;
    const char *main_script = paks_main_script(game->paks);
    if (!config_load(&game->config, game->paks, desc->path, err) || !game_mount_paks(game, err))
        return false;
    memory_limit_set((size_t)game->config.total_megabytes << 20);
    if (desc->id) snprintf(game->config.id, sizeof game->config.id, "%s", desc->id);
    if (paks_has(game->paks, main_script)) return true;
    paks_explain_missing(game->paks, main_script, err);
    return error_prefix(err, "%s is no game", desc->path);
}

static bool open_window(Game *game, Error *err) {
    WindowDesc desc = game->config.window;
    if (!desc.title) desc.title = game->config.id;
    desc.headless = game->desc.headless;
    desc.no_vsync |= game->desc.fast;
    game->window = window_create(&desc, game->log, err);
    return game->window != NULL;
}

static bool create_managers(Game *game, Error *err) {
    const GameDesc *desc = &game->desc;
    game->log = log_create(desc->log_level, err);
    if (!game->log || (desc->log_path && !log_open_file(game->log, desc->log_path, 0, err)))
        return false;
    game->profiler = profiler_create();
    if (!game->profiler) return error_out_of_memory(err);
    if (!mount_files(game, err)) return false;
    game->saves = saves_create(&(SavesDesc){desc->save_dir, game->config.id, game->log}, err);
    if (!game->saves) return false;
    game->workers = workers_create(0, err);
    if (!game->workers || !open_window(game, err)) return false;
    game->assets = assets_create(game->paks, game->workers, game->log, err);
    if (!game->assets) return false;
    assets_set_in_step(game->assets, desc->headless && desc->fast);
    game->render = render_create(game->window, game->assets, game->log, err);
    if (!game->render) return false;
    game->typesetter = typesetter_create(game->assets);
    game->map_cache = map_cache_create(game->assets);
    if (!game->typesetter || !game->map_cache) return error_out_of_memory(err);
    game->audio_device =
        audio_device_create(&(AudioDeviceDesc){game->log, desc->headless, desc->audio_out}, err);
    if (!game->audio_device) return false;
    game->input_devices = input_devices_create(
        &(InputDevicesDesc){game->log, game->window, game->assets, desc->headless}, err);
    return game->input_devices != NULL;
}

Game *game_create(const GameDesc *desc, Error *err) {
    Game *game = calloc(1, sizeof *game);
    if (!game) {
        error_out_of_memory(err);
        return NULL;
    }
    game->desc = *desc;
    game->alpha = 1;
    game->created_at = os_unix_time();
    if (create_managers(game, err)) return game;
    game_destroy(game);
    return NULL;
}

void game_destroy(Game *game) {
    if (!game) return;
    simulation_destroy(game);
    if (game->input_devices) input_devices_destroy(game->input_devices);
    if (game->audio_device) audio_device_destroy(game->audio_device);
    if (game->map_cache) map_cache_destroy(game->map_cache, game->render);
    if (game->typesetter) typesetter_destroy(game->typesetter, game->render);
    if (game->render) render_destroy(game->render);
    if (game->assets) assets_destroy(game->assets);
    if (game->window) window_destroy(game->window);
    workers_destroy(game->workers);
    if (game->saves) saves_destroy(game->saves);
    config_free(&game->config);
    if (game->paks) paks_destroy(game->paks);
    profiler_destroy(game->profiler);
    log_destroy(game->log);
    failure_free(&game->failure);
    change_report_free(&game->changes);
    buffer_free(&game->record.bytes);
    buffer_free(&game->pending.bytes);
    free(game);
}

bool game_mount_paks(Game *game, Error *err) {
    paks_unmount_scripted(game->paks);
    bool ok = config_mount_paks(&game->config, game->paks, err);
    // They go and come back with the rest, so that they stay above the game's own paks.
    for (size_t i = 0; ok && i < game->desc.mount_count; i++)
        ok = paks_mount(game->paks, game->desc.mounts[i], &(MountDesc){.by_script = true}, NULL,
                        err);
    return ok;
}

bool game_screenshot(Game *game, const char *path, Error *err) {
    Pixels frame;
    if (!render_read_frame(game->render, game->window, &frame, err)) return false;
    Buffer png = {0};
    Texture texture = {.width = frame.width, .height = frame.height, .pixels = frame.rgba};
    bool ok =
        texture_encode_png(&texture, &png, err) && os_write_file(path, buffer_bytes(&png), err);
    buffer_free(&png);
    free(frame.rgba);
    return ok;
}
