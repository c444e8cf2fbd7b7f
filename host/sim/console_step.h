// A console line as a step of the simulation: recorded between two ticks, as changed files are.
#pragma once

#include "sim/probe.h"
#include "sim/simulation.h"

// Adds a RECORD_CONSOLE entry: the kind, slot and generation of what is picked, then the line.
void console_step_add(TickRecord *record, Picked picked, Bytes line);
bool is_console_step(const TickRecord *record);
// Runs the record's line, and appends its results or its error to `out`. False after an error,
// which does not halt the game. Nor does success lift a halt.
bool simulation_console(Simulation *sim, const TickRecord *record, bool played, Buffer *out);
