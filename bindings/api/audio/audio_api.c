// Voices: playing sounds and music, and changing them as they play.
#include "api/attempt.h"
#include "api/audio/bus_view.h"
#include "api/audio/sound_views.h"
#include "api/owner.h"
#include "audio/audio.h"

#define MAX_PRIORITY 1000000

static Audio *audio_of(lua_State *L) { return api_sim(L)->audio; }

// The view

enum { ASSET, TIME, VOLUME, PITCH, PAN, LOOP, PAUSED, X, Y, BUS, TRACK, BEAT };

static void get_voice(lua_State *L, Handle handle, int which) {
    VoiceInfo info = audio_voice_info(audio_of(L), handle);
    if (((which == X || which == Y) && !info.placed) || (which == TRACK && !info.track) ||
        (which == BEAT && isnan(info.beat))) {
        lua_pushnil(L);
        return;
    }
    switch (which) {
    case ASSET: view_push(L, info.is_music ? &music_type : &sound_type, info.asset); break;
    case TIME: lua_pushnumber(L, info.time); break;
    case BEAT: lua_pushnumber(L, info.beat); break;
    case VOLUME: lua_pushnumber(L, info.volume); break;
    case PITCH: lua_pushnumber(L, info.pitch); break;
    case PAN: lua_pushnumber(L, info.pan); break;
    case LOOP: lua_pushboolean(L, info.loop); break;
    case PAUSED: lua_pushboolean(L, info.paused); break;
    case X: lua_pushnumber(L, info.position.x); break;
    case Y: lua_pushnumber(L, info.position.y); break;
    case BUS: bus_push(L, info.bus); break;
    default: lua_pushinteger(L, info.track); break;
    }
}

static bool voice_alive(const Simulation *sim, Handle handle) {
    return audio_is_playing(sim->audio, handle);
}

static void explain_ended(const Simulation *sim, Handle handle, Error *err) {
    (void)sim;
    error_set(err, "ghost.Voice %u has ended; check `alive` before reading it", handle.slot);
}

static const ApiField voice_fields[] = {
    {"asset", "ghost.Sound|ghost.Music", get_voice, ASSET, NULL, "What it is playing."},
    {"time", "number", get_voice, TIME, "ghost.audio.seek", "Seconds into the sound or music."},
    {"volume", "number", get_voice, VOLUME, "ghost.audio.set_volume", "Its own volume."},
    {"pitch", "number", get_voice, PITCH, "ghost.audio.set_pitch", "The factor on its speed."},
    {"pan", "number", get_voice, PAN, "ghost.audio.set_pan", "-1 is left and 1 is right."},
    {"loop", "boolean", get_voice, LOOP, "ghost.audio.set_loop", "Whether it repeats."},
    {"paused", "boolean", get_voice, PAUSED, "ghost.audio.set_paused",
     "Whether it has been paused itself, whatever its bus does."},
    {"x", "number?", get_voice, X, "ghost.audio.set_position", "Where it is, if it is placed."},
    {"y", "number?", get_voice, Y, "ghost.audio.set_position", "See `x`."},
    {"bus", "ghost.Bus", get_voice, BUS, NULL, "The bus that it plays through."},
    {"beat", "number?", get_voice, BEAT, NULL,
     "Beats since the music's first, with a fraction, if it was given a `bpm`."},
    {"track", "integer?", get_voice, TRACK, NULL, "Its index in the soundtrack, from 1."},
    {0},
};

static const ApiType voice_type = {
    .name = "ghost.Voice",
    .summary = "A sound or music as it plays. It is alive until it ends or is stopped; after that "
               "any change to it does nothing.",
    .fields = voice_fields,
    .alive = voice_alive,
    .explain_dead = explain_ended,
    .destroyer = "ghost.audio.stop",
};

// Playing

// clang-format off
#define SHARED_OPTIONS                                                                             \
    OWNER_OPTION,                                                                                  \
    {"volume?", "number", "From 0 to 4. The default is 1."},                                       \
    {"pitch?", "number", "A factor on the speed, from 0.01 to 16: 2 is an octave up."},            \
    {"pan?", "number", "From -1, left, to 1, right."},                                             \
    {"start?", "number", "Seconds into it to start from."},                                        \
    {"loop_start?", "number", "Seconds. The start of the loop; overrides the file's."},  \
    {"loop_end?", "number", "Seconds. The end of the loop; overrides the file's."}
