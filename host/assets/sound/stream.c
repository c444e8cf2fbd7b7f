// Picks a file's decoder, and turns what that gives into 16-bit mono or stereo.
#include "assets/sound/codec.h"

#include <stdio.h>
#include <stdlib.h>

size_t sound_file_read(SoundStream *stream, void *out, size_t size) {
    Bytes taken = reader_take(&stream->reader, MIN(size, reader_left(&stream->reader)));
    if (taken.size) memcpy(out, taken.data, taken.size);
    return taken.size;
}

int sound_file_seek(void *stream, int64_t offset, int whence) {
    Reader *reader = &((SoundStream *)stream)->reader;
    int64_t length = (int64_t)reader->bytes.size;
    int64_t from = whence == SEEK_CUR ? (int64_t)reader->at : whence == SEEK_END ? length : 0;
    if (offset < -from) return -1;
    reader->at = (size_t)(from + MIN(offset, length - from));
    return 0;
}

void sound_format_set_loop(SoundFormat *format, int64_t start, int64_t end) {
    end = MIN(end, format->frames);
    bool usable = start >= 0 && start < end;
    format->loop_start = usable ? start : 0;
    format->loop_end = usable ? end : format->frames;
}

bool sound_format_check(const SoundFormat *format, Error *err) {
    if (format->file_channels < 1 || format->file_channels > SOUND_MAX_CHANNELS)
        return error_set(err, "it has %d channels, and the limit is %d", format->file_channels,
                         SOUND_MAX_CHANNELS);
    if (format->rate < 1 || format->rate > SOUND_MAX_RATE)
        return error_set(err, "its rate is %d Hz, and the limit is %d", format->rate,
                         SOUND_MAX_RATE);
    return true;
}

// `file` is what follows any ID3 tags. MP3 comes last, as it has no signature.
static const SoundCodec *find_codec(Bytes file, bool tagged, Error *err) {
    uint32_t serial;
    if (sound_has_mark(file, 0, "OggS")) {
        const SoundCodec *codec = ogg_is_cut_short(file) ? NULL : ogg_find_audio(file, &serial);
        if (!codec)
            error_set(err, "the Ogg file is damaged, cut short or holds no Vorbis, Opus or FLAC");
        return codec;
    }
    if (sound_has_mark(file, 0, "RIFF") || sound_has_mark(file, 0, "RIFX")) return &wav_codec;
    if (sound_has_mark(file, 0, "FORM")) return &aiff_codec;
    if (sound_has_mark(file, 0, "fLaC")) return &flac_codec;
    if (module_recognise(file)) return &module_codec;
    if (tagged || mp3_recognise(file)) return &mp3_codec;
    error_set(err, file.size ? "not a WAV, Ogg, FLAC or MP3 file, nor AIFF or a tracker module"
                             : "the file is empty");
    return NULL;
}

static bool open_codec(SoundStream *stream, Error *err) {
    SoundFormat *format = &stream->format;
    // A WAV file may hand its data over to another decoder.
    for (const SoundCodec *opened = NULL; opened != stream->codec;) {
        opened = stream->codec;
        free(stream->state);
        stream->state = calloc(1, opened->state_size);
        if (!stream->state) return error_out_of_memory(err);
        error_set(err, "the %s file is damaged, cut short or holds no audio", opened->name);
        if (!opened->open(stream, err)) return false;
    }
    if (format->frames < 0 || format->frames > UINT32_MAX)
        return error_set(err, "it does not state its length; it may be cut short");
    format->channels = MIN(format->file_channels, 2);
    return sound_format_check(format, err);
}

SoundStream *sound_stream_open(Bytes file, Error *err) {
    SoundStream *stream = calloc(1, sizeof *stream);
    if (!stream) {
        error_out_of_memory(err);
        return NULL;
    }
    Bytes audio = file;
    for (size_t size; (size = id3_size(audio)) > 0;)
        audio = (Bytes){audio.data + size, audio.size - size};
    stream->reader = reader_of(audio);
    stream->codec = find_codec(audio, audio.size < file.size, err);
    if (!stream->codec || !open_codec(stream, err)) {
        sound_stream_close(stream);
        return NULL;
    }
    loop_tags_read_id3(stream, file);
    LoopTags loop = stream->loop;
    int64_t end = loop.length ? loop.start + loop.length : loop.end;
    sound_format_set_loop(&stream->format, loop.start, end ? end : stream->format.frames);
    return stream;
}

void sound_stream_close(SoundStream *stream) {
    if (!stream) return;
    if (stream->state && stream->codec->close) stream->codec->close(stream);
    free(stream->state);
    free(stream->decoded);
    free(stream);
}

SoundFormat sound_stream_format(const SoundStream *stream) { return stream->format; }

float *sound_stream_extend(SoundStream *stream, size_t frames) {
    size_t channels = (size_t)stream->format.file_channels, count = stream->count + frames;
    if (count > stream->capacity) {
        float *grown = realloc(stream->decoded, count * channels * sizeof *grown);
        if (!grown) return NULL;
        stream->decoded = grown;
        stream->capacity = count;
    }
    stream->count = count;
    return stream->decoded ? stream->decoded + (count - frames) * channels : NULL;
}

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

// In runs of a fixed length, which compilers turn into vector instructions.
static void narrow(const float *restrict samples, int16_t *restrict out, size_t count) {
    enum { RUN = 8 };
    for (; count >= RUN; count -= RUN, samples += RUN, out += RUN)
        for (int i = 0; i < RUN; i++) out[i] = sound_sample(samples[i]);
    for (size_t i = 0; i < count; i++) out[i] = sound_sample(samples[i]);
}

size_t sound_stream_read(SoundStream *stream, int16_t *out, size_t frames) {
    const SoundFormat *format = &stream->format;
    size_t done = 0, channels = (size_t)format->channels;
    frames = (size_t)MIN((uint64_t)frames, (uint64_t)(format->frames - stream->position));
    while (done < frames) {
        size_t dropped = (size_t)MIN(stream->skip, (int64_t)(stream->count - stream->given));
        stream->given += dropped;
        stream->skip -= (int64_t)dropped;
        size_t run = MIN(frames - done, stream->count - stream->given);
        if (run == 0) {
            stream->count = stream->given = 0;
            if (stream->codec->decode(stream)) continue;
            stream->count = 0;
            break;
        }
        float *samples = stream->decoded + stream->given * (size_t)format->file_channels;
        if (format->file_channels > 2) fold_to_stereo(stream, samples, run);
        narrow(samples, out + done * channels, run * channels);
        stream->given += run;
        done += run;
    }
    stream->position += (int64_t)done;
    return done;
}

bool sound_stream_seek(SoundStream *stream, int64_t frame) {
    if (frame < 0 || frame > stream->format.frames) return false;
    stream->count = stream->given = 0;
    stream->skip = 0;
    bool ok = frame == stream->format.frames || stream->codec->seek(stream, frame);
    stream->position = ok ? frame : stream->format.frames;
    return ok;
}
