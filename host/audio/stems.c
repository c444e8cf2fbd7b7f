// The music's beat, and the stems that play in step with it.
#include "audio/state.h"

#define MAX_BPM 1000
#define MAX_BEATS_PER_BAR 64
// Seconds. Beats are taken this much later, so that one which rounding has put just before the end
// of a loop counts at its start alone.
#define BEAT_SLACK 0.001

bool tempo_check(Tempo tempo, Error *err) {
    return tempo.bpm == 0 ||
           (check_range("bpm", tempo.bpm, 1, MAX_BPM, err) &&
            check_range("beats_per_bar", tempo.beats_per_bar, 1, MAX_BEATS_PER_BAR, err) &&
            check_range("first_beat", tempo.first_beat, 0, AUDIO_MAX_SECONDS, err));
}

double voice_beat_at(const Audio *audio, const Voice *voice, double frame) {
    double seconds = frame / voice_format(audio, voice)->rate - voice->tempo.first_beat;
    return seconds * voice->tempo.bpm / 60;
}

static void send_beats(const Audio *audio, const Voice *voice, double from, double to,
                       EventQueue *events) {
    double slack = BEAT_SLACK * voice_format(audio, voice)->rate;
    int64_t end = (int64_t)ceil(voice_beat_at(audio, voice, to - slack));
    int64_t beat = (int64_t)ceil(voice_beat_at(audio, voice, from - slack));
    for (beat = MAX(beat, 0); beat < end; beat++)
        events_push(events, "beat", 0, 2,
                    (EventValue[]){event_integer(beat % voice->tempo.beats_per_bar + 1),
                                   event_integer(beat / voice->tempo.beats_per_bar + 1)});
}

// Where the voice next goes back to the start of its loop, or ends.
static double run_end(const Audio *audio, const Voice *voice, int64_t *loop_start) {
    int64_t end;
    voice_loop_points(audio, voice, loop_start, &end);
    return (double)(voice->loop ? end : voice_format(audio, voice)->frames);
}

void voice_send_beats(const Audio *audio, const Voice *voice, EventQueue *events) {
    if (voice->tempo.bpm == 0 || voice->stopping || voice_is_paused(audio, voice)) return;
    int64_t start;
    double end = run_end(audio, voice, &start), to = voice->position + voice_stride(audio, voice);
    send_beats(audio, voice, voice->position, MIN(to, end), events);
    if (voice->loop && to > end)
        send_beats(audio, voice, (double)start, MIN((double)start + to - end, end), events);
}

double stem_wait(const Audio *audio, const Voice *stem) {
    if (stem->entry == ENTER_NOW) return 0;
    const Voice *lead = voice_lead(audio, stem);
    double beats = stem->entry == ENTER_ON_BAR ? lead->tempo.beats_per_bar : 1;
    double frames_a_beat = voice_format(audio, lead)->rate * 60 / lead->tempo.bpm;
    double now = voice_beat_at(audio, lead, lead->position);
    double next = fmax(ceil((now - 0.5 / frames_a_beat) / beats), 0) * beats;
    int64_t start;
    double wait = fmin((next - now) * frames_a_beat, run_end(audio, lead, &start) - lead->position);
    return fmax(wait, 0);
}

// Stems of music that is fading out give way.
static bool make_room(Audio *audio, Error *err) {
    Voice *leaving = NULL;
    int count = 0;
    EACH_VOICE(Voice, voice, audio) {
        if (!voice_is_stem(voice)) continue;
        count++;
        if (voice->stopping || voice_lead(audio, voice)->stopping) leaving = voice;
    }
    if (count < AUDIO_MAX_STEMS) return true;
    if (!leaving) return error_set(err, "at most %d stems play at once", AUDIO_MAX_STEMS);
    voice_end(audio, leaving);
    return true;
}

static bool check_fit(const Audio *audio, const Voice *lead, Handle music, Error *err) {
    const Music *stem = assets_data(audio->assets, music, &music_kind);
    if (!stem) return assets_explain(audio->assets, music, err);
    if (stem->is_module || lead->is_module || lead->track > 0)
        return error_set(err, "a tracker module or a soundtrack cannot play in step with others");
    const SoundFormat *a = &stem->format, *b = voice_format(audio, lead);
    return (a->rate == b->rate && a->frames == b->frames) ||
           error_set(err,
                     "a stem must be as long as the music, at the same rate: '%s' has %lld frames "
                     "at %d Hz, and '%s' has %lld at %d Hz",
                     assets_name(audio->assets, music), (long long)a->frames, a->rate,
                     assets_name(audio->assets, lead->asset), (long long)b->frames, b->rate);
}

bool audio_play_stem(Audio *audio, Handle music, const PlayDesc *desc, StemEntry entry, Handle *out,
                     Error *err) {
    if (handle_is_none(audio_music(audio)))
        return error_set(err, "no music is playing for the stem to join");
    const Voice *lead = &audio->voices[audio->music.slot];
    if (entry != ENTER_NOW && lead->tempo.bpm == 0)
        return error_set(err, "the music has no beat: give play_music the option bpm");
    if (!check_fit(audio, lead, music, err) ||
        !audio_check_desc(desc, voice_format(audio, lead), err) || !make_room(audio, err))
        return false;
    if (!pool_claim(&audio->pool, out)) return error_out_of_memory(err);
    Voice *voice = &audio->voices[out->slot];
    *voice = voice_from_desc(audio, desc);
    voice->lead = audio->music;
    voice->entry = entry;
    if (voice_load(audio, voice, music, 0)) return true;
    voice_end(audio, voice);
    return error_out_of_memory(err);
}
