// Measures online play. programs/net.lua runs it.
#include "core/plain.h"
#include "core/sort.h"
#include "core/text.h"
#include "game/game.h"
#include "input/script.h"
#include "net/gathering.h"
#include "net/rehearsal.h"
#include "net/transport.h"
#include "platform/clock.h"
#include "platform/socket.h"
#include "script/script.h"

enum { RATE = 60, MINUTE = 60 * RATE };

static void require(bool ok, const Error *err) {
    if (ok) return;
    plain_printf(stderr, "%s\n", err->message);
    exit(1);
}

static Simulation *open_game(const char *path, const char *saves) {
    Error err;
    Game *game = game_create(&(GameDesc){path, .save_dir = saves, .log_level = LOG_WARN,
                                         .headless = true, .fast = true, .hooks = &script_hooks},
                             &err);
    require(game, &err);
    return game_simulation(game);
}

// Each player changes something about eight times a second.
static void press_at_random(Rehearsal *rehearsal, Rng *random) {
    static const char *const actions[] = {"left", "right", "up", "down", "primary"};
    TickRecord entries = {0};
    for (int player = 1; player <= INPUT_PLAYERS; player++) {
        if (rng_up_to(random, 3)) continue;
        char name[32];
        Error err;
        snprintf(name, sizeof name, "%s@%d", actions[rng_up_to(random, COUNT_OF(actions) - 1)],
                 player);
        require(input_inject(rehearsal->desc.sim->input, &entries, name,
                             (double)rng_up_to(random, 1), &err),
                &err);
    }
    rehearsal_press(rehearsal, &entries);
    buffer_free(&entries.bytes);
}

static void play_matches(Simulation *sim, int count) {
    static const char endless[] = "1000";
    int64_t rollbacks = 0, stalls = 0, equal = 0;
    int delay = 0;
    double sent = 0, got = 0;
    for (uint64_t seed = 0; seed < (uint64_t)count; seed++) {
        Error err;
        Origin origin = {seed, .arguments = {(const uint8_t *)endless, sizeof endless}};
        Rehearsal *rehearsal = rehearsal_create(
            &(RehearsalDesc){sim, INPUT_PLAYERS, {0.15, 0.03, 0.05, seed}, origin}, &err);
        require(rehearsal && rehearsal_begin(rehearsal, &err), &err);
        Rng random = rng_seeded(seed, 1);
        for (int tick = 0; tick < MINUTE; tick++) {
            press_at_random(rehearsal, &random);
            require(rehearsal_tick(rehearsal, &err), &err);
            for (int i = 1; i <= INPUT_PLAYERS; i++)
                delay = MAX(delay, rehearsal->peers[i].match.clock.delay);
        }
        require(rehearsal_settle(rehearsal, &err), &err);
        bool same = true;
        size_t last = MINUTE / PARTY_SUM_TICKS - 1;
        for (const Peer *peer = rehearsal->peers + 1; peer <= rehearsal->peers + INPUT_PLAYERS;
             peer++) {
            const NetStream *stream = &peer->party.link.stream;
            same &= peer->match.audit.sums.items[last] ==
                    rehearsal->peers[0].match.audit.sums.items[last];
            rollbacks += peer->match.figures.rollbacks;
            stalls += peer->match.figures.stalls;
            sent = MAX(sent, (double)stream->wire_bytes / rehearsal->now);
            got = MAX(got, (double)hub_most_sent(rehearsal->hub) / rehearsal->now);
        }
        equal += same;
        rehearsal_destroy(rehearsal);
    }
    double ticks = (double)count * MINUTE * INPUT_PLAYERS;
    plain_printf(
        stdout,
        "net matches=%d equal=%d most_delay_ticks=%d corrected_percent=%.1f stalled_percent=%.2f "
        "player_sends_bytes_s=%.0f hub_sends_bytes_s=%.0f\n",
        count, (int)equal, delay, (double)rollbacks / ticks * 100, (double)stalls / ticks * 100,
        sent, got);
}

static InputFrame idle(void *context, int64_t tick) {
    (void)context, (void)tick;
    return (InputFrame){0};
}

