// Buses: their settings on the way to new values, and ducking.
#include "audio/state.h"
#include "core/checksum.h"
#include "core/nearest.h"

#include <string.h>

#define DUCKING_LOUDNESS 0.02f // A voice that has died away to less ducks nothing.

static const struct {
    const char *name;
    float least, most, usual;
    bool in_octaves; // It fades by equal ratios, as the ear hears it.
} rules[BUS_SETTINGS] = {
    [BUS_VOLUME] = {"volume", 0, AUDIO_MAX_VOLUME, 1},
    [BUS_LOWPASS] = {"lowpass", AUDIO_LOWEST_CUTOFF, AUDIO_HIGHEST_CUTOFF, AUDIO_HIGHEST_CUTOFF,
                     true},
    [BUS_HIGHPASS] = {"highpass", AUDIO_LOWEST_CUTOFF, AUDIO_HIGHEST_CUTOFF, AUDIO_LOWEST_CUTOFF,
                      true},
    [BUS_REVERB] = {"mix", 0, 1, 0},
    [BUS_REVERB_SECONDS] = {"seconds", 0.1f, 30, 2},
    [BUS_ECHO] = {"mix", 0, 1, 0},
    [BUS_ECHO_DELAY] = {"delay", 0.001f, AUDIO_MAX_ECHO_DELAY, 0.3f},
    [BUS_ECHO_FEEDBACK] = {"feedback", 0, 0.95f, 0.4f},
};

float audio_usual_bus_setting(BusSetting setting) { return rules[setting].usual; }
int audio_bus_count(const Audio *audio) { return audio->bus_count; }
const Bus *audio_bus(const Audio *audio, int bus) { return &audio->buses[bus]; }

bool audio_find_bus(const Audio *audio, const char *name, int *out, Error *err) {
    const char *names[AUDIO_MAX_BUSES + 1] = {0};
    for (*out = 0; *out < audio->bus_count; ++*out) {
        names[*out] = audio->buses[*out].name;
        if (strcmp(names[*out], name) == 0) return true;
    }
    error_set(err, "no bus is called '%.200s'", name);
    return nearest_suggest_from(names, name, err);
}

bool audio_add_bus(Audio *audio, const char *name, int parent, int *out, Error *err) {
    size_t length = strlen(name);
    if (audio_find_bus(audio, name, out, err)) return true;
    if (length == 0 || length >= AUDIO_BUS_NAME_SIZE)
        return error_set(err, "a bus's name takes 1 to %d bytes", AUDIO_BUS_NAME_SIZE - 1);
    if (audio->bus_count == AUDIO_MAX_BUSES)
        return error_set(err, "a game has at most %d buses", AUDIO_MAX_BUSES);
    *out = audio->bus_count++;
    Bus *bus = &audio->buses[*out];
    *bus = (Bus){.parent = parent, .duck = {.by = -1, .volume = 1}, .ducked = 1};
    memcpy(bus->name, name, length + 1);
    for (int i = 0; i < BUS_SETTINGS; i++) ramp_to(&bus->settings[i], rules[i].usual, 0);
    return true;
}

bool audio_set_bus(Audio *audio, int bus, BusSetting first, const float *values, int count,
                   float fade, Error *err) {
    if (!audio_check_fade(fade, err)) return false;
    for (int i = 0; i < count; i++)
        if (!check_range(rules[first + i].name, values[i], rules[first + i].least,
                         rules[first + i].most, err))
            return false;
    Ramp *ramps = &audio->buses[bus].settings[first];
    // An echo or a reverb that is not heard yet takes its shape at once.
    bool unheard = (first == BUS_ECHO || first == BUS_REVERB) && ramps[0].value == 0;
    for (int i = 0; i < count; i++) {
        // Asking again each tick must not put the end off for ever.
        if (ramps[i].target == values[i] && ramps[i].ticks <= audio_ticks_in(audio, fade)) continue;
        ramp_to(&ramps[i], values[i], unheard && i > 0 ? 0 : audio_ticks_in(audio, fade));
    }
    return true;
}

static bool feeds(const Audio *audio, int bus, int ancestor) {
    while (bus > ancestor) bus = audio->buses[bus].parent;
    return bus == ancestor;
}

bool audio_set_bus_duck(Audio *audio, int bus, const Duck *duck, Error *err) {
    if (!duck) {
        audio->buses[bus].duck.by = -1;
        return true;
    }
    if (feeds(audio, duck->by, bus) || feeds(audio, bus, duck->by))
        return error_set(err, "'%s' cannot duck '%s', as the sound of one is in the other",
                         audio->buses[duck->by].name, audio->buses[bus].name);
    if (!check_range("volume", duck->volume, 0, 1, err) ||
        !check_range("attack", duck->attack, 0, AUDIO_MAX_SECONDS, err) ||
        !check_range("release", duck->release, 0, AUDIO_MAX_SECONDS, err))
        return false;
    audio->buses[bus].duck = *duck;
    return true;
}

