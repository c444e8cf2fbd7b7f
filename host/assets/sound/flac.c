// FLAC, alone or in Ogg, by libFLAC.
#include "assets/sound/codec.h"

#include <FLAC/stream_decoder.h>
#include <stdio.h>

#define UNUSED_DECODER const FLAC__StreamDecoder *decoder __attribute__((unused))

typedef struct {
    FLAC__StreamDecoder *decoder;
    bool damaged;
} Flac;

static FLAC__StreamDecoderReadStatus on_read(UNUSED_DECODER, FLAC__byte *out, size_t *size,
                                             void *stream) {
    *size = sound_file_read(stream, out, *size);
    return *size ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE
                 : FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
}

static FLAC__StreamDecoderSeekStatus on_seek(UNUSED_DECODER, FLAC__uint64 at, void *stream) {
    sound_file_seek(stream, (int64_t)MIN(at, INT64_MAX), SEEK_SET);
    return FLAC__STREAM_DECODER_SEEK_STATUS_OK;
}

static FLAC__StreamDecoderTellStatus on_tell(UNUSED_DECODER, FLAC__uint64 *at, void *stream) {
    *at = ((SoundStream *)stream)->reader.at;
    return FLAC__STREAM_DECODER_TELL_STATUS_OK;
}

static FLAC__StreamDecoderLengthStatus on_length(UNUSED_DECODER, FLAC__uint64 *size, void *stream) {
    *size = ((SoundStream *)stream)->reader.bytes.size;
    return FLAC__STREAM_DECODER_LENGTH_STATUS_OK;
}

static FLAC__bool on_end(UNUSED_DECODER, void *stream) {
    return reader_left(&((SoundStream *)stream)->reader) == 0;
}

static FLAC__StreamDecoderWriteStatus on_frame(UNUSED_DECODER, const FLAC__Frame *frame,
                                               const FLAC__int32 *const planes[], void *context) {
    SoundStream *stream = context;
    size_t channels = frame->header.channels, frames = frame->header.blocksize;
    bool fits = (int)channels == stream->format.file_channels && !((Flac *)stream->state)->damaged;
    float *out = fits ? sound_stream_extend(stream, frames) : NULL;
    if (!out) return FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
    float scale = 2 / (float)(1ull << frame->header.bits_per_sample);
    for (size_t channel = 0; channel < channels; channel++)
        for (size_t i = 0; i < frames; i++)
            out[i * channels + channel] = (float)planes[channel][i] * scale;
    return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
}

static void on_metadata(UNUSED_DECODER, const FLAC__StreamMetadata *block, void *context) {
    SoundStream *stream = context;
    const FLAC__StreamMetadata_StreamInfo *info = &block->data.stream_info;
    const FLAC__StreamMetadata_VorbisComment *tags = &block->data.vorbis_comment;
    if (block->type == FLAC__METADATA_TYPE_STREAMINFO && stream->format.file_channels == 0)
        stream->format = (SoundFormat){(int)info->sample_rate, .file_channels = (int)info->channels,
                                       .frames = (int64_t)info->total_samples};
    if (block->type != FLAC__METADATA_TYPE_VORBIS_COMMENT) return;
    for (uint32_t i = 0; i < tags->num_comments; i++)
        loop_tags_read(stream, (Bytes){tags->comments[i].entry, tags->comments[i].length});
}

// Bad metadata does the audio no harm.
static void on_error(UNUSED_DECODER, FLAC__StreamDecoderErrorStatus status, void *stream) {
    Flac *flac = ((SoundStream *)stream)->state;
    flac->damaged |= status != FLAC__STREAM_DECODER_ERROR_STATUS_BAD_METADATA;
}

static bool seek_flac(SoundStream *stream, int64_t frame) {
    Flac *flac = stream->state;
    flac->damaged = false;
    if (FLAC__stream_decoder_get_state(flac->decoder) > FLAC__STREAM_DECODER_END_OF_STREAM)
        FLAC__stream_decoder_flush(flac->decoder);
    return FLAC__stream_decoder_seek_absolute(flac->decoder, (uint64_t)frame);
}

static bool open_flac(SoundStream *stream, Error *err) {
    Flac *flac = stream->state;
    FLAC__StreamDecoder *decoder = flac->decoder = FLAC__stream_decoder_new();
    if (!decoder) return error_out_of_memory(err);
    uint32_t serial;
    bool in_ogg = ogg_find_audio(stream->reader.bytes, &serial);
    if (in_ogg) FLAC__stream_decoder_set_ogg_serial_number(decoder, (int32_t)serial);
    FLAC__stream_decoder_set_metadata_respond(decoder, FLAC__METADATA_TYPE_VORBIS_COMMENT);
    if ((in_ogg ? FLAC__stream_decoder_init_ogg_stream : FLAC__stream_decoder_init_stream)(
            decoder, on_read, on_seek, on_tell, on_length, on_end, on_frame, on_metadata, on_error,
            stream) != FLAC__STREAM_DECODER_INIT_STATUS_OK ||
        !FLAC__stream_decoder_process_until_end_of_metadata(decoder) || !stream->format.rate)
        return false;
    if (stream->format.frames > 0) return true;
    // An encoder that writes to a pipe states no length.
    stream->format.frames = (int64_t)FLAC__stream_decoder_find_total_samples(decoder);
    stream->count = 0;
    return stream->format.frames > 0 && seek_flac(stream, 0);
}

static bool decode_flac(SoundStream *stream) {
    Flac *flac = stream->state;
    return FLAC__stream_decoder_get_state(flac->decoder) < FLAC__STREAM_DECODER_END_OF_STREAM &&
           FLAC__stream_decoder_process_single(flac->decoder) && !flac->damaged;
}

static void close_flac(SoundStream *stream) {
    FLAC__stream_decoder_delete(((Flac *)stream->state)->decoder);
}

const SoundCodec flac_codec = {"FLAC", sizeof(Flac), open_flac, decode_flac, seek_flac, close_flac};
