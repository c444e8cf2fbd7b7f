#include "net/match.h"

#include "assets/loading.h"
#include "core/checksum.h"
#include "platform/clock.h"

enum {
    WATCH_BEHIND = 4,   // Ticks that a spectator keeps in hand against jitter.
    FAR_BEHIND = 20,    // Beyond it a machine hurries.
    MOST_HURRIED = 120, // Ticks in one advance.
};

static void write_record(const Party *party, const Input *input, const InputFrame *before,
                         const InputFrame *now, TickRecord *record) {
    const char *names[INPUT_PLAYERS];
    for (int i = 0; i < INPUT_PLAYERS; i++) names[i] = party->tracks[i].name;
    buffer_clear(&record->bytes);
    remote_record(input, before, now, names, record);
}

Origin match_prepare(const Party *party, Buffer *storage, TickRecord *record) {
    const Terms *terms = &party->terms;
    Playhead head = playhead_start(party);
    write_record(party, NULL, head.frames, head.frames, record);
    party_write_match(party, storage);
    record->bytes.failed |= storage->failed;
    return (Origin){terms->seed + (uint64_t)party->round - 1, terms->unix_time,
                    .arguments = terms->arguments, .match = buffer_bytes(storage)};
}

void match_keep(NetMatch *match) {
    if (!simulation_save(match->desc.sim, &match->snapshot, &match->trouble))
        match->state = MATCH_BROKEN;
}

static void go_back(NetMatch *match) {
    if (!simulation_roll_back(match->desc.sim, &match->snapshot, &match->trouble))
        match->state = MATCH_BROKEN;
}

void match_open(NetMatch *match, const MatchDesc *desc) {
    *match = (NetMatch){*desc, .confirmed = playhead_start(desc->party),
                        .history = desc->party->came_late ? party_known(desc->party) : 0};
    match_keep(match);
}

void match_close(NetMatch *match) {
    if (match->state == MATCH_RUNS) go_back(match);
    outbox_set_mode(match->desc.sim->host->outbox, OUTBOX_LIVE);
    region_copy_free(&match->snapshot);
    audit_free(&match->audit);
    buffer_free(&match->record.bytes);
}

static bool has_stopped(const Simulation *sim) {
    return sim->halted || sim->quit_requested || sim->restart_requested || sim->finish_requested;
}

static int64_t last_tick(const NetMatch *match) {
    int64_t probe = match->desc.party->probe, last = match->desc.last_tick;
    return MIN(probe ? probe : INT64_MAX, last < 0 ? INT64_MAX : last);
}

// Moving the present

static void play_on(NetMatch *match, int due) {
    Party *party = match->desc.party;
    const Track *own = &party->tracks[party_self(party)->player - 1];
    bool lockstep = match->desc.sim->host->config.online.lockstep;
    if (party_known(party) - match->present > FAR_BEHIND + match->clock.delay)
        match->present =
            MIN(party_known(party) - match->clock.delay, match->present + MOST_HURRIED);
    for (; due > 0 && match->present < last_tick(match); due--) {
        clockwork_tick(&match->clock, party, match->present, lockstep);
        while (own->count <= match->present + match->clock.delay &&
               own->count - own->logged < PARTY_MOST_UNLOGGED) {
            InputFrame frame = match->desc.sample(match->desc.context, own->count + 1);
            party_send_frame(party, &frame);
        }
        int64_t reach = MIN(party_known(party) + (lockstep ? 0 : MOST_PREDICTED), own->count);
        if (match->present >= reach) {
            match->figures.stalls++;
            match->waited++;
            return;
        }
        match->present++;
        match->waited = 0;
    }
}

static void watch_on(NetMatch *match, int due) {
    Party *party = match->desc.party;
    int64_t behind = party_known(party) - match->present;
    int64_t ticks =
        behind > FAR_BEHIND ? MIN(behind - WATCH_BEHIND, MOST_HURRIED) : MIN(behind, due);
    match->present += MAX(ticks, 0);
    match->waited = ticks > 0 ? 0 : match->waited + 1;
    match->clock.haste = CLAMP((double)(behind - WATCH_BEHIND) * 0.01, -0.04, 0.04);
    int vacancy = party->playing && behind <= FAR_BEHIND ? party_vacancy(party) : 0;
    if (vacancy && vacancy != match->asked_for) party_send_return(party, vacancy);
    match->asked_for = vacancy;
}

// Running ticks

