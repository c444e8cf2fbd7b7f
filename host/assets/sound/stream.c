// libsndfile, reading from memory.
#include "assets/sound/decode.h"
#include "core/text.h"

#include <ctype.h>
#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>

#define CHUNK_SAMPLES 4096
#define TAG_SEARCH_BYTES (1 << 20) // Tags come first, though perhaps after a cover picture.
#define OPUS_TAG_RATE 48000

struct SoundStream {
    Reader reader;
    SNDFILE *file;
    SoundFormat format;
    bool vorbis_order; // The centre channel comes second, not third.
};

static sf_count_t io_length(void *reader) { return (sf_count_t)((Reader *)reader)->bytes.size; }
static sf_count_t io_tell(void *reader) { return (sf_count_t)((Reader *)reader)->at; }

static sf_count_t io_seek(sf_count_t offset, int whence, void *reader) {
    sf_count_t length = io_length(reader);
    sf_count_t from = whence == SEEK_CUR ? io_tell(reader) : whence == SEEK_END ? length : 0;
    if (offset < -from) return -1;
    ((Reader *)reader)->at = (size_t)(from + MIN(offset, length - from));
    return io_tell(reader);
}

static sf_count_t io_read(void *out, sf_count_t count, void *reader) {
    Bytes taken = reader_take(reader, MIN((uint64_t)MAX(count, 0), reader_left(reader)));
    if (taken.size) memcpy(out, taken.data, taken.size);
    return (sf_count_t)taken.size;
}

static bool has_mark(Bytes file, size_t at, const char *mark) {
    size_t length = strlen(mark);
    return file.size >= at + length && memcmp(file.data + at, mark, length) == 0;
}

// libsndfile knows two dozen formats more, which no game needs and none should be exposed to.
static const char *container_of(Bytes file) {
    if (has_mark(file, 0, "RIFF") || has_mark(file, 0, "RIFX")) return "WAV";
    if (has_mark(file, 0, "OggS")) return "Ogg";
    if (has_mark(file, 0, "fLaC")) return "FLAC";
    bool frame = file.size > 1 && file.data[0] == 0xFF && (file.data[1] & 0xE0) == 0xE0;
    return frame || has_mark(file, 0, "ID3") ? "MP3" : NULL;
}

static unsigned wav_encoding(Bytes file) {
    Reader reader = reader_of(file);
    reader_seek(&reader, 12);
    while (!reader.failed) {
        bool is_format = text_equals(reader_take(&reader, 4), "fmt ");
        uint64_t size = reader_u32(&reader);
        if (is_format) return reader_u16(&reader);
        reader_take(&reader, size + size % 2);
    }
    return 0;
}

// libsndfile keeps its own reason in a global, which another thread's load may overwrite.
static void explain_failure(Bytes file, Error *err) {
    const char *container = container_of(file);
    unsigned encoding = has_mark(file, 0, "RIFF") ? wav_encoding(file) : 0;
    const char *advice = "is not supported; save it as PCM or ADPCM";
    if (!container)
        error_set(err, file.size ? "not a WAV, Ogg, FLAC or MP3 file" : "the file is empty");
    else if (encoding >= 0x160 && encoding <= 0x163)
        error_set(err, "xWMA compression %s", advice);
    else if (encoding == 0x165 || encoding == 0x166)
        error_set(err, "XMA compression %s", advice);
    else if (encoding > 3 && encoding != 0x11 && encoding != 0xFFFE)
        error_set(err, "the WAV encoding 0x%X %s", encoding, advice);
    else
        error_set(err, "the %s file is damaged, cut short or holds no audio", container);
}

// A Vorbis comment is its length and "NAME=value". -1 if there is none with a whole number.
static int64_t numeric_tag(Bytes file, const char *name) {
    size_t length = strlen(name), end = MIN(file.size, TAG_SEARCH_BYTES);
    for (size_t at = 4 + length; at < end; at++) {
        const uint8_t *equals = memchr(file.data + at, '=', end - at);
        if (!equals) break;
        at = (size_t)(equals - file.data);
        size_t same = 0;
        while (same < length && toupper(file.data[at - length + same]) == name[same]) same++;
        if (same < length) continue;
        Reader reader = {.bytes = file, .at = at - length - 4};
        uint32_t size = reader_u32(&reader);
        reader_take(&reader, length + 1);
        int64_t value = 0;
        if (text_to_integer(reader_take(&reader, size - length - 1), &value))
            return value >= 0 && value <= UINT32_MAX ? value : -1;
    }
    return -1;
}

void sound_format_set_loop(SoundFormat *format, int64_t start, int64_t end) {
    end = MIN(end, format->frames);
    bool usable = start >= 0 && start < end;
    format->loop_start = usable ? start : 0;
    format->loop_end = usable ? end : format->frames;
}

