// Voices: starting them, choosing which gives way, and moving them on.
#include "audio/state.h"
#include "core/checksum.h"

#define RANDOM_STREAM 0x617564696F // "audio"
#define FRAME_SLACK 1e-4           // Covers the rounding in a sum of strides.

Audio *audio_create(Region *region, const Assets *assets, double tick_rate, uint64_t seed,
                    Error *err) {
    Audio *audio = region_alloc(region, 1, sizeof *audio);
    if (!audio || !ARRAY_RESERVE(&audio->pool.slots, COUNT_OF(audio->voices))) {
        error_out_of_memory(err);
        return NULL;
    }
    audio->region = region;
    audio->assets = assets;
    audio->tick_rate = tick_rate;
    audio->random = rng_seeded(seed, RANDOM_STREAM);
    audio->view = (Listener){{400, 300}, 400};
    int bus;
    audio_add_bus(audio, "master", -1, &bus, err);
    audio_add_bus(audio, "sound", BUS_MASTER, &bus, err);
    audio_add_bus(audio, "music", BUS_MASTER, &bus, err);
    return audio;
}

double audio_tick_rate(const Audio *audio) { return audio->tick_rate; }

// Checks

static bool check_volume(float volume, Error *err) {
    return check_range("volume", volume, 0, AUDIO_MAX_VOLUME, err);
}

static bool check_pitch(float pitch, Error *err) {
    return check_range("pitch", pitch, AUDIO_MIN_PITCH, AUDIO_MAX_PITCH, err);
}

bool audio_check_fade(float fade, Error *err) {
    return check_range("fade", fade, 0, AUDIO_MAX_SECONDS, err);
}

bool audio_check_desc(const PlayDesc *desc, const SoundFormat *format, Error *err) {
    double length = format->frames ? sound_seconds(format) : INFINITY;
    if (desc->loop_end >= 0 && desc->loop_end <= MAX(desc->loop_start, 0))
        return error_set(err, "loop_end must be after loop_start");
    return check_volume(desc->volume, err) && check_pitch(desc->pitch, err) &&
           check_range("pan", desc->pan, -1, 1, err) && audio_check_fade(desc->fade, err) &&
           check_range("start", desc->start, 0, INFINITY, err) && tempo_check(desc->tempo, err) &&
           check_range("loop_start", MAX(desc->loop_start, 0), 0, length, err);
}

// One voice

int32_t audio_ticks_in(const Audio *audio, float seconds) {
    return (int32_t)ceil(seconds * audio->tick_rate - 1e-3);
}

static void ramp_step(Ramp *ramp) {
    ramp->value = ramp_next(*ramp);
    if (ramp->ticks) ramp->ticks--;
}

PlayDesc audio_sound_defaults(void) {
    return (PlayDesc){.volume = 1, .pitch = 1, .loop_start = -1, .loop_end = -1, .bus = BUS_SOUND};
}

Voice voice_from_desc(const Audio *audio, const PlayDesc *desc) {
    Voice voice = {.loop_from = desc->loop_start,
                   .loop_to = desc->loop_end,
                   .volume = {desc->volume, desc->volume},
                   .pitch = desc->pitch,
                   .pan = desc->pan,
                   .place = desc->position,
                   .priority = desc->priority,
                   .bus = desc->bus,
                   .tempo = desc->tempo,
                   .loop = desc->loop,
                   .placed = desc->placed};
    ramp_to(&voice.presence, 1, audio_ticks_in(audio, desc->fade));
    return voice;
}

static int64_t frame_at(const SoundFormat *format, double seconds) {
    return llround(fmin(seconds * format->rate, (double)format->frames));
}

void voice_loop_points(const Audio *audio, const Voice *voice, int64_t *start, int64_t *end) {
    const SoundFormat *format = voice_format(audio, voice);
    *start = voice->loop_from < 0 || voice->is_module ? format->loop_start
                                                      : frame_at(format, voice->loop_from);
    *end = voice->loop_to < 0 || voice->is_module ? format->loop_end
                                                  : frame_at(format, voice->loop_to);
    if (*start >= *end) *start = 0;
    if (*end == 0) *end = format->frames;
}

static void wrap(const Audio *audio, Voice *voice) {
    if (!voice->loop) return;
    int64_t start, end;
    voice_loop_points(audio, voice, &start, &end);
    if (start < end && voice->position >= (double)end)
        voice->position =
            (double)start + fmod(voice->position - (double)end, (double)(end - start));
}

