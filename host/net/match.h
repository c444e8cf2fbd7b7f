// One machine's side of a match: it sends its input, confirms the ticks whose inputs have all come,
// and predicts the rest.
//
// It keeps one snapshot, of the last confirmed tick. To advance, it restores that, runs what is
// newly confirmed, saves, and predicts up to the present. So no confirmed tick ever sees what
// `draw` wrote.
#pragma once

#include "net/audit.h"
#include "net/timing.h"

typedef struct {
    Simulation *sim; // Just started, as match_prepare says.
    Party *party;
    // Gives this machine's input for a tick.
    InputFrame (*sample)(void *context, int64_t tick);
    // Runs a confirmed tick, in place of simulation_tick. May be NULL.
    void (*confirm)(void *context, const TickRecord *record);
    void *context;
    int64_t last_tick; // Negative: none.
    bool quiet;        // All its effects are dropped.
    bool unchecked;    // As a spectator, it may differ from the players.
} MatchDesc;

typedef enum {
    MATCH_RUNS,
    MATCH_ENDED,  // The simulation says why, if it was its own doing.
    MATCH_BROKEN, // By a desync, or a failure to save. See `trouble`.
} MatchState;

typedef struct {
    MatchDesc desc;
    MatchState state;
    Error trouble;
    Playhead confirmed;
    SimulationSnapshot snapshot;
    int64_t present; // The tick that is shown.
    int64_t history; // Those up to here ran before this machine came, and have no effects.
    uint64_t guesses[MOST_PREDICTED + 1]; // By tick, the hash of the frames that it last ran with.
    int64_t guessed;                      // The last tick of those.
    int waited;                           // Ticks in a row in which it could not go on.
    int asked_for;                        // The vacant place that it has asked to take.
    Clockwork clock;
    Audit audit;
    NetFigures figures;
    TickRecord record;
} NetMatch;

// What the party's present match starts from. The origin points into `storage`.
Origin match_prepare(const Party *party, Buffer *storage, TickRecord *record);
void match_open(NetMatch *match, const MatchDesc *desc);
// Leaves the simulation at the last confirmed tick.
void match_close(NetMatch *match);
// Call when so many ticks are due. Once it no longer runs, the simulation is at a confirmed tick.
void match_advance(NetMatch *match, int due);
// Makes the simulation as it is the confirmed one. For one that predicts nothing.
void match_keep(NetMatch *match);
// The player whose input it has been waiting for, or NULL.
const Track *match_awaited(const NetMatch *match);