// Steps to the next tick, and makes its record. Returns whether it ran before with other frames.
static bool prepare_tick(NetMatch *match, Playhead *head) {
    const Simulation *sim = match->desc.sim;
    Playhead before = *head;
    playhead_step(head, match->desc.party);
    write_record(match->desc.party, sim->input, before.frames, head->frames, &match->record);
    assets_record_ends(sim->assets, &match->record);
    bool repeats = match->desc.quiet || head->tick <= match->history;
    outbox_set_mode(sim->host->outbox, repeats ? OUTBOX_REPEAT : OUTBOX_PREDICTED);
    uint64_t hash = CHECKSUM_VALUE(0, head->frames);
    uint64_t *guess = &match->guesses[head->tick % (int64_t)COUNT_OF(match->guesses)];
    bool was_wrong = head->tick <= match->guessed && *guess != hash;
    *guess = hash;
    match->guessed = MAX(match->guessed, head->tick);
    return was_wrong;
}

static bool confirm_until(NetMatch *match, int64_t goal) {
    Simulation *sim = match->desc.sim;
    bool corrected = false;
    if (sim->tick >= goal || has_stopped(sim)) return false;
    while (sim->tick < goal && !has_stopped(sim)) {
        corrected |= prepare_tick(match, &match->confirmed);
        if (match->desc.confirm)
            match->desc.confirm(match->desc.context, &match->record);
        else
            simulation_tick(sim, &match->record);
        if (!match->desc.quiet) outbox_confirm(sim, sim->tick);
        if (!sim->halted) audit_tick(&match->audit, sim, match->desc.party);
    }
    simulation_tidy(sim);
    match_keep(match);
    return corrected;
}

// An error or an ending may be a wrong guess, so the picture waits before it.
static bool predict_until(NetMatch *match, int64_t goal) {
    Simulation *sim = match->desc.sim;
    bool corrected = false;
    for (Playhead head = match->confirmed; sim->tick < goal && match->state == MATCH_RUNS;) {
        corrected |= prepare_tick(match, &head);
        simulation_tick(sim, &match->record);
        if (!has_stopped(sim)) continue;
        goal = sim->tick - 1;
        head = match->confirmed;
        go_back(match);
    }
    return corrected;
}

static void judge(NetMatch *match) {
    const Simulation *sim = match->desc.sim;
    Party *party = match->desc.party;
    bool is_cut_off = !party->playing || party->link.trouble.message[0];
    bool is_last = has_stopped(sim) || sim->tick >= last_tick(match) ||
                   (is_cut_off && sim->tick >= party_known(party));
    bool follows = !party_self(party)->player && !match->desc.unchecked;
    bool is_broken = party->probe
                         ? is_last && audit_explain(&match->audit, sim, party, &match->trouble)
                         : follows && !audit_follows(&match->audit, party, &match->trouble);
    if (is_broken)
        match->state = MATCH_BROKEN;
    else if (is_last && !party->probe)
        match->state = MATCH_ENDED;
}

void match_advance(NetMatch *match, int due) {
    Simulation *sim = match->desc.sim;
    Party *party = match->desc.party;
    if (match->state != MATCH_RUNS || due == 0) return;
    int64_t shown = match->present;
    if (party_self(party)->player && party->playing && !party->link.trouble.message[0])
        play_on(match, due);
    else
        watch_on(match, due);
    match->present = MIN(match->present, last_tick(match));
    int64_t goal = MIN(match->present, party_known(party));
    bool may_end = party->probe || !party->playing || party->link.trouble.message[0] ||
                   has_stopped(sim) || goal == last_tick(match);
    if (match->present == shown && goal <= match->confirmed.tick && !may_end) return;

    double began = os_seconds();
    go_back(match);
    bool corrected = match->state == MATCH_RUNS && confirm_until(match, goal);
    if (match->state == MATCH_RUNS) judge(match);
    if (!has_stopped(sim)) corrected |= predict_until(match, match->present);
    NetFigures *figures = &match->figures;
    figures->rollbacks += corrected;
    figures->rollback_seconds += (os_seconds() - began - figures->rollback_seconds) * 0.05;
    figures->predicted = (int)(sim->tick - match->confirmed.tick);
    figures->delay = match->clock.delay;
    figures->ping = party->link.stream.round_trip;
}

const Track *match_awaited(const NetMatch *match) {
    const Party *party = match->desc.party;
    if (match->waited < match->desc.sim->host->config.tick_rate / 2 + 1) return NULL;
    for (const Track *track = party->tracks; track < party->tracks + INPUT_PLAYERS; track++)
        if (track->open && track->count == party_known(party)) return track;
    return NULL;
}
