#include "pak/seven_zip_streams.h"

#include <lzma.h>
#include <string.h>

enum { COPY = 0, LZMA2 = 0x21, LZMA = 0x030101, DEFLATE = 0x040108 };

// A coder without a filter is known only by name, except for the two that seven_unpack handles.
static const struct {
    uint64_t id;
    lzma_vli filter;
    const char *name;
} known_coders[] = {
    {LZMA, LZMA_FILTER_LZMA1, "LZMA"},
    {LZMA2, LZMA_FILTER_LZMA2, "LZMA2"},
    {0x03, LZMA_FILTER_DELTA, "Delta"},
    {0x03030103, LZMA_FILTER_X86, "BCJ"},
    {0x03030501, LZMA_FILTER_ARM, "ARM"},
    {0x0303011B, 0, "BCJ2"},
    {0x030401, 0, "PPMd"},
    {0x040109, 0, "Deflate64"},
    {0x040202, 0, "bzip2"},
    {0x06F10701, 0, "a password"},
};

static lzma_vli filter_of(uint64_t id, const char **name) {
    *name = "an unknown method";
    for (size_t i = 0; i < COUNT_OF(known_coders); i++) {
        if (known_coders[i].id != id) continue;
        *name = known_coders[i].name;
        return known_coders[i].filter;
    }
    return 0;
}

// The first byte's leading ones count the bytes that follow; its other bits are the highest.
uint64_t seven_number(Reader *reader) {
    uint8_t first = reader_u8(reader);
    uint64_t value = 0;
    for (int i = 0; i < 8; i++) {
        uint8_t mask = (uint8_t)(0x80 >> i);
        if (!(first & mask)) return value | (uint64_t)(first & (mask - 1)) << (8 * i);
        value |= (uint64_t)reader_u8(reader) << (8 * i);
    }
    return value;
}

bool seven_bit(Bytes bits, size_t index) {
    return index / 8 < bits.size && (bits.data[index / 8] & (0x80 >> index % 8));
}

bool seven_corrupt(Error *err) { return error_set(err, "the 7z's header is corrupt"); }

// Steps past the mark if it comes next.
static bool accept(Reader *reader, SevenMark mark) {
    bool next = reader_left(reader) > 0 && reader->bytes.data[reader->at] == mark;
    if (next) reader->at++;
    return next;
}

// A list of CRCs, of which some may be left out.
typedef struct {
    bool all;
    Bytes given;
    size_t next;
} Crcs;

static Crcs open_crcs(Reader *reader, size_t count) {
    Crcs crcs = {0};
    if (!accept(reader, SEVEN_CRCS)) return crcs;
    crcs.all = reader_u8(reader);
    if (!crcs.all) crcs.given = reader_take(reader, (count + 7) / 8);
    return crcs;
}

static int64_t next_crc(Reader *reader, Crcs *crcs) {
    return crcs->all || seven_bit(crcs->given, crcs->next++) ? (int64_t)reader_u32(reader) : -1;
}

static bool read_coder(Reader *reader, SevenCoder *coder, Error *err) {
    uint8_t flags = reader_u8(reader);
    *coder = (SevenCoder){0};
    for (int i = 0; i < (flags & 15); i++) coder->id = coder->id << 8 | reader_u8(reader);
    const char *name;
    bool supported = filter_of(coder->id, &name) || coder->id == COPY || coder->id == DEFLATE;
    if (!supported || (flags & 0x10))
        return error_set(err, "it is packed with %s, which is not supported; use LZMA2", name);
    Bytes properties = reader_take(reader, flags & 0x20 ? seven_number(reader) : 0);
    if (properties.size > sizeof coder->properties) return seven_corrupt(err);
    memcpy(coder->properties, properties.data, properties.size);
    coder->property_count = properties.size;
    return true;
}

