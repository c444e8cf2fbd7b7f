#include "core/buffer.h"

#include "core/region.h"

#include <stdio.h>
#include <string.h>

void buffer_free(Buffer *buffer) {
    region_free(buffer->data);
    *buffer = (Buffer){0};
}

void buffer_clear(Buffer *buffer) {
    buffer_truncate(buffer, 0);
    buffer->failed = false;
}

void buffer_truncate(Buffer *buffer, size_t size) {
    if (size >= buffer->size) return;
    buffer->size = size;
    buffer->data[size] = 0;
}

uint8_t *buffer_extend(Buffer *buffer, size_t size) {
    if (size > SIZE_MAX / 4 - buffer->size) buffer->failed = true;
    if (buffer->failed) return NULL;
    size_t needed = buffer->size + size + 1;
    if (needed > buffer->capacity) {
        size_t capacity = MAX(MAX(needed, buffer->capacity * 2), 64);
        uint8_t *data = region_resize(region_of(buffer), buffer->data, capacity);
        if (!data) {
            buffer->failed = true;
            return NULL;
        }
        buffer->data = data;
        buffer->capacity = capacity;
    }
    uint8_t *added = buffer->data + buffer->size;
    buffer->size += size;
    buffer->data[buffer->size] = 0;
    return added;
}

void buffer_append(Buffer *buffer, const void *data, size_t size) {
    uint8_t *added = buffer_extend(buffer, size);
    if (added && size > 0) memcpy(added, data, size);
}

void buffer_append_text(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_assign(Buffer *buffer, Bytes bytes) {
    buffer_clear(buffer);
    buffer_append(buffer, bytes.data, bytes.size);
}

bool bytes_same(Bytes a, Bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list args) {
    va_list measuring;
    va_copy(measuring, args);
    int length = vsnprintf(NULL, 0, format, measuring);
    va_end(measuring);
    if (length < 0) buffer->failed = true;
    uint8_t *added = buffer_extend(buffer, (size_t)MAX(length, 0));
    if (added) vsnprintf((char *)added, (size_t)length + 1, format, args);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list args;
    va_start(args, format);
    buffer_vprintf(buffer, format, args);
    va_end(args);
}

static void put(Buffer *buffer, uint64_t value, size_t size) {
    uint8_t *added = buffer_extend(buffer, size);
    for (size_t i = 0; added && i < size; i++) added[i] = (uint8_t)(value >> (8 * i));
}

void buffer_u8(Buffer *buffer, uint8_t value) { put(buffer, value, 1); }
void buffer_u16(Buffer *buffer, uint16_t value) { put(buffer, value, 2); }
void buffer_u32(Buffer *buffer, uint32_t value) { put(buffer, value, 4); }
void buffer_u64(Buffer *buffer, uint64_t value) { put(buffer, value, 8); }

void buffer_f32(Buffer *buffer, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    buffer_u32(buffer, bits);
}

void buffer_f64(Buffer *buffer, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    buffer_u64(buffer, bits);
}

void buffer_varint(Buffer *buffer, uint64_t value) {
    for (; value >= 0x80; value >>= 7) buffer_u8(buffer, (uint8_t)(value | 0x80));
    buffer_u8(buffer, (uint8_t)value);
}

void buffer_sized(Buffer *buffer, Bytes bytes) {
    buffer_varint(buffer, bytes.size);
    buffer_append(buffer, bytes.data, bytes.size);
}

void reader_seek(Reader *reader, uint64_t at) {
    if (at > reader->bytes.size) reader->failed = true;
    reader->at = reader->failed ? reader->bytes.size : (size_t)at;
}

Bytes reader_take(Reader *reader, uint64_t size) {
    if (size > reader_left(reader)) reader->failed = true;
    if (reader->failed) reader->at = reader->bytes.size;
    if (reader->failed || size == 0) return (Bytes){(const uint8_t *)"", 0};
    Bytes taken = {reader->bytes.data + reader->at, (size_t)size};
    reader->at += taken.size;
    return taken;
}

static uint64_t get(Reader *reader, size_t size) {
    Bytes bytes = reader_take(reader, size);
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size; i++) value |= (uint64_t)bytes.data[i] << (8 * i);
    return value;
}

uint8_t reader_u8(Reader *reader) { return (uint8_t)get(reader, 1); }
uint16_t reader_u16(Reader *reader) { return (uint16_t)get(reader, 2); }
uint32_t reader_u32(Reader *reader) { return (uint32_t)get(reader, 4); }
uint64_t reader_u64(Reader *reader) { return get(reader, 8); }

float reader_f32(Reader *reader) {
    uint32_t bits = reader_u32(reader);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double reader_f64(Reader *reader) {
    uint64_t bits = reader_u64(reader);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

uint64_t reader_varint(Reader *reader) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint8_t byte = reader_u8(reader);
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) return reader->failed ? 0 : value;
    }
    reader->failed = true;
    return 0;
}

Bytes reader_sized(Reader *reader) { return reader_take(reader, reader_varint(reader)); }
