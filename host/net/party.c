#include "net/party.h"

#include "core/plain.h"
#include "core/text.h"
#include "net/identity.h"
#include "sim/seat.h"

// A message's first byte. One that is empty, or starts with CHANGE, is the sender's next frame:
// pairs of CHANGE plus a place in the frame, and its new value.
typedef enum {
    SAY_TERMS = 1,  // players, u64 seed, u64 time; sized: identity, arguments, data
    SAY_JOIN = 2,   // plays, sized name, profile
    SAY_READY = 3,  // ready
    SAY_SUM = 4,    // varint tick / PARTY_SUM_TICKS, u32
    SAY_TIMING = 5, // a Timing
    SAY_RETURN = 6, // player
    SAY_REPORT = 7, // varint tick, the rest
    SAY_DONE = 8,
    CHANGE = 0x80,
} Saying;

// These stand in a track, in place of a tick's changes.
enum { MARK_GONE = 0, MARK_BACK = 1 };

static void say(Party *party, Buffer *message) {
    link_send(&party->link, buffer_bytes(message));
    party->link.stream.out.failed |= message->failed;
    buffer_free(message);
}

void party_join(Party *party, Bytes identity, const Terms *terms, Bytes name, Bytes profile,
                bool plays) {
    party->identity = identity;
    buffer_append(&party->greeting, (uint8_t[]){SAY_JOIN, plays}, 2);
    buffer_sized(&party->greeting, name);
    buffer_append(&party->greeting, profile.data, profile.size);
    if (!terms) return;
    Buffer message = {0};
    buffer_append(&message, (uint8_t[]){SAY_TERMS, (uint8_t)terms->players}, 2);
    buffer_u64(&message, terms->seed);
    buffer_u64(&message, (uint64_t)terms->unix_time);
    buffer_sized(&message, identity);
    buffer_sized(&message, terms->arguments);
    buffer_sized(&message, terms->data);
    if (message.size > ROOM_MOST_MESSAGE)
        link_fail(&party->link, "the game's arguments are too long");
    say(party, &message);
}

static void free_match(Party *party) {
    for (Track *track = party->tracks; track < party->tracks + INPUT_PLAYERS; track++) {
        buffer_free(&track->profile);
        buffer_free(&track->changes);
        buffer_free(&track->report);
        *track = (Track){0};
    }
    ARRAY_FREE(&party->sums);
    party->probe = 0;
    party->latest = (InputFrame){0};
}

void party_free(Party *party) {
    free_match(party);
    for (int i = 0; i < ROOM_MOST_MEMBERS; i++) buffer_free(&party->members[i].profile);
    buffer_free(&party->terms_message);
    buffer_free(&party->greeting);
    link_free(&party->link);
}

// The lobby

static void take_terms(Party *party, Bytes message) {
    buffer_assign(&party->terms_message, message);
    Reader reader = reader_of(buffer_bytes(&party->terms_message));
    bool is_terms = reader_u8(&reader) == SAY_TERMS;
    Terms terms = {.players = reader_u8(&reader)};
    terms.seed = reader_u64(&reader);
    terms.unix_time = (int64_t)(reader_u64(&reader) & INT64_MAX >> 8);
    terms.identity = reader_sized(&reader);
    terms.arguments = reader_sized(&reader);
    terms.data = reader_sized(&reader);
    Error err;
    if (!is_terms || reader.failed || terms.players < 2 || terms.players > INPUT_PLAYERS) {
        link_fail(&party->link, "the room was opened by another version of Ghost");
    } else if (!identity_matches(party->identity, terms.identity, &err)) {
        link_fail(&party->link, "%s", err.message);
    } else {
        party->terms = terms;
        say(party, &party->greeting);
    }
}

const Member *party_next_member(const Party *party, const Member *after) {
    const Member *next = NULL;
    for (const Member *one = party->members; one < party->members + ROOM_MOST_MEMBERS; one++)
        if (one->rank > (after ? after->rank : 0) && (!next || one->rank < next->rank)) next = one;
    return next;
}

static void start_if_ready(Party *party) {
    Member *chosen[INPUT_PLAYERS];
    int count = party->terms.players;
    if (party->playing) return;
    const Member *one = NULL;
    for (int found = 0; found < count;) {
        one = party_next_member(party, one);
        if (!one || (one->plays && !one->ready)) return;
        if (one->plays) chosen[found++] = &party->members[one - party->members];
    }
    free_match(party);
    for (int i = 0; i < ROOM_MOST_MEMBERS; i++) {
        party->members[i].player = 0;
        party->members[i].ready = false;
    }
    for (int i = 0; i < count; i++) {
        Track *track = &party->tracks[i];
        chosen[i]->player = i + 1;
        track->open = true;
        memcpy(track->name, chosen[i]->name, sizeof track->name);
        if (!track->name[0]) snprintf(track->name, sizeof track->name, "Player %d", i + 1);
        buffer_assign(&track->profile, buffer_bytes(&chosen[i]->profile));
    }
    party->came_late = !party->is_in;
    party->round++;
    party->playing = true;
}

