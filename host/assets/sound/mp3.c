// MPEG audio. dr_mp3, which comes inside miniaudio, decodes one frame at a time. This file finds
// the frames, so the length is counted and never guessed, and a seek is exact.
#include "assets/sound/codec.h"
#include "core/array.h"

#define MA_API static __attribute__((unused)) // Only what is called is compiled.
#define MA_DR_MP3_FLOAT_OUTPUT
#define MA_NO_DEVICE_IO
#define MA_NO_ENCODING
#define MA_NO_ENGINE
#define MA_NO_FLAC
#define MA_NO_GENERATION
#define MA_NO_NODE_GRAPH
#define MA_NO_RESOURCE_MANAGER
#define MA_NO_THREADING
#define MA_NO_WAV
#define MINIAUDIO_IMPLEMENTATION
#include <miniaudio.h>

#define HEADER_SIZE 4
#define MIN_FRAME_SIZE 24
#define MAX_FREE_FRAME_SIZE 2304
#define RUN_TO_TRUST 4     // Frames in a row, which junk is unlikely to imitate.
#define DECODER_DELAY 529  // Samples.
#define RESERVOIR_SIZE 511 // The most bytes of a frame's data that lie in earlier frames.
#define MAX_OVERHEAD 38    // Bytes of a frame that are not such data.

typedef struct {
    ma_dr_mp3dec decoder;
    ARRAY(uint32_t) frames; // Where each starts.
    size_t next;
    int free_size;        // Of each frame, if the headers state no bit rate.
    int64_t frame_length; // Samples of one channel, as is:
    int64_t delay;        // What the encoder and the decoder put before the sound.
} Mp3;

// The size of the whole frame at `at`, if there is one and it agrees with `like`, or else 0.
static size_t frame_size(Bytes file, size_t at, const uint8_t *like, int free_size) {
    if (file.size - at < HEADER_SIZE || !ma_dr_mp3_hdr_compare(like, file.data + at)) return 0;
    const uint8_t *header = file.data + at;
    int size = ma_dr_mp3_hdr_frame_bytes(header, free_size) + ma_dr_mp3_hdr_padding(header);
    return size >= MIN_FRAME_SIZE && (size_t)size <= file.size - at ? (size_t)size : 0;
}

static int run_length(Bytes file, size_t at, const uint8_t *like, int free_size) {
    int run = 0;
    for (size_t size; run < RUN_TO_TRUST && (size = frame_size(file, at, like, free_size)); run++)
        at += size;
    return run;
}

static int find_free_size(Bytes file) {
    if (file.size < HEADER_SIZE || !MA_DR_MP3_HDR_IS_FREE_FORMAT(file.data)) return 0;
    for (int size = MIN_FRAME_SIZE; size <= MAX_FREE_FRAME_SIZE; size++)
        if (run_length(file, 0, file.data, size) == RUN_TO_TRUST) return size;
    return 0;
}

// The start of the next run of frames, or the file's size. With no `like`, of any kind.
static size_t find_run(Bytes file, size_t at, const uint8_t *like, int free_size) {
    for (; at < file.size; at++) {
        if (file.data[at] == 0xFF &&
            run_length(file, at, like ? like : file.data + at, free_size) == RUN_TO_TRUST)
            break;
        size_t tag = id3_size((Bytes){file.data + at, file.size - at});
        if (tag && file.data[at + 3] <= 4 && file.data[at + 4] == 0) at += tag - 1;
    }
    return at;
}

// A file too short for a run must start with a frame.
static size_t find_first(Bytes file, int free_size) {
    size_t first = find_run(file, 0, NULL, free_size);
    return first == file.size && frame_size(file, 0, file.data, free_size) ? 0 : first;
}

bool mp3_recognise(Bytes file) { return find_first(file, find_free_size(file)) < file.size; }

static uint32_t read_big_endian(Reader *reader, int size) {
    uint32_t number = 0;
    while (size-- > 0) number = number << 8 | reader_u8(reader);
    return number;
}

typedef struct {
    int64_t frames, delay, padding;
} Xing;

// An encoder's first frame may hold no sound, but the count of frames and the samples to trim.
static bool read_xing(Bytes frame, Xing *out) {
    enum { FRAMES = 1, BYTES = 2, SEEK_TABLE = 4, QUALITY = 8 };
    bool mono = MA_DR_MP3_HDR_IS_MONO(frame.data);
    size_t at = HEADER_SIZE + (MA_DR_MP3_HDR_TEST_MPEG1(frame.data) ? mono ? 17 : 32
                               : mono                               ? 9
                                                                    : 17);
    if (!sound_has_mark(frame, at, "Xing") && !sound_has_mark(frame, at, "Info")) return false;
    Reader reader = {frame, at + 4};
    uint32_t has = read_big_endian(&reader, 4);
    if (has & FRAMES) out->frames = read_big_endian(&reader, 4);
    reader_take(&reader,
                (has & BYTES ? 4 : 0) + (has & SEEK_TABLE ? 100 : 0) + (has & QUALITY ? 4 : 0));
    if (reader_u8(&reader) == 0) return true; // No encoder's name, so none of LAME's fields.
    reader_take(&reader, 20);
    uint32_t trim = read_big_endian(&reader, 3);
    out->delay = trim >> 12;
    out->padding = trim & 0xFFF;
    return true;
}

