// Reading a sheet's animation by time, with no entity.
#pragma once

#include "assets/sheet.h"

// Seconds. Durations are floats, so a time that is meant to fall on a change may be just short.
#define ANIMATION_EARLY 1e-6F

// The step that shows `seconds` after the start. Before the start it is the first, and past the end
// of one that does not loop, the last.
uint32_t animation_step_at(const Animation *animation, double seconds);
