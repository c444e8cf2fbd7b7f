#include "net/link.h"

#include "core/plain.h"
#include "core/text.h"

#include <ctype.h>

#define GAP 0.002 // Seconds between packets.
enum { MOST_ANSWER = 200, GROUP = 4 };

void link_open(Link *link, const char *code, BadLine line, double now) {
    *link = (Link){.timeout = NET_TIMEOUT, .now = now};
    stream_open(&link->stream, (NetWire){0}, line, now);
    Buffer *out = &link->stream.out;
    buffer_varint(out, 2 + (code ? strlen(code) : 0));
    buffer_u8(out, NET_PROTOCOL);
    buffer_u8(out, !code);
    if (code) buffer_append_text(out, code);
}

static void send_to_guest(void *context, Bytes packet) {
    const Link *link = context;
    if (link->guest) guest_receive(link->guest, packet, link->now);
}

static void send_to_link(void *context, Bytes packet) {
    Link *link = context;
    stream_receive(&link->stream, packet, link->now);
}

static void detach(void *context) {
    Link *link = context;
    link->guest = NULL;
    link_fail(link, "the room has closed");
}

void link_attach(Link *link, Hub *hub) {
    link->stream.wire = (NetWire){send_to_guest, NULL, link};
    link->guest = hub_admit(hub, (NetWire){send_to_link, detach, link}, link->now);
    if (!link->guest) link_fail(link, "the room is full");
}

void link_free(Link *link) {
    if (link->guest) guest_lost(link->guest);
    link->guest = NULL;
    stream_free(&link->stream);
}

void link_fail(Link *link, const char *format, ...) {
    if (link->trouble.message[0]) return;
    FORMAT_ARGUMENTS(link->trouble.message, format);
    plain_rewrite(link->trouble.message, "");
}

void link_send(Link *link, Bytes message) { buffer_sized(&link->stream.out, message); }

void link_flush(Link *link, double now) {
    NetStream *stream = &link->stream;
    link->now = now;
    stream_flush(stream, GAP, now);
    if (stream->in.failed || stream->out.failed) link_fail(link, "out of memory");
    if (now - stream->heard_at > link->timeout)
        link_fail(link, link->welcome ? "the connection was lost" : "there is no answer");
}

static void take_answer(Link *link, Bytes answer) {
    Reader reader = reader_of(answer);
    link->welcome = reader_u8(&reader) == ANSWER_WELCOME;
    if (link->welcome) {
        link->member = reader_u8(&reader) % ROOM_MOST_MEMBERS;
        link->timeout = reader_u8(&reader);
        link->backlog = reader_u32(&reader);
    }
    Bytes text = reader_take(&reader, reader_left(&reader));
    if (!link->welcome)
        link_fail(link, "%.*s", (int)text.size, text.data ? (const char *)text.data : "");
    if (text.size == ROOM_CODE_LENGTH) memcpy(link->code, text.data, text.size);
    plain_rewrite(link->code, "");
}

static bool take_entry(Reader *reader, RoomEntry *out) {
    if (reader_left(reader) == 0) return false;
    uint8_t head = reader_u8(reader), size = head & 15;
    *out = (RoomEntry){head >> 4, size == ENTRY_LEFT};
    if (size == ENTRY_SIZED) return stream_next(reader, ROOM_MOST_MESSAGE, &out->message);
    if (out->left || size > reader_left(reader)) return out->left;
    out->message = reader_take(reader, size);
    return true;
}

bool link_next(Link *link, RoomEntry *out) {
    Reader reader = {buffer_bytes(&link->stream.in), link->taken};
    Bytes answer;
    if (!link->welcome && stream_next(&reader, MOST_ANSWER, &answer)) {
        take_answer(link, answer);
        link->taken = reader.at;
    }
    bool flooded = link->stream.received > 2 * (uint64_t)ROOM_MOST_LOG;
    if (link->welcome && !flooded && take_entry(&reader, out)) {
        link->read += reader.at - link->taken;
        link->taken = reader.at;
        return true;
    }
    if (reader.failed || flooded) link_fail(link, "the room sent something that is not Ghost's");
    buffer_drop_front(&link->stream.in, link->taken);
    link->taken = 0;
    return false;
}

bool room_code_parse(const char *typed, char out[ROOM_CODE_LENGTH + 1], Error *err) {
    size_t length = 0;
    for (const char *at = typed; *at; at++) {
        int letter = toupper((unsigned char)*at);
        if (letter == '-' || letter == ' ') continue;
        letter = letter == 'O' ? '0' : letter == 'I' || letter == 'L' ? '1' : letter;
        if (!strchr(ROOM_CODE_CHARACTERS, letter)) length = ROOM_CODE_LENGTH;
        if (length < ROOM_CODE_LENGTH) out[length] = (char)letter;
        length++;
    }
    out[MIN(length, ROOM_CODE_LENGTH)] = 0;
    return length == ROOM_CODE_LENGTH ||
           error_set(err, "'%.40s' is no room code: one looks like 0K7Q-2MXD-94TB", typed);
}

ShownCode room_code_show(const char *code) {
    ShownCode shown = {""};
    for (int i = 0; i < ROOM_CODE_LENGTH && code[i]; i++) {
        if (i > 0 && i % GROUP == 0) shown.text[i + i / GROUP - 1] = '-';
        shown.text[i + i / GROUP] = code[i];
    }
    return shown;
}

int room_code_relay(const char *code) {
    const char *characters = ROOM_CODE_CHARACTERS;
    return code && code[0] ? (int)(strchr(characters, code[0]) - characters) : 0;
}
