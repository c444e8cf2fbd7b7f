// The meeting point of a match, in the hosting player's process or in a relay. It keeps each room's
// log: every member's messages, in one order, stamped with who sent them. All members are sent the
// whole log, so they agree on all that follows from it. The hub reads no message.
//
// A guest's stream is a greeting and then messages, each after its size. The hub's is a sized
// answer and then the log. An entry is a byte, the member times 16 plus the message's size or an
// ENTRY_ number, and the message.
#pragma once

#include "net/stream.h"

enum {
    NET_PROTOCOL = 1,
    ROOM_MOST_MEMBERS = 16,
    ROOM_MOST_MESSAGE = 60000,
    ROOM_MOST_LOG = 16 << 20,
    ROOM_CODE_LENGTH = 12, // The first character is the relay's number.
    ENTRY_LEFT = 14,       // The member has gone.
    ENTRY_SIZED = 15,      // A varint size follows.
};
#define ROOM_CODE_CHARACTERS "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
#define NET_TIMEOUT 10 // Seconds of silence, unless a relay says otherwise.

// A greeting is the protocol, 1 to open a room or 0 to join one, and the code. An answer is one of
// these, and then either the member's number, the timeout, the log's size so far and the code, or
// else the reason.
enum { ANSWER_WELCOME, ANSWER_REFUSED };

typedef struct Hub Hub;
typedef struct Guest Guest;

typedef struct {
    // Draws a number below `limit`, for room codes. NULL: there is one room, with no code.
    uint32_t (*random)(uint32_t limit);
    int most_rooms, number;
    int timeout;
    bool is_apart; // From every member. Otherwise the first is in its process.
    BadLine line;  // For every guest but the first.
} HubDesc;

Hub *hub_create(const HubDesc *desc); // NULL if memory ran out.
void hub_destroy(Hub *hub);
// NULL if there is no room for one more. The hub may close the wire whenever it gathers or is
// destroyed, and the guest is then no more.
Guest *hub_admit(Hub *hub, NetWire wire, double now);
void guest_receive(Guest *guest, Bytes packet, double now);
void guest_lost(Guest *guest); // Its wire has gone, and so has the guest.
// Moves messages to the logs, and the log to a member who is in its process.
void hub_gather(Hub *hub, double now);
// The same, and sends the logs to all members.
void hub_serve(Hub *hub, double now);
uint64_t hub_most_sent(const Hub *hub); // Bytes so far, to any one guest but the first.
bool hub_is_empty(const Hub *hub);
bool hub_is_delivered(const Hub *hub); // Every member has acknowledged the whole log.
