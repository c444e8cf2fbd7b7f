// A member's end of the line to a room: see net/hub.h.
#pragma once

#include "core/error.h"
#include "net/hub.h"

typedef struct {
    NetStream stream; // Its transport sets the wire, once that is connected.
    bool welcome;
    int member, timeout;
    char code[ROOM_CODE_LENGTH + 1];
    uint64_t backlog, read; // Bytes of the log: from before this member came, and so far.
    size_t taken;           // Of the stream's `in`.
    Error trouble;          // Why the line has ended, or "".
    Guest *guest;           // The other end, if that is in this process.
    double now;
} Link;

typedef struct {
    int member;
    bool left;
    Bytes message; // It lasts until the link's next call.
} RoomEntry;

// With a NULL `code` it opens a room. A host's own room has the code "".
void link_open(Link *link, const char *code, BadLine line, double now);
// Connects it to a hub in this process. Free the link before the hub.
void link_attach(Link *link, Hub *hub);
void link_free(Link *link);
void link_send(Link *link, Bytes message);
// Sends what is due, and notices a silence.
void link_flush(Link *link, double now);
bool link_next(Link *link, RoomEntry *out);
// Keeps the first reason.
void link_fail(Link *link, const char *format, ...) PRINTF_LIKE(2, 3);

// Reads a code as a person may type it: in either case, with or without dashes.
bool room_code_parse(const char *typed, char out[ROOM_CODE_LENGTH + 1], Error *err);
typedef struct {
    char text[ROOM_CODE_LENGTH + 3];
} ShownCode;
ShownCode room_code_show(const char *code);
int room_code_relay(const char *code); // 0 for NULL or "".
