#include "net/stream.h"

#include <math.h>
#include <string.h>

enum { HEADER = 6, MOST_DATA = STREAM_MOST_PACKET - HEADER, PLACES = 1 << 24 };
enum { WIRE_HEADERS = 40, MOST_LATE = 512 };
#define PACKETS_A_SECOND 1000
#define PACKET_BURST 200
// Seconds.
#define BEAT 0.012
#define REPEAT_AFTER 0.022
#define KEEP_ALIVE 0.2
#define SOONEST_RESEND 0.06

bool allowance_take(Allowance *allowance, double amount, double rate, double burst, double now) {
    allowance->debt = fmax(0, allowance->debt - (now - allowance->at) * rate);
    allowance->at = now;
    if (allowance->debt + amount > burst) return false;
    allowance->debt += amount;
    return true;
}

void stream_open(NetStream *stream, NetWire wire, BadLine line, double now) {
    *stream = (NetStream){wire, .heard_at = now, .sent_at = now - KEEP_ALIVE, .line = line,
                          .random = rng_seeded(line.seed, 0)};
}

void stream_free(NetStream *stream) {
    buffer_free(&stream->in);
    buffer_free(&stream->out);
    ARRAY_FREE(&stream->late);
}

void buffer_drop_front(Buffer *buffer, size_t size) {
    if (size == 0) return;
    memmove(buffer->data, buffer->data + size, buffer->size - size);
    buffer_truncate(buffer, buffer->size - size);
}

bool stream_next(Reader *reader, size_t most, Bytes *out) {
    enum { LONGEST_SIZE = 3 };
    Reader ahead = *reader;
    uint64_t size = reader_varint(&ahead);
    reader->failed |= ahead.failed ? reader_left(reader) >= LONGEST_SIZE : size > most;
    *out = reader_take(&ahead, size);
    if (ahead.failed || reader->failed) return false;
    *reader = ahead;
    return true;
}

// Returns whether the bad line has lost the packet, or holds it back.
static bool hinder(NetStream *stream, Bytes packet, bool outward, double now) {
    const BadLine *line = &stream->line;
    if (line->loss > 0 && rng_unit(&stream->random) < line->loss) return true;
    if (line->delay + line->jitter <= 0) return false;
    LatePacket late = {now + (line->delay + line->jitter * rng_unit(&stream->random)) / 2, outward,
                       packet.size};
    memcpy(late.bytes, packet.data, packet.size);
    if (stream->late.count < MOST_LATE) (void)ARRAY_PUSH(&stream->late, late);
    return true;
}

// The place whose low bits are these, nearest to `near`.
static int64_t read_place(const uint8_t *bytes, uint64_t near) {
    uint32_t low = (uint32_t)(bytes[0] | bytes[1] << 8 | bytes[2] << 16);
    int64_t ahead = (int64_t)((low - near + PLACES / 2) % PLACES) - PLACES / 2;
    return (int64_t)near + ahead;
}

static void take_acknowledgement(NetStream *stream, int64_t count, double now) {
    if (count <= (int64_t)stream->acknowledged || count > (int64_t)stream->sent) return;
    buffer_drop_front(&stream->out, (size_t)((uint64_t)count - stream->acknowledged));
    stream->acknowledged = (uint64_t)count;
    stream->moved_at = now;
    if (!stream->timed || stream->acknowledged < stream->timed) return;
    double took = now - stream->timed_at;
    stream->round_trip = stream->round_trip > 0 ? stream->round_trip * 0.8 + took * 0.2 : took;
    stream->timed = 0;
}

static void take_packet(NetStream *stream, Bytes packet, double now) {
    stream->heard_at = now;
    take_acknowledgement(stream, read_place(packet.data, stream->acknowledged), now);
    if (packet.size == HEADER || stream->in.size > STREAM_MOST_WAITING) return;
    stream->owes_answer = true;
    int64_t place = read_place(packet.data + 3, stream->received), next = (int64_t)stream->received;
    for (size_t i = HEADER; i < packet.size && place < next + STREAM_WINDOW; i++, place++) {
        if (place < next) continue;
        stream->early[place % STREAM_WINDOW] = packet.data[i];
        stream->has_early[place % STREAM_WINDOW] = true;
    }
    for (size_t at; stream->has_early[at = stream->received % STREAM_WINDOW]; stream->received++) {
        stream->has_early[at] = false;
        buffer_u8(&stream->in, stream->early[at]);
    }
}

void stream_receive(NetStream *stream, Bytes packet, double now) {
    if (packet.size >= HEADER && packet.size <= STREAM_MOST_PACKET &&
        allowance_take(&stream->packets, 1, PACKETS_A_SECOND, PACKET_BURST, now) &&
        !hinder(stream, packet, false, now))
        take_packet(stream, packet, now);
}

void stream_catch_up(NetStream *stream, double now) {
    size_t kept = 0;
    ARRAY_EACH (LatePacket, late, &stream->late) {
        Bytes packet = {late->bytes, late->size};
        if (late->due > now)
            memmove(&stream->late.items[kept++], late, offsetof(LatePacket, bytes) + late->size);
        else if (late->outward)
            stream->wire.send(stream->wire.context, packet);
        else
            take_packet(stream, packet, now);
    }
    stream->late.count = kept;
}

static void send_span(NetStream *stream, uint64_t from, uint64_t end, double now) {
    do {
        uint8_t packet[STREAM_MOST_PACKET];
        size_t size = (size_t)MIN(end - from, MOST_DATA);
        for (int i = 0; i < 3; i++) {
            packet[i] = (uint8_t)(stream->received >> 8 * i);
            packet[3 + i] = (uint8_t)(from >> 8 * i);
        }
        if (size) memcpy(packet + HEADER, stream->out.data + (from - stream->acknowledged), size);
        Bytes whole = {packet, HEADER + size};
        if (!hinder(stream, whole, true, now)) stream->wire.send(stream->wire.context, whole);
        stream->wire_bytes += WIRE_HEADERS + whole.size;
        from += size;
    } while (from < end);
    stream->sent_at = now;
    stream->owes_answer = false;
}

void stream_flush(NetStream *stream, double gap, double now) {
    if (!stream->wire.send) return;
    stream_catch_up(stream, now);
    uint64_t end = stream->acknowledged + MIN(stream->out.size, STREAM_WINDOW);
    bool waits = stream->acknowledged < stream->sent;
    bool resends = waits && now - stream->moved_at > fmax(SOONEST_RESEND, stream->round_trip * 1.5);
    bool repeats = stream->owes_answer || (waits && stream->beats[1] < stream->sent);
    double due = end > stream->sent ? gap : repeats ? REPEAT_AFTER : KEEP_ALIVE;
    if (!resends && now - stream->sent_at < due) return;
    if (now - stream->beat_at >= BEAT) {
        memmove(stream->beats, stream->beats + 1, sizeof stream->beats - sizeof *stream->beats);
        stream->beats[STREAM_BEATS - 1] = stream->sent;
        stream->beat_at = now;
    }
    if (resends || !waits) stream->moved_at = now;
    if (end > stream->sent && !stream->timed) {
        stream->timed = stream->sent + 1;
        stream->timed_at = now;
    }
    uint64_t recent = MAX(stream->beats[0], stream->sent - MIN(stream->sent, MOST_DATA / 2));
    stream->sent = end;
    send_span(stream, resends ? stream->acknowledged : MAX(stream->acknowledged, recent), end, now);
}
