// A whole match in one process, for tests and benchmarks: a hub, each player and a spectator, on
// imitated lines and an imitated clock. It opens no socket. The machines take turns in one
// simulation, each with its own snapshot, and between calls it is the spectator's.
#pragma once

#include "net/controls.h"
#include "net/match.h"

typedef struct {
    Simulation *sim;
    int players;
    BadLine line;  // Between any two players, by way of the hub.
    Origin origin; // Its seed, time and arguments.
    Bytes data;
    bool draws; // Each player draws each frame.
} RehearsalDesc;

typedef struct {
    Party party;
    NetMatch match;
    Controls controls;
    struct Rehearsal *rehearsal;
    bool connected, in_match;
    double owed; // Ticks.
} Peer;

typedef struct Rehearsal {
    RehearsalDesc desc;
    Hub *hub;
    Peer peers[INPUT_PLAYERS + 1]; // The spectator, then the players.
    SimulationSnapshot start;
    double now;
} Rehearsal;

// Plays the lobby, and starts the simulation. If that fails it is halted, and this still succeeds.
Rehearsal *rehearsal_create(const RehearsalDesc *desc, Error *err);
// Call it once, when the simulation is as every machine is to start with it.
bool rehearsal_begin(Rehearsal *rehearsal, Error *err);
void rehearsal_destroy(Rehearsal *rehearsal);
// Gives input entries to every player's machine. Each takes its own player's actions from them.
void rehearsal_press(Rehearsal *rehearsal, const TickRecord *entries);
void rehearsal_connect(Rehearsal *rehearsal, int player, bool connected);
// Plays on until the spectator has run one more tick, or its match is over. False on a desync, and
// when the game fails, which leaves the simulation halted.
bool rehearsal_tick(Rehearsal *rehearsal, Error *err);
bool rehearsal_is_over(const Rehearsal *rehearsal);
// Plays on until the ticks so far have been compared.
bool rehearsal_settle(Rehearsal *rehearsal, Error *err);
