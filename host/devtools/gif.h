// A looping GIF, made a frame at a time.
#pragma once

#include "render/render.h"

typedef struct Gif Gif;

// How many ticks lie between two frames: viewers show no more than 50 a second.
static inline int gif_ticks_a_frame(int tick_rate) { return (tick_rate + 49) / 50; }

Gif *gif_create(int width, int height, Error *err); // NULL on failure.
void gif_destroy(Gif *gif);
// `rgba` has the GIF's size.
bool gif_add(Gif *gif, const uint8_t *rgba, double seconds, Error *err);
bool gif_write(Gif *gif, const char *path, Error *err); // No frame may follow.
