// What a sound stream asks of each format's decoder. Private to assets/sound/.
#pragma once

#include "assets/sound/decode.h"

#include <string.h>

// What a file says of its loop.
typedef struct {
    int64_t start, end, length; // Frames, or 0.
} LoopTags;

typedef struct {
    const char *name;  // For messages.
    size_t state_size; // Of `state`, which starts zeroed.
    // Sets the format's rate, file_channels and frames, and any loop. If it fails with `err` left
    // empty, the file is called damaged.
    bool (*open)(SoundStream *stream, Error *err);
    // Decodes on, into sound_stream_extend. It may give nothing. False at the end, or at damage.
    bool (*decode)(SoundStream *stream);
    // Goes to the frame, or to before it and sets `skip`.
    bool (*seek)(SoundStream *stream, int64_t frame);
    void (*close)(SoundStream *stream); // Also after `open` has failed. May be NULL.
} SoundCodec;

struct SoundStream {
    const SoundCodec *codec;
    void *state;
    Reader reader; // The file.
    SoundFormat format;
    LoopTags loop;
    bool vorbis_order; // The centre channel comes second, not third.

    int64_t position;              // The next frame to give.
    int64_t skip;                  // Decoded frames to drop before that one.
    float *decoded;                // Interleaved, with the file's channels.
    size_t capacity, count, given; // Frames of that.
};

extern const SoundCodec wav_codec, aiff_codec, vorbis_codec, opus_codec, flac_codec, mp3_codec,
    module_codec;

// Adds frames for the decoder to fill. NULL if memory ran out.
float *sound_stream_extend(SoundStream *stream, size_t frames);
// Fails unless the rate and the channels are within the limits.
bool sound_format_check(const SoundFormat *format, Error *err);

static inline bool sound_has_mark(Bytes file, size_t at, const char *mark) {
    size_t length = strlen(mark);
    return file.size >= at + length && memcmp(file.data + at, mark, length) == 0;
}

// The C library's read and seek, on the file.
size_t sound_file_read(SoundStream *stream, void *out, size_t size);
int sound_file_seek(void *stream, int64_t offset, int whence);

// Notes a tag, "NAME=value", if it gives a loop point. The format's rate must be known.
void loop_tags_read(SoundStream *stream, Bytes tag);
// Does so for the TXXX frames of an ID3v2 tag.
void loop_tags_read_id3(SoundStream *stream, Bytes id3);
// The size of the ID3v2 tag that the bytes start with, or 0.
size_t id3_size(Bytes file);

// The decoder for the first audio stream of an Ogg file, and that stream's number. NULL if none.
const SoundCodec *ogg_find_audio(Bytes file, uint32_t *serial);
bool ogg_is_cut_short(Bytes file); // The libraries would play what there is, and say nothing.
bool module_recognise(Bytes file);
bool mp3_recognise(Bytes file);