static void find_loop(SoundStream *stream, const SF_INFO *info) {
    SoundFormat *format = &stream->format;
    Bytes file = stream->reader.bytes;
    SF_INSTRUMENT instrument = {0};
    int64_t start = 0, end = format->frames;
    if (has_mark(file, 0, "OggS") || has_mark(file, 0, "fLaC")) {
        bool opus = (info->format & SF_FORMAT_SUBMASK) == SF_FORMAT_OPUS;
        int tag_rate = opus ? OPUS_TAG_RATE : format->rate;
        int64_t from = numeric_tag(file, "LOOPSTART"), length = numeric_tag(file, "LOOPLENGTH");
        from = MAX(from, 0);
        int64_t to = length > 0 ? from + length : numeric_tag(file, "LOOPEND");
        start = from * format->rate / tag_rate;
        if (to > 0) end = to * format->rate / tag_rate;
    } else if (sf_command(stream->file, SFC_GET_INSTRUMENT, &instrument, sizeof instrument) &&
               instrument.loop_count > 0) {
        start = instrument.loops[0].start;
        end = instrument.loops[0].end;
    }
    sound_format_set_loop(format, start, end);
}

static bool check_format(const SF_INFO *info, Error *err) {
    if (info->channels < 1 || info->channels > SOUND_MAX_CHANNELS)
        return error_set(err, "it has %d channels, and the limit is %d", info->channels,
                         SOUND_MAX_CHANNELS);
    if (info->samplerate < 1 || info->samplerate > SOUND_MAX_RATE)
        return error_set(err, "its rate is %d Hz, and the limit is %d", info->samplerate,
                         SOUND_MAX_RATE);
    if (info->frames < 0 || info->frames > UINT32_MAX)
        return error_set(err, "it does not state its length; it may be cut short");
    return true;
}

SoundStream *sound_stream_open(Bytes file, Error *err) {
    SF_VIRTUAL_IO io = {
        .get_filelen = io_length, .seek = io_seek, .read = io_read, .tell = io_tell};
    SF_INFO info = {0};
    SoundStream *stream = calloc(1, sizeof *stream);
    if (!stream) {
        error_out_of_memory(err);
        return NULL;
    }
    stream->reader = reader_of(file);
    if (container_of(file)) stream->file = sf_open_virtual(&io, SFM_READ, &info, &stream->reader);
    if (!stream->file) explain_failure(file, err);
    if (!stream->file || !check_format(&info, err)) {
        sound_stream_close(stream);
        return NULL;
    }
    stream->vorbis_order = has_mark(file, 0, "OggS");
    stream->format = (SoundFormat){.rate = info.samplerate,
                                   .channels = MIN(info.channels, 2),
                                   .file_channels = info.channels,
                                   .frames = info.frames};
    find_loop(stream, &info);
    return stream;
}

void sound_stream_close(SoundStream *stream) {
    if (stream && stream->file) sf_close(stream->file);
    free(stream);
}

SoundFormat sound_stream_format(const SoundStream *stream) { return stream->format; }

// Where each channel goes: left, right, centre, or '-' for the subwoofer, which is dropped.
static const char *speakers(int channels, bool vorbis_order) {
    static const char *const places[SOUND_MAX_CHANNELS + 1][2] = {
        [3] = {"lrc", "lcr"},       [4] = {"lrlr", "lrlr"},       [5] = {"lrclr", "lcrlr"},
        [6] = {"lrc-lr", "lcrlr-"}, [7] = {"lrc-clr", "lcrlrc-"}, [8] = {"lrc-lrlr", "lcrlrlr-"},
    };
    return places[channels][vorbis_order];
}

static void fold_to_stereo(const SoundStream *stream, float *samples, size_t frames) {
    int channels = stream->format.file_channels;
    const char *places = speakers(channels, stream->vorbis_order);
    for (size_t frame = 0; frame < frames; frame++) {
        float left = 0, right = 0;
        for (int i = 0; i < channels; i++) {
            float sample = samples[frame * channels + i] * (places[i] == 'c' ? 0.5f : 0.707f);
            if (places[i] == 'l' || places[i] == 'c') left += sample;
            if (places[i] == 'r' || places[i] == 'c') right += sample;
        }
        samples[frame * 2] = left;
        samples[frame * 2 + 1] = right;
    }
}

// Reads floats, because libsndfile's own conversion wraps a loud sample round.
size_t sound_stream_read(SoundStream *stream, int16_t *out, size_t frames) {
    float chunk[CHUNK_SAMPLES];
    const SoundFormat *format = &stream->format;
    size_t done = 0, most = CHUNK_SAMPLES / (size_t)format->file_channels;
    while (done < frames) {
        sf_count_t got = sf_readf_float(stream->file, chunk, (sf_count_t)MIN(frames - done, most));
        if (got <= 0) break;
        if (format->file_channels > 2) fold_to_stereo(stream, chunk, (size_t)got);
        for (sf_count_t i = 0; i < got * format->channels; i++) *out++ = sound_sample(chunk[i]);
        done += (size_t)got;
    }
    return done;
}

bool sound_stream_seek(SoundStream *stream, int64_t frame) {
    return sf_seek(stream->file, frame, SEEK_SET) == frame;
}