void audio_set_bus_muted(Audio *audio, int bus, bool muted) { audio->buses[bus].muted = muted; }
void audio_set_bus_paused(Audio *audio, int bus, bool paused) { audio->buses[bus].paused = paused; }

bool bus_is_paused(const Audio *audio, int bus) {
    while (bus >= 0 && !audio->buses[bus].paused) bus = audio->buses[bus].parent;
    return bus >= 0;
}

// At the end of the present tick.
static float next_setting(const Bus *bus, int setting) {
    Ramp ramp = bus->settings[setting];
    if (ramp.ticks <= 1) return ramp.target;
    if (!rules[setting].in_octaves) return ramp_next(ramp);
    return ramp.value * powf(ramp.target / ramp.value, 1 / (float)ramp.ticks);
}

static bool is_sounding(const Audio *audio, int bus) {
    EACH_VOICE(const Voice, voice, audio) {
        if (!feeds(audio, voice->bus, bus) || voice_is_silent(audio, voice)) continue;
        bool is_heard = voice_loudness(audio, voice) > DUCKING_LOUDNESS;
        for (int on = voice->bus; on >= bus; on = audio->buses[on].parent)
            is_heard &= !audio->buses[on].muted && audio->buses[on].settings[BUS_VOLUME].value > 0;
        if (is_heard) return true;
    }
    return false;
}

static float next_ducked(const Audio *audio, const Bus *bus) {
    float target = bus->duck.by >= 0 && is_sounding(audio, bus->duck.by) ? bus->duck.volume : 1;
    if (target == bus->ducked) return target;
    float seconds = target < bus->ducked ? bus->duck.attack : bus->duck.release;
    float depth = 1 - MIN(bus->duck.volume, bus->ducked);
    float step = depth / (float)MAX(audio_ticks_in(audio, seconds), 1);
    return CLAMP(target, bus->ducked - step, bus->ducked + step);
}

void buses_step(Audio *audio) {
    for (Bus *bus = audio->buses; bus < audio->buses + audio->bus_count; bus++) {
        bus->ducked = next_ducked(audio, bus);
        for (int i = 0; i < BUS_SETTINGS; i++) {
            if (!bus->settings[i].ticks) continue;
            bus->settings[i].value = next_setting(bus, i);
            bus->settings[i].ticks--;
        }
    }
}

void audio_prefer_volume(Audio *audio, int bus, float volume) {
    audio->buses[bus].has_preferred = true;
    audio->buses[bus].preferred = CLAMP(volume, 0, AUDIO_MAX_VOLUME);
}

void buses_cue(const Audio *audio, Cues *out) {
    out->bus_count = audio->bus_count;
    for (int i = 0; i < audio->bus_count; i++) {
        const Bus *bus = &audio->buses[i];
        BusCue *cue = &out->buses[i];
        for (int setting = 0; setting < BUS_SETTINGS; setting++)
            cue->settings[setting] = next_setting(bus, setting);
        if (bus->has_preferred) cue->settings[BUS_VOLUME] = bus->preferred;
        float ducked = next_ducked(audio, bus);
        cue->parent = bus->parent;
        cue->gain = bus->muted ? 0 : cue->settings[BUS_VOLUME] * ducked;
        cue->fading = bus->settings[BUS_VOLUME].ticks || ducked != bus->ducked;
        if (bus->parent >= 0) {
            cue->gain *= out->buses[bus->parent].gain;
            cue->fading |= out->buses[bus->parent].fading;
        }
        // Voices are turned down before the effects, whose tails would outlast a mute.
        if (cue->gain == 0) cue->settings[BUS_ECHO] = cue->settings[BUS_REVERB] = 0;
    }
}

uint64_t buses_checksum(const Audio *audio, uint64_t sum) {
    for (const Bus *bus = audio->buses; bus < audio->buses + audio->bus_count; bus++) {
        const float state[] = {bus->settings[BUS_VOLUME].value * bus->ducked, bus->muted,
                               bus->paused};
        sum = CHECKSUM_VALUE(sum, state);
        for (int i = BUS_VOLUME + 1; i < BUS_SETTINGS; i++)
            if (bus->settings[i].value != rules[i].usual)
                sum = CHECKSUM_VALUE(sum + (uint64_t)i, bus->settings[i].value);
    }
    return sum;
}
