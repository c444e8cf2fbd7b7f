// Outliving the display. Xlib ends the process when its server or its window goes, and the game's
// `quit` would not run. Other video drivers send SDL_QUIT by themselves.
#pragma once

#include "core/base.h"

struct SDL_Window;

void display_loss_watch(struct SDL_Window *window);
// From then on, nothing may wait for the display to answer.
bool display_is_lost(void);
