#include "net/hub.h"

#include "core/text.h"

enum { MOST_GREETING = 64, GUESTS_A_ROOM = 4, SPARE_GUESTS = 32 };
// What a member may add to the log.
#define BYTES_A_SECOND 8192
#define BYTE_BURST (2 * ROOM_MOST_MESSAGE)
// Seconds between packets. A player's own machine gathers more in each, to spare its line.
#define RELAY_GAP 0.0005
#define HOST_GAP 0.014
#define ECHO_GAP 0.022 // For a member's own messages alone, which it has no hurry for.

typedef struct {
    char code[ROOM_CODE_LENGTH + 1];
    Buffer log;
    Guest *members[ROOM_MOST_MEMBERS];
    int count;
} Room;

struct Guest {
    NetStream stream;
    Room *room; // NULL until it is welcome.
    int member;
    size_t fed;    // How much of the log its stream has been given.
    bool has_news; // Of other members.
    bool refused, gone;
    double came_at;
    Allowance bytes;
};

struct Hub {
    HubDesc desc;
    ARRAY(Guest *) guests;
    ARRAY(Room *) rooms;
};

Hub *hub_create(const HubDesc *desc) {
    Hub *hub = calloc(1, sizeof *hub);
    if (hub) hub->desc = *desc;
    return hub;
}

Guest *hub_admit(Hub *hub, NetWire wire, double now) {
    size_t most = (size_t)hub->desc.most_rooms * GUESTS_A_ROOM + SPARE_GUESTS;
    Guest *guest = hub->guests.count < most ? calloc(1, sizeof *guest) : NULL;
    if (!guest || !ARRAY_PUSH(&hub->guests, guest)) {
        free(guest);
        return NULL;
    }
    hub->desc.line.seed++;
    stream_open(&guest->stream, wire, hub->guests.count > 1 ? hub->desc.line : (BadLine){0}, now);
    guest->came_at = now;
    return guest;
}

void guest_receive(Guest *guest, Bytes packet, double now) {
    stream_receive(&guest->stream, packet, now);
}

void guest_lost(Guest *guest) {
    guest->stream.wire = (NetWire){0};
    guest->gone = true;
}

static void add_entry(const Guest *from, int size_code, Bytes message) {
    Room *room = from->room;
    buffer_u8(&room->log, (uint8_t)(from->member << 4 | size_code));
    if (size_code == ENTRY_SIZED) buffer_varint(&room->log, message.size);
    buffer_append(&room->log, message.data, message.size);
    for (int i = 0; i < ROOM_MOST_MEMBERS; i++)
        if (room->members[i] && i != from->member) room->members[i]->has_news = true;
}

static Room *find_room(const Hub *hub, Bytes code) {
    ARRAY_EACH (Room *, room, &hub->rooms)
        if (text_equals(code, (*room)->code)) return *room;
    return NULL;
}

static Room *open_room(Hub *hub) {
    Room *room = hub->rooms.count < (size_t)hub->desc.most_rooms ? calloc(1, sizeof *room) : NULL;
    if (!room || !ARRAY_PUSH(&hub->rooms, room)) {
        free(room);
        return NULL;
    }
    for (int i = 0; hub->desc.random && i < ROOM_CODE_LENGTH; i++)
        room->code[i] = ROOM_CODE_CHARACTERS[i ? hub->desc.random(sizeof ROOM_CODE_CHARACTERS - 1)
                                               : (uint32_t)hub->desc.number];
    return room;
}

// Returns why not, or NULL.
static const char *place_guest(Hub *hub, Guest *guest, Bytes greeting) {
    Reader reader = reader_of(greeting);
    if (reader_u8(&reader) != NET_PROTOCOL) return "the other end has another version of Ghost";
    bool opens = reader_u8(&reader), is_relay = hub->desc.random != NULL;
    Bytes code = reader_take(&reader, reader_left(&reader));
    Room *room = opens ? open_room(hub) : find_room(hub, code);
    if (!room && !is_relay) return "that address is a player's, and no relay";
    if (!room && opens) return "the relay is full";
    if (!room) return code.size ? "there is no room with that code" : "a relay needs a room's code";
    if (room->count == ROOM_MOST_MEMBERS) return "the room is full";
    while (room->members[guest->member]) guest->member++;
    room->members[guest->member] = guest;
    room->count++;
    guest->room = room;
    return NULL;
}

