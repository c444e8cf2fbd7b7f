// The compressed streams of a 7z archive: their description in a header, and unpacking them with
// liblzma. Private to pak/.
#pragma once

#include "pak/format.h"

enum { SEVEN_ZIP_START_SIZE = 32, SEVEN_ZIP_MAX_CODERS = 4 };

// What marks each part of a header.
typedef enum {
    SEVEN_END = 0,
    SEVEN_HEADER = 1,
    SEVEN_MAIN_STREAMS = 4,
    SEVEN_FILES = 5,
    SEVEN_PACK_INFO = 6,
    SEVEN_UNPACK_INFO = 7,
    SEVEN_SUBSTREAMS = 8,
    SEVEN_SIZES = 9,
    SEVEN_CRCS = 10,
    SEVEN_FOLDERS = 11,
    SEVEN_UNPACK_SIZES = 12,
    SEVEN_STREAM_COUNTS = 13,
    SEVEN_EMPTY_STREAMS = 14,
    SEVEN_EMPTY_FILES = 15,
    SEVEN_NAMES = 17,
    SEVEN_ATTRIBUTES = 21,
    SEVEN_ENCODED_HEADER = 23,
} SevenMark;

typedef struct {
    uint64_t id;
    uint8_t properties[8];
    size_t property_count;
} SevenCoder;

// 7z's word for a block.
typedef struct {
    SevenCoder coders[SEVEN_ZIP_MAX_CODERS]; // The one that reads the stored bytes is last.
    size_t coder_count, final_coder;         // The latter counts in the header's order.
    uint64_t offset, stored_size, size, file_count;
    int64_t crc; // -1 if it has none.
} SevenFolder;

// The data of one file.
typedef struct {
    uint32_t folder;
    uint64_t offset, size;
    int64_t crc;
} SevenStream;

typedef struct {
    ARRAY(SevenFolder) folders;
    ARRAY(SevenStream) streams;
} SevenStreams;

uint64_t seven_number(Reader *reader);
bool seven_bit(Bytes bits, size_t index); // False past the end.
bool seven_corrupt(Error *err);

// Reads up to and including the mark that ends the description. Free `out` either way.
bool seven_streams_read(Reader *reader, SevenStreams *out, Error *err);
void seven_streams_free(SevenStreams *streams);
// Fills `out` with the folder's `size` bytes.
bool seven_unpack(const Archive *archive, const SevenFolder *folder, uint8_t *out, Error *err);
