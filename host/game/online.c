#include "game/online.h"

#include "core/plain.h"
#include "core/text.h"
#include "game/lobby.h"
#include "game/pace.h"
#include "input/devices.h"
#include "input/script.h"
#include "net/identity.h"
#include "platform/clock.h"
#include "sim/preferences.h"

#define LAST_MATCH_FILE "last-match.rec"
#define PARTING_SECONDS 2

// The room

static void carry_packets(Online *online) {
    double now = os_seconds();
    link_flush(&online->party.link, now);
    if (online->hub) hub_serve(online->hub, now);
    transport_serve(online->transport, now);
}

static void take_packets(Online *online) {
    double now = os_seconds();
    online->party.link.now = now;
    transport_serve(online->transport, now);
    if (online->hub) hub_gather(online->hub, now);
    stream_catch_up(&online->party.link.stream, now);
    party_read(&online->party);
}

// The others may still need this machine's last input. A browser sends it after it has closed.
static void hang_up(Online *online) {
    Link *link = &online->party.link;
    double until = os_seconds() + (online->lobby ? PARTING_SECONDS : link->timeout);
    stream_flush(&link->stream, 0, os_seconds());
    while (transport_is_direct && link->welcome && !link->trouble.message[0] &&
           os_seconds() < until &&
           (link->stream.out.size || (online->hub && !hub_is_delivered(online->hub)))) {
        carry_packets(online);
        party_read(&online->party);
        os_sleep(0.002);
    }
    link->stream.wire = (NetWire){0};
    party_free(&online->party);
    hub_destroy(online->hub);
    transport_close(online->transport);
    online->hub = NULL;
    online->transport = NULL;
    online->party = (Party){0};
}

static bool connect_link(Online *online, const OnlineDesc *desc, Error *err) {
    Link *link = &online->party.link;
    char code[ROOM_CODE_LENGTH + 1] = "";
    const char *address = desc->host ? desc->host : desc->join ? desc->join : desc->relay;
    bool opens = desc->host || (desc->relay && !desc->room);
    BadLine line = online->run->desc.online.line;
    line.seed = os_random_seed();
    if (online->run->desc.game.trust)
        return error_set(
            err, "a match cannot go with --trust: real files and C modules cannot be rolled back");
    if (desc->room && !room_code_parse(desc->room, code, err)) return false;
    snprintf(online->address, sizeof online->address, "%s", address);
    link_open(link, opens ? NULL : code, desc->host ? (BadLine){0} : line, os_seconds());
    if (!desc->host)
        return (online->transport = transport_connect(address, code, link, err)) != NULL;
    online->hub = hub_create(&(HubDesc){.most_rooms = 1, .timeout = NET_TIMEOUT, .line = line});
    if (!online->hub) return error_out_of_memory(err);
    link_attach(link, online->hub);
    online->transport = transport_listen(address, online->hub, 2 * ROOM_MOST_MEMBERS, err);
    if (online->transport)
        snprintf(online->address, sizeof online->address, "%.*s:%d", (int)strcspn(address, ":"),
                 address, transport_port(online->transport));
    return online->transport != NULL;
}

// With no window there is nobody to try again.
static void give_notice(Online *online, const Error *err) {
    online->notice = *err;
    run_print_fault(online->run, err);
    if (!online->lobby) online->run->over = online->run->failed = true;
}

void online_enter(Online *online, const OnlineDesc *desc) {
    const RunDesc *run = &online->run->desc;
    const Host *host = online->run->sim->host;
    Error err;
    online->notice.message[0] = 0;
    online->round = 0;
    online->announced = online->gets_ready = false;
    online->state = ONLINE_ROOM;
    buffer_clear(&online->identity);
    identity_write(host, &online->identity);
    if (!connect_link(online, desc, &err)) {
        online_leave(online);
        give_notice(online, &err);
        return;
    }
    LOG(host->log, LOG_INFO, "net", "connecting to %s", online->address);
    LobbyWish wish = lobby_wish_read(buffer_bytes(&online->wish));
    // From the lobby, each room has a seed of its own.
    Terms terms = {.players = desc->players ? desc->players : host->config.online.players,
                   desc == &run->online ? run->origin.seed : os_random_seed() >> 32,
                   run->origin.headless ? run->origin.unix_time : (int64_t)os_unix_time(),
                   run->origin.arguments,
                   wish.data};
    bool opens = desc->host || (desc->relay && !desc->room);
    party_join(&online->party, buffer_bytes(&online->identity), opens ? &terms : NULL,
               text_bytes(desc->name ? desc->name : ""), wish.profile, !desc->watches);
}

// Whoever has started a room from the command line needs to be told where it is.
static void announce(Online *online) {
    const Link *link = &online->party.link;
    online->announced = true;
    LOG(online->run->sim->host->log, LOG_INFO, "net", "in the room");
    if (online->gets_ready) party_send_ready(&online->party, true);
    if (!online_is_asked(&online->run->desc.online)) return;
    if (link->code[0])
        plain_printf(stderr, "In room %s at %s\n", room_code_show(link->code).text,
                     online->address);
    else
        plain_printf(stderr, "%s %s\n", online->hub ? "Hosting at" : "Joined", online->address);
}

