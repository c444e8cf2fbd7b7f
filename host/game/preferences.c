#include "game/preferences.h"

#include "audio/audio.h"
#include "core/text.h"

#define SETTINGS_FILE "ghost-settings.json"

// NULL if there are none. The game has warned of a damaged file already.
static const json_t *read_values(const Host *host, JsonFile *file) {
    Buffer bytes = {0};
    Error unused;
    *file = (JsonFile){0};
    if (saves_read_file(host->saves, SETTINGS_FILE, &bytes, &unused) == SAVE_READ)
        json_file_parse(file, SETTINGS_FILE, buffer_bytes(&bytes), &unused);
    buffer_free(&bytes);
    return json_object_get(file->root, "values");
}

void preferences_choose_language(const Host *host, Bytes current) {
    JsonFile file;
    const char *kept = json_string_value(json_object_get(read_values(host, &file), "language"));
    Bytes tag = current.size ? current : text_bytes(kept ? kept : "");
    snprintf(host->seat->language, sizeof host->seat->language, "%.*s", (int)tag.size, tag.data);
    json_file_free(&file);
}

void preferences_choose_volumes(const Simulation *sim) {
    JsonFile file;
    const json_t *values = read_values(sim->host, &file);
    for (int bus = 0; sim->audio && bus < audio_bus_count(sim->audio); bus++) {
        char name[AUDIO_BUS_NAME_SIZE + sizeof "volume."];
        snprintf(name, sizeof name, "volume.%s", audio_bus(sim->audio, bus)->name);
        const json_t *volume = json_object_get(values, name);
        if (json_is_number(volume))
            audio_prefer_volume(sim->audio, bus, (float)json_number_value(volume));
    }
    json_file_free(&file);
}
