// A hub and its members in one process, on an imitated clock.
#pragma once

#include "net/party.h"

typedef struct {
    Hub *hub;
    Party members[ROOM_MOST_MEMBERS + 1];
    int count;
    double now;
} Gathering;

// Free it with gathering_free. The first member opens the room, for so many players.
Gathering *gathering_create(int players, BadLine line);
void gathering_free(Gathering *gathering);
// Returns once it is in, or refused.
Party *gathering_join(Gathering *gathering, const char *name, bool plays, BadLine line);
void gathering_leave(Party *party);
void gathering_wait(Gathering *gathering, double seconds);
