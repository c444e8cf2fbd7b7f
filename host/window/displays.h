// The displays of the desktop, for window.c.
#pragma once

#include "core/buffer.h"

struct SDL_Window;

// See window_list_displays. With no window, it lists one that is the same on every machine.
void displays_list(struct SDL_Window *window, Buffer *out);
void displays_move_window(struct SDL_Window *window, int display);
