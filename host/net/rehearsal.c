#include "net/rehearsal.h"

#include "core/text.h"
#include "render/render.h"

enum { STEPS_A_TICK = 4 };
#define PATIENCE 60 // Seconds.

static void join(Rehearsal *rehearsal, int place, const Terms *terms) {
    Peer *peer = &rehearsal->peers[place];
    BadLine line = rehearsal->desc.line;
    line = (BadLine){line.delay / 2, line.jitter / 2, line.loss, line.seed * 8 + (uint64_t)place};
    char name[PARTY_NAME_SIZE];
    snprintf(name, sizeof name, "Player %d", place);
    peer->party = (Party){0};
    link_open(&peer->party.link, terms ? NULL : "", place ? line : (BadLine){0}, rehearsal->now);
    link_attach(&peer->party.link, rehearsal->hub);
    party_join(&peer->party, (Bytes){0}, terms, text_bytes(name), (Bytes){0}, place > 0);
    peer->rehearsal = rehearsal;
    peer->connected = true;
    peer->owed = (double)place / STEPS_A_TICK; // No two machines' frames fall together.
}

static void carry_packets(Rehearsal *rehearsal) {
    rehearsal->now += 1.0 / rehearsal->desc.sim->host->config.tick_rate / STEPS_A_TICK;
    for (Peer *peer = rehearsal->peers; peer <= rehearsal->peers + INPUT_PLAYERS; peer++) {
        if (!peer->connected) continue;
        link_flush(&peer->party.link, rehearsal->now);
        party_read(&peer->party);
    }
    hub_serve(rehearsal->hub, rehearsal->now);
}

static bool is_stuck(const Rehearsal *rehearsal, double since, Error *err) {
    if (rehearsal->now - since < PATIENCE) return false;
    return !error_set(err, "the match has stood still for %d seconds", PATIENCE);
}

Rehearsal *rehearsal_create(const RehearsalDesc *desc, Error *err) {
    Rehearsal *rehearsal = calloc(1, sizeof *rehearsal);
    if (!rehearsal) return NULL_OUT_OF_MEMORY(err);
    rehearsal->desc = *desc;
    rehearsal->hub =
        hub_create(&(HubDesc){.most_rooms = 1, .timeout = UINT8_MAX, .is_apart = true});
    const Terms terms = {.players = desc->players,
                         desc->origin.seed,
                         desc->origin.unix_time,
                         desc->origin.arguments,
                         desc->data};
    bool ok = rehearsal->hub || error_out_of_memory(err);
    for (int place = 0; ok && place <= desc->players; place++) {
        Peer *peer = &rehearsal->peers[place];
        ok = controls_open(&peer->controls, desc->sim->host->config.tick_rate, err);
        join(rehearsal, place, place ? NULL : &terms);
        while (ok && !peer->party.is_in && (ok = !is_stuck(rehearsal, 0, err)))
            carry_packets(rehearsal);
        party_send_ready(&peer->party, true);
    }
    const Party *party = &rehearsal->peers[0].party;
    while (ok && !party->playing && (ok = !is_stuck(rehearsal, 0, err))) carry_packets(rehearsal);
    if (!ok) {
        rehearsal_destroy(rehearsal);
        return NULL;
    }
    Buffer storage = {0};
    TickRecord record = {0};
    Origin origin = match_prepare(party, &storage, &record);
    simulation_start(desc->sim, &origin, &record);
    buffer_free(&storage);
    buffer_free(&record.bytes);
    return rehearsal;
}

static InputFrame sample(void *context, int64_t tick) {
    (void)tick;
    Peer *peer = context;
    const Simulation *sim = peer->rehearsal->desc.sim;
    remote_mirror(peer->controls.input, sim->input);
    controls_step(&peer->controls);
    int player = party_self(&peer->party)->player;
    return remote_sample(peer->controls.input, sim->input, player,
                         player == 1 && sim->host->config.online.mouse);
}

