// The music's voice, and the soundtrack that feeds it.
#include "audio/state.h"

#include <string.h>

PlayDesc audio_music_defaults(void) {
    PlayDesc desc = audio_sound_defaults();
    desc.loop = true;
    desc.bus = BUS_MUSIC;
    return desc;
}

Handle audio_music(const Audio *audio) {
    bool playing = audio_is_playing(audio, audio->music);
    return playing && !audio->voices[audio->music.slot].stopping ? audio->music : (Handle){0};
}

// The place of a loaded track that this round has not played, or -1. `avoid` is taken last.
static int pick_track(Audio *audio, Playlist *playlist, const Soundtrack *soundtrack, int avoid) {
    int left[SOUNDTRACK_MAX_TRACKS], count = 0;
    for (int i = 0; i < (int)soundtrack->count; i++)
        if (!playlist->played[i] && assets_data(audio->assets, soundtrack->tracks[i], &music_kind))
            left[count++] = i;
    if (count == 0) return -1;
    int choice = 0;
    if (playlist->shuffle && count > 1) {
        do choice = (int)rng_up_to(&audio->random, (uint64_t)count - 1);
        while (left[choice] == avoid);
    }
    playlist->played[left[choice]] = true;
    return left[choice];
}

void music_run_out(Audio *audio, EventQueue *events) {
    Voice *voice = &audio->voices[audio->music.slot];
    Playlist *playlist = &audio->playlist;
    const Soundtrack *soundtrack =
        assets_data(audio->assets, playlist->soundtrack, &soundtrack_kind);
    int track = soundtrack ? pick_track(audio, playlist, soundtrack, -1) : -1;
    if (soundtrack && track < 0 && playlist->loop) {
        memset(playlist->played, 0, sizeof playlist->played);
        track = pick_track(audio, playlist, soundtrack, voice->track - 1);
    }
    if (track < 0 || !voice_load(audio, voice, soundtrack->tracks[track], 0)) {
        voice_end(audio, voice);
        events_push(events, "music_ended", 0, 0, NULL);
        return;
    }
    voice->track = track + 1;
    events_push(events, "track_started", 0, 1, (EventValue[]){event_integer(voice->track)});
}

void audio_next_track(Audio *audio, EventQueue *events) {
    if (!handle_is_none(audio_music(audio)) && !handle_is_none(audio->playlist.soundtrack))
        music_run_out(audio, events);
}

// Of the music that is fading out, the faintest goes when there are too many. SDL2_mixer plays one
// module at a time, so a module cannot fade into another.
static void make_room(Audio *audio, const Music *coming) {
    Voice *faintest = NULL;
    int count = 0;
    EACH_VOICE(Voice, voice, audio) {
        if (voice->is_module && coming->is_module) voice_end(audio, voice);
        if (!voice->is_music || voice_is_stem(voice)) continue;
        count++;
        if (!faintest || voice->presence.value < faintest->presence.value) faintest = voice;
    }
    if (count >= AUDIO_MAX_STREAMS) voice_end(audio, faintest);
}

bool audio_play_music(Audio *audio, Handle music, const PlayDesc *desc, Handle *out, Error *err) {
    const Soundtrack *soundtrack = assets_data(audio->assets, music, &soundtrack_kind);
    Playlist playlist = {.loop = desc->loop, .shuffle = desc->shuffle};
    int track = -1;
    if (soundtrack) {
        playlist.soundtrack = music;
        track = pick_track(audio, &playlist, soundtrack, -1);
        music = soundtrack->tracks[MAX(track, 0)];
    }
    const Music *data = assets_data(audio->assets, music, &music_kind);
    if (!data) return assets_explain(audio->assets, music, err);
    if (!audio_check_desc(desc, &data->format, err)) return false;
    if (!audio_stop(audio, audio->music, desc->fade, err)) return false;
    make_room(audio, data);
    if (!pool_claim(&audio->pool, out)) return error_out_of_memory(err);
    Voice *voice = &audio->voices[out->slot];
    *voice = voice_from_desc(audio, desc);
    voice->track = track + 1;
    voice->loop = desc->loop && !soundtrack;
    if (!voice_load(audio, voice, music, desc->start)) {
        voice_end(audio, voice);
        return error_out_of_memory(err);
    }
    audio->music = *out;
    audio->playlist = playlist;
    return true;
}