static void greet(Hub *hub, Guest *guest, Bytes greeting) {
    const char *reason = place_guest(hub, guest, greeting);
    const char *text = reason ? reason : guest->room->code;
    Buffer *out = &guest->stream.out;
    buffer_varint(out, strlen(text) + (reason ? 1 : 7));
    buffer_u8(out, reason ? ANSWER_REFUSED : ANSWER_WELCOME);
    if (!reason) {
        buffer_u8(out, (uint8_t)guest->member);
        buffer_u8(out, (uint8_t)hub->desc.timeout);
        buffer_u32(out, (uint32_t)guest->room->log.size);
    }
    buffer_append_text(out, text);
    guest->refused = reason != NULL;
    guest->has_news = true;
}

static void take_messages(Hub *hub, Guest *guest, double now) {
    Reader reader = reader_of(buffer_bytes(&guest->stream.in));
    size_t taken = 0;
    for (Bytes message;
         !guest->refused &&
         stream_next(&reader, guest->room ? ROOM_MOST_MESSAGE : MOST_GREETING, &message);
         taken = reader.at) {
        if (!guest->room)
            greet(hub, guest, message);
        else if (allowance_take(&guest->bytes, (double)message.size + 1, BYTES_A_SECOND, BYTE_BURST,
                                now))
            add_entry(guest, message.size < ENTRY_LEFT ? (int)message.size : ENTRY_SIZED, message);
        else
            break;
    }
    buffer_drop_front(&guest->stream.in, taken);
    guest->gone |= reader.failed || guest->stream.in.failed || guest->stream.out.failed;
}

static bool is_over(const Hub *hub, const Guest *guest, double now) {
    const Room *room = guest->room;
    if (guest->gone || (guest->refused && guest->stream.out.size == 0)) return true;
    if (!room) return now - guest->came_at > hub->desc.timeout;
    return now - guest->stream.heard_at > hub->desc.timeout || room->log.failed ||
           room->log.size > ROOM_MOST_LOG;
}

static void dismiss(Hub *hub, Guest *guest) {
    Room *room = guest->room;
    if (room) {
        add_entry(guest, ENTRY_LEFT, (Bytes){0});
        room->members[guest->member] = NULL;
    }
    if (room && --room->count == 0) {
        ARRAY_EACH (Room *, place, &hub->rooms)
            if (*place == room) *place = hub->rooms.items[--hub->rooms.count];
        buffer_free(&room->log);
        free(room);
    }
    if (guest->stream.wire.close) guest->stream.wire.close(guest->stream.wire.context);
    stream_free(&guest->stream);
    free(guest);
}

static void feed(Guest *guest, bool at_once, double now) {
    NetStream *stream = &guest->stream;
    const Buffer *log = guest->room ? &guest->room->log : NULL;
    if (log && guest->fed < log->size && stream->out.size < STREAM_WINDOW) {
        size_t size = MIN(log->size - guest->fed, STREAM_WINDOW);
        buffer_append(&stream->out, log->data + guest->fed, size);
        guest->fed += size;
    }
    uint64_t sent = stream->sent;
    stream_flush(stream, !guest->has_news ? ECHO_GAP : at_once ? RELAY_GAP : HOST_GAP, now);
    if (stream->sent != sent) guest->has_news = false;
}

void hub_gather(Hub *hub, double now) {
    size_t kept = 0;
    ARRAY_EACH (Guest *, guest, &hub->guests) {
        stream_catch_up(&(*guest)->stream, now);
        if ((*guest)->stream.in.size) take_messages(hub, *guest, now);
        if (is_over(hub, *guest, now))
            dismiss(hub, *guest);
        else
            hub->guests.items[kept++] = *guest;
    }
    hub->guests.count = kept;
    if (kept > 0 && !hub->desc.is_apart) feed(hub->guests.items[0], true, now);
}

void hub_serve(Hub *hub, double now) {
    hub_gather(hub, now);
    ARRAY_EACH (Guest *, guest, &hub->guests) feed(*guest, hub->desc.is_apart, now);
}

uint64_t hub_most_sent(const Hub *hub) {
    uint64_t most = 0;
    for (size_t i = 1; i < hub->guests.count; i++)
        most = MAX(most, hub->guests.items[i]->stream.wire_bytes);
    return most;
}

bool hub_is_empty(const Hub *hub) { return hub->guests.count == 0; }

bool hub_is_delivered(const Hub *hub) {
    ARRAY_EACH (Guest *, place, &hub->guests) {
        const Guest *guest = *place;
        if (guest->room && (guest->fed < guest->room->log.size || guest->stream.out.size))
            return false;
    }
    return true;
}

void hub_destroy(Hub *hub) {
    if (!hub) return;
    ARRAY_EACH (Guest *, guest, &hub->guests) dismiss(hub, *guest);
    ARRAY_FREE(&hub->guests);
    ARRAY_FREE(&hub->rooms);
    free(hub);
}
