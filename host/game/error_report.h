// What an exported game does with an error: a plain message for the player, and files for the
// author.
#pragma once

#include "game/run.h"

#define ERROR_REPORT_FOLDER "error-report" // In the save folder. Each error replaces the last.

// Call when the game has just halted and the recording has been flushed.
void error_report_make(Run *run);
