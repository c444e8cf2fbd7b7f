// Ogg Vorbis by libvorbis, and Opus by libopus. Both pass over other streams, such as a cover
// picture. Files that were joined end to end play on for as long as their format stays the same.
#include "assets/sound/codec.h"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <errno.h>
#include <opusfile.h>
#include <vorbis/vorbisfile.h>

#define OPUS_RATE 48000
#define OPUS_SETTLING (OPUS_RATE / 4) // After a seek. opusfile's own 80 ms leave a loop a click.
#define RUN_FRAMES 2048
#define PAGE_STARTS_STREAM 2

typedef struct {
    unsigned flags;
    uint32_t serial;
    Bytes body;
} Page;

// False if no page starts here. The reader fails if the page is not whole.
static bool read_page(Reader *reader, Page *page) {
    if (reader->failed || !sound_has_mark(reader->bytes, reader->at, "OggS")) return false;
    reader_take(reader, 5);
    page->flags = reader_u8(reader);
    reader_u64(reader); // A position.
    page->serial = reader_u32(reader);
    reader_u64(reader); // The page's number and checksum.
    size_t size = 0;
    for (int segments = reader_u8(reader); segments > 0; segments--) size += reader_u8(reader);
    page->body = reader_take(reader, size);
    return true;
}

bool ogg_is_cut_short(Bytes file) {
    Reader reader = reader_of(file);
    for (Page page; read_page(&reader, &page);) continue;
    return reader.failed;
}

// The first pages of a file each start one of its streams.
const SoundCodec *ogg_find_audio(Bytes file, uint32_t *serial) {
    Reader reader = reader_of(file);
    for (Page page; read_page(&reader, &page) && (page.flags & PAGE_STARTS_STREAM);) {
        *serial = page.serial;
        if (sound_has_mark(page.body, 0, "\1vorbis")) return &vorbis_codec;
        if (sound_has_mark(page.body, 0, "OpusHead")) return &opus_codec;
        if (sound_has_mark(page.body, 0, "\177FLAC")) return &flac_codec;
    }
    return NULL;
}

static void read_comments(SoundStream *stream, char **texts, const int *sizes, int count) {
    for (int i = 0; i < count; i++)
        loop_tags_read(stream, (Bytes){(const uint8_t *)texts[i], (size_t)sizes[i]});
}

// Vorbis

static size_t vorbis_read(void *out, size_t size, size_t count, void *stream) {
    errno = 0; // libvorbis tells the end from a failure by it.
    return sound_file_read(stream, out, size * count) / size;
}

static int vorbis_move(void *stream, ogg_int64_t offset, int whence) {
    return sound_file_seek(stream, offset, whence);
}

static long vorbis_tell(void *stream) { return (long)((SoundStream *)stream)->reader.at; }

static bool vorbis_fits(const SoundStream *stream, int link) {
    const vorbis_info *info = ov_info(stream->state, link);
    return info && info->channels == stream->format.file_channels &&
           info->rate == stream->format.rate;
}

static bool open_vorbis(SoundStream *stream, Error *err) {
    OggVorbis_File *file = stream->state;
    ov_callbacks callbacks = {vorbis_read, vorbis_move, NULL, vorbis_tell};
    if (ov_open_callbacks(stream, file, NULL, 0, callbacks) != 0) return false;
    const vorbis_info *info = ov_info(file, 0);
    stream->format =
        (SoundFormat){(int)MIN(info->rate, INT32_MAX), .file_channels = info->channels};
    stream->vorbis_order = true;
    for (int link = 0; vorbis_fits(stream, link) && stream->format.frames <= UINT32_MAX; link++)
        stream->format.frames += CLAMP(ov_pcm_total(file, link), 0, (int64_t)UINT32_MAX + 1);
    const vorbis_comment *tags = ov_comment(file, 0);
    read_comments(stream, tags->user_comments, tags->comment_lengths, tags->comments);
    return sound_format_check(&stream->format, err);
}

// In runs of a fixed length, which compilers turn into vector instructions. Returns the frames
// done.
static long pair_up(const float *restrict left, const float *restrict right, float *restrict out,
                    long frames) {
    enum { RUN = 8 };
    long done = 0;
    for (; done + RUN <= frames; done += RUN, left += RUN, right += RUN, out += 2 * RUN)
        for (int i = 0; i < RUN; i++) out[2 * i] = left[i], out[2 * i + 1] = right[i];
    return done;
}

static bool decode_vorbis(SoundStream *stream) {
    float **planes;
    int link, channels = stream->format.file_channels;
    long frames = ov_read_float(stream->state, &planes, RUN_FRAMES, &link);
    if (frames <= 0 || !vorbis_fits(stream, link)) return frames == OV_HOLE;
    float *out = sound_stream_extend(stream, (size_t)frames);
    if (!out) return false;
    long done = channels == 2 ? pair_up(planes[0], planes[1], out, frames) : 0;
    for (int channel = 0; channel < channels; channel++)
        for (long i = done; i < frames; i++) out[i * channels + channel] = planes[channel][i];
    return true;
}

static bool seek_vorbis(SoundStream *stream, int64_t frame) {
    return ov_pcm_seek(stream->state, frame) == 0;
}

static void close_vorbis(SoundStream *stream) { ov_clear(stream->state); }

const SoundCodec vorbis_codec = {
    "Ogg", sizeof(OggVorbis_File), open_vorbis, decode_vorbis, seek_vorbis, close_vorbis};

// Opus

static OggOpusFile *opus_of(const SoundStream *stream) { return *(OggOpusFile **)stream->state; }

static bool open_opus(SoundStream *stream, Error *err) {
    Bytes bytes = stream->reader.bytes;
    OggOpusFile *file = *(OggOpusFile **)stream->state =
        op_open_memory(bytes.data, bytes.size, NULL);
    if (!file) return false;
    SoundFormat *format = &stream->format;
    *format = (SoundFormat){OPUS_RATE, .file_channels = op_channel_count(file, 0)};
    stream->vorbis_order = true;
    for (int link = 0;
         link < op_link_count(file) && op_channel_count(file, link) == format->file_channels;
         link++)
        format->frames += op_pcm_total(file, link);
    const OpusTags *tags = op_tags(file, 0);
    read_comments(stream, tags->user_comments, tags->comment_lengths, tags->comments);
    return sound_format_check(format, err);
}

static bool decode_opus(SoundStream *stream) {
    int link = 0, channels = stream->format.file_channels;
    float *out = sound_stream_extend(stream, RUN_FRAMES);
    int frames = out ? op_read_float(opus_of(stream), out, RUN_FRAMES * channels, &link) : 0;
    stream->count = (size_t)CLAMP(frames, 0, RUN_FRAMES);
    return frames > 0 ? op_channel_count(opus_of(stream), link) == channels : frames == OP_HOLE;
}

static bool seek_opus(SoundStream *stream, int64_t frame) {
    stream->skip = MIN(frame, OPUS_SETTLING);
    return op_pcm_seek(opus_of(stream), frame - stream->skip) == 0;
}

static void close_opus(SoundStream *stream) { op_free(opus_of(stream)); }

const SoundCodec opus_codec = {"Ogg",     sizeof(OggOpusFile *), open_opus, decode_opus, seek_opus,
                               close_opus};
