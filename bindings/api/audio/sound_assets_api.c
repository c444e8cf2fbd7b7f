// Sounds, music, soundtracks and banks in `ghost.assets`.
#include "api/audio/sound_views.h"
#include "core/nearest.h"

#include <string.h>

enum { DURATION, RATE, CHANNELS, FRAMES };

static void push_format(lua_State *L, const SoundFormat *format, int which) {
    if (which == DURATION)
        lua_pushnumber(L, sound_seconds(format));
    else if (which == FRAMES)
        lua_pushinteger(L, format->frames);
    else
        lua_pushinteger(L, which == RATE ? format->rate : format->file_channels);
}

static void get_sound_format(lua_State *L, Handle handle, int which) {
    push_format(L, &((const Sound *)asset_view_data(L, handle))->format, which);
}

static void get_music_format(lua_State *L, Handle handle, int which) {
    push_format(L, &((const Music *)asset_view_data(L, handle))->format, which);
}

static void get_track_count(lua_State *L, Handle handle, int which) {
    (void)which;
    lua_pushinteger(L, (lua_Integer)((const Soundtrack *)asset_view_data(L, handle))->count);
}

static void get_sound_count(lua_State *L, Handle handle, int which) {
    (void)which;
    lua_pushinteger(L, (lua_Integer)((const SoundBank *)asset_view_data(L, handle))->count);
}

static const ApiField sound_fields[] = {
    ASSET_FIELDS,
    {"duration", "number", get_sound_format, DURATION, NULL, "Seconds, at a pitch of 1."},
    {"rate", "integer", get_sound_format, RATE, NULL, "Frames a second."},
    {"channels", "integer", get_sound_format, CHANNELS, NULL, "How many the file has."},
    {"frames", "integer", get_sound_format, FRAMES, NULL, "Samples in each channel."},
    {0},
};

static const ApiField music_fields[] = {
    ASSET_FIELDS,
    {"duration", "number", get_music_format, DURATION, NULL, "Seconds, at a pitch of 1."},
    {"rate", "integer", get_music_format, RATE, NULL, "Frames a second."},
    {"channels", "integer", get_music_format, CHANNELS, NULL, "How many the file has."},
    {0},
};

static const ApiField soundtrack_fields[] = {
    ASSET_FIELDS,
    {"track_count", "integer", get_track_count, 0, NULL, "How many tracks it has."},
    {0},
};

static const ApiField bank_fields[] = {
    ASSET_FIELDS,
    {"sound_count", "integer", get_sound_count, 0, NULL, "How many sounds it has."},
    {0},
};

const ApiType sound_type =
    ASSET_TYPE("ghost.Sound", "Audio that is decoded whole.", sound_fields, ASSET_RECLAIMED);
const ApiType music_type =
    ASSET_TYPE("ghost.Music", "Audio that is decoded as it plays.", music_fields);
const ApiType soundtrack_type =
    ASSET_TYPE("ghost.Soundtrack", "A list of music to play in turn.", soundtrack_fields);
const ApiType sound_bank_type =
    ASSET_TYPE("ghost.SoundBank", "Many sounds, loaded together.", bank_fields);

static int l_sound(lua_State *L) { return asset_view_load(L, &sound_type, &sound_kind, 0); }

// Whatever `play_music` takes can be asked for as music.
static int l_music(lua_State *L) {
    Assets *assets = api_sim(L)->assets;
    const char *name = api_name(L, 1);
    Handle handle;
    Error err, ignored;
    if (assets_load(assets, &music_kind, name, 0, &handle, &err))
        view_push(L, &music_type, handle);
    else if (!strpbrk(name, "./") && assets_has(assets, name) &&
             assets_load(assets, &soundtrack_kind, name, 0, &handle, &ignored))
        view_push(L, &soundtrack_type, handle);
    else
        api_raise(L, &err);
    return 1;
}

static int l_soundtrack(lua_State *L) {
    return asset_view_load(L, &soundtrack_type, &soundtrack_kind, 0);
}

static int l_sound_bank(lua_State *L) {
    return asset_view_load(L, &sound_bank_type, &sound_bank_kind, 0);
}

