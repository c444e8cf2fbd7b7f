#pragma once

#include "targets.h"

// Sends the input to the trial's own debugger, with the game stopped at a line. A line that starts
// with '{' is given its header; any other goes as it is. True if some request succeeded.
bool talk_to_debugger(Trial *trial, Bytes input, Error *err);
