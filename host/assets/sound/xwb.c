// XACT 3 wave banks. A header locates five segments: the bank's description, a record for each
// wave, seek tables, names and the waves' data. Each wave is given a WAV header and decoded as one.
#include "assets/sound/decode.h"
#include "core/text.h"

#define FIRST_VERSION 42 // Of the tool. Earlier headers are laid out otherwise.
#define FULL_RECORD_SIZE 24
#define COMPACT_RECORD_SIZE 4
#define COMPACT_OFFSET_BITS 21
#define BANK_NAME_SIZE 64
#define FLAG_COMPACT 0x20000u

enum { DESCRIPTION, RECORDS, SEEK_TABLES, NAMES, DATA, SEGMENTS };
enum { CODEC_PCM, CODEC_XMA, CODEC_ADPCM, CODEC_WMA };

typedef struct {
    Bytes segments[SEGMENTS];
    uint32_t flags, count, record_size, name_size, alignment, compact_format;
} Bank;

typedef struct {
    uint32_t format; // From the lowest bit: codec 2, channels 3, rate 18, block size 8, 16-bit 1.
    uint64_t offset, size;
    uint32_t loop_start, loop_length; // Frames.
} Record;

static bool read_header(Bytes file, Bank *bank, Error *err) {
    Reader reader = reader_of(file);
    Bytes magic = reader_take(&reader, 4);
    if (text_equals(magic, "DNBW"))
        return error_set(err, "big-endian (Xbox 360) wave banks are not supported");
    if (!text_equals(magic, "WBND")) return error_set(err, "not an XACT wave bank");
    uint32_t version = reader_u32(&reader);
    reader_u32(&reader);
    if (!reader.failed && version < FIRST_VERSION)
        return error_set(err, "wave bank version %u is not supported; %d is the earliest", version,
                         FIRST_VERSION);
    for (int i = 0; i < SEGMENTS; i++) {
        Reader segment = reader_of(file);
        reader_seek(&segment, reader_u32(&reader));
        bank->segments[i] = reader_take(&segment, reader_u32(&reader));
        if (reader.failed || segment.failed) return error_set(err, "the wave bank is cut short");
    }
    reader = reader_of(bank->segments[DESCRIPTION]);
    bank->flags = reader_u32(&reader);
    bank->count = reader_u32(&reader);
    reader_take(&reader, BANK_NAME_SIZE);
    bank->record_size = reader_u32(&reader);
    bank->name_size = reader_u32(&reader);
    bank->alignment = reader_u32(&reader);
    bank->compact_format = reader_u32(&reader);
    uint32_t needed = bank->flags & FLAG_COMPACT ? COMPACT_RECORD_SIZE : FULL_RECORD_SIZE;
    if (reader.failed || bank->record_size < needed ||
        (uint64_t)bank->count * bank->record_size > bank->segments[RECORDS].size)
        return error_set(err, "the wave bank's header is damaged");
    if (bank->count > SOUND_BANK_MAX_SOUNDS)
        return error_set(err, "a bank has at most %d sounds", SOUND_BANK_MAX_SOUNDS);
    return true;
}

static Reader record_at(const Bank *bank, uint32_t index) {
    return (Reader){.bytes = bank->segments[RECORDS], .at = (size_t)index * bank->record_size};
}

// A compact record holds an offset, and how far short of the next wave this one ends.
static Record read_compact_record(const Bank *bank, uint32_t index) {
    const uint32_t mask = (1u << COMPACT_OFFSET_BITS) - 1;
    Reader reader = record_at(bank, index), next = record_at(bank, index + 1);
    uint32_t packed = reader_u32(&reader);
    uint64_t offset = (uint64_t)(packed & mask) * bank->alignment;
    uint64_t end = index + 1 < bank->count ? (uint64_t)(reader_u32(&next) & mask) * bank->alignment
                                           : bank->segments[DATA].size;
    return (Record){bank->compact_format, offset, end - offset - (packed >> COMPACT_OFFSET_BITS)};
}

