// Tracker modules by libxmp, with the settings that SDL2_mixer plays them with.
#include "assets/sound/codec.h"
#include "core/text.h"

#include <xmp.h>

#define RATE 48000
#define FRAMES_PER_MS (RATE / 1000)
#define MAX_SURVEY_TICKS 20000

// The layout of a MOD file.
#define TITLE_SIZE 20
#define INSTRUMENT_SIZE 30
#define ORDERS_SIZE 130 // A count, a restart position and 128 patterns' numbers.
#define PATTERN_SIZE 1024
#define OLD_ORDERS_AT (TITLE_SIZE + 15 * INSTRUMENT_SIZE)
#define OLD_PATTERNS_AT (OLD_ORDERS_AT + ORDERS_SIZE)
#define SIGNATURE_AT (TITLE_SIZE + 31 * INSTRUMENT_SIZE + ORDERS_SIZE)

bool module_recognise(Bytes file) {
    return file.size > 0 && xmp_test_module_from_memory(file.data, (long)file.size, NULL) == 0;
}

// The first trackers' files have 15 instruments and no signature, so only sense tells them.
static bool is_soundtracker(Bytes file) {
    if (file.size < OLD_PATTERNS_AT + PATTERN_SIZE) return false;
    for (size_t at = TITLE_SIZE; at < OLD_ORDERS_AT; at += INSTRUMENT_SIZE)
        if (file.data[at + 24] > 15 || file.data[at + 25] > 64) return false; // Tuning and volume.
    return file.data[OLD_ORDERS_AT] >= 1 && file.data[OLD_ORDERS_AT] <= 128;
}

static const char *usual_signature(Bytes file) {
    static const char *const others[][2] = {
        {"M!K!", "M.K."}, {"M&K!", "M.K."}, {"N.T.", "M.K."}, {"FLT4", "M.K."}, {"EXO4", "M.K."},
        {"CD61", "6CHN"}, {"CD81", "8CHN"}, {"OKTA", "8CHN"}, {"OCTA", "8CHN"}, {"TDZ1", "1CHN"},
        {"TDZ2", "2CHN"}, {"TDZ3", "3CHN"}, {"TDZ4", "4CHN"}, {"16CN", "16CH"}, {"32CN", "32CH"}};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (sound_has_mark(file, SIGNATURE_AT, others[i][0])) return others[i][1];
    return NULL;
}

bool module_modernise(AssetLoad *load, Bytes *file, Error *err) {
    const char *signature = usual_signature(*file);
    if (sound_has_mark(*file, SIGNATURE_AT, "FLT8"))
        return error_set(err, "StarTrekker's FLT8 is not supported; save it with another tracker");
    if (module_recognise(*file) || (!signature && !is_soundtracker(*file))) return true;
    size_t patterns_at = signature ? SIGNATURE_AT + 4 : OLD_PATTERNS_AT;
    size_t orders_at = signature ? SIGNATURE_AT - ORDERS_SIZE : OLD_ORDERS_AT;
    size_t size = SIGNATURE_AT + 4 + file->size - patterns_at;
    uint8_t *made = asset_alloc(load, size, 1, err);
    if (!made) return false;
    memcpy(made, file->data, orders_at);
    memcpy(made + SIGNATURE_AT - ORDERS_SIZE, file->data + orders_at, ORDERS_SIZE);
    const char *mark = signature ? signature : "M.K.";
    for (int i = 0; i < 4; i++) made[SIGNATURE_AT + i] = (uint8_t)mark[i];
    memcpy(made + SIGNATURE_AT + 4, file->data + patterns_at, file->size - patterns_at);
    for (size_t at = TITLE_SIZE; !signature && at < OLD_ORDERS_AT; at += INSTRUMENT_SIZE) {
        int loop_start = (made[at + 26] << 8 | made[at + 27]) / 2; // From bytes to words.
        made[at + 26] = (uint8_t)(loop_start >> 8);
        made[at + 27] = (uint8_t)loop_start;
    }
    *file = (Bytes){made, size};
    return true;
}

static xmp_context player_of(const SoundStream *stream) { return *(xmp_context *)stream->state; }

// Plays one of the tracker's ticks. False once the song has ended or begun again.
static bool play_tick(xmp_context player, struct xmp_frame_info *tick) {
    bool played = xmp_play_frame(player) == 0;
    xmp_get_frame_info(player, tick);
    return played && tick->loop_count == 0;
}

static bool seek_module(SoundStream *stream, int64_t frame) {
    xmp_play_buffer(player_of(stream), NULL, 0, 0); // Forgets that it has looped.
    return xmp_seek_time(player_of(stream), (int)(frame / FRAMES_PER_MS)) >= 0;
}

// Plays the song's end, at the lowest rate, to see where it goes from there.
static void survey(SoundStream *stream) {
    xmp_context player = player_of(stream);
    struct xmp_frame_info tick;
    xmp_get_frame_info(player, &tick);
    stream->format.frames = (int64_t)tick.total_time * FRAMES_PER_MS;
    seek_module(stream, stream->format.frames - FRAMES_PER_MS);
    for (int i = 0; i < MAX_SURVEY_TICKS && play_tick(player, &tick);) i++;
    if (tick.loop_count == 0) return;
    int row = tick.row;
    xmp_set_position(player, 0);
    int order = tick.pos;
    xmp_play_frame(player);
    xmp_set_position(player, order);
    xmp_play_buffer(player, NULL, 0, 0);
    for (int i = 0; i < MAX_SURVEY_TICKS && play_tick(player, &tick) && tick.row < row;) i++;
    stream->loop.start =
        (int64_t)MAX(tick.time - (tick.frame_time + 500) / 1000, 0) * FRAMES_PER_MS;
}

static bool open_module(SoundStream *stream, Error *err) {
    Bytes file = stream->reader.bytes;
    xmp_context player = *(xmp_context *)stream->state = xmp_create_context();
    if (!player) return error_out_of_memory(err);
    stream->format = (SoundFormat){RATE, .file_channels = 2};
    if (xmp_load_module_from_memory(player, file.data, (long)file.size) != 0 ||
        xmp_start_player(player, XMP_MIN_SRATE, 0) != 0)
        return false;
    survey(stream);
    return stream->format.frames > 0 && xmp_start_player(player, RATE, 0) == 0;
}

// Ticks are rounded down to whole frames, so a song may end a little early. Silence follows.
static bool decode_module(SoundStream *stream) {
    struct xmp_frame_info tick;
    bool playing = play_tick(player_of(stream), &tick);
    size_t frames = playing ? (size_t)tick.buffer_size / 4 : RATE / 50;
    float *out = sound_stream_extend(stream, frames);
    for (size_t i = 0; out && i < frames * 2; i++)
        out[i] = playing ? (float)((const int16_t *)tick.buffer)[i] * 0x1p-15f : 0;
    return out != NULL;
}

static void close_module(SoundStream *stream) {
    if (player_of(stream)) xmp_free_context(player_of(stream));
}

const SoundCodec module_codec = {"module",      sizeof(xmp_context), open_module,
                                 decode_module, seek_module,         close_module};
