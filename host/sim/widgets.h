// `ghost.ui` within the simulation: its input, and its painting.
#pragma once

#include "sim/simulation.h"
#include "ui/ui.h"

// What a frame of widgets is fed, from the game's input or another.
UiInput widgets_read(const Simulation *sim, const struct Input *input, bool with_keys);
bool widgets_pastes(const struct Input *input, const UiInput *fed);

// Before `update`, and after the tick's last script.
void widgets_begin_tick(Simulation *sim);
bool widgets_end_tick(Simulation *sim, Error *err);
// Within `draw`, with its pen.
void widgets_paint_here(const Simulation *sim, UiAreaPainter areas);
// At the end of `draw`, unless it has painted them itself.
void widgets_paint_on_top(const Simulation *sim, UiAreaPainter areas);
// After `draw`, within the frame. If that failed before they were painted, it paints all but areas.
void widgets_paint(Simulation *sim);
