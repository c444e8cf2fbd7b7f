// What the host shows over the game: the error screen, and the banner that follows a reload.
#pragma once

#include "sim/simulation.h"

// A zeroed one shows nothing.
typedef struct {
    Buffer source; // The lines around the error.
    int first_line;
    Buffer apology;          // What a player sees in place of the error.
    bool offers_full_report; // The apology asks whether the report may hold the player's text.
    Buffer banner;
    enum { BANNER_DONE, BANNER_NOTICE, BANNER_PROBLEM } banner_kind;
    bool offers_redo;    // An edit since the start has not reached all that it should.
    double banner_until; // A problem stays until the next change or start.
    float left, right;   // Points at the sides of the window that something else covers.
} Screens;

void screens_free(Screens *screens);
// Call when the game has just halted.
void screens_show_failure(Screens *screens, const Simulation *sim);
// Each of these logs what it shows.
void screens_show_changes(Screens *screens, const Log *log, const ChangeReport *report);
void screens_show_problem(Screens *screens, const Log *log, const char *problem);
// Call at a start, after which no old version plays on.
void screens_forget_problem(Screens *screens);
// Puts the error and its traceback on the clipboard.
void screens_copy_failure(Simulation *sim);
// Call between the game's frame and its presenting.
void screens_draw(const Screens *screens, Simulation *sim, bool reloads);
