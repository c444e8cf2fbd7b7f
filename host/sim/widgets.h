// `ghost.ui` within the simulation: its input, and its painting.
#pragma once

#include "sim/simulation.h"

// Before `update`, and after the tick's last script.
void widgets_begin_tick(Simulation *sim);
bool widgets_end_tick(Simulation *sim, Error *err);
// After `draw`, within the frame.
void widgets_paint(Simulation *sim);
