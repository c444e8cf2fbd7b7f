// WAV files: the chunks `fmt `, `data` and `smpl`.
#include "assets/sound/pcm.h"

enum {
    TAG_PCM = 1,
    TAG_MS_ADPCM = 2,
    TAG_FLOAT = 3,
    TAG_A_LAW = 6,
    TAG_MU_LAW = 7,
    TAG_IMA_ADPCM = 0x11,
    TAG_MP3 = 0x55,
    TAG_EXTENSIBLE = 0xFFFE,
};

static bool refuse(unsigned tag, Error *err) {
    const char *advice = "is not supported; save it as PCM or ADPCM";
    if (tag >= 0x160 && tag <= 0x163) return error_set(err, "xWMA compression %s", advice);
    if (tag == 0x165 || tag == 0x166) return error_set(err, "XMA compression %s", advice);
    return error_set(err, "the WAV encoding 0x%X %s", tag, advice);
}

// The standard's seven, unless the file lists its own.
static void read_predictors(Pcm *pcm, Reader *format) {
    static const int16_t standard[][2] = {{256, 0}, {512, -256}, {0, 0},     {192, 64},
                                          {240, 0}, {460, -208}, {392, -232}};
    memcpy(pcm->predictors, standard, sizeof standard);
    reader_take(format, 4); // The size of what follows, and the frames in a block.
    size_t count = (size_t)pcm_number(pcm, format, 2);
    for (size_t i = 0; i < MIN(count, PCM_MAX_PREDICTORS) * 2 && reader_left(format) >= 2; i++)
        pcm->predictors[i / 2][i % 2] = (int16_t)pcm_number(pcm, format, 2);
}

static void read_loop(SoundStream *stream, Bytes sampler) {
    const Pcm *pcm = stream->state;
    Reader reader = reader_of(sampler);
    reader_take(&reader, 28);
    uint64_t loops = pcm_number(pcm, &reader, 4);
    reader_take(&reader, 12);
    int64_t start = (int64_t)pcm_number(pcm, &reader, 4);
    int64_t last = (int64_t)pcm_number(pcm, &reader, 4);
    if (loops > 0 && !reader.failed) stream->loop = (LoopTags){start, last + 1};
}

static bool open_wav(SoundStream *stream, Error *err) {
    Pcm *pcm = stream->state;
    Bytes file = stream->reader.bytes;
    pcm->big_endian = sound_has_mark(file, 0, "RIFX");
    Reader format = reader_of(pcm_chunk(pcm, file, "fmt "));
    unsigned tag = (unsigned)pcm_number(pcm, &format, 2);
    int channels = stream->format.file_channels = (int)pcm_number(pcm, &format, 2);
    uint64_t rate = pcm_number(pcm, &format, 4);
    stream->format.rate = (int)MIN(rate, INT32_MAX);
    reader_take(&format, 4); // Bytes a second.
    pcm->block_size = (size_t)pcm_number(pcm, &format, 2);
    pcm->sample_size = ((size_t)pcm_number(pcm, &format, 2) + 7) / 8;
    if (pcm->sample_size == 3 && pcm->block_size == 4 * (size_t)channels) pcm->sample_size = 4;
    if (tag == TAG_EXTENSIBLE) {
        reader_take(&format, 8);
        tag = (unsigned)pcm_number(pcm, &format, 4); // The start of a GUID.
    }
    if (format.failed) return false;

    Bytes data = pcm_chunk(pcm, file, "data");
    // A recorder that was stopped early has not filled in the sizes.
    if (data.data && data.size == 0 &&
        pcm_number(pcm, &(Reader){file, 4}, 4) + 8 <= (uint64_t)(data.data - file.data))
        data.size = file.size - (size_t)(data.data - file.data);
    read_loop(stream, pcm_chunk(pcm, file, "smpl"));
    switch (tag) {
    case TAG_PCM: pcm->encoding = pcm->sample_size == 1 ? PCM_UNSIGNED : PCM_SIGNED; break;
    case TAG_FLOAT: pcm->encoding = PCM_FLOAT; break;
    case TAG_A_LAW: pcm->encoding = PCM_A_LAW; break;
    case TAG_MU_LAW: pcm->encoding = PCM_MU_LAW; break;
    case TAG_IMA_ADPCM: pcm->encoding = PCM_IMA_ADPCM; break;
    case TAG_MS_ADPCM:
        pcm->encoding = PCM_MS_ADPCM;
        read_predictors(pcm, &format);
        break;
    case TAG_MP3:
        stream->codec = &mp3_codec;
        stream->reader = reader_of(data);
        return true;
    default: return refuse(tag, err);
    }
    return pcm_start(stream, data, err);
}

const SoundCodec wav_codec = {"WAV", sizeof(Pcm), open_wav, pcm_decode, pcm_seek};
