// The frames of a run, kept as PNG files or as a GIF.
#pragma once

#include "devtools/gif.h"
#include "sim/simulation.h"

// Fill in the first three lines, and leave the rest zero.
typedef struct {
    const char *folder;   // For a PNG of each frame. It must exist. May be NULL.
    const char *gif_path; // May be NULL.
    int width, height;    // 0: the game's size at the first frame. Another shape gets black bars.
    Gif *gif;
    int64_t ticks; // That the frames so far stand for.
    int64_t count;
} Film;

// Call before drawing the first frame.
void film_begin(Film *film, const Simulation *sim);
// Adds the frame that has just been drawn, which lasts so many ticks.
bool film_add(Film *film, const Simulation *sim, int ticks, Error *err);
// Writes the GIF if `keep`, and frees the film. Returns `keep`, unless that fails.
bool film_end(Film *film, const Simulation *sim, bool keep, Error *err);