// The match

static bool open_controls(Online *online, Error *err) {
    const Host *host = online->run->sim->host;
    if (!controls_open(&online->controls, host->config.tick_rate, err)) return false;
    Input *input = online->controls.input;
    Buffer file = {0};
    if (saves_read_file(host->saves, REBINDING_FILE, &file, err) == SAVE_READ)
        input_load_rebinding(input, REBINDING_FILE, buffer_bytes(&file), err);
    buffer_free(&file);
    input_devices_resync(host->input_devices);
    return true;
}

static void step_controls(Online *online) {
    Controls *controls = &online->controls;
    const Host *host = online->run->sim->host;
    input_devices_sample(host->input_devices, controls->input, &controls->pending);
    controls_step(controls);
}

static InputFrame sample(void *context, int64_t tick) {
    Online *online = context;
    Run *run = online->run;
    Controls *controls = &online->controls;
    Error err;
    remote_mirror(controls->input, run->sim->input);
    if (run->script &&
        !input_script_inject(run->script, controls->input, tick, &controls->pending, &err)) {
        run_print_fault(run, &err);
        run->over = run->failed = true;
    }
    step_controls(online);
    return remote_sample(controls->input, run->sim->input, 0, run->sim->host->config.online.mouse);
}

static void confirm(void *context, const TickRecord *record) {
    Run *run = ((Online *)context)->run;
    run_tick(run, record);
    run->ticks_run++;
}

static void begin_match(Online *online) {
    Run *run = online->run;
    Seat *seat = run->sim->host->seat;
    Buffer storage = {0};
    TickRecord record = {0};
    Origin origin = match_prepare(&online->party, &storage, &record);
    input_set_text_entry(online->controls.input, false);
    online->round = online->party.round;
    online->notice.message[0] = 0;
    *seat =
        (Seat){party_self(&online->party)->player, online->controls.input, .lobby = seat->lobby};
    JsonFile kept;
    preferences_read(run->sim->host, &kept);
    preferences_choose_language(run->sim->host, &kept,
                                lobby_wish_read(buffer_bytes(&online->wish)).language);
    run_start_from(run, &origin, &record);
    preferences_choose_volumes(run->sim, &kept);
    json_file_free(&kept);
    buffer_free(&storage);
    buffer_free(&record.bytes);
    int64_t ticks = run->desc.ticks < 0 ? -1 : run->desc.ticks - run->ticks_run;
    match_open(&online->match,
               &(MatchDesc){run->sim, &online->party, sample, confirm, online, ticks});
    online->state = ONLINE_MATCH;
}

static void end_match(Online *online) {
    Run *run = online->run;
    const Host *host = run->sim->host;
    Failure failure = {0};
    bool failed = run->sim->halted_in_draw;
    if (failed) failure_copy(&failure, &run->sim->failure);
    const NetFigures *figures = &online->match.figures;
    LOG(host->log, LOG_INFO, "net",
        "the match is over: ping %.0f ms, input delay %d, %d rollbacks, %d ticks waited, %.0f "
        "bytes a second",
        figures->ping * 1000, figures->delay, (int)figures->rollbacks, (int)figures->stalls,
        figures->sent);
    match_close(&online->match);
    host->seat->input = NULL;
    run->haste = 0;
    online->state = ONLINE_ROOM;
    run_flush(run);
    run_survey(run, true);
    if (failed) simulation_halt(run->sim, &failure);
    failure_free(&failure);
    Error err;
    char path[OS_PATH_MAX];
    if (!run->desc.record_path && !(saves_prepare_file(host->saves, LAST_MATCH_FILE, path, &err) &&
                                    recorder_save(run->recorder, path, &err)))
        LOG(host->log, LOG_WARN, "net", "the match's recording is lost: %s", err.message);
}

// What lies behind the lobby is the game as it starts offline.
static void restore_game(Online *online) {
    Run *run = online->run;
    if (!online->lobby) run->over = true;
    if (!run->over && run->sim->origin.match.size) run_start(run);
    buffer_clear(&run->sim->host->seat->lobby);
}

void online_stop(Online *online) {
    if (online_plays(online)) end_match(online);
    if (online && online->state == ONLINE_ROOM) hang_up(online);
    if (online) online->state = ONLINE_OFF;
}

void online_leave(Online *online) {
    online_stop(online);
    online->state = ONLINE_MENU;
    restore_game(online);
}

void online_close(Online *online) {
    online_stop(online);
    input_devices_resync(online->run->sim->host->input_devices);
    if (!online->run->sim->events) run_start(online->run);
}

