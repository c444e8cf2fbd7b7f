// What a room's log says: who is there, whether they play, and every player's input for each tick.
// Each member reads the same log, so each comes to the same start, the same tick for a player who
// drops or returns, and the same desync. A message counts only for the member who sent it.
#pragma once

#include "input/remote.h"
#include "net/link.h"

enum {
    PARTY_NAME_SIZE = 33,
    PARTY_MOST_UNLOGGED = 64, // Ticks of its own input that a player may be ahead of the log.
    PARTY_SUM_TICKS = 30,     // Between two checksums that are compared.
};

// What the member who opens a room lays down.
typedef struct {
    Bytes identity; // See net/identity.h.
    int players;
    uint64_t seed;
    int64_t unix_time;
    Bytes arguments, data;
} Terms;

typedef struct {
    bool joined, plays, ready;
    int player;    // In the present or the last match, or 0.
    uint64_t rank; // Players are numbered in the order in which they joined.
    char name[PARTY_NAME_SIZE];
    Buffer profile;
} Member;

// How a player sees the others' clocks.
typedef struct {
    uint8_t delay;
    int8_t leads[INPUT_PLAYERS]; // Half ticks by which it is ahead of each one's latest input.
} Timing;

// One player's part in a match.
typedef struct {
    char name[PARTY_NAME_SIZE];
    Buffer profile;
    Buffer changes; // To the frame, for each tick.
    int64_t count;  // Ticks in `changes`.
    int64_t logged; // The same, without this machine's own that are still on their way.
    bool open;      // If not, the player is absent from every later tick.
    Timing timing;
    Buffer report; // Of a desync.
} Track;

typedef struct {
    Link link;
    Bytes identity; // This machine's. Borrowed.
    Terms terms;    // `players` is 0 until they have come.
    Buffer terms_message;
    Member members[ROOM_MOST_MEMBERS];
    uint64_t joins;
    Buffer greeting; // What this machine joins with, once it has agreed to the terms.

    bool is_in;     // The log has been read up to this machine's own joining.
    bool came_late; // The present match began before that.
    int round;      // Counts the matches that have started.
    bool playing;
    Track tracks[INPUT_PLAYERS];
    ARRAY(uint32_t) sums; // The first that came for each PARTY_SUM_TICKS, or 0.
    int64_t probe;        // After a desync, the tick at which to stop and report. Else 0.
    int64_t differs_by;   // The tick of the sums that differed.
    InputFrame latest;    // This machine's.
} Party;

// Open the party's link first. `terms` is NULL unless that opens the room.
void party_join(Party *party, Bytes identity, const Terms *terms, Bytes name, Bytes profile,
                bool plays);
void party_free(Party *party);
void party_read(Party *party); // Takes in what has come.
void party_take(Party *party, const RoomEntry *entry);

static inline const Member *party_self(const Party *party) {
    return &party->members[party->link.member];
}
// In the order in which they joined. NULL gives the first, and follows the last.
const Member *party_next_member(const Party *party, const Member *after);
// The last tick for which every input is known.
int64_t party_known(const Party *party);
// The place that this machine could take in the match, or 0.
int party_vacancy(const Party *party);
// Appends what Origin.match holds.
void party_write_match(const Party *party, Buffer *out);

void party_send_ready(Party *party, bool ready);
void party_send_frame(Party *party, const InputFrame *frame);
void party_send_sum(Party *party, int64_t tick, uint32_t sum);
void party_send_timing(Party *party, const Timing *timing);
void party_send_return(Party *party, int player);
void party_send_report(Party *party, int64_t tick, Bytes report);
void party_send_done(Party *party);

// Walks the tracks. Past the end of one it gives its last frame, which is the prediction.
typedef struct {
    int64_t tick;
    InputFrame frames[INPUT_PLAYERS];
    size_t at[INPUT_PLAYERS];
    int64_t taken[INPUT_PLAYERS];
} Playhead;

Playhead playhead_start(const Party *party);
void playhead_step(Playhead *head, const Party *party);
