#include "net_peer.h"

#include "core/text.h"
#include "net/controls.h"
#include "net/party.h"

enum { MOST_TICKS = 300, PIECE = 200 };

static const Bytes identity = {(const uint8_t *)"\4game\4duel", 10};

static void open_member(Party *party, const Terms *terms) {
    link_open(&party->link, terms ? NULL : "", (BadLine){0}, 0);
    party_join(party, identity, terms, text_bytes("Ada"), text_bytes("profile"), true);
}

static void play(const Party *party) {
    Error err;
    Controls game = {0};
    REQUIRE(controls_open(&game, 60, &err));
    const char *names[INPUT_PLAYERS];
    for (int i = 0; i < INPUT_PLAYERS; i++) names[i] = party->tracks[i].name;
    for (Playhead head = playhead_start(party); head.tick < MIN(party_known(party), MOST_TICKS);) {
        Playhead before = head;
        playhead_step(&head, party);
        remote_record(game.input, before.frames, head.frames, names, &game.pending);
        controls_step(&game);
        for (int i = party->terms.players; i < INPUT_PLAYERS; i++)
            REQUIRE(!head.frames[i].bytes[FRAME_PRESENT]);
    }
    controls_close(&game);
}

static void ignore_packet(void *context, Bytes packet) {
    (void)context;
    REQUIRE(packet.size <= STREAM_MOST_PACKET);
}

static void forget_guest(void *guest) { *(Guest **)guest = NULL; }

// One guest sends the input as its stream, and the other as whole packets.
static void visit_hub(Bytes input) {
    Hub *hub = hub_create(&(HubDesc){.most_rooms = 1, .timeout = NET_TIMEOUT, .is_apart = true});
    Link *link = malloc(sizeof *link);
    link_open(link, NULL, (BadLine){0}, 0);
    link_attach(link, hub);
    buffer_append(&link->stream.out, input.data, input.size);
    Guest *guest = hub_admit(hub, (NetWire){ignore_packet, forget_guest, &guest}, 0);
    for (Reader reader = reader_of(input); reader_left(&reader) > 0;) {
        Bytes piece = reader_take(&reader, MIN(reader_left(&reader), PIECE));
        if (guest) guest_receive(guest, piece, link->now);
        link_flush(link, link->now + 0.02);
        hub_serve(hub, link->now);
    }
    link_free(link);
    hub_destroy(hub);
    free(link);
}

bool parse_net(Trial *trial, Bytes input, Error *err) {
    (void)trial;
    visit_hub(input);
    Party *party = calloc(1, sizeof *party);
    open_member(party, NULL);
    buffer_append(&party->link.stream.in, input.data, input.size);
    party_read(party);
    if (party->round) play(party);
    *err = party->link.trouble;
    party_free(party);
    free(party);
    return !err->message[0];
}

// All that a third member is sent of a short match, in which one player leaves.
bool net_seed(size_t index, Buffer *out) {
    if (index > 0) return false;
    Hub *hub = hub_create(&(HubDesc){.most_rooms = 1, .timeout = NET_TIMEOUT, .is_apart = true});
    Party *all = calloc(3, sizeof *all);
    for (int i = 0; i < 3; i++) {
        open_member(&all[i], i ? NULL : &(Terms){.players = 2, .data = text_bytes("data")});
        link_attach(&all[i].link, hub);
    }
    for (int step = 1; step < 60; step++) {
        for (Party *party = all; party < all + 3; party++) {
            link_flush(&party->link, step * 0.03);
            if (party == all + 2 || !party->link.guest) continue;
            party_read(party);
            if (step == 8) party_send_ready(party, true);
            if (party->playing)
                party_send_frame(party,
                                 &(InputFrame){{[0] = (uint8_t)step, [FRAME_BUTTONS] = step % 3}});
            if (step == 50) party_send_sum(party, PARTY_SUM_TICKS, 1 + (uint32_t)(party - all));
            if (step == 52) party_send_timing(party, &(Timing){2});
            if (step == 54) party_send_report(party, 40, text_bytes("report"));
        }
        if (step == 56) guest_lost(all[1].link.guest), all[1].link.guest = NULL;
        hub_serve(hub, step * 0.03);
    }
    buffer_assign(out, buffer_bytes(&all[2].link.stream.in));
    for (int i = 0; i < 3; i++) party_free(&all[i]);
    hub_destroy(hub);
    free(all);
    return true;
}