static bool read_folder(Reader *reader, SevenFolder *folder, Error *err) {
    uint64_t count = seven_number(reader);
    if (count == 0 || count > SEVEN_ZIP_MAX_CODERS) return seven_corrupt(err);
    SevenCoder coders[SEVEN_ZIP_MAX_CODERS];
    for (size_t i = 0; i < count; i++)
        if (!read_coder(reader, &coders[i], err)) return false;
    size_t fed_by[SEVEN_ZIP_MAX_CODERS] = {0};
    bool feeds[SEVEN_ZIP_MAX_CODERS] = {0};
    for (size_t i = 1; i < count; i++) {
        uint64_t consumer = seven_number(reader), producer = seven_number(reader);
        if (consumer >= count || producer >= count) return seven_corrupt(err);
        fed_by[consumer] = producer;
        feeds[producer] = true;
    }
    while (feeds[folder->final_coder]) folder->final_coder++;
    folder->coder_count = count;
    for (size_t i = 0, at = folder->final_coder; i < count; i++, at = fed_by[at])
        folder->coders[i] = coders[at];
    return true;
}

// Each folder has one stored stream, as coders with several inputs are refused.
static bool read_folders(Reader *reader, uint64_t offset, Reader stored_sizes, SevenStreams *out,
                         Error *err) {
    if (!accept(reader, SEVEN_FOLDERS)) return seven_corrupt(err);
    uint64_t count = seven_number(reader);
    if (count > MIN(reader_left(reader), ARCHIVE_MAX_ENTRIES) || reader_u8(reader) != 0)
        return seven_corrupt(err);
    for (size_t i = 0; i < count; i++) {
        SevenFolder folder = {.offset = offset, .file_count = 1};
        folder.stored_size = seven_number(&stored_sizes);
        offset += folder.stored_size;
        if (!read_folder(reader, &folder, err)) return false;
        if (!ARRAY_PUSH(&out->folders, folder)) return error_out_of_memory(err);
    }
    if (stored_sizes.failed || !accept(reader, SEVEN_UNPACK_SIZES)) return seven_corrupt(err);
    ARRAY_EACH (SevenFolder, folder, &out->folders) {
        for (size_t i = 0; i < folder->coder_count; i++) {
            uint64_t size = seven_number(reader);
            if (i == folder->final_coder) folder->size = size;
        }
        if (MAX(folder->size, folder->stored_size) > ARCHIVE_MAX_FILE_SIZE)
            return error_set(err, "it has a solid block over the limit of %d MiB",
                             (int)(ARCHIVE_MAX_FILE_SIZE >> 20));
    }
    Crcs crcs = open_crcs(reader, count);
    ARRAY_EACH (SevenFolder, folder, &out->folders) folder->crc = next_crc(reader, &crcs);
    return accept(reader, SEVEN_END) || seven_corrupt(err);
}

static bool split_folder(Reader *reader, bool has_sizes, uint32_t index, SevenStreams *out,
                         Error *err) {
    const SevenFolder *folder = &out->folders.items[index];
    if (folder->file_count > ARCHIVE_MAX_ENTRIES - out->streams.count)
        return error_set(err, "it has more entries than the limit of %d", ARCHIVE_MAX_ENTRIES);
    if (folder->file_count > 1 && !has_sizes) return seven_corrupt(err);
    for (uint64_t i = 0, used = 0; i < folder->file_count; i++) {
        uint64_t size = i + 1 < folder->file_count ? seven_number(reader) : folder->size - used;
        if (size > folder->size - used || reader->failed) return seven_corrupt(err);
        SevenStream stream = {index, used, size, folder->file_count == 1 ? folder->crc : -1};
        if (!ARRAY_PUSH(&out->streams, stream)) return error_out_of_memory(err);
        used += size;
    }
    return true;
}

static bool read_substreams(Reader *reader, SevenStreams *out, Error *err) {
    bool described = accept(reader, SEVEN_SUBSTREAMS);
    if (described && accept(reader, SEVEN_STREAM_COUNTS))
        ARRAY_EACH (SevenFolder, folder, &out->folders) folder->file_count = seven_number(reader);
    bool has_sizes = described && accept(reader, SEVEN_SIZES);
    for (uint32_t i = 0; i < out->folders.count; i++)
        if (!split_folder(reader, has_sizes, i, out, err)) return false;
    if (!described) return true;
    size_t lacking = 0;
    ARRAY_EACH (SevenStream, stream, &out->streams) lacking += stream->crc < 0;
    Crcs crcs = open_crcs(reader, lacking);
    ARRAY_EACH (SevenStream, stream, &out->streams)
        if (stream->crc < 0) stream->crc = next_crc(reader, &crcs);
    return accept(reader, SEVEN_END) || seven_corrupt(err);
}

