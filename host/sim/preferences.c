#include "sim/preferences.h"

#include "audio/audio.h"
#include "core/text.h"
#include "save/save.h"

#define SETTINGS_FILE "ghost-settings.json"

bool preferences_read(const Host *host, JsonFile *kept) {
    Buffer bytes = {0};
    Error unused;
    *kept = (JsonFile){0};
    bool exists = saves_read_file(host->saves, SETTINGS_FILE, &bytes, &unused) == SAVE_READ;
    if (exists && json_file_parse(kept, SETTINGS_FILE, buffer_bytes(&bytes), &unused) &&
        json_number_value(json_object_get(kept->root, "version")) != 1) {
        json_file_free(kept);
        *kept = (JsonFile){0};
    }
    buffer_free(&bytes);
    return exists;
}

static const json_t *kept_value(const JsonFile *kept, const char *name) {
    return json_object_get(json_object_get(kept->root, "values"), name);
}

void preferences_choose_language(const Host *host, const JsonFile *kept, Bytes current) {
    const char *language = json_string_value(kept_value(kept, "language"));
    Bytes tag = current.size ? current : text_bytes(language ? language : "");
    snprintf(host->seat->language, sizeof host->seat->language, "%.*s", (int)tag.size, tag.data);
}

void preferences_choose_volumes(const Simulation *sim, const JsonFile *kept) {
    for (int bus = 0; sim->audio && bus < audio_bus_count(sim->audio); bus++) {
        char name[AUDIO_BUS_NAME_SIZE + sizeof "volume."];
        snprintf(name, sizeof name, "volume.%s", audio_bus(sim->audio, bus)->name);
        const json_t *volume = kept_value(kept, name);
        if (json_is_number(volume))
            audio_prefer_volume(sim->audio, bus, (float)json_number_value(volume));
    }
}
