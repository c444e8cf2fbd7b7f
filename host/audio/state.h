// The fields of an Audio. Private to audio/.
#pragma once

#include "audio/audio.h"
#include "core/pool.h"
#include "core/range.h"
#include "core/rng.h"

typedef struct {
    Handle asset;
    uint32_t revision;
    Handle pin;    // Keeps the decoded data through a reload or a release. None: the slot is free.
    uint32_t part; // Which of the pinned data, as a bank has many sounds: see asset_hold_find.
    bool is_music, is_module;
    uint64_t take;
    int64_t began;             // The take's first tick.
    double position;           // Frames.
    double loop_from, loop_to; // As PlayDesc has them.
    Ramp volume;
    Ramp presence; // 0 to 1: the fades at its start and its end.
    float pitch, pan;
    Vec2 place;
    int priority, bus;
    int track;
    Tempo tempo;
    Handle lead;     // Of a stem: the music whose position, pitch, loop and pause it has.
    StemEntry entry; // What a stem still waits for.
    bool loop, paused, placed, stopping;
} Voice;

typedef struct {
    uint32_t generation; // Of the sound that these are for.
    int polyphony;
    int64_t cooldown, ready_at; // Ticks.
} SoundLimits;

typedef struct {
    Handle soundtrack; // {0}: the music is a single piece.
    bool loop, shuffle;
    bool played[SOUNDTRACK_MAX_TRACKS]; // In this round.
} Playlist;

struct Audio {
    Region *region;
    const Assets *assets;
    double tick_rate;
    int64_t tick;
    uint64_t takes;
    Pool pool;
    Voice voices[AUDIO_MAX_CUES + 1]; // By slot. One more is claimed for a moment by a refusal.
    ARRAY(SoundLimits) limits;        // By the sound's slot.
    Bus buses[AUDIO_MAX_BUSES];
    int bus_count;
    Listener view, listener;
    bool listener_set;
    Handle music;
    Playlist playlist;
    Rng random;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a name.
#define EACH_VOICE(T, voice, audio)                                                                \
    for (T *voice = (audio)->voices; voice < (audio)->voices + (audio)->pool.slots.count; voice++) \
        if (!handle_is_none(voice->pin))
// NOLINTEND(bugprone-macro-parentheses)

static inline AssetHold *voice_hold(const Audio *audio, const Voice *voice) {
    return (AssetHold *)region_pinned(audio->region, voice->pin);
}

static inline const SoundFormat *voice_format(const Audio *audio, const Voice *voice) {
    const void *data = asset_hold_data(voice_hold(audio, voice), voice->part);
    return voice->is_music ? &((const Music *)data)->format : &((const Sound *)data)->format;
}

static inline float ramp_next(Ramp ramp) {
    return ramp.ticks ? lerp(ramp.value, ramp.target, 1 / (float)ramp.ticks) : ramp.value;
}

static inline void ramp_to(Ramp *ramp, float target, int32_t ticks) {
    *ramp = (Ramp){ticks ? ramp->value : target, target, ticks};
}

static inline bool voice_is_stem(const Voice *voice) { return !handle_is_none(voice->lead); }

// The voice itself, unless it is a stem.
static inline const Voice *voice_lead(const Audio *audio, const Voice *voice) {
    return voice_is_stem(voice) ? &audio->voices[voice->lead.slot] : voice;
}

int32_t audio_ticks_in(const Audio *audio, float seconds);
bool audio_check_fade(float fade, Error *err);
bool audio_check_desc(const PlayDesc *desc, const SoundFormat *format, Error *err);
// A voice as described, which has no asset yet.
Voice voice_from_desc(const Audio *audio, const PlayDesc *desc);
// Gives the voice a loaded sound or music in place of any it had, `seconds` into it.
// If memory runs out it returns false, and changes nothing.
bool voice_load(Audio *audio, Voice *voice, Handle asset, double seconds);
void voice_end(Audio *audio, Voice *voice);
void voice_loop_points(const Audio *audio, const Voice *voice, int64_t *start, int64_t *end);
// SDL2_mixer gives a module no pitch.
static inline float voice_pitch(const Voice *voice) { return voice->is_module ? 1 : voice->pitch; }
// How far the voice moves in a tick, and whether that takes it past its end.
double voice_stride(const Audio *audio, const Voice *voice);
bool voice_runs_out(const Audio *audio, const Voice *voice);
bool voice_is_paused(const Audio *audio, const Voice *voice);
// It is paused, or is a stem that waits or whose own bus is paused.
bool voice_is_silent(const Audio *audio, const Voice *voice);
// A factor for its volume, its distance and how far it has died away; buses are left out.
float voice_loudness(const Audio *audio, const Voice *voice);
// Called when the music's voice has run out: starts the next track, or ends it.
void music_run_out(Audio *audio, EventQueue *events);

bool tempo_check(Tempo tempo, Error *err);
double voice_beat_at(const Audio *audio, const Voice *voice, double frame);
// Sends the beats of the tick that the voice is about to be moved past.
void voice_send_beats(const Audio *audio, const Voice *voice, EventQueue *events);
double stem_wait(const Audio *audio, const Voice *stem); // Frames until it enters.

bool bus_is_paused(const Audio *audio, int bus); // Itself, or one that it feeds.
void buses_step(Audio *audio);
void buses_cue(const Audio *audio, Cues *out);
uint64_t buses_checksum(const Audio *audio, uint64_t sum);
