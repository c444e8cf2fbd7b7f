// A run's online play: the way into a room, the matches there, and the way back to the game. While
// it holds the run, it runs the frames in place of the game's own ticks.
#pragma once

#include "net/controls.h"
#include "net/match.h"
#include "net/transport.h"

struct Run;

// Which way to a room. Exactly one of the first three is set, or none for no room.
typedef struct {
    const char *host, *join, *relay;
    const char *room; // With `relay`, the code of a room to join. NULL opens one.
    const char *name; // May be NULL.
    int players;      // 0: as game.json says.
    bool watches;
    BadLine line;
} OnlineDesc;

static inline bool online_is_asked(const OnlineDesc *desc) {
    return desc->host || desc->join || desc->relay;
}

typedef enum { ONLINE_OFF, ONLINE_MENU, ONLINE_ROOM, ONLINE_MATCH } OnlineState;

typedef struct Online {
    struct Run *run;
    OnlineState state;
    Controls controls;
    struct Lobby *lobby; // NULL when headless.
    Buffer wish;         // The game's LobbyWish.
    Error notice;        // Why the last room or match has ended, or "".

    // In a room.
    Hub *hub; // If it is hosted here.
    Transport *transport;
    Party party;
    Buffer identity;
    char address[ADDRESS_MOST_HOST + 8];
    bool announced;
    bool gets_ready; // As soon as it is in, with no click.
    int round;       // The party's, of the last match that was entered.
    NetMatch match;
    double counted_at;
    uint64_t counted_bytes;
} Online;

// Opens the room that the run's desc asks for, or else the lobby that the game has asked for.
void online_begin(struct Run *run);
void online_destroy(Online *online);
static inline bool online_holds(const Online *online) {
    return online && online->state != ONLINE_OFF;
}
static inline bool online_plays(const Online *online) {
    return online && online->state == ONLINE_MATCH;
}
static inline bool online_stands_still(const Online *online) {
    return online_holds(online) && (!online_plays(online) || online->match.waited > 0);
}
void online_frame(Online *online);
// Gives up any room, and leaves the simulation at a confirmed tick. An error in `draw` stays.
void online_stop(Online *online);

// For the lobby.
void online_enter(Online *online, const OnlineDesc *desc);
void online_leave(Online *online); // Back to the menu.
void online_close(Online *online); // Back to the game.