static Record read_record(const Bank *bank, uint32_t index) {
    if (bank->flags & FLAG_COMPACT) return read_compact_record(bank, index);
    Reader reader = record_at(bank, index);
    Record record = {0};
    reader_u32(&reader); // Flags, and a duration that the size implies.
    record.format = reader_u32(&reader);
    record.offset = reader_u32(&reader);
    record.size = reader_u32(&reader);
    record.loop_start = reader_u32(&reader);
    record.loop_length = reader_u32(&reader);
    return record;
}

static void write_wav(Buffer *wav, uint32_t format, Bytes data) {
    bool adpcm = (format & 3) == CODEC_ADPCM;
    uint32_t channels = format >> 2 & 7, rate = format >> 5 & 0x3FFFF;
    uint32_t bits = adpcm ? 4 : format >> 31 ? 16 : 8;
    uint32_t channel_block = adpcm ? (format >> 23 & 0xFF) + 22 : bits / 8;
    uint32_t block_frames = adpcm ? channel_block * 2 - 12 : 1;
    buffer_append_text(wav, "RIFF");
    buffer_u32(wav, 36 + (uint32_t)data.size);
    buffer_append_text(wav, "WAVEfmt ");
    buffer_u32(wav, 16);
    buffer_u16(wav, adpcm ? 2 : 1);
    buffer_u16(wav, (uint16_t)channels);
    buffer_u32(wav, rate);
    buffer_u32(wav, rate * channel_block * channels / block_frames);
    buffer_u16(wav, (uint16_t)(channel_block * channels));
    buffer_u16(wav, (uint16_t)bits);
    buffer_append_text(wav, "data");
    buffer_u32(wav, (uint32_t)data.size);
    buffer_append(wav, data.data, data.size);
}

static const char *read_name(AssetLoad *load, const Bank *bank, uint32_t index) {
    Reader reader = reader_of(bank->segments[NAMES]);
    reader_seek(&reader, (uint64_t)index * bank->name_size);
    Bytes name = reader_take(&reader, bank->name_size);
    return name.size ? arena_copy(load->arena, name.data, name.size) : "";
}

static bool read_wave(AssetLoad *load, const Bank *bank, uint32_t index, Wave *out, Error *err) {
    Record record = read_record(bank, index);
    uint32_t codec = record.format & 3;
    if (codec == CODEC_XMA || codec == CODEC_WMA)
        return error_set(err, "%s compression is not supported; build the bank as PCM or ADPCM",
                         codec == CODEC_XMA ? "XMA" : "xWMA");
    Reader reader = reader_of(bank->segments[DATA]);
    reader_seek(&reader, record.offset);
    Bytes data = reader_take(&reader, record.size);
    if (reader.failed) return error_set(err, "its data lies outside the file");
    Buffer wav = {0};
    write_wav(&wav, record.format, data);
    out->name = read_name(load, bank, index);
    bool ok = wav.failed || !out->name ? error_out_of_memory(err)
                                       : sound_decode(load, buffer_bytes(&wav), &out->sound, err);
    buffer_free(&wav);
    sound_format_set_loop(&out->sound.format, record.loop_start,
                          (int64_t)record.loop_start + record.loop_length);
    return ok;
}

bool xwb_decode(AssetLoad *load, Bytes file, Wave **waves, size_t *count, Error *err) {
    Bank bank = {0};
    if (!read_header(file, &bank, err)) return false;
    *count = bank.count;
    *waves = asset_alloc(load, bank.count + 1, sizeof **waves, err);
    if (!*waves) return false;
    for (uint32_t i = 0; i < bank.count; i++)
        if (!read_wave(load, &bank, i, &(*waves)[i], err))
            return error_prefix(err, "wave %u", i + 1);
    return true;
}
