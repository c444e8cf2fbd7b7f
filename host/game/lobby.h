// The stock lobby. It is the host's own, so a script can neither hide an address nor press a
// button.
#pragma once

#include "game/online.h"

typedef struct Lobby Lobby;

Lobby *lobby_create(const Host *host); // NULL if memory ran out.
void lobby_destroy(Lobby *lobby);
// Fills the fields from the command line, which may be NULL, the game's wish and game.json.
void lobby_suggest(Lobby *lobby, const Online *online, const OnlineDesc *given);
// Call once the controls have stepped.
void lobby_update(Lobby *lobby, Online *online);
// Over the game. In a match it shows only why the game stands still, or that it is being watched.
void lobby_draw(Lobby *lobby, const Online *online);
