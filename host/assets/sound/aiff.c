// AIFF and AIFF-C files: the chunks COMM and SSND, and the sustain loop of INST and MARK.
#include "assets/sound/pcm.h"
#include "core/text.h"

#include <ctype.h>
#include <math.h>

#define EXPONENT_BIAS 16383

static bool read_compression(Pcm *pcm, Bytes name, bool *little_endian, Error *err) {
    static const struct {
        const char *name;
        PcmEncoding encoding;
        size_t sample_size; // 0: as the file states.
        bool little_endian;
    } known[] = {
        {"none", PCM_SIGNED},          {"twos", PCM_SIGNED},    {"sowt", PCM_SIGNED, 0, true},
        {"in24", PCM_SIGNED, 3},       {"in32", PCM_SIGNED, 4}, {"42n1", PCM_SIGNED, 3, true},
        {"23ni", PCM_SIGNED, 4, true}, {"raw ", PCM_UNSIGNED},  {"fl32", PCM_FLOAT, 4},
        {"fl64", PCM_FLOAT, 8},        {"alaw", PCM_A_LAW},     {"ulaw", PCM_MU_LAW},
        {"ima4", PCM_APPLE_ADPCM}};
    char lower[5] = "";
    for (size_t i = 0; i < name.size; i++)
        lower[i] = isprint(name.data[i]) ? (char)tolower(name.data[i]) : '?';
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (strcmp(lower, known[i].name) != 0) continue;
        pcm->encoding = known[i].encoding;
        if (known[i].sample_size) pcm->sample_size = known[i].sample_size;
        *little_endian = known[i].little_endian;
        return true;
    }
    return error_set(err, "the AIFF compression '%s' is not supported; save it as PCM", lower);
}

// Each marker is a number, a frame and a name that is padded to an even size.
static int64_t marker_frame(const Pcm *pcm, Bytes markers, uint64_t wanted) {
    Reader reader = reader_of(markers);
    for (uint64_t left = pcm_number(pcm, &reader, 2); left > 0 && !reader.failed; left--) {
        uint64_t number = pcm_number(pcm, &reader, 2), frame = pcm_number(pcm, &reader, 4);
        if (number == wanted) return (int64_t)frame;
        reader_take(&reader, reader_u8(&reader) | 1);
    }
    return 0;
}

static void read_loop(SoundStream *stream, Bytes file) {
    const Pcm *pcm = stream->state;
    Bytes markers = pcm_chunk(pcm, file, "MARK");
    Reader instrument = reader_of(pcm_chunk(pcm, file, "INST"));
    reader_take(&instrument, 8); // Notes, velocities and gain.
    if (pcm_number(pcm, &instrument, 2) == 0) return;
    stream->loop.start = marker_frame(pcm, markers, pcm_number(pcm, &instrument, 2));
    stream->loop.end = marker_frame(pcm, markers, pcm_number(pcm, &instrument, 2));
}

static bool open_aiff(SoundStream *stream, Error *err) {
    Pcm *pcm = stream->state;
    SoundFormat *format = &stream->format;
    Bytes file = stream->reader.bytes;
    pcm->big_endian = true;
    Reader common = reader_of(pcm_chunk(pcm, file, "COMM"));
    format->file_channels = (int)pcm_number(pcm, &common, 2);
    int64_t stated = (int64_t)pcm_number(pcm, &common, 4);
    pcm->sample_size = ((size_t)pcm_number(pcm, &common, 2) + 7) / 8;
    int exponent = (int)pcm_number(pcm, &common, 2) - EXPONENT_BIAS; // Of an 80-bit float.
    double rate = ldexp((double)pcm_number(pcm, &common, 8), exponent - 63);
    format->rate = (int)lround(fmin(rate, INT32_MAX));
    Bytes compression =
        sound_has_mark(file, 8, "AIFC") ? reader_take(&common, 4) : text_bytes("none");
    bool little_endian = false;
    if (common.failed || !read_compression(pcm, compression, &little_endian, err)) return false;

    Reader sound = reader_of(pcm_chunk(pcm, file, "SSND"));
    reader_take(&sound, pcm_number(pcm, &sound, 4) + 4); // An offset, past a block size.
    if (sound.failed) return false;
    read_loop(stream, file);
    pcm->big_endian = !little_endian;
    if (!pcm_start(stream, reader_take(&sound, reader_left(&sound)), err)) return false;
    // For ADPCM the file states blocks, and a writer to a pipe states nothing.
    if (stated == 0 || pcm->block_frames > 1) return true;
    int64_t held = format->frames;
    format->frames = stated;
    return sound_format_settle(format, MIN(held, stated), err);
}

const SoundCodec aiff_codec = {"AIFF", sizeof(Pcm), open_aiff, pcm_decode, pcm_seek};
