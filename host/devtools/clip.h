// Saves the last seconds of play as a GIF. It rewinds, shows them again a frame at a time, and
// leaves the game as it was.
#pragma once

#include "devtools/film.h"
#include "platform/file.h"

// A zeroed one is idle.
typedef struct {
    struct Timeline *timeline; // NULL while it is idle.
    Film film;
    int64_t next, last; // Ticks.
    bool resumes;
    char path[OS_PATH_MAX];
} Clip;

void clip_begin(Clip *clip, struct Timeline *timeline);
void clip_advance(Clip *clip); // Once a frame, before the timeline.
void clip_cancel(Clip *clip);
