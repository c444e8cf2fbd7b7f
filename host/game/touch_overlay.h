// Draws the on-screen stick and buttons.
#pragma once

#include "sim/simulation.h"

// Call between the game's frame and its presenting.
void touch_overlay_draw(const Simulation *sim);
