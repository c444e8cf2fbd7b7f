// This machine's place in online play: what `draw` may know of it, and what the game has asked for.
#pragma once

#include "core/buffer.h"

// How a match goes on this machine.
typedef struct {
    double ping;             // Seconds to the room and back.
    int delay, predicted;    // Ticks: until local input takes effect, and past the confirmed one.
    int64_t rollbacks;       // So far, that corrected a wrong prediction.
    int64_t stalls;          // Ticks that had to wait for a peer.
    double rollback_seconds; // Of the latest frames, to go back and play forward again.
    double sent;             // Bytes a second to one other machine, with the packets' headers.
} NetFigures;

// A zeroed one is offline.
typedef struct Seat {
    int player;                // In a match, this machine's. 0 for a spectator.
    const struct Input *input; // In a match, this machine's own devices.
    char language[40];         // In a match, the one that the player has chosen, or "".
    NetFigures figures;

    Buffer lobby; // The game wants the lobby, with this LobbyWish. Empty if it does not.
    bool leaves;  // The game wants this machine out of the match.
} Seat;

// What a game suggests to the lobby. Each text is at most LOBBY_MOST_TEXT bytes.
typedef struct {
    int players; // 0: as game.json says.
    Bytes name, address, room, language;
    Bytes data, profile; // Encoded tables.
} LobbyWish;

enum { LOBBY_MOST_TEXT = 120, LOBBY_MOST_DATA = 8192, LOBBY_MOST_PROFILE = 1024 };

static inline void lobby_wish_write(Buffer *out, const LobbyWish *wish) {
    const Bytes parts[] = {wish->name,     wish->address, wish->room,
                           wish->language, wish->data,    wish->profile};
    buffer_u8(out, (uint8_t)wish->players);
    for (size_t i = 0; i < COUNT_OF(parts); i++) buffer_sized(out, parts[i]);
}

static inline LobbyWish lobby_wish_read(Bytes bytes) {
    Reader reader = reader_of(bytes);
    LobbyWish wish = {.players = reader_u8(&reader)};
    Bytes *parts[] = {&wish.name,     &wish.address, &wish.room,
                      &wish.language, &wish.data,    &wish.profile};
    for (size_t i = 0; i < COUNT_OF(parts); i++) *parts[i] = reader_sized(&reader);
    return wish;
}