// clang-format on

static const ApiOptions play_options = {
    "ghost.PlayOptions",
    "How to play a sound.",
    (const ApiOption[]){
        SHARED_OPTIONS,
        {"loop?", "boolean", "Repeat until stopped."},
        {"fade?", "number", "Seconds to fade in over."},
        {"x?", "number", "Places the voice in the world, to be heard from the listener."},
        {"y?", "number", "If only one of `x` and `y` is given, the other is the listener's."},
        {"bus?", "ghost.Bus|string", "The default is `\"sound\"`."},
        {"priority?", "integer", "When voices run out, the lowest is stopped. The default is 0."},
        {0},
    },
};

static const ApiOptions music_options = {
    "ghost.MusicOptions",
    "How to play music.",
    (const ApiOption[]){
        SHARED_OPTIONS,
        {"loop?", "boolean", "Repeat the music, or the whole soundtrack. The default is true."},
        {"fade?", "number", "Seconds over which it fades in and the former music fades out."},
        {"shuffle?", "boolean", "Play a soundtrack in a new random order each time round."},
        {"bus?", "ghost.Bus|string", "The default is `\"music\"`."},
        {"bpm?", "number", "Beats a minute, for the event `beat` and for stems to enter on."},
        {"beats_per_bar?", "integer", "The default is 4."},
        {"first_beat?", "number", "Seconds from the start of the file to the first beat."},
        {0},
    },
};

static const ApiOptions stem_options = {
    "ghost.StemOptions",
    "How a stem joins the music.",
    (const ApiOption[]){
        {"on?", "\"now\"|\"beat\"|\"bar\"", "When it is first heard. The default is now."},
        {"volume?", "number", "From 0 to 4. The default is 1."},
        {"pan?", "number", "From -1, left, to 1, right."},
        {"fade?", "number", "Seconds to fade in over."},
        {"bus?", "ghost.Bus|string", "The default is the music's."},
        {0},
    },
};

static const ApiOptions limit_options = {
    "ghost.SoundLimits",
    "How often a sound may play.",
    (const ApiOption[]){
        {"cooldown?", "number", "The least time between starts, in seconds. Default 0."},
        {"polyphony?", "integer", "How many voices it may have at once. The default is 8."},
        {0},
    },
};

static void end_voice(lua_State *L, Handle voice) {
    API_ATTEMPT(L, audio_stop, audio_of(L), voice, 0);
}

static int return_voice(Options options, Handle voice) {
    static const Ownable ownable = {&voice_type, end_voice};
    view_push(options.L, &voice_type, voice);
    owner_adopt(options, &ownable, voice);
    return 1;
}

static void read_shared_options(Options options, PlayDesc *desc) {
    owner_check(options);
    desc->volume = option_float(options, "volume", desc->volume);
    desc->pitch = option_float(options, "pitch", desc->pitch);
    desc->pan = option_float(options, "pan", desc->pan);
    desc->fade = option_float(options, "fade", desc->fade);
    desc->start = option_number(options, "start", desc->start);
    desc->loop = option_flag(options, "loop", desc->loop);
    desc->loop_start = option_amount(options, "loop_start", -1);
    desc->loop_end = option_amount(options, "loop_end", -1);
    if (!option_push(options, "bus")) return;
    if (!bus_test(options.L, -1, &desc->bus)) option_bad(options, "bus", "a ghost.Bus or its name");
    lua_pop(options.L, 1);
}

static int l_play(lua_State *L) {
    Handle sound = view_check(L, 1, &sound_type), voice;
    Options options = options_open(L, 2, &play_options);
    PlayDesc desc = audio_sound_defaults();
    Vec2 listener = audio_listener(audio_of(L)).position;
    read_shared_options(options, &desc);
    desc.placed = option_given(options, "x") || option_given(options, "y");
    desc.position.x = option_float(options, "x", listener.x);
    desc.position.y = option_float(options, "y", listener.y);
    desc.priority = (int)option_integer(options, "priority", -MAX_PRIORITY, MAX_PRIORITY, 0);
    API_ATTEMPT(L, audio_play, audio_of(L), sound, &desc, &voice);
    return return_voice(options, voice);
}