static void follow_ending(Online *online) {
    Run *run = online->run;
    const Simulation *sim = run->sim;
    Party *party = &online->party;
    Error trouble =
        online->match.state == MATCH_BROKEN ? online->match.trouble : party->link.trouble;
    bool is_broken = online->match.state == MATCH_BROKEN;
    bool is_last = sim->quit_requested || run->ticks_run == run->desc.ticks;
    if (!is_broken && (sim->halted || is_last)) {
        online_stop(online);
        run->over |= !sim->halted;
        return;
    }
    bool was_finished = sim->restart_requested || sim->finish_requested;
    if (!was_finished && !trouble.message[0] && party_self(party)->player)
        error_set(&trouble, "the match has ended on another machine, and not on this one");
    bool rematch = !is_broken && sim->restart_requested && !party->link.trouble.message[0];
    if (party->playing && party_self(party)->player && !party->link.trouble.message[0])
        party_send_done(party);
    end_match(online);
    if (is_broken || (trouble.message[0] && !was_finished)) give_notice(online, &trouble);
    if (is_broken && !sim->host->desc.exported) run_keep_recording(run);
    if (rematch)
        party_send_ready(party, true);
    else if (party->link.trouble.message[0] || (is_broken && !party_self(party)->player))
        online_leave(online);
    else
        restore_game(online);
}

static void count_traffic(Online *online, NetFigures *figures) {
    double now = os_seconds();
    uint64_t bytes =
        online->hub ? hub_most_sent(online->hub) : online->party.link.stream.wire_bytes;
    if (now - online->counted_at < 1) return;
    figures->sent =
        (double)(bytes - MIN(bytes, online->counted_bytes)) / (now - online->counted_at);
    online->counted_at = now;
    online->counted_bytes = bytes;
}

static void play(Online *online, int due) {
    const Host *host = online->run->sim->host;
    NetMatch *match = &online->match;
    Seat *seat = host->seat;
    seat->player = party_self(&online->party)->player;
    if (!seat->player && due > 0) {
        remote_mirror(online->controls.input, online->run->sim->input);
        step_controls(online);
    }
    match_advance(match, due);
    count_traffic(online, &match->figures);
    seat->figures = match->figures;
    online->run->haste = match->clock.haste;
    bool may_escape = !seat->player || match_awaited(match);
    if (match->state != MATCH_RUNS)
        follow_ending(online);
    else if (seat->leaves ||
             (may_escape && input_devices_raw(host->input_devices)->down[SOURCE_ESCAPE]))
        online_leave(online);
}

static void wait_in_room(Online *online) {
    const Party *party = &online->party;
    Error trouble = party->link.trouble;
    if (party->is_in && !online->announced) announce(online);
    // A short match may be over before a slow spectator has seen it start.
    if (party->is_in && party->round != online->round && (party->playing || !party->came_late)) {
        begin_match(online);
    } else if (trouble.message[0]) {
        error_prefix(&trouble, "%s", online->address);
        online_leave(online);
        give_notice(online, &trouble);
    }
}

void online_frame(Online *online) {
    int due = pace_ticks_due(online->run);
    if (online->state >= ONLINE_ROOM) take_packets(online);
    if (online_plays(online) && online->party.round != online->round) end_match(online);
    if (online->state == ONLINE_ROOM) wait_in_room(online);
    if (online_plays(online)) {
        play(online, due);
    } else if (online->lobby && online_holds(online) && due > 0) {
        step_controls(online);
        lobby_update(online->lobby, online);
    }
    if (online->state >= ONLINE_ROOM) carry_packets(online);
}

void online_begin(Run *run) {
    const Host *host = run->sim->host;
    bool is_first = !run->online, is_asked = is_first && online_is_asked(&run->desc.online);
    if (!is_asked && host->desc.headless) {
        LOG(host->log, LOG_WARN, "net", "the lobby needs a window; use --host, --join or --relay");
        buffer_clear(&host->seat->lobby);
        return;
    }
    Error err;
    error_out_of_memory(&err);
    if (is_first && (run->online = calloc(1, sizeof *run->online))) {
        run->online->run = run;
        if (!host->desc.headless) run->online->lobby = lobby_create(host);
    }
    Online *online = run->online;
    if (!online || (!online->lobby && !host->desc.headless) || !open_controls(online, &err)) {
        run_print_fault(run, &err);
        run->over = run->failed = true;
        return;
    }
    buffer_assign(&online->wish, buffer_bytes(&host->seat->lobby));
    buffer_clear(&host->seat->lobby);
    run->slowdown = 0;
    online->state = ONLINE_MENU;
    online->notice.message[0] = 0;
    if (online->lobby) lobby_suggest(online->lobby, online, is_asked ? &run->desc.online : NULL);
    if (!is_asked) LOG(host->log, LOG_INFO, "net", "the lobby is open");
    if (!is_asked) return;
    online_enter(online, &run->desc.online);
    online->gets_ready = true;
}

void online_destroy(Online *online) {
    if (!online) return;
    lobby_destroy(online->lobby);
    controls_close(&online->controls);
    buffer_free(&online->wish);
    buffer_free(&online->identity);
    free(online);
}
