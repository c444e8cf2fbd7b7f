#include "net/gathering.h"

#include "core/text.h"

#define STEP 0.004

static Party *add(Gathering *gathering, const Terms *terms, const char *name, bool plays,
                  BadLine line) {
    Party *party = &gathering->members[gathering->count++];
    line.seed = (uint64_t)gathering->count;
    link_open(&party->link, terms ? NULL : "", line, gathering->now);
    link_attach(&party->link, gathering->hub);
    party_join(party, (Bytes){0}, terms, text_bytes(name), (Bytes){0}, plays);
    while (!party->is_in && !party->link.trouble.message[0]) gathering_wait(gathering, STEP);
    return party;
}

Gathering *gathering_create(int players, BadLine line) {
    Gathering *gathering = calloc(1, sizeof *gathering);
    gathering->hub =
        hub_create(&(HubDesc){.most_rooms = 1, .timeout = NET_TIMEOUT, .is_apart = true});
    add(gathering, &(Terms){.players = players}, "Ada", true, line);
    return gathering;
}

Party *gathering_join(Gathering *gathering, const char *name, bool plays, BadLine line) {
    return add(gathering, NULL, name, plays, line);
}

void gathering_leave(Party *party) {
    party_free(party);
    memset(party, 0, sizeof *party);
}

void gathering_free(Gathering *gathering) {
    for (int i = 0; i < gathering->count; i++) party_free(&gathering->members[i]);
    hub_destroy(gathering->hub);
    free(gathering);
}

void gathering_wait(Gathering *gathering, double seconds) {
    for (double until = gathering->now + seconds; gathering->now < until;) {
        gathering->now += STEP;
        for (Party *party = gathering->members; party < gathering->members + gathering->count;
             party++) {
            if (!party->link.guest) continue;
            link_flush(&party->link, gathering->now);
            party_read(party);
        }
        hub_serve(gathering->hub, gathering->now);
    }
}
