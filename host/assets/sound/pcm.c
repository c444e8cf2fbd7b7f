#include "assets/sound/pcm.h"

#include "core/text.h"

#define RUN_FRAMES 1024
#define FORM_HEADER_SIZE 12
#define MS_HEADER_SIZE 7 // For each channel, as are the next two.
#define IMA_HEADER_SIZE 4
#define APPLE_BLOCK_SIZE 34
#define APPLE_BLOCK_FRAMES 64

static inline uint64_t number_at(const uint8_t *bytes, size_t size, bool big_endian) {
    uint64_t number = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < size; i++) number = number << 8 | bytes[big_endian ? i : size - 1 - i];
    return number;
}

uint64_t pcm_number(const Pcm *pcm, Reader *reader, size_t size) {
    Bytes bytes = reader_take(reader, size);
    return number_at(bytes.data, bytes.size, pcm->big_endian);
}

Bytes pcm_chunk(const Pcm *pcm, Bytes file, const char *name) {
    Reader reader = reader_of(file);
    reader_seek(&reader, FORM_HEADER_SIZE);
    while (!reader.failed) {
        bool found = text_equals(reader_take(&reader, 4), name);
        uint64_t size = pcm_number(pcm, &reader, 4);
        if (found && !reader.failed)
            return (Bytes){file.data + reader.at, (size_t)MIN(size, reader_left(&reader))};
        reader_take(&reader, size);
        // Some writers leave out the byte that pads an odd size.
        if (size % 2 && !sound_has_mark(file, reader.at, name)) reader_u8(&reader);
    }
    return (Bytes){0};
}

bool pcm_start(SoundStream *stream, Bytes data, Error *err) {
    Pcm *pcm = stream->state;
    if (!data.data || !sound_format_check(&stream->format, err)) return false;
    size_t channels = (size_t)stream->format.file_channels, each = pcm->block_size / channels;
    if (pcm->encoding == PCM_MS_ADPCM) {
        if (each < MS_HEADER_SIZE) return false;
        pcm->block_frames = (pcm->block_size - MS_HEADER_SIZE * channels) * 2 / channels + 2;
    } else if (pcm->encoding == PCM_IMA_ADPCM) {
        if (each < IMA_HEADER_SIZE) return false;
        pcm->block_frames = (each - IMA_HEADER_SIZE) * 2 + 1;
    } else if (pcm->encoding == PCM_APPLE_ADPCM) {
        pcm->block_size = APPLE_BLOCK_SIZE * channels;
        pcm->block_frames = APPLE_BLOCK_FRAMES;
    } else {
        if (pcm->encoding == PCM_A_LAW || pcm->encoding == PCM_MU_LAW) pcm->sample_size = 1;
        size_t size = pcm->sample_size;
        if (pcm->encoding == PCM_FLOAT ? size != 4 && size != 8 : size < 1 || size > 4)
            return false;
        pcm->block_size = size * channels;
        pcm->block_frames = 1;
    }
    // IMA's writers cut the last block short.
    size_t spare = pcm->encoding == PCM_IMA_ADPCM ? pcm->block_size - 1 : 0;
    stream->format.frames =
        (int64_t)((data.size + spare) / pcm->block_size) * (int64_t)pcm->block_frames;
    stream->reader = reader_of(data);
    return true;
}

bool pcm_seek(SoundStream *stream, int64_t frame) {
    const Pcm *pcm = stream->state;
    stream->reader.at = (size_t)frame / pcm->block_frames * pcm->block_size;
    stream->skip = frame % (int64_t)pcm->block_frames;
    return true;
}

// Plain samples

static inline void read_integers(const Pcm *pcm, const uint8_t *in, size_t size, float *out,
                                 size_t count) {
    uint32_t bias = pcm->encoding == PCM_UNSIGNED ? 1u << 31 : 0;
    bool big_endian = pcm->big_endian;
    for (size_t i = 0; i < count; i++, in += size) {
        uint32_t bits =
            (uint32_t)(big_endian ? number_at(in, size, true) : number_at(in, size, false));
        out[i] = (float)(int32_t)(bits << (32 - 8 * size) ^ bias) * 0x1p-31f;
    }
}

static float read_float(const Pcm *pcm, const uint8_t *in) {
    uint8_t swapped[8];
    for (size_t i = 0; pcm->big_endian && i < pcm->sample_size; i++)
        swapped[i] = in[pcm->sample_size - 1 - i];
    if (pcm->big_endian) in = swapped;
    float narrow;
    double wide;
    if (pcm->sample_size == sizeof narrow) return *(float *)memcpy(&narrow, in, sizeof narrow);
    memcpy(&wide, in, sizeof wide);
    return (float)CLAMP(wide, -2, 2);
}

// ITU-T G.711: a sign, a three-bit exponent and a four-bit mantissa.
static float expand(PcmEncoding law, unsigned byte) {
    byte ^= law == PCM_A_LAW ? 0xD5 : 0xFF;
    unsigned exponent = byte >> 4 & 7, mantissa = byte & 15;
    unsigned level = law == PCM_MU_LAW ? ((mantissa * 8 + 132) << exponent) - 132
                     : exponent        ? (mantissa * 16 + 264) << (exponent - 1)
                                       : mantissa * 16 + 8;
    return (float)level * (byte & 0x80 ? -0x1p-15f : 0x1p-15f);
}