static void jump_to(Audio *audio, Voice *voice, double seconds) {
    const SoundFormat *format = voice_format(audio, voice);
    voice->position = round(fmin(seconds * format->rate, UINT32_MAX));
    voice->take = ++audio->takes;
    voice->began = audio->tick;
    wrap(audio, voice);
}

bool voice_load(Audio *audio, Voice *voice, Handle asset, double seconds) {
    AssetHold *hold = assets_hold(audio->assets, asset);
    Handle pin;
    bool pinned = region_pin(audio->region, asset_hold_shared(hold), &pin);
    asset_hold_drop(hold);
    if (!pinned) return false;
    region_unpin(audio->region, voice->pin);
    const Music *music = assets_data(audio->assets, asset, &music_kind);
    voice->asset = asset;
    voice->revision = assets_revision(audio->assets, asset);
    voice->pin = pin;
    voice->part = asset_hold_find(hold, assets_entry(audio->assets, asset)->data);
    voice->is_music = music != NULL;
    voice->is_module = music && music->is_module;
    jump_to(audio, voice, seconds);
    return true;
}

void voice_end(Audio *audio, Voice *voice) {
    if (voice->is_music && !voice_is_stem(voice)) {
        EACH_VOICE(Voice, stem, audio) {
            if (stem != voice && voice_lead(audio, stem) == voice) voice_end(audio, stem);
        }
    }
    region_unpin(audio->region, voice->pin);
    *voice = (Voice){0};
    pool_release(&audio->pool, pool_handle(&audio->pool, (size_t)(voice - audio->voices)));
}

double voice_stride(const Audio *audio, const Voice *voice) {
    return voice_format(audio, voice)->rate * (double)voice_pitch(voice) / audio->tick_rate;
}

bool voice_runs_out(const Audio *audio, const Voice *voice) {
    if (voice->loop) return false;
    double reached = voice->position + voice_stride(audio, voice) + FRAME_SLACK;
    return reached >= (double)voice_format(audio, voice)->frames && !voice_is_paused(audio, voice);
}

// Starting sounds

static SoundLimits *limits_of(const Audio *audio, Handle sound) {
    SoundLimits *limits =
        sound.slot < audio->limits.count ? &audio->limits.items[sound.slot] : NULL;
    return limits && limits->generation == sound.generation ? limits : NULL;
}

bool audio_set_limits(Audio *audio, Handle sound, float cooldown, int polyphony, Error *err) {
    if (!assets_entry(audio->assets, sound)) return assets_explain(audio->assets, sound, err);
    if (!check_range("cooldown", cooldown, 0, AUDIO_MAX_SECONDS, err) ||
        !check_range("polyphony", polyphony, 1, AUDIO_MAX_VOICES, err))
        return false;
    if (!ARRAY_RESERVE(&audio->limits, sound.slot + 1)) return error_out_of_memory(err);
    audio->limits.count = MAX(audio->limits.count, sound.slot + 1);
    const SoundLimits *former = limits_of(audio, sound);
    int64_t ticks = audio_ticks_in(audio, cooldown);
    int64_t ready_at = former ? MIN(former->ready_at, audio->tick + ticks) : 0;
    audio->limits.items[sound.slot] = (SoundLimits){sound.generation, polyphony, ticks, ready_at};
    return true;
}

// A loop that gives way leaves a lasting hole, so it counts for more than a passing sound.
static bool matters_less(const Audio *audio, const Voice *a, const Voice *b) {
    if (a->stopping != b->stopping) return a->stopping;
    if (a->priority != b->priority) return a->priority < b->priority;
    if (a->loop != b->loop) return b->loop;
    float loudness_a = voice_loudness(audio, a), loudness_b = voice_loudness(audio, b);
    return loudness_a != loudness_b ? loudness_a < loudness_b : a->take < b->take;
}

