#include "foreign_seeds.h"

#include <string.h>

enum { FILES = 2, SIZE = 8, SECTOR = 2048 };
static const char *const names[FILES] = {"main.lua", "data.txt"};
static const char contents[] = "return{}some txt"; // SIZE bytes for each file.

static void pad_to(Buffer *out, size_t size) {
    while (out->size < size) buffer_append(out, "", 1);
}

static void put_field(Buffer *out, const char *text, size_t width) {
    size_t end = out->size + width;
    buffer_append_text(out, text);
    pad_to(out, end);
}

static void put_pair(Buffer *out, size_t first, size_t second) {
    buffer_u32(out, (uint32_t)first);
    buffer_u32(out, (uint32_t)second);
}

// The files come first, and a directory follows them.
static void put_header(Buffer *out, const char *magic, size_t first, size_t second) {
    put_field(out, magic, 4);
    put_pair(out, first, second);
    buffer_append_text(out, contents);
}

static void write_quake(Buffer *out) {
    put_header(out, "PACK", 12 + FILES * SIZE, (size_t)FILES * 64);
    for (size_t i = 0; i < FILES; i++) {
        put_field(out, names[i], 56);
        put_pair(out, 12 + i * SIZE, SIZE);
    }
}

static void write_wad(Buffer *out) {
    put_header(out, "PWAD", FILES, 12 + FILES * SIZE);
    for (size_t i = 0; i < FILES; i++) {
        put_pair(out, 12 + i * SIZE, SIZE);
        put_field(out, names[i], 8);
    }
}

static void write_slb(Buffer *out) {
    put_header(out, "", FILES, 12 + FILES * SIZE);
    for (size_t i = 0; i < FILES; i++) {
        put_field(out, "\\", 1);
        put_field(out, names[i], 63);
        put_pair(out, 12 + i * SIZE, SIZE);
    }
}

static void write_listed(Buffer *out, const char *magic, size_t name_width) {
    buffer_append_text(out, magic);
    buffer_u32(out, FILES);
    for (size_t i = 0; i < FILES; i++) {
        put_field(out, names[i], name_width);
        buffer_u32(out, SIZE);
    }
    buffer_append_text(out, contents);
}

static void write_grp(Buffer *out) { write_listed(out, "KenSilverman", 12); }
static void write_mvl(Buffer *out) { write_listed(out, "DMVL", 13); }

static void write_hog(Buffer *out) {
    buffer_append_text(out, "DHF");
    for (size_t i = 0; i < FILES; i++) {
        put_field(out, names[i], 13);
        buffer_u32(out, SIZE);
        buffer_append(out, contents + i * SIZE, SIZE);
    }
}

static void write_vdf(Buffer *out) {
    enum { HEADER = 296 };
    put_field(out, "A comment", 256);
    buffer_append_text(out, "PSVDSC_V2.00\r\n\r\n");
    put_pair(out, FILES, FILES);
    put_pair(out, 0, (size_t)FILES * SIZE);
    put_pair(out, HEADER + FILES * SIZE, 0x50);
    buffer_append_text(out, contents);
    for (size_t i = 0; i < FILES; i++) {
        buffer_printf(out, "%-64s", names[i]);
        put_pair(out, HEADER + i * SIZE, SIZE);
        put_pair(out, 0, 0);
    }
}

// It leaves out the big-endian copy of each number. The name "" stands for ".", and "\1" for "..".
static void put_iso_record(Buffer *out, const char *name, size_t sector, size_t size) {
    size_t start = out->size, length = MAX(strlen(name), 1);
    buffer_append(out, (uint8_t[]){(uint8_t)(33 + length), 0}, 2);
    put_pair(out, sector, 0);
    put_pair(out, size, 0);
    pad_to(out, start + 32);
    buffer_append(out, &(uint8_t){(uint8_t)length}, 1);
    put_field(out, name, length);
}

static void write_iso(Buffer *out) {
    pad_to(out, (size_t)16 * SECTOR);
    put_field(out, "\1CD001\1", 156);
    put_iso_record(out, "", 18, SECTOR);
    pad_to(out, (size_t)17 * SECTOR);
    put_field(out, "\377CD001\1", SECTOR);
    put_iso_record(out, "", 18, SECTOR);
    put_iso_record(out, "\1", 18, SECTOR);
    for (size_t i = 0; i < FILES; i++) put_iso_record(out, names[i], 19 + i, SIZE);
    for (size_t i = 0; i < FILES; i++) {
        pad_to(out, (19 + i) * SECTOR);
        buffer_append(out, contents + i * SIZE, SIZE);
    }
}

bool foreign_seed(size_t index, Buffer *out) {
    static void (*const writers[])(Buffer *) = {write_quake, write_wad, write_grp, write_hog,
                                                write_mvl,   write_slb, write_vdf, write_iso};
    if (index < COUNT_OF(writers)) writers[index](out);
    return index < COUNT_OF(writers);
}