static void read_plain(const Pcm *pcm, const uint8_t *in, float *out, size_t count) {
    size_t size = pcm->sample_size;
    if (pcm->encoding == PCM_FLOAT)
        for (size_t i = 0; i < count; i++) out[i] = read_float(pcm, in + i * size);
    else if (pcm->encoding == PCM_A_LAW || pcm->encoding == PCM_MU_LAW)
        for (size_t i = 0; i < count; i++) out[i] = expand(pcm->encoding, in[i]);
    else if (size == 1) // Each size gets a loop of its own.
        read_integers(pcm, in, 1, out, count);
    else if (size == 2)
        read_integers(pcm, in, 2, out, count);
    else if (size == 3)
        read_integers(pcm, in, 3, out, count);
    else
        read_integers(pcm, in, 4, out, count);
}

// ADPCM. Each function decodes one channel of a block, to every `channels`th sample of `out`.

static void read_ms(const Pcm *pcm, Bytes block, size_t channel, size_t channels, float *out) {
    static const int16_t adaptation[] = {230, 230, 230, 230, 307, 409, 512, 614,
                                         768, 614, 512, 409, 307, 230, 230, 230};
    const int16_t *predictor = pcm->predictors[block.data[channel]];
    const uint8_t *header = block.data + channels + 2 * channel;
    const uint8_t *codes = block.data + MS_HEADER_SIZE * channels;
    int step = (int16_t)number_at(header, 2, false);
    int last = (int16_t)number_at(header + 2 * channels, 2, false);
    int before = (int16_t)number_at(header + 4 * channels, 2, false);
    out[0] = (float)before * 0x1p-15f;
    out[channels] = (float)last * 0x1p-15f;
    for (size_t i = 2, at = channel; i < pcm->block_frames; i++, at += channels) {
        int code = codes[at / 2] >> (at % 2 ? 0 : 4) & 15;
        int guess = (int)(((int64_t)last * predictor[0] + (int64_t)before * predictor[1]) >> 8);
        before = last;
        last = CLAMP(guess + ((code ^ 8) - 8) * step, INT16_MIN, INT16_MAX);
        step = CLAMP(adaptation[code] * step >> 8, 16, 1 << 20);
        out[i * channels] = (float)last * 0x1p-15f;
    }
}

typedef struct {
    int sample, place;
} Ima;

static inline float ima_next(Ima *ima, int code) {
    static const int8_t moves[] = {-1, -1, -1, -1, 2, 4, 6, 8};
    static const int16_t steps[] = {
        7,     8,     9,     10,    11,    12,    13,    14,    16,    17,    19,   21,    23,
        25,    28,    31,    34,    37,    41,    45,    50,    55,    60,    66,   73,    80,
        88,    97,    107,   118,   130,   143,   157,   173,   190,   209,   230,  253,   279,
        307,   337,   371,   408,   449,   494,   544,   598,   658,   724,   796,  876,   963,
        1060,  1166,  1282,  1411,  1552,  1707,  1878,  2066,  2272,  2499,  2749, 3024,  3327,
        3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845,  8630,  9493, 10442, 11487,
        12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767};
    int place = CLAMP(ima->place, 0, (int)COUNT_OF(steps) - 1), step = steps[place];
    int change =
        step / 8 + (code & 1) * (step / 4) + (code >> 1 & 1) * (step / 2) + (code >> 2 & 1) * step;
    int sample = ima->sample + (code & 8 ? -change : change);
    *ima = (Ima){CLAMP(sample, INT16_MIN, INT16_MAX), place + moves[code & 7]};
    return (float)ima->sample * 0x1p-15f;
}

// The channels take turns, four bytes each. What a short block lacks is silence.
static void read_ima(const Pcm *pcm, Bytes block, size_t channel, size_t channels, float *out) {
    Reader header = reader_of(block);
    reader_seek(&header, IMA_HEADER_SIZE * channel);
    Ima ima = {(int16_t)reader_u16(&header)};
    ima.place = reader_u8(&header);
    out[0] = (float)ima.sample * 0x1p-15f;
    for (size_t i = 0; i + 1 < pcm->block_frames; i++) {
        size_t at = ((i / 8 + 1) * channels + channel) * 4 + i % 8 / 2;
        out[(i + 1) * channels] = at < block.size ? ima_next(&ima, block.data[at] >> i % 2 * 4) : 0;
    }
}

static void read_apple(Bytes block, size_t channel, size_t channels, float *out) {
    const uint8_t *in = block.data + APPLE_BLOCK_SIZE * channel;
    Ima ima = {(int16_t)(number_at(in, 2, true) & 0xFF80), in[1] & 0x7F};
    for (size_t i = 0; i < APPLE_BLOCK_FRAMES; i++)
        out[i * channels] = ima_next(&ima, in[2 + i / 2] >> i % 2 * 4);
}

bool pcm_decode(SoundStream *stream) {
    const Pcm *pcm = stream->state;
    size_t channels = (size_t)stream->format.file_channels, left = reader_left(&stream->reader);
    bool plain = pcm->encoding < PCM_MS_ADPCM;
    size_t blocks = MIN(left / pcm->block_size, plain ? RUN_FRAMES : 1);
    if (pcm->encoding == PCM_IMA_ADPCM && left) blocks = 1;
    float *out = blocks ? sound_stream_extend(stream, blocks * pcm->block_frames) : NULL;
    if (!out) return false;
    Bytes in = reader_take(&stream->reader, MIN(blocks * pcm->block_size, left));
    if (plain) read_plain(pcm, in.data, out, blocks * channels);
    for (size_t i = 0; i < channels; i++) {
        if (pcm->encoding == PCM_MS_ADPCM) read_ms(pcm, in, i, channels, out + i);
        if (pcm->encoding == PCM_IMA_ADPCM) read_ima(pcm, in, i, channels, out + i);
        if (pcm->encoding == PCM_APPLE_ADPCM) read_apple(in, i, channels, out + i);
    }
    return true;
}
