// Compares a match's confirmed ticks between machines, and says where they have come apart.
//
// Every tick's checksums are chained into a sum that is sent twice a second, with a survey of the
// game's Lua data. When two sums differ, each player stops at one later tick and sends a report:
// the checksums of its latest ticks, which give the first that differs, and a survey, which gives a
// value.
#pragma once

#include "net/party.h"
#include "sim/checksum.h"
#include "sim/simulation.h"

enum { AUDIT_TICKS = 256 };

// A zeroed one stands at the start.
typedef struct {
    uint64_t chain;
    uint16_t marks[AUDIT_TICKS][PART_COUNT]; // By tick.
    ARRAY(uint32_t) sums;
    size_t compared; // Of `sums`, with the party's.
    Buffer survey;
    bool reported;
} Audit;

void audit_free(Audit *audit);
// Call after each confirmed tick.
void audit_tick(Audit *audit, const Simulation *sim, Party *party);
// For one who sends no sums. False if its own differ from the players'.
bool audit_follows(Audit *audit, const Party *party, Error *err);
// Call at the party's probe, in the confirmed state, until it returns true and says what differs.
bool audit_explain(Audit *audit, const Simulation *sim, Party *party, Error *err);