static Handle sound_named(lua_State *L, const SoundBank *bank, const char *name) {
    for (size_t i = 0; i < bank->count; i++)
        if (strcmp(bank->sounds[i].name, name) == 0) return bank->sounds[i].sound;
    Nearest nearest = nearest_to(name);
    for (size_t i = 0; i < bank->count; i++) nearest_offer(&nearest, bank->sounds[i].name);
    api_fail_nearest(L, &nearest, "the bank has no sound called '%.200s'", name);
}

static int l_bank_sound(lua_State *L) {
    const SoundBank *bank = asset_view_check(L, 1, &sound_bank_type);
    Handle sound = bank->silence;
    if (handle_is_none(sound) && lua_type(L, 2) == LUA_TSTRING)
        sound = sound_named(L, bank, api_name(L, 2));
    else if (handle_is_none(sound))
        sound = bank->sounds[api_integer(L, 2, 1, (lua_Integer)bank->count) - 1].sound;
    view_push(L, &sound_type, sound);
    return 1;
}

static int l_track(lua_State *L) {
    const Soundtrack *soundtrack = asset_view_check(L, 1, &soundtrack_type);
    lua_Integer place = api_integer(L, 2, 1, (lua_Integer)soundtrack->count);
    view_push(L, &music_type, soundtrack->tracks[place - 1]);
    return 1;
}

static const ApiOptions new_sound_options = {
    "ghost.SoundOptions",
    "A sound to make.",
    (const ApiOption[]){
        {"samples", "number[]", "From -1 to 1. In stereo, left and right interleaved."},
        {"rate?", "integer", "Frames a second. The default is 48000."},
        {"channels?", "integer", "1, the default, or 2."},
        {0},
    },
};

static int l_new_sound(lua_State *L) {
    api_expect(L, 1, LUA_TTABLE);
    Options options = options_open(L, 1, &new_sound_options);
    SoundSamples given = {.rate = (int)option_integer(options, "rate", 1, SOUND_MAX_RATE, 48000),
                          .channels = (int)option_integer(options, "channels", 1, 2, 1)};
    option_push(options, "samples");
    given.samples = api_floats(L, lua_gettop(L), "samples", &given.count);
    return asset_view_make(L, &sound_type, &sound_kind, sound_from_samples, &given);
}

static const ApiFunction functions[] = {
    {"sound", l_sound, API_PREPARE, "name: string", "sound: ghost.Sound",
     "Loads a WAV, AIFF, Ogg, FLAC or MP3 file and decodes all of it. A bank's sounds have bare "
     "names."},
    {"music", l_music, API_PREPARE, "name: string", "music: ghost.Music|ghost.Soundtrack",
     "Loads a WAV, AIFF, Ogg, FLAC or MP3 file, or a tracker module, to be decoded as it plays. "
     "The bare "
     "name of a soundtrack gives that soundtrack."},
    {"soundtrack", l_soundtrack, API_PREPARE, "name: string", "soundtrack: ghost.Soundtrack",
     "Loads a list of music: a JSON file with `tracks`, or a folder."},
    {"sound_bank", l_sound_bank, API_PREPARE, "name: string", "bank: ghost.SoundBank",
     "Loads an XACT wave bank or a folder of sounds, and gives each sound its bare name."},
    {"bank_sound", l_bank_sound, API_READ, "bank: ghost.SoundBank, which: string|integer",
     "sound: ghost.Sound", "One of a bank's sounds, by its name or its index from 1."},
    {"track", l_track, API_READ, "soundtrack: ghost.Soundtrack, place: integer",
     "music: ghost.Music", "One of a soundtrack's tracks, by its index from 1."},
    {"new_sound", l_new_sound, API_PREPARE, "options: ghost.SoundOptions", "sound: ghost.Sound",
     "Makes a sound from samples. It is freed when nothing refers to it."},
    {0},
};

const ApiModule sound_assets_api = {
    .name = "assets",
    .functions = functions,
    .types = (const ApiType *const[]){&sound_type, &music_type, &soundtrack_type, &sound_bank_type,
                                      NULL},
    .options = (const ApiOptions *const[]){&new_sound_options, NULL},
};