// The other player's input is always 8 ticks late, so each frame runs those again, and its own.
static void time_rollbacks(Simulation *sim) {
    enum { TICKS = 600 };
    Gathering *all = gathering_create(2, (BadLine){0});
    Party *own = all->members, *other = gathering_join(all, "", true, (BadLine){0});
    party_send_ready(own, true);
    party_send_ready(other, true);
    gathering_wait(all, 1);
    Buffer storage = {0};
    TickRecord record = {0};
    Origin origin = match_prepare(own, &storage, &record);
    simulation_start(sim, &origin, &record);
    double straight = os_cpu_seconds(), rolled = 0;
    for (int tick = 0; tick < TICKS; tick++) simulation_tick(sim, &(TickRecord){0});
    straight = (os_cpu_seconds() - straight) / TICKS;
    simulation_start(sim, &origin, &record);
    NetMatch *match = malloc(sizeof *match);
    match_open(match, &(MatchDesc){sim, own, idle, .last_tick = -1});
    match_advance(match, MOST_PREDICTED);
    for (int tick = 0; tick < TICKS; tick++) {
        party_send_frame(other, &(InputFrame){{(uint8_t)tick}});
        gathering_wait(all, 0.016);
        double began = os_cpu_seconds();
        match_advance(match, 1);
        rolled += (os_cpu_seconds() - began) / TICKS;
        require(match->figures.predicted == MOST_PREDICTED, &(Error){"it did not go back 8 ticks"});
    }
    plain_printf(stdout,
                 "net state_mb=%.1f tick_ms=%.3f rollback_of_8_ms=%.2f over_8_ticks_ms=%.2f\n",
                 (double)match->snapshot.bytes.size / (1 << 20), straight * 1000,
                 (rolled - straight) * 1000, (rolled - straight * 9) * 1000);
}

typedef struct {
    Link link;
    Transport *transport;
} Caller;

static ARRAY(double) passages;

// A message is the time at which it was sent.
static void serve(Caller *caller, bool speaks) {
    double now = os_seconds();
    if (speaks)
        link_send(&caller->link,
                  (Bytes){(const uint8_t *)&(float){(float)fmod(now, 64)}, sizeof(float)});
    link_flush(&caller->link, now);
    transport_serve(caller->transport, now);
    for (RoomEntry entry; link_next(&caller->link, &entry);) {
        Reader reader = reader_of(entry.message);
        if (entry.member != caller->link.member && !entry.left)
            (void)ARRAY_PUSH(&passages, fmod(os_seconds() - reader_f32(&reader), 64));
    }
    require(!caller->link.trouble.message[0], &caller->link.trouble);
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Each player sends 60 times a second. In one room they listen all the time, to time the passage.
static void fill_rooms(const char *address, int rooms, double seconds) {
    int count = 2 * rooms;
    Caller *callers = calloc((size_t)count, sizeof *callers);
    os_allow_many_sockets();
    for (int i = 0; i < count; i++) {
        Error err;
        const char *code = i % 2 ? callers[i - 1].link.code : NULL;
        link_open(&callers[i].link, code, (BadLine){0}, os_seconds());
        require((callers[i].transport = transport_connect(address, code, &callers[i].link, &err)),
                &err);
        for (; !callers[i].link.welcome; os_sleep(0.0005)) serve(&callers[i], false);
        for (int j = 0; i % 50 == 0 && j < i; j++) serve(&callers[j], false);
    }
    plain_printf(stdout, "ready\n");
    fflush(stdout);
    double began = os_seconds();
    int64_t spoken = 0;
    for (; os_seconds() < began + seconds; os_sleep(rooms > 1 ? 0.001 : 0.0001)) {
        for (int most = count; most > 0 && (double)spoken < (os_seconds() - began) * RATE * count;
             most--)
            serve(&callers[spoken++ % count], true);
        for (int i = 0; rooms == 1 && i < count; i++) serve(&callers[i], false);
    }
    sort_stable(passages.items, passages.count, sizeof(double), by_size);
    if (rooms == 1)
        plain_printf(stdout, "median_added_ms=%.2f p99_added_ms=%.2f\n",
                     passages.items[passages.count / 2] * 1000,
                     passages.items[passages.count * 99 / 100] * 1000);
    else
        plain_printf(stdout, "rooms=%d messages_s=%.0f\n", rooms, (double)passages.count / seconds);
}

int main(int count, char **words) {
    if (count != 5) return 2;
    int number = (int)strtol(words[3], NULL, 10);
    if (strcmp(words[1], "matches") == 0) play_matches(open_game(words[2], words[4]), number);
    if (strcmp(words[1], "rollback") == 0) time_rollbacks(open_game(words[2], words[4]));
    if (strcmp(words[1], "rooms") == 0) fill_rooms(words[2], number, strtod(words[4], NULL));
    return 0;
}
