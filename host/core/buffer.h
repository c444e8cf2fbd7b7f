// Building and parsing bytes. Numbers are little-endian. Failure is sticky in both directions, so
// a run of calls needs one check at its end.
#pragma once

#include "core/base.h"

#include <stdarg.h>

// Owned bytes. A zeroed one is empty. `data`, once not NULL, has a NUL after its last byte.
typedef struct {
    uint8_t *data;
    size_t size, capacity;
    bool failed; // Memory ran out, and something is missing.
} Buffer;

void buffer_free(Buffer *buffer);
void buffer_clear(Buffer *buffer); // Keeps the memory.
void buffer_truncate(Buffer *buffer, size_t size);
// Adds `size` bytes for the caller to fill. NULL if memory ran out.
uint8_t *buffer_extend(Buffer *buffer, size_t size);
void buffer_append(Buffer *buffer, const void *data, size_t size);
void buffer_append_text(Buffer *buffer, const char *text);
void buffer_assign(Buffer *buffer, Bytes bytes); // Clears it first. `bytes` lie elsewhere.
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(Buffer *buffer, const char *format, va_list args) PRINTF_LIKE(2, 0);
void buffer_u8(Buffer *buffer, uint8_t value);
void buffer_u16(Buffer *buffer, uint16_t value);
void buffer_u32(Buffer *buffer, uint32_t value);
void buffer_u64(Buffer *buffer, uint64_t value);
void buffer_f32(Buffer *buffer, float value);
void buffer_f64(Buffer *buffer, double value);
void buffer_varint(Buffer *buffer, uint64_t value); // LEB128.
void buffer_sized(Buffer *buffer, Bytes bytes);     // A varint length, then the bytes.

bool bytes_same(Bytes a, Bytes b);
static inline Bytes buffer_bytes(const Buffer *buffer) {
    return (Bytes){buffer->data, buffer->size};
}
static inline const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? (const char *)buffer->data : "";
}

// Reads past the end give zeros and set `failed`.
typedef struct {
    Bytes bytes;
    size_t at;
    bool failed;
} Reader;

static inline Reader reader_of(Bytes bytes) { return (Reader){.bytes = bytes}; }
static inline size_t reader_left(const Reader *reader) { return reader->bytes.size - reader->at; }
void reader_seek(Reader *reader, uint64_t at);
Bytes reader_take(Reader *reader, uint64_t size);
uint8_t reader_u8(Reader *reader);
uint16_t reader_u16(Reader *reader);
uint32_t reader_u32(Reader *reader);
uint64_t reader_u64(Reader *reader);
float reader_f32(Reader *reader);
double reader_f64(Reader *reader);
uint64_t reader_varint(Reader *reader);
Bytes reader_sized(Reader *reader);