static bool enter_match(Rehearsal *rehearsal, Peer *peer, Error *err) {
    Simulation *sim = rehearsal->desc.sim;
    if (!simulation_roll_back(sim, &rehearsal->start, err)) return false;
    bool watches = peer == rehearsal->peers;
    match_open(&peer->match,
               &(MatchDesc){sim, &peer->party, sample, NULL, peer, -1, !watches, watches});
    return peer->in_match = true;
}

bool rehearsal_begin(Rehearsal *rehearsal, Error *err) {
    return simulation_save(rehearsal->desc.sim, &rehearsal->start, err) &&
           enter_match(rehearsal, rehearsal->peers, err);
}

static void leave(Peer *peer) {
    if (peer->in_match) match_close(&peer->match);
    if (peer->connected) party_free(&peer->party);
    peer->connected = peer->in_match = false;
}

void rehearsal_destroy(Rehearsal *rehearsal) {
    if (!rehearsal) return;
    for (int place = INPUT_PLAYERS; place >= 0; place--) {
        leave(&rehearsal->peers[place]);
        controls_close(&rehearsal->peers[place].controls);
    }
    rehearsal->desc.sim->host->seat->input = NULL;
    hub_destroy(rehearsal->hub);
    region_copy_free(&rehearsal->start);
    free(rehearsal);
}

void rehearsal_press(Rehearsal *rehearsal, const TickRecord *entries) {
    for (int player = 1; player <= rehearsal->desc.players; player++)
        record_append(&rehearsal->peers[player].controls.pending, entries);
}

void rehearsal_connect(Rehearsal *rehearsal, int player, bool connected) {
    Peer *peer = &rehearsal->peers[player];
    if (connected == peer->connected) return;
    connected ? join(rehearsal, player, NULL) : leave(peer);
}

static bool play_frame(Rehearsal *rehearsal, Peer *peer, Error *err) {
    Simulation *sim = rehearsal->desc.sim;
    const Host *host = sim->host;
    if (!peer->connected || !peer->party.is_in || !peer->party.round) return true;
    if (!peer->in_match && !enter_match(rehearsal, peer, err)) return false;
    peer->owed += (1 + peer->match.clock.haste) / STEPS_A_TICK;
    if (peer->owed < 1) return true;
    peer->owed--;
    uint64_t steps = host->inbox->steps;
    host->seat->player = party_self(&peer->party)->player;
    host->seat->input = peer->controls.input;
    host->seat->figures = peer->match.figures;
    match_advance(&peer->match, 1);
    bool draws = rehearsal->desc.draws && steps != host->inbox->steps && !sim->halted;
    bool ok =
        !draws || (simulation_draw(sim, 1) && render_present(host->render, host->window, err));
    if (peer->match.state != MATCH_BROKEN) return ok;
    *err = peer->match.trouble;
    return false;
}

bool rehearsal_is_over(const Rehearsal *rehearsal) {
    return rehearsal->peers[0].match.state != MATCH_RUNS;
}

bool rehearsal_tick(Rehearsal *rehearsal, Error *err) {
    Peer *watcher = rehearsal->peers;
    NetMatch *match = &watcher->match;
    Seat *seat = rehearsal->desc.sim->host->seat;
    for (double since = rehearsal->now;
         watcher->party.playing && party_known(&watcher->party) <= match->present;) {
        if (is_stuck(rehearsal, since, err)) return false;
        for (int player = 1; player <= rehearsal->desc.players; player++)
            if (!play_frame(rehearsal, &rehearsal->peers[player], err)) return false;
        carry_packets(rehearsal);
    }
    seat->player = 0;
    seat->input = watcher->controls.input;
    match_advance(match, 1);
    *err = match->trouble;
    return match->state != MATCH_BROKEN && !rehearsal->desc.sim->halted;
}

bool rehearsal_settle(Rehearsal *rehearsal, Error *err) {
    const Peer *watcher = rehearsal->peers;
    int64_t last = watcher->match.present + 2 * (int64_t)PARTY_SUM_TICKS;
    while (!rehearsal_is_over(rehearsal) && (watcher->match.present < last || watcher->party.probe))
        if (!rehearsal_tick(rehearsal, err)) return false;
    return true;
}
