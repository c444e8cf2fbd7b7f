// Audio as the simulation sees it: voices that start, move and end by ticks alone, whether or not
// anything is heard. device.h makes them sound. Time here ignores the time scale.
//
// A change to a voice that has ended does nothing, and succeeds if its values are valid.
#pragma once

#include "assets/sound.h"
#include "core/geometry.h"
#include "core/marks.h"
#include "core/region.h"

#define AUDIO_MAX_VOICES 64 // Of sounds.
#define AUDIO_MAX_STREAMS 4 // The music, and those that are still fading out.
#define AUDIO_MAX_STEMS 16
#define AUDIO_MAX_CUES (AUDIO_MAX_VOICES + AUDIO_MAX_STREAMS + AUDIO_MAX_STEMS)
#define AUDIO_MAX_BUSES 32
#define AUDIO_BUS_NAME_SIZE 64
#define AUDIO_MAX_VOLUME 4.0f
#define AUDIO_MIN_PITCH 0.01f
#define AUDIO_MAX_PITCH 16.0f
#define AUDIO_MAX_SECONDS 3600.0f // Of a fade or a cooldown.
#define AUDIO_DEFAULT_POLYPHONY 8
#define AUDIO_LOWEST_CUTOFF 10.0f     // Hertz. A high-pass filter that is here is off.
#define AUDIO_HIGHEST_CUTOFF 20000.0f // A low-pass filter likewise.
#define AUDIO_MAX_ECHO_DELAY 2.0f     // Seconds.

typedef struct Audio Audio;

enum { BUS_MASTER, BUS_SOUND, BUS_MUSIC };

// A value on its way to a target, by ticks.
typedef struct {
    float value, target;
    int32_t ticks; // Until it is there.
} Ramp;

// Those that are set together are neighbours.
typedef enum {
    BUS_VOLUME,
    BUS_LOWPASS, // Hertz.
    BUS_HIGHPASS,
    BUS_REVERB, // Its level, from 0 to 1.
    BUS_REVERB_SECONDS,
    BUS_ECHO, // Likewise.
    BUS_ECHO_DELAY,
    BUS_ECHO_FEEDBACK,
    BUS_SETTINGS
} BusSetting;

// Turns a bus down while a voice is heard on another.
typedef struct {
    int by;                // That other, or -1.
    float volume;          // A factor, from 0 to 1.
    float attack, release; // Seconds to go down and to come back.
} Duck;

typedef struct {
    char name[AUDIO_BUS_NAME_SIZE];
    int parent; // An earlier bus, whose settings apply on top. -1 for the master.
    Ramp settings[BUS_SETTINGS];
    Duck duck;
    float ducked; // The present factor.
    bool muted, paused;
    bool has_preferred;
    float preferred;
} Bus;

typedef struct {
    double bpm; // 0: the music has no beat.
    int beats_per_bar;
    double first_beat; // Seconds into the music.
} Tempo;

typedef enum { ENTER_NOW, ENTER_ON_BEAT, ENTER_ON_BAR } StemEntry;

typedef struct {
    float volume;
    float pitch;                 // A factor on the speed.
    float pan;                   // -1 is left and 1 is right.
    float fade;                  // Seconds to fade in over.
    double start;                // Seconds into the sound.
    double loop_start, loop_end; // Seconds. Negative: as the file says.
    bool loop;
    bool placed; // It is heard from `position`.
    Vec2 position;
    int priority; // A voice never gives way to one whose priority is lower.
    int bus;
    bool shuffle; // For a soundtrack.
    Tempo tempo;  // For music.
} PlayDesc;

typedef struct {
    Handle asset; // The sound, or the music.
    bool is_music;
    double time; // Seconds into it.
    double beat; // Beats since the first, or NaN if it has none.
    float volume, pitch, pan;
    bool loop, paused, placed;
    Vec2 position;
    int bus;
    int track; // The place in its soundtrack from 1, or 0.
} VoiceInfo;

typedef struct {
    Vec2 position;
    float range; // Within it a sound has its full volume, and at it, its full pan.
} Listener;

// `tick_rate` is in ticks a second, and `seed` orders shuffled soundtracks.
Audio *audio_create(Region *region, const Assets *assets, double tick_rate, uint64_t seed,
                    Error *err);
// Call at the start of each tick: moves the voices past the tick before. Sends "beat",
// "track_started" and "music_ended".
void audio_step(Audio *audio, EventQueue *events);
uint64_t audio_checksum(const Audio *audio, uint64_t sum);
void audio_mark(const Audio *audio, MarkSet *marks); // What voices play.

// Voices

