// Timers on the simulation's clocks. Those due together ring in the order in which they were set.
#pragma once

#include "core/error.h"
#include "core/region.h"

#define TIMERS_MAX 1000000
#define TIMERS_SHORTEST_PERIOD 0.001 // Seconds.

typedef struct Timers Timers;

typedef struct {
    double delay;  // Seconds to the first ring.
    double period; // Seconds between later ones. 0: it rings once, and ends.
    bool unscaled; // It ignores the time scale and pause.
} TimerDesc;

Timers *timers_create(Region *region); // NULL if memory ran out.
bool timers_add(Timers *timers, const TimerDesc *desc, Handle *out, Error *err);
void timers_cancel(Timers *timers, Handle handle);
// Gives a live timer a new time to its next ring, as if it had just been set.
void timers_restart(Timers *timers, Handle handle, double delay);
bool timers_alive(const Timers *timers, Handle timer);
double timers_remaining(const Timers *timers, Handle handle); // Of a live timer.
double timers_now(const Timers *timers, bool unscaled);       // Seconds on one of the clocks.
uint64_t timers_checksum(const Timers *timers, uint64_t sum);

// Call at the start of each tick.
void timers_set_clocks(Timers *timers, double scaled, double unscaled);
// Call before a run of timers_take_due. Timers set during the run wait for the next one.
void timers_begin_ringing(Timers *timers);
bool timers_take_due(Timers *timers, Handle *out);
