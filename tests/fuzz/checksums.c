#include "checksums.h"

#include "core/buffer.h"
#include "core/checksum.h"
#include "pak/ghost_layout.h"

#include <libdeflate.h>
#include <stdio.h>
#include <string.h>

static uint64_t u64_at(const uint8_t *at) {
    Reader reader = reader_of((Bytes){at, 8});
    return reader_u64(&reader);
}

static void put(uint8_t *at, uint64_t value, int size) {
    for (int i = 0; i < size; i++) at[i] = (uint8_t)(value >> 8 * i);
}

void mend_pak(uint8_t *data, size_t size) {
    if (size < GHOST_HEADER_SIZE + GHOST_CHECK_SIZE) return;
    uint64_t index_size = u64_at(data + GHOST_HEADER_SIZE - 8);
    if (index_size > size - GHOST_HEADER_SIZE - GHOST_CHECK_SIZE) return;
    size_t covered = GHOST_HEADER_SIZE + index_size;
    put(data + covered, checksum_add(0, data, covered), GHOST_CHECK_SIZE);
}

void mend_seven_zip(uint8_t *data, size_t size) {
    enum { START_CRC = 8, OFFSET = 12, SIZE = 20, HEADER_CRC = 28, START = 32 };
    if (size < START) return;
    uint64_t offset = u64_at(data + OFFSET), length = u64_at(data + SIZE);
    if (offset <= size - START && length <= size - START - offset)
        put(data + HEADER_CRC, libdeflate_crc32(0, data + START + offset, length), 4);
    put(data + START_CRC, libdeflate_crc32(0, data + OFFSET, START - OFFSET), 4);
}

void mend_tar(uint8_t *data, size_t size) {
    enum { BLOCK = 512, SUM = 148, SUM_SIZE = 8, MAGIC = 257 };
    for (size_t at = 0; at + BLOCK <= size; at += BLOCK) {
        uint8_t *block = data + at;
        if (memcmp(block + MAGIC, "ustar", 5) != 0) continue;
        memset(block + SUM, ' ', SUM_SIZE);
        unsigned sum = 0;
        for (int i = 0; i < BLOCK; i++) sum += block[i];
        snprintf((char *)block + SUM, SUM_SIZE, "%06o", sum);
    }
}

void mend_save(uint8_t *data, size_t size) {
    enum { SIZE = 12, SUM = 16, HEADER = 24 };
    if (size < HEADER) return;
    put(data + SIZE, size - HEADER, 4);
    put(data + SUM, checksum_add(checksum_add(0, data, SUM), data + HEADER, size - HEADER), 8);
}

void mend_bundle(uint8_t *data, size_t size) {
    enum { SUM = 8, TRAILER = 24 };
    if (size < TRAILER) return;
    uint8_t *trailer = data + size - TRAILER;
    uint64_t table_size = u64_at(trailer);
    if (table_size <= size - TRAILER)
        put(trailer + SUM, checksum_add(0, trailer - table_size, table_size), 8);
}