// Ends a voice if `newcomer` needs its place. False if it is the newcomer that must give way.
static bool make_room(Audio *audio, const Voice *newcomer, int polyphony) {
    Voice *least = NULL, *least_alike = NULL;
    int all = 0, alike = 0;
    EACH_VOICE(Voice, voice, audio) {
        if (voice->is_music) continue;
        all++;
        if (!least || matters_less(audio, voice, least)) least = voice;
        if (!handle_equal(voice->asset, newcomer->asset)) continue;
        alike++;
        if (!least_alike || matters_less(audio, voice, least_alike)) least_alike = voice;
    }
    Voice *leaving = alike >= polyphony ? least_alike : all >= AUDIO_MAX_VOICES ? least : NULL;
    if (!leaving) return true;
    if (matters_less(audio, newcomer, leaving)) return false;
    voice_end(audio, leaving);
    return true;
}

bool audio_play(Audio *audio, Handle sound, const PlayDesc *desc, Handle *out, Error *err) {
    const Sound *data = assets_data(audio->assets, sound, &sound_kind);
    if (!data) return assets_explain(audio->assets, sound, err);
    if (!audio_check_desc(desc, &data->format, err)) return false;
    Voice voice = voice_from_desc(audio, desc);
    if (!voice_load(audio, &voice, sound, desc->start)) return error_out_of_memory(err);
    SoundLimits *limits = limits_of(audio, sound);
    bool starts = (!limits || audio->tick >= limits->ready_at) &&
                  make_room(audio, &voice, limits ? limits->polyphony : AUDIO_DEFAULT_POLYPHONY);
    if (!pool_claim(&audio->pool, out)) {
        region_unpin(audio->region, voice.pin);
        return error_out_of_memory(err);
    }
    audio->voices[out->slot] = voice;
    if (!starts) voice_end(audio, &audio->voices[out->slot]);
    if (starts && limits) limits->ready_at = audio->tick + limits->cooldown;
    return true;
}

// Reading and changing voices

bool audio_is_playing(const Audio *audio, Handle voice) { return pool_alive(&audio->pool, voice); }

static Voice *find_voice(Audio *audio, Handle voice) {
    return audio_is_playing(audio, voice) ? &audio->voices[voice.slot] : NULL;
}

static Voice *find_lead(Audio *audio, Handle voice) {
    Voice *found = find_voice(audio, voice);
    return found && voice_is_stem(found) ? find_voice(audio, found->lead) : found;
}

VoiceInfo audio_voice_info(const Audio *audio, Handle voice) {
    if (!audio_is_playing(audio, voice)) return (VoiceInfo){0};
    const Voice *v = &audio->voices[voice.slot], *lead = voice_lead(audio, v);
    bool in_soundtrack = v->track > 0;
    return (VoiceInfo){.asset = v->asset,
                       .is_music = v->is_music,
                       .time = lead->position / voice_format(audio, lead)->rate,
                       .beat =
                           lead->tempo.bpm > 0 ? voice_beat_at(audio, lead, lead->position) : NAN,
                       .volume = v->volume.value,
                       .pitch = lead->pitch,
                       .pan = v->pan,
                       .loop = in_soundtrack ? audio->playlist.loop : lead->loop,
                       .paused = lead->paused,
                       .placed = v->placed,
                       .position = v->place,
                       .bus = v->bus,
                       .track = v->track};
}

int audio_voice_count(const Audio *audio) {
    int count = 0;
    EACH_VOICE(const Voice, voice, audio) count += !voice->is_music;
    return count;
}

int audio_list_voices(const Audio *audio, Handle out[AUDIO_MAX_CUES]) {
    int count = 0;
    EACH_VOICE(const Voice, voice, audio) {
        out[count++] = pool_handle(&audio->pool, (size_t)(voice - audio->voices));
    }
    return count;
}

bool audio_stop(Audio *audio, Handle voice, float fade, Error *err) {
    Voice *v = find_voice(audio, voice);
    if (!audio_check_fade(fade, err)) return false;
    if (!v) return true;
    int32_t ticks = voice_is_silent(audio, v) ? 0 : audio_ticks_in(audio, fade);
    // Asking again each tick must not put the end off for ever.
    if (!v->stopping || ticks < v->presence.ticks) ramp_to(&v->presence, 0, ticks);
    v->stopping = true;
    if (ticks == 0) voice_end(audio, v);
    return true;
}

bool audio_set_volume(Audio *audio, Handle voice, float volume, float fade, Error *err) {
    Voice *v = find_voice(audio, voice);
    if (!check_volume(volume, err) || !audio_check_fade(fade, err)) return false;
    if (v) ramp_to(&v->volume, volume, audio_ticks_in(audio, fade));
    return true;
}

