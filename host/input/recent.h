// Whether the player has just done something.
#pragma once

#include "input/input.h"

// The ticks since a key, a button, a finger or a scripted action last went down or up: 0 in that
// tick. Negative if none ever has.
int64_t input_ticks_since_use(const Input *input);