PlayDesc audio_sound_defaults(void);
PlayDesc audio_music_defaults(void);
// A sound that is cooling down, or that matters less than all that play, gives an ended voice.
bool audio_play(Audio *audio, Handle sound, const PlayDesc *desc, Handle *out, Error *err);
// Takes music or a soundtrack. What was playing fades out while this fades in.
bool audio_play_music(Audio *audio, Handle music, const PlayDesc *desc, Handle *out, Error *err);
// Adds a stem to the music. It has the music's time, pitch, loop and pause, so a change to those
// of one is a change to all, and it ends with the music.
bool audio_play_stem(Audio *audio, Handle music, const PlayDesc *desc, StemEntry entry, Handle *out,
                     Error *err);
// `polyphony` is how many voices the sound may have at once.
bool audio_set_limits(Audio *audio, Handle sound, float cooldown, int polyphony, Error *err);

bool audio_is_playing(const Audio *audio, Handle voice);
VoiceInfo audio_voice_info(const Audio *audio, Handle voice); // Zeroed if it has ended.
int audio_voice_count(const Audio *audio);                    // Music is not counted.
// Lists every voice, music too, and returns how many.
int audio_list_voices(const Audio *audio, Handle out[AUDIO_MAX_CUES]);
Handle audio_music(const Audio *audio); // The music's voice, or {0}.

// `fade` is in seconds. A voice that is fading out is alive until it is silent.
bool audio_stop(Audio *audio, Handle voice, float fade, Error *err);
bool audio_set_volume(Audio *audio, Handle voice, float volume, float fade, Error *err);
bool audio_set_pitch(Audio *audio, Handle voice, float pitch, Error *err);
bool audio_set_pan(Audio *audio, Handle voice, float pan, Error *err);
bool audio_seek(Audio *audio, Handle voice, double seconds, Error *err);
void audio_set_position(Audio *audio, Handle voice, Vec2 position);
void audio_set_paused(Audio *audio, Handle voice, bool paused);
void audio_set_loop(Audio *audio, Handle voice, bool loop);
void audio_next_track(Audio *audio, EventQueue *events); // Does nothing without a soundtrack.

// The listener

Listener audio_listener(const Audio *audio);
// NULL returns to following the view.
bool audio_set_listener(Audio *audio, const Listener *listener, Error *err);
// What the player sees of the world: its centre, and half its width. The owner keeps it current.
void audio_set_view(Audio *audio, Listener view);

// Buses, numbered from 0. They last as long as the simulation.

int audio_bus_count(const Audio *audio);
const Bus *audio_bus(const Audio *audio, int bus);
bool audio_find_bus(const Audio *audio, const char *name, int *out, Error *err);
// Gives the bus of that name, and makes it if there is none.
bool audio_add_bus(Audio *audio, const char *name, int parent, int *out, Error *err);
// Sets `count` settings from `first` on, over `fade` seconds.
bool audio_set_bus(Audio *audio, int bus, BusSetting first, const float *values, int count,
                   float fade, Error *err);
float audio_usual_bus_setting(BusSetting setting);
bool audio_set_bus_duck(Audio *audio, int bus, const Duck *duck, Error *err); // NULL ends it.
// Has the bus heard at this volume in place of its own, which stays what scripts and checksums see.
void audio_prefer_volume(Audio *audio, int bus, float volume);
void audio_set_bus_muted(Audio *audio, int bus, bool muted);
void audio_set_bus_paused(Audio *audio, int bus, bool paused);

// What is to be heard of one voice during the present tick.
typedef struct {
    uint64_t take;      // A new number: start from `position`. The same: play on.
    const Sound *sound; // One of these two, which `hold` keeps alive.
    const Music *music;
    AssetHold *hold;
    double position; // Frames, at the start of the tick.
    int64_t loop_start, loop_end;
    bool loop, paused;
    bool fading; // The gains are those at the end of the tick, to be reached evenly.
    bool last;   // It runs out in this tick.
    float pitch;
    float gains[2]; // Left and right.
    int bus;
    uint64_t lead; // Of a stem, the take that it keeps in step with. Otherwise 0.
    double wait;   // Of a stem, the frames until it is heard.
    int64_t began; // The tick in which the take did.
} Cue;

// A bus at the end of the present tick. The voices' gains have its own in them.
typedef struct {
    int parent;
    float settings[BUS_SETTINGS];
    float gain; // With its parents'.
    bool fading;
} BusCue;

typedef struct {
    Cue voices[AUDIO_MAX_CUES];
    BusCue buses[AUDIO_MAX_BUSES];
    int count, bus_count;
    int64_t tick;
} Cues;

void audio_cues(const Audio *audio, Cues *out);
double audio_tick_rate(const Audio *audio);