static void take_join(Party *party, Member *member, Reader *reader) {
    bool plays = reader_u8(reader);
    Bytes name = reader_sized(reader), profile = reader_take(reader, reader_left(reader));
    if (member->joined || reader->failed || profile.size > LOBBY_MOST_PROFILE) return;
    *member = (Member){true, plays, .rank = ++party->joins};
    if (name.size) memcpy(member->name, name.data, utf8_start(name, PARTY_NAME_SIZE - 1));
    plain_rewrite(member->name, "");
    buffer_assign(&member->profile, profile);
}

// The match

static void add_tick(Party *party, Track *track, Bytes changes) {
    buffer_sized(&track->changes, changes);
    track->count++;
    if (track->changes.failed) link_fail(&party->link, "out of memory");
}

// No machine can have confirmed this tick yet.
static int64_t safe_tick(const Party *party) {
    int64_t most = 0;
    for (int i = 0; i < INPUT_PLAYERS; i++) most = MAX(most, party->tracks[i].logged);
    return most + PARTY_MOST_UNLOGGED + 1;
}

static void take_leaving(Party *party, Member *member) {
    if (party->playing && member->player) {
        Track *track = &party->tracks[member->player - 1];
        add_tick(party, track, (Bytes){&(uint8_t){MARK_GONE}, 1});
        track->logged = track->count;
        track->open = party->playing = false;
        for (int i = 0; i < INPUT_PLAYERS; i++) party->playing |= party->tracks[i].open;
    }
    buffer_free(&member->profile);
    *member = (Member){0};
}

static void take_return(Party *party, Member *member, int player) {
    if (!party->playing || party->probe || member->player || !member->plays || player < 1 ||
        player > party->terms.players || party->tracks[player - 1].open)
        return;
    Track *track = &party->tracks[player - 1];
    for (int64_t tick = safe_tick(party); track->count + 1 < tick;)
        add_tick(party, track, (Bytes){0});
    add_tick(party, track, (Bytes){&(uint8_t){MARK_BACK}, 1});
    track->logged = track->count;
    track->open = true;
    track->timing = (Timing){0};
    member->player = player;
}

static void take_sum(Party *party, const Track *track, Reader *reader) {
    uint64_t place = reader_varint(reader) - 1;
    uint32_t sum = reader_u32(reader);
    if (reader->failed || place >= (uint64_t)track->logged / PARTY_SUM_TICKS) return;
    if (!ARRAY_RESERVE(&party->sums, (size_t)place + 1)) return;
    party->sums.count = MAX(party->sums.count, (size_t)place + 1);
    uint32_t *first = &party->sums.items[place];
    if (!*first) *first = sum;
    if (*first == sum || party->probe) return;
    party->probe = safe_tick(party);
    party->differs_by = ((int64_t)place + 1) * PARTY_SUM_TICKS;
}

static void take_report(Party *party, Track *track, Reader *reader) {
    uint64_t tick = reader_varint(reader);
    if (!party->probe || reader->failed) return;
    party->probe = (int64_t)CLAMP(tick, 1, (uint64_t)party->probe);
    buffer_assign(&track->report, (Bytes){reader->bytes.data + 1, reader->bytes.size - 1});
}

static void take_play(Party *party, Track *track, Bytes message, bool is_own) {
    Reader reader = reader_of(message);
    int saying = message.size == 0 ? CHANGE : reader_u8(&reader);
    if (saying >= CHANGE) {
        if (!is_own) add_tick(party, track, message);
        track->logged++;
    } else if (saying == SAY_SUM) {
        take_sum(party, track, &reader);
    } else if (saying == SAY_TIMING && reader_left(&reader) == sizeof track->timing) {
        memcpy(&track->timing, message.data + 1, sizeof track->timing);
    } else if (saying == SAY_REPORT) {
        take_report(party, track, &reader);
    } else if (saying == SAY_DONE) {
        party->playing = false;
    }
}