static int l_play_music(lua_State *L) {
    bool is_soundtrack = view_test(L, 1, &soundtrack_type);
    Handle music = view_check(L, 1, is_soundtrack ? &soundtrack_type : &music_type), voice;
    Options options = options_open(L, 2, &music_options);
    PlayDesc desc = audio_music_defaults();
    read_shared_options(options, &desc);
    if (is_soundtrack) desc.shuffle = ((const Soundtrack *)asset_view_data(L, music))->shuffle;
    desc.shuffle = option_flag(options, "shuffle", desc.shuffle);
    desc.tempo.bpm = option_number(options, "bpm", 0);
    desc.tempo.beats_per_bar = (int)option_integer(options, "beats_per_bar", 1, INT32_MAX, 4);
    desc.tempo.first_beat = option_number(options, "first_beat", 0);
    API_ATTEMPT(L, audio_play_music, audio_of(L), music, &desc, &voice);
    return return_voice(options, voice);
}

static int l_play_stem(lua_State *L) {
    static const char *const entries[] = {"now", "beat", "bar", NULL};
    Handle music = view_check(L, 1, &music_type), voice;
    Options options = options_open(L, 2, &stem_options);
    PlayDesc desc = audio_music_defaults();
    desc.bus = audio_voice_info(audio_of(L), audio_music(audio_of(L))).bus;
    read_shared_options(options, &desc);
    StemEntry entry = option_choice(options, "on", entries, ENTER_NOW);
    API_ATTEMPT(L, audio_play_stem, audio_of(L), music, &desc, entry, &voice);
    return return_voice(options, voice);
}

static int l_set_limits(lua_State *L) {
    Handle sound = view_check(L, 1, &sound_type);
    Options options = options_open(L, 2, &limit_options);
    float cooldown = option_float(options, "cooldown", 0);
    int polyphony =
        (int)option_integer(options, "polyphony", 1, AUDIO_MAX_VOICES, AUDIO_DEFAULT_POLYPHONY);
    return API_ATTEMPT(L, audio_set_limits, audio_of(L), sound, cooldown, polyphony);
}

// Changing

static Handle voice_arg(lua_State *L) { return view_check_any(L, 1, &voice_type); }

static int stop_voice(lua_State *L, Handle voice, int fade_index) {
    return API_ATTEMPT(L, audio_stop, audio_of(L), voice, api_float_or(L, fade_index, 0));
}

static int l_stop(lua_State *L) { return stop_voice(L, voice_arg(L), 2); }
static int l_stop_music(lua_State *L) { return stop_voice(L, audio_music(audio_of(L)), 1); }

static int l_stop_sounds(lua_State *L) {
    Handle voices[AUDIO_MAX_CUES];
    stop_voice(L, (Handle){0}, 1); // Checks the fade even when nothing plays.
    for (int i = audio_list_voices(audio_of(L), voices) - 1; i >= 0; i--)
        if (!audio_voice_info(audio_of(L), voices[i]).is_music) stop_voice(L, voices[i], 1);
    return 0;
}

static int l_next_track(lua_State *L) {
    audio_next_track(audio_of(L), api_sim(L)->events);
    return 0;
}

static int l_set_volume(lua_State *L) {
    Handle voice = voice_arg(L);
    float volume = api_float(L, 2), fade = api_float_or(L, 3, 0);
    return API_ATTEMPT(L, audio_set_volume, audio_of(L), voice, volume, fade);
}

static int l_set_pitch(lua_State *L) {
    Handle voice = voice_arg(L);
    return API_ATTEMPT(L, audio_set_pitch, audio_of(L), voice, api_float(L, 2));
}

static int l_set_pan(lua_State *L) {
    Handle voice = voice_arg(L);
    return API_ATTEMPT(L, audio_set_pan, audio_of(L), voice, api_float(L, 2));
}

static int l_seek(lua_State *L) {
    Handle voice = voice_arg(L);
    return API_ATTEMPT(L, audio_seek, audio_of(L), voice, api_number(L, 2));
}

static int l_set_position(lua_State *L) {
    Handle voice = voice_arg(L);
    float x = api_float(L, 2), y = api_float(L, 3);
    audio_set_position(audio_of(L), voice, (Vec2){x, y});
    return 0;
}

static int l_set_paused(lua_State *L) {
    Handle voice = voice_arg(L);
    audio_set_paused(audio_of(L), voice, api_flag(L, 2));
    return 0;
}

static int l_set_loop(lua_State *L) {
    Handle voice = voice_arg(L);
    audio_set_loop(audio_of(L), voice, api_flag(L, 2));
    return 0;
}

