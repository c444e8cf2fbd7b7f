// Loop points in Vorbis comments and ID3 tags, which no standard covers.
#include "assets/sound/codec.h"
#include "core/text.h"

#include <ctype.h>
#include <math.h>

#define ID3_HEADER_SIZE 10
#define ID3_HAS_EXTENSION 0x40
#define ID3_HAS_FOOTER 0x10
#define MAX_TAG_SIZE 64

// A whole number is frames. With a point or colons it is a time: 1.5, 0:01.5 or 0:00:01.5.
static int64_t parse_point(char *text, int rate) {
    bool is_time = strpbrk(text, ".:");
    double value = 0, part = 0;
    for (int parts = 1; text; parts++) {
        char *colon = strchr(text, ':');
        if (colon) *colon = 0;
        if (parts > 3 || !text_to_number(text_bytes(text), &part) || part < 0) return 0;
        value = value * 60 + part;
        text = colon ? colon + 1 : NULL;
    }
    if (is_time) value *= rate;
    return value <= UINT32_MAX ? llround(value) : 0;
}

void loop_tags_read(SoundStream *stream, Bytes tag) {
    char text[MAX_TAG_SIZE + 1] = "", *value = NULL;
    size_t length = 0;
    if (tag.size > MAX_TAG_SIZE) return;
    for (size_t i = 0; i < tag.size; i++) {
        int letter = tag.data[i];
        if (letter == '=' && !value)
            value = text + ++length;
        else if (letter > ' ' && (value || (letter != '_' && letter != '-')))
            text[length++] = (char)toupper(letter);
    }
    static const char *const names[] = {"LOOPSTART", "LOOPBEGIN", "LOOPEND", "LOOPLENGTH", NULL};
    LoopTags *loop = &stream->loop;
    int64_t *const points[] = {&loop->start, &loop->start, &loop->end, &loop->length};
    int which = value ? text_index(names, text) : -1;
    if (which >= 0 && *points[which] == 0) *points[which] = parse_point(value, stream->format.rate);
}

// Big-endian, with `bits` of each of the four bytes in use.
static size_t read_size(Reader *reader, int bits) {
    size_t size = 0;
    for (int i = 0; i < 4; i++) size = size << bits | (reader_u8(reader) & ((1u << bits) - 1));
    return size;
}

size_t id3_size(Bytes file) {
    if (file.size < ID3_HEADER_SIZE || !sound_has_mark(file, 0, "ID3")) return 0;
    size_t size = read_size(&(Reader){file, 6}, 7) + ID3_HEADER_SIZE;
    return MIN(size + (file.data[5] & ID3_HAS_FOOTER ? ID3_HEADER_SIZE : 0), file.size);
}

// An encoding, a name, a NUL and a value. A loop tag is ASCII, so in UTF-16 one byte of each pair
// is zero.
static void read_user_text(SoundStream *stream, Bytes frame) {
    uint8_t tag[MAX_TAG_SIZE];
    size_t length = 0;
    bool named = false;
    Reader reader = reader_of(frame);
    int encoding = reader_u8(&reader);
    while (!reader.failed && length < sizeof tag) {
        unsigned unit = encoding == 1 || encoding == 2 ? reader_u16(&reader) : reader_u8(&reader);
        if (unit == 0xFEFF || unit == 0xFFFE) continue;
        if (unit == 0 && named) break;
        named |= unit == 0;
        tag[length++] = unit ? (uint8_t)(unit | unit >> 8) : '=';
    }
    loop_tags_read(stream, (Bytes){tag, length});
}

void loop_tags_read_id3(SoundStream *stream, Bytes id3) {
    id3.size = id3_size(id3);
    if (id3.size == 0 || id3.data[3] < 3) return;
    bool newer = id3.data[3] > 3;
    Reader reader = {id3, ID3_HEADER_SIZE};
    if (id3.data[5] & ID3_HAS_EXTENSION)
        reader_take(&reader, read_size(&reader, newer ? 7 : 8) - (newer ? 4 : 0));
    while (!reader.failed) {
        bool is_user_text = text_equals(reader_take(&reader, 4), "TXXX");
        size_t size = read_size(&reader, newer ? 7 : 8);
        reader_u16(&reader); // Flags.
        Bytes frame = reader_take(&reader, size);
        if (is_user_text) read_user_text(stream, frame);
    }
}