void party_take(Party *party, const RoomEntry *entry) {
    Member *member = &party->members[entry->member];
    Reader reader = reader_of(entry->message);
    int saying = reader_u8(&reader);
    if (!party->terms.players) {
        if (party->terms_message.size == 0) take_terms(party, entry->message);
        return;
    }
    if (entry->left)
        take_leaving(party, member);
    else if (saying == SAY_JOIN)
        take_join(party, member, &reader);
    else if (saying == SAY_READY)
        member->ready = reader_u8(&reader) && member->plays;
    else if (saying == SAY_RETURN)
        take_return(party, member, reader_u8(&reader));
    else if (party->playing && member->player)
        take_play(party, &party->tracks[member->player - 1], entry->message,
                  party->is_in && member == party_self(party));
    // An earlier member may have had this one's number, and has left before it came.
    party->is_in |=
        saying == SAY_JOIN && member == party_self(party) && party->link.read > party->link.backlog;
    start_if_ready(party);
}

void party_read(Party *party) {
    for (RoomEntry entry; link_next(&party->link, &entry);) party_take(party, &entry);
}

int64_t party_known(const Party *party) {
    int64_t least = INT64_MAX, most = 0;
    for (const Track *track = party->tracks; track < party->tracks + INPUT_PLAYERS; track++) {
        if (track->open) least = MIN(least, track->count);
        most = MAX(most, track->count);
    }
    return MIN(least, most);
}

int party_vacancy(const Party *party) {
    const Member *self = party_self(party);
    int found = 0;
    for (int player = party->terms.players; self->plays && !self->player && player > 0; player--) {
        const Track *track = &party->tracks[player - 1];
        if (track->open) continue;
        if (strcmp(track->name, self->name) == 0) return player;
        found = player;
    }
    return found;
}

void party_write_match(const Party *party, Buffer *out) {
    buffer_u8(out, (uint8_t)party->terms.players);
    buffer_sized(out, party->terms.data);
    for (int i = 0; i < party->terms.players; i++)
        buffer_sized(out, buffer_bytes(&party->tracks[i].profile));
}

// Sending

void party_send_ready(Party *party, bool ready) {
    link_send(&party->link, (Bytes){(uint8_t[]){SAY_READY, ready}, 2});
}

void party_send_return(Party *party, int player) {
    link_send(&party->link, (Bytes){(uint8_t[]){SAY_RETURN, (uint8_t)player}, 2});
}

void party_send_done(Party *party) { link_send(&party->link, (Bytes){&(uint8_t){SAY_DONE}, 1}); }

void party_send_frame(Party *party, const InputFrame *frame) {
    uint8_t pairs[2 * FRAME_SIZE];
    Bytes changes = {pairs, 0};
    for (int i = 0; i < FRAME_PRESENT; i++) {
        if (frame->bytes[i] == party->latest.bytes[i]) continue;
        pairs[changes.size++] = (uint8_t)(CHANGE + i);
        pairs[changes.size++] = frame->bytes[i];
    }
    party->latest = *frame;
    add_tick(party, &party->tracks[party_self(party)->player - 1], changes);
    link_send(&party->link, changes);
}

void party_send_timing(Party *party, const Timing *timing) {
    uint8_t message[1 + sizeof *timing] = {SAY_TIMING};
    memcpy(message + 1, timing, sizeof *timing);
    link_send(&party->link, (Bytes){message, sizeof message});
}

void party_send_sum(Party *party, int64_t tick, uint32_t sum) {
    Buffer message = {0};
    buffer_u8(&message, SAY_SUM);
    buffer_varint(&message, (uint64_t)tick / PARTY_SUM_TICKS);
    buffer_u32(&message, sum);
    say(party, &message);
}

void party_send_report(Party *party, int64_t tick, Bytes report) {
    Buffer message = {0};
    buffer_u8(&message, SAY_REPORT);
    buffer_varint(&message, (uint64_t)tick);
    buffer_append(&message, report.data, report.size);
    say(party, &message);
}

// Playing

Playhead playhead_start(const Party *party) {
    Playhead head = {0};
    for (int i = 0; i < party->terms.players; i++) head.frames[i].bytes[FRAME_PRESENT] = 1;
    return head;
}

static void apply_changes(InputFrame *frame, Bytes changes) {
    if (changes.size == 1 && changes.data[0] < CHANGE)
        *frame = (InputFrame){.bytes[FRAME_PRESENT] = changes.data[0] == MARK_BACK};
    for (size_t i = 0; i + 1 < changes.size; i += 2)
        if (changes.data[i] % CHANGE < FRAME_PRESENT)
            frame->bytes[changes.data[i] % CHANGE] = changes.data[i + 1];
}

void playhead_step(Playhead *head, const Party *party) {
    head->tick++;
    for (int i = 0; i < INPUT_PLAYERS; i++) {
        const Track *track = &party->tracks[i];
        Reader reader = {buffer_bytes(&track->changes), head->at[i]};
        for (; head->taken[i] < MIN(head->tick, track->count); head->taken[i]++)
            apply_changes(&head->frames[i], reader_sized(&reader));
        head->at[i] = reader.at;
    }
}
