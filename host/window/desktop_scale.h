#pragma once

struct SDL_Window;

// How many of SDL's units make a point. Only on X11 does SDL leave that to the program.
float desktop_scale(struct SDL_Window *window);