bool audio_set_pitch(Audio *audio, Handle voice, float pitch, Error *err) {
    Voice *v = find_lead(audio, voice);
    if (!check_pitch(pitch, err)) return false;
    if (v) v->pitch = pitch;
    return true;
}

bool audio_set_pan(Audio *audio, Handle voice, float pan, Error *err) {
    Voice *v = find_voice(audio, voice);
    if (!check_range("pan", pan, -1, 1, err)) return false;
    if (v) v->pan = pan;
    return true;
}

bool audio_seek(Audio *audio, Handle voice, double seconds, Error *err) {
    Voice *v = find_lead(audio, voice);
    if (!(seconds >= 0)) return error_set(err, "the time must be 0 or more, got %g", seconds);
    if (v) jump_to(audio, v, seconds);
    return true;
}

void audio_set_position(Audio *audio, Handle voice, Vec2 position) {
    Voice *v = find_voice(audio, voice);
    if (!v) return;
    v->place = position;
    v->placed = true;
}

void audio_set_paused(Audio *audio, Handle voice, bool paused) {
    Voice *v = find_lead(audio, voice);
    if (v) v->paused = paused;
}

void audio_set_loop(Audio *audio, Handle voice, bool loop) {
    Voice *v = find_lead(audio, voice);
    if (!v) return;
    if (v->track == 0)
        v->loop = loop;
    else if (!v->stopping)
        audio->playlist.loop = loop;
    wrap(audio, v);
}

// Ticks

// What would otherwise play on for long takes up an edited file at once.
static void follow_reload(Audio *audio, Voice *voice) {
    const AssetEntry *entry = assets_entry(audio->assets, voice->asset);
    if (entry && entry->data && entry->revision != voice->revision &&
        (voice->loop || voice->is_music))
        voice_load(audio, voice, voice->asset, voice->position / voice_format(audio, voice)->rate);
}

// Before its lead has moved.
static void advance_stem(Audio *audio, Voice *stem) {
    const Voice *lead = voice_lead(audio, stem);
    bool paused = voice_is_paused(audio, stem);
    if (!paused && stem_wait(audio, stem) <= voice_stride(audio, lead)) stem->entry = ENTER_NOW;
    if (!voice_is_silent(audio, stem) || stem->stopping) {
        ramp_step(&stem->volume);
        ramp_step(&stem->presence);
    }
    if (stem->stopping && stem->presence.ticks == 0)
        voice_end(audio, stem);
    else
        follow_reload(audio, stem);
}

static void advance(Audio *audio, Voice *voice, EventQueue *events) {
    bool runs_out = voice_runs_out(audio, voice), paused = voice_is_paused(audio, voice);
    if (!paused || voice->stopping) {
        ramp_step(&voice->volume);
        ramp_step(&voice->presence);
    }
    voice_send_beats(audio, voice, events);
    if (!paused) voice->position += voice_stride(audio, voice);
    wrap(audio, voice);
    if (runs_out && voice->is_music && !voice->stopping)
        music_run_out(audio, events);
    else if (runs_out || (voice->stopping && voice->presence.ticks == 0))
        voice_end(audio, voice);
    else
        follow_reload(audio, voice);
}

void audio_step(Audio *audio, EventQueue *events) {
    // What `init` started belongs to the first tick.
    if (audio->tick++ == 0) return;
    buses_step(audio);
    EACH_VOICE(Voice, voice, audio) {
        if (voice_is_stem(voice)) advance_stem(audio, voice);
    }
    EACH_VOICE(Voice, voice, audio) {
        if (!voice_is_stem(voice)) advance(audio, voice, events);
    }
}

void audio_mark(const Audio *audio, MarkSet *marks) {
    EACH_VOICE(const Voice, voice, audio) marks_add(marks, MARK_ASSET, voice->asset);
}

uint64_t audio_checksum(const Audio *audio, uint64_t sum) {
    EACH_VOICE(const Voice, v, audio) {
        const double state[] = {(double)v->take, v->position, v->volume.value, v->presence.value,
                                v->pitch,        v->pan,      v->place.x,      v->place.y,
                                v->bus,          v->loop,     v->paused,       v->track};
        sum = assets_identify(audio->assets, v->asset, CHECKSUM_VALUE(sum, state));
    }
    return CHECKSUM_VALUE(buses_checksum(audio, sum), audio->random);
}
