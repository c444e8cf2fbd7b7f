#include "sim/side_effect.h"

#include "audio/device.h"
#include "input/devices.h"
#include "platform/outside.h"
#include "sim/cameras.h"
#include "sim/plugin.h"

#include <stdio.h>

static void print(const Host *host, Bytes text) {
    if (host->on_print) host->on_print(host->print_context, text);
    fwrite(text.data, 1, text.size, stdout);
}

static bool add_mappings(const Host *host, const char *name, Bytes file, Error *err) {
    int count;
    if (!input_devices_add_mappings(host->input_devices, name, file, &count, err)) return false;
    LOG(host->log, LOG_INFO, "input", "%s has %d pad mappings for this platform", name, count);
    return true;
}

static bool set_log_file(const Host *host, const char *name, Error *err) {
    char path[OS_PATH_MAX];
    if (host->desc.log_path) return true; // The command line's choice stands.
    if (!name) log_close_file(host->log);
    return !name || (saves_prepare_file(host->saves, name, path, err) &&
                     log_open_file(host->log, path, SAVE_MAX_SIZE, err));
}

static void play_sound(const Simulation *sim, SoundChoice choice) {
    if (sim->cameras) cameras_listen(sim, false);
    if (choice == SOUND_CERTAIN)
        audio_device_follow(sim->host->audio_device, sim->audio);
    else
        audio_device_foresee(sim->host->audio_device, sim->audio, choice == SOUND_PREDICTED_AGAIN);
    if (sim->cameras) cameras_listen(sim, true);
}

// In a match, all the pads here are this machine's player's.
static void rumble(const Host *host, const SideEffect *effect) {
    int player = effect->rumble.player;
    if (host->seat->input && player && player != host->seat->player) return;
    input_devices_rumble(host->input_devices, host->seat->input ? 0 : player, effect->rumble.low,
                         effect->rumble.high, effect->rumble.seconds);
}

static bool open_outside(const Host *host, const char *url, Error *err) {
    const char *folder = saves_folder(host->saves);
    char real[OS_PATH_MAX];
    if (host->desc.headless || host->inbox->is_replay) {
        LOG(host->log, LOG_INFO, "game", "a player would now see %s",
            url ? url : "the save folder");
        return true;
    }
    return url ? os_open_url(url, err)
               : os_make_folders(folder, err) && os_real_path(folder, real, err) &&
                     os_open_folder(real, err);
}

bool side_effect_perform(const Simulation *sim, const SideEffect *effect, Error *err) {
    const Host *host = sim->host;
    const char *name = effect->name;
    Bytes bytes = effect->bytes;
    switch (effect->kind) {
    case EFFECT_SOUND: play_sound(sim, (SoundChoice)effect->choice); break;
    case EFFECT_WINDOW: window_follow(host->window); break;
    case EFFECT_WINDOW_SIZE:
        window_set_size(host->window, effect->size.width, effect->size.height);
        break;
    case EFFECT_FULLSCREEN: window_set_fullscreen(host->window, effect->on); break;
    case EFFECT_WRITE_SLOT: return saves_write(host->saves, name, bytes, err);
    case EFFECT_DELETE_SLOT: return saves_delete(host->saves, name, err);
    case EFFECT_WRITE_FILE: return saves_write_file(host->saves, name, bytes, err);
    case EFFECT_DELETE_FILE: return saves_delete_file(host->saves, name, err);
    case EFFECT_RUMBLE: rumble(host, effect); break;
    case EFFECT_CLIPBOARD:
        return input_devices_set_clipboard(host->input_devices, name, err) ||
               error_prefix(err, "cannot set the clipboard");
    case EFFECT_PAD_MAPPINGS: return add_mappings(host, name, bytes, err);
    case EFFECT_PRINT: print(host, bytes); break;
    case EFFECT_LOG_LINE:
        LOG(host->log, (LogLevel)effect->choice, name, "%.*s", (int)bytes.size, bytes.data);
        break;
    case EFFECT_LOG_LEVEL: log_set_level(host->log, (LogLevel)effect->choice); break;
    case EFFECT_LOG_SWITCH: log_set_switch(host->log, (LogSwitch)effect->choice, effect->on); break;
    case EFFECT_LOG_FILE: return set_log_file(host, name, err);
    case EFFECT_PROFILER: profiler_set_enabled(host->profiler, effect->on); break;
    case EFFECT_LOBBY: buffer_assign(&host->seat->lobby, bytes); break;
    case EFFECT_LEAVE: host->seat->leaves |= effect->choice == host->seat->player; break;
    case EFFECT_OPEN: return open_outside(host, name, err);
    case EFFECT_PLUGIN:
        if (!host->inbox->is_replay) plugin_call(host->plugin, name, (const char *)bytes.data);
        break;
    case EFFECT_ZONE:
        name ? profiler_begin_zone(host->profiler, name) : profiler_end_zone(host->profiler);
        break;
    }
    return true;
}