// Frames overlap, so two before the one wanted must decode, and those need their reservoir.
static bool seek_mp3(SoundStream *stream, int64_t frame) {
    Mp3 *mp3 = stream->state;
    const uint32_t *starts = mp3->frames.items;
    int64_t wanted = (frame + mp3->delay) / mp3->frame_length;
    if (wanted >= (int64_t)mp3->frames.count) return false;
    size_t from = (size_t)MAX(wanted - 2, 0);
    for (int64_t held = 0; from > 0 && held < RESERVOIR_SIZE; from--)
        held += CLAMP((int64_t)(starts[from] - starts[from - 1]) - MAX_OVERHEAD, 1, RESERVOIR_SIZE);
    mp3->decoder = (ma_dr_mp3dec){0};
    mp3->next = from;
    stream->skip = frame + mp3->delay - (int64_t)from * mp3->frame_length;
    return true;
}

static bool open_mp3(SoundStream *stream, Error *err) {
    Mp3 *mp3 = stream->state;
    Bytes file = stream->reader.bytes;
    mp3->free_size = find_free_size(file);
    size_t at = find_first(file, mp3->free_size);
    if (at == file.size || file.size > INT32_MAX) return false;
    const uint8_t *first = file.data + at;
    size_t size = frame_size(file, at, first, mp3->free_size);
    Xing xing = {0};
    if (read_xing((Bytes){first, size}, &xing)) at += size;
    bool mono = true;
    while (at < file.size) {
        size = frame_size(file, at, first, mp3->free_size);
        if (size && !ARRAY_PUSH(&mp3->frames, (uint32_t)at)) return error_out_of_memory(err);
        if (size) mono &= MA_DR_MP3_HDR_IS_MONO((file.data + at));
        at = size ? at + size : find_run(file, at, first, mp3->free_size);
    }
    SoundFormat *format = &stream->format;
    *format =
        (SoundFormat){(int)ma_dr_mp3_hdr_sample_rate_hz(first), .file_channels = mono ? 1 : 2};
    mp3->frame_length = ma_dr_mp3_hdr_frame_samples(first);
    if (xing.frames) mp3->delay = xing.delay + DECODER_DELAY;
    int64_t count = (int64_t)mp3->frames.count, held = count * mp3->frame_length - mp3->delay;
    format->frames = MAX(count, xing.frames) * mp3->frame_length -
                     (xing.frames ? xing.delay + MAX(xing.padding, DECODER_DELAY) : 0);
    return format->frames > 0 && held > 0 && seek_mp3(stream, 0) &&
           sound_format_settle(format, MIN(held, format->frames), err);
}

// A frame that will not decode is silence, so that what follows keeps its place.
static bool decode_mp3(SoundStream *stream) {
    Mp3 *mp3 = stream->state;
    Bytes file = stream->reader.bytes;
    size_t length = (size_t)mp3->frame_length, channels = (size_t)stream->format.file_channels;
    float *out = mp3->next < mp3->frames.count ? sound_stream_extend(stream, length) : NULL;
    if (!out) return false;
    size_t at = mp3->frames.items[mp3->next++];
    const uint8_t *frame = file.data + at;
    // With these set it takes the frame as given, and does not look for one itself.
    memcpy(mp3->decoder.header, frame, HEADER_SIZE);
    mp3->decoder.free_format_bytes = mp3->free_size;
    ma_dr_mp3dec_frame_info info;
    int size = (int)frame_size(file, at, frame, mp3->free_size);
    if (ma_dr_mp3dec_decode_frame(&mp3->decoder, frame, size, out, &info) == 0)
        memset(out, 0, length * channels * sizeof *out);
    else if ((size_t)info.channels < channels)
        for (size_t i = length; i-- > 0;) out[2 * i] = out[2 * i + 1] = out[i];
    return true;
}

static void close_mp3(SoundStream *stream) { ARRAY_FREE(&((Mp3 *)stream->state)->frames); }

const SoundCodec mp3_codec = {"MP3", sizeof(Mp3), open_mp3, decode_mp3, seek_mp3, close_mp3};
