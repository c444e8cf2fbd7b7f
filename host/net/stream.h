// An ordered stream of bytes each way, over packets that may be lost, late or repeated. Each byte
// is sent in several packets in a row, so one loss costs one tick and no round trip.
//
// A packet is the count of bytes received, the place of its own first byte, 24 bits each, and
// bytes. Nothing in net/ reads a clock: times are seconds that the caller gives.
#pragma once

#include "core/array.h"
#include "core/buffer.h"
#include "core/rng.h"

enum {
    STREAM_MOST_PACKET = 1024,
    STREAM_WINDOW = 8192,          // Bytes on their way.
    STREAM_MOST_WAITING = 1 << 16, // Bytes that have come and are not yet taken.
    STREAM_BEATS = 4,              // How often a byte is sent without being asked for.
};

// What carries the packets.
typedef struct {
    void (*send)(void *context, Bytes packet);
    void (*close)(void *context); // May be NULL.
    void *context;
} NetWire;

// An imitation of a bad line. A zeroed one is a good line.
typedef struct {
    double delay, jitter; // Seconds added to the round trip: always, and at most as much again.
    double loss;          // The share of packets lost, each way.
    uint64_t seed;
} BadLine;

enum { BAD_LINE_MOST_MS = 2000, BAD_LINE_MOST_LOSS = 50 }; // That a user may ask for; a percentage.

// Allows so much a second, and a burst. A zeroed one is full.
typedef struct {
    double debt, at;
} Allowance;

bool allowance_take(Allowance *allowance, double amount, double rate, double burst, double now);

typedef struct {
    double due;
    bool outward;
    size_t size;
    uint8_t bytes[STREAM_MOST_PACKET];
} LatePacket;

typedef struct {
    NetWire wire; // Nothing is sent while it is zeroed.
    Buffer in;    // Take from its front.
    Buffer out;   // Append to it. It holds all that the other end has yet to acknowledge.
    double heard_at, round_trip;
    uint64_t wire_bytes; // Sent so far, with the headers of IP, UDP and ENet.

    uint64_t acknowledged, sent, received;
    uint64_t beats[STREAM_BEATS]; // `sent` as each of the latest began, oldest first.
    uint64_t timed;               // The round trip ends when this is acknowledged. 0: none does.
    double sent_at, beat_at, timed_at, moved_at;
    bool owes_answer;
    uint8_t early[STREAM_WINDOW]; // Bytes from beyond a gap, by their place.
    bool has_early[STREAM_WINDOW];
    Allowance packets;

    BadLine line;
    Rng random;
    ARRAY(LatePacket) late;
} NetStream;

void stream_open(NetStream *stream, NetWire wire, BadLine line, double now);
void stream_free(NetStream *stream);
// Ignores a packet that is damaged, too large or past the allowed rate.
void stream_receive(NetStream *stream, Bytes packet, double now);
// Sends what is due. New bytes wait until `gap` has passed since the last packet.
void stream_flush(NetStream *stream, double gap, double now);
// Lets through the packets that the bad line has held for long enough. A flush does that too.
void stream_catch_up(NetStream *stream, double now);

void buffer_drop_front(Buffer *buffer, size_t size);
// Takes a varint size and that many bytes, if all have come. A size past `most` fails the reader.
bool stream_next(Reader *reader, size_t most, Bytes *out);
