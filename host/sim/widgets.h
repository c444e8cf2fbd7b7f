// `ghost.ui` within the simulation: its input, and its painting.
#pragma once

#include "game/game.h"

// Before `update`, and after the tick's last script.
void widgets_begin_tick(Game *game);
bool widgets_end_tick(Game *game, Error *err);
// After `draw`, within the frame.
void widgets_paint(Game *game);