bool seven_streams_read(Reader *reader, SevenStreams *out, Error *err) {
    if (accept(reader, SEVEN_END)) return true;
    if (!accept(reader, SEVEN_PACK_INFO)) return seven_corrupt(err);
    uint64_t offset = SEVEN_ZIP_START_SIZE + seven_number(reader);
    uint64_t count = seven_number(reader);
    if (count > reader_left(reader) || !accept(reader, SEVEN_SIZES)) return seven_corrupt(err);
    Reader stored_sizes = *reader;
    for (size_t i = 0; i < count; i++) seven_number(reader);
    Crcs crcs = open_crcs(reader, count);
    for (size_t i = 0; i < count; i++) next_crc(reader, &crcs);
    if (!accept(reader, SEVEN_END) || !accept(reader, SEVEN_UNPACK_INFO)) return seven_corrupt(err);
    return read_folders(reader, offset, stored_sizes, out, err) &&
           read_substreams(reader, out, err) && (accept(reader, SEVEN_END) || seven_corrupt(err));
}

void seven_streams_free(SevenStreams *streams) {
    ARRAY_FREE(&streams->folders);
    ARRAY_FREE(&streams->streams);
}

static bool make_filter(const SevenCoder *coder, uint64_t size, lzma_filter *filter) {
    const char *name;
    filter->id = filter_of(coder->id, &name);
    if (lzma_properties_decode(filter, NULL, coder->properties, coder->property_count) != LZMA_OK)
        return false;
    if (coder->id != LZMA && coder->id != LZMA2) return true;
    lzma_options_lzma *options = filter->options;
    options->dict_size = (uint32_t)MIN(options->dict_size, MAX(size, LZMA_DICT_SIZE_MIN));
#ifdef LZMA_FILTER_LZMA1EXT
    // 7z's LZMA has no end marker, and a filter after it must be told where the data ends.
    if (coder->id == LZMA) {
        filter->id = LZMA_FILTER_LZMA1EXT;
        options->ext_flags = LZMA_LZMA1EXT_ALLOW_EOPM;
        lzma_set_ext_size(*options, size);
    }
#endif
    return true;
}

static bool unpack_lzma(const SevenFolder *folder, Bytes stored, uint8_t *out, Error *err) {
    lzma_filter filters[SEVEN_ZIP_MAX_CODERS + 1] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < folder->coder_count; i++)
        ok = make_filter(&folder->coders[i], folder->size, &filters[i]);
    filters[folder->coder_count].id = LZMA_VLI_UNKNOWN;
    lzma_stream stream = LZMA_STREAM_INIT;
    lzma_ret result = ok ? lzma_raw_decoder(&stream, filters) : LZMA_OPTIONS_ERROR;
    stream.next_in = stored.data;
    stream.avail_in = stored.size;
    stream.next_out = out;
    stream.avail_out = folder->size;
    while (result == LZMA_OK && stream.avail_out > 0) result = lzma_code(&stream, LZMA_FINISH);
    ok = stream.avail_out == 0;
    lzma_end(&stream);
    for (size_t i = 0; i < folder->coder_count; i++) free(filters[i].options);
    if (result == LZMA_MEM_ERROR) return error_out_of_memory(err);
    if (result == LZMA_OPTIONS_ERROR) return error_set(err, "its method's options are unsupported");
    return ok || error_set(err, "its compressed data is corrupt");
}

bool seven_unpack(const Archive *archive, const SevenFolder *folder, uint8_t *out, Error *err) {
    bool alone = folder->coder_count == 1;
    if (alone && folder->coders[0].id == COPY)
        return archive_fetch(archive, folder->offset, out, folder->size, err);
    Codecs *codecs = archive_borrow_codecs(archive, err);
    if (!codecs) return false;
    bool ok =
        archive_fetch_into(archive, folder->offset, folder->stored_size, &codecs->stored, err);
    Bytes stored = buffer_bytes(&codecs->stored);
    ok = ok && (alone && folder->coders[0].id == DEFLATE
                    ? codecs_inflate(codecs, stored, out, folder->size, err)
                    : unpack_lzma(folder, stored, out, err));
    archive_return_codecs(archive, codecs);
    return ok;
}
