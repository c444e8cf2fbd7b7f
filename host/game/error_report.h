// What an exported game does with an error: a plain message for the player, and files for the
// author.
#pragma once

#include "game/run.h"

#define ERROR_REPORT_FOLDER "error-report" // In the save folder. Each error replaces the last.

// Call when the game has just halted and the recording has been flushed. If the player's text may
// have reached the game, the report holds only the place of the error.
void error_report_make(Run *run);
// Call when the player agrees to the offer of a report that may hold their text.
void error_report_make_full(Run *run);