static void get_voice_count(lua_State *L, Handle handle, int which) {
    (void)handle, (void)which;
    lua_pushinteger(L, audio_voice_count(audio_of(L)));
}

static void get_music(lua_State *L, Handle handle, int which) {
    (void)handle, (void)which;
    view_push(L, &voice_type, audio_music(audio_of(L)));
}

static const ApiFunction functions[] = {
    {"play", l_play, API_CHANGE, "sound: ghost.Sound, options?: ghost.PlayOptions",
     "voice: ghost.Voice",
     "Starts a sound. If it is cooling down, or is less important than every voice it could "
     "replace, the voice that is returned has already ended."},
    {"play_music", l_play_music, API_CHANGE,
     "music: ghost.Music|ghost.Soundtrack, options?: ghost.MusicOptions", "voice: ghost.Voice",
     "Starts music or a soundtrack in place of what was playing."},
    {"play_stem", l_play_stem, API_CHANGE, "music: ghost.Music, options?: ghost.StemOptions",
     "voice: ghost.Voice",
     "Adds a layer to the music, in step with it to the sample. It must have the music's length "
     "and sample rate, and it ends with the music."},
    {"stop", l_stop, API_CHANGE, "voice: ghost.Voice, fade?: number", NULL,
     "Ends a voice, now or after fading out for `fade` seconds. It never clicks."},
    {"stop_music", l_stop_music, API_CHANGE, "fade?: number", NULL, "Ends the music, as `stop`."},
    {"stop_sounds", l_stop_sounds, API_CHANGE, "fade?: number", NULL,
     "Ends every voice but the music, as `stop`."},
    {"next_track", l_next_track, API_CHANGE, "", NULL,
     "Skips to the soundtrack's next track. Does nothing if no soundtrack is playing."},
    {"set_limits", l_set_limits, API_CHANGE, "sound: ghost.Sound, limits?: ghost.SoundLimits", NULL,
     "Sets a sound's cooldown and polyphony. One that is left out returns to its default."},
    {"set_volume", l_set_volume, API_CHANGE, "voice: ghost.Voice, volume: number, fade?: number",
     NULL, "Sets a voice's volume, from 0 to 4, at once or over `fade` seconds."},
    {"set_pitch", l_set_pitch, API_CHANGE, "voice: ghost.Voice, pitch: number", NULL,
     "Sets the factor on a voice's speed, from 0.01 to 16."},
    {"set_pan", l_set_pan, API_CHANGE, "voice: ghost.Voice, pan: number", NULL,
     "Moves a voice between left, -1, and right, 1."},
    {"set_position", l_set_position, API_CHANGE, "voice: ghost.Voice, x: number, y: number", NULL,
     "Places a voice in the world, to be heard from the listener."},
    {"set_paused", l_set_paused, API_CHANGE, "voice: ghost.Voice, paused: boolean", NULL,
     "Pauses or resumes a voice."},
    {"set_loop", l_set_loop, API_CHANGE, "voice: ghost.Voice, loop: boolean", NULL,
     "Makes a voice repeat, or lets it play on past its loop to the end."},
    {"seek", l_seek, API_CHANGE, "voice: ghost.Voice, seconds: number", NULL,
     "Jumps to a time in the voice's sound or music."},
    {0},
};

static const ApiField fields[] = {
    {"voices", "integer", get_voice_count, 0, NULL,
     "How many sounds are playing, of at most 64. Music is not counted."},
    {"music", "ghost.Voice?", get_music, 0, "ghost.audio.play_music",
     "The voice of the music, unless it has ended or been stopped."},
    {0},
};

static const ApiEvent events[] = {
    {"track_started", "track: integer", "A soundtrack has moved on to another track."},
    {"beat", "beat: integer, bar: integer",
     "Music with a `bpm` has passed a beat. Both count from 1, and `beat` starts again in each "
     "bar."},
    {"music_ended", "", "Music or a soundtrack that does not loop has played to its end."},
    {0},
};

const ApiModule audio_api = {
    .name = "audio",
    .summary =
        "Sounds and music. Every value here is computed from ticks, not from the sound card.",
    .functions = functions,
    .fields = fields,
    .types = (const ApiType *const[]){&voice_type, NULL},
    .options = (const ApiOptions *const[]){&play_options, &music_options, &stem_options,
                                           &limit_options, NULL},
    .events = events,
};
